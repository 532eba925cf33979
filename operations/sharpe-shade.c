/* sharpe:shade, which draws a height map as a landscape or as data maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/heightfield/scene.h"
#include "core/heightfield/topology.h"
#include "operation/filter.h"
#include "operation/shared-properties.h"

typedef struct
{
  SharpeSceneParams scene;
  bool tileable;
  SharpeTileAxes tile_axes;
  SharpeProjection projection;
  SharpeEncoding encoding;
  SharpePage controls;
} ShadeParams;

#define PARAM(member) SHARPE_MEMBER (ShadeParams, member)

/* clang-format off */

static const GEnumValue maps[] = {
  { SHARPE_SCENE_MAP_COLOR,       N_("Color"),             "color" },
  { SHARPE_SCENE_MAP_RELIEF,      N_("Shaded relief"),     "relief" },
  { SHARPE_SCENE_MAP_NORMAL,      N_("Normal map"),        "normal" },
  { SHARPE_SCENE_MAP_SLOPE,       N_("Slope"),             "slope" },
  { SHARPE_SCENE_MAP_CURVATURE,   N_("Curvature"),         "curvature" },
  { SHARPE_SCENE_MAP_SHADOW,      N_("Cast shadows"),      "shadow" },
  { SHARPE_SCENE_MAP_OCCLUSION,   N_("Ambient occlusion"), "occlusion" },
  { SHARPE_SCENE_MAP_FLOW,        N_("Water flow"),        "flow" },
  { SHARPE_SCENE_MAP_WATER,       N_("Water mask"),        "water" },
  { SHARPE_SCENE_MAP_SPLAT,       N_("Splat map"),         "splat" },
  { SHARPE_SCENE_MAP_PERSPECTIVE, N_("3D view"),           "perspective" },
  { SHARPE_SCENE_MAP_ALBEDO,      N_("Unlit color"),       "albedo" },
  {}
};

static const GEnumValue palettes[] = {
  { SHARPE_PALETTE_NATURAL,   N_("Natural"),   "natural" },
  { SHARPE_PALETTE_DESERT,    N_("Desert"),    "desert" },
  { SHARPE_PALETTE_ARCTIC,    N_("Arctic"),    "arctic" },
  { SHARPE_PALETTE_ATLAS,     N_("Atlas"),     "atlas" },
  { SHARPE_PALETTE_PARCHMENT, N_("Parchment"), "parchment" },
  {}
};

#define IN_COLOR    "map {color, perspective, albedo}"
#define WITH_COVER  "map {color, perspective, albedo, splat}"
#define WITH_WATER  "map {color, perspective, albedo, splat, water}"
#define WITH_LIGHT  "map {color, perspective, relief, shadow}"
#define IN_3D       "map {perspective}"
#define WITH_CLIMATE "map {splat} | (" IN_COLOR " & ! palette {atlas})"
#define WITH_SEABED "map {relief, normal, slope, curvature, shadow, occlusion}"

