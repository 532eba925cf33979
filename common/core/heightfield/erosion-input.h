/* Reduces a height map to what guides its erosion.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "erosion.h"

/* The input at a bounded resolution, extended by a margin. */
typedef struct
{
  SharpePlane elevation; /* 0 in the sea */
  SharpePlane sea;       /* the fraction of each cell that is sea */
  SharpeElevationScale elevation_scale;
  bool is_normalized; /* whether the heights are at most 1 */
} SharpeErosionGuide;

/* Tells whether height is sea. A sea that was flooded to sea_level stays sea
 * after a file has rounded it to 16 or 8 bits, or babl has converted it. */
static inline bool
sharpe_is_sea (float height, float sea_level)
{
  float rounded = (float)(int)(sea_level * 255.0F + 0.5F) / 255.0F;
  float difference = height - rounded;

  return (height <= sea_level + (sea_level > 0.0F ? 2e-4F : 0.0F))
         | (difference * difference < 1e-12F);
}

/* Returns planes of width x height cells, of which interior covers heights. The
 * result's elevation.data is nullptr if memory is exhausted. */
[[nodiscard]] SharpeErosionGuide sharpe_create_erosion_guide (
    SharpePlane heights, const SharpeErosionParams *params, int width,
    int height, SharpeRect interior, const SharpeExecutor *executor);

void sharpe_free_erosion_guide (SharpeErosionGuide *guide);
