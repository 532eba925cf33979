/* Sources without a size before filters, transforms and crops, and in GIMP.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "files.h"

static constexpr GeglRectangle WINDOW = { 0, 0, 96, 64 };
static constexpr char CROP[] = "gegl:crop width=96 height=64";

/* Returns the last node. */
static GeglNode *
create_chain (GeglNode *graph, const char *const *specs)
{
  GeglNode *last = nullptr;

  foreach (spec, specs)
    {
      GeglNode *node = create_node (graph, spec);

      if (last != nullptr)
        gegl_node_link (last, node);
      last = node;
    }
  return last;
}

static Image *
render_chain (const char *const *specs)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();

  return render_node (create_chain (graph, specs), WINDOW, 0);
}

static void
check_chains (const char *const *actual_specs,
              const char *const *expected_specs, double tolerance)
{
  g_autoptr (Image) actual = render_chain (actual_specs);
  g_autoptr (Image) expected = render_chain (expected_specs);

  check (get_outlier_fraction (actual, expected, tolerance) == 0,
         "%s then %s differs", actual_specs[0], actual_specs[1]);
}

/* The reference has pixels far beyond the crop on every side. */
static void
test_local_filters_see_the_plane (void)
{
  foreach (filter,
           LIST ("gegl:gaussian-blur std-dev-x=12 std-dev-y=7",
                 "gegl:gaussian-blur std-dev-x=0.7 std-dev-y=0.7",
                 "gegl:unsharp-mask std-dev=5", "gegl:box-blur radius=6",
                 "gegl:rotate degrees=30", "gegl:scale-ratio x=0.5 y=2"))
    foreach (second,
             LIST ("gegl:nop", "gegl:gaussian-blur std-dev-x=3 std-dev-y=3"))
      check_chains (
          LIST ("sharpe:perlin scale=32 octaves=2", filter, second, CROP),
          LIST ("sharpe:perlin scale=32 octaves=2",
                "gegl:crop x=-150 y=-150 width=420 height=400", filter, second,
                CROP),
          1e-3);
}

static void
test_whole_image_filters_see_the_crop (void)
{
  foreach (filter, LIST ("gegl:stretch-contrast", "gegl:vignette",
                         "gegl:tile-seamless", "sharpe:shade map=slope"))
    check_chains (LIST ("sharpe:perlin scale=32", filter, CROP),
                  LIST ("sharpe:perlin scale=32 width=96 height=64", filter),
                  1e-6);
}

static void
test_scale_size_takes_the_default_extent (void)
{
  check_chains (
      LIST ("sharpe:value octaves=1", "gegl:scale-size x=700 y=700", CROP),
      LIST ("sharpe:value octaves=1 width=1024", "gegl:scale-size x=700 y=700",
            CROP),
      0);
}

static void
test_crop_sets_the_tile (void)
{
  const char *tile = "sharpe:perlin scale=20 tileable=true";

  check_chains (
      LIST (tile, CROP),
      LIST ("sharpe:perlin scale=20 tileable=true width=96 height=64", CROP),
      0);
  check_chains (LIST (tile, "gegl:scale-ratio x=0.5 y=0.5", CROP),
                LIST ("sharpe:perlin scale=20 tileable=true world-width=192 "
                      "world-height=128",
                      "gegl:scale-ratio x=0.5 y=0.5", CROP),
                0);
  check_chains (
      LIST (tile, "gegl:gaussian-blur", CROP),
      LIST (
          "sharpe:perlin scale=20 tileable=true world-width=96 world-height=64",
          "gegl:gaussian-blur", CROP),
      0);

  /* Whole default tiles have no seam, and a crop of an island is a chunk. */
  check_chains (LIST (tile, "gegl:crop width=2048 height=1024"),
                LIST ("sharpe:perlin scale=20 tileable=true width=1024", CROP),
                0);
  check_chains (LIST ("sharpe:fbm-terrain island=0.5", CROP),
                LIST ("sharpe:fbm-terrain island=0.5 width=1024", CROP), 0);
}

static void
test_transformed_noise_covers_its_sibling (void)
{
  foreach (transform,
           LIST ("gegl:scale-ratio x=0.5 y=0.5", "gegl:scale-ratio x=4 y=-0.25",
                 "gegl:translate x=40 y=-9", "gegl:rotate degrees=30"))
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *blend = create_chain (
          graph, LIST ("gegl:color value=white", CROP, "gegl:multiply"));
      GeglNode *saver = create_node (graph, "gegl:png-save");

      link_aux (
          create_chain (graph, LIST ("sharpe:value amplitude=0 encoding=linear",
                                     transform)),
          blend);
      gegl_node_link (blend, saver);

      GeglRectangle extent = gegl_node_get_bounding_box (blend);
      g_autoptr (Image) image = render_node (blend, WINDOW, 0);
      g_autoptr (Image) red = image_get_channel (image, 0);
      g_autoptr (Image) expected = render (WINDOW, "sharpe:value amplitude=0");

      check (get_outlier_fraction (red, expected, 1e-4) == 0, "%s leaves gaps",
             transform);
      check (strstr (transform, "rotate")
                 || gegl_rectangle_equal (&extent, &WINDOW),
             "%s gives %d x %d", transform, extent.width, extent.height);
    }
}

