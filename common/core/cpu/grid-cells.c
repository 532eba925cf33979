/* The grid path of cellular noise: covers a window with patches.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "candidates.h"
#include "cull.h"

/* The smallest cells, in samples, for which these methods are the fastest. */
constexpr float MIN_CULLED_CELL_SIZE = 4.0F;
constexpr float MIN_POLYGON_CELL_SIZE = 16.0F;

/* Sets the coordinates and the span of the samples [begin, end) along axis.
 * Returns the lattice's index of the patch's cell 0. */
static int32_t
locate_samples (SharpePatch *patch, int axis, int begin, int end, float margin)
{
  SharpeAxisStepper stepper
      = sharpe_stepper_init (patch->octave->axis, axis, patch->window);
  float *coordinates = axis == 0 ? patch->x : patch->y;

  stepper.start += stepper.step * (uint64_t)begin;
  for (int n = begin; n < end; n += SHARPE_LANES)
    {
      SharpeCoordinate coordinate
          = sharpe_stepper_get_coordinate (stepper, n - begin);

      v_store (coordinates + n,
               v_to_float (coordinate.cell + SHARPE_FIRST_PATCH_CELL)
                   + sharpe_patch_quantize (coordinate.fraction));
    }
  patch->span[axis]
      = sharpe_span_init (coordinates[begin], coordinates[end - 1], margin);
  return (int32_t)((uint32_t)(stepper.start >> 32) - SHARPE_FIRST_PATCH_CELL);
}

/* Returns the side, a multiple of unit, of patches that divide sample_count
 * samples along axis evenly and span at most max_cells cells. */
static int
get_patch_side (const SharpePatch *patch, int axis, int64_t max_cells, int unit,
                int sample_count)
{
  SharpeAxisStepper stepper
      = sharpe_stepper_init (patch->octave->axis, axis, patch->window);
  int64_t max_side = (max_cells << 32) / (int64_t)(stepper.step | 1);
  int side = (int)(max_side < sample_count ? max_side : sample_count);
  int patch_count = 1 + sample_count / (side + 1);

  return sharpe_max (
      sharpe_min (
          side / unit * unit,
          sharpe_round_up (sharpe_divide_up (sample_count, patch_count), unit)),
      unit);
}

static void
cover_window (SharpePatch *patch, SharpePatchParams params, SharpeArena arena)
{
  int width = sharpe_round_up (patch->window.width, SHARPE_LANES);
  int height = sharpe_round_up (patch->window.height, SHARPE_GROUP_ROWS);
  int patch_width
      = get_patch_side (patch, 0, params.max_cells[0], SHARPE_LANES, width);
  int patch_height = get_patch_side (patch, 1, params.max_cells[1],
                                     SHARPE_GROUP_ROWS, height);
  int32_t origin[2];

  patch->x = SHARPE_ARENA_NEW (&arena, float, width);
  patch->y = SHARPE_ARENA_NEW (&arena, float, height + SHARPE_LANES);
  patch->points = sharpe_points_allocate (&arena, SHARPE_MAX_POINTS);
  for (int top = 0; top < height; top += patch_height)
    {
      int bottom = sharpe_min (top + patch_height, height);

      origin[1] = locate_samples (patch, 1, top, bottom, params.margin);
      for (int left = 0; left < width; left += patch_width)
        {
          int right = sharpe_min (left + patch_width, width);

          origin[0] = locate_samples (patch, 0, left, right, params.margin);
          patch->area = (SharpeArea){ left, top, right, bottom };
          sharpe_patch_list_points (patch, origin, arena);
          params.process (patch, arena);
        }
    }
}

/* Evaluates every sample with the kernel. */
static void
add_fallback (const SharpePatch *patch)
{
  SharpeRows invalid = { 0 };

  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    invalid.radius_margin[row] = v_splat (-1.0F);
  for (int y = 0; y < patch->window.height; y += SHARPE_GROUP_ROWS)
    for (int x = 0; x < patch->window.width; x += SHARPE_LANES)
      sharpe_patch_store (patch, x, y, invalid, true);
}

/* Returns the cell size, in samples, below which small-cells.c is faster than
 * culling. It falls as the margin takes in more columns. */
static float
get_max_small_cell_size (const SharpePatch *patch)
{
  float margin = sharpe_patch_get_margin (patch);

  return sharpe_edge_is_exact (patch->cellular, patch->feature)
             ? MIN_POLYGON_CELL_SIZE
             : fmaxf (24.0F / fmaxf (margin * margin, 1.0F),
                      MIN_CULLED_CELL_SIZE);
}

void
sharpe_add_cells (const SharpeField *field, const SharpeOctave *octave,
                  SharpeFeature feature, SharpeWindow window, SharpePlane plane,
                  SharpeArena arena)
{
  SharpePatch patch = sharpe_patch_init (field, octave, feature, window);
  bool is_exact_edge = sharpe_edge_is_exact (patch.cellular, feature);
  float cell_size = sharpe_patch_get_cell_size (&patch);

  assert (field->fractal.kind == SHARPE_FRACTAL_FBM);
  patch.plane = plane;

  SharpePatch trimmed = patch;
  SharpePatchParams params;

  if (sharpe_plan_small_cells (&trimmed, &params)
      && cell_size < get_max_small_cell_size (&trimmed))
    cover_window (&trimmed, params, arena);
  else if (cell_size
           < (is_exact_edge ? MIN_POLYGON_CELL_SIZE : MIN_CULLED_CELL_SIZE))
    add_fallback (&patch);
  else
    cover_window (&patch, sharpe_plan_large_cells (&patch), arena);
}
