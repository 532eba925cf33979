/* From a material's parameters to the program of one of its maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "params.h"
#include "program.h"

/* Returns the program for run_program that renders params->map at a mipmap
 * level, or nullptr if memory is exhausted. Free it with sharpe_program_free.
 */
[[nodiscard]] SharpeProgram *
sharpe_compile_material (const SharpeMaterialParams *params, int level,
                         SharpeProgramFunc *run_program, SharpeArena arena);
