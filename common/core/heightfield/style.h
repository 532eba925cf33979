/* The colors and climates that a height map is drawn in.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "scene-params.h"

/* The natural palette, which is also the default of SharpeSceneParams.colors.
 */
#define SHARPE_NATURAL_DEEP_WATER "#071f38"
#define SHARPE_NATURAL_SHALLOW_WATER "#47898a"
#define SHARPE_NATURAL_SAND "#cfbf9b"
#define SHARPE_NATURAL_STEPPE "#9a8e63"
#define SHARPE_NATURAL_GRASS "#687a42"
#define SHARPE_NATURAL_FOREST "#304b29"
#define SHARPE_NATURAL_ROCK "#878171"
#define SHARPE_NATURAL_SNOW "#e6ebeb"

typedef struct
{
  float colors[SHARPE_COVER_COUNT][3]; /* sRGB */
  SharpeRampTable tints;               /* of an atlas, from low to high land */
  float moisture;                      /* of typical ground; forest from 0.55 */
  float snow_line;                     /* as in SharpeSceneParams */

  /* At least 1: narrows the belts of vegetation under a low snow line. */
  float belt_gain;
  float coastal_frost; /* lowers the snow line for the water at the coast */

  float zenith_color[3];
  float haze_color[3];
} SharpeStyle;

void sharpe_init_style (const SharpeSceneParams *params, SharpeStyle *style);
