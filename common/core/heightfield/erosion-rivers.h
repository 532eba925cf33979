/* The passes of the erosion simulation that follow the drainage network.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "erosion-level.h"
#include "flow.h"

/* flow is routed over the level's elevation, and areas is its result of
 * sharpe_flow_compute_area, which sharpe_grade_rivers overwrites. */

/* Gives each river its equilibrium profile, which breaches dams, and fills the
 * depressions that remain. Adds the rivers' areas to base_area. It also
 * sets flood_plain and lowers the steepness on it. Overwrites the scratch
 * planes. */
void sharpe_grade_rivers (const SharpeErosionLevel *level,
                          const SharpeFlow *flow, float *areas);

/* Sets supply to the thickness of sediment that streams drop where their slope
 * decreases, times factor. supply has the size and stride of the level. */
void sharpe_compute_fan_supply (const SharpeErosionLevel *level,
                                const SharpeFlow *flow, const float *areas,
                                float factor, SharpePlane supply);
