/* Gabor noise (Lagae, Lefebvre, Drettakis and Dutre 2009), and its phasor form
 * (Tricard, Efremov, Zanni, Neyret, Martinez and Lefebvre 2019).
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "value.h"

/* Each cell holds one impulse, whose kernel is a window times a complex wave.
 * Gabor noise is the real part of the sum of the kernels; phasor noise is the
 * cosine of its argument. Window and wave are both products of a function of x
 * and one of y, which the CPU's fast path relies on. */

/* The half width of a kernel's square support, in cells. */
#define SHARPE_GABOR_RADIUS 2

/* Gives Gabor noise a standard deviation of 0.24, near that of Perlin noise. */
#define SHARPE_GABOR_GAIN 0.25F

/* Fades the phasor form where the sum is too small to have an argument. */
#define SHARPE_PHASOR_EPSILON 0.002F

#define SHARPE_TAU 6.2831853F

typedef struct
{
  SharpeVector2 offset;      /* from its cell's corner, in [0, 1] */
  SharpeVector2 wave_vector; /* in turns per cell */
  vfloat phase;              /* in turns */
  vfloat phase_derivative;   /* with respect to z */
} SharpeImpulse;

/* The real and imaginary parts of a sum of kernels, with their derivatives. */
typedef struct
{
  SharpeSample real;
  SharpeSample imaginary;
} SharpeGaborSum;

/* Returns (cos, sin) of an angle in turns, within 2e-5. Unlike
 * sharpe_compute_sincos it is continuous, as a normal map needs. */
SHARPE_INLINE SharpeVector2
sharpe_compute_carrier (vfloat turns)
{
  vfloat t = sharpe_reduce_angle (turns);
  vfloat t2 = t * t;
  vfloat even = v_fma (v_fma (t2, -21.898660F, 59.282211F), t2, -85.371990F);
  vfloat odd = v_fma (v_fma (t2, -32.014447F, 66.090138F), t2, -64.787018F);
  SharpeVector2 carrier
      = { v_fma (v_fma (v_fma (even, t2, 64.936759F), t2, -19.739196F), t2,
                 1.0F),
          v_fma (odd, t2, 25.132361F) * (t * (0.25F - t2)) };

  return carrier;
}

/* Returns 1 - (offset / SHARPE_GABOR_RADIUS)^2, or 0 outside the support. */
SHARPE_INLINE vfloat
sharpe_compute_window_base (vfloat offset)
{
  const float scale = -1.0F / (SHARPE_GABOR_RADIUS * SHARPE_GABOR_RADIUS);

  return v_max (v_fma (offset * offset, scale, 1.0F), 0.0F);
}

/* The cube of the base is close to a Gaussian, but has a compact support. */
SHARPE_INLINE vfloat
sharpe_compute_window (vfloat base)
{
  return base * base * base;
}

/* Only the phase depends on z: value noise moves it by up to half a turn. */
SHARPE_INLINE SharpeImpulse
sharpe_hash_impulse (SHARPE_CONST SharpeField *field,
                     SHARPE_CONST SharpeOctave *octave, vuint xy_hash,
                     const SharpeSlicePair *slices)
{
  const SharpeHash hash = SHARPE_HASH_MODERN;
  SHARPE_CONST uint32_t *key = octave->z_invariant_keys.key;
  SharpeSample phase_shift = sharpe_hash_value_corner (xy_hash, slices, hash);
  SharpeVector2 direction = sharpe_compute_carrier (
      sharpe_hash_uniform (xy_hash, v_splat_uint (key[2]), field->gabor.spread,
                           v_splat (field->gabor.orientation), hash));
  SharpeImpulse impulse
      = { { sharpe_hash_uniform (xy_hash, v_splat_uint (key[0]), 1.0F,
                                 v_splat (0.5F), hash),
            sharpe_hash_uniform (xy_hash, v_splat_uint (key[1]), 1.0F,
                                 v_splat (0.5F), hash) },
          { direction.x * octave->waves_per_cell[0],
            direction.y * -octave->waves_per_cell[1] },
          sharpe_hash_uniform (xy_hash, v_splat_uint (0x846ca68bU), 1.0F,
                               0.5F * phase_shift.n, hash),
          0.5F * phase_shift.dz };

  return impulse;
}

/* Adds window * wave to *part. gradient is the window's, and quadrature is the
 * window times the derivative of wave with respect to the phase. */
