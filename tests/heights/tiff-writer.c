/* Writes TIFF files of any sample type and layout.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "tiff-writer.h"

#include <math.h>
#include <string.h>

static constexpr int STRIP_HEIGHT = 7;
static constexpr guint32 TAG_MODEL_PIXEL_SCALE = 33550;

/* Floats of 16 and 24 bits must be normal numbers, and are truncated. */
static guint64
encode_sample (TiffSpec spec, double value)
{
  if (spec.sample_format != SAMPLEFORMAT_IEEEFP)
    return value < 0 ? (guint64)(gint64)value : (guint64)value;
  if (spec.bit_count == 64)
    return (union {
             double value;
             guint64 bits;
           }){ value }
        .bits;

  guint32 bits = (union {
                   float value;
                   guint32 bits;
                 }){ (float)value }
                     .bits;
  int exponent_size = spec.bit_count == 16 ? 5 : spec.bit_count == 24 ? 7 : 8;
  int fraction_size = spec.bit_count - 1 - exponent_size;
  guint32 exponent = (bits >> 23 & 255) - 128 + (1U << (exponent_size - 1));

  return (bits >> 31) << (spec.bit_count - 1) | exponent << fraction_size
         | (bits & 0x7fffff) >> (23 - fraction_size);
}

/* Whole bytes are in the order of the CPU, and other sizes packed MSB first. */
static void
store_sample (guint8 *row, gsize index, int bit_count, guint64 bits)
{
  for (int n = 0; n < bit_count; n++)
    {
      gsize position = index * bit_count + n;
      int shift = bit_count % 8 == 0 && G_BYTE_ORDER == G_LITTLE_ENDIAN
                      ? n / 8 * 8 + 7 - n % 8
                      : bit_count - 1 - n;

      row[position / 8] |= (bits >> shift & 1) << (7 - position % 8);
    }
}

static void
set_geographic_tags (TIFF *tiff, TiffSpec spec)
{
  static const TIFFFieldInfo fields[] = {
    { TAG_MODEL_PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "Scale" },
    { TIFFTAG_GDAL_METADATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0,
      "Metadata" },
    { TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "NoData" },
  };

  TIFFMergeFieldInfo (tiff, fields, G_N_ELEMENTS (fields));
  if (spec.is_georeferenced)
    TIFFSetField (tiff, TAG_MODEL_PIXEL_SCALE, 3, (double[]){ 30, 30, 0 });
  if (spec.metadata != nullptr)
    TIFFSetField (tiff, TIFFTAG_GDAL_METADATA, spec.metadata);
  if (spec.no_data != nullptr)
    TIFFSetField (tiff, TIFFTAG_GDAL_NODATA, spec.no_data);
}

static void
set_tags (TIFF *tiff, TiffSpec spec)
{
  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, spec.width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, spec.height);
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, spec.sample_format);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, spec.bit_count);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, spec.band_count);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                spec.is_rgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG,
                spec.is_separate ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION,
                spec.compression ?: COMPRESSION_NONE);
  TIFFSetField (tiff, TIFFTAG_ORIENTATION,
                spec.orientation ?: ORIENTATION_TOPLEFT);
  if (spec.predictor != 0)
    TIFFSetField (tiff, TIFFTAG_PREDICTOR, spec.predictor);
  if (spec.has_alpha)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1,
                  (guint16[]){ EXTRASAMPLE_UNASSALPHA });
  if (spec.tile_side > 0)
    {
      TIFFSetField (tiff, TIFFTAG_TILEWIDTH, spec.tile_side);
      TIFFSetField (tiff, TIFFTAG_TILELENGTH, spec.tile_side);
    }
  else
    TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, STRIP_HEIGHT);
  set_geographic_tags (tiff, spec);
}

static void
write_block (TIFF *tiff, TiffSpec spec, const double *samples, int left,
             int top, int plane)
{
  int bands = spec.is_separate ? 1 : spec.band_count;
  int width = MIN (spec.tile_side ?: spec.width, spec.width - left);
  int height = MIN (spec.tile_side ?: STRIP_HEIGHT, spec.height - top);
  tmsize_t row_size
      = spec.tile_side ? TIFFTileRowSize (tiff) : TIFFScanlineSize (tiff);
  tmsize_t size = row_size * (spec.tile_side ?: height);
  g_autofree guint8 *block = g_malloc0 (size);

  for (int y = 0; y < height; y++)
    for (int n = 0; n < width * bands; n++)
      {
        int pixel = (top + y) * spec.width + left + n / bands;

        store_sample (
            block + y * row_size, n, spec.bit_count,
            encode_sample (
                spec, samples[pixel * spec.band_count + plane + n % bands]));
      }
  g_assert_cmpint (
      spec.tile_side
          ? TIFFWriteEncodedTile (
                tiff, TIFFComputeTile (tiff, left, top, 0, plane), block, size)
          : TIFFWriteEncodedStrip (tiff, TIFFComputeStrip (tiff, top, plane),
                                   block, size),
      ==, size);
}

/* On Windows, TIFFOpen takes a path in the ANSI code page, not in UTF-8. */
static TIFF *
open_tiff (const char *path, const char *mode)
{
#ifdef G_OS_WIN32
  g_autofree gunichar2 *wide_path
      = g_utf8_to_utf16 (path, -1, nullptr, nullptr, nullptr);

  return TIFFOpenW (wide_path, mode);
#else
  return TIFFOpen (path, mode);
#endif
}

void
write_tiff (const char *path, TiffSpec spec, const double *samples)
{
  TIFF *tiff = open_tiff (path, spec.mode ?: "w");

  spec.band_count = MAX (spec.band_count, 1);
  set_tags (tiff, spec);
  for (int plane = 0; plane < (spec.is_separate ? spec.band_count : 1); plane++)
    for (int top = 0; top < spec.height; top += spec.tile_side ?: STRIP_HEIGHT)
      for (int left = 0; left < spec.width;
           left += spec.tile_side ?: spec.width)
        if (!spec.omits_first_block || left > 0 || top > 0)
          write_block (tiff, spec, samples, left, top, plane);
  TIFFClose (tiff);
}
