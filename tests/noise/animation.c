/* Drift, slow loops and sprite sheets.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#define FRAME AREA (0, 0, 96, 96)

/* Every way in which a drifting loop is planned. */
#define DRIFTING_SPECS                                                         \
  LIST ("sharpe:perlin", "sharpe:simplex fractal=ridged angle=20",             \
        "sharpe:value hash=fast32", "sharpe:cellular", "sharpe:gabor",         \
        "sharpe:perlin distortion=6 distortion-scale=20",                      \
        "sharpe:perlin tileable=true width=96",                                \
        "sharpe:simplex tileable=true tile-axes=x width=96",                   \
        "sharpe:fbm-terrain", "sharpe:fbm-terrain fractal=iq erosion=0",       \
        "sharpe:fbm-terrain fractal=swiss",                                    \
        "sharpe:cellular feature=cell map=color",                              \
        "sharpe:cellular feature=cell map=color offset-x=-3e9 offset-y=1e10")

/* Returns the correlation of before with after, moved back by (x, y). */
static double
correlate_shifted (const Image *before, const Image *after, int x, int y)
{
  constexpr int margin = 8;
  int side = before->area.width - 2 * margin;
  g_autoptr (Image) a = image_crop (before, AREA (margin, margin, side, side));
  g_autoptr (Image) b
      = image_crop (after, AREA (margin + x, margin + y, side, side));

  return correlation (a, b);
}

static void
test_drift_is_an_offset (void)
{
  foreach (spec, list_noise_variants ())
    foreach (extra, LIST ("angle=25", "tileable=true width=96 distortion=4"))
      {
        g_autoptr (Image) expected = render (
            FRAME, "%s %s scale=24 octaves=3 z=1.5 offset-x=-30 offset-y=45",
            spec, extra);
        g_autoptr (Image) actual
            = render (FRAME, "%s offset-x=0 offset-y=0 drift-x=20 drift-y=-30",
                      expected->operation_spec);

        check_mostly_close (actual, expected, 1e-3, 0.002);
      }
}

static void
test_island_does_not_drift (void)
{
  g_autoptr (Image) expected
      = render (FRAME, "sharpe:fbm-terrain width=96 island=1 amplitude=0");

  foreach (extra, LIST ("loop=0", "loop=2", "loop=2 fractal=swiss"))
    {
      g_autoptr (Image) actual
          = render (FRAME, "%s %s scale=8 z=0.7 drift-x=20",
                    expected->operation_spec, extra);

      check_identical (actual, expected);
    }
}

/* Across each instant at which a layer is reset, the image is continuous. */
static void
test_drifting_loop_is_exact (void)
{
  foreach (spec, DRIFTING_SPECS)
    {
      g_autoptr (Image) first = render (
          FRAME, "%s scale=16 octaves=2 loop=2 drift-x=37 drift-y=-61", spec);
      g_autoptr (Image) last = render (FRAME, "%s z=2", first->operation_spec);

      check_identical (first, last);
      for (int z = 0; z < 2; z++)
        {
          g_autoptr (Image) before
              = render (FRAME, "%s z=%.6f", first->operation_spec, z - 1e-5);
          g_autoptr (Image) after
              = render (FRAME, "%s z=%.6f", first->operation_spec, z + 1e-5);

          check_between (after, distance (before, after), 0, 0.003);
        }
    }
}

static void
test_drifting_loop_moves_at_its_velocity (void)
{
  foreach (spec, DRIFTING_SPECS)
    for (int n = 0; n < 4; n++)
      {
        double z = 0.49 * n;
        g_autoptr (Image) before
            = render (FRAME,
                      "%s scale=12 octaves=2 loop=2 morph-speed=0.2 "
                      "drift-x=40 drift-y=-60 z=%g",
                      spec, z);
        g_autoptr (Image) after
            = render (FRAME, "%s z=%g", before->operation_spec, z + 0.1);

        check_between (after, correlate_shifted (before, after, 4, -6), 0.85,
                       1.001);
        check_between (after, correlation (before, after), -1, 0.6);
      }
}

/* The loop moves the pattern by 20 px, which is under two cells. */
static void
test_crossfade_keeps_contrast_and_does_not_repeat (void)
{
  GeglRectangle area = { 0, 0, 384, 384 };

  foreach (spec, LIST ("sharpe:perlin", "sharpe:simplex fractal=ridged",
                       "sharpe:cellular"))
    {
      g_autoptr (Image) still = render (area, "%s scale=11 octaves=2", spec);

      for (int n = 0; n < 8; n++)
        {
          g_autoptr (Image) frame = render (area, "%s loop=1 drift-y=-20 z=%g",
                                            still->operation_spec, n / 8.0);

          check_between (frame, deviation (frame) / deviation (still), 0.85,
                         1.15);
          check_between (frame, mean (frame) - mean (still), -0.03, 0.03);
          check_between (frame, step_size (frame, 0, 20) / deviation (frame),
                         1.2, 1.6);
        }
    }
}

