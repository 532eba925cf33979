/* Maps pixels to an octave's lattice, and seeds the lattice.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "motion.h"
#include "plan.h"

typedef struct
{
  SharpeBasis basis;
  SharpeHash hash;
  double cell_size[2]; /* in pixels, before rounding to fit a period */
  double angle;        /* in degrees counterclockwise */
  double cells_per_z;
  double waves_per_cell; /* of a basis with a carrier; otherwise 0 */
  uint32_t stream; /* makes the random numbers independent of other lattices' */
} SharpeLatticeParams;

/* Returns the lattice of the fractal's octave with the given frequency. */
SharpeLatticeParams sharpe_get_octave_lattice (const SharpeRenderParams *params,
                                               double frequency);

/* Sets the geometry and the keys of *octave, and *unit_cell unless it is
 * nullptr. *octave must be zeroed. */
void sharpe_init_lattice (const SharpeLatticeParams *lattice,
                          const SharpeRenderParams *params,
                          const SharpeLayer *layer, int sample_spacing,
                          SharpeOctave *octave, SharpeUnitCell *unit_cell);

/* Returns the shortest period along axis, in pixels, that leaves the cells
 * their size. */
double sharpe_get_min_period (const SharpeLatticeParams *lattice, int axis);

/* Returns the factor by which fitting the lattice to period pixels along axis
 * multiplies its frequency. A period of 0 gives 1. */
double sharpe_get_period_rounding (const SharpeLatticeParams *lattice, int axis,
                                   int period);

/* These split an offset into whole pixels and the remainder. */
int64_t sharpe_get_offset_integer (double offset);
double sharpe_get_offset_fraction (double offset, int sample_spacing);

/* See sharpe_simplex_reflect. */
float sharpe_get_reflection_factor (const SharpeRenderParams *params);

/* Returns cells in 32.32 fixed point, modulo 2^32. */
uint64_t sharpe_convert_to_fixed (double cells);
