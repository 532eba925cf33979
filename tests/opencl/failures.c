/* Whatever fails, the CPU renders the image after one warning.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "spy.h"

#define OPERATION_SPEC "sharpe:value scale=20"

/* Ten device tiles, so that some are done and some under way at a late failure.
 */
#define WIDE AREA (0, 0, 5000, 40)

typedef struct
{
  const char *call;
  int calls_before;
} Failure;

static const Failure failures[] = {
  { "clCreateProgramWithSource", 0 },
  { "clBuildProgram", 0 },
  { "clCreateKernel", 1 },
  { "clCreateBuffer", 0 },
  { "clCreateBuffer", 50 },
  { "clEnqueueMapBuffer", 0 },
  { "clEnqueueWriteBuffer", 1 },
  { "clSetKernelArg", 3 },
  { "clEnqueueNDRangeKernel", 0 },
  { "clEnqueueNDRangeKernel", 7 },
  { "clEnqueueReadBuffer", 4 },
  { "clFinish", 0 },
  { "clFinish", 3 },
};

static gpointer
render_until_stopped (gpointer stop)
{
  while (!g_atomic_int_get ((gint *)stop))
    image_free (render (WIDE, "sharpe:fbm-terrain basis=value"));
  return nullptr;
}

static void
check_uses_threads (void)
{
  gint stop = FALSE;
  gint64 deadline = g_get_monotonic_time () + 10 * G_TIME_SPAN_SECOND;
  int workers = 0;

  use_threads (4);

  GThread *thread = g_thread_new ("render", render_until_stopped, &stop);

  while (workers < 3 && g_get_monotonic_time () < deadline)
    {
      g_usleep (100);
      g_object_get (gegl_stats (), "assigned-threads", &workers, nullptr);
    }
  g_atomic_int_set (&stop, TRUE);
  g_thread_join (thread);
  g_assert_cmpint (workers, ==, 3);
}

static void
check_fallback (void)
{
  g_autoptr (Image) expected = render_on_cpu (WIDE, 0, OPERATION_SPEC);

  g_setenv ("SHARPE_BACKEND", "opencl", TRUE);
  for (int n = 0; n < 3; n++)
    {
      g_autoptr (Image) image = render (WIDE, OPERATION_SPEC);

      check_identical (image, expected);
    }
  g_assert_cmpint (spy.device_renders, ==, 0);
  g_assert_cmpint (spy.warnings, ==, 1);
  check_uses_threads ();
}

static void
test_failure (gconstpointer data)
{
  const Failure *failure = data;

  if (!enter_subprocess ())
    return;
  use_threads (2);
  spy.failing_call = failure->call;
  spy.calls_before_failure = failure->calls_before;
  check_fallback ();
}

static void
test_no_device (void)
{
  g_setenv ("OCL_ICD_VENDORS", NO_DRIVER, TRUE);
  g_unsetenv ("OCL_ICD_FILENAMES");
  if (enter_subprocess ())
    check_fallback ();
}

int
main (int argc, char **argv)
{
  start_opencl_tests (&argc, &argv);
  for (gsize n = 0; n < G_N_ELEMENTS (failures); n++)
    {
      g_autofree char *path = g_strdup_printf (
          "/failures/%s-after-%d", failures[n].call, failures[n].calls_before);

      g_test_add_data_func (path, &failures[n], test_failure);
    }
  add_test ("/failures/no-device", test_no_device);
  return run_tests ();
}
