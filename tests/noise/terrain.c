/* Erosion, sea, islands, terraces and masks.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#define TERRAINS                                                               \
  expand_enum_values (LIST ("sharpe:fbm-terrain"), LIST ("basis", "fractal"))
#define LAND "sharpe:fbm-terrain scale=96 depth=40 seed=3"
#define MAP_AREA AREA (0, 0, 256, 256)

static void
test_erosion_is_continuous_at_zero (void)
{
  GeglRectangle area = { 0, 0, 128, 128 };

  foreach (spec, TERRAINS)
    {
      g_autoptr (Image) typical = render (area, "%s map=raw scale=64", spec);
      g_autoptr (Image) none
          = render (area, "%s erosion=0", typical->operation_spec);
      g_autoptr (Image) slight
          = render (area, "%s erosion=1e-6", typical->operation_spec);

      check_close (slight, none, 1e-3);
      check_between (typical, distance (typical, none) / deviation (none), 0.03,
                     0.8);
    }
}

/* Over a small step a continuous function is nearly linear, but a jump is not.
 */
static void
test_erosion_has_no_jumps (void)
{
  foreach (spec,
           expand_enum_values (LIST ("sharpe:fbm-terrain"), LIST ("basis")))
    {
      g_autoptr (Image) here
          = render (MAP_AREA, "%s scale=64 octaves=4 erosion=1", spec);
      g_autoptr (Image) before
          = render (MAP_AREA, "%s offset-x=-0.00390625 offset-y=-0.00390625",
                    here->operation_spec);
      g_autoptr (Image) after
          = render (MAP_AREA, "%s offset-x=0.00390625 offset-y=0.00390625",
                    here->operation_spec);
      g_autoptr (Image) between = image_mix (before, 0.5, after, 0.5);

      check_close (here, between, 0.002);
    }
}

/* Heights change little along a gully, and much across it. */
static void
test_gullies_run_downhill (void)
{
  GeglRectangle area = { 0, 0, 384, 384 };
  g_autoptr (Image) hills
      = render (area, "sharpe:fbm-terrain map=raw scale=128 "
                      "gully-size=0.1 octaves=1 erosion=0");
  g_autoptr (Image) eroded
      = render (area, "%s erosion=0.3", hills->operation_spec);
  g_autoptr (Image) gullies = image_mix (eroded, 1, hills, -1);
  double along = 0;
  double across = 0;

  for (int y = 1; y < area.height - 1; y++)
    for (int x = 1; x < area.width - 1; x++)
      {
        const float *hill = pixel (hills, x, y);
        const float *gully = pixel (gullies, x, y);
        double hill_gradient[2]
            = { hill[1] - hill[-1], hill[area.width] - hill[-area.width] };
        double gully_gradient[2]
            = { gully[1] - gully[-1], gully[area.width] - gully[-area.width] };

        along += fabs (hill_gradient[0] * gully_gradient[0]
                       + hill_gradient[1] * gully_gradient[1]);
        across += fabs (hill_gradient[0] * gully_gradient[1]
                        - hill_gradient[1] * gully_gradient[0]);
      }
  check_between (gullies, across / along, 1.3, 100);
}

/* With antialiasing, gullies finer than the pixels would alias. */
static void
test_fine_gullies_fade (void)
{
  g_autoptr (Image) faded
      = render (MAP_AREA, LAND " gully-size=0.02 erosion=1 octaves=3");
  g_autoptr (Image) aliased
      = render (MAP_AREA, "%s antialias=false", faded->operation_spec);

  check_between (faded, roughness (faded) / roughness (aliased), 0, 0.7);
}

