/* Blurs one period of a periodic image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/plane.h"

/* Returns a new plane with a wrapped apron of 1: source under a tent filter
 * whose radii are in samples. Its data is nullptr if memory is exhausted. */
[[nodiscard]] SharpePlane
sharpe_blur_periodic (SharpePlane source, double x_radius, double y_radius);
