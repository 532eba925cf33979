/* sharpe:height-load, and the heights that savers and filters read from files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <errno.h>

#include "files.h"

static constexpr int SIDE = 48;
static constexpr int COUNT = SIDE * SIDE;

/* Returns rounded samples of a wave between min and max, with both ends. */
static double *
make_hills (double min, double max)
{
  double *samples = g_new (double, COUNT);

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      samples[y * SIDE + x] = round (
          min
          + (max - min)
                * (0.5 + 0.5 * cos (x * G_PI / 40) * cos (y * G_PI / 44)));
  return samples;
}

/* Writes header, then samples as integers of size bytes. */
static const char *
write_integers (const char *name, const GString *header, const double *samples,
                int size, bool is_big_endian)
{
  g_autoptr (GString) file = g_string_new_len (
      header ? header->str : "", header ? (gssize)header->len : 0);

  for (int n = 0; n < COUNT * size; n++)
    g_string_append_c (
        file, (char)((gint64)samples[n / size]
                     >> 8 * (is_big_endian ? size - 1 - n % size : n % size)));
  return write_file (name, file->str, file->len);
}

static void
check_file (const char *path, const char *properties, const double *expected,
            double min, double max)
{
  g_autoptr (Image) image = load_heights (path, properties);

  g_assert_cmpuint (image->count, ==, COUNT);
  check_heights (image, expected, min, max, 1e-6);
}

static void
test_raw_files_keep_their_numbers (void)
{
  g_autofree double *hills = make_hills (3000, 50000);
  g_autofree double *bytes = make_hills (10, 200);
  g_autofree float *floats = g_new (float, COUNT);

  check_file (write_integers ("a.R16", nullptr, hills, 2, false), "", hills, 0,
              65535);
  check_file (write_integers ("a.raw", nullptr, hills, 2, false), "", hills, 0,
              65535);
  check_file (write_integers ("mac.raw", nullptr, hills, 2, true), "", hills, 0,
              65535);
  check_file (write_integers ("a.bin", nullptr, hills, 2, true),
              "format=r16-be", hills, 0, 65535);
  check_file (write_integers ("byte.raw", nullptr, bytes, 1, false),
              "format=r8", bytes, 0, 255);
  check_file (write_integers ("low.raw", nullptr, bytes, 2, false), "", bytes,
              0, 65535);

  /* 8-bit samples in the high byte are no evidence for big-endian. */
  check_file (write_integers ("high.raw", nullptr, bytes, 2, true), "", bytes,
              0, 65535 / 256.0);

  for (int n = 0; n < COUNT; n++)
    floats[n] = (float)(hills[n] / 65536);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    check_file (write_file ("a.r32", floats, COUNT * sizeof *floats), "", hills,
                0, 65536);
}

static void
test_width_and_flip (void)
{
  g_autofree double *hills = make_hills (3000, 50000);
  const char *path = write_integers ("a.r16", nullptr, hills, 2, false);
  g_autoptr (Image) wide = load_heights (path, "width=96");
  g_autoptr (Image) flipped = load_heights (path, "width=96 flip=true");

  g_assert_cmpint (wide->area.height, ==, 24);
  check_heights (wide, hills, 0, 65535, 1e-6);
  for (int y = 0; y < 24; y++)
    g_assert_cmpmem (pixel (wide, 0, y), 96 * sizeof (float),
                     pixel (flipped, 0, 23 - y), 96 * sizeof (float));
}

static void
test_hgt (void)
{
  g_autofree double *hills = make_hills (-200, 1400);
  g_autofree double *samples = make_hills (-200, 1400);
  const char *path = write_integers ("N01E002.hgt", nullptr, hills, 2, true);

  check_file (path, "", hills, -200, 1400);
  check_file (path, "min-height=0", hills, 0, 1400);
  check_file (path, "min-height=-500 max-height=500", hills, -500, 500);
  check_file (path, "min-height=0 max-height=0", hills, -200, 1400);

  for (int n = 0; n < 200; n++)
    samples[random_int (2, 38) + SIDE * random_int (2, 42)] = -32768;

  g_autoptr (Image) filled = load_heights (
      write_integers ("voids.hgt", nullptr, samples, 2, true), "");

  check_heights (filled, hills, -200, 1400, 0.005);
}

