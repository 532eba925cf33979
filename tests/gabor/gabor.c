/* sharpe:gabor: its spectrum, its phasor form and its fast path.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <complex.h>

#include "support.h"

constexpr int SIDE = 128;
constexpr int SEED_COUNT = 12;

/* The power at (u, v) cycles per SIDE pixels to the right and down, for u in
 * [0, SIDE / 4] and v in [-SIDE / 4, SIDE / 4]. */
constexpr int MAX_CYCLES = SIDE / 4;
typedef struct
{
  double power[MAX_CYCLES + 1][2 * MAX_CYCLES + 1];
} Spectrum;

/* Adds the periodogram of image under a Hann window. */
static void
add_periodogram (const Image *image, Spectrum *spectrum)
{
  double complex twiddle[SIDE];
  double window[SIDE];

  for (int n = 0; n < SIDE; n++)
    {
      twiddle[n] = cexp (-2 * M_PI * I * n / SIDE);
      window[n] = 1 - creal (twiddle[n]);
    }
  for (int u = 0; u <= MAX_CYCLES; u++)
    {
      double complex row_sum[SIDE] = {};

      for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
          row_sum[y]
              += *pixel (image, x, y) * window[x] * twiddle[u * x % SIDE];
      for (int v = -MAX_CYCLES; v <= MAX_CYCLES; v++)
        {
          double complex sum = 0;

          for (int y = 0; y < SIDE; y++)
            sum += row_sum[y] * window[y] * twiddle[(v + SIDE) * y % SIDE];
          spectrum->power[u][v + MAX_CYCLES] += creal (sum * conj (sum));
        }
    }
}

/* The moments of a power spectrum, and the position of its maximum. */
typedef struct
{
  double peak_frequency; /* in cycles per pixel */
  double peak_direction; /* in degrees counterclockwise */
  double mean_frequency;
  double relative_bandwidth; /* the deviation of the frequency over its mean */
  double mean_direction;
  double alignment; /* 0 for all directions alike, 1 for a single one */
} SpectrumSummary;

static SpectrumSummary
measure_spectrum (const char *properties)
{
  g_autofree Spectrum *spectrum = g_new0 (Spectrum, 1);
  SpectrumSummary summary = {};
  double moment[3] = {};
  double max_power = 0;
  double complex doubled_direction = 0;

  for (int seed = 0; seed < SEED_COUNT; seed++)
    {
      g_autoptr (Image) image
          = render (AREA (0, 0, SIDE, SIDE), "sharpe:gabor map=raw seed=%d %s",
                    seed, properties);

      add_periodogram (image, spectrum);
    }
  for (int u = 0; u <= MAX_CYCLES; u++)
    for (int v = u == 0 ? 1 : -MAX_CYCLES; v <= MAX_CYCLES; v++)
      {
        double power = spectrum->power[u][v + MAX_CYCLES];
        double frequency = hypot (u, v) / SIDE;
        double direction = atan2 (-v, u);

        for (int n = 0; n < 3; n++)
          moment[n] += power * pow (frequency, n);
        doubled_direction += power * cexp (2 * I * direction);
        if (power > max_power)
          {
            max_power = power;
            summary.peak_frequency = frequency;
            summary.peak_direction = direction * 180 / M_PI;
          }
      }
  summary.mean_frequency = moment[1] / moment[0];
  summary.relative_bandwidth
      = sqrt (moment[2] * moment[0] / (moment[1] * moment[1]) - 1);
  summary.mean_direction = carg (doubled_direction) * 90 / M_PI;
  summary.alignment = cabs (doubled_direction) / moment[0];
  return summary;
}

static void
check_peak (const char *extra, double wavelength, int orientation,
            double expected_direction)
{
  g_autofree char *properties
      = g_strdup_printf ("anisotropy=1 scale=%g orientation=%d %s", wavelength,
                         orientation, extra);
  SpectrumSummary actual = measure_spectrum (properties);

  check (fabs (actual.peak_frequency * wavelength - 1) < 0.15
             && fabs (actual.mean_frequency * wavelength - 1) < 0.05,
         "wavelengths %g and %g: %s", 1 / actual.peak_frequency,
         1 / actual.mean_frequency, properties);
  check (
      fabs (remainder (actual.peak_direction - expected_direction, 180)) < 9
          && fabs (remainder (actual.mean_direction - expected_direction, 180))
                 < 2,
      "directions %g and %g: %s", actual.peak_direction, actual.mean_direction,
      properties);
}

static void
test_spectrum_peaks_as_requested (void)
{
  foreach (extra, LIST ("variant=gabor", "variant=phasor", "z=0.4 loop=3",
                        "tileable=true width=128 coherence=5"))
    for (int n = get_case_count (2); n > 0; n--)
      {
        int orientation = random_int (-360, 360);

        check_peak (extra, random_int (60, 120) / 10.0, orientation,
                    orientation);
      }
  check_peak ("angle=25", 8, 40, 65);
}

