/* Reads height maps without a header: .r16, .raw, .r32 and SRTM's .hgt.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "raster.h"

/* width is in samples; 0 requires a square. If the size of file does not fit,
 * the error is G_IO_ERROR_INVALID_ARGUMENT. */
[[nodiscard]] bool sharpe_read_raw (SharpeBytes file, SharpeSampleType type,
                                    int width, SharpeRaster *raster,
                                    GError **error);

/* Returns whether the 16-bit samples of file are evidently big-endian: the
 * first byte of each varies smoothly, and the second like noise. */
bool sharpe_raw_is_big_endian (SharpeBytes file);

/* Fails if file is a ZIP or gzip archive, as elevation data often arrives. */
[[nodiscard]] bool sharpe_check_uncompressed (SharpeBytes file, GError **error);
