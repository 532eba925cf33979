/* sharpe:r16-save against gegl:png-save, and the errors of both savers.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

#include <string.h>

/* Gray pixels, some beyond 0..1 and some translucent. */
static GeglNode *
add_random_grays (Fixture *fixture, const GeglRectangle *area,
                  const Babl *format)
{
  int count = area->width * area->height;
  g_autofree float *grays = g_new (float, 4 * count);
  g_autofree void *pixels
      = g_malloc_n (count, babl_format_get_bytes_per_pixel (format));

  for (float *pixel = grays; pixel < grays + 4 * count; pixel += 4)
    {
      pixel[0] = pixel[1] = pixel[2] = random_int (-9999, 140000) / 131070.0F;
      pixel[3] = MIN (random_int (0, 8) / 4.0F, 1);
    }

  babl_process (
      babl_fish (babl_format_with_space ("R'G'B'A float", format), format),
      grays, pixels, count);
  return add_image (fixture, area, format, pixels);
}

/* The green or gray samples of the PNG that GEGL saves of source. */
static guint16 *
read_png_samples (Fixture *fixture, GeglNode *source, int count)
{
  GeglNode *saver = append_node (fixture, source, "gegl:png-save");
  GeglNode *loader = append_node (fixture, nullptr, "gegl:png-load");
  GeglNode *sink = append_node (fixture, loader, "gegl:buffer-sink");
  g_autoptr (GeglBuffer) png = nullptr;

  gegl_node_set (saver, "path", fixture->path, nullptr);
  gegl_node_process (saver);
  gegl_node_set (loader, "path", fixture->path, nullptr);
  gegl_node_set (sink, "buffer", &png, nullptr);
  gegl_node_process (sink);

  int components = babl_format_get_n_components (gegl_buffer_get_format (png));
  guint16 *samples = g_new (guint16, count * components);

  gegl_buffer_get (png, nullptr, 1.0, nullptr, samples, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);
  for (int i = 0; i < count; i++)
    samples[i] = GUINT16_TO_LE (samples[i * components + (components > 2)]);
  return samples;
}

static void
compare_with_png (Fixture *fixture, const Babl *format)
{
  GeglRectangle area = { random_int (-200, 200), random_int (-200, 200),
                         random_int (1, 150), random_int (1, 300) };
  bool flip = random_int (0, 1);
  GeglNode *source = add_random_grays (fixture, &area, format);
  GeglNode *saver = append_node (fixture, source, "sharpe:r16-save");

  g_test_message ("%s", babl_get_name (format));
  gegl_node_set (saver, "flip", flip, nullptr);

  g_autoptr (GBytes) file = save_to_bytes (fixture, saver);
  g_autofree guint16 *png
      = read_png_samples (fixture, source, area.width * area.height);
  const guint16 *r16 = g_bytes_get_data (file, nullptr);
  gsize row = area.width * sizeof *r16;

  g_assert_cmpuint (g_bytes_get_size (file), ==, row * area.height);
  for (int y = 0; y < area.height; y++)
    g_assert_cmpmem (r16 + (flip ? area.height - 1 - y : y) * area.width, row,
                     png + y * area.width, row);
}

TEST (test_equals_png)
{
  /* Linear gray keeps its numbers instead. */
  const char *formats[]
      = { "Y' u8",         "Y' u16",     "Y' u32",     "Y' half",
          "Y' float",      "Y' double",  "Y'A u8",     "Y'A float",
          "R'G'B' u8",     "R'G'B' u16", "R'G'B'A u8", "R'G'B'A u16",
          "R'G'B'A float", "RGB float",  "RGBA float", "RaGaBaA float" };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      compare_with_png (fixture, babl_format (formats[i]));
      compare_with_png (
          fixture, babl_format_with_space (formats[i], babl_space ("Adobish")));
    }
}

TEST (test_colors_become_luma)
{
  const guint8 pixels[] = { 255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255 };
  const guint8 expected[] = { 0x6d, 0x36, 0x16, 0xb7, 0x7c, 0x12, 0xff, 0xff };
  GeglNode *source = add_image (fixture, GEGL_RECTANGLE (0, 0, 4, 1),
                                babl_format ("R'G'B' u8"), pixels);
  g_autoptr (GBytes) file = save_to_bytes (
      fixture, append_node (fixture, source, "sharpe:r16-save"));

  g_assert_cmpmem (g_bytes_get_data (file, nullptr), g_bytes_get_size (file),
                   expected, sizeof expected);
}

static GeglNode *
add_sized_saver (Fixture *fixture, const char *name, double width,
                 double height)
{
  GeglNode *source = append_node (fixture, nullptr, "gegl:checkerboard");

  if (width > 0)
    {
      source = append_node (fixture, source, "gegl:crop");
      gegl_node_set (source, "width", width, "height", height, nullptr);
    }
  return append_node (fixture, source, name);
}

TEST (test_limits)
{
  const struct
  {
    const char *saver;
    int limit;
  } savers[] = { { "sharpe:r16-save", 32769 }, { "sharpe:vox-save", 2000 } };

  for (gsize i = 0; i < G_N_ELEMENTS (savers); i++)
    {
      const char *name = savers[i].saver;
      int limit = savers[i].limit;
      int refused[][2]
          = { { 0, 0 }, { limit + 1, 1 }, { 1, limit + 1 }, { 99999, 99999 } };
      g_autofree char *stated = g_strdup_printf ("%d x %d", limit, limit);

      g_bytes_unref (
          save_to_bytes (fixture, add_sized_saver (fixture, name, limit, 1)));
      for (gsize j = 0; j < G_N_ELEMENTS (refused); j++)
        {
          g_autoptr (GError) error = try_save (
              fixture,
              add_sized_saver (fixture, name, refused[j][0], refused[j][1]));

          g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
          g_assert_nonnull (strstr (error->message, stated));
        }
    }
}

TEST (test_failure_is_reported)
{
  GeglNode *saver = add_sized_saver (fixture, "sharpe:r16-save", 4, 4);
  g_autofree char *path = g_build_filename (fixture->path, "a.r16", nullptr);
  g_autoptr (GError) error = nullptr;

  gegl_node_set (saver, "path", path, nullptr);
  g_test_expect_message ("sharpe", G_LOG_LEVEL_WARNING, "*a.r16*");
  gegl_node_process (saver);
  g_test_assert_expected_messages ();

  gegl_node_set (saver, "error", &error, nullptr);
  gegl_node_process (saver);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);

  g_bytes_unref (save_to_bytes (fixture, saver));
}

int
main (int argc, char **argv)
{
  const Test tests[] = {
    { "/r16/equals-png", test_equals_png },
    { "/r16/colors-become-luma", test_colors_become_luma },
    { "/savers/limits", test_limits },
    { "/savers/failure-reaches-the-caller", test_failure_is_reported },
  };

  return run_with_fixture (argc, argv, tests, G_N_ELEMENTS (tests));
}
