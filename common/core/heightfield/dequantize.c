/* Restores smooth slopes from heights that were rounded to 8 bits. Each terrace
 * is tilted from its lower edge to its upper edge, by the distances to them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "dequantize.h"

#include <string.h>

#include "core/image/pyramid.h"
#include "kernel/simd/lanes.h"
#include "terrain.h"

static constexpr float STEP = 1.0F / 255.0F;

/* Blurs remove the jaggedness of the terraces' edges. The first has this
 * radius, and the others 1. */
static constexpr int BLUR_RADIUS = 2;
static constexpr int BLUR_COUNT = 3;

/* A terrace without a higher or a lower edge has one at this distance, as a
 * fraction of the mean side. */
static constexpr float MAX_DISTANCE = 0.125F;

bool
sharpe_has_8_bit_heights (SharpePlane heights)
{
  for (int y = 0; y < heights.height; y++)
    {
      const float *row = sharpe_plane_get_row (heights, y);

      for (int x = 0; x < heights.width; x++)
        {
          float level = row[x] * 255.0F;

          /* The tolerance allows for a round trip through linear light. */
          if (level < -0.5F || level > 255.5F
              || fabsf (level - (float)(int)(level + 0.5F)) > 0.02F)
            return false;
        }
    }
  return true;
}

bool
sharpe_has_terraces (SharpePlane heights)
{
  int64_t balance = 0;

  for (int y = 0; y < heights.height; y += 8)
    {
      const float *row = sharpe_plane_get_row (heights, y);

      for (int x = 1; x < heights.width; x++)
        if (row[x] > 0.0F)
          balance += row[x] == row[x - 1] ? 1 : -1;
    }
  return balance > 0;
}

/* Returns the mean height of the steps at the ends of terraces. It is below
 * STEP where color or opacity has scaled the heights. */
static float
estimate_step (SharpePlane heights)
{
  double sum = STEP;
  int64_t count = 1;

  for (int y = 0; y < heights.height; y += 8)
    {
      const float *row = sharpe_plane_get_row (heights, y);

      for (int x = 2; x < heights.width; x++)
        {
          float step = fabsf (row[x] - row[x - 1]);

          if (row[x - 2] == row[x - 1] && step > 0.0F && step < 1.5F * STEP)
            {
              sum += step;
              count++;
            }
        }
    }
  return fminf ((float)(sum / count), STEP);
}

typedef struct
{
  SharpePlane heights;
  SharpeEdgePolicy edges; /* without extrapolation */
  float step;
  SharpePlane distances[2]; /* to the terrace's upper and lower edge */
} Terraces;

/* Returns the distance to a terrace's edge by way of a neighbor that is length
 * away and rise higher. An oblique edge is a little beyond halfway to it. */
SHARPE_INLINE vfloat
get_distance_via (vfloat delta, vfloat neighbor_distance, float length)
{
  return v_select (delta == 0.0F, neighbor_distance + length,
                   v_select (delta > 0.0F, 0.58F * length, INFINITY));
}

/* Half of a chamfer distance transform, for row y. The scan advances by
 * direction, 1 or -1, along both axes. index selects the distances. */
static void
scan_row (const Terraces *terraces, int index, int y, int direction,
          SharpeArena arena)
{
  const int width = terraces->heights.width;
  const float sign = index == 0 ? 1.0F : -1.0F;
  const float *heights = sharpe_plane_get_row (terraces->heights, y);
  const float *previous_heights
      = sharpe_plane_get_row (terraces->heights, y - direction);
  const float *previous
      = sharpe_plane_get_row (terraces->distances[index], y - direction);
  float *distances = sharpe_plane_get_row (terraces->distances[index], y);
  float *costs = SHARPE_ARENA_NEW (&arena, float, width + SHARPE_LANES);
  float *bounds = SHARPE_ARENA_NEW (&arena, float, width + SHARPE_LANES);

  for (int x = 0; x < width; x += SHARPE_LANES)
    {
      vfloat height = v_load (heights + x);
      vfloat delta = sign * (v_load (heights + x - direction) - height);
      vfloat bound = v_min (v_load (distances + x),
                            get_distance_via (delta, v_splat (INFINITY), 1.0F));

      SHARPE_UNROLL
      for (int dx = -1; dx <= 1; dx++)
        bound = v_min (bound,
                       get_distance_via (
                           sign * (v_load (previous_heights + x + dx) - height),
                           v_load (previous + x + dx),
                           dx == 0 ? 1.0F : (float)M_SQRT2));
      v_store (bounds + x, bound);
      v_store (costs + x, v_select (delta == 0.0F, 1.0F, INFINITY));
    }

  int x = direction > 0 ? 0 : width - 1;
  float distance = distances[x - direction];

  for (int n = 0; n < width; n++, x += direction)
    {
      distance += costs[x];
      distance = distance < bounds[x] ? distance : bounds[x];
      distances[x] = distance;
    }
}

