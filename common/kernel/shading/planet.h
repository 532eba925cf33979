/* The maps of a sphere: slopes along its surface, climate, and a globe's light.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/projection/sphere.h"
#include "maps.h"

/* Makes stencil's central differences those along the sphere, east and south.
 * Next to the edge of a cube face they are one-sided. */
SHARPE_INLINE SharpeStencil
sharpe_curve_stencil (SharpeStencil stencil, const SharpeSpherePoint *point)
{
  vfloat x_weight
      = v_select (point->is_face_start | point->is_face_end, 2.0F, 1.0F);

  stencil.left
      = v_select (point->is_face_start, stencil.plane[0], stencil.left);
  stencil.right
      = v_select (point->is_face_end, stencil.plane[0], stencil.right);
  stencil.is_curved = true;
  stencil.x_gradient.x = point->x_gradient.x * x_weight;
  stencil.x_gradient.y = point->x_gradient.y * x_weight;
  stencil.y_gradient = point->y_gradient;
  return stencil;
}

/* Returns a globe's unit vector (x, y, z), given right, down and towards the
 * viewer, as east, south and up at point. */
SHARPE_INLINE SharpeVector3
sharpe_rotate_to_surface (SHARPE_CONST SharpeSphere *sphere,
                          const SharpeSpherePoint *point, float x, float y,
                          float z)
{
  const float component[3] = { x, y, z };
  SharpeVector3 vector = { 0 };

  SHARPE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    vector = sharpe_fma3 (sharpe_get_face_axis (sphere, axis, v_splat_int (0)),
                          v_splat (component[axis]), vector);

  SharpeVector2 tangential
      = sharpe_project_on_tangents (&point->tangents, vector);
  SharpeVector3 in_frame
      = { tangential.x, tangential.y, sharpe_dot3 (vector, point->direction) };

  return in_frame;
}

/* Returns a bump that is 1 at x = center and falls to 0 at half_width from it.
 */
SHARPE_INLINE vfloat
sharpe_compute_zone_weight (vfloat x, float center, float half_width)
{
  return v_smoothstep (1.0F - v_abs (x - center) * (1.0F / half_width));
}

typedef struct
{
  vfloat temperature; /* 1 on the equator's coasts; ice forms below 0 */
  vfloat moisture;    /* 0 in deserts to 1 in forests */
} SharpeClimate;

/* The tropics and the westerlies are wet, and the horse latitudes and the
 * interiors of continents dry. altitude is 0 at the shore and 1 at white. */
SHARPE_INLINE SharpeClimate
sharpe_compute_climate (SHARPE_CONST SharpeShadingParams *shading,
                        vfloat sin_latitude, vfloat altitude,
                        vfloat ridge_value, vfloat noise)
{
  vfloat zone = v_abs (v_fma (noise, 0.15F, sin_latitude));
  vfloat polar = sin_latitude * sin_latitude;
  vfloat elevation = v_max (v_fma (ridge_value, 0.08F, altitude), 0.0F)
                     * (1.0F / (shading->snow_line + 0.08F));
  SharpeClimate climate = {
    1.0F - polar * v_fma (polar, 0.55F, 0.68F) - elevation * elevation * 0.85F
        + noise * 0.17F,
    0.92F - 0.72F * sharpe_compute_zone_weight (zone, 0.42F, 0.3F)
        - 0.55F * altitude + 0.5F * noise - 0.16F * ridge_value,
  };

  return climate;
}

SHARPE_INLINE SharpeColor
sharpe_compute_biome_color (SharpeClimate climate, vfloat altitude,
                            vfloat ridge_value)
{
  vfloat warmth = v_smoothstep (v_fma (climate.temperature, 1.7F, -0.3F));
  SharpeColor desert = sharpe_color_mix (
      sharpe_rgb (0.86F, 0.75F, 0.55F), sharpe_rgb (0.70F, 0.50F, 0.33F),
      v_smoothstep (v_fma (altitude, 1.6F, ridge_value * 0.6F)));
  SharpeColor dry
      = sharpe_color_mix (sharpe_rgb (0.52F, 0.48F, 0.40F), desert, warmth);
  SharpeColor grass
      = sharpe_color_mix (sharpe_rgb (0.40F, 0.42F, 0.29F),
                          sharpe_rgb (0.50F, 0.50F, 0.27F), warmth);
  SharpeColor forest
      = sharpe_color_mix (sharpe_rgb (0.18F, 0.29F, 0.19F),
                          sharpe_rgb (0.15F, 0.32F, 0.13F), warmth);
  SharpeColor color = sharpe_color_mix (
      dry, grass, v_smoothstep (v_fma (climate.moisture, 3.6F, -0.5F)));

  color = sharpe_color_mix (
      color, forest, v_smoothstep (v_fma (climate.moisture, 2.2F, -0.85F)));
  /* Tundra and bare rock lie above the tree line. */
  return sharpe_color_mix (
      sharpe_rgb (0.47F, 0.43F, 0.37F), color,
      v_smoothstep (v_fma (climate.temperature, 4.0F, -0.1F)));
}

/* Returns the shaded color of a planet's land, sea and ice. light is the unit
 * vector to the sun: east, south and up. */
