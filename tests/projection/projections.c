/* Noise on a sphere: its three projections show one undistorted planet.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

static constexpr int WIDTH = 384;
static constexpr int FACE_SIDE = WIDTH / 6;

/* In OpenGL's axes: y points north, and z to longitude 0. */
typedef struct
{
  double x, y, z;
} Direction;

/* Smooth enough at WIDTH to be resampled. */
static const char *const smooth_specs[] = {
  "sharpe:value scale=60 octaves=2",
  "sharpe:perlin scale=70 octaves=2 distortion=9 distortion-scale=90",
  "sharpe:perlin variant=surflet hash=fast32 scale=70 octaves=1 z=0.4",
  "sharpe:simplex scale=90 octaves=1 stretch=2 drift-x=20 z=1",
  "sharpe:cellular scale=50 smoothness=0.6",
  "sharpe:cellular scale=60 feature=edge smoothness=0.7 stretch=1.5",
  "sharpe:gabor scale=50 octaves=1",
  "sharpe:fbm-terrain scale=120 octaves=2 erosion=0 fractal=iq island=0.6",
  nullptr,
};

static Image *
render_world (const char *operation_spec, const char *projection, int width)
{
  g_autofree char *full_spec = g_strdup_printf (
      "%s projection=%s width=%d", operation_spec, projection, width);
  g_autoptr (GeglNode) node = create_node (nullptr, full_spec);

  return render_node (node, gegl_node_get_bounding_box (node), 0);
}

/* The table of cube map faces in the OpenGL specification. s and t are in
 * [-1, 1]. */
static Direction
get_cube_direction (int face, double s, double t)
{
  const Direction faces[] = { { 1, -t, -s }, { -1, -t, s }, { s, 1, t },
                              { s, -1, -t }, { s, -t, 1 },  { -s, -t, -1 } };

  return faces[face];
}

static double
sample_equirectangular (const Image *image, Direction direction, int channel)
{
  int width = image->area.width;
  int height = image->area.height;
  double x
      = (atan2 (direction.x, direction.z) / (2 * G_PI) + 1.5) * width - 0.5;
  double y = CLAMP (atan2 (hypot (direction.x, direction.z), direction.y) / G_PI
                            * height
                        - 0.5,
                    0, height - 1.001);
  double sum = 0;

  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 2; i++)
      sum += (1 - fabs (x - floor (x) - i)) * (1 - fabs (y - floor (y) - j))
             * pixel (image, ((int)x + i) % width, (int)y + j)[channel];
  return sum;
}

static void
test_default_sizes (void)
{
  const struct
  {
    const char *properties;
    int width, height;
  } cases[] = { { "projection=equirectangular width=600", 600, 300 },
                { "projection=equirectangular height=50", 100, 50 },
                { "projection=cube width=600", 600, 100 },
                { "projection=cube width=604", 600, 100 },
                { "projection=cube height=50", 300, 50 },
                { "projection=globe width=70", 70, 70 } };

  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autoptr (GeglNode) node = create_node (nullptr, "sharpe:perlin");

      set_properties (node, cases[n].properties);
      g_assert_cmpint (gegl_node_get_bounding_box (node).width, ==,
                       cases[n].width);
      g_assert_cmpint (gegl_node_get_bounding_box (node).height, ==,
                       cases[n].height);
    }
}

static void
test_poles_have_one_value (void)
{
  for (int n = get_case_count (60); n > 0; n--)
    {
      g_autofree char *start = generate_operation_spec (RANDOM_USUAL);
      g_autoptr (Image) image
          = render (AREA (0, 0, 48, 24),
                    "%s projection=equirectangular width=48 world-width=0 "
                    "world-height=0 offset-y=0",
                    start);
      int differing_count = 0;

      for (int y = 0; y < 24; y += 23)
        for (int x = 1; x < 48; x++)
          for (int c = 0; c < image->channels; c++)
            differing_count += pixel (image, x, y)[c] != pixel (image, 0, y)[c];
      check_between (image, differing_count, 0, 0);
    }
}

