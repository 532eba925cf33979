/* File > Export for the savers.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "filter.h"
#include "layer.h"
#include "map-stack.h"
#include "procedures.h"

static bool
takes_colors (const SharpeFileType *type)
{
  g_autoptr (GeglNode) saver
      = gegl_node_new_child (nullptr, "operation", type->operation, nullptr);

  return gegl_node_has_pad (saver, "aux");
}

/* Returns the visible layers and groups that have live filters. */
static GPtrArray *
list_filtered_layers (GimpImage *image)
{
  GPtrArray *layers = g_ptr_array_new ();
  GList *pending = gimp_image_list_layers (image);

  while (pending != nullptr)
    {
      GimpItem *item = pending->data;

      pending = g_list_delete_link (pending, pending);
      if (!gimp_item_get_visible (item))
        continue;
      if (gimp_item_is_group (item))
        pending = g_list_concat (gimp_item_list_children (item), pending);

      g_autoptr (GPtrArray) filters = sharpe_list_filters (GIMP_LAYER (item));

      if (filters->len > 0)
        g_ptr_array_add (layers, item);
    }
  return layers;
}

static gboolean
is_in_image (GimpImage *owner, GimpItem *, gpointer image)
{
  return owner == image;
}

static gboolean
convert_name_to_id (GBinding *, const GValue *name, GValue *id, gpointer image)
{
  const char *text = g_value_get_string (name);
  GimpLayer *layer
      = text && *text ? gimp_image_get_layer_by_name (image, text) : nullptr;

  g_value_set_int (id, gimp_item_get_id (GIMP_ITEM (layer)));
  return true;
}

static gboolean
convert_id_to_name (GBinding *, const GValue *id, GValue *name, gpointer)
{
  GimpItem *layer = gimp_item_get_by_id (g_value_get_int (id));

  g_value_take_string (name, layer ? gimp_item_get_name (layer) : nullptr);
  return true;
}

/* The argument is a layer's name, which GIMP can store for the next export. */
static GtkWidget *
create_color_layer_chooser (GimpImage *image, GObject *config)
{
  GParamSpec *spec
      = g_object_class_find_property (G_OBJECT_GET_CLASS (config), "colors");
  GtkWidget *combo = gimp_layer_combo_box_new (is_in_image, image, nullptr);

  gimp_int_combo_box_prepend (GIMP_INT_COMBO_BOX (combo), GIMP_INT_STORE_VALUE,
                              -1, GIMP_INT_STORE_LABEL, _ ("By height"), -1);
  gimp_int_combo_box_set_label (GIMP_INT_COMBO_BOX (combo),
                                g_param_spec_get_nick (spec));
  g_object_bind_property_full (config, "colors", combo, "value",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE,
                               convert_name_to_id, convert_id_to_name, image,
                               nullptr);
  /* Clears a name that belongs to another image. */
  g_object_notify (G_OBJECT (combo), "value");
  gimp_help_set_help_data (combo, g_param_spec_get_blurb (spec), nullptr);
  return combo;
}

static GtkWidget *
create_control (GObject *config, GParamSpec *spec)
{
  return G_IS_PARAM_SPEC_BOOLEAN (spec)
             ? gimp_prop_check_button_new (config, spec->name, nullptr)
             : gimp_prop_spin_scale_new (config, spec->name, 1, 16, 0);
}

/* Says what the file's heights will be. */
static GtkWidget *
create_source_hint (GimpImage *image)
{
  g_autoptr (GPtrArray) layers = list_filtered_layers (image);
  g_autofree char *text
      = layers->len > 0
            ? g_strdup (_ ("Live filters are written as their heights, at full "
                           "precision, whichever map they show. Other visible "
                           "layers count by their brightness."))
            : sharpe_describe_pixel_heights (gimp_image_get_precision (image)
                                             < GIMP_PRECISION_U16_LINEAR);
  GtkWidget *label = gtk_label_new (text);

  g_object_set (label, "wrap", true, "max-width-chars", 50, "xalign", 0.0F,
                nullptr);
  return label;
}

static bool
run_dialog (GimpProcedure *procedure, GimpProcedureConfig *config,
            GimpImage *image, const SharpeFileType *type)
{
  gimp_ui_init (SHARPE_GIMP3_PLUG_IN);

  g_autoptr (GPtrArray) specs = sharpe_list_file_settings (type);
  GtkWidget *dialog = gimp_export_procedure_dialog_new (
      GIMP_EXPORT_PROCEDURE (procedure), config, image);

  sharpe_append_widget (dialog, create_source_hint (image));
  for (guint index = 0; index < specs->len; index++)
    sharpe_append_widget (
        dialog, create_control (G_OBJECT (config), specs->pdata[index]));
  if (takes_colors (type))
    sharpe_append_widget (
        dialog, create_color_layer_chooser (image, G_OBJECT (config)));
  return sharpe_run_dialog (dialog);
}

