/* Temporary files, and the heights that they load as.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "files.h"

#include <glib/gstdio.h>

static char *directory;

int
run_tests_with_directory (void)
{
  directory = g_dir_make_tmp ("sharpe-XXXXXX", nullptr);

  int status = run_tests ();
  GDir *entries = g_dir_open (directory, 0, nullptr);

  for (const char *name = nullptr; (name = g_dir_read_name (entries));)
    g_unlink (get_path (name));
  g_dir_close (entries);
  g_rmdir (directory);
  g_free (directory);
  return status;
}

const char *
get_path (const char *name)
{
  g_autofree char *path = g_build_filename (directory, name, nullptr);

  return g_intern_string (path);
}

const char *
write_file (const char *name, const void *data, gsize size)
{
  const char *path = get_path (name);

  /* On Windows, GLib 2.84 fails to replace a file whose path is not ASCII. */
  g_unlink (path);
  g_assert_true (g_file_set_contents (path, data, (gssize)size, nullptr));
  return path;
}

GBytes *
read_file (const char *path)
{
  char *contents = nullptr;
  gsize size = 0;

  return g_file_get_contents (path, &contents, &size, nullptr)
             ? g_bytes_new_take (contents, size)
             : nullptr;
}

Image *
try_load (const char *path, const char *properties, GError **error)
{
  g_autoptr (GeglNode) node = create_node (nullptr, "sharpe:height-load");

  gegl_node_set (node, "path", path, "error", error, nullptr);
  set_properties (node, properties);

  GeglRectangle extent = gegl_node_get_bounding_box (node);

  g_assert_true (gegl_rectangle_is_empty (&extent) == (*error != nullptr));
  return *error ? nullptr : render_node (node, extent, 0);
}

Image *
load_heights (const char *path, const char *properties)
{
  g_autoptr (GError) error = nullptr;
  Image *image = try_load (path, properties, &error);

  if (image == nullptr)
    g_error ("%s", error->message);
  return image;
}

void
check_refused (const char *path, const char *properties, const char *text)
{
  g_autoptr (GError) error = nullptr;
  g_autoptr (Image) image = try_load (path, properties, &error);
  g_autofree char *name = g_path_get_basename (path);

  check (error && strstr (error->message, name)
             && strstr (error->message, text),
         "%s %s: expected \"%s\", not \"%s\"", name, properties, text,
         error ? error->message : "success");
}

void
check_heights (const Image *image, const double *expected, double min,
               double max, double tolerance)
{
  g_autoptr (Image) scaled = image_new ("the expected heights", image->area, 1);

  for (gsize n = 0; n < scaled->count; n++)
    scaled->values[n] = CLAMP ((expected[n] - min) / (max - min), 0, 1);
  check_close (image, scaled, tolerance);
}

void
allow_loader_warnings (void)
{
  g_log_set_always_fatal (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL);
}
