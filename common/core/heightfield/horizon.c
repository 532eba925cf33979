/* What the horizon hides from each sample: the sun, and the sky.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "horizon.h"

#include <stdlib.h>

#include "core/cpu/terrain-functions.h"
#include "core/generator/shading-plan.h"
#include "core/image/pyramid.h"
#include "kernel/simd/lanes.h"
#include "core/image/index.h"

/* Shadows are swept along parallel lines that lead away from the sun, one
 * sample of the major axis per step. Each line keeps three shadow volumes,
 * those of the sun's upper rim, center and lower rim, and the distance to the
 * sample that casts each. The highest of those three samples is the horizon, or
 * close to it, wherever the horizon crosses the sun.
 *
 *       /\ ` - . _
 *      /  \`.      ` - . _
 *     /    \  `.  penumbra ` - . _
 *   _/      \____`._______________` - . ____
 *             0   |     0 to 1         |  1
 */
static constexpr int LINES_PER_TASK = 256;

static constexpr int LINE_CAPACITY = LINES_PER_TASK + 2 * SHARPE_LANES;
static constexpr int VOLUME_COUNT = 3;

/* The height beyond an open edge. */
static constexpr float ABYSS = -1e6F;

typedef struct
{
  int count;
  bool wraps;
  ptrdiff_t height_stride;
  ptrdiff_t output_stride;
} SweepAxis;

typedef struct
{
  const SharpeTerrain *terrain;
  uint16_t *visibility;

  SweepAxis major;
  SweepAxis minor;
  bool is_y_major;
  bool is_reversed; /* the sun is at the major axis's far end */
  double shear;     /* minor samples per step */
  int first_step;   /* negative where shadows wrap around */
  int first_line;
  int line_count;

  float ray_slopes[VOLUME_COUNT]; /* in heights per sample, steepest first */
  const float *step_lengths;      /* in samples, for each row */
} Sweep;

/* The arrays begin with the last line of the previous task. */
typedef struct
{
  float heights[LINE_CAPACITY]; /* on either side of the lines */
  float step_lengths[LINE_CAPACITY];
  float volumes[VOLUME_COUNT][LINE_CAPACITY]; /* the heights of their tops */
  float distances[VOLUME_COUNT][LINE_CAPACITY];
  float visibility[LINE_CAPACITY];
} LineState;

/* Loads count samples of the minor axis, from first on. */
static void
load_samples (const Sweep *sweep, int major, int first, int count,
              LineState *restrict state)
{
  SweepAxis axis = sweep->minor;
  const float *heights
      = sweep->terrain->heights.data + major * sweep->major.height_stride;
  const float *lengths = sweep->step_lengths + (sweep->is_y_major ? major : 0);
  ptrdiff_t length_stride = !sweep->is_y_major;
  bool is_inside = first >= 0 && first + count <= axis.count;

  if (is_inside && sweep->is_y_major)
    {
      memcpy (state->heights, heights + first, count * sizeof *heights);
      for (int n = 0; n < count; n += SHARPE_LANES)
        v_store (state->step_lengths + n, v_splat (*lengths));
      return;
    }
  if (is_inside)
    {
      memcpy (state->step_lengths, lengths + first, count * sizeof *lengths);
      for (int n = 0; n < count; n++)
        state->heights[n] = heights[(first + n) * axis.height_stride];
      return;
    }
  for (int n = 0; n < count; n++)
    {
      int index = axis.wraps ? sharpe_floor_modulo (first + n, axis.count)
                             : sharpe_clamp_index (first + n, axis.count);
      bool is_outside = !axis.wraps && abs (first + n - index) > 1;

      state->heights[n]
          = is_outside ? ABYSS : heights[index * axis.height_stride];
      state->step_lengths[n] = lengths[index * length_stride];
    }
}

/* Advances the lines by a step. They pass fraction beyond the loaded samples.
 */
static void
advance_lines (const Sweep *restrict sweep, float fraction,
               LineState *restrict state)
{
  const float *slopes = sweep->ray_slopes;
  const float upper_gain = -0.5F / (slopes[0] - slopes[1] + 1e-12F);
  const float lower_gain = -0.5F / (slopes[1] - slopes[2] + 1e-12F);

  for (int n = 0; n <= LINES_PER_TASK; n += SHARPE_LANES)
    {
      vfloat height = v_mix (v_load (state->heights + n),
                             v_load (state->heights + n + 1), fraction);
      vfloat length = v_load (state->step_lengths + n);
      /* The slope of the ray to the horizon, less that to the sun's center. */
      vfloat excess = v_splat (ABYSS);

      SHARPE_UNROLL
      for (int v = 0; v < VOLUME_COUNT; v++)
        {
          vfloat top
              = v_fma (length, -slopes[v], v_load (state->volumes[v] + n));
          vfloat distance = v_load (state->distances[v] + n) + length;

          excess = v_max (excess,
                          (top - height) / distance + (slopes[v] - slopes[1]));
          v_store (state->volumes[v] + n, v_max (top, height));
          v_store (state->distances[v] + n,
                   v_select (top > height, distance, 0.0F));
        }
      v_store (
          state->visibility + n,
          v_saturate (v_fma (
              excess, v_select (excess > 0.0F, upper_gain, lower_gain), 0.5F)));
    }
}

