/* The maps: from a stencil of the planes to a pixel.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "landscape.h"

/* Returns the color for a value of the first plane. */
SHARPE_INLINE SharpeColor
sharpe_shade_ramp (SHARPE_CONST SharpeShadingParams *shading, vfloat value)
{
  vfloat gray = sharpe_compute_gray (shading, value);

  if (shading->color_stops.search_size > 0)
    return sharpe_sample_color_stops (&shading->color_stops, gray);
  return sharpe_sample_ramp (&shading->ramp, gray);
}

/* Colors planes of SHARPE_LAYOUT_CELLS. A box filter one sample wide
 * antialiases the bisector and the crack. */
SHARPE_INLINE SharpeColor
sharpe_shade_cells (SHARPE_CONST SharpeShadingParams *shading,
                    SharpeStencil stencil)
{
  vfloat edge = stencil.plane[2] * shading->samples_per_edge;
  float half_width = shading->crack_half_width;
  vfloat crack_coverage
      = v_min (edge + 0.5F, half_width) - v_max (edge - 0.5F, -half_width);
  SharpeColor color = sharpe_shade_ramp (shading, stencil.plane[0]);
  SharpeColor crack;

  if (shading->blends_neighbor)
    color = sharpe_color_mix (sharpe_shade_ramp (shading, stencil.plane[1]),
                              color, v_min (edge + 0.5F, 1.0F));
  SHARPE_UNROLL
  for (int c = 0; c < 4; c++)
    crack.channel[c] = v_splat (shading->crack_color[c]);
  return sharpe_color_mix (color, crack, v_max (crack_coverage, 0.0F));
}

SHARPE_INLINE SharpeColor
sharpe_encode_normal (SHARPE_CONST SharpeShadingParams *shading,
                      SharpeStencil stencil)
{
  SharpeVector2 gradient = sharpe_compute_height_gradient (shading, stencil);
  vfloat half_z = 0.5F * sharpe_compute_normal_z (gradient);
  SharpeColor color
      = { { v_fma (-gradient.x, half_z, 0.5F),
            v_fma (gradient.y * shading->green_sign, half_z, 0.5F),
            half_z + 0.5F } };

  return color;
}

/* Encodes the curl of the first plane, (d/dy, -d/dx), as 0.5 + 0.5 * velocity.
 * Central differences commute, so its central divergence is exactly 0. */
SHARPE_INLINE SharpeColor
sharpe_encode_flow (SHARPE_CONST SharpeShadingParams *shading,
                    SharpeStencil stencil)
{
  float scale = 0.5F * shading->flow_scale;
  SharpeVector2 difference = sharpe_get_central_differences (stencil);
  SharpeColor color = {
    { v_saturate (v_fma (difference.y, scale, 0.5F)),
      v_saturate (v_fma (difference.x, scale * shading->green_sign, 0.5F)) }
  };

  return color;
}

/* Computes a map that has one channel. */
SHARPE_INLINE vfloat
sharpe_shade_scalar (SHARPE_CONST SharpeShadingParams *shading, SharpeMap map,
                     SharpeStencil stencil)
{
  vfloat gray = sharpe_compute_gray (shading, stencil.plane[0]);

  switch (map)
    {
    case SHARPE_MAP_RAW:
      return sharpe_compute_raw (shading, stencil.plane[0]);
    case SHARPE_MAP_SLOPE:
      return sharpe_compute_slope_angle (
          sharpe_compute_height_gradient (shading, stencil));
    case SHARPE_MAP_RELIEF:
      return sharpe_compute_lambert (
          shading, sharpe_compute_height_gradient (shading, stencil));
    case SHARPE_MAP_RIDGES:
      return v_select (gray <= shading->sea_level, 0.0F,
                       v_smoothstep (v_fma (stencil.plane[1], 2.4F, -0.05F)));
    case SHARPE_MAP_WATER:
      return v_select (gray <= shading->sea_level, 1.0F, 0.0F);
    default:
      return gray;
    }
}

SHARPE_INLINE SharpeColor
sharpe_shade_pixel (SHARPE_CONST SharpeShadingParams *shading, SharpeMap map,
                    SharpeColorMode color_mode, SharpeStencil stencil)
{
  SharpeColor color = { 0 };

  switch (map)
    {
    case SHARPE_MAP_GRADIENT:
      SHARPE_UNROLL
      for (int c = 0; c < 3; c++)
        color.channel[c] = stencil.plane[c] * shading->gradient_gain[c];
      return color;
    case SHARPE_MAP_NORMAL:
      return sharpe_encode_normal (shading, stencil);
    case SHARPE_MAP_FLOW:
      return sharpe_encode_flow (shading, stencil);
    case SHARPE_MAP_COLOR:
      if (color_mode == SHARPE_COLOR_MODE_CELLS)
        return sharpe_shade_cells (shading, stencil);
      if (color_mode == SHARPE_COLOR_MODE_LANDSCAPE)
        return sharpe_shade_landscape (shading, stencil);
      return sharpe_shade_ramp (shading, stencil.plane[0]);
    default:
      color.channel[0] = sharpe_shade_scalar (shading, map, stencil);
      return color;
    }
}
