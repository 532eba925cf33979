/* Builds the parameters of the shading stage.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "shading-plan.h"

#include <assert.h>

#include "ramps.h"

SharpeColorMode
sharpe_get_color_mode (const SharpeMapParams *params, bool has_cells)
{
  if (params->map != SHARPE_MAP_COLOR)
    return SHARPE_COLOR_MODE_RAMP;
  if (has_cells)
    return SHARPE_COLOR_MODE_CELLS;
  return params->ramp == SHARPE_RAMP_LANDSCAPE && params->color_stops.count == 0
             ? SHARPE_COLOR_MODE_LANDSCAPE
             : SHARPE_COLOR_MODE_RAMP;
}

int
sharpe_count_map_channels (const SharpeMapParams *params, bool has_cells)
{
  bool has_translucent_cracks = has_cells && params->crack_width > 0.0F
                                && params->crack_color[3] != 1.0F;

  if (params->map == SHARPE_MAP_COLOR)
    return sharpe_ramp_is_opaque (params) && !has_translucent_cracks ? 3 : 4;
  return sharpe_map_is_scalar (params->map) ? 1 : 3;
}

/* Sets the affine maps before and after the landform, which needs heights in
 * [0, 1]. The first includes amplitude and bias, except for SHARPE_MAP_RAW.
 * Without a landform the second does the work of both. */
static void
init_levels (SharpeShadingParams *shading, const SharpeMapParams *params,
             float low, float high)
{
  SharpeLandformParams *landform = &shading->landform;
  float span = fmaxf (high - low, 1e-6F);
  bool is_raw = params->map == SHARPE_MAP_RAW;
  float contrast = is_raw ? 1.0F : params->amplitude;

  landform->gain = contrast / span;
  landform->bias = 0.5F - landform->gain * (low + 0.5F * span)
                   + (is_raw ? 0.0F : params->bias);
  if (is_raw)
    {
      shading->gain = params->amplitude * (landform->active ? span : 1.0F);
      shading->bias
          = params->bias + (landform->active ? params->amplitude * low : 0.0F);
    }
  else
    {
      shading->gain = landform->active ? 1.0F : landform->gain;
      shading->bias = landform->active ? 0.0F : landform->bias;
    }
}

void
sharpe_compute_light_direction (float angle, float elevation, float light[3])
{
  double azimuth = angle * (M_PI / 180.0);
  double altitude = elevation * (M_PI / 180.0);

  light[0] = (float)(cos (azimuth) * cos (altitude));
  light[1] = (float)(-sin (azimuth) * cos (altitude));
  light[2] = (float)sin (altitude);
}

/* A landform has already scaled the first plane by amplitude / span. */
static float
compute_flow_gain (const SharpeMapParams *params,
                   const SharpeShadingSource *source)
{
  float gain = source->landform.active ? source->high - source->low
                                       : params->amplitude;

  return gain / fmaxf (source->max_derivative, 1e-20F);
}

void
sharpe_init_shading (SharpeShadingParams *shading,
                     const SharpeMapParams *params,
                     const SharpeShadingSource *source)
{
  assert (source->sample_spacing >= 1);

  SharpeColorMode color_mode
      = sharpe_get_color_mode (params, source->has_cells);
  float sample_spacing = (float)source->sample_spacing;
  float xy_gain = params->amplitude * source->feature_size;

  *shading = (SharpeShadingParams){
    .map = params->map,
    .color_mode = color_mode,
    .channels = sharpe_count_map_channels (params, source->has_cells),
    .apron = sharpe_get_map_apron (params->map, color_mode),
    .landform = source->landform,
    .min_gray = params->seabed ? 0.0F : params->sea_level,
    .sea_level = params->sea_level,
    .snow_line = params->snow_line,
    .gradient_gain = { xy_gain, xy_gain, params->amplitude },
    .derivative_scale = params->depth / (2.0F * sample_spacing),
    .flow_scale = compute_flow_gain (params, source) / (2.0F * sample_spacing),
    .green_sign = params->normals == SHARPE_NORMALS_OPENGL ? 1.0F : -1.0F,
    .crack_half_width = params->crack_width / (2.0F * sample_spacing),
    .blends_neighbor = !source->has_rounded_cells,
    .samples_per_edge = source->feature_size / sample_spacing,
  };
  memcpy (shading->crack_color, params->crack_color,
          sizeof shading->crack_color);
  init_levels (shading, params, source->low, source->high);
  sharpe_compute_light_direction (params->light_angle, params->light_elevation,
                                  shading->light);
  if (params->map == SHARPE_MAP_COLOR)
    {
      sharpe_init_ramp_table (params, &shading->ramp);
      sharpe_init_color_stop_table (&params->color_stops,
                                    &shading->color_stops);
    }
}
