/* Builds the tables of color ramps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "ramps.h"

#include <assert.h>
#include <float.h>

/* Evenly spaced stops, as 0xRRGGBB. */
static const uint32_t built_in_ramps[][SHARPE_RAMP_SEGMENTS + 1] = {
  [SHARPE_RAMP_LANDSCAPE] = { 0x8a9c5e, 0x6f8a50, 0x557444, 0x526c43, 0x737a50,
                              0x8c845f, 0x8b806d, 0x918a80, 0xa5a19c },
  [SHARPE_RAMP_CLOUDS] = { 0x2f66bd, 0x3771c6, 0x417ccd, 0x4f88d3, 0x7ba7de,
                           0xc3d7ef, 0xf0f4fa, 0xffffff, 0xe4e8f0 },
  [SHARPE_RAMP_FIRE] = { 0x000000, 0x120304, 0x3d0807, 0x851508, 0xcc3c08,
                         0xf57a12, 0xfdb832, 0xffe78a, 0xfffdf0 },
  [SHARPE_RAMP_WATER] = { 0x053f63, 0x065678, 0x086d8c, 0x0c849d, 0x189bad,
                          0x36b4bd, 0x6fd0d0, 0xb9eeea, 0xffffff },
  [SHARPE_RAMP_MARBLE] = { 0xf6f3ee, 0xf3f0ea, 0xefebe5, 0xeae6e0, 0xe2ded9,
                           0xd2cfcc, 0xb0afb0, 0x797b82, 0x363840 },
  [SHARPE_RAMP_WOOD] = { 0x5a3218, 0xb07a44, 0x7d4a24, 0xc6935a, 0x8c552a,
                         0xd2a369, 0x96602f, 0xc28c52, 0x6e3f1e },
  [SHARPE_RAMP_STONE] = { 0x4b4d52, 0x5f6166, 0x757068, 0x73777b, 0x8d857a,
                          0x8c9092, 0xa59a89, 0xaeaba4, 0xc7c0b2 },
  [SHARPE_RAMP_CLAY] = { 0x21140c, 0x7a5334, 0xa67a50, 0xb98d60, 0xc3996b,
                         0xcaa274, 0xd0aa7d, 0xd6b287, 0xdfbe96 },
};

static float
get_stop_channel (const SharpeMapParams *params, int stop, int channel)
{
  if (params->ramp == SHARPE_RAMP_CUSTOM)
    {
      constexpr int middle = SHARPE_RAMP_SEGMENTS / 2;
      float center = params->ramp_color[1][channel];
      float end = params->ramp_color[stop < middle ? 0 : 2][channel];

      return center + (end - center) * fabsf ((float)stop / middle - 1.0F);
    }
  if (channel == 3)
    return 1.0F;
  return (float)(built_in_ramps[params->ramp][stop] >> (16 - 8 * channel)
                 & 0xff)
         / 255.0F;
}

void
sharpe_fill_ramp_table (const float colors[SHARPE_RAMP_SEGMENTS + 1][4],
                        SharpeRampTable *table)
{
  for (int c = 0; c < 4; c++)
    for (int n = 0; n < SHARPE_RAMP_SEGMENTS; n++)
      {
        table->start[c][n] = colors[n][c];
        table->step[c][n] = colors[n + 1][c] - colors[n][c];
      }
}

void
sharpe_init_ramp_table (const SharpeMapParams *params, SharpeRampTable *table)
{
  float colors[SHARPE_RAMP_SEGMENTS + 1][4];

  for (int n = 0; n <= SHARPE_RAMP_SEGMENTS; n++)
    for (int c = 0; c < 4; c++)
      colors[n][c] = get_stop_channel (params, n, c);
  sharpe_fill_ramp_table (colors, table);
}

void
sharpe_init_color_stop_table (const SharpeColorStops *stops,
                              SharpeColorStopTable *table)
{
  assert (stops->count >= 0 && stops->count <= SHARPE_MAX_COLOR_STOPS);

  table->search_size = stops->count > 0;
  while (table->search_size < stops->count)
    table->search_size *= 2;
  for (int n = 0; n < stops->count; n++)
    {
      const SharpeColorStop *stop = &stops->stop[n];
      const SharpeColorStop *next = n + 1 < stops->count ? stop + 1 : stop;
      float width = fmaxf (next->position - stop->position, FLT_EPSILON);

      table->position[n] = stop->position;
      for (int c = 0; c < 4; c++)
        {
          table->color[c][n] = stop->color[c];
          table->derivative[c][n] = (next->color[c] - stop->color[c]) / width;
        }
    }
  for (int n = stops->count; n < table->search_size; n++)
    table->position[n] = FLT_MAX;
}

bool
sharpe_ramp_is_opaque (const SharpeMapParams *params)
{
  const SharpeColorStops *stops = &params->color_stops;
  bool is_opaque = true;

  for (int n = 0; n < stops->count; n++)
    is_opaque &= stops->stop[n].color[3] == 1.0F;
  if (stops->count == 0 && params->ramp == SHARPE_RAMP_CUSTOM)
    for (int n = 0; n < 3; n++)
      is_opaque &= params->ramp_color[n][3] == 1.0F;
  return is_opaque;
}
