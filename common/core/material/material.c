/* Derives the maps from the channels that a preset declares.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "material.h"

#include "compiler.h"
#include "presets.h"

/* A texture with no longer side than this takes 2 x 2 samples per pixel. */
constexpr int MAX_SUPERSAMPLED_SIDE = 768;

static const SharpePresetInfo *const presets[SHARPE_PRESET_COUNT] = {
  [SHARPE_PRESET_COBBLES] = &sharpe_cobbles,
  [SHARPE_PRESET_FLAGSTONES] = &sharpe_flagstones,
  [SHARPE_PRESET_BRICKS] = &sharpe_bricks,
  [SHARPE_PRESET_ROCK_FACE] = &sharpe_rock_face,
  [SHARPE_PRESET_GRAVEL] = &sharpe_gravel,
  [SHARPE_PRESET_CRACKED_MUD] = &sharpe_cracked_mud,
  [SHARPE_PRESET_SAND_RIPPLES] = &sharpe_sand_ripples,
  [SHARPE_PRESET_SNOW] = &sharpe_snow,
  [SHARPE_PRESET_ICE] = &sharpe_ice,
  [SHARPE_PRESET_LAVA] = &sharpe_lava,
  [SHARPE_PRESET_PLANKS] = &sharpe_planks,
  [SHARPE_PRESET_BARK] = &sharpe_bark,
  [SHARPE_PRESET_MARBLE] = &sharpe_marble,
  [SHARPE_PRESET_LEATHER] = &sharpe_leather,
  [SHARPE_PRESET_WOVEN_CLOTH] = &sharpe_woven_cloth,
  [SHARPE_PRESET_BRUSHED_METAL] = &sharpe_brushed_metal,
  [SHARPE_PRESET_RUST] = &sharpe_rust,
};

static_assert (sizeof (SharpeGraph) < SHARPE_ARENA_CAPACITY / 8);

/* Returns node, clamped to [0, 1], as an unscaled result. */
static SharpeNode
make_output (const SharpeSurface *surface, SharpeNode node)
{
  node.graph = surface->graph;
  return SATURATE (node);
}

static SharpeNode
compute_gray (const SharpeSurface *surface)
{
  double min = surface->preset->height_range[0];
  double range = surface->preset->height_range[1] - min;

  return make_output (surface, MAD (surface->height, 1 / range, -min / range));
}

static SharpeReliefParams
make_shading_params (const SharpeSurface *surface, SharpeMap map,
                     double light_elevation)
{
  const float *range = surface->preset->height_range;

  return (SharpeReliefParams){
    .map = map,

    .depth = (range[1] - range[0]) * surface->params.relief
             / (float)surface->graph->extent[0],
    .normal_format = surface->params.normal_format,
    .light_angle = surface->params.light_angle,
    .light_elevation = (float)light_elevation,
  };
}

/* Sums the slopes up to the mean height within three radii: the unsharp masking
 * of Luft, Colditz and Deussen. */
static SharpeNode
compute_occlusion (const SharpeSurface *surface)
{
  double radius = surface->preset->occlusion_radius;
  SharpeNode slope
      = SUM ({ 0.8, FMAX (sharpe_measure_cavity (surface, radius / 4), 0) },
             { 1.3, FMAX (sharpe_measure_cavity (surface, radius), 0) },
             { 1.8, FMAX (sharpe_measure_cavity (surface, radius * 3), 0) });
  SharpeNode root = DIV (1, MAD (slope, 0.7 * surface->params.relief, 1));

  return MUL (root, root);
}

/* Returns the visibility of the light, from four heights towards it. */
static SharpeNode
compute_shadow (const SharpeSurface *surface)
{
  double radius = surface->preset->occlusion_radius;
  double angle = surface->params.light_angle * (M_PI / 180);
  double light_slope
      = tan (fmin (surface->params.light_elevation, 89) * (M_PI / 180));
  SharpeNode horizon = {};

  for (int n = 1; n <= 4; n++)
    {
      double distance = 0.1 * radius * n * (n + 1);
      double gain = surface->params.relief / distance;
      SharpeNode occluder
          = sharpe_blur_node (surface->height, radius / 4,
                              distance * cos (angle), -distance * sin (angle));

      horizon = FMAX (horizon, MUL (SUB (occluder, surface->height), gain));
    }
  return SMOOTHSTEP (horizon, 1.2 * light_slope + 0.1, 0.5 * light_slope);
}

/* Returns the cosine between the normal and a direction towards the light. */
static SharpeNode
compute_cosine (const SharpeSurface *surface, SharpeNode gray, double elevation)
{
  SharpeReliefParams params
      = make_shading_params (surface, SHARPE_MAP_RELIEF, elevation);

  return sharpe_shade_node (gray, &params);
}

