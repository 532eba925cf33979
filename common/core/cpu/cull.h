/* Subdivides a patch into areas that few feature points affect.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "patch.h"

/* A box in a patch's coordinates, the same in every lane. */
typedef struct
{
  SharpeVector2 center;
  SharpeVector2 half_size;
} SharpeBounds;

/* Returns the groups of patch->batch in area. */
SHARPE_INLINE SharpeGroupMask
sharpe_patch_get_group_mask (const SharpePatch *patch, SharpeArea area)
{
  SharpeGroupMask mask = 0;

  for (int y = area.top; y < area.bottom; y += SHARPE_GROUP_ROWS)
    mask |= sharpe_make_group_mask (
        sharpe_patch_get_group_index (patch, area.left, y),
        sharpe_patch_get_group_index (patch, area.right, y));
  return mask;
}

SHARPE_INLINE SharpeBounds
sharpe_patch_get_bounds (const SharpePatch *patch, SharpeArea area)
{
  const float margin = 1e-5F;
  float min[2] = { SHARPE_FAR, SHARPE_FAR };
  float max[2] = { -SHARPE_FAR, -SHARPE_FAR };
  vfloat center[2];
  vfloat half_size[2];

  if (patch->batch == nullptr)
    {
      min[0] = patch->x[area.left];
      min[1] = patch->y[area.top];
      max[0] = patch->x[area.right - 1];
      max[1] = patch->y[area.bottom - 1];
    }
  else
    for (SharpeGroupMask mask = sharpe_patch_get_group_mask (patch, area);
         mask != 0;)
      {
        const SharpeGroups *groups = &patch->batch->groups;
        int index = sharpe_pop_group (&mask);

        SHARPE_UNROLL
        for (int axis = 0; axis < 2; axis++)
          {
            min[axis] = min[axis] < groups->min[axis][index]
                            ? min[axis]
                            : groups->min[axis][index];
            max[axis] = max[axis] > groups->max[axis][index]
                            ? max[axis]
                            : groups->max[axis][index];
          }
      }
  SHARPE_UNROLL
  for (int axis = 0; axis < 2; axis++)
    {
      center[axis]
          = v_splat (0.5F * (min[axis] + max[axis]) + patch->translation[axis]);
      half_size[axis] = v_splat (0.5F * (max[axis] - min[axis]) + margin);
    }
  return (SharpeBounds){ { center[0], center[1] },
                         { half_size[0], half_size[1] } };
}

SHARPE_INLINE int
sharpe_area_count_vectors (SharpeArea area)
{
  return (area.right - area.left) / SHARPE_LANES * (area.bottom - area.top);
}

/* Halves each side that is over half as long as the other. Returns the number
 * of parts, which is 1 only for a single group. */
SHARPE_INLINE int
sharpe_area_split (SharpeArea area, SharpeArea parts[4])
{
  int width = area.right - area.left;
  int height = area.bottom - area.top;
  int part_width = 2 * width > height || height == SHARPE_GROUP_ROWS
                       ? sharpe_round_up (width / 2, SHARPE_LANES)
                       : width;
  int part_height = 2 * height > width || width == SHARPE_LANES
                        ? sharpe_round_up (height / 2, SHARPE_GROUP_ROWS)
                        : height;
  int count = 0;

  for (int top = area.top; top < area.bottom; top += part_height)
    for (int left = area.left; left < area.right; left += part_width)
      parts[count++]
          = (SharpeArea){ left, top, sharpe_min (left + part_width, area.right),
                          sharpe_min (top + part_height, area.bottom) };
  return count;
}

/* Appends the lanes of position that are in mask, in order. */
SHARPE_INLINE void
sharpe_points_append (SharpePoints *points, vmask mask, SharpeVector3 position)
{
  vint order = v_compress_index (mask);

  v_store (points->x + points->count, v_permute (position.x, order));
  v_store (points->y + points->count, v_permute (position.y, order));
  v_store (points->z + points->count, v_permute (position.z, order));
  points->count += v_count (mask);
}

/* Returns the points that can be among the depth nearest somewhere in bounds
 * or, for depth 0, that are within the search radius of bounds. */
SharpePoints
sharpe_points_cull (const SharpePatch *patch, const SharpePoints *points,
                    const SharpeBounds *bounds, int depth, SharpeArena *arena)
    SHARPE_PER_ISA (sharpe_points_cull);

/* Outputs the exact edge distance. */
SharpePatchFunc sharpe_draw_polygons SHARPE_PER_ISA (sharpe_draw_polygons);

/* Returns the method for cells that are larger than a group. */
SharpePatchParams sharpe_plan_large_cells (const SharpePatch *patch)
    SHARPE_PER_ISA (sharpe_plan_large_cells);
