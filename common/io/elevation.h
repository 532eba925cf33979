/* Turns the samples of a file into one height for each pixel.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "raster.h"

/* What the channels of a color raster mean. */
typedef enum : guint8
{
  SHARPE_COLORS_AUTO, /* one of the tile encodings if it fits, else luma */
  SHARPE_COLORS_LUMA,
  SHARPE_COLORS_TERRARIUM, /* 256 R + G + B / 256 - 32768 meters */
  SHARPE_COLORS_MAPBOX     /* (65536 R + 256 G + B) / 10 - 10000 meters */
} SharpeColorEncoding;

typedef struct
{
  double min;
  double max;
} SharpeHeightRange;

/* Rec. 709 luma weights. They sum to 65536, so that a gray keeps its number. */
constexpr guint32 SHARPE_LUMA_WEIGHTS[] = { 13933, 46871, 4732 };

static inline float
sharpe_compute_luma (const float *rgb)
{
  const guint32 *weights = SHARPE_LUMA_WEIGHTS;

  return (float)(((double)rgb[0] * weights[0] + (double)rgb[1] * weights[1]
                  + (double)rgb[2] * weights[2])
                 / 65536);
}

/* How far rounding and conversions may take a height outside [0, 1]. */
constexpr double SHARPE_HEIGHT_TOLERANCE = 1e-3;

/* Reduces raster to one channel without voids, and sets *range to the samples
 * that stand for black and white: the bounds of the sample type for an image,
 * and the lowest and highest sample for elevations. */
[[nodiscard]] bool sharpe_decode_heights (SharpeRaster *raster,
                                          SharpeColorEncoding encoding,
                                          SharpeHeightRange *range,
                                          GError **error);
