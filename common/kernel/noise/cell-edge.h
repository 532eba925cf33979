/* The distance, along the surface, to the edge of a Voronoi cell.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "cell-features.h"

/* Converts a gradient per cell to one per unit of edge distance along the
 * surface. Dividing by its length keeps cracks of even width when cells are
 * stretched. */
SHARPE_INLINE SharpeVector2
sharpe_scale_edge_gradient (SHARPE_CONST SharpeOctave *octave,
                            SharpeVector2 per_cell)
{
  SharpeVector2 gradient = { per_cell.x * octave->cells_per_edge[0],
                             per_cell.y * octave->cells_per_edge[1] };

  return gradient;
}

SHARPE_INLINE vfloat
sharpe_compute_edge_gradient_length (SHARPE_CONST SharpeOctave *octave,
                                     vfloat x, vfloat y)
{
  SharpeVector2 per_cell = { x, y };
  SharpeVector2 gradient = sharpe_scale_edge_gradient (octave, per_cell);

  return v_sqrt (sharpe_dot2 (gradient, gradient));
}

/* The bisector of a site and another point, where it cuts the surface. Its
 * signed distance from the position is difference / (2 sqrt
 * (gradient_squared)), positive on the site's side. */
typedef struct
{
  vfloat difference; /* of the two points' squared distances */
  SharpeVector2
      normal; /* from the site to the other point, along the surface */
  vfloat gradient_squared;
} SharpeBisector;

/* site and other are relative to the position; site_squared is site . site. */
SHARPE_INLINE SharpeBisector
sharpe_compute_bisector (SHARPE_CONST SharpeOctave *octave,
                         const SharpeTangents *tangents, SharpeVector3 site,
                         vfloat site_squared, SharpeVector3 other)
{
  SharpeVector3 normal
      = { other.x - site.x, other.y - site.y, other.z - site.z };
  SharpeVector2 tangential = { normal.x, normal.y };

  if (tangents != SHARPE_FLAT)
    tangential = sharpe_project_on_tangents (tangents, normal);

  SharpeVector2 gradient = sharpe_scale_edge_gradient (octave, tangential);
  SharpeBisector bisector = { sharpe_dot3 (other, other) - site_squared,
                              tangential, sharpe_dot2 (gradient, gradient) };

  return bisector;
}

/* Returns (2 d)^2, where d is the distance along the surface from the position
 * to the bisector of its nearest site and other. It is huge for the nearest
 * site itself, and for a bisector that is parallel to the surface. */
SHARPE_INLINE vfloat
sharpe_compute_reduced_bisector_distance (SHARPE_CONST SharpeOctave *octave,
                                          const SharpeTangents *tangents,
                                          const SharpeNearest *nearest,
                                          SharpeVector3 other)
{
  SharpeBisector bisector
      = sharpe_compute_bisector (octave, tangents, nearest->point[0].at,
                                 nearest->reduced_distance[0], other);

  return v_fma (bisector.difference, bisector.difference, 1e-20F)
         / bisector.gradient_squared;
}

SHARPE_INLINE vfloat
sharpe_expand_bisector_distance (vfloat reduced)
{
  return v_sqrt (reduced) * 0.5F;
}

/* Returns how many of the nearest bisectors the edge feature depends on. */
SHARPE_INLINE int
sharpe_count_bisectors (SharpeCellularParams cellular)
{
  return cellular.smoothness > 0.0F ? 4 : 1;
}

/* Bisectors more than this beyond the nearest do not affect the edge. */
SHARPE_INLINE float
sharpe_get_edge_margin (SharpeCellularParams cellular,
                        SHARPE_CONST SharpeOctave *octave)
{
  return sharpe_get_smoothing_width (cellular) * octave->max_edge;
}

/* Points more than this many cells further away than the nearest site have no
 * bisector that affects the edge. */
SHARPE_INLINE vfloat
sharpe_get_edge_search_radius (SharpeCellularParams cellular,
                               SHARPE_CONST SharpeOctave *octave,
                               vfloat min_bisector_distance)
{
  return v_fma (min_bisector_distance, 2.0F * octave->cells_per_edge[2],
                2.0F * sharpe_get_smoothing_width (cellular));
}

