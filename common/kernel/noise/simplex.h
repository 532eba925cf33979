/* Simplex noise: surflets on the body-centered cubic lattice.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "surflet.h"

/* The simplex lattice is a reflection of a cubic lattice plus the centers of
 * its cubes. Positions here are in the cubes' frame. Without the reflection the
 * cubes are aligned with the image's axes, which lets the noise tile and loop.
 */

#define SHARPE_SIMPLEX_RADIUS2 0.5F
#define SHARPE_SIMPLEX_GAIN 37.837227241611314F
#define SHARPE_SIMPLEX_CUBES_PER_CELL 0.70710678118654752F
#define SHARPE_SIMPLEX_REFLECTION_FACTOR (2.0F / 3.0F)

/* A cube, as its three results of sharpe_get_simplex_key. */
typedef struct
{
  vuint i;
  vuint j;
  vuint k;
} SharpeCube;

/* The Householder reflection between the cubes' frame and the image's.
 * reflection_factor is SHARPE_SIMPLEX_REFLECTION_FACTOR, or 0 for none. */
SHARPE_INLINE SharpeVector3
sharpe_simplex_reflect (SharpeVector3 v, float reflection_factor)
{
  vfloat sum = v.x + v.y + v.z;
  SharpeVector3 reflected = { v_fma (sum, -reflection_factor, v.x),
                              v_fma (sum, -reflection_factor, v.y),
                              v_fma (sum, -reflection_factor, v.z) };

  return reflected;
}

/* Returns the hash of the wrapped cell. FAST32 has to skew the three indices
 * before it hashes them, so there it is the wrapped cell itself. */
SHARPE_INLINE vuint
sharpe_get_simplex_key (SHARPE_CONST SharpeOctave *octave, int axis, vint cell,
                        SharpeHash hash)
{
  cell = sharpe_wrap_index (&octave->axis[axis], cell);
  return hash == SHARPE_HASH_FAST32
             ? (vuint)cell
             : sharpe_hash_axis (octave, axis, cell, hash);
}

/* FAST32 indexes the points along the edges of the skewed simplex cell. */
SHARPE_INLINE SharpeGradient
sharpe_hash_simplex_fast32 (SHARPE_CONST SharpeField *field,
                            SHARPE_CONST SharpeOctave *octave, SharpeCube cube,
                            vuint is_center)
{
  const SharpeHash hash = SHARPE_HASH_FAST32;
  vuint skew = 0U - cube.i - cube.j - cube.k - is_center;
  vuint xy_hash = sharpe_combine_axis_hashes (
      sharpe_hash_axis (octave, 0, (vint)(skew + cube.i), hash),
      sharpe_hash_axis (octave, 1, (vint)(skew + cube.j), hash), hash);
  vuint key[3];

  SHARPE_UNROLL
  for (int n = 0; n < 3; n++)
    key[n] = sharpe_get_fast32_key (field, octave, n, (vint)(skew + cube.k));

  SharpeGradient gradient = sharpe_hash_gradient (octave, xy_hash, key, hash);

  gradient.direction
      = sharpe_simplex_reflect (gradient.direction, field->reflection_factor);
  return gradient;
}

/* The modern hash depends on a cube through this alone, so { result, 0, 0 }
 * stands for the same cube. */
SHARPE_INLINE vuint
sharpe_merge_simplex_keys (SharpeCube cube)
{
  return cube.i ^ cube.j ^ cube.k;
}

/* Returns the gradient, in the cubes' frame, at a cube's first corner, or at
 * its center where is_center is 1. */
SHARPE_INLINE SharpeGradient
sharpe_hash_simplex_gradient (SHARPE_CONST SharpeField *field,
                              SHARPE_CONST SharpeOctave *octave,
                              SharpeCube cube, vuint is_center, SharpeHash hash)
{
  if (hash == SHARPE_HASH_FAST32)
    return sharpe_hash_simplex_fast32 (field, octave, cube, is_center);

  vuint point_hash = sharpe_combine_axis_hashes (
      sharpe_merge_simplex_keys (cube), is_center * 0x27d4eb2fU, hash);
  SharpeGradient gradient = sharpe_hash_slice_gradient (
      octave, point_hash, &octave->z_invariant_keys, hash);

  gradient.direction.z = v_lookup8 (octave->gradient[2],
                                    sharpe_get_gradient_index (gradient.sign));
  return gradient;
}

/* The two points of one cubic lattice that enclose a position along one axis.
 */
typedef struct
{
  vuint key;       /* of the nearer point */
  vuint key_delta; /* its exclusive or with the other point's key */
  vfloat offset;   /* from the nearer point to the position */
  vfloat step;     /* from the nearer point to the other: 1 or -1 */
} SharpeAxisPair;

