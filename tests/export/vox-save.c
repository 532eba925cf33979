/* sharpe:vox-save, voxel by voxel. command.sh also checks with goxel.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum
{
  HEIGHT = 256
};

/* A file's color indices, by the pixel that they stand on. */
typedef struct
{
  int width;
  int depth;
  guint8 palette[256][4];
  guint8 columns[][HEIGHT];
} Scene;

static int
read_int (const guint8 *bytes, int index)
{
  gint32 value;

  memcpy (&value, bytes + index * sizeof value, sizeof value);
  return GINT32_FROM_LE (value);
}

/* The arguments are the contents of a SIZE chunk and of an nTRN chunk. */
static void
decode_model (Scene *scene, const guint8 *size, const guint8 *transform)
{
  const guint8 *value = transform + 34;
  g_autofree char *text = g_strndup ((char *)value + 4, read_int (value, 0));
  const guint8 *voxel = size + 28;
  char *rest = text;
  int corner[3];

  for (int axis = 0; axis < 3; axis++)
    {
      g_assert_cmpint (read_int (size, axis), <=, 256);
      corner[axis] = (int)strtol (rest, &rest, 10) - read_int (size, axis) / 2;
    }

  g_assert_cmpint (corner[2], ==, 0);
  for (int i = 0; i < read_int (size, 6); i++, voxel += 4)
    {
      int x = corner[0] + voxel[0] + scene->width / 2;
      int row = scene->depth - 1 - (corner[1] + voxel[1] + scene->depth / 2);

      for (int axis = 0; axis < 3; axis++)
        g_assert_true (voxel[axis] < read_int (size, axis));
      g_assert_true (x >= 0 && x < scene->width);
      g_assert_true (row >= 0 && row < scene->depth);

      guint8 *index = &scene->columns[row * scene->width + x][voxel[2]];

      g_assert_true (*index == 0 && voxel[3] != 0);
      *index = voxel[3];
    }
}

static Scene *
save_scene (Fixture *fixture, GeglNode *saver, const GeglRectangle *area)
{
  g_autoptr (GBytes) file = save_to_bytes (fixture, saver);
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  const guint8 *chunk = g_bytes_get_data (file, nullptr);
  const guint8 *end = chunk + g_bytes_get_size (file);
  const guint8 *transform = nullptr;
  Scene *scene
      = g_malloc0 (sizeof *scene + area->width * area->height * HEIGHT);

  scene->width = area->width;
  scene->depth = area->height;
  g_assert_cmpmem (chunk, 12, "VOX \x96\0\0\0MAIN", 12);
  g_assert_cmpint (read_int (chunk, 4), ==, end - chunk - 20);

  for (chunk += 20; chunk < end; chunk += 12 + read_int (chunk, 1))
    if (memcmp (chunk, "SIZE", 4) == 0)
      g_ptr_array_add (models, (gpointer)(chunk + 12));
    else if (memcmp (chunk, "nTRN", 4) == 0)
      transform = chunk + 12;
    else if (memcmp (chunk, "nSHP", 4) == 0 && transform)
      decode_model (scene, models->pdata[read_int (chunk, 6)], transform);
    else if (memcmp (chunk, "RGBA", 4) == 0)
      memcpy (scene->palette[1], chunk + 12, 255 * sizeof *scene->palette);

  g_assert_true (chunk == end);
  return scene;
}

static bool
is_filled (const Scene *scene, const int *counts, int x, int y, int z)
{
  return x >= 0 && x < scene->width && y >= 0 && y < scene->depth && z >= 0
         && z < counts[y * scene->width + x];
}

static bool
is_hidden (const Scene *scene, const int *counts, int x, int y, int z)
{
  for (int d = -1; d <= 1; d += 2)
    if (!is_filled (scene, counts, x + d, y, z)
        || !is_filled (scene, counts, x, y + d, z)
        || !is_filled (scene, counts, x, y, z + d))
      return FALSE;

  return TRUE;
}

