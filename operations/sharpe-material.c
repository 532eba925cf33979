/* sharpe:material, seamless PBR materials from presets.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/cpu/material-functions.h"
#include "core/material/material.h"
#include "operation/dispatch.h"
#include "operation/parallel.h"
#include "operation/shared-properties.h"
#include "operation/source.h"

/* Roughly, in nanoseconds per pixel. */
constexpr double RENDER_COST = 50;

typedef struct
{
  SharpeMaterialParams material;
  SharpeEncoding encoding;
  int32_t width;
  int32_t height;
} Params;

typedef struct
{
  SharpeProgramFunc *run_program;
  SharpeProgram *program;
} Plan;

#define PARAM(member) SHARPE_MEMBER (Params, material.member)

/* clang-format off */

static const GEnumValue presets[] = {
  { SHARPE_PRESET_COBBLES,       N_("Cobbles"),       "cobbles" },
  { SHARPE_PRESET_FLAGSTONES,    N_("Flagstones"),    "flagstones" },
  { SHARPE_PRESET_BRICKS,        N_("Bricks"),        "bricks" },
  { SHARPE_PRESET_ROCK_FACE,     N_("Rock face"),     "rock-face" },
  { SHARPE_PRESET_GRAVEL,        N_("Gravel"),        "gravel" },
  { SHARPE_PRESET_CRACKED_MUD,   N_("Cracked mud"),   "cracked-mud" },
  { SHARPE_PRESET_SAND_RIPPLES,  N_("Sand ripples"),  "sand-ripples" },
  { SHARPE_PRESET_SNOW,          N_("Snow"),          "snow" },
  { SHARPE_PRESET_ICE,           N_("Ice"),           "ice" },
  { SHARPE_PRESET_LAVA,          N_("Lava"),          "lava" },
  { SHARPE_PRESET_PLANKS,        N_("Planks"),        "planks" },
  { SHARPE_PRESET_BARK,          N_("Bark"),          "bark" },
  { SHARPE_PRESET_MARBLE,        N_("Marble"),        "marble" },
  { SHARPE_PRESET_LEATHER,       N_("Leather"),       "leather" },
  { SHARPE_PRESET_WOVEN_CLOTH,   N_("Woven cloth"),   "woven-cloth" },
  { SHARPE_PRESET_BRUSHED_METAL, N_("Brushed metal"), "brushed-metal" },
  { SHARPE_PRESET_RUST,          N_("Rust"),          "rust" },
  {}
};

static const GEnumValue maps[] = {
  { SHARPE_MATERIAL_MAP_COLOR,     N_("Lit preview"),         "color" },
  { SHARPE_MATERIAL_MAP_ALBEDO,    N_("Base color (albedo)"), "albedo" },
  { SHARPE_MATERIAL_MAP_GRAY,      N_("Height (gray)"),       "gray" },
  { SHARPE_MATERIAL_MAP_NORMAL,    N_("Normal map"),          "normal" },
  { SHARPE_MATERIAL_MAP_ROUGHNESS, N_("Roughness"),           "roughness" },
  { SHARPE_MATERIAL_MAP_OCCLUSION, N_("Ambient occlusion"),   "occlusion" },
  { SHARPE_MATERIAL_MAP_ORM,
    N_("Occlusion, roughness, metalness (ORM)"),              "orm" },
  { SHARPE_MATERIAL_MAP_EMISSION,  N_("Emission"),            "emission" },
  {}
};

/* Only lava emits light; the emission of the other presets is black. */
#define HAS_PATTERN "(!map {emission} | preset {lava})"

