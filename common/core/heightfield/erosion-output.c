/* Turns the result of an erosion simulation into maps of the input's size.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion.h"

#include "core/image/pyramid.h"
#include "dequantize.h"

/* The depth, as an elevation, from which the sea floor is the input's. */
static constexpr float SHORE_DEPTH = 0.002F;

/* The least elevation of land above the sea. The two stay distinct after a
 * conversion to 16 bits or to linear light. */
static constexpr float SHORE_HEIGHT = 5e-4F;

/* The depth, as an elevation, that the sea has when it is blended with land. */
static constexpr float COAST_DEPTH = 0.02F;

typedef struct
{
  const SharpeErosion *erosion;
  SharpeErosionMap map;
  float strength;
  SharpePlane heights;
  SharpePlane elevation;
  SharpePlane mask; /* the incision or the sediment; unused for gray */
} Composition;

static inline float
saturate (float x)
{
  x = x > 0.0F ? x : 0.0F;
  return x < 1.0F ? x : 1.0F;
}

static inline float
compute_height (const Composition *job, SharpeElevationScale scale, float input,
                float elevation)
{
  float input_weight = 1.0F - job->strength;
  bool is_sea = elevation <= 0.0F && scale.has_sea;
  float eroded
      = scale.base_level + scale.scale * (elevation > 0 ? elevation : 0);

  if (scale.has_sea && !is_sea)
    eroded += SHORE_HEIGHT * scale.scale;
  if (is_sea && input < eroded)
    eroded += (input - eroded) * saturate (elevation * (-1.0F / SHORE_DEPTH));
  if (input_weight == 0.0F)
    return eroded;

  /* Exact where both are the sea level. */
  float height = eroded + input_weight * (input - eroded);

  if (!scale.has_sea || is_sea == (input <= scale.base_level)
      || height <= scale.base_level)
    return height;

  /* Just one of the two is sea. Unless that counts as deep, the least weight of
   * the other would make land, and the coast would jump with the strength. */
  height -= COAST_DEPTH * scale.scale * (is_sea ? job->strength : input_weight);
  return height > scale.base_level ? height : scale.base_level;
}

static void
compose_heights (int begin, int end, SharpeArena, void *data)
{
  const Composition job = *(Composition *)data;
  SharpeElevationScale scale = job.erosion->elevation_scale;

  for (int y = begin; y < end; y++)
    {
      const float *elevations = sharpe_plane_get_row (job.elevation, y);
      float *row = sharpe_plane_get_row (job.heights, y);

      for (int x = 0; x < job.heights.width; x++)
        row[x] = compute_height (&job, scale, row[x], elevations[x]);
    }
}

static void
compose_mask (int begin, int end, SharpeArena, void *data)
{
  const Composition job = *(Composition *)data;
  SharpeElevationScale scale = job.erosion->elevation_scale;

  for (int y = begin; y < end; y++)
    {
      const float *elevations = sharpe_plane_get_row (job.elevation, y);
      const float *masks = sharpe_plane_get_row (job.mask, y);
      float *row = sharpe_plane_get_row (job.heights, y);

      for (int x = 0; x < job.heights.width; x++)
        {
          float mask = saturate (masks[x]);

          if (job.map == SHARPE_EROSION_MAP_WEAR)
            {
              float depth
                  = (row[x] - scale.base_level) / scale.scale - elevations[x];

              mask = 1.0F
                     - (1.0F - saturate (6.0F * depth)) * (1.0F - 0.6F * mask);
            }
          row[x] = elevations[x] > 0.0F ? job.strength * mask : 0.0F;
        }
    }
}

/* Returns the interior of plane at the size of job->heights: a view, or the new
 * plane *storage. The result's data is nullptr if memory is exhausted. */
static SharpePlane
resize_interior (const Composition *job, SharpePlane plane,
                 SharpePlane *storage, const SharpeExecutor *executor)
{
  SharpePlane interior = sharpe_plane_crop (plane, job->erosion->interior);
  SharpeEdgePolicy edges = job->erosion->params.edges;

  if (interior.width == job->heights.width
      && interior.height == job->heights.height)
    return interior;
  edges.x = edges.x == SHARPE_EDGE_CLAMP ? SHARPE_EDGE_EXTRAPOLATE : edges.x;
  edges.y = edges.y == SHARPE_EDGE_CLAMP ? SHARPE_EDGE_EXTRAPOLATE : edges.y;
  *storage = sharpe_plane_allocate (job->heights.width, job->heights.height, 0);
  if (storage->data != nullptr
      && !sharpe_plane_resample (interior, *storage, SHARPE_FILTER_CUBIC, edges,
                                 executor))
    sharpe_plane_free (storage);
  return *storage;
}

bool
sharpe_erosion_render (const SharpeErosion *erosion, SharpeErosionMap map,
                       float strength, SharpePlane heights,
                       const SharpeExecutor *executor)
{
  Composition job = {
    .erosion = erosion, .map = map, .strength = strength, .heights = heights
  };
  SharpePlane storage[2] = {};
  bool is_gray = map == SHARPE_EROSION_MAP_GRAY;

  /* The input shows through, and would bring the terraces of 8 bits along. */
  if ((strength < 1.0F || map == SHARPE_EROSION_MAP_WEAR)
      && sharpe_has_8_bit_heights (heights)
      && !sharpe_dequantize (heights, erosion->params.edges, executor))
    return false;
  job.elevation
      = resize_interior (&job, erosion->elevation, &storage[0], executor);
  if (!is_gray)
    job.mask = resize_interior (
        &job,
        map == SHARPE_EROSION_MAP_WEAR ? erosion->incision : erosion->sediment,
        &storage[1], executor);

  bool has_memory
      = job.elevation.data != nullptr && (is_gray || job.mask.data != nullptr);

  if (has_memory)
    sharpe_plane_process_rows (
        heights, is_gray ? compose_heights : compose_mask, &job, executor);
  sharpe_plane_free (&storage[0]);
  sharpe_plane_free (&storage[1]);
  return has_memory;
}
