/* The measures that tell real terrain from noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "support.h"

#include "core/image/plane.h"

/* Of the land, which is above 0. */
typedef struct
{
  /* The fraction that filling the depressions raises by 0.1% of the relief. */
  double ponded_fraction;

  /* Minus the exponent of the median slope against the drainage area, from 50
   * pixels up. */
  double concavity;

  /* The median slope where over 1000 pixels drain, over that of all land. */
  double floor_ratio;

  /* The means of cos (4 a) and cos (8 a), where a is the aspect. They are 0
   * unless slopes prefer the axes or the diagonals. */
  double fourfold_bias;
  double eightfold_bias;
} Morphometry;

Morphometry measure_morphometry (const Image *heights, SharpeEdgePolicy edges);

/* Returns image, filtered to width x height. */
Image *resize_image (const Image *image, int width, int height);

/* Returns image, blurred with a standard deviation of about sigma pixels. */
Image *blur_image (const Image *image, double sigma);
