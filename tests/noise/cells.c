/* Stone, mud and scales: edges, cell values, cracks and smoothness.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#define VARIANTS expand_enum_values (LIST ("sharpe:cellular"), LIST ("variant"))
#define METRICS expand_enum_values (VARIANTS, LIST ("metric"))

#define WHITE_CRACKS                                                           \
  "feature=cell map=color low-color=black mid-color=black high-color=black "   \
  "crack-color=white"

#define DISC_RADIUS 8
#define CLEARANCE 14

/* Returns whether a bisector passes (x, y) with no third cell within CLEARANCE.
 */
static bool
is_on_isolated_bisector (const Image *cell_values, int x, int y)
{
  float left = *pixel (cell_values, x, y);
  float other = *pixel (cell_values, x + 1, y + 1);

  if (left == other)
    return false;
  for (int j = -CLEARANCE; j <= CLEARANCE; j++)
    for (int i = -CLEARANCE; i <= CLEARANCE; i++)
      if (*pixel (cell_values, x + i, y + j) != left
          && *pixel (cell_values, x + i, y + j) != other)
        return false;
  return true;
}

/* Returns the crack's area in an antialiased disc, over the disc's diameter. */
static double
measure_crack_width (const Image *cracks, int x, int y)
{
  double area = 0;

  for (int j = -DISC_RADIUS; j <= DISC_RADIUS + 1; j++)
    for (int i = -DISC_RADIUS; i <= DISC_RADIUS + 1; i++)
      area += *pixel (cracks, x + i, y + j)
              * CLAMP (DISC_RADIUS + 0.5 - hypot (i - 0.5, j - 0.5), 0, 1);
  return area / (2 * DISC_RADIUS);
}

/* Returns the widths measured along the bisectors, as one row. */
static Image *
measure_crack_widths (const char *spec, const char *extra, double width)
{
  GeglRectangle area = { 0, 0, 400, 400 };
  g_autoptr (Image) cell_values
      = render (area, "%s %s feature=cell map=raw octaves=1", spec, extra);
  g_autoptr (Image) cracks = render (
      area, "%s %s " WHITE_CRACKS " crack-width=%g", spec, extra, width);
  g_autoptr (Image) widths = image_get_channel (cracks, 0);
  int count = 0;

  for (int y = CLEARANCE; y < area.height - CLEARANCE; y += 3)
    for (int x = CLEARANCE; x < area.width - CLEARANCE; x++)
      if (is_on_isolated_bisector (cell_values, x, y))
        widths->values[count++] = measure_crack_width (cracks, x, y);
  g_assert_cmpint (count, >, 100);
  widths->area.width = count;
  return image_crop (widths, AREA (0, 0, count, 1));
}

static void
test_cracks_are_even (void)
{
  foreach (spec, VARIANTS)
    foreach (extra, LIST ("", "scale=200 octaves=3", "stretch=2.5",
                          "stretch=0.6 angle=40",
                          "tileable=true width=400 height=400 scale=150",
                          "metric=squared"))
      {
        g_autoptr (Image) widths = measure_crack_widths (spec, extra, 4);

        check_between (widths, get_fraction_between (widths, 3.5, 4.5), 1, 1);
      }
}

static void
test_thin_cracks_fade (void)
{
  g_autoptr (Image) widths = measure_crack_widths ("sharpe:cellular", "", 0.5);

  check_between (widths, mean (widths), 0.45, 0.55);
}

/* Bent borders are longer than the disc is wide, so some measure more. */
static void
test_cracks_of_other_metrics_are_close (void)
{
  foreach (spec, METRICS)
    {
      g_autoptr (Image) widths = measure_crack_widths (spec, "", 4);

      check_between (widths, quantile (widths, 0.5), 3.5, 4.5);
      check_between (widths, get_fraction_between (widths, 3, 6), 0.8, 1);
    }
}

static void
test_edge_is_zero_on_borders (void)
{
  GeglRectangle area = { 0, 0, 256, 256 };

  foreach (spec, METRICS)
    {
      g_autoptr (Image) cell_values
          = render (area, "%s scale=64 map=raw feature=cell", spec);
      g_autoptr (Image) edge = render (area, "%s feature=edge amplitude=64",
                                       cell_values->operation_spec);
      double sum = 0;
      int count = 0;

      for (gsize n = 1; n < cell_values->count; n++)
        if (n % area.width != 0
            && cell_values->values[n] != cell_values->values[n - 1])
          {
            sum += edge->values[n];
            count++;
          }
      check_between (edge, sum / count, 0.15, 0.8);
      check_between (edge, quantile (edge, 0.99), 12, 64);
    }
}

static void
test_cell_values_have_no_pattern (void)
{
  foreach (spec, expand_enum_values (VARIANTS, LIST ("hash")))
    {
      /* One sample in each of as many cells as fast32 has. */
      g_autoptr (Image) cells
          = render (AREA (0, 0, 69, 69),
                    "%s feature=cell map=raw jitter=0 scale=1 "
                    "offset-x=0.25 offset-y=0.25 z=0.25",
                    spec);
      g_autoptr (Image) here = image_crop (cells, AREA (2, 0, 65, 67));

      for (int tenth = 0; tenth < 10; tenth++)
        check_between (
            cells,
            get_fraction_between (cells, tenth / 10.0, (tenth + 1) / 10.0),
            0.08, 0.12);
      for (int n = 3; n < 15; n++)
        {
          g_autoptr (Image) shifted
              = image_crop (cells, AREA (n % 5, n / 5, 65, 67));

          check_between (cells, correlation (here, shifted), -0.06, 0.06);
        }
    }
}

