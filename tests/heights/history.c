/* A result depends on the graph as it is, not on what happened before.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gstdio.h>

#include "files.h"

/* A node can take its input from any node before it. */
enum : int
{
  IMAGE,
  NOISE,
  INVERT,
  BLUR,
  BLEND,
  FILTER,
  CROP,
  FIRST_SAVER,
  R16_SAVER = FIRST_SAVER,
  PNG_SAVER,
  LINEAR_SAVER,
  NODE_COUNT,
  UNLINKED = -1
};

/* All that a fresh graph is built from. */
typedef struct
{
  int inputs[NODE_COUNT];
  int image_side;
  int crop_side;
  int noise_index;
} Model;

static const char *const NOISE_SPECS[] = {
  "sharpe:value octaves=1 scale=20",
  "sharpe:value octaves=1 scale=20 tileable=true",
  "sharpe:fbm-terrain octaves=1 erosion=0 island=1 width=70",
  "sharpe:perlin octaves=1 scale=20 width=60 height=50",
};

typedef struct
{
  GeglNode *graph;
  GeglNode *nodes[NODE_COUNT];
} Graph;

static const char *
get_saver_path (int index)
{
  return get_path (index == R16_SAVER   ? "a.r16"
                   : index == PNG_SAVER ? "a.png"
                                        : "a.npy");
}

static GeglNode *
add_saver (GeglNode *graph, int index)
{
  GeglNode *saver
      = create_node (graph, index == R16_SAVER   ? "sharpe:r16-save"
                            : index == PNG_SAVER ? "gegl:png-save compression=1"
                                                 : "gegl:save");

  gegl_node_set (saver, "path", get_saver_path (index), nullptr);
  return saver;
}

/* The image is a blend, whose extent can change with few pixels invalidated. */
static GeglNode *
add_image (GeglNode *graph)
{
  GeglNode *over = create_node (graph, "gegl:over");
  GeglNode *base = create_node (graph, "gegl:crop width=30 height=30");
  GeglNode *corner = create_node (graph, "gegl:crop width=2 height=2");

  gegl_node_link_many (create_node (graph, "gegl:checkerboard"), base, over,
                       nullptr);
  gegl_node_link (create_node (graph, "gegl:checkerboard"), corner);
  link_aux (corner, over);
  return over;
}

static void
set_sizes (const Graph *graph, const Model *model, int index)
{
  if (index == IMAGE)
    gegl_node_set (gegl_node_get_producer (graph->nodes[IMAGE], "aux", nullptr),
                   "x", model->image_side - 2.0, "y", model->image_side - 2.0,
                   nullptr);
  else
    gegl_node_set (graph->nodes[CROP], "width", (double)model->crop_side,
                   "height", (double)model->crop_side, nullptr);
}

/* Links only the savers in saver_mask, which has a bit for each node. */
static Graph
build_graph (const Model *model, guint saver_mask)
{
  Graph graph = { .graph = gegl_node_new () };
  GeglNode *photo = create_node (graph.graph, "gegl:crop width=90 height=40");

  graph.nodes[IMAGE] = add_image (graph.graph);
  graph.nodes[NOISE]
      = create_node (graph.graph, NOISE_SPECS[model->noise_index]);
  graph.nodes[INVERT] = create_node (graph.graph, "gegl:invert-linear");
  graph.nodes[BLUR] = create_node (
      graph.graph, "gegl:gaussian-blur std-dev-x=3 std-dev-y=0.5");
  graph.nodes[BLEND] = create_node (graph.graph, "gegl:multiply");
  graph.nodes[FILTER] = create_node (graph.graph, "sharpe:shade map=slope");
  graph.nodes[CROP] = create_node (graph.graph, "gegl:crop");
  for (int n = FIRST_SAVER; n < NODE_COUNT; n++)
    graph.nodes[n] = add_saver (graph.graph, n);

  gegl_node_link (create_node (graph.graph, "gegl:checkerboard"), photo);
  link_aux (photo, graph.nodes[BLEND]);
  set_sizes (&graph, model, IMAGE);
  set_sizes (&graph, model, CROP);
  for (int n = 0; n < NODE_COUNT; n++)
    if (model->inputs[n] != UNLINKED
        && (n < FIRST_SAVER || saver_mask >> n & 1))
      gegl_node_link (graph.nodes[model->inputs[n]], graph.nodes[n]);
  return graph;
}

static GBytes *
run_saver (const Graph *graph, int index)
{
  g_unlink (get_saver_path (index));
  gegl_node_process (graph->nodes[index]);
  return read_file (get_saver_path (index));
}

