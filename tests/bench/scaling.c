/* How speed follows the image's size and the number of threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "sections.h"

static const char *const operation_specs[]
    = { "sharpe:perlin" ONE_OCTAVE, "sharpe:perlin" EIGHT_OCTAVES,
        "sharpe:simplex" EIGHT_OCTAVES, "sharpe:cellular" EIGHT_OCTAVES,
        "sharpe:fbm-terrain" };

#define OPERATION_COLUMNS                                                      \
  "perlin, 1 octave | perlin | simplex | cellular | default terrain "          \
  "|\n|---|--:|--:|--:|--:|--:|\n"

void
bench_sizes (void)
{
  static const int sides[] = { 64, 256, 1024, 4096, 10240 };

  g_print ("| Mpx/s | " OPERATION_COLUMNS);
  for (gsize s = 0; s < G_N_ELEMENTS (sides); s++)
    {
      g_print ("| %d x %d | ", sides[s], sides[s]);
      for (gsize n = 0; n < G_N_ELEMENTS (operation_specs); n++)
        {
          Entry entry
              = { RUNNER_GEGL, operation_specs[n], sides[s], sides[s], 1, 0 };

          run_interleaved_benchmark (&entry, 1, 0.1);
          print_cell ("%.0f", entry.speed);
        }
      g_print ("\n");
    }
}

void
bench_threads (void)
{
  Entry entries[G_N_ELEMENTS (operation_specs)][8];
  int count = MIN (8, (int)g_bit_storage (g_get_num_processors ()));

  for (gsize n = 0; n < G_N_ELEMENTS (operation_specs); n++)
    {
      for (int row = 0; row < count; row++)
        entries[n][row] = (Entry){ RUNNER_GEGL, operation_specs[n], 2048,
                                   2048,        1 << row,           0 };
      run_interleaved_benchmark (entries[n], count, 0.4);
    }
  g_print ("| Threads | " OPERATION_COLUMNS);
  for (int row = 0; row < count; row++)
    {
      g_print ("| %d | ", 1 << row);
      for (gsize n = 0; n < G_N_ELEMENTS (operation_specs); n++)
        g_print ("%.0f (%.2fx) | ", entries[n][row].speed,
                 entries[n][row].speed / entries[n][0].speed);
      g_print ("\n");
    }
}
