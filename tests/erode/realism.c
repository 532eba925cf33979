/* sharpe:erode makes land that measures like real terrain.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"
#include "morphometry.h"

static double
correlate_blurred (const Image *a, const Image *b, double sigma)
{
  g_autoptr (Image) blurred_a = blur_image (a, sigma);
  g_autoptr (Image) blurred_b = blur_image (b, sigma);

  return correlation (blurred_a, blurred_b);
}

static void
test_statistics (void)
{
  for (InputKind kind = 0; kind < INPUT_KIND_COUNT; kind++)
    {
      g_autoptr (Image) input = create_input (kind, 1024, 1024);
      g_autoptr (Image) result = erode (input, "seed=%d", random_int (0, 999));
      Morphometry actual = measure_morphometry (result, (SharpeEdgePolicy){});
      double shape_correlation = correlate_blurred (input, result, 0.02 * 1024);

      g_test_message ("%s: ponded %.4f, concavity %.2f, floor ratio %.2f, "
                      "correlation %.3f",
                      result->operation_spec, actual.ponded_fraction,
                      actual.concavity, actual.floor_ratio, shape_correlation);
      check_between (result, actual.ponded_fraction, 0, 0.01);
      check_between (result, actual.concavity, 0.15, 0.5);
      check_between (result, actual.floor_ratio, 0, 0.5);
      check_between (result, actual.fourfold_bias, -0.06, 0.06);
      check_between (result, actual.eightfold_bias, -0.06, 0.06);
      check_between (result, shape_correlation, 0.9, 1);
      check_between (result, get_fraction_between (result, 0, 1), 1, 1);
      /* The measure does tell the two apart. */
      if (kind == INPUT_NOISE)
        check_between (
            input,
            measure_morphometry (input, (SharpeEdgePolicy){}).ponded_fraction,
            0.05, 1);
    }
}

static void
test_looks (void)
{
  g_autoptr (Image) input = create_input (INPUT_SOFT_SKETCH, 512, 512);
  g_autoptr (Image) previous = nullptr;

  foreach (look, LIST ("mountains", "alpine", "desert", "canyons", "badlands",
                       "hills"))
    {
      Image *result = erode (input, "look=%s", look);
      Morphometry actual = measure_morphometry (result, (SharpeEdgePolicy){});

      check_between (result, actual.ponded_fraction, 0, 0.01);
      check_between (result, correlate_blurred (input, result, 10), 0.9, 1);
      if (previous != nullptr)
        check_between (result, distance (result, previous), 0.003, 1);
      g_clear_pointer (&previous, image_free);
      previous = result;
    }
}

/* Returns the wavelengths from 2 to about 24 pixels. */
static Image *
extract_fine_band (const Image *image)
{
  g_autoptr (Image) blurred = blur_image (image, 4.5);

  return image_mix (image, 1, blurred, -1);
}

static void
test_resolution (void)
{
  for (InputKind kind = INPUT_NOISE; kind <= INPUT_SOFT_SKETCH; kind++)
    {
      g_autoptr (Image) coarse_input = create_input (kind, 1024, 1024);
      g_autoptr (Image) fine_input = create_input (kind, 4097, 4097);
      g_autoptr (Image) coarse = erode (coarse_input, "seed=0");
      g_autoptr (Image) fine = erode (fine_input, "seed=0");
      g_autoptr (Image) reduced = resize_image (fine, 1024, 1024);
      g_autoptr (Image) enlarged = resize_image (coarse, 4097, 4097);
      g_autoptr (Image) coarse_band = extract_fine_band (coarse);
      g_autoptr (Image) reduced_band = extract_fine_band (reduced);
      double band_correlation = correlation (coarse_band, reduced_band);

      g_test_message ("%s: band correlation %.3f", fine->operation_spec,
                      band_correlation);
      check_between (fine, band_correlation, 0.9, 1);
      check_between (fine, roughness (fine) / roughness (enlarged), 1.5, 10);
    }
}

/* Returns the mean rise, and in *mean_slope the mean absolute rise, from the
 * ring of pixels at inset to the next ring inside it. */