/* distance holds the smallest bisector distances, ascending. */
SHARPE_INLINE vfloat
sharpe_compute_edge_feature (SharpeCellularParams cellular,
                             SHARPE_CONST SharpeOctave *octave,
                             const vfloat distance[4], bool is_smooth)
{
  /* PoCL 6's compiler aborts on a branch around this. */
  vfloat smoothed = sharpe_smooth_min (
      distance, 4, sharpe_get_edge_margin (cellular, octave));

  return v_clamp (is_smooth ? smoothed : distance[0], 0.0F, octave->max_edge);
}

/* The same from reduced bisector distances. */
SHARPE_INLINE vfloat
sharpe_compute_edge_from_reduced (SharpeCellularParams cellular,
                                  SHARPE_CONST SharpeOctave *octave,
                                  const vfloat reduced[4], bool is_smooth)
{
  vfloat distance[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    distance[n] = sharpe_expand_bisector_distance (reduced[n]);
  return sharpe_compute_edge_feature (cellular, octave, distance, is_smooth);
}

/* Returns F2 - F1, as lengths, at the position moved by (x, y) cells along the
 * surface. */
SHARPE_INLINE vfloat
sharpe_compute_distance_difference (SharpeMetric metric,
                                    const SharpeTangents *tangents,
                                    const SharpeNearest *nearest, float x,
                                    float y)
{
  SharpeVector2 offset = { v_splat (-x), v_splat (-y) };
  vfloat length[2];

  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    {
      SharpeVector3 point = nearest->point[n].at;

      if (tangents != SHARPE_FLAT)
        point = sharpe_move_along_tangents (tangents, point, offset);
      else
        {
          point.x += offset.x;
          point.y += offset.y;
        }
      length[n] = sharpe_expand_length (
          metric, sharpe_compute_reduced_distance (metric, point));
    }
  return length[1] - length[0];
}

/* For metrics with curved edges: F2 - F1 over the length of its gradient. That
 * length jumps where the second and third points swap, so towards there it is
 * blended with a typical one. */
SHARPE_INLINE vfloat
sharpe_estimate_edge (SharpeCellularParams cellular,
                      SHARPE_CONST SharpeOctave *octave,
                      const SharpeTangents *tangents,
                      const SharpeNearest *nearest)
{
  const float step = 1.0F / 32.0F;
  SharpeMetric metric = (SharpeMetric)cellular.metric;
  vfloat f1 = sharpe_expand_length (metric, nearest->reduced_distance[0]);
  vfloat f2_f1
      = sharpe_expand_length (metric, nearest->reduced_distance[1]) - f1;
  vfloat f3_f1
      = sharpe_expand_length (metric, nearest->reduced_distance[2]) - f1;
  vfloat x_delta = sharpe_compute_distance_difference (metric, tangents,
                                                       nearest, step, 0.0F)
                   - sharpe_compute_distance_difference (metric, tangents,
                                                         nearest, -step, 0.0F);
  vfloat y_delta = sharpe_compute_distance_difference (metric, tangents,
                                                       nearest, 0.0F, step)
                   - sharpe_compute_distance_difference (metric, tangents,
                                                         nearest, 0.0F, -step);
  vfloat gradient_length
      = sharpe_compute_edge_gradient_length (octave, x_delta, y_delta)
        * (0.5F / step);
  float typical_length
      = (metric == SHARPE_METRIC_MANHATTAN ? 2.2F : 1.4F) / octave->max_edge;
  vfloat fallback_weight = v_smoothstep (f2_f1 / v_max (f3_f1, 1e-6F));
  vfloat edge = f2_f1
                / v_mix (v_max (gradient_length, 0.1F * typical_length),
                         typical_length, fallback_weight);
  vfloat distance[4] = { edge, edge + (f3_f1 - f2_f1) * (1.0F / typical_length),
                         v_splat (SHARPE_FAR), v_splat (SHARPE_FAR) };

  return sharpe_compute_edge_feature (cellular, octave, distance,
                                      cellular.smoothness > 0.0F);
}
