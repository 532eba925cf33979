/* Value noise: a random value at each lattice point, interpolated.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "blend.h"

/* Returns n and dz at a corner: its two lattice points, interpolated in z. */
SHARPE_INLINE SharpeSample
sharpe_hash_value_corner (vuint xy_hash, const SharpeSlicePair *slices,
                          SharpeHash hash)
{
  SharpeSample corner = { 0 };
  vfloat dz = slices->slice[1].dz;
  vfloat value[2];

  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    value[n] = sharpe_hash_uniform (xy_hash, slices->slice[n].key[0], 2.0F,
                                    v_splat (0.0F), hash);
  corner.n = v_mix (value[0], value[1], sharpe_compute_slice_weight (dz));
  corner.dz
      = (value[1] - value[0]) * sharpe_compute_slice_weight_derivative (dz);
  return corner;
}

SHARPE_INLINE SharpeSample
sharpe_blend_value (const SharpeSample corner[4], SharpeVector2 fraction)
{
  vfloat x_weight = sharpe_quintic (fraction.x);
  vfloat y_weight = sharpe_quintic (fraction.y);
  vfloat top = v_mix (corner[0].n, corner[1].n, x_weight);
  vfloat bottom = v_mix (corner[2].n, corner[3].n, x_weight);
  SharpeSample sample = {
    v_mix (top, bottom, y_weight),
    v_mix (corner[1].n - corner[0].n, corner[3].n - corner[2].n, y_weight)
        * sharpe_quintic_derivative (fraction.x),
    (bottom - top) * sharpe_quintic_derivative (fraction.y),
    v_mix (v_mix (corner[0].dz, corner[1].dz, x_weight),
           v_mix (corner[2].dz, corner[3].dz, x_weight), y_weight),
  };

  return sample;
}

SHARPE_INLINE SharpeSample
sharpe_sample_value (SHARPE_CONST SharpeOctave *octave,
                     SharpeLatticePosition position,
                     const SharpeSlicePair *slices, SharpeHash hash)
{
  SharpeCellCorners corners = sharpe_get_cell_corners (octave, position, hash);
  SharpeSample corner[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    corner[n] = sharpe_hash_value_corner (corners.xy_hash[n], slices, hash);
  return sharpe_blend_value (corner, corners.fraction);
}
