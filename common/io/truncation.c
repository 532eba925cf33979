/* Detects truncated files of the types that GEGL loads without a warning.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "truncation.h"

/* Searches for the end-of-image marker. The segments before the first scan are
 * skipped, since a thumbnail among them has its own. */
static bool
is_jpeg_truncated (SharpeBytes file)
{
  constexpr guint8 START_OF_SCAN = 0xda;
  constexpr guint8 END_OF_IMAGE = 0xd9;
  gsize offset = 2;

  while (offset + 4 <= file.size && file.data[offset] == 0xff
         && file.data[offset + 1] != START_OF_SCAN)
    offset += file.data[offset + 1] == 0xff
                  ? 1
                  : 2 + sharpe_read_integer (file.data + offset + 2, 2, true);
  for (; offset + 2 <= file.size; offset++)
    if (file.data[offset] == 0xff && file.data[offset + 1] == END_OF_IMAGE)
      return false;
  return true;
}

static gsize
get_gif_palette_size (guint8 flags)
{
  return flags & 0x80 ? 6U << (flags & 7) : 0;
}

/* Follows the blocks to the end of the first image. */
static bool
is_gif_truncated (SharpeBytes file)
{
  constexpr gsize HEADER_SIZE = 13;
  constexpr gsize DESCRIPTOR_SIZE = 10;

  if (file.size < HEADER_SIZE)
    return true;

  gsize offset = HEADER_SIZE + get_gif_palette_size (file.data[10]);

  while (offset + DESCRIPTOR_SIZE <= file.size)
    {
      bool is_image = file.data[offset] == ',';

      offset += is_image ? DESCRIPTOR_SIZE + 1
                               + get_gif_palette_size (file.data[offset + 9])
                         : 2;
      while (offset < file.size && file.data[offset] > 0)
        offset += 1 + file.data[offset];
      if (offset++ < file.size && is_image)
        return false;
    }
  return true;
}

/* Reads the next decimal number at *offset, skipping comments. It saturates
 * above 2^30. Returns false at the end of file. */
static bool
read_pnm_number (SharpeBytes file, gsize *offset, guint64 *number)
{
  bool is_comment = false;
  gsize n = *offset;

  for (; n < file.size && (is_comment || !g_ascii_isdigit (file.data[n])); n++)
    is_comment = is_comment ? file.data[n] != '\n' : file.data[n] == '#';
  if (n == file.size)
    return false;
  for (*number = 0; n < file.size && g_ascii_isdigit (file.data[n]); n++)
    *number = MIN (*number * 10 + file.data[n] - '0', 1U << 30);
  *offset = n;
  return true;
}

static bool
is_pnm_truncated (SharpeBytes file)
{
  char kind = (char)file.data[1];
  gsize offset = 2;
  guint64 width = 0;
  guint64 height = 0;
  guint64 max_value = 0;

  if (!read_pnm_number (file, &offset, &width)
      || !read_pnm_number (file, &offset, &height)
      || !read_pnm_number (file, &offset, &max_value))
    return true;

  guint64 count = width * height * (kind == '3' || kind == '6' ? 3 : 1);

  if (kind >= '5')
    return file.size - offset < 1 + count * (max_value > 255 ? 2 : 1);
  for (guint64 sample = 0; count > 0; count--)
    if (!read_pnm_number (file, &offset, &sample))
      return true;
  return false;
}

bool
sharpe_file_is_truncated (SharpeBytes file)
{
  if (SHARPE_HAS_PREFIX (file, "\xff\xd8\xff"))
    return is_jpeg_truncated (file);
  if (SHARPE_HAS_PREFIX (file, "GIF8"))
    return is_gif_truncated (file);
  if (SHARPE_HAS_PREFIX (file, "RIFF"))
    return file.size < 8
           || sharpe_read_integer (file.data + 4, 4, false) > file.size - 8;
  if (SHARPE_HAS_PREFIX (file, "P2") || SHARPE_HAS_PREFIX (file, "P3")
      || SHARPE_HAS_PREFIX (file, "P5") || SHARPE_HAS_PREFIX (file, "P6"))
    return is_pnm_truncated (file);
  return false;
}
