/* Restores smooth slopes from heights that were rounded to 8 bits.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/parallel.h"
#include "core/image/plane.h"

/* Tells whether every sample is a multiple of 1 / 255 in [0, 1]. */
bool sharpe_has_8_bit_heights (SharpePlane heights);

/* Tells whether most neighboring samples above 0 are equal. Heights from an
 * 8-bit image have such terraces unless a filter has removed them. */
bool sharpe_has_terraces (SharpePlane heights);

/* Replaces heights, which need an apron, with a smooth surface that differs
 * from them by less than 1 / 255. No sample changes its sign, or leaves 0.
 * Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_dequantize (SharpePlane heights,
                                      SharpeEdgePolicy edges,
                                      const SharpeExecutor *executor);
