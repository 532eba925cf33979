/* Reshapes heights into an island and terraces.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/noise/position.h"
#include "kernel/shading/params.h"

/* Below every sea level, so that the world's edges are under water. */
#define SHARPE_OCEAN_FLOOR (-0.02F)

/* Returns a parabola along axis: 1 at the world's center, and 0 from its edges
 * outwards. lane_offsets are in pixels. */
SHARPE_INLINE vfloat
sharpe_compute_island_mask (SharpeLandformParams landform, int axis,
                            int64_t pixel, vint lane_offsets)
{
  const int64_t limit = 1 << 30;
  int64_t start = pixel - landform.world_start[axis];
  int32_t clamped_start = (int32_t)(start < -limit  ? -limit
                                    : start > limit ? limit
                                                    : start);
  vfloat position
      = v_fma (v_to_float (lane_offsets + clamped_start),
               landform.world_gain[axis], landform.world_bias[axis]);

  return v_max (v_fma (-position, position, 1.0F), 0.0F);
}

/* Compresses the heights above 1 - knee, so that raised peaks are not clipped.
 */
SHARPE_INLINE vfloat
sharpe_apply_soft_ceiling (vfloat height)
{
  const float knee = 0.15F;
  vfloat excess = v_max (height - (1.0F - knee), 0.0F);

  return height - excess * excess / (excess + knee);
}

/* Returns the height, about 0 to 1, for the sum of the octaves. mask is 1 at
 * the island's center and 0 in the open sea. */
SHARPE_INLINE vfloat
sharpe_shape_landform (SharpeLandformParams landform, vfloat mask, vfloat sum)
{
  vfloat height = v_fma (sum, landform.gain, landform.bias);

  if (landform.island > 0.0F)
    {

      vfloat land_weight = v_min (mask * (1.0F / landform.island), 1.0F);
      vfloat sea_weight = 1.0F - land_weight;

      /* An offset leaves the shape of the coast to the noise. Only the heights
       * that remain near the edges are clamped. */
      height += (mask - 0.5F) * (0.35F * landform.island)
                - sea_weight * sea_weight * 0.65F;
      height = v_mix (v_min (height, SHARPE_OCEAN_FLOOR),
                      sharpe_apply_soft_ceiling (height),
                      v_smoothstep (land_weight * 3.0F));
    }
  if (landform.terraces > 0.0F)
    {
      vfloat steps = height * landform.terraces;
      vfloat step = v_floor (steps);
      vfloat riser = v_smoothstep (
          v_fma (steps - step - 0.5F, landform.riser_steepness, 0.5F));

      height = (step + riser) * (1.0F / landform.terraces);
    }
  return height;
}

/* The same on the image plane, where the island fills the world. */
SHARPE_INLINE vfloat
sharpe_apply_landform (SharpeLandformParams landform, SharpePixel pixel,
                       int sample_spacing, vfloat sum)
{
  return sharpe_shape_landform (
      landform,
      sharpe_compute_island_mask (landform, 0, pixel.x,
                                  v_lane_index () * sample_spacing)
          * sharpe_compute_island_mask (landform, 1, pixel.y, v_splat_int (0)),
      sum);
}
