/* Compiles the outputs of a graph into a program.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "graph.h"

typedef struct
{
  SharpeSampleGrid grid;
  int supersampling;

  /* Each is an unscaled result. A normal map has the heights alone. */
  int output_count;
  SharpeNode outputs[3];

  /* Those of sharpe_shade_node for a normal map, or nullptr. */
  const SharpeReliefParams *normal_params;
} SharpeCompileParams;

/* Returns a program of the instructions that the outputs depend on, or nullptr
 * if memory is exhausted. run_program renders the sources of blurs. */
[[nodiscard]] SharpeProgram *
sharpe_compile_graph (const SharpeGraph *graph,
                      const SharpeCompileParams *params,
                      SharpeProgramFunc *run_program, SharpeArena arena);
