/* Lattice coordinates in 32.32 fixed point, whose sums are exact.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "lanes.h"

typedef struct
{
  vuint high; /* the integer part */
  vuint low;
} SharpeFixed;

/* A coordinate along one lattice axis. */
typedef struct
{
  vint cell;       /* wraps around at 2^31 */
  vfloat fraction; /* in [0, 1] */
} SharpeCoordinate;

SHARPE_INLINE vint
sharpe_cell_add (vint cell, vint offset)
{
  return (vint)((vuint)cell + (vuint)offset);
}

SHARPE_INLINE SharpeFixed
sharpe_fixed_add (SharpeFixed fixed, uint64_t addend)
{
  vuint low = fixed.low + (uint32_t)addend;
  vuint carry_mask = v_keep_bits (low < (uint32_t)addend, v_splat_uint (~0U));
  SharpeFixed sum = { fixed.high + (uint32_t)(addend >> 32) - carry_mask, low };

  return sum;
}

/* Returns factor * step, for factor < 2^15. */
SHARPE_INLINE SharpeFixed
sharpe_fixed_multiply (vuint factor, uint64_t step)
{
  uint32_t step_low = (uint32_t)step;
  vuint carry
      = (factor * (step_low >> 16) + (factor * (step_low & 0xffffU) >> 16))
        >> 16;
  SharpeFixed product
      = { factor * (uint32_t)(step >> 32) + carry, factor * step_low };

  return product;
}

/* Returns start + lane * step. */
SHARPE_INLINE SharpeFixed
sharpe_fixed_make_sequence (uint64_t start, uint64_t step)
{
  return sharpe_fixed_add (sharpe_fixed_multiply ((vuint)v_lane_index (), step),
                           start);
}

/* Truncates the fraction to 24 bits. */
SHARPE_INLINE SharpeCoordinate
sharpe_split_fixed (SharpeFixed fixed)
{
  SharpeCoordinate coordinate
      = { (vint)fixed.high, v_to_float ((vint)(fixed.low >> 8)) * 0x1p-24F };

  return coordinate;
}

/* Adds offset, in cells, where |offset| < 2^31. */
SHARPE_INLINE SharpeCoordinate
sharpe_coordinate_shift (SharpeCoordinate coordinate, vfloat offset)
{
  vfloat sum = coordinate.fraction + offset;
  vfloat integer = v_floor (sum);

  coordinate.cell = sharpe_cell_add (coordinate.cell, v_to_int (integer));
  coordinate.fraction = sum - integer;
  return coordinate;
}
