/* The rivers, lakes, coasts and soil moisture of a terrain.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "channels.h"

typedef struct
{
  float rivers; /* from 0 for none to 1 for many wide ones */
  float lakes;  /* from 0 for none to 1 for one in each depression */

  /* Whether channels and wetness describe the flow map instead: the logarithm
   * of the discharge, from 0 on divides to 1 if the whole map drains there. */
  bool is_flow_map;
} SharpeWaterParams;

/* The planes are on the terrain's grid, with an apron of 1. Nothing here
 * depends on the terrain's depth, or on light. */
typedef struct
{
  SharpeChannels channels;    /* a stroke's value is its opacity */
  SharpePlane lake_levels;    /* see sharpe_find_lakes */
  SharpePlane wetness;        /* 0 is typical; -1 is barren, and 1 is lush */
  SharpePlane coast_distance; /* see sharpe_compute_coast_distance */
  SharpePlane smooth_heights; /* without valleys and ridges */

  /* Of the land, in heights per mean side. */
  float mean_gradient;
} SharpeWater;

/* Returns false if memory is exhausted. Free *water in either case. */
[[nodiscard]] bool sharpe_route_water (const SharpeTerrain *terrain,
                                       SharpeWaterParams params,
                                       SharpeWater *water);

void sharpe_water_free (SharpeWater *water);

/* Sets surface, which has the size of the terrain, to the height of the ground
 * or of the water above it. */
void sharpe_flood_terrain (const SharpeTerrain *terrain,
                           const SharpeWater *water, SharpePlane surface);
