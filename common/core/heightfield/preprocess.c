/* Conditions a user's heights for shading.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "preprocess.h"

#include <stdlib.h>

#include "core/image/pyramid.h"
#include "dequantize.h"

/* Heights below this multiple of the highest are no-data values. The Earth's
 * deepest trench is 1.25 times as deep as its highest peak is high. */
static constexpr float MAX_DEPTH_RATIO = 2.0F;

/* A level sea comes back within this of its height from 16 bits, or from a
 * conversion to linear light and back, as between two filters in GIMP. */
static constexpr float SEA_TOLERANCE = 2e-4F;

/* Next to a pole, rows are blurred over this distance, in rows. */
static constexpr float POLAR_BLUR = 0.5F;

typedef struct
{
  SharpePlane heights;
  SharpeHeightRange *ranges; /* by row */
} RangeJob;

static void
measure_rows (int begin, int end, SharpeArena arena, void *data)
{
  const RangeJob *job = data;
  int width = job->heights.width;
  float *restrict minima = SHARPE_ARENA_NEW (&arena, float, width);
  float *restrict maxima = SHARPE_ARENA_NEW (&arena, float, width);
  SharpeHeightRange range = { INFINITY, -INFINITY };

  for (int x = 0; x < width; x++)
    minima[x] = maxima[x] = sharpe_plane_get_row (job->heights, begin)[x];
  for (int y = begin + 1; y < end; y++)
    {
      const float *row = sharpe_plane_get_row (job->heights, y);

      for (int x = 0; x < width; x++)
        {
          minima[x] = row[x] < minima[x] ? row[x] : minima[x];
          maxima[x] = row[x] > maxima[x] ? row[x] : maxima[x];
        }
    }
  for (int x = 0; x < width; x++)
    range
        = (SharpeHeightRange){ minima[x] < range.min ? minima[x] : range.min,
                               maxima[x] > range.max ? maxima[x] : range.max };
  for (int y = begin; y < end; y++)
    job->ranges[y] = range;
}

static bool
measure_range (const SharpeTerrain *terrain, SharpeHeightRange *range)
{
  RangeJob job = { terrain->heights, calloc (terrain->heights.height,
                                             sizeof (SharpeHeightRange)) };

  if (job.ranges == nullptr)
    return false;
  sharpe_plane_process_rows (job.heights, measure_rows, &job,
                             terrain->executor);
  *range = job.ranges[0];
  for (int y = 1; y < job.heights.height; y++)
    *range = (SharpeHeightRange){ fminf (range->min, job.ranges[y].min),
                                  fmaxf (range->max, job.ranges[y].max) };
  free (job.ranges);
  return true;
}

/* Maps a height h to (max (h, min) + offset) * gain. */
typedef struct
{
  SharpePlane heights;
  float min;
  float offset;
  float gain;
} Levels;

static float
apply_levels (Levels levels, float height)
{
  return ((height > levels.min ? height : levels.min) + levels.offset)
         * levels.gain;
}

static void
apply_levels_to_rows (int begin, int end, SharpeArena, void *data)
{
  const Levels levels = *(const Levels *)data;

  for (int y = begin; y < end; y++)
    {
      float *row = sharpe_plane_get_row (levels.heights, y);

      for (int x = 0; x < levels.heights.width; x++)
        row[x] = apply_levels (levels, row[x]);
    }
}

/* Returns the integral of a periodic row from 0 to x, from its prefix sums. */
static double
integrate_row (const double *sums, int width, double x)
{
  double turns = floor (x / width);
  double offset = x - turns * width;
  int index = (int)fmin (offset, width - 1);

  return turns * sums[width] + sums[index]
         + (sums[index + 1] - sums[index]) * (offset - index);
}

/* Applies a box filter of size samples to a periodic row, but leaves the coast
 * where it is. sums has width + 1 elements. */
