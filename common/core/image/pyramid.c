/* Separable resampling.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "pyramid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "index.h"

/* Enough samples to amortize a task's dispatch. */
static constexpr int BAND_SAMPLE_COUNT = 1 << 15;

typedef float Float4 [[gnu::vector_size (16), gnu::aligned (4)]];

/* The weights of one axis. Sample n of the result reads tap_count samples of
 * the source from first[n], which may be up to apron beyond its ends. */
typedef struct
{
  int tap_count; /* a multiple of 4 */
  int apron;
  int *first;
  float *weights;
} Taps;

typedef struct
{
  SharpePlane source;
  SharpePlane destination;
  SharpeEdgePolicy edges;
  Taps x_taps;
  Taps y_taps;
} Resampler;

typedef struct
{
  int band_height;
  int height;
  SharpeRowTask *task;
  void *data;
} Bands;

static void
process_band (int index, SharpeArena arena, void *data)
{
  const Bands *bands = data;
  int begin = index * bands->band_height;
  int remaining = bands->height - begin;

  bands->task (begin,
               remaining < bands->band_height ? bands->height
                                              : begin + bands->band_height,
               arena, bands->data);
}

void
sharpe_plane_process_rows (SharpePlane plane, SharpeRowTask *task, void *data,
                           const SharpeExecutor *executor)
{
  Bands bands
      = { 1 + (BAND_SAMPLE_COUNT - 1) / plane.width, plane.height, task, data };

  executor->parallel_for (1 + (plane.height - 1) / bands.band_height,
                          process_band, &bands);
}

static double
evaluate_filter (SharpeFilter filter, double offset)
{
  double t = fabs (offset);

  if (filter == SHARPE_FILTER_LINEAR)
    return fmax (1 - t, 0);
  if (t >= 2)
    return 0;
  if (filter == SHARPE_FILTER_CUBIC)
    return t < 1 ? (1.5 * t - 2.5) * t * t + 1
                 : ((-0.5 * t + 2.5) * t - 4) * t + 2;
  return t < 1 ? (0.5 * t - 1) * t * t + 2.0 / 3
               : (2 - t) * (2 - t) * (2 - t) / 6;
}

/* The result's arrays are nullptr if memory is exhausted. */
static Taps
create_taps (int source_count, int count, SharpeFilter filter)
{
  double step = (double)source_count / count;
  double scale = fmax (step, 1);
  double radius = (filter == SHARPE_FILTER_LINEAR ? 1 : 2) * scale;
  Taps taps = { .tap_count = 4 * (int)ceil (radius / 2) };

  taps.first = calloc (count, sizeof (int));
  taps.weights = calloc (count, taps.tap_count * sizeof (float));
  for (int n = 0; n < count && taps.first != nullptr && taps.weights != nullptr;
       n++)
    {
      double center = (n + 0.5) * step - 0.5;
      float *weights = taps.weights + (size_t)n * taps.tap_count;
      double sum = 0;

      taps.first[n] = (int)floor (center - radius) + 1;
      for (int tap = 0; tap < taps.tap_count; tap++)
        {
          weights[tap] = evaluate_filter (filter, (taps.first[n] + tap - center)
                                                      / scale);
          sum += weights[tap];
        }
      for (int tap = 0; tap < taps.tap_count; tap++)
        weights[tap] /= sum;
      taps.apron = (int)fmax (
          taps.apron,
          fmax (-taps.first[n], taps.first[n] + taps.tap_count - source_count));
    }
  return taps;
}

/* Returns the index in [0, count) that index maps to. Beyond an edge that
 * extrapolates, that is the sample to be reflected. */
static int
resolve_index (int index, int count, SharpeEdge edge)
{
  if (index >= 0 && index < count)
    return index;
  if (edge == SHARPE_EDGE_WRAP)
    return sharpe_floor_modulo (index, count);
  if (edge != SHARPE_EDGE_CLAMP)
    {
      int pivot = edge == SHARPE_EDGE_POLE ? 1 : 0;

      index = index < 0 ? -index - pivot : 2 * (count - 1) + pivot - index;
    }
  return index < 0 ? 0 : index < count ? index : count - 1;
}

static void
add_scaled (float *restrict sums, const float *restrict samples, int count,
            float weight)
{
  int x = 0;

  for (; x + 4 <= count; x += 4)
    *(Float4 *)(sums + x) += weight * *(const Float4 *)(samples + x);
  for (; x < count; x++)
    sums[x] += weight * samples[x];
}

