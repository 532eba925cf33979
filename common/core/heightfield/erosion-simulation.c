/* The steps of an erosion simulation on whole planes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-simulation.h"

#include "erosion-model.h"
#include "flow.h"

SharpePlane
sharpe_simulation_allocate (SharpeSimulation *self, int width, int height)
{
  SharpePlane plane = {};

  if (!self->is_out_of_memory)
    plane = sharpe_plane_allocate (width, height, SHARPE_EROSION_APRON);
  self->is_out_of_memory = plane.data == nullptr;
  return plane;
}

void
sharpe_simulation_run (SharpeSimulation *self, SharpeRowTask *task,
                       SharpeErosionPass pass)
{
  if (self->is_out_of_memory)
    return;
  pass.level = &self->level;
  pass.seed = sharpe_derive_seed (self->level.seed,
                                  self->level.index << 8 | self->noise_count);
  sharpe_plane_process_rows (
      pass.result.data != nullptr ? pass.result : self->level.elevation, task,
      &pass, self->executor);
}

void
sharpe_simulation_resample (SharpeSimulation *self, SharpePlane source,
                            SharpePlane result, SharpeFilter filter)
{
  self->is_out_of_memory
      = self->is_out_of_memory
        || !sharpe_plane_resample (source, result, filter, self->params->edges,
                                   self->executor);
}

void
sharpe_simulation_blur (SharpeSimulation *self, SharpePlane source,
                        SharpePlane result, int width, int height)
{
  SharpePlane reduced = sharpe_simulation_allocate (self, width, height);

  sharpe_simulation_resample (self, source, reduced, SHARPE_FILTER_SPLINE);
  sharpe_simulation_filter_poles (self, reduced);
  sharpe_simulation_resample (self, reduced, result, SHARPE_FILTER_SPLINE);
  sharpe_plane_free (&reduced);
}

void
sharpe_simulation_generate_noise (SharpeSimulation *self, SharpePlane result,
                                  int spacing)
{
  SharpePlane lattice
      = sharpe_simulation_allocate (self, 1 + (result.width - 1) / spacing,
                                    1 + (result.height - 1) / spacing);

  sharpe_simulation_run (self, self->functions->generate_noise,
                         (SharpeErosionPass){ .result = lattice });
  self->noise_count++;
  sharpe_simulation_filter_poles (self, lattice);
  sharpe_simulation_resample (self, lattice, result, SHARPE_FILTER_SPLINE);
  sharpe_plane_free (&lattice);
}

void
sharpe_simulation_combine (SharpeSimulation *self, SharpePlane result,
                           float a_factor, SharpePlane a, float b_factor,
                           SharpePlane b)
{
  sharpe_simulation_run (
      self, self->functions->combine,
      (SharpeErosionPass){ .result = result,
                           .sources = { a, b },
                           .factors = { a_factor, b_factor } });
}

void
sharpe_simulation_fill (SharpeSimulation *self, SharpePlane result, float value)
{
  for (int y = 0; y < result.height && !self->is_out_of_memory; y++)
    {
      float *row = sharpe_plane_get_row (result, y);

      for (int x = 0; x < result.width; x++)
        row[x] = value;
    }
}

void
sharpe_simulation_warp (SharpeSimulation *self, SharpePlane source,
                        SharpePlane result, const SharpePlane shift[2],
                        float factor)
{
  if (self->is_out_of_memory)
    return;
  sharpe_plane_fill_apron (source, self->params->edges);
  sharpe_simulation_run (
      self, self->functions->warp,
      (SharpeErosionPass){ .result = result,
                           .sources = { source, shift[0], shift[1] },
                           .factors = { factor } });
}

/* Returns the integral of a periodic row from 0 to position, in cells. sums
 * holds it at the integers from 0 to count. */
static double
integrate_row (const double *sums, int count, double position)
{
  int turn = position < 0 ? -1 : position >= count ? 1 : 0;

  position -= turn * count;

  int index = (int)position < count ? (int)position : count - 1;

  return turn * sums[count] + sums[index]
         + (position - index) * (sums[index + 1] - sums[index]);
}

static void
filter_polar_rows (int begin, int end, SharpeArena arena, void *data)
{
  const SharpeErosionPass *pass = data;
  SharpePlane plane = pass->result;
  double *sums = SHARPE_ARENA_NEW (&arena, double, plane.width + 1);

  for (int y = begin; y < end; y++)
    {
      float *row = sharpe_plane_get_row (plane, y);
      double radius
          = 0.5 / sharpe_get_cell_width (pass->level->edges, y, plane.height);

      /* The stencil of a time step still reads adjacent cells. */
      if (radius <= 0.8)
        continue;
      radius = radius < 0.5 * plane.width ? radius : 0.5 * plane.width;
      sums[0] = 0.0;
      for (int x = 0; x < plane.width; x++)
        sums[x + 1] = sums[x] + row[x];
      for (int x = 0; x < plane.width; x++)
        row[x] = (integrate_row (sums, plane.width, x + 0.5 + radius)
                  - integrate_row (sums, plane.width, x + 0.5 - radius))
                 * (0.5 / radius);
    }
}

void
sharpe_simulation_filter_poles (SharpeSimulation *self, SharpePlane plane)
{
  if (self->params->edges.y == SHARPE_EDGE_POLE)
    sharpe_simulation_run (self, filter_polar_rows,
                           (SharpeErosionPass){ .result = plane });
}
