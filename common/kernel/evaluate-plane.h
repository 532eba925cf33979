/* A device's evaluator for the image plane.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "evaluate.h"

typedef struct
{
  SharpeBasis basis;
  SharpeFeature feature;
  SharpePixel pixel;
  SharpeVector2 displacement; /* of the domain warp, in pixels */
  SharpeFractalState fractal;
  SharpeGullyState gullies;
} SharpeBatch;

SHARPE_INLINE void
sharpe_batch_warp_domain (SHARPE_CONST SharpeField *field, SharpeBatch *batch)
{
  batch->displacement.x
      = sharpe_compute_displacement (field, 0, batch->pixel).sum;
  batch->displacement.y
      = sharpe_compute_displacement (field, 1, batch->pixel).sum;
}

SHARPE_INLINE SharpeLatticePosition
sharpe_batch_locate (SHARPE_CONST SharpeField *field,
                     SHARPE_CONST SharpeOctave *octave,
                     const SharpeBatch *batch, bool is_warped, bool has_slices)
{
  return sharpe_step_shift (
      field, octave,
      sharpe_locate_pixel (octave, batch->pixel, field->sample_spacing),
      batch->displacement, &batch->fractal, is_warped, has_slices);
}

SHARPE_INLINE void
sharpe_batch_add_octave (SHARPE_CONST SharpeField *field, int index,
                         SharpeBatch *batch)
{
  SHARPE_CONST SharpeOctave *octave = &field->octave[index];
  SharpeLatticePosition position = sharpe_batch_locate (
      field, octave, batch, sharpe_fractal_warps (field->fractal.kind),
      sharpe_basis_has_slices (batch->basis));
  SharpeSample sample = { 0 };

  if (octave->fade != 0.0F && batch->basis == SHARPE_BASIS_CELLULAR)
    sample.n = sharpe_sample_any_cellular (field, octave, position, SHARPE_FLAT,
                                           batch->feature);
  else if (octave->fade != 0.0F)
    sample = sharpe_sample_basis (field, octave, position, batch->basis,
                                  field->hash);
  sharpe_step_add (field, field->fractal, index, &batch->fractal, sample);
}

SHARPE_INLINE void
sharpe_batch_start_gullies (SharpeBatch *batch)
{
  batch->gullies = sharpe_init_gully_state (&batch->fractal);
}

SHARPE_INLINE void
sharpe_batch_add_gullies (SHARPE_CONST SharpeField *field, int index,
                          SharpeBatch *batch)
{
  SHARPE_CONST SharpeOctave *octave = &field->gully[index];

  sharpe_add_gully_octave (
      octave, sharpe_batch_locate (field, octave, batch, false, true),
      &batch->gullies);
}

SHARPE_INLINE void
sharpe_batch_finish_gullies (SharpeBatch *batch)
{
  batch->fractal.sum = batch->gullies.height;
  batch->fractal.ridge_value = batch->gullies.ridge_value;
}

#include "stages.h"

/* Returns a pixel's planes. basis is the field's, as a constant. So is feature,
 * except that SHARPE_LAYOUT_CELLS takes a call per plane and returns it in x.
 */
SHARPE_INLINE SharpeVector3
sharpe_evaluate (SHARPE_CONST SharpeField *field, SharpePixel pixel,
                 SharpeBasis basis, SharpeFeature feature)
{
  SharpeBatch batch
      = { .basis = basis,
          .feature = feature,
          .pixel = pixel,
          .fractal = sharpe_init_fractal_state (v_splat (field->start)) };

  sharpe_run_stages (field, 0, &batch);
  return sharpe_step_finish (field, pixel, &batch.fractal);
}
