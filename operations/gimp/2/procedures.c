/* The code that the procedures of the plug-in for GIMP 2.10 share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "procedures.h"

#include "../settings.h"
#include "arguments.h"

void
sharpe_install_procedure (const char *name, const char *operation,
                          const char *label,
                          const GimpParamDef *leading_arguments,
                          int leading_count, const GPtrArray *specs,
                          bool is_loader)
{
  static const GimpParamDef image_result
      = { GIMP_PDB_IMAGE, "image", "The loaded image" };
  const char *description = gegl_operation_get_key (operation, "description");
  g_autoptr (GArray) arguments
      = g_array_new (false, false, sizeof (GimpParamDef));

  g_array_append_vals (arguments, leading_arguments, leading_count);
  sharpe_describe_arguments (specs, arguments);
  gimp_install_procedure (
      name, description, description, SHARPE_AUTHORS, SHARPE_AUTHORS,
      SHARPE_YEAR, label, is_loader ? nullptr : SHARPE_IMAGE_TYPES, GIMP_PLUGIN,
      (int)arguments->len, is_loader ? 1 : 0, (GimpParamDef *)arguments->data,
      is_loader ? &image_result : nullptr);
}

GimpPDBStatusType
sharpe_configure_node (GeglNode *node, SharpeCall *call, int leading_count,
                       const GPtrArray *argument_specs,
                       const SharpeDialogInfo *dialog)
{
  GimpRunMode mode = call->arguments[0].data.d_int32;

  if (mode == GIMP_RUN_NONINTERACTIVE)
    return sharpe_apply_arguments (
               node, argument_specs, call->arguments + leading_count,
               call->argument_count - leading_count, &call->error)
               ? GIMP_PDB_SUCCESS
               : GIMP_PDB_CALLING_ERROR;

  g_autofree char *last_settings
      = g_malloc0 (gimp_get_data_size (call->procedure) + 1);

  gimp_get_data (call->procedure, last_settings);
  sharpe_parse_settings (node, last_settings, nullptr);
  if (mode == GIMP_RUN_INTERACTIVE && !sharpe_run_dialog (node, dialog))
    return GIMP_PDB_CANCEL;

  g_autofree char *settings = sharpe_format_settings (node);

  gimp_set_data (call->procedure, settings, strlen (settings) + 1);
  return GIMP_PDB_SUCCESS;
}
