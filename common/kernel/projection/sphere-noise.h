/* Samples the bases, gullies and domain warp on the surface of a sphere.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/evaluate.h"
#include "sphere.h"

/* The lattices' axes are the planet's. Derivatives and displacements have two
 * components, east and south, so the fractals and gullies apply unchanged. All
 * of them turn with the tangent frame, so they are smooth at the poles, where
 * that frame is not. */

/* The deviation of Perlin noise over that of its derivative along one axis. */
#define SHARPE_CURL_GAIN 0.33F

/* 1 over the root of the integral of a Gabor window's square along one axis: it
 * gives three dimensions the variance of two. */
#define SHARPE_SOLID_GABOR_GAIN 0.856F

/* The noise's input: a point in space, and the surface through it. */
typedef struct
{
  SharpeVector3 position;  /* in pixels from the planet's center */
  SharpeTangents tangents; /* unit vectors in the stretched lattice */
  vfloat south_scale;      /* their length south for a unit east, in space */
} SharpeSurfacePoint;

/* stretch is the cell size along the equator over that along the axis. */
SHARPE_INLINE SharpeSurfacePoint
sharpe_init_surface_point (const SharpeSpherePoint *point, float radius,
                           float stretch)
{
  SharpeVector3 zero = { 0 };
  SharpeSurfacePoint surface
      = { sharpe_fma3 (point->direction, v_splat (radius), zero),
          point->tangents, v_splat (1.0F) };

  if (stretch != 1.0F)
    {
      SharpeVector3 south = point->tangents.down;

      south.x *= 1.0F / stretch;
      south.y *= 1.0F / stretch;
      surface.south_scale = v_sqrt (sharpe_dot3 (south, south));
      surface.tangents.down
          = sharpe_fma3 (south, 1.0F / surface.south_scale, zero);
    }
  return surface;
}

SHARPE_INLINE SharpeCoordinate
sharpe_offset_from_origin (SHARPE_CONST SharpeAxis *axis, vfloat cells)
{
  SharpeFixed origin = { v_splat_uint ((uint32_t)(axis->origin >> 32)),
                         v_splat_uint ((uint32_t)axis->origin) };

  return sharpe_coordinate_shift (sharpe_split_fixed (origin), cells);
}

/* Returns position, which is in pixels, in an octave's cells. */
SHARPE_INLINE SharpeVector3
sharpe_scale_to_cells (SHARPE_CONST SharpeOctave *octave,
                       SharpeVector3 position)
{
  SharpeVector3 cells = { position.x * octave->cells_per_x[0],
                          position.y * octave->cells_per_x[0],
                          position.z * octave->cells_per_y[1] };

  return cells;
}

/* cells is relative to the planet's center. */
SHARPE_INLINE SharpeLatticePosition
sharpe_locate_in_space (SHARPE_CONST SharpeOctave *octave, SharpeVector3 cells)
{
  SharpeLatticePosition position
      = { sharpe_offset_from_origin (&octave->axis[0], cells.x),
          sharpe_offset_from_origin (&octave->axis[1], cells.y),
          sharpe_offset_from_origin (&octave->axis[2], cells.z) };

  return position;
}

/* An impulse of Gabor noise in three dimensions. */
typedef struct
{
  SharpeVector3 offset;      /* from its cell's corner, in [0, 1] */
  SharpeVector3 wave_vector; /* in turns per cell */
  vfloat phase;              /* in turns */
} SharpeSolidImpulse;

/* Returns the coordinate of a point of cell, from the planet's center. */
SHARPE_INLINE vfloat
sharpe_get_planet_coordinate (SHARPE_CONST SharpeAxis *axis, vint cell,
                              vfloat fraction)
{
  SharpeCoordinate origin = sharpe_offset_from_origin (axis, v_splat (0.0F));

  return v_to_float ((vint)((vuint)cell - (vuint)origin.cell))
         + (fraction - origin.fraction);
}

/* Returns the impulse of cell (i, j, k). Its wave vector lies in the tangent
 * plane at the impulse, so that the kernel is the same for every pixel. */
