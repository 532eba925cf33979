/* Evaluates any field, taking a batch of samples through one stage at a time.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "batch.h"
#include "gabor.h"

/* The largest batch, in samples. */
constexpr int BATCH_WIDTH = 8 * SHARPE_LANES;
constexpr int BATCH_HEIGHT = 8 * SHARPE_GROUP_ROWS;

/* In vectors; see run_gully_pipeline. */
constexpr int GULLY_PIPELINE_LAG = 4;

/* Above this many cells per sample, floats are too imprecise to hold a sample's
 * offset in its group. */
constexpr float MAX_INEXACT_CELL_DENSITY = 16.0F;

/* is_warped tells whether the fractal displaces octave. */
static void
begin_octave (SharpeBatch *batch, const SharpeOctave *octave, bool has_slices,
              bool is_warped)
{
  batch->octave = octave;
  batch->has_slices = has_slices;
  batch->is_warped = is_warped;
  batch->is_exact
      = batch->plan->disables_fast_paths
        || sharpe_get_cell_density (octave, batch->window.sample_spacing)
               > MAX_INEXACT_CELL_DENSITY;
  batch->offsets = is_warped ? &batch->cell_offsets : &batch->pixel_offsets;
  for (int axis = 0; axis < 2; axis++)
    batch->offset_scale[axis]
        = is_warped ? 1.0F
                    : sharpe_batch_get_cells_per_pixel (batch, octave, axis);
}

/* Returns the groups that a batch path has sampled. */
static SharpeGroupMask
run_batch_path (SharpeBatch *batch)
{
  if (batch->is_exact)
    return 0;
  switch (batch->plan->fast_path)
    {
    case SHARPE_FAST_PATH_SEPARABLE:
      return sharpe_batch_sample_table (batch);
    case SHARPE_FAST_PATH_KERNEL_SPLAT:
      if (sharpe_batch_should_splat (batch))
        return sharpe_batch_splat_kernels (batch);
      return batch->has_slices ? sharpe_batch_sample_table (batch) : 0;
    case SHARPE_FAST_PATH_CELLS:
      return sharpe_batch_sample_cells (batch);
    case SHARPE_FAST_PATH_GABOR:
      return sharpe_batch_sample_gabor (batch)
                 ? sharpe_make_group_mask (0, batch->group_count)
                 : 0;
    case SHARPE_FAST_PATH_NONE:
      break;
    }
  return 0;
}

static void
sharpe_batch_add_octave (const SharpeField *restrict field, int index,
                         SharpeBatch *restrict batch)
{
  /* The fractal's warp is zero before the first octave. */
  begin_octave (batch, &field->octave[index],
                sharpe_basis_has_slices (field->basis),
                index > 0 && sharpe_fractal_warps (field->fractal.kind));
  batch->is_exact |= batch->plan->is_chaotic;

  SharpeGroupMask all_groups = sharpe_make_group_mask (0, batch->group_count);

  batch->summed_mask = 0;
  if (batch->octave->fade == 0.0F)
    for (int n = 0; n < sharpe_batch_count_vectors (batch); n++)
      sharpe_samples_store (&batch->samples, n, (SharpeSample){ 0 }, 3);
  else
    sharpe_batch_run_kernel (batch, all_groups & ~run_batch_path (batch));
  sharpe_batch_update_fractal (batch, index, all_groups & ~batch->summed_mask);
}

static void
sharpe_batch_start_gullies (SharpeBatch *batch)
{
  for (int n = 0; n < sharpe_batch_count_vectors (batch); n++)
    batch->gullies[n] = sharpe_init_gully_state (&batch->fractal[n]);
  for (int n = 0; n < sharpe_batch_count_vectors (batch); n++)
    batch->wave_vector[n] = sharpe_get_wave_vector (&batch->gullies[n]);
}

/* Sets batch->phasor for the groups in mask with the kernel. */
static void
hash_phasors (SharpeBatch *restrict batch, SharpeGroupMask mask)
{
  const SharpeOctave *restrict octave = batch->octave;

  while (mask != 0)
    {
      int index = sharpe_pop_group (&mask);
      int first = index * SHARPE_GROUP_ROWS;
      SharpeLatticePosition positions[SHARPE_GROUP_ROWS];

      sharpe_batch_locate_group (batch, index, positions);
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        batch->phasor[first + row] = sharpe_sample_plane_phasor_noise (
            octave, positions[row], batch->wave_vector[first + row]);
    }
}

/* Runs the steps of sharpe_add_gully_octave that follow the blend, each on
 * another vector. In sequence they are one long dependency chain, which would
 * leave the CPU idle. With checks_bounds false, all three vectors must exist.
 */
