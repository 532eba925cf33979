/* Relaxes one level of the erosion simulation towards its steady state.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-stages.h"

#include <math.h>
#include <stdlib.h>

#include "erosion-rivers.h"

static constexpr int FAN_TIER = 3;

/* By tier. A round routes the rivers, which is global and serial, and then
 * takes time steps, which are local and parallel. Detail levels only take
 * steps. More rounds would amplify the differences between resolutions of the
 * input. */
static const struct
{
  int round_count;
  int step_count;
} schedule[] = { { 7, 12 }, { 4, 12 }, { 4, 12 }, { 3, 12 },
                 { 2, 8 },  { 0, 12 }, { 0, 8 },  { 0, 8 } };

/* The gain is raised to this power in each round. It thus decays towards 1, and
 * land that cannot reach its target stays natural. */
static constexpr float GAIN_DECAY = 0.985F;
static constexpr float MIN_GAIN = 0.15F;
static constexpr float MAX_GAIN = 14.0F;

/* Multiplies the gain by about (target / elevation)^0.6, both blurred. */
static void
update_gain (SharpeSimulation *self)
{
  SharpePlane gain = self->gain;

  sharpe_simulation_resample (self, self->level.elevation,
                              self->blurred_elevation, SHARPE_FILTER_SPLINE);
  sharpe_simulation_filter_poles (self, self->blurred_elevation);
  for (int y = 0; y < gain.height && !self->is_out_of_memory; y++)
    for (int x = 0; x < gain.width; x++)
      {
        ptrdiff_t index = y * gain.stride + x;
        float target = self->blurred_target.data[index];
        float elevation = fmaxf (self->blurred_elevation.data[index], 0.0F);
        float error = (target - elevation) / (target + elevation + 0.02F);
        float value = sharpe_approximate_power (gain.data[index], GAIN_DECAY)
                      * (1.0F + 1.15F * error);

        gain.data[index] = value < MIN_GAIN   ? MIN_GAIN
                           : value > MAX_GAIN ? MAX_GAIN
                                              : value;
      }
}

/* Resets the planes that sharpe_grade_rivers changes. */
static void
begin_round (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;

  sharpe_simulation_resample (self, self->gain, level->steepness,
                              SHARPE_FILTER_SPLINE);
  sharpe_simulation_run (
      self, self->functions->multiply,
      (SharpeErosionPass){ .result = level->steepness,
                           .sources
                           = { level->steepness, level->resistance } });
  sharpe_simulation_scale (self, level->base_area, 1.0F, level->hillslope_area);
  sharpe_simulation_fill (self, level->flood_plain, 0.0F);
}

/* Keeps a cell on an open edge below its target, the more so the more water
 * leaves through it. */
static void
limit_edge_cell (const SharpeErosionLevel *level, int x, int y)
{
  ptrdiff_t index = y * level->elevation.stride + x;
  float area = level->area.data[index] + level->base_area.data[index];
  float max = SHARPE_MIN_LAND_ELEVATION
              + level->target.data[index]
                    * (0.4F + 1.2F / (1.0F + sqrtf (500.0F * area)));

  if (level->elevation.data[index] > max)
    level->elevation.data[index] = max;
}

/* Without a fixed base level, all land would rise. */
static void
limit_open_edges (const SharpeErosionLevel *level)
{
  int width = level->elevation.width;
  int height = level->elevation.height;

  for (int x = 0; x < width && level->edges.y == SHARPE_EDGE_CLAMP; x++)
    {
      limit_edge_cell (level, x, 0);
      limit_edge_cell (level, x, height - 1);
    }
  for (int y = 0; y < height && level->edges.x == SHARPE_EDGE_CLAMP; y++)
    {
      limit_edge_cell (level, 0, y);
      limit_edge_cell (level, width - 1, y);
    }
}

/* A closed map without sea drains to its lowest cell. Lowers all cells so that
 * this one, lowest, is at half its target. */
static void
limit_sink (SharpeSimulation *self, int32_t lowest)
{
  SharpePlane elevation = self->level.elevation;
  ptrdiff_t index
      = lowest / elevation.width * elevation.stride + lowest % elevation.width;
  float excess = elevation.data[index] - SHARPE_MIN_LAND_ELEVATION
                 - 0.5F * self->level.target.data[index];

  if (excess > 0.0F)
    sharpe_simulation_run (
        self, self->functions->combine,
        (SharpeErosionPass){ .result = elevation,
                             .sources = { elevation, elevation },
                             .factors = { 1, 0, -0.99F * excess } });
}

static void
take_steps (SharpeSimulation *self, int step_count)
{
  SharpeErosionLevel *level = &self->level;

  for (int step = 0; step < step_count && !self->is_out_of_memory; step++)
    {
      sharpe_plane_fill_apron (level->elevation, level->edges);
      sharpe_plane_fill_apron (level->area, level->edges);
      sharpe_simulation_run (self, self->functions->advance,
                             (SharpeErosionPass){});
      sharpe_swap_planes (&level->elevation, &level->scratch[0]);
      sharpe_swap_planes (&level->area, &level->scratch[1]);
      if (level->tier < FAN_TIER)
        limit_open_edges (level);
    }
  sharpe_simulation_filter_poles (self, level->elevation);
  sharpe_simulation_filter_poles (self, level->area);
}

static void
run_rounds (SharpeSimulation *self, SharpeFlow *flow, float *areas)
{
  SharpeErosionLevel *level = &self->level;
  bool is_closed = level->edges.x != SHARPE_EDGE_CLAMP
                   && level->edges.y != SHARPE_EDGE_CLAMP;
  int round_count = schedule[level->tier].round_count;

  for (int round = 0; round < round_count; round++)
    {
      /* The first rounds replace the input with a landscape to compare. */
      if (level->index > 0 || round >= 2)
        update_gain (self);
      if (level->tier == FAN_TIER && round == round_count - 1)
        sharpe_deposit_fans (self, flow, areas);
      begin_round (self);
      if (self->is_out_of_memory)
        return;
      sharpe_flow_route (flow, level->elevation, 0.0F);
      if (is_closed && flow->sea_count == 0)
        limit_sink (self, flow->order[0]);
      sharpe_flow_compute_area (flow, areas);
      sharpe_grade_rivers (level, flow, areas);
      take_steps (self, schedule[level->tier].step_count);
    }
}

void
sharpe_evolve_level (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;

  assert ((size_t)level->tier < sizeof schedule / sizeof *schedule);
  if (self->is_out_of_memory)
    return;
  if (level->tier > SHARPE_LAST_SHAPING_TIER)
    {
      take_steps (self, schedule[level->tier].step_count);

      return;
    }

  SharpeFlow flow = sharpe_flow_allocate (
      level->elevation.width, level->elevation.height, level->edges);
  float *areas = flow.order != nullptr ? calloc (flow.cell_count, sizeof *areas)
                                       : nullptr;

  if (areas != nullptr)
    run_rounds (self, &flow, areas);
  else
    self->is_out_of_memory = true;
  free (areas);
  sharpe_flow_free (&flow);
}
