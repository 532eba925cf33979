/* A zoomable preview of a node on a drawable.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

/* The preview is redrawn when a property of node changes. */
GtkWidget *sharpe_create_preview (GeglNode *node, gint32 drawable);
