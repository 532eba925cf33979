/* Interleaves vectors of channels into pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/shading/color.h"

/* 3 and the lane count have no common factor, so a lane holds each channel in
 * just one of the three vectors: one permutation per channel serves all. */
SHARPE_INLINE void
sharpe_store_triples (float *destination, SharpeColor color)
{
  vint lane = v_lane_index ();
  vfloat permuted[3];

  SHARPE_UNROLL
  for (int c = 0; c < 3; c++)
    {
      vint vector = (c + 3 - lane % 3) * (SHARPE_LANES % 3) % 3;

      permuted[c]
          = v_permute (color.channel[c], (vector * SHARPE_LANES + lane) / 3);
    }
  SHARPE_UNROLL
  for (int n = 0; n < 3; n++)
    {
      vint channel = (lane + n * SHARPE_LANES) % 3;

      v_store (destination + n * SHARPE_LANES,
               v_select (channel == 0, permuted[0],
                         v_select (channel == 1, permuted[1], permuted[2])));
    }
}

/* Writes SHARPE_LANES pixels of 1, 3 or 4 channels. */
SHARPE_INLINE void
sharpe_store_pixels (float *destination, SharpeColor color, int channels)
{
  if (channels == 1)
    v_store (destination, color.channel[0]);
  else if (channels == 3)
    sharpe_store_triples (destination, color);
  else
    for (int n = 0; n < 4 * SHARPE_LANES; n++)
      destination[n] = color.channel[n % 4][n / 4];
}
