/* Saved files hold parameters, so the presets' images must never change.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A line of pinned.tsv is an operation spec and the mean channels of a few
 * patches. "pinned --print SPEC..." prints the lines of new specs. */

#include <stdio.h>

#include "support.h"

constexpr int PATCH_COUNT = 6;
constexpr int PATCH_SIDE = 8;

/* Back ends round differently, and slopes magnify that. */
constexpr double TOLERANCE = 2e-3;

/* Returns PATCH_COUNT pixels, from the top left 500 x 500 of the image. */
static Image *
measure_patches (const char *operation_spec)
{
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
  Image *means
      = image_new (operation_spec, AREA (0, 0, PATCH_COUNT, 1),
                   babl_format_get_n_components (get_output_format (node)));

  for (int n = 0; n < PATCH_COUNT; n++)
    {
      g_autoptr (Image) patch = render_node (
          node, AREA (97 * n, (31 + 307 * n) % 491, PATCH_SIDE, PATCH_SIDE), 0);

      for (int c = 0; c < patch->channels; c++)
        {
          g_autoptr (Image) channel = image_get_channel (patch, c);

          pixel (means, n, 0)[c] = (float)mean (channel);
        }
    }
  return means;
}

static void
check_line (const char *line)
{
  g_auto (GStrv) fields = g_strsplit (line, "\t", -1);
  g_autoptr (Image) actual = measure_patches (fields[0]);
  g_autoptr (Image) expected = image_copy (actual);

  g_assert_cmpuint (g_strv_length (fields), ==, actual->count + 1);
  for (gsize n = 0; n < actual->count; n++)
    expected->values[n] = (float)g_ascii_strtod (fields[n + 1], nullptr);
  check_close (actual, expected, TOLERANCE);
}

static void
test_pinned_values (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("SHARPE_TEST_DATA"),
                                            "material", "pinned.tsv", nullptr);
  g_autofree char *text = nullptr;

  g_assert_true (g_file_get_contents (path, &text, nullptr, nullptr));

  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);

  for (char **line = lines; *line != nullptr; line++)
    if (**line != '\0')
      check_line (*line);
  foreach (preset,
           expand_enum_values (LIST ("sharpe:material"), LIST ("preset")))
    check (strstr (text, preset) != nullptr, "%s is not in %s", preset, path);
}

static void
print_line (const char *operation_spec)
{
  g_autoptr (Image) means = measure_patches (operation_spec);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  printf ("%s", operation_spec);
  for (gsize n = 0; n < means->count; n++)
    printf ("\t%s",
            g_ascii_formatd (number, sizeof number, "%.4f", means->values[n]));
  printf ("\n");
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  if (g_strcmp0 (argv[1], "--print") == 0)
    {
      for (int n = 2; n < argc; n++)
        print_line (argv[n]);
      return 0;
    }
  add_test_per_backend ("/material/pinned", test_pinned_values);
  return run_tests ();
}
