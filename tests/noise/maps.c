/* Normal, slope, relief and color maps follow from the gray one.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#define INNER AREA (-30, -20, 70, 50)
#define WITH_APRON AREA (-31, -21, 72, 52)

typedef struct
{
  double right;
  double down;
  double up; /* out of the image */
} Normal;

static Normal
compute_normal (const Image *heights, int x, int y, double depth)
{
  const float *center = pixel (heights, x + 1, y + 1);
  int stride = heights->area.width;
  double right = depth * (center[-1] - center[1]) / 2;
  double down = depth * (center[-stride] - center[stride]) / 2;
  double length = sqrt (right * right + down * down + 1);

  return (Normal){ right / length, down / length, 1 / length };
}

static void
check_derived_maps (const char *operation_spec)
{
  int depth = random_int (1, 300);
  int azimuth = random_int (0, 360);
  int elevation = random_int (0, 90);
  double horizontal = cos (elevation * G_PI / 180);
  Normal light = { horizontal * cos (azimuth * G_PI / 180),
                   -horizontal * sin (azimuth * G_PI / 180),
                   sin (elevation * G_PI / 180) };
  g_autoptr (Image) gray = render (
      WITH_APRON, "%s map=gray depth=%d light-angle=%d light-elevation=%d",
      operation_spec, depth, azimuth, elevation);
  const char *const *maps
      = LIST ("normal normal-format=opengl", "normal normal-format=directx",
              "slope", "relief");

  for (int m = 0; maps[m] != nullptr; m++)
    {
      g_autoptr (Image) actual
          = render (INNER, "%s map=%s", gray->operation_spec, maps[m]);
      g_autoptr (Image) expected = image_copy (actual);

      for (int y = 0; y < INNER.height; y++)
        for (int x = 0; x < INNER.width; x++)
          {
            Normal n = compute_normal (gray, x, y, depth);
            float values[][3] = {
              { (1 + n.right) / 2, (1 - n.down) / 2, (1 + n.up) / 2 },
              { (1 + n.right) / 2, (1 + n.down) / 2, (1 + n.up) / 2 },
              { acos (n.up) / G_PI_2 },
              { fmax (n.right * light.right + n.down * light.down
                          + n.up * light.up,
                      0) },
            };

            memcpy (pixel (expected, x, y), values[m],
                    sizeof (float) * actual->channels);
          }
      /* The evaluator rounds differently with an apron; depth magnifies it. */
      check_close (actual, expected, 1e-4 + 1e-5 * depth);
    }
}

static void
test_maps_follow_the_heights (void)
{
  foreach (spec, list_noise_variants ())
    check_derived_maps (spec);
  for (int n = get_case_count (40); n > 0; n--)
    {
      g_autofree char *operation_spec = generate_operation_spec (RANDOM_USUAL);

      check_derived_maps (operation_spec);
    }
}

static void
test_normals_point_downhill (void)
{
  g_autoptr (Image) slope
      = render (INNER, "sharpe:perlin octaves=1 scale=20 map=gradient");
  g_autoptr (Image) opengl
      = render (INNER, "%s map=normal", slope->operation_spec);
  g_autoptr (Image) directx
      = render (INNER, "%s normal-format=directx", opengl->operation_spec);

  for (gsize n = 0; n < slope->count; n += 3)
    {
      if (slope->values[n] > 0.1)
        g_assert_cmpfloat (opengl->values[n], <, 0.5);
      if (slope->values[n + 1] > 0.1)
        g_assert_true (opengl->values[n + 1] > 0.5
                       && directx->values[n + 1] < 0.5);
    }
}

static void
test_contrast_and_brightness (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (Image) plain = render (INNER, "%s scale=20", operation);
      g_autoptr (Image) raw
          = render (INNER, "%s map=raw", plain->operation_spec);
      g_autoptr (Image) actual = render (INNER, "%s amplitude=-2.5 bias=0.125",
                                         plain->operation_spec);
      g_autoptr (Image) expected = image_copy (plain);

      for (gsize n = 0; n < plain->count; n++)
        expected->values[n]
            = CLAMP (0.625 - 2.5 * (plain->values[n] - 0.5), 0, 1);
      check_close (actual, expected, 1e-5);
      check_between (plain, correlation (plain, raw), 0.9999, 1.0001);
    }
}

static void
test_custom_ramp (void)
{
  static const float stops[3][3]
      = { { 1, 0, 0.2F }, { 0, 0.6F, 0 }, { 0.4F, 1, 1 } };

  foreach (operation, list_generators ())
    {
      g_autoptr (Image) gray
          = render (INNER, "%s scale=20 amplitude=2", operation);
      g_autoptr (Image) actual
          = render (INNER,
                    "%s map=color ramp=custom low-color=#ff0033 "
                    "mid-color=#009900 high-color=#66ffff",
                    gray->operation_spec);
      g_autoptr (Image) expected = image_copy (actual);

      g_assert_cmpint (actual->channels, ==, 3);
      for (gsize n = 0; n < actual->count; n++)
        {
          float position = 2 * gray->values[n / 3];
          int stop = position > 1;

          expected->values[n] = stops[stop][n % 3] * (stop + 1 - position)
                                + stops[stop + 1][n % 3] * (position - stop);
        }
      check_close (actual, expected, 1e-4);
    }
}

