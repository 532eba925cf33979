/* The fast paths for Gabor and phasor noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "batch.h"

/* Adds an octave of an additive fractal to plane. Its lattice must be unrotated
 * and undistorted, with cells of at least one sample. */
void sharpe_add_gabor (const SharpePlan *plan, int octave_index,
                       SharpeWindow window, SharpePlane plane,
                       SharpeArena arena) SHARPE_PER_ISA (sharpe_add_gabor);

/* Sets batch->samples, or returns false if the kernel is to do that. */
bool sharpe_batch_sample_gabor (SharpeBatch *batch)
    SHARPE_PER_ISA (sharpe_batch_sample_gabor);
