/* A dialog for the properties of any operation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

typedef struct
{
  const char *procedure;
  GPtrArray *specs;  /* the properties that get controls */
  const char *hint;  /* optional text above them */
  gint32 preview_id; /* the drawable to preview on, or 0 for no preview */
} SharpeDialogInfo;

/* Lets the user change the properties of node. Returns false on Cancel. */
bool sharpe_run_dialog (GeglNode *node, const SharpeDialogInfo *info);
