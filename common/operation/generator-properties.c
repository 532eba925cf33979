/* The properties that all noise operations have, in a dialog's order.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "generator.h"

/* clang-format off */

static const GEnumValue maps[] = {
  { SHARPE_MAP_GRAY,     N_("Height (gray)"), "gray" },
  { SHARPE_MAP_COLOR,    N_("Color"),         "color" },
  { SHARPE_MAP_RELIEF,   N_("Shaded relief"), "relief" },
  { SHARPE_MAP_NORMAL,   N_("Normal map"),    "normal" },
  { SHARPE_MAP_SLOPE,    N_("Slope"),         "slope" },
  { SHARPE_MAP_FLOW,     N_("Flow map"),      "flow" },
  { SHARPE_MAP_RIDGES,   N_("Ridge mask"),    "ridges" },
  { SHARPE_MAP_WATER,    N_("Water mask"),    "water" },
  { SHARPE_MAP_RAW,      N_("Raw values"),    "raw" },
  { SHARPE_MAP_GRADIENT, N_("Raw gradient"),  "gradient" },
  {}
};

static const GEnumValue fractals[] = {
  { SHARPE_FRACTAL_FBM,    N_("Cloudy (fBm)"),           "fbm" },
  { SHARPE_FRACTAL_BILLOW, N_("Billowy"),                "billow" },
  { SHARPE_FRACTAL_RIDGED, N_("Ridged"),                 "ridged" },
  { SHARPE_FRACTAL_IQ,     N_("Smooth slopes (Quilez)"), "iq" },
  { SHARPE_FRACTAL_SWISS,  N_("Alpine (Swiss)"),         "swiss" },
  { SHARPE_FRACTAL_JORDAN, N_("Weathered (Jordan)"),     "jordan" },
  {}
};

static const GEnumValue hashes[] = {
  { SHARPE_HASH_MODERN, N_("Never repeating"),           "modern" },
  { SHARPE_HASH_FAST32, N_("Original shaders (FAST32)"), "fast32" },
  {}
};

static const GEnumValue ramps[] = {
  { SHARPE_RAMP_CUSTOM,    N_("Custom"),    "custom" },
  { SHARPE_RAMP_LANDSCAPE, N_("Landscape"), "landscape" },
  { SHARPE_RAMP_CLOUDS,    N_("Clouds"),    "clouds" },
  { SHARPE_RAMP_FIRE,      N_("Fire"),      "fire" },
  { SHARPE_RAMP_WATER,     N_("Water"),     "water" },
  { SHARPE_RAMP_MARBLE,    N_("Marble"),    "marble" },
  { SHARPE_RAMP_WOOD,      N_("Wood"),      "wood" },
  { SHARPE_RAMP_STONE,     N_("Stone"),     "stone" },
  { SHARPE_RAMP_CLAY,      N_("Clay"),      "clay" },
  {}
};

static constexpr double MAX_OFFSET = 1e12;
static constexpr double MAX_DRIFT = 1e5;
static constexpr int MAX_SHEET_SIDE = 256;

