/* Runs the levels of the erosion simulation, from coarse to fine.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion.h"

#include <math.h>
#include <stdlib.h>

#include "erosion-model.h"
#include "erosion-stages.h"

/* The cells of level 0 at valley size 1: along the side of a square with the
 * map's area, and along a planet's equator. */
static constexpr int PLANE_SIDE = 32;
static constexpr int SPHERE_SIDE = 128;

/* Land is simulated beyond the open edges and cropped, so that they show no
 * rim: by cells of level 0 while shaping, then by cells of each level. */
static constexpr int SHAPING_MARGIN = 2;
static constexpr int DETAIL_MARGIN = 8;

/* The bound on time and memory. Larger outputs are interpolated. */
static constexpr int64_t MAX_CELL_COUNT = 4608 * 4608;

/* The interior of level 0. Each level doubles it. */
typedef struct
{
  int width;
  int height;
  int last_index;
  int last_shaping_index;
} Pyramid;

static int64_t
count_cells (Pyramid pyramid, int index)
{
  return (int64_t)pyramid.width * pyramid.height << 2 * index;
}

static int
get_tier (Pyramid pyramid, int index)
{
  int tier = 0;

  while (count_cells (pyramid, index) > 2100LL << 2 * tier)
    tier++;
  return tier;
}

/* The levels depend on the aspect ratio alone, and the size only decides how
 * many of them run. That gives every resolution the same valleys. */
static Pyramid
plan_pyramid (SharpePlane heights, const SharpeErosionParams *params)
{
  bool is_sphere = params->edges.y == SHARPE_EDGE_POLE;
  double side = fmax (sqrt ((double)heights.width * heights.height),
                      fmax (heights.width, heights.height) / 4);
  double scale = PLANE_SIDE / (params->valley_size * side);
  Pyramid pyramid = {
    .width = (int)fmax (round (heights.width * scale), 2),
    .height = (int)fmax (round (heights.height * scale), 2),
  };

  if (is_sphere)
    {
      pyramid.height = (int)roundf (0.5F * SPHERE_SIDE / params->valley_size);
      pyramid.width = 2 * pyramid.height;
    }
  while (count_cells (pyramid, pyramid.last_index)
             < 0.6 * heights.width * heights.height
         && count_cells (pyramid, pyramid.last_index + 1) <= MAX_CELL_COUNT)
    if (get_tier (pyramid, ++pyramid.last_index) <= SHARPE_LAST_SHAPING_TIER)
      pyramid.last_shaping_index = pyramid.last_index;
  return pyramid;
}

/* Returns level number index, without planes. */
static SharpeErosionLevel
describe_level (const SharpeSimulation *self, Pyramid pyramid, int index)
{
  const SharpeErosionParams *params = self->params;
  int margin = index <= pyramid.last_shaping_index ? SHAPING_MARGIN << index
                                                   : DETAIL_MARGIN;
  float side = (float)(PLANE_SIDE << index);

  return (SharpeErosionLevel){
    .model = &self->model,
    .edges = params->edges,
    .interior = { params->edges.x == SHARPE_EDGE_CLAMP ? margin : 0,
                  params->edges.y == SHARPE_EDGE_CLAMP ? margin : 0,
                  pyramid.width << index, pyramid.height << index },
    .index = index,
    .tier = get_tier (pyramid, index),
    .seed = params->seed,
    .cell_size = params->valley_size / side,
    .cell_area = 1.0F / (side * side),
  };
}

static SharpePlane
allocate_level_plane (SharpeSimulation *self)
{
  SharpeRect interior = self->level.interior;

  return sharpe_simulation_allocate (self, interior.width + 2 * interior.x,
                                     interior.height + 2 * interior.y);
}

static void
free_level (SharpeErosionLevel *level)
{
  for (int n = 0; n < SHARPE_SHAPING_PLANE_COUNT; n++)
    sharpe_plane_free (&level->planes[n]);
}

/* Replaces self->level with level number index. */
static void
begin_level (SharpeSimulation *self, Pyramid pyramid, int index)
{
  SharpeErosionLevel previous = self->level;
  bool is_shaping = index <= pyramid.last_shaping_index;

  self->level = describe_level (self, pyramid, index);
  self->noise_count = 0;
  for (int n = 0; n < (is_shaping ? SHARPE_SHAPING_PLANE_COUNT
                                  : SHARPE_DETAIL_PLANE_COUNT);
       n++)
    self->level.planes[n] = allocate_level_plane (self);
  if (index == 0)
    {
      self->gain = allocate_level_plane (self);
      self->blurred_target = allocate_level_plane (self);
      self->blurred_elevation = allocate_level_plane (self);
    }

  SharpeRect extent
      = { previous.interior.x - self->level.interior.x / 2,
          previous.interior.y - self->level.interior.y / 2,
          self->level.elevation.width / 2, self->level.elevation.height / 2 };

  if (self->is_out_of_memory)
    ;
  else if (index == 0)
    sharpe_init_first_level (self);
  else if (is_shaping)
    sharpe_init_shaping_level (self, &previous);
  else
    sharpe_init_detail_level (self, &previous, extent);
  free_level (&previous);
}

