/* The "maps" argument, a list of map nicks, and its check boxes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

void sharpe_add_maps_argument (GimpProcedure *procedure);

/* Returns the SharpeMapInfos that the argument names, in table order, or
 * nullptr if one is not available for layer. An empty argument stands for
 * default_nicks, in which "a|b" is the first that is available, if any. */
GPtrArray *sharpe_get_requested_maps (GimpProcedureConfig *config,
                                      GimpLayer *layer,
                                      const char *default_nicks,
                                      GError **error);

/* Appends a check box for each available map to dialog. */
void sharpe_append_map_chooser (GtkWidget *dialog, GimpProcedureConfig *config,
                                GimpLayer *layer, const char *default_nicks);
