/* Interpolates the missing samples of a height map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/plane.h"

/* Replaces each NaN of heights with a smooth surface that meets the samples
 * around it and stays within their range. At least one sample must be finite.
 * Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_fill_voids (SharpePlane heights);
