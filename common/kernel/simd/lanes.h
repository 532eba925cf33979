/* Lanes: one pixel each. A vector on the CPU, a scalar on an OpenCL device.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

/* Everything under kernel/ is both C23 and OpenCL C 1.2. A comparison gives a
 * vmask, whose only portable uses are &, |, v_select and v_any. */
#ifdef __OPENCL_VERSION__
#include "lanes-opencl.h"
#else
#include "lanes-cpu.h"
#endif

/* These accept scalars as well as lanes. */
#define v_fma(a, b, c) v_lanes_fma (v_splat (a), v_splat (b), v_splat (c))
#define v_min(a, b) v_lanes_min (v_splat (a), v_splat (b))
#define v_max(a, b) v_lanes_max (v_splat (a), v_splat (b))
#define v_select(mask, a, b) v_lanes_select (mask, v_splat (a), v_splat (b))
#define v_select_uint(mask, a, b)                                              \
  ((vuint)v_select_int (mask, (vint)(a), (vint)(b)))
#define v_clamp(x, low, high) v_min (v_max (x, low), high)
#define v_mix(a, b, t) v_lanes_mix (v_splat (a), v_splat (b), v_splat (t))

#define SHARPE_SIGN_BIT 0x80000000U

SHARPE_INLINE vfloat
v_lanes_mix (vfloat a, vfloat b, vfloat t)
{
  return v_fma (b - a, t, a);
}

SHARPE_INLINE vfloat
v_abs (vfloat x)
{
  return v_from_bits (v_bits (x) & ~SHARPE_SIGN_BIT);
}

/* mask ? bits : 0, which is cheaper than v_select. */
SHARPE_INLINE vuint
v_keep_bits (vmask mask, vuint bits)
{
#ifdef __OPENCL_VERSION__
  return mask ? bits : 0U;
#else
  return (vuint)mask & bits;
#endif
}

/* Negates x where the top bit of sign is set. */
SHARPE_INLINE vfloat
v_flip (vfloat x, vuint sign)
{
  return v_from_bits (v_bits (x) ^ (sign & SHARPE_SIGN_BIT));
}

SHARPE_INLINE vfloat
v_saturate (vfloat x)
{
  return v_clamp (x, 0.0F, 1.0F);
}

/* 3 t^2 - 2 t^3: from 0 to 1 for t in [0, 1], with derivative 0 at both ends.
 */
SHARPE_INLINE vfloat
v_cubic (vfloat t)
{
  return t * t * v_fma (t, -2.0F, 3.0F);
}

/* v_cubic of x clamped to [0, 1]. */
SHARPE_INLINE vfloat
v_smoothstep (vfloat x)
{
  return v_cubic (v_saturate (x));
}
