/* Times what the module adds to GEGL's start.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 *
 *   start DIRECTORY    with the module in DIRECTORY, and not on GEGL_PATH
 */

#include <gegl.h>

int
main (int argc, char **argv)
{
  gint64 start_time = g_get_monotonic_time ();

  gegl_init (nullptr, nullptr);
  if (argc != 2 || gegl_has_operation ("sharpe:perlin"))
    g_error ("Pass the module's directory, which must not be on GEGL_PATH");

  gint64 init_time = g_get_monotonic_time ();

  gegl_load_module_directory (argv[1]);
  if (!gegl_has_operation ("sharpe:perlin"))
    g_error ("No module in %s", argv[1]);
  g_print ("GEGL starts in %.1f ms, and the module adds %.1f ms.\n",
           1e-3 * (init_time - start_time),
           1e-3 * (g_get_monotonic_time () - init_time));
  gegl_exit ();
  return 0;
}
