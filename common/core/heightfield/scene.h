/* A height map, prepared so that any rectangle of one of its maps can be drawn.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "preprocess.h"
#include "style.h"
#include "water.h"

/* The apron that a scene's heights need. */
constexpr int SHARPE_SCENE_APRON = 16;

/* The result of routing water, for later scenes of the same heights. Zero it
 * before its first use. */
typedef struct
{
  SharpeWater water;
  bool is_valid;
  bool is_8_bit;
  SharpeWaterParams params;
  SharpeEdgePolicy edges;
  float sea_level;
} SharpeSceneCache;

typedef struct
{
  SharpePlane heights; /* finite, in any unit; the scene overwrites them */
  bool is_8_bit;       /* whether they come from an 8-bit image */
  SharpeEdgePolicy edges;
  SharpeSceneCache *cache;
  const SharpeBackend *backend;
  const SharpeExecutor *executor;
} SharpeSceneInput;

/* Members that the map does not need are zero. */
typedef struct
{
  SharpeSceneParams params;
  SharpeStyle style;
  SharpeShadingParams shading;

  SharpeTerrain terrain; /* its heights are those of ground, or of surface */
  SharpePlane ground;
  SharpePlane surface;     /* the ground, or the water above it */
  SharpeHeightRange range; /* of ground */
  int cell_size;           /* of the terrain's grid, in pixels, rounded */

  const SharpeWater *water;
  uint16_t *sunlight;   /* see sharpe_cast_shadows */
  SharpePlane sky_view; /* see sharpe_compute_sky_view */

  SharpePlan region_noise; /* climates, and the width of the shelf */
  SharpePlan patch_noise;  /* woods, clearings and snow fields */
  SharpePlan grain_noise;  /* trees and boulders */
} SharpeScene;

/* Does all the work that is not local to a pixel. input's members must outlive
 * the result, which is nullptr if memory is exhausted. */
[[nodiscard]] SharpeScene *sharpe_scene_create (const SharpeSceneParams *params,
                                                const SharpeSceneInput *input);

void sharpe_scene_free (SharpeScene *scene);

/* Returns the floats per pixel of a map. */
int sharpe_count_scene_channels (SharpeSceneMap map);

/* Writes the pixels of rect as packed rows. Threads may share a scene. */
void sharpe_scene_render (const SharpeScene *scene, SharpeRect rect,
                          float *pixels, SharpeArena arena);
