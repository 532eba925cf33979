/* Tiling, looping and domain distortion.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

static const GeglRectangle worlds[]
    = { { 0, 0, 16, 16 }, { 0, 0, 128, 128 }, { 0, 0, 1000, 300 } };

/* The resolution of the offset properties, in pixels. */
#define OFFSET_EPSILON (1.0 / 4096)

static double
compare_lines (const Image *a, int line_a, const Image *b, int line_b,
               bool compares_rows)
{
  int length = compares_rows ? a->area.width : a->area.height;
  double sum = 0;

  for (int n = 0; n < length; n++)
    for (int c = 0; c < a->channels; c++)
      sum += fabsf (compares_rows
                        ? pixel (a, n, line_a)[c] - pixel (b, n, line_b)[c]
                        : pixel (a, line_a, n)[c] - pixel (b, line_b, n)[c]);
  return sum / length;
}

/* Compares each line of a with the line lag before it in b. Returns whether the
 * first pair, which spans the wrap, differs at most twice as much as the rest.
 */
static bool
wrap_is_continuous (const Image *a, const Image *b, int lag, bool compares_rows)
{
  int count = compares_rows ? a->area.height : a->area.width;
  double wrap_difference
      = compare_lines (a, 0, b, (count - lag) % count, compares_rows);
  double max_inner_difference = 0;

  for (int n = 1; n < count; n++)
    max_inner_difference = fmax (
        max_inner_difference, compare_lines (a, n, b, n - lag, compares_rows));
  return wrap_difference <= 2 * max_inner_difference + (lag ? 1e-5 : 2e-3);
}

/* In a small tile the largest step may lie at the wrap by chance, but a seam
 * stays there for other seeds. */
static bool
tile_is_continuous (const Image *tile, bool compares_rows)
{
  if (wrap_is_continuous (tile, tile, 1, compares_rows))
    return true;
  for (int seed = 1; seed <= 3; seed++)
    {
      g_autoptr (Image) other
          = render (tile->area, "%s seed=%d", tile->operation_spec, seed);

      if (!wrap_is_continuous (other, other, 1, compares_rows))
        return false;
    }
  return true;
}

/* An offset of -OFFSET_EPSILON moves the first line to the opposite end of the
 * lattice, which has the same values only if the lattice is periodic. */
static void
check_seamless (const char *operation_spec, GeglRectangle world)
{
  for (int compares_rows = 0; compares_rows < 2; compares_rows++)
    {
      GeglRectangle strip
          = { 0, 0, compares_rows ? MIN (world.width, 64) : world.width,
              compares_rows ? world.height : MIN (world.height, 32) };
      const char *offset = compares_rows ? "offset-y" : "offset-x";
      g_autoptr (Image) tile = render (
          strip, "%s offset-x=0 offset-y=0 tileable=true width=%d height=%d",
          operation_spec, world.width, world.height);
      g_autoptr (Image) next
          = render (strip, "%s %s=%d", tile->operation_spec, offset,
                    compares_rows ? world.height : world.width);
      g_autoptr (Image) shifted = render (
          strip, "%s %s=%.12g", tile->operation_spec, offset, -OFFSET_EPSILON);

      check_identical (tile, next);
      check (tile_is_continuous (tile, compares_rows), "a seam along %s: %s",
             offset, tile->operation_spec);
      /* One cell's border may cross the wrap just here. */
      if (strstr (operation_spec, "feature=cell") == nullptr)
        check (wrap_is_continuous (tile, shifted, 0, compares_rows),
               "a jump at the wrap: %s", shifted->operation_spec);
    }
}

/* sharpe:gabor has no hash property. */
static bool
accepts_hash (const char *spec, const char *assignments)
{
  return strstr (assignments, "hash=") == nullptr
         || !g_str_has_prefix (spec, "sharpe:gabor");
}

static void
test_every_kind_is_seamless (void)
{
  foreach (spec, list_noise_variants ())
    for (gsize n = 0; n < G_N_ELEMENTS (worlds); n++)
      foreach (extra, LIST ("lacunarity=2", "lacunarity=2.17",
                            "map=normal lacunarity=2.17 hash=fast32",
                            "distortion=9 distortion-scale=45 loop=3 z=0.4"))
        {
          if (!accepts_hash (spec, extra))
            continue;

          g_autofree char *operation_spec = g_strdup_printf (
              "%s %s scale=%.4g", spec, extra, exp (random_double (1, 7)));

          check_seamless (operation_spec, worlds[n]);
        }
}

