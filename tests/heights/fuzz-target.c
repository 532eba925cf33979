/* Feeds any bytes to every parser of height map files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* For an open-ended run, link this and the parser_sources of meson.build with
 * clang -fsanitize=fuzzer,address,undefined -DSHARPE_RASTER_MAX_SIDE=256. */

#include "fuzz-target.h"

#include <math.h>

#include "io/elevation.h"
#include "io/npy-file.h"
#include "io/raw-file.h"
#include "io/tiff-file.h"
#include "io/truncation.h"

static int accepted_count;

int
get_accepted_count (void)
{
  return accepted_count;
}

/* A parser gives an error with valid text, or else finite heights. */
static bool
check_result (bool is_read, SharpeRaster *raster, SharpeColorEncoding encoding,
              GError **error)
{
  SharpeHeightRange range = {};
  bool succeeded
      = is_read && sharpe_decode_heights (raster, encoding, &range, error);

  g_assert (succeeded == (*error == nullptr));
  if (!succeeded)
    g_assert (g_utf8_validate ((*error)->message, -1, nullptr));
  else
    {
      g_assert (raster->channel_count == 1 && range.min <= range.max);
      for (gsize n = 0; n < sharpe_raster_count_pixels (raster); n++)
        g_assert (isfinite (raster->samples[n]));
    }
  g_clear_error (error);
  sharpe_raster_clear (raster);
  return succeeded;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static constexpr SharpeSampleType raw_types[]
      = { { SHARPE_SAMPLE_UNSIGNED, 8, false },
          { SHARPE_SAMPLE_SIGNED, 16, true },
          { SHARPE_SAMPLE_FLOAT, 32, false } };
  SharpeBytes file = { data, size };
  SharpeColorEncoding encoding = size % 8 < 4 ? size % 4 : SHARPE_COLORS_AUTO;
  SharpeRaster raster = {};
  SharpeTiffSummary summary;
  GError *error = nullptr;

  sharpe_file_is_truncated (file);
  sharpe_raw_is_big_endian (file);
  check_result (sharpe_read_raw (file, raw_types[size % 3], (int)(size % 5),
                                 &raster, &error),
                &raster, SHARPE_COLORS_AUTO, &error);
  if (SHARPE_HAS_PREFIX (file, SHARPE_NPY_MAGIC))
    accepted_count += check_result (sharpe_read_npy (file, &raster, &error),
                                    &raster, encoding, &error);
  if (sharpe_file_is_tiff (file))
    {
      sharpe_tiff_reader.read_summary (file, &summary, nullptr);
      accepted_count += check_result (
          sharpe_tiff_reader.read_raster (file, &raster, &error), &raster,
          encoding, &error);
    }
  return 0;
}
