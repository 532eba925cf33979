/* Measures the time and memory of sharpe:shade, beside WhiteboxTools.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <sys/resource.h>

#include "whitebox.h"

/* Returns eroded land without a sea, which is the slowest to shade. */
static GeglBuffer *
create_input (int side, const char *format)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autofree char *spec = g_strdup_printf (
      "sharpe:perlin width=%d height=%d scale=%d", side, side, side / 3);
  GeglNode *erode = create_node (graph, "sharpe:erode");
  GeglBuffer *buffer
      = gegl_buffer_new (&AREA (0, 0, side, side), babl_format (format));

  gegl_node_link (create_node (graph, spec), erode);
  gegl_node_blit_buffer (erode, buffer, nullptr, 0, GEGL_ABYSS_NONE);
  return buffer;
}

static double
time_sink (GeglNode *sink)
{
  g_autoptr (GeglBuffer) output = nullptr;
  gint64 start = g_get_monotonic_time ();

  gegl_node_set (sink, "buffer", &output, nullptr);
  gegl_node_process (sink);
  return (g_get_monotonic_time () - start) * 1e-6;
}

/* Returns the best time of a new node, from buffer to buffer. With a change,
 * that of rendering again after it. */
static double
time_shade (GeglBuffer *input, const char *settings, const char *change,
            int run_count)
{
  double best = INFINITY;

  for (int run = 0; run < run_count; run++)
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *source = create_node (graph, "gegl:buffer-source");
      GeglNode *shade = create_node (graph, "sharpe:shade");
      GeglNode *sink = create_node (graph, "gegl:buffer-sink");

      gegl_node_set (source, "buffer", input, nullptr);
      set_properties (shade, settings);
      gegl_node_link_many (source, shade, sink, nullptr);
      if (change != nullptr)
        {
          time_sink (sink);
          set_properties (shade, change);
        }
      best = fmin (best, time_sink (sink));
    }
  return best;
}

static void
print_row (const char *name, double seconds)
{
  g_print ("| %-40s | %7.0f |\n", name, 1000 * seconds);
}

static void
measure_maps (int side)
{
  g_autoptr (GeglBuffer) input = create_input (side, "Y' float");
  g_autoptr (GeglBuffer) bytes = create_input (side, "Y' u8");

  g_print ("\n| %d x %d | ms |\n|---|--:|\n", side, side);
  foreach (settings,
           LIST ("map=color", "map=shadow", "map=occlusion", "map=normal",
                 "map=flow", "map=splat", "map=perspective", "palette=atlas",
                 "projection=equirectangular"))
    print_row (settings, time_shade (input, settings, nullptr, 2));
  print_row ("color, from 8 bits", time_shade (bytes, "map=color", nullptr, 2));
  print_row ("color, after moving the light",
             time_shade (input, "map=color", "light-angle=20", 2));
}

static void
measure_peer (int side)
{
  g_autoptr (GeglBuffer) input = create_input (side, "Y' float");
  g_autoptr (Image) heights = image_new ("heights", AREA (0, 0, side, side), 1);

  gegl_buffer_get (input, nullptr, 1, nullptr, heights->values,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

  char *directory = save_for_whitebox (heights, side / 10.0);
  double routing
      = time_whitebox (directory, "-r=FillDepressions --dem=heights.flt "
                                  "-o=filled.flt --fix_flats")
        + time_whitebox (directory,
                         "-r=D8FlowAccumulation -i=filled.flt -o=flow.flt");
  double horizon = time_whitebox (
      directory, "-r=HorizonAngle --dem=heights.flt "
                 "-o=horizon.flt --azimuth=315 --max_dist=500");
  double color = time_shade (input, "map=color", nullptr, 3);
  double shadow = time_shade (input, "map=shadow", nullptr, 3);

  remove_whitebox_directory (directory);
  g_print ("\n| %d x %d | ms |\n|---|--:|\n", side, side);
  print_row ("WhiteboxTools, fill and accumulate", routing);
  print_row ("map=color", color);
  print_row ("WhiteboxTools, horizon angles", horizon);
  print_row ("map=shadow", shadow);
  g_print ("\ncolor is %.1f times as fast, and shadow %.0f times.\n",
           routing / color, horizon / shadow);
}

/* The peak is the process's, with both buffers and the making of the input, so
 * sizes must ascend. */
static void
measure_size (int side)
{
  g_autoptr (GeglBuffer) input = create_input (side, "Y' float");
  double seconds = time_shade (input, "map=color", nullptr, 1);
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  g_print ("color at %d x %d: %.0f ms, %.1f ns a pixel, peak memory %ld MB\n",
           side, side, 1000 * seconds, 1e9 * seconds / side / side,
           usage.ru_maxrss * 1024 / 1000000);
}

/* Takes pairs of a section (size, maps or peer) and a side in pixels. */
int
main (int argc, char **argv)
{
  gegl_init (&argc, &argv);
  /* Swapped tiles would cost time, and hide from the peak memory. */
  g_object_set (gegl_config (), "tile-cache-size", (guint64)8 << 30, nullptr);
  for (int n = 1; n + 1 < argc; n += 2)
    {
      int side = (int)g_ascii_strtoll (argv[n + 1], nullptr, 10);

      if (g_str_equal (argv[n], "size"))
        measure_size (side);
      else if (g_str_equal (argv[n], "maps"))
        measure_maps (side);
      else
        measure_peer (side);
    }
  gegl_exit ();
  return 0;
}
