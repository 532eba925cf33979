/* The user's parameters of a generator, as plain data.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/projection/enums.h"
#include "map-params.h"

/* Real numbers are floats because XCF files store them so. Each member has the
 * unit and range of the property with its name. */

/* The parameters that determine the distribution of the noise's values, and
 * therefore its normalization. */
typedef struct
{
  SharpeBasis basis;
  SharpeHash hash;
  SharpeFractal fractal;
  float stretch;
  float octaves;
  float lacunarity;
  float persistence;

  SharpeCellVariant cells;
  SharpeMetric metric;
  SharpeFeature feature;
  float jitter;
  float smoothness;

  float anisotropy;
  float coherence;

  float ridge_warp;
  float gain0;
  float warp0;
  float warp;
  float damp0;
  float damp;
  float damp_scale;
  float erosion;
  float gully_size;
} SharpeDistributionParams;

typedef struct
{
  SharpeDistributionParams distribution;

  float scale;
  float gradient_unit; /* SHARPE_MAP_GRADIENT's, in pixels; 0 means scale */
  float angle;
  float orientation;
  double offset_x;
  double offset_y;
  float sample_offset; /* in pixels; moves the noise but not the world */
  uint32_t seed;
  bool antialias;

  /* The rectangle that an island fills and that a tileable pattern repeats. */
  int32_t world_x;
  int32_t world_y;
  int32_t world_width;
  int32_t world_height;
  bool tileable;
  SharpeTileAxes tile_axes;

  SharpeProjection projection;
  float longitude;
  float latitude;

  float z;
  float loop;
  float morph_damping; /* 1 minus the morph-speed property */
  float drift_x;
  float drift_y;

  float distortion;
  float distortion_scale;

  float island;
  float terraces;
  float terrace_sharpness;

  SharpeMapParams shading;
} SharpeRenderParams;

/* Returns whether axis (0 for x, 1 for y) is one of tile_axes. */
static inline bool
sharpe_tile_axes_include (SharpeTileAxes tile_axes, int axis)
{
  return tile_axes != (axis == 0 ? SHARPE_TILE_AXES_Y : SHARPE_TILE_AXES_X);
}

/* Returns the pixels after which the image repeats along axis, or 0. */
static inline int
sharpe_params_get_tile_size (const SharpeRenderParams *params, int axis)
{
  if (!params->tileable || !sharpe_tile_axes_include (params->tile_axes, axis))
    return 0;
  return axis == 0 ? params->world_width : params->world_height;
}

/* Returns whether each cell gets one color, from the first octave alone. */
static inline bool
sharpe_params_have_colored_cells (const SharpeRenderParams *params)
{
  return params->shading.map == SHARPE_MAP_COLOR
         && params->distribution.basis == SHARPE_BASIS_CELLULAR
         && params->distribution.feature == SHARPE_FEATURE_CELL;
}

/* Returns whether the lattices' axes are those of the image. */
static inline bool
sharpe_params_are_axis_aligned (const SharpeRenderParams *params)
{
  return params->angle == 0.0F || params->tileable;
}
