/* The samples of a height map file, in the file's own units.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "bytes.h"

/* The largest raster is as large as the largest .r16 file. Fuzzing lowers it.
 */
#ifndef SHARPE_RASTER_MAX_SIDE
#define SHARPE_RASTER_MAX_SIDE 32769
#endif

typedef enum : guint8
{
  SHARPE_SAMPLE_UNSIGNED,
  SHARPE_SAMPLE_SIGNED,
  SHARPE_SAMPLE_FLOAT /* of 16, 24, 32 or 64 bits */
} SharpeSampleKind;

typedef struct
{
  SharpeSampleKind kind;
  int bit_count;      /* 1 to 64; a fraction of a byte is packed MSB first */
  bool is_big_endian; /* of whole bytes */
} SharpeSampleType;

typedef struct
{
  float *samples; /* packed rows of pixels; NaN is a void */
  int width;
  int height;
  int channel_count; /* gray, gray and alpha, RGB, or RGBA */
  SharpeSampleType type;
  bool is_georeferenced; /* so that integers are elevations, not gray levels */
} SharpeRaster;

/* Sets the size of raster, and allocates uninitialized samples. Fails for a
 * size that is empty or beyond the limit. */
[[nodiscard]] bool sharpe_raster_allocate (SharpeRaster *raster, guint64 width,
                                           guint64 height, int channel_count,
                                           GError **error);

void sharpe_raster_clear (SharpeRaster *raster);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SharpeRaster, sharpe_raster_clear)

static inline gsize
sharpe_raster_count_pixels (const SharpeRaster *raster)
{
  return (gsize)raster->width * raster->height;
}

bool sharpe_sample_type_is_valid (SharpeSampleType type);

/* Converts the samples first + n * step of data to values[n * value_step], for
 * n in [0, count). */
void sharpe_decode_samples (const guint8 *data, SharpeSampleType type,
                            gsize first, gsize step, gsize count, float *values,
                            gsize value_step);
