/* What the rest of a graph decides: extent, world, encoding and color space.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

/* Links the operation specs in sequence, and returns the last node. */
static GeglNode *
create_chain (GeglNode *graph, GeglNode *start,
              const char *const *operation_specs)
{
  foreach (operation_spec, operation_specs)
    {
      GeglNode *next = create_node (graph, operation_spec);

      if (start != nullptr)
        gegl_node_link (start, next);
      start = next;
    }
  return start;
}

static GeglNode *
add_image (GeglNode *graph, GeglRectangle area, const Babl *format)
{
  g_autoptr (GeglBuffer) buffer = gegl_buffer_new (&area, format);

  return gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                              "buffer", buffer, nullptr);
}

static GeglNode *
add_photo (GeglNode *graph, GeglRectangle area)
{
  return add_image (graph, area, babl_format ("R'G'B' u8"));
}

static void
check_extent (GeglNode *node, GeglRectangle expected, int line)
{
  GeglRectangle actual = gegl_node_get_bounding_box (node);

  check (gegl_rectangle_equal (&actual, &expected),
         "line %d: the extent is %d x %d at %d, %d", line, actual.width,
         actual.height, actual.x, actual.y);
}

#define check_extent(node, expected) check_extent (node, expected, __LINE__)
#define INFINITE_PLANE gegl_rectangle_infinite_plane ()
#define PHOTO AREA (-7, 11, 300, 200)
#define SAVER "gegl:png-save path=unused.png"

static void
test_size_then_input_then_infinite (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *noise = create_node (graph, operation);

      check_extent (noise, INFINITE_PLANE);
      set_properties (noise, "width=50");
      check_extent (noise, AREA (0, 0, 50, 50));
      set_properties (noise, "width=0 height=60");
      check_extent (noise, AREA (0, 0, 60, 60));
      gegl_node_link (add_photo (graph, PHOTO), noise);
      check_extent (noise, AREA (0, 0, 300, 60));
      set_properties (noise, "width=50");
      check_extent (noise, AREA (0, 0, 50, 60));
      set_properties (noise, "height=0");
      check_extent (noise, AREA (0, 0, 50, 200));
      set_properties (noise, "width=0");
      check_extent (noise, PHOTO);
      gegl_node_link (create_node (graph, "gegl:color"), noise);
      check_extent (noise, INFINITE_PLANE);
    }
}

static void
test_savers_get_a_size (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *saved = create_node (graph, "sharpe:value");
  GeglNode *cropped = create_node (graph, "sharpe:value");
  GeglNode *blended = create_node (graph, "sharpe:value");
  GeglNode *blend
      = create_chain (graph, add_photo (graph, PHOTO), LIST ("gegl:multiply"));

  create_chain (graph, saved, LIST ("gegl:invert", SAVER));
  create_chain (graph, cropped,
                LIST ("gegl:crop width=3000 height=3000", SAVER));
  create_chain (graph, blend, LIST (SAVER));
  link_aux (blended, blend);
  check_extent (saved, AREA (0, 0, 1024, 1024));
  check_extent (cropped, INFINITE_PLANE);
  check_extent (blended, PHOTO);
}

static void
test_only_a_sized_crop_ends_the_plane (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *uncropped = create_node (graph, "sharpe:value");
  GeglNode *strip = create_node (graph, "sharpe:value");
  GeglNode *template = create_node (graph, "sharpe:value");
  GeglNode *crop
      = create_chain (graph, add_photo (graph, PHOTO), LIST ("gegl:crop"));

  create_chain (graph, uncropped, LIST ("gegl:crop", SAVER));
  create_chain (graph, strip, LIST ("gegl:crop width=3000", SAVER));
  create_chain (graph, crop, LIST (SAVER));
  link_aux (template, crop);
  check_extent (uncropped, AREA (0, 0, 1024, 1024));
  check_extent (strip, INFINITE_PLANE);
  check_extent (template, PHOTO);
}

static void
test_nearest_sibling_gives_the_size (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_node (graph, "sharpe:value");
  GeglNode *patch
      = create_chain (graph, add_photo (graph, PHOTO), LIST ("gegl:multiply"));
  GeglNode *poster = create_chain (
      graph, add_photo (graph, AREA (0, 0, 900, 700)), LIST ("gegl:over"));

  link_aux (noise, patch);
  link_aux (patch, poster);
  create_chain (graph, poster, LIST (SAVER));
  check_extent (noise, PHOTO);
}

static void
test_every_saver_is_known (void)
{
  foreach (saver, LIST ("gegl:save path=unused.png", "gegl:buffer-sink",
                        "sharpe:r16-save path=unused.r16",
                        "sharpe:vox-save path=unused.vox"))
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *noise = create_node (graph, "sharpe:value");

      create_chain (graph, noise, LIST (saver));
      check_extent (noise, AREA (0, 0, 1024, 1024));
    }
}

