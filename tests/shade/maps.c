/* sharpe:shade's colors, and what holds for all of its maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

#define ALL_MAPS                                                               \
  LIST ("color", "relief", "normal", "slope", "curvature", "shadow",           \
        "occlusion", "flow", "water", "splat", "perspective", "albedo")

/* Returns random assignments to sharpe:shade's properties. */
static char *
generate_settings (const char *const *excluded)
{
  g_autofree char *spec
      = generate_spec_for ("sharpe:shade", RANDOM_USUAL, excluded);

  return g_strconcat ("seed=1", spec + strlen ("sharpe:shade"), nullptr);
}

/* An offset also moves the image against the buffer's tiles. */
static void
test_thread_and_tile_independence (void)
{
  g_autoptr (Image) large = create_hills (1230, 1010);

  foreach (map, ALL_MAPS)
    {
      g_autoptr (Image) heights
          = g_str_equal (map, "color")
                ? image_copy (large)
                : create_hills (random_int (270, 400), 300);
      g_autofree char *settings = generate_settings (LIST ("map"));

      use_threads (1);
      g_autoptr (Image) expected = shade (heights, "%s map=%s", settings, map);

      use_threads (random_int (2, 7));
      heights->area.x = random_int (-999, 999);
      heights->area.y = random_int (-999, 999);
      g_autoptr (Image) actual = shade (heights, "%s map=%s", settings, map);

      actual->area = expected->area;
      check_identical (actual, expected);
      check_between (actual, get_fraction_between (actual, 0, 1), 1, 1);
    }
}

static void
test_history_independence (void)
{
  g_autoptr (Image) heights = create_hills (120, 90);
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GString) history = g_string_new ("seed=0");
  GeglNode *node = create_shade_node (graph, heights, "Y' float");

  foreach (change,
           LIST ("seed=1", "light-angle=10", "depth=40", "rivers=0.8",
                 "sea-level=0.3", "lakes=0.1", "map=flow", "map=perspective",
                 "tileable=true", "tile-axes=x", "tile-axes=y", "map=shadow",
                 "depth=20", "map=color", "projection=equirectangular"))
    {
      set_properties (node, change);
      g_string_append_printf (history, " %s", change);

      g_autoptr (Image) actual = render_node (node, heights->area, 0);
      g_autoptr (Image) expected = shade (heights, "%s", history->str);

      check_identical (actual, expected);
    }
}

static void
test_backend_agreement (void)
{
  g_autoptr (Image) heights = create_hills (1301, 1003);
  g_autoptr (Image) actual = shade (heights, "sea-level=0.35 rivers=0 lakes=0");

  g_unsetenv ("SHARPE_BACKEND");
  g_autoptr (Image) expected
      = shade (heights, "sea-level=0.35 rivers=0 lakes=0");

  check_mostly_close (actual, expected, 0.01, 0.002);
}

/* Returns the root mean square difference across the left or the top edge, over
 * that across the neighboring rows or columns. */
static double
measure_seam (const Image *image, int axis)
{
  int width = image->area.width;
  int height = image->area.height;
  g_autoptr (Image) rolled = roll_image (image, width - 3, height - 3);
  g_autoptr (Image) seam = image_crop (rolled, axis ? AREA (0, 2, width, 2)
                                                    : AREA (2, 0, 2, height));
  g_autoptr (Image) band = image_crop (rolled, axis ? AREA (0, 0, width, 6)
                                                    : AREA (0, 0, 6, height));

  return step_size (seam, !axis, axis) / step_size (band, !axis, axis);
}

static void
test_seams (void)
{
  g_autoptr (Image) heights = create_hills (400, 360);

  foreach (map, LIST ("color", "normal", "shadow", "occlusion", "splat"))
    foreach (axes, LIST ("both", "x", "y"))
      {
        g_autoptr (Image) image = shade (
            heights,
            "map=%s depth=120 sea-level=0.3 tileable=true tile-axes=%s", map,
            axes);

        for (int axis = 0; axis < 2; axis++)
          if (axes[0] != "yx"[axis])
            check_between (image, measure_seam (image, axis), 0.5, 1.35);
          else if (g_str_equal (map, "color"))
            check_between (image, measure_seam (image, axis), 1.35, 3);
      }
}