SHARPE_INLINE void
sharpe_accumulate_kernel_part (SharpeSample *part, const SharpeImpulse *impulse,
                               vfloat window, SharpeVector2 gradient,
                               vfloat wave, vfloat quadrature)
{
  part->n = v_fma (window, wave, part->n);
  part->dx = v_fma (gradient.x, wave,
                    v_fma (quadrature, impulse->wave_vector.x, part->dx));
  part->dy = v_fma (gradient.y, wave,
                    v_fma (quadrature, impulse->wave_vector.y, part->dy));
  part->dz = v_fma (quadrature, impulse->phase_derivative, part->dz);
}

/* offset runs from the impulse to the position, in cells. */
SHARPE_INLINE void
sharpe_accumulate_kernel (SharpeGaborSum *sum, const SharpeImpulse *impulse,
                          SharpeVector2 offset)
{
  const float scale = -6.0F / (SHARPE_GABOR_RADIUS * SHARPE_GABOR_RADIUS);
  vfloat x_base = sharpe_compute_window_base (offset.x);
  vfloat y_base = sharpe_compute_window_base (offset.y);
  vfloat base = x_base * y_base;
  vfloat window = sharpe_compute_window (base);
  vfloat factor = base * base * scale;
  SharpeVector2 gradient
      = { factor * y_base * offset.x, factor * x_base * offset.y };
  SharpeVector2 wave = sharpe_compute_carrier (
      sharpe_dot2 (offset, impulse->wave_vector) + impulse->phase);

  sharpe_accumulate_kernel_part (&sum->real, impulse, window, gradient, wave.x,
                                 window * -SHARPE_TAU * wave.y);
  sharpe_accumulate_kernel_part (&sum->imaginary, impulse, window, gradient,
                                 wave.y, window * SHARPE_TAU * wave.x);
}

/* Returns the noise for a complete sum. */
SHARPE_INLINE SharpeSample
sharpe_finish_gabor_sum (SharpeGaborSum sum, bool is_phasor)
{
  SharpeSample re = sum.real;
  SharpeSample im = sum.imaginary;
  SharpeSample gabor = { re.n * SHARPE_GABOR_GAIN, re.dx * SHARPE_GABOR_GAIN,
                         re.dy * SHARPE_GABOR_GAIN, re.dz * SHARPE_GABOR_GAIN };

  if (!is_phasor)
    return gabor;

  vfloat other_terms = v_fma (im.n, im.n, SHARPE_PHASOR_EPSILON);
  vfloat gain = 1.0F / v_sqrt (v_fma (re.n, re.n, other_terms));
  vfloat per_real = gain * gain * gain * other_terms;
  vfloat per_imaginary = gain * gain * gain * -re.n * im.n;
  SharpeSample phasor
      = { re.n * gain, v_fma (re.dx, per_real, im.dx * per_imaginary),
          v_fma (re.dy, per_real, im.dy * per_imaginary),
          v_fma (re.dz, per_real, im.dz * per_imaginary) };

  return phasor;
}

/* Returns the hash along axis of the cell offset cells from cell. */
SHARPE_INLINE vuint
sharpe_hash_gabor_axis (SHARPE_CONST SharpeOctave *octave, int axis, vint cell,
                        int offset)
{
  return sharpe_hash_axis (
      octave, axis,
      sharpe_wrap_index (&octave->axis[axis],
                         sharpe_cell_add (cell, v_splat_int (offset))),
      SHARPE_HASH_MODERN);
}

SHARPE_INLINE SharpeSample
sharpe_sample_gabor (SHARPE_CONST SharpeField *field,
                     SHARPE_CONST SharpeOctave *octave,
                     SharpeLatticePosition position,
                     const SharpeSlicePair *slices, bool is_phasor)
{
  SharpeGaborSum sum = { 0 };

  SHARPE_NO_UNROLL
  for (int j = -SHARPE_GABOR_RADIUS; j <= SHARPE_GABOR_RADIUS; j++)
    {
      vuint y_hash = sharpe_hash_gabor_axis (octave, 1, position.y.cell, j);

      SHARPE_NO_UNROLL
      for (int i = -SHARPE_GABOR_RADIUS; i <= SHARPE_GABOR_RADIUS; i++)
        {
          SharpeImpulse impulse = sharpe_hash_impulse (
              field, octave,
              sharpe_combine_axis_hashes (
                  sharpe_hash_gabor_axis (octave, 0, position.x.cell, i),
                  y_hash, SHARPE_HASH_MODERN),
              slices);
          SharpeVector2 offset
              = { position.x.fraction - (float)i - impulse.offset.x,
                  position.y.fraction - (float)j - impulse.offset.y };

          sharpe_accumulate_kernel (&sum, &impulse, offset);
        }
    }
  return sharpe_finish_gabor_sum (sum, is_phasor);
}
