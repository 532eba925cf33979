/* A row of widgets for each kind of property.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

/* Creates a row bound to the property spec. Its label joins label_group. */
GtkWidget *sharpe_create_control (GObject *operation, GParamSpec *spec,
                                  GtkSizeGroup *label_group);
