/* The looks of erosion, and the geology that they share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "erosion-level.h"
#include "erosion.h"

SharpeErosionModel sharpe_get_erosion_model (const SharpeErosionParams *params);

/* Returns a well-mixed hash of both arguments. */
uint32_t sharpe_derive_seed (uint32_t seed, uint32_t index);

/* Sets faults, which has the size of level, to 1 along random curved lines and
 * to 0 away from them. Every level of a simulation gets the same lines. */
void sharpe_draw_faults (const SharpeErosionLevel *level, SharpePlane faults);

constexpr int SHARPE_PROFILE_SIZE = 2048;

/* Elevations above this are outside the profile. */
constexpr float SHARPE_PROFILE_RANGE = 2.0F;

/* Sets profile[n] to the elevation that n * SHARPE_PROFILE_RANGE /
 * (SHARPE_PROFILE_SIZE - 1) has after hard strata have become cliffs and soft
 * ones benches. The profile increases, so it keeps the drainage. */
void sharpe_compute_strata_profile (float strata, uint32_t seed,
                                    float profile[SHARPE_PROFILE_SIZE]);
