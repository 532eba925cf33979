/* The PDB arguments that set an operation's properties.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "arguments.h"

#include "../operations.h"
#include "../settings.h"

/* Scripts pass these arguments by position, so the lists are frozen: they
 * follow neither the dialog's order nor new properties. */
#define COLOR_NAMES "map ramp low-color mid-color high-color "
#define FRACTAL_NAMES                                                          \
  "depth normal-format fractal scale octaves persistence seed tileable "
#define DISTORTION_NAMES "lacunarity distortion distortion-scale "
#define TRAILING_NAMES                                                         \
  "amplitude bias light-angle light-elevation stretch angle offset-x "         \
  "offset-y z loop world-width world-height antialias hash encoding"

static const struct
{
  const char *operation;
  const char *property_names;
} signatures[] = {
  { "sharpe:perlin",
    COLOR_NAMES FRACTAL_NAMES "variant " DISTORTION_NAMES TRAILING_NAMES },
  { "sharpe:simplex",
    COLOR_NAMES FRACTAL_NAMES DISTORTION_NAMES TRAILING_NAMES },
  { "sharpe:value", COLOR_NAMES FRACTAL_NAMES DISTORTION_NAMES TRAILING_NAMES },
  { "sharpe:cellular",
    COLOR_NAMES "depth normal-format feature crack-width crack-color scale "
                "jitter smoothness octaves persistence seed tileable metric "
                "variant " DISTORTION_NAMES TRAILING_NAMES },
  { "sharpe:fbm-terrain", COLOR_NAMES
    "snow-line depth normal-format fractal scale erosion sea-level island "
    "octaves persistence seed tileable basis " DISTORTION_NAMES
    "ridge-warp gain0 warp0 warp damp0 damp damp-scale gully-size terraces "
    "terrace-sharpness seabed " TRAILING_NAMES },
  { "sharpe:r16-save", "flip" },
  { "sharpe:vox-save", "levels solid" },
};

const GimpParamDef sharpe_settings_argument
    = { GIMP_PDB_STRING, "settings",
        "Properties as for the gegl command, such as \"seed=7 map=normal\"" };

GPtrArray *
sharpe_list_positional_arguments (const char *operation)
{
  for (size_t index = 0; index < G_N_ELEMENTS (signatures); index++)
    if (g_str_equal (signatures[index].operation, operation))
      {
        g_auto (GStrv) names
            = g_strsplit (signatures[index].property_names, " ", -1);

        return sharpe_find_properties (operation, (const char **)names);
      }
  return nullptr;
}

static GimpPDBArgType
get_argument_type (GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return GIMP_PDB_FLOAT;
  if (G_IS_PARAM_SPEC_ENUM (spec))
    return GIMP_PDB_STRING;
  return spec->value_type == GEGL_TYPE_COLOR ? GIMP_PDB_COLOR : GIMP_PDB_INT32;
}

/* Arguments go through text, so that one function validates every value. */
static char *
format_argument (GParamSpec *spec, const GimpParamData *data)
{
  switch (get_argument_type (spec))
    {
    case GIMP_PDB_FLOAT:
      return sharpe_format_number (data->d_float);
    case GIMP_PDB_STRING:
      return g_strconcat ("", data->d_string, nullptr);
    case GIMP_PDB_COLOR:
      return sharpe_format_color ((double[]){
          data->d_color.r, data->d_color.g, data->d_color.b, data->d_color.a });
    default: /* The PDB has no unsigned type for seeds. */
      return G_IS_PARAM_SPEC_UINT (spec)
                 ? sharpe_format_number ((guint32)data->d_int32)
                 : sharpe_format_number (data->d_int32);
    }
}

void
sharpe_describe_arguments (const GPtrArray *specs, GArray *definitions)
{
  if (specs == nullptr)
    g_array_append_val (definitions, sharpe_settings_argument);
  for (guint index = 0; specs && index < specs->len; index++)
    {
      GParamSpec *spec = specs->pdata[index];
      g_autofree char *valid_values = sharpe_format_valid_values (spec);
      g_autofree char *default_value
          = sharpe_format_value (spec, g_param_spec_get_default_value (spec));
      GimpParamDef definition
          = { get_argument_type (spec), (char *)spec->name,
              g_strdup_printf ("%s { %s } [%s]", g_param_spec_get_blurb (spec),
                               valid_values, default_value) };

      g_array_append_val (definitions, definition);
    }
}

bool
sharpe_apply_arguments (GeglNode *node, const GPtrArray *specs,
                        const GimpParam *arguments, int argument_count,
                        GError **error)
{
  if (specs == nullptr)
    return argument_count == 0
           || sharpe_parse_settings (node, arguments[0].data.d_string, error);

  for (int index = 0; index < MIN (argument_count, (int)specs->len); index++)
    {
      GParamSpec *spec = specs->pdata[index];
      g_autofree char *text = format_argument (spec, &arguments[index].data);

      if (!sharpe_set_property_from_text (node, spec, text, error))
        return false;
    }
  return true;
}
