/* Builds the parameters of the shading stage.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "map-params.h"

/* Describes the planes that the shading stage reads. */
typedef struct
{
  /* The values of the first plane that stand for heights 0 and 1. */
  float low;
  float high;
  int sample_spacing;     /* 1 << mipmap level */
  bool has_cells;         /* whether the layout is SHARPE_LAYOUT_CELLS */
  bool has_rounded_cells; /* whether its edge distance is smoothed */
  float feature_size; /* in pixels: the unit of gradients and edge distances */

  /* The first plane's derivative, per pixel, that SHARPE_MAP_FLOW encodes as
   * full speed. */
  float max_derivative;

  /* The landform that has been applied to the first plane. Its gain and bias
   * are ignored. */
  SharpeLandformParams landform;
} SharpeShadingSource;

/* Full-resolution planes of heights in [0, 1]. */
constexpr SharpeShadingSource SHARPE_UNIT_HEIGHTS
    = { .high = 1.0F, .sample_spacing = 1 };

/* Sets every member of *shading that the map reads. */
void sharpe_init_shading (SharpeShadingParams *shading,
                          const SharpeMapParams *params,
                          const SharpeShadingSource *source);

SharpeColorMode sharpe_get_color_mode (const SharpeMapParams *params,
                                       bool has_cells);

/* Returns the floats per pixel: 1, 3, or 4 if a color is not opaque. */
int sharpe_count_map_channels (const SharpeMapParams *params, bool has_cells);

/* Sets the unit vector to the light (right, down, up). angle and elevation are
 * in degrees, as in SharpeMapParams. */
void sharpe_compute_light_direction (float angle, float elevation,
                                     float light[3]);
