/* Rainfall on a planet, from its latitudes, winds and coasts.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain.h"

/* Sets rainfall, a plane of any size that covers the planet, to values from 0
 * in deserts to 1 in rain forests. The terrain is equirectangular. Returns
 * false if memory is exhausted. */
[[nodiscard]] bool sharpe_compute_rainfall (const SharpeTerrain *terrain,
                                            SharpePlane rainfall);
