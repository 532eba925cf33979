/* Selects the back end that renders a request.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "dispatch.h"

#include "opencl/device.h"
#include "opencl/pipeline.h"
#include "opencl/scheduler.h"

static constexpr char OPENCL[] = "opencl";

typedef struct
{
  const SharpePlan *plan;
  const SharpeBackend *backend;
} CpuJob;

static const char *
get_forced_name (void)
{
  const char *name = g_getenv ("SHARPE_BACKEND");

  return name != nullptr && *name != '\0' ? name : nullptr;
}

static void
warn_unavailable (const char *name)
{
  static gint has_warned;

  if (g_atomic_int_compare_and_exchange (&has_warned, FALSE, TRUE))
    g_warning ("SHARPE_BACKEND=%s is not available here; using %s", name,
               sharpe_get_backend (0)->name);
}

const SharpeBackend *
sharpe_select_backend (void)
{
  const char *name = get_forced_name ();

  if (name == nullptr || g_str_equal (name, OPENCL))
    return sharpe_get_backend (0);

  const SharpeBackend *backend = sharpe_find_backend (name);

  if (backend == nullptr)
    warn_unavailable (name);
  return backend ?: sharpe_get_backend (0);
}

/* The operations do not set opencl_support, which would only make GEGL request
 * smaller rectangles and stop threading. */
static bool
try_device (GeglOperation *operation, const SharpePlan *plan,
            const SharpeRequest *request)
{
  const char *name = get_forced_name ();
  bool is_forced = g_strcmp0 (name, OPENCL) == 0;

  if (!gegl_operation_use_opencl (operation))
    {
      if (is_forced)
        warn_unavailable (name);
      return false;
    }
  return !sharpe_device_has_failed ()
         && (is_forced
             || (name == nullptr && sharpe_device_is_faster (plan, request)))
         && sharpe_pipeline_fill (plan, request, is_forced);
}

static void
render_tile (SharpeRect area, float *pixels, SharpeArena arena,
             const void *data)
{
  const CpuJob *job = data;

  job->backend->render (job->plan, area, pixels,
                        (size_t)area.width * job->plan->shading.channels,
                        arena);
}

void
sharpe_dispatch (GeglOperation *operation, const SharpePlan *plan,
                 const SharpeRequest *request)
{
  const char *name = OPENCL;

  if (!try_device (operation, plan, request))
    {
      CpuJob job = { plan, sharpe_select_backend () };

      sharpe_fill_tiles (request, plan->cost, render_tile, &job);
      name = job.backend->name;
    }
  g_debug ("%s: %d x %d rendered by %s", gegl_operation_get_name (operation),
           request->area.width, request->area.height, name);
}
