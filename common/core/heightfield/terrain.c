/* A height map with its topology and scale: the input of each shading stage.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "terrain.h"

#include "core/image/pyramid.h"

static constexpr float MAX_GRID_SIDE = 1100.0F;

float
sharpe_terrain_get_sample_width (const SharpeTerrain *terrain, float y)
{
  SharpePlane heights = terrain->heights;

  if (!sharpe_terrain_is_sphere (terrain))
    return 1.0F;
  y = fminf (fmaxf (y, 0.0F), heights.height - 1.0F);
  return cosf (sharpe_get_row_latitude (heights, y) * (float)(M_PI / 180.0))
         * 2.0F * heights.height / heights.width;
}

SharpePlane
sharpe_allocate_reduced (SharpePlane plane, float factor, int apron)
{
  factor = fmaxf (factor, 1.0F);
  return sharpe_plane_allocate ((int)ceilf (plane.width / factor),
                                (int)ceilf (plane.height / factor), apron);
}

float
sharpe_get_grid_factor (SharpePlane plane)
{
  return ceilf (sharpe_get_mean_side (plane) / MAX_GRID_SIDE);
}

SharpePlane
sharpe_allocate_grid (SharpePlane plane, int apron)
{
  return sharpe_allocate_reduced (plane, sharpe_get_grid_factor (plane), apron);
}

bool
sharpe_terrain_blur (const SharpeTerrain *terrain, SharpePlane source,
                     SharpePlane destination, float size)
{
  SHARPE_SCOPED_PLANE reduced = sharpe_allocate_reduced (source, size, 0);

  return reduced.data != nullptr
         && sharpe_plane_resample (source, reduced, SHARPE_FILTER_LINEAR,
                                   terrain->edges, terrain->executor)
         && sharpe_plane_resample (reduced, destination, SHARPE_FILTER_SPLINE,
                                   terrain->edges, terrain->executor);
}

SharpeEdgePolicy
sharpe_clamp_open_edges (SharpeEdgePolicy edges)
{
  return (SharpeEdgePolicy){
    edges.x == SHARPE_EDGE_EXTRAPOLATE ? SHARPE_EDGE_CLAMP : edges.x,
    edges.y == SHARPE_EDGE_EXTRAPOLATE ? SHARPE_EDGE_CLAMP : edges.y
  };
}

void
sharpe_terrain_fill_apron (const SharpeTerrain *terrain, SharpePlane field)
{
  sharpe_plane_fill_apron (field, sharpe_clamp_open_edges (terrain->edges));
}

void
sharpe_terrain_plan_noise (const SharpeTerrain *terrain, SharpePlane field,
                           float size, float persistence, uint32_t seed,
                           SharpePlan *plan)
{
  static const SharpeNoiseStatistics perlin
      = { .deviation = 0.22F, .low = -1.0F, .high = 1.0F };
  float scale = fmaxf (size * sharpe_get_mean_side (field), 2.3F);
  bool is_sphere = sharpe_terrain_is_sphere (terrain);
  int octaves = 0;
  float variance = 0.0F;

  /* Octaves end at the size of a pixel, or where they no longer show. */
  for (; powf (persistence, octaves) > 0.04F && exp2f (octaves) < scale;
       octaves++)
    variance += powf (persistence, 2.0F * octaves);

  SharpeRenderParams params = {
    .distribution = { .basis = SHARPE_BASIS_PERLIN,
                      .cells = SHARPE_CELLS_VOLUME,
                      .stretch = 1.0F,
                      .octaves = octaves,
                      .lacunarity = 2.0F,
                      .persistence = persistence },
    .scale = scale,
    .seed = seed,
    .antialias = true,
    .world_width = field.width,
    .world_height = field.height,
    .tileable = !is_sphere
                && (terrain->edges.x == SHARPE_EDGE_WRAP
                    || terrain->edges.y == SHARPE_EDGE_WRAP),
    .projection
    = is_sphere ? SHARPE_PROJECTION_EQUIRECTANGULAR : SHARPE_PROJECTION_PLANE,
    .shading.map = SHARPE_MAP_RAW,
    .shading.amplitude = 1.0F / (sqrtf (variance) * perlin.deviation),
  };

  sharpe_plan_init (plan, &params, &perlin, 0);
}

SharpeTap
sharpe_locate_tap (SharpePlane plane, int direction, float distance,
                   float sample_width)
{
  float angle = direction * (float)(2.0 * M_PI / SHARPE_DIRECTION_COUNT);
  float dx = cosf (angle) * distance / fminf (sample_width, 1.0F);
  float dy = sinf (angle) * distance;
  float scale = fminf (plane.apron / fmaxf (fabsf (dx), fabsf (dy)), 1.0F);
  int x = (int)lroundf (dx * scale);
  int y = (int)lroundf (dy * scale);

  assert (x != 0 || y != 0);
  return (SharpeTap){ y * plane.stride + x, hypotf (x * sample_width, y) };
}
