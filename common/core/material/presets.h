/* The presets.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "surface.h"

/* presets-stone.c */
extern const SharpePresetInfo sharpe_cobbles;
extern const SharpePresetInfo sharpe_flagstones;
extern const SharpePresetInfo sharpe_bricks;
extern const SharpePresetInfo sharpe_rock_face;
extern const SharpePresetInfo sharpe_marble;

/* presets-ground.c */
extern const SharpePresetInfo sharpe_gravel;
extern const SharpePresetInfo sharpe_cracked_mud;
extern const SharpePresetInfo sharpe_sand_ripples;
extern const SharpePresetInfo sharpe_snow;
extern const SharpePresetInfo sharpe_ice;
extern const SharpePresetInfo sharpe_lava;

/* presets-organic.c */
extern const SharpePresetInfo sharpe_planks;
extern const SharpePresetInfo sharpe_bark;
extern const SharpePresetInfo sharpe_leather;
extern const SharpePresetInfo sharpe_woven_cloth;

/* presets-metal.c */
extern const SharpePresetInfo sharpe_brushed_metal;
extern const SharpePresetInfo sharpe_rust;
