/* Steven Worley's cellular noise, with an exact search around each position.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "cell-edge.h"

/* The slices that every search visits: a position's own, and its neighbors. */
#define SHARPE_INNER_SLICES 3

/* A search runs once for the nearest points. For an exact edge distance it runs
 * again, for the nearest bisectors. */
typedef struct
{
  SHARPE_CONST SharpeField *field;
  SHARPE_CONST SharpeOctave *octave;
  const SharpeTangents *tangents;
  SharpeLatticePosition position;
  SharpeCellularParams cellular;
  SharpeHash hash;
  SharpeNeighborQuery query;
  bool for_bisectors;

  SharpeNearest nearest;
  vfloat bisector[SHARPE_MAX_DEPTH]; /* reduced distances, ascending */
} SharpeSearch;

/* Returns the slice of cells number index, nearest to the position first. */
SHARPE_INLINE SharpeLaneSlice
sharpe_search_get_slice (const SharpeSearch *search, int index)
{
  if (search->tangents == SHARPE_FLAT)
    return sharpe_get_plane_slice (search->octave, index);

  SharpeCoordinate z
      = { search->position.z.cell, search->position.z.fraction - 0.5F };
  int offset = index % 2 == 1 ? (index + 1) / 2 : -(index / 2);

  return sharpe_hash_slice (search->field, search->octave, z,
                            v_select_int (z.fraction < 0.0F,
                                          v_splat_int (-offset),
                                          v_splat_int (offset)),
                            search->hash);
}

SHARPE_INLINE void
sharpe_search_visit (SharpeSearch *search, vuint xy_hash, SharpeLaneSlice slice,
                     SharpeVector2 center)
{
  SharpeFeaturePoint point = sharpe_generate_feature_point (
      search->cellular, search->octave, xy_hash, slice, center, search->hash);

  if (search->for_bisectors)
    sharpe_sorted_insert (
        search->bisector, sharpe_count_bisectors (search->cellular),
        sharpe_compute_reduced_bisector_distance (
            search->octave, search->tangents, &search->nearest, point.at));
  else
    sharpe_nearest_add (&search->nearest, search->query,
                        (SharpeMetric)search->cellular.metric, point);
}

/* Returns the reduced distance beyond which no point affects the result. */
SHARPE_INLINE vfloat
sharpe_search_get_limit (const SharpeSearch *search)
{
  vfloat limit = search->nearest.reduced_distance[0];

  if (search->for_bisectors)
    {
      limit = v_sqrt (limit)
              + sharpe_get_edge_search_radius (
                  search->cellular, search->octave,
                  v_min (sharpe_expand_bisector_distance (search->bisector[0]),
                         search->octave->max_edge));
      return limit * limit;
    }
  SHARPE_UNROLL
  for (int n = 1; n < SHARPE_MAX_DEPTH; n++)
    if (n < search->query.depth)
      limit = search->nearest.reduced_distance[n];
  return limit;
}

/* Returns the center of the cell that is offset cells away, relative to
 * coordinate. */
SHARPE_INLINE vfloat
sharpe_get_cell_center (SharpeCoordinate coordinate, int offset)
{
  return ((float)offset + 0.5F) - coordinate.fraction;
}

/* Visits the 27 cells around the position, or 9 for SHARPE_CELLS_PLANE. */
SHARPE_INLINE void
sharpe_search_inner (SharpeSearch *search)
{
  int slice_count
      = search->cellular.cells == SHARPE_CELLS_PLANE ? 1 : SHARPE_INNER_SLICES;
  SharpeLaneSlice slices[SHARPE_INNER_SLICES];
  vuint x_hash[3];
  vuint y_hash[3];
  vfloat x_center[3];
  vfloat y_center[3];

  sharpe_hash_axis_neighbors (search->octave, 0, search->position.x.cell,
                              search->hash, x_hash);
  sharpe_hash_axis_neighbors (search->octave, 1, search->position.y.cell,
                              search->hash, y_hash);
  SHARPE_UNROLL
  for (int n = 0; n < 3; n++)
    {
      x_center[n] = sharpe_get_cell_center (search->position.x, n - 1);
      y_center[n] = sharpe_get_cell_center (search->position.y, n - 1);
      slices[n] = sharpe_search_get_slice (search, n);
    }
  SHARPE_NO_UNROLL
  for (int j = 0; j < 3; j++)
    {
      SHARPE_NO_UNROLL
      for (int i = 0; i < 3; i++)
        {
          SharpeVector2 center = { x_center[i], y_center[j] };
          vuint xy_hash
              = sharpe_combine_axis_hashes (x_hash[i], y_hash[j], search->hash);

          SHARPE_NO_UNROLL
          for (int k = 0; k < slice_count; k++)
            sharpe_search_visit (
                search, xy_hash,
                search->tangents == SHARPE_FLAT
                    ? sharpe_get_plane_slice (search->octave, k)
                    : slices[k],
                center);
        }
    }
}

/* Visits the cells at offset (i, j) that the inner search skipped and that can
 * hold a point within limit. */