/* Stores count samples from first on. Sample n lies between lines n and n + 1
 * of state, fraction before the latter. */
static void
store_samples (const Sweep *sweep, int major, int first, int count,
               float fraction, LineState *state)
{
  SweepAxis axis = sweep->minor;
  uint16_t *output = sweep->visibility + major * sweep->major.output_stride;
  int begin = axis.wraps || first > 0 ? 0 : -first;
  int end
      = axis.wraps || first + count <= axis.count ? count : axis.count - first;
  int index = sharpe_floor_modulo (first + begin, axis.count);

  for (int n = 0; n < count; n += SHARPE_LANES)
    v_store (state->visibility + n,
             v_fma (v_mix (v_load (state->visibility + n + 1),
                           v_load (state->visibility + n), fraction),
                    (float)UINT16_MAX, 0.5F));
  /* Up to two runs, on either side of the wrap. */
  while (begin < end)
    {
      int length
          = end - begin < axis.count - index ? end - begin : axis.count - index;

      for (int n = 0; n < length; n++)
        output[(index + n) * axis.output_stride]
            = (uint16_t)(int)state->visibility[begin + n];
      begin += length;
      index = 0;
    }
}

static void
sweep_lines (int task, SharpeArena arena, void *data)
{
  const Sweep *sweep = data;
  LineState *state = SHARPE_ARENA_NEW (&arena, LineState, 1);
  int first_line = sweep->first_line + task * LINES_PER_TASK;
  int remaining = sweep->line_count - task * LINES_PER_TASK;
  int count = remaining < LINES_PER_TASK ? remaining : LINES_PER_TASK;

  *state = (LineState){};
  for (int v = 0; v < VOLUME_COUNT; v++)
    for (int n = 0; n <= LINES_PER_TASK; n++)
      state->volumes[v][n] = ABYSS;
  for (int step = sweep->first_step; step < sweep->major.count; step++)
    {
      double offset = step * sweep->shear;
      float fraction = (float)(offset - floor (offset));
      int first = first_line + (int)floor (offset);
      int major = sharpe_floor_modulo (sweep->is_reversed ? -1 - step : step,
                                       sweep->major.count);

      if (!sweep->minor.wraps
          && (first + count < 0 || first > sweep->minor.count))
        continue;
      load_samples (sweep, major, first - 1, count + 2, state);
      advance_lines (sweep, fraction, state);
      if (step >= 0)
        store_samples (sweep, major, first, count, fraction, state);
    }
}

/* Returns the descent of a ray at elevation degrees, in heights per sample. */
static float
get_ray_slope (const SharpeTerrain *terrain, double elevation)
{
  return (float)(tan (fmin (elevation, 89.99) * (M_PI / 180.0))
                 / fmax (terrain->depth, 1e-6));
}

static Sweep
plan_sweep (const SharpeTerrain *terrain, SharpeSun sun)
{
  SharpePlane heights = terrain->heights;
  SweepAxis x = { heights.width, terrain->edges.x == SHARPE_EDGE_WRAP, 1, 1 };
  SweepAxis y = { heights.height, terrain->edges.y == SHARPE_EDGE_WRAP,
                  heights.stride, heights.width };
  float light[3];

  sharpe_compute_light_direction (sun.angle, 0.0F, light);

  bool is_y_major = fabsf (light[1]) > fabsf (light[0]) - 1e-4F;
  Sweep sweep = {
    .terrain = terrain,
    .major = is_y_major ? y : x,
    .minor = is_y_major ? x : y,
    .is_y_major = is_y_major,
    .is_reversed = light[is_y_major] > 0.0F,
    .shear = -light[!is_y_major] / fabsf (light[is_y_major]),
    .ray_slopes = { get_ray_slope (terrain, sun.elevation + sun.radius),
                    get_ray_slope (terrain, sun.elevation),
                    get_ray_slope (terrain, sun.elevation - sun.radius) },
  };
  int drift = (int)floor ((sweep.major.count - 1) * sweep.shear);

  if (sweep.major.wraps)
    sweep.first_step = -(int)ceil (
        1.0
        / fmax (sweep.ray_slopes[VOLUME_COUNT - 1], 0.5 / sweep.major.count));
  sweep.first_line = !sweep.minor.wraps && drift > 0 ? -drift : 0;
  sweep.line_count = sweep.minor.count + (sweep.minor.wraps ? 0 : abs (drift));
  return sweep;
}

