/* Interpolates the missing samples of a height map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Solves Laplace's equation in the voids by cascadic multigrid (Bornemann and
 * Deuflhard): the solution at half the resolution is the initial value for
 * Gauss-Seidel sweeps. */

#include "void-fill.h"

#include <math.h>
#include <stdlib.h>

/* Sweeps at full resolution. They double at each coarser level. */
static constexpr int MIN_SWEEP_COUNT = 16;
static constexpr int MAX_SWEEP_COUNT = 256;

/* Consecutive void samples [begin, end) of row y. */
typedef struct
{
  int y;
  int begin;
  int end;
} Span;

/* Returns the number of spans, and stores them unless spans is nullptr. */
static size_t
find_spans (SharpePlane heights, Span *spans)
{
  size_t count = 0;

  for (int y = 0; y < heights.height; y++)
    {
      const float *row = sharpe_plane_get_row (heights, y);

      for (int x = 0; x < heights.width; x++)
        if (isnan (row[x]))
          {
            int begin = x;

            while (x < heights.width && isnan (row[x]))
              x++;
            if (spans != nullptr)
              spans[count] = (Span){ y, begin, x };
            count++;
          }
    }
  return count;
}

/* x and y are clamped to the plane. */
static float
get_sample (SharpePlane plane, int x, int y)
{
  x = x < 0 ? 0 : x < plane.width ? x : plane.width - 1;
  y = y < 0 ? 0 : y < plane.height ? y : plane.height - 1;
  return plane.data[y * plane.stride + x];
}

/* Averages the valid samples of each 2 x 2 block; NaN if there are none. */
static void
downsample (SharpePlane fine, SharpePlane coarse)
{
  for (int y = 0; y < coarse.height; y++)
    for (int x = 0; x < coarse.width; x++)
      {
        float sum = 0;
        int count = 0;

        for (int n = 0; n < 4; n++)
          {
            float sample = get_sample (fine, 2 * x + n % 2, 2 * y + n / 2);

            sum += isnan (sample) ? 0 : sample;
            count += !isnan (sample);
          }
        sharpe_plane_get_row (coarse, y)[x] = count > 0 ? sum / count : NAN;
      }
}

/* Interpolates coarse bilinearly into span. */
static void
upsample_span (SharpePlane coarse, SharpePlane fine, Span span)
{
  int y0 = span.y / 2;
  int y1 = y0 + (span.y % 2 ? 1 : -1);

  for (int x = span.begin; x < span.end; x++)
    {
      int x0 = x / 2;
      int x1 = x0 + (x % 2 ? 1 : -1);

      sharpe_plane_get_row (fine, span.y)[x]
          = (9 * get_sample (coarse, x0, y0) + 3 * get_sample (coarse, x1, y0)
             + 3 * get_sample (coarse, x0, y1) + get_sample (coarse, x1, y1))
            / 16;
    }
}

/* Relaxes every second sample of span, which keeps the updates independent. */
static void
relax_span (SharpePlane heights, Span span, int parity)
{
  int last = heights.width - 1;
  float *row = sharpe_plane_get_row (heights, span.y);
  const float *above = span.y > 0 ? row - heights.stride : row;
  const float *below = span.y < heights.height - 1 ? row + heights.stride : row;

  for (int x = span.begin + (span.begin + span.y + parity) % 2; x < span.end;
       x += 2)
    row[x]
        = 0.25F
          * ((row[x - (x > 0)] + row[x + (x < last)]) + (above[x] + below[x]));
}

/* The recursion is as deep as the logarithm of the longer side. */
static bool
fill_level (SharpePlane heights, int sweep_count) // NOLINT(misc-no-recursion)
{
  size_t span_count = find_spans (heights, nullptr);

  if (span_count == 0)
    return true;
  assert (heights.width > 1 || heights.height > 1);

  Span *spans = calloc (span_count, sizeof *spans);
  SharpePlane coarse = sharpe_plane_allocate ((heights.width + 1) / 2,
                                              (heights.height + 1) / 2, 0);
  bool succeeded = spans != nullptr && coarse.data != nullptr;

  if (succeeded)
    {
      downsample (heights, coarse);
      succeeded
          = fill_level (coarse, sweep_count < MAX_SWEEP_COUNT ? 2 * sweep_count
                                                              : sweep_count);
    }
  if (succeeded)
    {
      find_spans (heights, spans);
      for (size_t n = 0; n < span_count; n++)
        upsample_span (coarse, heights, spans[n]);
      for (int pass = 0; pass < 2 * sweep_count; pass++)
        for (size_t n = 0; n < span_count; n++)
          relax_span (heights, spans[n], pass % 2);
    }
  sharpe_plane_free (&coarse);
  free (spans);
  return succeeded;
}

bool
sharpe_fill_voids (SharpePlane heights)
{
  return fill_level (heights, MIN_SWEEP_COUNT);
}