typedef struct
{
  const SharpeErosionLevel *level;
  float profile[SHARPE_PROFILE_SIZE];
} Remapping;

static void
remap_elevation (int begin, int end, SharpeArena, void *data)
{
  constexpr float scale = (SHARPE_PROFILE_SIZE - 1) / SHARPE_PROFILE_RANGE;
  const Remapping *remapping = data;
  SharpePlane elevation = remapping->level->elevation;

  for (int y = begin; y < end; y++)
    {
      float *row = sharpe_plane_get_row (elevation, y);

      for (int x = 0; x < elevation.width; x++)
        if (row[x] > 0.0F)
          {
            float position = row[x] * scale < SHARPE_PROFILE_SIZE - 2
                                 ? row[x] * scale
                                 : SHARPE_PROFILE_SIZE - 2;
            const float *ends = remapping->profile + (int)position;

            row[x] = ends[0] + (position - (int)position) * (ends[1] - ends[0]);
          }
    }
}

/* Carves the strata. If the input lies in [0, 1], also compresses the highest
 * peaks into that range, where an integer format would cut them flat. */
static void
apply_profile (SharpeSimulation *self)
{
  SharpeElevationScale scale = self->guide.elevation_scale;
  float ceiling = (0.995F - scale.base_level) / scale.scale;
  float knee = 0.8F * ceiling;
  Remapping remapping = { .level = &self->level };

  sharpe_compute_strata_profile (self->model.strata, self->params->seed,
                                 remapping.profile);
  for (int n = 0;
       n < SHARPE_PROFILE_SIZE && self->guide.is_normalized && ceiling > 0; n++)
    if (remapping.profile[n] > knee)
      {
        float excess = (remapping.profile[n] - knee) / (ceiling - knee);

        remapping.profile[n]
            = knee + (ceiling - knee) * excess / sqrtf (1 + excess * excess);
      }
  sharpe_plane_process_rows (self->level.elevation, remap_elevation, &remapping,
                             self->executor);
}

static SharpePlane
take_plane (SharpePlane *plane)
{
  SharpePlane taken = *plane;

  *plane = (SharpePlane){};
  return taken;
}

/* Moves the planes of the result out of self->level. */
static SharpeErosion *
create_result (SharpeSimulation *self)
{
  SharpeErosion *erosion = malloc (sizeof *erosion);

  if (erosion == nullptr)
    return nullptr;
  apply_profile (self);
  sharpe_simulation_run (self, self->functions->compute_incision,
                         (SharpeErosionPass){});
  *erosion = (SharpeErosion){
    .params = *self->params,
    .elevation_scale = self->guide.elevation_scale,
    .interior = self->level.interior,
    .elevation = take_plane (&self->level.elevation),
    .incision = take_plane (&self->level.area),
    .sediment = take_plane (&self->level.cover),
  };
  return erosion;
}

SharpeErosion *
sharpe_erode (SharpePlane heights, const SharpeErosionParams *params,
              const SharpeBackend *backend, const SharpeExecutor *executor)
{
  SharpeSimulation self = { .params = params,
                            .functions = backend->erosion,
                            .executor = executor,
                            .model = sharpe_get_erosion_model (params) };
  Pyramid pyramid = plan_pyramid (heights, params);
  SharpeRect interior
      = describe_level (&self, pyramid, pyramid.last_shaping_index).interior;

  self.guide = sharpe_create_erosion_guide (
      heights, params, interior.width + 2 * interior.x,
      interior.height + 2 * interior.y, interior, executor);
  self.is_out_of_memory = self.guide.elevation.data == nullptr;
  for (int index = 0; index <= pyramid.last_index && !self.is_out_of_memory;
       index++)
    {
      begin_level (&self, pyramid, index);
      sharpe_evolve_level (&self);
      if (index == pyramid.last_shaping_index)
        sharpe_finish_shaping (&self);
      if (index == pyramid.last_index)
        sharpe_roughen_deposits (&self);
      /* Each level takes about twice as long as the one before. */
      sharpe_report_progress (executor,
                              ldexp (0.9, index - pyramid.last_index));
    }

  SharpeErosion *erosion
      = self.is_out_of_memory ? nullptr : create_result (&self);

  free_level (&self.level);
  sharpe_free_erosion_guide (&self.guide);
  sharpe_plane_free (&self.gain);
  sharpe_plane_free (&self.blurred_target);
  sharpe_plane_free (&self.blurred_elevation);
  return erosion;
}

void
sharpe_erosion_free (SharpeErosion *erosion)
{
  if (erosion == nullptr)
    return;
  sharpe_plane_free (&erosion->elevation);
  sharpe_plane_free (&erosion->incision);
  sharpe_plane_free (&erosion->sediment);
  free (erosion);
}
