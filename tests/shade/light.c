/* sharpe:shade's maps of shape and light, against plain computations.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

/* Generators compute their apron, where a filter has to extrapolate. */
static void
test_generator_agreement (void)
{
  const char *generator = "sharpe:fbm-terrain width=150 height=110 scale=90";
  const char *settings = "depth=40 sea-level=0.4 light-angle=20 "
                         "light-elevation=50 normal-format=directx";
  GeglRectangle interior = AREA (1, 1, 148, 108);
  g_autoptr (Image) heights = render (AREA (0, 0, 150, 110), "%s", generator);

  foreach (seabed, LIST ("false", "true"))
    foreach (map, LIST ("relief", "normal", "slope"))
      {
        g_autoptr (Image) expected = render (interior, "%s %s map=%s seabed=%s",
                                             generator, settings, map, seabed);
        g_autoptr (Image) whole
            = shade (heights, "%s map=%s seabed=%s", settings, map, seabed);
        g_autoptr (Image) actual = image_crop (whole, interior);

        check_close (actual, expected, 2e-5);
      }
}

static double
get_ramp_height (double u, double)
{
  return u;
}

static void
test_ramp_slope (void)
{
  g_autoptr (Image) heights = create_heights (100, 400, get_ramp_height);
  g_autoptr (Image) meters = image_mix (heights, 3000, heights, 0);
  g_autoptr (Image) explicit = shade (heights, "map=slope depth=100");
  g_autoptr (Image) scaled = shade (meters, "map=slope depth=%.9f", 1 / 30.0);
  g_autoptr (Image) automatic = shade (heights, "map=slope");

  check_between (explicit, get_fraction_between (explicit, 0.4999, 0.5001), 1,
                 1);
  check_close (scaled, explicit, 1e-4);
  check_between (automatic, tan (mean (automatic) * G_PI_2), 0.199, 0.201);
}

static double
sample_periodic (const Image *heights, double x, double y)
{
  double sum = 0;

  for (int n = 0; n < 4; n++)
    {
      int column = (int)floor (x) + n % 2;
      int row = (int)floor (y) + n / 2;

      sum += (1 - fabs (x - column)) * (1 - fabs (y - row))
             * *pixel (heights,
                       (column + 8 * heights->area.width) % heights->area.width,
                       (row + 8 * heights->area.height) % heights->area.height);
    }
  return sum;
}

typedef struct
{
  double angle; /* in degrees, as light-angle */
  double depth;
  double length;
  bool wraps[2];
} Ray;

/* Returns the elevation of the horizon from pixel (x, y), in degrees. */
static double
march_ray (const Image *heights, int x, int y, Ray ray)
{
  double dx = cos (ray.angle * G_PI / 180);
  double dy = -sin (ray.angle * G_PI / 180);
  double tangent = 0;

  for (int step = 1; step <= ray.length; step++)
    {
      double u = x + dx * step;
      double v = y + dy * step;

      if ((!ray.wraps[0] && (u < -1e-6 || u > heights->area.width - 0.999))
          || (!ray.wraps[1] && (v < -1e-6 || v > heights->area.height - 0.999)))
        break;
      tangent = fmax (tangent,
                      (sample_periodic (heights, u, v) - *pixel (heights, x, y))
                          * ray.depth / step);
    }
  return atan (tangent) * 180 / G_PI;
}

/* Returns the fraction of actual's interior that is not within tolerance of the
 * range of expected's 3 x 3 neighborhood. */
static double
get_displaced_fraction (const Image *actual, const Image *expected,
                        double tolerance)
{
  int count = 0;

  for (int y = 1; y < actual->area.height - 1; y++)
    for (int x = 1; x < actual->area.width - 1; x++)
      {
        float min = 1;
        float max = 0;

        for (int n = 0; n < 9; n++)
          {
            min = fminf (min, *pixel (expected, x + n % 3 - 1, y + n / 3 - 1));
            max = fmaxf (max, *pixel (expected, x + n % 3 - 1, y + n / 3 - 1));
          }
        count += *pixel (actual, x, y) < min - tolerance
                 || *pixel (actual, x, y) > max + tolerance;
      }
  return (double)count / actual->count;
}

static void
test_shadow_ray_march (void)
{
  for (int n = 0; n < get_case_count (16); n++)
    {
      /* Over 256 pixels, a side takes more than one task. */
      int long_side = random_int (260, 300);
      g_autoptr (Image) heights
          = n % 3 ? create_hills (long_side, 60) : create_hills (60, long_side);
      g_autoptr (Image) expected = image_copy (heights);
      double elevation = random_int (15, 30);
      int size = n % 2 * 12;
      Ray ray = { n < 8 ? n * 45 : random_int (0, 359),
                  50,
                  50 / tan ((elevation - 0.5 * size) * G_PI / 180),
                  { n & 2, n & 4 } };
      g_autoptr (Image) actual = shade (
          heights,
          "map=shadow depth=%g light-angle=%g light-elevation=%g light-size=%d "
          "tileable=%s tile-axes=%s",
          ray.depth, ray.angle, elevation, size, n & 6 ? "true" : "false",
          (n & 6) == 6 ? "both"
          : n & 2      ? "x"
                       : "y");

      for (int y = 0; y < heights->area.height; y++)
        for (int x = 0; x < heights->area.width; x++)
          {
            double margin = elevation - march_ray (heights, x, y, ray);

            *pixel (expected, x, y)
                = CLAMP (0.5 + margin / (size + 1e-9), 0, 1);
          }
      check_between (expected, mean (expected), 0.2, 0.9);
      check_between (actual, get_displaced_fraction (actual, expected, 0.1), 0,
                     0.004);
      check_between (actual, mean (actual) - mean (expected), -0.02, 0.02);
    }
}

