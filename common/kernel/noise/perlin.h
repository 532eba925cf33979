/* Classic Perlin noise: a random gradient at each lattice point, interpolated.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "blend.h"

#define SHARPE_PERLIN_GAIN 1.15470054F /* 1 / sqrt (0.75) */

/* Returns a corner's two lattice points, summed with weight[0] and weight[1],
 * as the linear function n + dx x + dy y of the offset from the corner. dz is
 * the weighted sum of the gradients' z. */
SHARPE_INLINE SharpeSample
sharpe_sum_perlin_slices (SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                          const SharpeSlicePair *slices, const vfloat weight[2],
                          SharpeHash hash)
{
  SharpeSample corner = { 0 };

  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    {
      SharpeGradient gradient
          = sharpe_hash_gradient (octave, xy_hash, slices->slice[n].key, hash);
      SharpeVector3 g = gradient.direction;
      vfloat gain = v_flip (weight[n] * SHARPE_PERLIN_GAIN, gradient.sign);

      corner.n = v_fma (gain, g.z * slices->slice[n].dz, corner.n);
      corner.dx = v_fma (gain, g.x, corner.dx);
      corner.dy = v_fma (gain, g.y, corner.dy);
      corner.dz = v_fma (gain, g.z, corner.dz);
    }
  return corner;
}

/* Returns a corner's linear function, interpolated in z. */
SHARPE_INLINE SharpeSample
sharpe_hash_perlin_corner (SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                           const SharpeSlicePair *slices, SharpeHash hash)
{
  vfloat weight[2] = { sharpe_compute_slice_weight (slices->slice[0].dz),
                       sharpe_compute_slice_weight (slices->slice[1].dz) };

  return sharpe_sum_perlin_slices (octave, xy_hash, slices, weight, hash);
}

/* Returns the derivative in z of a corner's linear function. */
SHARPE_INLINE SharpeSample
sharpe_differentiate_perlin_corner (SHARPE_CONST SharpeOctave *octave,
                                    vuint xy_hash,
                                    const SharpeSlicePair *slices,
                                    SharpeHash hash)
{
  vfloat weight_derivative[2]
      = { sharpe_compute_slice_weight_derivative (slices->slice[0].dz),
          sharpe_compute_slice_weight_derivative (slices->slice[1].dz) };
  SharpeSample derivative = sharpe_sum_perlin_slices (octave, xy_hash, slices,
                                                      weight_derivative, hash);

  derivative.n += sharpe_hash_perlin_corner (octave, xy_hash, slices, hash).dz;
  return derivative;
}

/* The noise on a lattice row, and its derivative in y. */
typedef struct
{
  vfloat height;
  vfloat derivative;
} SharpeSection;

/* weight is the quintic of fraction. */
SHARPE_INLINE SharpeSection
sharpe_perlin_blend_x (SharpeSample left, SharpeSample right, vfloat fraction,
                       vfloat weight)
{
  SharpeSection section
      = { v_mix (v_fma (left.dx, fraction, left.n),
                 v_fma (right.dx, fraction - 1.0F, right.n), weight),
          v_mix (left.dy, right.dy, weight) };

  return section;
}

/* Returns the lower row's linear function minus the upper's, at fraction. */
SHARPE_INLINE vfloat
sharpe_subtract_sections (SharpeSection upper, SharpeSection lower,
                          vfloat fraction)
{
  return v_fma (lower.derivative - upper.derivative, fraction,
                lower.height - upper.height - lower.derivative);
}

SHARPE_INLINE vfloat
sharpe_perlin_blend_y (SharpeSection upper, SharpeSection lower,
                       vfloat fraction, vfloat weight)
{
  return v_fma (sharpe_subtract_sections (upper, lower, fraction), weight,
                v_fma (upper.derivative, fraction, upper.height));
}

/* Returns the derivative in x of sharpe_perlin_blend_x. */
SHARPE_INLINE SharpeSection
sharpe_differentiate_section (SharpeSample left, SharpeSample right,
                              vfloat fraction, vfloat weight)
{
  vfloat weight_derivative = sharpe_quintic_derivative (fraction);
  vfloat delta = v_fma (right.dx, fraction - 1.0F, right.n)
                 - v_fma (left.dx, fraction, left.n);
  SharpeSection section
      = { v_fma (delta, weight_derivative, v_mix (left.dx, right.dx, weight)),
          (right.dy - left.dy) * weight_derivative };

  return section;
}

/* Returns n, dx and dy from the linear functions of a cell's corners. */
SHARPE_INLINE SharpeSample
sharpe_blend_perlin (const SharpeSample corner[4], SharpeVector2 fraction)
{
  vfloat x_weight = sharpe_quintic (fraction.x);
  vfloat y_weight = sharpe_quintic (fraction.y);
  SharpeSection upper
      = sharpe_perlin_blend_x (corner[0], corner[1], fraction.x, x_weight);
  SharpeSection lower
      = sharpe_perlin_blend_x (corner[2], corner[3], fraction.x, x_weight);
  SharpeSample sample = {
    sharpe_perlin_blend_y (upper, lower, fraction.y, y_weight),
    sharpe_perlin_blend_y (sharpe_differentiate_section (corner[0], corner[1],
                                                         fraction.x, x_weight),
                           sharpe_differentiate_section (corner[2], corner[3],
                                                         fraction.x, x_weight),
                           fraction.y, y_weight),
    v_fma (sharpe_subtract_sections (upper, lower, fraction.y),
           sharpe_quintic_derivative (fraction.y),
           v_mix (upper.derivative, lower.derivative, y_weight)),
    v_splat (0.0F),
  };

  return sample;
}

/* The blend is linear in the corners, so dz is the blend of their derivatives
 * in z. */
SHARPE_INLINE SharpeSample
sharpe_sample_perlin (SHARPE_CONST SharpeOctave *octave,
                      SharpeLatticePosition position,
                      const SharpeSlicePair *slices, SharpeHash hash)
{
  SharpeCellCorners corners = sharpe_get_cell_corners (octave, position, hash);
  SharpeSample corner[4];
  SharpeSample corner_derivative[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    {
      corner[n] = sharpe_hash_perlin_corner (octave, corners.xy_hash[n], slices,
                                             hash);
      corner_derivative[n] = sharpe_differentiate_perlin_corner (
          octave, corners.xy_hash[n], slices, hash);
    }

  SharpeSample sample = sharpe_blend_perlin (corner, corners.fraction);

  sample.dz = sharpe_blend_perlin (corner_derivative, corners.fraction).n;
  return sample;
}
