/* Heights, their gradient and diffuse light.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "color.h"
#include "kernel/noise/position.h"

/* One sample of each plane, and the first plane's four neighbors if the map
 * has an apron. */
typedef struct
{
  vfloat plane[SHARPE_MAX_PLANES];
  vfloat left;
  vfloat right;
  vfloat above;
  vfloat below;

  /* On a curved surface: the gradients of the image's x and y along it. */
  bool is_curved;
  SharpeVector2 x_gradient;
  SharpeVector2 y_gradient;
} SharpeStencil;

/* Loads the sample at index of each plane. x_step and y_step are the offsets to
 * its neighbors, or 0 for a map that has no apron. */
SHARPE_INLINE SharpeStencil
sharpe_load_stencil (SHARPE_CONST float *const planes[SHARPE_MAX_PLANES],
                     int64_t index, int x_step, int y_step)
{
  SHARPE_CONST float *center = planes[0] + index;
  SharpeStencil stencil
      = { .plane = { v_load (center), v_load (planes[1] + index),
                     v_load (planes[2] + index) },
          .left = v_load (center - x_step),
          .right = v_load (center + x_step),
          .above = v_load (center - y_step),
          .below = v_load (center + y_step) };

  return stencil;
}

/* Converts differences along the image's axes to ones along the surface. */
SHARPE_INLINE SharpeVector2
sharpe_convert_to_surface (SharpeStencil stencil, SharpeVector2 difference)
{
  SharpeVector2 converted = { v_fma (difference.x, stencil.x_gradient.x,
                                     difference.y * stencil.y_gradient.x),
                              v_fma (difference.x, stencil.x_gradient.y,
                                     difference.y * stencil.y_gradient.y) };

  return stencil.is_curved ? converted : difference;
}

/* Returns the first plane's change across two samples, right and down. */
SHARPE_INLINE SharpeVector2
sharpe_get_central_differences (SharpeStencil stencil)
{
  SharpeVector2 difference
      = { stencil.right - stencil.left, stencil.below - stencil.above };

  return sharpe_convert_to_surface (stencil, difference);
}

SHARPE_INLINE vfloat
sharpe_compute_raw (SHARPE_CONST SharpeShadingParams *shading, vfloat value)
{
  return v_fma (value, shading->gain, shading->bias);
}

SHARPE_INLINE vfloat
sharpe_compute_gray (SHARPE_CONST SharpeShadingParams *shading, vfloat value)
{
  return v_clamp (sharpe_compute_raw (shading, value), shading->min_gray, 1.0F);
}

/* Returns the derivatives of gray * depth per pixel to the right and down. */
SHARPE_INLINE SharpeVector2
sharpe_compute_height_gradient (SHARPE_CONST SharpeShadingParams *shading,
                                SharpeStencil stencil)
{
  SharpeVector2 gradient = { (sharpe_compute_gray (shading, stencil.right)
                              - sharpe_compute_gray (shading, stencil.left))
                                 * shading->derivative_scale,
                             (sharpe_compute_gray (shading, stencil.below)
                              - sharpe_compute_gray (shading, stencil.above))
                                 * shading->derivative_scale };

  return sharpe_convert_to_surface (stencil, gradient);
}

/* Returns the z of the unit normal, which is the cosine of the slope angle. */
SHARPE_INLINE vfloat
sharpe_compute_normal_z (SharpeVector2 gradient)
{
  return 1.0F
         / v_sqrt (v_fma (gradient.x, gradient.x,
                          v_fma (gradient.y, gradient.y, 1.0F)));
}

/* Returns the slope angle over 90 degrees, within 1e-5. */
SHARPE_INLINE vfloat
sharpe_compute_slope_angle (SharpeVector2 gradient)
{
  vfloat tangent = v_sqrt (sharpe_dot2 (gradient, gradient));
  vfloat t = v_min (tangent, 1.0F) / v_max (tangent, 1.0F);
  vfloat t2 = t * t;
  vfloat series = v_fma (v_fma (t2, 0.0132640F, -0.0541973F), t2, 0.1146813F);
  vfloat angle = t * v_fma (v_fma (series, t2, -0.2102752F), t2, 0.6365345F);

  return v_select (tangent > 1.0F, 1.0F - angle, angle);
}

/* light is the unit vector to the light: right, down and up. */
SHARPE_INLINE vfloat
sharpe_compute_directional_lambert (SharpeVector3 light, SharpeVector2 gradient)
{
  vfloat light_dot
      = v_fma (gradient.x, -light.x, v_fma (gradient.y, -light.y, light.z));

  return v_saturate (light_dot * sharpe_compute_normal_z (gradient));
}

SHARPE_INLINE SharpeVector3
sharpe_get_light (SHARPE_CONST SharpeShadingParams *shading)
{
  SharpeVector3 light
      = { v_splat (shading->light[0]), v_splat (shading->light[1]),
          v_splat (shading->light[2]) };

  return light;
}

SHARPE_INLINE vfloat
sharpe_compute_lambert (SHARPE_CONST SharpeShadingParams *shading,
                        SharpeVector2 gradient)
{
  return sharpe_compute_directional_lambert (sharpe_get_light (shading),
                                             gradient);
}
