/* What the horizon hides from each sample: the sun, and the sky.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "terrain.h"

/* A disc of light at infinity. Angles are in degrees. */
typedef struct
{
  float angle; /* counterclockwise from +x */
  float elevation;
  float radius;
} SharpeSun;

/* Returns the visible fraction of the sun, in units of 1 / UINT16_MAX, as
 * packed rows for free (), or nullptr if memory is exhausted. */
[[nodiscard]] uint16_t *sharpe_cast_shadows (const SharpeTerrain *terrain,
                                             SharpeSun sun);

/* Returns the visible fraction of the sky on the terrain's grid, with an apron
 * of 1. The result's data is nullptr if memory is exhausted. */
[[nodiscard]] SharpePlane
sharpe_compute_sky_view (const SharpeTerrain *terrain);
