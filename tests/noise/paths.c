/* Back ends, fast paths and mipmap levels all render the same image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/cpu/backend.h"
#include "support.h"

#define TEST_AREA AREA (-50, -21, 100, 70)

/* A cell's value jumps at its border, where rounding picks the side. So does
 * phasor noise where its phase is singular. */
static double
get_max_tie_fraction (const char *operation_spec)
{
  return strstr (operation_spec, "feature=cell")
                 || strstr (operation_spec, "phasor")
             ? 0.002
             : 0;
}

static void
check_backends_agree (const char *operation_spec)
{
  g_autoptr (Image) fastest = render (TEST_AREA, "%s", operation_spec);

  for (int n = 1; sharpe_get_backend (n) != nullptr; n++)
    {
      g_setenv ("SHARPE_BACKEND", sharpe_get_backend (n)->name, TRUE);
      g_autoptr (Image) other = render (TEST_AREA, "%s", operation_spec);
      g_unsetenv ("SHARPE_BACKEND");

      check_mostly_close (fastest, other, 1e-4,
                          get_max_tie_fraction (operation_spec));
    }
}

static void
test_backends_agree_on_every_kind (void)
{
  foreach (kind, expand_enum_values (list_noise_variants (), LIST ("hash")))
    check_backends_agree (kind);
  foreach (kind, list_cellular_variants ())
    check_backends_agree (kind);
}

/* Excludes what amplifies rounding without bound: high contrast, steps, and
 * octaves that feed their gradients to the next. */
static char *
generate_stable_spec (void)
{
  g_autofree char *operation_spec = generate_operation_spec (RANDOM_USUAL);
  gboolean is_terrain = strstr (operation_spec, "terrain") != nullptr;

  return g_strconcat (operation_spec, " map=gray amplitude=1 distortion=0",
                      is_terrain ? " terraces=0 fractal=fbm erosion=0" : "",
                      nullptr);
}

static void
test_backends_agree_on_random_settings (void)
{
  for (int n = get_case_count (200); n > 0; n--)
    {
      g_autofree char *operation_spec = generate_stable_spec ();

      check_backends_agree (operation_spec);
    }
}

static void
check_fast_paths (const char *operation_spec, double tolerance)
{
  g_autoptr (Image) actual = render (TEST_AREA, "%s", operation_spec);

  g_setenv ("SHARPE_DISABLE_FAST_PATHS", "1", TRUE);
  g_autoptr (Image) expected = render (TEST_AREA, "%s", operation_spec);
  g_unsetenv ("SHARPE_DISABLE_FAST_PATHS");

  check_mostly_close (actual, expected,
                      strstr (operation_spec, "minkowski-half") ? 3e-3
                                                                : tolerance,
                      get_max_tie_fraction (operation_spec));
}

/* Compares the grid paths, and then the batch paths, with the kernel. */
static void
check_grid_and_batch_paths (const char *operation_spec)
{
  g_autofree char *on_grid = g_strconcat (operation_spec, " angle=0", nullptr);
  g_autofree char *warped = g_strdup_printf (
      "%s angle=%d distortion=%d distortion-scale=64", operation_spec,
      random_int (1, 359), 4 * random_int (0, 2));

  check_fast_paths (on_grid, 2e-4);
  check_fast_paths (warped, 2e-4);
}

static void
test_fast_paths_on_every_kind (void)
{
  foreach (kind, expand_enum_values (list_noise_variants (), LIST ("hash")))
    check_grid_and_batch_paths (kind);
  foreach (kind, list_cellular_variants ())
    {
      g_autofree char *operation_spec = g_strdup_printf (
          "%s scale=%g smoothness=%g", kind, exp2 (random_int (0, 60) / 10.0),
          random_int (0, 1) * 0.5);

      check_grid_and_batch_paths (operation_spec);
    }
}

static void
test_fast_paths_on_derivatives (void)
{
  foreach (kind, expand_enum_values (LIST ("sharpe:value", "sharpe:perlin",
                                           "sharpe:simplex", "sharpe:gabor"),
                                     LIST ("variant", "hash")))
    for (int scale = 2; scale < 200; scale *= 3)
      {
        g_autofree char *operation_spec = g_strdup_printf (
            "%s map=gradient octaves=1 scale=%d z=0.3 angle=23", kind, scale);

        check_fast_paths (operation_spec, 2e-4);
      }
}

/* A switch that selected the same code would make these tests vacuous. */
static void
test_switch_changes_rounding (void)
{
  foreach (operation_spec, LIST ("sharpe:simplex", "sharpe:perlin angle=23",
                                 "sharpe:cellular tileable=true"))
    {
      g_autoptr (Image) fast = render (TEST_AREA, "%s map=raw", operation_spec);

      g_setenv ("SHARPE_DISABLE_FAST_PATHS", "1", TRUE);
      g_autoptr (Image) kernel
          = render (TEST_AREA, "%s map=raw", operation_spec);
      g_unsetenv ("SHARPE_DISABLE_FAST_PATHS");

      check_between (fast, get_outlier_fraction (fast, kernel, 0), 0.05, 1);
    }
}

/* A warp that scatters a batch sends it, or some of its groups, to the kernel,
 * while a small rectangle of the same samples takes a batch path. */
