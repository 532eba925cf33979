/* The value noise of a MagicaVoxel terrain shader, at whole pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* The lattice repeats every 25 cells, and octave o samples pixel p at
 * 2^o (2 p + 1) / 25, so the noise repeats every 625 pixels. Each row of one
 * period is computed on first use, with exact integer positions.
 *
 * C's remainder keeps its sign, so each side of an axis has a pattern of its
 * own, and a seam between them belongs to neither. */

#include "voxel-noise.h"

#include <math.h>

enum
{
  OCTAVE_COUNT = 21,
  STEP_COUNT = 25, /* positions within a cell that a pixel can have */

  CELL_PERIOD = 25,
  CELL_SEAM = 1,
  CELL_RADIUS = CELL_SEAM + CELL_PERIOD - 1,
  CELL_COUNT = 2 * CELL_RADIUS + 1,

  PIXEL_PERIOD = CELL_PERIOD * STEP_COUNT,
  PIXEL_SEAM = 14,
  PIXEL_RADIUS = PIXEL_SEAM + PIXEL_PERIOD - 1,
  PIXEL_COUNT = 2 * PIXEL_RADIUS + 1,
};

static constexpr float PERSISTENCE = 0.45F;

/* The two lattice lines around a pixel, and the weight of the second. */
typedef struct
{
  guint8 low;
  guint8 high;
  float weight;
} AxisSample;

struct SharpeVoxelNoise
{
  gint32 multiplier;
  float lattice[CELL_COUNT][CELL_COUNT];
  AxisSample axis_samples[OCTAVE_COUNT][PIXEL_COUNT];
  gsize is_row_ready[PIXEL_COUNT];
  float rows[PIXEL_COUNT][PIXEL_COUNT];
};

/* The table index of position, in a pattern that repeats outside its seam. */
static inline int
wrap_index (gint64 position, int seam, int period)
{
  gint64 distance = ABS (position);
  int wrapped
      = (int)(distance < seam ? distance : seam + (distance - seam) % period);

  return seam + period - 1 + (position < 0 ? -wrapped : wrapped);
}

static double
hash_cell (int i, int j, guint32 multiplier)
{
  guint32 m = i % CELL_PERIOD + 57 * (j % CELL_PERIOD);

  m ^= m << 13;
  m = m * (m * m * multiplier + 789221) + 1376312589;
  return 1 - (double)(gint32)m / (1 << 30);
}

static float
smooth_cell (int i, int j, guint32 multiplier)
{
  double sum = 0;

  for (int dj = -1; dj <= 1; dj++)
    for (int di = -1; di <= 1; di++)
      sum += (2 - ABS (di)) * (2 - ABS (dj))
             * hash_cell (i + di, j + dj, multiplier);

  return (float)(sum / 16);
}

static AxisSample
sample_axis (int pixel, int octave)
{
  gint64 position = (2 * (gint64)pixel + 1) * (1 << octave);
  gint64 step = (position % STEP_COUNT + STEP_COUNT) % STEP_COUNT;
  gint64 cell = (position - step) / STEP_COUNT;

  return (AxisSample){ wrap_index (cell, CELL_SEAM, CELL_PERIOD),
                       wrap_index (cell + 1, CELL_SEAM, CELL_PERIOD),
                       (float)(1 - cos (G_PI * (double)step / STEP_COUNT))
                           / 2 };
}

SharpeVoxelNoise *
sharpe_voxel_noise_new (gint32 multiplier)
{
  /* Not cleared: the pages of unused rows are never touched. */
  SharpeVoxelNoise *noise = g_atomic_rc_box_new (SharpeVoxelNoise);

  noise->multiplier = multiplier;

  for (int j = 0; j < CELL_COUNT; j++)
    for (int i = 0; i < CELL_COUNT; i++)
      noise->lattice[j][i]
          = smooth_cell (i - CELL_RADIUS, j - CELL_RADIUS, multiplier);

  for (int p = 0; p < PIXEL_COUNT; p++)
    {
      noise->is_row_ready[p] = FALSE;
      for (int octave = 0; octave < OCTAVE_COUNT; octave++)
        noise->axis_samples[octave][p] = sample_axis (p - PIXEL_RADIUS, octave);
    }

  return noise;
}

gint32
sharpe_voxel_noise_get_multiplier (const SharpeVoxelNoise *noise)
{
  return noise->multiplier;
}

static inline float
lerp (float low, float high, float weight)
{
  return low + weight * (high - low);
}

static void
compute_row (SharpeVoxelNoise *noise, int y)
{
  float sums[PIXEL_COUNT] = {};
  float amplitude = 1;

  for (int octave = 0; octave < OCTAVE_COUNT; octave++)
    {
      const AxisSample *axis_samples = noise->axis_samples[octave];
      float line[CELL_COUNT];

      for (int i = 0; i < CELL_COUNT; i++)
        line[i] = amplitude
                  * lerp (noise->lattice[axis_samples[y].low][i],
                          noise->lattice[axis_samples[y].high][i],
                          axis_samples[y].weight);

      for (int x = 0; x < PIXEL_COUNT; x++)
        sums[x] += lerp (line[axis_samples[x].low], line[axis_samples[x].high],
                         axis_samples[x].weight);

      amplitude *= PERSISTENCE;
    }

  for (int x = 0; x < PIXEL_COUNT; x++)
    noise->rows[y][x] = sums[x];
}

void
sharpe_voxel_noise_get_row (SharpeVoxelNoise *noise, gint64 x, gint64 y,
                            int step, float *values, int count)
{
  int row = wrap_index (y, PIXEL_SEAM, PIXEL_PERIOD);

  if (g_once_init_enter (&noise->is_row_ready[row]))
    {
      compute_row (noise, row);
      g_once_init_leave (&noise->is_row_ready[row], TRUE);
    }

  for (int filled_count = 0; filled_count < count;)
    {
      /* The table index advances with x until a period ends. */
      gint64 position = x + (gint64)filled_count * step;
      int first = wrap_index (position, PIXEL_SEAM, PIXEL_PERIOD);
      int end = position < -PIXEL_RADIUS ? PIXEL_PERIOD : PIXEL_COUNT;
      int run_length
          = MIN (count - filled_count, (end - first + step - 1) / step);

      for (int i = 0; i < run_length; i++)
        values[filled_count + i] = noise->rows[row][first + i * step];
      filled_count += run_length;
    }
}
