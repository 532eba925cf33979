/* The batch path for rotated or distorted Gabor and phasor noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Hashes each impulse near the batch once, and sums for each group only the
 * kernels that overlap it. The nonzero terms and their order are those of
 * sharpe_sample_gabor, so the results are identical. */

#include "gabor.h"

#include "kernel/noise/gabor.h"

/* With more impulses in a batch, sharpe_sample_gabor is as fast. */
static constexpr int MAX_IMPULSES = 2048;

/* Cells count from the one that holds the batch's first sample. */
typedef struct
{
  float min[2];
  float max[2];
} CellBounds;

/* The impulses of a rectangle of cells, in row-major order. */
typedef struct
{
  int first_cell[2];
  int column_count;
  float offset[2][MAX_IMPULSES + SHARPE_LANES];
  float wave_vector[2][MAX_IMPULSES + SHARPE_LANES];
  float phase[MAX_IMPULSES + SHARPE_LANES];
  float phase_derivative[MAX_IMPULSES + SHARPE_LANES];
} ImpulseTable;

/* The positions of a group's samples. Cells count as in CellBounds. */
typedef struct
{
  SharpeVector2 cell[SHARPE_GROUP_ROWS];
  SharpeVector2 fraction[SHARPE_GROUP_ROWS];
  CellBounds bounds; /* of cell + fraction, with a margin for rounding */
} Group;

SHARPE_INLINE vfloat
get_relative_cells (vint cells, int32_t origin)
{
  return v_to_float ((vint)((vuint)cells - (uint32_t)origin));
}

static void
init_group (const SharpeLatticePosition positions[SHARPE_GROUP_ROWS],
            const int32_t origin[2], Group *group)
{
  constexpr float margin = 0x1p-10F;
  SharpeVector2 min = { v_splat (INFINITY), v_splat (INFINITY) };
  SharpeVector2 negated_max = min;

  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      SharpeVector2 cell
          = { get_relative_cells (positions[row].x.cell, origin[0]),
              get_relative_cells (positions[row].y.cell, origin[1]) };
      SharpeVector2 fraction
          = { positions[row].x.fraction, positions[row].y.fraction };

      group->cell[row] = cell;
      group->fraction[row] = fraction;
      min.x = v_min (min.x, cell.x + fraction.x);
      min.y = v_min (min.y, cell.y + fraction.y);
      negated_max.x = v_min (negated_max.x, -(cell.x + fraction.x));
      negated_max.y = v_min (negated_max.y, -(cell.y + fraction.y));
    }
  group->bounds = (CellBounds){ { v_reduce_min (min.x)[0] - margin,
                                  v_reduce_min (min.y)[0] - margin },
                                { margin - v_reduce_min (negated_max.x)[0],
                                  margin - v_reduce_min (negated_max.y)[0] } };
}

/* These return the range of the cells whose impulses may overlap bounds. */
SHARPE_INLINE int
get_first_cell (const CellBounds *bounds, int axis)
{
  return (int)floorf (bounds->min[axis]) - SHARPE_GABOR_RADIUS;
}

SHARPE_INLINE int
get_last_cell (const CellBounds *bounds, int axis)
{
  return (int)floorf (bounds->max[axis]) + SHARPE_GABOR_RADIUS;
}

/* Returns false if bounds needs more than MAX_IMPULSES. */
static bool
fill_impulse_table (const SharpeBatch *batch, const int32_t origin[2],
                    const CellBounds *bounds, ImpulseTable *table)
{
  constexpr float extra_cells = 2 * SHARPE_GABOR_RADIUS + 2;

  if (!((bounds->max[0] - bounds->min[0] + extra_cells)
            * (bounds->max[1] - bounds->min[1] + extra_cells)
        <= MAX_IMPULSES))
    return false;
  table->first_cell[0] = get_first_cell (bounds, 0);
  table->first_cell[1] = get_first_cell (bounds, 1);
  table->column_count = get_last_cell (bounds, 0) - table->first_cell[0] + 1;

  SharpeSlicePair slices = sharpe_get_plane_slices (batch->octave);
  int count = table->column_count
              * (get_last_cell (bounds, 1) - table->first_cell[1] + 1);

  assert (count <= MAX_IMPULSES);
  for (int n = 0; n < count; n += SHARPE_LANES)
    {
      SharpeIndex2 index = sharpe_unravel_index (n, table->column_count);
      vuint xy_hash = sharpe_hash_cell_xy (
          batch->octave,
          sharpe_cell_add (index.column + table->first_cell[0],
                           v_splat_int (origin[0])),
          sharpe_cell_add (index.row + table->first_cell[1],
                           v_splat_int (origin[1])),
          SHARPE_HASH_MODERN);
      SharpeImpulse impulses = sharpe_hash_impulse (
          &batch->plan->field, batch->octave, xy_hash, &slices);

      v_store (table->offset[0] + n, impulses.offset.x);
      v_store (table->offset[1] + n, impulses.offset.y);
      v_store (table->wave_vector[0] + n, impulses.wave_vector.x);
      v_store (table->wave_vector[1] + n, impulses.wave_vector.y);
      v_store (table->phase + n, impulses.phase);
      v_store (table->phase_derivative + n, impulses.phase_derivative);
    }
  return true;
}

