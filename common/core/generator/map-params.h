/* The user's parameters of the shading stage, for generators and filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/shading/params.h"

/* XCF files store the numbers of these enums: only append. */
typedef enum : int32_t
{
  SHARPE_NORMALS_OPENGL,
  SHARPE_NORMALS_DIRECTX
} SharpeNormalFormat;

typedef enum : int32_t
{
  SHARPE_RAMP_CUSTOM,
  SHARPE_RAMP_LANDSCAPE,
  SHARPE_RAMP_CLOUDS,
  SHARPE_RAMP_FIRE,
  SHARPE_RAMP_WATER,
  SHARPE_RAMP_MARBLE,
  SHARPE_RAMP_WOOD,
  SHARPE_RAMP_STONE,
  SHARPE_RAMP_CLAY
} SharpeRamp;

/* Every color is nonlinear sRGB with premultiplied alpha. */
typedef struct
{
  float position; /* in [0, 1] */
  float color[4];
} SharpeColorStop;

typedef struct
{
  int count;
  SharpeColorStop stop[SHARPE_MAX_COLOR_STOPS]; /* by ascending position */
} SharpeColorStops;

/* Members that the map does not use may be 0. */
typedef struct
{
  SharpeMap map;
  float amplitude; /* scales heights about 0.5; 1 leaves them unchanged */
  float bias;      /* is added to heights */
  float sea_level; /* a height in [0, 1] */
  bool seabed;     /* whether heights under sea_level are kept */

  float depth; /* the pixels by which height 1 stands above height 0 */
  SharpeNormalFormat normals;
  float light_angle;     /* in degrees counterclockwise from the right */
  float light_elevation; /* in degrees above the horizon */

  SharpeRamp ramp;
  float ramp_color[3][4];       /* at 0, 0.5 and 1, for SHARPE_RAMP_CUSTOM */
  SharpeColorStops color_stops; /* replaces ramp unless it is empty */
  float snow_line;              /* 0 at sea_level, 1 at height 1 */

  float crack_width; /* in pixels, for SHARPE_COLOR_MODE_CELLS */
  float crack_color[4];
} SharpeMapParams;