static void
blur_row (float *row, int width, double size, float sea_level, double *sums)
{
  sums[0] = 0.0;
  for (int x = 0; x < width; x++)
    sums[x + 1] = sums[x] + row[x];
  for (int x = 0; x < width; x++)
    {
      float mean = (float)((integrate_row (sums, width, x + 0.5 + 0.5 * size)
                            - integrate_row (sums, width, x + 0.5 - 0.5 * size))
                           / size);

      if ((mean <= sea_level) == (row[x] <= sea_level))
        row[x] = fmaxf (mean, 0.0F);
    }
}

/* Detail that is finer along a row than across it would be radial streaks on
 * the globe. */
static void
blur_polar_rows (int begin, int end, SharpeArena arena, void *data)
{
  const SharpeTerrain *terrain = data;
  int width = terrain->heights.width;
  double *sums = SHARPE_ARENA_NEW (&arena, double, width + 1);

  for (int y = begin; y < end; y++)
    {
      double size = fmin (
          POLAR_BLUR / sharpe_terrain_get_sample_width (terrain, y), width);

      for (int pass = 0; pass < 2 && size > 1.0; pass++)
        blur_row (sharpe_plane_get_row (terrain->heights, y), width, size,
                  terrain->sea_level, sums);
    }
}

static void
adjust_levels (const SharpeTerrain *terrain, float min, float offset,
               float gain)
{
  sharpe_plane_process_rows (terrain->heights, apply_levels_to_rows,
                             &(Levels){ terrain->heights, min, offset, gain },
                             terrain->executor);
}

/* Rounds the sea level as the heights were. Dequantizing keeps heights of 0, so
 * the sea's surface is 0 meanwhile. */
static bool
dequantize_terrain (SharpeTerrain *terrain)
{
  terrain->sea_level = roundf (terrain->sea_level * 255.0F) / 255.0F;
  if (terrain->sea_level > 0.0F)
    adjust_levels (terrain, 0.0F, -terrain->sea_level, 1.0F);
  if (!sharpe_dequantize (terrain->heights, terrain->edges, terrain->executor))
    return false;
  if (terrain->sea_level > 0.0F)
    adjust_levels (terrain, -terrain->sea_level, terrain->sea_level, 1.0F);
  return true;
}

bool
sharpe_preprocess_terrain (SharpeTerrain *terrain, bool is_8_bit,
                           SharpeHeightSummary *summary)
{
  SharpePlane heights = terrain->heights;
  SharpeHeightRange *range = &summary->range;
  float tolerance = terrain->sea_level > 0.0F ? SEA_TOLERANCE : 0.0F;

  if (!measure_range (terrain, range))
    return false;

  double high = fmaxf (range->max, 1.0F);
  double low = fmax (fminf (range->min, 0.0F), -MAX_DEPTH_RATIO * high);
  Levels levels
      = { heights, (float)low, (float)-low, (float)(1.0 / (high - low)) };

  if (terrain->depth <= 0.0F)
    terrain->depth
        = (float)(sharpe_get_automatic_depth (heights, terrain->edges) / high);
  terrain->depth = (float)fmin (terrain->depth * (high - low), 1e9);
  terrain->sea_level = apply_levels (levels, terrain->sea_level);
  *range = (SharpeHeightRange){ apply_levels (levels, range->min),
                                apply_levels (levels, range->max) };
  if (low < 0.0 || high > 1.0)
    sharpe_plane_process_rows (heights, apply_levels_to_rows, &levels,
                               terrain->executor);
  else if ((sharpe_has_8_bit_heights (heights)
            || (is_8_bit && sharpe_has_terraces (heights)))
           && !dequantize_terrain (terrain))
    return false;
  summary->shore_height = terrain->sea_level + tolerance;
  if (sharpe_terrain_is_sphere (terrain))
    {
      SharpeTerrain planet = *terrain;

      planet.sea_level = summary->shore_height;
      sharpe_plane_process_rows (heights, blur_polar_rows, &planet,
                                 terrain->executor);
    }
  return true;
}

void
sharpe_level_sea (const SharpeTerrain *terrain)
{
  adjust_levels (terrain, terrain->sea_level, 0.0F, 1.0F);
}