static void
test_oversized_source_is_not_saved (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_node (graph, "sharpe:perlin width=1000000");
  GeglNode *saver = gegl_node_new_child (graph, "operation", "gegl:png-save",
                                         "path", get_path ("a.png"), nullptr);

  g_assert_cmpint (gegl_node_get_bounding_box (noise).width, ==, 1000000);
  gegl_node_link (noise, saver);
  g_test_expect_message ("sharpe", G_LOG_LEVEL_WARNING, "*65536 x 65536*");
  g_assert_cmpint (gegl_node_get_bounding_box (noise).width, ==, 0);
  g_test_assert_expected_messages ();

  set_properties (noise, "height=10");
  g_assert_cmpint (gegl_node_get_bounding_box (noise).width, ==, 1000000);

  g_autoptr (GError) error = nullptr;
  GeglNode *r16
      = gegl_node_new_child (graph, "operation", "sharpe:r16-save", "path",
                             get_path ("a.r16"), "error", &error, nullptr);

  gegl_node_link (create_node (graph, "sharpe:perlin width=1000000"), r16);
  gegl_node_process (r16);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
}

/* Builds the graph of a live filter above a shadow, as GIMP 3 does. */
static GeglNode *
add_live_filter (GeglNode *graph, const char *spec,
                 const GeglRectangle *selection)
{
  GeglNode *stack = gegl_node_new_child (graph, nullptr, nullptr);
  GeglNode *filter = gegl_node_new_child (stack, nullptr, nullptr);
  GeglNode *shadow
      = create_node (stack, "gegl:crop x=-10 y=-10 width=130 height=100");
  GeglNode *translate = create_node (filter, "gegl:translate");
  GeglNode *operation = create_node (filter, spec);
  GeglNode *crop_after = create_node (filter, "gegl:nop");
  GeglNode *offset = create_node (filter, "gegl:translate");
  GeglNode *blend = create_node (filter, "gegl:remap");

  gegl_node_link_many (gegl_node_get_input_proxy (stack, "input"), shadow,
                       nullptr);
  gegl_node_link (create_chain (graph, LIST ("gegl:checkerboard", CROP)),
                  stack);
  gegl_node_link_many (shadow, gegl_node_get_input_proxy (filter, "input"),
                       translate, create_node (filter, "gegl:nop"), operation,
                       crop_after, gegl_node_get_input_proxy (filter, "aux"),
                       offset, nullptr);
  link_aux (offset, blend);
  if (selection != nullptr)
    {
      g_autoptr (GeglBuffer) mask
          = gegl_buffer_new (&AREA (0, 0, 300, 200), babl_format ("Y float"));
      GeglNode *mask_offset
          = create_node (filter, "gegl:translate x=-100 y=-50");

      gegl_buffer_set_color_from_pixel (
          mask,
          &AREA (selection->x + 100, selection->y + 50, selection->width,
                 selection->height),
          &(float){ 1 }, babl_format ("Y float"));
      gegl_node_link (gegl_node_new_child (filter, "operation",
                                           "gegl:buffer-source", "buffer", mask,
                                           nullptr),
                      mask_offset);
      G_GNUC_BEGIN_IGNORE_DEPRECATIONS
      gegl_node_connect_to (mask_offset, "output", blend, "aux2");
      G_GNUC_END_IGNORE_DEPRECATIONS
      gegl_node_set (translate, "x", (double)-selection->x, "y",
                     (double)-selection->y, nullptr);
    }
  return operation;
}

static void
test_live_filter_takes_the_layer_or_selection (void)
{
  static constexpr GeglRectangle selection = { 20, 10, 50, 40 };

  foreach (spec, LIST ("sharpe:perlin scale=20 tileable=true",
                       "sharpe:fbm-terrain island=1"))
    for (int n = 0; n < 2; n++)
      {
        g_autoptr (GeglNode) graph = gegl_node_new ();
        GeglRectangle area
            = n ? AREA (0, 0, selection.width, selection.height) : WINDOW;
        g_autoptr (Image) actual = render_node (
            add_live_filter (graph, spec, n ? &selection : nullptr), area, 0);
        g_autoptr (Image) expected = render (area, "%s width=%d height=%d",
                                             spec, area.width, area.height);

        check_identical (actual, expected);
      }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/local-filters", test_local_filters_see_the_plane);
  add_test ("/whole-image-filters", test_whole_image_filters_see_the_crop);
  add_test ("/scale-size", test_scale_size_takes_the_default_extent);
  add_test ("/crop-sets-the-tile", test_crop_sets_the_tile);
  add_test ("/transformed-noise", test_transformed_noise_covers_its_sibling);
  add_test ("/oversized-source", test_oversized_source_is_not_saved);
  add_test ("/live-filter", test_live_filter_takes_the_layer_or_selection);
  return run_tests_with_directory ();
}
