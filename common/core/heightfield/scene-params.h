/* The user's parameters for drawing a height map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/map-params.h"

/* XCF files store the numbers of these two enums: only append. */
typedef enum : int32_t
{
  SHARPE_SCENE_MAP_COLOR,
  SHARPE_SCENE_MAP_RELIEF,
  SHARPE_SCENE_MAP_NORMAL,
  SHARPE_SCENE_MAP_SLOPE,
  SHARPE_SCENE_MAP_CURVATURE,
  SHARPE_SCENE_MAP_SHADOW,
  SHARPE_SCENE_MAP_OCCLUSION,
  SHARPE_SCENE_MAP_FLOW,
  SHARPE_SCENE_MAP_WATER,
  SHARPE_SCENE_MAP_SPLAT,
  SHARPE_SCENE_MAP_PERSPECTIVE,
  SHARPE_SCENE_MAP_ALBEDO
} SharpeSceneMap;

typedef enum : int32_t
{
  SHARPE_PALETTE_NATURAL,
  SHARPE_PALETTE_DESERT,
  SHARPE_PALETTE_ARCTIC,
  SHARPE_PALETTE_ATLAS,
  SHARPE_PALETTE_PARCHMENT
} SharpePaletteName;

/* The indices of a palette's colors. */
typedef enum
{
  SHARPE_COVER_DEEP_WATER,
  SHARPE_COVER_SHALLOW_WATER,
  SHARPE_COVER_SAND,
  SHARPE_COVER_STEPPE,
  SHARPE_COVER_GRASS,
  SHARPE_COVER_FOREST,
  SHARPE_COVER_ROCK,
  SHARPE_COVER_SNOW,
  SHARPE_COVER_COUNT
} SharpeCover;

/* The camera of SHARPE_SCENE_MAP_PERSPECTIVE. It aims at the map's center. */
typedef struct
{
  float angle;     /* of its position, in degrees counterclockwise from +x */
  float elevation; /* in degrees above the horizon */
  float zoom;      /* 1 shows the whole map */
  float haze;      /* in [0, 1] */
} SharpeCameraParams;

typedef struct
{
  SharpeSceneMap map;
  float sea_level; /* in the unit of the heights */
  bool seabed;     /* whether the maps of the ground's shape ignore the sea */
  float depth;     /* in pixels per unit of height; 0 for automatic */
  SharpeNormalFormat normals;

  float light_angle;     /* in degrees counterclockwise from +x */
  float light_elevation; /* in degrees above the horizon */
  float light_size;      /* the sun's diameter, in degrees */

  float rivers; /* see SharpeWaterParams */
  float lakes;
  float moisture;  /* from 0 for barren to 1 for forest everywhere */
  float snow_line; /* 0 at sea_level, 1 at the highest peak */
  uint32_t seed;

  SharpePaletteName palette;
  int32_t contours; /* intervals from sea_level to height 1; 0 for no lines */

  /* Premultiplied sRGB. One that differs from the natural palette's replaces
   * that of any palette. */
  float colors[SHARPE_COVER_COUNT][4];

  SharpeCameraParams camera;
} SharpeSceneParams;
