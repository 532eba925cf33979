/* The grid path of surflet and simplex noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "footprint.h"

/* Each kernel cuts the image plane in a disc, its footprint, and footprints
 * repeat in every unit cell. The instances of one footprint lie on lines, and a
 * line is splatted at once: each lane takes its nearest instance.
 *
 *     ( )   ( )   ( )   ( )      a line of instances
 *    [-------][-------][---      vectors of samples
 *
 * A sample receives its kernels in the same order in every window, and a kernel
 * adds exactly zero outside its footprint, so sums do not depend on the window.
 */

/* Positions are in fixed point, relative to the window's first unit cell. */
constexpr int FRACTION_BITS = 24;
constexpr int32_t UNIT_CELL_SIDE = 1 << FRACTION_BITS;

/* From this many rows on, tabulating gradient.y * dy saves time. */
constexpr int MIN_TABULATED_ROW_COUNT = 17;

constexpr int MAX_ROW_COUNT = SHARPE_MAX_WINDOW_HEIGHT + SHARPE_LANES;
constexpr int MAX_INSTANCE_COUNT
    = (SHARPE_MAX_WINDOW_WIDTH / 2 + 2) * SHARPE_MAX_WINDOW_HEIGHT
      + 2 * SHARPE_LANES;

typedef struct
{
  const SharpeField *field;
  const SharpeOctave *octave;
  const SharpeUnitCell *unit_cell;
  float gain;
  float position_scale; /* from fixed point to the lattice's lengths */
  SharpeWindow window;
  SharpePlane plane;
  uint32_t first_unit_cell[2];
  float rows_per_position;
  alignas (vint) int32_t position[2][SHARPE_MAX_WINDOW_WIDTH + SHARPE_LANES];
} Job;

/* A vector of sample columns. */
typedef struct
{
  vfloat dx;  /* from each lane's instance */
  vint index; /* of that instance in its line, minus first_instance */
  int first_instance;
} Columns;

/* The instances of one footprint that overlap the window, in row-major order.
 */
typedef struct
{
  const SharpeFootprint *footprint;
  int first_unit_cell[2];
  int count_per_line;
  int line_count;
  uint64_t column_mask; /* the entries of columns that an instance overlaps */
  Columns columns[SHARPE_MAX_WINDOW_WIDTH / SHARPE_LANES];

  /* gain * gradient, with z multiplied by the footprint's dz. */
  float gradient_x[MAX_INSTANCE_COUNT];
  float gradient_y[MAX_INSTANCE_COUNT];
  float z_term[MAX_INSTANCE_COUNT];
} Instances;

static_assert (SHARPE_MAX_WINDOW_WIDTH / SHARPE_LANES < 64);

/* The sample rows that one line overlaps. */
typedef struct
{
  int top;
  int count;
  alignas (vfloat) float dy[MAX_ROW_COUNT];
  alignas (vfloat) float falloff_base[MAX_ROW_COUNT]; /* at dx = 0 */
} Rows;

static void
locate_samples (Job *job, int axis, int sample_count)
{
  SharpeAxisStepper stepper
      = sharpe_stepper_init (job->unit_cell->axis, axis, job->window);

  job->first_unit_cell[axis] = (uint32_t)(stepper.start >> 32);
  if (axis == 1)
    job->rows_per_position
        = (float)(1 << (32 - FRACTION_BITS)) / (float)(int64_t)stepper.step;
  for (int n = 0; n < sample_count + SHARPE_LANES; n += SHARPE_LANES)
    {
      SharpeCoordinate coordinate = sharpe_stepper_get_coordinate (stepper, n);

      v_store_int (job->position[axis] + n,
                   (vint)((vuint)coordinate.cell * UNIT_CELL_SIDE
                          + (vuint)v_to_int (coordinate.fraction
                                             * (float)UNIT_CELL_SIDE)));
    }
}

/* Selects the unit cells whose x index is remainder modulo the spacing. */
static void
locate_columns (const Job *restrict job, int remainder,
                Instances *restrict instances)
{
  int spacing = job->unit_cell->spacing;
  int32_t half_period = spacing * (UNIT_CELL_SIDE / 2);
  int32_t start = instances->footprint->offset[0] - half_period;
  int first = (job->position[0][0] - start) >> FRACTION_BITS;

  first -= (int)((job->first_unit_cell[0] + first - remainder) & (spacing - 1));
  instances->first_unit_cell[0] = first;
  instances->column_mask = 0;
  for (int n = 0; n * SHARPE_LANES < job->window.width; n++)
    {
      vuint x = (vuint)v_load_int (job->position[0] + n * SHARPE_LANES)
                - (start + first * UNIT_CELL_SIDE);
      vint index = (vint)(x >> __builtin_ctz (spacing * UNIT_CELL_SIDE));
      vfloat dx = v_to_float ((vint)(x & (2 * half_period - 1)) - half_period)
                  * job->position_scale;

      instances->columns[n] = (Columns){ dx, index - index[0], index[0] };
      instances->column_mask
          |= (uint64_t)v_any (dx * dx < instances->footprint->radius_squared)
             << n;
      instances->count_per_line = index[SHARPE_LANES - 1] + 1;
    }
}

