/* Adds an octave's samples to the fractal of a batch.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "batch.h"

/* Sets a group's cell offsets for octave, which the fractal displaces. */
SHARPE_INLINE void
warp_group (SharpeBatch *restrict batch, ptrdiff_t index,
            SharpeFractalParams fractal, const SharpeOctave *restrict octave)
{
  SharpeVector2 scale
      = { v_splat (sharpe_batch_get_cells_per_pixel (batch, octave, 0)),
          v_splat (sharpe_batch_get_cells_per_pixel (batch, octave, 1)) };

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      ptrdiff_t n = index * SHARPE_GROUP_ROWS + row;

      batch->cell_offsets.vectors[n]
          = sharpe_fma2 (batch->pixel_offsets.vectors[n], scale,
                         sharpe_fractal_get_displacement (fractal, octave,
                                                          &batch->fractal[n]));
    }
  sharpe_offsets_bound_group (&batch->cell_offsets, index);
}

SHARPE_INLINE void
add_to_sum (SharpeBatch *restrict batch, SharpeFractal kind,
            SharpeGroupMask mask)
{
  float gain = sharpe_get_octave_gain (batch->octave);

  while (mask != 0)
    {
      ptrdiff_t first = sharpe_pop_group (&mask) * SHARPE_GROUP_ROWS;
      vfloat *sum = batch->sum + first;
      const vfloat *values = batch->samples.n + first;

      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        sum[row] = sharpe_accumulate_octave (kind, gain, sum[row], values[row]);
    }
}

/* With is_simple, the octave is not the first and adds to no gradient. */
SHARPE_INLINE void
add_to_states (SharpeBatch *restrict batch, const SharpeField *restrict field,
               SharpeFractal kind, int index, bool is_simple)
{
  SharpeFractalParams fractal = field->fractal;
  bool needs_offsets
      = index + 1 < field->octave_count && !batch->plan->is_chaotic;

  fractal.kind = kind;
  for (int group = 0; group < batch->group_count; group++)
    {
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        {
          int n = group * SHARPE_GROUP_ROWS + row;
          SharpeSample sample = sharpe_samples_load (&batch->samples, n);

          if (is_simple)
            sharpe_fractal_add (fractal, &field->octave[index], false,
                                &batch->fractal[n], sample);
          else
            sharpe_step_add (field, fractal, index, &batch->fractal[n], sample);
        }
      if (sharpe_fractal_warps (kind) && needs_offsets)
        warp_group (batch, group, fractal, &field->octave[index + 1]);
    }
}

SHARPE_INLINE void
update_fractal (SharpeBatch *restrict batch, const SharpeField *restrict field,
                SharpeFractal kind, int index, SharpeGroupMask mask)
{
  if (sharpe_fractal_is_additive (kind) && batch->is_plain_sum)
    add_to_sum (batch, kind, mask);
  else if (index > 0 && field->layout != SHARPE_LAYOUT_GRADIENT
           && field->octave[index].ridge_weight == 0.0F)
    add_to_states (batch, field, kind, index, true);
  else
    add_to_states (batch, field, kind, index, false);
}

void
sharpe_batch_update_fractal (SharpeBatch *restrict batch, int index,
                             SharpeGroupMask mask)
{
  const SharpeField *field = &batch->plan->field;

  SHARPE_UNROLL
  for (int kind = 0; kind <= SHARPE_FRACTAL_JORDAN; kind++)
    if (field->fractal.kind == kind)
      update_fractal (batch, field, kind, index, mask);
}
