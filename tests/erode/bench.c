/* Measures sharpe:erode and sharpe:mesh-save, beside WhiteboxTools.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gstdio.h>
#include <sys/resource.h>

#include "../shade/whitebox.h"
#include "fixture.h"

/* Returns a node in graph that holds noise without a sea, which is the slowest
 * input to erode. */
static GeglNode *
create_noise_source (GeglNode *graph, int side)
{
  g_autoptr (Image) noise = create_input (INPUT_NOISE, side, side);

  return create_source (graph, noise, "Y' float");
}

/* Returns the seconds in which node renders into a new buffer. */
static double
time_render (GeglNode *node)
{
  g_autoptr (GeglBuffer) output = nullptr;
  g_autoptr (GeglNode) sink = gegl_node_new_child (
      nullptr, "operation", "gegl:buffer-sink", "buffer", &output, nullptr);
  g_autoptr (GTimer) timer = g_timer_new ();

  gegl_node_link (node, sink);
  gegl_node_process (sink);
  return g_timer_elapsed (timer, nullptr);
}

/* Prints the best of run_count times, and returns it. */
static double
measure_erosion (int side, int run_count)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = create_node (graph, "sharpe:erode");
  double seconds = INFINITY;
  struct rusage usage;

  gegl_node_link (create_noise_source (graph, side), node);
  for (int run = 0; run < run_count; run++)
    {
      gegl_node_set (node, "seed", run, nullptr);
      seconds = fmin (seconds, time_render (node));
    }
  getrusage (RUSAGE_SELF, &usage);
  gegl_node_set (node, "strength", 0.5, nullptr);
  g_print ("erode %5d px: %5.0f ms, %5.1f ns per pixel, peak %4ld MiB; "
           "a new strength %4.0f ms\n",
           side, 1e3 * seconds, 1e9 * seconds / side / side,
           usage.ru_maxrss / 1024, 1e3 * time_render (node));
  return seconds;
}

static void
compare_with_whitebox (int side)
{
  g_autoptr (Image) noise = create_input (INPUT_NOISE, side, side);
  char *directory = save_for_whitebox (noise, side / 10.0);
  double fill_seconds = time_whitebox (
      directory,
      "-r=FillDepressions --dem=heights.flt -o=fill.flt --fix_flats");
  double accumulation_seconds = time_whitebox (
      directory, "-r=D8FlowAccumulation -i=fill.flt -o=area.flt");
  double peer_seconds = fill_seconds + accumulation_seconds;

  remove_whitebox_directory (directory);
  g_print ("WhiteboxTools fill and accumulation: %.0f ms, %.2f times as long\n",
           1e3 * peer_seconds, peer_seconds / measure_erosion (side, 3));
}

static void
measure_mesh (int side)
{
  g_autoptr (Image) noise = create_input (INPUT_NOISE, side, side);
  g_autoptr (Image) eroded = erode (noise, "seed=0");
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autofree char *path = nullptr;
  GeglNode *saver = create_node (graph, "sharpe:mesh-save");
  GStatBuf status = {};

  g_close (g_file_open_tmp ("sharpe-XXXXXX.glb", &path, nullptr), nullptr);
  gegl_node_set (saver, "path", path, nullptr);
  gegl_node_link (create_source (graph, eroded, "Y' float"), saver);

  g_autoptr (GTimer) timer = g_timer_new ();

  gegl_node_process (saver);
  g_timer_stop (timer);
  g_stat (path, &status);
  g_unlink (path);
  g_print ("mesh-save %d px: %.0f ms, %.1f MB\n", side,
           1e3 * g_timer_elapsed (timer, nullptr), status.st_size / 1e6);
}

/* Takes pairs of a section (size, peer or mesh) and a side in pixels. The peak
 * memory is the process's, so sides should ascend. */
int
main (int argc, char **argv)
{
  gegl_init (&argc, &argv);
  for (char **pair = argv + 1; pair[0] != nullptr && pair[1] != nullptr;
       pair += 2)
    {
      int side = (int)g_ascii_strtoll (pair[1], nullptr, 10);

      if (g_str_equal (pair[0], "peer"))
        compare_with_whitebox (side);
      else if (g_str_equal (pair[0], "mesh"))
        measure_mesh (side);
      else
        measure_erosion (side, side <= 2049 ? 3 : 1);
    }
  gegl_exit ();
  return 0;
}
