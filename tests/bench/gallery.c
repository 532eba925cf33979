/* The time of whole graphs, beside that of another build of the module.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "image.h"
#include "sections.h"

constexpr int ROUND_COUNT = 3;
constexpr int SIDE = 2048;
constexpr int CHUNK_HEIGHT = 128; /* a row of tiles */

#define WOOD_WARP " distortion=4 distortion-scale=90 seed=1"
#define MUD_PLATES                                                             \
  "sharpe:cellular feature=edge scale=110 smoothness=0.05 distortion=4 "       \
  "distortion-scale=36"
#define STONES                                                                 \
  "sharpe:cellular scale=72 jitter=0.8 smoothness=0.35 distortion=2 "          \
  "distortion-scale=30"

/* The gallery of version 1.0, which every version can render. */
static const struct
{
  const char *name;
  const char *chain;
} images[] = {
  { "island", "sharpe:fbm-terrain map=color island=1 sea-level=0.28 scale=190 "
              "depth=90 seed=4" },
  { "mountains", "sharpe:fbm-terrain map=color sea-level=0.3 snow-line=0.5 "
                 "scale=450 depth=200 seed=12" },
  { "terraces", "sharpe:fbm-terrain map=color terraces=14 "
                "terrace-sharpness=0.7 island=0.7 sea-level=0.3 snow-line=1.5 "
                "erosion=0.1 persistence=0.42 scale=300 depth=70 seed=2" },
  { "clouds", "sharpe:simplex map=color ramp=clouds fractal=billow scale=260 "
              "stretch=1.5 persistence=0.55 amplitude=1.1 bias=0.06 seed=3" },
  { "nebula",
    "sharpe:simplex map=color low-color=#000004 mid-color=#1c0f38 "
    "high-color=#ffb080 scale=380 persistence=0.62 distortion=24 "
    "distortion-scale=170 amplitude=1.6 bias=-0.06 seed=4 gegl:screen aux=[ "
    "sharpe:perlin map=color low-color=#000000 mid-color=#01060c "
    "high-color=#3fb4d8 fractal=ridged scale=300 persistence=0.6 distortion=30 "
    "bias=-0.05 seed=9 ] gegl:screen aux=[ sharpe:cellular variant=volume "
    "scale=9 amplitude=-8 bias=-3.35 ]" },
  { "caustics", "sharpe:cellular map=color ramp=water feature=edge scale=95 "
                "smoothness=0.2 octaves=2 persistence=0.55 distortion=20 "
                "distortion-scale=90 amplitude=-1.3 bias=-0.22 seed=2" },
  { "marble", "sharpe:simplex map=color ramp=marble fractal=ridged scale=250 "
              "stretch=2.4 angle=35 persistence=0.6 distortion=14 "
              "distortion-scale=130 amplitude=1.25 bias=-0.02 seed=5" },
  { "wood",
    "sharpe:cellular map=color ramp=wood scale=200 stretch=5 smoothness=0.3 "
    "octaves=3 persistence=0.12 lacunarity=3 amplitude=1.25 bias=0.14" WOOD_WARP
    " gegl:multiply aux=[ sharpe:perlin scale=2.5 stretch=30 octaves=2 "
    "amplitude=0.5 bias=0.45" WOOD_WARP " ]" },
  { "mud", MUD_PLATES
    " map=color ramp=clay amplitude=5 bias=2 gegl:multiply aux=[ " MUD_PLATES
    " map=relief amplitude=9 bias=3.9 depth=4 light-elevation=60 ] "
    "gegl:multiply aux=[ sharpe:cellular feature=edge scale=46 distortion=4 "
    "distortion-scale=20 amplitude=8 bias=4.15 seed=2 ] gegl:multiply aux=[ "
    "sharpe:perlin map=relief scale=60 persistence=0.7 depth=7 "
    "light-elevation=65 ]" },
  { "cobbles",
    STONES " feature=cell map=color ramp=stone bias=0.2 crack-width=3 "
           "crack-color=#2b2720 gegl:multiply aux=[ " STONES
           " feature=edge map=relief depth=14 amplitude=1.5 bias=0.25 "
           "light-elevation=55 ] gegl:multiply aux=[ sharpe:perlin map=relief "
           "scale=24 persistence=0.7 depth=5 light-elevation=65 ] "
           "gegl:exposure exposure=0.8" },
  { "lava", "sharpe:cellular map=color ramp=fire feature=edge scale=130 "
            "octaves=4 persistence=0.35 distortion=9 distortion-scale=50 "
            "amplitude=-2.4 bias=-0.78 gegl:screen aux=[ sharpe:cellular "
            "map=relief feature=f2-f1 scale=65 octaves=5 depth=20 "
            "light-elevation=20 gegl:multiply value=0.1 ]" },
  { "rock", "sharpe:cellular map=normal tileable=true feature=f2-f1 scale=170 "
            "octaves=6 persistence=0.4 depth=60" },
};