SHARPE_INLINE bool
kernel_overlaps (const CellBounds *bounds, int axis, float center)
{
  return center + SHARPE_GABOR_RADIUS > bounds->min[axis]
         && center - SHARPE_GABOR_RADIUS < bounds->max[axis];
}

SHARPE_INLINE void
sample_group (const ImpulseTable *table, const Group *group, bool is_phasor,
              int derivative_count, SharpeSamples *samples, int first_vector)
{
  const CellBounds *bounds = &group->bounds;
  int first_column = get_first_cell (bounds, 0);
  int last_column = get_last_cell (bounds, 0);
  int last_row = get_last_cell (bounds, 1);
  SharpeGaborSum sums[SHARPE_GROUP_ROWS] = {};

  for (int j = get_first_cell (bounds, 1); j <= last_row; j++)
    for (int i = first_column; i <= last_column; i++)
      {
        int n = (j - table->first_cell[1]) * table->column_count + i
                - table->first_cell[0];
        SharpeImpulse impulse = {
          .wave_vector = { v_splat (table->wave_vector[0][n]),
                           v_splat (table->wave_vector[1][n]) },
          .phase = v_splat (table->phase[n]),
          .phase_derivative = v_splat (table->phase_derivative[n]),
        };

        if (!kernel_overlaps (bounds, 0, (float)i + table->offset[0][n])
            || !kernel_overlaps (bounds, 1, (float)j + table->offset[1][n]))
          continue;
        SHARPE_UNROLL
        for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
          sharpe_accumulate_kernel (
              &sums[row], &impulse,
              (SharpeVector2){
                  group->fraction[row].x - ((float)i - group->cell[row].x)
                      - table->offset[0][n],
                  group->fraction[row].y - ((float)j - group->cell[row].y)
                      - table->offset[1][n] });
      }
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    sharpe_samples_store (samples, first_vector + row,
                          sharpe_finish_gabor_sum (sums[row], is_phasor),
                          derivative_count);
}

bool
sharpe_batch_sample_gabor (SharpeBatch *batch)
{
  const SharpeField *field = &batch->plan->field;
  bool is_phasor = field->basis == SHARPE_BASIS_PHASOR;
  SharpeArena arena = batch->arena;
  Group *groups = SHARPE_ARENA_NEW (&arena, Group, batch->group_count);
  ImpulseTable *table = SHARPE_ARENA_NEW (&arena, ImpulseTable, 1);
  CellBounds bounds = {};
  int32_t origin[2] = {};

  for (int g = 0; g < batch->group_count; g++)
    {
      SharpeLatticePosition positions[SHARPE_GROUP_ROWS];

      sharpe_batch_locate_group (batch, g, positions);
      if (g == 0)
        {
          origin[0] = positions[0].x.cell[0];
          origin[1] = positions[0].y.cell[0];
        }
      init_group (positions, origin, &groups[g]);
      for (int axis = 0; axis < 2; axis++)
        {
          bounds.min[axis]
              = fminf (bounds.min[axis], groups[g].bounds.min[axis]);
          bounds.max[axis]
              = fmaxf (bounds.max[axis], groups[g].bounds.max[axis]);
        }
    }
  if (!fill_impulse_table (batch, origin, &bounds, table))
    return false;
  for (int g = 0; g < batch->group_count; g++)
    if (sharpe_count_derivatives (field, batch->octave) > 0)
      sample_group (table, &groups[g], is_phasor, 3, &batch->samples,
                    g * SHARPE_GROUP_ROWS);
    else if (is_phasor)
      sample_group (table, &groups[g], true, 0, &batch->samples,
                    g * SHARPE_GROUP_ROWS);
    else
      sample_group (table, &groups[g], false, 0, &batch->samples,
                    g * SHARPE_GROUP_ROWS);
  return true;
}