static void
test_degenerate_input (void)
{
  const GeglRectangle areas[] = {
    { 0, 0, 1, 1 }, { 5, -3, 1, 40 }, { 0, 0, 700, 1 }, { 0, 0, 33, 20 }
  };
  const float values[] = { 0, 0.5F, 1, NAN, -INFINITY, 3e38F, -3e38F };

  foreach (map, ALL_MAPS)
    for (gsize a = 0; a < G_N_ELEMENTS (areas); a++)
      for (gsize v = 0; v < G_N_ELEMENTS (values); v++)
        {
          g_autoptr (Image) heights = image_new ("flat", areas[a], 1);
          g_autofree char *settings = generate_settings (LIST ("map"));

          for (gsize n = 0; n < heights->count; n++)
            heights->values[n] = v >= 3 && n % 3 == 1 ? 0.7F : values[v];

          g_autoptr (Image) image = shade (heights, "%s map=%s", settings, map);

          check_between (image, get_fraction_between (image, -1e-6, 1 + 1e-6),
                         1, 1);
        }
}

static double
get_plain_height (double, double)
{
  return 0.4;
}

static void
test_open_plain (void)
{
  g_autoptr (Image) heights = create_heights (80, 60, get_plain_height);

  foreach (map, LIST ("shadow", "occlusion"))
    {
      g_autoptr (Image) image = shade (heights, "map=%s", map);

      check_between (image, quantile (image, 0), 0.9999, 1);
    }
}

static void
test_splat_sums (void)
{
  for (int n = 0; n < get_case_count (12); n++)
    {
      g_autoptr (Image) heights = create_hills (90, 70);
      g_autofree char *settings = generate_settings (LIST ("map"));
      g_autoptr (Image) splat = shade (heights, "%s map=splat", settings);
      g_autoptr (Image) sums = image_copy (heights);

      for (gsize index = 0; index < sums->count; index++)
        {
          const float *weights = splat->values + 4 * index;

          sums->values[index]
              = weights[0] + weights[1] + weights[2] + weights[3];
        }
      g_assert_cmpint (splat->channels, ==, 4);
      check_between (splat, get_fraction_between (splat, 0, 1), 1, 1);
      check_between (splat, get_fraction_between (sums, 0.99999, 1.00001), 1,
                     1);
    }
}

/* From the left: sea, a plain, a cliff and a summit plateau. */
static double
get_profile_height (double u, double)
{
  return CLAMP (0.2 * (u - 0.2), 0, 0.1) + CLAMP (12 * (u - 0.7), 0, 0.9);
}

static void
test_splat_channels (void)
{
  g_autoptr (Image) heights = create_heights (400, 200, get_profile_height);
  g_autoptr (Image) splat = shade (heights, "map=splat rivers=0 depth=60");
  const int columns[] = { 20, 180, 288, 360 };

  for (int channel = 0; channel < 4; channel++)
    check_between (
        splat,
        get_area_mean (splat, AREA (columns[channel], 0, 4, 200), channel), 0.9,
        1);
}

static void
test_albedo_is_unlit (void)
{
  g_autoptr (Image) heights = create_hills (90, 70);

  foreach (palette, LIST ("natural", "desert", "arctic", "atlas", "parchment"))
    foreach (map, LIST ("albedo", "color"))
      {
        g_autoptr (Image) a
            = shade (heights, "map=%s palette=%s", map, palette);
        g_autoptr (Image) b = shade (
            heights, "map=%s palette=%s light-angle=300", map, palette);

        if (g_str_equal (map, "albedo"))
          check_identical (a, b);
        else
          check_between (a, distance (a, b), 0.02, 1);
      }
}

static void
test_edited_color (void)
{
  g_autoptr (Image) heights = create_heights (200, 100, get_profile_height);

  foreach (palette, LIST ("natural", "desert", "atlas"))
    {
      g_autoptr (Image) edited = shade (
          heights, "map=albedo palette=%s deep-water-color=#ff0000", palette);
      g_autoptr (Image) plain
          = shade (heights, "map=albedo palette=%s", palette);

      check_between (
          edited, pixel (edited, 0, 50)[0] - pixel (edited, 0, 50)[2], 0.5, 1);
      check_between (
          edited, pixel (edited, 190, 50)[0] - pixel (plain, 190, 50)[0], 0, 0);
    }
}

