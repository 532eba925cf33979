/* Initializes each level of the erosion simulation from the one before it.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-stages.h"

#include <math.h>

#include "erosion-model.h"

/* The lattice spacing, in cells, of the noise that each level adds. */
static constexpr int NOISE_SPACING = 3;

/* Land up to about this elevation may become a coastal plain. */
static constexpr float LOWLAND_ELEVATION = 0.16F;

/* Sets level->target, the coast and the rock of a shaping level. Overwrites the
 * scratch planes, the steepness and the base area. */
static void
apply_guide (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;
  int width = self->gain.width;
  int height = self->gain.height;

  sharpe_simulation_resample (self, self->guide.sea, level->scratch[0],
                              SHARPE_FILTER_LINEAR);
  sharpe_simulation_warp (self, level->scratch[0], level->scratch[1],
                          level->coast_shift,
                          1.5F * self->params->coast_roughness);
  sharpe_simulation_run (
      self, self->functions->apply_coast,
      (SharpeErosionPass){ .sources = { level->scratch[1] } });

  sharpe_simulation_blur (self, level->target, level->scratch[0], 2 * width,
                          2 * height);
  sharpe_simulation_blur (self, level->elevation, level->scratch[1],
                          width * 3 / 2, height * 3 / 2);
  if (!self->is_out_of_memory)
    sharpe_draw_faults (level, level->steepness);
  sharpe_simulation_resample (self, self->gain, level->base_area,
                              SHARPE_FILTER_SPLINE);
  sharpe_simulation_run (
      self, self->functions->init_shaping_rock,
      (SharpeErosionPass){ .sources = { level->scratch[0], level->scratch[1],
                                        level->steepness, level->base_area } });
}

/* Lowers the blurred target of lowlands wherever noise is positive, so that
 * some stretches of coast become plains. */
static void
plan_coastal_plains (SharpeSimulation *self, SharpePlane noise)
{
  SharpePlane target = self->blurred_target;

  for (int y = 0; y < target.height && !self->is_out_of_memory; y++)
    for (int x = 0; x < target.width; x++)
      {
        float *elevation = sharpe_plane_get_row (target, y) + x;
        float weight = fminf (
            fmaxf (5.0F * sharpe_plane_get_row (noise, y)[x] + 0.2F, 0), 1);
        float ratio = *elevation / LOWLAND_ELEVATION;

        *elevation *= 1.0F - 0.85F * weight / (1.0F + ratio * ratio * ratio);
      }
}

void
sharpe_init_first_level (SharpeSimulation *self)
{
  SharpeErosionLevel *level = &self->level;
  SharpePlane noise = level->scratch[0];

  sharpe_simulation_resample (self, self->guide.elevation, level->target,
                              SHARPE_FILTER_LINEAR);
  sharpe_simulation_resample (self, self->guide.elevation, self->blurred_target,
                              SHARPE_FILTER_SPLINE);
  sharpe_simulation_filter_poles (self, self->blurred_target);
  sharpe_simulation_fill (self, self->gain, 1.0F);
  sharpe_simulation_fill (self, level->area, 0.0F);
  sharpe_simulation_fill (self, level->cover, 0.0F);

  sharpe_simulation_generate_noise (self, noise, 2);
  sharpe_simulation_run (
      self, self->functions->multiply,
      (SharpeErosionPass){ .result = noise,
                           .sources = { noise, level->target } });
  sharpe_simulation_combine (self, level->elevation, 1.0F, level->target, 0.3F,
                             noise);
  /* An even stroke becomes a range with summits and passes. */
  sharpe_simulation_combine (self, self->blurred_target, 1.0F,
                             self->blurred_target, 0.15F, noise);
  if (self->guide.elevation_scale.has_sea)
    {
      sharpe_simulation_generate_noise (self, noise, 4);
      plan_coastal_plains (self, noise);
    }
  sharpe_simulation_generate_noise (self, level->hardness, 2);
  sharpe_simulation_generate_noise (self, level->smoothness, 2);
  sharpe_simulation_generate_noise (self, level->coast_shift[0], 2);
  sharpe_simulation_generate_noise (self, level->coast_shift[1], 2);
  for (int axis = 0; axis < 2; axis++)
    sharpe_simulation_scale (self, level->coast_shift[axis], 0.55F,
                             level->coast_shift[axis]);
  apply_guide (self);
}

/* Sets the level's elevation to the coarser one, upsampled and displaced by the
 * noise that this leaves in the scratch planes. The displacement makes valleys
 * wind, at every scale. Overwrites the area. */
