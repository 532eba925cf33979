/* The default hash has no pattern, and gray fills its range.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <complex.h>

#include "support.h"

#define BASES                                                                  \
  LIST ("sharpe:perlin", "sharpe:perlin variant=surflet", "sharpe:simplex",    \
        "sharpe:value", "sharpe:cellular", "sharpe:cellular variant=volume",   \
        "sharpe:cellular feature=cell")

/* Stockham's Fourier transform of all columns at once. */
static void
transform_columns (float complex **source, float complex **destination,
                   int side)
{
  for (int half = side / 2, span = side; half >= 1; half /= 2, span *= 2)
    {
      float complex *result = *destination;

      for (int p = 0; p < half; p++)
        {
          float complex twiddle = cexp (-I * M_PI * p / half);
          const float complex *a = *source + p * span;
          const float complex *b = a + half * span;

          for (int q = 0; q < span; q++)
            {
              result[2 * p * span + q] = a[q] + b[q];
              result[(2 * p + 1) * span + q] = (a[q] - b[q]) * twiddle;
            }
        }
      *destination = *source;
      *source = result;
    }
}

/* Leaves the result transposed. */
static void
transform_2d (float complex **values, int side)
{
  g_autofree float complex *scratch = g_new (float complex, side *side);

  transform_columns (values, &scratch, side);
  for (int n = 0; n < side * side; n++)
    scratch[n % side * side + n / side] = (*values)[n];
  transform_columns (&scratch, values, side);
  memcpy (*values, scratch, sizeof *scratch * side * side);
}

static float complex *
compute_spectrum (const Image *image)
{
  float complex *values = g_new (float complex, image->count);
  double center = mean (image);
  double norm = deviation (image) * image->count;

  for (gsize n = 0; n < image->count; n++)
    values[n] = (image->values[n] - center) / norm;
  transform_2d (&values, image->area.width);
  return values;
}

/* Returns the maximum cross-correlation at a shift of min_shift pixels or more.
 */
static double
find_max_correlation (const float complex *a, const float complex *b, int side,
                      int min_shift)
{
  g_autofree float complex *correlations = g_new (float complex, side *side);
  float max = 0;

  for (int n = 0; n < side * side; n++)
    correlations[n] = a[n] * conjf (b[n]);
  transform_2d (&correlations, side);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      if (MIN (x, side - x) >= min_shift || MIN (y, side - y) >= min_shift)
        max = fmaxf (max, fabsf (crealf (correlations[y * side + x])));
  return max;
}

static void
test_seeds_are_unrelated (void)
{
  static const guint seeds[] = { 0, 1, 2, 69, (1 << 24) + 1, G_MAXUINT32 };

  foreach (basis, BASES)
    {
      g_autoptr (GPtrArray) spectra = g_ptr_array_new_with_free_func (g_free);

      for (guint n = 0; n < G_N_ELEMENTS (seeds); n++)
        {
          g_autoptr (Image) image = render (
              AREA (-128, -128, 256, 256),
              "%s map=raw scale=1 octaves=1 seed=%u", basis, seeds[n]);

          g_ptr_array_add (spectra, compute_spectrum (image));
          for (guint m = 0; m < n; m++)
            check_between (image,
                           find_max_correlation (spectra->pdata[m],
                                                 spectra->pdata[n], 256, 0),
                           0, 0.035);
        }
    }
}

static void
test_fast32_seeds_shift_the_lattice (void)
{
  g_autoptr (Image) original = render (
      AREA (0, 0, 256, 256), "sharpe:value hash=fast32 scale=1 octaves=1");
  g_autoptr (Image) seeded
      = render (original->area, "%s seed=1", original->operation_spec);

  check_between (seeded, correlation (original, seeded), -0.2, 0.2);
  check_between (seeded, step_size (seeded, 69, 69), 0, 0);
}

static double
find_max_autocorrelation (const Image *image)
{
  g_autofree float complex *values = compute_spectrum (image);

  return find_max_correlation (values, values, image->area.width, 3);
}

/* Chance alone reaches about 0.006. fast32 shows that a repeat is detected. */
static void
test_nothing_repeats (void)
{
  g_autoptr (Image) repeating = render (
      AREA (0, 0, 256, 256), "sharpe:value scale=1 octaves=1 hash=fast32");

  check_between (repeating, find_max_autocorrelation (repeating), 0.5, 1);
  foreach (basis, BASES)
    {
      g_autoptr (Image) image = render (AREA (0, 0, 1024, 1024),
                                        "%s map=raw scale=1 octaves=1", basis);

      check_between (image, find_max_autocorrelation (image), 0, 0.01);
    }
}

/* Returns one pixel for each of 300 seeds, as a row. */
static Image *
render_seeds (const char *operation_spec, int x, int y)
{
  Image *row = render (AREA (0, 0, 300, 1), "%s", operation_spec);
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);

  for (guint seed = 0; seed < row->count; seed++)
    {
      gegl_node_set (node, "seed", seed, nullptr);
      g_autoptr (Image) sample = render_node (node, AREA (x, y, 1, 1), 0);
      row->values[seed] = sample->values[0];
    }
  return row;
}

/* Octaves whose lattices met at the origin would draw a star there. */
static void
test_origin_is_typical (void)
{
  foreach (operation_spec,
           LIST ("sharpe:perlin", "sharpe:perlin fractal=ridged",
                 "sharpe:perlin variant=surflet fractal=billow",
                 "sharpe:simplex fractal=ridged", "sharpe:value",
                 "sharpe:cellular variant=fast octaves=4",
                 "sharpe:fbm-terrain"))
    {
      g_autoptr (Image) origin = render_seeds (operation_spec, 0, 0);
      g_autoptr (Image) distant = render_seeds (operation_spec, 7777, -3333);

      check_between (origin, deviation (origin) / deviation (distant), 0.8,
                     1.25);
      check_between (origin, mean (origin) - mean (distant), -0.04, 0.04);
    }
}