/* A few samples are enough, and the fill never leaves their range. */
static void
test_large_voids (void)
{
  g_autofree double *samples = g_new (double, COUNT);

  for (int n = 0; n < get_case_count (20); n++)
    {
      for (int i = 0; i < COUNT; i++)
        samples[i] = -32768;
      for (int i = random_int (1, 9); i > 0; i--)
        samples[random_int (0, COUNT - 1)] = random_int (400, 600);

      g_autoptr (Image) image
          = load_heights (write_integers ("a.hgt", nullptr, samples, 2, true),
                          n % 2 ? "min-height=0 max-height=1000"
                                : "min-height=0 max-height=1000 width=3");

      for (int i = 0; i < COUNT; i++)
        if (!check (samples[i] < 0
                        ? fabs (image->values[i] - 0.5) < 0.10001
                        : fabs (image->values[i] - samples[i] / 1000) < 1e-6,
                    "sample %d is %g", i, image->values[i]))
          return;
    }
}

static const char *
write_npy (const char *dictionary, const double *samples, int size,
           bool is_big_endian)
{
  g_autoptr (GString) header = g_string_new_len ("\x93NUMPY\1\0", 8);

  g_string_append_c (header, (char)strlen (dictionary));
  g_string_append_c (header, 0);
  g_string_append (header, dictionary);
  return write_integers ("a.npy", header, samples, size, is_big_endian);
}

static void
test_npy (void)
{
  g_autofree double *hills = make_hills (100, 1400);
  g_autofree double *transposed = g_new (double, COUNT);

  for (int n = 0; n < COUNT; n++)
    transposed[n] = hills[n % 24 * 96 + n / 24];

  check_file (
      write_npy (
          "{'descr': '<u2', 'fortran_order': False, 'shape': (24, 96), }",
          hills, 2, false),
      "", hills, 0, 65535);
  check_file (
      write_npy (
          "{'descr': '>i8', 'fortran_order': True, 'shape': (24, 96, 1), }",
          transposed, 8, true),
      "", hills, 100, 1400);
  check_refused (
      write_npy (
          "{'descr': '<u4', 'fortran_order': False, 'shape': (24, 96), }",
          hills, 2, false),
      "", "truncated");
  check_refused (
      write_npy (
          "{'descr': '<c8', 'fortran_order': False, 'shape': (24, 96), }",
          hills, 8, false),
      "", "real numbers");
  check_refused (write_npy ("{'descr': '<u2', 'shape': (99999, 99999), }",
                            hills, 2, false),
                 "", "limit");
}

/* Saves samples, which are in format, with GEGL's saver of that name. */
static const char *
save_pixels (const char *name, const char *format, const void *samples)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&AREA (0, 0, SIDE, SIDE), babl_format (format));
  GeglNode *saver
      = gegl_node_new_child (graph, "operation", "gegl:png-save", "path",
                             get_path (name), "bitdepth", 8, nullptr);

  gegl_buffer_set (buffer, nullptr, 0, babl_format (format), samples,
                   GEGL_AUTO_ROWSTRIDE);
  gegl_node_link (gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                                       "buffer", buffer, nullptr),
                  saver);
  gegl_node_process (saver);
  return get_path (name);
}

static void
test_terrain_tiles (void)
{
  g_autofree double *hills = make_hills (-300, 900);
  g_autofree guint8 *pixels = g_malloc (4 * COUNT);

  for (int is_mapbox = 0; is_mapbox < 2; is_mapbox++)
    {
      for (int n = 0; n < COUNT; n++)
        {
          guint32 code
              = is_mapbox ? (hills[n] + 10000) * 10 : (hills[n] + 32768) * 256;

          memcpy (pixels + 4 * n, &(guint32){ GUINT32_TO_BE (code << 8 | 255) },
                  4);
        }
      memset (pixels + 4 * (20 * SIDE + 20), 0, 4);

      const char *path = save_pixels ("tile.png", "R'G'B'A u8", pixels);
      g_autoptr (Image) named = load_heights (
          path, is_mapbox ? "format=mapbox min-height=-500 max-height=1000"
                          : "format=terrarium min-height=-500 max-height=1000");
      g_autoptr (Image) detected = load_heights (path, "");

      check_heights (named, hills, -500, 1000, 1e-3);
      check_heights (detected, hills, -300, 900, 1e-3);
    }
  check_refused (save_pixels ("gray.png", "Y' u8", pixels), "format=mapbox",
                 "gray");

  /* Mid-grays have the red of a Terrarium tile. */
  g_autofree double *grays = make_hills (100, 150);

  for (int n = 0; n < 3 * COUNT; n++)
    pixels[n] = (guint8)grays[n / 3];
  check_file (save_pixels ("rgb.png", "R'G'B' u8", pixels), "", grays, 0, 255);
}

