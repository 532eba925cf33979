/* Decides whether the device or the CPU renders a request sooner.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/plan.h"
#include "operation/tiles.h"

/* OpenCL must be on. May build the plan's program, on the calling thread. */
bool sharpe_device_is_faster (const SharpePlan *plan,
                              const SharpeRequest *request);
