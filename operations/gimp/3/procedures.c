/* The code that the procedures of the plug-in for GIMP 3 share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "procedures.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

GimpProcedure *
sharpe_create_layer_procedure (GimpPlugIn *plug_in, const char *name,
                               const char *label, const char *description,
                               GimpRunImageFunc run)
{
  GimpProcedure *procedure = gimp_image_procedure_new (
      plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, nullptr, nullptr);

  gimp_procedure_set_image_types (procedure, "RGB*, GRAY*");
  gimp_procedure_set_menu_label (procedure, label);
  gimp_procedure_add_menu_path (procedure, "<Image>/Filters/Render/Noise");
  gimp_procedure_set_documentation (procedure, description, nullptr, nullptr);
  gimp_procedure_set_sensitivity_mask (procedure,
                                       GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  return procedure;
}

/* spec is a boolean, integer or double property. */
static void
add_property_argument (GimpProcedure *procedure, GParamSpec *spec)
{
  const char *label = g_param_spec_get_nick (spec);
  const char *tooltip = g_param_spec_get_blurb (spec);

  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    gimp_procedure_add_boolean_argument (
        procedure, spec->name, label, tooltip,
        G_PARAM_SPEC_BOOLEAN (spec)->default_value, G_PARAM_READWRITE);
  else if (G_IS_PARAM_SPEC_INT (spec))
    gimp_procedure_add_int_argument (
        procedure, spec->name, label, tooltip, G_PARAM_SPEC_INT (spec)->minimum,
        G_PARAM_SPEC_INT (spec)->maximum,
        G_PARAM_SPEC_INT (spec)->default_value, G_PARAM_READWRITE);
  else
    gimp_procedure_add_double_argument (
        procedure, spec->name, label, tooltip,
        G_PARAM_SPEC_DOUBLE (spec)->minimum,
        G_PARAM_SPEC_DOUBLE (spec)->maximum,
        G_PARAM_SPEC_DOUBLE (spec)->default_value, G_PARAM_READWRITE);
}

void
sharpe_describe_file_procedure (GimpProcedure *procedure,
                                const SharpeFileType *type)
{
  g_autoptr (GPtrArray) specs = sharpe_list_file_settings (type);

  gimp_procedure_set_menu_label (procedure, _ (type->label));
  gimp_procedure_set_documentation (
      procedure, gegl_operation_get_key (type->operation, "description"),
      nullptr, nullptr);
  gimp_file_procedure_set_format_name (GIMP_FILE_PROCEDURE (procedure),
                                       _ (type->label));
  gimp_file_procedure_set_extensions (GIMP_FILE_PROCEDURE (procedure),
                                      type->extension);
  for (guint index = 0; index < specs->len; index++)
    add_property_argument (procedure, specs->pdata[index]);
}

void
sharpe_copy_arguments (GimpProcedureConfig *config, const GPtrArray *specs,
                       GeglNode *node)
{
  for (guint index = 0; index < specs->len; index++)
    {
      const char *name = g_param_spec_get_name (specs->pdata[index]);
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (config), name, &value);
      gegl_node_set_property (node, name, &value);
    }
}

GimpValueArray *
sharpe_create_return_values (GimpProcedure *procedure, GError *error)
{
  return gimp_procedure_new_return_values (
      procedure, error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_SUCCESS, error);
}

GimpValueArray *
sharpe_create_cancel_values (GimpProcedure *procedure)
{
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, nullptr);
}

GtkWidget *
sharpe_create_dialog (GimpProcedure *procedure, GimpProcedureConfig *config,
                      const char *const *argument_names)
{
  gimp_ui_init (SHARPE_GIMP3_PLUG_IN);

  g_autoptr (GString) title
      = g_string_new (gimp_procedure_get_menu_label (procedure));

  g_string_replace (title, "...", "", 0);

  GtkWidget *dialog = gimp_procedure_dialog_new (procedure, config, title->str);
  g_autoptr (GList) names = nullptr;

  for (const char *const *name = argument_names; *name; name++)
    names = g_list_append (names, (gpointer)*name);

  /* An empty list would stand for all arguments. */
  if (names != nullptr)
    gimp_procedure_dialog_fill_list (GIMP_PROCEDURE_DIALOG (dialog), names);
  return dialog;
}

void
sharpe_append_widget (GtkWidget *dialog, GtkWidget *widget)
{
  gtk_container_add (
      GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))),
      widget);
  gtk_widget_show_all (widget);
}

bool
sharpe_run_dialog (GtkWidget *dialog)
{
  bool accepted = gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (dialog));

  gtk_widget_destroy (dialog);
  return accepted;
}
