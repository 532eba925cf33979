/* The landforms that the stream power law does not make.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-stages.h"

#include <math.h>

#include "erosion-rivers.h"

/* Sediment moves at most one cell per step. */
static constexpr int FAN_STEP_COUNT = 64;
static constexpr int SCREE_STEP_COUNT = 24;

/* In cell sizes, before blurring. */
static constexpr float RIVER_BED_DEPTH = 2.5F;
static constexpr float DEPOSIT_RELIEF = 1.2F;

/* As an elevation. More would hold ponds. */
static constexpr float MAX_DEPOSIT_RELIEF = 0.0014F;

/* At coast roughness 1, the sea rises by this fraction of the elevation around
 * a river's mouth, and at most by this elevation. */
static constexpr float DROWNING_RATIO = 0.7F;
static constexpr float MAX_DROWNING_DEPTH = 0.08F;

/* Lets supply, a thickness per step, slide to slopes of at most repose_slope,
 * and deposits it. A layer of cover_thickness hides the bedrock. */
static void
spread_and_deposit (SharpeSimulation *self, SharpePlane supply, int step_count,
                    float repose_slope, float cover_thickness)
{
  SharpeErosionLevel *level = &self->level;

  sharpe_simulation_scale (self, level->scratch[0], 1.0F, supply);
  sharpe_plane_fill_apron (level->elevation, level->edges);
  for (int step = 1; step < step_count; step++)
    {
      sharpe_plane_fill_apron (level->scratch[0], level->edges);
      sharpe_simulation_run (
          self, self->functions->spread_sediment,
          (SharpeErosionPass){ .result = level->scratch[1],
                               .sources = { level->scratch[0], supply },
                               .factors = { repose_slope } });
      sharpe_swap_planes (&level->scratch[0], &level->scratch[1]);
    }
  sharpe_simulation_run (
      self, self->functions->deposit_sediment,
      (SharpeErosionPass){ .sources = { level->scratch[0] },
                           .factors = { 1 / cover_thickness } });
}

void
sharpe_deposit_fans (SharpeSimulation *self, SharpeFlow *flow, float *areas)
{
  SharpeErosionLevel *level = &self->level;
  SharpePlane supply = level->steepness;

  if (self->model.fan_volume == 0 || self->is_out_of_memory)
    return;
  sharpe_flow_route (flow, level->elevation, 0.0F);
  sharpe_flow_compute_area (flow, areas);
  sharpe_compute_fan_supply (level, flow, areas,
                             0.25F * self->model.fan_volume * level->cell_size
                                 / FAN_STEP_COUNT,
                             supply);
  spread_and_deposit (self, supply, FAN_STEP_COUNT, 0.0F, level->cell_size);
}

static void
deposit_scree (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;
  SharpePlane supply = level->resistance;
  float repose_slope = 0.8F * self->model.max_slope;
  float thickness = 3.0F * self->model.scree_volume * level->cell_size;

  sharpe_plane_fill_apron (level->elevation, level->edges);
  sharpe_simulation_run (
      self, self->functions->shed_scree,
      (SharpeErosionPass){ .result = supply,
                           .factors
                           = { repose_slope, thickness / SCREE_STEP_COUNT } });
  spread_and_deposit (self, supply, SCREE_STEP_COUNT, repose_slope,
                      2.5F * level->cell_size);
}

static void
lower_crests (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;
  float radius = self->model.planation_radius;

  sharpe_simulation_blur (self, level->elevation, level->scratch[0],
                          (int)ceilf (self->gain.width / radius),
                          (int)ceilf (self->gain.height / radius));
  sharpe_simulation_run (
      self, self->functions->lower_crests,
      (SharpeErosionPass){ .sources = { level->scratch[0] } });
}

static void
drown_coast (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;
  float roughness = self->params->coast_roughness;

  sharpe_simulation_blur (self, self->guide.sea, level->scratch[0],
                          self->gain.width, self->gain.height);
  sharpe_simulation_blur (self, level->elevation, level->scratch[1],
                          self->gain.width, self->gain.height);
  sharpe_simulation_run (
      self, self->functions->drown_coast,
      (SharpeErosionPass){ .sources = { level->scratch[0], level->scratch[1] },
                           .factors = { MAX_DROWNING_DEPTH * roughness,
                                        DROWNING_RATIO * roughness } });
}

/* The blur joins the cells of a diagonal river, which touch at their corners.
 */
static void
cut_river_beds (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;

  sharpe_simulation_run (self, self->functions->mark_rivers,
                         (SharpeErosionPass){ .result = level->scratch[0] });
  sharpe_simulation_resample (self, level->scratch[0], level->scratch[1],
                              SHARPE_FILTER_SPLINE);
  sharpe_simulation_resample (self, level->scratch[1], level->scratch[0],
                              SHARPE_FILTER_SPLINE);
  sharpe_simulation_run (
      self, self->functions->lower_land,
      (SharpeErosionPass){ .sources = { level->scratch[0] },
                           .factors = { RIVER_BED_DEPTH * level->cell_size } });
}

void
sharpe_roughen_deposits (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;
  SharpePlane noise = level->scratch[0];

  sharpe_simulation_generate_noise (self, noise, 2);
  sharpe_simulation_run (
      self, self->functions->multiply,
      (SharpeErosionPass){ .result = noise,
                           .sources = { noise, level->cover } });
  sharpe_simulation_run (
      self, self->functions->lower_land,
      (SharpeErosionPass){ .sources = { noise },
                           .factors
                           = { fminf (DEPOSIT_RELIEF * level->cell_size,
                                      MAX_DEPOSIT_RELIEF) } });
}

void
sharpe_finish_shaping (SharpeSimulation *self)
{
  if (self->is_out_of_memory)
    return;
  /* Scree slopes are shorter than a cell of the coarser tiers. */
  if (self->model.scree_volume > 0
      && self->level.tier == SHARPE_LAST_SHAPING_TIER)
    deposit_scree (self);
  if (self->model.planation > 0)
    lower_crests (self);
  drown_coast (self);
  cut_river_beds (self);
}
