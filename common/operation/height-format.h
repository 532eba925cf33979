/* How heights are encoded in pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A height is the number that its origin stores, from 0 for black to 1 for
 * white. babl applies a transfer curve between linear and perceptual formats,
 * so heights are read in the encoding of their origin, and written in the
 * encoding of their destination.
 *
 *   Origin                                  Encoding
 *   a file, a cast, one of our operations   that of its format
 *   a buffer, such as a drawable in GIMP    linear if it is linear gray
 *   anything else                           perceptual
 *
 * The height of a color is the luma of its numbers. Alpha is ignored. */

#pragma once

#include <gegl-plugin.h>
#include <stdint.h>

/* Files store these numbers: only append. */
typedef enum : int32_t
{
  SHARPE_ENCODING_AUTO,
  SHARPE_ENCODING_PERCEPTUAL,
  SHARPE_ENCODING_LINEAR
} SharpeEncoding;

/* Returns whether a buffer of format, which may be nullptr, stores heights as
 * linear numbers. Linear RGB is the working format of GEGL and GIMP for images
 * of any encoding, so it does not count. The GIMP plug-ins use this too. */
static inline bool
sharpe_stores_linear_heights (const Babl *format)
{
  BablModelFlag flags = format ? babl_get_model_flags (format) : 0;

  return (flags & BABL_MODEL_FLAG_GRAY) && (flags & BABL_MODEL_FLAG_LINEAR);
}

/* Returns the format with channel_count channels, of which the second or fourth
 * is straight alpha. type is "u16" or "float", and space may be nullptr. */
static inline const Babl *
sharpe_make_height_format (int channel_count, bool is_linear, const char *type,
                           const Babl *space)
{
  static const char *const models[][2] = {
    { "Y'", "Y" }, { "Y'A", "YA" }, { "R'G'B'", "RGB" }, { "R'G'B'A", "RGBA" }
  };
  g_autofree char *name
      = g_strconcat (models[channel_count - 1][is_linear], " ", type, nullptr);

  return babl_format_with_space (name, space);
}

/* Reading */

/* Returns the format in which the pixels of source are its origin's numbers.
 * source is prepared, or nullptr. With SHARPE_ENCODING_LINEAR, a linear RGB
 * buffer counts as linear too. */
const Babl *sharpe_get_height_format (GeglNode *source, SharpeEncoding encoding,
                                      const char *type);

/* Reduces count pixels of a u16 height format to one height each. */
void sharpe_convert_to_heights (const Babl *format, const guint16 *pixels,
                                guint16 *heights, gsize count);

/* Reads area of buffer in a float height format. Fully transparent pixels are
 * 0. stride is in floats. */
void sharpe_read_heights (GeglBuffer *buffer, const Babl *format,
                          const GeglRectangle *area, float *heights,
                          ptrdiff_t stride);

/* Fails if a file that operation reads is damaged or misread, or if its numbers
 * reach the input pad in another unit than 0 to 1. */
[[nodiscard]] bool sharpe_check_height_input (GeglOperation *operation,
                                              GError **error);

/* Renders area of source into heights, as packed rows from 0 to 65535.
 * Overshoot is clamped. Fails, naming the remedy, if clamping would lose the
 * relief because the origin's numbers have another unit. */
[[nodiscard]] bool sharpe_render_heights (GeglNode *source,
                                          const GeglRectangle *area,
                                          guint16 *heights, GError **error);

/* Returns round (height / 65535 * level_count). */
static inline guint
sharpe_quantize_height (guint16 height, guint level_count)
{
  return (height * level_count + G_MAXUINT16 / 2) / G_MAXUINT16;
}

/* Writing */

/* Returns whether operation, which is being prepared, should declare the
 * heights that it writes as linear. */
bool sharpe_writes_linear_heights (GeglOperation *operation,
                                   SharpeEncoding encoding);
