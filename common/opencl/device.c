/* GEGL's OpenCL device: its capabilities, and whether it has failed.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "device.h"

/* CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, which older GEGL headers lack. */
static constexpr cl_bitfield EXACT_DIVIDE_AND_SQRT = 1 << 7;

static gint has_failed;

void
sharpe_disable_device (const char *step, const char *reason)
{
  if (g_atomic_int_compare_and_exchange (&has_failed, FALSE, TRUE))
    g_warning ("Rendering on the CPU, since OpenCL failed to %s: %s", step,
               reason);
}

bool
sharpe_device_check (cl_int status, const char *step)
{
  if (status != CL_SUCCESS)
    sharpe_disable_device (step, gegl_cl_errstring (status));
  return status == CL_SUCCESS;
}

bool
sharpe_device_has_failed (void)
{
  return g_atomic_int_get (&has_failed);
}

static bool
has_flag (cl_device_info property, cl_bitfield flag)
{
  cl_bitfield flags = 0;

  gegl_clGetDeviceInfo (gegl_cl_get_device (), property, sizeof flags, &flags,
                        nullptr);
  return (flags & flag) != 0;
}

bool
sharpe_device_is_cpu (void)
{
  return has_flag (CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU);
}

bool
sharpe_device_rounds_exactly (void)
{
  return has_flag (CL_DEVICE_SINGLE_FP_CONFIG, EXACT_DIVIDE_AND_SQRT);
}

bool
sharpe_device_is_mesa (void)
{
  char name[32] = "";

  gegl_clGetPlatformInfo (gegl_cl_get_platform (), CL_PLATFORM_NAME,
                          sizeof name - 1, name, nullptr);
  return g_str_equal (name, "rusticl");
}

/* Functions that come directly from the library that GEGL has loaded: GEGL
 * 0.4.72 leaves its pointer to the first unset, and older ones have no second.
 */
static struct
{
  cl_command_queue (CL_API_CALL *create_queue) (cl_context, cl_device_id,
                                                cl_command_queue_properties,
                                                cl_int *);
  cl_int (CL_API_CALL *flush) (cl_command_queue);
} functions;

static gpointer
load_functions (gpointer)
{
  GModule *process = g_module_open (nullptr, G_MODULE_BIND_LAZY);

  if (g_module_symbol (process, "clCreateCommandQueue",
                       (gpointer *)&functions.create_queue)
      && g_module_symbol (process, "clFlush", (gpointer *)&functions.flush))
    return &functions;
  sharpe_disable_device ("create a queue", g_module_error ());
  return nullptr;
}

cl_command_queue
sharpe_device_create_queue (void)
{
  static GOnce once = G_ONCE_INIT;
  cl_int status = CL_SUCCESS;

  if (g_once (&once, load_functions, nullptr) == nullptr)
    return nullptr;

  cl_command_queue queue = functions.create_queue (
      gegl_cl_get_context (), gegl_cl_get_device (), 0, &status);

  return sharpe_device_check (status, "create a queue") ? queue : nullptr;
}

bool
sharpe_device_flush (cl_command_queue queue)
{
  return sharpe_device_check (functions.flush (queue), "start its work");
}
