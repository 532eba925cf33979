/* The cost of each feature, and speed by scale.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "sections.h"

static const char *const bases[]
    = { "sharpe:value", "sharpe:perlin", "sharpe:simplex", "sharpe:cellular",
        "sharpe:cellular variant=volume" };

#define BASIS_COLUMNS                                                          \
  "value | perlin | simplex | cellular | cellular volume "                     \
  "|\n|---|--:|--:|--:|--:|--:|\n"

/* Prints, per basis, the time with feature over the plain image's if reference
 * is RUNNER_GEGL, and otherwise the speed with it over FastNoise2's without. */
static void
print_row (const char *octaves, const char *feature, Runner reference)
{
  g_print ("| `%s`%s | ", feature,
           strcmp (octaves, ONE_OCTAVE) == 0 ? ", 1 octave" : "");
  for (gsize n = 0; n < G_N_ELEMENTS (bases); n++)
    {
      g_autofree char *plain = g_strconcat (bases[n], octaves, nullptr);
      g_autofree char *with_feature = g_strjoin (" ", plain, feature, nullptr);
      Entry entries[] = { { RUNNER_GEGL, with_feature, 1024, 1024, 1, NAN },
                          { reference, plain, 1024, 1024, 1, NAN } };

      if (!strstr (feature, "feature=") || strstr (bases[n], "cellular"))
        run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.1);

      double speedup = entries[0].speed / entries[1].speed;

      print_cell ("%.2fx", reference == RUNNER_GEGL ? 1 / speedup : speedup);
    }
  g_print ("\n");
}

void
bench_features (void)
{
  static const char *const features[]
      = { "tileable=true", "loop=4",    "map=normal",  "map=slope",
          "map=relief",    "map=color", "feature=edge" };

  g_print ("| Time over the plain image's | " BASIS_COLUMNS);
  for (gsize n = 0; n < G_N_ELEMENTS (features); n++)
    print_row (EIGHT_OCTAVES, features[n], RUNNER_GEGL);
  print_row (ONE_OCTAVE, "feature=edge", RUNNER_GEGL);
}

void
bench_warps (void)
{
  g_print ("| Speed over FastNoise2's plain 3D | " BASIS_COLUMNS);
  print_row (UNALIGNED_OCTAVES, "angle=23", RUNNER_PEER_3D);
  print_row (UNALIGNED_OCTAVES, "distortion=40", RUNNER_PEER_3D);
}

void
bench_scales (void)
{
  static const double scales[] = { 1, 1.4, 2, 2.8, 4, 5.6, 8, 16, 64, 4096 };

  g_print ("| Scale | " BASIS_COLUMNS);
  for (gsize s = 0; s < G_N_ELEMENTS (scales); s++)
    {
      g_print ("| %g | ", scales[s]);
      for (gsize n = 0; n < G_N_ELEMENTS (bases); n++)
        {
          g_autofree char *operation_spec = g_strdup_printf (
              "%s" ONE_OCTAVE " scale=%g", bases[n], scales[s]);
          Entry entries[]
              = { { RUNNER_GEGL, operation_spec, 1024, 1024, 1, 0 },
                  { RUNNER_PEER_3D, operation_spec, 1024, 1024, 1, 0 } };

          run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.05);
          g_print ("%.0f", entries[0].speed);
          print_cell (" (%.1fx)", entries[0].speed / entries[1].speed);
        }
      g_print ("\n");
    }
}
