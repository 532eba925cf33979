/* Erodes a height map into a landscape with a drainage network.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stdint.h>

#include "core/cpu/backend.h"
#include "core/image/parallel.h"
#include "core/image/plane.h"

/* Files store these numbers: only append. */
typedef enum : int32_t
{
  SHARPE_EROSION_LOOK_MOUNTAINS,
  SHARPE_EROSION_LOOK_ALPINE,
  SHARPE_EROSION_LOOK_DESERT,
  SHARPE_EROSION_LOOK_CANYONS,
  SHARPE_EROSION_LOOK_BADLANDS,
  SHARPE_EROSION_LOOK_HILLS
} SharpeErosionLook;

/* Files store these numbers: only append. */
typedef enum : int32_t
{
  SHARPE_EROSION_MAP_GRAY,
  SHARPE_EROSION_MAP_WEAR,
  SHARPE_EROSION_MAP_SEDIMENT
} SharpeErosionMap;

/* All that the simulation depends on, besides the heights. It has no padding,
 * so memcmp compares it. */
typedef struct
{
  SharpeErosionLook look;
  uint32_t seed;
  float sea_level;
  float valley_size; /* 0.25 to 2 */

  /* From 0 to 1; 0.5 gives the look's own value. */
  float hardness;
  float gullies;
  float sediment;
  float coast_roughness;

  SharpeEdgePolicy edges; /* each SHARPE_EDGE_CLAMP, _WRAP or _POLE */
} SharpeErosionParams;

/* Converts between the input's heights and elevations, which are 0 at the base
 * level of the rivers, negative in the sea, and at most about 1. */
typedef struct
{
  float base_level; /* the height of elevation 0; at least the sea level */
  float scale;      /* heights per unit of elevation */
  bool has_sea;     /* if so, base_level is the sea level */
} SharpeElevationScale;

/* The result of a simulation, at the resolution of its last level. */
typedef struct
{
  SharpeErosionParams params;
  SharpeElevationScale elevation_scale;
  SharpeRect interior; /* the part of the planes that covers the input */
  SharpePlane elevation;
  SharpePlane incision; /* 0 on ridges to 1 in channels */
  SharpePlane sediment; /* 0 on bedrock to 1 on deep deposits */
} SharpeErosion;

/* Simulates erosion of heights, which are finite. The result is bit for bit the
 * same for every back end and thread count. Returns nullptr if memory is
 * exhausted. */
[[nodiscard]] SharpeErosion *sharpe_erode (SharpePlane heights,
                                           const SharpeErosionParams *params,
                                           const SharpeBackend *backend,
                                           const SharpeExecutor *executor);

/* erosion may be nullptr. */
void sharpe_erosion_free (SharpeErosion *erosion);

/* Replaces heights, the input of erosion, with map. strength is 0 for the input
 * to 1 for the simulated landscape. Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_erosion_render (const SharpeErosion *erosion,
                                          SharpeErosionMap map, float strength,
                                          SharpePlane heights,
                                          const SharpeExecutor *executor);
