/* Several graphs render at once from several threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "spy.h"

#define GRAPHS 6
#define ROUNDS 8

/* Three device tiles. */
#define WIDE AREA (70, 9, 1200, 20)

typedef struct
{
  GeglNode *node;
  Image *expected;
  GThread *thread;
} Graph;

static gpointer
render_repeatedly (gpointer data)
{
  const Graph *graph = data;

  for (int n = 0; n < ROUNDS; n++)
    {
      g_autoptr (Image) image
          = render_node (graph->node, graph->expected->area, 0);

      check_close (image, graph->expected, 1e-4);
    }
  return nullptr;
}

/* Some graphs share a program and some do not, and none is built yet. */
static void
render_concurrently (GeglRectangle area, const char *backend)
{
  Graph graphs[GRAPHS];

  use_threads (3);
  for (int n = 0; n < GRAPHS; n++)
    {
      g_autofree char *operation_spec = g_strdup_printf (
          "%s seed=%d angle=20 octaves=20 lacunarity=1.1 map=%s",
          n % 2 ? "sharpe:value" : "sharpe:perlin", n,
          n % 3 ? "gray" : "normal");

      graphs[n].node = create_node (nullptr, operation_spec);
      graphs[n].expected = render_on_cpu (area, 0, operation_spec);
    }
  g_setenv ("SHARPE_BACKEND", backend, TRUE);
  for (int n = 0; n < GRAPHS; n++)
    graphs[n].thread = g_thread_new ("graph", render_repeatedly, &graphs[n]);
  for (int n = 0; n < GRAPHS; n++)
    {
      g_thread_join (graphs[n].thread);
      g_object_unref (graphs[n].node);
      image_free (graphs[n].expected);
    }
}

static void
test_forced (void)
{
  if (!enter_subprocess ())
    return;
  render_concurrently (WIDE, "opencl");
  g_assert_cmpint (spy.device_renders, ==, GRAPHS * ROUNDS);
  g_assert_cmpint (spy.builds, ==, 2);
  g_assert_cmpint (spy.warnings, ==, 0);
}

static void
test_failure_midway (void)
{
  if (!enter_subprocess ())
    return;
  spy.failing_call = "clEnqueueNDRangeKernel";
  spy.calls_before_failure = 63;
  render_concurrently (WIDE, "opencl");
  g_assert_cmpint (spy.device_renders, ==, 10);
  g_assert_cmpint (spy.warnings, ==, 1);
}

/* Several threads calibrate and build at once. */
static void
test_automatic (void)
{
  if (!enter_subprocess ())
    return;
  spy.mock_gpu = TRUE;
  for (int n = 0; n < 20 && spy.calibrations < GRAPHS; n++)
    render_concurrently (AREA (0, 0, 1200, 700), "");
  g_assert_cmpint (spy.calibrations, >=, GRAPHS);
  g_assert_cmpint (spy.warnings, ==, 0);
}

int
main (int argc, char **argv)
{
  start_opencl_tests (&argc, &argv);
  add_test ("/threads/forced", test_forced);
  add_test ("/threads/failure-midway", test_failure_midway);
  add_test ("/threads/automatic", test_automatic);
  return run_tests ();
}