/* Each layer doubles the paths from the noise to the saver. */
static void
test_many_forks_are_quick (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_node (graph, "sharpe:value");
  GeglNode *last = noise;

  for (int n = 0; n < 64; n++)
    {
      GeglNode *join = create_chain (graph, last, LIST ("gegl:add"));

      link_aux (last, join);
      last = join;
    }
  create_chain (graph, last, LIST (SAVER));
  check_extent (noise, AREA (0, 0, 1024, 1024));
}

static void
test_world_follows_the_input (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *tile = create_node (graph, "sharpe:perlin scale=40 tileable=true");
  GeglNode *island
      = create_node (graph, "sharpe:fbm-terrain amplitude=0 island=1");
  const GeglRectangle layers[] = { PHOTO, { 0, 0, 90, 130 } };

  for (int n = 0; n < 2; n++)
    {
      GeglRectangle layer = layers[n];
      g_autofree char *world = g_strdup_printf (
          "world-width=%d world-height=%d", layer.width, layer.height);

      gegl_node_link (add_photo (graph, layer), tile);
      gegl_node_link (add_photo (graph, layer), island);

      g_autoptr (Image) tiled = render_node (tile, layer, 0);
      g_autoptr (Image) explicit_world
          = render (layer, "%s %s", tiled->operation_spec, world);
      g_autoptr (Image) dome = render_node (island, layer, 0);
      g_autoptr (Image) at_origin
          = render (AREA (0, 0, layer.width, layer.height), "%s %s",
                    dome->operation_spec, world);

      check_identical (tiled, explicit_world);
      check_close (dome, at_origin, 1e-5);
    }

  g_autoptr (Image) infinite = render (PHOTO, "sharpe:perlin tileable=true");
  g_autoptr (Image) default_world = render (
      PHOTO, "%s world-width=1024 world-height=1024", infinite->operation_spec);

  check_identical (infinite, default_world);
}

static gboolean
fail_if_rendered (GeglNode *node G_GNUC_UNUSED)
{
  return check (FALSE, "the input was rendered");
}

static void
test_input_is_not_rendered (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *input = create_node (graph, "gegl:checkerboard");
  GeglNode *noise = create_chain (
      graph, input, LIST ("gegl:crop width=99 height=99", "sharpe:value"));

  g_object_set (input, "cache-policy", GEGL_CACHE_POLICY_ALWAYS, nullptr);
  g_signal_connect (input, "computed", G_CALLBACK (fail_if_rendered), nullptr);

  g_autoptr (Image) actual = render_node (noise, AREA (0, 0, 99, 99), 0);
  g_autoptr (Image) standalone = render (actual->area, "sharpe:value");

  check_identical (actual, standalone);
}

static void
test_changes_show (void)
{
  g_autoptr (GeglNode) node = create_node (nullptr, "sharpe:fbm-terrain");
  g_autoptr (GString) operation_spec = g_string_new ("sharpe:fbm-terrain");

  foreach (change,
           LIST ("seed=1", "octaves=3", "map=normal", "z=1", "map=gray"))
    {
      set_properties (node, change);
      g_string_append_printf (operation_spec, " %s", change);
      for (int level = 0; level < 2; level++)
        {
          g_autoptr (Image) reused = render_node (node, PHOTO, level);
          g_autoptr (Image) fresh
              = render_level (PHOTO, level, "%s", operation_spec->str);

          check_identical (reused, fresh);
        }
    }
}

static void
check_format (const char *operation_spec, const char *input, const char *saver,
              const char *expected)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_chain (
      graph, input ? add_image (graph, PHOTO, babl_format (input)) : nullptr,
      LIST (operation_spec));

  if (saver != nullptr)
    create_chain (graph, noise, LIST (saver));
  check (get_output_format (noise) == babl_format (expected),
         "%s after %s gives %s", operation_spec, input,
         babl_get_name (get_output_format (noise)));
}

