/* Builds a field: its octaves, their weights and their fading.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "lattice.h"

/* Sets plan->field and plan->unit_cell. */
void sharpe_plan_octaves (SharpePlan *plan, const SharpeRenderParams *params,
                          const SharpeMotion *motion,
                          const SharpeNoiseStatistics *statistics,
                          SharpePlaneLayout layout, int sample_spacing);

/* Returns the maximum distance between adjacent samples, in cells. */
float sharpe_get_cells_per_sample (const SharpeOctave *octave,
                                   int sample_spacing);

/* Returns the antialiasing factor, in [0, 1], of an octave whose samples are
 * cells_per_sample apart. */
double sharpe_compute_antialias_fade (const SharpeLatticeParams *lattice,
                                      double cells_per_sample);
