/* Describes a property to GEGL and to GIMP's dialogs.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "property-spec.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FLAGS (G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT)

/* Each operation has its own enum type, because each excludes other values. */
static GType
register_enum (const SharpeProperty *property, GType owner)
{
  g_autofree char *name
      = g_strconcat (g_type_name (owner), "-", property->name, nullptr);
  GArray *values = g_array_new (TRUE, TRUE, sizeof (GEnumValue));

  for (const GEnumValue *row = property->enum_values; row->value_nick; row++)
    if ((property->excluded_mask >> row->value & 1) == 0)
      {
        GEnumValue value = { row->value, _ (row->value_name), row->value_nick };

        g_array_append_val (values, value);
      }
  return g_enum_register_static (name,
                                 (GEnumValue *)g_array_free (values, FALSE));
}

static const double *
get_slider_range (const SharpeProperty *property)
{
  return property->slider[0] < property->slider[1] ? property->slider
                                                   : property->range;
}

static GParamSpec *
create_int_spec (const SharpeProperty *property, const char *label,
                 const char *tooltip)
{
  const double *slider = get_slider_range (property);
  GParamSpec *spec = gegl_param_spec_int (
      property->name, label, tooltip, property->range[0], property->range[1],
      property->default_value, slider[0], slider[1], MAX (property->gamma, 1.0),
      FLAGS);

  gegl_param_spec_int_set_steps (GEGL_PARAM_SPEC_INT (spec), 1,
                                 slider[1] - slider[0] > 256 ? 64 : 4);
  return spec;
}

/* XCF stores a double as a float, and GIMP replaces a value outside the range
 * with the default. So the range includes the floats nearest to its ends. */
static GParamSpec *
create_double_spec (const SharpeProperty *property, const char *label,
                    const char *tooltip)
{
  const double *range = property->range;
  const double *slider = get_slider_range (property);
  double span = slider[1] - slider[0];
  int digit_count = span > 30 ? 1 : span > 5 ? 2 : 3;
  double step = pow (10.0, 1 - digit_count);
  GParamSpec *spec = gegl_param_spec_double (
      property->name, label, tooltip, fmin (range[0], (float)range[0]),
      fmax (range[1], (float)range[1]), property->default_value, slider[0],
      slider[1], MAX (property->gamma, 1.0), FLAGS);

  gegl_param_spec_double_set_steps (GEGL_PARAM_SPEC_DOUBLE (spec), step,
                                    10 * step);
  gegl_param_spec_double_set_digits (GEGL_PARAM_SPEC_DOUBLE (spec),
                                     digit_count);
  return spec;
}

static GParamSpec *
create_typed_spec (const SharpeProperty *property, GType owner)
{
  const char *name = property->name;
  const char *label = _ (property->label);
  const char *tooltip = _ (property->tooltip);
  const char *default_string = property->default_string ?: "";

  switch (property->member.type)
    {
    case SHARPE_MEMBER_INT:
      return property->enum_values
                 ? gegl_param_spec_enum (name, label, tooltip,
                                         register_enum (property, owner),
                                         property->default_value, FLAGS)
                 : create_int_spec (property, label, tooltip);
    case SHARPE_MEMBER_SEED:
      return gegl_param_spec_seed (name, label, tooltip, FLAGS);
    case SHARPE_MEMBER_BOOL:
      return g_param_spec_boolean (name, label, tooltip,
                                   property->default_value != 0, FLAGS);
    case SHARPE_MEMBER_COLOR:
      return gegl_param_spec_color_from_string (name, label, tooltip,
                                                default_string, FLAGS);
    case SHARPE_MEMBER_STRING:
      return property->is_file_path
                 ? gegl_param_spec_file_path (name, label, tooltip, FALSE,
                                              FALSE, default_string, FLAGS)
                 : g_param_spec_string (name, label, tooltip, default_string,
                                        FLAGS);
    case SHARPE_MEMBER_ERROR:
      return g_param_spec_pointer (name, label, tooltip, FLAGS);
    default:
      return create_double_spec (property, label, tooltip);
    }
}

static char *
build_visible_expression (const SharpeProperty *property, bool has_pages)
{
  const char *pages = property->pages ?: "basics";

  if (!has_pages || g_str_equal (pages, SHARPE_EVERY_PAGE))
    return g_strdup (property->visible);
  if (property->visible == nullptr)
    return g_strdup_printf ("controls {%s}", pages);
  return g_strdup_printf ("controls {%s} & (%s)", pages, property->visible);
}

static void
set_key (GParamSpec *spec, const char *key, const char *value)
{
  if (value != nullptr)
    gegl_param_spec_set_property_key (spec, key, value);
}

GParamSpec *
sharpe_create_param_spec (const SharpeProperty *property, GType owner,
                          bool has_pages)
{
  GParamSpec *spec = create_typed_spec (property, owner);
  g_autofree char *visible = build_visible_expression (property, has_pages);

  set_key (spec, "visible", visible);
  set_key (spec, "sensitive", property->sensitive);
  set_key (spec, "sharpe:derived", property->is_derived ? "true" : nullptr);
  set_key (spec, "unit", property->unit);
  set_key (spec, "role", property->role);
  set_key (spec, "axis", property->axis);
  return spec;
}