static void
test_date_line_is_seamless (void)
{
  foreach (operation_spec, smooth_specs)
    {
      g_autoptr (Image) world
          = render_world (operation_spec, "equirectangular", WIDTH);
      g_autoptr (Image) seam = render (AREA (0, 0, 2, WIDTH / 2),
                                       "%s offset-x=-1", world->operation_spec);
      g_autoptr (Image) east
          = image_crop (world, AREA (WIDTH - 1, 0, 1, WIDTH / 2));
      g_autoptr (Image) wrapped = image_crop (seam, AREA (0, 0, 1, WIDTH / 2));

      check_identical (east, wrapped);
      check_between (world, step_size (seam, 1, 0) / step_size (world, 1, 0), 0,
                     2.5);
    }
}

typedef struct
{
  double area, sum, sum_of_squares, slope_sum;
} ZoneStatistics;

static void
accumulate_zone (ZoneStatistics *zone, const Image *gray, const Image *slope,
                 int first_row, int row_count)
{
  for (int y = first_row; y < first_row + row_count; y++)
    for (int x = 0; x < gray->area.width; x++)
      {
        double area = sin ((y + 0.5) * G_PI / gray->area.height);
        double value = *pixel (gray, x, y);

        zone->area += area;
        zone->sum += area * value;
        zone->sum_of_squares += area * value * value;
        zone->slope_sum += area * *pixel (slope, x, y);
      }
}

static double
get_variance (ZoneStatistics zone)
{
  return zone.sum_of_squares / zone.area - pow (zone.sum / zone.area, 2);
}

/* The caps lie beyond 60 degrees, and the equatorial zone within 15. */
static void
test_polar_caps_match_equator (void)
{
  foreach (operation_spec,
           LIST ("sharpe:value octaves=2", "sharpe:perlin octaves=2",
                 "sharpe:simplex octaves=1 distortion=3 distortion-scale=20",
                 "sharpe:cellular", "sharpe:cellular feature=edge",
                 "sharpe:fbm-terrain octaves=3 gully-size=0.5 fractal=swiss"))
    {
      ZoneStatistics caps = {};
      ZoneStatistics equator = {};

      for (int seed = 0; seed < 20; seed++)
        {
          g_autofree char *gray_spec = g_strdup_printf (
              "%s scale=20 depth=5 seed=%d", operation_spec, seed);
          g_autofree char *slope_spec
              = g_strconcat (gray_spec, " map=slope", nullptr);
          g_autoptr (Image) gray
              = render_world (gray_spec, "equirectangular", 288);
          g_autoptr (Image) slope
              = render_world (slope_spec, "equirectangular", 288);

          accumulate_zone (&caps, gray, slope, 0, 24);
          accumulate_zone (&caps, gray, slope, 120, 24);
          accumulate_zone (&equator, gray, slope, 60, 24);
        }

      double variance_ratio = get_variance (caps) / get_variance (equator);
      double slope_ratio
          = caps.slope_sum / caps.area / (equator.slope_sum / equator.area);

      g_test_message ("%s: variance %.3f, slope %.3f", operation_spec,
                      variance_ratio, slope_ratio);
      g_assert_cmpfloat_with_epsilon (variance_ratio, 1, 0.15);
      g_assert_cmpfloat_with_epsilon (slope_ratio, 1, 0.15);
    }
}

/* At latitude 60 a pixel is half as wide as it is high. */
static void
test_slopes_use_spherical_distances (void)
{
  const int row = WIDTH / 12;
  g_autoptr (Image) gray
      = render_world ("sharpe:perlin scale=50 octaves=1 amplitude=0.8",
                      "equirectangular", WIDTH);
  g_autoptr (Image) normal = render_world (
      "sharpe:perlin scale=50 octaves=1 amplitude=0.8 depth=30 map=normal",
      "equirectangular", WIDTH);
  double pixel_width = sin ((row + 0.5) * 2 * G_PI / WIDTH);

  for (int x = 1; x < WIDTH - 1; x++)
    {
      const float *encoded = pixel (normal, x, row);
      double east = 30 * (*pixel (gray, x + 1, row) - *pixel (gray, x - 1, row))
                    / (2 * pixel_width);
      double south
          = 30 * (*pixel (gray, x, row + 1) - *pixel (gray, x, row - 1)) / 2;

      g_assert_cmpfloat_with_epsilon ((0.5 - encoded[0]) / (encoded[2] - 0.5),
                                      east, 0.01);
      g_assert_cmpfloat_with_epsilon ((encoded[1] - 0.5) / (encoded[2] - 0.5),
                                      south, 0.01);
    }
}

