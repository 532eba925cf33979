/* Colors and color ramps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "params.h"

/* Nonlinear sRGB and alpha, premultiplied. */
typedef struct
{
  vfloat channel[4];
} SharpeColor;

SHARPE_INLINE SharpeColor
sharpe_rgb (float red, float green, float blue)
{
  SharpeColor color
      = { { v_splat (red), v_splat (green), v_splat (blue), v_splat (1.0F) } };

  return color;
}

/* Returns a for weight 0 and b for weight 1. */
SHARPE_INLINE SharpeColor
sharpe_color_mix (SharpeColor a, SharpeColor b, vfloat weight)
{
  SHARPE_UNROLL
  for (int c = 0; c < 4; c++)
    a.channel[c] = v_mix (a.channel[c], b.channel[c], weight);
  return a;
}

/* position is in [0, 1]. */
SHARPE_INLINE SharpeColor
sharpe_sample_ramp (SHARPE_CONST SharpeRampTable *ramp, vfloat position)
{
  vfloat scaled = position * (float)SHARPE_RAMP_SEGMENTS;
  vfloat segment = v_min (v_floor (scaled), SHARPE_RAMP_SEGMENTS - 1.0F);
  vint index = v_to_int (segment);
  SharpeColor color;

  SHARPE_UNROLL
  for (int c = 0; c < 4; c++)
    color.channel[c]
        = v_fma (v_lookup8 (ramp->step[c], index), scaled - segment,
                 v_lookup8 (ramp->start[c], index));
  return color;
}

/* Returns column[index], where column is an array of stops. */
SHARPE_INLINE vfloat
sharpe_lookup_stop (SHARPE_CONST SharpeColorStopTable *stops,
                    SHARPE_CONST float *column, vint index)
{
  return stops->search_size <= 8 ? v_lookup8 (column, index)
                                 : v_gather (column, index);
}

/* Finds the last stop at or before position by binary search. The first and the
 * last color extend to the ends of the ramp. */
SHARPE_INLINE SharpeColor
sharpe_sample_color_stops (SHARPE_CONST SharpeColorStopTable *stops,
                           vfloat position)
{
  vint index = v_splat_int (0);
  SharpeColor color;

  for (int step = stops->search_size / 2; step > 0; step /= 2)
    index = v_select_int (
        sharpe_lookup_stop (stops, stops->position, index + step) <= position,
        index + step, index);

  vfloat offset = v_max (
      position - sharpe_lookup_stop (stops, stops->position, index), 0.0F);

  SHARPE_UNROLL
  for (int c = 0; c < 4; c++)
    color.channel[c]
        = v_fma (sharpe_lookup_stop (stops, stops->derivative[c], index),
                 offset, sharpe_lookup_stop (stops, stops->color[c], index));
  return color;
}