static const SharpeProperty properties[] = {
  { "preset", N_("Material"),
    N_("The kind of surface"),
    PARAM (preset), .enum_values = presets },

  { "map", N_("Map"),
    N_("What to draw: a lit preview, or one of the maps that a game engine "
       "or a 3D program takes"),
    PARAM (map), .enum_values = maps },

  { "count", N_("Count"),
    N_("How many stones or other features fit across the picture; more makes "
       "everything smaller"),
    PARAM (count), 6, .range = { 2, 64 }, .slider = { 2, 24 },
    .visible = HAS_PATTERN },

  { "wear", N_("Wear"),
    N_("How chipped, scratched and weathered the surface is"),
    PARAM (wear), 0.5, .range = { 0, 1 }, .visible = HAS_PATTERN },

  { "joint-width", N_("Joint width"),
    N_("How wide the joints, cracks or gaps are"),
    PARAM (joint_width), 0.5, .range = { 0, 1 },
    .visible = HAS_PATTERN " & preset {cobbles, flagstones, bricks, "
               "cracked-mud, ice, lava, planks, bark, woven-cloth}" },

  { "moss", N_("Moss"),
    N_("How much of the surface is overgrown"),
    PARAM (moss), 0, .range = { 0, 1 },
    .visible = "!map {emission} & preset {cobbles, flagstones, bricks, "
               "rock-face, gravel, planks, bark}" },

  { "variation", N_("Color variation"),
    N_("How much the color differs from one stone or patch to the next"),
    PARAM (variation), 0.5, .range = { 0, 1 },
    .visible = "map {color, albedo}" },

  { "main-color", N_("Main color"),
    N_("The color of the stones, the wood or whatever covers most; "
       "transparent black keeps the material's own"),
    PARAM (main_color), .default_string = "rgba(0,0,0,0)",
    .has_straight_alpha = true,
    .visible = "map {color, albedo}" },

  { "accent-color", N_("Accent color"),
    N_("The color of the joints, veins, paint or glow; transparent black "
       "keeps the material's own"),
    PARAM (accent_color), .default_string = "rgba(0,0,0,0)",
    .has_straight_alpha = true,
    .visible = HAS_PATTERN " & map {color, albedo, emission}" },

  { "relief", N_("Relief"),
    N_("How deep the surface is, as a multiple of the material's own depth"),
    PARAM (relief), 1, .range = { 0, 10 }, .slider = { 0, 3 },
    .visible = "map {color, normal, occlusion, orm}" },

  { SHARPE_PROPERTY_NORMAL_FORMAT (PARAM (normal_format)) },

  { SHARPE_PROPERTY_LIGHT_ANGLE (PARAM (light_angle)),
    .visible = "map {color}" },

  { SHARPE_PROPERTY_LIGHT_ELEVATION (PARAM (light_elevation)),
    .visible = "map {color}" },

  { SHARPE_PROPERTY_SEED (PARAM (seed)), .visible = HAS_PATTERN },

  { SHARPE_PROPERTY_ENCODING (SHARPE_MEMBER (Params, encoding)),
    .pages = nullptr, .visible = "!map {color, albedo, emission}" },

  { SHARPE_PROPERTY_WIDTH (SHARPE_MEMBER (Params, width)) },
  { SHARPE_PROPERTY_HEIGHT (SHARPE_MEMBER (Params, height)) },
  {}
};

/* clang-format on */

static SharpeSourceSpec
describe_output (const void *data)
{
  const Params *params = data;
  SharpeMaterialMap map = params->material.map;
  bool is_color = map == SHARPE_MATERIAL_MAP_COLOR
                  || map == SHARPE_MATERIAL_MAP_ALBEDO
                  || map == SHARPE_MATERIAL_MAP_EMISSION;

  return (SharpeSourceSpec){
    .output = { is_color ? SHARPE_CONTENT_COLOR : SHARPE_CONTENT_DATA,
                sharpe_material_count_channels (map), params->encoding },
    .width = params->width,
    .height = params->height,
    .is_tileable = true,
  };
}

static void *
create_plan (const void *data, GeglRectangle world, int level)
{
  SharpeMaterialParams params = ((const Params *)data)->material;
  Plan *plan = g_atomic_rc_box_new (Plan);

  params.tile_x = world.x;
  params.tile_y = world.y;
  params.tile_width = world.width;
  params.tile_height = world.height;
  plan->run_program = sharpe_select_backend ()->material->run_program;
  plan->program = sharpe_compile_material (&params, level, plan->run_program,
                                           sharpe_get_thread_arena ());

  /* A few megabytes, so this ends the process as g_malloc would. */
  if (plan->program == nullptr)
    g_error ("sharpe:material: failed to allocate the program");
  return plan;
}

static void
clear_plan (void *plan)
{
  sharpe_program_free (((Plan *)plan)->program);
}

static void
render_tile (SharpeRect area, float *pixels, SharpeArena arena,
             const void *data)
{
  const Plan *plan = data;

  plan->run_program (plan->program, area, pixels,
                     (size_t)area.width * plan->program->channel_count, arena);
}

static void
render_request (GeglOperation *, const void *plan, const SharpeRequest *request)
{
  sharpe_fill_tiles (request, RENDER_COST, render_tile, plan);
}

static const SharpeSourceInfo info = {
  .operation = {
    .type_name = "SharpeMaterial",
    .name = "sharpe:material",
    .title = N_ ("Sharpe Material"),
    .description = N_ ("Seamless stone, ground, wood, cloth and metal, with "
                       "all the maps that a game needs"),
    .categories = "render",
    .menu_path = "<Image>/Filters/Render/Noise",
    .menu_label = N_ ("Sharpe Material..."),
    .is_position_dependent = true,
    .params_size = sizeof (Params),
    .groups = { { properties, 0 } },
  },
  .describe = describe_output,
  .create_plan = create_plan,
  .clear_plan = clear_plan,
  .render = render_request,
};

void
gegl_op_sharpe_material_register_type (GTypeModule *module)
{
  sharpe_source_register (module, &info);
}
