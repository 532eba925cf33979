/* Searches the neighborhood of each sample in a row of a terrain's grid.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "terrain-functions.h"

static void
compute_sky_view (const float *heights, const SharpeHorizonTaps *taps,
                  float *sky_view, int count)
{
  for (int x = 0; x < count; x += SHARPE_LANES)
    v_store (sky_view + x, v_splat (1.0F));
  for (int direction = 0; direction < SHARPE_DIRECTION_COUNT; direction++)
    for (int x = 0; x < count; x += SHARPE_LANES)
      {
        vfloat center = v_load (heights + x);
        vfloat tangent = v_splat (0.0F);

        SHARPE_UNROLL
        for (int n = 0; n < SHARPE_TAPS_PER_DIRECTION; n++)
          tangent = v_max (
              tangent,
              (v_load (heights + x + taps->offsets[direction][n]) - center)
                  * taps->gains[direction][n]);
        v_store (sky_view + x,
                 v_fma (tangent / v_sqrt (v_fma (tangent, tangent, 1.0F)),
                        -1.0F / SHARPE_DIRECTION_COUNT, v_load (sky_view + x)));
      }
}

static void
propagate_distances (const float *source,
                     const SharpeTap taps[SHARPE_DIRECTION_COUNT],
                     float *destination, int count)
{
  for (int x = 0; x < count; x += SHARPE_LANES)
    {
      vfloat distance = v_load (source + x);

      SHARPE_UNROLL
      for (int n = 0; n < SHARPE_DIRECTION_COUNT; n++)
        distance = v_min (distance, v_load (source + x + taps[n].offset)
                                        + taps[n].distance);
      v_store (destination + x, distance);
    }
}

const struct SharpeTerrainFunctions sharpe_terrain_functions = {
  .compute_sky_view = compute_sky_view,
  .propagate_distances = propagate_distances,
  .render_map = sharpe_render_scene_map,
};
