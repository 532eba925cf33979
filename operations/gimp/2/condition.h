/* Evaluates the expressions that say when a control is visible or sensitive.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

/* These evaluate the keys of spec, a property of node. */
bool sharpe_control_is_visible (GeglNode *node, GParamSpec *spec);
bool sharpe_control_is_sensitive (GeglNode *node, GParamSpec *spec);
