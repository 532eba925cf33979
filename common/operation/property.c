/* Properties as table rows, each bound to a member of a parameter struct.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "property.h"

#include <math.h>

/* Colors may hold any float, NaN included, so components are clamped to it. */
static constexpr float MAX_COLOR_COMPONENT = 1e4F;

static guint
find_property (const GArray *properties, size_t offset)
{
  for (guint index = 0; index < properties->len; index++)
    if (g_array_index (properties, SharpeProperty, index).member.offset
        == offset)
      return index;
  g_error ("No property is bound to the member at offset %zu", offset);
}

static void
insert_group (GArray *properties, SharpePropertyGroup group)
{
  for (const SharpeProperty *row = group.properties; row->name; row++)
    {
      SharpeProperty property = *row;
      guint index
          = row->after.type == SHARPE_MEMBER_NONE
                ? properties->len
                : find_property (properties, group.offset + row->after.offset)
                      + 1;

      property.member.offset += group.offset;
      g_array_insert_val (properties, index, property);
    }
}

static void
apply_override (GArray *properties, const SharpePropertyOverride *override)
{
  guint index = find_property (properties, override->member.offset);
  SharpeProperty *property = &g_array_index (properties, SharpeProperty, index);

  if (override->default_value.is_set)
    property->default_value = override->default_value.value;
  if (override->excluded_mask.is_set)
    property->excluded_mask = override->excluded_mask.value;
  property->label = override->label ?: property->label;
  property->tooltip = override->tooltip ?: property->tooltip;
  property->pages = override->pages ?: property->pages;
  property->visible = override->visible ?: property->visible;
  if (override->is_removed)
    g_array_remove_index (properties, index);
}

GArray *
sharpe_merge_properties (const SharpePropertyGroup groups[SHARPE_MAX_GROUPS],
                         const SharpePropertyOverride *overrides)
{
  GArray *properties = g_array_new (FALSE, FALSE, sizeof (SharpeProperty));

  for (int n = 0; n < SHARPE_MAX_GROUPS && groups[n].properties; n++)
    insert_group (properties, groups[n]);
  for (; overrides && overrides->member.type != SHARPE_MEMBER_NONE; overrides++)
    apply_override (properties, overrides);
  return properties;
}

static void
store_color (GeglColor *color, bool has_straight_alpha, float rgba[4])
{
  memset (rgba, 0, 4 * sizeof *rgba);
  if (color != nullptr)
    gegl_color_get_pixel (
        color,
        babl_format (has_straight_alpha ? "R'G'B'A float" : "R'aG'aB'aA float"),
        rgba);
  for (int c = 0; c < 4; c++)
    rgba[c]
        = fminf (fmaxf (rgba[c], -MAX_COLOR_COMPONENT), MAX_COLOR_COMPONENT);
}

void
sharpe_store_property (const SharpeProperty *property, const GValue *value,
                       void *params)
{
  void *member = G_STRUCT_MEMBER_P (params, property->member.offset);

  switch (property->member.type)
    {
    case SHARPE_MEMBER_FLOAT:
      *(float *)member = (float)g_value_get_double (value);
      break;
    case SHARPE_MEMBER_DOUBLE:
      *(double *)member = g_value_get_double (value);
      break;
    case SHARPE_MEMBER_INT:
      *(int32_t *)member = property->enum_values ? g_value_get_enum (value)
                                                 : g_value_get_int (value);
      break;
    case SHARPE_MEMBER_SEED:
      *(uint32_t *)member = g_value_get_uint (value);
      break;
    case SHARPE_MEMBER_BOOL:
      *(bool *)member = g_value_get_boolean (value);
      break;
    case SHARPE_MEMBER_COLOR:
      store_color (g_value_get_object (value), property->has_straight_alpha,
                   member);
      break;
    case SHARPE_MEMBER_STRING:
      /* Interning lets params be copied and compared as plain bytes. */
      *(const char **)member
          = g_intern_string (g_value_get_string (value) ?: "");
      break;
    case SHARPE_MEMBER_ERROR:
      *(GError ***)member = (GError **)g_value_get_pointer (value);
      break;
    case SHARPE_MEMBER_NONE:
      g_assert_not_reached ();
    }
}
