/* sharpe:shade's rivers, lakes and sea.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/heightfield/scene.h"
#include "fixture.h"

/* Sets the pixels of mask over threshold that are 8-connected to (x, y) to -1,
 * and returns their bounding box. */
static GeglRectangle
erase_component (Image *mask, int x, int y, float threshold)
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (GeglRectangle));
  GeglRectangle bounds = AREA (x, y, 1, 1);

  g_array_append_val (queue, bounds);
  for (guint index = 0; index < queue->len; index++)
    for (int n = 0; n < 9; n++)
      {
        GeglRectangle point = g_array_index (queue, GeglRectangle, index);

        point.x += n % 3 - 1;
        point.y += n / 3 - 1;
        if (gegl_rectangle_contains (&mask->area, &point)
            && *pixel (mask, point.x, point.y) > threshold)
          {
            *pixel (mask, point.x, point.y) = -1;
            gegl_rectangle_bounding_box (&bounds, &bounds, &point);
            g_array_append_val (queue, point);
          }
      }
  return bounds;
}

static void
test_rivers_end_in_sea (void)
{
  /* The last size is routed on a reduced grid. */
  foreach (size, LIST ("width=300 height=400", "width=1201 height=1103"))
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *node = create_node (graph, "sharpe:fbm-terrain island=0.6");

      set_properties (node, size);
      gegl_node_set (node, "seed", random_int (0, 999), nullptr);

      g_autoptr (Image) heights
          = render_node (node, gegl_node_get_bounding_box (node), 0);
      g_autoptr (Image) still = shade (heights, "map=water rivers=0");
      g_autoptr (Image) water = shade (heights, "map=water");

      check_between (water, mean (water) - mean (still), 0.002, 0.05);
      for (int y = 0; y < heights->area.height; y++)
        for (int x = 0; x < heights->area.width; x++)
          if (*pixel (heights, x, y) <= 0 && *pixel (water, x, y) > 0)
            erase_component (water, x, y, 0.05F);
      check_between (water, get_fraction_between (water, 0.3, 1), 0, 0);
    }
}

/* A winding valley that falls towards v = 1. */
static double
get_valley_height (double u, double v)
{
  return 0.3 - 0.2 * v + 0.8 * fabs (u - 0.5 - 0.1 * sin (2 * G_PI * v));
}

static void
test_river_shape (void)
{
  const int side = 1400;
  g_autoptr (Image) heights = create_heights (side, side, get_valley_height);
  g_autoptr (Image) water = shade (heights, "map=water rivers=0.3");
  g_autoptr (Image) flow = shade (heights, "map=flow");
  double widths[2] = {};
  int stray_count = 0;
  int jump_count = 0;
  double previous_offset = NAN;

  for (int y = 200; y < 1200; y++)
    {
      double floor_x = side * (0.5 + 0.1 * sin (2 * G_PI * (y + 0.5) / side));
      double width = 0;
      double offset = 0;

      for (int x = (int)floor_x - 12; x < floor_x + 12; x++)
        {
          width += *pixel (water, x, y);
          offset += *pixel (water, x, y) * (x + 0.5 - floor_x);
        }
      offset /= width;
      stray_count += fabs (offset) > 1.5;
      check_between (flow, *pixel (flow, (int)floor_x, y), 0.7, 1);
      widths[y >= 700] += width;
      if (fabs (offset - previous_offset) > 0.35)
        jump_count++;
      previous_offset = offset;
    }
  check_between (water, widths[1] / widths[0], 1.2, 2);
  /* Of 1000 rows. Those where a tributary joins count too. */
  check_between (water, stray_count, 0, 100);
  check_between (water, jump_count, 0, 150);
  check_between (flow, quantile (flow, 0.5), 0, 0.5);
}

/* A crater whose rim is lowest, at 0.5, towards u = 1. Its floor is at 0.3. */
static double
get_crater_height (double u, double v)
{
  double radius = hypot (u - 0.5, v - 0.5) / 0.2;
  double rim = 0.6 - 0.1 * cos (atan2 (v - 0.5, u - 0.5));

  return radius < 1 ? 0.3 + (rim - 0.3) * radius * radius
                    : fmax (rim * (1 - (radius - 1) / 1.3), 0);
}

static void
test_lake (void)
{
  foreach (side, LIST ("301", "1500"))
    {
      int size = (int)g_ascii_strtoll (side, nullptr, 10);
      int center = size / 2;
      g_autoptr (Image) heights
          = create_heights (size, size, get_crater_height);
      g_autoptr (Image) lake = shade (heights, "map=water rivers=0");
      g_autoptr (Image) dry = shade (heights, "map=water rivers=0 lakes=0");
      g_autoptr (Image) water = shade (heights, "map=water");
      double highest_water = 0;
      double lowest_land = 1;

      for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
          if (*pixel (lake, x, y) > 0.5F)
            highest_water = fmax (highest_water, *pixel (heights, x, y));
          else if (hypot (x - size / 2.0, y - size / 2.0) < 0.19 * size)
            lowest_land = fmin (lowest_land, *pixel (heights, x, y));
      check_between (lake, highest_water, 0.49, 0.5);
      check_between (lake, lowest_land - highest_water, 0, 0.001);
      check_between (dry, *pixel (dry, center, center), 0, 0);

      /* The outlet joins the lake to the sea. */
      check_between (water, erase_component (water, center, center, 0.4F).x, 0,
                     0);
      check_between (lake, erase_component (lake, center, center, 0.4F).x,
                     0.3 * size, 0.5 * size);
    }
}

