/* The feature points of cellular noise, one in each lattice cell.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "blend.h"

typedef struct
{
  SharpeVector3 at;
  vfloat cell_value; /* random, in [0, 1] */
} SharpeFeaturePoint;

/* Returns the largest offset of a point from its cell's center along one axis,
 * plus a margin for rounding. */
SHARPE_INLINE float
sharpe_get_max_jitter (SharpeCellularParams cellular)
{
  return cellular.jitter
             * (cellular.cells == SHARPE_CELLS_FAST ? 1.0F / 6.0F : 0.5F)
         + 1e-4F;
}

SHARPE_INLINE vfloat
sharpe_apply_jitter (SharpeCellularParams cellular, vuint xy_hash, vuint key,
                     vfloat center, SharpeHash hash)
{
  if (cellular.cells != SHARPE_CELLS_FAST)
    return sharpe_hash_uniform (xy_hash, key, cellular.jitter, center, hash);

  /* Brian Sharpe's weighting moves points towards the limit of their range. */
  vfloat u = sharpe_hash_uniform (xy_hash, key, 2.0F, v_splat (0.0F), hash);
  vfloat sign = v_select (u == 0.0F, 0.0F, v_flip (v_splat (1.0F), v_bits (u)));

  return v_fma (u * u * u - sign, cellular.jitter * (1.0F / 6.0F), center);
}

/* For SHARPE_CELLS_PLANE: interpolates a point's coordinate between those of
 * two z slices. Each cell has a random phase in z, so that the points do not
 * all stop at once. */
SHARPE_INLINE vfloat
sharpe_interpolate_jitter (SharpeCellularParams cellular,
                           SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                           int axis, vfloat center, SharpeHash hash)
{
  SHARPE_CONST SharpeZSlice *slices = octave->z_slice;
  vfloat time = sharpe_hash_uniform (
      xy_hash, v_splat_uint (octave->z_invariant_keys.key[2]), 1.0F,
      v_splat (slices[0].dz), hash);
  vuint next_key = v_select_uint (time * (slices[0].dz - slices[1].dz) > 0.0F,
                                  v_splat_uint (slices[1].key[axis]),
                                  v_splat_uint (slices[2].key[axis]));

  return v_mix (
      sharpe_hash_uniform (xy_hash, v_splat_uint (slices[0].key[axis]),
                           cellular.jitter, center, hash),
      sharpe_hash_uniform (xy_hash, next_key, cellular.jitter, center, hash),
      v_smoothstep (v_abs (time)));
}

/* Returns the point of the cell that has xy_hash and lies in slice. center is
 * the cell's center in x and y; z is relative to the sampled position. */
SHARPE_INLINE SharpeFeaturePoint
sharpe_generate_feature_point (SharpeCellularParams cellular,
                               SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                               SharpeLaneSlice slice, SharpeVector2 center,
                               SharpeHash hash)
{
  SharpeFeaturePoint point;

  if (cellular.cells == SHARPE_CELLS_PLANE)
    {
      point.at.x = sharpe_interpolate_jitter (cellular, octave, xy_hash, 0,
                                              center.x, hash);
      point.at.y = sharpe_interpolate_jitter (cellular, octave, xy_hash, 1,
                                              center.y, hash);
      point.at.z = v_splat (0.0F);
      point.cell_value = sharpe_hash_cell_value (
          xy_hash, v_splat_uint (octave->z_invariant_keys.key[0]));
      return point;
    }
  point.at.x
      = sharpe_apply_jitter (cellular, xy_hash, slice.key[0], center.x, hash);
  point.at.y
      = sharpe_apply_jitter (cellular, xy_hash, slice.key[1], center.y, hash);
  point.at.z
      = sharpe_apply_jitter (cellular, xy_hash, slice.key[2], -slice.dz, hash);
  point.cell_value = sharpe_hash_cell_value (xy_hash, slice.key[0]);
  return point;
}

SHARPE_INLINE int
sharpe_count_slices (SharpeCellularParams cellular)
{
  return cellular.cells == SHARPE_CELLS_PLANE ? 1 : SHARPE_MAX_SLICES;
}

/* Returns a lower bound on the distance in z to the points of a slice whose
 * center is dz away. */
SHARPE_INLINE vfloat
sharpe_get_slice_distance (SharpeCellularParams cellular, vfloat dz)
{
  return cellular.cells == SHARPE_CELLS_PLANE
             ? v_splat (0.0F)
             : v_max (v_abs (dz) - sharpe_get_max_jitter (cellular), 0.0F);
}
