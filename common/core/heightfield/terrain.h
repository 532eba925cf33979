/* A height map with its topology and scale: the input of each shading stage.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <math.h>

#include "core/cpu/backend.h"
#include "core/image/parallel.h"

/* Frees a local SharpePlane when it leaves its scope. */
#define SHARPE_SCOPED_PLANE [[gnu::cleanup (sharpe_plane_free)]] SharpePlane

typedef struct
{
  SharpePlane heights; /* in [0, 1] */
  SharpeEdgePolicy edges;
  float sea_level; /* heights up to and including this one are sea */
  float depth;     /* the length of the height range, in samples */

  const SharpeBackend *backend;
  const SharpeExecutor *executor;
} SharpeTerrain;

static inline bool
sharpe_terrain_is_sphere (const SharpeTerrain *terrain)
{
  return terrain->edges.y == SHARPE_EDGE_POLE;
}

/* Returns the side of a square with the area of plane. Feature sizes are
 * fractions of it, so that a higher resolution only adds detail. */
static inline float
sharpe_get_mean_side (SharpePlane plane)
{
  return sqrtf ((float)plane.width * plane.height);
}

/* Returns the latitude of row y of an equirectangular plane, in degrees. */
static inline float
sharpe_get_row_latitude (SharpePlane plane, float y)
{
  return 90.0F - 180.0F * (y + 0.5F) / plane.height;
}

/* Returns the width of the samples in row y over their height. */
float sharpe_terrain_get_sample_width (const SharpeTerrain *terrain, float y);

/* Returns a plane that covers the same area as plane, with 1 / factor as many
 * samples along each axis. Its data is nullptr if memory is exhausted. */
[[nodiscard]] SharpePlane sharpe_allocate_reduced (SharpePlane plane,
                                                   float factor, int apron);

/* Non-local fields are computed on a grid of at most about 1100 x 1100 cells.
 * Returns the smallest integer factor that reduces plane to it. */
float sharpe_get_grid_factor (SharpePlane plane);

/* Returns plane's grid, as sharpe_allocate_reduced does. */
[[nodiscard]] SharpePlane sharpe_allocate_grid (SharpePlane plane, int apron);

/* Sets destination to source, which may be the same plane, without the features
 * that are under about size samples of source across. Returns false if memory
 * is exhausted. */
[[nodiscard]] bool sharpe_terrain_blur (const SharpeTerrain *terrain,
                                        SharpePlane source,
                                        SharpePlane destination, float size);

/* Returns edges with SHARPE_EDGE_CLAMP in place of SHARPE_EDGE_EXTRAPOLATE. */
SharpeEdgePolicy sharpe_clamp_open_edges (SharpeEdgePolicy edges);

/* Fills the apron of a field that covers the terrain. Open edges clamp. */
void sharpe_terrain_fill_apron (const SharpeTerrain *terrain,
                                SharpePlane field);

/* Initializes plan to fBm with a mean of 0 and a standard deviation near 1. It
 * covers field, and is continuous across the edges that the terrain joins. size
 * is that of the largest features, as a fraction of the mean side. */
void sharpe_terrain_plan_noise (const SharpeTerrain *terrain, SharpePlane field,
                                float size, float persistence, uint32_t seed,
                                SharpePlan *plan);

/* Neighborhood searches look in this many evenly spaced directions. */
constexpr int SHARPE_DIRECTION_COUNT = 16;

/* A sample, relative to another. */
typedef struct
{
  ptrdiff_t offset; /* in floats */
  float distance;   /* in rows; positive */
} SharpeTap;

/* Returns the sample of plane, within its apron, that is nearest to the point
 * distance rows away in a direction. distance is at least 1. */
SharpeTap sharpe_locate_tap (SharpePlane plane, int direction, float distance,
                             float sample_width);

/* Returns the depth, in pixels, that a depth property of 0 stands for. */
static inline float
sharpe_get_automatic_depth (SharpePlane heights, SharpeEdgePolicy edges)
{
  if (edges.y == SHARPE_EDGE_POLE)
    return heights.height / 25.0F;
  return sharpe_get_mean_side (heights) / 10.0F;
}