static void
test_every_cell_is_seamless (void)
{
  foreach (spec, list_cellular_variants ())
    {
      int world = random_int (0, 2);
      g_autofree char *operation_spec = g_strdup_printf (
          "%s octaves=2 scale=%.4g", spec, exp (random_double (1, 5)));

      check_seamless (operation_spec, worlds[world]);
    }
}

static void
test_random_specs_are_seamless (void)
{
  for (int n = get_case_count (90); n > 0; n--)
    {
      g_autofree char *start = generate_operation_spec (RANDOM_USUAL);
      g_autofree char *operation_spec = g_strconcat (
          start,
          " world-width=0 world-height=0 tile-axes=both "
          "amplitude=0.3 bias=0 map=gray",
          strstr (start, "terrain") ? " sea-level=0 terraces=0" : "", nullptr);

      check_seamless (operation_spec, worlds[n % 3]);
    }
}

static void
test_tiling_ignores_the_angle (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (Image) unrotated
          = render (worlds[1], "%s tileable=true", operation);
      g_autoptr (Image) rotated
          = render (worlds[1], "%s angle=30", unrotated->operation_spec);

      check_identical (unrotated, rotated);
    }
}

/* With one cell, the pattern would be nearly flat or striped. */
static void
test_a_tile_has_two_cells (void)
{
  foreach (operation, LIST ("sharpe:perlin", "sharpe:value", "sharpe:cellular"))
    {
      g_autoptr (Image) huge = render (
          worlds[1], "%s tileable=true width=128 octaves=1 scale=9000",
          operation);
      g_autoptr (Image) half
          = render (worlds[1], "%s scale=64", huge->operation_spec);

      check_close (huge, half, 1e-6);
    }
}

static double
measure_mean_contrast (const char *spec, int scale, const char *tileable)
{
  double sum = 0;

  /* A cell of Gabor noise spans several times scale. */
  if (g_str_has_prefix (spec, "sharpe:gabor"))
    scale /= 2;
  for (int seed = 0; seed < 20; seed++)
    {
      g_autoptr (Image) image = render (
          AREA (0, 0, 48, 48), "%s width=48 scale=%d tileable=%s seed=%d", spec,
          scale, tileable, seed);

      sum += deviation (image);
    }
  return sum / 20;
}

static void
test_tiling_keeps_contrast (void)
{
  foreach (spec, list_noise_variants ())
    for (int scale = 6; scale <= 12; scale += 6)
      {
        double ratio = measure_mean_contrast (spec, scale, "true")
                       / measure_mean_contrast (spec, scale, "false");

        check (fabs (ratio - 1) <= 0.1,
               "tiling multiplies contrast by %g: %s scale=%d", ratio, spec,
               scale);
      }
}

static void
test_features_keep_their_size (void)
{
  GeglRectangle area = { 0, 0, 400, 300 };

  foreach (spec,
           expand_enum_values (list_generators (), LIST ("variant", "basis")))
    foreach (mode, LIST ("tileable=true width=400 height=300",
                         "tileable=true width=16000000", "loop=4"))
      {
        g_autoptr (Image) plain
            = render (area, "%s scale=8 stretch=1.5 octaves=1", spec);
        g_autoptr (Image) tiled
            = render (area, "%s %s", plain->operation_spec, mode);

        for (int x = 0; x < 2; x++)
          check_between (tiled,
                         step_size (tiled, x, !x) / deviation (tiled)
                             / (step_size (plain, x, !x) / deviation (plain)),
                         0.9, 1.1);
      }
}

static Image *
render_frame (const char *operation_spec, double loop, double number)
{
  return render (AREA (0, 0, 48, 32), "%s scale=12 octaves=3 loop=%g z=%.9g",
                 operation_spec, loop, loop * number / 60);
}

static void
check_loop (const char *operation_spec, double loop)
{
  g_autoptr (Image) first = render_frame (operation_spec, loop, 0);
  g_autoptr (Image) again = render_frame (operation_spec, loop, 60);
  g_autoptr (Image) last = render_frame (operation_spec, loop, 59);
  g_autoptr (Image) almost = render_frame (operation_spec, loop, 59.999);
  g_autoptr (Image) before = render_frame (operation_spec, loop, -1);
  g_autoptr (Image) halfway = render_frame (operation_spec, loop, 30);
  double typical = 0;

  for (int n = 3; n < 59; n += 11)
    {
      g_autoptr (Image) one = render_frame (operation_spec, loop, n);
      g_autoptr (Image) next = render_frame (operation_spec, loop, n + 1);

      typical = fmax (typical, distance (one, next));
    }
  check_identical (first, again);
  check_between (last, distance (last, first) / typical, 0.001, 2);
  check_between (almost, distance (almost, first) / typical, 0, 0.01);
  check_between (before, distance (before, last) / typical, 0, 0.01);
  check_between (halfway, correlation (halfway, first), -1, 0.8);
}

