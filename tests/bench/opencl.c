/* Times the OpenCL device beside the CPU and beside GEGL's own noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 *
 *   GEGL_USE_OPENCL=yes [GEGL_THREADS=N] opencl [builds|speed|choice]
 */

#include <gegl-plugin.h>
#include <stdio.h>

#include "support.h"

#define OCTAVES " octaves=8 scale=256 z=0.3 antialias=false"
#define MAX_ROUND_COUNT 101

/* How the back end is selected. */
typedef enum
{
  CPU,
  DEVICE,
  AUTOMATIC,
  MODE_COUNT
} Mode;

static const struct
{
  const char *name;
  const char *operation_spec;
  const char *gegl_spec;
} cases[] = {
  { "perlin, 1 octave", "sharpe:perlin octaves=1", nullptr },
  { "perlin", "sharpe:perlin" OCTAVES, nullptr },
  { "perlin, normal map", "sharpe:perlin map=normal" OCTAVES, nullptr },
  { "value, rotated", "sharpe:value angle=30" OCTAVES, nullptr },
  { "simplex", "sharpe:simplex" OCTAVES, "gegl:simplex-noise iterations=8" },
  { "cellular", "sharpe:cellular" OCTAVES, "gegl:cell-noise iterations=8" },
  { "cellular, 1 octave", "sharpe:cellular octaves=1", nullptr },
  { "cellular volume", "sharpe:cellular variant=volume" OCTAVES,
    "gegl:cell-noise iterations=8" },
  { "cellular edge", "sharpe:cellular feature=edge" OCTAVES, nullptr },
  { "swiss", "sharpe:fbm-terrain fractal=swiss erosion=0" OCTAVES, nullptr },
  { "eroded terrain", "sharpe:fbm-terrain", nullptr },
  { "landscape", "sharpe:fbm-terrain map=color", nullptr },
};

static bool has_used_device;

static void
record_backend (const char *, GLogLevelFlags, const char *message, gpointer)
{
  if (strstr (message, "rendered by") != nullptr)
    has_used_device = g_str_has_suffix (message, "opencl");
}

/* Returns the seconds that it takes to render into a new buffer. */
static double
time_render (GeglNode *node, Mode mode, int side)
{
  GeglRectangle area = { 0, 0, side, side };
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&area, get_output_format (node));

  g_object_set (gegl_config (), "use-opencl", mode != CPU, nullptr);
  g_setenv ("SHARPE_BACKEND", mode == DEVICE ? "opencl" : "", TRUE);

  gint64 start = g_get_monotonic_time ();

  gegl_node_blit_buffer (node, buffer, &area, 0, GEGL_ABYSS_NONE);

  double seconds = (g_get_monotonic_time () - start) * 1e-6;

  if (mode == DEVICE && !has_used_device)
    g_error ("The device did not render");
  return seconds;
}

static int
compare_doubles (const void *a, const void *b)
{
  double difference = *(const double *)a - *(const double *)b;

  return (difference > 0) - (difference < 0);
}

/* Sets the median time of each enabled mode, from interleaved rounds that last
 * about seconds in total. A warm-up render precedes each timed one. */
static void
time_modes (GeglNode *node, const bool is_enabled[MODE_COUNT], int side,
            double seconds, double median[MODE_COUNT])
{
  double times[MODE_COUNT][MAX_ROUND_COUNT] = { 0 };
  int round_count = 0;

  for (; round_count < 3 || (seconds > 0 && round_count < MAX_ROUND_COUNT);
       round_count++)
    for (Mode mode = CPU; mode < MODE_COUNT; mode++)
      if (is_enabled[mode])
        {
          seconds -= time_render (node, mode, side);
          seconds -= times[mode][round_count] = time_render (node, mode, side);
        }
  for (Mode mode = CPU; mode < MODE_COUNT; mode++)
    {
      qsort (times[mode], round_count, sizeof (double), compare_doubles);
      median[mode] = times[mode][round_count / 2];
    }
}

