/* The mathematics: reference values, fractals, placement and derivatives.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "oracle.h"
#include "support.h"

#define SMALL_AREA AREA (-40, -30, 96, 64)

#define SMOOTH_BASES                                                           \
  LIST ("sharpe:perlin", "sharpe:perlin variant=surflet", "sharpe:simplex",    \
        "sharpe:value")

/* Each image has a pixel with x = y = z, where corners tie. */
static void
test_simplex_is_its_sum (void)
{
  static const double z_values[] = { 0, 1.5, -0.5, 68.5, 69 };

  for (gsize n = 0; n < G_N_ELEMENTS (z_values); n++)
    foreach (path, LIST ("angle=0", "angle=360"))
      {
        double z = z_values[n];
        GeglRectangle area = { 8 * z - 16, 8 * z - 16, 32, 32 };
        g_autoptr (Image) actual = render (
            area,
            "sharpe:simplex hash=fast32 map=raw octaves=1 scale=8 z=%g %s", z,
            path);
        g_autoptr (Image) expected = image_copy (actual);

        for (int y = 0; y < area.height; y++)
          for (int x = 0; x < area.width; x++)
            *pixel (expected, x, y) = compute_simplex (
                (Point){ (area.x + x) / 8.0, (area.y + y) / 8.0, z });
        check_close (actual, expected, 1e-4);
      }
}

static void
test_simplex_slopes_where_corners_tie (void)
{
  static const double positions[] = { 0, 1.5, -0.5, 68.5, 69 };
  const double step = 1e-5;

  for (gsize n = 0; n < G_N_ELEMENTS (positions); n++)
    {
      double coordinate = positions[n];
      g_autoptr (Image) actual = render (
          AREA (8 * coordinate, 8 * coordinate, 1, 1),
          "sharpe:simplex hash=fast32 map=gradient octaves=1 scale=8 z=%g",
          coordinate);
      g_autoptr (Image) expected = image_copy (actual);

      for (int axis = 0; axis < 3; axis++)
        {
          Point ahead = { coordinate + step * (axis == 0),
                          coordinate + step * (axis == 1),
                          coordinate + step * (axis == 2) };

          pixel (expected, 0, 0)[axis]
              = (compute_simplex (ahead)
                 - compute_simplex (
                     (Point){ coordinate, coordinate, coordinate }))
                / step;
        }
      check_close (actual, expected, 5e-4);
    }
}

static double
compute_term (const char *operation_spec, double n)
{
  if (strstr (operation_spec, "billow"))
    return 2 * fabs (n) - 1;
  return strstr (operation_spec, "ridged") ? 1 - 2 * fabs (n) : n;
}

/* Under fast32 every octave is the first one, only finer. */
static void
check_octaves_add_up (const char *spec, const char *fbm_assignment)
{
  g_autoptr (Image) actual
      = render (SMALL_AREA,
                "%s hash=fast32 map=raw scale=90 z=0.25 octaves=3.25 "
                "lacunarity=3 persistence=0.75 amplitude=-2 bias=5",
                spec);
  g_autoptr (Image) expected = image_copy (actual);

  for (int n = 0; n < 4; n++)
    {
      double weight = pow (0.75, n) * (n == 3 ? 0.25 : 1);
      g_autoptr (Image) octave = render (
          SMALL_AREA, "%s %s hash=fast32 map=raw scale=%.9g z=%g octaves=1",
          spec, fbm_assignment, 90 / pow (3, n), 0.25 * pow (3, n));

      for (gsize i = 0; i < octave->count; i++)
        expected->values[i]
            = (n == 0 ? 5 : expected->values[i])
              - 2 * weight * compute_term (spec, octave->values[i]);
    }
  check_mostly_close (actual, expected, 1e-4,
                      strstr (spec, "=cell") ? 0.001 : 0);
}

