/* Reads TIFF and GeoTIFF files through libtiff.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "tiff-file.h"

#include <math.h>
#include <tiffio.h>

#include "error.h"

static constexpr guint32 TAG_MODEL_PIXEL_SCALE = 33550;
static constexpr guint32 TAG_MODEL_TIEPOINT = 33922;
static constexpr guint32 TAG_MODEL_TRANSFORMATION = 34264;
static constexpr guint32 TAG_GEO_KEY_DIRECTORY = 34735;

typedef struct
{
  SharpeBytes file;
  guint64 offset;
  TIFF *tiff;
  char *message; /* libtiff's first error */
} Stream;

static tmsize_t
read_stream (thandle_t handle, void *data, tmsize_t size)
{
  Stream *stream = handle;

  if (size <= 0 || stream->offset >= stream->file.size)
    return 0;

  gsize count = MIN ((gsize)size, stream->file.size - stream->offset);

  memcpy (data, stream->file.data + stream->offset, count);
  stream->offset += count;
  return (tmsize_t)count;
}

static tmsize_t
refuse_write (thandle_t, void *, tmsize_t)
{
  return -1;
}

static toff_t
get_stream_size (thandle_t handle)
{
  return ((Stream *)handle)->file.size;
}

static toff_t
seek_stream (thandle_t handle, toff_t offset, int origin)
{
  Stream *stream = handle;

  stream->offset = offset
                   + (origin == SEEK_CUR   ? stream->offset
                      : origin == SEEK_END ? stream->file.size
                                           : 0);
  return stream->offset;
}

static int
ignore_close (thandle_t)
{
  return 0;
}

/* message is where the first message goes, or nullptr to discard them all. */
G_GNUC_PRINTF (4, 0)
static int
store_message (TIFF *, void *message, const char *, const char *format,
               va_list arguments)
{
  if (message != nullptr && *(char **)message == nullptr)
    *(char **)message = g_strdup_vprintf (format, arguments);
  return 1;
}

static bool
fail_stream (const Stream *stream, GError **error)
{
  if (stream->message == nullptr)
    return sharpe_fail_truncated (error);

  g_autofree char *message = g_utf8_make_valid (stream->message, -1);

  return SHARPE_FAIL (error, _ ("The file is truncated or damaged (%s)"),
                      message);
}