static double
get_ramp_height (double u, double)
{
  return u;
}

static void
test_contours (void)
{
  g_autoptr (Image) heights = create_heights (405, 20, get_ramp_height);
  g_autoptr (Image) lined
      = shade (heights, "palette=atlas rivers=0 contours=10");
  g_autoptr (Image) plain
      = shade (heights, "palette=atlas rivers=0 contours=0");

  for (int x = 10; x < 395; x++)
    {
      double offset = fabs (remainder (x + 0.5, 40.5));
      double ink = pixel (plain, x, 10)[1] - pixel (lined, x, 10)[1];

      if (offset <= 0.5)
        check_between (lined, ink, 0.02, 1);
      else if (offset >= 1.5)
        check_between (lined, ink, 0, 0);
    }
}

/* An island east of the center. */
static double
get_island_height (double u, double v)
{
  return fmax (0.5 - 4 * hypot (u - 0.75, v - 0.5), 0);
}

/* Returns the mean x of the pixels that are redder than they are blue. */
static double
locate_land (const Image *view)
{
  double sum = 0;
  int count = 0;

  for (int y = 0; y < view->area.height; y++)
    for (int x = 0; x < view->area.width; x++)
      if (pixel (view, x, y)[0] > pixel (view, x, y)[2] + 0.05F)
        {
          sum += x;
          count++;
        }
  return sum / count / view->area.width;
}

static void
test_perspective (void)
{
  g_autoptr (Image) heights = create_heights (200, 200, get_island_height);
  const char *settings = "map=perspective palette=desert";
  g_autoptr (Image) south = shade (heights, "%s view-angle=270", settings);
  g_autoptr (Image) north = shade (heights, "%s view-angle=90", settings);
  g_autoptr (Image) clear
      = shade (heights, "%s view-angle=90 haze=0", settings);
  GeglRectangle distant_sea = AREA (0, 65, 200, 10);

  check_between (south, locate_land (south), 0.68, 0.8);
  check_between (north, locate_land (north), 0.2, 0.32);
  check_between (north, get_area_mean (north, AREA (0, 0, 200, 30), 2), 0.75,
                 1);
  check_between (north, get_area_mean (north, AREA (0, 180, 200, 20), 2), 0,
                 0.5);
  check_between (north,
                 get_area_mean (north, distant_sea, 2)
                     - get_area_mean (clear, distant_sea, 2),
                 0.1, 1);
}

/* A low continent from pole to pole. */
static double
get_continent_height (double u, double)
{
  return fmax (0.06 * sin (2 * G_PI * u), 0);
}

static void
test_climate_by_latitude (void)
{
  g_autoptr (Image) heights = create_heights (360, 180, get_continent_height);
  g_autoptr (Image) splat
      = shade (heights, "map=splat projection=equirectangular");
  const struct
  {
    int latitude;
    int channel;
  } zones[] = { { 0, 1 }, { 24, 0 }, { 54, 1 }, { 84, 3 } };

  for (gsize n = 0; n < 2 * G_N_ELEMENTS (zones); n++)
    {
      int y = 88 + zones[n / 2].latitude * (n % 2 ? 1 : -1);

      check_between (
          splat,
          get_area_mean (splat, AREA (20, y, 80, 4), zones[n / 2].channel), 0.7,
          1);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/shade/thread-and-tile-independence",
            test_thread_and_tile_independence);
  add_test ("/shade/history-independence", test_history_independence);
  add_test_per_backend ("/shade/backend-agreement", test_backend_agreement);
  add_test ("/shade/seams", test_seams);
  add_test ("/shade/degenerate-input", test_degenerate_input);
  add_test ("/shade/open-plain", test_open_plain);
  add_test ("/shade/splat-sums", test_splat_sums);
  add_test ("/shade/splat-channels", test_splat_channels);
  add_test ("/shade/albedo-is-unlit", test_albedo_is_unlit);
  add_test ("/shade/edited-color", test_edited_color);
  add_test ("/shade/contours", test_contours);
  add_test ("/shade/perspective", test_perspective);
  add_test ("/shade/climate-by-latitude", test_climate_by_latitude);
  return run_tests ();
}
