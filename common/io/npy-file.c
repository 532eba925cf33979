/* Reads NumPy's .npy arrays of two dimensions, or of up to four channels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* The magic is followed by a version of two bytes, the header's length, the
 * header and the samples. The header is a Python dictionary:
 *
 *   {'descr': '<f4', 'fortran_order': False, 'shape': (480, 640), }
 */

#include "npy-file.h"

#include "error.h"

static constexpr gsize LENGTH_OFFSET = 8;

typedef struct
{
  SharpeSampleType type;
  bool is_column_major;
  guint64 shape[3];
} Header;

/* Returns the whole match and its groups, or nullptr. */
static GStrv
match_pattern (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, nullptr);
  g_autoptr (GMatchInfo) match = nullptr;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch_all (match)
                                                : nullptr;
}

static bool
parse_header (const char *text, Header *header)
{
  g_auto (GStrv) type = match_pattern ("'descr': *'([<>|])([uif])(\\d)'", text);
  g_auto (GStrv) shape = match_pattern (
      "'shape': *\\((\\d+)L?, *(\\d+)L?(?:, *([1-4])L?)?,? *\\)", text);

  if (type == nullptr || shape == nullptr)
    return false;

  *header = (Header){
    .type = { .kind = *type[2] == 'u'   ? SHARPE_SAMPLE_UNSIGNED
                      : *type[2] == 'i' ? SHARPE_SAMPLE_SIGNED
                                        : SHARPE_SAMPLE_FLOAT,
              .bit_count = 8 * (*type[3] - '0'),
              .is_big_endian = *type[1] == '>' },
    .is_column_major
    = g_regex_match_simple ("'fortran_order': *True", text, G_REGEX_RAW, 0),
    .shape[2] = 1,
  };
  for (int axis = 0; axis < 3 && shape[axis + 1] != nullptr; axis++)
    header->shape[axis] = g_ascii_strtoull (shape[axis + 1], nullptr, 10);
  return sharpe_sample_type_is_valid (header->type);
}

static void
decode_array (const guint8 *data, bool is_column_major, SharpeRaster *raster)
{
  gsize channels = raster->channel_count;
  gsize pixel_count = sharpe_raster_count_pixels (raster);

  if (!is_column_major)
    sharpe_decode_samples (data, raster->type, 0, 1, pixel_count * channels,
                           raster->samples, 1);
  else
    for (gsize y = 0; y < (gsize)raster->height; y++)
      for (gsize c = 0; c < channels; c++)
        sharpe_decode_samples (
            data, raster->type, c * pixel_count + y, raster->height,
            raster->width, raster->samples + y * raster->width * channels + c,
            channels);
}

bool
sharpe_read_npy (SharpeBytes file, SharpeRaster *raster, GError **error)
{
  if (file.size < LENGTH_OFFSET + 4)
    return sharpe_fail_truncated (error);

  int length_size = file.data[sizeof SHARPE_NPY_MAGIC - 1] == 1 ? 2 : 4;
  gsize header_offset = LENGTH_OFFSET + length_size;
  gsize length
      = sharpe_read_integer (file.data + LENGTH_OFFSET, length_size, false);

  if (length > file.size - header_offset)
    return sharpe_fail_truncated (error);

  g_autofree char *text
      = g_strndup ((const char *)file.data + header_offset, length);
  gsize data_offset = header_offset + length;
  Header header;

  if (!parse_header (text, &header))
    return SHARPE_FAIL (error, _ ("The array is not a two-dimensional grid of "
                                  "real numbers"));
  if (!sharpe_raster_allocate (raster, header.shape[1], header.shape[0],
                               (int)header.shape[2], error))
    return false;
  if ((file.size - data_offset) / (header.type.bit_count / 8)
      < sharpe_raster_count_pixels (raster) * raster->channel_count)
    return sharpe_fail_truncated (error);

  raster->type = header.type;
  decode_array (file.data + data_offset, header.is_column_major, raster);
  return true;
}