SHARPE_INLINE void
sharpe_search_column (SharpeSearch *search, int i, int j, vfloat limit)
{
  SharpeCellularParams cellular = search->cellular;
  float max_jitter = sharpe_get_max_jitter (cellular);
  bool is_inner = i * i <= 1 && j * j <= 1;
  SharpeVector2 center = { sharpe_get_cell_center (search->position.x, i),
                           sharpe_get_cell_center (search->position.y, j) };

  SHARPE_NO_UNROLL
  for (int k = is_inner ? SHARPE_INNER_SLICES : 0;
       k < sharpe_count_slices (cellular); k++)
    {
      SharpeLaneSlice slice = sharpe_search_get_slice (search, k);
      SharpeVector3 min_offset
          = { v_max (v_abs (center.x) - max_jitter, 0.0F),
              v_max (v_abs (center.y) - max_jitter, 0.0F),
              sharpe_get_slice_distance (cellular, slice.dz) };

      if (!v_any (sharpe_bound_reduced_distance ((SharpeMetric)cellular.metric,
                                                 min_offset)
                  < limit))
        return;
      sharpe_search_visit (
          search,
          sharpe_hash_cell_xy (
              search->octave,
              sharpe_cell_add (search->position.x.cell, v_splat_int (i)),
              sharpe_cell_add (search->position.y.cell, v_splat_int (j)),
              search->hash),
          slice, center);
    }
}

/* Returns how many cells in direction, 1 or -1, can hold a point within limit.
 */
SHARPE_INLINE int
sharpe_search_get_radius (SharpeCellularParams cellular,
                          SharpeCoordinate coordinate, int direction,
                          vfloat limit)
{
  int radius = 1;

  for (; radius < SHARPE_MAX_SEARCH_RADIUS; radius++)
    {
      vfloat min_offset = v_abs (sharpe_get_cell_center (
                              coordinate, direction * (radius + 1)))
                          - sharpe_get_max_jitter (cellular);

      if (!v_any (sharpe_bound_reduced_distance_on_axis (
                      (SharpeMetric)cellular.metric, min_offset)
                  < limit))
        break;
    }
  return radius;
}

/* Returns a lower bound on the largest axis offset of any point outside the
 * inner cells. */
SHARPE_INLINE vfloat
sharpe_get_outer_distance (const SharpeSearch *search)
{
  vfloat distance
      = (2.0F - sharpe_get_max_jitter (search->cellular))
        - v_max (v_abs (sharpe_get_cell_center (search->position.x, 0)),
                 v_abs (sharpe_get_cell_center (search->position.y, 0)));

  if (search->cellular.cells == SHARPE_CELLS_PLANE)
    return distance;
  return v_min (distance,
                sharpe_get_slice_distance (
                    search->cellular,
                    sharpe_search_get_slice (search, SHARPE_INNER_SLICES).dz));
}

SHARPE_INLINE void
sharpe_search_run (SharpeSearch *search)
{
  SharpeCellularParams cellular = search->cellular;

  sharpe_search_inner (search);

  vfloat limit = sharpe_search_get_limit (search);

  if (!v_any (
          sharpe_bound_reduced_distance_on_axis (
              (SharpeMetric)cellular.metric, sharpe_get_outer_distance (search))
          < limit))
    return;

  int left = sharpe_search_get_radius (cellular, search->position.x, -1, limit);
  int right = sharpe_search_get_radius (cellular, search->position.x, 1, limit);
  int up = sharpe_search_get_radius (cellular, search->position.y, -1, limit);
  int down = sharpe_search_get_radius (cellular, search->position.y, 1, limit);

  SHARPE_NO_UNROLL
  for (int j = -up; j <= down; j++)
    {
      SHARPE_NO_UNROLL
      for (int i = -left; i <= right; i++)
        sharpe_search_column (search, i, j, limit);
    }
}

/* Returns any feature but the exact edge distance, from the nearest points. */
SHARPE_INLINE vfloat
sharpe_compute_feature (SharpeCellularParams cellular,
                        SHARPE_CONST SharpeOctave *octave,
                        const SharpeTangents *tangents, SharpeFeature feature,
                        SharpeNeighborQuery query, const SharpeNearest *nearest)
{
  if (query.tracked == 0)
    return sharpe_compute_distance_feature (cellular, feature, query.depth,
                                            nearest->reduced_distance);
  if (query.tracked == 1)
    return nearest->point[0].cell_value;
  if (query.tracked == SHARPE_MAX_TRACKED)
    return sharpe_blend_cell_values (cellular, nearest);
  if (feature == SHARPE_FEATURE_NEIGHBOR)
    return nearest->point[1].cell_value;
  return sharpe_estimate_edge (cellular, octave, tangents, nearest);
}

/* query is the result of sharpe_get_neighbor_query. A curved surface needs
 * points in three dimensions, so not SHARPE_CELLS_PLANE. */
SHARPE_INLINE vfloat
sharpe_sample_cellular (SHARPE_CONST SharpeField *field,
                        SharpeCellularParams cellular,
                        SHARPE_CONST SharpeOctave *octave,
                        SharpeLatticePosition position,
                        const SharpeTangents *tangents, SharpeFeature feature,
                        SharpeNeighborQuery query, SharpeHash hash)
{
  SharpeSearch search = { .field = field,
                          .octave = octave,
                          .tangents = tangents,
                          .position = position,
                          .cellular = cellular,
                          .hash = hash,
                          .query = query,
                          .nearest = sharpe_nearest_init () };

  sharpe_search_run (&search);
  if (query.tracked != 1 || feature != SHARPE_FEATURE_EDGE)
    return sharpe_compute_feature (cellular, octave, tangents, feature, query,
                                   &search.nearest);

  search.for_bisectors = true;
  SHARPE_UNROLL
  for (int n = 0; n < SHARPE_MAX_DEPTH; n++)
    search.bisector[n] = v_splat (SHARPE_FAR);
  sharpe_search_run (&search);
  return sharpe_compute_edge_from_reduced (cellular, octave, search.bisector,
                                           cellular.smoothness > 0.0F);
}