SHARPE_INLINE SharpeSolidImpulse
sharpe_hash_solid_impulse (SHARPE_CONST SharpeField *field,
                           SHARPE_CONST SharpeOctave *octave, vint i, vint j,
                           vint k)
{
  vuint cell_hash = sharpe_combine_axis_hashes (
      sharpe_hash_gabor_axis (octave, 0, i, 0),
      sharpe_hash_gabor_axis (octave, 1, j, 0)
          ^ sharpe_hash_gabor_axis (octave, 2, k, 0),
      SHARPE_HASH_MODERN);
  SharpeSlicePair slices = sharpe_get_plane_slices (octave);
  SharpeImpulse flat = sharpe_hash_impulse (field, octave, cell_hash, &slices);
  SharpeVector3 offset
      = { flat.offset.x, flat.offset.y,
          sharpe_hash_uniform (cell_hash, v_splat_uint (0x27d4eb2fU), 1.0F,
                               v_splat (0.5F), SHARPE_HASH_MODERN) };
  SharpeVector2 equatorial
      = { sharpe_get_planet_coordinate (&octave->axis[0], i, offset.x),
          sharpe_get_planet_coordinate (&octave->axis[1], j, offset.y) };
  SharpeVector2 longitude = sharpe_normalize_regularized (equatorial, 1e-12F);
  SharpeVector2 meridional
      = { sharpe_dot2 (equatorial, longitude),
          sharpe_get_planet_coordinate (&octave->axis[2], k, offset.z) };
  SharpeVector2 latitude = sharpe_normalize_regularized (meridional, 1e-12F);
  SharpeTangents tangents
      = sharpe_get_compass_tangents (longitude, latitude.x, latitude.y);
  SharpeVector3 zero = { 0 };
  SharpeSolidImpulse impulse
      = { offset,
          sharpe_move_along_tangents (&tangents, zero, flat.wave_vector),
          flat.phase };

  return impulse;
}

/* from_cell runs from the corner of the impulse's cell to the position. */
SHARPE_INLINE void
sharpe_accumulate_solid_kernel (SharpeGaborSum *sum,
                                const SharpeSolidImpulse *impulse,
                                SharpeVector3 from_cell)
{
  SharpeVector3 offset
      = { from_cell.x - impulse->offset.x, from_cell.y - impulse->offset.y,
          from_cell.z - impulse->offset.z };
  vfloat window
      = sharpe_compute_window (sharpe_compute_window_base (offset.x)
                               * sharpe_compute_window_base (offset.y)
                               * sharpe_compute_window_base (offset.z))
        * SHARPE_SOLID_GABOR_GAIN;
  SharpeVector2 wave = sharpe_compute_carrier (
      sharpe_dot3 (offset, impulse->wave_vector) + impulse->phase);

  sum->real.n = v_fma (window, wave.x, sum->real.n);
  sum->imaginary.n = v_fma (window, wave.y, sum->imaginary.n);
}

/* Gabor noise has only additive fractals, so this has no derivatives. */
SHARPE_INLINE SharpeSample
sharpe_sample_gabor_in_space (SHARPE_CONST SharpeField *field,
                              SHARPE_CONST SharpeOctave *octave,
                              SharpeLatticePosition position, bool is_phasor)
{
  const int side = 2 * SHARPE_GABOR_RADIUS + 1;
  SharpeGaborSum sum = { 0 };

  SHARPE_NO_UNROLL
  for (int n = 0; n < side * side * side; n++)
    {
      int i = n % side - SHARPE_GABOR_RADIUS;
      int j = n / side % side - SHARPE_GABOR_RADIUS;
      int k = n / (side * side) - SHARPE_GABOR_RADIUS;
      SharpeVector3 from_cell
          = { position.x.fraction - (float)i, position.y.fraction - (float)j,
              position.z.fraction - (float)k };
      SharpeSolidImpulse impulse = sharpe_hash_solid_impulse (
          field, octave, sharpe_cell_add (position.x.cell, v_splat_int (i)),
          sharpe_cell_add (position.y.cell, v_splat_int (j)),
          sharpe_cell_add (position.z.cell, v_splat_int (k)));

      sharpe_accumulate_solid_kernel (&sum, &impulse, from_cell);
    }
  return sharpe_finish_gabor_sum (sum, is_phasor);
}

/* Samples a signed basis. dx and dy are along tangents, and dz is 0. */
SHARPE_INLINE SharpeSample
sharpe_sample_basis_in_space (SHARPE_CONST SharpeField *field,
                              SHARPE_CONST SharpeOctave *octave,
                              SharpeVector3 cells,
                              const SharpeTangents *tangents, SharpeBasis basis,
                              SharpeHash hash)
{
  if (basis == SHARPE_BASIS_GABOR || basis == SHARPE_BASIS_PHASOR)
    return sharpe_sample_gabor_in_space (field, octave,
                                         sharpe_locate_in_space (octave, cells),
                                         basis == SHARPE_BASIS_PHASOR);
  if (!sharpe_basis_has_slices (basis))
    {
      SharpeVector3 zero = { 0 };

      cells
          = sharpe_fma3 (cells, v_splat (SHARPE_SIMPLEX_CUBES_PER_CELL), zero);
    }

  SharpeLatticePosition position = sharpe_locate_in_space (octave, cells);
  SharpeSlicePair slices = sharpe_hash_slices (field, octave, position.z, hash);
  SharpeSample sample = sharpe_sample_basis_in_slices (field, octave, position,
                                                       &slices, basis, hash);
  SharpeVector3 gradient = { sample.dx, sample.dy, sample.dz };
  SharpeVector2 tangential = sharpe_project_on_tangents (tangents, gradient);
  SharpeSample projected
      = { sample.n, tangential.x, tangential.y, v_splat (0.0F) };

  return projected;
}

