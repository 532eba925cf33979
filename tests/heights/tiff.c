/* sharpe:height-load on TIFF files, and the savers on those that GEGL misreads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "files.h"
#include "tiff-writer.h"

static constexpr int WIDTH = 37;
static constexpr int HEIGHT = 21;
static constexpr int COUNT = WIDTH * HEIGHT;

static const char *
write_map (TiffSpec spec, const double *samples)
{
  spec.width = WIDTH;
  spec.height = HEIGHT;
  write_tiff (get_path ("map.tif"), spec, samples);
  return get_path ("map.tif");
}

static void
check_map (TiffSpec spec, const double *samples, const char *properties,
           const double *expected, double min, double max, double tolerance)
{
  g_autoptr (Image) image
      = load_heights (write_map (spec, samples), properties);

  g_assert_cmpint (image->area.width, ==, WIDTH);
  g_assert_cmpint (image->area.height, ==, HEIGHT);
  check_heights (image, expected, min, max, tolerance);
}

/* A plane from 100 to 100 + 2 (WIDTH - 1) + 3 (HEIGHT - 1) = 232. */
static double *
make_slope (void)
{
  double *samples = g_new (double, COUNT);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      samples[y * WIDTH + x] = 100 + 2 * x + 3 * y;
  return samples;
}

static TiffSpec
make_random_layout (int sample_format, int bit_count)
{
  static const char *const modes[] = { "wl", "wb", "wl8", "wb8" };
  static constexpr int compressions[]
      = { COMPRESSION_NONE, COMPRESSION_PACKBITS, COMPRESSION_LZW,
          COMPRESSION_ADOBE_DEFLATE };
  int scheme = random_int (0, 3);
  TiffSpec spec = { .sample_format = sample_format,
                    .bit_count = bit_count,
                    .band_count = random_int (1, 3),
                    .is_separate = random_int (0, 1),
                    .tile_side = 16 * random_int (0, 2),
                    .compression = compressions[scheme],
                    .mode = modes[random_int (0, 3)] };

  /* libtiff 4.5 writes the float predictor wrongly in the other byte order. */
  if (scheme >= 2 && (bit_count == 16 || bit_count == 32))
    spec.predictor
        = sample_format == SAMPLEFORMAT_IEEEFP
                  && (spec.mode[1] == 'l') == (G_BYTE_ORDER == G_LITTLE_ENDIAN)
              ? PREDICTOR_FLOATINGPOINT
              : PREDICTOR_HORIZONTAL;
  return spec;
}

static void
test_sample_types_and_layouts (void)
{
  static const struct
  {
    int sample_format;
    int bit_count;
    double min;
    double max;
  } types[] = {
    { SAMPLEFORMAT_UINT, 1, 0, 1 },
    { SAMPLEFORMAT_UINT, 4, 0, 15 },
    { SAMPLEFORMAT_UINT, 8, 0, 255 },
    { SAMPLEFORMAT_UINT, 12, 0, 4095 },
    { SAMPLEFORMAT_UINT, 16, 0, 65535 },
    { SAMPLEFORMAT_UINT, 24, 0, 0xffffff },
    { SAMPLEFORMAT_UINT, 32, 0, 0xffffffff },
    { SAMPLEFORMAT_UINT, 32, 300, 2000 },
    { SAMPLEFORMAT_UINT, 64, 300, 2000 },
    { SAMPLEFORMAT_INT, 8, -100, 100 },
    { SAMPLEFORMAT_INT, 12, -2000, 2000 },
    { SAMPLEFORMAT_INT, 16, -400, 8000 },
    { SAMPLEFORMAT_INT, 32, -400, 800000 },
    { SAMPLEFORMAT_INT, 64, -400, 8000 },
    { SAMPLEFORMAT_IEEEFP, 16, 1, 2000 },
    { SAMPLEFORMAT_IEEEFP, 24, -8000, -1 },
    { SAMPLEFORMAT_IEEEFP, 32, 1, 8000 },
    { SAMPLEFORMAT_IEEEFP, 64, -400, 8000 },
  };
  g_autofree double *samples = g_new0 (double, 3 * COUNT);
  g_autofree double *expected = g_new (double, COUNT);

  for (int n = 0; n < get_case_count (8 * G_N_ELEMENTS (types)); n++)
    {
      typeof (types[0]) type = types[n % G_N_ELEMENTS (types)];
      TiffSpec spec = make_random_layout (type.sample_format, type.bit_count);

      g_test_message ("format %d of %d bits", type.sample_format,
                      type.bit_count);
      for (int i = 0; i < spec.band_count * COUNT; i++)
        samples[i] = round (random_double (type.min, type.max));
      samples[0] = type.min;
      samples[spec.band_count] = type.max;
      for (int i = 0; i < COUNT; i++)
        expected[i] = samples[i * spec.band_count];
      check_map (spec, samples, "", expected, type.min, type.max, 1e-6);
    }
}

