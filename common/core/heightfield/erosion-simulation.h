/* What the stages of an erosion simulation share, and their steps on planes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/cpu/erosion-functions.h"
#include "erosion-input.h"

typedef struct
{
  const SharpeErosionParams *params;
  const struct SharpeErosionFunctions *functions;
  const SharpeExecutor *executor;
  SharpeErosionModel model;
  SharpeErosionGuide guide;
  SharpeErosionLevel level; /* the current one */

  /* At the size of level 0: the factor on the steepness that makes the blurred
   * elevation approach the blurred target. */
  SharpePlane gain;
  SharpePlane blurred_target;
  SharpePlane blurred_elevation;

  uint32_t noise_count; /* gives each noise its own seed */

  /* Once this is set, the functions below do nothing. */
  bool is_out_of_memory;
} SharpeSimulation;

/* Returns a plane with the apron of a level's. */
[[nodiscard]] SharpePlane sharpe_simulation_allocate (SharpeSimulation *self,
                                                      int width, int height);

/* Runs task over the current level, or over pass.result if that is given. Sets
 * pass.level and pass.seed. */
void sharpe_simulation_run (SharpeSimulation *self, SharpeRowTask *task,
                            SharpeErosionPass pass);

void sharpe_simulation_resample (SharpeSimulation *self, SharpePlane source,
                                 SharpePlane result, SharpeFilter filter);

/* Sets result to source, blurred by resampling it through width x height. */
void sharpe_simulation_blur (SharpeSimulation *self, SharpePlane source,
                             SharpePlane result, int width, int height);

/* Sets result to new smooth noise with a standard deviation near 0.28, whose
 * lattice points are spacing cells apart. */
void sharpe_simulation_generate_noise (SharpeSimulation *self,
                                       SharpePlane result, int spacing);

/* result = a_factor * a + b_factor * b */
void sharpe_simulation_combine (SharpeSimulation *self, SharpePlane result,
                                float a_factor, SharpePlane a, float b_factor,
                                SharpePlane b);

/* result = factor * source */
static inline void
sharpe_simulation_scale (SharpeSimulation *self, SharpePlane result,
                         float factor, SharpePlane source)
{
  sharpe_simulation_combine (self, result, factor, source, 0.0F, source);
}

void sharpe_simulation_fill (SharpeSimulation *self, SharpePlane result,
                             float value);

static inline void
sharpe_swap_planes (SharpePlane *a, SharpePlane *b)
{
  SharpePlane first = *a;

  *a = *b;
  *b = first;
}

/* Sets result to source at an offset of factor * (shift[0], shift[1]) cells. */
void sharpe_simulation_warp (SharpeSimulation *self, SharpePlane source,
                             SharpePlane result, const SharpePlane shift[2],
                             float factor);

/* On a sphere, averages each row of plane over the width of a cell at the
 * equator. Otherwise does nothing. */
void sharpe_simulation_filter_poles (SharpeSimulation *self, SharpePlane plane);
