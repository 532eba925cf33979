/* Height maps for testing sharpe:shade, and the means to shade them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "support.h"

/* Returns the height at (u, v), the center of a pixel in (0, 1) x (0, 1). */
typedef double HeightFunc (double u, double v);

Image *create_heights (int width, int height, HeightFunc *function);

/* Returns seamless random hills in [0, 1]. */
Image *create_hills (int width, int height);

/* Returns image, rotated so that pixel (dx, dy) is the first. */
Image *roll_image (const Image *image, int dx, int dy);

/* Returns a sharpe:shade node in graph. Its input is heights, which has one
 * channel or two with alpha, stored in the given babl format. */
GeglNode *create_shade_node (GeglNode *graph, const Image *heights,
                             const char *format);

/* Formats the assignments to sharpe:shade's properties as printf does. */
Image *shade (const Image *heights, const char *assignments, ...)
    G_GNUC_PRINTF (2, 3);

double get_area_mean (const Image *image, GeglRectangle area, int channel);
