/* Runs the kernel of a signed basis on groups of a batch.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "batch.h"

/* The keys and offsets of the four kernels that can cover a simplex sample. */
typedef struct
{
  vuint key[4];
  SharpeVector3 d[4];
} SimplexKernels;

/* Takes one loop for each of the two cubic lattices. */
SHARPE_INLINE void
find_simplex_kernels (const SharpeOctave *restrict octave,
                      const SharpeChunk *restrict chunk,
                      SimplexKernels *restrict kernels)
{
  SHARPE_UNROLL
  for (int first = 0; first < 4; first += 2)
    for (int n = 0; n < chunk->count; n++)
      {
        SharpeSimplexKernel sample_kernels[4];

        sharpe_find_simplex_kernels (octave, chunk->positions[n],
                                     SHARPE_HASH_MODERN, sample_kernels);
        SHARPE_UNROLL
        for (int k = first; k < first + 2; k++)
          {
            kernels[n].key[k]
                = sharpe_merge_simplex_keys (sample_kernels[k].cube);
            kernels[n].d[k] = sample_kernels[k].d;
          }
      }
}

/* sharpe_sample_simplex under the modern hash. In one loop it would spill
 * registers, and its dependency chain would exceed the CPU's scheduler. */
SHARPE_INLINE void
sample_simplex (SharpeBatch *restrict batch, const SharpeChunk *restrict chunk,
                int derivative_count)
{
  const SharpeField *restrict field = &batch->plan->field;
  const SharpeOctave *restrict octave = batch->octave;
  SharpeArena arena = batch->arena;
  SimplexKernels *kernels
      = SHARPE_ARENA_NEW (&arena, SimplexKernels, chunk->count);

  /* The condition removes the branches on the periods from the first loop. */
  // NOLINTNEXTLINE(bugprone-branch-clone)
  if (octave->axis[0].period == 0 && octave->axis[1].period == 0
      && octave->axis[2].period == 0)
    find_simplex_kernels (octave, chunk, kernels);
  else
    find_simplex_kernels (octave, chunk, kernels);
  for (int n = 0; n < chunk->count; n++)
    {
      SharpeSimplexKernel sample_kernels[4];

      SHARPE_UNROLL
      for (int k = 0; k < 4; k++)
        sample_kernels[k] = (SharpeSimplexKernel){ { .i = kernels[n].key[k] },
                                                   kernels[n].d[k] };
      sharpe_samples_store (&batch->samples, chunk->vector_index[n],
                            sharpe_sum_simplex_kernels (field, octave,
                                                        sample_kernels,
                                                        SHARPE_HASH_MODERN),
                            derivative_count);
    }
}

SHARPE_INLINE void
sample_chunk (SharpeBatch *restrict batch, const SharpeChunk *restrict chunk,
              SharpeBasis basis, SharpeHash hash, int derivative_count)
{
  const SharpeField *restrict field = &batch->plan->field;
  const SharpeOctave *restrict octave = batch->octave;

  if (basis == SHARPE_BASIS_SIMPLEX && hash == SHARPE_HASH_MODERN)
    return sample_simplex (batch, chunk, derivative_count);
  for (int n = 0; n < chunk->count; n++)
    sharpe_samples_store (
        &batch->samples, chunk->vector_index[n],
        sharpe_sample_basis (field, octave, chunk->positions[n], basis, hash),
        derivative_count);
}

/* Specializes the loop for the hash and the number of derivatives. */
SHARPE_INLINE void
dispatch_hash (SharpeBatch *restrict batch, const SharpeChunk *restrict chunk,
               SharpeBasis basis)
{
  const SharpeField *field = &batch->plan->field;
  bool is_fast32 = field->hash == SHARPE_HASH_FAST32;
  int derivative_count = sharpe_count_derivatives (field, batch->octave);

  if (is_fast32 && derivative_count == 0)
    sample_chunk (batch, chunk, basis, SHARPE_HASH_FAST32, 0);
  else if (is_fast32)
    sample_chunk (batch, chunk, basis, SHARPE_HASH_FAST32, 3);
  else if (derivative_count == 0)
    sample_chunk (batch, chunk, basis, SHARPE_HASH_MODERN, 0);
  else if (derivative_count == 2)
    sample_chunk (batch, chunk, basis, SHARPE_HASH_MODERN, 2);
  else
    sample_chunk (batch, chunk, basis, SHARPE_HASH_MODERN, 3);
}

void
sharpe_batch_sample_basis (SharpeBatch *restrict batch,
                           const SharpeChunk *restrict chunk)
{
  SHARPE_UNROLL
  for (int basis = 0; basis < SHARPE_BASIS_COUNT; basis++)
    if (basis != SHARPE_BASIS_CELLULAR && batch->plan->field.basis == basis)
      dispatch_hash (batch, chunk, basis);
}
