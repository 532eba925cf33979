/* The batch path of cellular noise: covers a batch with patches.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cull.h"

/* The smallest cells, in samples, for which this path is faster than the
 * kernel: for the nearest point in the plane, and for any costlier search. */
constexpr float MIN_CELL_SIZE_NEAREST = 5.0F;
constexpr float MIN_CELL_SIZE = 3.0F;

/* A group that spans more cells than this goes to the kernel. */
constexpr float MAX_GROUP_SIZE = 2.9F;

/* Returns a coordinate, given from the cell of a group's origin, in the patch.
 */
SHARPE_INLINE vfloat
convert_coordinate (vfloat coordinate, vfloat origin_cell)
{
  vfloat cell = v_floor (coordinate);

  return sharpe_patch_quantize (coordinate - cell) + (cell + origin_cell);
}

/* Sets patch->positions for the groups in mask. */
static void
locate_samples (const SharpePatch *restrict patch, SharpeGroupMask mask)
{
  const SharpeBatch *batch = patch->batch;
  const SharpeVector2 *offsets = batch->offsets->vectors;
  SharpeVector2 *restrict positions = patch->positions;
  SharpeVector2 scale = sharpe_batch_get_offset_scale (batch);

  while (mask != 0)
    {
      int index = sharpe_pop_group (&mask);
      SharpeVector2 origin = sharpe_splat_group (batch->groups.fraction, index);
      SharpeVector2 cell = sharpe_splat_group (batch->groups.cell, index);

      cell.x += patch->translation[0];
      cell.y += patch->translation[1];
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        {
          int n = index * SHARPE_GROUP_ROWS + row;
          SharpeVector2 position = sharpe_fma2 (offsets[n], scale, origin);

          positions[n]
              = (SharpeVector2){ convert_coordinate (position.x, cell.x),
                                 convert_coordinate (position.y, cell.y) };
        }
    }
}

/* Makes a patch of area, whose samples lie in box, and processes it. */
static void
process_patch (SharpePatch *patch, const SharpePatchParams *params,
               SharpeArea area, const SharpeBox *box, SharpeArena arena)
{
  float min[2] = { box->min.x[0], box->min.y[0] };
  float max[2] = { box->max.x[0], box->max.y[0] };
  int32_t origin[2];

  for (int axis = 0; axis < 2; axis++)
    {
      int translation = SHARPE_FIRST_PATCH_CELL
                        - v_to_int (v_floor (v_splat (min[axis])))[0];

      origin[axis] = (int32_t)((uint32_t)patch->batch->groups.origin_cell[axis]
                               - translation);
      patch->translation[axis] = (float)translation;
      patch->span[axis]
          = sharpe_span_init (min[axis] + (float)translation,
                              max[axis] + (float)translation, params->margin);
    }
  patch->area = area;
  locate_samples (patch, sharpe_patch_get_group_mask (patch, area));
  sharpe_patch_list_points (patch, origin, arena);
  params->process (patch, arena);
}

/* Splits area until each part fits in a patch or has no bounded group. */
static void
// NOLINTNEXTLINE(misc-no-recursion): each call halves the area.
cover_area (SharpePatch *patch, const SharpePatchParams *params,
            SharpeArea area, SharpeArena arena)
{
  SharpeGroupMask mask = sharpe_patch_get_group_mask (patch, area);
  SharpeGroupMask bounded_mask = mask & patch->batch->groups.bounded_mask;

  if (bounded_mask == 0)
    return;
  if (bounded_mask == mask)
    {
      SharpeBox box = sharpe_batch_unite_boxes (patch->batch, mask);

      if (v_max (box.max.x - box.min.x, box.max.y - box.min.y)[0]
          <= (float)params->max_cells[0])
        return process_patch (patch, params, area, &box, arena);
    }

  SharpeArea parts[4];
  int part_count = sharpe_area_split (area, parts);

  assert (part_count > 1);
  for (int n = 0; n < part_count; n++)
    cover_area (patch, params, parts[n], arena);
}

SharpeGroupMask
sharpe_batch_sample_cells (SharpeBatch *batch)
{
  SharpeFeature feature = batch->feature;
  SharpeArena arena = batch->arena;
  SharpePatch patch = sharpe_patch_init (&batch->plan->field, batch->octave,
                                         feature, batch->window);
  SharpePatchParams params = sharpe_plan_large_cells (&patch);
  SharpeNeighborQuery query
      = sharpe_get_neighbor_query (patch.cellular, feature);
  bool is_cheap = patch.cellular.cells == SHARPE_CELLS_PLANE && query.depth == 1
                  && query.tracked == 0;

  if (sharpe_patch_get_cell_size (&patch)
      < (is_cheap ? MIN_CELL_SIZE_NEAREST : MIN_CELL_SIZE) * SHARPE_LANES / 8)
    return 0;

  /* Every bounded group must fit in a patch, margins included. */
  assert (MAX_GROUP_SIZE < (float)params.max_cells[0] - 0.01F);
  sharpe_batch_bound_groups (batch, batch->octave->axis, 1.0F, MAX_GROUP_SIZE);
  patch.batch = batch;
  patch.positions = SHARPE_ARENA_NEW (&arena, SharpeVector2,
                                      sharpe_batch_count_vectors (batch));
  patch.points = sharpe_points_allocate (&arena, SHARPE_MAX_POINTS);
  cover_area (&patch, &params,
              (SharpeArea){ 0, 0, batch->window.width, batch->window.height },
              arena);
  return batch->groups.bounded_mask;
}