/* Fading to transparent must not darken the color. */
static void
test_ramp_with_alpha (void)
{
  g_autoptr (GeglNode) node = create_node (
      nullptr, "sharpe:perlin map=color amplitude=0 bias=-0.25 ramp=custom "
               "low-color=#00000000 mid-color=#ff9933");
  guint8 actual[4];

  gegl_node_blit (node, 1, &AREA (0, 0, 1, 1), babl_format ("R'G'B'A u8"),
                  actual, GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  g_assert_cmpmem (actual, 3, "\xff\x99\x33", 3);
  g_assert_cmpfloat_with_epsilon (actual[3], 127.5, 1);
}

static void
test_ramps_differ (void)
{
  g_autoptr (Image) previous = render (INNER, "sharpe:fbm-terrain map=normal");

  foreach (operation_spec,
           expand_enum_values (
               LIST ("sharpe:fbm-terrain map=color scale=20 depth=8"),
               LIST ("ramp")))
    {
      Image *image = render (INNER, "%s", operation_spec);

      check_between (image, get_fraction_between (image, 0, 1), 1, 1);
      check_between (image, step_size (image, 10, 10), 0.03, 1);
      check_between (image, distance (image, previous), 0.03, 1);
      image_free (previous);
      previous = image;
    }
}

/* Returns the root mean square of the central divergence of a flow map whose
 * green points down, over that of one of its two terms. Ignores the pixels with
 * a clamped neighbor. */
static double
measure_relative_divergence (const Image *flow)
{
  double divergence_squares = 0;
  double term_squares = 0;

  for (int y = 1; y < flow->area.height - 1; y++)
    for (int x = 1; x < flow->area.width - 1; x++)
      {
        float right = pixel (flow, x + 1, y)[0];
        float left = pixel (flow, x - 1, y)[0];
        float below = pixel (flow, x, y + 1)[1];
        float above = pixel (flow, x, y - 1)[1];
        double x_term = right - left;
        double y_term = below - above;

        if (fminf (fminf (right, left), fminf (below, above)) == 0
            || fmaxf (fmaxf (right, left), fmaxf (below, above)) == 1)
          continue;
        divergence_squares += (x_term + y_term) * (x_term + y_term);
        term_squares += x_term * x_term;
      }
  return sqrt (divergence_squares / term_squares);
}

static void
test_flow_is_divergence_free (void)
{
  foreach (spec, expand_enum_values (list_generators (), LIST ("variant")))
    foreach (extra, LIST ("", "scale=40 octaves=1 distortion=20 stretch=2"))
      {
        g_autoptr (Image) flow
            = render (AREA (0, 0, 192, 192),
                      "%s %s map=flow normal-format=directx", spec, extra);
        g_autoptr (Image) red = image_get_channel (flow, 0);
        g_autoptr (Image) green = image_get_channel (flow, 1);
        g_autoptr (Image) blue = image_get_channel (flow, 2);

        check_between (flow, measure_relative_divergence (flow), 0, 0.001);
        check_between (flow, get_fraction_between (red, 1e-6, 1 - 1e-6), 0.999,
                       1);
        check_between (flow, hypot (deviation (red), deviation (green)), 0.03,
                       0.5);
        check_between (flow, get_fraction_between (blue, 0, 0), 1, 1);
      }
}

/* The flow circles each summit clockwise. */
static void
test_flow_is_the_curl (void)
{
  g_autoptr (Image) gradient
      = render (INNER, "sharpe:perlin octaves=2 scale=40 map=gradient");
  g_autoptr (Image) flow
      = render (INNER, "%s map=flow", gradient->operation_spec);

  for (int c = 0; c < 2; c++)
    {
      g_autoptr (Image) actual = image_get_channel (flow, c);
      g_autoptr (Image) expected = image_get_channel (gradient, 1 - c);

      check_between (actual, correlation (actual, expected), 0.999, 1.001);
    }
}

static void
check_chunks (const char *operation_spec)
{
  g_autoptr (Image) whole
      = render (AREA (0, 0, 513, 513), "%s width=513", operation_spec);

  for (int n = 0; n < 4; n++)
    {
      GeglRectangle part = { n % 2 * 256, n / 2 * 256, 257, 257 };
      g_autoptr (Image) expected = image_crop (whole, part);
      g_autoptr (Image) chunk = render (AREA (0, 0, 257, 257),
                                        "%s width=257 offset-x=%d offset-y=%d",
                                        operation_spec, part.x, part.y);

      check_identical (chunk, expected);
    }
}

static void
test_chunks_join (void)
{
  foreach (operation, list_generators ())
    {
      g_autofree char *normals
          = g_strconcat (operation, " map=normal", nullptr);

      check_chunks (operation);
      check_chunks (normals);
    }
  check_chunks (
      "sharpe:fbm-terrain map=color fractal=swiss island=0.7 sea-level=0.3 "
      "terraces=9 world-width=513 world-height=513");
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_per_backend ("/follow-the-heights", test_maps_follow_the_heights);
  add_test_per_backend ("/custom-ramp", test_custom_ramp);
  add_test ("/normals-point-downhill", test_normals_point_downhill);
  add_test ("/contrast-and-brightness", test_contrast_and_brightness);
  add_test ("/ramp-with-alpha", test_ramp_with_alpha);
  add_test ("/ramps-differ", test_ramps_differ);
  add_test_per_backend ("/flow/divergence-free", test_flow_is_divergence_free);
  add_test ("/flow/curl", test_flow_is_the_curl);
  add_test ("/chunks-join", test_chunks_join);
  return run_tests ();
}
