/* Writes a rendered map to a file.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "map-stack.h"

/* pixels is the buffer of an RGB layer that shows map. The extension of file is
 * png or, for the heights, r16 or exr. has_alpha applies to color maps. */
bool sharpe_write_map (GeglBuffer *pixels, const SharpeMapInfo *map,
                       bool has_alpha, GFile *file, GError **error);