static void
check_cube_against_equirectangular (const char *operation_spec,
                                    double tolerance,
                                    double max_outlier_fraction)
{
  g_autoptr (Image) world
      = render_world (operation_spec, "equirectangular", WIDTH);
  g_autoptr (Image) cube = render_world (operation_spec, "cube", WIDTH);
  g_autoptr (Image) expected = image_copy (cube);

  for (int y = 0; y < FACE_SIDE; y++)
    for (int x = 0; x < WIDTH; x++)
      for (int c = 0; c < cube->channels; c++)
        pixel (expected, x, y)[c] = (float)sample_equirectangular (
            world,
            get_cube_direction (x / FACE_SIDE,
                                (x % FACE_SIDE + 0.5) * 2 / FACE_SIDE - 1,
                                (y + 0.5) * 2 / FACE_SIDE - 1),
            c);
  check_mostly_close (cube, expected, tolerance, max_outlier_fraction);
}

/* Every pixel is compared, so the faces also join at all twelve edges. */
static void
test_cube_shows_same_planet (void)
{
  foreach (operation_spec, smooth_specs)
    check_cube_against_equirectangular (operation_spec, 0.04, 0);
  check_cube_against_equirectangular (
      "sharpe:perlin scale=70 octaves=1 depth=20 map=slope", 0.03, 0.001);
  /* East and south are undefined at the two poles. */
  check_cube_against_equirectangular (
      "sharpe:perlin scale=70 octaves=1 depth=20 map=normal", 0.03, 0.001);
}

static void
check_globe_against_equirectangular (const char *operation_spec,
                                     double longitude, double latitude)
{
  g_autofree char *turned_spec = g_strdup_printf (
      "%s longitude=%g latitude=%g", operation_spec, longitude, latitude);
  g_autoptr (Image) world
      = render_world (operation_spec, "equirectangular", WIDTH);
  g_autoptr (Image) globe = render_world (turned_spec, "globe", WIDTH);
  g_autoptr (Image) actual = image_get_channel (globe, 0);
  g_autoptr (Image) expected = image_copy (actual);
  double a = longitude * G_PI / 180;
  double b = latitude * G_PI / 180;

  for (int y = 0; y < WIDTH; y += 3)
    for (int x = 0; x < WIDTH; x += 3)
      {
        double right = (x + 0.5) * 2 / WIDTH - 1;
        double up = 1 - (y + 0.5) * 2 / WIDTH;
        double outward = sqrt (fmax (1 - right * right - up * up, 0));
        double equatorial = outward * cos (b) - up * sin (b);
        Direction direction = { right * cos (a) + equatorial * sin (a),
                                up * cos (b) + outward * sin (b),
                                equatorial * cos (a) - right * sin (a) };

        if (outward > 0.25)
          *pixel (expected, x, y)
              = (float)sample_equirectangular (world, direction, 0);
      }
  check_mostly_close (actual, expected, 0.04, 0.0001);
}

static void
test_globe_shows_same_planet (void)
{
  foreach (operation_spec, smooth_specs)
    check_globe_against_equirectangular (operation_spec, random_int (-180, 180),
                                         random_int (-90, 90));
  check_globe_against_equirectangular (
      "sharpe:perlin scale=70 octaves=1 depth=20 map=slope", 40, 25);
}

static void
test_globe_has_antialiased_rim (void)
{
  g_autoptr (Image) globe
      = render_world ("sharpe:perlin map=color", "globe", 100);
  g_autoptr (Image) alpha = image_get_channel (globe, 3);

  check_between (alpha, mean (alpha), G_PI / 4 - 0.002, G_PI / 4 + 0.002);
  check_between (alpha, get_fraction_between (alpha, 0.05, 0.95) * 100 / G_PI,
                 0.7, 1.1);
  for (int c = 0; c < 4; c++)
    g_assert_cmpfloat (pixel (globe, 0, 0)[c], ==, 0);
}

static void
test_globe_is_lit (void)
{
  g_autoptr (Image) globe = render_world (
      "sharpe:perlin map=color amplitude=0 light-angle=180 light-elevation=0",
      "globe", 100);

  g_assert_cmpfloat (pixel (globe, 10, 50)[0], >, 8 * pixel (globe, 90, 50)[0]);
}

