/* How the size of the image affects the pattern: tiles and reference-width.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#define ISOTROPIC_SPECS                                                        \
  LIST ("sharpe:perlin", "sharpe:simplex", "sharpe:value", "sharpe:cellular",  \
        "sharpe:fbm-terrain", "sharpe:gabor anisotropy=0",                     \
        "sharpe:perlin distortion=40")

/* Returns the width of features over their height, averaged over seeds. */
static double
measure_aspect_ratio (const char *spec, int width, int height)
{
  double x_step = 0;
  double y_step = 0;

  for (int seed = 0; seed < 4; seed++)
    {
      g_autoptr (Image) tile
          = render (AREA (0, 0, width, height),
                    "%s tileable=true width=%d height=%d seed=%d", spec, width,
                    height, seed);

      x_step += step_size (tile, 4, 0);
      y_step += step_size (tile, 0, 4);
    }
  return y_step / x_step;
}

static void
test_narrow_tile_keeps_proportions (void)
{
  static const int sizes[][2] = { { 1024, 256 }, { 96, 1000 }, { 700, 48 } };

  foreach (spec, ISOTROPIC_SPECS)
    for (size_t n = 0; n < G_N_ELEMENTS (sizes); n++)
      {
        double ratio = measure_aspect_ratio (spec, sizes[n][0], sizes[n][1]);

        check (ratio > 1 / 1.5 && ratio < 1.5, "aspect ratio %g at %d x %d: %s",
               ratio, sizes[n][0], sizes[n][1], spec);
      }
}

static void
test_single_axis_keeps_proportions (void)
{
  foreach (axes, LIST ("x", "y"))
    {
      g_autofree char *spec
          = g_strdup_printf ("sharpe:simplex scale=900 tile-axes=%s", axes);
      double ratio = measure_aspect_ratio (spec, 256, 256);

      check (ratio > 1 / 1.5 && ratio < 1.5, "aspect ratio %g: %s", ratio,
             spec);
    }
}

/* A stretch that the tile is too short for leaves the other axis as it is. */
static void
test_long_stretch_keeps_its_height (void)
{
  GeglRectangle area = { 0, 0, 128, 128 };
  g_autoptr (Image) expected
      = render (area, "sharpe:perlin tileable=true width=128 scale=16 "
                      "octaves=1 stretch=4 map=raw");
  g_autoptr (Image) actual
      = render (area, "%s stretch=50", expected->operation_spec);

  check_identical (actual, expected);
}

static void
test_tile_axes_select_the_wrap (void)
{
  foreach (spec,
           expand_enum_values (list_generators (), LIST ("variant", "basis")))
    for (int axis = 0; axis < 2; axis++)
      {
        g_autoptr (Image) tile = render (
            AREA (-1, -1, 82, 82),
            "%s scale=9 octaves=2 distortion=2 distortion-scale=20 "
            "tileable=true world-width=80 world-height=80 tile-axes=%c",
            spec, "xy"[axis]);
        g_autoptr (Image) shifted = render (tile->area, "%s offset-%c=-0.001",
                                            tile->operation_spec, "xy"[axis]);
        g_autoptr (Image) next = render (tile->area, "%s offset-%c=80",
                                         tile->operation_spec, "xy"[axis]);
        g_autoptr (Image) unrelated = render (tile->area, "%s offset-%c=80",
                                              tile->operation_spec, "yx"[axis]);

        check_identical (tile, next);
        check_close (tile, shifted, 0.02); /* no jump at the wrap */
        check_between (unrelated, correlation (tile, unrelated), -0.5, 0.5);
      }
}

/* Renders spec at 3 times the size of area, and returns the pixels whose
 * centers are those of area's. */
static Image *
render_enlarged (GeglRectangle area, const char *spec)
{
  g_autoptr (Image) large
      = render (AREA (0, 0, 3 * area.width, 3 * area.height),
                "%s width=%d height=%d reference-width=%d", spec,
                3 * area.width, 3 * area.height, area.width);
  Image *samples = image_new (large->operation_spec, area, large->channels);

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      memcpy (pixel (samples, x, y), pixel (large, 3 * x + 1, 3 * y + 1),
              large->channels * sizeof (float));
  return samples;
}

static void
test_reference_width_keeps_the_image (void)
{
  foreach (spec,
           LIST ("sharpe:perlin distortion=9 distortion-scale=30 offset-x=17.5",
                 "sharpe:simplex tileable=true world-width=72 offset-y=-1000",
                 "sharpe:value drift-x=11 drift-y=-7 z=0.6 angle=30",
                 "sharpe:cellular feature=edge", "sharpe:gabor",
                 "sharpe:fbm-terrain terraces=6 sea-level=0.3 gully-size=0.6"))
    {
      g_autoptr (Image) expected
          = render (AREA (0, 0, 96, 64),
                    "%s scale=24 octaves=3 width=96 height=64", spec);
      g_autoptr (Image) unscaled = render (
          expected->area, "%s reference-width=96", expected->operation_spec);
      g_autoptr (Image) actual
          = render_enlarged (expected->area, expected->operation_spec);

      check_identical (unscaled, expected);
      check_close (actual, expected, 1e-3);
    }
}

static void
test_reference_width_keeps_the_island (void)
{
  g_autoptr (Image) expected
      = render (AREA (0, 0, 192, 192), "sharpe:fbm-terrain width=192 scale=75 "
                                       "island=1 sea-level=0.25 map=water");
  g_autoptr (Image) actual
      = render_enlarged (expected->area, expected->operation_spec);

  check_between (expected, mean (expected), 0.1, 0.9);
  check_mostly_close (actual, expected, 0, 0.01);
}

static void
test_reference_width_scales_depth_and_cracks (void)
{
  foreach (spec, LIST ("sharpe:perlin map=normal octaves=1",
                       "sharpe:cellular map=color feature=cell crack-width=5"))
    {
      g_autoptr (Image) expected
          = render (AREA (0, 0, 128, 128), "%s scale=48 width=128", spec);
      g_autoptr (Image) actual
          = render_enlarged (expected->area, expected->operation_spec);

      check_mostly_close (actual, expected, 0.01, 0.08);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/tile/narrow", test_narrow_tile_keeps_proportions);
  add_test ("/tile/single-axis", test_single_axis_keeps_proportions);
  add_test ("/tile/long-stretch", test_long_stretch_keeps_its_height);
  add_test ("/tile/axes", test_tile_axes_select_the_wrap);
  add_test ("/reference-width/same-image",
            test_reference_width_keeps_the_image);
  add_test ("/reference-width/same-island",
            test_reference_width_keeps_the_island);
  add_test ("/reference-width/same-shading",
            test_reference_width_scales_depth_and_cracks);
  return run_tests ();
}
