/* The signed bases by number.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "gabor.h"
#include "perlin.h"
#include "simplex.h"
#include "surflet.h"
#include "value.h"

/* Returns whether the image plane is parallel to the lattice's z slices. */
SHARPE_INLINE bool
sharpe_basis_has_slices (SharpeBasis basis)
{
  return basis != SHARPE_BASIS_SIMPLEX;
}

/* slices are those on either side of position. */
SHARPE_INLINE SharpeSample
sharpe_sample_basis_in_slices (SHARPE_CONST SharpeField *field,
                               SHARPE_CONST SharpeOctave *octave,
                               SharpeLatticePosition position,
                               const SharpeSlicePair *slices, SharpeBasis basis,
                               SharpeHash hash)
{
  SharpeSample zero = { 0 };

  switch (basis)
    {
    case SHARPE_BASIS_PERLIN:
      return sharpe_sample_perlin (octave, position, slices, hash);
    case SHARPE_BASIS_SURFLET:
      return sharpe_sample_surflet (octave, position, slices, hash);
    case SHARPE_BASIS_SIMPLEX:
      return sharpe_sample_simplex (field, octave, position, hash);
    case SHARPE_BASIS_VALUE:
      return sharpe_sample_value (octave, position, slices, hash);
    case SHARPE_BASIS_GABOR:
    case SHARPE_BASIS_PHASOR:
      return sharpe_sample_gabor (field, octave, position, slices,
                                  basis == SHARPE_BASIS_PHASOR);
    case SHARPE_BASIS_CELLULAR: /* has no sign and no derivatives */
    case SHARPE_BASIS_COUNT:
      break;
    }
  return zero;
}

/* Samples the image plane. */
SHARPE_INLINE SharpeSample
sharpe_sample_basis (SHARPE_CONST SharpeField *field,
                     SHARPE_CONST SharpeOctave *octave,
                     SharpeLatticePosition position, SharpeBasis basis,
                     SharpeHash hash)
{
  SharpeSlicePair slices = sharpe_get_plane_slices (octave);

  return sharpe_sample_basis_in_slices (field, octave, position, &slices, basis,
                                        hash);
}
