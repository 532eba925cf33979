/* Two- and three-dimensional vectors whose components are lanes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "lanes.h"

typedef struct
{
  vfloat x;
  vfloat y;
} SharpeVector2;

typedef struct
{
  vfloat x;
  vfloat y;
  vfloat z;
} SharpeVector3;

SHARPE_INLINE vfloat
sharpe_dot2 (SharpeVector2 a, SharpeVector2 b)
{
  return v_fma (a.y, b.y, a.x * b.x);
}

/* The y term comes last, so that rows of pixels can share the other two. */
SHARPE_INLINE vfloat
sharpe_dot3 (SharpeVector3 a, SharpeVector3 b)
{
  return v_fma (a.y, b.y, v_fma (a.x, b.x, a.z * b.z));
}

SHARPE_INLINE SharpeVector2
sharpe_mix2 (SharpeVector2 a, SharpeVector2 b, vfloat weight)
{
  SharpeVector2 mixed = { v_mix (a.x, b.x, weight), v_mix (a.y, b.y, weight) };

  return mixed;
}

/* Returns v * factor + addend, component by component. */
SHARPE_INLINE SharpeVector2
sharpe_fma2 (SharpeVector2 v, SharpeVector2 factor, SharpeVector2 addend)
{
  SharpeVector2 sum
      = { v_fma (v.x, factor.x, addend.x), v_fma (v.y, factor.y, addend.y) };

  return sum;
}

/* Returns v * factor + addend. */
SHARPE_INLINE SharpeVector3
sharpe_fma3 (SharpeVector3 v, vfloat factor, SharpeVector3 addend)
{
  SharpeVector3 sum
      = { v_fma (v.x, factor, addend.x), v_fma (v.y, factor, addend.y),
          v_fma (v.z, factor, addend.z) };

  return sum;
}

/* Returns v / sqrt (v . v + epsilon): nearly a unit vector, unless v . v is
 * about epsilon or less. */
SHARPE_INLINE SharpeVector2
sharpe_normalize_regularized (SharpeVector2 v, float epsilon)
{
  vfloat scale = v_rsqrt (v_fma (v.x, v.x, v_fma (v.y, v.y, epsilon)));
  SharpeVector2 normalized = { v.x * scale, v.y * scale };

  return normalized;
}

/* Returns turns minus the nearest integer, for |turns| < 2^22. */
SHARPE_INLINE vfloat
sharpe_reduce_angle (vfloat turns)
{
  return turns - v_round (turns);
}

/* sharpe_compute_sincos, for t in [-0.5, 0.5]. */
SHARPE_INLINE SharpeVector2
sharpe_compute_reduced_sincos (vfloat t)
{
  vfloat t2 = t * t;
  SharpeVector2 phasor = {
    v_fma (v_fma (v_fma (t2, -61.1077F, 61.5803F), t2, -19.5759F), t2, 1.0F),
    v_fma (v_fma (v_fma (t2, -56.8463F, 77.9161F), t2, -41.0928F), t2, 6.27863F)
        * t
  };

  return phasor;
}

/* Returns (cos, sin) of an angle in turns, within 0.007. */
SHARPE_INLINE SharpeVector2
sharpe_compute_sincos (vfloat turns)
{
  return sharpe_compute_reduced_sincos (sharpe_reduce_angle (turns));
}
