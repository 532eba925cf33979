/* Conditions a user's heights for shading.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain.h"

typedef struct
{
  float min;
  float max;
} SharpeHeightRange;

typedef struct
{
  SharpeHeightRange range;

  /* The greatest height that counts as sea: sea_level plus rounding errors. */
  float shore_height;
} SharpeHeightSummary;

/* Smooths terrain->heights if they have 8 bits, and scales them into [0, 1]
 * together with sea_level and depth. Replaces a depth of 0 with the automatic
 * one. *summary describes the result. Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_preprocess_terrain (SharpeTerrain *terrain,
                                              bool is_8_bit,
                                              SharpeHeightSummary *summary);

/* Raises each height below sea_level to it. */
void sharpe_level_sea (const SharpeTerrain *terrain);
