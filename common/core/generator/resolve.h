/* Adapts the user's parameters to the size of the image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/plane.h"
#include "params.h"

/* Turns the values of the properties into the input of sharpe_plan_init and
 * sharpe_measure_statistics. image is the default world. Unless reference_width
 * is 0, the sizes in params are those for an image of that width. */
void sharpe_resolve_params (SharpeRenderParams *params, SharpeRect image,
                            int reference_width);