SHARPE_INLINE void
run_gully_pipeline (SharpeBatch *restrict batch,
                    const SharpeOctave *restrict octave, int index, int count,
                    bool checks_bounds)
{
  int ahead = index + GULLY_PIPELINE_LAG;
  int behind = index - GULLY_PIPELINE_LAG;

  if (!checks_bounds || ahead < count)
    batch->phasor[ahead] = sharpe_normalize_phasor (batch->phasor[ahead]);
  if (!checks_bounds || behind >= 0)
    batch->wave_vector[behind]
        = sharpe_get_wave_vector (&batch->gullies[behind]);
  if (!checks_bounds || (index >= 0 && index < count))
    sharpe_apply_gully_phasor (octave, batch->wave_vector[index],
                               batch->phasor[index], &batch->gullies[index]);
}

/* The last octave leaves no gradient, mask or wave vector for a next one. */
static void
apply_last_phasors (SharpeBatch *restrict batch,
                    const SharpeOctave *restrict octave)
{
  for (int n = 0; n < sharpe_batch_count_vectors (batch); n++)
    {
      SharpeGullyState gullies = batch->gullies[n];

      sharpe_update_gully_state (octave, batch->wave_vector[n],
                                 batch->phasor[n], &gullies);
      batch->gullies[n].height = gullies.height;
      batch->gullies[n].ridge_value = gullies.ridge_value;
    }
}

static void
sharpe_batch_add_gullies (const SharpeField *restrict field, int index,
                          SharpeBatch *restrict batch)
{
  const SharpeOctave *octave = &field->gully[index];
  int count = sharpe_batch_count_vectors (batch);

  begin_octave (batch, octave, true, false);

  SharpeGroupMask tabulated
      = batch->is_exact ? 0 : sharpe_batch_sample_phasors (batch);

  hash_phasors (batch,
                sharpe_make_group_mask (0, batch->group_count) & ~tabulated);
  if (index == field->gully_count - 1)
    return apply_last_phasors (batch, octave);

  int n = -GULLY_PIPELINE_LAG;

  for (; n < GULLY_PIPELINE_LAG; n++)
    run_gully_pipeline (batch, octave, n, count, true);
  for (; n < count - GULLY_PIPELINE_LAG; n++)
    run_gully_pipeline (batch, octave, n, count, false);
  for (; n < count + GULLY_PIPELINE_LAG; n++)
    run_gully_pipeline (batch, octave, n, count, true);
}

static void
sharpe_batch_finish_gullies (SharpeBatch *batch)
{
  for (int n = 0; n < sharpe_batch_count_vectors (batch); n++)
    {
      batch->fractal[n].sum = batch->gullies[n].height;
      batch->fractal[n].ridge_value = batch->gullies[n].ridge_value;
    }
}

/* Returns the address in plane, whose sample (0, 0) is the batch's first, of
 * row row of the group in the given column and row of groups. */
SHARPE_INLINE float *
get_vector_address (SharpePlane plane, int column, int group_row, int row)
{
  return sharpe_plane_get_address (plane, column * SHARPE_LANES,
                                   group_row * SHARPE_GROUP_ROWS + row);
}

/* Writes the field's output to the first plane_count planes. */
static void
store_output (const SharpeBatch *restrict batch,
              const SharpeField *restrict field, const SharpePlane *planes,
              int plane_count)
{
  for (int j = 0, n = 0; j < batch->row_count; j++)
    for (int i = 0; i < batch->column_count; i++)
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++, n++)
        {
          SharpeVector3 output = sharpe_step_finish (
              field,
              sharpe_window_get_pixel (batch->window, i * SHARPE_LANES,
                                       j * SHARPE_GROUP_ROWS + row),
              &batch->fractal[n]);

          v_store (get_vector_address (planes[0], i, j, row), output.x);
          if (plane_count > 1)
            v_store (get_vector_address (planes[1], i, j, row), output.y);
          if (plane_count > 2)
            v_store (get_vector_address (planes[2], i, j, row), output.z);
        }
}

static void
store_sum (const SharpeBatch *restrict batch, SharpePlane plane)
{
  const vfloat *sum = batch->sum;

  for (int j = 0; j < batch->row_count; j++)
    for (int i = 0; i < batch->column_count; i++)
      {
        SHARPE_UNROLL
        for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
          v_store (get_vector_address (plane, i, j, row), *sum++);
      }
}