static void
test_octaves_add_up (void)
{
  foreach (spec, expand_enum_values (SMOOTH_BASES, LIST ("fractal")))
    check_octaves_add_up (spec, "fractal=fbm");
  foreach (spec, expand_enum_values (LIST ("sharpe:cellular"),
                                     LIST ("variant", "feature")))
    check_octaves_add_up (spec, "");
}

static void
test_fractional_octaves_have_no_jump (void)
{
  foreach (spec, list_noise_variants ())
    {
      g_autoptr (Image) whole = render (SMALL_AREA, "%s octaves=4", spec);
      g_autoptr (Image) less = render (SMALL_AREA, "%s octaves=3.9999", spec);
      g_autoptr (Image) more = render (SMALL_AREA, "%s octaves=4.0001", spec);

      check_close (whole, less, 1e-3);
      check_close (whole, more, 1e-3);
    }
}

static Image *
render_second_octave (const char *spec, double cell_size, const char *antialias)
{
  g_autoptr (Image) one = render (SMALL_AREA, "%s map=raw octaves=1 scale=%g",
                                  spec, 2 * cell_size);
  g_autoptr (Image) two
      = render (SMALL_AREA, "%s map=raw octaves=2 scale=%g antialias=%s", spec,
                2 * cell_size, antialias);

  return image_mix (two, 1, one, -1);
}

static void
test_antialias_fades_to_the_mean (void)
{
  foreach (spec, expand_enum_values (LIST ("sharpe:perlin", "sharpe:simplex",
                                           "sharpe:value", "sharpe:cellular"),
                                     LIST ("variant", "fractal")))
    {
      g_autoptr (Image) sharp = render_second_octave (spec, 2, "false");
      g_autoptr (Image) unfaded = render_second_octave (spec, 2, "true");
      g_autoptr (Image) full = render_second_octave (spec, 1.51, "false");
      g_autoptr (Image) half = render_second_octave (spec, 1.51, "true");
      g_autoptr (Image) faded = render_second_octave (spec, 1, "true");

      check_close (unfaded, sharp, 1e-6);
      check_between (half, deviation (half) / deviation (full), 0.45, 0.55);
      check_between (faded, deviation (faded), 0, 1e-6);
      check_between (half, mean (half) - mean (full), -0.02, 0.02);
      check_between (faded, mean (faded) - mean (full), -0.03, 0.03);
    }
}

static void
test_stretch_widens (void)
{
  foreach (spec, expand_enum_values (list_generators (), LIST ("variant")))
    {
      const char *plain = strstr (spec, "terrain") ? "erosion=0" : "";
      g_autoptr (Image) unstretched = render (
          AREA (0, 0, 40, 40), "%s %s map=raw scale=32 octaves=3", spec, plain);
      g_autoptr (Image) wide
          = render (AREA (0, 0, 120, 40),
                    "%s %s map=raw scale=32 octaves=3 stretch=3", spec, plain);
      g_autoptr (Image) thinned = image_copy (unstretched);

      for (gsize n = 0; n < thinned->count; n++)
        thinned->values[n] = wide->values[3 * n];
      check_close (thinned, unstretched, 1e-4);
    }
}

/* What lay to the right of the origin comes to lie above it. The slight
 * meanders of eroded land stay where they are. */
static void
test_angle_rotates_counterclockwise (void)
{
  GeglRectangle area = { -20, -20, 41, 41 };

  foreach (spec, list_noise_variants ())
    {
      g_autoptr (Image) unrotated
          = render (area, "%s scale=64 octaves=4 stretch=2 %s", spec,
                    strstr (spec, "terrain") ? "erosion=0" : "");
      g_autoptr (Image) rotated
          = render (area, "%s angle=90", unrotated->operation_spec);
      g_autoptr (Image) expected = image_copy (unrotated);

      for (int y = 0; y < 41; y++)
        for (int x = 0; x < 41; x++)
          *pixel (expected, y, 40 - x) = *pixel (unrotated, x, y);
      check_close (rotated, expected, 1e-3);
    }
}

