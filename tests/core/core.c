/* The core without GEGL or GLib, for machines that are only emulated.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "references.h"
#include "core/cpu/backend.h"
#include "core/generator/normalization.h"
#include "core/generator/resolve.h"

#define COUNT(array) ((int)(sizeof (array) / sizeof *(array)))

#define WIDTH 83
#define HEIGHT 47
#define STRIDE (4 * WIDTH + 5)
#define CASES 120

/* No image has this value. */
#define UNWRITTEN (-12345.0F)

static const SharpeRenderParams default_params = {
  .distribution = { .stretch = 1,
                    .octaves = 1,
                    .lacunarity = 2,
                    .persistence = 0.5F,
                    .jitter = 1,
                    .ridge_warp = 0.15F,
                    .gain0 = 0.8F,
                    .warp0 = 0.4F,
                    .warp = 0.35F,
                    .damp0 = 1,
                    .damp = 0.8F,
                    .damp_scale = 1,
                    .gully_size = 0.25F },
  .scale = 64,
  .world_width = 300,
  .world_height = 200,
  .distortion_scale = 50,
  .shading = { .amplitude = 1,
               .depth = 20,
               .light_elevation = 45,
               .ramp = SHARPE_RAMP_FIRE },
};

static SharpePlan plan;
static char scratch[SHARPE_ARENA_CAPACITY];
static const SharpeArena arena = { scratch, scratch + sizeof scratch };

static int
find_name (const char *name, const char *const *names)
{
  int n = 0;

  while (name != nullptr && strcmp (names[n], name) != 0)
    n++;
  return n;
}

/* The names are in the order of the enumerations. */
static void
set_distribution (SharpeDistributionParams *distribution,
                  const Reference *reference)
{
  static const char *const bases[]
      = { "perlin", "surflet", "simplex", "value", "volume", "fast" };
  static const char *const fractals[]
      = { "fbm", "billow", "ridged", "iq", "swiss", "jordan" };
  static const char *const metrics[]
      = { "euclidean", "squared",    "manhattan",     "chebyshev",
          "quadratic", "minkowski4", "minkowski-half" };
  static const char *const features[] = { "f1",  "f2",      "f3",
                                          "f4",  "f2-f1",   "f3-f2",
                                          "sum", "product", "crackle" };
  int basis = find_name (reference->base, bases);

  distribution->basis
      = basis > SHARPE_BASIS_CELLULAR ? SHARPE_BASIS_CELLULAR : basis;
  distribution->cells
      = basis > SHARPE_BASIS_CELLULAR ? SHARPE_CELLS_FAST : SHARPE_CELLS_VOLUME;
  distribution->hash = SHARPE_HASH_FAST32;
  distribution->octaves = reference->fractal ? 5 : 1;
  distribution->fractal = find_name (reference->fractal, fractals);
  distribution->metric = find_name (reference->metric, metrics);
  distribution->feature = find_name (reference->feature, features);
}

static float
evaluate (const Reference *reference, void *data)
{
  const SharpeBackend *backend = data;
  bool derived = reference->derivative >= 0;
  SharpeRenderParams params = default_params;
  float pixel[3];

  set_distribution (&params.distribution, reference);
  params.shading.map = derived ? SHARPE_MAP_GRADIENT : SHARPE_MAP_RAW;
  params.offset_x = 64 * reference->point[0];
  params.offset_y = 64 * reference->point[1];
  params.z = (float)reference->point[2];
  sharpe_plan_init (&plan, &params, &(SharpeNoiseStatistics){ 0, 1, -1, 1, 0 },
                    0);
  backend->render (&plan, (SharpeRect){ 0, 0, 1, 1 }, pixel, 3, arena);
  return pixel[derived ? reference->derivative : 0];
}

static bool
check_references (const SharpeBackend *backend)
{
  return count_missed_references (evaluate, (void *)backend) == 0;
}

/* The same numbers on every machine, which rand does not give. */
static uint64_t random_state;

static int
random_below (int limit)
{
  random_state = random_state * UINT64_C (6364136223846793005) + 1;
  return (int)((random_state >> 33) % (unsigned)limit);
}

static float
pick_value_or_zero (float value)
{
  return random_below (4) == 0 ? value : 0;
}

