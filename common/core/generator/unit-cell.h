/* Builds the unit cell of the discs in which surflets intersect the image
 * plane.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "plan.h"

void sharpe_init_surflet_unit_cell (const SharpeOctave *octave,
                                    SharpeUnitCell *unit_cell);

/* Call it before reflecting the octave's axes. They are in cubes, or in units
 * of 3 cubes if is_reflected. */
void sharpe_init_simplex_unit_cell (const SharpeOctave *octave,
                                    bool is_reflected,
                                    SharpeUnitCell *unit_cell);
