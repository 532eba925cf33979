/* sharpe:fbm-terrain, eroded mountains and islands.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/generator.h"

/* clang-format off */

static const GEnumValue bases[] = {
  { SHARPE_BASIS_SURFLET, N_("Perlin"),  "perlin" },
  { SHARPE_BASIS_SIMPLEX, N_("Simplex"), "simplex" },
  { SHARPE_BASIS_VALUE,   N_("Value"),   "value" },
  {}
};

#define LANDSCAPE "map {color} & ramp {landscape}"
#define WITH_LIGHT \
  "map {relief} | (map {color} & (ramp {landscape} | projection {globe}))"

static const SharpeProperty properties[] = {
  { "erosion", N_("Erosion"),
    N_("How deeply branching gullies cut into the slopes"),
    SHARPE_DISTRIBUTION (erosion), 0.5, .range = { 0, 1 },
    .pages = "basics, land", .after = SHARPE_PARAM (scale) },

  { SHARPE_PROPERTY_SEA_LEVEL (SHARPE_SHADING (sea_level)),
    .pages = "basics, land", .after = SHARPE_DISTRIBUTION (erosion),
    .visible = "map {ridges, water} | (" LANDSCAPE ") | ! (map {raw, flow} | seabed)" },

  { "island", N_("Island"),
    N_("Let the land fall to the sea at the world's edges; more makes the "
       "coast wider and the island smaller"),
    SHARPE_PARAM (island), 0, .range = { 0, 1 },
    .pages = "basics, land", .after = SHARPE_SHADING (sea_level) },

  { "basis", N_("Base noise"),
    N_("The noise that the hills are made of"),
    SHARPE_DISTRIBUTION (basis), SHARPE_BASIS_SIMPLEX,
    .enum_values = bases, .pages = "shape",
    .after = SHARPE_PARAM (tileable) },

  { "ridge-warp", N_("Ridge pull"),
    N_("Draw the detail up towards the ridges"),
    SHARPE_DISTRIBUTION (ridge_warp), 0.15, .range = { -2, 2 },
    .slider = { 0, 0.5 }, .pages = "shape",
    .after = SHARPE_PARAM (distortion_scale),
    .visible = "fractal {swiss} & has-detail" },

  { "gain0", N_("Weathering"),
    N_("How strong all detail is beside the main hills"),
    SHARPE_DISTRIBUTION (gain0), 0.8, .range = { 0, 4 },
    .slider = { 0, 2 }, .pages = "shape",
    .after = SHARPE_DISTRIBUTION (ridge_warp),
    .visible = "fractal {jordan} & has-detail" },

  { "warp0", N_("Drag of main slopes"),
    N_("How far the main hills drag the detail along their slopes"),
    SHARPE_DISTRIBUTION (warp0), 0.4, .range = { -4, 4 },
    .slider = { 0, 2 }, .pages = "shape",
    .after = SHARPE_DISTRIBUTION (gain0),
    .visible = "fractal {jordan} & has-detail" },

  { "warp", N_("Drag of fine slopes"),
    N_("How far each layer of detail drags the finer ones along its slopes"),
    SHARPE_DISTRIBUTION (warp), 0.35, .range = { -4, 4 },
    .slider = { 0, 2 }, .pages = "shape",
    .after = SHARPE_DISTRIBUTION (warp0),
    .visible = "fractal {jordan} & has-fine-detail" },

  { "damp0", N_("Detail on main slopes"),
    N_("How much detail the slopes of the main hills get"),
    SHARPE_DISTRIBUTION (damp0), 1, .range = { 0, 8 },
    .slider = { 0, 3 }, .pages = "shape",
    .after = SHARPE_DISTRIBUTION (warp),
    .visible = "fractal {jordan} & has-fine-detail" },

  { "damp", N_("Detail on fine slopes"),
    N_("How much detail the slopes of smaller bumps get"),
    SHARPE_DISTRIBUTION (damp), 0.8, .range = { 0, 8 },
    .slider = { 0, 3 }, .pages = "shape",
    .after = SHARPE_DISTRIBUTION (damp0),
    .visible = "fractal {jordan} & has-fine-detail" },

  { "damp-scale", N_("Smooth flats"),
    N_("How much detail level ground loses"),
    SHARPE_DISTRIBUTION (damp_scale), 1, .range = { 0, 2 },
    .slider = { 0, 1 }, .pages = "shape",
    .after = SHARPE_DISTRIBUTION (damp),
    .visible = "fractal {jordan} & has-fine-detail" },

  { "gully-size", N_("Gully size"),
    N_("The spacing of the largest gullies, as a part of the terrain's size; "
       "needs Erosion above 0"),
    SHARPE_DISTRIBUTION (gully_size), 0.3, .range = { 0.02, 1 },
    .slider = { 0.05, 0.5 }, .pages = "land",
    .after = SHARPE_DISTRIBUTION (damp_scale),
    .visible = "has-erosion" },

  { "terraces", N_("Terraces"),
    N_("Cut the land into this many steps from black to white; 0 for none"),
    SHARPE_PARAM (terraces), 0, .range = { 0, 256 },
    .slider = { 0, 40 }, .pages = "land",
    .after = SHARPE_DISTRIBUTION (gully_size) },

  { "terrace-sharpness", N_("Terrace sharpness"),
    N_("Make the steps' tops wider and their sides steeper; needs Terraces "
       "above 0"),
    SHARPE_PARAM (terrace_sharpness), 0.3,
    .range = { 0, 1 }, .pages = "land",
    .after = SHARPE_PARAM (terraces),
    .visible = "has-terraces" },

  { "seabed", N_("Show the seabed"),
    N_("Keep the ground under the sea, for engines that add their own water"),
    SHARPE_SHADING (seabed), false,
    .pages = "land",
    .after = SHARPE_PARAM (terrace_sharpness),
    .visible = "map {gray, color, normal, slope, relief}" },

  { "snow-line", N_("Snow line"),
    N_("Where snow begins, from 0 at the shore to 1 at the highest peaks"),
    SHARPE_SHADING (snow_line), 0.72, .range = { 0, 1.5 },
    .slider = { 0, 1.2 }, .pages = "look",
    .after = SHARPE_SHADING (ramp_color[2]),
    .visible = LANDSCAPE,
    .sensitive = "! has-color-stops" },

  { SHARPE_PROPERTY_FLAG ("has-fine-detail", has_fine_detail),
    .default_value = true },
  { SHARPE_PROPERTY_FLAG ("has-erosion", has_erosion), .default_value = true },
  { SHARPE_PROPERTY_FLAG ("has-terraces", has_terraces) },

  {}
};

