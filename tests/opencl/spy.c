/* Counts GEGL's OpenCL calls, and injects faults into them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "spy.h"

#include <gegl-plugin.h>
#include <stdio.h>

#include "core/cpu/backend.h"

Spy spy;

static gboolean
should_fail (const char *call)
{
  return g_strcmp0 (call, spy.failing_call) == 0
         && g_atomic_int_add (&spy.calls_before_failure, -1) <= 0;
}

/* Defines the wrapper for a function that returns a status. */
#define WRAP(name, parameters, ...)                                            \
  static typeof (gegl_##name) real_##name;                                     \
  static cl_int CL_API_CALL spy_##name parameters                              \
  {                                                                            \
    return should_fail (#name) ? CL_OUT_OF_RESOURCES : (__VA_ARGS__);          \
  }

/* And for one that returns an object, and sets *status. */
#define WRAP_CREATOR(type, name, parameters, ...)                              \
  static typeof (gegl_##name) real_##name;                                     \
  static type CL_API_CALL spy_##name parameters                                \
  {                                                                            \
    if (!should_fail (#name))                                                  \
      return (__VA_ARGS__);                                                    \
    *status = CL_OUT_OF_HOST_MEMORY;                                           \
    return nullptr;                                                            \
  }

#define INSTALL(name) (real_##name = gegl_##name, gegl_##name = spy_##name)
#define EVENTS cl_uint count, const cl_event *after, cl_event *event

static void
record_build (void)
{
  g_atomic_int_inc (&spy.builds);
}

/* Returns whether to skip it. */
static gboolean
record_launch (void)
{
  g_atomic_int_inc (&spy.launches);
  if (spy.launch_delay > 0)
    g_usleep (spy.launch_delay);
  return spy.skip_work;
}

static cl_int
override_device_info (cl_int status, cl_device_info name, void *value)
{
  if (name == CL_DEVICE_TYPE)
    *(cl_device_type *)value
        = spy.mock_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  if (name == CL_DEVICE_SINGLE_FP_CONFIG && spy.mock_inexact_device)
    *(cl_device_fp_config *)value = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  return status;
}

/* clang-format off */

WRAP (clGetDeviceInfo,
      (cl_device_id device, cl_device_info name, size_t size, void *value,
       size_t *used),
      override_device_info (real_clGetDeviceInfo (device, name, size, value, used), name,
                value))

WRAP (clBuildProgram,
      (cl_program program, cl_uint count, const cl_device_id *devices,
       const char *options, void (CL_CALLBACK *done) (cl_program, void *),
       void *data),
      record_build (),
      real_clBuildProgram (program, count, devices, options, done, data))

WRAP (clSetKernelArg,
      (cl_kernel kernel, cl_uint index, size_t size, const void *value),
      real_clSetKernelArg (kernel, index, size, value))

WRAP (clEnqueueNDRangeKernel,
      (cl_command_queue queue, cl_kernel kernel, cl_uint axes,
       const size_t *start, const size_t *items, const size_t *group, EVENTS),
      record_launch ()
        ? CL_SUCCESS
        : real_clEnqueueNDRangeKernel (queue, kernel, axes, start, items,
                                       group, count, after, event))

WRAP (clEnqueueWriteBuffer,
      (cl_command_queue queue, cl_mem memory, cl_bool wait, size_t start,
       size_t size, const void *from, EVENTS),
      real_clEnqueueWriteBuffer (queue, memory, wait, start, size, from,
                                 count, after, event))

WRAP (clEnqueueReadBuffer,
      (cl_command_queue queue, cl_mem memory, cl_bool wait, size_t start,
       size_t size, void *to, EVENTS),
      spy.skip_work
        ? CL_SUCCESS
        : real_clEnqueueReadBuffer (queue, memory, wait, start, size, to,
                                    count, after, event))

WRAP_CREATOR (cl_program, clCreateProgramWithSource,
      (cl_context context, cl_uint count, const char **texts,
       const size_t *lengths, cl_int *status),
      real_clCreateProgramWithSource (context, count, texts, lengths, status))

WRAP_CREATOR (cl_kernel, clCreateKernel,
      (cl_program program, const char *name, cl_int *status),
      real_clCreateKernel (program, name, status))

WRAP_CREATOR (cl_mem, clCreateBuffer,
      (cl_context context, cl_mem_flags flags, size_t size, void *host,
       cl_int *status),
      (void)g_atomic_pointer_add (&spy.bytes_allocated, size),
      real_clCreateBuffer (context, flags, size, host, status))

WRAP_CREATOR (void *, clEnqueueMapBuffer,
      (cl_command_queue queue, cl_mem memory, cl_bool wait, cl_map_flags flags,
       size_t start, size_t size, EVENTS, cl_int *status),
      real_clEnqueueMapBuffer (queue, memory, wait, flags, start, size, count,
                               after, event, status))

/* clang-format on */

static typeof (gegl_clFinish) real_clFinish;

/* Work that has failed is over, too. */
static cl_int CL_API_CALL
spy_clFinish (cl_command_queue queue)
{
  cl_int status = real_clFinish (queue);

  return should_fail ("clFinish") ? CL_OUT_OF_RESOURCES : status;
}

static void
record_message (const char *domain G_GNUC_UNUSED, GLogLevelFlags level,
                const char *message, gpointer data G_GNUC_UNUSED)
{
  if (level & G_LOG_LEVEL_WARNING)
    {
      g_atomic_int_inc (&spy.warnings);
      g_printerr ("%s\n", message);
    }
  else if (g_str_has_prefix (message, "calibration"))
    g_atomic_int_inc (&spy.calibrations);
  else if (g_str_has_suffix (message, "rendered by opencl"))
    g_atomic_int_inc (&spy.device_renders);
  else if (strstr (message, "rendered by") != nullptr)
    g_atomic_int_inc (&spy.cpu_renders);
}

/* Newer GEGL warns as it starts if it finds no device. */
static gboolean
is_fatal (const char *domain G_GNUC_UNUSED, GLogLevelFlags level,
          const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return !(level & G_LOG_LEVEL_WARNING);
}

static void
require_device (void)
{
  gboolean on = FALSE;

  g_object_get (gegl_config (), "use-opencl", &on, nullptr);
  if (on || g_strcmp0 (g_getenv ("OCL_ICD_VENDORS"), NO_DRIVER) == 0)
    return;
  if (g_test_subprocess ())
    g_error ("The test's own process got no OpenCL device");
  if (g_file_test ("/etc/OpenCL/vendors/pocl.icd", G_FILE_TEST_EXISTS))
    g_error ("PoCL is installed, but GEGL found no OpenCL device");
  puts ("1..0 # SKIP no OpenCL device");
  exit (EXIT_SUCCESS);
}

void
start_opencl_tests (int *argc, char ***argv)
{
  g_autofree char *drivers = g_strdup (g_getenv ("OCL_ICD_FILENAMES"));

  g_setenv ("GEGL_USE_OPENCL", "cpu", FALSE);
  g_unsetenv ("SHARPE_BACKEND");
  g_test_log_set_fatal_handler (is_fatal, nullptr);

  /* GLib's own handler would print "Bail out!" for that warning. */
  guint handler = g_log_set_handler (
      "GEGL", G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, record_message, nullptr);

  start_tests (argc, argv);
  g_log_remove_handler ("GEGL", handler);
  spy.warnings = 0;
  require_device ();
  /* Khronos's loader cuts this list short, which later processes inherit. */
  if (drivers != nullptr)
    g_setenv ("OCL_ICD_FILENAMES", drivers, TRUE);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_WARNING | G_LOG_LEVEL_DEBUG,
                     record_message, nullptr);

  INSTALL (clGetDeviceInfo);
  INSTALL (clBuildProgram);
  INSTALL (clSetKernelArg);
  INSTALL (clEnqueueNDRangeKernel);
  INSTALL (clEnqueueWriteBuffer);
  INSTALL (clEnqueueReadBuffer);
  INSTALL (clCreateProgramWithSource);
  INSTALL (clCreateKernel);
  INSTALL (clCreateBuffer);
  INSTALL (clEnqueueMapBuffer);
  INSTALL (clFinish);
}

bool
device_rounds_exactly (void)
{
  constexpr cl_bitfield correctly_rounded_divide_sqrt = 1 << 7;
  cl_device_fp_config flags = 0;

  real_clGetDeviceInfo (gegl_cl_get_device (), CL_DEVICE_SINGLE_FP_CONFIG,
                        sizeof flags, &flags, nullptr);
  return (flags & correctly_rounded_divide_sqrt) != 0;
}

gboolean
enter_subprocess (void)
{
  if (g_test_subprocess ())
    return TRUE;
  g_test_trap_subprocess (nullptr, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
  return FALSE;
}

static Image *
render_on (const char *backend, GeglRectangle area, int level,
           const char *operation_spec)
{
  g_setenv ("SHARPE_BACKEND", backend, TRUE);

  Image *image = render_level (area, level, "%s", operation_spec);

  g_unsetenv ("SHARPE_BACKEND");
  return image;
}

Image *
render_on_device (GeglRectangle area, int level, const char *operation_spec)
{
  int launches = spy.launches;
  int cpu_renders = spy.cpu_renders;
  Image *image = render_on ("opencl", area, level, operation_spec);

  check (spy.launches > launches && spy.cpu_renders == cpu_renders,
         "the device did not render %s", operation_spec);
  return image;
}

Image *
render_on_cpu (GeglRectangle area, int level, const char *operation_spec)
{
  int cpu_renders = spy.cpu_renders;
  Image *image
      = render_on (sharpe_get_backend (0)->name, area, level, operation_spec);

  check (spy.cpu_renders > cpu_renders, "the CPU did not render %s",
         operation_spec);
  return image;
}
