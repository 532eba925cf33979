/* Bounds the groups of a batch, and runs the kernel on them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "batch.h"

/* Returns the coordinates on axis of the origins of the groups at index, with
 * cells relative to that of the first group. */
SHARPE_INLINE SharpeCoordinate
locate_origins (const SharpeAxis *axis, SharpeWindow window, SharpeIndex2 index)
{
  uint64_t spacing = (uint64_t)window.sample_spacing;
  SharpeFixed x = sharpe_fixed_multiply ((vuint)index.column,
                                         axis->per_x * spacing * SHARPE_LANES);
  SharpeFixed y = sharpe_fixed_multiply (
      (vuint)index.row, axis->per_y * spacing * SHARPE_GROUP_ROWS);
  SharpeFixed sum
      = { x.high + y.high - (vuint)(x.low + y.low < x.low), x.low + y.low };

  return sharpe_split_fixed (sharpe_fixed_add (
      sum, (uint32_t)sharpe_axis_evaluate (axis, window.origin)));
}

void
sharpe_batch_bound_groups (SharpeBatch *restrict batch,
                           const SharpeAxis axes[2], float scale,
                           float max_size)
{
  /* Exceeds the rounding error of the largest coordinates. */
  const float margin = SHARPE_MAX_BOUNDED_OFFSET * 0x1p-20F;
  SharpeGroups *groups = &batch->groups;
  int32_t box_index[SHARPE_LANES];

  v_store_int (box_index, 4 * v_lane_index ());
  groups->bounded_mask = 0;
  for (int n = 0; n < batch->group_count; n += SHARPE_LANES)
    {
      SharpeIndex2 index = sharpe_unravel_index (n, batch->column_count);
      vmask is_bounded = v_lane_index () < batch->group_count - n;
      vfloat box[4];
      vfloat center[2];
      vfloat half_size[2];

      v_gather_quads (batch->offsets->boxes[n], box_index, box);
      SHARPE_UNROLL
      for (int axis = 0; axis < 2; axis++)
        {
          float factor = batch->offset_scale[axis] * scale * 0.5F;

          center[axis] = (box[axis] - box[axis + 2]) * factor;
          half_size[axis] = (box[axis] + box[axis + 2]) * -factor;
          is_bounded &= (half_size[axis] <= 0.5F * max_size)
                        & (v_abs (center[axis]) + half_size[axis]
                           < SHARPE_MAX_BOUNDED_OFFSET * scale);
        }
      SHARPE_UNROLL
      for (int axis = 0; axis < 2; axis++)
        {
          SharpeCoordinate origin
              = locate_origins (&axes[axis], batch->window, index);
          vfloat cell = v_to_float (origin.cell);
          vfloat middle = cell + origin.fraction + center[axis];
          vfloat radius = half_size[axis] + margin;

          v_store (groups->cell[axis] + n, cell);
          v_store (groups->fraction[axis] + n, origin.fraction);
          v_store (groups->min[axis] + n,
                   v_select (is_bounded, middle - radius, SHARPE_FAR));
          v_store (groups->max[axis] + n,
                   v_select (is_bounded, middle + radius, -SHARPE_FAR));
        }
      groups->bounded_mask |= (SharpeGroupMask)v_mask_bits (is_bounded) << n;
    }
  for (int axis = 0; axis < 2; axis++)
    groups->origin_cell[axis]
        = (int32_t)(sharpe_axis_evaluate (&axes[axis], batch->window.origin)
                    >> 32);
}

SharpeBox
sharpe_batch_unite_boxes (const SharpeBatch *batch, SharpeGroupMask mask)
{
  const SharpeGroups *groups = &batch->groups;
  vuint lane_bit = 1U << (vuint)v_lane_index ();
  vfloat min[2] = { v_splat (SHARPE_FAR), v_splat (SHARPE_FAR) };
  vfloat negated_max[2] = { min[0], min[0] };

  for (int n = 0; n < batch->group_count; n += SHARPE_LANES)
    {
      vmask is_member = (lane_bit & (uint32_t)(mask >> n)) != 0;

      SHARPE_UNROLL
      for (int axis = 0; axis < 2; axis++)
        {
          min[axis] = v_min (
              min[axis],
              v_select (is_member, v_load (groups->min[axis] + n), SHARPE_FAR));
          negated_max[axis]
              = v_min (negated_max[axis],
                       v_select (is_member, -v_load (groups->max[axis] + n),
                                 SHARPE_FAR));
        }
    }
  return (SharpeBox){ { v_reduce_min (min[0]), v_reduce_min (min[1]) },
                      { -v_reduce_min (negated_max[0]),
                        -v_reduce_min (negated_max[1]) } };
}

SHARPE_INLINE void
store_position (SharpeLatticePosition *destination,
                SharpeLatticePosition position, bool has_slices)
{
  destination->x = position.x;
  destination->y = position.y;
  if (!has_slices)
    destination->z = position.z;
}