/* A step of 1/2048 is 1/8 pixel. |n| has no derivative at 0. */
static void
check_gradient (const char *spec, const char *extra)
{
  g_autofree char *operation_spec = g_strdup_printf (
      "%s scale=256 octaves=2.5 amplitude=-0.75 bias=0.5 z=0.25 %s", spec,
      extra);
  g_autoptr (Image) gradient
      = render (SMALL_AREA, "%s map=gradient", operation_spec);
  const char *const *before
      = LIST ("offset-x=-0.125", "offset-y=-0.125", "z=0.24951171875");
  const char *const *after
      = LIST ("offset-x=0.125", "offset-y=0.125", "z=0.25048828125");

  for (int a = 0; a < 3; a++)
    {
      g_autoptr (Image) low
          = render (SMALL_AREA, "%s map=raw %s", operation_spec, before[a]);
      g_autoptr (Image) high
          = render (SMALL_AREA, "%s map=raw %s", operation_spec, after[a]);
      g_autoptr (Image) expected = image_mix (high, 1024, low, -1024);
      g_autoptr (Image) actual = image_get_channel (gradient, a);

      check_mostly_close (actual, expected, 0.005 + 0.005 * deviation (actual),
                          strstr (spec, "fbm") ? 0 : 0.04);
    }
}

static void
test_gradient_is_the_derivative (void)
{
  foreach (spec, expand_enum_values (SMOOTH_BASES, LIST ("fractal", "hash")))
    foreach (extra, LIST ("", "angle=33 stretch=1.7 lacunarity=2.17",
                          "tileable=true world-width=1000 world-height=300",
                          "loop=1.3", "distortion=40",
                          "distortion=60 distortion-scale=300 angle=-70",
                          "distortion=30 stretch=0.6 tileable=true loop=2.6"))
      check_gradient (spec, extra);
}

static void
test_bases_stay_within_one (void)
{
  foreach (spec, expand_enum_values (SMOOTH_BASES, LIST ("hash")))
    {
      g_autoptr (Image) image = render (
          AREA (0, 0, 400, 400), "%s map=raw octaves=1 scale=2.37 z=0.4", spec);

      check_between (image, get_fraction_between (image, -1.0001, 1.0001), 1,
                     1);
      check_between (image, mean (image), -0.05, 0.05);
    }
}

/* XCF files store floats. */
static void
test_numbers_count_as_floats (void)
{
  GeglRectangle distant_area = { 100000000, 0, 32, 32 };
  g_autoptr (Image) typed
      = render (distant_area,
                "sharpe:perlin scale=100.1 lacunarity=2.17 angle=0.3 z=0.1");
  g_autoptr (Image) reopened = render (
      distant_area,
      "sharpe:perlin scale=%.17g lacunarity=%.17g angle=%.17g z=%.17g", 100.1F,
      2.17F, 0.3F, 0.1F);

  check_identical (typed, reopened);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_per_backend ("/references", check_references);
  add_test_per_backend ("/simplex-is-its-sum", test_simplex_is_its_sum);
  add_test_per_backend ("/simplex/slopes-at-ties",
                        test_simplex_slopes_where_corners_tie);
  add_test_per_backend ("/octaves-add-up", test_octaves_add_up);
  add_test_per_backend ("/gradient", test_gradient_is_the_derivative);
  add_test ("/fractional-octaves", test_fractional_octaves_have_no_jump);
  add_test ("/antialias", test_antialias_fades_to_the_mean);
  add_test ("/stretch", test_stretch_widens);
  add_test ("/angle", test_angle_rotates_counterclockwise);
  add_test ("/bases-stay-within-one", test_bases_stay_within_one);
  add_test ("/numbers-count-as-floats", test_numbers_count_as_floats);
  return run_tests ();
}