static void
test_whole_tiles_scroll_rigidly (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (Image) expected
          = render (FRAME,
                    "%s width=96 scale=16 tileable=true loop=2 morph-speed=0 "
                    "offset-y=72",
                    operation);
      g_autoptr (Image) actual = render (
          FRAME, "%s offset-y=0 drift-y=-48 z=1.5", expected->operation_spec);

      check_mostly_close (actual, expected, 1e-3, 0.002);
    }
}

static void
test_morph_speed_scales_time (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (Image) expected
          = render (FRAME, "%s scale=16 z=0.5", operation);
      g_autoptr (Image) actual
          = render (FRAME, "%s z=2 morph-speed=0.25", expected->operation_spec);

      check_identical (actual, expected);
    }
}

/* All 16 steps, including the one from the last frame to the first, are small
 * and alike, and the second half does not replay the first in reverse. */
static void
test_loop_can_be_slow (void)
{
  constexpr int frame_count = 16;

  foreach (spec, expand_enum_values (list_generators (), LIST ("variant")))
    {
      g_autoptr (GPtrArray) frames
          = g_ptr_array_new_with_free_func ((GDestroyNotify)image_free);
      double min_step = INFINITY;
      double max_step = 0;

      for (int n = 0; n < frame_count; n++)
        g_ptr_array_add (frames, render (FRAME,
                                         "%s scale=8 octaves=3 loop=2 "
                                         "morph-speed=0.05 z=%g",
                                         spec, 2.0 * n / frame_count));
      for (int n = 0; n < frame_count; n++)
        {
          const Image *frame = frames->pdata[n];
          const Image *next = frames->pdata[(n + 1) % frame_count];

          check_between (frame, correlation (frame, next), 0.97, 1);
          min_step = fmin (min_step, distance (frame, next));
          max_step = fmax (max_step, distance (frame, next));
        }
      check_between (frames->pdata[0], min_step / max_step, 0.1, 1);
      check_between (frames->pdata[0],
                     distance (frames->pdata[2], frames->pdata[6]) / max_step,
                     0.4, 8);
    }
}

static void
check_sheet (const char *spec, double duration, int level)
{
  constexpr int column_count = 4;
  constexpr int row_count = 2;
  int width = 52 >> level;
  int height = 36 >> level;
  g_autoptr (Image) sheet = render_level (
      AREA (0, 0, column_count * width, row_count * height), level,
      "%s z=0.25 width=208 height=72 sheet-columns=4 sheet-rows=2", spec);

  for (int n = 0; n < column_count * row_count; n++)
    {
      g_autoptr (Image) actual
          = image_crop (sheet, AREA (n % column_count * width,
                                     n / column_count * height, width, height));
      g_autoptr (Image) expected = render_level (
          AREA (0, 0, width, height), level, "%s width=52 height=36 z=%g", spec,
          0.25 + duration * n / (column_count * row_count));

      check_identical (actual, expected);
    }
}

static void
test_sheet_holds_the_frames (void)
{
  for (int level = 0; level < 3; level += 2)
    {
      check_sheet ("sharpe:perlin scale=20", 1, level);
      check_sheet ("sharpe:simplex scale=12 loop=3 tileable=true map=normal "
                   "drift-y=-9",
                   3, level);
      check_sheet ("sharpe:fbm-terrain island=1 map=color loop=2 "
                   "reference-width=1024",
                   2, level);
    }
}

static void
test_sheet_of_uneven_size_is_filled (void)
{
  foreach (size, LIST ("width=101 height=67", "width=3 height=2"))
    {
      g_autoptr (GeglNode) node = create_node (
          nullptr, "sharpe:perlin amplitude=0 sheet-columns=7 sheet-rows=5");

      set_properties (node, size);

      g_autoptr (Image) sheet
          = render_node (node, gegl_node_get_bounding_box (node), 0);

      check_between (sheet, get_fraction_between (sheet, 0.5, 0.5), 1, 1);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/drift/is-an-offset", test_drift_is_an_offset);
  add_test ("/drift/island-stays", test_island_does_not_drift);
  add_test ("/drift/exact-loop", test_drifting_loop_is_exact);
  add_test ("/drift/velocity", test_drifting_loop_moves_at_its_velocity);
  add_test ("/drift/crossfade",
            test_crossfade_keeps_contrast_and_does_not_repeat);
  add_test ("/drift/whole-tiles", test_whole_tiles_scroll_rigidly);
  add_test ("/morph-speed/scales-time", test_morph_speed_scales_time);
  add_test ("/morph-speed/slow-loop", test_loop_can_be_slow);
  add_test ("/sheet/frames", test_sheet_holds_the_frames);
  add_test ("/sheet/uneven-size", test_sheet_of_uneven_size_is_filled);
  return run_tests ();
}
