/* sharpe:height-load, height maps and elevation models from files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/loader.h"

#define PARAM(member) SHARPE_MEMBER (SharpeLoaderParams, member)

/* clang-format off */

static const GEnumValue format_values[] = {
  { SHARPE_FILE_AUTO,           N_("Automatic"),                "auto" },
  { SHARPE_FILE_TERRARIUM,      N_("Terrarium tile"),           "terrarium" },
  { SHARPE_FILE_MAPBOX,         N_("Mapbox Terrain-RGB tile"),  "mapbox" },
  { SHARPE_FILE_IMAGE,          N_("Plain image"),              "image" },
  { SHARPE_FILE_R16,            N_("RAW, 16 bits"),             "r16" },
  { SHARPE_FILE_R16_BIG_ENDIAN, N_("RAW, 16 bits, big-endian"), "r16-be" },
  { SHARPE_FILE_R8,             N_("RAW, 8 bits"),              "r8" },
  { SHARPE_FILE_R32,            N_("RAW, 32-bit floats"),       "r32" },
  { SHARPE_FILE_HGT,            N_("SRTM tile"),                "hgt" },
  {}
};

static const SharpeProperty properties[] = {
  { "path", N_("File"), N_("The height map or elevation model to read"),
    PARAM (path), .is_file_path = true },
  { "uri", N_("URI"), N_("The URI of a local file, in place of its path"),
    PARAM (uri), .visible = "0" },
  { "format", N_("Format"),
    N_("How the file stores heights; automatic tells by its name and contents"),
    PARAM (format), .enum_values = format_values },
  { "width", N_("Width"),
    N_("The samples in a row of a file without a header; 0 for a square"),
    PARAM (width), .range = { 0, 1 << 30 }, .slider = { 0, 8192 },
    .unit = "pixel-distance" },
  { "min-height", N_("Height of black"),
    N_("The number in the file that becomes 0; by default the lowest "
       "elevation, or an image's own black"),
    PARAM (range.min), .default_value = -SHARPE_AUTOMATIC_HEIGHT,
    .range = { -SHARPE_AUTOMATIC_HEIGHT, SHARPE_AUTOMATIC_HEIGHT },
    .slider = { -11000, 9000 } },
  { "max-height", N_("Height of white"),
    N_("The number in the file that becomes 1; by default the highest "
       "elevation, or an image's own white"),
    PARAM (range.max), .default_value = SHARPE_AUTOMATIC_HEIGHT,
    .range = { -SHARPE_AUTOMATIC_HEIGHT, SHARPE_AUTOMATIC_HEIGHT },
    .slider = { -11000, 9000 } },
  { "flip", N_("Flip vertically"),
    N_("Read the first row as the bottom one, as Unity writes it"),
    PARAM (flip), .default_value = false },
  { SHARPE_PROPERTY_ENCODING (PARAM (encoding)) },
  { "error", N_("Error"),
    N_("For programs: the address of a GError pointer, which is set if loading "
       "fails"),
    PARAM (error), .visible = "0" },
  {}
};

static const SharpeOperationInfo info = {
  .type_name   = "SharpeHeightLoad",
  .name        = "sharpe:height-load",
  .title       = N_("Height Map Loader"),
  .description = N_("Loads RAW height maps, GeoTIFF and SRTM elevation models "
                    "and terrain tiles as heights from 0 to 1"),
  .categories  = "input",
  .params_size = sizeof (SharpeLoaderParams),
  .groups      = { { properties, 0 } },
};

/* clang-format on */

void
gegl_op_sharpe_height_load_register_type (GTypeModule *module)
{
  /* The MIME database takes every .raw file for a Panasonic photo. */
  static const char *const types[] = {
    ".r16",
    ".r32",
    ".raw",
    ".hgt",
    ".npy",
    "image/x-panasonic-rw",
    "image/x-panasonic-raw",
  };

  sharpe_loader_register (module, &info);
  for (gsize n = 0; n < G_N_ELEMENTS (types); n++)
    gegl_operation_handlers_register_loader (types[n], info.name);
}
