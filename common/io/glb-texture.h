/* Encodes the texture of a glTF file as PNG, in memory.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>

/* Returns the PNG file for rgb, which holds packed rows of 8-bit sRGB pixels.
 */
[[nodiscard]] GBytes *sharpe_encode_png (const guint8 *rgb, int width,
                                         int height);