/* Sets the pixel offsets of a group from its displacements. */
SHARPE_INLINE void
compute_pixel_offsets (SharpeBatch *batch, int index)
{
  float spacing = (float)batch->plan->field.sample_spacing;
  SharpeVector2 x_axis
      = { v_splat (batch->rotation[0][0]), v_splat (batch->rotation[0][1]) };
  SharpeVector2 y_axis
      = { v_splat (batch->rotation[1][0]), v_splat (batch->rotation[1][1]) };

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      int n = index * SHARPE_GROUP_ROWS + row;

      SharpeVector2 offset
          = { batch->displacement[n].x + v_to_float (v_lane_index ()) * spacing,
              batch->displacement[n].y + (float)row * spacing };

      batch->pixel_offsets.vectors[n]
          = (SharpeVector2){ sharpe_dot2 (offset, x_axis),
                             sharpe_dot2 (offset, y_axis) };
    }
  sharpe_offsets_bound_group (&batch->pixel_offsets, index);
}

static void
sharpe_batch_warp_domain (const SharpeField *, SharpeBatch *restrict batch)
{
  for (int j = 0, index = 0; j < batch->row_count; j++)
    for (int i = 0; i < batch->column_count; i++, index++)
      {
        SHARPE_UNROLL
        for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
          batch->displacement[index * SHARPE_GROUP_ROWS + row]
              = (SharpeVector2){
                  v_load (
                      get_vector_address (batch->warp_planes[0], i, j, row)),
                  v_load (get_vector_address (batch->warp_planes[1], i, j, row))
                };
        compute_pixel_offsets (batch, index);
      }
}

/* Sets the offsets of group_count groups without a domain warp. */
static void
clear_domain_warp (SharpeBatch *batch, int group_count)
{
  for (int index = 0; index < group_count; index++)
    {
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        batch->displacement[index * SHARPE_GROUP_ROWS + row]
            = (SharpeVector2){ 0 };
      compute_pixel_offsets (batch, index);
    }
}

#include "kernel/stages.h"

static void
evaluate_batch (SharpeBatch *restrict batch, int first_octave,
                SharpeWindow window,
                const SharpePlane planes[SHARPE_MAX_PLANES])
{
  const SharpeField *field = &batch->plan->field;
  SharpeFractalState start = sharpe_init_fractal_state (v_splat (field->start));
  int feature_count = sharpe_count_features (field);

  batch->window = window;
  batch->column_count = window.width / SHARPE_LANES;
  batch->row_count = window.height / SHARPE_GROUP_ROWS;
  batch->group_count = batch->column_count * batch->row_count;
  assert (batch->group_count <= SHARPE_MAX_BATCH_GROUPS);
  for (int j = 0; j < batch->row_count; j++)
    for (int i = 0; i < batch->column_count; i++)
      batch->group_origin[j * batch->column_count + i]
          = sharpe_window_get_pixel (window, i * SHARPE_LANES,
                                     j * SHARPE_GROUP_ROWS);

  for (int plane = 0; plane < feature_count; plane++)
    {
      batch->feature = sharpe_get_feature (field, plane);
      for (int n = 0; n < sharpe_batch_count_vectors (batch); n++)
        if (batch->is_plain_sum)
          batch->sum[n] = start.sum;
        else
          batch->fractal[n] = start;
      sharpe_run_stages (field, first_octave, batch);
      if (batch->is_plain_sum)
        store_sum (batch, planes[plane]);
      else
        store_output (batch, field, planes, sharpe_count_planes (field));
    }
}

/* Returns a plane of the domain warp's displacement along axis, in pixels. */
static SharpePlane
compute_displacement (const SharpePlan *plan, int axis, SharpeWindow window,
                      SharpeArena *arena)
{
  const SharpeField *field = &plan->field;
  SharpePlane plane
      = sharpe_allocate_scratch_plane (arena, window.width, window.height);

  if (field->warp_count == 0)
    return plane;
  if (plan->disables_fast_paths)
    {
      for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x += SHARPE_LANES)
          v_store (sharpe_plane_get_address (plane, x, y),
                   sharpe_compute_displacement (
                       field, axis, sharpe_window_get_pixel (window, x, y))
                       .sum);
      return plane;
    }

  /* The warp's own lattices are never rotated. */
  sharpe_fill_window (plane, window, 0.0F);
  for (int n = 0; n < field->warp_count; n++)
    sharpe_add_separable (&field->warp[axis][n], SHARPE_BASIS_PERLIN,
                          SHARPE_HASH_MODERN, SHARPE_FRACTAL_FBM, window, plane,
                          *arena);
  return plane;
}

/* Returns the length of the fewest equal parts, at most max_length long,
 * that cover length. It and max_length are multiples of unit. */
static int
get_part_length (int length, int max_length, int unit)
{
  int part_count = sharpe_divide_up (length, max_length);

  return sharpe_round_up (sharpe_divide_up (length, part_count), unit);
}

