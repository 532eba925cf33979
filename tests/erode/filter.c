/* The controls, maps, determinism and special inputs of sharpe:erode.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <float.h>

#include "core/cpu/backend.h"
#include "fixture.h"

static void
test_strength (void)
{
  g_autoptr (Image) input = create_input (INPUT_SOFT_SKETCH, 256, 256);
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = create_erode_node (graph, input);
  g_autoptr (Image) mature = render_node (node, input->area, 0);

  for (int step = 0; step <= 10; step++)
    {
      gegl_node_set (node, "strength", step / 10.0, nullptr);

      g_autoptr (Image) result = render_node (node, input->area, 0);
      double progress = distance (result, input) / distance (mature, input);

      check_between (result, progress, step / 10.0 - 0.05, step / 10.0 + 0.05);
      if (step % 10 == 0)
        check_identical (result, step == 0 ? input : mature);
    }
}

static void
test_controls (void)
{
  g_autoptr (Image) input = create_input (INPUT_NOISE, 512, 512);
  g_autoptr (Image) sediment = erode (input, "map=sediment");
  g_autoptr (Image) much_sediment = erode (input, "map=sediment sediment=1");
  g_autoptr (Image) no_sediment = erode (input, "map=sediment sediment=0");
  g_autoptr (Image) usual = erode (input, "seed=0");

  check_between (no_sediment, mean (no_sediment), 0, 0.001);
  check_between (sediment, mean (sediment), 0.05, 0.6);
  check_between (much_sediment, mean (much_sediment) / mean (sediment), 1.2,
                 10);
  foreach (assignment, LIST ("hardness=1", "gullies=1", "valley-size=0.5"))
    {
      g_autoptr (Image) result = erode (input, "%s", assignment);

      check_between (result, roughness (result) / roughness (usual), 1.1, 5);
    }
}

/* Wear lies where the land was lowered, and sediment where it is gentle. */
static void
test_masks (void)
{
  g_autoptr (Image) input = create_input (INPUT_NOISE, 512, 512);
  g_autoptr (Image) result = erode (input, "map=gray");
  g_autoptr (Image) wear = erode (input, "map=wear");
  g_autoptr (Image) sediment = erode (input, "map=sediment");
  g_autoptr (Image) unworn = erode (input, "map=wear strength=0");
  g_autoptr (Image) lowering = image_mix (input, 1, result, -1);
  g_autoptr (Image) slope = image_copy (result);

  for (gsize n = 0; n < slope->count; n++)
    slope->values[n] = fabsf (result->values[n] - result->values[n ^ 1]);
  check_between (wear, correlation (wear, lowering), 0.6, 1);
  check_between (sediment, correlation (sediment, slope), -1, -0.2);
  check_between (wear, get_fraction_between (wear, 0, 1), 1, 1);
  check_between (sediment, get_fraction_between (sediment, 0, 1), 1, 1);
  check_between (unworn, get_fraction_between (unworn, 0, 0), 1, 1);
}

static void
test_threads_and_backends (void)
{
  g_autoptr (Image) input = create_input (INPUT_SOFT_SKETCH, 1001, 777);
  const SharpeBackend *backend = nullptr;

  use_threads (1);

  g_autoptr (Image) expected = erode (input, "seed=7");

  for (int n = 0; (backend = sharpe_get_backend (n)) != nullptr; n++)
    {
      use_threads (2 + 3 * n);
      g_setenv ("SHARPE_BACKEND", backend->name, true);

      g_autoptr (Image) actual = erode (input, "seed=7");

      check_identical (actual, expected);
    }
  g_unsetenv ("SHARPE_BACKEND");
}

