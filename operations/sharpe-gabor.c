/* sharpe:gabor, noise with a chosen wavelength and direction.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/generator.h"

/* clang-format off */

static const GEnumValue variants[] = {
  { SHARPE_BASIS_GABOR,  N_("Natural waves (Gabor)"), "gabor" },
  { SHARPE_BASIS_PHASOR, N_("Even ripples (phasor)"), "phasor" },
  {}
};

static const SharpeProperty properties[] = {
  { "variant", N_("Variant"),
    N_("Natural waves swell and fade; even ripples all have the same height, "
       "as in a fingerprint"),
    SHARPE_DISTRIBUTION (basis), SHARPE_BASIS_GABOR, .enum_values = variants,
    .after = SHARPE_SHADING (normals) },

  { "anisotropy", N_("Alignment"),
    N_("How closely the waves follow one direction: 0 for every direction, 1 "
       "for parallel"),
    SHARPE_DISTRIBUTION (anisotropy), 0.9, .range = { 0, 1 },
    .after = SHARPE_PARAM (scale) },

  { "orientation", N_("Wave direction"),
    N_("The direction across the crests, in degrees counterclockwise from the "
       "right"),
    SHARPE_PARAM (orientation), 60, .range = { -360, 360 },
    .slider = { 0, 180 }, .after = SHARPE_DISTRIBUTION (anisotropy) },

  { "coherence", N_("Regularity"),
    N_("About how many waves run side by side before they fork or fade"),
    SHARPE_DISTRIBUTION (coherence), 1.5, .range = { 0.5, 16 },
    .slider = { 0.5, 8 }, .gamma = 1.5,
    .after = SHARPE_PARAM (orientation) },

  {}
};

static const SharpePropertyOverride overrides[] = {
  { SHARPE_PARAM (scale), .default_value = SHARPE_SET (32),
    .label = N_("Wavelength"),
    .tooltip = N_("The distance from one crest to the next, in pixels") },
  { SHARPE_DISTRIBUTION (octaves), .default_value = SHARPE_SET (1) },
  { SHARPE_OPTION (flags.has_detail), .default_value = SHARPE_SET (false) },
  { SHARPE_DISTRIBUTION (persistence), .pages = "shape" },
  { SHARPE_DISTRIBUTION (hash), .is_removed = true },
  { SHARPE_SHADING (depth), .default_value = SHARPE_SET (8) },
  {}
};

static const SharpeGeneratorInfo info = {
  .type_name   = "SharpeGabor",
  .name        = "sharpe:gabor",
  .title       = N_("Sharpe Gabor Noise"),
  .menu_label  = N_("Sharpe Gabor Noise..."),
  .description = N_("Directional waves for ripples, fibers and fingerprints"),
  .basis       = SHARPE_BASIS_GABOR,
  .properties  = properties,
  .overrides   = overrides,
};

/* clang-format on */

void
gegl_op_sharpe_gabor_register_type (GTypeModule *module)
{
  sharpe_generator_register (module, &info);
}
