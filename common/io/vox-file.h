/* Writes columns of voxels in MagicaVoxel's .vox format.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "palette.h"

/* MagicaVoxel's world extends from -1000 to 999. */
constexpr int SHARPE_VOX_MAX_SIDE = 2000;

/* The arrays are laid out like an image: their first row is the far edge. */
typedef struct
{
  int width;
  int depth;
  int level_count;       /* the most voxels a column can have, up to 256 */
  bool is_solid;         /* keep the voxels that have no exposed face */
  const guint16 *counts; /* voxels in each column */
  const guint8 *colors;  /* each column's color index, or nullptr: by height */
  SharpePalette palette;
} SharpeVoxColumns;

bool sharpe_vox_write (const SharpeVoxColumns *columns, const char *path,
                       GError **error);