/* So would octaves that are smaller copies of each other. */
static void
test_octaves_are_unrelated (void)
{
  GeglRectangle area = { -100, -100, 200, 200 };

  foreach (basis, BASES)
    {
      g_autoptr (Image) one
          = render (area, "%s map=raw scale=6 octaves=1", basis);
      g_autoptr (Image) two
          = render (area, "%s map=raw scale=6 octaves=2", basis);
      g_autoptr (Image) copy
          = render (area, "%s map=raw scale=3 octaves=1", basis);
      g_autoptr (Image) second = image_mix (two, 1, one, -1);

      check_between (second, correlation (second, copy), -0.06, 0.06);
    }
}

static void
test_no_direction_is_preferred (void)
{
  foreach (basis, BASES)
    {
      g_autoptr (Image) image = render (
          AREA (0, 0, 500, 500), "%s map=raw scale=5.3 octaves=1", basis);
      g_autoptr (Image) left = image_crop (image, AREA (0, 1, 499, 499));
      g_autoptr (Image) up = image_crop (image, AREA (1, 0, 499, 499));

      check_between (image, step_size (image, 1, 0) / step_size (image, 0, 1),
                     0.95, 1.05);
      check_between (image, step_size (image, 1, 1) / distance (left, up), 0.95,
                     1.05);
    }
}

/* By its formula, one octave of value noise falls to 0.71 between layers. */
static void
test_contrast_does_not_pulse (void)
{
  foreach (operation, list_generators ())
    {
      double min = strstr (operation, "value") ? 0.71 : 0.8;
      g_autoptr (Image) first = render (
          AREA (0, 0, 200, 200), "%s scale=2.37 antialias=false", operation);

      for (int n = 1; n < 8; n++)
        {
          g_autoptr (Image) later
              = render (first->area, "%s z=%g", first->operation_spec, n / 8.0);

          check_between (later, deviation (later) / deviation (first), min,
                         1 / min);
        }
    }
}

/* Lost precision would show as steps, which raise the second differences. */
static void
test_large_offsets_keep_precision (void)
{
  GeglRectangle area = { 0, 0, 192, 192 };

  foreach (basis, BASES)
    foreach (view, LIST ("scale=5000.3", "scale=3000.3 angle=20", "scale=7.3"))
      {
        g_autoptr (Image) at_origin
            = render (area, "%s map=raw octaves=10 %s", basis, view);

        foreach (position, LIST ("offset-x=1e9 offset-y=-1e9",
                                 "offset-x=-1e9 offset-y=1e9"))
          {
            g_autoptr (Image) distant
                = render (area, "%s %s", at_origin->operation_spec, position);

            if (strstr (view, "7.3"))
              check_between (distant,
                             deviation (distant) / deviation (at_origin), 0.88,
                             1.14);
            if (strstr (view, "7.3") || !strstr (basis, "=cell"))
              check_between (distant,
                             roughness (distant) / roughness (at_origin), 0.8,
                             1.25);
          }
      }
}

static double
measure_clipped_fraction (const Image *image)
{
  bool has_floor = strstr (image->operation_spec, "crackle") != nullptr;

  return (has_floor ? 0 : get_fraction_between (image, 0, 0))
         + get_fraction_between (image, 1, 1);
}

/* Samples that are cells apart stand for a large area of the default image.
 * Near the limit of clipping it takes a million of them to tell. */
static void
check_gray_range (const char *spec, int seed, double z)
{
  g_autoptr (Image) image
      = render (AREA (0, 0, 200, 200),
                "%s scale=1.371 antialias=false seed=%d z=%g", spec, seed, z);

  check_between (image, get_fraction_between (image, 0, 1), 1, 1);
  check_between (image, quantile (image, 0.99) - quantile (image, 0.01), 0.5,
                 1);
  if (measure_clipped_fraction (image) > 0.0006)
    {
      g_autoptr (Image) large
          = render (AREA (0, 0, 1000, 1000), "%s", image->operation_spec);

      check_between (large, measure_clipped_fraction (large), 0, 0.001);
    }
}

static void
test_gray_fills_its_range (void)
{
  foreach (spec, list_noise_variants ())
    for (int seed = 0; seed < get_case_count (4); seed++)
      check_gray_range (spec, seed, 0.25 * seed);
  foreach (spec, expand_enum_values (LIST ("sharpe:cellular"),
                                     LIST ("metric", "feature")))
    check_gray_range (spec, 0, 0);
  foreach (property, LIST ("metric", "feature"))
    foreach (spec, expand_enum_values (LIST ("sharpe:cellular"),
                                       LIST ("variant", property)))
      check_gray_range (spec, 0, 0);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/seeds-are-unrelated", test_seeds_are_unrelated);
  add_test ("/fast32-seeds", test_fast32_seeds_shift_the_lattice);
  add_test ("/nothing-repeats", test_nothing_repeats);
  add_test ("/origin-is-typical", test_origin_is_typical);
  add_test ("/octaves-are-unrelated", test_octaves_are_unrelated);
  add_test ("/no-direction-is-preferred", test_no_direction_is_preferred);
  add_test ("/contrast-does-not-pulse", test_contrast_does_not_pulse);
  add_test_per_backend ("/large-offsets", test_large_offsets_keep_precision);
  add_test ("/gray-fills-its-range", test_gray_fills_its_range);
  return run_tests ();
}
