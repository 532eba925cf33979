/* The order of an evaluator's stages, from positions to a field's planes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "evaluate.h"

/* An evaluator defines the type SharpeBatch, which holds its positions and
 * their state, and the five functions that are called here. Then it includes
 * this file. A device's batch is one pixel. The CPU's is many vectors, which
 * keeps its pipelines full. */

/* Takes batch from the fractal's octave first_octave to its final state. */
SHARPE_INLINE void
sharpe_run_stages (SHARPE_CONST SharpeField *field, int first_octave,
                   SharpeBatch *batch)
{
  if (field->warp_count > 0)
    sharpe_batch_warp_domain (field, batch);

  SHARPE_NO_UNROLL
  for (int n = first_octave; n < field->octave_count; n++)
    sharpe_batch_add_octave (field, n, batch);
  if (!sharpe_field_tracks_ridges (field))
    return;

  sharpe_batch_start_gullies (batch);
  SHARPE_NO_UNROLL
  for (int n = 0; n < field->gully_count; n++)
    sharpe_batch_add_gullies (field, n, batch);
  sharpe_batch_finish_gullies (batch);
}
