/* A perspective view of a scene, with sky and haze.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "scene.h"

/* Draws the scene's color map as its camera sees it. The image replaces
 * scene->ground, at 10 bits per channel. Returns false if memory is exhausted.
 */
[[nodiscard]] bool sharpe_render_perspective (SharpeScene *scene);

/* Writes rect of that image as packed rows of sRGB. */
void sharpe_read_perspective (const SharpeScene *scene, SharpeRect rect,
                              float *pixels);
