/* The function table of the instruction set that this file is compiled for.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"
#include "erosion-functions.h"
#include "terrain-functions.h"
#include "material-functions.h"

const SharpeBackend sharpe_backend SHARPE_PER_ISA (sharpe_backend) = {
  .name = SHARPE_ISA,
#if defined __FMA__ || defined __aarch64__
  .has_fma = true,
#endif
  .render = sharpe_render,
  .shade = sharpe_shade_planes,
  .erosion = &sharpe_erosion_functions,
  .terrain = &sharpe_terrain_functions,
  .material = &sharpe_material_functions,
};
