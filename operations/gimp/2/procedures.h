/* The procedures of the plug-in for GIMP 2.10.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>

#include "../operations.h"
#include "dialog.h"

/* One call of a procedure. */
typedef struct
{
  const char *procedure;
  const GimpParam *arguments; /* the first is the run mode */
  int argument_count;
  gint32 loaded_image; /* a loader's result */
  GError *error;
} SharpeCall;

/* Registers a procedure whose arguments are leading_arguments and then those of
 * sharpe_describe_arguments for specs. A loader returns an image. */
void sharpe_install_procedure (const char *name, const char *operation,
                               const char *label,
                               const GimpParamDef *leading_arguments,
                               int leading_count, const GPtrArray *specs,
                               bool is_loader);

/* Sets the properties of node by the run mode: from the arguments after the
 * first leading_count, from the last run, or from a dialog. */
GimpPDBStatusType sharpe_configure_node (GeglNode *node, SharpeCall *call,
                                         int leading_count,
                                         const GPtrArray *argument_specs,
                                         const SharpeDialogInfo *dialog);

void sharpe_install_filters (void);
GimpPDBStatusType sharpe_run_filter (SharpeCall *call);

void sharpe_install_file_handlers (void);
GimpPDBStatusType sharpe_run_file_handler (SharpeCall *call);

#define SHARPE_FILE_PREFIX "file-sharpe-"

#define SHARPE_RUN_MODE_ARGUMENT                                               \
  { GIMP_PDB_INT32, "run-mode",                                                \
    "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1) }" }
#define SHARPE_DRAWABLE_ARGUMENTS                                              \
  { GIMP_PDB_IMAGE, "image", "The image" },                                    \
      { GIMP_PDB_DRAWABLE, "drawable",                                         \
        "A layer, mask or channel of the image" }
#define SHARPE_IMAGE_TYPES "RGB*, GRAY*"
