/* Vector helpers of the erosion simulation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Erosion never uses v_fma or v_mix, whose rounding differs between instruction
 * sets: the simulation would amplify that into other valleys. */

#pragma once

#include "erosion-functions.h"
#include "kernel/simd/lanes.h"

SHARPE_INLINE vfloat
load_sample (SharpePlane plane, ptrdiff_t index)
{
  return v_load (plane.data + index);
}

SHARPE_INLINE void
store_sample (SharpePlane plane, ptrdiff_t index, vfloat value)
{
  v_store (plane.data + index, value);
}

/* Returns 2^exponent within 6%. */
SHARPE_INLINE vfloat
approximate_exp2 (vfloat exponent)
{
  return v_from_bits ((vuint)v_to_int (exponent * 0x1p23F) + SHARPE_ONE_BITS);
}

/* The inverse of approximate_exp2. */
SHARPE_INLINE vfloat
approximate_log2 (vfloat x)
{
  return v_to_float (v_bits (x) - SHARPE_ONE_BITS) * 0x1p-23F;
}

SHARPE_INLINE vfloat
interpolate (vfloat a, vfloat b, vfloat weight)
{
  return a + (b - a) * weight;
}

SharpeRowTask sharpe_advance_erosion SHARPE_PER_ISA (sharpe_advance_erosion);
