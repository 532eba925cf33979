/* The search of a patch's samples among candidate points.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "candidates.h"

/* One group of samples and its candidates. */
typedef struct
{
  SharpeGroupPositions positions;
  const SharpeFeaturePoint *restrict candidates;
  int count;
} Group;

SHARPE_INLINE Group
get_group (const SharpeCandidateSet *set, int x, int y, bool is_grid)
{
  SharpeSpan span = set->span[(unsigned)y / SHARPE_GROUP_ROWS];

  return (Group){ sharpe_patch_get_positions (set->patch, x, y, is_grid),
                  set->candidates + span.first, span.count };
}

/* Returns a candidate relative to the samples of one row. */
SHARPE_INLINE SharpeFeaturePoint
get_relative_candidate (const Group *group, int row, int index)
{
  SharpeFeaturePoint point = group->candidates[index];

  point.at.x -= group->positions.row[row].x;
  point.at.y -= group->positions.row[row].y;
  return point;
}

SHARPE_INLINE void
find_nearest (const Group *group, SharpeMetric metric,
              SharpeNeighborQuery query,
              SharpeNearest nearest[SHARPE_GROUP_ROWS])
{
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    nearest[row] = sharpe_nearest_init ();
  for (int n = 0; n < group->count; n++)
    {
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        sharpe_nearest_add (&nearest[row], query, metric,
                            get_relative_candidate (group, row, n));
    }
}

/* Specializes find_nearest for each metric. */
SHARPE_INLINE void
dispatch_metric (const Group *group, SharpeMetric metric,
                 SharpeNeighborQuery query,
                 SharpeNearest nearest[SHARPE_GROUP_ROWS])
{
  switch (metric)
    {
    case SHARPE_METRIC_MANHATTAN:
      return find_nearest (group, SHARPE_METRIC_MANHATTAN, query, nearest);
    case SHARPE_METRIC_CHEBYSHEV:
      return find_nearest (group, SHARPE_METRIC_CHEBYSHEV, query, nearest);
    case SHARPE_METRIC_QUADRATIC:
      return find_nearest (group, SHARPE_METRIC_QUADRATIC, query, nearest);
    case SHARPE_METRIC_MINKOWSKI4:
      return find_nearest (group, SHARPE_METRIC_MINKOWSKI4, query, nearest);
    case SHARPE_METRIC_MINKOWSKI_HALF:
      return find_nearest (group, SHARPE_METRIC_MINKOWSKI_HALF, query, nearest);
    default:
      return find_nearest (group, SHARPE_METRIC_SQUARED, query, nearest);
    }
}

SHARPE_INLINE void
compute_features (const SharpeCandidateSet *restrict set,
                  SharpeCellularParams cellular, SharpeNeighborQuery query,
                  bool is_grid)
{
  const SharpePatch *patch = set->patch;
  vfloat limit = sharpe_bound_reduced_distance_on_axis (
                     cellular.metric, v_splat (patch->search_radius))
                 * 0.9999F;

  for (int y = set->area.top; y < set->area.bottom; y += SHARPE_GROUP_ROWS)
    for (int x = set->area.left; x < set->area.right; x += SHARPE_LANES)
      {
        Group group = get_group (set, x, y, is_grid);
        SharpeNearest nearest[SHARPE_GROUP_ROWS];
        SharpeRows rows;

        dispatch_metric (&group, cellular.metric, query, nearest);
        SHARPE_UNROLL
        for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
          {
            rows.n[row]
                = sharpe_compute_feature (cellular, patch->octave, SHARPE_FLAT,
                                          patch->feature, query, &nearest[row]);
            rows.radius_margin[row]
                = limit - nearest[row].reduced_distance[query.depth - 1];
          }
        sharpe_patch_store (patch, x, y, rows, is_grid);
      }
}

/* Short searches are also specialized for the default metric, since the
 * branches on the metric would be much of their time. */
SHARPE_INLINE void
dispatch_features (const SharpeCandidateSet *restrict set, int depth,
                   int tracked)
{
  SharpeCellularParams cellular = set->patch->cellular;
  SharpeCellularParams euclidean = cellular;
  SharpeNeighborQuery query = { depth, tracked };
  bool is_short = cellular.metric == SHARPE_METRIC_EUCLIDEAN && depth <= 2;
  bool is_grid = set->patch->batch == nullptr;

  euclidean.metric = SHARPE_METRIC_EUCLIDEAN;
  if (is_short && is_grid)
    compute_features (set, euclidean, query, true);
  else if (is_short)
    compute_features (set, euclidean, query, false);
  else if (is_grid)
    compute_features (set, cellular, query, true);
  else
    compute_features (set, cellular, query, false);
}

SHARPE_INLINE void
find_nearest_bisectors (const Group *group, const SharpeOctave *octave,
                        int depth,
                        const SharpeNearest nearest_site[SHARPE_GROUP_ROWS],
                        SharpeNearest bisector[SHARPE_GROUP_ROWS])
{
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    bisector[row] = sharpe_nearest_init ();
  for (int n = 0; n < group->count; n++)
    {
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        sharpe_sorted_insert (bisector[row].reduced_distance, depth,
                              sharpe_compute_reduced_bisector_distance (
                                  octave, SHARPE_FLAT, &nearest_site[row],
                                  get_relative_candidate (group, row, n).at));
    }
}

/* The exact edge distance on a grid, from the depth nearest bisectors. */
SHARPE_INLINE void
compute_edges (const SharpeCandidateSet *restrict set, int depth)
{
  const SharpePatch *patch = set->patch;

  assert (patch->batch == nullptr);
  for (int y = set->area.top; y < set->area.bottom; y += SHARPE_GROUP_ROWS)
    for (int x = set->area.left; x < set->area.right; x += SHARPE_LANES)
      {
        Group group = get_group (set, x, y, true);
        SharpeNearest nearest_site[SHARPE_GROUP_ROWS];
        SharpeNearest bisector[SHARPE_GROUP_ROWS];
        SharpeRows rows;

        find_nearest (&group, SHARPE_METRIC_SQUARED,
                      (SharpeNeighborQuery){ 1, 1 }, nearest_site);
        find_nearest_bisectors (&group, patch->octave, depth, nearest_site,
                                bisector);
        SHARPE_UNROLL
        for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
          {
            rows.n[row] = sharpe_compute_edge_from_reduced (
                patch->cellular, patch->octave, bisector[row].reduced_distance,
                depth > 1);
            rows.radius_margin[row] = sharpe_patch_get_edge_radius_margin (
                patch, nearest_site[row].reduced_distance[0],
                sharpe_expand_bisector_distance (
                    bisector[row].reduced_distance[0]));
          }
        sharpe_patch_store (patch, x, y, rows, true);
      }
}

void
sharpe_search_candidates (const SharpeCandidateSet *restrict set)
{
  SharpeCellularParams cellular = set->patch->cellular;
  SharpeNeighborQuery query
      = sharpe_get_neighbor_query (cellular, set->patch->feature);

  if (!sharpe_edge_is_exact (cellular, set->patch->feature))
    SHARPE_WITH_QUERY (query, dispatch_features, set);
  else if (cellular.smoothness > 0.0F)
    compute_edges (set, 4);
  else
    compute_edges (set, 1);
}
