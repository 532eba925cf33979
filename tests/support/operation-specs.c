/* Operation specs to test: every kind of noise, and random properties.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation-specs.h"

#include <gegl-plugin.h>
#include <math.h>

#include "harness.h"

/* Returns the builder's list, which stays reachable for leak checkers. */
static const char *const *
finish_list (GStrvBuilder *builder)
{
  static GSList *lists;

  lists = g_slist_prepend (lists, g_strv_builder_end (builder));
  return lists->data;
}

const char *const *
list_operations_with (const char *property)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint count = 0;
  g_autofree char **operations = gegl_list_operations (&count);

  for (guint n = 0; n < count; n++)
    if (g_str_has_prefix (operations[n], "sharpe:")
        && gegl_operation_find_property (operations[n], property) != nullptr)
      g_strv_builder_add (builder, operations[n]);

  const char *const *list = finish_list (builder);

  g_assert_nonnull (list[0]);
  return list;
}

const char *const *
list_generators (void)
{
  static const char *const *generators;

  return generators ?: (generators = list_operations_with ("lacunarity"));
}

const char *
pick_random_item (const char *const *list)
{
  return list[random_int (0, (int)g_strv_length ((char **)list) - 1)];
}

static void
add_enum_variants (GStrvBuilder *builder, const char *operation_spec,
                   const char *property)
{
  g_autofree char *operation
      = g_strndup (operation_spec, strcspn (operation_spec, " "));
  GParamSpec *spec = gegl_operation_find_property (operation, property);
  GEnumClass *enum_class
      = spec ? G_PARAM_SPEC_ENUM (spec)->enum_class : nullptr;

  if (enum_class == nullptr)
    g_strv_builder_add (builder, operation_spec);
  for (guint n = 0; enum_class && n < enum_class->n_values; n++)
    {
      g_autofree char *variant
          = g_strdup_printf ("%s %s=%s", operation_spec, property,
                             enum_class->values[n].value_nick);

      g_strv_builder_add (builder, variant);
    }
}

const char *const *
expand_enum_values (const char *const *operation_specs,
                    const char *const *properties)
{
  foreach (property, properties)
    {
      g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

      foreach (operation_spec, operation_specs)
        add_enum_variants (builder, operation_spec, property);
      operation_specs = finish_list (builder);
    }
  return operation_specs;
}

const char *const *
list_noise_variants (void)
{
  return expand_enum_values (list_generators (),
                             LIST ("variant", "basis", "fractal"));
}

const char *const *
list_cellular_variants (void)
{
  return expand_enum_values (LIST ("sharpe:cellular"),
                             LIST ("variant", "metric", "feature"));
}

/* Small values are as likely as large ones. */
static double
random_between (double low, double high)
{
  double fraction = pow (random_double (0, 1), random_int (1, 4));

  if (low >= 0)
    return low + fraction * (high - low);
  return fraction * (random_int (0, 1) ? low : high);
}

static double
random_number (double low, double high, double slider_low, double slider_high,
               Randomness randomness)
{
  switch (randomness == RANDOM_EXTREME ? random_int (0, 7) : -1)
    {
    case 0:
      return low;
    case 1:
      return high;
    case 2:
      return random_between (low, high);
    case 3:
      return fmin (fmax (pow (10, random_double (-46, 0)), low), high);
    case 4:
      return fmax (floor (random_between (slider_low, slider_high)), low);
    default:
      return random_between (slider_low, slider_high);
    }
}

static char *
random_color (void)
{
  int color = random_int (0, 0xffffff);
  int alpha = random_int (0, 1023);

  return g_strdup_printf ("#%06x%02x", color, MIN (alpha, 255));
}

/* Specs are split at spaces, so a tab follows each position. */
static char *
random_color_stops (void)
{
  GString *text = g_string_new ("");
  int count = random_int (0, 1) * random_int (1, 12);

  for (int n = 0; n < count; n++)
    {
      g_autofree char *color = random_color ();

      g_string_append_printf (text, "%s%.3f\t%s", n > 0 ? "," : "",
                              (n + random_double (0, 1)) / count, color);
    }
  return g_string_free (text, FALSE);
}

static char *
random_value (GParamSpec *spec, Randomness randomness)
{
  if (G_IS_PARAM_SPEC_ENUM (spec))
    {
      GEnumClass *enum_class = G_PARAM_SPEC_ENUM (spec)->enum_class;

      return g_strdup (
          enum_class->values[random_int (0, enum_class->n_values - 1)]
              .value_nick);
    }
  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup (random_int (0, 1) ? "true" : "false");
  if (GEGL_IS_PARAM_SPEC_DOUBLE (spec))
    {
      GeglParamSpecDouble *range = GEGL_PARAM_SPEC_DOUBLE (spec);

      return g_strdup_printf ("%.*g", randomness == RANDOM_USUAL ? 4 : 7,
                              random_number (range->parent_instance.minimum,
                                             range->parent_instance.maximum,
                                             range->ui_minimum,
                                             range->ui_maximum, randomness));
    }
  if (GEGL_IS_PARAM_SPEC_INT (spec))
    {
      GeglParamSpecInt *range = GEGL_PARAM_SPEC_INT (spec);

      return g_strdup_printf ("%.0f",
                              random_number (range->parent_instance.minimum,
                                             range->parent_instance.maximum,
                                             range->ui_minimum,
                                             range->ui_maximum, randomness));
    }
  if (G_IS_PARAM_SPEC_UINT (spec))
    return g_strdup_printf (
        "%.0f", random_number (0, G_MAXUINT32, 0, G_MAXUINT32, randomness));

  return G_IS_PARAM_SPEC_STRING (spec) ? random_color_stops ()
                                       : random_color ();
}

char *
random_setting (GParamSpec *spec, Randomness randomness)
{
  g_autofree char *value = random_value (spec, randomness);

  return g_strconcat (spec->name, "=", value, nullptr);
}

/* Most enums are set, but many numbers are not: otherwise nearly every image
 * would be rotated and distorted, and none would take the grid paths. */
static bool
should_set (GParamSpec *spec, double probability)
{
  if (g_strv_contains (LIST ("width", "height", "controls"), spec->name)
      || g_str_has_prefix (spec->name, "sheet-"))
    return false;
  if (g_str_equal (spec->name, "projection"))
    probability = 0.35;
  else if (G_IS_PARAM_SPEC_ENUM (spec) || g_str_equal (spec->name, "scale"))
    probability = 0.8;
  return random_double (0, 1) < probability;
}

char *
generate_spec_for (const char *operation, Randomness randomness,
                   const char *const *excluded)
{
  GString *operation_spec = g_string_new (operation);
  double probability = random_double (0.1, 0.6);
  guint count = 0;
  g_autofree GParamSpec **specs
      = gegl_operation_list_properties (operation, &count);

  for (guint n = 0; n < count; n++)
    if (!g_strv_contains (excluded, specs[n]->name)
        && should_set (specs[n], probability))
      {
        g_autofree char *setting = random_setting (specs[n], randomness);

        g_string_append_printf (operation_spec, " %s", setting);
      }
  return g_string_free (operation_spec, FALSE);
}

char *
generate_generator_spec (Randomness randomness)
{
  return generate_spec_for (pick_random_item (list_generators ()), randomness,
                            LIST (""));
}

char *
generate_operation_spec (Randomness randomness)
{
  return generate_spec_for (pick_random_item (list_generators ()), randomness,
                            LIST ("projection", "reference-width"));
}
