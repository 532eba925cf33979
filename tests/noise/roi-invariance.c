/* A pixel does not depend on the rendered rectangle or the thread count.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

static void
check_random_parts (const Image *whole, int level, int count)
{
  g_autoptr (GeglNode) node = create_node (nullptr, whole->operation_spec);

  for (int n = 0; n < count; n++)
    {
      g_autoptr (Image) expected
          = image_crop (whole, random_rectangle (AREA (0, 0, whole->area.width,
                                                       whole->area.height)));
      g_autoptr (Image) part = render_node (node, expected->area, level);

      if (!check_identical (part, expected))
        return;
    }
}

static GeglRectangle
generate_area (void)
{
  int x = random_int (-300, 200);
  int y = random_int (-300, 200);

  return AREA (x, y, 141, 75);
}

static void
test_random_specs (void)
{
  for (int n = get_case_count (150); n > 0; n--)
    {
      g_autofree char *operation_spec = generate_operation_spec (RANDOM_USUAL);
      int level = random_int (0, 2) ? 0 : random_int (1, 3);
      g_autoptr (Image) whole
          = render_level (generate_area (), level, "%s", operation_spec);

      check_random_parts (whole, level, 3);
    }
}

/* The grid paths change with the size of a cell, in each direction. */
static void
check_sizes (const char *spec, int count)
{
  for (int n = get_case_count (count); n > 0; n--)
    {
      double scale = exp2 (random_int (0, 60) / 10.0);
      double stretch = random_int (0, 1) ? 1 : exp2 (random_int (-3, 4));
      g_autoptr (Image) whole
          = render (generate_area (),
                    "%s map=raw octaves=1 scale=%g stretch=%g tileable=%s z=%g",
                    spec, scale, stretch, random_int (0, 2) ? "false" : "true",
                    random_int (0, 20) / 20.0);

      check_random_parts (whole, 0, 2);
    }
}

static void
test_every_cell_size (void)
{
  foreach (spec, expand_enum_values (list_generators (), LIST ("variant")))
    check_sizes (spec, 20);
  foreach (spec, list_cellular_variants ())
    check_sizes (spec, 1);
  foreach (spec, expand_enum_values (
                     LIST ("sharpe:cellular feature=edge",
                           "sharpe:cellular feature=edge smoothness=0.7"),
                     LIST ("variant")))
    check_sizes (spec, 10);
}

static void
test_threads_and_odd_rectangles (void)
{
  GeglRectangle area = { -500, -333, 1009, 701 };

  foreach (operation, list_generators ())
    {
      use_threads (1);
      g_autoptr (Image) single_threaded = render (area, "%s", operation);
      use_threads (5);
      g_autoptr (Image) multithreaded = render (area, "%s", operation);

      check_identical (single_threaded, multithreaded);
      check_random_parts (single_threaded, 0, 6);
    }
  use_threads (2);
}

static void
test_offset_is_a_crop (void)
{
  for (int n = get_case_count (100); n > 0; n--)
    {
      g_autofree char *operation_spec = generate_operation_spec (RANDOM_USUAL);
      int max_offset = 1 << random_int (4, 29);
      int x = random_int (-max_offset, max_offset);
      int y = random_int (-max_offset, max_offset);
      double fraction = random_int (0, 3) / 4.0;
      g_autoptr (Image) cropped
          = render (AREA (x, y, 70, 40), "%s offset-x=%g offset-y=%g",
                    operation_spec, fraction, -fraction);
      g_autoptr (Image) offset_image
          = render (AREA (0, 0, 70, 40), "%s offset-x=%.2f offset-y=%.2f",
                    operation_spec, x + fraction, y - fraction);

      check_identical (cropped, offset_image);
    }
}

/* 1000000000.1 and 0.1 have different fractions as doubles. */
static void
test_decimal_offsets_join (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (Image) cropped = render (AREA (1000000000, 0, 64, 64),
                                          "%s scale=3 offset-x=0.1", operation);
      g_autoptr (Image) offset_image = render (
          AREA (0, 0, 64, 64), "%s scale=3 offset-x=1000000000.1", operation);

      check_identical (cropped, offset_image);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_per_backend ("/random-settings", test_random_specs);
  add_test_per_backend ("/cell-sizes", test_every_cell_size);
  add_test_per_backend ("/threads", test_threads_and_odd_rectangles);
  add_test_per_backend ("/offset-is-a-crop", test_offset_is_a_crop);
  add_test ("/decimal-offsets", test_decimal_offsets_join);
  return run_tests ();
}
