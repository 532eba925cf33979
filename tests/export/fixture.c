/* A graph and a scratch file for each export test.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

#include <glib/gstdio.h>

static void
set_up (Fixture *fixture, gconstpointer unused G_GNUC_UNUSED)
{
  g_autofree char *directory = g_dir_make_tmp ("sharpe-XXXXXX", nullptr);

  fixture->graph = gegl_node_new ();
  fixture->path = g_build_filename (directory, "saved", nullptr);
}

static void
tear_down (Fixture *fixture, gconstpointer unused G_GNUC_UNUSED)
{
  g_autofree char *directory = g_path_get_dirname (fixture->path);

  /* The directory is empty unless a saver left a temporary file. */
  g_unlink (fixture->path);
  g_assert_cmpint (g_rmdir (directory), ==, 0);

  g_free (fixture->path);
  g_object_unref (fixture->graph);
}

int
run_with_fixture (int argc, char **argv, const Test *tests, gsize count)
{
  start_tests (&argc, &argv);
  for (gsize i = 0; i < count; i++)
    g_test_add (tests[i].name, Fixture, nullptr, set_up, tests[i].run,
                tear_down);
  return run_tests ();
}

GeglNode *
add_image (Fixture *fixture, const GeglRectangle *area, const Babl *format,
           gconstpointer pixels)
{
  g_autoptr (GeglBuffer) buffer = gegl_buffer_new (area, format);

  gegl_buffer_set (buffer, area, 0, format, pixels, GEGL_AUTO_ROWSTRIDE);
  return gegl_node_new_child (fixture->graph, "operation", "gegl:buffer-source",
                              "buffer", buffer, nullptr);
}

GeglNode *
append_node (Fixture *fixture, GeglNode *source, const char *operation)
{
  GeglNode *node
      = gegl_node_new_child (fixture->graph, "operation", operation, nullptr);

  if (source)
    gegl_node_link (source, node);
  return node;
}

GError *
try_save (Fixture *fixture, GeglNode *saver)
{
  GError *error = nullptr;

  gegl_node_set (saver, "path", fixture->path, "error", &error, nullptr);
  gegl_node_process (saver);
  gegl_node_set (saver, "error", nullptr, nullptr);
  return error;
}

GBytes *
save_to_bytes (Fixture *fixture, GeglNode *saver)
{
  GError *error = try_save (fixture, saver);
  char *contents = nullptr;
  gsize size = 0;

  g_assert_no_error (error);
  g_assert_true (
      g_file_get_contents (fixture->path, &contents, &size, nullptr));
  return g_bytes_new_take (contents, size);
}
