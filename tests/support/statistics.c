/* Measures of pictures.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "statistics.h"

#include <math.h>

double
mean (const Image *image)
{
  double sum = 0;

  for (gsize n = 0; n < image->count; n++)
    sum += image->values[n];
  return sum / image->count;
}

static double
covariance (const Image *a, const Image *b)
{
  double mean_a = mean (a);
  double mean_b = mean (b);
  double sum = 0;

  for (gsize n = 0; n < a->count; n++)
    sum += (a->values[n] - mean_a) * (b->values[n] - mean_b);
  return sum / a->count;
}

double
deviation (const Image *image)
{
  return sqrt (covariance (image, image));
}

double
correlation (const Image *a, const Image *b)
{
  return covariance (a, b) / (deviation (a) * deviation (b));
}

double
get_fraction_between (const Image *image, double low, double high)
{
  gsize count = 0;

  for (gsize n = 0; n < image->count; n++)
    count += (image->values[n] >= low) & (image->values[n] <= high);
  return (double)count / image->count;
}

/* Bisects, which is quicker than sorting, to a millionth of the range. */
double
quantile (const Image *image, double fraction)
{
  float low = INFINITY;
  float high = -INFINITY;

  for (gsize n = 0; n < image->count; n++)
    {
      low = MIN (low, image->values[n]);
      high = MAX (high, image->values[n]);
    }
  for (int n = 0; n < 20; n++)
    {
      float middle = (low + high) / 2;

      if (get_fraction_between (image, -INFINITY, middle) < fraction)
        low = middle;
      else
        high = middle;
    }
  return high;
}

double
distance (const Image *a, const Image *b)
{
  double sum = 0;

  for (gsize n = 0; n < a->count; n++)
    {
      double difference = (double)a->values[n] - b->values[n];

      sum += difference * difference;
    }
  return sqrt (sum / a->count);
}

double
step_size (const Image *image, int x, int y)
{
  int width = image->area.width - x;
  int height = image->area.height - y;
  g_autoptr (Image) here = image_crop (image, AREA (0, 0, width, height));
  g_autoptr (Image) next = image_crop (image, AREA (x, y, width, height));

  return distance (here, next);
}

double
roughness (const Image *image)
{
  GeglRectangle area = { 0, 0, image->area.width - 1, image->area.height - 1 };
  g_autoptr (Image) here = image_crop (image, area);
  g_autoptr (Image) next
      = image_crop (image, AREA (1, 1, area.width, area.height));
  g_autoptr (Image) slope = image_mix (next, 1, here, -1);

  return step_size (slope, 1, 1);
}
