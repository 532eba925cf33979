/* Times noise on a sphere against FastNoise2 at the same positions.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "interleaved.h"
#include "operation-specs.h"

int
main (void)
{
  gegl_init (nullptr, nullptr);
  g_print ("| Equirectangular, 8 octaves | Mpx/s | FastNoise2 | Ratio "
           "|\n|---|--:|--:|--:|\n");
  foreach (noise, LIST ("sharpe:value", "sharpe:perlin", "sharpe:simplex",
                        "sharpe:cellular"))
    foreach (scale, LIST ("scale=400", "scale=256", "scale=150"))
      {
        g_autofree char *operation_spec
            = g_strdup_printf ("%s %s projection=equirectangular width=2048 "
                               "octaves=8 antialias=false",
                               noise, scale);
        Entry entries[]
            = { { RUNNER_GEGL, operation_spec, 2048, 1024, 1, 0 },
                { RUNNER_PEER_3D, operation_spec, 2048, 1024, 1, 0 } };

        run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.1);
        g_print ("| `%s %s` | ", noise, scale);
        print_cell ("%.1f", entries[0].speed);
        print_cell ("%.1f", entries[1].speed);
        print_cell ("%.2fx", entries[0].speed / entries[1].speed);
        g_print ("\n");
      }
  gegl_exit ();
  return 0;
}