static bool
compare_saves (const Graph *graph, const Model *model, int index)
{
  Graph fresh = build_graph (model, 1U << index);
  g_autoptr (GBytes) expected = run_saver (&fresh, index);
  g_autoptr (GBytes) actual = run_saver (graph, index);

  g_object_unref (fresh.graph);
  return expected && actual && g_bytes_equal (expected, actual);
}

/* The area crosses the edge of the default extent at x = 1024. */
static Image *
blit_node (GeglNode *node, GeglBlitFlags flags)
{
  Image *image = image_new ("a blit", AREA (0, 20, 1040, 8), 1);

  gegl_node_blit (node, 1, &image->area, babl_format ("Y float"), image->values,
                  GEGL_AUTO_ROWSTRIDE, flags);
  return image;
}

static bool
compare_blits (const Graph *graph, const Model *model, int index)
{
  Graph fresh = build_graph (model, ~0U);
  GeglBlitFlags flags = random_int (0, 1) ? GEGL_BLIT_CACHE : GEGL_BLIT_DEFAULT;
  g_autoptr (Image) expected = blit_node (fresh.nodes[index], flags);
  g_autoptr (Image) actual = blit_node (graph->nodes[index], flags);

  g_object_unref (fresh.graph);
  return get_outlier_fraction (expected, actual, 1e-5) == 0;
}

static void
set_input (Graph *graph, Model *model, int index, int input)
{
  model->inputs[index] = input;
  if (input != UNLINKED)
    gegl_node_link (graph->nodes[input], graph->nodes[index]);
  else if (index < FIRST_SAVER || random_int (0, 1))
    gegl_node_disconnect (graph->nodes[index], "input");
  else
    {
      gegl_node_remove_child (graph->graph, graph->nodes[index]);
      graph->nodes[index] = add_saver (graph->graph, index);
    }
}

/* GEGL's two savers conflict, so at most one of them is linked. */
static void
link_saver (Graph *graph, Model *model, int index, int input)
{
  if (index != R16_SAVER)
    set_input (graph, model, index == PNG_SAVER ? LINEAR_SAVER : PNG_SAVER,
               UNLINKED);
  set_input (graph, model, index, input);
}

/* Appends the step to log. Returns false if a result differs. */
static bool
run_random_step (Graph *graph, Model *model, GString *log)
{
  int saver = random_int (FIRST_SAVER, NODE_COUNT - 1);
  int index = random_int (NOISE, CROP);
  int input = index == NOISE ? random_int (UNLINKED, IMAGE)
                             : random_int (NOISE, index - 1);
  int step = random_int (0, 9);

  g_string_append_printf (log, " (%d: saver %d, node %d, input %d)", step,
                          saver, index, input);
  switch (step)
    {
    case 0:
      set_input (graph, model, index, input);
      return true;
    case 1:
      set_input (graph, model, saver, UNLINKED);
      return true;
    case 2:
      model->image_side = random_int (30, 80);
      set_sizes (graph, model, IMAGE);
      return true;
    case 3:
      model->crop_side = random_int (30, 100);
      set_sizes (graph, model, CROP);
      return true;
    case 4:
      link_saver (graph, model, saver, index);
      return true;
    case 5:
    case 6:
      if (model->inputs[saver] == UNLINKED)
        link_saver (graph, model, saver, index);
      return compare_saves (graph, model, saver);
    default:
      return compare_blits (graph, model, index);
    }
}

static void
test_random_sequences (void)
{
  for (int n = 0; n < get_case_count (32); n++)
    {
      Model model = { .image_side = 40,
                      .crop_side = 50,
                      .noise_index = n % G_N_ELEMENTS (NOISE_SPECS) };
      g_autoptr (GString) log = g_string_new (nullptr);

      for (int i = 0; i < NODE_COUNT; i++)
        model.inputs[i] = i > NOISE && i < FIRST_SAVER
                              ? random_int (NOISE, i - 1)
                              : UNLINKED;
      for (int i = INVERT; i < FIRST_SAVER; i++)
        g_string_append_printf (log, " %d", model.inputs[i]);

      Graph graph = build_graph (&model, 0);
      bool is_equal = true;

      for (int step = 0; step < 16 && is_equal; step++)
        is_equal = run_random_step (&graph, &model, log);
      check (is_equal, "%s with inputs%s", NOISE_SPECS[model.noise_index],
             log->str);
      g_object_unref (graph.graph);
    }
}

static void
check_width (GeglNode *node, int expected)
{
  g_assert_cmpint (gegl_node_get_bounding_box (node).width, ==, expected);
}

