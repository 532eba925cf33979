/* The procedures of the plug-in for GIMP 3, and the code that they share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "../operations.h"

#define SHARPE_GIMP3_PLUG_IN "sharpe-tools"

GimpProcedure *sharpe_create_loop_procedure (GimpPlugIn *plug_in,
                                             const char *name);
GimpProcedure *sharpe_create_sprite_sheet_procedure (GimpPlugIn *plug_in,
                                                     const char *name);
GimpProcedure *sharpe_create_maps_procedure (GimpPlugIn *plug_in,
                                             const char *name);
GimpProcedure *sharpe_create_export_maps_procedure (GimpPlugIn *plug_in,
                                                    const char *name);
GimpProcedure *sharpe_create_gradient_procedure (GimpPlugIn *plug_in,
                                                 const char *name);
GimpProcedure *sharpe_create_preset_procedure (GimpPlugIn *plug_in,
                                               const char *name);
GimpProcedure *sharpe_create_export_procedure (GimpPlugIn *plug_in,
                                               const char *name,
                                               const SharpeFileType *type);
GimpProcedure *sharpe_create_load_procedure (GimpPlugIn *plug_in,
                                             const char *name,
                                             const SharpeFileType *type);

/* Writes the presets of each operation for which GIMP has no file of presets
 * yet. */
void sharpe_install_preset_files (void);

/* Creates a procedure for one selected layer, in the generators' menu. */
GimpProcedure *sharpe_create_layer_procedure (GimpPlugIn *plug_in,
                                              const char *name,
                                              const char *label,
                                              const char *description,
                                              GimpRunImageFunc run);

/* Gives a load or export procedure its label, extension and arguments. */
void sharpe_describe_file_procedure (GimpProcedure *procedure,
                                     const SharpeFileType *type);

/* Sets each property of node in specs to the argument of the same name. */
void sharpe_copy_arguments (GimpProcedureConfig *config, const GPtrArray *specs,
                            GeglNode *node);

/* Returns success if error is nullptr, else an execution error that owns it. */
GimpValueArray *sharpe_create_return_values (GimpProcedure *procedure,
                                             GError *error);
GimpValueArray *sharpe_create_cancel_values (GimpProcedure *procedure);

/* Creates a dialog with the widgets of argument_names, which ends in nullptr.
 */
GtkWidget *sharpe_create_dialog (GimpProcedure *procedure,
                                 GimpProcedureConfig *config,
                                 const char *const *argument_names);
void sharpe_append_widget (GtkWidget *dialog, GtkWidget *widget);

/* Runs and destroys dialog. Returns false if the user cancels. */
bool sharpe_run_dialog (GtkWidget *dialog);