static void
print_builds (void)
{
  printf ("\n| First 64 x 64 render | Seconds |\n|---|--:|\n");
  foreach (operation_spec,
           LIST ("sharpe:perlin", "sharpe:perlin variant=surflet",
                 "sharpe:simplex", "sharpe:value", "sharpe:cellular"))
    {
      g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);

      printf ("| %s | %.2f |\n", operation_spec,
              time_render (node, DEVICE, 64));
    }
}

static void
print_speeds (void)
{
  const int side = 4096;
  const double megapixels = 1e-6 * side * side;

  printf ("\n| %d x %d, Mpx/s | CPU | Device | GEGL's own | Device over "
          "GEGL's |\n|---|--:|--:|--:|--:|\n",
          side, side);
  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autoptr (GeglNode) node
          = create_node (nullptr, cases[n].operation_spec);
      double own_times[MODE_COUNT];
      double gegl_times[MODE_COUNT];

      time_modes (node, (bool[MODE_COUNT]){ [CPU] = true, [DEVICE] = true },
                  side, 0.5, own_times);
      printf ("| %s | %.0f | %.0f |", cases[n].name,
              megapixels / own_times[CPU], megapixels / own_times[DEVICE]);
      if (cases[n].gegl_spec == nullptr)
        {
          printf (" | |\n");
          continue;
        }

      g_autoptr (GeglNode) gegl_node
          = create_node (nullptr, cases[n].gegl_spec);

      time_modes (gegl_node, (bool[MODE_COUNT]){ [AUTOMATIC] = true }, side,
                  0.3, gegl_times);
      printf (" %.0f | %.1f |\n", megapixels / gegl_times[AUTOMATIC],
              gegl_times[AUTOMATIC] / own_times[DEVICE]);
    }
}

static void
print_choices (void)
{
  printf ("\nSpeed with OpenCL on over speed with it off, by side; * where the "
          "device was chosen.\nIn brackets, with the device forced.\n\n"
          "| | 2048 | 1024 | 512 | 256 | 128 |\n|---|--:|--:|--:|--:|--:|\n");
  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autoptr (GeglNode) node
          = create_node (nullptr, cases[n].operation_spec);

      printf ("| %s |", cases[n].name);
      for (int side = 2048; side >= 128; side /= 2)
        {
          double forced[MODE_COUNT];
          double time[MODE_COUNT];

          /* This also leaves time for the calibration. */
          time_modes (node,
                      (bool[MODE_COUNT]){ [DEVICE] = true, [AUTOMATIC] = true },
                      side, 0.08, forced);
          time_modes (node,
                      (bool[MODE_COUNT]){ [CPU] = true, [AUTOMATIC] = true },
                      side, 0.2, time);
          printf (" %.2f%s (%.2f) |", time[CPU] / time[AUTOMATIC],
                  has_used_device ? "*" : "", time[CPU] / forced[DEVICE]);
        }
      printf ("\n");
    }
}

static void
print_machine (void)
{
  char name[256] = "";
  int threads = 0;

  gegl_clGetDeviceInfo (gegl_cl_get_device (), CL_DEVICE_NAME, sizeof name - 1,
                        name, nullptr);
  g_object_get (gegl_config (), "threads", &threads, nullptr);
  printf ("%s, %d threads\n", name, threads);
}

int
main (int argc, char **argv)
{
  const char *section = argc > 1 ? argv[1] : nullptr;

  gegl_init (nullptr, nullptr);
  if (gegl_cl_get_context () == nullptr)
    {
      g_printerr ("No OpenCL device. Set GEGL_USE_OPENCL=yes, or =cpu.\n");
      return 77; /* skipped */
    }
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, record_backend, nullptr);
  print_machine ();
  if (section == nullptr || g_str_equal (section, "builds"))
    print_builds ();
  if (section == nullptr || g_str_equal (section, "speed"))
    print_speeds ();
  if (section == nullptr || g_str_equal (section, "choice"))
    print_choices ();
  gegl_exit ();
  return 0;
}