/* Returns the GGX distribution (Walter et al.) times pi / 4. */
static SharpeNode
compute_highlight (SharpeNode half_cosine, SharpeNode roughness)
{
  SharpeNode clamped = FMAX (roughness, 0.25);
  SharpeNode alpha = MUL (clamped, clamped);
  SharpeNode root = DIV (alpha, ADD (MUL (MUL (half_cosine, half_cosine),
                                          ADD (MUL (alpha, alpha), -1)),
                                     1));

  return MUL (MUL (root, root), 0.25);
}

/* Lights the surface with a sun and a sky, seen from above. Squaring stands in
 * for the sRGB transfer function. */
static SharpeColorNodes
compute_preview (const SharpeSurface *surface, SharpeNode occlusion)
{
  const double sun_color[3] = { 1.1, 1.06, 0.99 };
  const double sky_color[3] = { 0.27, 0.3, 0.35 };
  double elevation = surface->params.light_elevation;
  SharpeNode gray = compute_gray (surface);
  SharpeNode sun = MUL (compute_cosine (surface, gray, elevation),
                        compute_shadow (surface));

  SharpeNode highlight = MUL (
      compute_highlight (compute_cosine (surface, gray, 45 + elevation / 2),
                         make_output (surface, surface->roughness)),
      sun);
  SharpeNode tinted
      = MIX (sun, SUM ({ 0.5, sun }, { 0.9, highlight }), surface->metalness);
  SharpeNode untinted = MUL (highlight, MAD (surface->metalness, -0.04, 0.04));
  SharpeColorNodes color;

  for (int c = 0; c < 3; c++)
    {
      SharpeNode albedo = make_output (surface, surface->albedo.channel[c]);
      SharpeNode emission = surface->emission.channel[c];
      SharpeNode light
          = SUM ({ sun_color[c], tinted }, { sky_color[c], occlusion });

      color.channel[c]
          = SQRT (SUM ({ 1, MUL (MUL (albedo, albedo), light) },
                       { 1, untinted }, { 1, MUL (emission, emission) }));
    }
  return color;
}

/* Returns the channels of the map; the heights, for a normal map. */
static SharpeColorNodes
compute_map (const SharpeSurface *surface)
{
  /* In every map's graph: its blurs decide the resolution of the preset's. */
  SharpeNode occlusion = compute_occlusion (surface);

  switch (surface->params.map)
    {
    case SHARPE_MATERIAL_MAP_COLOR:
      return compute_preview (surface, occlusion);
    case SHARPE_MATERIAL_MAP_ALBEDO:
      return surface->albedo;
    case SHARPE_MATERIAL_MAP_EMISSION:
      return surface->emission;
    case SHARPE_MATERIAL_MAP_ROUGHNESS:
      return (SharpeColorNodes){ { surface->roughness } };
    case SHARPE_MATERIAL_MAP_OCCLUSION:
      return (SharpeColorNodes){ { occlusion } };
    case SHARPE_MATERIAL_MAP_ORM:
      return (SharpeColorNodes){ { occlusion, surface->roughness,
                                   surface->metalness } };
    default:
      return (SharpeColorNodes){ { compute_gray (surface) } };
    }
}

static SharpeSampleGrid
make_sample_grid (const SharpeMaterialParams *params, int supersampling,
                  int level)
{
  return (SharpeSampleGrid){
    .origin = { params->tile_x % params->tile_width * supersampling,
                params->tile_y % params->tile_height * supersampling },
    .period = { params->tile_width * supersampling,
                params->tile_height * supersampling },
    .level = level,
  };
}

SharpeProgram *
sharpe_compile_material (const SharpeMaterialParams *params, int level,
                         SharpeProgramFunc *run_program, SharpeArena arena)
{
  assert (params->preset >= 0 && params->preset < SHARPE_PRESET_COUNT);
  assert (params->tile_width > 0 && params->tile_height > 0);

  SharpeSurface surface = { .graph = SHARPE_ARENA_NEW (&arena, SharpeGraph, 1),
                            .preset = presets[params->preset],
                            .params = *params };

  double width = (double)params->count * surface.preset->feature_size;

  sharpe_graph_init (surface.graph, width,
                     width * params->tile_height / params->tile_width,
                     params->seed);
  surface.preset->declare (&surface);

  SharpeColorNodes map = compute_map (&surface);
  SharpeReliefParams normal_params
      = make_shading_params (&surface, SHARPE_MAP_NORMAL, 90);
  bool is_normal = params->map == SHARPE_MATERIAL_MAP_NORMAL;
  int supersampling = params->tile_width <= MAX_SUPERSAMPLED_SIDE
                              && params->tile_height <= MAX_SUPERSAMPLED_SIDE
                          ? 2
                          : 1;
  SharpeCompileParams compile_params = {
    .grid = make_sample_grid (params, supersampling, level),
    .supersampling = supersampling,
    .output_count
    = is_normal ? 1 : sharpe_material_count_channels (params->map),
    .normal_params = is_normal ? &normal_params : nullptr,
  };

  for (int n = 0; n < compile_params.output_count; n++)
    compile_params.outputs[n] = make_output (&surface, map.channel[n]);
  return sharpe_compile_graph (surface.graph, &compile_params, run_program,
                               arena);
}
