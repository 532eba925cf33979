/* Colors a height field as a landscape.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "surface.h"

/* altitude is 0 at sea level and 1 at height 1. ridge_value is -1 in valleys
 * and 1 on ridges. tangent is that of the slope angle. */
SHARPE_INLINE SharpeColor
sharpe_compute_ground_color (SHARPE_CONST SharpeShadingParams *shading,
                             vfloat altitude, vfloat ridge_value,
                             vfloat tangent)
{
  /* Vegetation extends higher in gullies, and snow lower. */
  vfloat vegetation_altitude = v_fma (ridge_value, 0.1F, altitude);
  vfloat snow_altitude = v_fma (ridge_value, -0.07F, altitude);
  SharpeColor color
      = sharpe_sample_ramp (&shading->ramp, v_saturate (vegetation_altitude));
  SharpeColor rock = sharpe_color_mix (sharpe_rgb (0.36F, 0.33F, 0.31F),
                                       sharpe_rgb (0.60F, 0.56F, 0.51F),
                                       v_fma (ridge_value, 0.5F, 0.5F));
  vfloat cliff = v_fma (vegetation_altitude, 0.7F, tangent);
  vfloat snow
      = v_fma (tangent, -0.09F, snow_altitude + 0.08F) - shading->snow_line;

  color = sharpe_color_mix (color, rock, v_smoothstep ((cliff - 1.05F) * 2.5F));
  color = sharpe_color_mix (color, sharpe_rgb (0.97F, 0.97F, 1.0F),
                            v_smoothstep (snow * 25.0F));
  if (shading->sea_level > 0.0F || shading->landform.island > 0.0F)
    color = sharpe_color_mix (sharpe_rgb (0.85F, 0.79F, 0.60F), color,
                              v_smoothstep (v_fma (altitude, 90.0F, -0.3F)));
  return color;
}

/* Returns the diffuse light, scaled so that level ground gets nearly 1 unless
 * the sun is low. */
SHARPE_INLINE vfloat
sharpe_compute_sunlight (SHARPE_CONST SharpeShadingParams *shading,
                         SharpeVector2 gradient)
{
  return sharpe_compute_lambert (shading, gradient)
         * (1.0F / (0.2F + 0.8F * shading->light[2]));
}

/* Lights color by a warm sun and a cool sky. Intensities of 1 for both leave it
 * unchanged. */
SHARPE_INLINE SharpeColor
sharpe_mix_sun_and_sky (SharpeColor color, vfloat sun_intensity,
                        vfloat sky_intensity)
{
  SharpeColor sky = sharpe_rgb (0.36F, 0.40F, 0.50F);

  SHARPE_UNROLL
  for (int c = 0; c < 3; c++)
    color.channel[c] = v_min (color.channel[c]
                                  * v_fma (1.0F - sky.channel[c], sun_intensity,
                                           sky.channel[c] * sky_intensity),
                              1.0F);
  return color;
}

/* Blends from shallow through shelf to deep as depth, a difference of heights,
 * grows from 0. */
SHARPE_INLINE SharpeColor
sharpe_mix_water_colors (SharpeColor shallow, SharpeColor shelf,
                         SharpeColor deep, vfloat depth)
{
  return sharpe_color_mix (
      sharpe_color_mix (shallow, shelf, depth / (depth + 0.025F)), deep,
      depth / (depth + 0.12F));
}

/* Returns the change of the first plane from a sample's center to its corner,
 * by which shores are antialiased. */
SHARPE_INLINE vfloat
sharpe_measure_sample_change (SharpeStencil stencil)
{
  return 0.25F
         * (v_abs (stencil.right - stencil.left)
            + v_abs (stencil.below - stencil.above));
}

SHARPE_INLINE SharpeColor
sharpe_shade_landscape (SHARPE_CONST SharpeShadingParams *shading,
                        SharpeStencil stencil)
{
  vfloat above_sea
      = v_clamp (sharpe_compute_raw (shading, stencil.plane[0]), -1.0F, 1.0F)
        - shading->sea_level;
  vfloat ridge_value = stencil.plane[1];
  SharpeVector2 gradient = sharpe_compute_height_gradient (shading, stencil);
  SharpeColor ground = sharpe_compute_ground_color (
      shading, above_sea * (1.0F / (1.001F - shading->sea_level)), ridge_value,
      v_sqrt (sharpe_dot2 (gradient, gradient)));
  SharpeColor water = sharpe_mix_water_colors (
      sharpe_rgb (0.42F, 0.70F, 0.70F), sharpe_rgb (0.16F, 0.45F, 0.60F),
      sharpe_rgb (0.06F, 0.20F, 0.38F), v_max (-above_sea, 0.0F));
  vfloat change = sharpe_measure_sample_change (stencil)
                  * v_abs (v_splat (shading->gain));

  return sharpe_color_mix (
      water,
      sharpe_mix_sun_and_sky (ground,
                              sharpe_compute_sunlight (shading, gradient),
                              v_fma (ridge_value, 0.15F, 1.0F)),
      v_saturate (above_sea / (change + 1e-9F)));
}
