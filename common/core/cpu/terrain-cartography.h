/* The colors of a site on a drawn map: an atlas's, and one in ink.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain-cover.h"

/* Returns the width of a thin line, in pixels. */
SHARPE_INLINE float
sharpe_get_pen_width (const SharpeSceneRow *row)
{
  return row->side > 1400.0F ? row->side / 1400.0F : 1.0F;
}

/* Returns the coverage of lines of a width, in pixels, where value is an
 * integer. value changes by derivative per pixel. Crowded lines fade out. */
SHARPE_INLINE vfloat
sharpe_draw_isolines (vfloat value, vfloat derivative, float width)
{
  vfloat distance = v_abs (value - v_floor (value + 0.5F));

  return v_saturate (0.5F * width + 0.5F - distance / (derivative + 1e-9F))
         * sharpe_step_between (derivative * width, 0.6F, 0.25F)
         * v_select (derivative > 0.0F, 1.0F, 0.0F);
}

/* Every fifth contour is heavier. */
SHARPE_INLINE vfloat
sharpe_draw_contours (const SharpeSceneRow *row, const SharpeSite *site)
{
  const SharpeTerrain *terrain = &row->scene->terrain;
  float gain = row->scene->params.contours * row->height_gain;
  float width = sharpe_get_pen_width (row);
  vfloat value = (site->shape.height - terrain->sea_level) * gain;
  vfloat derivative = site->shape.tangent * (gain / terrain->depth);

  return v_select (
      value < 0.5F, 0.0F,
      v_max (0.5F * sharpe_draw_isolines (value, derivative, width),
             sharpe_draw_isolines (value * 0.2F, derivative * 0.2F, width)));
}

/* Returns the coverage of a line along the shores of the sea and of lakes. */
SHARPE_INLINE vfloat
sharpe_draw_shoreline (const SharpeSceneRow *row, const SharpeSite *site)
{
  vfloat distance = v_abs (site->coast_distance) * row->side;

  return v_max (
      4.0F * site->still_water * (1.0F - site->still_water),
      v_saturate (0.6F * sharpe_get_pen_width (row) + 0.5F - distance));
}

/* Returns the relief: 0 on level ground, and down to -1 on the shaded side. */
SHARPE_INLINE vfloat
sharpe_compute_hillshade (const SharpeSceneRow *row, int x,
                          const SharpeSite *site)
{
  const SharpeShadingParams *shading = &row->scene->shading;
  SharpeVector2 level = {};

  return 0.85F
             * (sharpe_compute_sunlight (shading, site->shape.gradient)
                - sharpe_compute_sunlight (shading, level))
         + 0.3F * (sharpe_sample_occlusion (row, x, site->shape) - 1.0F);
}

/* Returns one of five steps from 0 for shallow water to 1 for deep. */
SHARPE_INLINE vfloat
sharpe_compute_depth_tint (const SharpeSceneRow *row, const SharpeSite *site)
{
  SharpeSite smooth = *site;

  smooth.patch *= 0.12F;

  vfloat depth = sharpe_estimate_water_depth (row, &smooth);
  vfloat position = 5.0F * depth / (depth + 0.16F);
  vfloat step = v_floor (position);

  return 0.25F
         * v_min (step + sharpe_step_between (position - step, 0.9F, 1.0F),
                  4.0F);
}