static void
measure_distances (int index, SharpeArena arena, void *data)
{
  const Terraces *terraces = data;
  SharpePlane heights = terraces->heights;
  SharpePlane distances = terraces->distances[index];
  float max_distance = 1.0F + MAX_DISTANCE * sharpe_get_mean_side (heights);
  bool wraps = terraces->edges.x == SHARPE_EDGE_WRAP
               || terraces->edges.y == SHARPE_EDGE_WRAP;

  for (int y = 0; y < heights.height; y++)
    for (int x = 0; x < heights.width; x++)
      distances.data[y * distances.stride + x] = max_distance;
  for (int scan = 0; scan < (wraps ? 4 : 2); scan++)
    {
      int direction = scan % 2 ? -1 : 1;

      sharpe_plane_fill_apron (distances, terraces->edges);
      for (int n = 0; n < heights.height; n++)
        scan_row (terraces, index, direction > 0 ? n : heights.height - 1 - n,
                  direction, arena);
    }
}

/* Replaces the first distances with the tilted heights. */
static void
tilt_rows (int begin, int end, SharpeArena, void *data)
{
  const Terraces terraces = *(const Terraces *)data;

  for (int y = begin; y < end; y++)
    {
      const float *heights = sharpe_plane_get_row (terraces.heights, y);
      const float *lower = sharpe_plane_get_row (terraces.distances[1], y);
      float *restrict upper = sharpe_plane_get_row (terraces.distances[0], y);

      for (int x = 0; x < terraces.heights.width; x++)
        upper[x] = heights[x]
                   + terraces.step * (lower[x] / (lower[x] + upper[x]) - 0.5F);
    }
}

typedef struct
{
  SharpePlane quantized;
  SharpePlane source;
  SharpePlane destination; /* may be quantized */
  int radius;
} Blur;

static void
blur_rows (int begin, int end, SharpeArena arena, void *data)
{
  const Blur blur = *(const Blur *)data;
  const int dx = blur.radius;
  const ptrdiff_t dy = blur.radius * blur.source.stride;
  float *restrict result = SHARPE_ARENA_NEW (&arena, float, blur.source.width);

  for (int y = begin; y < end; y++)
    {
      const float *quantized = sharpe_plane_get_row (blur.quantized, y);
      const float *source = sharpe_plane_get_row (blur.source, y);

      for (int x = 0; x < blur.source.width; x++)
        {
          const float *above = source + x - dy;
          const float *below = source + x + dy;
          float mean
              = (above[-dx] + above[0] + above[dx] + source[x - dx] + source[x]
                 + source[x + dx] + below[-dx] + below[0] + below[dx])
                * (1.0F / 9.0F);
          float limit = 0.9F * fabsf (quantized[x]);
          float bound = limit < 0.75F * STEP ? limit : 0.75F * STEP;
          float min = quantized[x] - bound;
          float max = quantized[x] + bound;

          mean = mean > min ? mean : min;
          result[x] = mean < max ? mean : max;
        }
      memcpy (sharpe_plane_get_row (blur.destination, y), result,
              blur.source.width * sizeof *result);
    }
}

bool
sharpe_dequantize (SharpePlane heights, SharpeEdgePolicy edges,
                   const SharpeExecutor *executor)
{
  assert (heights.apron >= 1);

  SHARPE_SCOPED_PLANE even
      = sharpe_allocate_reduced (heights, 1.0F, BLUR_RADIUS);
  SHARPE_SCOPED_PLANE odd = sharpe_allocate_reduced (heights, 1.0F, 1);
  Terraces terraces = { heights,
                        sharpe_clamp_open_edges (edges),
                        estimate_step (heights),
                        { even, odd } };

  if (even.data == nullptr || odd.data == nullptr)
    return false;
  sharpe_plane_fill_apron (heights, terraces.edges);
  executor->parallel_for (2, measure_distances, &terraces);
  sharpe_plane_process_rows (heights, tilt_rows, &terraces, executor);
  for (int n = 0; n < BLUR_COUNT; n++)
    {
      Blur blur = { heights, n % 2 ? odd : even,
                    n == BLUR_COUNT - 1 ? heights
                    : n % 2             ? even
                                        : odd,
                    n == 0 ? BLUR_RADIUS : 1 };

      sharpe_plane_fill_apron (blur.source, edges);
      sharpe_plane_process_rows (heights, blur_rows, &blur, executor);
    }
  return true;
}