SHARPE_INLINE SharpeColor
sharpe_shade_planet (SHARPE_CONST SharpeShadingParams *shading,
                     SharpeStencil stencil, const SharpeSpherePoint *point,
                     SharpeVector3 light)
{
  vfloat above_sea
      = v_clamp (sharpe_compute_raw (shading, stencil.plane[0]), -1.0F, 1.0F)
        - shading->sea_level;
  vfloat altitude
      = v_max (above_sea, 0.0F) * (1.0F / (1.001F - shading->sea_level));
  vfloat ridge_value = stencil.plane[1];
  SharpeVector2 difference = sharpe_get_central_differences (stencil);
  /* The change of height across one sample antialiases the shore. */
  vfloat land
      = v_saturate (above_sea
                    / v_fma (v_abs (difference.x) + v_abs (difference.y),
                             v_abs (v_splat (0.25F * shading->gain)), 1e-9F));
  SharpeClimate climate
      = sharpe_compute_climate (shading, point->direction.z, altitude,
                                ridge_value * land, stencil.plane[2]);
  SharpeColor ocean = sharpe_mix_water_colors (
      sharpe_rgb (0.20F, 0.50F, 0.56F), sharpe_rgb (0.08F, 0.29F, 0.48F),
      sharpe_rgb (0.02F, 0.09F, 0.25F), v_max (-above_sea, 0.0F) * 3.0F);
  SharpeColor color = sharpe_color_mix (
      ocean, sharpe_compute_biome_color (climate, altitude, ridge_value), land);
  /* The open sea freezes later than the shallows, and breaks into floes. */
  vfloat ice = v_smoothstep (
      (v_fma (v_min (above_sea, 0.0F), 0.3F, -climate.temperature)
       + ridge_value * 0.05F * (1.0F - land))
      * v_mix (40.0F, 16.0F, land));
  /* Lowlands are plains: at a planet's scale, only mountains have relief. */
  vfloat relief = v_fma (v_smoothstep (altitude * 1.8F), 0.85F, 0.15F);
  SharpeVector2 gradient = sharpe_compute_height_gradient (shading, stencil);

  gradient.x *= relief;
  gradient.y *= relief;

  vfloat brightness
      = v_fma (sharpe_compute_directional_lambert (light, gradient)
                   - v_max (light.z, 0.0F),
               0.6F * land, 1.0F);

  color = sharpe_color_mix (
      color,
      sharpe_color_mix (sharpe_rgb (0.78F, 0.85F, 0.92F),
                        sharpe_rgb (0.93F, 0.95F, 0.97F),
                        v_saturate (v_fma (ridge_value, 0.7F, land)
                                    - 2.5F * climate.temperature)),
      ice);
  SHARPE_UNROLL
  for (int c = 0; c < 3; c++)
    color.channel[c] = v_min (color.channel[c] * brightness, 1.0F);
  return color;
}

/* Applies day and night to a globe's color. With has_atmosphere, the rim is
 * hazy. light_z and view_z are cosines of angles from the vertical. */
SHARPE_INLINE SharpeColor
sharpe_light_globe (SharpeColor color, vfloat light_z, vfloat view_z,
                    bool has_atmosphere)
{
  /* The square root approximates sRGB's curve; the smoothstep is twilight. */
  vfloat daylight = v_sqrt (v_max (light_z + 0.12F, 0.0F) * (1.0F / 1.12F))
                    * v_smoothstep (v_fma (light_z, 3.5F, 0.45F));
  vfloat grazing = 1.0F - view_z;

  if (has_atmosphere)
    color = sharpe_color_mix (color, sharpe_rgb (0.50F, 0.70F, 1.0F),
                              v_fma (grazing * grazing * grazing, 0.7F, 0.03F));
  SHARPE_UNROLL
  for (int c = 0; c < 3; c++)
    color.channel[c] *= v_fma (daylight, 0.95F, 0.05F);
  return color;
}

/* Returns any map's pixel. A globe's has four channels whatever the map. */
SHARPE_INLINE SharpeColor
sharpe_shade_sphere_pixel (SHARPE_CONST SharpeShadingParams *shading,
                           SHARPE_CONST SharpeView *view,
                           const SharpeSpherePoint *point,
                           SharpeStencil stencil)
{
  bool is_globe = view->projection == SHARPE_PROJECTION_GLOBE;
  bool is_planet = shading->color_mode == SHARPE_COLOR_MODE_LANDSCAPE;
  SharpeVector3 light = sharpe_get_light (shading);
  SharpeColor color = { 0 };

  stencil = sharpe_curve_stencil (stencil, point);
  if (is_globe)
    light = sharpe_rotate_to_surface (&view->sphere, point, shading->light[0],
                                      shading->light[1], shading->light[2]);
  if (is_planet)
    color = sharpe_shade_planet (shading, stencil, point, light);
  else if (shading->map == SHARPE_MAP_RELIEF)
    color.channel[0]
        = sharpe_compute_directional_lambert (
              light, sharpe_compute_height_gradient (shading, stencil))
          * v_saturate (is_globe ? v_fma (light.z, 8.0F, 1.0F)
                                 : v_splat (1.0F));
  else if (shading->map == SHARPE_MAP_GRADIENT)
    {
      SharpeVector2 difference = sharpe_get_central_differences (stencil);

      color.channel[0] = difference.x * shading->gradient_gain[0];
      color.channel[1] = difference.y * shading->gradient_gain[1];
    }
  else
    color = sharpe_shade_pixel (shading, shading->map,
                                shading->color_mode == SHARPE_COLOR_MODE_CELLS
                                    ? SHARPE_COLOR_MODE_CELLS
                                    : SHARPE_COLOR_MODE_RAMP,
                                stencil);
  if (!is_globe)
    return color;

  if (shading->map == SHARPE_MAP_COLOR)
    color = sharpe_light_globe (
        color, light.z,
        sharpe_rotate_to_surface (&view->sphere, point, 0.0F, 0.0F, 1.0F).z,
        is_planet);
  else
    color.channel[3] = v_splat (1.0F);
  if (sharpe_map_is_scalar (shading->map))
    color.channel[1] = color.channel[2] = color.channel[0];
  SHARPE_UNROLL
  for (int c = 0; c < 4; c++)
    color.channel[c] *= point->coverage;
  return color;
}
