/* The basis table: all that planning knows about each basis function.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "bases.h"

#include <assert.h>

static const SharpeBasisInfo bases[] = {
  [SHARPE_BASIS_PERLIN] = { .lattice = SHARPE_LATTICE_CUBIC,
                            .is_signed = true,
                            .gradient_ratio = 3.5,
                            .fast_path = SHARPE_FAST_PATH_SEPARABLE,
                            .min_cell_size = 1.0F,
                            .fast_path_cost = 0.15F,
                            .evaluator_cost = 1.3F },
  [SHARPE_BASIS_SURFLET] = { .lattice = SHARPE_LATTICE_CUBIC,
                             .is_signed = true,
                             .gradient_ratio = 3.5,
                             .fast_path = SHARPE_FAST_PATH_KERNEL_SPLAT,
                             .min_cell_size = 1.3F,
                             .fast_path_cost = 0.6F,
                             .evaluator_cost = 2.5F },
  [SHARPE_BASIS_SIMPLEX] = { .lattice = SHARPE_LATTICE_SIMPLEX,
                             .is_signed = true,
                             .gradient_ratio = 3.5,
                             .fast_path = SHARPE_FAST_PATH_KERNEL_SPLAT,
                             .min_cell_size = 1.5F,
                             .fast_path_cost = 0.6F,
                             .evaluator_cost = 2.5F },
  [SHARPE_BASIS_VALUE] = { .lattice = SHARPE_LATTICE_CUBIC,
                           .is_signed = true,
                           .gradient_ratio = 1.7,
                           .fast_path = SHARPE_FAST_PATH_SEPARABLE,
                           .min_cell_size = 1.0F,
                           .fast_path_cost = 0.08F,
                           .evaluator_cost = 0.8F },
  [SHARPE_BASIS_CELLULAR] = { .lattice = SHARPE_LATTICE_CELLULAR,
                              .gradient_ratio = 3.5,
                              .fast_path = SHARPE_FAST_PATH_CELLS,
                              .min_cell_size = 1.0F,
                              .fast_path_cost = 1.0F,
                              .evaluator_cost = 3.0F },
  [SHARPE_BASIS_GABOR] = { .lattice = SHARPE_LATTICE_CUBIC,
                           .is_signed = true,
                           .has_carrier = true,
                           .fast_path = SHARPE_FAST_PATH_GABOR,
                           .min_cell_size = 1.5F,
                           .fast_path_cost = 1.0F,
                           .evaluator_cost = 20.0F },
  [SHARPE_BASIS_PHASOR] = { .lattice = SHARPE_LATTICE_CUBIC,
                            .is_signed = true,
                            .has_carrier = true,
                            .fast_path = SHARPE_FAST_PATH_GABOR,
                            .min_cell_size = 1.5F,
                            .fast_path_cost = 2.0F,
                            .evaluator_cost = 24.0F },
};

static_assert (sizeof bases / sizeof *bases == SHARPE_BASIS_COUNT,
               "each SharpeBasis needs a row");

const SharpeBasisInfo *
sharpe_get_basis_info (SharpeBasis basis)
{
  assert (basis >= 0 && basis < SHARPE_BASIS_COUNT);
  return &bases[basis];
}
