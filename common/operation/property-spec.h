/* Describes a property to GEGL and to GIMP's dialogs.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "property.h"

/* owner is the operation's type. has_pages tells whether the operation has a
 * "controls" property, which selects the page that its dialog shows. */
GParamSpec *sharpe_create_param_spec (const SharpeProperty *property,
                                      GType owner, bool has_pages);
