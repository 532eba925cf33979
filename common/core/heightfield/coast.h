/* The distance from each cell of a grid to the coast.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain.h"

/* Sets distances, and its apron, to the distance to the coast as a fraction of
 * the mean side: positive at sea and negative on land. It saturates at about
 * 0.1 at sea and 0.01 on land. sea_fractions has the same size, and holds the
 * part of each cell that is sea. Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_compute_coast_distance (const SharpeTerrain *terrain,
                                                  SharpePlane sea_fractions,
                                                  SharpePlane distances);
