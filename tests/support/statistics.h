/* Measures of pictures. All channels count alike.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "image.h"

double mean (const Image *image);
double deviation (const Image *image);

/* The value that this share of all values lies below. */
double quantile (const Image *image, double fraction);

/* Both ends are included. */
double get_fraction_between (const Image *image, double low, double high);

/* The root mean square of the differences. */
double distance (const Image *a, const Image *b);

double correlation (const Image *a, const Image *b);

/* The distance to the same picture moved by (x, y), neither negative. */
double step_size (const Image *image, int x, int y);

/* The size of the second differences, which creases and stairs raise. */
double roughness (const Image *image);
