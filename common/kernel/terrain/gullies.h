/* Gully noise: stripes that run downhill and branch, with no simulation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/noise/blend.h"
#include "kernel/noise/fractal.h"

/* After an idea of Clay John, Fewes and Rune Skovbo Johansen. Each octave is
 * phasor noise whose stripes follow the gradient. Their own gradient is added
 * to it, so the next octave's stripes branch off them. On ridges and valley
 * floors the gradient has no direction, and a mask fades the stripes to the
 * ridge value there.
 *
 * Gradients and ridge values are in units that make 1 a typical magnitude. */

#define SHARPE_GULLIES_PER_CELL 1.15F
#define SHARPE_GULLY_HEIGHT 0.55F /* relative to a summit's ridge value */
#define SHARPE_GULLY_ONSET 0.4F   /* 1 / the gradient at which the mask is 1 */
#define SHARPE_BRANCH_ONSET 1.2F
#define SHARPE_BRANCH_GAIN 1.4F
#define SHARPE_CREASE_WIDTH 0.6F
#define SHARPE_LOWLAND_AMPLITUDE 0.35F
#define SHARPE_BASIN_BIAS 0.35F

/* Adds a fractal octave, of the given weight, to the gradient and ridge value
 * that steer the gullies. */
SHARPE_INLINE void
sharpe_accumulate_erosion_inputs (SharpeFractalParams fractal,
                                  SHARPE_CONST SharpeOctave *octave,
                                  SharpeFractalState *state,
                                  SharpeSample sample, vfloat weight)
{
  SharpeFractal kind = (SharpeFractal)fractal.kind;
  SharpeTerm term = sharpe_fractal_compute_term (kind, sample.n);
  vfloat gain = term.derivative * weight * octave->gradient_weight;

  state->ridge_value = v_fma (weight * octave->ridge_weight,
                              term.value - fractal.mean, state->ridge_value);
  /* Such an octave's samples need not have derivatives. */
  if (octave->gradient_weight == 0.0F)
    return;

  /* At the crease of |n| the gradient has to pass through 0, not jump. */
  if (sharpe_fractal_uses_abs (kind))
    gain *= v_min (v_abs (sample.n) * (1.0F / SHARPE_CREASE_WIDTH), 1.0F);
  state->gradient.x = v_fma (gain, sample.dx, state->gradient.x);
  state->gradient.y = v_fma (gain, sample.dy, state->gradient.y);
}

/* Returns 1 - (1 - x)^2 up to x = 1, and 1 beyond. */
SHARPE_INLINE vfloat
sharpe_ease_out (vfloat x)
{
  vfloat complement = v_max (1.0F - x, 0.0F);

  return v_fma (-complement, complement, 1.0F);
}

/* The state of a pixel's gully loop. */
typedef struct
{
  vfloat height;
  vfloat ridge_value; /* -1 on a valley floor to 1 on a ridge */
  vfloat mask;        /* the weight, 0 to 1, of the next octave's stripes */
  vfloat amplitude;   /* smaller in the lowlands */
  vfloat bias;        /* levels basins and steepens summits */
  SharpeVector2 gradient;
} SharpeGullyState;

SHARPE_INLINE SharpeGullyState
sharpe_init_gully_state (const SharpeFractalState *state)
{
  SharpeVector2 gradient = { state->gradient.x, state->gradient.y };
  vfloat ridge_value
      = state->ridge_value
        * v_rsqrt (v_fma (state->ridge_value, state->ridge_value, 1.0F));
  SharpeGullyState gullies = {
    .height = state->sum,
    .ridge_value = ridge_value,
    .mask = sharpe_ease_out (v_sqrt (sharpe_dot2 (gradient, gradient))
                             * SHARPE_GULLY_ONSET),
    .amplitude = v_mix (SHARPE_LOWLAND_AMPLITUDE, 1.0F,
                        v_smoothstep (v_fma (ridge_value, 0.6F, 0.55F))),
    .bias = ridge_value * ridge_value * SHARPE_BASIN_BIAS,
    .gradient = sharpe_normalize_regularized (gradient, 0.4F),
  };

  return gullies;
}

/* Returns the next octave's wave vector, in turns per cell. It is perpendicular
 * to the gradient, and shorter where that is too short to have a direction. */
SHARPE_INLINE SharpeVector2
sharpe_get_wave_vector (const SharpeGullyState *gullies)
{
  SharpeVector2 uphill = sharpe_normalize_regularized (gullies->gradient, 0.2F);
  SharpeVector2 wave_vector = { uphill.y * -SHARPE_GULLIES_PER_CELL,
                                uphill.x * SHARPE_GULLIES_PER_CELL };

  return wave_vector;
}

/* Returns a lattice point's random phase, in [-0.5, 0.5] turns. */
SHARPE_INLINE vfloat
sharpe_hash_gully_phase (vuint xy_hash, vuint key)
{
  return sharpe_hash_uniform (xy_hash, key, 1.0F, v_splat (-0.0F),
                              SHARPE_HASH_MODERN);
}

