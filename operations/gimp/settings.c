/* An operation's property values as text: "name=value ...", with shell quoting.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "settings.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

#include "operations.h"

typedef struct
{
  double min;
  double max;
} Range;

GPtrArray *
sharpe_list_render_settings (const char *operation)
{
  GPtrArray *specs = sharpe_list_settings (operation);

  /* "controls" only selects the dialog's page. */
  g_ptr_array_remove (specs,
                      gegl_operation_find_property (operation, "controls"));
  return specs;
}

char *
sharpe_format_number (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (text, sizeof text, "%.15g", number));
}

/* GEGL parses rgba() as linear light. Its own serialization has too few digits
 * for dark colors. */
char *
sharpe_format_color (const double srgba[static 4])
{
  double linear[4];
  char text[4][G_ASCII_DTOSTR_BUF_SIZE];

  babl_process (babl_fish ("R'G'B'A double", "RGBA double"), srgba, linear, 1);
  for (int channel = 0; channel < 4; channel++)
    g_ascii_formatd (text[channel], sizeof text[channel], "%.9f",
                     MAX (linear[channel], 0.0));
  return g_strdup_printf ("rgba(%s,%s,%s,%s)", text[0], text[1], text[2],
                          text[3]);
}

char *
sharpe_format_value (GParamSpec *spec, const GValue *value)
{
  if (G_VALUE_HOLDS_ENUM (value))
    return g_strdup (g_enum_get_value (G_PARAM_SPEC_ENUM (spec)->enum_class,
                                       g_value_get_enum (value))
                         ->value_nick);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_strdup (g_value_get_boolean (value) ? "true" : "false");
  if (G_VALUE_HOLDS_STRING (value))
    return g_strconcat ("", g_value_get_string (value), nullptr);
  if (G_VALUE_HOLDS (value, GEGL_TYPE_COLOR))
    {
      double srgba[4];

      gegl_color_get_pixel (g_value_get_object (value),
                            babl_format ("R'G'B'A double"), srgba);
      return sharpe_format_color (srgba);
    }

  GValue number = G_VALUE_INIT;

  g_value_transform (value, g_value_init (&number, G_TYPE_DOUBLE));
  return sharpe_format_number (g_value_get_double (&number));
}

static Range
get_range (GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return (Range){ G_PARAM_SPEC_DOUBLE (spec)->minimum,
                    G_PARAM_SPEC_DOUBLE (spec)->maximum };
  if (G_IS_PARAM_SPEC_INT (spec))
    return (Range){ G_PARAM_SPEC_INT (spec)->minimum,
                    G_PARAM_SPEC_INT (spec)->maximum };
  return (Range){ 0, G_MAXUINT32 };
}

char *
sharpe_format_valid_values (GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup ("true, false");
  if (G_IS_PARAM_SPEC_STRING (spec))
    return g_strdup ("text");
  if (spec->value_type == GEGL_TYPE_COLOR)
    return g_strdup ("#rrggbb, #rrggbbaa");
  if (G_IS_PARAM_SPEC_ENUM (spec))
    {
      const GEnumClass *enum_class = G_PARAM_SPEC_ENUM (spec)->enum_class;
      GString *nicks = g_string_new (enum_class->values[0].value_nick);

      for (guint index = 1; index < enum_class->n_values; index++)
        g_string_append_printf (nicks, ", %s",
                                enum_class->values[index].value_nick);
      return g_string_free (nicks, false);
    }

  Range range = get_range (spec);
  g_autofree char *min = sharpe_format_number (range.min);
  g_autofree char *max = sharpe_format_number (range.max);

  return g_strdup_printf ("%s .. %s", min, max);
}

static bool
parse_number (GParamSpec *spec, const char *text, GValue *value)
{
  char *end = nullptr;
  double number = g_ascii_strtod (text, &end);
  Range range = get_range (spec);
  GValue real = G_VALUE_INIT;

  if (end == text || *end != '\0'
      || !(number >= range.min && number <= range.max))
    return false;
  g_value_set_double (g_value_init (&real, G_TYPE_DOUBLE), number);
  g_value_transform (&real, value);
  return G_VALUE_HOLDS_DOUBLE (value) || number == (double)(gint64)number;
}

