/* The measures that tell real terrain from noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "morphometry.h"

#include "core/heightfield/flow.h"
#include "core/image/pyramid.h"
#include "executor.h"

/* Slopes are counted in bins of 1 / 64 octave, from 2^-32 per pixel. */
constexpr int BINS_PER_OCTAVE = 64;
constexpr int BIN_COUNT = 32 * BINS_PER_OCTAVE;

/* The octaves of drainage area, from 50 pixels up. */
constexpr int AREA_CLASS_COUNT = 24;

typedef struct
{
  int total;
  int counts[BIN_COUNT];
} Histogram;

typedef struct
{
  Histogram land;
  Histogram floors;
  Histogram area_classes[AREA_CLASS_COUNT];
} SlopeHistograms;

static SharpePlane
view_as_plane (const Image *image)
{
  return (SharpePlane){ image->values, image->area.width, image->area.height,
                        image->area.width, 0 };
}

static void
count_slope (Histogram *histogram, double slope)
{
  double bin = BIN_COUNT + BINS_PER_OCTAVE * log2 (slope);

  histogram->counts[(int)CLAMP (bin, 0, BIN_COUNT - 1)]++;
  histogram->total++;
}

/* Returns the median's logarithm to base 2, plus a constant. */
static double
get_median_octave (const Histogram *histogram)
{
  int bin = 0;

  for (int sum = 0; sum < histogram->total / 2; bin++)
    sum += histogram->counts[bin];
  return (double)bin / BINS_PER_OCTAVE;
}

/* Fits a line to the classes that hold enough pixels for a median. */
static double
fit_concavity (const Histogram classes[AREA_CLASS_COUNT])
{
  double count = 0;
  double x_sum = 0;
  double y_sum = 0;
  double xx_sum = 0;
  double xy_sum = 0;

  for (int x = 0; x < AREA_CLASS_COUNT; x++)
    if (classes[x].total >= 200)
      {
        double y = get_median_octave (&classes[x]);

        count++;
        x_sum += x;
        y_sum += y;
        xx_sum += x * x;
        xy_sum += x * y;
      }
  return (x_sum * y_sum - count * xy_sum) / (count * xx_sum - x_sum * x_sum);
}

Morphometry
measure_morphometry (const Image *heights, SharpeEdgePolicy edges)
{
  int width = heights->area.width;
  SharpeFlow flow = sharpe_flow_allocate (width, heights->area.height, edges);
  g_autofree float *areas = g_new (float, flow.cell_count);
  g_autofree SlopeHistograms *slopes = g_new0 (SlopeHistograms, 1);
  Morphometry result = {};

  sharpe_flow_route (&flow, view_as_plane (heights), 0.0F);
  sharpe_flow_compute_area (&flow, areas);

  double relief = flow.filled[flow.order[flow.cell_count - 1]]
                  - MAX (flow.filled[flow.order[0]], 0);

  for (int cell = width; cell < flow.cell_count - width; cell++)
    {
      const float *height = heights->values + cell;

      if (*height <= 0 || cell % width == 0 || cell % width == width - 1)
        continue;

      double dx = height[1] - height[-1];
      double dy = height[width] - height[-width];
      double slope = hypot (dx, dy) / 2;

      result.ponded_fraction += flow.filled[cell] - *height > 0.001 * relief;
      result.fourfold_bias += cos (4 * atan2 (dy, dx));
      result.eightfold_bias += cos (8 * atan2 (dy, dx));
      count_slope (&slopes->land, slope);
      if (areas[cell] > 1000)
        count_slope (&slopes->floors, slope);
      if (areas[cell] >= 50)
        count_slope (&slopes->area_classes[ilogbf (areas[cell] / 50)], slope);
    }
  sharpe_flow_free (&flow);
  result.ponded_fraction /= slopes->land.total;
  result.fourfold_bias /= slopes->land.total;
  result.eightfold_bias /= slopes->land.total;
  result.concavity = fit_concavity (slopes->area_classes);
  result.floor_ratio = exp2 (get_median_octave (&slopes->floors)
                             - get_median_octave (&slopes->land));
  return result;
}

static Image *
resample_image (const Image *image, int width, int height, SharpeFilter filter)
{
  Image *result
      = image_new (image->operation_spec, AREA (0, 0, width, height), 1);

  g_assert_true (
      sharpe_plane_resample (view_as_plane (image), view_as_plane (result),
                             filter, (SharpeEdgePolicy){}, &serial_executor));
  return result;
}

Image *
resize_image (const Image *image, int width, int height)
{
  return resample_image (image, width, height, SHARPE_FILTER_CUBIC);
}

/* Two B-splines have a variance of 2 / 3 of their spacing squared. */
Image *
blur_image (const Image *image, double sigma)
{
  double spacing = sigma * sqrt (1.5);
  g_autoptr (Image) reduced = resample_image (
      image, lround (image->area.width / spacing),
      lround (image->area.height / spacing), SHARPE_FILTER_SPLINE);

  return resample_image (reduced, image->area.width, image->area.height,
                         SHARPE_FILTER_SPLINE);
}
