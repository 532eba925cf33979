/* Which back end renders when none is forced.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/cpu/backend.h"
#include "spy.h"

#define HEAVY "sharpe:fbm-terrain basis=value octaves=12 antialias=false"
#define HEAVY_CELLS CELLS " angle=20 octaves=12 antialias=false"
#define LARGE AREA (0, 0, 512, 512)

/* Enough HEAVY renders of this size to justify a build. */
#define RENDER_COUNT 100

/* A device that skips its work beats any CPU. */
static gboolean
start_with_fast_gpu (void)
{
  use_threads (1);
  spy.mock_gpu = spy.skip_work = TRUE;
  return enter_subprocess ();
}

static gboolean
renders_on_device (GeglRectangle area, const char *operation_spec)
{
  int renders = spy.device_renders;

  image_free (render (area, "%s", operation_spec));
  return spy.device_renders > renders;
}

static gboolean
ever_renders_on_device (GeglRectangle area, const char *operation_spec)
{
  for (int n = 0; n < RENDER_COUNT; n++)
    if (renders_on_device (area, operation_spec))
      return TRUE;
  return FALSE;
}

static void
render_until (const gint *counter, const char *operation_spec)
{
  gint64 deadline = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND;

  while (!g_atomic_int_get (counter) && g_get_monotonic_time () < deadline)
    image_free (render (LARGE, "%s", operation_spec));
  g_assert_cmpint (g_atomic_int_get (counter), >, 0);
}

static void
test_fast_gpu (void)
{
  if (!start_with_fast_gpu ())
    return;

  render_until (&spy.device_renders, HEAVY);

  g_assert_true (
      renders_on_device (LARGE, HEAVY " seed=7 z=2 persistence=0.6"));
  g_assert_false (ever_renders_on_device (AREA (0, 0, 32, 32), HEAVY));
  g_assert_false (ever_renders_on_device (LARGE, "sharpe:value octaves=1"));
  g_assert_cmpint (spy.builds, ==, 1);
  g_assert_cmpint (spy.warnings, ==, 0);
}

static void
test_slow_gpu (void)
{
  if (!start_with_fast_gpu ())
    return;
  spy.launch_delay = 30000;
  render_until (&spy.calibrations, HEAVY);
  g_assert_false (renders_on_device (LARGE, HEAVY));
}

static void
test_cpu_device (void)
{
  if (!start_with_fast_gpu ())
    return;
  spy.mock_gpu = FALSE;
  g_assert_false (ever_renders_on_device (LARGE, HEAVY));
  g_assert_cmpint (spy.builds, ==, 0);
}

static void
test_one_image (void)
{
  if (!start_with_fast_gpu ())
    return;
  g_assert_false (renders_on_device (LARGE, HEAVY));
  g_assert_cmpint (spy.builds + spy.bytes_allocated, ==, 0);
}

static void
test_switched_off (void)
{
  if (!start_with_fast_gpu ())
    return;
  render_until (&spy.device_renders, HEAVY);
  g_object_set (gegl_config (), "use-opencl", FALSE, nullptr);
  g_assert_false (renders_on_device (LARGE, HEAVY));
  g_object_set (gegl_config (), "use-opencl", TRUE, nullptr);
  g_assert_true (renders_on_device (LARGE, HEAVY));
}

#define CELLS "sharpe:cellular angle=10 octaves=5 feature=cell"

/* Here and below, the second image uses the first's program, but would
 * amplify differences in rounding. */
static void
test_ties (void)
{
  if (!start_with_fast_gpu ())
    return;
  render_until (&spy.device_renders, HEAVY_CELLS);
  g_assert_false (renders_on_device (LARGE, HEAVY_CELLS " jitter=0.01"));
}

static void
test_inexact_device (void)
{
  if (!start_with_fast_gpu ())
    return;
  render_until (&spy.device_renders, HEAVY);
  g_assert_cmpint (ever_renders_on_device (LARGE, HEAVY " fractal=swiss"), ==,
                   device_rounds_exactly () && sharpe_get_backend (0)->has_fma);
  spy.mock_inexact_device = TRUE;
  g_assert_false (renders_on_device (LARGE, HEAVY " fractal=swiss"));
}

static void
test_failed_build (void)
{
  if (!start_with_fast_gpu ())
    return;
  spy.failing_call = "clBuildProgram";
  render_until (&spy.warnings, HEAVY);
  g_assert_false (ever_renders_on_device (LARGE, HEAVY));
  g_assert_cmpint (spy.warnings, ==, 1);
}

int
main (int argc, char **argv)
{
  start_opencl_tests (&argc, &argv);
  add_test ("/scheduler/fast-gpu", test_fast_gpu);
  add_test ("/scheduler/slow-gpu", test_slow_gpu);
  add_test ("/scheduler/cpu-device", test_cpu_device);
  add_test ("/scheduler/one-image", test_one_image);
  add_test ("/scheduler/switched-off", test_switched_off);
  add_test ("/scheduler/ties", test_ties);
  add_test ("/scheduler/inexact-device", test_inexact_device);
  add_test ("/scheduler/failed-build", test_failed_build);
  return run_tests ();
}
