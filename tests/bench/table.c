/* The headline figures, beside FastNoise2 and GEGL's own noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "sections.h"

static const struct
{
  const char *name;
  const char *operation_spec;
  const char
      *operation_spec_2d; /* where the 2D equivalent is another variant */
  const char *gegl[2];
} bases[] = {
  { "value", "sharpe:value", nullptr, { nullptr, nullptr } },
  { "perlin",
    "sharpe:perlin",
    nullptr,
    { "gegl:perlin-noise n=1", "gegl:perlin-noise n=8" } },
  { "simplex",
    "sharpe:simplex",
    nullptr,
    { "gegl:simplex-noise iterations=1", "gegl:simplex-noise iterations=8" } },
  { "cellular",
    "sharpe:cellular variant=volume",
    "sharpe:cellular variant=plane",
    { "gegl:cell-noise iterations=1", "gegl:cell-noise iterations=8" } },
};

void
bench_table (void)
{
  const int row_count = 2 * G_N_ELEMENTS (bases);
  double mean_3d = 1;
  double mean_2d = 1;

  g_print ("| Noise | Octaves | Mpx/s | FastNoise2 3D | Ratio | FastNoise2 2D "
           "| Ratio | GEGL's own |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|\n");
  for (int row = 0; row < row_count; row++)
    {
      const char *octaves = row % 2 ? EIGHT_OCTAVES : ONE_OCTAVE;
      const char *basis_2d = bases[row / 2].operation_spec_2d;
      g_autofree char *operation_spec
          = g_strconcat (bases[row / 2].operation_spec, octaves, nullptr);
      g_autofree char *spec_2d
          = basis_2d ? g_strconcat (basis_2d, octaves, nullptr) : nullptr;
      /* GEGL's own is slow, so it renders a smaller image. */
      Entry entries[]
          = { ENTRY (RUNNER_GEGL, operation_spec),
              ENTRY (RUNNER_PEER_3D, operation_spec),
              ENTRY (RUNNER_PEER_2D, operation_spec),
              ENTRY (RUNNER_GEGL, spec_2d),
              { RUNNER_GEGL, bases[row / 2].gegl[row % 2], 512, 256, 1, 0 } };

      run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.3);

      double ratio_3d = entries[0].speed / entries[1].speed;
      double ratio_2d = entries[spec_2d ? 3 : 0].speed / entries[2].speed;

      g_print ("| %s | %d | %.0f | ", bases[row / 2].name, row % 2 ? 8 : 1,
               entries[0].speed);
      print_cell ("%.1f", entries[1].speed);
      print_cell ("%.1fx", ratio_3d);
      print_cell ("%.1f", entries[2].speed);
      print_cell ("%.1fx", ratio_2d);
      print_cell ("%.1f", entries[4].speed);
      g_print ("\n");
      mean_3d *= pow (ratio_3d, 1.0 / row_count);
      mean_2d *= pow (ratio_2d, 1.0 / row_count);
    }
  g_print ("| geometric mean | | | | ");
  print_cell ("%.1fx", mean_3d);
  g_print ("| ");
  print_cell ("%.1fx", mean_2d);
  g_print ("|\n");
}

void
bench_terrain (void)
{
  static const char *const settings[] = { "basis=perlin fractal=iq",
                                          "basis=perlin fractal=swiss",
                                          "basis=perlin fractal=jordan",
                                          "basis=simplex fractal=iq",
                                          "basis=simplex fractal=swiss",
                                          "basis=simplex fractal=jordan",
                                          nullptr };

  g_print ("| Terrain | Mpx/s | FastNoise2 3D Perlin fBm | Ratio "
           "|\n|---|--:|--:|--:|\n");
  for (gsize n = 0; n < G_N_ELEMENTS (settings); n++)
    {
      g_autofree char *operation_spec = g_strconcat (
          "sharpe:fbm-terrain ", settings[n] ? settings[n] : "",
          settings[n] ? " erosion=0" UNALIGNED_OCTAVES : "", nullptr);
      Entry entries[]
          = { ENTRY (RUNNER_GEGL, operation_spec),
              ENTRY (RUNNER_PEER_3D, "sharpe:perlin" UNALIGNED_OCTAVES) };

      run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.3);
      g_print ("| %s | %.1f | ",
               settings[n] ? settings[n] : "defaults, with erosion",
               entries[0].speed);
      print_cell ("%.1f", entries[1].speed);
      print_cell ("%.2fx", entries[0].speed / entries[1].speed);
      g_print ("\n");
    }
}

void
bench_fill (void)
{
  g_print ("| One octave | Mpx/s | Time over a constant's, in new tiles | In "
           "existing tiles |\n|---|--:|--:|--:|\n");
  for (gsize n = 0; n < G_N_ELEMENTS (bases); n++)
    {
      g_autofree char *operation_spec
          = g_strconcat (bases[n].operation_spec, ONE_OCTAVE, nullptr);
      Entry entries[] = { ENTRY (RUNNER_GEGL, operation_spec),
                          ENTRY (RUNNER_FILL_NEW, operation_spec),
                          ENTRY (RUNNER_FILL, operation_spec) };

      run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.15);
      g_print ("| %s | %.0f | %.2fx | %.2fx |\n", bases[n].name,
               entries[0].speed, entries[1].speed / entries[0].speed,
               entries[2].speed / entries[0].speed);
    }
}
