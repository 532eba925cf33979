/* Properties that mean the same in generators, filters and materials.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Each macro takes a SHARPE_MEMBER and begins a table row. Designators that
 * follow it add to the row, or replace its values:
 *
 *   { SHARPE_PROPERTY_DEPTH (PARAM (depth)), .default_value = 180 },
 */

#pragma once

#include <glib/gi18n-lib.h>

#include "formats.h"
#include "kernel/projection/enums.h"
#include "property.h"

#pragma GCC diagnostic ignored "-Woverride-init"

/* Files store these numbers: only append. */
typedef enum : int32_t
{
  SHARPE_PAGE_BASICS,
  SHARPE_PAGE_SHAPE,
  SHARPE_PAGE_LAND,
  SHARPE_PAGE_LOOK,
  SHARPE_PAGE_PLACEMENT,
  SHARPE_PAGE_ADVANCED
} SharpePage;

extern const GEnumValue sharpe_page_values[];
extern const GEnumValue sharpe_encoding_values[];
extern const GEnumValue sharpe_normal_format_values[];
extern const GEnumValue sharpe_tile_axes_values[];
extern const GEnumValue sharpe_projection_values[];

/* The largest width or height, in pixels. */
constexpr int SHARPE_MAX_SIDE = 1 << 30;

/* clang-format off */

/* Exclude the pages that the operation does not use. */
#define SHARPE_PROPERTY_CONTROLS(...)                                          \
  "controls", N_("Controls"),                                                  \
  N_("Which group of controls the dialog shows; the picture stays the same"),  \
  __VA_ARGS__, .enum_values = sharpe_page_values, .pages = SHARPE_EVERY_PAGE

#define SHARPE_PROPERTY_SEED(...)                                              \
  "seed", N_("Random seed"),                                                   \
  N_("Each number gives another picture in the same style"),                   \
  __VA_ARGS__, .default_value = 0

#define SHARPE_PROPERTY_TILEABLE(...)                                          \
  "tileable", N_("Seamless"),                                                  \
  N_("Make opposite edges join, so that the picture repeats with no seam"),    \
  __VA_ARGS__, .default_value = false

#define SHARPE_PROPERTY_TILE_AXES(...)                                         \
  "tile-axes", N_("Seamless edges"),                                           \
  N_("Which pairs of opposite edges join"),                                    \
  __VA_ARGS__, .enum_values = sharpe_tile_axes_values, .visible = "tileable"

/* Filters exclude SHARPE_PROJECTION_CUBE and SHARPE_PROJECTION_GLOBE. */
#define SHARPE_PROPERTY_PROJECTION(...)                                        \
  "projection", N_("Projection"),                                              \
  N_("Whether the picture is a flat surface or shows a sphere"),               \
  __VA_ARGS__, .enum_values = sharpe_projection_values

#define SHARPE_PROPERTY_SEA_LEVEL(...)                                         \
  "sea-level", N_("Sea level"),                                                \
  N_("Flood the land up to this height, from 0 for black to 1 for white"),     \
  __VA_ARGS__, .range = { 0, 1 }, .slider = { 0, 0.8 }

#define SHARPE_PROPERTY_DEPTH(...)                                             \
  "depth", N_("Depth"),                                                        \
  N_("How many pixels white stands above black; more makes slopes steeper"),   \
  __VA_ARGS__, .range = { 0, 100000 }, .slider = { 0, 1000 }, .gamma = 2.5,    \
  .unit = "pixel-distance"

#define SHARPE_PROPERTY_NORMAL_FORMAT(...)                                     \
  "normal-format", N_("Convention"),                                           \
  N_("Whether green points up or down the picture"),                           \
  __VA_ARGS__, .enum_values = sharpe_normal_format_values,                     \
  .visible = "map {normal}"

#define SHARPE_PROPERTY_LIGHT_ANGLE(...)                                       \
  "light-angle", N_("Light direction"),                                        \
  N_("Where the light comes from, in degrees counterclockwise from the "       \
     "right"),                                                                 \
  __VA_ARGS__, .default_value = 135, .range = { 0, 360 }, .unit = "degree"

#define SHARPE_PROPERTY_LIGHT_ELEVATION(...)                                   \
  "light-elevation", N_("Light height"),                                       \
  N_("How many degrees high the light stands; a low one makes slopes "         \
     "darker"),                                                                \
  __VA_ARGS__, .default_value = 45, .range = { 0, 90 }

#define SHARPE_PROPERTY_ENCODING(...)                                          \
  "encoding", N_("Encoding"),                                                  \
  N_("Whether the numbers count as perceived or as linear light; automatic "   \
     "keeps heights unbent in files and layer masks"),                         \
  __VA_ARGS__, .enum_values = sharpe_encoding_values, .pages = "advanced"

#define SHARPE_PROPERTY_WIDTH(...)                                             \
  "width", N_("Width"),                                                        \
  N_("The width of the picture; 0 takes it from the input"),                   \
  __VA_ARGS__, .range = { 0, SHARPE_MAX_SIDE }, .slider = { 0, 8192 },         \
  .visible = "0"

#define SHARPE_PROPERTY_HEIGHT(...)                                            \
  "height", N_("Height"),                                                      \
  N_("The height of the picture; 0 takes it from the input"),                  \
  __VA_ARGS__, .range = { 0, SHARPE_MAX_SIDE }, .slider = { 0, 8192 },         \
  .visible = "0"

/* clang-format on */