static void
test_units (void)
{
  g_autofree double *slope = make_slope ();
  TiffSpec spec = { .sample_format = SAMPLEFORMAT_UINT, .bit_count = 16 };

  check_map (spec, slope, "", slope, 0, 65535, 1e-7);
  check_map (spec, slope, "max-height=200", slope, 0, 200, 1e-6);
  spec.is_georeferenced = true;
  check_map (spec, slope, "", slope, 100, 232, 1e-6);
  check_map (spec, slope, "min-height=0", slope, 0, 232, 1e-6);
  check_map (spec, slope, "min-height=120 max-height=180", slope, 120, 180,
             1e-6);
  spec.metadata
      = "<Item name=\"OFFSET\" sample=\"0\" role=\"offset\">-10</Item>"
        "<Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.5</Item>";
  check_map (spec, slope, "min-height=50 max-height=80", slope, 120, 180, 1e-6);

  for (int n = 0; n < COUNT; n++)
    slope[n] /= 256;
  check_map (
      (TiffSpec){ .sample_format = SAMPLEFORMAT_IEEEFP, .bit_count = 32 },
      slope, "", slope, 0, 1, 0);
}

static void
test_voids (void)
{
  const struct
  {
    int sample_format;
    int bit_count;
    const char *no_data;
    double value;
  } cases[] = {
    { SAMPLEFORMAT_INT, 16, "32767", 32767 },
    { SAMPLEFORMAT_INT, 16, nullptr, -32768 },
    { SAMPLEFORMAT_UINT, 16, "0", 0 },
    { SAMPLEFORMAT_IEEEFP, 32, nullptr, -9999 },
    { SAMPLEFORMAT_IEEEFP, 32, "-3.40282306073709653e+38", -G_MAXFLOAT },
    { SAMPLEFORMAT_IEEEFP, 64, "nan", NAN },
  };
  g_autofree double *slope = make_slope ();

  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autofree double *samples = make_slope ();

      for (int y = 4; y < 15; y++)
        for (int x = 9; x < 25; x++)
          samples[y * WIDTH + x] = cases[n].value;
      check_map ((TiffSpec){ .sample_format = cases[n].sample_format,
                             .bit_count = cases[n].bit_count,
                             .no_data = cases[n].no_data },
                 samples, "", slope, 100, 232, 0.005);
    }
}

static void
test_sparse_and_transparent_pixels_are_voids (void)
{
  g_autofree double *samples = g_new (double, 2 * COUNT);
  g_autofree double *flat = g_new (double, COUNT);

  for (int n = 0; n < COUNT; n++)
    {
      flat[n] = 500;
      samples[2 * n] = n % 5 ? 500 : 7;
      samples[2 * n + 1] = n % 5 ? 255 : 0;
    }
  check_map ((TiffSpec){ .sample_format = SAMPLEFORMAT_UINT,
                         .bit_count = 16,
                         .band_count = 2,
                         .has_alpha = true,
                         .tile_side = 16,
                         .is_georeferenced = true,
                         .omits_first_block = true },
             samples, "min-height=0 max-height=1000", flat, 0, 1000, 1e-6);
}

static void
test_orientations (void)
{
  /* The stored image is 0 1 2 / 3 4 5. */
  static constexpr double stored[] = { 0, 1, 2, 3, 4, 5 };
  static constexpr double expected[][6]
      = { { 0, 1, 2, 3, 4, 5 }, { 2, 1, 0, 5, 4, 3 }, { 5, 4, 3, 2, 1, 0 },
          { 3, 4, 5, 0, 1, 2 }, { 0, 3, 1, 4, 2, 5 }, { 3, 0, 4, 1, 5, 2 },
          { 5, 2, 4, 1, 3, 0 }, { 2, 5, 1, 4, 0, 3 } };

  for (int n = 0; n < 8; n++)
    {
      write_tiff (get_path ("map.tif"),
                  (TiffSpec){ .width = 3,
                              .height = 2,
                              .sample_format = SAMPLEFORMAT_INT,
                              .bit_count = 16,
                              .orientation = n + 1 },
                  stored);

      g_autoptr (Image) image = load_heights (get_path ("map.tif"), "");

      g_assert_cmpint (image->area.width, ==, n < 4 ? 3 : 2);
      check_heights (image, expected[n], 0, 5, 1e-6);
    }
}

