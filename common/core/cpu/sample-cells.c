/* Runs the cellular kernel on an array of positions.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"

typedef struct
{
  const SharpeField *field;
  SharpeCellularParams cellular;
  SharpeHash hash;
  SharpeFeature feature;
  const SharpeOctave *restrict octave;
  const SharpeLatticePosition *restrict positions;
  vfloat *restrict values;
  int count;
} Job;

SHARPE_INLINE void
sample_positions (Job job, SharpeNeighborQuery query)
{
  for (int n = 0; n < job.count; n++)
    job.values[n] = sharpe_sample_cellular (job.field, job.cellular, job.octave,
                                            job.positions[n], SHARPE_FLAT,
                                            job.feature, query, job.hash);
}

SHARPE_INLINE void
sample_variant (Job job, SharpeNeighborQuery query, SharpeCellVariant cells)
{
  job.hash = SHARPE_HASH_MODERN;
  job.cellular.cells = cells;
  sample_positions (job, query);
}

/* Specializes the loop for the common variants under the modern hash. */
SHARPE_INLINE void
dispatch_variant (Job job, int depth, int tracked)
{
  SharpeNeighborQuery query = { depth, tracked };
  bool is_modern = job.hash == SHARPE_HASH_MODERN;

  if (is_modern && job.cellular.cells == SHARPE_CELLS_PLANE)
    sample_variant (job, query, SHARPE_CELLS_PLANE);
  else if (is_modern && job.cellular.cells == SHARPE_CELLS_VOLUME)
    sample_variant (job, query, SHARPE_CELLS_VOLUME);
  else
    sample_positions (job, query);
}

void
sharpe_sample_cellular_batch (const SharpeField *restrict field,
                              const SharpeOctave *restrict octave,
                              SharpeFeature feature,
                              const SharpeLatticePosition *restrict positions,
                              vfloat *restrict values, int count)
{
  Job job = { field,       sharpe_get_cellular_params (field, feature),
              field->hash, feature,
              octave,      positions,
              values,      count };
  SharpeNeighborQuery query = sharpe_get_neighbor_query (job.cellular, feature);

  SHARPE_WITH_QUERY (query, dispatch_variant, job);
}
