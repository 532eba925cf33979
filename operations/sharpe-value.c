/* sharpe:value, blended random heights.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/generator.h"

/* clang-format off */

static const SharpePropertyOverride overrides[] = {
  { SHARPE_PARAM (scale), .default_value = SHARPE_SET (128) },
  { SHARPE_DISTRIBUTION (octaves), .default_value = SHARPE_SET (7) },
  {}
};

static const SharpeGeneratorInfo info = {
  .type_name   = "SharpeValue",
  .name        = "sharpe:value",
  .title       = N_("Sharpe Value Noise"),
  .menu_label  = N_("Sharpe Value Noise..."),
  .description = N_("Blended random heights for stains, plaster and rust"),
  .basis       = SHARPE_BASIS_VALUE,
  .overrides   = overrides,
};

/* clang-format on */

void
gegl_op_sharpe_value_register_type (GTypeModule *module)
{
  sharpe_generator_register (module, &info);
}
