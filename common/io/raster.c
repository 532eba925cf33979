/* The samples of a height map file, in the file's own units.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "raster.h"

#include <math.h>

#include "error.h"

bool
sharpe_raster_allocate (SharpeRaster *raster, guint64 width, guint64 height,
                        int channel_count, GError **error)
{
  constexpr guint64 side = SHARPE_RASTER_MAX_SIDE;

  g_assert (raster->samples == nullptr);
  g_assert (channel_count >= 1 && channel_count <= 4);

  if (width == 0 || height == 0)
    return SHARPE_FAIL (error, _ ("The image is empty"));
  if (width > side * side / height)
    return SHARPE_FAIL (error,
                        _ ("The image is %.0f x %.0f pixels; the limit is the "
                           "area of %d x %d"),
                        (double)width, (double)height, (int)side, (int)side);

  raster->width = (int)width;
  raster->height = (int)height;
  raster->channel_count = channel_count;
  raster->samples
      = g_try_malloc_n (width * height, channel_count * sizeof (float));
  return raster->samples != nullptr || sharpe_fail_out_of_memory (error);
}

void
sharpe_raster_clear (SharpeRaster *raster)
{
  g_free (raster->samples);
  *raster = (SharpeRaster){};
}

bool
sharpe_sample_type_is_valid (SharpeSampleType type)
{
  int bits = type.bit_count;

  return type.kind == SHARPE_SAMPLE_FLOAT
             ? bits == 16 || bits == 24 || bits == 32 || bits == 64
             : bits >= 1 && bits <= 64;
}

[[gnu::always_inline]] static inline guint64
read_bits (const guint8 *data, SharpeSampleType type, gsize index)
{
  guint64 bits = 0;

  if (type.bit_count % 8 == 0)
    return sharpe_read_integer (data + index * (type.bit_count / 8),
                                type.bit_count / 8, type.is_big_endian);

  for (gsize bit = index * type.bit_count; bit < (index + 1) * type.bit_count;
       bit++)
    bits = bits << 1 | (data[bit / 8] >> (7 - bit % 8) & 1);
  return bits;
}

/* Decodes a float of 16 or 24 bits, which has the layout of IEEE 754. */
static float
decode_short_float (guint32 bits, int exponent_size, int fraction_size)
{
  int max_exponent = (1 << exponent_size) - 1;
  int exponent = (int)(bits >> fraction_size) & max_exponent;
  guint32 significand
      = (bits & ((1U << fraction_size) - 1)) | (exponent > 0) << fraction_size;
  float value = ldexpf ((float)significand,
                        MAX (exponent, 1) - max_exponent / 2 - fraction_size);

  if (exponent == max_exponent)
    return NAN;
  return bits >> (exponent_size + fraction_size) ? -value : value;
}

[[gnu::always_inline]] static inline float
decode_sample (guint64 bits, SharpeSampleType type)
{
  int unused_bits = 64 - type.bit_count;

  if (type.kind == SHARPE_SAMPLE_UNSIGNED)
    return (float)bits;
  if (type.kind == SHARPE_SAMPLE_SIGNED)
    return (float)((gint64)(bits << unused_bits) >> unused_bits);

  switch (type.bit_count)
    {
    case 16:
      return decode_short_float (bits, 5, 10);
    case 24:
      return decode_short_float (bits, 7, 16);
    case 32:
      return (union {
               guint32 bits;
               float value;
             }){ bits }
          .value;
    default:
      return (float)(union {
               guint64 bits;
               double value;
             }){ bits }
          .value;
    }
}

[[gnu::always_inline]] static inline void
decode_run (const guint8 *data, SharpeSampleType type, gsize first, gsize step,
            gsize count, float *values, gsize value_step)
{
  for (gsize n = 0; n < count; n++)
    values[n * value_step]
        = decode_sample (read_bits (data, type, first + n * step), type);
}

void
sharpe_decode_samples (const guint8 *data, SharpeSampleType type, gsize first,
                       gsize step, gsize count, float *values, gsize value_step)
{
  static constexpr SharpeSampleType common_types[] = {
    { SHARPE_SAMPLE_UNSIGNED, 16, false },
    { SHARPE_SAMPLE_SIGNED, 16, false },
    { SHARPE_SAMPLE_SIGNED, 16, true },
    { SHARPE_SAMPLE_FLOAT, 32, false },
  };

  g_assert (sharpe_sample_type_is_valid (type));

  /* Unrolling compiles a loop of plain loads for each common type. */
#pragma GCC unroll 4
  for (gsize n = 0; n < G_N_ELEMENTS (common_types); n++)
    if (type.kind == common_types[n].kind
        && type.bit_count == common_types[n].bit_count
        && type.is_big_endian == common_types[n].is_big_endian)
      {
        decode_run (data, common_types[n], first, step, count, values,
                    value_step);
        return;
      }
  decode_run (data, type, first, step, count, values, value_step);
}