static void
test_extent_follows_the_saver (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_node (graph, "sharpe:perlin");
  GeglNode *saver = add_saver (graph, PNG_SAVER);
  g_autoptr (Image) first = blit_node (noise, GEGL_BLIT_CACHE);

  gegl_node_link (noise, saver);
  check_width (noise, 1024);
  gegl_node_disconnect (saver, "input");
  check_width (noise, G_MAXINT);
  gegl_node_link (noise, saver);
  check_width (noise, 1024);
  gegl_node_remove_child (graph, saver);

  g_autoptr (Image) last = blit_node (noise, GEGL_BLIT_CACHE);

  check_identical (first, last);
}

static void
check_saved_height (GeglNode *saver, const char *name, double expected)
{
  gegl_node_set (saver, "path", get_path (name), nullptr);
  gegl_node_process (saver);

  g_autoptr (Image) image = load_heights (get_path (name), "");

  check_between (image, image->values[0], expected - 1e-5, expected + 1e-5);
}

static void
test_each_saver_gets_the_number (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_node (graph, "sharpe:perlin width=8 amplitude=0");
  GeglNode *any = gegl_node_new_child (graph, "operation", "gegl:save", "path",
                                       get_path ("a.png"), nullptr);
  GeglNode *r16 = create_node (graph, "sharpe:r16-save");
  GeglNode *png = create_node (graph, "gegl:png-save");
  g_autoptr (Image) first = blit_node (noise, GEGL_BLIT_CACHE);
  const char *linear = gegl_has_operation ("gegl:exr-save") ? "a.exr" : "a.npy";

  gegl_node_link (noise, any);
  gegl_node_link (noise, r16);
  foreach (name, LIST (linear, "a.png", "a.npy"))
    {
      check_saved_height (any, name, 0.5);
      check_saved_height (r16, "a.r16", 0.5);
      check_saved_height (any, name, 0.5);
    }

  g_test_expect_message ("sharpe", G_LOG_LEVEL_WARNING,
                         "*gegl:npy-save*gegl:png-save*");
  gegl_node_link (noise, png);
  check_saved_height (png, "b.png", 0.5);
  g_test_assert_expected_messages ();

  gegl_node_disconnect (png, "input");
  check_saved_height (any, "a.npy", 0.5);
}

static void
test_input_extent_invalidates_the_island (void)
{
  Model model = { .inputs = { UNLINKED, IMAGE, NOISE, NOISE, NOISE, NOISE,
                              INVERT, UNLINKED, UNLINKED, UNLINKED },
                  .image_side = 40,
                  .crop_side = 100,
                  .noise_index = 2 };
  Graph graph = build_graph (&model, 0);
  g_autoptr (Image) first = blit_node (graph.nodes[CROP], GEGL_BLIT_CACHE);

  model.image_side = 80;
  set_sizes (&graph, &model, IMAGE);

  Graph fresh = build_graph (&model, 0);
  g_autoptr (Image) actual = blit_node (graph.nodes[CROP], GEGL_BLIT_CACHE);
  g_autoptr (Image) expected = blit_node (fresh.nodes[CROP], GEGL_BLIT_CACHE);

  g_assert_cmpfloat (get_outlier_fraction (first, expected, 1e-3), >, 0);
  check_identical (actual, expected);
  g_object_unref (graph.graph);
  g_object_unref (fresh.graph);
}

static void
count_emission (int *count)
{
  ++*count;
}

static void
test_later_settings_keep_earlier_caches (void)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise = create_node (graph, "sharpe:value");
  GeglNode *shade = create_node (graph, "sharpe:shade");
  GeglNode *saver = add_saver (graph, PNG_SAVER);
  int count = 0;

  gegl_node_link_many (noise, shade, saver, nullptr);
  check_width (shade, 1024);
  g_signal_connect_swapped (noise, "invalidated", G_CALLBACK (count_emission),
                            &count);
  set_properties (shade, "light-angle=10");
  set_properties (saver, "path=b.png");
  g_assert_cmpint (count, ==, 0);
  g_signal_handlers_disconnect_by_data (noise, &count);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/extent-follows-the-saver", test_extent_follows_the_saver);
  add_test ("/each-saver-gets-the-number", test_each_saver_gets_the_number);
  add_test ("/input-extent", test_input_extent_invalidates_the_island);
  add_test ("/caches-are-kept", test_later_settings_keep_earlier_caches);
  add_test ("/random-sequences", test_random_sequences);
  return run_tests_with_directory ();
}