/* Locates a group's samples by their offsets from its origin. */
SHARPE_INLINE void
locate_by_offsets (const SharpeBatch *restrict batch, ptrdiff_t index,
                   bool has_slices, SharpeLatticePosition *restrict positions)
{
  const SharpeVector2 *offsets
      = batch->offsets->vectors + index * SHARPE_GROUP_ROWS;
  SharpeVector2 scale = sharpe_batch_get_offset_scale (batch);
  SharpeLatticePosition origin
      = sharpe_locate_pixel (batch->octave, batch->group_origin[index], 0);
  SharpeVector2 fraction = { v_splat (-0.0F), v_splat (-0.0F) };

  /* This rounds as the lattice tables do. */
  if (has_slices)
    {
      fraction = (SharpeVector2){ origin.x.fraction, origin.y.fraction };
      origin.x.fraction = origin.y.fraction = v_splat (-0.0F);
    }
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    store_position (
        &positions[row],
        sharpe_displace_position (batch->octave, origin,
                                  sharpe_fma2 (offsets[row], scale, fraction),
                                  has_slices),
        has_slices);
}

/* Locates a group's samples as a device does. */
SHARPE_INLINE void
locate_exactly (const SharpeBatch *restrict batch,
                const SharpeField *restrict field,
                const SharpeOctave *restrict octave, ptrdiff_t index,
                bool has_slices, SharpeLatticePosition *restrict positions)
{
  SharpeFixed fixed[3];

  SHARPE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    fixed[axis] = sharpe_locate_on_axis (
        &octave->axis[axis], batch->group_origin[index], field->sample_spacing);
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      ptrdiff_t n = index * SHARPE_GROUP_ROWS + row;
      SharpeLatticePosition position
          = { sharpe_split_fixed (fixed[0]), sharpe_split_fixed (fixed[1]),
              sharpe_split_fixed (fixed[2]) };

      store_position (
          &positions[row],
          sharpe_step_shift (field, octave, position, batch->displacement[n],
                             &batch->fractal[n], batch->is_warped, has_slices),
          has_slices);
      SHARPE_UNROLL
      for (int axis = 0; axis < 3; axis++)
        fixed[axis] = sharpe_fixed_add (fixed[axis],
                                        octave->axis[axis].per_y
                                            * (uint64_t)field->sample_spacing);
    }
}

SHARPE_INLINE void
locate_groups (const SharpeBatch *restrict batch, SharpeGroupMask mask,
               bool has_slices, bool is_exact,
               SharpeLatticePosition *restrict positions)
{
  for (; mask != 0; positions += SHARPE_GROUP_ROWS)
    if (is_exact)
      locate_exactly (batch, &batch->plan->field, batch->octave,
                      sharpe_pop_group (&mask), has_slices, positions);
    else
      locate_by_offsets (batch, sharpe_pop_group (&mask), has_slices,
                         positions);
}

/* Writes the lattice positions of the groups in mask, in order. */
static void
dispatch_locate_groups (const SharpeBatch *restrict batch, SharpeGroupMask mask,
                        SharpeLatticePosition *restrict positions)
{
  if (batch->is_exact && batch->has_slices)
    locate_groups (batch, mask, true, true, positions);
  else if (batch->is_exact)
    locate_groups (batch, mask, false, true, positions);
  else if (batch->has_slices)
    locate_groups (batch, mask, true, false, positions);
  else
    locate_groups (batch, mask, false, false, positions);
}

void
sharpe_batch_locate_group (const SharpeBatch *restrict batch, int index,
                           SharpeLatticePosition positions[SHARPE_GROUP_ROWS])
{
  assert (index >= 0 && index < batch->group_count);
  dispatch_locate_groups (batch, sharpe_make_group_mask (index, index + 1),
                          positions);
}

static void
sample_cells (SharpeBatch *restrict batch, const SharpeChunk *restrict chunk)
{
  vfloat values[SHARPE_MAX_CHUNK_VECTORS];

  sharpe_sample_cellular_batch (&batch->plan->field, batch->octave,
                                batch->feature, chunk->positions, values,
                                chunk->count);
  for (int n = 0; n < chunk->count; n++)
    batch->samples.n[chunk->vector_index[n]] = values[n];
}

void
sharpe_batch_run_kernel (SharpeBatch *batch, SharpeGroupMask mask)
{
  while (mask != 0)
    {
      SharpeChunk chunk;
      SharpeGroupMask previous_mask = mask;

      for (chunk.count = 0;
           mask != 0 && chunk.count < SHARPE_MAX_CHUNK_VECTORS;)
        {
          int index = sharpe_pop_group (&mask);

          for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
            chunk.vector_index[chunk.count++] = index * SHARPE_GROUP_ROWS + row;
        }
      dispatch_locate_groups (batch, previous_mask & ~mask, chunk.positions);
      if (batch->plan->field.basis == SHARPE_BASIS_CELLULAR)
        sample_cells (batch, &chunk);
      else
        sharpe_batch_sample_basis (batch, &chunk);
    }
}