SHARPE_INLINE void
hash_instances (const Job *restrict job, SharpeHash hash,
                Instances *restrict instances)
{
  const SharpeFootprint *footprint = instances->footprint;
  int count = instances->count_per_line * instances->line_count;

  assert (count <= MAX_INSTANCE_COUNT - SHARPE_LANES);
  for (int n = 0; n < count; n += SHARPE_LANES)
    {
      SharpeIndex2 index = sharpe_unravel_index (n, instances->count_per_line);
      SharpeKernelId id = {
        { (vuint)((index.column << (job->unit_cell->spacing - 1))
                  + instances->first_unit_cell[0])
              + job->first_unit_cell[0],
          (vuint)(index.row + instances->first_unit_cell[1])
              + job->first_unit_cell[1] },
        { v_splat_uint ((uint32_t)footprint->cube[0]),
          v_splat_uint ((uint32_t)footprint->cube[1]),
          v_splat_uint ((uint32_t)footprint->cube[2]) },
        v_splat_uint ((uint32_t)footprint->centered),
      };
      SharpeGradient gradient = sharpe_hash_kernel_gradient (
          job->field, job->octave, job->unit_cell, id, hash);
      vfloat gain = v_flip (v_splat (job->gain), gradient.sign);

      v_store (instances->gradient_x + n, gradient.direction.x * gain);
      v_store (instances->gradient_y + n, gradient.direction.y * gain);
      v_store (instances->z_term + n,
               gradient.direction.z * gain * footprint->dz);
    }
}

SHARPE_INLINE void
locate_rows (const Job *restrict job, const Instances *restrict instances,
             int line, Rows *restrict rows)
{
  const SharpeFootprint *footprint = instances->footprint;
  int32_t center = (instances->first_unit_cell[1] + line) * UNIT_CELL_SIDE
                   + footprint->offset[1];
  float from_top = (float)(center - job->position[1][0]);
  float begin = (from_top - (float)footprint->radius) * job->rows_per_position;
  float end = (from_top + (float)footprint->radius) * job->rows_per_position;

  rows->top = sharpe_max ((int)(begin + 0.99F), 0);
  rows->count = sharpe_min ((int)(end + 1.01F), job->window.height) - rows->top;
  for (int y = 0; y < rows->count; y += SHARPE_LANES)
    {
      vfloat dy
          = v_to_float (v_load_int (job->position[1] + rows->top + y) - center)
            * job->position_scale;

      v_store (rows->dy + y, dy);
      v_store (rows->falloff_base + y,
               v_fma (-dy, dy, footprint->radius_squared));
    }
}

/* Splats count adjacent vectors from first on, which share the loads per row.
 * If all their lanes have one instance, they also share gradient.y * dy. */
SHARPE_INLINE void
splat_columns (const Instances *restrict instances, int line,
               const Rows *restrict rows, int first, int count,
               bool has_one_instance, SharpePlane plane)
{
  float *restrict sum
      = sharpe_plane_get_address (plane, first * SHARPE_LANES, rows->top);
  alignas (vfloat) float y_term[MAX_ROW_COUNT];
  vfloat dx_squared[2];
  vfloat gradient_y[2];
  vfloat xz_term[2];

  SHARPE_UNROLL
  for (int n = 0; n < count; n++)
    {
      const Columns *columns = &instances->columns[first + n];
      int index = line * instances->count_per_line + columns->first_instance;

      dx_squared[n] = columns->dx * columns->dx;
      gradient_y[n] = sharpe_permute_table (instances->gradient_y + index,
                                            columns->index);
      xz_term[n] = v_fma (
          sharpe_permute_table (instances->gradient_x + index, columns->index),
          columns->dx,
          sharpe_permute_table (instances->z_term + index, columns->index));
    }
  for (int y = 0; has_one_instance && y < rows->count; y += SHARPE_LANES)
    v_store (y_term + y, gradient_y[0] * v_load (rows->dy + y));
  for (int y = 0; y < rows->count; y++, sum += plane.stride)
    {
      SHARPE_UNROLL
      for (int n = 0; n < count; n++)
        v_store (sum + n * SHARPE_LANES,
                 sharpe_surflet_add_value (
                     v_load (sum + n * SHARPE_LANES),
                     rows->falloff_base[y] - dx_squared[n],
                     xz_term[n]
                         + (has_one_instance ? v_splat (y_term[y])
                                             : gradient_y[n] * rows->dy[y])));
    }
}

SHARPE_INLINE bool
have_one_instance (const Columns pair[2])
{
  return pair[0].first_instance
         == pair[1].first_instance + pair[1].index[SHARPE_LANES - 1];
}