static void
test_every_kind_loops (void)
{
  foreach (spec, list_noise_variants ())
    foreach (extra,
             LIST ("", "tileable=true width=48 height=32 lacunarity=2.17",
                   "hash=fast32 angle=25", "distortion=5 distortion-scale=20"))
      {
        if (!accepts_hash (spec, extra))
          continue;

        g_autofree char *operation_spec = g_strjoin (" ", spec, extra, nullptr);

        check_loop (operation_spec, random_int (1, 40) / 8.0);
      }
}

/* With a period of one cell, the pattern would barely change. */
static void
test_a_loop_has_whole_cells (void)
{
  static const double loops[][2] = { { 0.5, 2 }, { 2.75, 3 }, { 3.25, 3 } };

  foreach (operation, LIST ("sharpe:perlin", "sharpe:value", "sharpe:cellular"))
    for (gsize n = 0; n < G_N_ELEMENTS (loops); n++)
      {
        g_autoptr (Image) unrounded
            = render (worlds[1], "%s scale=20 octaves=1 loop=%g z=%g",
                      operation, loops[n][0], 0.375 * loops[n][0]);
        g_autoptr (Image) rounded
            = render (worlds[1], "%s loop=%g z=%g", unrounded->operation_spec,
                      loops[n][1], 0.375 * loops[n][1]);

        check_close (unrounded, rounded, 1e-5);
      }
}

static void
test_time_is_continuous (void)
{
  foreach (spec,
           expand_enum_values (list_generators (), LIST ("variant", "basis")))
    {
      g_autoptr (Image) previous = nullptr;
      double max = 0;
      double total = 0;

      for (int n = 0; n <= 200; n++)
        {
          Image *next
              = render (AREA (0, 0, 32, 32), "%s scale=3.3 octaves=1 z=%g",
                        spec, n / 100.0 - 1);
          double step = previous ? distance (previous, next) : 0;

          max = fmax (max, step);
          total += step;
          g_clear_pointer (&previous, image_free);
          previous = next;
        }
      /* Phasor noise changes quickly where two waves cancel. */
      check_between (previous, max / (total / 200), 1,
                     strstr (spec, "phasor") ? 4 : 2.5);
    }
}

/* For features far larger than the distortion's, the change of the image is its
 * derivative times the displacement. */
static void
test_distortion_is_in_pixels (void)
{
  GeglRectangle area = { 0, 0, 256, 256 };

  foreach (operation, list_generators ())
    {
      g_autoptr (Image) plain
          = render (area, "%s map=raw octaves=1 scale=300 distortion-scale=16",
                    operation);
      g_autoptr (Image) distorted
          = render (area, "%s distortion=3", plain->operation_spec);
      double derivative
          = hypot (step_size (plain, 1, 0), step_size (plain, 0, 1));

      check_between (distorted, distance (plain, distorted) / derivative, 1, 3);
    }
}

static void
test_distortion_scale_sets_the_wavelength (void)
{
  GeglRectangle area = { 0, 0, 256, 256 };
  g_autoptr (Image) plain = render (area, "sharpe:value map=raw octaves=1");

  for (int size = 16; size <= 64; size *= 2)
    {
      g_autoptr (Image) distorted
          = render (area, "%s distortion=2 distortion-scale=%d",
                    plain->operation_spec, size);
      g_autoptr (Image) change = image_mix (distorted, 1, plain, -1);

      check_between (
          change, size * step_size (change, 1, 0) / deviation (change), 2.5, 5);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/seamless/every-kind", test_every_kind_is_seamless);
  add_test_per_backend ("/seamless/every-cell", test_every_cell_is_seamless);
  add_test_per_backend ("/seamless/random", test_random_specs_are_seamless);
  add_test ("/seamless/angle", test_tiling_ignores_the_angle);
  add_test ("/seamless/two-cells", test_a_tile_has_two_cells);
  add_test ("/seamless/contrast", test_tiling_keeps_contrast);
  add_test ("/seamless/size", test_features_keep_their_size);
  add_test ("/time/loops", test_every_kind_loops);
  add_test ("/time/whole-cells", test_a_loop_has_whole_cells);
  add_test ("/time/continuous", test_time_is_continuous);
  add_test ("/distortion/pixels", test_distortion_is_in_pixels);
  add_test ("/distortion/scale", test_distortion_scale_sets_the_wavelength);
  return run_tests ();
}