static void
test_sea_floods_the_lowlands (void)
{
  g_autoptr (Image) dry = render (MAP_AREA, LAND);
  g_autoptr (Image) dry_raw = render (MAP_AREA, LAND " map=raw");
  g_autoptr (Image) flooded = render (MAP_AREA, LAND " sea-level=0.4375");
  g_autoptr (Image) raw
      = render (MAP_AREA, "%s map=raw", flooded->operation_spec);
  g_autoptr (Image) seabed
      = render (MAP_AREA, "%s seabed=true", flooded->operation_spec);
  g_autoptr (Image) expected = image_copy (dry);

  for (gsize n = 0; n < dry->count; n++)
    expected->values[n] = fmaxf (dry->values[n], 0.4375F);
  check_between (dry, get_fraction_between (dry, 0, 0.4375), 0.1, 0.9);
  check_identical (flooded, expected);
  check_identical (raw, dry_raw);
  check_identical (seabed, dry);
}

static void
check_maps_line_up (const char *operation_spec)
{
  g_autoptr (Image) gray
      = render (MAP_AREA, "%s sea-level=0.4375", operation_spec);
  g_autoptr (Image) water
      = render (MAP_AREA, "%s map=water", gray->operation_spec);
  g_autoptr (Image) ridges
      = render (MAP_AREA, "%s map=ridges", gray->operation_spec);
  g_autoptr (Image) color
      = render (MAP_AREA, "%s map=color snow-line=1.5", gray->operation_spec);
  g_autoptr (Image) expected = image_copy (water);
  int ridges_at_sea = 0;
  int sea_not_blue = 0;
  int blue_hills = 0;

  for (gsize n = 0; n < gray->count; n++)
    {
      bool is_water = gray->values[n] == 0.4375F;
      bool blue = color->values[3 * n + 2] > color->values[3 * n] + 0.15F;

      expected->values[n] = is_water;
      ridges_at_sea += is_water && ridges->values[n] != 0;
      sea_not_blue += is_water && !blue;
      blue_hills += gray->values[n] > 0.55F && blue;
    }
  check_identical (water, expected);
  check_between (water, mean (water), 0.005, 0.995);
  check_between (ridges, ridges_at_sea, 0, 0);
  check_between (color, sea_not_blue, 0, 0);
  check_between (color, blue_hills, 0, 0);
}

static void
test_maps_line_up (void)
{
  foreach (operation_spec, expand_enum_values (LIST (LAND, LAND " erosion=0"),
                                               LIST ("fractal")))
    check_maps_line_up (operation_spec);
  check_maps_line_up (LAND " width=256 island=0.5 terraces=12 distortion=10");
}

/* A ridge stands above the ground around it. */
static void
test_ridge_mask_marks_ridges (void)
{
  foreach (operation_spec, expand_enum_values (LIST (LAND, LAND " erosion=0"),
                                               LIST ("fractal")))
    {
      g_autoptr (Image) gray
          = render (AREA (-4, -4, 264, 264), "%s", operation_spec);
      g_autoptr (Image) ridges
          = render (MAP_AREA, "%s map=ridges", operation_spec);
      g_autoptr (Image) laplacian = image_copy (ridges);

      for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++)
          *pixel (laplacian, x, y)
              = 4 * *pixel (gray, x + 4, y + 4) - *pixel (gray, x, y + 4)
                - *pixel (gray, x + 8, y + 4) - *pixel (gray, x + 4, y)
                - *pixel (gray, x + 4, y + 8);
      check_between (ridges, get_fraction_between (ridges, 0, 1), 1, 1);
      check_between (ridges, mean (ridges), 0.03, 0.7);
      check_between (ridges, correlation (ridges, laplacian), 0.2, 1);
    }
}

