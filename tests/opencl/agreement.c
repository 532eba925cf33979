/* The device draws what the CPU draws.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "spy.h"

#include "kernel/noise/enums.h"

#define SAMPLE AREA (-37, -21, 75, 43)

static void
check_agreement (GeglRectangle area, int level, const char *operation_spec,
                 double tolerance, double max_outlier_fraction)
{
  g_autoptr (Image) device = render_on_device (area, level, operation_spec);
  g_autoptr (Image) cpu = render_on_cpu (area, level, operation_spec);

  /* A phase is ill-conditioned where the kernels cancel. */
  if (strstr (operation_spec, "variant=phasor") != nullptr)
    tolerance *= 10;
  check_finite (device);
  check_mostly_close (device, cpu, tolerance, max_outlier_fraction);
}

static void
check_each (const char *const *operation_specs, const char *const *extras,
            int level, double tolerance)
{
  foreach (operation_spec, operation_specs)
    foreach (extra, extras)
      {
        g_autofree char *both = g_strjoin (" ", operation_spec, extra, nullptr);

        check_agreement (SAMPLE, level, both, tolerance, 0);
      }
}

static void
test_references (void)
{
  int cpu_renders = spy.cpu_renders;
  int launches = spy.launches;

  g_setenv ("SHARPE_BACKEND", "opencl", TRUE);
  check_references ();
  g_assert_cmpint (spy.launches, >, launches);
  g_assert_cmpint (spy.cpu_renders, ==, cpu_renders);
}

static void
test_kinds (void)
{
  check_each (list_noise_variants (),
              LIST ("", "z=0.3", "angle=31 stretch=2",
                    "tileable=true world-width=50 world-height=30 loop=3 z=1.7",
                    "distortion=30 distortion-scale=40",
                    "offset-x=1000000000.25 offset-y=-1000000000"),
              0, 1e-4);
  check_each (expand_enum_values (list_operations_with ("hash"),
                                  LIST ("variant", "basis")),
              LIST ("hash=fast32 z=0.3", "offset-x=-1000000000 hash=fast32"), 0,
              1e-4);
}

static void
test_levels (void)
{
  for (int level = 1; level <= 5; level += 2)
    check_each (list_generators (),
                LIST ("", "map=normal", "tileable=true offset-x=3.5"), level,
                1e-4);
}

static void
test_maps (void)
{
  check_each (expand_enum_values (list_generators (), LIST ("map")),
              LIST ("scale=40"), 0, 1e-3);
  check_each (LIST ("sharpe:fbm-terrain scale=40 sea-level=0.4 island=0.5 "
                    "terraces=6 world-width=40 world-height=30"),
              LIST ("", "map=color", "map=water"), 0, 1e-4);
}

static void
test_spheres (void)
{
  const char *const *projections
      = LIST ("projection=equirectangular world-width=90",
              "projection=cube world-width=72 world-height=30",
              "projection=globe world-width=40 longitude=30 latitude=50");

  check_each (LIST ("sharpe:perlin distortion=5 distortion-scale=20 scale=30 "
                    "map=normal depth=9",
                    "sharpe:perlin hash=fast32 scale=30 z=0.3 loop=2 "
                    "map=gradient octaves=2 amplitude=0.1",
                    "sharpe:simplex scale=300",
                    "sharpe:fbm-terrain scale=30 octaves=3 depth=9 map=color "
                    "sea-level=0.5",
                    "sharpe:cellular scale=15 feature=edge smoothness=0.3",
                    "sharpe:gabor scale=9"),
              projections, 0, 1e-3);
}

static void
test_cells (void)
{
  foreach (kind, list_cellular_variants ())
    {
      g_autofree char *operation_spec = g_strdup_printf (
          "%s scale=13.3 z=0.3 smoothness=%d", kind, random_int (0, 1));

      check_agreement (AREA (-9, -9, 40, 30), 0, operation_spec, 1e-4, 0.002);
    }
  check_each (LIST ("sharpe:cellular scale=19 feature=cell map=color"),
              LIST ("", "crack-width=3 crack-color=#00000080"), 0, 1e-3);
}

/* These are chaotic: any difference in rounding would grow to a visible one. */
static void
test_warps (void)
{
  check_each (
      expand_enum_values (
          LIST ("sharpe:fbm-terrain fractal=swiss ridge-warp=0.5",
                "sharpe:fbm-terrain fractal=jordan warp0=4 warp=4"),
          LIST ("basis", "hash")),
      LIST ("persistence=0.9 octaves=12 antialias=false erosion=0",
            "persistence=0.9 octaves=12 antialias=false distortion=100"),
      0, 1e-3);
}

