/* Slots: each a queue and the memory to render one device tile.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/plan.h"

#include <glib.h>

constexpr int SHARPE_SLOT_COUNT = 16;
constexpr int SHARPE_DEVICE_TILE_WIDTH = 512;

/* How many rows of the plan's pixels fit a slot. */
int sharpe_get_device_tile_height (const SharpePlan *plan);

/* Takes all the slots for a plan. Fails if the device does, or if they are
 * taken and should_wait is not set. */
bool sharpe_slots_acquire (const SharpePlan *plan, bool should_wait);

/* Also waits for the tiles that were started and not finished. */
void sharpe_slots_release (void);

/* Returns at once, with whether the device took the work. Threads may use
 * different slots at the same time. */
bool sharpe_slot_start (int index, SharpeRect tile);

/* Waits for the tile's pixels, in packed rows. nullptr if the device failed.
 */
const float *sharpe_slot_finish (int index);
