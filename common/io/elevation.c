/* Turns the samples of a file into one height for each pixel.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "elevation.h"

#include <math.h>

#include "core/heightfield/void-fill.h"
#include "error.h"

/* Returns the sample of a white pixel. */
static double
get_white_level (SharpeSampleType type)
{
  return type.kind == SHARPE_SAMPLE_FLOAT ? 1 : ldexp (1, type.bit_count) - 1;
}

/* In both encodings red is the most significant digit, so on Earth it has a
 * narrow range and changes far less often than the other two. */
static SharpeColorEncoding
detect_encoding (const SharpeRaster *raster)
{
  int step = raster->channel_count;
  const float *end
      = raster->samples + sharpe_raster_count_pixels (raster) * step;
  const float *previous = nullptr;
  float min_red = 255;
  float max_red = 0;
  double variation[3] = {};

  if (raster->type.kind != SHARPE_SAMPLE_UNSIGNED
      || raster->type.bit_count != 8)
    return SHARPE_COLORS_LUMA;

  for (const float *pixel = raster->samples; pixel < end; pixel += step)
    if (pixel[0] + pixel[1] + pixel[2] > 0 && (step == 3 || pixel[3] > 0))
      {
        min_red = MIN (min_red, pixel[0]);
        max_red = MAX (max_red, pixel[0]);
        for (int c = 0; c < 3 && previous != nullptr; c++)
          variation[c] += fabsf (pixel[c] - previous[c]);
        previous = pixel;
      }

  if (variation[1] + variation[2] <= 16 * variation[0])
    return SHARPE_COLORS_LUMA;
  if (max_red >= 1 && max_red <= 2 && variation[2] > variation[1])
    return SHARPE_COLORS_MAPBOX;
  return min_red >= 85 && max_red <= 162 ? SHARPE_COLORS_TERRARIUM
                                         : SHARPE_COLORS_LUMA;
}

/* scale converts a sample to the range 0 to 255. Black is no data. */
static float
decode_tile_pixel (const float *rgb, double scale, SharpeColorEncoding encoding)
{
  double code = 65536 * round (rgb[0] * scale) + 256 * round (rgb[1] * scale)
                + round (rgb[2] * scale);

  if (code == 0)
    return NAN;
  return (float)(encoding == SHARPE_COLORS_MAPBOX ? code / 10 - 10000
                                                  : code / 256 - 32768);
}

/* A transparent pixel is a void among elevations. An image's alpha is ignored.
 */
static void
merge_channels (SharpeRaster *raster, SharpeColorEncoding encoding)
{
  int step = raster->channel_count;
  gsize count = sharpe_raster_count_pixels (raster);
  double scale = 255 / get_white_level (raster->type);

  for (gsize n = 0; n < count; n++)
    {
      const float *pixel = raster->samples + n * step;

      if (step % 2 == 0 && pixel[step - 1] == 0 && raster->is_georeferenced)
        raster->samples[n] = NAN;
      else if (step < 3)
        raster->samples[n] = pixel[0];
      else
        raster->samples[n] = encoding == SHARPE_COLORS_LUMA
                                 ? sharpe_compute_luma (pixel)
                                 : decode_tile_pixel (pixel, scale, encoding);
    }
  raster->samples = g_renew (float, raster->samples, count);
  raster->channel_count = 1;
}

/* Besides NaN, these are the no-data values that files use without declaring
 * them. */
static bool
is_void (float sample)
{
  return !(sample > -9999 && sample < 1e30F)
         && (!(fabsf (sample) < 1e30F) || sample == -9999 || sample == -32767
             || sample == -32768 || sample == -99999 || sample == -0x1p31F);
}

/* Sets voids to NaN, and *range to the range of the other samples. Returns the
 * number of voids. */
static gsize
mark_voids (SharpeRaster *raster, SharpeHeightRange *range)
{
  gsize count = sharpe_raster_count_pixels (raster);
  gsize void_count = 0;
  float min = INFINITY;
  float max = -INFINITY;

  for (float *sample = raster->samples; sample < raster->samples + count;
       sample++)
    if (is_void (*sample))
      {
        *sample = NAN;
        void_count++;
      }
    else
      {
        min = MIN (min, *sample);
        max = MAX (max, *sample);
      }
  *range = (SharpeHeightRange){ min, max };
  return void_count;
}

/* Returns whether samples within range are gray levels, and not elevations. */
static bool
holds_gray_levels (const SharpeRaster *raster, SharpeHeightRange range)
{
  switch (raster->type.kind)
    {
    case SHARPE_SAMPLE_FLOAT:
      return range.min >= -SHARPE_HEIGHT_TOLERANCE
             && range.max <= 1 + SHARPE_HEIGHT_TOLERANCE;
    case SHARPE_SAMPLE_UNSIGNED:
      /* Wider integers that stay below an 8-bit step are not meant as black. */
      return !raster->is_georeferenced
             && (raster->type.bit_count <= 16
                 || range.max >= get_white_level (raster->type) / 256);
    default:
      return false;
    }
}

bool
sharpe_decode_heights (SharpeRaster *raster, SharpeColorEncoding encoding,
                       SharpeHeightRange *range, GError **error)
{
  bool has_colors = raster->channel_count >= 3;

  if (encoding == SHARPE_COLORS_AUTO)
    encoding = has_colors ? detect_encoding (raster) : SHARPE_COLORS_LUMA;
  if (encoding != SHARPE_COLORS_LUMA && !has_colors)
    return SHARPE_FAIL (error, _ ("Terrarium and Mapbox tiles are RGB images, "
                                  "but this one is gray"));

  raster->is_georeferenced |= encoding != SHARPE_COLORS_LUMA;
  if (raster->channel_count > 1)
    merge_channels (raster, encoding);

  gsize void_count = mark_voids (raster, range);
  SharpePlane heights
      = { raster->samples, raster->width, raster->height, raster->width, 0 };

  if (void_count == sharpe_raster_count_pixels (raster))
    return SHARPE_FAIL (error, _ ("Every sample is marked as missing"));
  if (void_count > 0 && !sharpe_fill_voids (heights))
    return sharpe_fail_out_of_memory (error);

  if (encoding == SHARPE_COLORS_LUMA && holds_gray_levels (raster, *range))
    *range = (SharpeHeightRange){ 0, get_white_level (raster->type) };
  return true;
}
