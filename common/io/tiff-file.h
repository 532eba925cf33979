/* Reads TIFF and GeoTIFF files through libtiff.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "raster.h"

typedef struct
{
  SharpeSampleType type;
  bool has_no_data_value;
  bool has_gray_bands; /* more than gray and alpha */
} SharpeTiffSummary;

/* The functions are in a module of their own, so that the main module does not
 * depend on libtiff. Both read the first image of file. */
typedef struct
{
  bool (*read_summary) (SharpeBytes file, SharpeTiffSummary *summary,
                        GError **error);
  bool (*read_raster) (SharpeBytes file, SharpeRaster *raster, GError **error);
} SharpeTiffReader;

extern const SharpeTiffReader sharpe_tiff_reader;

/* The module stores its reader under this key in the qdata of
 * GEGL_TYPE_OPERATION. The number changes with the layout of the structs. */
#define SHARPE_TIFF_READER_KEY "sharpe-tiff-reader-1"

static inline bool
sharpe_file_is_tiff (SharpeBytes file)
{
  return SHARPE_HAS_PREFIX (file, "II*\0") || SHARPE_HAS_PREFIX (file, "MM\0*")
         || SHARPE_HAS_PREFIX (file, "II+\0")
         || SHARPE_HAS_PREFIX (file, "MM\0+");
}
