/* The per-instruction-set functions of materials.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/material/program.h"
#include "isa.h"

struct SharpeMaterialFunctions
{
  SharpeProgramFunc *run_program;
};

#ifdef SHARPE_ISA
extern const struct SharpeMaterialFunctions
    sharpe_material_functions SHARPE_PER_ISA (sharpe_material_functions);

/* Runs a SHARPE_OP_PERLIN, _CELLS or _SCATTER instruction on sample_count
 * samples, a multiple of the lane count. */
void sharpe_sample_pattern (const SharpeInstruction *instruction,
                            float *const *registers, int sample_count)
    SHARPE_PER_ISA (sharpe_sample_pattern);
#endif
