/* The lattice points around a position: its cell corners and z slices.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "hash.h"

/* Ken Perlin's interpolation weight, 6 t^5 - 15 t^4 + 10 t^3. */
SHARPE_INLINE vfloat
sharpe_quintic (vfloat t)
{
  return t * t * t * v_fma (v_fma (t, 6.0F, -15.0F), t, 10.0F);
}

SHARPE_INLINE vfloat
sharpe_quintic_derivative (vfloat t)
{
  vfloat parabola = t * (1.0F - t);

  return parabola * parabola * 30.0F;
}

/* A SharpeZSlice for each lane. */
typedef struct
{
  vuint key[3];
  vfloat dz; /* from the slice to the position */
} SharpeLaneSlice;

/* The slices on either side of a position. */
typedef struct
{
  SharpeLaneSlice slice[2];
} SharpeSlicePair;

/* Returns the image plane's slice number index, nearest first. */
SHARPE_INLINE SharpeLaneSlice
sharpe_get_plane_slice (SHARPE_CONST SharpeOctave *octave, int index)
{
  SHARPE_CONST SharpeZSlice *z_slice = &octave->z_slice[index];
  SharpeLaneSlice slice
      = { { v_splat_uint (z_slice->key[0]), v_splat_uint (z_slice->key[1]),
            v_splat_uint (z_slice->key[2]) },
          v_splat (z_slice->dz) };

  return slice;
}

SHARPE_INLINE SharpeSlicePair
sharpe_get_plane_slices (SHARPE_CONST SharpeOctave *octave)
{
  SharpeSlicePair pair = { { sharpe_get_plane_slice (octave, 0),
                             sharpe_get_plane_slice (octave, 1) } };

  return pair;
}

/* Returns the slice offset cells above z's own, on a surface whose lanes each
 * have their own z. */
SHARPE_INLINE SharpeLaneSlice
sharpe_hash_slice (SHARPE_CONST SharpeField *field,
                   SHARPE_CONST SharpeOctave *octave, SharpeCoordinate z,
                   vint offset, SharpeHash hash)
{
  vint cell = sharpe_cell_add (z.cell, offset);
  vuint bits = sharpe_hash_axis (octave, 2, cell, SHARPE_HASH_MODERN);
  SharpeLaneSlice slice;

  SHARPE_UNROLL
  for (int n = 0; n < 3; n++)
    {
      bits = sharpe_scramble (bits);
      slice.key[n] = hash == SHARPE_HASH_FAST32
                         ? sharpe_get_fast32_key (field, octave, n, cell)
                         : bits | 1U;
    }
  slice.dz = z.fraction - v_to_float (offset);
  return slice;
}

SHARPE_INLINE SharpeSlicePair
sharpe_hash_slices (SHARPE_CONST SharpeField *field,
                    SHARPE_CONST SharpeOctave *octave, SharpeCoordinate z,
                    SharpeHash hash)
{
  SharpeSlicePair pair
      = { { sharpe_hash_slice (field, octave, z, v_splat_int (0), hash),
            sharpe_hash_slice (field, octave, z, v_splat_int (1), hash) } };

  return pair;
}

/* Returns the interpolation weight of a slice that is dz away. */
SHARPE_INLINE vfloat
sharpe_compute_slice_weight (vfloat dz)
{
  return sharpe_quintic (1.0F - v_abs (dz));
}

SHARPE_INLINE vfloat
sharpe_compute_slice_weight_derivative (vfloat dz)
{
  return v_flip (-sharpe_quintic_derivative (v_abs (dz)), v_bits (dz));
}

/* The four corners of a position's cell in x and y, in row-major order. */
typedef struct
{
  vuint xy_hash[4];
  SharpeVector2 fraction; /* from the first corner to the position */
} SharpeCellCorners;

SHARPE_INLINE SharpeCellCorners
sharpe_get_cell_corners (SHARPE_CONST SharpeOctave *octave,
                         SharpeLatticePosition position, SharpeHash hash)
{
  SharpeCellCorners corners;
  vuint x_hash[3];
  vuint y_hash[3];

  sharpe_hash_axis_neighbors (octave, 0, position.x.cell, hash, x_hash);
  sharpe_hash_axis_neighbors (octave, 1, position.y.cell, hash, y_hash);
  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    corners.xy_hash[n] = sharpe_combine_axis_hashes (
        x_hash[1 + (n & 1)], y_hash[1 + (n >> 1)], hash);
  corners.fraction.x = position.x.fraction;
  corners.fraction.y = position.y.fraction;
  return corners;
}

/* Returns the vector from corner number index, 0 to 3, to the position. */
SHARPE_INLINE SharpeVector2
sharpe_get_corner_offset (SharpeVector2 fraction, int index)
{
  SharpeVector2 offset
      = { fraction.x - (float)(index & 1), fraction.y - (float)(index >> 1) };

  return offset;
}