#define COLOR(cover)                                                           \
  N_("Changing this color replaces the palette's own"),                        \
  PARAM (scene.colors[SHARPE_COVER_##cover]),                                  \
  .default_string = SHARPE_NATURAL_##cover, .pages = "look",                   \
  .visible = IN_COLOR

static const SharpeProperty properties[] = {
  { SHARPE_PROPERTY_CONTROLS (PARAM (controls)),
    .excluded_mask = 1 << SHARPE_PAGE_SHAPE | 1 << SHARPE_PAGE_PLACEMENT },

  { "map", N_("Map"),
    N_("What to draw from the heights"),
    PARAM (scene.map), .enum_values = maps, .pages = SHARPE_EVERY_PAGE },

  { "palette", N_("Palette"),
    N_("The climate of a satellite's picture, or the style of a drawn map"),
    PARAM (scene.palette), .enum_values = palettes, .pages = "basics, look",
    .visible = WITH_COVER },

  { SHARPE_PROPERTY_SEA_LEVEL (PARAM (scene.sea_level)),
    .pages = "basics, land", .visible = "! (seabed & " WITH_SEABED ")" },

  { SHARPE_PROPERTY_DEPTH (PARAM (scene.depth)),
    .tooltip = N_("How many pixels white stands above black; 0 suits it to the "
                  "picture's size"),
    .visible = "! (map {flow, water} | (map {albedo} & palette {atlas}))" },

  { "rivers", N_("Rivers"),
    N_("How many rivers there are, and how wide; 0 for none"),
    PARAM (scene.rivers), 0.5, .range = { 0, 1 }, .pages = "basics, land",
    .visible = WITH_WATER " | map {flow}" },

  { "lakes", N_("Lakes"),
    N_("How small a hollow still holds a lake; 0 for none"),
    PARAM (scene.lakes), 0.5, .range = { 0, 1 }, .pages = "land",
    .visible = WITH_WATER },

  { "moisture", N_("Moisture"),
    N_("How far grass and forest spread from the valleys"),
    PARAM (scene.moisture), 0.5, .range = { 0, 1 }, .pages = "land",
    .visible = WITH_CLIMATE },

  { "snow-line", N_("Snow line"),
    N_("Where snow begins, from 0 at the shore to 1 at the highest peaks"),
    PARAM (scene.snow_line), 0.72, .range = { 0, 1.5 }, .pages = "land",
    .visible = WITH_CLIMATE },

  { "seabed", N_("Show the seabed"),
    N_("Keep the ground under the sea, for engines that add their own water"),
    PARAM (scene.seabed), .pages = "land",
    .visible = WITH_SEABED },

  { SHARPE_PROPERTY_SEED (PARAM (scene.seed)), .pages = "land",
    .visible = WITH_WATER },

  { SHARPE_PROPERTY_LIGHT_ANGLE (PARAM (scene.light_angle)),
    .visible = WITH_LIGHT },

  { SHARPE_PROPERTY_LIGHT_ELEVATION (PARAM (scene.light_elevation)),
    .default_value = 40, .visible = WITH_LIGHT },

  { "light-size", N_("Shadow softness"),
    N_("How many degrees wide the light is; 0 casts hard shadows"),
    PARAM (scene.light_size), 8, .range = { 0, 45 }, .pages = "look",
    .visible = "map {shadow} | (map {color, perspective} & ! palette {atlas, parchment})" },

  { "contours", N_("Contours"),
    N_("How many contour lines lie between the sea and white; 0 for none"),
    PARAM (scene.contours), 20, .range = { 0, 1000 }, .slider = { 0, 100 },
    .pages = "basics, look", .visible = IN_COLOR " & palette {atlas}" },

  { SHARPE_PROPERTY_NORMAL_FORMAT (PARAM (scene.normals)) },

  { "view-angle", N_("View direction"),
    N_("Where the camera stands, in degrees counterclockwise from the right"),
    PARAM (scene.camera.angle), 245, .range = { 0, 360 }, .unit = "degree",
    .visible = IN_3D },

  { "view-elevation", N_("View height"),
    N_("How many degrees high the camera stands"),
    PARAM (scene.camera.elevation), 28, .range = { 5, 50 }, .visible = IN_3D },

  { "zoom", N_("Zoom"),
    N_("Magnify the middle of the view"),
    PARAM (scene.camera.zoom), 1, .range = { 0.25, 8 }, .slider = { 0.5, 3 },
    .visible = IN_3D },

  { "haze", N_("Haze"),
    N_("How quickly the land fades with distance"),
    PARAM (scene.camera.haze), 0.4, .range = { 0, 1 }, .visible = IN_3D },

  { "deep-water-color",    N_("Deep water"),    COLOR (DEEP_WATER) },
  { "shallow-water-color", N_("Shallow water"), COLOR (SHALLOW_WATER) },
  { "sand-color",          N_("Sand"),          COLOR (SAND) },
  { "steppe-color",        N_("Dry grass"),     COLOR (STEPPE) },
  { "grass-color",         N_("Grass"),         COLOR (GRASS) },
  { "forest-color",        N_("Forest"),        COLOR (FOREST) },
  { "rock-color",          N_("Rock"),          COLOR (ROCK) },
  { "snow-color",          N_("Snow"),          COLOR (SNOW) },

  { SHARPE_PROPERTY_PROJECTION (PARAM (projection)), .pages = "advanced",
    .excluded_mask = 1 << SHARPE_PROJECTION_CUBE
                     | 1 << SHARPE_PROJECTION_GLOBE },

  { SHARPE_PROPERTY_TILEABLE (PARAM (tileable)), .pages = "advanced",
    .visible = "projection {plane}" },

  { SHARPE_PROPERTY_TILE_AXES (PARAM (tile_axes)), .pages = "advanced",
    .visible = "projection {plane} & tileable" },

  { SHARPE_PROPERTY_ENCODING (PARAM (encoding)),
    .visible = "! map {color, relief, perspective, albedo}" },

  {}
};

/* clang-format on */

static SharpeOutputSpec
describe_output (const void *data)
{
  const ShadeParams *params = data;
  SharpeSceneMap map = params->scene.map;
  bool is_color = map == SHARPE_SCENE_MAP_COLOR
                  || map == SHARPE_SCENE_MAP_ALBEDO
                  || map == SHARPE_SCENE_MAP_PERSPECTIVE;

  return (SharpeOutputSpec){ is_color ? SHARPE_CONTENT_COLOR
                             : map == SHARPE_SCENE_MAP_RELIEF
                                 ? SHARPE_CONTENT_SHADING
                                 : SHARPE_CONTENT_DATA,
                             sharpe_count_scene_channels (map),
                             params->encoding };
}

typedef struct
{
  const SharpeScene *scene;
  GeglRectangle extent;
} TileSource;

static void
fill_tile (SharpeRect area, float *pixels, SharpeArena arena, const void *data)
{
  const TileSource *source = data;

  area.x -= source->extent.x;
  area.y -= source->extent.y;
  sharpe_scene_render (source->scene, area, pixels, arena);
}

static bool
process (const SharpeFilterContext *context)
{
  /* A typical map's time per pixel, in nanoseconds. */
  constexpr double cost = 10.0;
  const ShadeParams *params = context->params;

  if (*context->cache == nullptr)
    *context->cache = g_new0 (SharpeSceneCache, 1);

  SharpeScene *scene = sharpe_scene_create (
      &params->scene, &(SharpeSceneInput){
                          .heights = context->heights,
                          .is_8_bit = context->is_8_bit,
                          .edges = sharpe_select_edges (
                              params->projection, params->tileable,
                              params->tile_axes, SHARPE_EDGE_EXTRAPOLATE),
                          .cache = *context->cache,
                          .backend = context->backend,
                          .executor = &context->executor,
                      });

  if (scene == nullptr)
    return false;
  sharpe_fill_tiles (&context->request, cost, fill_tile,
                     &(TileSource){ scene, context->request.area });
  sharpe_scene_free (scene);
  return true;
}

static void
free_cache (void *data)
{
  SharpeSceneCache *cache = data;

  sharpe_water_free (&cache->water);
  g_free (cache);
}

static const SharpeFilterInfo info = {
  .operation = {
    .type_name = "SharpeShade",
    .name = "sharpe:shade",
    .title = N_ ("Sharpe Shade"),
    .description = N_ ("Draw a height map as a landscape with rivers, lakes "
                       "and shadows, or as maps for an engine"),
    .categories = "map:light",
    .menu_path = "<Image>/Filters/Map",
    .menu_label = N_ ("Sharpe Shade..."),
    .params_size = sizeof (ShadeParams),
    .groups = { { properties, 0 } },
  },
  .apron = SHARPE_SCENE_APRON,
  .describe = describe_output,
  .process = process,
  .free_cache = free_cache,
};

void
gegl_op_sharpe_shade_register_type (GTypeModule *module)
{
  sharpe_filter_register (module, &info);
}
