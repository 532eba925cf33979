/* The PDB arguments that set an operation's properties.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>

/* The argument that holds any properties as "name=value ..." text. */
extern const GimpParamDef sharpe_settings_argument;

/* Returns the properties that the procedure of operation takes by position, or
 * nullptr if it takes sharpe_settings_argument instead. */
GPtrArray *sharpe_list_positional_arguments (const char *operation);

/* Appends a GimpParamDef for each of specs to definitions, or
 * sharpe_settings_argument if specs is nullptr. Their strings live until the
 * plug-in exits. */
void sharpe_describe_arguments (const GPtrArray *specs, GArray *definitions);

/* Sets the properties of node from up to argument_count such arguments. */
bool sharpe_apply_arguments (GeglNode *node, const GPtrArray *specs,
                             const GimpParam *arguments, int argument_count,
                             GError **error);
