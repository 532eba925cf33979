/* A generator's properties, prepared for rendering an image or sprite sheet.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "generator.h"

/* The members create_plan and render of a generator's SharpeSourceInfo. options
 * is a SharpeGeneratorParams. */
void *sharpe_create_generator_plan (const void *options, GeglRectangle image,
                                    int level);
void sharpe_render_generator_plan (GeglOperation *operation, const void *plan,
                                   const SharpeRequest *request);
