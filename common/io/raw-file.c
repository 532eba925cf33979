/* Reads height maps without a header: .r16, .raw, .r32 and SRTM's .hgt.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "raw-file.h"

#include <math.h>
#include <stdlib.h>

#include "error.h"

bool
sharpe_check_uncompressed (SharpeBytes file, GError **error)
{
  return !(SHARPE_HAS_PREFIX (file, "PK\3\4")
           || SHARPE_HAS_PREFIX (file, "\x1f\x8b\x08"))
         || SHARPE_FAIL (error, _ ("The file is compressed; extract it first"));
}

/* Explains why the size of file does not match type and width. */
static bool
fail_size (SharpeBytes file, SharpeSampleType type, int width, GError **error)
{
  if (!sharpe_check_uncompressed (file, error))
    return false;
  if (width > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("Its %.0f bytes are not whole rows of %d %d-bit "
                    "samples; it is truncated, or has another width or "
                    "format"),
                 (double)file.size, width, type.bit_count);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("Its %.0f bytes are not a square of %d-bit samples; "
                    "unless it is truncated, give sharpe:height-load its "
                    "width or format"),
                 (double)file.size, type.bit_count);
  return false;
}

bool
sharpe_read_raw (SharpeBytes file, SharpeSampleType type, int width,
                 SharpeRaster *raster, GError **error)
{
  gsize sample_size = type.bit_count / 8;
  gsize count = file.size / sample_size;
  gsize columns = width > 0 ? (gsize)width : (gsize)sqrt ((double)count);
  gsize rows = width > 0 ? count / width : columns;

  if (columns * rows * sample_size != file.size)
    return fail_size (file, type, width, error);
  if (!sharpe_raster_allocate (raster, columns, rows, 1, error))
    return false;

  raster->type = type;
  sharpe_decode_samples (file.data, type, 0, 1, count, raster->samples, 1);
  return true;
}

bool
sharpe_raw_is_big_endian (SharpeBytes file)
{
  /* At most about a million evenly spaced pairs of samples are compared. */
  gsize step = 2 * (file.size / 2000003 + 1);
  guint64 variation[2] = {};

  for (gsize n = 0; n + 4 <= file.size; n += step)
    for (int byte = 0; byte < 2; byte++)
      variation[byte] += abs (file.data[n + 2 + byte] - file.data[n + byte]);

  /* A constant first byte is the low byte of widened 8-bit samples. */
  return variation[0] > 0 && variation[1] > 4 * variation[0];
}
