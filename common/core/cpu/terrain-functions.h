/* The vector code of terrain shading, for one instruction set.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/heightfield/scene.h"

constexpr int SHARPE_TAPS_PER_DIRECTION = 8;

/* The samples that are searched for a horizon. */
typedef struct
{
  ptrdiff_t offsets[SHARPE_DIRECTION_COUNT][SHARPE_TAPS_PER_DIRECTION];

  /* From a difference of heights to the tangent of its elevation angle. */
  float gains[SHARPE_DIRECTION_COUNT][SHARPE_TAPS_PER_DIRECTION];
} SharpeHorizonTaps;

/* Sets count elements of sky_view to one minus the mean sine of the horizon
 * angles of heights. Both are rows of planes. */
typedef void SharpeSkyViewFunc (const float *heights,
                                const SharpeHorizonTaps *taps, float *sky_view,
                                int count);

/* Sets count elements of destination to the minimum of source and of each tap's
 * sample plus its distance. Both are rows of planes. */
typedef void SharpeChamferFunc (const float *source,
                                const SharpeTap taps[SHARPE_DIRECTION_COUNT],
                                float *destination, int count);

/* Writes rect of a map that the generators do not have, other than the
 * perspective view, as packed rows. */
typedef void SharpeSceneMapFunc (const SharpeScene *scene, SharpeSceneMap map,
                                 SharpeRect rect, float *pixels,
                                 SharpeArena arena);

struct SharpeTerrainFunctions
{
  SharpeSkyViewFunc *compute_sky_view;
  SharpeChamferFunc *propagate_distances;
  SharpeSceneMapFunc *render_map;
};

#ifdef SHARPE_ISA
#include "isa.h"

extern const struct SharpeTerrainFunctions
    sharpe_terrain_functions SHARPE_PER_ISA (sharpe_terrain_functions);

SharpeSceneMapFunc
    sharpe_render_scene_map SHARPE_PER_ISA (sharpe_render_scene_map);
#endif
