/* All that a back end needs to render one set of parameters at one mipmap
 * level.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "bases.h"
#include "core/image/arena.h"
#include "core/image/plane.h"
#include "kernel/projection/view.h"
#include "params.h"

/* The statistics of a SharpeDistributionParams; see normalization.h. */
typedef struct
{
  float mean; /* of the first octave */
  float deviation;
  float low; /* the sums of all octaves that map to heights 0 and 1 */
  float high;
  float max_derivative; /* of the sum, per pixel; only for SHARPE_MAP_FLOW */
} SharpeNoiseStatistics;

/* The disc in which the image plane intersects the support of a surflet. */
typedef struct
{
  int32_t offset[2];    /* from the unit cell's corner, in 2^-24 of its side */
  int32_t radius;       /* in the same unit, rounded up */
  float radius_squared; /* in lattice units */
  float dz;             /* from the lattice point to the image plane */
  int32_t cube[3];      /* the lattice point, in the unit cell at the origin */
  int32_t centered; /* 1 if the point is the cube's center, 0 if its corner */
} SharpeFootprint;

constexpr int SHARPE_MAX_FOOTPRINTS = 27;

/* The square in which the footprints of an unrotated octave repeat. */
typedef struct
{
  SharpeAxis axis[2]; /* in unit cells */
  float side;         /* in lattice units */
  int spacing;        /* in unit cells; keeps copies of a footprint disjoint */
  int32_t cube_step[2][3]; /* from one unit cell to the next along x and y */
  int count;
  SharpeFootprint footprint[SHARPE_MAX_FOOTPRINTS];
} SharpeUnitCell;

typedef struct
{
  SharpeField field;
  SharpeShadingParams shading;
  SharpeView view;

  /* The CPU computes the first grid_octaves octaves by fast_path. */
  SharpeFastPath fast_path;
  int grid_octaves;

  /* Set for each octave if fast_path is SHARPE_FAST_PATH_KERNEL_SPLAT. */
  SharpeUnitCell unit_cell[SHARPE_MAX_OCTAVES];

  /* The fractal amplifies rounding, so its octaves take the kernel, at the same
   * positions as on a device. */
  bool is_chaotic;

  /* Set by tests that compare the fast paths with the kernel. */
  bool disables_fast_paths;

  float cost; /* an estimate, in nanoseconds per pixel on one AVX2 core */
} SharpePlan;

/* Renders rect, in samples of the plan's mipmap level. Writes
 * plan->shading.channels floats per pixel; stride is in floats. Any number of
 * threads may share a plan. */
typedef void SharpeRenderFunc (const SharpePlan *plan, SharpeRect rect,
                               float *pixels, size_t stride, SharpeArena arena);

/* The world must not be empty if params has tileable or island set. A plan is
 * too large for the stack. */
void sharpe_plan_init (SharpePlan *plan, const SharpeRenderParams *params,
                       const SharpeNoiseStatistics *statistics, int level);

/* Returns the floats per pixel. */
int sharpe_params_count_channels (const SharpeRenderParams *params);
