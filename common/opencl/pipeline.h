/* Fills a buffer on the device, one device tile at a time.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "operation/tiles.h"
#include "slots.h"

constexpr int SHARPE_COPY_THREADS = SHARPE_SLOT_COUNT / 2;

/* Nanoseconds that one thread takes to copy a float into a GEGL tile. */
constexpr double SHARPE_COPY_COST = 0.4;

/* Returns false if the device fails, or if it is busy and should_wait is false.
 * Any part of the request may then be unrendered. */
bool sharpe_pipeline_fill (const SharpePlan *plan, const SharpeRequest *request,
                           bool should_wait);
