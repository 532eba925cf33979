/* Counts GEGL's OpenCL calls, and injects faults into them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "support.h"

/* As OCL_ICD_VENDORS, this hides every driver from a new process. */
#define NO_DRIVER "no-such-driver.icd"

typedef struct
{
  /* Counters. */
  gint builds;
  gint launches;
  gint calibrations;
  gint warnings;
  gint device_renders;
  gint cpu_renders;
  gssize bytes_allocated;

  /* Injected behavior. */
  const char *failing_call;  /* such as "clBuildProgram" */
  gint calls_before_failure; /* of that function */
  gboolean mock_gpu;
  gboolean mock_inexact_device; /* at dividing */
  gboolean skip_work;  /* the device takes no time, and computes nothing */
  gulong launch_delay; /* in microseconds */

} Spy;

extern Spy spy;

/* Starts the tests on a CPU device, unless GEGL_USE_OPENCL names another kind.
 * Ends the program where there is none. */
void start_opencl_tests (int *argc, char ***argv);

/* For a test that needs a fresh process: runs it in one, and returns TRUE
 * there alone. */
gboolean enter_subprocess (void);

/* These fail the test unless the back end in their name rendered. */
Image *render_on_device (GeglRectangle area, int level,
                         const char *operation_spec);
Image *render_on_cpu (GeglRectangle area, int level,
                      const char *operation_spec);

/* Returns whether the real device divides as the CPU does. */
bool device_rounds_exactly (void);