static SharpeRenderParams
generate_params (int number)
{
  SharpeRenderParams params = default_params;
  SharpeDistributionParams *distribution = &params.distribution;

  random_state = (uint64_t)number << 40;
  distribution->basis = number % 5;
  distribution->hash = random_below (2);
  distribution->octaves = 1 + (float)random_below (9) / 2;
  if (distribution->basis == SHARPE_BASIS_CELLULAR)
    {
      distribution->cells = random_below (3);
      distribution->metric = random_below (7);
      distribution->feature = random_below (11);
      distribution->smoothness = pick_value_or_zero (0.5F);
    }
  else if (distribution->basis != SHARPE_BASIS_PERLIN && random_below (2))
    {
      distribution->fractal = random_below (6);
      distribution->erosion = (float)random_below (2) / 2;
    }
  else
    distribution->fractal = random_below (3);
  params.scale = (float)(20 + random_below (200));
  params.seed = random_below (1000);
  params.z = (float)random_below (100) / 7;
  params.antialias = random_below (2);
  params.tileable = random_below (4) == 0;
  params.loop = pick_value_or_zero (3);
  params.angle = pick_value_or_zero (33);
  params.distortion = pick_value_or_zero (9);
  params.offset_x = pick_value_or_zero (-1e9F);
  params.projection
      = random_below (4) == 0 ? 1 + random_below (3) : SHARPE_PROJECTION_PLANE;
  if (params.projection != SHARPE_PROJECTION_PLANE)
    sharpe_resolve_params (&params, (SharpeRect){ 0, 0, 300, 200 }, 0);
  return params;
}

static void
init_plan (const SharpeRenderParams *params, const SharpeBackend *backend)
{
  SharpeNoiseStatistics range = sharpe_measure_statistics (
      &params->distribution, backend->render, arena);

  sharpe_plan_init (&plan, params, &range, 0);
}

static void
clear_pixels (float pixels[HEIGHT * STRIDE])
{
  for (int n = 0; n < HEIGHT * STRIDE; n++)
    pixels[n] = UNWRITTEN;
}

static int image_origin[2];

/* part is relative to image_origin. */
static void
render_part (const SharpeBackend *backend, SharpeRect part, float *pixels)
{
  backend->render (
      &plan,
      (SharpeRect){ image_origin[0] + part.x, image_origin[1] + part.y,
                    part.width, part.height },
      pixels + part.y * STRIDE + part.x * plan.shading.channels, STRIDE, arena);
}

static void
render_whole (const SharpeBackend *backend, float pixels[HEIGHT * STRIDE])
{
  clear_pixels (pixels);
  render_part (backend, (SharpeRect){ 0, 0, WIDTH, HEIGHT }, pixels);
}

/* Also counts values that are missing, or written beyond the rows' ends. */
static int
count_differing (const float *a, const float *b, float tolerance)
{
  int count = 0;

  for (int n = 0; n < HEIGHT * STRIDE; n++)
    count += !(fabsf (a[n] - b[n]) <= tolerance)
             || (a[n] == UNWRITTEN)
                    != (n % STRIDE >= WIDTH * plan.shading.channels);
  return count;
}

static bool
report_outliers (int number, int differing, int max_outlier_count)
{
  if (differing > max_outlier_count)
    printf ("# case %d: %d values differ\n", number, differing);
  return differing <= max_outlier_count;
}

static float first[HEIGHT * STRIDE];
static float second[HEIGHT * STRIDE];

