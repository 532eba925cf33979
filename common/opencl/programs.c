/* Builds the kernels, once for each basis on the plane and on spheres.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "programs.h"

static const char plane_source[] =
#include "plane-kernels.cl.h"
    ;

static const char sphere_source[] =
#include "sphere-kernels.cl.h"
    ;

typedef struct
{
  GOnce once;
  SharpeProgram program;
  gint is_built;
} Build;

/* For each basis, the plane's and then the sphere's. */
static Build builds[2 * SHARPE_BASIS_COUNT];

static void
print_build_log (cl_program program)
{
  size_t size = 0;

  gegl_clGetProgramBuildInfo (program, gegl_cl_get_device (),
                              CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);

  g_autofree char *log = g_malloc0 (size + 1);

  gegl_clGetProgramBuildInfo (program, gegl_cl_get_device (),
                              CL_PROGRAM_BUILD_LOG, size, log, nullptr);
  g_debug ("OpenCL build log: %s", log);
}

/* gegl_cl_compile_and_build would switch the optimizer off. */
static bool
compile_program (cl_program program, SharpeBasis basis)
{
  cl_device_id device = gegl_cl_get_device ();
  /* Mesa inlines every function itself. Inlining by its front end would keep
   * all structures in memory, and with them the code of the other bases. */
  g_autofree char *options = g_strdup_printf (
      "-cl-std=CL1.2 -DSHARPE_BASIS=%d %s %s", basis,
      sharpe_device_is_mesa () ? "-Dalways_inline=unused" : "",
      sharpe_device_rounds_exactly () ? "-cl-fp32-correctly-rounded-divide-sqrt"
                                      : "");
  cl_int status
      = gegl_clBuildProgram (program, 1, &device, options, nullptr, nullptr);

  if (status != CL_SUCCESS)
    print_build_log (program);
  return sharpe_device_check (status, "build the kernels");
}

static bool
create_kernel (cl_program program, const char *name, cl_kernel *kernel)
{
  cl_int status = CL_SUCCESS;

  *kernel = gegl_clCreateKernel (program, name, &status);
  return sharpe_device_check (status, "create a kernel");
}

static gpointer
build_program (gpointer data)
{
  Build *build = data;
  const char *text = (build - builds) % 2 ? sphere_source : plane_source;
  cl_int status = CL_SUCCESS;
  cl_program program = gegl_clCreateProgramWithSource (
      gegl_cl_get_context (), 1, &text, nullptr, &status);

  if (!sharpe_device_check (status, "create a program"))
    return nullptr;

  bool is_built = compile_program (program, (SharpeBasis)((build - builds) / 2))
                  && create_kernel (program, "sharpe_fill_planes",
                                    &build->program.fill_planes)
                  && create_kernel (program, "sharpe_shade_planes",
                                    &build->program.shade_planes);

  gegl_clReleaseProgram (program);
  g_atomic_int_set (&build->is_built, is_built);
  return is_built ? &build->program : nullptr;
}

static Build *
get_build (const SharpePlan *plan)
{
  return &builds[2 * plan->field.basis
                 + (plan->view.projection != SHARPE_PROJECTION_PLANE)];
}

const SharpeProgram *
sharpe_get_program (const SharpePlan *plan)
{
  return g_once (&get_build (plan)->once, build_program, get_build (plan));
}

bool
sharpe_program_is_built (const SharpePlan *plan)
{
  return g_atomic_int_get (&get_build (plan)->is_built);
}