static void
check_island (const char *operation_spec)
{
  g_autoptr (Image) water
      = render (AREA (0, 0, 150, 100),
                "%s width=150 height=100 scale=40 sea-level=0.3 map=water",
                operation_spec);
  const GeglRectangle edges[] = {
    { 0, 0, 150, 1 }, { 0, 99, 150, 1 }, { 0, 0, 1, 100 }, { 149, 0, 1, 100 }
  };
  g_autoptr (Image) middle = image_crop (water, AREA (50, 33, 50, 34));

  for (int n = 0; n < 4; n++)
    {
      g_autoptr (Image) edge = image_crop (water, edges[n]);

      check_between (edge, mean (edge), 1, 1);
    }
  /* A narrow coast leaves the middle as high or low as it was. */
  if (strstr (operation_spec, "island=0.01") == nullptr)
    check_between (middle, mean (middle), 0, 0.8);
}

static void
test_island_edges_are_water (void)
{
  foreach (spec, TERRAINS)
    foreach (island, LIST ("0.01", "0.5", "1"))
      {
        g_autofree char *operation_spec = g_strdup_printf (
            "%s island=%s seed=%d", spec, island, random_int (0, 999));

        check_island (operation_spec);
      }
}

static void
test_island_is_single_and_centered (void)
{
  g_autoptr (Image) mask = render (AREA (-50, -50, 301, 201),
                                   "sharpe:fbm-terrain amplitude=0 island=1 "
                                   "world-width=201 world-height=101");
  g_autoptr (Image) world = image_crop (mask, AREA (50, 50, 201, 101));
  g_autoptr (Image) rotated = image_copy (mask);

  for (gsize n = 0; n < mask->count; n++)
    rotated->values[n] = mask->values[mask->count - 1 - n];
  check_close (mask, rotated, 1e-5);
  check_between (mask, mean (mask) * mask->count - mean (world) * world->count,
                 -1e-6, 1e-6);
  check_between (mask, *pixel (world, 100, 50), 0.5, 0.8);
}

/* Raw heights, for engines, have the same island and terraces as gray ones. */
static void
test_raw_has_the_landform (void)
{
  g_autoptr (Image) gray
      = render (MAP_AREA, LAND " world-width=320 world-height=320 offset-x=32 "
                               "offset-y=32 island=0.6 terraces=7");
  g_autoptr (Image) raw = render (MAP_AREA, "%s map=raw", gray->operation_spec);
  g_autoptr (Image) scaled
      = render (MAP_AREA, "%s amplitude=800 bias=50", raw->operation_spec);
  g_autoptr (Image) expected = image_copy (raw);
  g_autoptr (Image) plain = render (MAP_AREA, LAND " map=raw");
  g_autoptr (Image) fine = render (MAP_AREA, LAND " map=raw terraces=256");

  for (gsize n = 0; n < raw->count; n++)
    expected->values[n] = 800 * raw->values[n] + 50;
  check_close (scaled, expected, 1e-3);

  /* Gray is clamped at 0, and raw is not. */
  float black = -INFINITY;

  for (gsize n = 0; n < raw->count; n++)
    if (gray->values[n] == 0)
      black = fmaxf (black, raw->values[n]);
  for (gsize n = 0; n < raw->count; n++)
    raw->values[n] = fmaxf (raw->values[n], black);
  check_between (raw, correlation (raw, gray), 0.9999, 1.0001);
  check_close (fine, plain, 0.01);
}

static void
test_terraces_are_steps (void)
{
  g_autoptr (Image) smooth = render (MAP_AREA, LAND);
  double previous = 0.25;

  foreach (sharpness, LIST ("0", "0.5", "1"))
    {
      g_autoptr (Image) stepped = render (
          MAP_AREA, LAND " terraces=10 terrace-sharpness=%s", sharpness);
      double tread_fraction = 0;

      for (int step = 0; step <= 10; step++)
        tread_fraction += get_fraction_between (stepped, step / 10.0 - 0.01,
                                                step / 10.0 + 0.01);
      check_close (stepped, smooth, 0.05);
      check_between (stepped, tread_fraction, previous + 0.1, 1);
      previous = tread_fraction;
    }
  g_assert_cmpfloat (previous, >, 0.95);
}