/* Returns the pixels of the layer color_layer_name in duplicate. */
static GeglBuffer *
render_colors (GimpImage *duplicate, const char *color_layer_name)
{
  GimpLayer *layer = gimp_image_get_layer_by_name (duplicate, color_layer_name);

  if (GIMP_IS_GROUP_LAYER (layer))
    layer = gimp_group_layer_merge (GIMP_GROUP_LAYER (layer));
  return sharpe_render_layer (layer);
}

/* An image's only layer supplies both colors and heights. */
static void
hide_color_layer (GimpImage *duplicate, const char *color_layer_name)
{
  GimpLayer *layer = gimp_image_get_layer_by_name (duplicate, color_layer_name);
  g_autofree GimpLayer **layers = gimp_image_get_layers (duplicate);

  if (layers[0] != layer || layers[1] != nullptr)
    gimp_item_set_visible (GIMP_ITEM (layer), false);
}

/* Returns what is visible in duplicate with all live filters on heights. */
static GeglBuffer *
render_heights (GimpImage *duplicate)
{
  g_autoptr (GPtrArray) layers = list_filtered_layers (duplicate);

  if (layers->len > 0)
    sharpe_convert_to_float (duplicate);
  for (guint index = 0; index < layers->len; index++)
    {
      sharpe_select_map (layers->pdata[index], sharpe_find_map ("gray"));
      sharpe_reset_encodings (layers->pdata[index]);
    }

  GimpLayer *visible
      = gimp_layer_new_from_visible (duplicate, duplicate, nullptr);

  gimp_image_insert_layer (duplicate, visible, nullptr, 0);
  return gimp_drawable_get_buffer (GIMP_DRAWABLE (visible));
}

static void
export_image (GimpImage *image, const SharpeFileType *type,
              GimpProcedureConfig *config, GFile *file, GError **error)
{
  g_autofree char *color_layer_name = nullptr;

  if (takes_colors (type))
    g_object_get (config, "colors", &color_layer_name, nullptr);

  bool has_colors = color_layer_name != nullptr && *color_layer_name != '\0';

  if (has_colors && !gimp_image_get_layer_by_name (image, color_layer_name))
    {
      g_set_error (error, GIMP_PLUG_IN_ERROR, 0,
                   _ ("There is no layer '%s' to take colors from"),
                   color_layer_name);
      return;
    }

  GimpImage *height_image = sharpe_duplicate_image (image);
  GimpImage *color_image = nullptr;
  GeglBuffer *colors = nullptr;

  if (has_colors)
    {
      color_image = sharpe_duplicate_image (image);
      colors = render_colors (color_image, color_layer_name);
      hide_color_layer (height_image, color_layer_name);
    }

  g_autoptr (GPtrArray) specs = sharpe_list_file_settings (type);
  GeglBuffer *heights = render_heights (height_image);
  GeglNode *graph = gegl_node_new ();
  GeglNode *saver = gegl_node_create_child (graph, type->operation);

  sharpe_copy_arguments (config, specs, saver);
  sharpe_run_saver (saver, heights, colors, g_file_peek_path (file), error);

  /* The buffers must not outlive their images. */
  g_object_unref (graph);
  g_object_unref (heights);
  g_clear_object (&colors);
  gimp_image_delete (height_image);
  if (has_colors)
    gimp_image_delete (color_image);
}

static GimpValueArray *
run_export (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
            GFile *file, GimpExportOptions *, GimpMetadata *,
            GimpProcedureConfig *config, gpointer type)
{
  GError *error = nullptr;

  if (mode == GIMP_RUN_INTERACTIVE
      && !run_dialog (procedure, config, image, type))
    return sharpe_create_cancel_values (procedure);

  gimp_progress_init_printf (_ ("Exporting '%s'"),
                             gimp_file_get_utf8_name (file));
  export_image (image, type, config, file, &error);
  gimp_progress_update (1);
  return sharpe_create_return_values (procedure, error);
}

GimpProcedure *
sharpe_create_export_procedure (GimpPlugIn *plug_in, const char *name,
                                const SharpeFileType *type)
{
  GimpProcedure *procedure
      = gimp_export_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                   false, run_export, (gpointer)type, nullptr);

  gimp_procedure_set_image_types (procedure, "*");
  sharpe_describe_file_procedure (procedure, type);
  if (takes_colors (type))
    gimp_procedure_add_string_argument (
        procedure, "colors", _ ("Colors"),
        _ ("A layer that colors the model and does not count as height"), "",
        G_PARAM_READWRITE);
  return procedure;
}