/* The scheduler keeps cells with less jitter than this on the CPU, since their
 * distances tie along whole lines. */
static char *
generate_spec_without_ties (void)
{
  g_autofree char *operation_spec = generate_operation_spec (RANDOM_USUAL);

  if (strstr (operation_spec, "jitter=") == nullptr)
    return g_steal_pointer (&operation_spec);
  return g_strdup_printf ("%s jitter=%.3f", operation_spec,
                          random_double (0.25, 1));
}

static void
test_random_settings (void)
{
  for (int n = 0; n < get_case_count (300); n++)
    {
      g_autofree char *operation_spec = generate_spec_without_ties ();
      g_autofree char *gray
          = g_strconcat (operation_spec, " map=gray", nullptr);
      GeglRectangle area = { random_int (-999, 999), random_int (-999, 999),
                             random_int (40, 70), random_int (30, 50) };
      int level = random_int (0, 1) ? 0 : random_int (1, 3);

      check_agreement (area, level, gray, 1e-4, 0.002);
      /* map=gradient is not limited to 0 to 1, and grows with the distortion.
       */
      check_agreement (area, level, operation_spec,
                       strstr (operation_spec, "map=gradient") ? 0.03 : 1e-3,
                       0.002);
    }
}

static void
test_extreme_settings (void)
{
  for (int n = 0; n < get_case_count (300); n++)
    {
      g_autofree char *operation_spec
          = generate_operation_spec (RANDOM_EXTREME);
      g_autoptr (Image) image = render_on_device (
          AREA (-5, -3, 17, 5), random_int (0, 3), operation_spec);

      check_finite (image);
    }
}

/* Each area takes more device tiles than there are slots, or fills a slot. */
static void
test_device_tiles (void)
{
  const char *operation_spec = "sharpe:value octaves=1 scale=9";
  const char *clear = "sharpe:value octaves=1 map=color ramp=custom "
                      "low-color=#ff000080";

  use_threads (9);
  check_agreement (AREA (-1500, -3, 9000, 9), 0, operation_spec, 1e-4, 0);
  use_threads (1);
  check_agreement (AREA (5, -1500, 3, 5000), 0, operation_spec, 1e-4, 0);
  check_agreement (AREA (0, 0, 520, 520), 0, operation_spec, 1e-4, 0);
  check_agreement (AREA (0, 0, 520, 260), 0, clear, 1e-4, 0);
  check_agreement (AREA (0, 0, 520, 520), 0,
                   "sharpe:value octaves=1 map=relief", 1e-4, 0);
  check_agreement (AREA (0, 0, 520, 260), 0,
                   "sharpe:fbm-terrain basis=value octaves=1 erosion=0 "
                   "map=color",
                   1e-4, 0);
  check_agreement (AREA (1000000000, -1000000000, 1100, 3), 0, operation_spec,
                   1e-4, 0);
}

static void
test_roi_invariance (void)
{
  GeglRectangle part = { 13, 7, 31, 19 };

  foreach (operation, list_generators ())
    {
      g_autofree char *operation_spec
          = g_strconcat (operation, " map=normal", nullptr);
      g_autoptr (Image) whole = render_on_device (SAMPLE, 0, operation_spec);
      g_autoptr (Image) crop = image_crop (whole, part);
      g_autoptr (Image) alone
          = render_on_device (crop->area, 0, operation_spec);

      check_identical (crop, alone);
    }
}

/* Follows all the tests above, with their thousands of settings. */
static void
test_resources (void)
{
  /* Each basis has a program for the plane and one for spheres. */

  g_assert_cmpint (spy.builds, <=, 2 * SHARPE_BASIS_COUNT);
  g_assert_cmpint (spy.bytes_allocated, <, 128 << 20);
  g_assert_cmpint (spy.warnings, ==, 0);
}

int
main (int argc, char **argv)
{
  start_opencl_tests (&argc, &argv);
  add_test ("/agreement/references", test_references);
  add_test ("/agreement/kinds", test_kinds);
  add_test ("/agreement/levels", test_levels);
  add_test ("/agreement/maps", test_maps);
  add_test ("/agreement/spheres", test_spheres);
  add_test ("/agreement/cells", test_cells);
  add_test ("/agreement/warps", test_warps);
  add_test ("/agreement/random-settings", test_random_settings);
  add_test ("/agreement/extreme-settings", test_extreme_settings);
  add_test ("/agreement/device-tiles", test_device_tiles);
  add_test ("/agreement/roi-invariance", test_roi_invariance);
  add_test ("/agreement/resources", test_resources);
  return run_tests ();
}
