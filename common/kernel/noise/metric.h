/* The distance metrics of cellular noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "position.h"

/* Returns a value that is monotonic in the metric and cheaper: roots and
 * squares are applied after the search. The y term comes last, so that rows of
 * pixels can share the others. */
SHARPE_INLINE vfloat
sharpe_compute_reduced_distance (SharpeMetric metric, SharpeVector3 v)
{
  SharpeVector3 square = { v.x * v.x, v.y * v.y, v.z * v.z };

  switch (metric)
    {
    case SHARPE_METRIC_MANHATTAN:
      return v_abs (v.z) + v_abs (v.x) + v_abs (v.y);
    case SHARPE_METRIC_CHEBYSHEV:
      return v_max (v_max (v_abs (v.z), v_abs (v.x)), v_abs (v.y));
    case SHARPE_METRIC_QUADRATIC:
      return v_fma (v.y, v.x + v.z + v.y, v_fma (v.x, v.x + v.z, square.z));
    case SHARPE_METRIC_MINKOWSKI4:
      return sharpe_dot3 (square, square);
    case SHARPE_METRIC_MINKOWSKI_HALF:
      return v_sqrt (v_abs (v.z)) + v_sqrt (v_abs (v.x)) + v_sqrt (v_abs (v.y));
    default:
      return sharpe_dot3 (v, v);
    }
}

/* Returns a lower bound on the reduced distance of any vector whose components
 * are at least min_offset in magnitude. */
SHARPE_INLINE vfloat
sharpe_bound_reduced_distance (SharpeMetric metric, SharpeVector3 min_offset)
{
  /* The only metric that can decrease as a component grows. */
  if (metric == SHARPE_METRIC_QUADRATIC)
    {
      vfloat max = v_max (v_max (min_offset.x, min_offset.y), min_offset.z);

      return v_max (sharpe_dot3 (min_offset, min_offset) * 0.5F,
                    max * max * 0.666F);
    }
  return sharpe_compute_reduced_distance (metric, min_offset);
}

/* The same for any vector with one component of at least min_offset. */
SHARPE_INLINE vfloat
sharpe_bound_reduced_distance_on_axis (SharpeMetric metric, vfloat min_offset)
{
  SharpeVector3 v = { min_offset, v_splat (0.0F), v_splat (0.0F) };

  return sharpe_bound_reduced_distance (metric, v);
}

/* Returns the distance that features are made of. */
SHARPE_INLINE vfloat
sharpe_expand_distance (SharpeMetric metric, vfloat reduced)
{
  switch (metric)
    {
    case SHARPE_METRIC_EUCLIDEAN:
      return v_sqrt (reduced);
    case SHARPE_METRIC_MANHATTAN:
    case SHARPE_METRIC_MINKOWSKI_HALF:
      return reduced * reduced * 0.25F;
    case SHARPE_METRIC_CHEBYSHEV:
      return reduced * reduced;
    case SHARPE_METRIC_MINKOWSKI4:
      return v_sqrt (v_sqrt (reduced));
    default:
      return reduced;
    }
}

/* Returns the form of the metric that is proportional to the vector. */
SHARPE_INLINE vfloat
sharpe_expand_length (SharpeMetric metric, vfloat reduced)
{
  switch (metric)
    {
    case SHARPE_METRIC_MANHATTAN:
    case SHARPE_METRIC_CHEBYSHEV:
      return reduced;
    case SHARPE_METRIC_MINKOWSKI4:
    case SHARPE_METRIC_MINKOWSKI_HALF:
      return sharpe_expand_distance (metric, reduced);
    default:
      return v_sqrt (v_max (reduced, 0.0F));
    }
}

/* Returns whether the cells are polygons whose sides are bisectors. */
SHARPE_INLINE bool
sharpe_metric_is_euclidean (SharpeMetric metric)
{
  return metric == SHARPE_METRIC_EUCLIDEAN || metric == SHARPE_METRIC_SQUARED;
}
