/* Nodes that are changed, shared between threads and thrown away.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#if defined __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes (void);
#elif defined __GLIBC__
#include <malloc.h>
#endif

#define PREVIEW AREA (-9, -9, 150, 40)

typedef struct
{
  GeglNode *node;
  gint renders;
  gint stop;
  gint non_finite_count;
} Preview;

static gpointer
render_until_stopped (gpointer data)
{
  Preview *preview = data;
  const int count = 4 * PREVIEW.width * PREVIEW.height;
  g_autofree float *values = g_new (float, count);

  while (!g_atomic_int_get (&preview->stop))
    {
      int level = g_atomic_int_add (&preview->renders, 1) % 2;

      gegl_node_blit (preview->node, 1.0 / (1 << level), &PREVIEW,
                      babl_format ("R'aG'aB'aA float"), values,
                      GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
      for (int n = 0; n < count; n++)
        preview->non_finite_count += !isfinite (values[n]);
    }
  return nullptr;
}

static GeglNode *
add_filter (GeglNode *graph, const char *operation)
{
  GeglNode *node = create_node (graph, operation);

  gegl_node_link (create_node (graph, "gegl:checkerboard"), node);
  return node;
}

/* As GIMP's preview does. Afterwards the node must be like a new one. */
static void
check_changes_during_renders (const char *operation)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = add_filter (graph, operation);
  GeglNode *reference = add_filter (graph, operation);
  Preview preview = { .node = node };
  GThread *thread = g_thread_new ("preview", render_until_stopped, &preview);
  guint count = 0;
  g_autofree GParamSpec **specs
      = gegl_operation_list_properties (operation, &count);

  for (int n = 0; n < get_case_count (500)
                  || g_atomic_int_get (&preview.renders) < get_case_count (15);
       n++)
    {
      GParamSpec *spec = specs[random_int (0, (int)count - 1)];
      g_autofree char *setting = random_setting (spec, RANDOM_USUAL);

      set_properties (node, setting);
      set_properties (reference, setting);
      g_usleep (50);
    }
  g_atomic_int_set (&preview.stop, TRUE);
  g_thread_join (thread);
  if (gegl_node_find_property (node, "width") != nullptr)
    {
      set_properties (node, "width=0 height=0");
      set_properties (reference, "width=0 height=0");
    }

  g_autoptr (Image) actual = render_node (node, PREVIEW, 0);
  g_autoptr (Image) expected = render_node (reference, PREVIEW, 0);

  g_assert_cmpint (preview.non_finite_count, ==, 0);
  check_identical (actual, expected);
}

static void
test_changes_during_renders (void)
{
  foreach (operation, list_operations_with ("width"))
    if (gegl_operation_find_property (operation, "path") == nullptr)
      check_changes_during_renders (operation);
  check_changes_during_renders ("sharpe:voxel-height");
}

static gpointer
render_preview (gpointer node)
{
  return render_node (node, PREVIEW, 0);
}

static void
test_graphs_at_once (void)
{
  enum
  {
    GRAPHS = 4
  };

  for (int round = get_case_count (12); round > 0; round--)
    {
      GeglNode *nodes[GRAPHS];
      GThread *threads[GRAPHS];

      for (int n = 0; n < GRAPHS; n++)
        {
          g_autofree char *operation_spec
              = generate_generator_spec (RANDOM_USUAL);

          nodes[n] = create_node (nullptr, operation_spec);
        }
      for (int n = 0; n < GRAPHS; n++)
        threads[n] = g_thread_new ("graph", render_preview, nodes[n]);
      for (int n = 0; n < GRAPHS; n++)
        {
          g_autoptr (Image) concurrent = g_thread_join (threads[n]);
          g_autoptr (Image) sequential
              = render (PREVIEW, "%s", concurrent->operation_spec);

          check_identical (concurrent, sequential);
          g_object_unref (nodes[n]);
        }
    }
}

/* 0 where it cannot be known. */
static double
count_allocated_bytes (void)
{
#if defined __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes ();
#elif defined __GLIBC__
  return mallinfo2 ().uordblks + mallinfo2 ().hblkhd;
#else
  return 0;
#endif
}

static void
run_cycles (int count)
{
  for (int n = 0; n < count; n++)
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *noise
          = create_node (graph, pick_random_item (list_generators ()));

      if (n % 16 == 0)
        gegl_node_link (noise, create_node (graph, "gegl:png-save"));
      set_properties (noise, n % 7 == 0 ? "map=color low-color=red" : "seed=1");
      image_free (render_node (noise, AREA (n, 0, 2, 2), n % 2));
    }
}

/* Caches grow now and then, but a leak shows in every batch: at the least 16
 * bytes in one of 16 cycles. */
static void
test_cycles_leak_nothing (void)
{
  int growth_count = 0;

  if (count_allocated_bytes () == 0)
    g_test_skip ("This C library does not count its heap");
  for (int batch = 0; batch < 10; batch++)
    {
      double before = count_allocated_bytes ();

      run_cycles (1000);
      growth_count += count_allocated_bytes () - before >= 1000;
    }
  g_assert_cmpint (growth_count, <, 5);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/cycles-leak-nothing", test_cycles_leak_nothing);
  add_test ("/changes-during-renders", test_changes_during_renders);
  add_test ("/graphs-at-once", test_graphs_at_once);
  return run_tests ();
}
