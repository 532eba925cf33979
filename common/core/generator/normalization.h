/* Measures the statistics that normalize a noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "plan.h"

/* Samples distribution at fixed positions with fixed seeds, so the result holds
 * for every seed, offset, scale and z. Leaves max_derivative 0. */
SharpeNoiseStatistics
sharpe_measure_statistics (const SharpeDistributionParams *distribution,
                           SharpeRenderFunc *render, SharpeArena arena);

/* Returns an estimate of statistics->max_derivative that holds for every seed,
 * offset, angle and z. */
float sharpe_measure_max_derivative (const SharpeRenderParams *params,
                                     const SharpeNoiseStatistics *statistics,
                                     SharpeRenderFunc *render,
                                     SharpeArena arena);