static void
test_dry_border (void)
{
  g_autoptr (Image) heights = create_heights (90, 70, get_valley_height);
  g_autoptr (Image) water = shade (heights, "map=water rivers=0 lakes=0");

  check_between (water, quantile (water, 1), 0, 0);
}

static void
test_transparent_sea (void)
{
  g_autoptr (Image) layer = image_new ("a layer", AREA (-30, 17, 90, 70), 2);

  for (int y = 0; y < 70; y++)
    for (int x = 0; x < 90; x++)
      {
        pixel (layer, x, y)[0] = 0.3F;
        pixel (layer, x, y)[1] = x >= 40;
      }

  g_autoptr (Image) water = shade (layer, "map=water rivers=0");
  g_autoptr (Image) color = shade (layer, "map=color");

  check_between (water, get_area_mean (water, AREA (0, 0, 39, 70), 0), 1, 1);
  check_between (water, get_area_mean (water, AREA (41, 0, 49, 70), 0), 0, 0);
  check_between (water, *pixel (water, 39, 30), 0.5, 1);
  check_between (water, *pixel (water, 40, 30), 0, 0.5);
  check_between (color, pixel (color, 5, 30)[2] - pixel (color, 5, 30)[0], 0.1,
                 1);
}

/* The sea's surface is rounded up or down, as the level happens to fall, and
 * a conversion to linear light adds an error. */
static void
test_rounded_sea (void)
{
  for (int n = 0; n < get_case_count (12); n++)
    {
      g_autoptr (Image) heights = create_hills (100, 80);
      g_autoptr (Image) expected = image_copy (heights);
      float sea_level = random_int (300, 600) / 1000.0F;
      float level_count = n % 2 ? UINT8_MAX : UINT16_MAX;
      float surface = roundf (sea_level * level_count);
      float error = n % 4 == 2 ? 1e-4F : 0;

      for (gsize index = 0; index < heights->count; index++)
        {
          float level = roundf (heights->values[index] * level_count);

          heights->values[index] = level <= surface
                                       ? surface / level_count + error
                                       : level / level_count;
          expected->values[index] = level <= surface;
        }

      g_autoptr (Image) actual = shade (
          heights, "map=water rivers=0 lakes=0 sea-level=%.3f", sea_level);

      check_mostly_close (actual, expected, 0.5, 0.003);
    }
}

/* A valley along v = 0.5 that falls from u = 0.5, across u = 1, to a sea. */
static double
get_wrapping_valley_height (double u, double v)
{
  double along = fmod (u + 0.5, 1);

  return along > 0.9 ? 0 : 0.3 * (1 - along) + 0.8 * fabs (v - 0.5);
}

static void
test_wrapping_river (void)
{
  g_autoptr (Image) heights
      = create_heights (402, 201, get_wrapping_valley_height);
  const struct
  {
    const char *settings;
    bool wraps;
  } cases[] = { { "tileable=false", false },
                { "tileable=true", true },
                { "tileable=true tile-axes=x", true },
                { "tileable=true tile-axes=y", false },
                { "projection=equirectangular", true } };

  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_autoptr (Image) flow
          = shade (heights, "map=flow %s", cases[n].settings);
      double gain = *pixel (flow, 0, 100) - *pixel (flow, 400, 100);

      if (cases[n].wraps)
        check_between (flow, gain, -0.03, 0.03);
      else
        check_between (flow, gain, -1, -0.2);
    }
}

static void
run_serially (int task_count, SharpeTask *task, void *data)
{
  g_autofree void *memory = g_malloc (SHARPE_ARENA_CAPACITY);

  for (int index = 0; index < task_count; index++)
    task (index, sharpe_arena_init (memory), data);
}

/* Returns whether a scene with params routes the water again. */
static bool
is_routed_again (const SharpeSceneParams *params, const Image *heights,
                 SharpeSceneCache *cache)
{
  SHARPE_SCOPED_PLANE plane = sharpe_plane_allocate (
      heights->area.width, heights->area.height, SHARPE_SCENE_APRON);

  for (int y = 0; y < plane.height; y++)
    memcpy (sharpe_plane_get_row (plane, y), pixel (heights, 0, y),
            plane.width * sizeof (float));
  cache->water.mean_gradient = 1234;
  sharpe_scene_free (sharpe_scene_create (
      params, &(SharpeSceneInput){ .heights = plane,
                                   .cache = cache,
                                   .backend = sharpe_get_backend (0),
                                   .executor = &(SharpeExecutor){
                                       .parallel_for = run_serially } }));
  return cache->water.mean_gradient != 1234;
}

static void
test_light_keeps_routing (void)
{
  g_autoptr (Image) heights = create_hills (64, 64);
  SharpeSceneParams params = { .rivers = 0.5F, .light_elevation = 30 };
  SharpeSceneCache cache = {};

  g_assert_true (is_routed_again (&params, heights, &cache));
  params.light_angle = 100;
  params.light_elevation = 10;
  params.depth = 30;
  params.palette = SHARPE_PALETTE_DESERT;
  g_assert_false (is_routed_again (&params, heights, &cache));
  params.sea_level = 0.3F;
  g_assert_true (is_routed_again (&params, heights, &cache));
  sharpe_water_free (&cache.water);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/shade/rivers-reach-sea", test_rivers_end_in_sea);
  add_test ("/shade/river-shape", test_river_shape);
  add_test ("/shade/lake", test_lake);
  add_test ("/shade/rounded-sea", test_rounded_sea);
  add_test ("/shade/dry-border", test_dry_border);
  add_test_per_backend ("/shade/transparent-sea", test_transparent_sea);
  add_test ("/shade/wrapping-river", test_wrapping_river);
  add_test ("/shade/light-keeps-routing", test_light_keeps_routing);
  return run_tests ();
}
