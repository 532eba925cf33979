/* The fields of a scene, at full resolution, for one block of pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain-functions.h"

constexpr int SHARPE_TERRAIN_BLOCK_WIDTH = 128;
constexpr int SHARPE_TERRAIN_BLOCK_HEIGHT = 64;

constexpr uint8_t SHARPE_HAS_STILL_WATER = 1;
constexpr uint8_t SHARPE_HAS_LAND = 2;

typedef float SharpeBlockField[SHARPE_TERRAIN_BLOCK_HEIGHT]
                              [SHARPE_TERRAIN_BLOCK_WIDTH];

/* Each field is set if the scene has its source. Noise is otherwise 0. */
typedef struct
{
  SharpeBlockField channels; /* the maximum of the strokes' coverage * value */
  SharpeBlockField
      banks; /* 1 on a wide stroke's axis, 0.5 at its edge, then 0 */
  SharpeBlockField wetness;
  SharpeBlockField coast_distance;
  SharpeBlockField smooth_heights;
  SharpeBlockField sky_view;
  SharpeBlockField sunlight; /* in [0, 1] */
  SharpeBlockField region_noise;
  SharpeBlockField patch_noise;
  SharpeBlockField grain_noise;

  /* The flags of rows -1 to height, including the pixels beside the block. */
  uint8_t row_contents[SHARPE_TERRAIN_BLOCK_HEIGHT + 2];
} SharpeTerrainBlock;

/* Tells where the ground is under the sea or a lake. */
SHARPE_INLINE vmask
sharpe_is_submerged (vfloat ground, vfloat surface, float sea_level)
{
  return (surface > ground) | (ground <= sea_level);
}

/* rect is at most a block large. */
void sharpe_load_terrain_block (const SharpeScene *scene, SharpeRect rect,
                                SharpeTerrainBlock *block, SharpeArena arena)
    SHARPE_PER_ISA (sharpe_load_terrain_block);
