/* Draws the maps of a scene, block by block.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"
#include "pixels.h"
#include "terrain-cartography.h"

/* The snow line is this many times its parameter at the equator, and reaches
 * the sea at this latitude, in degrees. */
static constexpr float EQUATORIAL_SNOW_GAIN = 1.4F;
static constexpr float POLAR_LATITUDE = 74.0F;

/* The highest peak counts as at least this high, from 0 at the sea to 1 at
 * height 1, so that low hills get no snow. */
static constexpr float MIN_PEAK_HEIGHT = 0.65F;

static SharpeSceneRow
init_row (const SharpeScene *scene, const SharpeTerrainBlock *block,
          SharpeRect rect, int y)
{
  const SharpeTerrain *terrain = &scene->terrain;
  float sample_width = sharpe_terrain_get_sample_width (terrain, rect.y + y);
  float land_range = 1.0F + 1e-6F - terrain->sea_level;
  SharpeSceneRow row = {
    .scene = scene,
    .block = block,
    .y = y,
    .surface = sharpe_plane_get_row (terrain->heights, rect.y + y) + rect.x,
    .ground = sharpe_plane_get_row (scene->ground, rect.y + y) + rect.x,
    .side = sharpe_get_mean_side (scene->ground),
    .height_gain = 1.0F / land_range,
    .altitude_gain = 1.0F
                     / fmaxf (scene->range.max - terrain->sea_level,
                              MIN_PEAK_HEIGHT * land_range),
    .inverse_sample_width = 1.0F / sample_width,
    .snow_line = scene->style.snow_line,
    .region_frost = 0.015F,
    .beach_gain = 1.0F,
  };

  if (scene->water != nullptr)
    row.slope_gain
        = 1.0F
          / (0.35F
             + 1.7F * scene->water->mean_gradient * terrain->depth / row.side);
  if (sharpe_terrain_is_sphere (terrain))
    {
      float t = fabsf (sharpe_get_row_latitude (scene->ground, rect.y + y))
                / POLAR_LATITUDE;

      row.snow_line = EQUATORIAL_SNOW_GAIN * row.snow_line - t * t * t;
      row.region_frost = 0.06F;
      row.beach_gain = 8.0F;
    }
  return row;
}

SHARPE_INLINE vfloat
shade_scalar (const SharpeSceneRow *row, SharpeSceneMap map, int x)
{
  const SharpeTerrainBlock *block = row->block;

  switch (map)
    {
    case SHARPE_SCENE_MAP_CURVATURE:
      return v_fma (
          sharpe_soft_clamp (sharpe_sample_shape (row, x).convexity * 12.0F),
          0.5F, 0.5F);
    case SHARPE_SCENE_MAP_SHADOW:
      return v_load (block->sunlight[row->y] + x);
    case SHARPE_SCENE_MAP_OCCLUSION:
      return sharpe_sample_occlusion (row, x, sharpe_sample_shape (row, x));
    case SHARPE_SCENE_MAP_FLOW:
      return v_max (v_load (block->wetness[row->y] + x),
                    v_load (block->channels[row->y] + x));
    default:
      return v_max (sharpe_sample_still_water (row, x),
                    v_load (block->channels[row->y] + x));
    }
}

SHARPE_INLINE SharpeColor
shade_color (const SharpeSceneRow *row, SharpeSceneMap map, int x)
{
  SharpeSite site = sharpe_sample_site (row, x);
  bool is_lit = map == SHARPE_SCENE_MAP_COLOR;

  if (map == SHARPE_SCENE_MAP_SPLAT)
    return sharpe_compute_splat (row, &site);
  switch (row->scene->params.palette)
    {
    case SHARPE_PALETTE_ATLAS:
      return sharpe_paint_atlas (row, x, &site, is_lit);
    case SHARPE_PALETTE_PARCHMENT:
      return sharpe_paint_parchment (row, x, &site, is_lit);
    default:
      return sharpe_paint_satellite (row, x, &site, is_lit);
    }
}

/* Writes width pixels, rounded up to whole vectors. */
static void
shade_row (const SharpeSceneRow *restrict row, SharpeSceneMap map, int width,
           int channel_count, float *restrict pixels)
{
  if (channel_count == 1)
    for (int x = 0; x < width; x += SHARPE_LANES)
      v_store (pixels + x, shade_scalar (row, map, x));
  else
    for (int x = 0; x < width; x += SHARPE_LANES)
      sharpe_store_pixels (pixels + x * channel_count,
                           shade_color (row, map, x), channel_count);
}

void
sharpe_render_scene_map (const SharpeScene *scene, SharpeSceneMap map,
                         SharpeRect rect, float *pixels, SharpeArena arena)
{
  SharpeTerrainBlock *block = SHARPE_ARENA_NEW (&arena, SharpeTerrainBlock, 1);
  float *buffer
      = SHARPE_ARENA_NEW (&arena, float, 4 * SHARPE_TERRAIN_BLOCK_WIDTH);
  int channel_count = sharpe_count_scene_channels (map);

  for (int top = 0; top < rect.height; top += SHARPE_TERRAIN_BLOCK_HEIGHT)
    for (int left = 0; left < rect.width; left += SHARPE_TERRAIN_BLOCK_WIDTH)
      {
        SharpeRect area
            = { rect.x + left, rect.y + top,
                sharpe_min (rect.width - left, SHARPE_TERRAIN_BLOCK_WIDTH),
                sharpe_min (rect.height - top, SHARPE_TERRAIN_BLOCK_HEIGHT) };

        sharpe_load_terrain_block (scene, area, block, arena);
        for (int y = 0; y < area.height; y++)
          {
            SharpeSceneRow row = init_row (scene, block, area, y);

            shade_row (&row, map, area.width, channel_count, buffer);
            memcpy (pixels
                        + ((size_t)(top + y) * rect.width + left)
                              * channel_count,
                    buffer, sizeof *buffer * area.width * channel_count);
          }
      }
}
