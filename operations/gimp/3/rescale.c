/* Scales a layer together with the sizes in its live filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "rescale.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "filter.h"
#include "layer.h"

static bool
is_in_pixels (GParamSpec *spec)
{
  const char *unit
      = spec ? gegl_param_spec_get_property_key (spec, "unit") : nullptr;

  return unit != nullptr && g_str_has_prefix (unit, "pixel-");
}

/* Multiplies each property of filter that GEGL marks as a length in pixels. */
static void
scale_lengths (GimpDrawableFilter *filter, double factor)
{
  const char *operation = sharpe_filter_get_operation (filter);

  /* GIMP's own operations adjust colors, and are unknown to a plug-in. */
  if (!gegl_has_operation (operation))
    return;

  GObject *config = G_OBJECT (gimp_drawable_filter_get_config (filter));
  guint spec_count = 0;
  g_autofree GParamSpec **specs = g_object_class_list_properties (
      G_OBJECT_GET_CLASS (config), &spec_count);

  for (guint index = 0; index < spec_count; index++)
    {
      GParamSpec *spec = specs[index];
      GValue value = G_VALUE_INIT;

      if (!is_in_pixels (gegl_operation_find_property (operation, spec->name)))
        continue;
      g_object_get_property (config, spec->name, &value);
      if (G_VALUE_HOLDS_DOUBLE (&value))
        g_value_set_double (&value, g_value_get_double (&value) * factor);
      else if (G_VALUE_HOLDS_INT (&value))
        g_value_set_int (&value,
                         (int)CLAMP (round (g_value_get_int (&value) * factor),
                                     G_MININT, G_MAXINT));
      g_param_value_validate (spec, &value);
      g_object_set_property (config, spec->name, &value);
      g_value_unset (&value);
    }
  sharpe_filter_commit (filter);
}

/* No procedure returns a filter's selection. So the filter at filter_index
 * erases a small opaque copy of layer outside the canvas, where only a filter
 * without a selection has any effect. */
static bool
is_limited_to_selection (GimpLayer *probe_template, guint filter_index)
{
  GimpLayer *probe = sharpe_insert_copy (probe_template, probe_template, "");
  g_autoptr (GPtrArray) filters = sharpe_list_filters (probe);
  float alpha = 0;

  for (guint index = 0; index < filters->len; index++)
    if (index != filter_index)
      gimp_drawable_filter_delete (filters->pdata[index]);
  gimp_drawable_filter_set_blend_mode (filters->pdata[filter_index],
                                       GIMP_LAYER_MODE_ERASE);
  gimp_drawable_filter_update (filters->pdata[filter_index]);
  gimp_drawable_merge_filters (GIMP_DRAWABLE (probe));

  GimpDrawable *drawable = GIMP_DRAWABLE (probe);
  GeglColor *color = gimp_drawable_get_pixel (
      drawable, gimp_drawable_get_width (drawable) / 2,
      gimp_drawable_get_height (drawable) / 2);

  gegl_color_get_pixel (color, babl_format ("A float"), &alpha);
  g_object_unref (color);
  gimp_image_remove_layer (gimp_item_get_image (GIMP_ITEM (probe)), probe);
  return alpha == 1;
}

static bool
check_selections (GimpLayer *layer, const GPtrArray *filters, GError **error)
{
  constexpr int probe_side = 16;
  GimpLayer *probe = sharpe_insert_copy (layer, layer, "probe");

  gimp_layer_resize (probe, probe_side, probe_side, 0, 0);
  gimp_layer_set_offsets (probe, -2 * probe_side, -2 * probe_side);
  gimp_drawable_fill (GIMP_DRAWABLE (probe), GIMP_FILL_WHITE);
  for (guint index = 0; index < filters->len && *error == nullptr; index++)
    if (is_limited_to_selection (probe, index))
      {
        g_autofree char *name
            = gimp_drawable_filter_get_name (filters->pdata[index]);

        g_set_error (error, GIMP_PLUG_IN_ERROR, 0,
                     _ ("The filter '%s' is limited to a selection, which GIMP "
                        "cannot scale. Merge it, or keep the width of %d."),
                     name, gimp_drawable_get_width (GIMP_DRAWABLE (layer)));
      }
  gimp_image_remove_layer (gimp_item_get_image (GIMP_ITEM (probe)), probe);
  return *error == nullptr;
}

bool
sharpe_rescale_layer (GimpLayer *layer, int width, int height, GError **error)
{
  int old_width = gimp_drawable_get_width (GIMP_DRAWABLE (layer));
  g_autoptr (GPtrArray) filters = sharpe_list_filters (layer);

  if (width == old_width)
    return true;
  if (!check_selections (layer, filters, error))
    return false;

  for (guint index = 0; index < filters->len; index++)
    {
      GimpDrawableFilter *filter = filters->pdata[index];

      if (!sharpe_filter_find_property (filter, "reference-width"))
        scale_lengths (filter, (double)width / old_width);
      else if (sharpe_filter_get_number (filter, "reference-width") == 0)
        sharpe_filter_set (filter, "reference-width", old_width, nullptr);
    }

  gimp_context_push ();
  gimp_context_set_interpolation (GIMP_INTERPOLATION_CUBIC);
  gimp_image_scale (gimp_item_get_image (GIMP_ITEM (layer)), width, height);
  gimp_context_pop ();
  return true;
}