static void
assert_columns (const Scene *scene, const int *counts, bool solid)
{
  for (int y = 0; y < scene->depth; y++)
    for (int x = 0; x < scene->width; x++)
      for (int z = 0; z < HEIGHT; z++)
        g_assert_cmpint (scene->columns[y * scene->width + x][z] != 0, ==,
                         is_filled (scene, counts, x, y, z)
                             && (solid || !is_hidden (scene, counts, x, y, z)));
}

static void
check_random_map (Fixture *fixture, int width, int depth, int levels,
                  bool solid)
{
  GeglRectangle area = { random_int (-9, 9), random_int (-9, 9), width, depth };
  g_autofree guint16 *grays = g_new (guint16, width * depth);
  g_autofree int *counts = g_new0 (int, width *depth);

  for (int i = 0; i < width * depth; i++)
    {
      int gray = random_int (-5000, 70000);

      grays[i] = CLAMP (gray, 0, 65535);
      counts[i] = lround (grays[i] / 65535.0 * levels);
    }

  GeglNode *source = add_image (fixture, &area, babl_format ("Y' u16"), grays);
  GeglNode *saver = append_node (fixture, source, "sharpe:vox-save");

  gegl_node_set (saver, "levels", levels, "solid", solid, nullptr);

  g_autofree Scene *scene = save_scene (fixture, saver, &area);

  assert_columns (scene, counts, solid);
}

TEST (test_columns)
{
  check_random_map (fixture, 1, 1, 255, FALSE);
  check_random_map (fixture, 256, 3, 256, TRUE);
  check_random_map (fixture, 257, 259, 1, FALSE);
  check_random_map (fixture, 2000, 3, 9, FALSE);

  for (int i = 0; i < 6; i++)
    {
      int sides[] = { random_int (1, 600), random_int (1, 12) };

      check_random_map (fixture, sides[i % 2], sides[1 - i % 2],
                        random_int (2, 256), i % 3 == 0);
    }
}

TEST (test_takes_voxel_height)
{
  const GeglRectangle area = { 0, 0, 256, 8 };
  guint8 grays[256 * 8];
  int counts[256 * 8] = { 0 };

  for (gsize i = 0; i < sizeof grays; i++)
    grays[i] = i % 256;

  GeglNode *terrain = append_node (
      fixture, add_image (fixture, &area, babl_format ("Y' u8"), grays),
      "sharpe:voxel-height");
  GeglNode *saver = append_node (fixture, terrain, "sharpe:vox-save");

  gegl_node_set (saver, "solid", TRUE, nullptr);

  g_autofree Scene *scene = save_scene (fixture, saver, &area);

  for (int z = 0; z < 40; z++)
    {
      gegl_node_set (terrain, "map", 1, "slice", z, nullptr);
      gegl_node_blit (terrain, 1.0, &area, babl_format ("Y' u8"), grays,
                      GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
      for (gsize i = 0; i < sizeof grays; i++)
        counts[i] += grays[i] != 0;
    }

  assert_columns (scene, counts, TRUE);
}

static GeglNode *
add_white_saver (Fixture *fixture, const GeglRectangle *area)
{
  GeglNode *white = append_node (fixture, nullptr, "gegl:color");
  GeglNode *crop = append_node (fixture, white, "gegl:crop");
  g_autoptr (GObject) color = G_OBJECT (gegl_color_new ("white"));

  gegl_node_set (white, "value", color, nullptr);
  gegl_node_set (crop, "width", (double)area->width, "height",
                 (double)area->height, nullptr);
  return append_node (fixture, crop, "sharpe:vox-save");
}

TEST (test_colors_by_height)
{
  const GeglRectangle area = { 0, 0, 1, 1 };
  g_autofree Scene *scene
      = save_scene (fixture, add_white_saver (fixture, &area), &area);

  for (int z = 0; z < 255; z++)
    g_assert_cmpint (scene->columns[0][z], ==, z + 1);
  g_assert_cmpmem (scene->palette[1], 4, "\x26\x54\x34\xff", 4);
  g_assert_cmpmem (scene->palette[255], 4, "\xff\xff\xff\xff", 4);
}

/* The largest change to a channel when rgb, in space, colors a model. */
static int
measure_color_error (Fixture *fixture, const GeglRectangle *area,
                     const guint8 *rgb, const Babl *space)
{
  GeglNode *saver = add_white_saver (fixture, area);
  GeglNode *colors = add_image (
      fixture, area, babl_format_with_space ("R'G'B' u8", space), rgb);
  int max_error = 0;

  gegl_node_set (saver, "levels", 2, nullptr);
  link_aux (colors, saver);

  g_autofree Scene *scene = save_scene (fixture, saver, area);

  for (int i = 0; i < area->width * area->height; i++)
    for (int c = 0; c < 3; c++)
      max_error = MAX (max_error, ABS (scene->palette[scene->columns[i][1]][c]
                                       - rgb[3 * i + c]));
  return max_error;
}

TEST (test_few_colors_are_exact)
{
  const GeglRectangle area = { 0, 0, 300, 4 };
  const Babl *srgb = babl_space ("sRGB");
  guint8 rgb[300 * 4 * 3];

  for (gsize i = 0; i < sizeof rgb; i++)
    rgb[i] = i < 255 * 3 ? random_int (0, 255) : rgb[i % (255 * 3)];

  g_assert_cmpint (measure_color_error (fixture, &area, rgb, srgb), ==, 0);
  g_assert_cmpint (
      measure_color_error (fixture, &area, rgb, babl_space ("Adobish")), >, 10);
}

TEST (test_many_colors_are_close)
{
  const GeglRectangle area = { 0, 0, 128, 128 };
  static guint8 rgb[128][128][3];

  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 128; x++)
      memcpy (rgb[y][x], (guint8[]){ 2 * x, 2 * y, 90 }, 3);

  g_assert_cmpint (measure_color_error (fixture, &area, **rgb, nullptr), <=,
                   16);
}