const SharpeProperty sharpe_generator_properties[] = {
  { SHARPE_PROPERTY_CONTROLS (SHARPE_OPTION (page)),
    .excluded_mask = 1 << SHARPE_PAGE_LAND },

  { "map", N_("Map"),
    N_("What to draw: heights, colors, or a map made from the heights"),
    SHARPE_SHADING (map), .enum_values = maps,
    .excluded_mask = 1 << SHARPE_MAP_RIDGES | 1 << SHARPE_MAP_WATER,
    .pages = SHARPE_EVERY_PAGE },

  { "ramp", N_("Colors"),
    N_("The colors that run from the lowest parts to the highest"),
    SHARPE_SHADING (ramp), .enum_values = ramps,
    .excluded_mask = 1 << SHARPE_RAMP_LANDSCAPE, .pages = "basics, look",
    .visible = "map {color}",
    .sensitive = "! has-color-stops" },

  { "low-color", N_("Low color"),
    N_("The color of the lowest parts"),
    SHARPE_SHADING (ramp_color[0]),
    .default_string = "#1b2a49", .pages = "basics, look",
    .visible = "map {color} & ramp {custom}",
    .sensitive = "! has-color-stops" },

  { "mid-color", N_("Middle color"),
    N_("The color halfway up"),
    SHARPE_SHADING (ramp_color[1]),
    .default_string = "#c9714a", .pages = "basics, look",
    .visible = "map {color} & ramp {custom}",
    .sensitive = "! has-color-stops" },

  { "high-color", N_("High color"),
    N_("The color of the highest parts"),
    SHARPE_SHADING (ramp_color[2]),
    .default_string = "#f7ecd2", .pages = "basics, look",
    .visible = "map {color} & ramp {custom}",
    .sensitive = "! has-color-stops" },

  { "color-stops", N_("Color stops"),
    N_("Any number of positions from 0 to 1 with their colors, such as "
       "\"0 #012, 0.4 orange, 1 white\"; they replace the colors above"),
    SHARPE_OPTION (color_stops), .pages = "basics, look",
    .visible = "map {color}" },

  { "error", N_("Mistake in the color stops"),
    N_("Set by the operation: why the color stops cannot be read"),
    SHARPE_OPTION (error), .pages = SHARPE_EVERY_PAGE,
    .visible = "has-error" },

  { SHARPE_PROPERTY_DEPTH (SHARPE_SHADING (depth)), .default_value = 64,
    .pages = "basics, look", .visible = "map {normal, slope, relief}" },

  { SHARPE_PROPERTY_NORMAL_FORMAT (SHARPE_SHADING (normals)),
    .pages = "basics, look",
    .visible = "map {normal, flow}" },

  { "fractal", N_("Style"),
    N_("How the layers of detail combine: soft, puffy or with sharp crests"),
    SHARPE_DISTRIBUTION (fractal), .enum_values = fractals,
    .excluded_mask = 1 << SHARPE_FRACTAL_IQ | 1 << SHARPE_FRACTAL_SWISS
               | 1 << SHARPE_FRACTAL_JORDAN },

  { "scale", N_("Size"),
    N_("The size of the largest features, in pixels"),
    SHARPE_PARAM (scale), 256, .range = { 0.01, 100000 },
    .slider = { 2, 2048 }, .gamma = 3, .unit = "pixel-distance" },

  { "octaves", N_("Detail"),
    N_("How many layers of ever finer features there are; a fraction fades "
       "the last one in"),
    SHARPE_DISTRIBUTION (octaves), 8, .range = { 1, 20 },
    .slider = { 1, 12 } },

  { "persistence", N_("Detail strength"),
    N_("How strong each layer of detail is beside the one before; needs "
       "Detail above 1"),
    SHARPE_DISTRIBUTION (persistence), 0.5, .range = { 0, 2 },
    .slider = { 0.1, 0.9 },
    .visible = "has-detail" },

  { SHARPE_PROPERTY_SEED (SHARPE_PARAM (seed)) },

  { SHARPE_PROPERTY_PROJECTION (SHARPE_PARAM (projection)),
    .pages = "shape, placement" },

  { "longitude", N_("Longitude"),
    N_("Turn the globe to show this longitude, in degrees east"),
    SHARPE_PARAM (longitude), 0, .range = { -360, 360 },
    .slider = { -180, 180 }, .pages = "shape, placement",
    .visible = "projection {globe}" },

  { "latitude", N_("Latitude"),
    N_("Turn the globe to show this latitude, in degrees north"),
    SHARPE_PARAM (latitude), 0, .range = { -90, 90 },
    .pages = "shape, placement", .visible = "projection {globe}" },

  { SHARPE_PROPERTY_TILEABLE (SHARPE_PARAM (tileable)),
    .visible = "projection {plane}" },

  { SHARPE_PROPERTY_TILE_AXES (SHARPE_PARAM (tile_axes)),
    .visible = "tileable & projection {plane}" },

  { "lacunarity", N_("Detail spacing"),
    N_("How many times finer each layer of detail is than the one before; "
       "needs Detail above 1"),
    SHARPE_DISTRIBUTION (lacunarity), 2, .range = { 1, 8 },
    .slider = { 1.2, 4 }, .pages = "shape",
    .visible = "has-detail" },

  { "stretch", N_("Stretch"),
    N_("Make features this many times as wide as they are high"),
    SHARPE_DISTRIBUTION (stretch), 1, .range = { 0.01, 100 },
    .slider = { 0.1, 10 }, .gamma = 3.3, .pages = "shape" },

  { "distortion", N_("Distortion"),
    N_("Swirl the picture by about this many pixels, as for marble or smoke"),
    SHARPE_PARAM (distortion), 0, .range = { 0, 10000 },
    .slider = { 0, 400 }, .gamma = 2, .unit = "pixel-distance",
    .pages = "shape" },

  { "distortion-scale", N_("Distortion size"),
    N_("The size of the swirls, in pixels; needs Distortion above 0"),
    SHARPE_PARAM (distortion_scale), 256,
    .range = { 4, 100000 }, .slider = { 8, 2048 }, .gamma = 3,
    .unit = "pixel-distance", .pages = "shape",
    .visible = "has-distortion" },

  { "amplitude", N_("Contrast"),
    N_("Spread the heights apart or together; below zero turns them over"),
    SHARPE_SHADING (amplitude), 1, .range = { -1e6, 1e6 },
    .slider = { -3, 3 }, .pages = "look" },

  { "bias", N_("Brightness"),
    N_("Raise or lower all heights"),
    SHARPE_SHADING (bias), 0, .range = { -1e6, 1e6 },
    .slider = { -0.5, 0.5 }, .pages = "look",
    .visible = "map {gray, color, relief, normal, slope, raw}" },

  { SHARPE_PROPERTY_LIGHT_ANGLE (SHARPE_SHADING (light_angle)),
    .pages = "look", .visible = "map {relief} | (map {color} & projection {globe})" },

  { SHARPE_PROPERTY_LIGHT_ELEVATION (SHARPE_SHADING (light_elevation)),
    .pages = "look", .visible = "map {relief} | (map {color} & projection {globe})" },

  { "angle", N_("Angle"),
    N_("Turn the pattern counterclockwise, in degrees; a seamless one cannot "
       "turn"),
    SHARPE_PARAM (angle), 0, .range = { -360, 360 },
    .slider = { -180, 180 }, .pages = "placement",
    .visible = "(projection {plane} & ! tileable) | projection {globe}" },

  { "offset-x", N_("Offset X"),
    N_("Show the pattern from this many pixels further right"),
    SHARPE_PARAM (offset_x), 0,
    .range = { -MAX_OFFSET, MAX_OFFSET }, .slider = { -2048, 2048 },
    .unit = "pixel-distance", .pages = "placement" },

  { "offset-y", N_("Offset Y"),
    N_("Show the pattern from this many pixels further down"),
    SHARPE_PARAM (offset_y), 0,
    .range = { -MAX_OFFSET, MAX_OFFSET }, .slider = { -2048, 2048 },
    .unit = "pixel-distance", .pages = "placement" },

  { "z", N_("Time (Z)"),
    N_("Morph the pattern smoothly; a step of 1 changes it completely"),
    SHARPE_PARAM (z), 0, .range = { -1e6, 1e6 },
    .slider = { 0, 4 }, .pages = "placement" },

  { "loop", N_("Loop length"),
    N_("The time after which the pattern comes back; 0 for never"),
    SHARPE_PARAM (loop), 0, .range = { 0, 10000 },
    .slider = { 0, 16 }, .pages = "placement" },

  { "morph-speed", N_("Morph speed"),
    N_("How fast the pattern changes its shape with time; lower it for a calm "
       "loop with few frames"),
    SHARPE_OPTION (morph_speed), 1, .range = { 0, 1 }, .gamma = 2,
    .pages = "placement" },

  { "drift-x", N_("Drift X"),
    N_("Move the pattern this many pixels to the right per unit of time"),
    SHARPE_PARAM (drift_x), 0, .range = { -MAX_DRIFT, MAX_DRIFT },
    .slider = { -512, 512 }, .pages = "placement" },

  { "drift-y", N_("Drift Y"),
    N_("Move the pattern this many pixels down per unit of time; below zero it "
       "rises"),
    SHARPE_PARAM (drift_y), 0, .range = { -MAX_DRIFT, MAX_DRIFT },
    .slider = { -512, 512 }, .pages = "placement",
    .visible = "projection {plane}" },

  { "sheet-columns", N_("Sprite columns"),
    N_("Divide the picture into this many columns of animation frames, which "
       "together play one loop"),
    SHARPE_OPTION (sheet_columns), 1, .range = { 1, MAX_SHEET_SIDE },
    .slider = { 1, 16 }, .pages = "placement" },

  { "sheet-rows", N_("Sprite rows"),
    N_("Divide the picture into this many rows of animation frames, which "
       "together play one loop"),
    SHARPE_OPTION (sheet_rows), 1, .range = { 1, MAX_SHEET_SIDE },
    .slider = { 1, 16 }, .pages = "placement" },

  { "reference-width", N_("Reference width"),
    N_("The picture width that all sizes in pixels are meant for; at another "
       "width they scale with it. 0 keeps them as they are"),
    SHARPE_OPTION (reference_width), 0, .range = { 0, SHARPE_MAX_SIDE },
    .slider = { 0, 8192 }, .gamma = 2, .pages = "advanced" },

  { "world-width", N_("World width"),
    N_("The width that a seamless pattern repeats at and an island fills; 0 "
       "for the picture's"),
    SHARPE_PARAM (world_width), 0, .range = { 0, SHARPE_MAX_SIDE },
    .slider = { 0, 8192 }, .gamma = 2, .pages = "advanced",
    .visible = "(tileable & tile-axes {both, x}) | ! projection {plane}" },

  { "world-height", N_("World height"),
    N_("The height that a seamless pattern repeats at and an island fills; 0 "
       "for the picture's"),
    SHARPE_PARAM (world_height), 0, .range = { 0, SHARPE_MAX_SIDE },
    .slider = { 0, 8192 }, .gamma = 2, .pages = "advanced",
    .visible = "(tileable & tile-axes {both, y}) | ! projection {plane}" },

  { "antialias", N_("Antialiasing"),
    N_("Fade out detail that is too fine for the pixels and would sparkle"),
    SHARPE_PARAM (antialias), true,
    .pages = "advanced",
    .visible = "has-detail" },

  { "hash", N_("Randomness"),
    N_("Where the random numbers come from; those of the original shaders "
       "repeat every 69 features"),
    SHARPE_DISTRIBUTION (hash), .enum_values = hashes,
    .pages = "advanced" },

  { SHARPE_PROPERTY_ENCODING (SHARPE_OPTION (encoding)),
    .visible = "map {gray, normal, slope, flow}" },

  { SHARPE_PROPERTY_WIDTH (SHARPE_OPTION (width)) },

  { SHARPE_PROPERTY_HEIGHT (SHARPE_OPTION (height)) },

  { SHARPE_PROPERTY_FLAG ("has-color-stops", has_color_stops) },
  { SHARPE_PROPERTY_FLAG ("has-error", has_error) },
  { SHARPE_PROPERTY_FLAG ("has-detail", has_detail), .default_value = true },
  { SHARPE_PROPERTY_FLAG ("has-distortion", has_distortion) },

  {}
};
