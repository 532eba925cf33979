/* The parameters of a material.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stdint.h>

/* Files store the numbers of both enumerations: only append. */
typedef enum : int32_t
{
  SHARPE_PRESET_COBBLES,
  SHARPE_PRESET_FLAGSTONES,
  SHARPE_PRESET_BRICKS,
  SHARPE_PRESET_ROCK_FACE,
  SHARPE_PRESET_GRAVEL,
  SHARPE_PRESET_CRACKED_MUD,
  SHARPE_PRESET_SAND_RIPPLES,
  SHARPE_PRESET_SNOW,
  SHARPE_PRESET_ICE,
  SHARPE_PRESET_LAVA,
  SHARPE_PRESET_PLANKS,
  SHARPE_PRESET_BARK,
  SHARPE_PRESET_MARBLE,
  SHARPE_PRESET_LEATHER,
  SHARPE_PRESET_WOVEN_CLOTH,
  SHARPE_PRESET_BRUSHED_METAL,
  SHARPE_PRESET_RUST,
  SHARPE_PRESET_COUNT
} SharpeMaterialPreset;

typedef enum : int32_t
{
  SHARPE_MATERIAL_MAP_COLOR,
  SHARPE_MATERIAL_MAP_ALBEDO,
  SHARPE_MATERIAL_MAP_GRAY,
  SHARPE_MATERIAL_MAP_NORMAL,
  SHARPE_MATERIAL_MAP_ROUGHNESS,
  SHARPE_MATERIAL_MAP_OCCLUSION,
  SHARPE_MATERIAL_MAP_ORM,
  SHARPE_MATERIAL_MAP_EMISSION,
  SHARPE_MATERIAL_MAP_COUNT
} SharpeMaterialMap;

typedef struct
{
  SharpeMaterialPreset preset;
  SharpeMaterialMap map;
  uint32_t seed;

  /* One period of the texture, in pixels. The sizes are positive. */
  int32_t tile_x;
  int32_t tile_y;
  int32_t tile_width;
  int32_t tile_height;

  int32_t count; /* features, such as stones, across tile_width; from 2 */

  /* In [0, 1]. The presets are designed at 0.5, and at moss = 0. */
  float wear;
  float joint_width;
  float variation;
  float moss;

  /* sRGB with straight alpha. All zeros selects the preset's color. */
  float main_color[4];
  float accent_color[4];

  float relief;          /* a factor on the preset's depth */
  int32_t normal_format; /* SharpeNormalFormat */
  float light_angle;     /* in degrees, counterclockwise from the right */
  float light_elevation; /* in degrees */
} SharpeMaterialParams;

/* Returns the floats per pixel of map. */
static inline int
sharpe_material_count_channels (SharpeMaterialMap map)
{
  return map == SHARPE_MATERIAL_MAP_GRAY || map == SHARPE_MATERIAL_MAP_ROUGHNESS
                 || map == SHARPE_MATERIAL_MAP_OCCLUSION
             ? 1
             : 3;
}
