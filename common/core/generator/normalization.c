/* Measures the statistics that normalize a noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "normalization.h"

#include <float.h>

/* Stored images depend on every number in this file. */

static constexpr int PATCH_COUNT = 32;
static constexpr int PATCH_WIDTH = 32;
static constexpr int PATCH_HEIGHT = 16;
static constexpr int PATCH_SIZE = PATCH_WIDTH * PATCH_HEIGHT;
static constexpr int SAMPLE_COUNT = PATCH_COUNT * PATCH_SIZE;

/* The bounds lie beyond the extreme samples by this fraction of their span. */
static constexpr float MARGIN = 0.025F;

/* A long tail is clipped, by at most MAX_CLIPPED_COUNT samples, so that the
 * percentiles 1 to 99 cover MIN_SPREAD of the range. */
static constexpr int MAX_CLIPPED_COUNT = 5;
static constexpr int TAIL_SIZE = SAMPLE_COUNT / 100;
static constexpr float MIN_SPREAD = 0.56F;

/* A bound is the mean of this many samples of consecutive rank. */
static constexpr int BOUND_SAMPLE_COUNT = 4;

typedef struct
{
  double sum;
  double sum_of_squares;
  float lower_tail[TAIL_SIZE];         /* ascending */
  float negated_upper_tail[TAIL_SIZE]; /* ascending */
} SampleSummary;

typedef struct
{
  float low;
  float high;
} Bounds;

static inline void
insert_into_tail (float tail[TAIL_SIZE], float value)
{
  for (int n = TAIL_SIZE - 1; n >= 0 && value < tail[n]; n--)
    {
      if (n + 1 < TAIL_SIZE)
        tail[n + 1] = tail[n];
      tail[n] = value;
    }
}

/* Returns the bounds that ignore the rank most extreme samples of each tail. */
static Bounds
get_bounds (const SampleSummary *summary, int rank)
{
  Bounds bounds = {};

  assert (rank >= 0 && rank + BOUND_SAMPLE_COUNT <= TAIL_SIZE);
  for (int n = rank; n < rank + BOUND_SAMPLE_COUNT; n++)
    {
      bounds.low += summary->lower_tail[n] / BOUND_SAMPLE_COUNT;
      bounds.high -= summary->negated_upper_tail[n] / BOUND_SAMPLE_COUNT;
    }
  return bounds;
}

static void
add_samples (SampleSummary *summary, const float samples[PATCH_SIZE])
{
  for (int n = 0; n < PATCH_SIZE; n++)
    {
      summary->sum += samples[n];
      summary->sum_of_squares += (double)samples[n] * samples[n];
      insert_into_tail (summary->lower_tail, samples[n]);
      insert_into_tail (summary->negated_upper_tail, -samples[n]);
    }
}

/* The samples are several cells apart on a rotated grid, so that they are
 * independent. */
static SampleSummary
sample_distribution (SharpeDistributionParams distribution,
                     const SharpeNoiseStatistics *first_octave,
                     SharpeRenderFunc *render, SharpeArena arena)
{
  SharpeRenderParams params = {
    .distribution = distribution,
    .scale = 0.37F / fmaxf (distribution.stretch, 1.0F)
             / fmaxf (distribution.coherence, 1.0F),
    .angle = 31.0F,
    .shading = { .map = SHARPE_MAP_RAW, .amplitude = 1.0F },
  };
  SharpeRect patch = { 0, 0, PATCH_WIDTH, PATCH_HEIGHT };
  SampleSummary summary = {};
  float samples[PATCH_SIZE];
  SharpePlan *plan = SHARPE_ARENA_NEW (&arena, SharpePlan, 1);

  for (int n = 0; n < TAIL_SIZE; n++)
    summary.lower_tail[n] = summary.negated_upper_tail[n] = FLT_MAX;
  for (int n = 0; n < PATCH_COUNT; n++)
    {
      params.seed = n + 1;
      params.z = 0.618F * (float)n;
      sharpe_plan_init (plan, &params, first_octave, 0);
      render (plan, patch, samples, PATCH_WIDTH, arena);
      add_samples (&summary, samples);
    }
  return summary;
}

static bool
is_symmetric (const SharpeDistributionParams *distribution)
{
  return sharpe_get_basis_info (distribution->basis)->is_signed
         && (distribution->fractal == SHARPE_FRACTAL_FBM
             || distribution->fractal == SHARPE_FRACTAL_IQ);
}

