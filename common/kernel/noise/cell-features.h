/* The features of cellular noise, from the nearest feature points.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "feature-points.h"
#include "metric.h"

#define SHARPE_MAX_DEPTH 5
#define SHARPE_MAX_TRACKED 4
#define SHARPE_FAR 1e9F

/* The width, in cells, over which smoothness 1 rounds a crease. */
#define SHARPE_MAX_SMOOTHING_WIDTH 0.5F

/* What a search has to find. Callers on the CPU pass constants, so that the
 * compiler removes the unused work. */
typedef struct
{
  int depth;   /* how many of the smallest distances */
  int tracked; /* how many of the nearest points themselves */
} SharpeNeighborQuery;

/* Nearest first. Points are relative to the sampled position. */
typedef struct
{
  vfloat reduced_distance[SHARPE_MAX_DEPTH];
  SharpeFeaturePoint point[SHARPE_MAX_TRACKED];
} SharpeNearest;

SHARPE_INLINE bool
sharpe_edge_is_exact (SharpeCellularParams cellular, SharpeFeature feature)
{
  return feature == SHARPE_FEATURE_EDGE
         && sharpe_metric_is_euclidean ((SharpeMetric)cellular.metric);
}

SHARPE_INLINE SharpeNeighborQuery
sharpe_get_neighbor_query (SharpeCellularParams cellular, SharpeFeature feature)
{
  bool is_smooth = cellular.smoothness > 0.0F;
  SharpeNeighborQuery query = { 2, 0 };

  if (sharpe_edge_is_exact (cellular, feature)
      || (feature == SHARPE_FEATURE_CELL && !is_smooth))
    query.depth = query.tracked = 1;
  else if (feature == SHARPE_FEATURE_CELL)
    {
      query.depth = SHARPE_MAX_DEPTH;
      query.tracked = SHARPE_MAX_TRACKED;
    }
  else if (feature == SHARPE_FEATURE_EDGE || feature == SHARPE_FEATURE_NEIGHBOR)
    {
      query.depth = 3;
      query.tracked = 2;
    }
  else if (is_smooth)
    query.depth = feature == SHARPE_FEATURE_F1 ? 4 : SHARPE_MAX_DEPTH;
  else if (feature == SHARPE_FEATURE_F1)
    query.depth = 1;
  else if (feature == SHARPE_FEATURE_F3 || feature == SHARPE_FEATURE_F4
           || feature == SHARPE_FEATURE_F3_F2)
    query.depth = 4;
  return query;
}

SHARPE_INLINE SharpeNearest
sharpe_nearest_init (void)
{
  SharpeNearest nearest = { 0 };

  SHARPE_UNROLL
  for (int n = 0; n < SHARPE_MAX_DEPTH; n++)
    nearest.reduced_distance[n] = v_splat (SHARPE_FAR);
  return nearest;
}

SHARPE_INLINE void
sharpe_sorted_insert (vfloat sorted[SHARPE_MAX_DEPTH], int depth, vfloat value)
{
  SHARPE_UNROLL
  for (int n = SHARPE_MAX_DEPTH - 1; n > 0; n--)
    if (n < depth)
      sorted[n] = v_clamp (value, sorted[n - 1], sorted[n]);
  sorted[0] = v_min (sorted[0], value);
}

SHARPE_INLINE SharpeFeaturePoint
sharpe_point_select (vmask mask, SharpeFeaturePoint a, SharpeFeaturePoint b)
{
  SharpeFeaturePoint selected
      = { { v_select (mask, a.at.x, b.at.x), v_select (mask, a.at.y, b.at.y),
            v_select (mask, a.at.z, b.at.z) },
          v_select (mask, a.cell_value, b.cell_value) };

  return selected;
}

SHARPE_INLINE void
sharpe_nearest_add (SharpeNearest *nearest, SharpeNeighborQuery query,
                    SharpeMetric metric, SharpeFeaturePoint point)
{
  vfloat reduced_distance = sharpe_compute_reduced_distance (metric, point.at);

  SHARPE_UNROLL
  for (int n = SHARPE_MAX_TRACKED - 1; n >= 0; n--)
    if (n < query.tracked)
      {
        nearest->point[n] = sharpe_point_select (
            reduced_distance < nearest->reduced_distance[n], point,
            nearest->point[n]);
        if (n > 0)
          nearest->point[n] = sharpe_point_select (
              reduced_distance < nearest->reduced_distance[n - 1],
              nearest->point[n - 1], nearest->point[n]);
      }
  sharpe_sorted_insert (nearest->reduced_distance, query.depth,
                        reduced_distance);
}

/* Returns a minimum of count ascending values, at most four, that has a
 * continuous derivative: the minimum of p . value + width (p . p - 1) / 2 over
 * all weights p that sum to 1. Values more than width above the first have no
 * effect, even on the rounding, so they may be left out. */
SHARPE_INLINE vfloat
sharpe_smooth_min (const vfloat value[4], int count, float width)
{
  vfloat total = v_splat (width);
  vfloat threshold = total;

  if (count == 1)
    return value[0];
  SHARPE_UNROLL
  for (int n = 1; n < count; n++)
    {
      total += v_min (value[n] - value[0], 2.0F * width);
      threshold = v_min (threshold, total * (1.0F / (float)(n + 1)));
    }

  vfloat sum_of_squares = (width - threshold) * (width - threshold);

  SHARPE_UNROLL
  for (int n = 1; n < count; n++)
    {
      vfloat weight = v_max (threshold - (value[n] - value[0]), 0.0F);

      sum_of_squares = v_fma (weight, weight, sum_of_squares);
    }
  return v_fma (sum_of_squares, -0.5F / width, value[0]);
}

