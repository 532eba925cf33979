/* The parameters of the shading stage, as plain data for any back end.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/noise/field.h"

#define SHARPE_RAMP_SEGMENTS 8
#define SHARPE_MAX_COLOR_STOPS 256

/* A piecewise linear color ramp with segments of equal width, per channel. */
typedef struct
{
  float start[4][SHARPE_RAMP_SEGMENTS];
  float step[4][SHARPE_RAMP_SEGMENTS]; /* the end minus the start */
} SharpeRampTable;

/* A piecewise linear color ramp with one segment after each stop. */
typedef struct
{
  int32_t search_size; /* the stop count, rounded up to a power of 2, or 0 */
  float position[SHARPE_MAX_COLOR_STOPS]; /* ascending; padded with FLT_MAX */
  float color[4][SHARPE_MAX_COLOR_STOPS];
  float derivative[4][SHARPE_MAX_COLOR_STOPS]; /* per unit of position */
} SharpeColorStopTable;

/* The island and the terraces. */
typedef struct
{
  float gain; /* from the sum of the octaves to a height in [0, 1] */
  float bias;
  float island;           /* the coast's width, in [0, 1]; 0 for no island */
  int32_t world_start[2]; /* in pixels */
  float world_gain[2];    /* from pixels after world_start to [-1, 1] */
  float world_bias[2];
  float terraces; /* steps per unit of height; 0 for none */
  float riser_steepness;
  int32_t active; /* whether there is an island or there are terraces */
} SharpeLandformParams;

/* How SHARPE_MAP_COLOR is computed. */
typedef enum SHARPE_INT32_ENUM
{
  SHARPE_COLOR_MODE_RAMP,
  SHARPE_COLOR_MODE_CELLS,
  SHARPE_COLOR_MODE_LANDSCAPE
} SharpeColorMode;

typedef struct
{
  SharpeMap map;
  SharpeColorMode color_mode;
  int32_t channels; /* floats per pixel */
  int32_t apron;    /* see sharpe_get_map_apron */
  SharpeLandformParams landform;

  float gain; /* from the first plane to gray or raw */
  float bias;
  float min_gray; /* 0, or the sea level if the seabed is hidden */
  float sea_level;
  float snow_line;
  float gradient_gain[3];

  /* From a central difference of gray to a derivative, in pixels per pixel. */
  float derivative_scale;
  float flow_scale; /* likewise from the first plane, to a flow in [-1, 1] */
  float green_sign; /* 1 if green points up the image, -1 if down */
  float light[3];   /* the unit vector to the light: right, down, up */

  SharpeRampTable ramp;
  float crack_color[4];
  float crack_half_width;  /* in samples */
  float samples_per_edge;  /* per unit of edge distance */
  int32_t blends_neighbor; /* whether the edge distance locates the bisector */

  SharpeColorStopTable color_stops; /* replaces ramp unless it is empty */
} SharpeShadingParams;

/* Returns the radius, in samples, of the stencil that a map reads. */
SHARPE_INLINE int
sharpe_get_map_apron (SharpeMap map, SharpeColorMode color_mode)
{
  return map == SHARPE_MAP_NORMAL || map == SHARPE_MAP_SLOPE
         || map == SHARPE_MAP_RELIEF || map == SHARPE_MAP_FLOW
         || color_mode == SHARPE_COLOR_MODE_LANDSCAPE;
}

/* Returns whether a map has one number per pixel. */
SHARPE_INLINE bool
sharpe_map_is_scalar (SharpeMap map)
{
  return map != SHARPE_MAP_COLOR && map != SHARPE_MAP_GRADIENT
         && map != SHARPE_MAP_NORMAL && map != SHARPE_MAP_FLOW;
}