/* All lattices of a field but the domain warp's have octave's orientation. */
static void
init_rotation (SharpeBatch *batch, const SharpeOctave *octave)
{
  for (int axis = 0; axis < 2; axis++)
    {
      double x = octave->cells_per_x[axis];
      double y = octave->cells_per_y[axis];
      double length = sqrt (x * x + y * y);

      batch->rotation[axis][0] = (float)(x / length);
      batch->rotation[axis][1] = (float)(y / length);
    }
}

/* window consists of whole groups. */
static void
evaluate_window (const SharpePlan *plan, int first_octave, SharpeWindow window,
                 const SharpePlane planes[SHARPE_MAX_PLANES], SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  SharpeBatch *batch = SHARPE_ARENA_NEW (&arena, SharpeBatch, 1);
  int width = get_part_length (window.width, BATCH_WIDTH, SHARPE_LANES);
  /* Without batch paths, a batch that fits the level 1 cache is faster. */
  int max_height = plan->is_chaotic && field->gully_count == 0
                       ? SHARPE_GROUP_ROWS
                       : BATCH_HEIGHT;
  int height = get_part_length (window.height, max_height, SHARPE_GROUP_ROWS);
  SharpePlane displacement[2];

  for (int axis = 0; axis < 2; axis++)
    displacement[axis] = compute_displacement (plan, axis, window, &arena);
  batch->plan = plan;
  batch->arena = arena;
  batch->pixel_offsets.is_uniform = field->warp_count == 0;
  batch->cell_offsets.is_uniform = false;
  init_rotation (batch, &field->octave[0]);
  memset (batch->splat_plans, 0, sizeof batch->splat_plans);
  if (field->warp_count == 0)
    clear_domain_warp (batch,
                       width / SHARPE_LANES * (height / SHARPE_GROUP_ROWS));
  batch->is_plain_sum = sharpe_fractal_is_additive (field->fractal.kind)
                        && field->layout != SHARPE_LAYOUT_GRADIENT
                        && !sharpe_field_tracks_ridges (field);
  batch->is_plain_fbm
      = batch->is_plain_sum && field->fractal.kind == SHARPE_FRACTAL_FBM;
  for (int y = 0; y < window.height; y += height)
    for (int x = 0; x < window.width; x += width)
      {
        SharpeRect rect = { x, y, sharpe_min (width, window.width - x),
                            sharpe_min (height, window.height - y) };
        SharpePlane views[SHARPE_MAX_PLANES];

        for (int axis = 0; axis < 2; axis++)
          batch->warp_planes[axis]
              = sharpe_plane_crop (displacement[axis], rect);
        for (int n = 0; n < SHARPE_MAX_PLANES; n++)
          {
            views[n] = planes[n];
            views[n].data = sharpe_plane_get_address (planes[n], x, y);
          }
        evaluate_batch (batch, first_octave,
                        (SharpeWindow){ sharpe_window_get_pixel (window, x, y),
                                        rect.width, rect.height,
                                        window.sample_spacing },
                        views);
      }
}

/* Returns the index of pixel's sample in its group, whose side is a power of
 * two. Groups start at the apron of a block at the world's origin. */
static int
get_index_in_group (const SharpePlan *plan, int64_t pixel, int side)
{
  int64_t sample = pixel >> __builtin_ctz (plan->field.sample_spacing);

  return (int)((sample + plan->shading.apron) & (side - 1));
}

void
sharpe_run_evaluator (const SharpePlan *plan, int first_octave,
                      SharpeWindow window,
                      const SharpePlane planes[SHARPE_MAX_PLANES],
                      SharpeArena arena)
{
  int left = get_index_in_group (plan, window.origin.x, SHARPE_LANES);
  int top = get_index_in_group (plan, window.origin.y, SHARPE_GROUP_ROWS);
  SharpeWindow aligned
      = { sharpe_window_get_pixel (window, -left, -top),
          sharpe_round_up (left + window.width, SHARPE_LANES),
          sharpe_round_up (top + window.height, SHARPE_GROUP_ROWS),
          window.sample_spacing };
  SharpePlane scratch[SHARPE_MAX_PLANES];

  if (left == 0 && top == 0)
    return evaluate_window (plan, first_octave, aligned, planes, arena);

  for (int n = 0; n < SHARPE_MAX_PLANES; n++)
    scratch[n]
        = sharpe_allocate_scratch_plane (&arena, aligned.width, aligned.height);
  evaluate_window (plan, first_octave, aligned, scratch, arena);
  for (int n = 0; n < sharpe_count_planes (&plan->field); n++)
    for (int y = 0; y < window.height; y++)
      memcpy (sharpe_plane_get_row (planes[n], y),
              sharpe_plane_get_row (scratch[n], top + y) + left,
              window.width * sizeof (float));
}
