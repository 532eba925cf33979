/* Plans noise on a sphere.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "plan.h"

/* Returns a projection's natural width over its height. */
int sharpe_get_aspect_ratio (SharpeProjection projection);

/* Returns the image's pixels per pixel of the planet, whose equator is
 * world_width of those long in every projection. */
double sharpe_get_sphere_magnification (const SharpeRenderParams *params);

/* Returns params without all that only a plane has, so that planning them as a
 * plane gives the sphere's octaves. */
SharpeRenderParams sharpe_flatten_params (const SharpeRenderParams *params);

/* Moves plan, which was built from sharpe_flatten_params (params), onto the
 * sphere. */
void sharpe_wrap_plan_on_sphere (SharpePlan *plan,
                                 const SharpeRenderParams *params);
