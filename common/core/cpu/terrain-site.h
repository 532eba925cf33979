/* Describes a vector of pixels of a scene: its shape, water and climate.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/shading/landscape.h"
#include "terrain-block.h"

/* What the pixels of a row have in common. */
typedef struct
{
  const SharpeScene *scene;
  const SharpeTerrainBlock *block;
  int y;                /* in the block */
  const float *surface; /* the block's first pixel in this row */
  const float *ground;

  float side;                 /* see sharpe_get_mean_side */
  float height_gain;          /* 1 over the distance from the sea to height 1 */
  float altitude_gain;        /* the same for the highest peak */
  float inverse_sample_width; /* see sharpe_terrain_get_sample_width */
  float snow_line;            /* at this latitude */
  float region_frost;         /* how far the region noise moves it */
  float beach_gain; /* 1 over the width of beaches, relative to the usual */

  /* Scales slopes towards those of typical mountains, so that plants and rock
   * share any terrain in natural proportions. */
  float slope_gain;
} SharpeSceneRow;

/* The local shape of the surface. Lengths are in pixels. */
typedef struct
{
  vfloat height;
  SharpeVector2 gradient;
  vfloat tangent; /* of the slope angle */

  /* The height above the mean of a ring of a grid cell's radius, over that
   * radius: positive on crests and negative in gullies. */
  vfloat convexity;
} SharpeLocalShape;

typedef struct
{
  SharpeLocalShape shape;
  vfloat altitude; /* 0 at sea level, 1 at the highest peak */
  vfloat ridge;    /* from -1 in valleys to 1 on ridges */
  vfloat crest;    /* the same at the scale of a grid cell */
  vfloat wetness;
  vfloat coast_distance;
  vfloat region; /* noise, from coarse to fine */
  vfloat patch;
  vfloat grain;

  vfloat still_water; /* the part of the pixel under the sea or a lake */
  vfloat water_depth; /* times height_gain; 0 on land */
  vfloat river;       /* the part of the pixel under a river */
  vfloat bank;        /* see SharpeTerrainBlock */
} SharpeSite;

/* Compresses x into (-1, 1), with a derivative of 1 at 0. */
SHARPE_INLINE vfloat
sharpe_soft_clamp (vfloat x)
{
  return x / (v_abs (x) + 1.0F);
}

/* Rises smoothly from 0 at x = start to 1 at x = end. */
SHARPE_INLINE vfloat
sharpe_step_between (vfloat x, float start, float end)
{
  return v_smoothstep (v_fma (x, 1 / (end - start), -start / (end - start)));
}

SHARPE_INLINE SharpeStencil
sharpe_load_heights (const float *center, ptrdiff_t stride, int radius)
{
  return sharpe_load_stencil ((const float *[]){ center, center, center }, 0,
                              radius, (int)(radius * stride));
}

SHARPE_INLINE vfloat
sharpe_sum_neighbors (SharpeStencil stencil)
{
  return (stencil.left + stencil.right) + (stencil.above + stencil.below);
}

SHARPE_INLINE SharpeLocalShape
sharpe_sample_shape (const SharpeSceneRow *row, int x)
{
  const SharpeScene *scene = row->scene;
  ptrdiff_t stride = scene->terrain.heights.stride;
  SharpeStencil stencil = sharpe_load_heights (row->surface + x, stride, 1);
  SharpeStencil ring
      = sharpe_load_heights (row->surface + x, stride, scene->cell_size);
  SharpeLocalShape shape = {
    .height = stencil.plane[0],
    .gradient = sharpe_compute_height_gradient (&scene->shading, stencil),
    .convexity = v_fma (sharpe_sum_neighbors (ring), -0.25F, ring.plane[0])
                 * (scene->terrain.depth / scene->cell_size),
  };

  shape.gradient.x *= row->inverse_sample_width;
  shape.tangent = v_sqrt (sharpe_dot2 (shape.gradient, shape.gradient));
  return shape;
}

/* Returns the part of each pixel that is under the sea or a lake: over half
 * where its center is. */