SHARPE_INLINE void
splat_line (const Instances *restrict instances, int line,
            const Rows *restrict rows, SharpePlane plane)
{
  for (uint64_t mask = instances->column_mask; mask != 0;)
    {
      int n = __builtin_ctzll (mask);

      if (!(mask >> n & 2))
        splat_columns (instances, line, rows, n, 1, false, plane);
      else if (rows->count >= MIN_TABULATED_ROW_COUNT
               && have_one_instance (&instances->columns[n]))
        splat_columns (instances, line, rows, n, 2, true, plane);
      else
        splat_columns (instances, line, rows, n, 2, false, plane);
      mask &= ~(UINT64_C (3) << n);
    }
}

static void
splat_instances (const Job *restrict job, Instances *restrict instances)
{
  Rows rows;

  if (job->field->hash == SHARPE_HASH_MODERN)
    hash_instances (job, SHARPE_HASH_MODERN, instances);
  else
    hash_instances (job, SHARPE_HASH_FAST32, instances);
  for (int line = 0; line < instances->line_count; line++)
    {
      locate_rows (job, instances, line, &rows);
      splat_line (instances, line, &rows, job->plane);
    }
}

/* Returns the number of unit cells along axis whose instance of footprint
 * overlaps the window, and sets *first to the first of them. */
SHARPE_INLINE int
count_unit_cells (const Job *job, const SharpeFootprint *footprint, int axis,
                  int sample_count, int *first)
{
  int64_t begin = (int64_t)job->position[axis][0] - footprint->offset[axis];
  int64_t end = (int64_t)(uint32_t)job->position[axis][sample_count - 1]
                - footprint->offset[axis];

  *first = (int)((begin - footprint->radius) >> FRACTION_BITS) + 1;
  return (int)((end + footprint->radius) >> FRACTION_BITS) - *first + 1;
}

SHARPE_INLINE void
splat_footprint (const Job *restrict job, const SharpeFootprint *footprint,
                 Instances *restrict instances)
{
  int first_column = 0;
  int column_count
      = count_unit_cells (job, footprint, 0, job->window.width, &first_column);

  instances->footprint = footprint;
  instances->line_count = count_unit_cells (
      job, footprint, 1, job->window.height, &instances->first_unit_cell[1]);
  if (column_count == 0 || instances->line_count == 0)
    return;
  for (int remainder = 0; remainder < job->unit_cell->spacing; remainder++)
    {
      locate_columns (job, remainder, instances);
      splat_instances (job, instances);
    }
}

/* Adds gain times the noise to plane. */
static void
add_noise (const SharpePlan *plan, int octave_index, float gain,
           SharpeWindow window, SharpePlane plane, SharpeArena arena)
{
  Instances *instances = SHARPE_ARENA_NEW (&arena, Instances, 1);
  Job *job = SHARPE_ARENA_NEW (&arena, Job, 1);

  job->field = &plan->field;
  job->octave = &plan->field.octave[octave_index];
  job->unit_cell = &plan->unit_cell[octave_index];
  job->gain = gain * sharpe_get_kernel_gain (plan->field.basis);
  job->position_scale = job->unit_cell->side / (float)UNIT_CELL_SIDE;
  job->window = window;
  job->plane = plane;
  locate_samples (job, 0, window.width);
  locate_samples (job, 1, window.height);
  for (int n = 0; n < job->unit_cell->count; n++)
    splat_footprint (job, &job->unit_cell->footprint[n], instances);
}

SHARPE_INLINE void
accumulate_plane (SharpeFractal kind, float gain, SharpePlane noise,
                  SharpePlane plane)
{
  for (int y = 0; y < noise.height; y++)
#pragma GCC unroll 2
    for (int x = 0; x < noise.width; x += SHARPE_LANES)
      {
        float *sum = sharpe_plane_get_address (plane, x, y);

        v_store (sum, sharpe_accumulate_octave (
                          kind, gain, v_load (sum),
                          v_load (sharpe_plane_get_address (noise, x, y))));
      }
}

void
sharpe_splat_kernels (const SharpePlan *plan, int octave_index,
                      SharpeWindow window, SharpePlane plane, SharpeArena arena)
{
  SharpeFractal kind = plan->field.fractal.kind;
  float gain = sharpe_get_octave_gain (&plan->field.octave[octave_index]);

  assert (window.width <= SHARPE_MAX_WINDOW_WIDTH - SHARPE_LANES
          && window.height <= SHARPE_MAX_WINDOW_HEIGHT);
  if (kind == SHARPE_FRACTAL_FBM)
    return add_noise (plan, octave_index, gain, window, plane, arena);

  SharpePlane noise
      = sharpe_allocate_scratch_plane (&arena, window.width, window.height);

  sharpe_fill_window (noise, window, 0.0F);
  add_noise (plan, octave_index, 1.0F, window, noise, arena);
  if (kind == SHARPE_FRACTAL_BILLOW)
    accumulate_plane (SHARPE_FRACTAL_BILLOW, gain, noise, plane);
  else
    accumulate_plane (SHARPE_FRACTAL_RIDGED, gain, noise, plane);
}
