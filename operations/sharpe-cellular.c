/* sharpe:cellular, Steven Worley's cells around random points.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/generator.h"

/* clang-format off */

static const GEnumValue features[] = {
  { SHARPE_FEATURE_F1,      N_("Bubbles (F1)"),           "f1" },
  { SHARPE_FEATURE_EDGE,    N_("Distance to the border"), "edge" },
  { SHARPE_FEATURE_CELL,    N_("One shade per cell"),     "cell" },
  { SHARPE_FEATURE_CRACKLE, N_("Crackle"),                "crackle" },
  { SHARPE_FEATURE_F2_F1,   N_("Stones (F2 - F1)"),       "f2-f1" },
  { SHARPE_FEATURE_F3_F2,   N_("Shards (F3 - F2)"),       "f3-f2" },
  { SHARPE_FEATURE_F2,      N_("Facets (F2)"),            "f2" },
  { SHARPE_FEATURE_F3,      N_("Crystals (F3)"),          "f3" },
  { SHARPE_FEATURE_F4,      N_("Crumples (F4)"),          "f4" },
  { SHARPE_FEATURE_SUM,     N_("Dents (F1 + F2)"),        "sum" },
  { SHARPE_FEATURE_PRODUCT, N_("Webs (F1 × F2)"),         "product" },
  {}
};

static const GEnumValue metrics[] = {
  { SHARPE_METRIC_EUCLIDEAN,      N_("Round"),          "euclidean" },
  { SHARPE_METRIC_SQUARED,        N_("Round and soft"), "squared" },
  { SHARPE_METRIC_MANHATTAN,      N_("Diamond"),        "manhattan" },
  { SHARPE_METRIC_CHEBYSHEV,      N_("Square"),         "chebyshev" },
  { SHARPE_METRIC_QUADRATIC,      N_("Slanted"),        "quadratic" },
  { SHARPE_METRIC_MINKOWSKI4,     N_("Rounded square"), "minkowski4" },
  { SHARPE_METRIC_MINKOWSKI_HALF, N_("Star"),           "minkowski-half" },
  {}
};

static const GEnumValue variants[] = {
  { SHARPE_CELLS_PLANE,  N_("Flat"),                  "plane" },
  { SHARPE_CELLS_VOLUME, N_("Cut through a solid"),   "volume" },
  { SHARPE_CELLS_FAST,   N_("Solid, nearly regular"), "fast" },
  {}
};

/* These follow the first octave alone. */
#define COLORED_CELLS "(map {color} & feature {cell})"
#define WITH_DETAIL "has-detail & !" COLORED_CELLS

static const SharpeProperty properties[] = {
  { "feature", N_("Pattern"),
    N_("What to draw of the cells; F1 to F4 are the distances to the four "
       "nearest centers"),
    SHARPE_DISTRIBUTION (feature), .enum_values = features,
    .after = SHARPE_SHADING (normals) },

  { "jitter", N_("Irregularity"),
    N_("How far the cells stray from a square grid"),
    SHARPE_DISTRIBUTION (jitter), 1, .range = { 0, 1 },
    .after = SHARPE_PARAM (scale) },

  { "smoothness", N_("Smoothness"),
    N_("Round off the creases and corners where cells meet; colored cells "
       "need cracks for it"),
    SHARPE_DISTRIBUTION (smoothness), 0, .range = { 0, 1 },
    .after = SHARPE_DISTRIBUTION (jitter),
    .visible = "!" COLORED_CELLS " | has-cracks" },

  { "metric", N_("Cell shape"),
    N_("The shape in which a cell grows from its center"),
    SHARPE_DISTRIBUTION (metric), .enum_values = metrics,
    .pages = "shape",
    .after = SHARPE_PARAM (tileable) },

  { "variant", N_("Variant"),
    N_("Flat cells are of similar size and glide about in time; those of a "
       "solid vary more, and grow and vanish"),
    SHARPE_DISTRIBUTION (cells), .enum_values = variants,
    .pages = "shape",
    .after = SHARPE_DISTRIBUTION (metric) },

  { "crack-width", N_("Crack width"),
    N_("The width of the lines between colored cells, in pixels"),
    SHARPE_SHADING (crack_width), 0, .range = { 0, 10000 },
    .slider = { 0, 32 }, .gamma = 1.5, .unit = "pixel-distance",
    .pages = "basics, look",
    .after = SHARPE_DISTRIBUTION (feature),
    .visible = COLORED_CELLS },

  { "crack-color", N_("Crack color"),
    N_("The color of the lines between cells"),
    SHARPE_SHADING (crack_color), .default_string = "black",
    .pages = "basics, look",
    .after = SHARPE_SHADING (crack_width),
    .visible = COLORED_CELLS " & has-cracks" },

  { SHARPE_PROPERTY_FLAG ("has-cracks", has_cracks) },

  {}
};

static const SharpePropertyOverride overrides[] = {
  { SHARPE_SHADING (map),
    .excluded_mask = SHARPE_SET (1 << SHARPE_MAP_GRADIENT | 1 << SHARPE_MAP_RIDGES
                      | 1 << SHARPE_MAP_WATER) },
  { SHARPE_DISTRIBUTION (fractal), .is_removed = true },
  { SHARPE_PARAM (scale), .default_value = SHARPE_SET (96) },
  { SHARPE_DISTRIBUTION (octaves),
    .default_value = SHARPE_SET (1), .visible = "!" COLORED_CELLS },
  { SHARPE_DISTRIBUTION (persistence),
    .pages = "shape", .visible = WITH_DETAIL },
  { SHARPE_DISTRIBUTION (lacunarity), .visible = WITH_DETAIL },
  { SHARPE_PARAM (antialias), .visible = WITH_DETAIL },
  { SHARPE_OPTION (flags.has_detail), .default_value = SHARPE_SET (false) },
  { SHARPE_SHADING (depth), .default_value = SHARPE_SET (32) },
  {}
};

static const SharpeGeneratorInfo info = {
  .type_name   = "SharpeCellular",
  .name        = "sharpe:cellular",
  .title       = N_("Sharpe Cellular Noise"),
  .menu_label  = N_("Sharpe Cellular Noise..."),
  .description = N_("Cells for stone, cracked mud, scales and caustics"),
  .basis       = SHARPE_BASIS_CELLULAR,
  .properties  = properties,
  .overrides   = overrides,
};

/* clang-format on */

void
gegl_op_sharpe_cellular_register_type (GTypeModule *module)
{
  sharpe_generator_register (module, &info);
}