static void
test_anisotropy_sets_the_spread (void)
{
  for (int n = 0; n <= 2; n++)
    {
      g_autofree char *properties
          = g_strdup_printf ("scale=6 anisotropy=%g", n / 2.0);
      SpectrumSummary actual = measure_spectrum (properties);
      /* Directions are uniform in an interval of this many radians. */
      double spread = M_PI * (1 - n / 2.0) + 1e-9;

      g_assert_cmpfloat_with_epsilon (actual.alignment, sin (spread) / spread,
                                      0.1);
      g_assert_cmpfloat_with_epsilon (actual.mean_frequency * 6, 1, 0.03);
    }
}

static void
test_coherence_narrows_the_band (void)
{
  double wide = measure_spectrum ("scale=6 coherence=1").relative_bandwidth;
  double narrow = measure_spectrum ("scale=6 coherence=3").relative_bandwidth;

  g_assert_cmpfloat_with_epsilon (wide / narrow, 3, 0.6);
}

/* A sine of amplitude 1 has the deviation 0.707 everywhere. */
static void
test_phasor_has_even_contrast (void)
{
  g_autoptr (Image) gabor = render (
      AREA (0, 0, 256, 256), "sharpe:gabor map=raw scale=8 anisotropy=1");
  g_autoptr (Image) phasor
      = render (gabor->area, "%s variant=phasor", gabor->operation_spec);
  int opposite_sign_count = 0;

  for (int n = 0; n < 64; n++)
    {
      g_autoptr (Image) block
          = image_crop (phasor, AREA (n % 8 * 32, n / 8 * 32, 32, 32));

      check_between (block, deviation (block), 0.66, 0.73);
    }
  for (gsize n = 0; n < gabor->count; n++)
    opposite_sign_count += gabor->values[n] * phasor->values[n] < 0;
  check_between (phasor, get_fraction_between (phasor, -1, 1), 1, 1);
  check_between (phasor, opposite_sign_count, 0, 0);
}

static void
test_fast_path_matches_the_evaluator (void)
{
  for (int n = get_case_count (60); n > 0; n--)
    {
      int x = random_int (-5000, 5000);
      int y = random_int (-5000, 5000);
      g_autofree char *spec = g_strdup_printf (
          "sharpe:gabor map=raw variant=%s scale=%g stretch=%g coherence=%g "
          "anisotropy=%g orientation=%d z=%g seed=%d %s",
          n % 2 ? "phasor" : "gabor", exp2 (random_double (0, 9)),
          exp2 (random_double (-2, 2)), random_double (0.5, 8),
          random_double (0, 1), random_int (0, 360), random_double (0, 3), n,
          pick_random_item (LIST ("", "tileable=true", "angle=77",
                                  "distortion=30 distortion-scale=50")));
      int level = random_int (0, 1);
      g_autoptr (Image) actual
          = render_level (AREA (x, y, 150, 70), level, "%s", spec);

      g_setenv ("SHARPE_DISABLE_FAST_PATHS", "1", TRUE);

      g_autoptr (Image) expected
          = render_level (actual->area, level, "%s", spec);

      g_unsetenv ("SHARPE_DISABLE_FAST_PATHS");
      check_close (actual, expected, n % 2 ? 1e-2 : 3e-4);
    }
}

/* Compares bit by bit, as the choice of path depends on the rectangle. */
static void
test_sphere_path_matches_the_kernel (void)
{
  for (int n = get_case_count (24); n > 0; n--)
    {
      g_autofree char *spec = g_strdup_printf (
          "sharpe:gabor map=raw octaves=1 width=300 variant=%s projection=%s "
          "scale=%g stretch=%g anisotropy=%g distortion=%d seed=%d",
          n % 2 ? "phasor" : "gabor",
          pick_random_item (LIST ("equirectangular", "cube", "globe")),
          exp2 (random_double (0, 7)), exp2 (random_double (-1, 1)),
          random_double (0, 1), 9 * random_int (0, 1), n);
      g_autoptr (Image) actual
          = render (AREA (40, random_int (0, 140), 150, 10), "%s", spec);

      g_setenv ("SHARPE_DISABLE_FAST_PATHS", "1", TRUE);

      g_autoptr (Image) expected = render (actual->area, "%s", spec);

      g_unsetenv ("SHARPE_DISABLE_FAST_PATHS");
      check_identical (actual, expected);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/spectrum/peak", test_spectrum_peaks_as_requested);
  add_test ("/spectrum/anisotropy", test_anisotropy_sets_the_spread);
  add_test ("/spectrum/coherence", test_coherence_narrows_the_band);
  add_test ("/phasor", test_phasor_has_even_contrast);
  add_test_per_backend ("/fast-path/plane",
                        test_fast_path_matches_the_evaluator);
  add_test_per_backend ("/fast-path/sphere",
                        test_sphere_path_matches_the_kernel);
  return run_tests ();
}