static bool
check_roi_invariance (const SharpeBackend *backend)
{
  static const SharpeMap maps[]
      = { SHARPE_MAP_GRAY, SHARPE_MAP_RAW, SHARPE_MAP_NORMAL, SHARPE_MAP_RELIEF,
          SHARPE_MAP_COLOR };
  static const int xs[] = { -40, 100, INT_MIN, INT_MAX - WIDTH };
  static const int ys[] = { -20, 100, INT_MIN, INT_MAX - HEIGHT };
  bool passed = true;

  for (int number = 0; number < CASES; number++)
    {
      SharpeRenderParams params = generate_params (number);
      int x = 1 + random_below (WIDTH - 1);
      int y = 1 + random_below (HEIGHT - 1);

      image_origin[0] = xs[random_below (4)];
      image_origin[1] = ys[random_below (4)];
      params.shading.map = maps[random_below (COUNT (maps))];
      sharpe_plan_init (&plan, &params,
                        &(SharpeNoiseStatistics){ 0.1F, 0.3F, -1, 1.5F, 0 },
                        number % 3);
      render_whole (backend, first);
      clear_pixels (second);
      render_part (backend, (SharpeRect){ x, y, WIDTH - x, HEIGHT - y },
                   second);
      render_part (backend, (SharpeRect){ 0, y, x, HEIGHT - y }, second);
      render_part (backend, (SharpeRect){ 0, 0, WIDTH, y }, second);
      passed &= report_outliers (number, count_differing (first, second, 0), 0);
    }
  return passed;
}

/* Renders over scratch memory of zeros, and of NaNs. */
static bool
check_scratch_independence (const SharpeBackend *backend)
{
  bool passed = true;

  image_origin[0] = image_origin[1] = 0;
  for (int number = 0; number < CASES; number++)
    {
      SharpeRenderParams params = generate_params (number);

      /* At a size of 1, no octave is coarse enough to need derivatives. */
      params.distribution.gully_size = random_below (2) ? 1.0F : 0.25F;
      params.distribution.erosion *= 0.5F;
      sharpe_plan_init (&plan, &params,
                        &(SharpeNoiseStatistics){ 0.1F, 0.3F, -1, 1.5F, 0 }, 0);
      memset (scratch, 0, sizeof scratch);
      render_whole (backend, first);
      memset (scratch, 0xff, sizeof scratch);
      render_whole (backend, second);
      passed &= report_outliers (number, count_differing (first, second, 0), 0);
    }
  return passed;
}

/* Slopes that steer the next octave magnify rounding, as do square roots. */
static float
get_tolerance (const SharpeRenderParams *params)
{
  const SharpeDistributionParams *distribution = &params->distribution;
  /* Coarse octaves are interpolated there. */
  float minimum
      = params->projection == SHARPE_PROJECTION_EQUIRECTANGULAR ? 3e-4F : 1e-4F;
  return distribution->fractal > SHARPE_FRACTAL_RIDGED
                 || distribution->erosion > 0
                 || distribution->metric == SHARPE_METRIC_MINKOWSKI_HALF
             ? 1e-3F
             : minimum;
}

/* Compares a back end's fast paths with the evaluator of the slowest back end.
 * Ties between cells may resolve either way. */
static bool
check_against_evaluator (const SharpeBackend *backend)
{
  const SharpeBackend *baseline = backend;
  bool passed = true;

  for (int n = 0; sharpe_get_backend (n) != nullptr; n++)
    baseline = sharpe_get_backend (n);

  for (int number = 0; number < CASES; number++)
    {
      SharpeRenderParams params = generate_params (number);

      image_origin[0] = image_origin[1] = -20;
      params.offset_x = 0;
      init_plan (&params, backend);
      render_whole (backend, first);
      init_plan (&params, baseline);
      plan.disables_fast_paths = true;
      render_whole (baseline, second);
      passed &= report_outliers (
          number, count_differing (first, second, get_tolerance (&params)),
          params.distribution.feature >= SHARPE_FEATURE_EDGE ? 8 : 0);
    }
  return passed;
}

int
main (void)
{
  static const struct
  {
    const char *name;
    bool (*run) (const SharpeBackend *backend);
  } tests[]
      = { { "reference values hold", check_references },
          { "a pixel does not depend on the rectangle", check_roi_invariance },
          { "a pixel does not depend on scratch memory",
            check_scratch_independence },
          { "fast paths agree with the evaluator", check_against_evaluator } };
  int count = 0;
  int status = EXIT_SUCCESS;

  for (int n = 0; sharpe_get_backend (n) != nullptr; n++)
    for (int t = 0; t < COUNT (tests); t++)
      {
        bool passed = tests[t].run (sharpe_get_backend (n));

        printf ("%s %d - %s: %s\n", passed ? "ok" : "not ok", ++count,
                sharpe_get_backend (n)->name, tests[t].name);
        status = passed ? status : EXIT_FAILURE;
      }
  printf ("1..%d\n", count);
  return status;
}