static Bounds
add_margins (Bounds bounds, const SharpeDistributionParams *distribution)
{
  float margin = MARGIN * (bounds.high - bounds.low);
  bool is_distance = !sharpe_get_basis_info (distribution->basis)->is_signed
                     && bounds.low >= 0.0F;

  /* A clipped summit is conspicuous. */
  bounds.high += distribution->erosion > 0.0F ? 3.0F * margin : margin;
  bounds.low
      = is_distance ? fmaxf (bounds.low - margin, 0.0F) : bounds.low - margin;
  return bounds;
}

static Bounds
compute_bounds (const SampleSummary *summary,
                const SharpeDistributionParams *distribution)
{
  Bounds wide = add_margins (get_bounds (summary, 0), distribution);
  Bounds narrow = get_bounds (summary, MAX_CLIPPED_COUNT);
  Bounds percentiles = get_bounds (summary, TAIL_SIZE - BOUND_SAMPLE_COUNT);
  float excess = wide.high - wide.low
                 - (percentiles.high - percentiles.low) / MIN_SPREAD;
  float max_reduction = wide.high - narrow.high + narrow.low - wide.low;
  float weight = excess > 0.0F ? excess / fmaxf (max_reduction, excess) : 0.0F;
  Bounds bounds = { wide.low + weight * (narrow.low - wide.low),
                    wide.high + weight * (narrow.high - wide.high) };
  float radius = 0.5F * (bounds.high - bounds.low);

  return is_symmetric (distribution) && distribution->erosion == 0.0F
             ? (Bounds){ -radius, radius }
             : bounds;
}

SharpeNoiseStatistics
sharpe_measure_statistics (const SharpeDistributionParams *distribution,
                           SharpeRenderFunc *render, SharpeArena arena)
{
  SharpeDistributionParams first_octave = *distribution;
  SharpeNoiseStatistics statistics = {};

  first_octave.octaves = 1.0F;
  first_octave.erosion = 0.0F;

  SampleSummary summary
      = sample_distribution (first_octave, &statistics, render, arena);
  double mean = summary.sum / SAMPLE_COUNT;
  double variance = summary.sum_of_squares / SAMPLE_COUNT - mean * mean;

  statistics.mean = is_symmetric (distribution) ? 0.0F : (float)mean;
  statistics.deviation = (float)sqrt (fmax (variance, 1e-12));
  if (distribution->octaves > 1.0F || distribution->erosion > 0.0F)
    summary = sample_distribution (*distribution, &statistics, render, arena);

  Bounds bounds = compute_bounds (&summary, distribution);

  statistics.low = bounds.low;
  statistics.high = bounds.high;
  return statistics;
}

/* Returns the maximum length of the gradient, by central differences, along the
 * middle row of samples. */
static float
find_max_derivative (const float samples[3][PATCH_WIDTH])
{
  float max = 0.0F;

  for (int x = 1; x < PATCH_WIDTH - 1; x++)
    max = fmaxf (max, hypotf (samples[1][x + 1] - samples[1][x - 1],
                              samples[2][x] - samples[0][x]));
  return 0.5F * max;
}

float
sharpe_measure_max_derivative (const SharpeRenderParams *params,
                               const SharpeNoiseStatistics *statistics,
                               SharpeRenderFunc *render, SharpeArena arena)
{
  constexpr int grid_side = 24;
  constexpr float headroom = 1.25F;
  SharpeRenderParams probe = {
    .distribution = params->distribution,
    .scale = params->scale,
    .antialias = params->antialias,
    .world_width = params->world_width,
    .world_height = params->world_height,
    .tileable = params->tileable,
    .tile_axes = params->tile_axes,
    .distortion = params->distortion,
    .distortion_scale = params->distortion_scale,
    .terraces = params->terraces,
    .terrace_sharpness = params->terrace_sharpness,
    .shading = { .map = SHARPE_MAP_RAW, .amplitude = 1.0F },
  };
  int spacing = (int)fminf (1.618F * params->scale + PATCH_WIDTH, 0x1p24F);
  SharpePlan *plan = SHARPE_ARENA_NEW (&arena, SharpePlan, 1);
  float samples[3][PATCH_WIDTH];
  float max = 0.0F;

  for (int row = 0; row < grid_side; row++)
    {
      probe.seed = row;
      sharpe_plan_init (plan, &probe, statistics, 0);
      for (int column = 0; column < grid_side; column++)
        {
          SharpeRect patch
              = { column * spacing, (row + column) * spacing, PATCH_WIDTH, 3 };

          render (plan, patch, &samples[0][0], PATCH_WIDTH, arena);
          max = fmaxf (max, find_max_derivative (samples));
        }
    }
  return headroom * max;
}
