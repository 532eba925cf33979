/* A view of a file's contents.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  const guint8 *data;
  gsize size;
} SharpeBytes;

/* prefix is a string literal, and may contain null characters. */
#define SHARPE_HAS_PREFIX(bytes, prefix)                                       \
  ((bytes).size >= sizeof (prefix) - 1                                         \
   && memcmp ((bytes).data, prefix, sizeof (prefix) - 1) == 0)

/* Returns the unsigned integer in size bytes, 8 at most. */
static inline guint64
sharpe_read_integer (const guint8 *data, int size, bool is_big_endian)
{
  guint64 value = 0;

#pragma GCC unroll 4
  for (int n = 0; n < size; n++)
    value = value << 8 | data[is_big_endian ? n : size - 1 - n];
  return value;
}

/* Maps the regular file at path, and sets *bytes to its contents. Returns
 * nullptr with a G_IO_ERROR on failure. */
[[nodiscard]] GMappedFile *sharpe_map_file (const char *path,
                                            SharpeBytes *bytes, GError **error);

/* Returns a string that differs after the file at path has been changed. */
[[nodiscard]] char *sharpe_get_file_version (const char *path);

/* pattern is a regular expression, such as "r16|raw". Case is ignored. */
bool sharpe_has_extension (const char *path, const char *pattern);
