/* The colors and climates that a height map is drawn in.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "style.h"

#include <math.h>
#include <stdlib.h>

#include "core/generator/ramps.h"

/* clang-format off */
static const struct
{
  const char *colors[SHARPE_COVER_COUNT];
  const char *zenith_color;
  const char *haze_color;
  float moisture_offset;
  float snow_line_gain;
  float coastal_frost;
} palettes[] = {
  [SHARPE_PALETTE_NATURAL] = {
    { SHARPE_NATURAL_DEEP_WATER, SHARPE_NATURAL_SHALLOW_WATER,
      SHARPE_NATURAL_SAND, SHARPE_NATURAL_STEPPE, SHARPE_NATURAL_GRASS,
      SHARPE_NATURAL_FOREST, SHARPE_NATURAL_ROCK, SHARPE_NATURAL_SNOW },
    "#3f76c0", "#c3d8ec", 0.0F, 1.0F },
  [SHARPE_PALETTE_DESERT] = {
    { "#0f3555", "#45b0a8", "#dcbd8f", "#b8946a",
      "#8a8650", "#465e33", "#96705a", "#f1eee8" },
    "#4c84c4", "#e2dfd6", -0.42F, 1.6F },
  [SHARPE_PALETTE_ARCTIC] = {
    { "#0b1f31", "#3b7786", "#928d84", "#857a60",
      "#666a49", "#2f4036", "#615f63", "#ebf0f7" },
    "#5a80ad", "#d3dde7", -0.05F, 0.22F, 0.25F },
  [SHARPE_PALETTE_ATLAS] = {
    { "#6ba3d1", "#d3ebf5", "#e2be85", "#efe6ac",
      "#bcd399", "#8fbb8c", "#b38a6b", "#faf7f4" },
    "#c2dbee", "#f3f7fa", 0.0F, 1.0F },
  [SHARPE_PALETTE_PARCHMENT] = {
    { "#43504e", "#b9bfa5", "#e9d7ac", "#cfb07c",
      "#d6cc9b", "#a5a577", "#553c25", "#f6ecd2" },
    "#d3bb8c", "#f0e3c3", 0.0F, 1.0F },
};
/* clang-format on */

/* name is "#rrggbb". */
static float
parse_channel (const char *name, int channel)
{
  return (strtoul (name + 1, nullptr, 16) >> (16 - 8 * channel) & 0xff)
         / 255.0F;
}

static bool
is_edited (const float color[4], SharpeCover cover)
{
  const char *natural = palettes[SHARPE_PALETTE_NATURAL].colors[cover];

  for (int c = 0; c < 3; c++)
    if (fabsf (color[c] - parse_channel (natural, c)) > 0.5F / 255.0F)
      return true;
  return false;
}

static void
init_tints (SharpeStyle *style)
{
  /* Each stop is the mean of two colors. */
  static const SharpeCover stops[SHARPE_RAMP_SEGMENTS + 1][2] = {
    { SHARPE_COVER_FOREST, SHARPE_COVER_FOREST },
    { SHARPE_COVER_FOREST, SHARPE_COVER_GRASS },
    { SHARPE_COVER_GRASS, SHARPE_COVER_GRASS },
    { SHARPE_COVER_STEPPE, SHARPE_COVER_STEPPE },
    { SHARPE_COVER_STEPPE, SHARPE_COVER_SAND },
    { SHARPE_COVER_SAND, SHARPE_COVER_SAND },
    { SHARPE_COVER_ROCK, SHARPE_COVER_ROCK },
    { SHARPE_COVER_ROCK, SHARPE_COVER_SNOW },
    { SHARPE_COVER_SNOW, SHARPE_COVER_SNOW },
  };
  float colors[SHARPE_RAMP_SEGMENTS + 1][4] = {};

  for (int n = 0; n <= SHARPE_RAMP_SEGMENTS; n++)
    for (int c = 0; c < 3; c++)
      colors[n][c]
          = 0.5F
            * (style->colors[stops[n][0]][c] + style->colors[stops[n][1]][c]);
  sharpe_fill_ramp_table (colors, &style->tints);
}

void
sharpe_init_style (const SharpeSceneParams *params, SharpeStyle *style)
{
  for (int cover = 0; cover < SHARPE_COVER_COUNT; cover++)
    for (int c = 0; c < 3; c++)
      {
        const float *edited = params->colors[cover];
        float base = parse_channel (palettes[params->palette].colors[cover], c);

        style->colors[cover][c] = is_edited (edited, cover)
                                      ? edited[c] + (1.0F - edited[3]) * base
                                      : base;
      }
  init_tints (style);
  style->moisture = 0.5F + 1.4F * (params->moisture - 0.5F)
                    + palettes[params->palette].moisture_offset;
  style->snow_line
      = params->snow_line * palettes[params->palette].snow_line_gain;
  style->belt_gain = fmaxf (0.72F / fmaxf (style->snow_line, 0.1F), 1.0F);
  style->coastal_frost = palettes[params->palette].coastal_frost;
  for (int c = 0; c < 3; c++)
    {
      style->zenith_color[c]
          = parse_channel (palettes[params->palette].zenith_color, c);
      style->haze_color[c]
          = parse_channel (palettes[params->palette].haze_color, c);
    }
}
