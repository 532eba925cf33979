/* Positions in an octave's lattice, and how pixels map to them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "field.h"
#include "kernel/simd/fixed-point.h"
#include "kernel/simd/vector.h"

/* The largest displacement, in cells. It keeps cell indices exact as floats,
 * and only cells far smaller than a pixel exceed it. */
#define SHARPE_MAX_DISPLACEMENT 0x1p20F

/* The first lane's pixel, at full resolution and with the offset added. The
 * other lanes follow to its right. */
typedef struct
{
  int64_t x;
  int64_t y;
} SharpePixel;

typedef struct
{
  SharpeCoordinate x;
  SharpeCoordinate y;
  SharpeCoordinate z; /* unused on a plane that is parallel to the z slices */
} SharpeLatticePosition;

/* How a curved surface passes through a lattice position: the displacement, in
 * cells, per unit of length to the right and down in its tangent plane.
 *
 * Functions take a pointer to it, which is SHARPE_FLAT on the image plane. It
 * is constant after inlining, so neither case pays for the other. */
typedef struct
{
  SharpeVector3 right;
  SharpeVector3 down;
} SharpeTangents;

#define SHARPE_FLAT ((const SharpeTangents *)0)

/* A noise value and its derivatives with respect to the lattice position. The
 * compiler drops the work for those that a caller does not read. */
typedef struct
{
  vfloat n;
  vfloat dx;
  vfloat dy;
  vfloat dz;
} SharpeSample;

SHARPE_INLINE SharpeSample
sharpe_sample_scale (SharpeSample sample, float gain, float derivative_gain)
{
  SharpeSample scaled
      = { sample.n * gain, sample.dx * derivative_gain,
          sample.dy * derivative_gain, sample.dz * derivative_gain };

  return scaled;
}

/* Returns the components of v along the two tangents. */
SHARPE_INLINE SharpeVector2
sharpe_project_on_tangents (const SharpeTangents *tangents, SharpeVector3 v)
{
  SharpeVector2 projected
      = { sharpe_dot3 (v, tangents->right), sharpe_dot3 (v, tangents->down) };

  return projected;
}

/* Returns origin, moved by displacement along the two tangents. */
SHARPE_INLINE SharpeVector3
sharpe_move_along_tangents (const SharpeTangents *tangents,
                            SharpeVector3 origin, SharpeVector2 displacement)
{
  return sharpe_fma3 (tangents->right, displacement.x,
                      sharpe_fma3 (tangents->down, displacement.y, origin));
}

SHARPE_INLINE uint64_t
sharpe_axis_evaluate (SHARPE_CONST SharpeAxis *axis, SharpePixel pixel)
{
  return axis->origin + axis->per_x * (uint64_t)pixel.x
         + axis->per_y * (uint64_t)pixel.y;
}

SHARPE_INLINE SharpeFixed
sharpe_locate_on_axis (SHARPE_CONST SharpeAxis *axis, SharpePixel pixel,
                       int sample_spacing)
{
  return sharpe_fixed_make_sequence (sharpe_axis_evaluate (axis, pixel),
                                     axis->per_x * (uint64_t)sample_spacing);
}

SHARPE_INLINE SharpeLatticePosition
sharpe_locate_pixel (SHARPE_CONST SharpeOctave *octave, SharpePixel pixel,
                     int sample_spacing)
{
  SharpeLatticePosition position;

  position.x = sharpe_split_fixed (
      sharpe_locate_on_axis (&octave->axis[0], pixel, sample_spacing));
  position.y = sharpe_split_fixed (
      sharpe_locate_on_axis (&octave->axis[1], pixel, sample_spacing));
  position.z = sharpe_split_fixed (
      sharpe_locate_on_axis (&octave->axis[2], pixel, sample_spacing));
  return position;
}

SHARPE_INLINE vfloat
sharpe_project_displacement (SHARPE_CONST SharpeAxis *axis,
                             SharpeVector2 displacement)
{
  return v_fma (displacement.x, axis->per_displacement[0],
                displacement.y * axis->per_displacement[1]);
}

SHARPE_INLINE SharpeVector2
sharpe_limit_displacement (SharpeVector2 displacement)
{
  SharpeVector2 limited = {
    v_clamp (displacement.x, -SHARPE_MAX_DISPLACEMENT, SHARPE_MAX_DISPLACEMENT),
    v_clamp (displacement.y, -SHARPE_MAX_DISPLACEMENT, SHARPE_MAX_DISPLACEMENT)
  };

  return limited;
}

/* Moves position by displacement, in cells, within the image plane. has_slices
 * tells whether that plane is parallel to the lattice's x and y axes. */
SHARPE_INLINE SharpeLatticePosition
sharpe_displace_position (SHARPE_CONST SharpeOctave *octave,
                          SharpeLatticePosition position,
                          SharpeVector2 displacement, bool has_slices)
{
  SharpeVector2 offset = sharpe_limit_displacement (displacement);

  if (!has_slices)
    {
      SharpeVector2 in_plane = offset;

      offset.x = sharpe_project_displacement (&octave->axis[0], in_plane);
      offset.y = sharpe_project_displacement (&octave->axis[1], in_plane);
      position.z = sharpe_coordinate_shift (
          position.z, sharpe_project_displacement (&octave->axis[2], in_plane));
    }
  position.x = sharpe_coordinate_shift (position.x, offset.x);
  position.y = sharpe_coordinate_shift (position.y, offset.y);
  return position;
}

/* Returns the floor modulo of an integer of up to a few million. inverse is
 * 1 / period. */
SHARPE_INLINE vint
sharpe_modulo (vfloat integer, int period, float inverse)
{
  /* Adding a half keeps the quotient clear of integers. */
  vfloat quotient = v_floor (v_fma (integer, inverse, 0.5F * inverse));

  return v_to_int (v_fma (quotient, -(float)period, integer));
}

/* Returns cell modulo the axis's period, if it has one. */
SHARPE_INLINE vint
sharpe_wrap_index (SHARPE_CONST SharpeAxis *axis, vint cell)
{
  if (axis->period == 0)
    return cell;
  return sharpe_modulo (v_to_float (cell), axis->period, axis->inverse_period);
}
