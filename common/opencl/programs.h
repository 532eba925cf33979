/* Builds the kernels, once for each basis on the plane and on spheres.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "device.h"
#include "core/generator/plan.h"

typedef struct
{
  cl_kernel fill_planes;
  cl_kernel shade_planes;
} SharpeProgram;

/* Returns the program that renders plan, which the first call builds, or
 * nullptr if that failed. */
const SharpeProgram *sharpe_get_program (const SharpePlan *plan);

bool sharpe_program_is_built (const SharpePlan *plan);
