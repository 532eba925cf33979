/* The fields of a scene, at full resolution, for one block of pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "terrain-block.h"

#include "cpu.h"

static constexpr int WIDTH = SHARPE_TERRAIN_BLOCK_WIDTH;

/* Interpolates a row of a grid at rect's columns. ratio, the grid's cells per
 * pixel, is at most 1, so a vector of pixels lies within a vector of cells. */
static void
upsample_row (const float *cells, double ratio, SharpeRect rect, float *row)
{
  for (int x = 0; x < rect.width; x += SHARPE_LANES)
    {
      vfloat position = v_fma (v_to_float (v_lane_index () + (rect.x + x)),
                               (float)ratio, (float)(0.5 * ratio - 0.5));
      vfloat cell = v_floor (position);
      const float *first = cells + (int)cell[0];
      vint index = v_to_int (v_min (cell - cell[0], SHARPE_LANES - 1.0F));

      v_store (row + x,
               v_mix (v_permute (v_load (first), index),
                      v_permute (v_load (first + 1), index), position - cell));
    }
}

/* Bilinear interpolation of grid, which covers image and has an apron. */
static void
upsample_field (SharpePlane grid, SharpePlane image, SharpeRect rect,
                SharpeBlockField field)
{
  double x_ratio = (double)grid.width / image.width;
  double y_ratio = (double)grid.height / image.height;
  float rows[2][WIDTH]; /* grid row r is at index r & 1 */
  int next_row = -1;    /* the first that has not been upsampled */

  for (int y = 0; y < rect.height; y++)
    {
      double position = (rect.y + y + 0.5) * y_ratio - 0.5;
      int top = (int)floor (position);

      for (next_row = sharpe_max (next_row, top); next_row <= top + 1;
           next_row++)
        upsample_row (sharpe_plane_get_row (grid, next_row), x_ratio, rect,
                      rows[next_row & 1]);
      for (int x = 0; x < rect.width; x += SHARPE_LANES)
        v_store (field[y] + x,
                 v_mix (v_load (rows[top & 1] + x), v_load (rows[~top & 1] + x),
                        (float)(position - top)));
    }
}

/* The block's noise varies the radius by up to 45%, beyond the first 0.5. */
static void
draw_stroke (const SharpeStroke *stroke, SharpeRect rect,
             SharpeTerrainBlock *block)
{
  SharpeRect bounds = sharpe_stroke_get_bounds (stroke);
  int left = sharpe_max (bounds.x - rect.x, 0) / SHARPE_LANES * SHARPE_LANES;
  int right = sharpe_min (bounds.x + bounds.width - rect.x, rect.width);
  int bottom = sharpe_min (bounds.y + bounds.height - rect.y, rect.height);
  float dx = (stroke->end.x - stroke->start.x) * stroke->sample_width;
  float dy = stroke->end.y - stroke->start.y;
  float inverse_length2 = 1.0F / (dx * dx + dy * dy + 1e-6F);
  float inverse_bank_radius = 1.0F / sharpe_stroke_get_bank_radius (stroke);
  /* Banks beside a line of a pixel or two would be an outline. */
  float bank_value
      = stroke->radius < 3.0F ? 0.4F * (stroke->radius - 0.5F) : 1.0F;

  for (int y = sharpe_max (bounds.y - rect.y, 0); y < bottom; y++)
    for (int x = left; x < right; x += SHARPE_LANES)
      {
        SharpeVector2 offset
            = { (v_to_float (v_lane_index () + (rect.x + x)) - stroke->start.x)
                    * stroke->sample_width,
                v_splat (rect.y + y - stroke->start.y) };
        vfloat t = v_saturate (v_fma (offset.x, dx, offset.y * dy)
                               * inverse_length2);
        SharpeVector2 normal
            = { v_fma (t, -dx, offset.x), v_fma (t, -dy, offset.y) };
        vfloat distance = v_sqrt (sharpe_dot2 (normal, normal));
        vfloat noise = v_load (block->patch_noise[y] + x);
        vfloat margin = v_fma (v_clamp (noise, -2.0F, 2.0F),
                               0.225F * (stroke->radius - 0.5F),
                               stroke->radius + 0.5F - distance);
        float *channels = block->channels[y] + x;
        float *banks = block->banks[y] + x;

        v_store (channels, v_max (v_load (channels),
                                  v_min (margin, 1.0F) * stroke->value));
        v_store (banks, v_max (v_load (banks),
                               v_fma (distance, -inverse_bank_radius, 1.0F)
                                   * bank_value));
      }
}

