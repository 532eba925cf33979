/* Saved files hold settings, so the pictures that they give must never change.
 *
 * Compares each line of recipes.txt with its picture in stored/. With --add,
 * first stores the pictures that are missing.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

/* A stored picture keeps every eighth pixel, to show default sizes in little
 * space. */
#define SIDE 48
#define STEP 8

static gboolean is_adding;

static Image *
render_thumbnail (const char *operation_spec)
{
  g_autoptr (Image) full
      = render (AREA (0, 0, SIDE * STEP, SIDE * STEP), "%s", operation_spec);
  Image *thumbnail
      = image_new (operation_spec, AREA (0, 0, SIDE, SIDE), full->channels);
  gboolean is_signed = strstr (operation_spec, "map=raw")
                       || strstr (operation_spec, "map=gradient");

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      for (int c = 0; c < full->channels; c++)
        {
          float value = pixel (full, x * STEP, y * STEP)[c];

          pixel (thumbnail, x, y)[c] = is_signed ? 0.5F + value / 8 : value;
        }
  return thumbnail;
}

static const Babl *
get_format (const Image *image)
{
  return babl_format (image->channels == 1   ? "Y' float"
                      : image->channels == 3 ? "R'G'B' float"
                                             : "R'G'B'A float");
}

static void
store_image (const Image *image, const char *path)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&image->area, get_format (image));
  GeglNode *saver
      = gegl_node_new_child (graph, "operation", "gegl:png-save", "path", path,
                             "bitdepth", 16, "compression", 9, nullptr);

  gegl_buffer_set (buffer, nullptr, 0, nullptr, image->values,
                   GEGL_AUTO_ROWSTRIDE);
  gegl_node_link (gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                                       "buffer", buffer, nullptr),
                  saver);
  gegl_node_process (saver);
}

/* Reads in the file's own color space, so that the numbers stay as they are. */
static Image *
load_image (const char *path, const Image *model)
{
  g_autoptr (GeglNode) loader = gegl_node_new_child (
      nullptr, "operation", "gegl:png-load", "path", path, nullptr);
  Image *image = image_new (path, model->area, model->channels);

  gegl_node_blit (loader, 1, &model->area,
                  babl_format_with_space (babl_get_name (get_format (model)),
                                          get_output_format (loader)),
                  image->values, GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  return image;
}

/* Rounding differs between machines. Slopes magnify it, and at a cell's border
 * or a shore it picks the side. */
static void
check_image (const char *name, const char *operation_spec)
{
  g_autofree char *path = g_strdup_printf ("%s/pictures/stored/%s.png",
                                           g_getenv ("SHARPE_TEST_DATA"), name);
  g_autoptr (Image) actual = render_thumbnail (operation_spec);

  if (is_adding && !g_file_test (path, G_FILE_TEST_EXISTS))
    store_image (actual, path);
  if (!check (g_file_test (path, G_FILE_TEST_EXISTS), "%s is missing", path))
    return;

  g_autoptr (Image) stored = load_image (path, actual);

  check_mostly_close (actual, stored, 5e-4, 0.002);
}

static void
test_pictures (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("SHARPE_TEST_DATA"),
                                            "pictures", "recipes.txt", nullptr);
  g_autofree char *text = nullptr;

  g_assert_true (g_file_get_contents (path, &text, nullptr, nullptr));

  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);

  for (char **line = lines; *line; line++)
    if (**line != '\0' && **line != '#')
      {
        g_auto (GStrv) fields = g_strsplit (*line, " ", 2);

        check_image (fields[0], g_strstrip (fields[1]));
      }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  is_adding = g_strcmp0 (argv[1], "--add") == 0;
  add_test_per_backend ("/pictures", test_pictures);
  return run_tests ();
}
