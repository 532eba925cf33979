/* sharpe:erode on tiles, cylinders and planets.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"
#include "morphometry.h"

/* Returns the mean difference across the edge where the axis wraps, over that
 * between the lines beside it. */
static double
measure_seam (const Image *image, int axis)
{
  int length = axis == 0 ? image->area.width : image->area.height;
  int line_count = (int)image->count / length;
  ptrdiff_t step = axis == 0 ? 1 : image->area.width;
  double across = 0;
  double beside = 0;

  for (int n = 0; n < line_count; n++)
    {
      const float *first
          = axis == 0 ? pixel (image, 0, n) : pixel (image, n, 0);
      const float *last = first + (length - 1) * step;

      across += fabsf (*first - *last);
      beside
          += (fabsf (first[step] - *first) + fabsf (last[-step] - *last)) / 2;
    }
  return across / beside;
}

static void
test_tileable (void)
{
  g_autoptr (Image) input
      = render (AREA (0, 0, 500, 400), "sharpe:fbm-terrain erosion=0 scale=250 "
                                       "tileable=true width=500 height=400");

  foreach (axes, LIST ("both", "x", "y"))
    {
      g_autoptr (Image) result
          = erode (input, "tileable=true tile-axes=%s", axes);
      const bool wraps[] = { *axes != 'y', *axes != 'x' };
      SharpeEdgePolicy edges
          = { wraps[0] ? SHARPE_EDGE_WRAP : SHARPE_EDGE_CLAMP,
              wraps[1] ? SHARPE_EDGE_WRAP : SHARPE_EDGE_CLAMP };

      for (int axis = 0; axis < 2; axis++)
        check_between (result, measure_seam (result, axis),
                       wraps[axis] ? 0.8 : 3, wraps[axis] ? 1.25 : INFINITY);
      check_between (
          result, measure_morphometry (result, edges).ponded_fraction, 0, 0.01);
      check_between (result, correlation (input, result), 0.75, 1);
    }
}

/* Returns the mean slope along the parallels, over that along the meridians,
 * from 3 to 14 degrees from the poles. Streaks raise it. */
static double
measure_polar_anisotropy (const Image *image)
{
  int width = image->area.width;
  int height = image->area.height;
  double zonal = 0;
  double meridional = 0;

  for (int y = 0; y < height - 1; y++)
    {
      double cell_width = sin (G_PI * (y + 0.5) / height);
      int step = (int)lround (1 / cell_width);

      for (int x = 0; x < width && cell_width > 0.05 && cell_width < 0.25; x++)
        {
          float center = *pixel (image, x, y);

          zonal += fabsf (*pixel (image, (x + step) % width, y) - center)
                   / (step * cell_width);
          meridional += fabsf (*pixel (image, x, y + 1) - center);
        }
    }
  return zonal / meridional;
}

static void
test_planet (void)
{
  g_autoptr (Image) input = render (AREA (0, 0, 1024, 512),
                                    "sharpe:simplex projection=equirectangular "
                                    "width=1024 scale=160 octaves=4");
  g_autoptr (Image) result
      = erode (input, "projection=equirectangular sea-level=0.3");

  check_between (result, measure_seam (result, 0), 0.8, 1.25);
  check_between (result, measure_polar_anisotropy (result), 0.7, 1.3);
  check_between (result, correlation (input, result), 0.9, 1);
  for (int y = 0; y < 512; y += 511)
    {
      g_autoptr (Image) pole = image_crop (result, AREA (0, y, 1024, 1));

      check_between (result, deviation (pole), 0, 0.01);
    }
  for (gsize n = 0; n < result->count; n++)
    result->values[n] -= 0.3F;
  check_between (
      result,
      measure_morphometry (
          result, (SharpeEdgePolicy){ SHARPE_EDGE_WRAP, SHARPE_EDGE_POLE })
          .ponded_fraction,
      0, 0.01);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/erode/tileable", test_tileable);
  add_test ("/erode/planet", test_planet);
  return run_tests ();
}