/* Returns the seconds that one thread takes to render chain into a buffer. */
static double
time_chain (const char *chain)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GError) error = nullptr;
  GeglNode *start = gegl_node_create_child (graph, "gegl:nop");
  GeglNode *end = gegl_node_create_child (graph, "gegl:nop");

  gegl_create_chain (chain, start, end, 0, SIDE, nullptr, &error);
  g_assert_no_error (error);
  g_object_set (gegl_config (), "threads", 1, nullptr);

  /* This also prepares the graph, which determines its format. */
  gegl_node_get_bounding_box (end);

  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&AREA (0, 0, SIDE, SIDE), get_output_format (end));
  /* The first pass takes the new buffer's page faults, and babl's setup. */
  double seconds = INFINITY;

  for (int pass = 0; pass < 2; pass++)
    {
      gint64 start_time = g_get_monotonic_time ();

      for (int y = 0; y < SIDE; y += CHUNK_HEIGHT)
        gegl_node_blit_buffer (end, buffer, &AREA (0, y, SIDE, CHUNK_HEIGHT), 0,
                               GEGL_ABYSS_NONE);
      seconds = fmin (seconds,
                      (double)(g_get_monotonic_time () - start_time) * 1e-6);
    }
  return seconds;
}

void
print_gallery_time (const char *name)
{
  for (gsize n = 0; n < G_N_ELEMENTS (images); n++)
    if (g_str_equal (images[n].name, name))
      {
        g_print ("%.0f\n", time_chain (images[n].chain) * 1e6);
      }
}

/* Returns the milliseconds that image number index takes in a new process. One
 * process cannot load two builds of the module. */
static double
time_in_subprocess (gsize index, const char *gegl_path)
{
  g_auto (GStrv) environment
      = g_environ_setenv (g_get_environ (), "GEGL_PATH", gegl_path, TRUE);
  const char *argv[]
      = { program_path, GALLERY_OPTION, images[index].name, nullptr };
  g_autofree char *output = nullptr;
  g_autoptr (GError) error = nullptr;
  int status = 0;

  if (g_spawn_sync (nullptr, (char **)argv, environment, G_SPAWN_SEARCH_PATH,
                    nullptr, nullptr, &output, nullptr, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  return g_ascii_strtod (output, nullptr) * 1e-3;
}

void
bench_gallery (void)
{
  const char *gegl_path[]
      = { g_getenv ("GEGL_PATH"), g_getenv ("SHARPE_REFERENCE_GEGL_PATH") };
  double mean_ratio = 1;

  g_print ("| Image | Milliseconds | Reference build | Speedup |\n"
           "|---|--:|--:|--:|\n");
  for (gsize n = 0; n < G_N_ELEMENTS (images); n++)
    {
      double time[2] = { NAN, NAN };

      for (int round = 0; round < ROUND_COUNT; round++)
        for (int build = 0; build < 2; build++)
          if (gegl_path[build] != nullptr)
            time[build]
                = fmin (time[build], time_in_subprocess (n, gegl_path[build]));
      g_print ("| %s | ", images[n].name);
      print_cell ("%.0f", time[0]);
      print_cell ("%.0f", time[1]);
      print_cell ("%.2fx", time[1] / time[0]);
      g_print ("\n");
      mean_ratio *= pow (time[1] / time[0], 1.0 / G_N_ELEMENTS (images));
    }
  g_print ("| geometric mean | | | ");
  print_cell ("%.2fx", mean_ratio);
  g_print ("\n");
}
