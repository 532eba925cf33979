/* Reads a height map from a file of any supported type.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stdint.h>

#include "io/elevation.h"

/* Files store these numbers: only append. */
typedef enum : int32_t
{
  SHARPE_FILE_AUTO,
  SHARPE_FILE_TERRARIUM,
  SHARPE_FILE_MAPBOX,
  SHARPE_FILE_IMAGE,
  SHARPE_FILE_R16,
  SHARPE_FILE_R16_BIG_ENDIAN,
  SHARPE_FILE_R8,
  SHARPE_FILE_R32,
  SHARPE_FILE_HGT
} SharpeFileFormat;

/* Reads the file at path into raster, as one channel without voids, and sets
 * *range to the samples that stand for black and white. width is that of a
 * headerless file, or 0 for a square. error names the file. */
[[nodiscard]] bool sharpe_read_height_file (const char *path,
                                            SharpeFileFormat format, int width,
                                            SharpeRaster *raster,
                                            SharpeHeightRange *range,
                                            GError **error);