/* Returns what smoothing adds to F1 + ... + Fn. That is the smallest sum of n
 * distances, so it is smoothed against the next three such sums. */
SHARPE_INLINE vfloat
sharpe_smooth_distance_sum (const vfloat f[SHARPE_MAX_DEPTH], int n,
                            float width)
{
  vfloat a = n < 4 ? f[n + 1] - f[n - 1] : f[4] - f[1];
  vfloat b = n > 1 ? f[n] - f[n - 2] : f[3] - f[0];
  vfloat excess[4]
      = { v_splat (0.0F), f[n] - f[n - 1], v_min (a, b), v_max (a, b) };

  return sharpe_smooth_min (excess, 4, width);
}

/* Rounds the creases of F1 to F4. */
SHARPE_INLINE void
sharpe_round_creases (vfloat f[SHARPE_MAX_DEPTH], float width)
{
  vfloat correction[SHARPE_MAX_DEPTH] = { v_splat (0.0F) };

  SHARPE_UNROLL
  for (int n = 1; n < SHARPE_MAX_DEPTH; n++)
    correction[n] = sharpe_smooth_distance_sum (f, n, width);
  SHARPE_UNROLL
  for (int n = 1; n < SHARPE_MAX_DEPTH; n++)
    f[n - 1] += correction[n] - correction[n - 1];
}

/* Never 0, since sharpe_smooth_min divides by it. */
SHARPE_INLINE float
sharpe_get_smoothing_width (SharpeCellularParams cellular)
{
  return cellular.smoothness * SHARPE_MAX_SMOOTHING_WIDTH + 1e-6F;
}

SHARPE_INLINE vfloat
sharpe_compute_distance_feature (
    SharpeCellularParams cellular, SharpeFeature feature, int depth,
    const vfloat reduced_distance[SHARPE_MAX_DEPTH])
{
  vfloat f[SHARPE_MAX_DEPTH] = { 0 };

  SHARPE_UNROLL
  for (int n = 0; n < SHARPE_MAX_DEPTH; n++)
    if (n < depth)
      f[n] = sharpe_expand_distance ((SharpeMetric)cellular.metric,
                                     reduced_distance[n]);
  if (depth == SHARPE_MAX_DEPTH)
    sharpe_round_creases (f, sharpe_get_smoothing_width (cellular));
  else if (depth == 4 && feature == SHARPE_FEATURE_F1)
    f[0] += sharpe_smooth_distance_sum (f, 1,
                                        sharpe_get_smoothing_width (cellular));

  if (depth == 1 || feature == SHARPE_FEATURE_F1)
    return cellular.cells == SHARPE_CELLS_FAST
                   && cellular.metric == SHARPE_METRIC_EUCLIDEAN
               ? f[0] * v_abs (f[0]) * 0.75F
               : f[0] * 0.5F;
  switch (feature)
    {
    case SHARPE_FEATURE_F2:
      return f[1] * (1.0F / 2.5F);
    case SHARPE_FEATURE_F3:
      return f[2] * (1.0F / 3.0F);
    case SHARPE_FEATURE_F4:
      return f[3] * 0.25F;
    case SHARPE_FEATURE_F2_F1:
      return f[1] - f[0];
    case SHARPE_FEATURE_F3_F2:
      return f[2] - f[1];
    case SHARPE_FEATURE_SUM:
      return (f[0] + f[1]) * 0.25F;
    case SHARPE_FEATURE_PRODUCT:
      return f[0] * f[1] * 0.5F;
    default:
      return v_max (f[1] - f[0], 0.1F);
    }
}

/* Returns the four nearest points' cell values, blended near the edges. A
 * weight is 0 where the fifth point is as near, since the two swap there. */
SHARPE_INLINE vfloat
sharpe_blend_cell_values (SharpeCellularParams cellular,
                          const SharpeNearest *nearest)
{
  SharpeMetric metric = (SharpeMetric)cellular.metric;
  vfloat first = sharpe_expand_length (metric, nearest->reduced_distance[0]);
  vfloat fifth = sharpe_expand_length (metric, nearest->reduced_distance[4]);
  vfloat inverse_width
      = 1.0F
        / v_clamp (fifth - first, 1e-6F, sharpe_get_smoothing_width (cellular));
  vfloat sum = nearest->point[0].cell_value;
  vfloat total = v_splat (1.0F);

  SHARPE_UNROLL
  for (int n = 1; n < SHARPE_MAX_TRACKED; n++)
    {
      vfloat distance_difference
          = sharpe_expand_length (metric, nearest->reduced_distance[n]) - first;
      vfloat linear_weight
          = v_max (v_fma (-distance_difference, inverse_width, 1.0F), 0.0F);

      sum = v_fma (linear_weight * linear_weight, nearest->point[n].cell_value,
                   sum);
      total = v_fma (linear_weight, linear_weight, total);
    }
  return sum / total;
}
