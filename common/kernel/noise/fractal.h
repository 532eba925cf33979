/* The fractals: how octaves add up.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "position.h"

/* The gradient-damped fractal is Inigo Quilez's. Swiss and Jordan turbulence
 * are Giliam de Carpentier's. */

/* The state of a pixel's octave loop. */
typedef struct
{
  vfloat sum;
  vfloat amplitude; /* of the next octave, for Swiss and Jordan */
  SharpeVector2 damping;
  SharpeVector2 warp;     /* Jordan's displacement, in cells */
  SharpeVector3 gradient; /* of the sum, or of the part that steers gullies */
  vfloat ridge_value;     /* positive on ridges, negative in valleys */
} SharpeFractalState;

/* What an octave adds before its weight, and the derivative of that with
 * respect to the basis's value. */
typedef struct
{
  vfloat value;
  vfloat derivative;
} SharpeTerm;

/* Returns whether the octaves are independent of each other. */
SHARPE_INLINE bool
sharpe_fractal_is_additive (SharpeFractal kind)
{
  return kind < SHARPE_FRACTAL_IQ;
}

/* Returns whether an octave displaces the samples of later ones. */
SHARPE_INLINE bool
sharpe_fractal_warps (SharpeFractal kind)
{
  return kind == SHARPE_FRACTAL_SWISS || kind == SHARPE_FRACTAL_JORDAN;
}

/* Returns whether the term is abs_offset + abs_scale * |n|. */
SHARPE_INLINE bool
sharpe_fractal_uses_abs (SharpeFractal kind)
{
  return kind == SHARPE_FRACTAL_BILLOW || kind == SHARPE_FRACTAL_RIDGED
         || kind == SHARPE_FRACTAL_SWISS;
}

SHARPE_INLINE float
sharpe_get_abs_scale (SharpeFractal kind)
{
  return kind == SHARPE_FRACTAL_BILLOW   ? 2.0F
         : kind == SHARPE_FRACTAL_RIDGED ? -2.0F
                                         : -1.0F;
}

SHARPE_INLINE float
sharpe_get_abs_offset (SharpeFractal kind)
{
  return kind == SHARPE_FRACTAL_BILLOW ? -1.0F : 1.0F;
}

SHARPE_INLINE SharpeFractalState
sharpe_init_fractal_state (vfloat sum)
{
  SharpeFractalState state = { 0 };

  state.sum = sum;
  state.amplitude = v_splat (1.0F);
  return state;
}

/* Returns the displacement of an octave's sample, in that octave's cells. */
SHARPE_INLINE SharpeVector2
sharpe_fractal_get_displacement (SharpeFractalParams fractal,
                                 SHARPE_CONST SharpeOctave *octave,
                                 const SharpeFractalState *state)
{
  float gain = fractal.ridge_warp * octave->frequency;
  SharpeVector2 swiss = { state->damping.x * gain, state->damping.y * gain };

  return fractal.kind == SHARPE_FRACTAL_SWISS ? swiss : state->warp;
}

SHARPE_INLINE SharpeTerm
sharpe_fractal_compute_term (SharpeFractal kind, vfloat n)
{
  SharpeTerm term = { n, v_splat (1.0F) };

  if (sharpe_fractal_uses_abs (kind))
    {
      term.value = v_fma (v_abs (n), sharpe_get_abs_scale (kind),
                          sharpe_get_abs_offset (kind));
      term.derivative
          = v_flip (v_splat (sharpe_get_abs_scale (kind)), v_bits (n));
    }
  else if (kind == SHARPE_FRACTAL_JORDAN)
    {
      term.value = n * n;
      term.derivative = n + n;
    }
  return term;
}

SHARPE_INLINE void
sharpe_accumulate_gradient (SharpeVector2 *sum, SharpeSample sample,
                            vfloat weight)
{
  sum->x = v_fma (sample.dx, weight, sum->x);
  sum->y = v_fma (sample.dy, weight, sum->y);
}

SHARPE_INLINE vfloat
sharpe_damp_weight (const SharpeFractalState *state, float weight)
{
  return weight / (1.0F + sharpe_dot2 (state->damping, state->damping));
}

/* Adds an octave's sample to state, and returns the weight that it got. */
SHARPE_INLINE vfloat
sharpe_fractal_add (SharpeFractalParams fractal,
                    SHARPE_CONST SharpeOctave *octave, bool is_first,
                    SharpeFractalState *state, SharpeSample sample)
{
  SharpeFractal kind = (SharpeFractal)fractal.kind;
  vfloat weight = sharpe_fractal_warps (kind) ? state->amplitude
                                              : v_splat (octave->weight);
  vfloat faded = sample.n * octave->fade;

  if (kind == SHARPE_FRACTAL_IQ)
    {
      sharpe_accumulate_gradient (&state->damping, sample,
                                  v_splat (octave->fade));
      weight = sharpe_damp_weight (state, octave->weight);
    }
  state->sum = v_fma (weight,
                      v_fma (sharpe_fractal_compute_term (kind, sample.n).value,
                             octave->fade, octave->mean_offset),
                      state->sum);
  if (kind == SHARPE_FRACTAL_SWISS)
    {
      sharpe_accumulate_gradient (&state->damping, sample, -weight * faded);
      state->amplitude = weight * fractal.persistence * v_saturate (state->sum);
    }
  else if (kind == SHARPE_FRACTAL_JORDAN)
    {
      sharpe_accumulate_gradient (
          &state->warp, sample,
          faded * (is_first ? fractal.warp[0] : fractal.warp[1]));
      sharpe_accumulate_gradient (
          &state->damping, sample,
          faded * (is_first ? fractal.damp[0] : fractal.damp[1]));
      state->amplitude
          = is_first ? v_splat (fractal.gain0 * fractal.persistence)
                     : (1.0F - sharpe_damp_weight (state, fractal.damp_scale))
                           * (fractal.gain0 * octave->weight);
    }
  return weight;
}

/* Adds an additive octave's derivatives, per pixel and per unit of z. */
SHARPE_INLINE void
sharpe_fractal_add_gradient (SharpeFractal kind,
                             SHARPE_CONST SharpeOctave *octave,
                             SharpeFractalState *state, SharpeSample sample)
{
  SharpeVector3 gradient = {
    v_fma (sample.dx, octave->cells_per_x[0],
           sample.dy * octave->cells_per_x[1]),
    v_fma (sample.dx, octave->cells_per_y[0],
           sample.dy * octave->cells_per_y[1]),
    sample.dz * octave->cells_per_z,
  };

  state->gradient
      = sharpe_fma3 (gradient,
                     sharpe_fractal_compute_term (kind, sample.n).derivative
                         * (octave->weight * octave->fade),
                     state->gradient);
}
