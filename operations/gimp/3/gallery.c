/* Adds a preset to a layer as a live filter, chosen from thumbnails.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "../presets.h"
#include "../settings.h"
#include "procedures.h"

constexpr int THUMBNAIL_WIDTH = 112;
constexpr int COLUMN_COUNT = 6;

static GtkWidget *
create_thumbnail (const SharpePreset *preset)
{
  g_autoptr (GeglNode) node = sharpe_create_preset_node (preset);

  gegl_node_set (node, "width", THUMBNAIL_WIDTH, nullptr);

  GeglRectangle extent = gegl_node_get_bounding_box (node);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, true, 8,
                                                 extent.width, extent.height);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gegl_node_blit (node, 1, &extent, babl_format ("R'G'B'A u8"),
                  gdk_pixbuf_get_pixels (pixbuf),
                  gdk_pixbuf_get_rowstride (pixbuf), GEGL_BLIT_DEFAULT);
  gtk_box_pack_start (GTK_BOX (box), gtk_image_new_from_pixbuf (pixbuf), true,
                      true, 0);
  gtk_container_add (GTK_CONTAINER (box), gtk_label_new (_ (preset->label)));
  return box;
}

static int
get_preset_index (GimpProcedureConfig *config)
{
  return gimp_procedure_config_get_choice_id (config, "preset");
}

static void
sync_argument (GtkFlowBox *grid, GimpProcedureConfig *config)
{
  g_autoptr (GList) selected = gtk_flow_box_get_selected_children (grid);

  if (selected != nullptr)
    g_object_set (
        config, "preset",
        sharpe_presets[gtk_flow_box_child_get_index (selected->data)].name,
        nullptr);
}

static void
sync_selection (GimpProcedureConfig *config, GParamSpec *, GtkFlowBox *grid)
{
  gtk_flow_box_select_child (
      grid, gtk_flow_box_get_child_at_index (grid, get_preset_index (config)));
}

static void
accept_dialog (GtkDialog *dialog)
{
  gtk_dialog_response (dialog, GTK_RESPONSE_OK);
}

static bool
run_dialog (GimpProcedure *procedure, GimpProcedureConfig *config)
{
  GtkWidget *dialog
      = sharpe_create_dialog (procedure, config, (const char *[]){ nullptr });
  GtkWidget *grid = g_object_new (
      GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_BROWSE, "homogeneous",
      true, "min-children-per-line", COLUMN_COUNT, "max-children-per-line",
      COLUMN_COUNT, "activate-on-single-click", false, nullptr);

  for (const SharpePreset *preset = sharpe_presets; preset->name; preset++)
    gtk_container_add (GTK_CONTAINER (grid), create_thumbnail (preset));
  sharpe_append_widget (dialog, grid);

  sync_selection (config, nullptr, GTK_FLOW_BOX (grid));
  gtk_widget_grab_focus (GTK_WIDGET (gtk_flow_box_get_child_at_index (
      GTK_FLOW_BOX (grid), get_preset_index (config))));
  g_signal_connect_object (config, "notify::preset",
                           G_CALLBACK (sync_selection), grid,
                           G_CONNECT_DEFAULT);
  g_signal_connect (grid, "selected-children-changed",
                    G_CALLBACK (sync_argument), config);
  g_signal_connect_swapped (grid, "child-activated", G_CALLBACK (accept_dialog),
                            dialog);
  return sharpe_run_dialog (dialog);
}

/* A filter's config holds an enum as its nick. */
static void
copy_settings (GeglNode *node, GObject *config)
{
  g_autoptr (GPtrArray) specs
      = sharpe_list_render_settings (gegl_node_get_operation (node));

  for (guint index = 0; index < specs->len; index++)
    {
      GParamSpec *spec = specs->pdata[index];
      g_auto (GValue) value = G_VALUE_INIT;

      gegl_node_get_property (node, spec->name, &value);
      if (G_VALUE_HOLDS_ENUM (&value))
        {
          g_autofree char *nick = sharpe_format_value (spec, &value);

          g_object_set (config, spec->name, nick, nullptr);
        }
      else
        g_object_set_property (config, spec->name, &value);
    }
}

/* Only layers can have live filters. */
static void
add_preset_filter (GimpDrawable *drawable, const SharpePreset *preset)
{
  g_autoptr (GeglNode) node = sharpe_create_preset_node (preset);
  GimpDrawableFilter *filter
      = gimp_drawable_filter_new (drawable, preset->operation, "");

  copy_settings (node, G_OBJECT (gimp_drawable_filter_get_config (filter)));
  if (GIMP_IS_LAYER (drawable))
    gimp_drawable_append_filter (drawable, filter);
  else
    gimp_drawable_merge_filter (drawable, filter);
  gimp_displays_flush ();
}

static GimpValueArray *
run_preset (GimpProcedure *procedure, GimpRunMode mode, GimpImage *,
            GimpDrawable **drawables, GimpProcedureConfig *config, gpointer)
{
  if (mode == GIMP_RUN_INTERACTIVE && !run_dialog (procedure, config))
    return sharpe_create_cancel_values (procedure);

  for (GimpDrawable **drawable = drawables; drawable && *drawable; drawable++)
    add_preset_filter (*drawable, &sharpe_presets[get_preset_index (config)]);
  return sharpe_create_return_values (procedure, nullptr);
}

GimpProcedure *
sharpe_create_preset_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = sharpe_create_layer_procedure (
      plug_in, name, _ ("Sharpe Gallery..."),
      _ ("Add a picture of the gallery to this layer, as a filter that stays "
         "editable"),
      run_preset);
  GimpChoice *choice = gimp_choice_new ();

  for (int index = 0; sharpe_presets[index].name; index++)
    gimp_choice_add (choice, sharpe_presets[index].name, index,
                     _ (sharpe_presets[index].label), nullptr);
  gimp_procedure_add_choice_argument (
      procedure, "preset", _ ("Preset"), _ ("A picture of the gallery"), choice,
      sharpe_presets[0].name, G_PARAM_READWRITE);
  return procedure;
}
