/* sharpe:simplex, Ken Perlin's simplex noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/generator.h"

/* clang-format off */

static const SharpeGeneratorInfo info = {
  .type_name   = "SharpeSimplex",
  .name        = "sharpe:simplex",
  .title       = N_("Sharpe Simplex Noise"),
  .menu_label  = N_("Sharpe Simplex Noise..."),
  .description = N_("Lively gradient noise with no hint of a square grid"),
  .basis       = SHARPE_BASIS_SIMPLEX,
};

/* clang-format on */

void
gegl_op_sharpe_simplex_register_type (GTypeModule *module)
{
  sharpe_generator_register (module, &info);
}
