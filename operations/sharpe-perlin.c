/* sharpe:perlin, Ken Perlin's gradient noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/generator.h"

/* clang-format off */

static const GEnumValue variants[] = {
  { SHARPE_BASIS_PERLIN,  N_("Classic"), "classic" },
  { SHARPE_BASIS_SURFLET, N_("Rounder"), "surflet" },
  {}
};

static const SharpeProperty properties[] = {
  { "variant", N_("Variant"),
    N_("The rounder kind shows less of the square grid under the noise"),
    SHARPE_DISTRIBUTION (basis), .enum_values = variants,
    .pages = "shape",
    .after = SHARPE_PARAM (tileable) },
  {}
};

static const SharpeGeneratorInfo info = {
  .type_name   = "SharpePerlin",
  .name        = "sharpe:perlin",
  .title       = N_("Sharpe Perlin Noise"),
  .menu_label  = N_("Sharpe Perlin Noise..."),
  .description = N_("Soft gradient noise for clouds, smoke and marble"),
  .basis       = SHARPE_BASIS_PERLIN,
  .properties  = properties,
};

/* clang-format on */

void
gegl_op_sharpe_perlin_register_type (GTypeModule *module)
{
  sharpe_generator_register (module, &info);
}
