/* Prints docs/properties.md, from what the loaded operations tell GEGL.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl-plugin.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

/* It has the common properties, and none of its own. */
#define REFERENCE_OPERATION "sharpe:simplex"

static const char introduction[]
    = "# Properties\n\n"
      "This page is generated from the operations by "
      "`ninja -C build update-properties`.\n\n"
      "On the command line write `name=value` after the operation. The label "
      "is the name in GIMP's dialog.\nGEGL keeps the default, with a message, "
      "when a value is out of range. The noise operations also have booleans "
      "named `has-...`,\nwhich they set themselves so that GIMP can hide "
      "unused controls.\n\n"
      "## Common to the noise operations\n\n"
      "Each operation's section lists what it adds to these, or changes.\n";

static const char table_head[] = "| Property | Label | Default | Values | "
                                 "Meaning |\n|---|---|---|---|---|\n";

static char *
format_number (double number)
{
  return g_strdup_printf (
      ABS (number) > G_MAXUINT32 || number != (double)(gint64)number ? "%g"
                                                                     : "%.0f",
      number);
}

static char *
format_range (double low, double high)
{
  g_autofree char *from = format_number (low);
  g_autofree char *to = format_number (high);

  return g_strdup_printf ("%s to %s", from, to);
}

static char *
format_choices (const GEnumClass *choices)
{
  GString *text = g_string_new (nullptr);

  for (guint n = 0; n < choices->n_values; n++)
    g_string_append_printf (text, "%s`%s` %s", n ? "<br>" : "",
                            choices->values[n].value_nick,
                            choices->values[n].value_name);
  return g_string_free (text, FALSE);
}

static char *
format_values (GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return format_range (G_PARAM_SPEC_DOUBLE (spec)->minimum,
                         G_PARAM_SPEC_DOUBLE (spec)->maximum);
  if (G_IS_PARAM_SPEC_INT (spec))
    return format_range (G_PARAM_SPEC_INT (spec)->minimum,
                         G_PARAM_SPEC_INT (spec)->maximum);
  if (G_IS_PARAM_SPEC_UINT (spec))
    return format_range (G_PARAM_SPEC_UINT (spec)->minimum,
                         G_PARAM_SPEC_UINT (spec)->maximum);
  if (G_IS_PARAM_SPEC_ENUM (spec))
    return format_choices (G_PARAM_SPEC_ENUM (spec)->enum_class);
  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup ("`true`, `false`");
  if (spec->value_type == GEGL_TYPE_COLOR)
    return g_strdup ("a color");
  return g_strdup (G_IS_PARAM_SPEC_STRING (spec) ? "text" : "a pointer");
}

static char *
format_color (GeglColor *color)
{
  guint8 rgba[4];

  gegl_color_get_pixel (color, babl_format ("R'G'B'A u8"), rgba);
  return g_strdup_printf (rgba[3] == 255 ? "`#%02x%02x%02x`"
                                         : "`#%02x%02x%02x%02x`",
                          rgba[0], rgba[1], rgba[2], rgba[3]);
}

static char *
format_default (GParamSpec *spec)
{
  const GValue *value = g_param_spec_get_default_value (spec);

  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return format_number (g_value_get_double (value));
  if (G_IS_PARAM_SPEC_INT (spec) || G_IS_PARAM_SPEC_UINT (spec))
    return g_strdup_value_contents (value);
  if (G_IS_PARAM_SPEC_ENUM (spec))
    return g_strdup_printf (
        "`%s`", g_enum_get_value (G_PARAM_SPEC_ENUM (spec)->enum_class,
                                  g_value_get_enum (value))
                    ->value_nick);
  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup (g_value_get_boolean (value) ? "`true`" : "`false`");
  if (spec->value_type == GEGL_TYPE_COLOR)
    return format_color (g_value_get_object (value));
  return g_strdup ("none");
}

/* Returns nullptr if the operation lacks the property, or derives it. */
static char *
format_row (const char *operation, const char *name)
{
  GParamSpec *spec = gegl_operation_find_property (operation, name);

  if (spec == nullptr
      || gegl_param_spec_get_property_key (spec, "sharpe:derived") != nullptr)
    return nullptr;

  g_autofree char *default_value = format_default (spec);
  g_autofree char *values = format_values (spec);

  return g_strdup_printf ("| `%s` | %s | %s | %s | %s |\n", name,
                          g_param_spec_get_nick (spec), default_value, values,
                          g_param_spec_get_blurb (spec));
}

/* Leaves out the rows that the operation `other`, if any, has too. */
static void
print_rows (const char *operation, const char *other)
{
  guint count = 0;
  g_autofree GParamSpec **specs
      = gegl_operation_list_properties (operation, &count);
  g_autoptr (GString) rows = g_string_new (nullptr);

  for (guint n = 0; n < count; n++)
    {
      g_autofree char *row = format_row (operation, specs[n]->name);
      g_autofree char *others
          = other ? format_row (other, specs[n]->name) : nullptr;

      if (g_strcmp0 (row, others) != 0)
        g_string_append (rows, row);
    }
  if (rows->len > 0)
    printf ("\n%s%s", table_head, rows->str);
}

static void
print_absent (const char *operation)
{
  guint count = 0;
  g_autofree GParamSpec **specs
      = gegl_operation_list_properties (REFERENCE_OPERATION, &count);

  for (guint n = 0; n < count; n++)
    if (!gegl_operation_find_property (operation, specs[n]->name))
      printf (" It has no `%s`.", specs[n]->name);
}

static gboolean
is_noise (const char *operation)
{
  return gegl_operation_find_property (operation, "octaves") != nullptr;
}

static void
print_operation (const char *operation)
{
  printf ("\n## %s\n\n%s.", operation,
          gegl_operation_get_key (operation, "description"));
  if (is_noise (operation))
    print_absent (operation);
  printf ("\n");
  print_rows (operation, is_noise (operation) ? REFERENCE_OPERATION : nullptr);
}

int
main (void)
{
  guint count = 0;

  setlocale (LC_ALL, "");
  gegl_init (nullptr, nullptr);
  g_assert_true (gegl_has_operation (REFERENCE_OPERATION));

  g_autofree char **operations = gegl_list_operations (&count);

  printf ("%s", introduction);
  print_rows (REFERENCE_OPERATION, nullptr);
  for (int noise = TRUE; noise >= FALSE; noise--)
    for (guint n = 0; n < count; n++)
      if (g_str_has_prefix (operations[n], "sharpe:")
          && is_noise (operations[n]) == noise)
        print_operation (operations[n]);

  gegl_exit ();
  return 0;
}