/* One node, whose cache each change must either keep or replace. */
static void
test_cache (void)
{
  g_autoptr (Image) input = create_input (INPUT_SOFT_SKETCH, 96, 64);
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GString) assignments = g_string_new ("");
  GeglNode *node = create_erode_node (graph, input);

  foreach (change, LIST ("seed=1", "strength=0.5", "map=wear", "map=gray",
                         "look=hills", "hardness=0.1", "gullies=0.9",
                         "sediment=1", "coast-roughness=0.1", "valley-size=2",
                         "sea-level=0.1", "tileable=true", "tile-axes=y"))
    {
      set_properties (node, change);
      g_string_append_printf (assignments, "%s%s", assignments->len ? " " : "",
                              change);

      g_autoptr (Image) actual = render_node (node, input->area, 0);
      g_autoptr (Image) expected = erode (input, "%s", assignments->str);

      check_identical (actual, expected);
    }
}

static void
test_transparent_sea (void)
{
  g_autoptr (Image) opaque = create_input (INPUT_HARD_SKETCH, 128, 128);
  g_autoptr (Image) layer = image_new ("layer", AREA (-40, 17, 128, 128), 2);

  for (gsize n = 0; n < opaque->count; n++)
    {
      bool is_land = opaque->values[n] > 0;

      layer->values[2 * n] = is_land ? opaque->values[n] : 1;
      layer->values[2 * n + 1] = is_land;
    }

  g_autoptr (Image) expected = erode (opaque, "seed=0");
  g_autoptr (Image) actual = erode (layer, "seed=0");

  actual->area = expected->area;
  check_close (actual, expected, 1e-3);
}

/* 0.25 is rounded up to 16384 / 65535 and to 64 / 255. */
static void
test_rounded_sea_level (void)
{
  for (int max = 255; max <= 65535; max *= 257)
    {
      g_autoptr (Image) input = create_input (INPUT_HARD_SKETCH, 128, 128);
      float flooded = roundf (0.25F * max) / max;

      for (gsize n = 0; n < input->count; n++)
        input->values[n] = MAX (input->values[n], flooded);

      g_autoptr (Image) result = erode (input, "sea-level=0.25");

      check_between (result, get_fraction_between (result, 0.25, 0.25), 0.45,
                     0.65);
      check_between (result, get_fraction_between (result, 0.250001, 0.2504), 0,
                     0);
    }
}

static void
test_meters (void)
{
  g_autoptr (Image) noise = create_input (INPUT_NOISE, 256, 256);
  g_autoptr (Image) input = image_mix (noise, 3000, noise, 0);
  g_autoptr (Image) result = erode (input, "seed=0");

  check_between (result, correlation (input, result), 0.8, 1);
  check_between (result, mean (result) / mean (input), 0.75, 1);
}

static void
test_degenerate_inputs (void)
{
  static const float values[]
      = { 0, 0.5F, 1, -3, 1e6F, NAN, INFINITY, FLT_MAX, -FLT_MAX };
  static const char *const topologies[]
      = { "tileable=false", "tileable=true", "projection=equirectangular" };

  for (int n = 0; n < get_case_count (54); n++)
    {
      GeglRectangle area
          = AREA (0, 0, n % 2 ? 1 : random_int (1, 300), random_int (1, 4));
      g_autoptr (Image) input = image_new ("degenerate", area, 1);

      for (gsize index = 0; index < input->count; index++)
        input->values[index] = values[n < 27 ? n / 3 : random_int (0, 8)];

      g_autoptr (Image) result
          = erode (input, "%s valley-size=%d strength=0.%d", topologies[n % 3],
                   random_int (1, 2), random_int (0, 99));

      check_finite (result);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/erode/strength", test_strength);
  add_test ("/erode/controls", test_controls);
  add_test ("/erode/masks", test_masks);
  add_test ("/erode/cache", test_cache);
  add_test ("/erode/transparent-sea", test_transparent_sea);
  add_test ("/erode/rounded-sea-level", test_rounded_sea_level);
  add_test ("/erode/meters", test_meters);
  add_test ("/erode/degenerate-inputs", test_degenerate_inputs);
  add_test ("/erode/threads-and-backends", test_threads_and_backends);
  return run_tests ();
}
