/* Time: morphing, drift and loops.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "params.h"

/* One copy of the pattern, at the time params->z. */
typedef struct
{
  double z;
  double loop;     /* the period of z; 0 for none */
  double shift[2]; /* the pixels that it has drifted to the right and down */
  int period[2];   /* the pixels after which it repeats; 0 for none */
  double weight;   /* the squares of all layers' weights sum to 1 */
  uint32_t stream; /* is added to each lattice's stream */
} SharpeLayer;

constexpr int SHARPE_MAX_LAYERS = 2;

typedef struct
{
  /* Every octave of the fractal and of the distortion is the weighted sum of
   * these. A drifting loop has two, and resets each while its weight is 0. */
  int layer_count;
  SharpeLayer layer[SHARPE_MAX_LAYERS];

  /* For the lattices of erosion, which cannot be crossfaded. */
  SharpeLayer erosion_layer;
} SharpeMotion;

SharpeMotion sharpe_plan_motion (const SharpeRenderParams *params);

/* Returns the fraction of the loop that has passed, in [0, 1). params->loop
 * must be positive. */
double sharpe_get_loop_phase (const SharpeRenderParams *params);
