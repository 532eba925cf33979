/* Selects the depressions of a drainage network that hold lakes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "flow.h"
#include "terrain.h"

/* The level of a cell without a lake: below every height. */
constexpr float SHARPE_NO_LAKE = -1.0F;

typedef struct
{
  const SharpeFlow *flow;
  SharpePlane routed_heights; /* those that flow was routed on */
  SharpePlane mean_heights;   /* which a lake's depth is measured against */
  float *discharges;          /* in cells of full rainfall */

  float min_depth; /* at a lake's deepest cell */
  float min_area;  /* in cells */

  /* The discharge that a lake needs per cell, or it dries up. */
  float evaporation;

  /* The discharges below a lake are raised to this, to give it an outlet. */
  float min_outflow;
} SharpeLakeParams;

/* Sets each cell of levels to the height of its lake's spill point, or to
 * SHARPE_NO_LAKE. Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_find_lakes (const SharpeLakeParams *params,
                                      SharpePlane levels);