SHARPE_INLINE vfloat
sharpe_sample_still_water (const SharpeSceneRow *row, int x)
{
  const SharpeScene *scene = row->scene;
  const uint8_t *contents = row->block->row_contents + row->y;

  if ((contents[0] | contents[1] | contents[2])
      != (SHARPE_HAS_STILL_WATER | SHARPE_HAS_LAND))
    return v_splat (contents[0] == SHARPE_HAS_LAND ? 0.0F : 1.0F);

  float sea_level = scene->terrain.sea_level;
  SharpeStencil ground
      = sharpe_load_heights (row->ground + x, scene->ground.stride, 1);
  vmask is_submerged = sharpe_is_submerged (
      ground.plane[0], v_load (row->surface + x), sea_level);
  vfloat level = v_splat (sea_level);
  vfloat count = v_splat (0.0F);

  SHARPE_UNROLL
  for (int n = 0; n < 9; n++)
    {
      int dx = x + n % 3 - 1;
      int dy = n / 3 - 1;
      vfloat surface = v_load (row->surface + dy * scene->surface.stride + dx);
      vfloat ground_height
          = v_load (row->ground + dy * scene->ground.stride + dx);
      vfloat flag = v_select (
          sharpe_is_submerged (ground_height, surface, sea_level), 1.0F, 0.0F);

      level = v_max (level, surface * flag);
      count
          = v_fma (flag, (dy == 0 ? 2.0F : 1.0F) * (n % 3 == 1 ? 2 : 1), count);
    }

  /* The depth of a sloping bed locates the shore within a pixel. Beside a level
   * one, such as a black background, only the neighbors' count does. */
  vfloat lowest = v_min (v_min (ground.left, ground.right),
                         v_min (ground.above, ground.below));
  vfloat by_depth = (level - ground.plane[0])
                    / (2.0F * sharpe_measure_sample_change (ground) + 1e-9F);
  vfloat offset = v_select (lowest < level - 4e-4F, by_depth,
                            v_fma (count, 1.4F / 16, -0.7F));
  vfloat coverage
      = v_select (is_submerged, v_clamp (offset + 0.5F, 0.51F, 1.0F),
                  v_clamp (offset + 0.5F, 0.0F, 0.49F));

  return v_select ((count == 0.0F) | (count == 16.0F), count * (1.0F / 16),
                   coverage);
}

SHARPE_INLINE SharpeSite
sharpe_sample_site (const SharpeSceneRow *row, int x)
{
  const SharpeTerrainBlock *block = row->block;
  const SharpeTerrain *terrain = &row->scene->terrain;
  SharpeLocalShape shape = sharpe_sample_shape (row, x);
  vfloat smooth_height = v_load (block->smooth_heights[row->y] + x);

  return (SharpeSite){
    .shape = shape,
    .altitude = (shape.height - terrain->sea_level) * row->altitude_gain,
    .ridge = sharpe_soft_clamp (
        (shape.height - smooth_height)
        * (250.0F * row->slope_gain * terrain->depth / row->side)),
    .crest = sharpe_soft_clamp (shape.convexity * (8.0F * row->slope_gain)),
    .wetness = v_load (block->wetness[row->y] + x),
    .coast_distance = v_load (block->coast_distance[row->y] + x),
    .region = v_load (block->region_noise[row->y] + x),
    .patch = v_load (block->patch_noise[row->y] + x),
    .grain = v_load (block->grain_noise[row->y] + x),
    .still_water = sharpe_sample_still_water (row, x),
    .water_depth = (shape.height - v_load (row->ground + x)) * row->height_gain,
    .river = v_load (block->channels[row->y] + x),
    .bank = v_load (block->banks[row->y] + x),
  };
}

/* Returns the visible fraction of the sky. The convexity restores detail that
 * is finer than the grid. */
SHARPE_INLINE vfloat
sharpe_sample_occlusion (const SharpeSceneRow *row, int x,
                         SharpeLocalShape shape)
{
  float gain = 1.0F - 1.0F / row->scene->cell_size;

  return v_saturate (v_fma (sharpe_soft_clamp (shape.convexity), gain,
                            v_load (row->block->sky_view[row->y] + x)));
}
