/* The lattice hashes: random numbers and gradients for a lattice point.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "position.h"

/* Both hashes take three steps, so that neighboring points share the first two:
 * a hash for each of x and y, their combination xy_hash, and the product of
 * that with a key of the point's z slice.
 *
 * FAST32 is Brian Sharpe's. Its result is the rounding error of its float
 * operations, so none of them may be fused or reordered. */

/* A unit vector, to be negated where the top bit of sign is set. Callers negate
 * one product instead of three components. */
typedef struct
{
  SharpeVector3 direction;
  vuint sign;
} SharpeGradient;

/* The modern hash's gradients lie on two cones around z. With this z, each axis
 * has a third of the variance, as on a whole sphere. */
#define SHARPE_GRADIENT_Z 0.57735027F

/* Returns cell modulo FAST32's period. Reducing its upper 16 bits first makes
 * it exact as a float. */
SHARPE_INLINE vint
sharpe_fast32_reduce (vint cell)
{
  return sharpe_modulo (v_fma (v_to_float (cell >> 16),
                               (float)(0x10000 % SHARPE_FAST32_PERIOD),
                               v_to_float (cell & 0xffff)),
                        SHARPE_FAST32_PERIOD, 1.0F / SHARPE_FAST32_PERIOD);
}

/* Returns the key for random number index, 0 to 2, of the reduced z cell k. */
SHARPE_INLINE vfloat
sharpe_compute_fast32_reciprocal (int index, vint k)
{
  const float offset[] = { 635.298681F, 682.357502F, 668.926525F };
  const float step[] = { 48.500388F, 65.294118F, 63.934599F };

  return 1.0F / (offset[index] + v_to_float (k) * step[index]);
}

/* The same for any z cell. A device's division may round differently, so there
 * it reads the field's table. */
SHARPE_INLINE vuint
sharpe_get_fast32_key (SHARPE_CONST SharpeField *field,
                       SHARPE_CONST SharpeOctave *octave, int index, vint cell)
{
  vint k = sharpe_fast32_reduce ((vint)((vuint)cell + octave->axis[2].salt));

#ifdef __OPENCL_VERSION__
  return v_bits (field->fast32_reciprocal[index][k]);
#else
  (void)field;
  return v_bits (sharpe_compute_fast32_reciprocal (index, k));
#endif
}

SHARPE_INLINE uint32_t
sharpe_get_axis_multiplier (int axis)
{
  return axis == 0 ? 0x9e3779b1U : axis == 1 ? 0x85ebca77U : 0xc2b2ae3dU;
}

/* cell is already wrapped. */
SHARPE_INLINE vuint
sharpe_hash_axis (SHARPE_CONST SharpeOctave *octave, int axis, vint cell,
                  SharpeHash hash)
{
  uint32_t salt = octave->axis[axis].salt;

  if (hash == SHARPE_HASH_FAST32)
    {
      vfloat shifted
          = v_to_float (sharpe_fast32_reduce ((vint)((vuint)cell + salt))
                        + (axis == 0 ? 50 : 161));

      return v_bits (shifted * shifted);
    }
  return (vuint)cell * sharpe_get_axis_multiplier (axis) + salt;
}

SHARPE_INLINE vuint
sharpe_scramble (vuint bits)
{
  bits *= 0x7feb352dU;
  return bits ^ (bits >> 16);
}

SHARPE_INLINE vuint
sharpe_combine_axis_hashes (vuint x_hash, vuint y_hash, SharpeHash hash)
{
  if (hash == SHARPE_HASH_FAST32)
    return v_bits (v_from_bits (x_hash) * v_from_bits (y_hash));
  return sharpe_scramble (x_hash ^ y_hash);
}

/* Returns the xy_hash of cell (i, j), which it wraps. */
SHARPE_INLINE vuint
sharpe_hash_cell_xy (SHARPE_CONST SharpeOctave *octave, vint i, vint j,
                     SharpeHash hash)
{
  return sharpe_combine_axis_hashes (
      sharpe_hash_axis (octave, 0, sharpe_wrap_index (&octave->axis[0], i),
                        hash),
      sharpe_hash_axis (octave, 1, sharpe_wrap_index (&octave->axis[1], j),
                        hash),
      hash);
}

