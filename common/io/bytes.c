/* A view of a file's contents.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "bytes.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "error.h"

GMappedFile *
sharpe_map_file (const char *path, SharpeBytes *bytes, GError **error)
{
  g_autoptr (GError) cause = nullptr;
  GMappedFile *file = nullptr;

  if (g_access (path, R_OK) != 0)
    {
      int code = errno;

      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code),
                           g_strerror (code));
      return nullptr;
    }
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                           _ ("It is not a regular file"));
      return nullptr;
    }

  file = g_mapped_file_new (path, FALSE, &cause);
  if (file == nullptr)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, cause->message);
  else
    *bytes = (SharpeBytes){ (const guint8 *)g_mapped_file_get_contents (file),
                            g_mapped_file_get_length (file) };
  return file;
}

char *
sharpe_get_file_version (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
      G_FILE_QUERY_INFO_NONE, nullptr, nullptr);

  return info ? g_strdup_printf ("%s %" G_GOFFSET_FORMAT " %s",
                                 g_file_info_get_etag (info),
                                 g_file_info_get_size (info), path)
              : g_strdup (path);
}

bool
sharpe_has_extension (const char *path, const char *pattern)
{
  g_autofree char *suffix = g_strdup_printf ("\\.(%s)$", pattern);

  return g_regex_match_simple (suffix, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
