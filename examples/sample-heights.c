/* Renders terrain into memory, and prints the heights along one row.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl.h>

int
main (int argc, char **argv)
{
  gegl_init (&argc, &argv);
  if (!gegl_has_operation ("sharpe:fbm-terrain"))
    {
      g_printerr ("gegl-sharpe is not installed\n");
      return 1;
    }

  /* Numbers go through "...", so a real one needs its decimal point. */
  GeglNode *graph = gegl_node_new ();
  GeglNode *terrain
      = gegl_node_new_child (graph, "operation", "sharpe:fbm-terrain", "seed",
                             7, "scale", 300.0, nullptr);

  /* The terrain is endless: ask for any rectangle, in any order. */
  GeglRectangle row = { .x = 5000, .y = -200, .width = 8, .height = 1 };
  float heights[8];

  gegl_node_blit (terrain, 1.0, &row, babl_format ("Y' float"), heights,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  for (int x = 0; x < row.width; x++)
    g_print ("%.4f\n", heights[x]);

  g_object_unref (graph);
  gegl_exit ();
  return 0;
}