static void
test_animation (void)
{
  foreach (operation, list_generators ())
    {
      const GeglRectangle area = { 0, 0, 64, 32 };
      const char *format = "%s projection=equirectangular width=64 scale=12 "
                           "octaves=2 loop=3 drift-x=%d z=%g";
      g_autoptr (Image) first = render (area, format, operation, 0, 0.0);
      g_autoptr (Image) middle = render (area, format, operation, 0, 1.5);
      g_autoptr (Image) last = render (area, format, operation, 0, 2.998);
      g_autoptr (Image) next = render (area, format, operation, 0, 3.0);
      g_autoptr (Image) spun = render (area, format, operation, 5, 2.998);

      check_identical (first, next);
      check_between (last, correlation (first, last), 0.97, 1);
      check_between (spun, correlation (first, spun), 0.95, 1);
      check_between (middle, correlation (first, middle), -0.7, 0.7);
    }
}

static void
test_chunks_join (void)
{
  foreach (projection, LIST ("equirectangular", "cube", "globe"))
    foreach (operation_spec,
             LIST ("sharpe:simplex scale=150",
                   "sharpe:fbm-terrain map=color scale=90 sea-level=0.5"))
      {
        g_autoptr (Image) world
            = render_world (operation_spec, projection, WIDTH);
        GeglRectangle part = random_rectangle (world->area);
        g_autoptr (Image) expected = image_crop (world, part);
        g_autoptr (Image) chunk
            = render (AREA (0, 0, part.width, part.height),
                      "%s projection=%s world-width=%d width=%d height=%d "
                      "offset-x=%d offset-y=%d",
                      operation_spec, projection, WIDTH, part.width,
                      part.height, part.x, part.y);

        check_identical (chunk, expected);
      }
}

static void
test_interpolation_error (void)
{
  for (int n = get_case_count (60); n > 0; n--)
    {
      const char *noise = pick_random_item (
          LIST ("sharpe:value", "sharpe:perlin",
                "sharpe:perlin variant=surflet", "sharpe:simplex"));
      g_autofree char *operation_spec = g_strdup_printf (
          "%s projection=equirectangular width=4096 scale=%d octaves=%d "
          "fractal=%s seed=%d",
          noise,
          random_int (0, 1) ? 64 << random_int (0, 3) : random_int (40, 900),
          random_int (1, 8), pick_random_item (LIST ("fbm", "ridged")), n);
      GeglRectangle area
          = { random_int (0, 3900), random_int (0, 1900), 150, 100 };
      g_autoptr (Image) actual = render (area, "%s", operation_spec);

      g_setenv ("SHARPE_DISABLE_FAST_PATHS", "1", TRUE);
      g_autoptr (Image) expected = render (area, "%s", operation_spec);
      g_unsetenv ("SHARPE_DISABLE_FAST_PATHS");
      check_close (actual, expected, 3e-4);
    }
}

static void
test_planet_has_climate_zones (void)
{
  for (int seed = 0; seed < 4; seed++)
    {
      g_autofree char *operation_spec
          = g_strdup_printf ("sharpe:fbm-terrain map=color scale=90 depth=20 "
                             "sea-level=0.5 seed=%d",
                             seed);
      g_autoptr (Image) planet
          = render_world (operation_spec, "equirectangular", WIDTH);
      g_autoptr (Image) blue = image_get_channel (planet, 2);
      g_autoptr (Image) arctic = image_crop (blue, AREA (0, 0, WIDTH, 6));
      g_autoptr (Image) tropics = image_crop (blue, AREA (0, 72, WIDTH, 48));

      check_between (arctic, get_fraction_between (arctic, 0.8, 1), 0.7, 1);
      check_between (tropics, get_fraction_between (tropics, 0.8, 1), 0, 0.05);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/default-sizes", test_default_sizes);
  add_test_per_backend ("/poles", test_poles_have_one_value);
  add_test_per_backend ("/date-line", test_date_line_is_seamless);
  add_test ("/polar-caps", test_polar_caps_match_equator);
  add_test ("/slopes", test_slopes_use_spherical_distances);
  add_test_per_backend ("/cube", test_cube_shows_same_planet);
  add_test ("/globe/same-planet", test_globe_shows_same_planet);
  add_test ("/globe/rim", test_globe_has_antialiased_rim);
  add_test ("/globe/light", test_globe_is_lit);
  add_test ("/animation", test_animation);
  add_test_per_backend ("/chunks", test_chunks_join);
  add_test_per_backend ("/interpolation", test_interpolation_error);
  add_test ("/climate", test_planet_has_climate_zones);
  return run_tests ();
}