static void
test_refusals (void)
{
  g_autofree guint8 *zeros = g_malloc0 (100);
  g_autoptr (GError) error = nullptr;

  check_refused (get_path ("missing.r16"), "", g_strerror (ENOENT));
  check_refused (write_file ("empty.r16", zeros, 0), "", "empty");
  check_refused (write_file ("oblong.r16", zeros, 100), "", "not a square");
  check_refused (get_path ("oblong.r16"), "width=7", "whole rows");
  check_refused (write_file ("a.hgt.zip", "PK\3\4....", 8), "", "compressed");
  check_refused (write_file ("void.hgt", "\x80\0", 2), "", "missing");
  check_refused (write_file ("text.npy", "text", 4), "", "type is unknown");

  g_assert_null (try_load (get_path ("oblong.r16"), "", &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
  g_clear_error (&error);
  g_assert_null (try_load (get_path ("oblong.r16"),
                           "width=5 min-height=9 max-height=1", &error));
  g_assert_nonnull (strstr (error->message, "min-height"));
}

/* A width that is set after the path must not be preceded by a warning. */
static void
test_warns_only_when_used (void)
{
  g_autofree guint8 *zeros = g_malloc0 (100);
  g_autoptr (GeglNode) node = create_node (nullptr, "sharpe:height-load");

  gegl_node_set (node, "path", write_file ("oblong.r16", zeros, 100), nullptr);
  gegl_node_set (node, "width", 10, nullptr);
  g_assert_cmpint (gegl_node_get_bounding_box (node).height, ==, 5);

  gegl_node_set (node, "width", 7, nullptr);
  g_test_expect_message ("sharpe", G_LOG_LEVEL_WARNING, "*oblong.r16*");
  g_assert_cmpint (gegl_node_get_bounding_box (node).height, ==, 0);
  g_test_assert_expected_messages ();
}

static void
test_setting_the_path_reads_a_changed_file (void)
{
  g_autofree guint8 *zeros = g_malloc0 (200);
  g_autoptr (GeglNode) node = create_node (nullptr, "sharpe:height-load");

  for (int side = 5; side <= 10; side += 5)
    {
      gegl_node_set (node, "path", write_file ("a.r16", zeros, 2 * side * side),
                     nullptr);
      g_assert_cmpint (gegl_node_get_bounding_box (node).width, ==, side);
    }
}

/* Saves source, through filter unless that is nullptr, with gegl:save. */
static const char *
convert_file (GeglNode *source, const char *filter, const char *name)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *middle = create_node (graph, filter ?: "gegl:nop");
  GeglNode *saver = gegl_node_new_child (graph, "operation", "gegl:save",
                                         "path", get_path (name), nullptr);

  gegl_node_link_many (source, middle, saver, nullptr);
  gegl_node_process (saver);
  return get_path (name);
}

static void
check_same_file_heights (const char *path, const Image *expected,
                         const char *trip)
{
  g_autoptr (Image) actual = load_heights (path, "");

  check (get_outlier_fraction (actual, expected, 1.01 / 65535) == 0,
         "%s differs", trip);
}

/* A blur leaves the flat map as it is. */
static void
test_trips_keep_the_numbers (void)
{
  const char *const *types = LIST ("png", "tif", "exr", "npy", "r16");

  foreach (spec, LIST ("sharpe:perlin width=40 scale=20",
                       "sharpe:perlin width=40 amplitude=0 bias=-0.3"))
    {
      g_autoptr (GeglNode) noise = create_node (nullptr, spec);
      g_autoptr (Image) expected = render_node (noise, AREA (0, 0, 40, 40), 0);
      bool is_flat = strstr (spec, "amplitude=0") != nullptr;

      foreach (from, types)
        {
          g_autofree char *saver_name
              = g_strdup_printf ("gegl:%s-save", *from == 't' ? "tiff" : from);
          g_autofree char *name = g_strconcat ("from.", from, nullptr);

          if (*from != 'r' && !gegl_has_operation (saver_name))
            continue;

          const char *path = convert_file (noise, nullptr, name);
          g_autoptr (GeglNode) load = gegl_node_new_child (
              nullptr, "operation", "gegl:load", "path", path, nullptr);

          check_same_file_heights (path, expected, name);
          check_same_file_heights (
              convert_file (load, is_flat ? "gegl:gaussian-blur" : nullptr,
                            "to.r16"),
              expected, name);
          foreach (to, LIST ("to.png", "to.npy", "to.r16"))
            check_same_file_heights (
                convert_file (load, "sharpe:erode strength=0", to), expected,
                name);
        }
    }
}

static void
test_linear_gray_buffers_keep_their_numbers (void)
{
  g_autofree double *hills = make_hills (3000, 50000);
  g_autofree float *floats = g_new (float, COUNT);
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&AREA (0, 0, SIDE, SIDE), babl_format ("YA float"));

  for (int n = 0; n < COUNT; n++)
    floats[n] = (float)(hills[n] / 65535);
  gegl_buffer_set (buffer, nullptr, 0, babl_format ("Y float"), floats,
                   GEGL_AUTO_ROWSTRIDE);

  g_autoptr (GeglNode) source = gegl_node_new_child (
      nullptr, "operation", "gegl:buffer-source", "buffer", buffer, nullptr);

  check_file (convert_file (source, nullptr, "a.r16"), "", hills, 0, 65535);

  /* This filter hands on linear RGB, as GIMP's do. */
  g_autoptr (Image) filtered
      = load_heights (convert_file (source, "gegl:levels", "a.r16"), "");

  check_heights (filtered, hills, 0, 65535, 1.01 / 65535);
}