static void
test_truncated_file_is_refused (void)
{
  g_autofree double *slope = make_slope ();
  g_autoptr (GBytes) file = read_file (write_map (
      (TiffSpec){ .sample_format = SAMPLEFORMAT_INT, .bit_count = 16 }, slope));

  check_refused (write_file ("half.tif", g_bytes_get_data (file, nullptr),
                             g_bytes_get_size (file) / 2),
                 "", "truncated");
}

/* Returns the error of saving what gegl:tiff-load reads. */
static GError *
save_through_gegl (TiffSpec spec, const double *samples)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GError *error = nullptr;
  GeglNode *saver
      = gegl_node_new_child (graph, "operation", "sharpe:r16-save", "path",
                             get_path ("a.r16"), "error", &error, nullptr);

  gegl_node_link (gegl_node_new_child (graph, "operation", "gegl:tiff-load",
                                       "path", write_map (spec, samples),
                                       nullptr),
                  saver);
  gegl_node_process (saver);
  return error;
}

static void
test_savers_refuse_misread_files (void)
{
  const TiffSpec misread[] = {
    { .sample_format = SAMPLEFORMAT_INT, .bit_count = 16 },
    { .sample_format = SAMPLEFORMAT_INT, .bit_count = 32 },
    { .sample_format = SAMPLEFORMAT_UINT, .bit_count = 12 },
    { .sample_format = SAMPLEFORMAT_UINT, .bit_count = 32 },
    { .sample_format = SAMPLEFORMAT_UINT, .bit_count = 16, .no_data = "102" },
    { .sample_format = SAMPLEFORMAT_IEEEFP, .bit_count = 32 },
    { .sample_format = SAMPLEFORMAT_IEEEFP, .bit_count = 64 },
  };
  g_autofree double *slope = make_slope ();

  if (!gegl_has_operation ("gegl:tiff-load"))
    {
      g_test_skip ("needs gegl:tiff-load");
      return;
    }

  allow_loader_warnings ();
  for (gsize n = 0; n < G_N_ELEMENTS (misread); n++)
    {
      g_autoptr (GError) error = save_through_gegl (misread[n], slope);

      check (error && strstr (error->message, "sharpe:height-load path=")
                 && !g_file_test (get_path ("a.r16"), G_FILE_TEST_EXISTS),
             "case %d: %s", (int)n, error ? error->message : "saved");
    }
}

static void
test_savers_write_the_numbers_or_refuse (void)
{
  static constexpr int bit_counts[] = { 8, 16, 32, 64, 16, 24, 32, 64 };
  g_autofree double *samples = g_new0 (double, 3 * COUNT);
  g_autofree double *expected = g_new (double, COUNT);
  int saved_count = 0;

  if (!gegl_has_operation ("gegl:tiff-load"))
    {
      g_test_skip ("needs gegl:tiff-load");
      return;
    }

  allow_loader_warnings ();
  for (int n = 0; n < get_case_count (160); n++)
    {
      bool is_float = n % 8 >= 4;
      TiffSpec spec = make_random_layout (is_float ? SAMPLEFORMAT_IEEEFP
                                                   : SAMPLEFORMAT_UINT,
                                          bit_counts[n % 8]);
      double white = is_float ? 1 : ldexp (1, spec.bit_count) - 1;

      for (int i = 0; i < spec.band_count * COUNT; i++)
        samples[i] = is_float ? random_int (1, 255) / 256.0
                              : floor (random_double (0, 0.99) * white);
      for (int i = 0; i < COUNT; i++)
        expected[i] = samples[i * spec.band_count];
      g_test_message ("format %d of %d bits in %d bands, separate %d, tiles %d",
                      spec.sample_format, spec.bit_count, spec.band_count,
                      spec.is_separate, spec.tile_side);

      g_autoptr (GError) error = save_through_gegl (spec, samples);
      g_autoptr (Image) saved
          = error ? nullptr : load_heights (get_path ("a.r16"), "width=37");

      if (saved != nullptr)
        check_heights (saved, expected, 0, white, 1.01 / 65535);
      else
        check (strstr (error->message, "height-load path=") != nullptr, "%s",
               error->message);
      saved_count += saved != nullptr;
    }
  g_assert_cmpint (saved_count, >, 10);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/sample-types-and-layouts", test_sample_types_and_layouts);
  add_test ("/units", test_units);
  add_test ("/voids", test_voids);
  add_test ("/sparse-and-transparent",
            test_sparse_and_transparent_pixels_are_voids);
  add_test ("/orientations", test_orientations);
  add_test ("/truncated", test_truncated_file_is_refused);
  add_test ("/savers-refuse-misread-files", test_savers_refuse_misread_files);
  add_test ("/savers-write-the-numbers-or-refuse",
            test_savers_write_the_numbers_or_refuse);
  return run_tests_with_directory ();
}
