/* Registers an operation whose properties are stored in a parameter struct.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib/gi18n-lib.h>

#include "property.h"

/* Texts are marked with N_(). A base class extends this by making it the first
 * member of its own info struct. */
typedef struct
{
  const char *type_name;
  const char *name;
  const char *title;
  const char *description;
  const char *categories;
  const char *menu_path; /* in GIMP 3; optional, as is menu_label */
  const char *menu_label;
  bool is_position_dependent;

  size_t params_size;
  const void *initial_params; /* for members without a property; optional */
  SharpePropertyGroup groups[SHARPE_MAX_GROUPS];
  const SharpePropertyOverride *overrides; /* optional */

  /* Runs after the properties and keys are installed. Optional. */
  void (*init_class) (GeglOperationClass *klass);
} SharpeOperationInfo;

/* Registers a subtype of parent_type. info must outlive the process. */
void sharpe_operation_register (GTypeModule *module, GType parent_type,
                                const SharpeOperationInfo *info);

/* type is an operation's, from its class initialization on. */
const SharpeOperationInfo *sharpe_operation_get_info (GType type);

/* Copies the current values into params, which has params_size bytes. GIMP sets
 * properties while other threads render, so render from a copy. */
void sharpe_operation_copy_params (GeglOperation *operation, void *params);

/* The same, into memory for g_free. */
[[nodiscard]] void *sharpe_operation_dup_params (GeglOperation *operation);
