/* Encodes the texture of a glTF file as PNG, in memory.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "glb-texture.h"

#include <gio/gio.h>

/* On terrain, level 6 takes four times as long to save a tenth. */
static constexpr int COMPRESSION_LEVEL = 1;

/* PNG's filter type that subtracts the pixel to the left. */
static constexpr guint8 FILTER_SUB = 1;

static guint32
compute_crc32 (const guint8 *data, gsize size)
{
  guint32 table[256];
  guint32 crc = G_MAXUINT32;

  for (guint32 n = 0; n < G_N_ELEMENTS (table); n++)
    {
      table[n] = n;
      for (int bit = 0; bit < 8; bit++)
        table[n] = table[n] >> 1 ^ (table[n] & 1 ? 0xedb88320U : 0);
    }
  for (gsize n = 0; n < size; n++)
    crc = crc >> 8 ^ table[(crc ^ data[n]) & 0xff];
  return ~crc;
}

static void
append_uint32 (GByteArray *png, guint32 value)
{
  guint32 big_endian = GUINT32_TO_BE (value);

  g_byte_array_append (png, (const guint8 *)&big_endian, sizeof big_endian);
}

static void
append_chunk (GByteArray *png, const char *type, const void *data, gsize size)
{
  append_uint32 (png, size);
  g_byte_array_append (png, (const guint8 *)type, 4);
  g_byte_array_append (png, data, size);
  append_uint32 (png,
                 compute_crc32 (png->data + png->len - size - 4, size + 4));
}

/* Writing to memory cannot fail. */
static GBytes *
compress_rows (const guint8 *rgb, int width, int height)
{
  gsize row_size = 3 * (gsize)width;
  g_autofree guint8 *filtered = g_malloc (1 + row_size);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (
      G_ZLIB_COMPRESSOR_FORMAT_ZLIB, COMPRESSION_LEVEL);
  g_autoptr (GOutputStream) stream
      = g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  filtered[0] = FILTER_SUB;
  for (int y = 0; y < height; y++)
    {
      const guint8 *row = rgb + y * row_size;

      for (gsize n = 0; n < row_size; n++)
        filtered[1 + n] = row[n] - (n >= 3 ? row[n - 3] : 0);
      g_output_stream_write_all (stream, filtered, 1 + row_size, nullptr,
                                 nullptr, nullptr);
    }
  g_output_stream_close (stream, nullptr, nullptr);
  return g_memory_output_stream_steal_as_bytes (
      G_MEMORY_OUTPUT_STREAM (memory));
}

GBytes *
sharpe_encode_png (const guint8 *rgb, int width, int height)
{
  /* The size, 8 bits per sample, color type 2 (RGB), and no interlacing. */
  const guint8 header[] = { width >> 24,
                            width >> 16,
                            width >> 8,
                            width,
                            height >> 24,
                            height >> 16,
                            height >> 8,
                            height,
                            8,
                            2,
                            0,
                            0,
                            0 };
  g_autoptr (GBytes) compressed = compress_rows (rgb, width, height);
  GByteArray *png = g_byte_array_new ();

  g_byte_array_append (png, (const guint8 *)"\x89PNG\r\n\x1a\n", 8);
  append_chunk (png, "IHDR", header, sizeof header);
  append_chunk (png, "IDAT", g_bytes_get_data (compressed, nullptr),
                g_bytes_get_size (compressed));
  append_chunk (png, "IEND", "", 0);
  return g_byte_array_free_to_bytes (png);
}