static double
measure_snow_fraction (double snow_line)
{
  g_autoptr (Image) color
      = render (MAP_AREA, LAND " map=color depth=0 snow-line=%g", snow_line);
  g_autoptr (Image) blue = image_get_channel (color, 2);

  return get_fraction_between (blue, 0.85, 1);
}

static void
test_snow_line (void)
{
  g_assert_cmpfloat (measure_snow_fraction (0), >, 0.9);
  g_assert_cmpfloat (measure_snow_fraction (0.5), >, 0.1);
  g_assert_cmpfloat (measure_snow_fraction (0.5), <, 0.9);
  g_assert_cmpfloat (measure_snow_fraction (1.5), ==, 0);
}

/* Returns the fraction of pixels with more green than red, as only plants have
 * on land. */
static double
measure_vegetation_fraction (const char *properties)
{
  g_autoptr (Image) color
      = render (MAP_AREA, LAND " map=color snow-line=1.5 light-elevation=90 %s",
                properties);
  int count = 0;

  for (gsize n = 0; n < color->count; n += 3)
    count += color->values[n + 1] > 1.1F * color->values[n]
             && color->values[n + 1] > color->values[n + 2];
  return 3.0 * count / color->count;
}

static void
test_rock_and_sand_replace_vegetation (void)
{
  g_assert_cmpfloat (measure_vegetation_fraction ("bias=-0.2 depth=0"), >, 0.7);
  g_assert_cmpfloat (
      measure_vegetation_fraction ("bias=-0.2 amplitude=0.3 depth=2000"), <,
      0.1);

  /* Level ground at height 0.5, just above the sea and well above it. */
  g_assert_cmpfloat (
      measure_vegetation_fraction ("amplitude=0 sea-level=0.499"), ==, 0);
  g_assert_cmpfloat (measure_vegetation_fraction ("amplitude=0 sea-level=0.45"),
                     ==, 1);
}

static void
test_landscape_shows_light_and_depth (void)
{
  g_autoptr (Image) lit = render (MAP_AREA, LAND " map=color light-angle=0");
  g_autoptr (Image) backlit
      = render (MAP_AREA, LAND " map=color light-angle=180");
  g_autoptr (Image) change = image_mix (lit, 1, backlit, -1);
  g_autoptr (Image) shading = image_get_channel (change, 1);
  g_autoptr (Image) normals = render (MAP_AREA, LAND " map=normal");
  g_autoptr (Image) facing_right = image_get_channel (normals, 0);
  g_autoptr (Image) ocean = render (MAP_AREA, LAND " map=color sea-level=1");
  g_autoptr (Image) tint = image_get_channel (ocean, 1);
  g_autoptr (Image) seabed = render (MAP_AREA, LAND);

  check_between (lit, correlation (shading, facing_right), 0.8, 1);
  check_between (ocean, correlation (tint, seabed), 0.8, 1);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/erosion/grows-from-nothing", test_erosion_is_continuous_at_zero);
  add_test ("/erosion/has-no-jumps", test_erosion_has_no_jumps);
  add_test ("/erosion/runs-downhill", test_gullies_run_downhill);
  add_test ("/erosion/fine-gullies-fade", test_fine_gullies_fade);
  add_test ("/sea", test_sea_floods_the_lowlands);
  add_test ("/maps-line-up", test_maps_line_up);
  add_test ("/ridge-mask", test_ridge_mask_marks_ridges);
  add_test ("/island/edges-are-water", test_island_edges_are_water);
  add_test ("/island/single-and-centered", test_island_is_single_and_centered);
  add_test ("/raw-has-the-landform", test_raw_has_the_landform);
  add_test ("/terraces", test_terraces_are_steps);
  add_test ("/snow-line", test_snow_line);
  add_test ("/plants-rock-and-sand", test_rock_and_sand_replace_vegetation);
  add_test ("/light-and-depth", test_landscape_shows_light_and_depth);
  return run_tests ();
}
