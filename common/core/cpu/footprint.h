/* The gradients of the kernels that cut the image plane.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "cpu.h"

/* Returns the factor that scales a sum of kernels to the basis's range. */
SHARPE_INLINE float
sharpe_get_kernel_gain (SharpeBasis basis)
{
  return basis == SHARPE_BASIS_SIMPLEX ? SHARPE_SIMPLEX_GAIN
                                       : SHARPE_SURFLET_GAIN;
}

/* One footprint per lane, in the unit cell of that lane. */
typedef struct
{
  vuint unit_cell[2];
  vuint cube[3]; /* as in SharpeFootprint */
  vuint centered;
} SharpeKernelId;

/* Returns the gradient of each kernel, in the image plane's frame. */
SHARPE_INLINE SharpeGradient
sharpe_hash_kernel_gradient (const SharpeField *field,
                             const SharpeOctave *octave,
                             const SharpeUnitCell *unit_cell, SharpeKernelId id,
                             SharpeHash hash)
{
  if (field->basis == SHARPE_BASIS_SURFLET)
    {
      vuint key[3];

      SHARPE_UNROLL
      for (int n = 0; n < 3; n++)
        key[n] = v_select_uint (id.cube[2] == 0,
                                v_splat_uint (octave->z_slice[0].key[n]),
                                v_splat_uint (octave->z_slice[1].key[n]));
      return sharpe_hash_gradient (
          octave,
          sharpe_hash_cell_xy (octave, (vint)id.unit_cell[0],
                               (vint)id.unit_cell[1], hash),
          key, hash);
    }

  const int32_t (*step)[3] = unit_cell->cube_step;
  vuint key[3];

  SHARPE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    key[axis] = sharpe_get_simplex_key (
        octave, axis,
        (vint)(id.unit_cell[0] * (uint32_t)step[0][axis]
               + (id.unit_cell[1] * (uint32_t)step[1][axis] + id.cube[axis])),
        hash);

  SharpeGradient gradient = sharpe_hash_simplex_gradient (
      field, octave, (SharpeCube){ key[0], key[1], key[2] }, id.centered, hash);

  gradient.direction
      = sharpe_simplex_reflect (gradient.direction, field->reflection_factor);
  return gradient;
}