static void
test_formats (void)
{
  const char *exr = gegl_has_operation ("gegl:exr-save")
                        ? "gegl:exr-save path=unused.exr"
                        : "gegl:npy-save path=unused.npy";

  check_format ("sharpe:perlin", nullptr, nullptr, "Y' float");
  check_format ("sharpe:perlin", "RGBA float", nullptr, "Y' float");
  check_format ("sharpe:perlin", "YA float", nullptr, "Y float");
  check_format ("sharpe:perlin", "Y' u8", nullptr, "Y' float");
  check_format ("sharpe:perlin", "Y u8", nullptr, "Y float");
  check_format ("sharpe:perlin", "Y u8", SAVER, "Y' float");
  check_format ("sharpe:perlin", nullptr, exr, "Y float");
  check_format ("sharpe:perlin encoding=perceptual", nullptr, exr, "Y' float");
  check_format ("sharpe:perlin encoding=linear", nullptr, SAVER, "Y float");
  check_format ("sharpe:perlin map=raw", nullptr, SAVER, "Y float");
  check_format ("sharpe:perlin map=gradient", nullptr, SAVER, "RGB float");
  check_format ("sharpe:perlin map=normal", nullptr, SAVER, "R'G'B' float");
  check_format ("sharpe:perlin map=normal", nullptr, exr, "RGB float");
  check_format ("sharpe:perlin map=slope", nullptr, exr, "Y float");
  check_format ("sharpe:perlin map=relief", nullptr, exr, "Y' float");
  check_format ("sharpe:perlin map=color", nullptr, exr, "R'G'B' float");
}

static void
check_in_space (const char *operation_spec, const char *space_name,
                const guint16 expected[3], int tolerance)
{
  const Babl *format
      = babl_format_with_space ("R'G'B' u16", babl_space (space_name));
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_chain (graph, add_image (graph, PHOTO, format),
                                  LIST (operation_spec));
  guint16 actual[3];

  gegl_node_blit (noise, 1, &AREA (20, 20, 1, 1), format, actual,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  for (int c = 0; c < 3; c++)
    check (abs (actual[c] - expected[c]) <= tolerance,
           "%s in %s has %d in channel %d", operation_spec, space_name,
           actual[c], c);
}

static void
test_data_ignores_the_profile (void)
{
  foreach (space, LIST ("sRGB", "Adobish", "ProPhoto", "Rec2020"))
    {
      check_in_space ("sharpe:value map=normal amplitude=0", space,
                      (guint16[]){ 32768, 32768, 65535 }, 0);
      /* babl takes gray to RGB through its approximate curves. */
      check_in_space ("sharpe:value amplitude=0", space,
                      (guint16[]){ 32768, 32768, 32768 }, 2);
    }
}

/* The minimal ICC profile that babl accepts, with a gamma of 2. The kind is its
 * device class, color model and connection space. */
static const Babl *
create_icc_space (const char *kind)
{
  char icc[160] = { [3] = (char)160, [8] = 2,   [131] = 1, [139] = (char)144,
                    [143] = 14,      [155] = 1, [156] = 2 };
  const char *error = nullptr;

  strncpy (icc + 12, kind, 13);
  strncpy (icc + 36, "acsp", 5);
  strncpy (icc + 132, "kTRC", 5);
  strncpy (icc + 144, "curv", 5);
  return babl_space_from_icc (icc, sizeof icc,
                              BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, &error);
}

static void
test_gray_profile_is_for_one_channel (void)
{
  const Babl *space = create_icc_space ("mntrGRAYXYZ ");
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *image
      = add_image (graph, PHOTO, babl_format_with_space ("Y' u8", space));

  g_assert_true (babl_space_is_gray (space));
  g_assert_true (
      get_output_format (create_chain (graph, image, LIST ("sharpe:value")))
      == babl_format_with_space ("Y' float", space));
  g_assert_true (get_output_format (create_chain (
                     graph, image, LIST ("sharpe:value map=normal")))
                 == babl_format ("R'G'B' float"));
}

static void
test_cmyk_profile_is_dropped (void)
{
  const Babl *space = create_icc_space ("prtrCMYKLab ");
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *image
      = add_image (graph, PHOTO, babl_format_with_space ("CMYK u8", space));

  g_assert_true (babl_space_is_cmyk (space));
  g_assert_true (
      get_output_format (create_chain (graph, image, LIST ("sharpe:value")))
      == babl_format ("Y' float"));
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/size-then-input-then-infinite",
            test_size_then_input_then_infinite);
  add_test ("/savers-get-a-size", test_savers_get_a_size);
  add_test ("/only-a-sized-crop", test_only_a_sized_crop_ends_the_plane);
  add_test ("/nearest-partner", test_nearest_sibling_gives_the_size);
  add_test ("/every-saver-is-known", test_every_saver_is_known);
  add_test ("/many-forks-are-quick", test_many_forks_are_quick);
  add_test ("/world-follows-the-input", test_world_follows_the_input);
  add_test ("/input-is-not-rendered", test_input_is_not_rendered);
  add_test ("/changes-show", test_changes_show);
  add_test ("/formats", test_formats);
  add_test ("/data-ignores-the-profile", test_data_ignores_the_profile);
  add_test ("/gray-profile", test_gray_profile_is_for_one_channel);
  add_test ("/cmyk-profile", test_cmyk_profile_is_dropped);
  return run_tests ();
}
