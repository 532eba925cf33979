/* A height map, prepared so that any rectangle of one of its maps can be drawn.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "scene.h"

#include <stdlib.h>

#include "core/cpu/terrain-functions.h"
#include "core/generator/shading-plan.h"
#include "horizon.h"
#include "perspective.h"

typedef enum
{
  NEEDS_WATER = 1,
  NEEDS_NOISE = 2,
  NEEDS_SHADOWS = 4,
  NEEDS_SKY_VIEW = 8,
  NEEDS_ALL = 15
} Requirement;

static const struct
{
  int channel_count;
  unsigned requirements;
  SharpeMap generator_map; /* the generators' identical map, if any */
} maps[] = {
  [SHARPE_SCENE_MAP_COLOR] = { 3, NEEDS_ALL },
  [SHARPE_SCENE_MAP_RELIEF] = { 1, 0, SHARPE_MAP_RELIEF },
  [SHARPE_SCENE_MAP_NORMAL] = { 3, 0, SHARPE_MAP_NORMAL },
  [SHARPE_SCENE_MAP_SLOPE] = { 1, 0, SHARPE_MAP_SLOPE },
  [SHARPE_SCENE_MAP_CURVATURE] = { 1, 0 },
  [SHARPE_SCENE_MAP_SHADOW] = { 1, NEEDS_SHADOWS },
  [SHARPE_SCENE_MAP_OCCLUSION] = { 1, NEEDS_SKY_VIEW },
  [SHARPE_SCENE_MAP_FLOW] = { 1, NEEDS_WATER },
  [SHARPE_SCENE_MAP_WATER] = { 1, NEEDS_WATER | NEEDS_NOISE },
  [SHARPE_SCENE_MAP_SPLAT] = { 4, NEEDS_WATER | NEEDS_NOISE },
  [SHARPE_SCENE_MAP_PERSPECTIVE] = { 3, NEEDS_ALL },
  [SHARPE_SCENE_MAP_ALBEDO] = { 3, NEEDS_WATER | NEEDS_NOISE },
};

int
sharpe_count_scene_channels (SharpeSceneMap map)
{
  return maps[map].channel_count;
}

static bool
update_cache (const SharpeSceneInput *input, const SharpeTerrain *terrain,
              SharpeWaterParams params)
{
  SharpeSceneCache *cache = input->cache;

  if (cache->is_valid && cache->is_8_bit == input->is_8_bit
      && cache->sea_level == terrain->sea_level
      && cache->edges.x == terrain->edges.x
      && cache->edges.y == terrain->edges.y
      && cache->params.rivers == params.rivers
      && cache->params.lakes == params.lakes
      && cache->params.is_flow_map == params.is_flow_map)
    return true;
  sharpe_water_free (&cache->water);
  cache->is_8_bit = input->is_8_bit;
  cache->params = params;
  cache->edges = terrain->edges;
  cache->sea_level = terrain->sea_level;
  cache->is_valid = sharpe_route_water (terrain, params, &cache->water);
  return cache->is_valid;
}

/* Makes the water's surface that of the terrain. */
static bool
add_water (SharpeScene *scene, const SharpeSceneInput *input)
{
  SharpeTerrain *terrain = &scene->terrain;
  SharpeWaterParams params = { scene->params.rivers, scene->params.lakes,
                               scene->params.map == SHARPE_SCENE_MAP_FLOW };

  if (!update_cache (input, terrain, params))
    return false;
  scene->water = &input->cache->water;
  scene->surface
      = sharpe_allocate_reduced (scene->ground, 1.0F, SHARPE_SCENE_APRON);
  if (scene->surface.data == nullptr)
    return false;
  sharpe_flood_terrain (terrain, scene->water, scene->surface);
  sharpe_plane_fill_apron (scene->ground, terrain->edges);
  terrain->heights = scene->surface;
  return true;
}

static void
init_shading (SharpeScene *scene)
{
  const SharpeSceneParams *params = &scene->params;
  /* Heights are clamped to this range. It is wider than [0, 1] for the apron,
   * which is extrapolated. */
  SharpeShadingSource source = { -0.5F, 1.5F, .sample_spacing = 1 };

  sharpe_init_shading (
      &scene->shading,
      &(SharpeMapParams){
          .map = maps[params->map].generator_map,
          .amplitude = 1.0F,
          .depth = scene->terrain.depth * (source.high - source.low),
          .normals = params->normals,
          .light_angle = params->light_angle,
          .light_elevation = params->light_elevation,
      },
      &source);
}

static bool
add_light (SharpeScene *scene, unsigned requirements)
{
  const SharpeSceneParams *params = &scene->params;

  if (requirements & NEEDS_SKY_VIEW)
    {
      scene->sky_view = sharpe_compute_sky_view (&scene->terrain);
      if (scene->sky_view.data == nullptr)
        return false;
    }
  if (!(requirements & NEEDS_SHADOWS))
    return true;
  scene->sunlight = sharpe_cast_shadows (
      &scene->terrain,
      (SharpeSun){ params->light_angle, params->light_elevation,
                   0.5F * params->light_size });
  return scene->sunlight != nullptr;
}

