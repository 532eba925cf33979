/* The fast path for Gabor and phasor noise on a sphere.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Hashes the impulses around a run of vectors once, and sums for each vector
 * only the kernels that overlap it. The nonzero terms and their order are those
 * of sharpe_sample_gabor_in_space, so the results are identical. */

#include "sphere.h"

#include "kernel/projection/sphere-noise.h"

/* With more impulses around one vector, the kernel is as fast. */
static constexpr int MAX_IMPULSE_COUNT = 512;

/* A box in cells, from that of the row's first sample. */
typedef struct
{
  float min[3];
  float max[3];
} Box;

/* A vector of samples. */
typedef struct
{
  SharpeLatticePosition position;
  vfloat cell[3]; /* as in Box */
  Box box;
} Samples;

/* The impulses of a box of cells; x varies fastest. */
typedef struct
{
  alignas (vfloat) float cell[3][MAX_IMPULSE_COUNT];
  float offset[3][MAX_IMPULSE_COUNT];
  float wave_vector[3][MAX_IMPULSE_COUNT];
  float phase[MAX_IMPULSE_COUNT];
  int count;
} ImpulseTable;

typedef struct
{
  const SharpeField *field;
  const SharpeOctave *octave;
  int32_t first_cell[3];
  Samples *samples;
  vfloat *values;
  ImpulseTable table;
} Job;

static void
locate_samples (Job *restrict job, const SharpeVector3 *points, int count)
{
  constexpr float margin = 0x1p-8F; /* for rounding */

  for (int n = 0; n < count; n++)
    {
      Samples *samples = &job->samples[n];
      SharpeLatticePosition position = sharpe_locate_in_space (
          job->octave, sharpe_scale_to_cells (job->octave, points[n]));
      SharpeCoordinate coordinates[3] = { position.x, position.y, position.z };

      samples->position = position;
      for (int axis = 0; axis < 3; axis++)
        {
          if (n == 0)
            job->first_cell[axis] = coordinates[axis].cell[0];
          samples->cell[axis] = v_to_float ((vuint)coordinates[axis].cell
                                            - (uint32_t)job->first_cell[axis]);

          vfloat coordinate = samples->cell[axis] + coordinates[axis].fraction;

          samples->box.min[axis] = v_reduce_min (coordinate)[0] - margin;
          samples->box.max[axis] = margin - v_reduce_min (-coordinate)[0];
        }
    }
}

/* Sets spans to the cells whose impulses can overlap the vectors [begin, end).
 * Returns false if they are too many, or too distant for exact floats. */
static bool
find_cells (const Job *job, int begin, int end, SharpeSpan spans[3])
{
  constexpr float max_coordinate = 0x1p14F;
  int64_t count = 1;

  for (int axis = 0; axis < 3; axis++)
    {
      vfloat min = v_splat (INFINITY);
      vfloat max = -min;

      for (int n = begin; n < end; n++)
        {
          min = v_min (min, job->samples[n].box.min[axis]);
          max = v_max (max, job->samples[n].box.max[axis]);
        }
      if (!(min[0] > -max_coordinate && max[0] < max_coordinate))
        return false;
      spans[axis] = sharpe_span_init (min[0], max[0], SHARPE_GABOR_RADIUS);
      count *= spans[axis].count;
    }
  return count <= MAX_IMPULSE_COUNT;
}

SHARPE_INLINE void
store_vector3 (float array[3][MAX_IMPULSE_COUNT], int index, SharpeVector3 v)
{
  v_store (array[0] + index, v.x);
  v_store (array[1] + index, v.y);
  v_store (array[2] + index, v.z);
}

SHARPE_INLINE SharpeVector3
splat_vector3 (const float array[3][MAX_IMPULSE_COUNT], ptrdiff_t index)
{
  return (SharpeVector3){ v_splat (array[0][index]), v_splat (array[1][index]),
                          v_splat (array[2][index]) };
}