/* A sea of one color keeps it, however many others the land has. */
TEST (test_common_colors_count_more)
{
  const GeglRectangle area = { 0, 0, 128, 128 };
  const guint8 sea[] = { 20, 60, 140 };
  static guint8 rgb[128 * 128][3];
  GeglNode *saver = add_white_saver (fixture, &area);

  for (gsize i = 0; i < G_N_ELEMENTS (rgb); i++)
    for (int c = 0; c < 3; c++)
      rgb[i][c] = i % 4 == 3 ? random_int (0, 255) : sea[c];

  gegl_node_set (saver, "levels", 1, nullptr);
  link_aux (add_image (fixture, &area, babl_format ("R'G'B' u8"), rgb), saver);

  g_autofree Scene *scene = save_scene (fixture, saver, &area);

  g_assert_cmpmem (scene->palette[scene->columns[0][0]], 3, sea, 3);
}

TEST (test_colors_must_cover)
{
  const guint8 gray = 0;
  GeglNode *saver = add_white_saver (fixture, GEGL_RECTANGLE (0, 0, 2, 1));
  GeglNode *colors = add_image (fixture, GEGL_RECTANGLE (0, 0, 1, 1),
                                babl_format ("Y' u8"), &gray);

  link_aux (colors, saver);

  g_autoptr (GError) error = try_save (fixture, saver);

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
}

TEST (test_file_size_limit)
{
  GeglNode *saver
      = add_white_saver (fixture, GEGL_RECTANGLE (0, 0, 1500, 1500));

  gegl_node_set (saver, "solid", TRUE, nullptr);

  g_autoptr (GError) error = try_save (fixture, saver);

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  g_assert_nonnull (strstr (error->message, "2 GiB"));
}

int
main (int argc, char **argv)
{
  const Test tests[] = {
    { "/vox/columns", test_columns },
    { "/vox/takes-voxel-height", test_takes_voxel_height },
    { "/vox/colors-by-height", test_colors_by_height },
    { "/vox/few-colors-are-exact", test_few_colors_are_exact },
    { "/vox/many-colors-are-close", test_many_colors_are_close },
    { "/vox/common-colors-count-more", test_common_colors_count_more },
    { "/vox/colors-must-cover", test_colors_must_cover },
    { "/vox/file-size-limit", test_file_size_limit },
  };

  return run_with_fixture (argc, argv, tests, G_N_ELEMENTS (tests));
}
