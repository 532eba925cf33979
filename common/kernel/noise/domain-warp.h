/* The domain warp: Perlin noise displaces each pixel before it is sampled.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "fractal.h"
#include "perlin.h"

/* Returns an octave's weighted value. It scales the corners, as the CPU's grid
 * path does, since fine octaves amplify any difference in rounding. */
SHARPE_INLINE vfloat
sharpe_sample_warp_octave (SHARPE_CONST SharpeOctave *octave,
                           SharpeLatticePosition position,
                           const SharpeSlicePair *slices)
{
  const SharpeHash hash = SHARPE_HASH_MODERN;
  SharpeCellCorners corners = sharpe_get_cell_corners (octave, position, hash);
  float gain = octave->weight * octave->fade;
  SharpeSample corner[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    corner[n] = sharpe_sample_scale (
        sharpe_hash_perlin_corner (octave, corners.xy_hash[n], slices, hash),
        gain, gain);
  return sharpe_blend_perlin (corner, corners.fraction).n;
}

/* Returns the displacement along axis, in pixels, as sum and gradient. */
SHARPE_INLINE SharpeFractalState
sharpe_compute_displacement (SHARPE_CONST SharpeField *field, int axis,
                             SharpePixel pixel)
{
  SharpeFractalState state = sharpe_init_fractal_state (v_splat (0.0F));

  SHARPE_NO_UNROLL
  for (int n = 0; n < field->warp_count; n++)
    {
      SHARPE_CONST SharpeOctave *octave = &field->warp[axis][n];
      SharpeLatticePosition position
          = sharpe_locate_pixel (octave, pixel, field->sample_spacing);
      SharpeSlicePair slices = sharpe_get_plane_slices (octave);

      state.sum += sharpe_sample_warp_octave (octave, position, &slices);
      sharpe_fractal_add_gradient (
          SHARPE_FRACTAL_FBM, octave, &state,
          sharpe_sample_perlin (octave, position, &slices, SHARPE_HASH_MODERN));
    }
  return state;
}

/* Returns cells + pixels, in the octave's cells. */
SHARPE_INLINE SharpeVector2
sharpe_add_pixel_displacement (SHARPE_CONST SharpeOctave *octave,
                               SharpeVector2 cells, SharpeVector2 pixels)
{
  cells.x = v_fma (pixels.x, octave->cells_per_x[0],
                   v_fma (pixels.y, octave->cells_per_y[0], cells.x));
  cells.y = v_fma (pixels.x, octave->cells_per_x[1],
                   v_fma (pixels.y, octave->cells_per_y[1], cells.y));
  return cells;
}

/* The chain rule: from the gradient at the displaced position to the gradient
 * of the image at pixel. */
SHARPE_INLINE SharpeVector3
sharpe_chain_warp_gradient (SHARPE_CONST SharpeField *field, SharpePixel pixel,
                            SharpeVector3 gradient)
{
  SharpeVector3 chained = gradient;

  SHARPE_NO_UNROLL
  for (int axis = 0; axis < 2; axis++)
    chained = sharpe_fma3 (
        sharpe_compute_displacement (field, axis, pixel).gradient,
        axis == 0 ? gradient.x : gradient.y, chained);
  return chained;
}
