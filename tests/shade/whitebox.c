/* Times WhiteboxTools, the peer of the height map filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "whitebox.h"

#include <glib/gstdio.h>

static void
save_file (const char *directory, const char *name, const void *bytes,
           gssize size)
{
  g_autofree char *path = g_build_filename (directory, name, nullptr);

  g_assert_true (g_file_set_contents_full (
      path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, nullptr));
}

char *
save_for_whitebox (const Image *heights, double depth)
{
  char *directory = g_dir_make_tmp ("sharpe-XXXXXX", nullptr);
  g_autoptr (Image) scaled = image_mix (heights, depth, heights, 0);
  g_autofree char *header = g_strdup_printf (
      "NCOLS %d\nNROWS %d\nXLLCORNER 500000\nYLLCORNER 500000\nCELLSIZE 1\n"
      "NODATA_VALUE -9999\nBYTEORDER LSBFIRST\n",
      heights->area.width, heights->area.height);

  g_assert_nonnull (directory);
  save_file (directory, "heights.hdr", header, -1);
  save_file (directory, "heights.flt", scaled->values,
             (gssize)(scaled->count * sizeof (float)));
  return directory;
}

double
time_whitebox (const char *directory, const char *arguments)
{
  g_autofree char *program = g_find_program_in_path ("whitebox_tools");

  if (program == nullptr)
    return NAN;

  g_autofree char *quoted = g_shell_quote (directory);
  g_autofree char *command
      = g_strdup_printf ("whitebox_tools -v --wd=%s %s", quoted, arguments);
  g_autofree char *output = nullptr;
  g_autoptr (GRegex) pattern = g_regex_new (
      "excluding I/O\\): (?:(\\d+)min )?(\\d+)\\.(\\d+)s", 0, 0, nullptr);
  g_autoptr (GMatchInfo) match = nullptr;

  g_assert_true (
      g_spawn_command_line_sync (command, &output, nullptr, nullptr, nullptr));
  if (!g_regex_match (pattern, output, 0, &match))
    {
      g_printerr ("whitebox_tools %s failed\n", arguments);
      return NAN;
    }

  /* The milliseconds have no leading zeros: 1.50s is 1.05 seconds. */
  const double units[] = { 60, 1, 0.001 };
  double seconds = 0;

  for (int n = 0; n < 3; n++)
    {
      g_autofree char *digits = g_match_info_fetch (match, n + 1);

      seconds += units[n] * g_ascii_strtod (digits, nullptr);
    }
  return seconds;
}

void
remove_whitebox_directory (char *directory)
{
  GDir *entries = g_dir_open (directory, 0, nullptr);

  for (const char *name; (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (directory, name, nullptr);

      g_remove (path);
    }
  g_dir_close (entries);
  g_rmdir (directory);
  g_free (directory);
}
