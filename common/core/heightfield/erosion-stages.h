/* The stages of one level of the erosion simulation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "erosion-simulation.h"
#include "flow.h"

/* Levels up to this tier are shaping levels. */
constexpr int SHARPE_LAST_SHAPING_TIER = 4;

/* Each initializes the allocated planes of self->level. */
void sharpe_init_first_level (SharpeSimulation *self);
void sharpe_init_shaping_level (SharpeSimulation *self,
                                const SharpeErosionLevel *previous);

/* self->level covers the rectangle extent of previous. */
void sharpe_init_detail_level (SharpeSimulation *self,
                               const SharpeErosionLevel *previous,
                               SharpeRect extent);

/* Relaxes self->level towards the steady state. */
void sharpe_evolve_level (SharpeSimulation *self);

/* Deposits alluvial fans where streams leave the mountains. flow and areas have
 * the size of self->level. Overwrites them and the steepness. */
void sharpe_deposit_fans (SharpeSimulation *self, SharpeFlow *flow,
                          float *areas);

/* Ends the last level: gives the deposits the slight relief of bars and old
 * channels, which the time steps would level. */
void sharpe_roughen_deposits (SharpeSimulation *self);

/* Ends the last shaping level: deposits scree, lowers the crests, drowns the
 * river mouths, and adds the flood plains to the cover. */
void sharpe_finish_shaping (SharpeSimulation *self);