static const SharpePropertyOverride overrides[] = {
  { SHARPE_OPTION (page), .excluded_mask = SHARPE_SET (0) },
  { SHARPE_SHADING (map),
    .excluded_mask = SHARPE_SET (1 << SHARPE_MAP_GRADIENT) },
  { SHARPE_SHADING (ramp), .default_value = SHARPE_SET (SHARPE_RAMP_LANDSCAPE),
    .excluded_mask = SHARPE_SET (0) },
  { SHARPE_DISTRIBUTION (fractal), .excluded_mask = SHARPE_SET (0) },
  { SHARPE_PARAM (scale), .default_value = SHARPE_SET (400) },
  { SHARPE_SHADING (depth), .default_value = SHARPE_SET (180),
    .visible = "map {normal, slope, relief} | (" LANDSCAPE ")" },
  { SHARPE_SHADING (light_angle), .visible = WITH_LIGHT },
  { SHARPE_SHADING (light_elevation), .visible = WITH_LIGHT },
  { SHARPE_SHADING (amplitude), .label = N_("Height range"),
    .pages = "land, look" },
  { SHARPE_SHADING (bias), .label = N_("Land height"),
    .tooltip = N_("Raise the land out of the sea, or sink it"),
    .pages = "land, look", .visible = "1" },
  { SHARPE_OPTION (encoding), .visible = "map {gray, normal, slope, flow, ridges}" },
  { SHARPE_DISTRIBUTION (persistence), .visible = "has-detail | has-erosion" },
  { SHARPE_DISTRIBUTION (lacunarity), .visible = "has-detail | has-erosion" },
  { SHARPE_PARAM (antialias), .visible = "has-detail | has-erosion" },
  { SHARPE_PARAM (world_width), .visible = "1" },
  { SHARPE_PARAM (world_height), .visible = "1" },
  {}
};

static const SharpeGeneratorInfo info = {
  .type_name   = "SharpeFbmTerrain",
  .name        = "sharpe:fbm-terrain",
  .title       = N_("Sharpe Terrain"),
  .menu_label  = N_("Sharpe Terrain..."),
  .description = N_("Eroded mountains and islands, as heights or as a map"),
  .basis       = SHARPE_BASIS_SIMPLEX,
  .properties  = properties,
  .overrides   = overrides,
};

/* clang-format on */

void
gegl_op_sharpe_fbm_terrain_register_type (GTypeModule *module)
{
  sharpe_generator_register (module, &info);
}
