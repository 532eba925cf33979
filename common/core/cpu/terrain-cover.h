/* What covers the ground at a site, and its color in daylight.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain-site.h"

/* Layers from the bottom up, over bare soil. Each is an opacity in [0, 1]. */
typedef struct
{
  vfloat steppe;
  vfloat grass;
  vfloat forest;
  vfloat beach;
  vfloat scree;
  vfloat rock;
  vfloat snow;
} SharpeLandCover;

SHARPE_INLINE SharpeColor
sharpe_get_cover_color (const SharpeSceneRow *row, SharpeCover cover)
{
  const float *color = row->scene->style.colors[cover];

  return sharpe_rgb (color[0], color[1], color[2]);
}

SHARPE_INLINE SharpeColor
sharpe_mix_cover (const SharpeSceneRow *row, SharpeColor color,
                  SharpeCover cover, vfloat opacity)
{
  return sharpe_color_mix (color, sharpe_get_cover_color (row, cover), opacity);
}

SHARPE_INLINE SharpeColor
sharpe_scale_color (SharpeColor color, vfloat gain)
{
  SHARPE_UNROLL
  for (int c = 0; c < 3; c++)
    color.channel[c] = v_min (color.channel[c] * gain, 1.0F);
  return color;
}

/* Returns the altitude above the local snow line. */
SHARPE_INLINE vfloat
sharpe_compute_frost (const SharpeSceneRow *row, const SharpeSite *site)
{
  return site->altitude - row->snow_line + row->region_frost * site->region
         + 0.011F * site->patch;
}

SHARPE_INLINE SharpeLandCover
sharpe_compute_land_cover (const SharpeSceneRow *row, const SharpeSite *site)
{
  vfloat tangent = v_min (site->shape.tangent * row->slope_gain, 2.0F);
  vfloat crest = site->crest;
  /* Slopes that face north, up the image, are cooler and moister. */
  vfloat north
      = sharpe_soft_clamp (site->shape.gradient.y * (2.0F * row->slope_gain));
  vfloat frost = sharpe_compute_frost (row, site);
  vfloat moisture = row->scene->style.moisture + 0.45F * site->wetness
                    - site->ridge * v_fma (site->patch, -0.045F, 0.1F)
                    - 0.025F * crest + 0.1F * north + 0.075F * site->region
                    + 0.045F * site->patch + 0.012F * site->grain;
  vfloat exposure = frost * row->scene->style.belt_gain + 0.04F * site->ridge
                    + 0.008F * site->grain;
  vfloat alpine = sharpe_step_between (exposure, -0.48F, -0.16F);
  /* Woods keep to slopes and banks, and leave the plains to grass. */
  vfloat woods = moisture + 0.3F * v_min (tangent, 0.4F) - 0.04F
                 + 0.03F * site->patch + 0.035F * site->grain
                 - 0.7F * alpine * alpine;
  vfloat steepness = tangent + 0.12F * crest + 0.05F * site->grain
                     + 0.07F * site->patch + 0.4F * alpine - 0.6F * moisture;
  /* Snow lingers in shade and in gullies. */
  vfloat drift = frost + 0.06F * north - 0.05F * site->ridge - 0.07F * crest
                 + 0.005F * site->grain + 0.03F;
  /* Beaches lie in bays, and headlands have none. */
  vfloat inland = v_max (site->coast_distance * -260.0F, site->altitude * 90.0F)
                      * row->beach_gain
                  + 0.25F * (site->region + site->patch) + tangent
                  + 0.8F * site->ridge + 0.5F;
  vfloat gravel = site->bank - 0.6F * tangent - 0.16F * site->patch
                  + 0.03F * site->grain - 0.08F;

  return (SharpeLandCover){
    .steppe = sharpe_step_between (moisture, -0.1F, 0.24F),
    .grass = sharpe_step_between (moisture - 0.2F * alpine, 0.16F, 0.54F),
    .forest = sharpe_step_between (woods, 0.48F, 0.7F),
    .beach = v_max (sharpe_step_between (inland, 1.0F, 0.3F),
                    sharpe_step_between (gravel, 0.2F, 0.6F)
                        * v_min (3.0F * site->bank, 0.38F)),
    .scree = sharpe_step_between (exposure + 0.08F * tangent, -0.22F, -0.05F),
    .rock = sharpe_step_between (steepness, 0.66F, 1.05F),
    .snow
    = sharpe_step_between (drift, -0.02F, 0.025F)
      * sharpe_step_between (
          steepness + 0.6F * crest + 0.1F * site->patch - frost, 1.6F, 1.25F),
  };
}