static bool
prepare_scene (SharpeScene *scene, const SharpeSceneInput *input)
{
  const SharpeSceneParams *params = &scene->params;
  SharpeTerrain *terrain = &scene->terrain;
  unsigned requirements = maps[params->map].requirements;
  SharpeHeightSummary summary;

  if (!sharpe_preprocess_terrain (terrain, input->is_8_bit, &summary))
    return false;
  scene->range = summary.range;
  sharpe_report_progress (input->executor, 0.1);
  if (requirements & NEEDS_WATER)
    {
      terrain->sea_level = summary.shore_height;
      if (!add_water (scene, input))
        return false;
    }
  else if (!params->seabed && scene->range.min < terrain->sea_level)
    sharpe_level_sea (terrain);
  sharpe_plane_fill_apron (terrain->heights, terrain->edges);
  sharpe_report_progress (input->executor, 0.5);
  if (!add_light (scene, requirements))
    return false;
  if (requirements & NEEDS_NOISE)
    {
      sharpe_terrain_plan_noise (terrain, scene->ground, 0.22F, 0.55F,
                                 3 * params->seed + 1, &scene->region_noise);
      sharpe_terrain_plan_noise (terrain, scene->ground, 0.024F, 0.75F,
                                 3 * params->seed + 2, &scene->patch_noise);
      sharpe_terrain_plan_noise (terrain, scene->ground, 0.0023F, 1.0F,
                                 3 * params->seed + 3, &scene->grain_noise);
    }
  sharpe_init_style (params, &scene->style);
  init_shading (scene);
  sharpe_report_progress (input->executor, 0.7);
  return params->map != SHARPE_SCENE_MAP_PERSPECTIVE
         || sharpe_render_perspective (scene);
}

SharpeScene *
sharpe_scene_create (const SharpeSceneParams *params,
                     const SharpeSceneInput *input)
{
  assert (input->heights.apron >= SHARPE_SCENE_APRON);

  SharpeScene *scene = calloc (1, sizeof *scene);

  if (scene == nullptr)
    return nullptr;
  scene->params = *params;
  scene->ground = input->heights;
  scene->terrain
      = (SharpeTerrain){ input->heights, input->edges,   params->sea_level,
                         params->depth,  input->backend, input->executor };
  scene->cell_size
      = (int)fminf (sharpe_get_grid_factor (scene->ground), SHARPE_SCENE_APRON);
  if (prepare_scene (scene, input))
    return scene;
  sharpe_scene_free (scene);
  return nullptr;
}

void
sharpe_scene_free (SharpeScene *scene)
{
  sharpe_plane_free (&scene->surface);
  sharpe_plane_free (&scene->sky_view);
  free (scene->sunlight);
  free (scene);
}

/* The generators' shading assumes square pixels. On a sphere it gets one row at
 * a time, with the neighboring rows interpolated at a pixel's width from it. */
static void
shade_sphere (const SharpeScene *scene, SharpeRect rect, float *pixels,
              SharpeArena arena)
{
  SharpePlane heights = scene->terrain.heights;
  SharpeShadingParams *shading
      = SHARPE_ARENA_NEW (&arena, SharpeShadingParams, 1);
  ptrdiff_t stride = rect.width + 2 + SHARPE_ROW_PADDING;
  float *rows = SHARPE_ARENA_NEW (&arena, float, 3 * stride);
  SharpePlane row = { rows + stride + 1, rect.width, 1, stride, 1 };

  *shading = scene->shading;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    {
      const float *source = sharpe_plane_get_row (heights, y) + rect.x;
      float width = sharpe_terrain_get_sample_width (&scene->terrain, y);

      for (int j = -1; j <= 1; j++)
        for (int x = -1; x <= rect.width; x++)
          row.data[j * stride + x]
              = source[x]
                + (source[j * heights.stride + x] - source[x]) * width;
      shading->derivative_scale = scene->shading.derivative_scale / width;
      scene->terrain.backend->shade (shading, (SharpePlane[]){ row, row, row },
                                     pixels, 0);
      pixels += rect.width * shading->channels;
    }
}

void
sharpe_scene_render (const SharpeScene *scene, SharpeRect rect, float *pixels,
                     SharpeArena arena)
{
  const SharpeBackend *backend = scene->terrain.backend;
  SharpeSceneMap map = scene->params.map;
  SharpePlane heights = sharpe_plane_crop (scene->terrain.heights, rect);

  if (map == SHARPE_SCENE_MAP_PERSPECTIVE)
    sharpe_read_perspective (scene, rect, pixels);
  else if (maps[map].generator_map == SHARPE_MAP_GRAY)
    backend->terrain->render_map (scene, map, rect, pixels, arena);
  else if (sharpe_terrain_is_sphere (&scene->terrain))
    shade_sphere (scene, rect, pixels, arena);
  else
    backend->shade (&scene->shading,
                    (SharpePlane[]){ heights, heights, heights }, pixels,
                    (size_t)rect.width * maps[map].channel_count);
}