/* Sets pair[0] for the cubes' corners, and pair[1] for their centers. */
SHARPE_INLINE void
sharpe_find_axis_pairs (SHARPE_CONST SharpeOctave *octave, int axis,
                        SharpeCoordinate coordinate, SharpeHash hash,
                        SharpeAxisPair pair[2])
{
  vfloat offset = coordinate.fraction - 0.5F;
  vmask is_lower_half = (vint)v_bits (offset) < 0;
  vfloat step = v_flip (v_splat (1.0F), v_bits (offset));
  vuint key[3];

  if (hash == SHARPE_HASH_MODERN)
    sharpe_hash_axis_neighbors (octave, axis, coordinate.cell, hash, key);
  else
    for (int n = 0; n < 3; n++)
      key[n] = sharpe_get_simplex_key (
          octave, axis, sharpe_cell_add (coordinate.cell, v_splat_int (n - 1)),
          hash);

  pair[0].key = v_select_uint (is_lower_half, key[1], key[2]);
  pair[0].key_delta = key[1] ^ key[2];
  pair[0].offset = v_fma (step, -0.5F, offset);
  pair[0].step = -step;
  pair[1].key = key[1];
  pair[1].key_delta = key[1] ^ v_select_uint (is_lower_half, key[0], key[2]);
  pair[1].offset = offset;
  pair[1].step = step;
}

/* Moves key and offset to the other point, in the lanes of mask. */
SHARPE_INLINE void
sharpe_axis_pair_step (SharpeAxisPair *pair, vmask mask)
{
  pair->key ^= v_keep_bits (mask, pair->key_delta);
  pair->offset -= v_from_bits (v_keep_bits (mask, v_bits (pair->step)));
}

/* Adds the kernel whose center lies at -d. */
SHARPE_INLINE void
sharpe_simplex_add (SharpeSample *sum, SharpeGradient gradient, SharpeVector3 d)
{
  vfloat falloff_base = v_fma (
      -d.x, d.x, v_fma (-d.y, d.y, v_fma (-d.z, d.z, SHARPE_SIMPLEX_RADIUS2)));

  sharpe_surflet_add_sample (sum, gradient, d, falloff_base);
}

typedef struct
{
  SharpeCube cube;
  SharpeVector3 d; /* from the kernel's center to the position */
} SharpeSimplexKernel;

/* Only two kernels of each cubic lattice can cover a position: the nearest, and
 * its neighbor along the axis with the largest offset. */
SHARPE_INLINE void
sharpe_find_kernel_pair (SharpeAxisPair x, SharpeAxisPair y, SharpeAxisPair z,
                         SharpeSimplexKernel kernels[2])
{
  SharpeVector3 distance
      = { v_abs (x.offset), v_abs (y.offset), v_abs (z.offset) };
  vfloat max_distance = v_max (v_max (distance.x, distance.y), distance.z);

  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    {
      SharpeSimplexKernel current
          = { { x.key, y.key, z.key }, { x.offset, y.offset, z.offset } };

      kernels[n] = current;
      /* A tie steps along two axes, to a kernel that adds nothing either. */
      sharpe_axis_pair_step (&x, distance.x == max_distance);
      sharpe_axis_pair_step (&y, distance.y == max_distance);
      sharpe_axis_pair_step (&z, distance.z == max_distance);
    }
}

/* Sets kernels to two at cubes' corners, then two at cubes' centers. */
SHARPE_INLINE void
sharpe_find_simplex_kernels (SHARPE_CONST SharpeOctave *octave,
                             SharpeLatticePosition position, SharpeHash hash,
                             SharpeSimplexKernel kernels[4])
{
  SharpeAxisPair x[2];
  SharpeAxisPair y[2];
  SharpeAxisPair z[2];

  sharpe_find_axis_pairs (octave, 0, position.x, hash, x);
  sharpe_find_axis_pairs (octave, 1, position.y, hash, y);
  sharpe_find_axis_pairs (octave, 2, position.z, hash, z);
  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    sharpe_find_kernel_pair (x[n], y[n], z[n], kernels + 2 * n);
}

SHARPE_INLINE SharpeSample
sharpe_sum_simplex_kernels (SHARPE_CONST SharpeField *field,
                            SHARPE_CONST SharpeOctave *octave,
                            const SharpeSimplexKernel kernels[4],
                            SharpeHash hash)
{
  SharpeSample sum = { 0 };

  SHARPE_UNROLL
  for (uint32_t n = 0; n < 4; n++)
    sharpe_simplex_add (
        &sum,
        sharpe_hash_simplex_gradient (field, octave, kernels[n].cube,
                                      v_splat_uint (n / 2), hash),
        kernels[n].d);

  SharpeVector3 gradient = { sum.dx, sum.dy, sum.dz };

  gradient = sharpe_simplex_reflect (gradient, field->reflection_factor);
  sum.dx = gradient.x;
  sum.dy = gradient.y;
  sum.dz = gradient.z;
  return sharpe_sample_scale (sum, SHARPE_SIMPLEX_GAIN,
                              SHARPE_SIMPLEX_GAIN
                                  * SHARPE_SIMPLEX_CUBES_PER_CELL);
}

SHARPE_INLINE SharpeSample
sharpe_sample_simplex (SHARPE_CONST SharpeField *field,
                       SHARPE_CONST SharpeOctave *octave,
                       SharpeLatticePosition position, SharpeHash hash)
{
  SharpeSimplexKernel kernels[4];

  sharpe_find_simplex_kernels (octave, position, hash, kernels);
  return sharpe_sum_simplex_kernels (field, octave, kernels, hash);
}
