/* The named colors of CSS Color Module Level 4.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

/* Returns the digits RRGGBB or RRGGBBAA, or nullptr. Ignores name's case. */
const char *sharpe_find_named_color (const char *name);
