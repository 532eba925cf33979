/* A dialog for the properties of any operation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "dialog.h"

#include <glib/gi18n-lib.h>

#include "../presets.h"
#include "condition.h"
#include "control.h"
#include "preview.h"

constexpr int RESPONSE_RESET = 1;

static void
update_control (GObject *, GParamSpec *, GtkWidget *row)
{
  GeglNode *node = g_object_get_data (G_OBJECT (row), "node");
  GParamSpec *spec = g_object_get_data (G_OBJECT (row), "spec");

  gtk_widget_set_visible (row, sharpe_control_is_visible (node, spec));
  gtk_widget_set_sensitive (row, sharpe_control_is_sensitive (node, spec));
}

static void
apply_selected_preset (GimpIntComboBox *combo, GeglNode *node)
{
  int index = -1;

  if (gimp_int_combo_box_get_active (combo, &index) && index >= 0)
    {
      sharpe_apply_preset (&sharpe_presets[index], node);
      gimp_int_combo_box_set_active (combo, -1);
    }
}

static void
add_preset_chooser (GtkBox *column, GeglNode *node)
{
  GtkWidget *combo = nullptr;

  for (int index = 0; sharpe_presets[index].name; index++)
    {
      if (!g_str_equal (sharpe_presets[index].operation,
                        gegl_node_get_operation (node)))
        continue;
      if (combo == nullptr)
        combo = gimp_int_combo_box_new (_ ("Presets"), -1, nullptr);
      gimp_int_combo_box_append (
          GIMP_INT_COMBO_BOX (combo), GIMP_INT_STORE_VALUE, index,
          GIMP_INT_STORE_LABEL, _ (sharpe_presets[index].label), -1);
    }
  if (combo == nullptr)
    return;
  gimp_int_combo_box_connect (GIMP_INT_COMBO_BOX (combo), -1,
                              G_CALLBACK (apply_selected_preset), node);
  gtk_box_pack_start (column, combo, false, false, 0);
  gtk_widget_show (combo);
}

/* A generator keeps the message for malformed color stops in a property. */
static void
add_error_label (GtkBox *column, GObject *operation)
{
  if (!G_IS_PARAM_SPEC_STRING (g_object_class_find_property (
          G_OBJECT_GET_CLASS (operation), "error")))
    return;

  GtkWidget *label
      = gtk_widget_new (GTK_TYPE_LABEL, "wrap", true, "visible", true, nullptr);

  g_object_bind_property (operation, "error", label, "label",
                          G_BINDING_SYNC_CREATE);
  gtk_box_pack_start (column, label, false, false, 0);
}

static GtkWidget *
create_controls (GeglNode *node, const SharpeDialogInfo *info)
{
  GObject *operation = G_OBJECT (gegl_node_get_gegl_operation (node));
  GtkWidget *column = gtk_vbox_new (false, 4);
  GtkSizeGroup *label_group = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  if (info->hint != nullptr)
    gtk_box_pack_start (GTK_BOX (column),
                        gtk_widget_new (GTK_TYPE_LABEL, "label", info->hint,
                                        "wrap", true, "visible", true, nullptr),
                        false, false, 4);
  add_preset_chooser (GTK_BOX (column), node);
  for (guint index = 0; index < info->specs->len; index++)
    {
      GParamSpec *spec = info->specs->pdata[index];
      GtkWidget *row = sharpe_create_control (operation, spec, label_group);

      g_object_set_data (G_OBJECT (row), "node", node);
      g_object_set_data (G_OBJECT (row), "spec", spec);
      g_signal_connect_object (operation, "notify", G_CALLBACK (update_control),
                               row, G_CONNECT_DEFAULT);
      update_control (operation, nullptr, row);
      gtk_box_pack_start (GTK_BOX (column), row, false, false, 0);
    }
  add_error_label (GTK_BOX (column), operation);
  g_object_unref (label_group);
  gtk_widget_show (column);
  return column;
}

static void
reset_property (GParamSpec *spec, GeglNode *node)
{
  gegl_node_set_property (node, spec->name,
                          g_param_spec_get_default_value (spec));
}

bool
sharpe_run_dialog (GeglNode *node, const SharpeDialogInfo *info)
{
  gimp_ui_init ("sharpe-noise", true);

  GtkWidget *dialog = gimp_dialog_new (
      gegl_operation_get_key (gegl_node_get_operation (node), "title"),
      info->procedure, nullptr, 0, nullptr, info->procedure, GIMP_STOCK_RESET,
      RESPONSE_RESET, GTK_STOCK_CANCEL, GTK_RESPONSE_CANCEL, GTK_STOCK_OK,
      GTK_RESPONSE_OK, nullptr);
  GtkWidget *body = gtk_hbox_new (false, 12);
  int response = 0;

  if (info->preview_id != 0)
    gtk_box_pack_start (GTK_BOX (body),
                        sharpe_create_preview (node, info->preview_id), false,
                        false, 0);
  gtk_box_pack_start (GTK_BOX (body), create_controls (node, info), true, true,
                      0);
  gtk_container_set_border_width (GTK_CONTAINER (body), 12);
  gtk_container_add (
      GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), body);
  gtk_widget_show (body);
  gimp_window_set_transient (GTK_WINDOW (dialog));

  while ((response = gimp_dialog_run (GIMP_DIALOG (dialog))) == RESPONSE_RESET)
    g_ptr_array_foreach (info->specs, (GFunc)reset_property, node);
  gtk_widget_destroy (dialog);
  return response == GTK_RESPONSE_OK;
}