/* Inside a cell the color is that of its value. On a border it is between
 * those of the two cells. */
static void
test_cell_colors (void)
{
  GeglRectangle area = { 0, 0, 200, 200 };

  foreach (spec, VARIANTS)
    {
      g_autoptr (Image) cell_values
          = render (area, "%s scale=50 feature=cell map=raw", spec);
      g_autoptr (Image) edge = render (area, "%s feature=edge amplitude=50",
                                       cell_values->operation_spec);
      g_autoptr (Image) colors
          = render (area,
                    "%s map=color octaves=4 low-color=#000000 "
                    "mid-color=#808080 high-color=#ffffff",
                    cell_values->operation_spec);
      g_autoptr (Image) red = image_get_channel (colors, 0);
      g_autoptr (Image) inside = image_copy (red);

      for (gsize n = 0; n < inside->count; n++)
        if (edge->values[n] < 0.5)
          inside->values[n] = cell_values->values[n];
      check_close (inside, cell_values, 0.003);
      check_between (red,
                     get_outlier_fraction (red, cell_values, 0.003)
                         / get_fraction_between (edge, 0, 0.5),
                     0.8, 1);
      check_between (red, step_size (red, 1, 0) / step_size (cell_values, 1, 0),
                     0.6, 0.92);
    }
}

static void
test_smoothness_rounds_creases (void)
{
  GeglRectangle area = { 0, 0, 384, 192 };

  foreach (spec, VARIANTS)
    foreach (feature,
             LIST ("f1", "f2", "f3", "f2-f1", "sum", "product", "edge", "cell"))
      {
        g_autoptr (Image) sharp
            = render (area, "%s feature=%s map=raw scale=192", spec, feature);
        g_autoptr (Image) slight
            = render (area, "%s smoothness=1e-4", sharp->operation_spec);
        g_autoptr (Image) smooth
            = render (area, "%s smoothness=0.5", sharp->operation_spec);

        check_mostly_close (sharp, slight, 1e-3, 0.001);
        check_between (smooth, correlation (sharp, smooth), 0.7, 1);
        /* The distance to a border keeps its crease on the border. */
        check_between (smooth, roughness (smooth) / roughness (sharp), 0,
                       g_str_equal (feature, "edge") ? 0.65 : 0.45);
      }
}

/* In colored cells smoothness only rounds the cracks: a pixel that is half a
 * pixel inside its cell has no color of another. */
static void
test_smoothness_keeps_colors (void)
{
  g_autoptr (Image) edge
      = render (AREA (0, 0, 300, 300), "sharpe:cellular scale=144 jitter=0.8 "
                                       "feature=edge map=raw amplitude=144");
  g_autoptr (Image) sharp
      = render (edge->area, "%s feature=cell map=color amplitude=1",
                edge->operation_spec);

  foreach (width, LIST ("0", "0.5", "1", "6"))
    {
      g_autoptr (Image) smooth = render (
          edge->area, "%s smoothness=0.35 crack-color=#00000000 crack-width=%s",
          sharp->operation_spec, width);
      double max_error = 0;

      for (gsize n = 0; n < 3 * edge->count; n++)
        {
          const float *actual = smooth->values + n / 3 * smooth->channels;
          float alpha = smooth->channels == 4 ? actual[3] : 1;

          if (edge->values[n / 3] > 0.5F)
            max_error = fmax (max_error,
                              fabsf (actual[n % 3] - alpha * sharp->values[n]));
        }
      check_between (smooth, max_error, 0, 1e-4);
    }
}

static void
test_cracks_can_be_transparent (void)
{
  g_autoptr (Image) white = render (
      AREA (0, 0, 200, 200), "sharpe:cellular crack-width=5 " WHITE_CRACKS);
  g_autoptr (Image) transparent
      = render (white->area, "%s crack-color=#00000000", white->operation_spec);

  if (!check_between (transparent, transparent->channels, 4, 4))
    return;

  g_autoptr (Image) cracks = image_get_channel (white, 0);
  g_autoptr (Image) alpha = image_get_channel (transparent, 3);
  g_autoptr (Image) sum = image_mix (cracks, 1, alpha, 1);

  check_between (sum, get_fraction_between (sum, 0.9999, 1.0001), 1, 1);
}

static void
test_no_jitter_is_a_grid (void)
{
  foreach (spec, VARIANTS)
    {
      g_autoptr (Image) grid
          = render (AREA (0, 0, 100, 100), "%s jitter=0 scale=20", spec);

      check_between (grid, step_size (grid, 20, 0) + step_size (grid, 0, 20), 0,
                     1e-5);
      check_between (grid, deviation (grid), 0.05, 0.5);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/cracks/even", test_cracks_are_even);
  add_test ("/cracks/thin", test_thin_cracks_fade);
  add_test ("/cracks/other-metrics", test_cracks_of_other_metrics_are_close);
  add_test ("/cracks/clear", test_cracks_can_be_transparent);
  add_test ("/smoothness-keeps-colors", test_smoothness_keeps_colors);
  add_test ("/edge-is-zero-on-borders", test_edge_is_zero_on_borders);
  add_test ("/values-have-no-pattern", test_cell_values_have_no_pattern);
  add_test ("/colors", test_cell_colors);
  add_test ("/smoothness", test_smoothness_rounds_creases);
  add_test ("/no-jitter-is-a-grid", test_no_jitter_is_a_grid);
  return run_tests ();
}
