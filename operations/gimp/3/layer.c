/* Validates, copies and renders layers that have live filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "layer.h"

#include <glib/gi18n-lib.h>

#include "filter.h"
#include "operation/height-format.h"

static GimpLayer *
find_counterpart (GimpImage *duplicate, GimpLayer *layer)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));

  return gimp_image_get_layer_by_name (duplicate, name);
}

static guint
count_filters (GimpLayer *layer)
{
  g_autoptr (GPtrArray) filters = sharpe_list_filters (layer);

  return filters->len;
}

/* A filter whose dialog is open is on the layer, but not on a duplicate. The
 * whole image is duplicated, as GIMP leaks a detached layer with filters. */
static bool
has_uncommitted_filter (GimpLayer *layer)
{
  GimpImage *duplicate
      = gimp_image_duplicate (gimp_item_get_image (GIMP_ITEM (layer)));
  guint committed_count = count_filters (find_counterpart (duplicate, layer));

  gimp_image_delete (duplicate);
  return committed_count != count_filters (layer);
}

static bool
has_filter_with (GimpLayer *layer, const char *property_name)
{
  g_autoptr (GPtrArray) filters
      = sharpe_list_filters_with (layer, property_name);

  return filters->len > 0;
}

GimpLayer *
sharpe_get_target_layer (GimpDrawable **drawables,
                         const char *required_property, GError **error)
{
  const char *message = nullptr;

  if (gimp_core_object_array_get_length ((GObject **)drawables) != 1
      || !GIMP_IS_LAYER (drawables[0]) || GIMP_IS_GROUP_LAYER (drawables[0])
      || gimp_layer_is_floating_sel (GIMP_LAYER (drawables[0])))
    message = _ ("Select one layer that is not a group, a mask or a floating "
                 "selection.");
  else if (has_uncommitted_filter (GIMP_LAYER (drawables[0])))
    message = _ ("Close the filter's dialog first.");
  else if (required_property != nullptr
           && !has_filter_with (GIMP_LAYER (drawables[0]), required_property))
    message = _ ("Select a layer that has a Sharpe noise filter. Add "
                 "one with 'Merge filter' turned off, and close its dialog.");
  else
    return GIMP_LAYER (drawables[0]);

  g_set_error_literal (error, GIMP_PLUG_IN_ERROR, 0, message);
  return nullptr;
}

GimpChannel *
sharpe_begin_edit (GimpImage *image)
{
  gimp_image_undo_group_start (image);
  gimp_image_freeze_layers (image);
  if (gimp_selection_is_empty (image))
    return nullptr;

  GimpChannel *selection = GIMP_CHANNEL (gimp_selection_save (image));

  gimp_selection_none (image);
  return selection;
}

void
sharpe_end_edit (GimpImage *image, GimpChannel *selection, GimpLayer *result)
{
  if (selection != nullptr)
    {
      gimp_context_push ();
      gimp_context_set_feather (false);
      gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE,
                              GIMP_ITEM (selection));
      gimp_context_pop ();
      gimp_image_remove_channel (image, selection);
    }
  gimp_image_set_selected_layers (image,
                                  (const GimpLayer *[]){ result, nullptr });
  gimp_image_thaw_layers (image);
  gimp_image_undo_group_end (image);
  gimp_displays_flush ();
}

GimpLayer *
sharpe_insert_copy (GimpLayer *layer, GimpLayer *sibling, const char *name)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (sibling));
  GimpLayer *copy = gimp_layer_copy (layer);

  gimp_item_set_name (GIMP_ITEM (copy), name);
  gimp_image_insert_layer (
      image, copy, GIMP_LAYER (gimp_item_get_parent (GIMP_ITEM (sibling))),
      gimp_image_get_item_position (image, GIMP_ITEM (sibling)));
  gimp_item_set_lock_content (GIMP_ITEM (copy), false);
  return copy;
}

/* GIMP crops a duplicate's filters to the selection, until the next one. */
GimpImage *
sharpe_duplicate_image (GimpImage *image)
{
  GimpImage *intermediate = gimp_image_duplicate (image);

  gimp_selection_none (intermediate);

  GimpImage *duplicate = gimp_image_duplicate (intermediate);

  gimp_image_delete (intermediate);
  gimp_image_undo_disable (duplicate);
  return duplicate;
}

