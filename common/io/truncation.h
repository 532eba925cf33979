/* Detects truncated files of the types that GEGL loads without a warning.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "bytes.h"

/* Returns whether file is a JPEG, GIF, WebP, PGM or PPM that ends early. */
bool sharpe_file_is_truncated (SharpeBytes file);