static void
fill_table (Job *restrict job, const SharpeSpan spans[3])
{
  ImpulseTable *table = &job->table;

  table->count = spans[0].count * spans[1].count * spans[2].count;
  for (int n = 0; n < table->count; n += SHARPE_LANES)
    {
      SharpeIndex2 in_rows = sharpe_unravel_index (n, spans[0].count);
      vint slice
          = sharpe_unravel_index (n, spans[0].count * spans[1].count).row;
      vint cell[3]
          = { in_rows.column, in_rows.row - slice * spans[1].count, slice };

      SHARPE_UNROLL
      for (int axis = 0; axis < 3; axis++)
        {
          cell[axis] += spans[axis].first;
          v_store (table->cell[axis] + n, v_to_float (cell[axis]));
          cell[axis] = sharpe_cell_add (cell[axis],
                                        v_splat_int (job->first_cell[axis]));
        }

      SharpeSolidImpulse impulses = sharpe_hash_solid_impulse (
          job->field, job->octave, cell[0], cell[1], cell[2]);

      store_vector3 (table->offset, n, impulses.offset);
      store_vector3 (table->wave_vector, n, impulses.wave_vector);
      v_store (table->phase + n, impulses.phase);
    }
}

/* Returns a bit for each of the 64 impulses from first on that overlaps box. */
SHARPE_INLINE uint64_t
cull_impulses (const ImpulseTable *table, int first, const Box *box)
{
  uint64_t mask = 0;

  for (int n = first; n < sharpe_min (first + 64, table->count);
       n += SHARPE_LANES)
    {
      vmask overlaps = v_lane_index () < table->count - n;

      SHARPE_UNROLL
      for (int axis = 0; axis < 3; axis++)
        {
          vfloat center = v_load (table->cell[axis] + n)
                          + v_load (table->offset[axis] + n);

          overlaps &= (center > box->min[axis] - SHARPE_GABOR_RADIUS)
                      & (center < box->max[axis] + SHARPE_GABOR_RADIUS);
        }
      mask |= (uint64_t)v_mask_bits (overlaps) << (n - first);
    }
  return mask;
}

SHARPE_INLINE vfloat
sum_kernels (const ImpulseTable *table, const Samples *samples, bool is_phasor)
{
  SharpeGaborSum sum = {};

  for (int first = 0; first < table->count; first += 64)
    for (uint64_t mask = cull_impulses (table, first, &samples->box); mask != 0;
         mask &= mask - 1)
      {
        ptrdiff_t n = first + __builtin_ctzll (mask);
        SharpeVector3 cell = splat_vector3 (table->cell, n);
        SharpeSolidImpulse impulse = { splat_vector3 (table->offset, n),
                                       splat_vector3 (table->wave_vector, n),
                                       v_splat (table->phase[n]) };

        sharpe_accumulate_solid_kernel (
            &sum, &impulse,
            (SharpeVector3){
                samples->position.x.fraction - (cell.x - samples->cell[0]),
                samples->position.y.fraction - (cell.y - samples->cell[1]),
                samples->position.z.fraction - (cell.z - samples->cell[2]) });
      }
  return sharpe_finish_gabor_sum (sum, is_phasor).n;
}

/* Sets the values of the vectors [begin, end). */
static void
// NOLINTNEXTLINE(misc-no-recursion): each call halves the range.
sample_range (Job *restrict job, int begin, int end)
{
  bool is_phasor = job->field->basis == SHARPE_BASIS_PHASOR;
  SharpeSpan spans[3];

  if (find_cells (job, begin, end, spans))
    {
      fill_table (job, spans);
      for (int n = begin; n < end; n++)
        job->values[n]
            = is_phasor ? sum_kernels (&job->table, &job->samples[n], true)
                        : sum_kernels (&job->table, &job->samples[n], false);
    }
  else if (end - begin > 1)
    {
      sample_range (job, begin, (begin + end) / 2);
      sample_range (job, (begin + end) / 2, end);
    }
  else
    job->values[begin]
        = sharpe_sample_gabor_in_space (job->field, job->octave,
                                        job->samples[begin].position, is_phasor)
              .n;
}

void
sharpe_sample_sphere_gabor (const SharpeField *field,
                            const SharpeOctave *octave,
                            const SharpeVector3 *points, vfloat *values,
                            int count, SharpeArena arena)
{
  Job *job = SHARPE_ARENA_NEW (&arena, Job, 1);

  assert (count > 0);
  job->field = field;
  job->octave = octave;
  job->samples = SHARPE_ARENA_NEW (&arena, Samples, count);
  job->values = values;
  locate_samples (job, points, count);
  sample_range (job, 0, count);
}