SHARPE_INLINE SharpeColor
sharpe_paint_atlas (const SharpeSceneRow *row, int x, const SharpeSite *site,
                    bool is_lit)
{
  SharpeColor ink = sharpe_get_cover_color (row, SHARPE_COVER_DEEP_WATER);
  SharpeColor shallow
      = sharpe_get_cover_color (row, SHARPE_COVER_SHALLOW_WATER);
  vfloat altitude = v_saturate (site->altitude);
  SharpeColor land = sharpe_sample_ramp (
      &row->scene->style.tints, v_mix (altitude, v_sqrt (altitude), 0.6F));
  SharpeColor water
      = sharpe_color_mix (shallow, ink, sharpe_compute_depth_tint (row, site));

  if (is_lit)
    {
      vfloat relief = sharpe_compute_hillshade (row, x, site);

      land = sharpe_color_mix (land, sharpe_rgb (0.25F, 0.26F, 0.36F),
                               v_saturate (relief * -0.6F));
      land = sharpe_mix_cover (row, land, SHARPE_COVER_SNOW,
                               v_saturate (relief * 0.7F));
    }
  land = sharpe_color_mix (
      land,
      sharpe_scale_color (sharpe_get_cover_color (row, SHARPE_COVER_ROCK),
                          v_splat (0.62F)),
      0.6F * sharpe_draw_contours (row, site));
  ink = sharpe_scale_color (ink, v_splat (0.78F));
  return sharpe_color_mix (
      sharpe_color_mix (sharpe_color_mix (land, ink, site->river), water,
                        site->still_water),
      ink, 0.9F * sharpe_draw_shoreline (row, site));
}

/* Lines echo the coast, ever wider apart and fainter. */
SHARPE_INLINE vfloat
sharpe_draw_waterlines (const SharpeSceneRow *row, const SharpeSite *site)
{
  const float gain = 30.0F;
  vfloat root = v_sqrt (v_max (site->coast_distance, 0.0F) + 0.002F);
  vfloat value = v_fma (root, gain, -gain * 0.0447F);

  return sharpe_draw_isolines (value, 0.5F * gain / (root * row->side),
                               sharpe_get_pen_width (row))
         * v_select (value < 0.5F, 0.0F, v_saturate (1.0F - value / 5.4F));
}

SHARPE_INLINE SharpeColor
sharpe_paint_parchment (const SharpeSceneRow *row, int x,
                        const SharpeSite *site, bool is_lit)
{
  SharpeLandCover cover = sharpe_compute_land_cover (row, site);
  SharpeColor land = sharpe_get_cover_color (row, SHARPE_COVER_SAND);
  SharpeColor water = sharpe_mix_cover (
      row, land, SHARPE_COVER_SHALLOW_WATER,
      v_fma (sharpe_step_between (site->coast_distance, 0.06F, 0), 0.55F,
             0.4F));

  land = sharpe_mix_cover (row, land, SHARPE_COVER_GRASS, 0.6F * cover.grass);
  land = sharpe_mix_cover (row, land, SHARPE_COVER_FOREST, 0.3F * cover.forest);
  land = sharpe_mix_cover (row, land, SHARPE_COVER_SNOW, cover.snow);
  if (is_lit)
    {
      /* Steep ground is darker on its lit side too, as with hachures. */
      vfloat ink = 0.22F * site->shape.tangent * row->slope_gain
                   - 0.75F * sharpe_compute_hillshade (row, x, site);

      ink = v_max (ink * v_fma (site->grain, 0.08F, 1.0F), 0.0F);
      land = sharpe_mix_cover (row, land, SHARPE_COVER_ROCK,
                               ink / v_sqrt (v_fma (ink, ink, 0.9F)));
    }
  land = sharpe_mix_cover (row, land, SHARPE_COVER_DEEP_WATER,
                           0.85F * site->river);
  water = sharpe_mix_cover (row, water, SHARPE_COVER_DEEP_WATER,
                            0.55F * sharpe_draw_waterlines (row, site));

  SharpeColor color = sharpe_mix_cover (
      row, sharpe_color_mix (land, water, site->still_water), SHARPE_COVER_ROCK,
      0.9F * sharpe_draw_shoreline (row, site));

  /* Stains and fibers. */
  color = sharpe_mix_cover (
      row, color, SHARPE_COVER_STEPPE,
      0.3F
          * sharpe_step_between (site->region + 0.4F * site->patch, -1.5F,
                                 3.0F));
  return sharpe_scale_color (color, v_fma (site->grain, 0.008F, 1.0F));
}
