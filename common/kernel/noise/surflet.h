/* Surflet noise: a sum of radial kernels, each a gradient times a falloff.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "blend.h"

#define SHARPE_SURFLET_RADIUS2 1.0F
#define SHARPE_SURFLET_GAIN (64.0F / 27.0F)

/* The derivative of (r^2 - d . d)^3 is this times (r^2 - d . d)^2 d. */
#define SHARPE_FALLOFF_DERIVATIVE_FACTOR (-6.0F)

/* Adds one kernel to sum. falloff_base is r^2 - d . d, and gradient_dot is
 * g . d, where d is the vector from the kernel's center to the position. */
SHARPE_INLINE vfloat
sharpe_surflet_add_value (vfloat sum, vfloat falloff_base, vfloat gradient_dot)
{
  vfloat base = v_max (falloff_base, 0.0F);

  return v_fma (base * base * gradient_dot, base, sum);
}

/* The same with derivatives. The falloff's part of them is left to the caller:
 * it is d * SHARPE_FALLOFF_DERIVATIVE_FACTOR * what this adds to
 * *falloff_derivative. */
SHARPE_INLINE void
sharpe_surflet_add (SharpeSample *sum, vfloat *falloff_derivative,
                    SharpeGradient gradient, SharpeVector3 d,
                    vfloat falloff_base)
{
  SharpeVector3 g = gradient.direction;
  vfloat base = v_max (falloff_base, 0.0F);
  vfloat square = v_flip (base * base, gradient.sign);
  vfloat cube = square * base;
  vfloat gradient_dot = sharpe_dot3 (g, d);

  sum->n = v_fma (cube, gradient_dot, sum->n);
  sum->dx = v_fma (cube, g.x, sum->dx);
  sum->dy = v_fma (cube, g.y, sum->dy);
  sum->dz = v_fma (cube, g.z, sum->dz);
  *falloff_derivative = v_fma (square, gradient_dot, *falloff_derivative);
}

/* Adds one kernel to sum and to all its derivatives. */
SHARPE_INLINE void
sharpe_surflet_add_sample (SharpeSample *sum, SharpeGradient gradient,
                           SharpeVector3 d, vfloat falloff_base)
{
  vfloat falloff_derivative = v_splat (-0.0F);

  sharpe_surflet_add (sum, &falloff_derivative, gradient, d, falloff_base);
  falloff_derivative *= SHARPE_FALLOFF_DERIVATIVE_FACTOR;
  sum->dx = v_fma (falloff_derivative, d.x, sum->dx);
  sum->dy = v_fma (falloff_derivative, d.y, sum->dy);
  sum->dz = v_fma (falloff_derivative, d.z, sum->dz);
}

/* Adds the kernels of a corner's two lattice points. offset is the vector from
 * the corner to the position. */
SHARPE_INLINE void
sharpe_surflet_add_corner (SharpeSample *sum, const SharpeGradient gradient[2],
                           const SharpeSlicePair *slices, SharpeVector2 offset)
{
  vfloat xy_squared = offset.x * offset.x + offset.y * offset.y;
  vfloat falloff_derivative = v_splat (0.0F);

  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    {
      SharpeVector3 d = { offset.x, offset.y, slices->slice[n].dz };
      vfloat previous = falloff_derivative;

      sharpe_surflet_add (sum, &falloff_derivative, gradient[n], d,
                          (SHARPE_SURFLET_RADIUS2 - d.z * d.z) - xy_squared);
      sum->dz = v_fma (falloff_derivative - previous,
                       d.z * SHARPE_FALLOFF_DERIVATIVE_FACTOR, sum->dz);
    }
  sum->dx = v_fma (falloff_derivative,
                   offset.x * SHARPE_FALLOFF_DERIVATIVE_FACTOR, sum->dx);
  sum->dy = v_fma (falloff_derivative,
                   offset.y * SHARPE_FALLOFF_DERIVATIVE_FACTOR, sum->dy);
}

SHARPE_INLINE SharpeSample
sharpe_sample_surflet (SHARPE_CONST SharpeOctave *octave,
                       SharpeLatticePosition position,
                       const SharpeSlicePair *slices, SharpeHash hash)
{
  SharpeCellCorners corners = sharpe_get_cell_corners (octave, position, hash);
  SharpeSample sum = { 0 };

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    {
      SharpeGradient gradient[2] = {
        sharpe_hash_gradient (octave, corners.xy_hash[n], slices->slice[0].key,
                              hash),
        sharpe_hash_gradient (octave, corners.xy_hash[n], slices->slice[1].key,
                              hash),
      };

      sharpe_surflet_add_corner (
          &sum, gradient, slices,
          sharpe_get_corner_offset (corners.fraction, n));
    }
  return sharpe_sample_scale (sum, SHARPE_SURFLET_GAIN, SHARPE_SURFLET_GAIN);
}