static void
test_occlusion_ray_march (void)
{
  g_autoptr (Image) heights = create_hills (160, 160);
  g_autoptr (Image) actual
      = shade (heights, "map=occlusion depth=40 tileable=true");
  g_autoptr (Image) expected = image_copy (heights);

  for (int y = 0; y < 160; y++)
    for (int x = 0; x < 160; x++)
      {
        *pixel (expected, x, y) = 1;
        for (int angle = 0; angle < 360; angle += 30)
          *pixel (expected, x, y)
              -= sin (march_ray (heights, x, y,
                                 (Ray){ angle, 40, 10, { true, true } })
                      * G_PI / 180)
                 / 12;
      }
  check_between (expected, deviation (expected), 0.05, 1);
  check_between (actual, distance (actual, expected), 0, 0.022);
}

static double
get_wave_height (double u, double)
{
  return 0.5 + 0.4 * cos (8 * G_PI * u);
}

static void
test_curvature_sign (void)
{
  g_autoptr (Image) heights = create_heights (128, 128, get_wave_height);
  g_autoptr (Image) curvature = shade (heights, "map=curvature tileable=true");

  check_between (curvature, correlation (curvature, heights), 0.98, 1);
  check_between (curvature, mean (curvature), 0.499, 0.501);
}

static double
get_dome_height (double u, double v)
{
  return 0.2 + 0.1 * u
         + 0.1 * exp (-12 * (pow (u - 0.5, 2) + pow (v - 0.5, 2)));
}

/* The steps of the rounded dome are 4 to 40 pixels wide. */
static void
test_8_bit_terraces (void)
{
  g_autoptr (Image) heights = create_heights (400, 400, get_dome_height);
  g_autoptr (Image) expected = shade (heights, "map=slope depth=600");

  foreach (format, LIST ("Y' u8", "R'G'B'A u8", "Y' u16"))
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();

      for (gsize n = 0; n < heights->count; n++)
        heights->values[n] = roundf (heights->values[n] * 255) / 255;

      GeglNode *node = create_shade_node (graph, heights, format);

      set_properties (node, "map=slope depth=600");
      g_autoptr (Image) actual = render_node (node, heights->area, 0);

      check_between (actual, distance (actual, expected) / mean (expected), 0,
                     0.12);
      check_between (actual, step_size (actual, 1, 0), 0, 0.006);
    }
}

/* The x of a point on the unit sphere, whose gradient is sqrt (1 - x * x). */
static double
get_sphere_x (double u, double v)
{
  return sin (G_PI * v) * cos (2 * G_PI * u);
}

static double
get_sphere_height (double u, double v)
{
  return 0.5 + 0.4 * get_sphere_x (u, v);
}

static double
get_sphere_slope (double u, double v)
{
  double radius = 128 / G_PI;

  return atan (100 * 0.4 / radius * sqrt (1 - pow (get_sphere_x (u, v), 2)))
         / G_PI_2;
}

static void
test_sphere_slope (void)
{
  g_autoptr (Image) heights = create_heights (256, 128, get_sphere_height);
  g_autoptr (Image) expected = create_heights (256, 128, get_sphere_slope);
  g_autoptr (Image) actual
      = shade (heights, "map=slope depth=100 projection=equirectangular");

  check_close (actual, expected, 0.03);
  check_mostly_close (actual, expected, 0.002, 0.05);
}

/* Noise that is white in the image is ever finer towards the poles. */
static void
test_polar_streaks (void)
{
  g_autoptr (Image) heights = create_heights (256, 128, get_sphere_height);

  for (gsize n = 0; n < heights->count; n++)
    heights->values[n] = random_double (0.49, 0.51);

  g_autoptr (Image) slope
      = shade (heights, "map=slope depth=10 projection=equirectangular");
  double equator = get_area_mean (slope, AREA (0, 60, 256, 8), 0);

  check_between (slope, get_area_mean (slope, AREA (0, 0, 256, 4), 0) / equator,
                 0, 1.3);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_per_backend ("/shade/generator-agreement", test_generator_agreement);
  add_test ("/shade/ramp-slope", test_ramp_slope);
  add_test ("/shade/shadow-ray-march", test_shadow_ray_march);
  add_test_per_backend ("/shade/occlusion-ray-march", test_occlusion_ray_march);
  add_test ("/shade/curvature-sign", test_curvature_sign);
  add_test ("/shade/8-bit-terraces", test_8_bit_terraces);
  add_test ("/shade/sphere-slope", test_sphere_slope);
  add_test ("/shade/polar-streaks", test_polar_streaks);
  return run_tests ();
}
