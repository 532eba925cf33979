/* Rainfall on a planet. Air gains humidity over the sea and loses it over land,
 * on its way west in the tropics and east at higher latitudes. The equator is
 * wet, and the subtropics are dry but for their east coasts.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "rainfall.h"

#include "core/image/pyramid.h"

static constexpr float GRID_WIDTH = 180.0F;

/* The distances, in degrees of a great circle, over which air gains or loses
 * 1 / e of its humidity. */
static constexpr float EVAPORATION_DISTANCE = 22.0F;
static constexpr float DRYING_DISTANCE = 38.0F;

/* Returns a bell curve that is 1 at center, and 1 / e at radius from it. */
static float
evaluate_bell (float x, float center, float radius)
{
  return expf (-(x - center) * (x - center) / (radius * radius));
}

/* Adds weight times the humidity of a wind that blows along row y, in the
 * direction of the sign of step, to rainfall. */
static void
add_humidity (const SharpeTerrain *grid, int y, int step, float weight,
              float *rainfall)
{
  const float *heights = sharpe_plane_get_row (grid->heights, y);
  int width = grid->heights.width;
  float length
      = sharpe_terrain_get_sample_width (grid, y) * 180 / grid->heights.height;
  float humidity = 0.5F;

  /* The first turn around the planet only initializes humidity. */
  for (int n = -width; n < width; n++)
    {
      int x = (2 * width + step * n) % width;
      float altitude
          = (heights[x] - grid->sea_level) / (1.001F - grid->sea_level);

      if (altitude <= 0.0F)
        humidity = 1 - (1 - humidity) * expf (-length / EVAPORATION_DISTANCE);
      else
        humidity *= expf (-length / DRYING_DISTANCE * (1.0F + 4.0F * altitude));
      if (n >= 0)
        rainfall[x] += weight * humidity;
    }
}

bool
sharpe_compute_rainfall (const SharpeTerrain *terrain, SharpePlane rainfall)
{
  float factor = terrain->heights.width / GRID_WIDTH;
  SHARPE_SCOPED_PLANE heights
      = sharpe_allocate_reduced (terrain->heights, factor, 0);
  SHARPE_SCOPED_PLANE coarse
      = sharpe_allocate_reduced (terrain->heights, factor, 0);
  SharpeTerrain grid = *terrain;

  if (heights.data == nullptr || coarse.data == nullptr
      || !sharpe_plane_resample (terrain->heights, heights,
                                 SHARPE_FILTER_LINEAR, terrain->edges,
                                 terrain->executor))
    return false;
  grid.heights = heights;
  for (int y = 0; y < coarse.height; y++)
    {
      float *row = sharpe_plane_get_row (coarse, y);
      float latitude = fabsf (sharpe_get_row_latitude (coarse, y));
      float equatorial = evaluate_bell (latitude, 0.0F, 13.0F);
      float temperate = evaluate_bell (fminf (latitude, 58.0F), 58.0F, 13.0F);
      float westerly = evaluate_bell (fminf (latitude, 46.0F), 46.0F, 9.0F);
      float belts = 0.9F * equatorial + 0.75F * temperate - 0.2F;

      for (int x = 0; x < coarse.width; x++)
        row[x] = belts;
      add_humidity (&grid, y, -1, 0.95F - 0.45F * westerly, row);
      add_humidity (&grid, y, 1, 0.3F * equatorial + 0.7F * westerly, row);
      for (int x = 0; x < coarse.width; x++)
        row[x] = fminf (fmaxf (row[x], 0.0F), 1.0F);
    }
  return sharpe_terrain_blur (terrain, coarse, rainfall, 2.0F);
}
