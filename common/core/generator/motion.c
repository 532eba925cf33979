/* Time: morphing, drift and loops.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "motion.h"

#include "kernel/noise/fractal.h"
#include "lattice.h"

/* Above every stream of the first layer. */
static constexpr uint32_t SECOND_LAYER_STREAM = 128;

/* In pixels; keeps a period in the range of int. */
static constexpr double MAX_SCROLL_PERIOD = 0x1p30;

double
sharpe_get_loop_phase (const SharpeRenderParams *params)
{
  double phase = fmodf (params->z, params->loop) / (double)params->loop;

  return phase < 0.0 ? phase + 1.0 : phase;
}

/* Returns whether a drift of distance pixels maps the tiling onto itself. */
static bool
is_whole_tiles (double distance, int tile_size)
{
  return distance == 0.0
         || (tile_size > 0 && fabs (distance) > 0.5 * tile_size
             && fabs (remainder (distance, tile_size)) < 0.05);
}

/* A crossfade needs a sum that is linear in each octave's term. */
static bool
can_crossfade (const SharpeRenderParams *params)
{
  return !sharpe_fractal_warps (params->distribution.fractal)
         && !sharpe_params_have_colored_cells (params);
}

/* Moves the pattern by whole periods per loop, the closest to distance. An axis
 * without a period gets one, of at least two cells. */
static void
plan_scroll (const SharpeRenderParams *params, const double distance[2],
             SharpeLayer *layer)
{
  SharpeLatticeParams lattice = sharpe_get_octave_lattice (params, 1.0);

  for (int axis = 0; axis < 2; axis++)
    {
      double length = fabs (distance[axis]);

      if (length == 0.0)
        continue;
      if (layer->period[axis] == 0)
        layer->period[axis]
            = (int)fmin (
                  round (fmax (length, sharpe_get_min_period (&lattice, axis))),
                  MAX_SCROLL_PERIOD)
                  ?: 1;
      length = fmax (round (length / layer->period[axis]), 1.0)
               * layer->period[axis];
      layer->shift[axis]
          = copysign (length, distance[axis]) * sharpe_get_loop_phase (params);
    }
}

/* Each layer lives for one loop, and drifts at exactly the given velocity. The
 * layers are independent and half a loop apart, so their weights are the cosine
 * and the sine of one angle and the variance is constant. */
static void
plan_crossfade (const SharpeRenderParams *params, const double distance[2],
                SharpeMotion *motion)
{
  motion->layer_count = SHARPE_MAX_LAYERS;
  for (int n = 0; n < SHARPE_MAX_LAYERS; n++)
    {
      SharpeLayer *layer = &motion->layer[n];
      double age = remainder (sharpe_get_loop_phase (params) - 0.5 * n, 1.0);

      *layer = motion->erosion_layer;
      layer->z = age * params->loop;
      layer->loop = 0.0;
      layer->weight = sin (M_PI * (0.5 - fabs (age)));
      layer->stream = n * SECOND_LAYER_STREAM;
      for (int axis = 0; axis < 2; axis++)
        layer->shift[axis] = age * distance[axis];
    }
}

SharpeMotion
sharpe_plan_motion (const SharpeRenderParams *params)
{
  double velocity[2] = { params->drift_x, params->drift_y };
  double distance[2]
      = { velocity[0] * params->loop, velocity[1] * params->loop };
  SharpeLayer layer = {
    .z = params->z,
    .loop = params->loop,
    .period = { sharpe_params_get_tile_size (params, 0),
                sharpe_params_get_tile_size (params, 1) },
    .weight = 1.0,
  };
  bool closes_loop = is_whole_tiles (distance[0], layer.period[0])
                     && is_whole_tiles (distance[1], layer.period[1]);
  bool crossfades = !closes_loop && can_crossfade (params);

  if (params->loop == 0.0F)
    for (int axis = 0; axis < 2; axis++)
      layer.shift[axis] = velocity[axis] * params->z;
  else if (!crossfades)
    plan_scroll (params, distance, &layer);

  SharpeMotion motion
      = { .layer_count = 1, .layer = { layer }, .erosion_layer = layer };

  if (crossfades)
    plan_crossfade (params, distance, &motion);
  return motion;
}
