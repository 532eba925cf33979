/* Maps an index into a range.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stdint.h>

/* Returns number modulo period, in [0, period). */
static inline int
sharpe_floor_modulo (int64_t number, int period)
{
  int remainder = (int)(number % period);

  return remainder < 0 ? remainder + period : remainder;
}

/* Returns the index in [0, count) that is nearest to index. */
static inline int
sharpe_clamp_index (int index, int count)
{
  return index < 0 ? 0 : index >= count ? count - 1 : index;
}
