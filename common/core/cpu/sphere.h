/* The CPU's stages for a world that is a sphere.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "cpu.h"

/* Like sharpe_fill_planes. */
void sharpe_fill_sphere_planes (const SharpePlan *plan, SharpeWindow window,
                                const SharpePlane planes[SHARPE_MAX_PLANES],
                                SharpeArena arena)
    SHARPE_PER_ISA (sharpe_fill_sphere_planes);

/* Adds every octave to plane, or returns false if the plan needs the evaluator.
 * Pole rows get the values of their own latitude. */
bool sharpe_add_sphere_grid (const SharpePlan *plan, SharpeWindow window,
                             SharpePlane plane, SharpeArena arena)
    SHARPE_PER_ISA (sharpe_add_sphere_grid);

/* Like sharpe_shade_planes. planes hold the samples of block. */
void sharpe_shade_sphere (const SharpePlan *plan, SharpeRect block,
                          const SharpePlane planes[SHARPE_MAX_PLANES],
                          float *pixels, size_t stride)
    SHARPE_PER_ISA (sharpe_shade_sphere);

/* Sets count vectors of values to an octave of Gabor or phasor noise at points,
 * which are in pixels from the planet's center. */
void sharpe_sample_sphere_gabor (const SharpeField *field,
                                 const SharpeOctave *octave,
                                 const SharpeVector3 *points, vfloat *values,
                                 int count, SharpeArena arena)
    SHARPE_PER_ISA (sharpe_sample_sphere_gabor);