uint16_t *
sharpe_cast_shadows (const SharpeTerrain *terrain, SharpeSun sun)
{
  SharpePlane heights = terrain->heights;
  SHARPE_SCOPED_PLANE lengths = sharpe_plane_allocate (heights.height, 1, 0);
  Sweep sweep = plan_sweep (terrain, sun);
  float dx = sweep.is_y_major ? (float)sweep.shear : 1.0F;
  float dy = sweep.is_y_major ? 1.0F : (float)sweep.shear;

  if (lengths.data == nullptr)
    return nullptr;
  for (int y = 0; y < heights.height; y++)
    lengths.data[y]
        = hypotf (dx * sharpe_terrain_get_sample_width (terrain, y), dy);
  sweep.step_lengths = lengths.data;
  sweep.visibility
      = calloc ((size_t)heights.width * heights.height, sizeof (uint16_t));
  if (sweep.visibility != nullptr)
    terrain->executor->parallel_for (
        1 + (sweep.line_count - 1) / LINES_PER_TASK, sweep_lines, &sweep);
  return sweep.visibility;
}

/* The sky-view factor (Zaksek, Ostir and Kokalj 2011) is one minus the mean
 * sine of the horizon angle. Horizons are searched up to this fraction of the
 * mean side, and up to this many cells. */
static constexpr float SKY_RADIUS = 1.0F / 16.0F;
static constexpr int MAX_SKY_RADIUS = 72;

typedef struct
{
  SharpeTerrain grid;
  SharpePlane sky_view;
} SkyViewJob;

/* Distances grow geometrically, from a different start in each direction, so
 * that a peak leaves no rings. */
static void
plan_horizon_taps (const SharpeTerrain *grid, float sample_width,
                   SharpeHorizonTaps *taps)
{
  float radius = fmaxf (SKY_RADIUS * sharpe_get_mean_side (grid->heights), 2);

  for (int direction = 0; direction < SHARPE_DIRECTION_COUNT; direction++)
    for (int n = 0; n < SHARPE_TAPS_PER_DIRECTION; n++)
      {
        float phase = (direction * 7 % 16 + 0.5F) / 16.0F;
        float exponent = n == 0 ? 0 : (n + phase) / SHARPE_TAPS_PER_DIRECTION;
        SharpeTap tap = sharpe_locate_tap (
            grid->heights, direction, powf (radius, exponent), sample_width);

        taps->offsets[direction][n] = tap.offset;
        taps->gains[direction][n] = grid->depth / tap.distance;
      }
}

static void
compute_sky_view_rows (int begin, int end, SharpeArena arena, void *data)
{
  const SkyViewJob *job = data;
  const SharpeTerrain *grid = &job->grid;
  SharpeHorizonTaps *taps = SHARPE_ARENA_NEW (&arena, SharpeHorizonTaps, 1);

  for (int y = begin; y < end; y++)
    {
      if (y == begin || sharpe_terrain_is_sphere (grid))
        plan_horizon_taps (grid, sharpe_terrain_get_sample_width (grid, y),
                           taps);
      grid->backend->terrain->compute_sky_view (
          sharpe_plane_get_row (grid->heights, y), taps,
          sharpe_plane_get_row (job->sky_view, y), grid->heights.width);
    }
}

SharpePlane
sharpe_compute_sky_view (const SharpeTerrain *terrain)
{
  SHARPE_SCOPED_PLANE heights
      = sharpe_allocate_grid (terrain->heights, MAX_SKY_RADIUS);
  SkyViewJob job = { *terrain, sharpe_allocate_grid (terrain->heights, 1) };

  if (heights.data == nullptr || job.sky_view.data == nullptr
      || !sharpe_plane_resample (terrain->heights, heights,
                                 SHARPE_FILTER_LINEAR, terrain->edges,
                                 terrain->executor))
    {
      sharpe_plane_free (&job.sky_view);
      return job.sky_view;
    }
  job.grid.heights = heights;
  job.grid.depth *= sharpe_get_mean_side (heights)
                    / sharpe_get_mean_side (terrain->heights);
  sharpe_terrain_fill_apron (terrain, heights);
  sharpe_plane_process_rows (heights, compute_sky_view_rows, &job,
                             terrain->executor);
  sharpe_terrain_fill_apron (terrain, job.sky_view);
  return job.sky_view;
}
