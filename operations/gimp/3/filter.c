/* Access to a layer's live filters and their properties.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "filter.h"

#include <gegl-plugin.h>

#include "../operations.h"

GPtrArray *
sharpe_list_filters (GimpLayer *layer)
{
  GPtrArray *visible_filters = g_ptr_array_new ();
  g_autofree GimpDrawableFilter **filters
      = gimp_drawable_get_filters (GIMP_DRAWABLE (layer));

  for (GimpDrawableFilter **filter = filters; filter && *filter; filter++)
    if (gimp_drawable_filter_get_visible (*filter))
      g_ptr_array_insert (visible_filters, 0, *filter);
  return visible_filters;
}

GPtrArray *
sharpe_list_filters_with (GimpLayer *layer, const char *property_name)
{
  GPtrArray *filters = sharpe_list_filters (layer);

  for (guint index = filters->len; index-- > 0;)
    if (!sharpe_filter_find_property (filters->pdata[index], property_name))
      g_ptr_array_remove_index (filters, index);
  return filters;
}

const char *
sharpe_filter_get_operation (GimpDrawableFilter *filter)
{
  g_autofree char *name = gimp_drawable_filter_get_operation_name (filter);

  return g_intern_string (name);
}

GParamSpec *
sharpe_filter_find_property (GimpDrawableFilter *filter, const char *name)
{
  const char *operation = sharpe_filter_get_operation (filter);

  return sharpe_is_menu_operation (operation)
             ? gegl_operation_find_property (operation, name)
             : nullptr;
}

double
sharpe_filter_get_number (GimpDrawableFilter *filter, const char *name)
{
  GValue number = G_VALUE_INIT;

  g_value_init (&number, G_TYPE_DOUBLE);
  if (sharpe_filter_find_property (filter, name) != nullptr)
    g_object_get_property (G_OBJECT (gimp_drawable_filter_get_config (filter)),
                           name, &number);
  return g_value_get_double (&number);
}

const char *
sharpe_filter_get_nick (GimpDrawableFilter *filter, const char *name)
{
  g_autofree char *nick = nullptr;

  g_object_get (gimp_drawable_filter_get_config (filter), name, &nick, nullptr);
  return g_intern_string (nick);
}

void
sharpe_filter_set (GimpDrawableFilter *filter, const char *first_name, ...)
{
  va_list arguments;

  va_start (arguments, first_name);
  g_object_set_valist (G_OBJECT (gimp_drawable_filter_get_config (filter)),
                       first_name, arguments);
  va_end (arguments);
  sharpe_filter_commit (filter);
}

static void
commit_with_blending (GimpDrawableFilter *filter, GimpLayerMode mode,
                      double opacity)
{
  gimp_drawable_filter_set_blend_mode (filter, mode);
  gimp_drawable_filter_set_opacity (filter, opacity);
  gimp_drawable_filter_update (filter);
}

/* libgimp's proxy starts with the default blending, not the filter's. */
void
sharpe_filter_commit (GimpDrawableFilter *filter)
{
  commit_with_blending (filter, gimp_drawable_filter_get_blend_mode (filter),
                        gimp_drawable_filter_get_opacity (filter));
}

bool
sharpe_filter_is_opaque (GimpDrawableFilter *filter)
{
  GimpLayerMode mode = gimp_drawable_filter_get_blend_mode (filter);

  return (mode == GIMP_LAYER_MODE_REPLACE || mode == GIMP_LAYER_MODE_NORMAL)
         && gimp_drawable_filter_get_opacity (filter) == 1;
}

void
sharpe_filter_make_opaque (GimpDrawableFilter *filter)
{
  commit_with_blending (filter, GIMP_LAYER_MODE_REPLACE, 1);
}