/* Returns the weights of sand, grass, rock and snow, which sum to 1. The beds
 * of rivers, lakes and the sea are sand. */
SHARPE_INLINE SharpeColor
sharpe_compute_splat (const SharpeSceneRow *row, const SharpeSite *site)
{
  SharpeLandCover cover = sharpe_compute_land_cover (row, site);
  vfloat land = 1.0F - v_max (site->still_water, site->river);
  vfloat snow = land * cover.snow;
  vfloat rock = (land - snow) * v_max (cover.rock, cover.scree);
  vfloat grass = (land - snow - rock) * (1.0F - cover.beach)
                 * v_max (cover.steppe, cover.forest);

  return (SharpeColor){ { v_max (1.0F - snow - rock - grass, 0.0F), grass, rock,
                          snow } };
}

SHARPE_INLINE SharpeColor
sharpe_compute_land_albedo (const SharpeSceneRow *row, const SharpeSite *site,
                            SharpeLandCover cover)
{
  SharpeColor color = sharpe_get_cover_color (row, SHARPE_COVER_SAND);
  SharpeColor rock = sharpe_get_cover_color (row, SHARPE_COVER_ROCK);
  SharpeColor scree = sharpe_color_mix (
      rock, color,
      v_saturate (0.25F - 0.14F * site->region + 0.1F * site->patch));
  /* A triangle wave over the height: beds of lighter and darker rock. */
  vfloat phase
      = v_fma (site->altitude, 22.0F, 0.7F * site->region + 0.1F * site->patch);
  vfloat strata = v_abs (phase - v_floor (phase) - 0.5F);
  vfloat rock_gain = 0.84F + 0.2F * strata - 0.16F * site->crest
                     + 0.05F * (site->region + site->patch);

  color = sharpe_mix_cover (row, color, SHARPE_COVER_STEPPE, cover.steppe);
  color = sharpe_mix_cover (row, color, SHARPE_COVER_GRASS, cover.grass);
  color = sharpe_mix_cover (row, color, SHARPE_COVER_FOREST, cover.forest);
  color = sharpe_mix_cover (row, color, SHARPE_COVER_SAND, cover.beach);
  color = sharpe_color_mix (color, scree, cover.scree);
  color = sharpe_color_mix (color, sharpe_scale_color (rock, rock_gain),
                            cover.rock);
  color = sharpe_scale_color (
      color,
      v_fma (site->grain, 0.025F + 0.02F * cover.rock + 0.07F * cover.forest,
             v_fma (site->patch, -0.025F, 1.0F)));
  return sharpe_mix_cover (row, color, SHARPE_COVER_SNOW, cover.snow);
}

/* Returns the depth of the water, in the unit of site->water_depth. The sea
 * deepens across a shelf at least, and beyond it if the map has no seabed. */
SHARPE_INLINE vfloat
sharpe_estimate_water_depth (const SharpeSceneRow *row, const SharpeSite *site)
{
  const SharpeScene *scene = row->scene;
  float bed_range
      = (scene->terrain.sea_level - scene->range.min) * row->height_gain;
  vfloat distance = v_max (site->coast_distance, 0.0F);
  /* 1 at the shelf's edge, where the bed drops. */
  vfloat position
      = distance
        * v_fma (sharpe_soft_clamp (site->region + 0.2F * site->patch), 72.0F,
                 76.0F);
  vfloat shelf = 0.034F * v_min (position, 1.0F)
                 * v_fma (sharpe_soft_clamp (site->patch), 0.6F, 1.0F);
  vfloat drop = 0.05F * sharpe_step_between (position, 0.6F, 1.4F)
                + v_max (position - 1.0F, 0.0F) * distance * 3.5F;
  vfloat lake = v_saturate (site->altitude * 200.0F)
                * sharpe_step_between (site->coast_distance, 0.0F, -0.01F)
                * 0.025F;

  return v_fma (drop, v_saturate (v_splat (1.0F - 8.0F * bed_range)),
                v_max (site->water_depth, shelf) + lake);
}

