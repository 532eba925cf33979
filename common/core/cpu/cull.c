/* Subdivides a patch into areas that few feature points affect.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cull.h"

#include "candidates.h"

/* An area is split if that can save more vector operations than this. */
constexpr int SPLIT_COST = 800;

typedef struct
{
  vfloat min;
  vfloat max;
} Interval;

/* Returns the range of a point's reduced distance from samples in bounds. */
SHARPE_INLINE Interval
bound_reduced_distance (SharpeMetric metric, SharpeBounds bounds,
                        SharpeVector3 point)
{
  SharpeVector3 offset
      = { point.x - bounds.center.x, point.y - bounds.center.y, point.z };
  SharpeVector3 min = { v_max (v_abs (offset.x) - bounds.half_size.x, 0.0F),
                        v_max (v_abs (offset.y) - bounds.half_size.y, 0.0F),
                        v_abs (offset.z) };
  SharpeVector3 max = { v_abs (offset.x) + bounds.half_size.x,
                        v_abs (offset.y) + bounds.half_size.y, min.z };

  if (metric != SHARPE_METRIC_QUADRATIC)
    return (Interval){ sharpe_compute_reduced_distance (metric, min),
                       sharpe_compute_reduced_distance (metric, max) };

  /* This metric is (dot (v, v) + (v.x + v.y + v.z)^2) / 2. */
  vfloat sum = v_abs (offset.x + offset.y + offset.z);
  vfloat interval_radius = bounds.half_size.x + bounds.half_size.y;
  vfloat min_sum = v_max (sum - interval_radius, 0.0F);
  vfloat max_sum = sum + interval_radius;

  return (Interval){ 0.5F * v_fma (min_sum, min_sum, sharpe_dot3 (min, min)),
                     0.5F * v_fma (max_sum, max_sum, sharpe_dot3 (max, max)) };
}

SHARPE_INLINE SharpePoints
cull_points (const SharpePatch *patch, SharpeMetric metric, SharpePoints points,
             SharpeBounds bounds, int depth, SharpeArena *arena)
{
  SharpePoints candidates = sharpe_points_allocate (arena, points.count);
  SharpeArena scratch = *arena;
  float *min_distance
      = SHARPE_ARENA_NEW (&scratch, float, points.count + SHARPE_LANES);
  vfloat lane_limit = v_splat (SHARPE_FAR);

  for (int n = 0; n < points.count; n += SHARPE_LANES)
    {
      Interval distance = bound_reduced_distance (
          metric, bounds, sharpe_points_load (&points, n));

      v_store (min_distance + n, distance.min);
      lane_limit = v_min (lane_limit, distance.max);
    }

  /* Lanes hold different points, so at least depth points are within limit. */
  vfloat limit = depth > 0 ? v_reduce_min (lane_limit) : v_splat (SHARPE_FAR);

  for (int n = 1; n < depth; n++)
    limit
        = v_reduce_min (v_select (lane_limit > limit, lane_limit, SHARPE_FAR));
  limit = v_fma (v_min (limit, sharpe_bound_reduced_distance_on_axis (
                                   metric, v_splat (patch->search_radius))),
                 1.0001F, 1e-5F);
  for (int n = 0; n < points.count; n += SHARPE_LANES)
    {
      vmask is_candidate = v_load (min_distance + n) <= limit;

      v_store (candidates.cell_value + candidates.count,
               v_permute (v_load (points.cell_value + n),
                          v_compress_index (is_candidate)));
      sharpe_points_append (&candidates, is_candidate,
                            sharpe_points_load (&points, n));
    }
  sharpe_points_pad (&candidates);
  return candidates;
}

SharpePoints
sharpe_points_cull (const SharpePatch *patch, const SharpePoints *points,
                    const SharpeBounds *bounds, int depth, SharpeArena *arena)
{
  if (sharpe_metric_is_euclidean (patch->cellular.metric))
    return cull_points (patch, SHARPE_METRIC_SQUARED, *points, *bounds, depth,
                        arena);
  return cull_points (patch, patch->cellular.metric, *points, *bounds, depth,
                      arena);
}

static void
search_area (const SharpePatch *restrict patch,
             const SharpePoints *restrict points, SharpeArea area,
             SharpeArena arena)
{
  SharpeFeaturePoint *candidates
      = SHARPE_ARENA_NEW (&arena, SharpeFeaturePoint, points->count);
  SharpeCandidateSet set;

  set.patch = patch;
  set.candidates = candidates;
  set.area = area;
  for (int y = area.top; y < area.bottom; y += SHARPE_GROUP_ROWS)
    set.span[y / SHARPE_GROUP_ROWS] = (SharpeSpan){ 0, points->count };
  for (int n = 0; n < points->count; n++)
    candidates[n] = (SharpeFeaturePoint){ sharpe_points_splat (points, n),
                                          v_splat (points->cell_value[n]) };
  sharpe_search_candidates (&set);
}

static void
// NOLINTNEXTLINE(misc-no-recursion): each call halves the area.
subdivide_area (const SharpePatch *patch, SharpeNeighborQuery query,
                const SharpePoints *points, SharpeArea area, SharpeArena arena)
{
  SharpeBounds bounds = sharpe_patch_get_bounds (patch, area);
  SharpePoints candidates
      = sharpe_points_cull (patch, points, &bounds, query.depth, &arena);
  int cost_per_point
      = query.depth + 1 + 2 * query.tracked + (patch->batch != nullptr ? 2 : 0);
  SharpeArea parts[4];
  int part_count = 1;

  if ((candidates.count - query.depth) * sharpe_area_count_vectors (area)
          * cost_per_point
      > SPLIT_COST)
    part_count = sharpe_area_split (area, parts);
  if (part_count == 1)
    search_area (patch, &candidates, area, arena);
  else
    for (int n = 0; n < part_count; n++)
      subdivide_area (patch, query, &candidates, parts[n], arena);
}

static void
subdivide_patch (const SharpePatch *patch, SharpeArena arena)
{
  subdivide_area (patch,
                  sharpe_get_neighbor_query (patch->cellular, patch->feature),
                  &patch->points, patch->area, arena);
}

SharpePatchParams
sharpe_plan_large_cells (const SharpePatch *patch)
{
  /* These keep the number of points within SHARPE_MAX_POINTS. */
  int max_cells = sharpe_patch_count_slices (patch) <= 5 ? 8 : 3;

  return (
      SharpePatchParams){ { max_cells, max_cells },
                          sharpe_patch_get_margin (patch),
                          sharpe_edge_is_exact (patch->cellular, patch->feature)
                              ? sharpe_draw_polygons
                              : subdivide_patch };
}