static double
measure_ring_height_delta (const Image *image, int inset, double *mean_slope)
{
  int last = image->area.width - 1 - inset;
  double sum = 0;

  *mean_slope = 0;
  for (int n = inset; n <= last; n++)
    {
      const double height_deltas[] = {
        *pixel (image, n, inset + 1) - *pixel (image, n, inset),
        *pixel (image, n, last - 1) - *pixel (image, n, last),
        *pixel (image, inset + 1, n) - *pixel (image, inset, n),
        *pixel (image, last - 1, n) - *pixel (image, last, n),
      };

      for (int side = 0; side < 4; side++)
        {
          sum += height_deltas[side];
          *mean_slope += fabs (height_deltas[side]) / (4 * (last - inset + 1));
        }
    }
  return sum / (4 * (last - inset + 1));
}

/* A rim or a ramp would make the slopes at the border all face one way. */
static void
test_border (void)
{
  g_autoptr (Image) input = create_input (INPUT_NOISE, 900, 900);
  g_autoptr (Image) result = erode (input, "seed=%d", random_int (0, 999));
  double inner_slope = 0;

  measure_ring_height_delta (result, 60, &inner_slope);
  for (int inset = 0; inset < 24; inset++)
    {
      double slope = 0;
      double height_delta = measure_ring_height_delta (result, inset, &slope);

      check_between (result, height_delta / slope, -0.4, 0.4);
      check_between (result, slope / inner_slope, 0.6, 1.6);
    }
}

/* Terraces would crowd the heights at multiples of 1 / 255, and their risers
 * would make the surface rougher than that of the exact input. */
static void
test_8_bit_input (void)
{
  g_autoptr (Image) exact = image_new ("ramp", AREA (0, 0, 512, 512), 1);
  g_autoptr (Image) rounded = image_new ("8-bit ramp", exact->area, 1);

  for (gsize n = 0; n < exact->count; n++)
    {
      exact->values[n] = 0.2 + 0.1 * (double)n / exact->count;
      rounded->values[n] = roundf (exact->values[n] * 255) / 255;
    }
  foreach (strength, LIST ("0.2", "1"))
    {
      g_autoptr (Image) expected = erode (exact, "strength=%s", strength);
      g_autoptr (Image) actual = erode (rounded, "strength=%s", strength);

      check_between (actual, roughness (actual) / roughness (expected), 0.8,
                     1.25);
    }
}

static void
test_coast (void)
{
  g_autoptr (Image) input = create_input (INPUT_HARD_SKETCH, 512, 512);
  double previous_fraction = -1;

  foreach (roughness, LIST ("0", "0.5", "1"))
    {
      g_autoptr (Image) result = erode (input, "coast-roughness=%s", roughness);
      double changed_fraction = 0;

      for (gsize n = 0; n < input->count; n++)
        changed_fraction += (input->values[n] > 0) != (result->values[n] > 0);
      changed_fraction /= input->count * get_fraction_between (input, 1e-9, 1);
      check_between (result, changed_fraction, previous_fraction + 0.01,
                     0.02 + 0.25 * g_ascii_strtod (roughness, nullptr));
      previous_fraction = changed_fraction;
    }
}

/* Plains that lie barely above the sea, as most of the Earth's do. */
static void
test_lowland (void)
{
  g_autoptr (Image) sketch = create_input (INPUT_SOFT_SKETCH, 256, 256);
  g_autoptr (Image) input = image_mix (sketch, 0.03, sketch, 0);
  g_autoptr (Image) result = erode (input, "seed=0");

  check_between (result,
                 get_fraction_between (result, 1e-9, 1)
                     / get_fraction_between (input, 1e-9, 1),
                 0.85, 1.1);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/erode/statistics", test_statistics);
  add_test ("/erode/looks", test_looks);
  add_test ("/erode/resolution", test_resolution);
  add_test ("/erode/border", test_border);
  add_test ("/erode/8-bit-input", test_8_bit_input);
  add_test ("/erode/coast", test_coast);
  add_test ("/erode/lowland", test_lowland);
  return run_tests ();
}