SHARPE_INLINE vfloat
sharpe_sample_cellular_in_space (SHARPE_CONST SharpeField *field,
                                 SHARPE_CONST SharpeOctave *octave,
                                 SharpeVector3 cells,
                                 const SharpeSurfacePoint *surface,
                                 SharpeFeature feature)
{
  SharpeVector3 zero = { 0 };
  /* Edge distances are lengths in space, not in the stretched lattice. */
  SharpeTangents tangents
      = { surface->tangents.right,
          sharpe_fma3 (surface->tangents.down, surface->south_scale, zero) };

  return sharpe_sample_any_cellular (field, octave,
                                     sharpe_locate_in_space (octave, cells),
                                     &tangents, feature);
}

/* Returns the domain warp's displacement in space, in pixels. It is the curl of
 * one noise: two independent noises for east and south would tear the poles. */
SHARPE_INLINE SharpeVector3
sharpe_compute_curl_displacement (SHARPE_CONST SharpeField *field,
                                  SharpeVector3 position,
                                  const SharpeTangents *tangents)
{
  SharpeVector2 gradient = { 0 };
  SharpeVector3 zero = { 0 };

  SHARPE_NO_UNROLL
  for (int n = 0; n < field->warp_count; n++)
    {
      SHARPE_CONST SharpeOctave *octave = &field->warp[0][n];

      sharpe_accumulate_gradient (
          &gradient,
          sharpe_sample_basis_in_space (
              field, octave, sharpe_scale_to_cells (octave, position), tangents,
              SHARPE_BASIS_PERLIN, SHARPE_HASH_MODERN),
          v_splat (octave->weight * octave->fade * SHARPE_CURL_GAIN));
    }

  SharpeVector2 curl = { gradient.y, -gradient.x };

  return sharpe_move_along_tangents (tangents, zero, curl);
}

/* The phasors of a cell's eight corners are those of its two z slices. */
SHARPE_INLINE void
sharpe_add_gully_octave_in_space (SHARPE_CONST SharpeField *field,
                                  SHARPE_CONST SharpeOctave *octave,
                                  const SharpeSurfacePoint *surface,
                                  SharpeGullyState *gullies)
{
  SharpeLatticePosition position = sharpe_locate_in_space (
      octave, sharpe_scale_to_cells (octave, surface->position));
  SharpeCellCorners corners
      = sharpe_get_cell_corners (octave, position, SHARPE_HASH_MODERN);
  SharpeSlicePair slices
      = sharpe_hash_slices (field, octave, position.z, SHARPE_HASH_MODERN);
  SharpeVector2 wave_vector = sharpe_get_wave_vector (gullies);
  SharpeVector3 zero = { 0 };
  SharpeVector3 in_space
      = sharpe_move_along_tangents (&surface->tangents, zero, wave_vector);
  SharpeVector2 in_slice = { in_space.x, in_space.y };
  SharpeVector2 phasor[2];

  SHARPE_UNROLL
  for (int n = 0; n < 2; n++)
    phasor[n] = sharpe_sample_phasor_noise (&corners, slices.slice[n].key[0],
                                            slices.slice[n].dz * in_space.z,
                                            in_slice);
  sharpe_update_gully_state (
      octave, wave_vector,
      sharpe_mix2 (phasor[0], phasor[1], v_cubic (position.z.fraction)),
      gullies);
}

/* Returns noise in about [-1, 1] that makes climate zones irregular. Its
 * features scale with the planet, and its seed is the field's. */
SHARPE_INLINE vfloat
sharpe_sample_climate_noise (SHARPE_CONST SharpeField *field,
                             const SharpeSpherePoint *point)
{
  SharpeVector3 offset = { v_splat (17.3F), v_splat (-41.7F), v_splat (29.1F) };
  SharpeVector3 cells = sharpe_fma3 (point->direction, v_splat (2.6F), offset);
  vfloat sum = v_splat (0.0F);
  float weight = 0.7F;

  SHARPE_NO_UNROLL
  for (int n = 0; n < 6; n++, weight *= 0.6F)
    {
      SharpeVector3 rotated
          = sharpe_simplex_reflect (cells, SHARPE_SIMPLEX_REFLECTION_FACTOR);

      sum = v_fma (sharpe_sample_basis_in_space (
                       field, &field->octave[0], cells, &point->tangents,
                       SHARPE_BASIS_VALUE, SHARPE_HASH_MODERN)
                       .n,
                   weight, sum);
      cells = sharpe_fma3 (rotated, v_splat (2.3F), offset);
    }
  return sum;
}

/* Returns whether octaves only add a function of their value to the sum. */
SHARPE_INLINE bool
sharpe_field_is_plain_sum (SHARPE_CONST SharpeField *field)
{
  return sharpe_fractal_is_additive (field->fractal.kind)
         && !sharpe_field_tracks_ridges (field);
}
