/* Chooses the 255 colors of a voxel model.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>

constexpr int SHARPE_PALETTE_SIZE = 255;

/* Color index i, from 1 to 255, is rgba[i - 1], as in a .vox file. */
typedef struct
{
  guint8 rgba[SHARPE_PALETTE_SIZE + 1][4];
} SharpePalette;

/* From lowland at index 1 to snow at 255. */
void sharpe_palette_init_by_height (SharpePalette *palette);

/* Fits a palette to count RGB pixels and returns the color index of each.
 * Up to 255 different colors are kept exactly. */
guint8 *sharpe_palette_fit (SharpePalette *palette, const guint8 *rgb,
                            gsize count);
