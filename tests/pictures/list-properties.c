/* Lists what saved files and scripts rely on: the name, type, default and
 * range of every property, and the number of every choice.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl.h>

static void
print_choices (const GParamSpecEnum *spec)
{
  GEnumClass *choices = spec->enum_class;

  g_print ("choice %s of",
           g_enum_get_value (choices, spec->default_value)->value_nick);
  for (int number = choices->minimum; number <= choices->maximum; number++)
    if (g_enum_get_value (choices, number) != nullptr)
      g_print (" %d=%s", number,
               g_enum_get_value (choices, number)->value_nick);
}

static void
print_color (GParamSpec *spec)
{
  guint8 color[4];

  gegl_color_get_pixel (gegl_param_spec_color_get_default (spec),
                        babl_format ("R'G'B'A u8"), color);
  g_print ("color #%02x%02x%02x%02x", color[0], color[1], color[2], color[3]);
}

/* Doubles are printed with the 7 digits that XCF files keep. */
#define PRINT_NUMBER(type, format, spec)                                       \
  g_print (type " " format " from " format " to " format,                      \
           (spec)->default_value, (spec)->minimum, (spec)->maximum)

static void
print_property (const char *operation, GParamSpec *spec)
{
  g_print ("%s %s: ", operation, spec->name);
  if (G_IS_PARAM_SPEC_ENUM (spec))
    print_choices (G_PARAM_SPEC_ENUM (spec));
  else if (G_IS_PARAM_SPEC_DOUBLE (spec))
    PRINT_NUMBER ("double", "%.7g", G_PARAM_SPEC_DOUBLE (spec));
  else if (G_IS_PARAM_SPEC_INT (spec))
    PRINT_NUMBER ("int", "%d", G_PARAM_SPEC_INT (spec));
  else if (G_IS_PARAM_SPEC_UINT (spec))
    PRINT_NUMBER ("uint", "%u", G_PARAM_SPEC_UINT (spec));
  else if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    g_print ("boolean %s",
             G_PARAM_SPEC_BOOLEAN (spec)->default_value ? "true" : "false");
  else if (G_IS_PARAM_SPEC_STRING (spec))
    g_print ("string \"%s\"", G_PARAM_SPEC_STRING (spec)->default_value);
  else if (spec->value_type == GEGL_TYPE_COLOR)
    print_color (spec);
  else
    g_print ("%s", g_type_name (spec->value_type));
  g_print ("\n");
}

/* GIMP drops a saved filter whose version has changed. */
static void
print_operation (const char *operation)
{
  guint count = 0;
  g_autofree GParamSpec **specs
      = gegl_operation_list_properties (operation, &count);
  const char *version = gegl_operation_get_key (operation, "op-version");

  g_print ("%s has version %s\n", operation, version ? version : "none");
  for (guint n = 0; n < count; n++)
    print_property (operation, specs[n]);
}

int
main (void)
{
  gegl_init (nullptr, nullptr);

  guint count = 0;
  g_autofree char **operations = gegl_list_operations (&count);

  for (guint n = 0; n < count; n++)
    if (g_str_has_prefix (operations[n], "sharpe:"))
      print_operation (operations[n]);
  gegl_exit ();
  return 0;
}