static void
test_strong_warps_are_roi_invariant (void)
{
  constexpr GeglRectangle whole = { 0, 0, 128, 64 };

  foreach (kind,
           LIST ("sharpe:value", "sharpe:perlin", "sharpe:perlin map=gradient",
                 "sharpe:perlin variant=surflet", "sharpe:simplex",
                 "sharpe:cellular",
                 "sharpe:cellular feature=edge smoothness=0.3",
                 "sharpe:cellular feature=f3 variant=volume",
                 "sharpe:fbm-terrain fractal=swiss",
                 "sharpe:fbm-terrain basis=value"))
    for (int distortion = 4; distortion <= 4096; distortion *= 4)
      {
        g_autoptr (Image) image = render (
            whole, "%s scale=40 octaves=5 distortion=%d distortion-scale=200",
            kind, distortion);
        GeglRectangle part = { random_int (0, 118), random_int (0, 58), 10, 6 };
        g_autoptr (Image) actual = render (part, "%s", image->operation_spec);
        g_autoptr (Image) expected = image_crop (image, part);

        check_identical (actual, expected);
      }
}

static void
test_tiny_angles_change_nothing (void)
{
  foreach (kind, expand_enum_values (list_generators (), LIST ("variant")))
    {
      g_autoptr (Image) unrotated = render (TEST_AREA, "%s scale=1741", kind);
      g_autoptr (Image) rotated
          = render (TEST_AREA, "%s angle=6e-42", unrotated->operation_spec);

      check_close (unrotated, rotated, 2e-4);
    }
}

static void
test_fast_paths_on_random_settings (void)
{
  for (int n = get_case_count (200); n > 0; n--)
    {
      g_autofree char *operation_spec = generate_stable_spec ();

      check_grid_and_batch_paths (operation_spec);
    }
}

/* A level is the image with every length shrunk, sampled in the middle of
 * the pixels that each sample stands for. */
static void
check_level (const char *kind, int level)
{
  double spacing = 1 << level;
  double center = (spacing - 1) / 2 / spacing;
  g_autoptr (Image) actual = render_level (
      TEST_AREA, level,
      "%s scale=%g depth=%g distortion=%g distortion-scale=%g offset-x=%g",
      kind, 40 * spacing, 8 * spacing, level % 2 * 4 * spacing, 64 * spacing,
      3 * spacing);
  g_autoptr (Image) expected
      = render (TEST_AREA,
                "%s scale=40 depth=8 distortion=%d distortion-scale=64 "
                "offset-x=%.12g offset-y=%.12g",
                kind, level % 2 * 4, 3 + center, center);

  check_mostly_close (actual, expected, 2e-3, 0.002);
}

/* GEGL makes the levels past 7 from that one. A flow map is normalized by the
 * octaves of the full-size image, so the next test covers it. */
static void
test_levels_shrink_every_length (void)
{
  foreach (kind, list_noise_variants ())
    check_level (kind, random_int (1, 7));
  foreach (kind, expand_enum_values (list_generators (), LIST ("map")))
    if (!strstr (kind, "gradient") && !strstr (kind, "flow"))
      check_level (kind, random_int (1, 7));
}

static Image *
shrink_by_four (const Image *full, const Image *model)
{
  Image *shrunk = image_mix (model, 0, model, 0);

  for (int y = 0; y < full->area.height; y++)
    for (int x = 0; x < full->area.width; x++)
      for (int c = 0; c < full->channels; c++)
        pixel (shrunk, x / 4, y / 4)[c] += pixel (full, x, y)[c] / 16;
  return shrunk;
}

static void
test_preview_looks_like_the_image (void)
{
  foreach (
      operation_spec,
      LIST ("sharpe:perlin", "sharpe:simplex fractal=ridged",
            "sharpe:value map=gradient octaves=3",
            "sharpe:perlin map=flow octaves=3", "sharpe:fbm-terrain",
            "sharpe:value tileable=true world-width=250 world-height=130",
            "sharpe:fbm-terrain island=0.5 world-width=400 world-height=300",
            "sharpe:cellular map=color feature=cell crack-width=12"))
    {
      g_autoptr (Image) full
          = render (AREA (0, 0, 400, 300), "%s", operation_spec);
      g_autoptr (Image) preview
          = render_level (AREA (0, 0, 100, 75), 2, "%s", operation_spec);
      g_autoptr (Image) shrunk = shrink_by_four (full, preview);

      check_between (preview, distance (preview, shrunk) / deviation (shrunk),
                     0, 0.12);
    }
}

/* The last row and column straddle the extent's edge. */
static void
test_levels_fill_the_extent (void)
{
  for (int level = 1; level <= 4; level++)
    for (int threads = 1; threads <= 5; threads += 2)
      {
        GeglRectangle area = { 0, 0, 1009 >> level, 701 >> level };

        use_threads (threads);
        g_autoptr (Image) infinite
            = render_level (area, level, "sharpe:simplex map=raw");
        g_autoptr (Image) bounded = render_level (
            area, level, "sharpe:simplex map=raw width=1009 height=701");

        check_identical (bounded, infinite);
        check_between (bounded, get_fraction_between (bounded, 0, 0), 0, 0);
      }
  use_threads (2);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/back-ends/every-kind", test_backends_agree_on_every_kind);
  add_test ("/back-ends/random", test_backends_agree_on_random_settings);
  add_test_per_backend ("/fast-paths/every-kind",
                        test_fast_paths_on_every_kind);
  add_test_per_backend ("/fast-paths/derivatives",
                        test_fast_paths_on_derivatives);
  add_test ("/fast-paths/switch", test_switch_changes_rounding);
  add_test_per_backend ("/fast-paths/strong-warps",
                        test_strong_warps_are_roi_invariant);
  add_test_per_backend ("/fast-paths/random",
                        test_fast_paths_on_random_settings);
  add_test ("/fast-paths/tiny-angles", test_tiny_angles_change_nothing);
  add_test_per_backend ("/levels/lengths", test_levels_shrink_every_length);
  add_test ("/levels/preview", test_preview_looks_like_the_image);
  add_test ("/levels/extent", test_levels_fill_the_extent);
  return run_tests ();
}