/* Adds weight times row y of source, which may be beyond its edge, to sums. */
static void
add_source_row (float *sums, SharpePlane source, int y, SharpeEdge edge,
                float weight)
{
  bool is_outside = y < 0 || y >= source.height;
  int shift = is_outside && edge == SHARPE_EDGE_POLE ? source.width / 2 : 0;
  const float *row
      = sharpe_plane_get_row (source, resolve_index (y, source.height, edge));

  if (is_outside && edge == SHARPE_EDGE_EXTRAPOLATE)
    {
      add_scaled (sums,
                  sharpe_plane_get_row (source, y < 0 ? 0 : source.height - 1),
                  source.width, 2.0F * weight);
      weight = -weight;
    }
  add_scaled (sums, row + shift, source.width - shift, weight);
  add_scaled (sums + source.width - shift, row, shift, weight);
}

static void
extend_row (float *row, int width, int apron, SharpeEdge edge)
{
  for (int n = 1; n <= apron; n++)
    {
      int last = width - 1;

      row[-n] = row[resolve_index (-n, width, edge)];
      row[last + n] = row[resolve_index (last + n, width, edge)];
      if (edge == SHARPE_EDGE_EXTRAPOLATE)
        {
          row[-n] = 2.0F * row[0] - row[-n];
          row[last + n] = 2.0F * row[last] - row[last + n];
        }
    }
}

/* Returns four partial sums of sample x of the result. */
[[gnu::always_inline]] static inline Float4
convolve (const float *row, const Taps *taps, int tap_count, int x)
{
  const Float4 *samples = (const Float4 *)(row + taps->first[x]);
  const Float4 *weights
      = (const Float4 *)(taps->weights + (size_t)x * tap_count);
  Float4 sums = samples[0] * weights[0];

  for (int n = 1; n < tap_count / 4; n++)
    sums += samples[n] * weights[n];
  return sums;
}

static inline Float4
add_pairs (Float4 a, Float4 b)
{
  return __builtin_shufflevector (a, b, 0, 2, 4, 6)
         + __builtin_shufflevector (a, b, 1, 3, 5, 7);
}

[[gnu::always_inline]] static inline void
filter_row (const float *row, Taps taps, int tap_count, float *result,
            int width)
{
  int x = 0;

  for (; x + 4 <= width; x += 4)
    *(Float4 *)(result + x)
        = add_pairs (add_pairs (convolve (row, &taps, tap_count, x),
                                convolve (row, &taps, tap_count, x + 1)),
                     add_pairs (convolve (row, &taps, tap_count, x + 2),
                                convolve (row, &taps, tap_count, x + 3)));
  for (; x < width; x++)
    {
      Float4 sums = convolve (row, &taps, tap_count, x);

      result[x] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
}

static size_t
get_scratch_count (const Resampler *resampler)
{
  return resampler->source.width + 2 * (size_t)resampler->x_taps.apron;
}

static void
resample_rows (int begin, int end, SharpeArena arena, void *data)
{
  const Resampler *resampler = data;
  SharpePlane source = resampler->source;
  int width = resampler->destination.width;
  Taps x_taps = resampler->x_taps;
  Taps y_taps = resampler->y_taps;
  float *row = SHARPE_ARENA_NEW (&arena, float, get_scratch_count (resampler))
               + x_taps.apron;

  for (int y = begin; y < end; y++)
    {
      const float *weights = y_taps.weights + (size_t)y * y_taps.tap_count;
      float *result = sharpe_plane_get_row (resampler->destination, y);

      memset (row, 0, source.width * sizeof (float));
      for (int tap = 0; tap < y_taps.tap_count; tap++)
        if (weights[tap] != 0.0F)
          add_source_row (row, source, y_taps.first[y] + tap,
                          resampler->edges.y, weights[tap]);
      extend_row (row, source.width, x_taps.apron, resampler->edges.x);
      if (x_taps.tap_count == 4)
        filter_row (row, x_taps, 4, result, width);
      else
        filter_row (row, x_taps, x_taps.tap_count, result, width);
    }
}

bool
sharpe_plane_resample (SharpePlane source, SharpePlane destination,
                       SharpeFilter filter, SharpeEdgePolicy edges,
                       const SharpeExecutor *executor)
{
  Resampler resampler = {
    source,
    destination,
    edges,
    create_taps (source.width, destination.width, filter),
    create_taps (source.height, destination.height, filter),
  };
  bool has_memory
      = resampler.x_taps.first != nullptr && resampler.x_taps.weights != nullptr
        && resampler.y_taps.first != nullptr
        && resampler.y_taps.weights != nullptr
        && get_scratch_count (&resampler)
               <= (SHARPE_ARENA_CAPACITY - SHARPE_ALIGNMENT) / sizeof (float);

  if (has_memory)
    sharpe_plane_process_rows (destination, resample_rows, &resampler,
                               executor);
  free (resampler.x_taps.first);
  free (resampler.x_taps.weights);
  free (resampler.y_taps.first);
  free (resampler.y_taps.weights);
  return has_memory;
}
