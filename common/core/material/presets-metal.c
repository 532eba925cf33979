/* Metals.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "presets.h"

/* Returns the mask of straight scratches in all directions. */
static SharpeNode
add_scratches (SharpeSurface *surface, float density)
{
  SharpeScatterNodes scratches = SCATTER (
      surface, 0.8F, .layers = 6, .shift = WARP (surface, 0.03, 0.6F),
      .shape = { .density = density, .min_radius = 0.1F, .elongation = 70 });

  return MUL (scratches.height, 1.6);
}

static void
declare_brushed_metal (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNode bands
      = NOISE (surface, 2, .stretch = 9, .octaves = 4, .persistence = 0.75F);
  SharpeNode grooves
      = NOISE (surface, 20, .stretch = 40, .octaves = 5, .persistence = 1.15F);
  SharpeNode nicks
      = NOISE (surface, 110, .stretch = 25, .octaves = 2, .persistence = 1);
  SharpeNode smudges = SMOOTHSTEP (
      NOISE (surface, 0.9, .octaves = 7, .persistence = 0.66F), 0, 2.5);
  SharpeNode scratches = add_scratches (surface, (float)wear);

  surface->height = SUM ({ 0.00026, grooves }, { 0.0001, nicks },
                         { 0.0001, bands }, { -0.0007, scratches });
  surface->albedo = MAIN (surface, 0xc2c4c7);
  sharpe_brighten_albedo (
      surface, SUM ({ 0.025 * surface->params.variation, bands },
                    { 0.045, grooves }, { 0.03, nicks }, { 0.1, scratches }));
  surface->albedo
      = sharpe_mix_colors (surface->albedo, ACCENT (surface, 0x8f8a80),
                           MUL (smudges, 0.04 + 0.6 * wear * wear));
  surface->roughness
      = ADD (SUM ({ 0.055, grooves }, { 0.03, nicks }, { 0.012, bands },
                  { 0.2 * wear, smudges }, { 0.15, scratches }),
             0.34);
  surface->metalness = NODE (1);
}

const SharpePresetInfo sharpe_brushed_metal = {
  .declare = declare_brushed_metal,
  .main_color = 0xc2c4c7,
  .accent_color = 0x8f8a80,
  .feature_size = 1,
  .height_range = { -0.002F, 0.0017F },
  .occlusion_radius = 0.1F,
};

static void
declare_rust (SharpeSurface *surface)
{
  SharpeNode patches = NOISE (surface, 0.7, .octaves = 8, .persistence = 0.66F);
  SharpeNode streaks = NOISE (surface, 0.5, .stream = 1, .stretch = 0.1F,
                              .octaves = 4, .persistence = 0.65F);
  SharpeNode tones = NOISE (surface, 1.7, .octaves = 7, .persistence = 0.72F);
  SharpeNode grain = NOISE (surface, 32, .octaves = 4, .persistence = 0.85F);
  SharpeNode blisters = WORLEY (surface, F1, 9, .octaves = 2);
  SharpeNode scratches = add_scratches (surface, 0.6F);
  SharpeNode corrosion = ADD (SUM ({ 1, patches }, { -1.6, blisters },
                                   { 0.1, grain }, { 1.2, scratches }),
                              5.4 * surface->params.wear - 2.0);
  SharpeNode rust = SMOOTHSTEP (corrosion, -0.06, 0.06);
  SharpeNode scale = SMOOTHSTEP (
      SUM ({ 1, FMIN (corrosion, 1.1) }, { 0.6, tones }), 1.0, 1.15);
  SharpeNode bare
      = SMOOTHSTEP (SUM ({ 1, corrosion }, { 0.3, tones }), -0.16, -0.1);

  /* Rust washes down from the patches above. */
  SharpeNode runoff = SUM ({ 0.6, sharpe_blur_node (patches, 0.15, 0, -0.25) },
                           { 0.4, sharpe_blur_node (patches, 0.15, 0, -0.6) },
                           { 0.5, streaks });

  surface->albedo = sharpe_brighten_color (
      ACCENT (surface, 0x547276),
      SUM ({ 0.04, tones }, { 0.03, streaks }, { 0.015, grain }));
  surface->roughness = MAD (tones, 0.04, 0.48);
  COAT (
      surface,
      MUL (FMAX (SMOOTHSTEP (ADD (runoff, 3 * surface->params.wear), 0.5, 3.2),
                 SMOOTHSTEP (corrosion, -1.1, 0.3)),
           0.75),
      MAIN (surface, 0x94602f), 0.68);
  COAT (surface, bare, sharpe_make_color (0x94918d), 0.55);
  surface->metalness = bare;

  SharpeColorNodes oxide = GRADIENT (
      sharpe_scale_variation (
          surface,
          ADD (SUM ({ 0.15, tones }, { -0.2, SMOOTHSTEP (corrosion, -0.5, 2) },
                    { -0.05, patches }, { 0.08, grain }, { -0.1, scale }),
               0.68)),
      MAIN (surface, 0x382925), MAIN (surface, 0x523226),
      MAIN (surface, 0x73412a), MAIN (surface, 0x8e532e),
      MAIN (surface, 0xa86f3d));

  COAT (surface, rust, oxide,
        ADD (SUM ({ 0.04, grain }, { -0.08, scale }), 0.88));
  surface->height = SUM (
      { 0.0016, NOISE (surface, 1.1, .octaves = 2, .persistence = 0.3F) },
      { 0.005, SMOOTHSTEP (corrosion, -0.7, -0.1) },
      { -0.004, FMAX (bare, rust) }, { -0.002, rust }, { 0.004, scale },
      { 1,
        MUL (MAD (rust, 0.92, 0.08), SUM ({ 0.0008, grain }, { 0.0018, tones },
                                          { -0.012, ADD (blisters, -0.3) })) });
}

const SharpePresetInfo sharpe_rust = {
  .declare = declare_rust,
  .main_color = 0x73412a,
  .accent_color = 0x547276,
  .feature_size = 1,
  .height_range = { -0.02F, 0.018F },
  .occlusion_radius = 0.07F,
};