static void
draw_channels (const SharpeChannels *channels, SharpeRect rect,
               SharpeTerrainBlock *block)
{
  const int32_t *starts = channels->band_starts;
  int first_band = rect.y / SHARPE_BAND_HEIGHT;
  int last_band = (rect.y + rect.height - 1) / SHARPE_BAND_HEIGHT;

  memset (block->channels, 0, sizeof block->channels);
  memset (block->banks, 0, sizeof block->banks);
  for (int32_t n = starts[first_band]; n < starts[last_band + 1]; n++)
    {
      const SharpeStroke *stroke = &channels->strokes[n];
      float max_distance
          = 0.5F * rect.width + 1.0F + fabsf (stroke->end.x - stroke->start.x);

      if ((fabsf (stroke->start.x - (rect.x + 0.5F * rect.width))
           - max_distance)
              * stroke->sample_width
          < sharpe_stroke_get_bank_radius (stroke))
        draw_stroke (stroke, rect, block);
    }
}

static void
load_sunlight (const SharpeScene *scene, SharpeRect rect,
               SharpeBlockField field)
{
  for (int y = 0; y < rect.height; y++)
    {
      const uint16_t *row = scene->sunlight + rect.x
                            + (size_t)(rect.y + y) * scene->ground.width;

      for (int x = 0; x < rect.width; x++)
        field[y][x] = row[x] / (float)UINT16_MAX;
    }
}

static uint8_t
classify_row (const SharpeScene *scene, SharpeRect rect, int y)
{
  const float *ground = sharpe_plane_get_row (scene->ground, y) + rect.x;
  const float *surface = sharpe_plane_get_row (scene->surface, y) + rect.x;
  vmask water = {};
  vmask land = {};

  for (int x = -1; x <= rect.width; x += SHARPE_LANES)
    {
      vmask is_inside = v_lane_index () <= rect.width - x;
      vmask is_submerged = sharpe_is_submerged (
          v_load (ground + x), v_load (surface + x), scene->terrain.sea_level);

      water |= is_inside & is_submerged;
      land |= is_inside & ~is_submerged;
    }
  return v_any (water) * SHARPE_HAS_STILL_WATER
         | v_any (land) * SHARPE_HAS_LAND;
}

static void
render_noise (const SharpePlan *plan, SharpeRect rect, SharpeBlockField field,
              SharpeArena arena)
{
  if (plan->field.octave_count > 0)
    sharpe_render (plan, rect, field[0], WIDTH, arena);
  else
    memset (field, 0, sizeof (SharpeBlockField));
}

void
sharpe_load_terrain_block (const SharpeScene *scene, SharpeRect rect,
                           SharpeTerrainBlock *block, SharpeArena arena)
{
  const SharpeWater *water = scene->water;
  SharpePlane image = scene->ground;

  assert (rect.width <= WIDTH && rect.height <= SHARPE_TERRAIN_BLOCK_HEIGHT);
  if (water != nullptr)
    {
      for (int y = -1; y <= rect.height; y++)
        block->row_contents[y + 1] = classify_row (scene, rect, rect.y + y);
      render_noise (&scene->region_noise, rect, block->region_noise, arena);
      render_noise (&scene->patch_noise, rect, block->patch_noise, arena);
      render_noise (&scene->grain_noise, rect, block->grain_noise, arena);
      draw_channels (&water->channels, rect, block);
      upsample_field (water->wetness, image, rect, block->wetness);
      upsample_field (water->coast_distance, image, rect,
                      block->coast_distance);
      upsample_field (water->smooth_heights, image, rect,
                      block->smooth_heights);
    }
  if (scene->sky_view.data != nullptr)
    upsample_field (scene->sky_view, image, rect, block->sky_view);
  if (scene->sunlight != nullptr)
    load_sunlight (scene, rect, block->sunlight);
}
