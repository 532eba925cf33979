/* Builds the tables of color ramps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "map-params.h"

/* colors are evenly spaced stops. */
void sharpe_fill_ramp_table (const float colors[SHARPE_RAMP_SEGMENTS + 1][4],
                             SharpeRampTable *table);

/* Reads params->ramp and params->ramp_color. */
void sharpe_init_ramp_table (const SharpeMapParams *params,
                             SharpeRampTable *table);

void sharpe_init_color_stop_table (const SharpeColorStops *stops,
                                   SharpeColorStopTable *table);

/* Returns whether every color of the ramp in effect has alpha 1. */
bool sharpe_ramp_is_opaque (const SharpeMapParams *params);
