/* Runs the fuzz target on seeded mutations of valid files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "files.h"
#include "fuzz-target.h"
#include "tiff-writer.h"

#define LITERAL(text) g_bytes_new_static (text, sizeof (text) - 1)

static GBytes *
make_tiff (TiffSpec spec)
{
  double samples[4 * 20 * 9];

  for (gsize n = 0; n < G_N_ELEMENTS (samples); n++)
    samples[n] = random_int (1, 120);
  spec.width = 20;
  spec.height = 9;
  write_tiff (get_path ("seed.tif"), spec, samples);
  return read_file (get_path ("seed.tif"));
}

static void
run_mutation (GBytes *seed)
{
  static constexpr guint8 extremes[] = { 0, 1, 2, 3, 16, 127, 128, 255, '9' };
  int size = (int)g_bytes_get_size (seed);

  if (random_int (0, 7) == 0)
    size = random_int (1, size);

  /* An exact allocation lets the sanitizers see a read past the end. */
  g_autofree guint8 *data = g_memdup2 (g_bytes_get_data (seed, nullptr), size);

  /* libtiff writes the tags last. */
  for (int n = random_int (1, 4); n > 0; n--)
    data[random_int (random_int (0, 3) ? MAX (size - 250, 0) : 0, size - 1)]
        = random_int (0, 1) ? extremes[random_int (0, sizeof extremes - 1)]
                            : random_int (0, 255);
  LLVMFuzzerTestOneInput (data, size);
}

static void
test_mutated_files (void)
{
  GBytes *seeds[] = {
    make_tiff ((TiffSpec){
        .sample_format = SAMPLEFORMAT_INT, .bit_count = 16, .no_data = "7" }),
    make_tiff ((TiffSpec){ .sample_format = SAMPLEFORMAT_UINT,
                           .bit_count = 12,
                           .band_count = 2,
                           .is_separate = true,
                           .has_alpha = true,
                           .orientation = 6 }),
    make_tiff ((TiffSpec){ .sample_format = SAMPLEFORMAT_IEEEFP,
                           .bit_count = 32,
                           .tile_side = 16,
                           .compression = COMPRESSION_LZW,
                           .mode = "wb8",
                           .metadata = "sample=\"0\" role=\"scale\">2" }),
    make_tiff ((TiffSpec){ .sample_format = SAMPLEFORMAT_UINT,
                           .bit_count = 8,
                           .band_count = 4,
                           .is_rgb = true,
                           .has_alpha = true }),
    LITERAL ("\x93NUMPY\1\0\x3a\0{'descr':'<f2','fortran_order':True,'shape':("
             "2, 3, 3),}   "
             "aAbBcCdDeEfFgGhHiIjJkKlLmMnNoOpPqQrR"),
    LITERAL ("\xff\xd8\xff\xe0\0\4ab\xff\xda\0\2data\xff\xd9"),
    LITERAL (
        "GIF89a\1\0\1\0\x80\0\0rgbrgb!\xf9\1a\0,\0\0\0\0\1\0\1\0\0\2\2ab\0;"),
    LITERAL ("P2 # comment\n2 2 255 1 2 3 4"),
    LITERAL ("P6 1 1 65535 rrggbb"),
  };
  int count = get_case_count (600);

  for (gsize n = 0; n < G_N_ELEMENTS (seeds); n++)
    {
      for (int i = 0; i < count; i++)
        run_mutation (seeds[n]);
      g_bytes_unref (seeds[n]);
    }

  /* Otherwise the mutations would never get past the headers. */
  g_assert_cmpint (get_accepted_count (), >, count / 2);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/mutated-files", test_mutated_files);
  return run_tests_with_directory ();
}
