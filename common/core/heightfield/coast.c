/* The distance from each cell of a grid to the coast, by chamfer passes whose
 * step halves each time.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "coast.h"

#include "core/cpu/terrain-functions.h"
#include "core/image/pyramid.h"

/* The ranges, as fractions of the mean side. */
static constexpr float SEA_RANGE = 0.1F;
static constexpr float LAND_RANGE = 0.01F;

/* In cells: half of SEA_RANGE on the largest grid. */
static constexpr int MAX_STEP = 56;

typedef struct
{
  SharpeTerrain grid; /* its heights are the distances so far, in cells */
  SharpePlane destination;
  float step;
} ChamferPass;

static void
propagate_rows (int begin, int end, SharpeArena, void *data)
{
  const ChamferPass *pass = data;
  const SharpeTerrain *grid = &pass->grid;
  SharpeTap taps[SHARPE_DIRECTION_COUNT];

  for (int y = begin; y < end; y++)
    {
      if (y == begin || sharpe_terrain_is_sphere (grid))
        for (int n = 0; n < SHARPE_DIRECTION_COUNT; n++)
          taps[n]
              = sharpe_locate_tap (grid->heights, n, pass->step,
                                   sharpe_terrain_get_sample_width (grid, y));
      grid->backend->terrain->propagate_distances (
          sharpe_plane_get_row (grid->heights, y), taps,
          sharpe_plane_get_row (pass->destination, y), grid->heights.width);
    }
}

/* Adds the distance on one side of the coast to distances. The sign of range
 * selects the side. buffers are two planes of scratch. */
static void
add_distances (const SharpeTerrain *terrain, SharpePlane sea_fractions,
               float range, const SharpePlane buffers[2], SharpePlane distances)
{
  float side = sharpe_get_mean_side (distances);
  float max_distance = fmaxf (fabsf (range) * side, 1.0F);
  float sign = copysignf (1.0F, range);
  ChamferPass pass = { *terrain, buffers[1], 0.5F * max_distance };

  pass.grid.heights = buffers[0];
  for (int y = 0; y < distances.height; y++)
    {
      const float *fractions = sharpe_plane_get_row (sea_fractions, y);
      float *row = sharpe_plane_get_row (buffers[0], y);

      for (int x = 0; x < distances.width; x++)
        {
          float distance = sign * (fractions[x] - 0.5F);

          row[x] = distance < 0.5F ? distance : max_distance;
        }
    }
  for (; pass.step > 0.5F; pass.step *= 0.5F)
    {
      SharpePlane source = pass.grid.heights;

      pass.step = fmaxf (pass.step, 1.0F);
      /* Only the part of the apron that the step reaches needs filling. */
      if (!sharpe_terrain_is_sphere (terrain))
        source.apron = (int)fminf (ceilf (pass.step), MAX_STEP);
      sharpe_terrain_fill_apron (terrain, source);
      sharpe_plane_process_rows (source, propagate_rows, &pass,
                                 terrain->executor);
      pass.grid.heights = pass.destination;
      pass.destination = source;
      pass.destination.apron = MAX_STEP;
    }
  for (int y = 0; y < distances.height; y++)
    {
      const float *source = sharpe_plane_get_row (pass.grid.heights, y);
      float *row = sharpe_plane_get_row (distances, y);

      for (int x = 0; x < distances.width; x++)
        row[x] = (range > 0.0F ? 0.0F : row[x])
                 + (source[x] > 0.0F ? source[x] : 0.0F) * (sign / side);
    }
}

static bool
has_sea (SharpePlane sea_fractions)
{
  for (int y = 0; y < sea_fractions.height; y++)
    for (int x = 0; x < sea_fractions.width; x++)
      if (sea_fractions.data[y * sea_fractions.stride + x] > 0.0F)
        return true;
  return false;
}

bool
sharpe_compute_coast_distance (const SharpeTerrain *terrain,
                               SharpePlane sea_fractions, SharpePlane distances)
{
  SHARPE_SCOPED_PLANE even = sharpe_allocate_reduced (distances, 1, MAX_STEP);
  SHARPE_SCOPED_PLANE odd = sharpe_allocate_reduced (distances, 1, MAX_STEP);
  const SharpePlane buffers[] = { even, odd };

  if (even.data == nullptr || odd.data == nullptr)
    return false;
  if (has_sea (sea_fractions))
    {
      add_distances (terrain, sea_fractions, SEA_RANGE, buffers, distances);
      add_distances (terrain, sea_fractions, -LAND_RANGE, buffers, distances);
    }
  else
    for (int y = 0; y < distances.height; y++)
      for (int x = 0; x < distances.width; x++)
        distances.data[y * distances.stride + x] = -LAND_RANGE;
  sharpe_terrain_fill_apron (terrain, distances);
  return true;
}