GimpLayer *
sharpe_extract_layer (GimpLayer *layer)
{
  GimpImage *image
      = sharpe_duplicate_image (gimp_item_get_image (GIMP_ITEM (layer)));
  GimpLayer *copy = find_counterpart (image, layer);
  int x = 0;
  int y = 0;

  gimp_image_reorder_item (image, GIMP_ITEM (copy), nullptr, 0);
  gimp_item_set_lock_content (GIMP_ITEM (copy), false);
  gimp_item_set_lock_position (GIMP_ITEM (copy), false);
  gimp_layer_set_lock_alpha (copy, false);

  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (GimpLayer **other = layers + 1; *other; other++)
    gimp_image_remove_layer (image, *other);
  gimp_drawable_get_offsets (GIMP_DRAWABLE (copy), &x, &y);
  gimp_image_resize (image, gimp_drawable_get_width (GIMP_DRAWABLE (copy)),
                     gimp_drawable_get_height (GIMP_DRAWABLE (copy)), -x, -y);
  return copy;
}

GeglBuffer *
sharpe_render_layer (GimpLayer *layer)
{
  gimp_item_set_lock_content (GIMP_ITEM (layer), false);
  gimp_item_set_lock_position (GIMP_ITEM (layer), false);
  gimp_drawable_merge_filters (GIMP_DRAWABLE (layer));
  gimp_layer_resize_to_image_size (layer);
  return gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
}

void
sharpe_convert_to_float (GimpImage *image)
{
  GimpPrecision precision = gimp_image_get_precision (image);

  /* Each component type has one hundred; the remainder is the curve. */
  if (precision < GIMP_PRECISION_FLOAT_LINEAR)
    gimp_image_convert_precision (image, GIMP_PRECISION_FLOAT_LINEAR
                                             + precision % 100);
}

/* Linear gray would become RGB with a linear profile, in which GIMP and its
 * plug-ins disagree about the samples' numbers. */
static void
convert_to_non_linear (GimpImage *image)
{
  GimpPrecision precision = gimp_image_get_precision (image);

  if (precision % 100 == 0)
    gimp_image_convert_precision (image, precision
                                             + GIMP_PRECISION_U8_NON_LINEAR
                                             - GIMP_PRECISION_U8_LINEAR);
}

/* GIMP preserves luminance, which changes the heights of a linear image or of
 * one with its own profile. */
void
sharpe_convert_to_rgb (GimpImage *image, GimpLayer *layer)
{
  if (gimp_image_get_base_type (image) == GIMP_RGB)
    return;

  GimpDrawable *drawable = GIMP_DRAWABLE (layer);
  GeglBuffer *gray = gimp_drawable_get_buffer (drawable);
  const Babl *format = gegl_buffer_get_format (gray);
  g_autoptr (GeglBuffer) heights = gegl_buffer_new (
      gegl_buffer_get_extent (gray),
      sharpe_make_height_format (2, sharpe_stores_linear_heights (format),
                                 "float", format));
  bool is_locked = gimp_item_get_lock_content (GIMP_ITEM (layer));

  gegl_buffer_copy (gray, nullptr, GEGL_ABYSS_NONE, heights, nullptr);
  g_object_unref (gray);
  gegl_buffer_set_format (heights, babl_format ("Y'A float"));
  convert_to_non_linear (image);
  gimp_image_convert_rgb (image);

  g_autoptr (GeglBuffer) shadow = gimp_drawable_get_shadow_buffer (drawable);

  gegl_buffer_copy (heights, nullptr, GEGL_ABYSS_NONE, shadow, nullptr);
  gegl_buffer_flush (shadow);
  gimp_item_set_lock_content (GIMP_ITEM (layer), false);
  gimp_drawable_merge_shadow (drawable, true);
  gimp_item_set_lock_content (GIMP_ITEM (layer), is_locked);
  gimp_drawable_update (drawable, 0, 0, -1, -1);
}

GimpLayer *
sharpe_create_image (int width, int height, GimpImageType type,
                     GimpPrecision precision, const char *name)
{
  bool is_gray = type == GIMP_GRAY_IMAGE || type == GIMP_GRAYA_IMAGE;
  GimpImage *image = gimp_image_new_with_precision (
      width, height, is_gray ? GIMP_GRAY : GIMP_RGB, precision);
  GimpLayer *layer
      = gimp_layer_new (image, name, width, height, type, 100,
                        gimp_image_get_default_new_layer_mode (image));

  gimp_image_undo_disable (image);
  gimp_image_insert_layer (image, layer, nullptr, 0);
  gimp_image_undo_enable (image);
  return layer;
}