/* The loader's warning is gone once its cache is filled. */
static void
test_damaged_input_is_refused_after_a_render (void)
{
  g_autofree guint8 *noise = g_malloc (COUNT);

  for (int n = 0; n < COUNT; n++)
    noise[n] = random_int (0, 255);

  g_autoptr (GBytes) png
      = read_file (save_pixels ("whole.png", "Y' u8", noise));
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GError) error = nullptr;
  GeglNode *load = gegl_node_new_child (
      graph, "operation", "gegl:load", "path",
      write_file ("half.png", g_bytes_get_data (png, nullptr),
                  g_bytes_get_size (png) / 2),
      nullptr);
  GeglNode *saver = gegl_node_new_child (
      graph, "operation", "sharpe:r16-save", "path",
      write_file ("old.r16", "old", 3), "error", &error, nullptr);

  allow_loader_warnings ();
  set_leak_checking (false); /* gegl:png-load leaks a row when it fails */
  gegl_node_blit (load, 1, &AREA (0, 0, SIDE, SIDE), babl_format ("Y' u8"),
                  noise, GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  gegl_node_link (load, saver);
  gegl_node_process (saver);
  set_leak_checking (true);

  g_autoptr (GBytes) old = read_file (get_path ("old.r16"));

  check (error && strstr (error->message, "half.png")
             && strstr (error->message, "truncated"),
         "%s", error ? error->message : "saved");
  g_assert_cmpuint (g_bytes_get_size (old), ==, 3);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/raw-files", test_raw_files_keep_their_numbers);
  add_test ("/width-and-flip", test_width_and_flip);
  add_test ("/hgt", test_hgt);
  add_test ("/large-voids", test_large_voids);
  add_test ("/npy", test_npy);
  add_test ("/terrain-tiles", test_terrain_tiles);
  add_test ("/refusals", test_refusals);
  add_test ("/warns-only-when-used", test_warns_only_when_used);
  add_test ("/changed-file", test_setting_the_path_reads_a_changed_file);
  add_test ("/trips", test_trips_keep_the_numbers);
  add_test ("/linear-gray-buffers",
            test_linear_gray_buffers_keep_their_numbers);
  add_test ("/damaged-input", test_damaged_input_is_refused_after_a_render);
  return run_tests_with_directory ();
}