static bool
parse_color (const char *text, GValue *value)
{
  /* GEGL reports a parse error only by returning this color. */
  static constexpr float error_color[4] = { 0, 1, 1, 0.67F };
  float rgba[4];

  g_value_take_object (value, gegl_color_new (text));
  gegl_color_get_pixel (g_value_get_object (value), babl_format ("RGBA float"),
                        rgba);
  for (int channel = 0; channel < 4; channel++)
    if (rgba[channel] != error_color[channel])
      return true;
  return false;
}

static bool
parse_boolean (const char *text, GValue *value)
{
  static const char *const true_words[] = { "true", "yes", "1", nullptr };
  static const char *const false_words[] = { "false", "no", "0", nullptr };

  g_value_set_boolean (value, g_strv_contains (true_words, text));
  return g_value_get_boolean (value) || g_strv_contains (false_words, text);
}

static bool
parse_enum (GParamSpec *spec, const char *text, GValue *value)
{
  const GEnumValue *match
      = g_enum_get_value_by_nick (G_PARAM_SPEC_ENUM (spec)->enum_class, text);

  if (match != nullptr)
    g_value_set_enum (value, match->value);
  return match != nullptr;
}

static bool
parse_value (GParamSpec *spec, const char *text, GValue *value)
{
  if (G_VALUE_HOLDS_ENUM (value))
    return parse_enum (spec, text, value);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return parse_boolean (text, value);
  if (G_VALUE_HOLDS (value, GEGL_TYPE_COLOR))
    return parse_color (text, value);
  if (!G_VALUE_HOLDS_STRING (value))
    return parse_number (spec, text, value);
  g_value_set_string (value, text);
  return true;
}

bool
sharpe_set_property_from_text (GeglNode *node, GParamSpec *spec,
                               const char *text, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (!parse_value (spec, text, g_value_init (&value, spec->value_type)))
    {
      g_autofree char *valid_values = sharpe_format_valid_values (spec);

      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("'%s' is not a value of '%s', which takes: %s"), text,
                   spec->name, valid_values);
      return false;
    }
  gegl_node_set_property (node, spec->name, &value);
  return true;
}

char *
sharpe_format_settings (GeglNode *node)
{
  g_autoptr (GPtrArray) specs
      = sharpe_list_render_settings (gegl_node_get_operation (node));
  GString *settings = g_string_new (nullptr);

  for (guint index = 0; index < specs->len; index++)
    {
      GParamSpec *spec = specs->pdata[index];
      g_auto (GValue) value = G_VALUE_INIT;

      gegl_node_get_property (node, spec->name, &value);

      g_autofree char *text = sharpe_format_value (spec, &value);
      g_autofree char *quoted = g_shell_quote (text);

      g_string_append_printf (settings, "%s=%s ", spec->name, quoted);
    }
  return g_string_free (settings, false);
}

bool
sharpe_parse_settings (GeglNode *node, const char *text, GError **error)
{
  const char *operation = gegl_node_get_operation (node);
  g_autoptr (GPtrArray) specs = sharpe_list_render_settings (operation);
  g_autofree char *line = g_strconcat ("", text, nullptr);
  g_auto (GStrv) assignments = nullptr;

  if (*g_strstrip (g_strdelimit (line, "\r", ' ')) == '\0')
    return true;
  if (!g_shell_parse_argv (line, nullptr, &assignments, error))
    return false;

  for (char **assignment = assignments; *assignment; assignment++)
    {
      const char *separator = *assignment + strcspn (*assignment, "=");
      g_autofree char *name = g_strndup (*assignment, separator - *assignment);
      GParamSpec *spec = gegl_node_find_property (node, name);

      if (!g_ptr_array_find (specs, spec, nullptr))
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION,
                       _ ("%s has no setting '%s'"), operation, name);
          return false;
        }
      if (!sharpe_set_property_from_text (
              node, spec, *separator ? separator + 1 : "", error))
        return false;
    }
  return true;
}

void
sharpe_reset_settings (GeglNode *node)
{
  g_autoptr (GPtrArray) specs
      = sharpe_list_render_settings (gegl_node_get_operation (node));

  for (guint index = 0; index < specs->len; index++)
    gegl_node_set_property (
        node, g_param_spec_get_name (specs->pdata[index]),
        g_param_spec_get_default_value (specs->pdata[index]));
}
