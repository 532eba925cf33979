/* Inputs for sharpe:erode, and the means to run it on them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "support.h"

typedef enum
{
  INPUT_NOISE,       /* fractal noise without sea */
  INPUT_SOFT_SKETCH, /* an airbrushed island with a range, in 8 bits */
  INPUT_HARD_SKETCH, /* the same with a hard brush */
  INPUT_KIND_COUNT
} InputKind;

/* Returns the same picture at every size. */
Image *create_input (InputKind kind, int width, int height);

/* Returns a node in graph whose output is heights, in the babl format. */
GeglNode *create_source (GeglNode *graph, const Image *heights,
                         const char *format);

/* Returns a sharpe:erode node in graph. heights has one channel, or two with
 * alpha. */
GeglNode *create_erode_node (GeglNode *graph, const Image *heights);

/* Formats the assignments to sharpe:erode's properties as printf does. */
Image *erode (const Image *heights, const char *assignments, ...)
    G_GNUC_PRINTF (2, 3);