static bool
open_stream (Stream *stream, GError **error)
{
  /* The size of the largest raster as one strip of doubles. */
  constexpr guint64 max_allocation
      = (guint64)SHARPE_RASTER_MAX_SIDE * SHARPE_RASTER_MAX_SIDE * 8;
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  TIFFOpenOptionsSetErrorHandlerExtR (options, store_message,
                                      (void *)&stream->message);
  TIFFOpenOptionsSetWarningHandlerExtR (options, store_message, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc (options,
                                       MIN (max_allocation, G_MAXSSIZE));
  stream->tiff = TIFFClientOpenExt ("TIFF", "rm", stream, read_stream,
                                    refuse_write, seek_stream, ignore_close,
                                    get_stream_size, nullptr, nullptr, options);
  TIFFOpenOptionsFree (options);
  return stream->tiff != nullptr || fail_stream (stream, error);
}

static void
close_stream (Stream *stream)
{
  g_clear_pointer (&stream->tiff, TIFFClose);
  g_free (stream->message);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stream, close_stream)

/* Returns the 16-bit value of tag, or fallback if the file has none. */
static int
get_short (TIFF *tiff, guint32 tag, guint16 fallback)
{
  TIFFGetField (tiff, tag, &fallback);
  return fallback;
}

static guint32
get_long (TIFF *tiff, guint32 tag, guint32 fallback)
{
  TIFFGetField (tiff, tag, &fallback);
  return fallback;
}

/* Returns a copy of the text of a private tag, or nullptr. The arguments of
 * TIFFGetField depend on whether libtiff or another library has declared it. */
static char *
dup_text (TIFF *tiff, guint32 tag)
{
  const TIFFField *field = TIFFFindField (tiff, tag, TIFF_ASCII);
  const char *text = nullptr;
  guint32 length = 0;

  if (field == nullptr)
    return nullptr;
  if (!TIFFFieldPassCount (field))
    return TIFFGetField (tiff, tag, &text) ? g_strdup (text) : nullptr;
  return TIFFFieldReadCount (field) == TIFF_VARIABLE2
                 && TIFFGetField (tiff, tag, &length, &text)
             ? g_strndup (text, length)
             : nullptr;
}

static bool
is_georeferenced (TIFF *tiff)
{
  for (int n = 0; n < TIFFGetTagListCount (tiff); n++)
    {
      guint32 tag = TIFFGetTagListEntry (tiff, n);

      if (tag == TAG_MODEL_PIXEL_SCALE || tag == TAG_MODEL_TIEPOINT
          || tag == TAG_MODEL_TRANSFORMATION || tag == TAG_GEO_KEY_DIRECTORY
          || tag == TIFFTAG_GDAL_NODATA)
        return true;
    }
  return false;
}

/* Returns the "scale" or "offset" of the first band in GDAL's metadata. */
static double
get_band_property (TIFF *tiff, const char *role, double fallback)
{
  g_autofree char *metadata = dup_text (tiff, TIFFTAG_GDAL_METADATA);
  g_autofree char *item = g_strdup_printf ("sample=\"0\" role=\"%s\">", role);
  const char *start = metadata ? strstr (metadata, item) : nullptr;

  return start ? g_ascii_strtod (start + strlen (item), nullptr) : fallback;
}

static bool
read_sample_type (TIFF *tiff, SharpeSampleType *type, GError **error)
{
  int format = get_short (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  int bits = get_short (tiff, TIFFTAG_BITSPERSAMPLE, 1);

  /* libtiff swaps samples of these sizes to the byte order of the CPU. */
  bool is_swapped = bits == 16 || bits == 24 || bits == 32 || bits == 64;

  *type = (SharpeSampleType){
    .kind = format == SAMPLEFORMAT_IEEEFP ? SHARPE_SAMPLE_FLOAT
            : format == SAMPLEFORMAT_INT  ? SHARPE_SAMPLE_SIGNED
                                          : SHARPE_SAMPLE_UNSIGNED,
    .bit_count = bits,
    .is_big_endian
    = is_swapped ? G_BYTE_ORDER == G_BIG_ENDIAN : TIFFIsBigEndian (tiff) != 0,
  };
  return (format <= SAMPLEFORMAT_VOID && sharpe_sample_type_is_valid (*type))
         || SHARPE_FAIL (error,
                         _ ("Its samples are not real numbers of up to 64 "
                            "bits"));
}

/* How the samples are stored: in blocks that are tiles or strips. */
typedef struct
{
  guint32 width;
  guint32 height;
  gsize row_size;   /* in bytes */
  int band_count;   /* samples in a pixel of the file */
  bool is_separate; /* each band has blocks of its own */
  int bands[4];     /* the band of each channel of the raster */
} BlockLayout;

/* Sets bands to the color bands and the alpha band, and returns their number.
 * Of a gray file with several bands, the first has the heights. */
static int
select_bands (TIFF *tiff, bool is_rgb, BlockLayout *layout)
{
  int count = is_rgb && layout->band_count >= 3 ? 3 : 1;
  guint16 extra_count = 0;
  const guint16 *extra_types = nullptr;

  for (int c = 0; c < count; c++)
    layout->bands[c] = c;
  TIFFGetField (tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extra_types);
  if (extra_count > 0 && layout->band_count > count
      && extra_types[extra_count - 1] != EXTRASAMPLE_UNSPECIFIED)
    layout->bands[count++] = layout->band_count - 1;
  return count;
}

/* Reads the block at (left, top) into the raster, through data. */
static bool
read_block (TIFF *tiff, const BlockLayout *layout, guint32 left, guint32 top,
            guint8 *data, SharpeRaster *raster)
{
  bool is_tiled = TIFFIsTiled (tiff);
  gsize width = MIN (layout->width, raster->width - left);
  gsize height = MIN (layout->height, raster->height - top);
  tmsize_t size = (tmsize_t)(height * layout->row_size);
  gsize step = raster->channel_count;

  for (gsize c = 0; c < step; c++)
    {
      guint16 plane = layout->is_separate ? layout->bands[c] : 0;
      guint32 index = is_tiled ? TIFFComputeTile (tiff, left, top, 0, plane)
                               : TIFFComputeStrip (tiff, top, plane);
      bool is_sparse = TIFFGetStrileByteCount (tiff, index) == 0;

      if (!is_sparse && (c == 0 || layout->is_separate)
          && (is_tiled ? TIFFReadEncodedTile
                       : TIFFReadEncodedStrip) (tiff, index, data, size)
                 != size)
        return false;

      for (gsize y = 0; y < height; y++)
        {
          float *row
              = raster->samples + ((top + y) * raster->width + left) * step + c;

          if (is_sparse)
            for (gsize x = 0; x < width; x++)
              row[x * step] = NAN;
          else
            sharpe_decode_samples (data + y * layout->row_size, raster->type,
                                   layout->is_separate ? 0 : layout->bands[c],
                                   layout->is_separate ? 1 : layout->band_count,
                                   width, row, step);
        }
    }
  return true;
}

static bool
read_blocks (Stream *stream, guint32 width, guint32 height, bool is_rgb,
             SharpeRaster *raster, GError **error)
{
  TIFF *tiff = stream->tiff;
  bool is_tiled = TIFFIsTiled (tiff);
  BlockLayout layout = {
    .width = is_tiled ? get_long (tiff, TIFFTAG_TILEWIDTH, 0) : width,
    .height
    = MIN (get_long (tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                     height),
           height),
    .row_size = is_tiled ? TIFFTileRowSize (tiff) : TIFFScanlineSize (tiff),
    .band_count = get_short (tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
    .is_separate
    = get_short (tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE,
  };

  if (!sharpe_raster_allocate (raster, width, height,
                               select_bands (tiff, is_rgb, &layout), error))
    return false;
  if (layout.width == 0 || layout.height == 0 || layout.row_size == 0)
    return fail_stream (stream, error);

  g_autofree guint8 *data = g_try_malloc0_n (layout.height, layout.row_size);

  if (data == nullptr)
    return sharpe_fail_out_of_memory (error);
  for (guint64 top = 0; top < height; top += layout.height)
    for (guint64 left = 0; left < width; left += layout.width)
      if (!read_block (tiff, &layout, left, top, data, raster))
        return fail_stream (stream, error);
  return true;
}

/* Reads palettes, YCbCr and other color models as 8-bit RGBA. */
static bool
read_converted_colors (Stream *stream, guint32 width, guint32 height,
                       SharpeRaster *raster, GError **error)
{
  if (!sharpe_raster_allocate (raster, width, height, 4, error))
    return false;

  gsize count = sharpe_raster_count_pixels (raster);
  g_autofree guint32 *pixels = g_try_new0 (guint32, count);

  if (pixels == nullptr)
    return sharpe_fail_out_of_memory (error);
  if (!TIFFReadRGBAImageOriented (
          stream->tiff, width, height, pixels,
          get_short (stream->tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
          1))
    return fail_stream (stream, error);

  raster->type = (SharpeSampleType){ SHARPE_SAMPLE_UNSIGNED, 8, false };
  for (gsize n = 0; n < 4 * count; n++)
    raster->samples[n] = (float)(pixels[n / 4] >> (n % 4 * 8) & 0xff);
  return true;
}

/* Applies GDAL's no-data value, scale and offset to the first channel. */
static void
apply_band_properties (TIFF *tiff, SharpeRaster *raster)
{
  g_autofree char *text = dup_text (tiff, TIFFTAG_GDAL_NODATA);
  float no_data = text && *text ? (float)g_ascii_strtod (text, nullptr) : NAN;
  double scale = get_band_property (tiff, "scale", 1);
  double offset = get_band_property (tiff, "offset", 0);
  int step = raster->channel_count;
  float *end = raster->samples + sharpe_raster_count_pixels (raster) * step;

  raster->is_georeferenced = is_georeferenced (tiff) || scale != 1;
  if (step < 3)
    for (float *sample = raster->samples; sample < end; sample += step)
      *sample = *sample == no_data ? NAN : (float)(*sample * scale + offset);
}

/* Moves the first sample to the top left corner. */
static bool
apply_orientation (TIFF *tiff, SharpeRaster *raster, GError **error)
{
  int orientation = get_short (tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);

  if (orientation == ORIENTATION_TOPLEFT)
    return true;

  bool is_transposed = orientation >= ORIENTATION_LEFTTOP;
  bool flips_x = orientation % 4 == 2 || orientation % 4 == 3;
  bool flips_y = orientation % 4 == 3 || orientation % 4 == 0;
  g_auto (SharpeRaster) stored = *raster;
  gsize step = stored.channel_count;

  raster->samples = nullptr;
  if (!sharpe_raster_allocate (
          raster, is_transposed ? stored.height : stored.width,
          is_transposed ? stored.width : stored.height, (int)step, error))
    return false;

  for (gsize y = 0; y < (gsize)raster->height; y++)
    for (gsize x = 0; x < (gsize)raster->width; x++)
      {
        gsize u = flips_x ? raster->width - 1 - x : x;
        gsize v = flips_y ? raster->height - 1 - y : y;
        gsize index
            = is_transposed ? u * stored.width + v : v * stored.width + u;

        memcpy (raster->samples + (y * raster->width + x) * step,
                stored.samples + index * step, step * sizeof (float));
      }
  return true;
}

static bool
read_summary (SharpeBytes file, SharpeTiffSummary *summary, GError **error)
{
  g_auto (Stream) stream = { .file = file };

  if (!open_stream (&stream, error))
    return false;

  g_autofree char *no_data = dup_text (stream.tiff, TIFFTAG_GDAL_NODATA);

  summary->has_no_data_value = no_data != nullptr;
  summary->has_gray_bands
      = get_short (stream.tiff, TIFFTAG_PHOTOMETRIC, 0)
            <= PHOTOMETRIC_MINISBLACK
        && get_short (stream.tiff, TIFFTAG_SAMPLESPERPIXEL, 1) > 2;
  return read_sample_type (stream.tiff, &summary->type, error);
}

static bool
read_raster (SharpeBytes file, SharpeRaster *raster, GError **error)
{
  g_auto (Stream) stream = { .file = file };

  if (!open_stream (&stream, error)
      || !read_sample_type (stream.tiff, &raster->type, error))
    return false;

  TIFF *tiff = stream.tiff;
  guint32 width = get_long (tiff, TIFFTAG_IMAGEWIDTH, 0);
  guint32 height = get_long (tiff, TIFFTAG_IMAGELENGTH, 0);
  int model = get_short (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  int compression = get_short (tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);

  if (!TIFFIsCODECConfigured (compression))
    return SHARPE_FAIL (error,
                        _ ("The installed libtiff lacks its compression "
                           "scheme, number %d"),
                        compression);
  if (!(model <= PHOTOMETRIC_RGB
            ? read_blocks (&stream, width, height, model == PHOTOMETRIC_RGB,
                           raster, error)
            : read_converted_colors (&stream, width, height, raster, error)))
    return false;

  apply_band_properties (tiff, raster);
  return apply_orientation (tiff, raster, error);
}

const SharpeTiffReader sharpe_tiff_reader = { read_summary, read_raster };