/* Sets hashes to those of cell - 1, cell and cell + 1, which it wraps. */
SHARPE_INLINE void
sharpe_hash_axis_neighbors (SHARPE_CONST SharpeOctave *octave, int axis,
                            vint cell, SharpeHash hash, vuint hashes[3])
{
  int period = octave->axis[axis].period;
  vint wrapped = sharpe_wrap_index (&octave->axis[axis], cell);

  SHARPE_UNROLL
  for (int n = 0; n < 3; n++)
    hashes[n] = sharpe_hash_axis (
        octave, axis, sharpe_cell_add (wrapped, v_splat_int (n - 1)), hash);
  /* The compiler would multiply three times. */
  if (hash == SHARPE_HASH_MODERN)
    {
      hashes[0] = hashes[1] - sharpe_get_axis_multiplier (axis);
      hashes[2] = hashes[1] + sharpe_get_axis_multiplier (axis);
    }
  if (period != 0)
    {
      vint first = v_splat_int (0);
      vint last = v_splat_int (period - 1);

      hashes[0] = v_select_uint (wrapped == first,
                                 sharpe_hash_axis (octave, axis, last, hash),
                                 hashes[0]);
      hashes[2] = v_select_uint (wrapped == last,
                                 sharpe_hash_axis (octave, axis, first, hash),
                                 hashes[2]);
    }
}

/* Returns a number in [0, 1). */
SHARPE_INLINE vfloat
sharpe_hash_fast32 (vuint xy_hash, vuint key)
{
  vfloat product = v_from_bits (xy_hash) * v_from_bits (key);

  return product - v_floor (product);
}

/* Returns a number that is uniform in center +- width / 2. */
SHARPE_INLINE vfloat
sharpe_hash_uniform (vuint xy_hash, vuint key, float width, vfloat center,
                     SharpeHash hash)
{
  if (hash == SHARPE_HASH_FAST32)
    return v_fma (sharpe_hash_fast32 (xy_hash, key) - 0.5F, width, center);
  return v_fma (v_to_float ((vint)(xy_hash * key)), width * 0x1p-32F, center);
}

/* Returns a number in [0, 1] that shows no pattern under either hash. */
SHARPE_INLINE vfloat
sharpe_hash_cell_value (vuint xy_hash, vuint key)
{
  return sharpe_hash_uniform (sharpe_scramble (sharpe_scramble (xy_hash) + key),
                              v_splat_uint (0x846ca68bU), 1.0F, v_splat (0.5F),
                              SHARPE_HASH_MODERN);
}

/* A product's top bits are its most random: one for the sign, three for this.
 */
SHARPE_INLINE vint
sharpe_get_gradient_index (vuint product)
{
  return (vint)(product >> 28);
}

SHARPE_INLINE SharpeGradient
sharpe_hash_gradient (SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                      const vuint key[3], SharpeHash hash)
{
  SharpeGradient gradient;

  if (hash == SHARPE_HASH_FAST32)
    {
      SharpeVector3 g = { sharpe_hash_fast32 (xy_hash, key[0]) - 0.49999F,
                          sharpe_hash_fast32 (xy_hash, key[1]) - 0.49999F,
                          sharpe_hash_fast32 (xy_hash, key[2]) - 0.49999F };
      vfloat scale = 1.0F / v_sqrt (sharpe_dot3 (g, g));

      gradient.direction.x = g.x * scale;
      gradient.direction.y = g.y * scale;
      gradient.direction.z = g.z * scale;
      gradient.sign = v_splat_uint (0U);
      return gradient;
    }

  gradient.sign = xy_hash * key[0];
  vint index = sharpe_get_gradient_index (gradient.sign);

  gradient.direction.x = v_lookup8 (octave->gradient[0], index);
  gradient.direction.y = v_lookup8 (octave->gradient[1], index);
  gradient.direction.z = v_splat (SHARPE_GRADIENT_Z);
  return gradient;
}

SHARPE_INLINE SharpeGradient
sharpe_hash_slice_gradient (SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                            SHARPE_CONST SharpeZSlice *z_slice, SharpeHash hash)
{
  vuint key[3]
      = { v_splat_uint (z_slice->key[0]), v_splat_uint (z_slice->key[1]),
          v_splat_uint (z_slice->key[2]) };

  return sharpe_hash_gradient (octave, xy_hash, key, hash);
}