SHARPE_INLINE SharpeColor
sharpe_compute_water_albedo (const SharpeSceneRow *row, const SharpeSite *site)
{
  SharpeColor shallow
      = sharpe_get_cover_color (row, SHARPE_COVER_SHALLOW_WATER);
  SharpeColor deep = sharpe_get_cover_color (row, SHARPE_COVER_DEEP_WATER);
  /* A river is deepest on its axis, and meets the sea at the shore's depth. */
  vfloat river_depth
      = v_fma (site->bank, 0.012F, 0.007F)
        * sharpe_step_between (site->coast_distance, 0.002F, -0.01F);
  vfloat depth
      = v_select (site->still_water > 0.0F,
                  sharpe_estimate_water_depth (row, site), river_depth);
  SharpeColor color = sharpe_mix_water_colors (
      shallow, sharpe_color_mix (shallow, deep, v_splat (0.8F)), deep, depth);

  /* Plankton and wind mottle the surface. */
  color = sharpe_scale_color (color, 1.0F + 0.035F * site->region
                                         + 0.01F * (site->patch + site->grain));

  /* Ice forms first along the coast, and breaks up farther out. */
  vfloat frost
      = sharpe_compute_frost (row, site) + 0.008F * site->grain
        + 0.02F * (site->patch + site->region)
        + row->scene->style.coastal_frost
              * sharpe_step_between (site->coast_distance, 0.1F, -0.05F);

  return sharpe_mix_cover (row, color, SHARPE_COVER_SNOW,
                           sharpe_step_between (frost, 0.06F, 0.072F)
                               * sharpe_step_between (frost, -0.3F, 0.25F));
}

/* Returns albedo as the sun and the sky light it. water is the part of each
 * pixel that is water. */
SHARPE_INLINE SharpeColor
sharpe_light_site (const SharpeSceneRow *row, int x, const SharpeSite *site,
                   SharpeColor albedo, vfloat water)
{
  const SharpeShadingParams *shading = &row->scene->shading;
  SharpeVector2 gradient = site->shape.gradient;
  vfloat sun = sharpe_compute_sunlight (shading, gradient)
               * v_load (row->block->sunlight[row->y] + x);
  /* The sky is brightest around the sun, which keeps relief in shadows. */
  vfloat facing
      = v_fma (gradient.x, -shading->light[0], gradient.y * -shading->light[1]);
  vfloat sky = v_fma (sharpe_soft_clamp (facing), 0.25F, 0.47F)
               + sharpe_sample_occlusion (row, x, site->shape);

  /* Colors are not linear in light, so this stands in for their curve. Water
   * mirrors the sky, and shows less of a shadow. */
  sun = v_mix (sun * 1.9F / (sun + 1.35F), 0.75F, 0.45F * water);

  /* The air between ground and satellite scatters blue light. */
  return sharpe_color_mix (sharpe_mix_sun_and_sky (albedo, sun, sky),
                           sharpe_rgb (0.62F, 0.76F, 0.9F), v_splat (0.055F));
}

SHARPE_INLINE SharpeColor
sharpe_paint_satellite (const SharpeSceneRow *row, int x,
                        const SharpeSite *site, bool is_lit)
{
  vfloat water = v_max (site->still_water, site->river);
  SharpeColor color = {};

  if (v_any (water < 1.0F))
    {
      SharpeLandCover cover = sharpe_compute_land_cover (row, site);

      color = sharpe_compute_land_albedo (row, site, cover);
      water = v_max (site->still_water, site->river * (1.0F - cover.snow));
    }
  if (v_any (water > 0.0F))
    {
      SharpeColor land = color;

      /* Exact at both ends, so that no lane depends on the others. */
      color = sharpe_compute_water_albedo (row, site);
      SHARPE_UNROLL
      for (int c = 0; c < 3; c++)
        color.channel[c]
            = v_fma (color.channel[c], water, land.channel[c] * (1.0F - water));
    }
  return is_lit ? sharpe_light_site (row, x, site, color, water) : color;
}
