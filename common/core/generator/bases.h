/* The basis table: all that planning knows about each basis function.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/noise/enums.h"

typedef enum
{
  SHARPE_LATTICE_CUBIC,   /* the two z slices around the image plane */
  SHARPE_LATTICE_SIMPLEX, /* body-centered cubic, oblique to the image plane */
  SHARPE_LATTICE_CELLULAR /* every z slice that the search can reach */
} SharpeLatticeKind;

/* The CPU's algorithms for an unrotated octave on the pixel grid. */
typedef enum
{
  SHARPE_FAST_PATH_NONE, /* the evaluator computes every octave */
  SHARPE_FAST_PATH_SEPARABLE,
  SHARPE_FAST_PATH_KERNEL_SPLAT,
  SHARPE_FAST_PATH_CELLS,
  SHARPE_FAST_PATH_GABOR
} SharpeFastPath;

typedef struct
{
  SharpeLatticeKind lattice;

  /* Whether values are symmetric about 0; otherwise they are distances. */
  bool is_signed;

  /* Whether it oscillates: scale is then the wavelength, and a cell is
   * coherence wavelengths wide. */
  bool has_carrier;

  /* A typical gradient magnitude, per cell, over the standard deviation.
   * Only erosion uses it. */
  double gradient_ratio;

  SharpeFastPath fast_path;
  float min_cell_size; /* in samples; smaller cells go to the evaluator */

  /* In nanoseconds per pixel and octave, on one AVX2 core. */
  float fast_path_cost;
  float evaluator_cost;
} SharpeBasisInfo;

const SharpeBasisInfo *sharpe_get_basis_info (SharpeBasis basis);