/* Returns the angle, in [-0.5, 0.5] turns, of corner number index. */
SHARPE_INLINE vfloat
sharpe_compute_phasor_angle (vfloat phase, SharpeVector2 fraction, int index,
                             SharpeVector2 wave_vector)
{
  return sharpe_reduce_angle (
      phase
      + sharpe_dot2 (sharpe_get_corner_offset (fraction, index), wave_vector));
}

/* Returns the interpolated (cos, sin) of the angles of a cell's corners. */
SHARPE_INLINE SharpeVector2
sharpe_blend_phasors (const vfloat angle[4], SharpeVector2 fraction)
{
  vfloat x_weight = v_cubic (fraction.x);
  SharpeVector2 phasor[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    phasor[n] = sharpe_compute_reduced_sincos (angle[n]);
  return sharpe_mix2 (sharpe_mix2 (phasor[0], phasor[1], x_weight),
                      sharpe_mix2 (phasor[2], phasor[3], x_weight),
                      v_cubic (fraction.y));
}

/* key selects the random phases. */
SHARPE_INLINE SharpeVector2
sharpe_sample_phasor_noise (const SharpeCellCorners *corners, vuint key,
                            vfloat phase_offset, SharpeVector2 wave_vector)
{
  vfloat angle[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    angle[n] = sharpe_compute_phasor_angle (
        sharpe_hash_gully_phase (corners->xy_hash[n], key) + phase_offset,
        corners->fraction, n, wave_vector);
  return sharpe_blend_phasors (angle, corners->fraction);
}

/* Returns the factor for the next octave's mask: 1 on a stripe's flanks, and 0
 * at its extremes. It falls linearly at ridges, which keeps them sharp, and
 * quadratically at valley floors, which rounds them. */
SHARPE_INLINE vfloat
sharpe_compute_branch_mask (SharpeVector2 phasor)
{
  vfloat flank = v_abs (phasor.y);
  vfloat sharpness
      = sharpe_ease_out (v_fma (flank, 1.4F, v_max (phasor.x, 0.0F) * 2.0F));

  return sharpe_ease_out (flank * sharpness * SHARPE_BRANCH_ONSET);
}

/* Restores a blend's length to 1, except where its terms cancel. */
SHARPE_INLINE SharpeVector2
sharpe_normalize_phasor (SharpeVector2 phasor_sum)
{
  return sharpe_normalize_regularized (phasor_sum, 0.3F);
}

/* Adds an octave, whose normalized phasor noise for wave_vector is phasor. */
SHARPE_INLINE void
sharpe_apply_gully_phasor (SHARPE_CONST SharpeOctave *octave,
                           SharpeVector2 wave_vector, SharpeVector2 phasor,
                           SharpeGullyState *gullies)
{
  /* A constant magnitude keeps branches straight. The sign changes only where
   * the mask is 0. */
  vfloat branch_gain
      = v_flip (v_splat (-SHARPE_BRANCH_GAIN), v_bits (phasor.y));
  vfloat mask = gullies->mask;

  gullies->ridge_value
      = v_mix (gullies->ridge_value, phasor.x * SHARPE_GULLY_HEIGHT,
               mask * octave->fade);
  gullies->height
      = v_fma (v_fma (gullies->ridge_value, gullies->amplitude, gullies->bias),
               octave->weight, gullies->height);
  gullies->gradient.x = v_fma (wave_vector.x, branch_gain, gullies->gradient.x);
  gullies->gradient.y = v_fma (wave_vector.y, branch_gain, gullies->gradient.y);
  /* The middle factor lets finer gullies come closer to the ridges. */
  gullies->mask = mask * v_fma (mask, -0.55F, 1.55F)
                  * sharpe_compute_branch_mask (phasor);
}

SHARPE_INLINE void
sharpe_update_gully_state (SHARPE_CONST SharpeOctave *octave,
                           SharpeVector2 wave_vector, SharpeVector2 phasor_sum,
                           SharpeGullyState *gullies)
{
  sharpe_apply_gully_phasor (octave, wave_vector,
                             sharpe_normalize_phasor (phasor_sum), gullies);
}

SHARPE_INLINE SharpeVector2
sharpe_sample_plane_phasor_noise (SHARPE_CONST SharpeOctave *octave,
                                  SharpeLatticePosition position,
                                  SharpeVector2 wave_vector)
{
  SharpeCellCorners corners
      = sharpe_get_cell_corners (octave, position, SHARPE_HASH_MODERN);

  return sharpe_sample_phasor_noise (
      &corners, v_splat_uint (octave->z_invariant_keys.key[0]), v_splat (-0.0F),
      wave_vector);
}

/* Adds an octave on the image plane. */
SHARPE_INLINE void
sharpe_add_gully_octave (SHARPE_CONST SharpeOctave *octave,
                         SharpeLatticePosition position,
                         SharpeGullyState *gullies)
{
  SharpeVector2 wave_vector = sharpe_get_wave_vector (gullies);

  sharpe_update_gully_state (
      octave, wave_vector,
      sharpe_sample_plane_phasor_noise (octave, position, wave_vector),
      gullies);
}
