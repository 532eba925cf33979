/* Reads NumPy's .npy arrays of two dimensions, or of up to four channels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "raster.h"

#define SHARPE_NPY_MAGIC "\x93NUMPY"

/* file starts with SHARPE_NPY_MAGIC. */
[[nodiscard]] bool sharpe_read_npy (SharpeBytes file, SharpeRaster *raster,
                                    GError **error);
