/* Selects the back end that renders a request.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl-plugin.h>

#include "core/cpu/backend.h"
#include "tiles.h"

/* Returns the CPU back end that SHARPE_BACKEND names, or else the fastest. */
const SharpeBackend *sharpe_select_backend (void);

/* Renders plan on the OpenCL device or on the CPU. */
void sharpe_dispatch (GeglOperation *operation, const SharpePlan *plan,
                      const SharpeRequest *request);