static void
upsample_elevation (SharpeSimulation *self, SharpePlane coarser)
{
  SharpeErosionLevel *level = &self->level;

  sharpe_simulation_resample (self, coarser, level->area, SHARPE_FILTER_CUBIC);
  for (int axis = 0; axis < 2; axis++)
    sharpe_simulation_generate_noise (self, level->scratch[axis],
                                      NOISE_SPACING);
  sharpe_simulation_warp (self, level->area, level->elevation, level->scratch,
                          level->tier <= SHARPE_LAST_SHAPING_TIER
                              ? 2.2F
                              : 1.5F * (1.0F - 0.9F * self->model.planation));
}

/* A channel becomes two cells wide, so each of them carries half its area. */
static void
upsample_area (SharpeSimulation *self, SharpePlane coarser)
{
  sharpe_simulation_scale (self, coarser, 0.5F, coarser);
  sharpe_simulation_resample (self, coarser, self->level.area,
                              SHARPE_FILTER_LINEAR);
}

void
sharpe_init_shaping_level (SharpeSimulation *self,
                           const SharpeErosionLevel *previous)
{
  SharpeErosionLevel *level = &self->level;
  SharpePlane band = level->scratch[0];

  upsample_elevation (self, previous->elevation);
  for (int axis = 0; axis < 2; axis++)
    {
      sharpe_simulation_resample (self, previous->coast_shift[axis],
                                  level->coast_shift[axis],
                                  SHARPE_FILTER_CUBIC);
      sharpe_simulation_combine (
          self, level->coast_shift[axis], 2.0F, level->coast_shift[axis],
          (axis ? 1.0F : -1.0F) * (level->index < 2 ? 2.0F : 2.8F),
          level->scratch[1 - axis]);
    }
  upsample_area (self, previous->area);
  sharpe_simulation_resample (self, previous->cover, level->cover,
                              SHARPE_FILTER_LINEAR);
  sharpe_simulation_resample (self, previous->smoothness, level->smoothness,
                              SHARPE_FILTER_CUBIC);
  sharpe_simulation_resample (self, previous->hardness, level->hardness,
                              SHARPE_FILTER_CUBIC);
  sharpe_simulation_generate_noise (self, band, NOISE_SPACING);
  if (level->index <= 2)
    sharpe_simulation_combine (self, level->smoothness, 0.9F, level->smoothness,
                               0.6F, level->scratch[1]);
  sharpe_simulation_combine (self, level->hardness, 0.7F, level->hardness, 1.0F,
                             band);

  /* The input's detail that is new at this level draws the valleys to its own.
   */
  sharpe_simulation_resample (self, self->guide.elevation, level->target,
                              SHARPE_FILTER_LINEAR);
  sharpe_simulation_resample (self, previous->target, band,
                              SHARPE_FILTER_CUBIC);
  sharpe_simulation_combine (self, band, -1.0F, band, 1.0F, level->target);
  sharpe_simulation_combine (self, level->elevation, 1.0F, level->elevation,
                             0.5F, band);
  apply_guide (self);
}

void
sharpe_init_detail_level (SharpeSimulation *self,
                          const SharpeErosionLevel *previous, SharpeRect extent)
{
  SharpeErosionLevel *level = &self->level;

  upsample_elevation (self, sharpe_plane_crop (previous->elevation, extent));
  upsample_area (self, sharpe_plane_crop (previous->area, extent));
  sharpe_simulation_resample (self,
                              sharpe_plane_crop (previous->steepness, extent),
                              level->steepness, SHARPE_FILTER_LINEAR);
  sharpe_simulation_resample (self,
                              sharpe_plane_crop (previous->max_slope, extent),
                              level->max_slope, SHARPE_FILTER_LINEAR);
  sharpe_simulation_resample (self,
                              sharpe_plane_crop (previous->base_area, extent),
                              level->base_area, SHARPE_FILTER_LINEAR);
  sharpe_simulation_resample (self, sharpe_plane_crop (previous->cover, extent),
                              level->cover, SHARPE_FILTER_LINEAR);
  sharpe_simulation_generate_noise (self, level->scratch[0], NOISE_SPACING);
  sharpe_plane_fill_apron (level->elevation, level->edges);
  sharpe_simulation_run (
      self, self->functions->init_detail_rock,
      (SharpeErosionPass){ .sources = { level->scratch[0] } });
}
