/* Natural ground.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "presets.h"

static void
declare_gravel (SharpeSurface *surface)
{
  float wear = surface->params.wear;

  /* Wear turns crushed stone into pebbles. */
  float angularity = 1.0F - 0.2F * wear - 0.5F * wear * wear * wear;
  SharpeNodePair warp = WARP (surface, 0.009 - 0.005 * wear, 5, .octaves = 4,
                              .persistence = 0.5F);
  SharpeScatterNodes stones = SCATTER (surface, 2, .layers = 9, .shift = warp,
                                       .shape = { .density = 0.9F,
                                                  .min_radius = 0.2F,
                                                  .elongation = 1.35F,
                                                  .angularity = angularity,
                                                  .elevation = 0.55F });
  SharpeScatterNodes grit = SCATTER (surface, 6, .layers = 4, .shift = warp,
                                     .shape = { .density = 1,
                                                .min_radius = 0.25F,
                                                .elongation = 1.3F,
                                                .angularity = angularity,
                                                .elevation = 0.4F });
  SharpeNode mottle = NOISE (surface, 9, .octaves = 3, .persistence = 0.6F);
  SharpeNode grain = NOISE (surface, 48, .octaves = 3, .persistence = 0.9F);

  surface->height = MUL (stones.height, 0.45);

  SharpeNode is_grit
      = sharpe_fill_to_height (surface, MAD (grit.height, 0.6, 0.01), 0.004);
  SharpeNode value = MIX (stones.value, grit.value, FLOOR (ADD (is_grit, 0.5)));

  surface->height
      = SUM ({ 1, surface->height }, { 0.0034 - 0.0026 * wear, mottle },
             { 0.0007 - 0.0005 * wear, grain });
  surface->albedo = GRADIENT (
      sharpe_scale_variation (surface, value), MAIN (surface, 0x676868),
      MAIN (surface, 0x85837e), MAIN (surface, 0x938c80),
      MAIN (surface, 0xab9f8a), MAIN (surface, 0x927d69));
  sharpe_brighten_albedo (surface, SUM ({ 0.7 * surface->params.variation,
                                          ADD (HASH (value, 1), -0.5) },
                                        { 0.05, mottle }, { 0.06, grain }));
  surface->roughness = ADD (SUM ({ 0.2, HASH (value, 2) }, { 0.04, mottle }),
                            0.75 - 0.2 * wear);
  COAT (surface, MUL (SMOOTHSTEP (surface->height, 0.075, 0), 0.85),
        sharpe_brighten_color (ACCENT (surface, 0x54493c), MUL (grain, 0.12)),
        0.95);
  sharpe_grow_moss (surface, SMOOTHSTEP (surface->height, 0.2, 0.02), 0.015);
}

const SharpePresetInfo sharpe_gravel = {
  .declare = declare_gravel,
  .main_color = 0x938c80,
  .accent_color = 0x54493c,
  .feature_size = 1,
  .height_range = { -0.01F, 0.26F },
  .occlusion_radius = 0.14F,
};

static void
declare_cracked_mud (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair warp
      = WARP (surface, 0.036, 1.1, .octaves = 7, .persistence = 0.53F);
  SharpeCellNodes plates = VORONOI (surface, 1, .jitter = 0.9F,
                                    .smoothness = 0.05F, .shift = warp);

  /* Later cracks end at the first ones, so each plate has its own. */
  SharpeNode crazing
      = VORONOI (surface, 2.1F,
                 .shift = { SUM ({ 1.2, warp.x }, { 9, plates.value }),
                            SUM ({ 1.2, warp.y }, { 23, plates.value }) })
            .edge;
  SharpeNode dryness = NOISE (surface, 0.7, .octaves = 4, .persistence = 0.6F);
  SharpeNode lumps = NOISE (surface, 5, .octaves = 4, .persistence = 0.62F);
  SharpeNode grain = NOISE (surface, 36, .octaves = 3, .persistence = 0.8F);
  SharpeNode crumbs
      = SMOOTHSTEP (SUM ({ 1, grain }, { 0.6, lumps }), 2.3 - wear, 3.6 - wear);
  SharpeNode gap = MUL (MAD (SMOOTHSTEP (dryness, -2, 2), 1.3, 0.3),
                        0.002 + 0.032 * surface->params.joint_width);
  SharpeNode inset = SUM ({ 1, plates.edge }, { -1, gap },
                          { 0.008 * wear, lumps }, { 0.001, grain });
  SharpeNode shoulder = sharpe_make_dome (FMIN (inset, plates.edge), 0.03);
  SharpeNode rim = SATURATE (MAD (inset, -1 / 0.34, 1));
  SharpeNode curl = MUL (MUL (rim, rim), ADD (HASH (plates.value, 1), 0.4));
  SharpeNode opening
      = SMOOTHSTEP (SUM ({ 0.9, rim }, { 0.15, lumps }, { 0.2, dryness },
                         { 0.8, HASH (plates.value, 2) }),
                    1.2 - 1.6 * wear, 2.5 - 1.6 * wear);
  SharpeNode hairline
      = MUL (SMOOTHSTEP (DIV (crazing, MAD (opening, 0.011, 0.005)), 1, 0),
             SQRT (opening));

  surface->height
      = ADD (MUL (shoulder, ADD (SUM ({ 0.036, curl },
                                      { 0.03, sharpe_make_tilt (plates) },
                                      { -0.014, hairline }),
                                 0.065)),
             SUM ({ 0.005, dryness }, { 0.0014 + 0.003 * wear, lumps },
                  { 0.0004, grain }, { 0.003, crumbs },
                  { 0.02, SMOOTHSTEP (plates.edge, -0.02, 0.03) }));
  surface->albedo = GRADIENT (
      sharpe_scale_variation (
          surface, ADD (SUM ({ 0.1, dryness }, { 0.15, plates.value },
                             { 0.25, curl }, { 0.05, lumps }),
                        0.33)),
      MAIN (surface, 0x8a7158), MAIN (surface, 0xa58d70),
      MAIN (surface, 0xc0ad92));
  surface->roughness
      = ADD (SUM ({ 0.04, dryness }, { 0.03, grain }, { 0.08, rim }), 0.8);
  COAT (surface, FMAX (SMOOTHSTEP (shoulder, 0.7, 0), MUL (hairline, 0.5)),
        ACCENT (surface, 0x5a4635), 0.95);
  sharpe_brighten_albedo (surface, MUL (grain, 0.035));
}

const SharpePresetInfo sharpe_cracked_mud = {
  .declare = declare_cracked_mud,
  .main_color = 0xa58d70,
  .accent_color = 0x5a4635,
  .feature_size = 1,
  .height_range = { -0.03F, 0.17F },
  .occlusion_radius = 0.09F,
};

/* Returns an approximation of the cosine of phase, which is in turns. */
static SharpeNode
make_cosine (SharpeNode phase)
{
  return MAD (SMOOTHSTEP (FABS (ADD (FRACT (phase), -0.5)), 0, 0.5), 2, -1);
}

/* Returns about frequency ripples per unit, in about [0, 1], with sharp crests
 * and a steep lee side. It blends the phasors of two trains of different
 * wavelengths, so that ripples fork where the trains cancel. */
static SharpeNode
add_ripples (SharpeSurface *surface, float frequency, double meander)
{
  SharpeNodePair position = surface->graph->position;
  int count = sharpe_graph_count_cells (surface->graph, 1, frequency);
  SharpeNode first
      = SUM ({ count, position.y },
             { round (surface->graph->extent[0] / 3), position.x },
             { meander, NOISE (surface, 0.2F * frequency, .stretch = 0.8F,
                               .octaves = 5, .persistence = 0.38F) });
  SharpeNode second = SUM ({ 1, first }, { ceil (count / 8.0), position.y },
                           { 0.2, NOISE (surface, 0.3F * frequency,
                                         .octaves = 2, .persistence = 0.3F) });
  SharpeNode weight = SMOOTHSTEP (
      NOISE (surface, 0.33F * frequency, .stretch = 1.1F), -1.5, 1.5);
  SharpeNode cosine = MIX (make_cosine (first), make_cosine (second), weight);
  SharpeNode sine = MIX (make_cosine (ADD (first, -0.25)),
                         make_cosine (ADD (second, -0.25)), weight);
  SharpeNode length = SQRT (ADD (MUL (cosine, cosine), MUL (sine, sine)));
  SharpeNode scale = DIV (1, FMAX (length, 1e-3));
  SharpeNode ripple
      = SUM ({ -1, SQRT (MAD (MUL (cosine, scale), -0.5, 0.508)) },
             { -0.16, MUL (sine, scale) });

  return ADD (MUL (ADD (ripple, 0.64), SMOOTHSTEP (length, 0, 0.6)), 0.4);
}

static void
declare_sand_ripples (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNode ripples = add_ripples (surface, 2.5F, 0.26);
  SharpeNode dunes = NOISE (surface, 0.35, .octaves = 3, .persistence = 0.4F);
  SharpeNode lumps = NOISE (surface, 5, .octaves = 4, .persistence = 0.55F);
  SharpeNode grain = NOISE (surface, 70, .octaves = 3, .persistence = 1);
  SharpeNode specks = NOISE (surface, 64, .octaves = 2, .persistence = 0.8F);
  SharpeNode amplitude
      = MAD (SMOOTHSTEP (dunes, 2.5, -1), 0.04 * wear, 0.085 - 0.06 * wear);

  surface->height = SUM ({ 1, MUL (ripples, amplitude) }, { 0.02, dunes },
                         { 0.0003 + 0.0016 * wear, lumps }, { 0.0006, grain });
  surface->albedo = GRADIENT (
      sharpe_scale_variation (
          surface,
          ADD (SUM ({ 0.25, ripples }, { 0.08, dunes }, { 0.04, lumps }), 0.4)),
      MAIN (surface, 0xae8e68), MAIN (surface, 0xc4a67d),
      MAIN (surface, 0xd5bd99));
  surface->roughness = ADD (SUM ({ 0.05, grain }, { 0.06, ripples }), 0.84);

  /* Dark, heavy grains collect in the troughs. */
  COAT (surface,
        MUL (SMOOTHSTEP (SUM ({ -2.2, ripples }, { 0.4, lumps }, { 0.5, dunes },
                              { 0.4, grain }),
                         -1.2, 2),
             0.4 * wear),
        ACCENT (surface, 0x6b543c), 0.7);
  COAT (
      surface,
      MUL (SMOOTHSTEP (SUM ({ 1, specks }, { -0.6, ripples }), 1.1, 2.4), 0.7),
      ACCENT (surface, 0x6b543c), 0.6);
  sharpe_brighten_albedo (surface, MUL (grain, 0.05));
}

const SharpePresetInfo sharpe_sand_ripples = {
  .declare = declare_sand_ripples,
  .main_color = 0xc4a67d,
  .accent_color = 0x6b543c,
  .feature_size = 1,
  .height_range = { -0.085F, 0.155F },
  .occlusion_radius = 0.16F,
};

static void
declare_snow (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNode drifts = NOISE (surface, 0.55, .stretch = 1.3F, .octaves = 4,
                             .persistence = 0.36F);
  SharpeNode clumps = NOISE (surface, 4.5, .octaves = 4, .persistence = 0.5F);
  SharpeNode crystals = NOISE (surface, 52, .octaves = 3, .persistence = 0.9F);
  SharpeNode exposure
      = SMOOTHSTEP (NOISE (surface, 0.8, .octaves = 2), -1.8, 1.2);

  /* Wind carves the exposed crust into ridges and fine ripples. */
  SharpeNode sastrugi = MUL (add_ripples (surface, 1.15F, 0.3), exposure);
  SharpeNode scour
      = NOISE (surface, 5, .stretch = 2.6F, .octaves = 2, .persistence = 0.4F);
  SharpeNode glints = SMOOTHSTEP (crystals, 1.6, 2.3);

  surface->height = SUM ({ 0.06, drifts }, { 0.17 * wear, sastrugi },
                         { 0.005 * wear, MUL (scour, exposure) },
                         { 0.005, MUL (clumps, SUB (1.15, exposure)) },
                         { 0.00036, crystals });
  surface->albedo = sharpe_mix_colors (
      MAIN (surface, 0xe2e7ed), ACCENT (surface, 0xc8d6e8),
      SATURATE (sharpe_scale_variation (
          surface,
          ADD (SUM ({ -0.14, drifts }, { -0.35, sastrugi }, { -0.05, clumps }),
               0.45))));
  sharpe_brighten_albedo (surface, SUM ({ 0.008, crystals }, { 0.03, glints }));
  surface->roughness = ADD (
      SUM ({ -0.3 * wear, exposure }, { 0.04, clumps }, { -0.4, glints }),
      0.78);
  COAT (surface,
        MUL (SMOOTHSTEP (
                 SUM ({ -0.5, drifts }, { -0.6, clumps }, { -0.5, crystals }),
                 0.3, 3),
             0.7 * wear * wear * wear),
        sharpe_make_color (0x968f86), 0.8);
}

const SharpePresetInfo sharpe_snow = {
  .declare = declare_snow,
  .main_color = 0xe2e7ed,
  .accent_color = 0xc8d6e8,
  .feature_size = 1,
  .height_range = { -0.26F, 0.4F },
  .occlusion_radius = 0.25F,
};

static void
declare_ice (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair warp
      = WARP (surface, 0.03, 0.9, .octaves = 7, .persistence = 0.53F);
  SharpeCellNodes floes = VORONOI (surface, 0.55, .shift = warp);
  SharpeNode crazing = WORLEY (surface, EDGE, 1.7, .stretch = 1.4F);
  SharpeNode depth = NOISE (surface, 0.45, .octaves = 6, .persistence = 0.55F);
  SharpeNode frost = NOISE (surface, 0.9, .stretch = 1.6F, .octaves = 6,
                            .persistence = 0.6F);
  SharpeNode feathers = NOISE (surface, 12, .octaves = 5, .persistence = 0.85F);
  SharpeScatterNodes bubbles = SCATTER (
      surface, 17, .layers = 2, .shift = warp,
      .shape = { .density = 0.45F, .min_radius = 0.03F, .elongation = 1.05F });
  SharpeScatterNodes fractures = SCATTER (
      surface, 0.6F, .layers = 5, .shift = warp,
      .shape = { .density = 0.8F, .min_radius = 0.3F, .elongation = 110 });

  /* A crack's plane dips below the surface, so it shows as a veil on one side.
   */
  SharpeNode veil
      = MUL (SMOOTHSTEP (ADD (floes.edge, MUL (feathers, 0.02)), 0.24, -0.08),
             SMOOTHSTEP (sharpe_make_tilt (floes), -0.3, 0.7));
  SharpeNode crack
      = FMAX (SMOOTHSTEP (ADD (floes.edge, MUL (feathers, 0.002)),
                          0.005 + 0.018 * surface->params.joint_width, 0),
              MUL (fractures.height, MAD (feathers, 0.22, 0.85)));
  SharpeNode craze
      = MUL (SMOOTHSTEP (crazing, 0.014, 0),
             SMOOTHSTEP (SUM ({ 1, frost }, { 0.4, feathers }), -0.7, 1.5));
  SharpeNode rime = SMOOTHSTEP (SUM ({ 0.8, frost }, { 0.4, feathers },
                                     { 1.3, SMOOTHSTEP (floes.edge, 0.3, 0) }),
                                1.4 - 3 * wear, 6.5 - 3 * wear);

  surface->albedo = GRADIENT (
      sharpe_scale_variation (
          surface, ADD (SUM ({ 0.17, depth }, { 0.22, floes.value }), 0.39)),
      MAIN (surface, 0x294d63), MAIN (surface, 0x4f7f97),
      MAIN (surface, 0x8ab2c3));
  surface->roughness = MAD (SMOOTHSTEP (frost, -2, 2), 0.1, 0.04);
  COAT (surface,
        FMAX (MUL (veil, 0.6), MUL (SMOOTHSTEP (bubbles.profile, 0, 0.8),
                                    MUL (MUL (bubbles.value, bubbles.value),
                                         SMOOTHSTEP (depth, -0.8, 1.5)))),
        ACCENT (surface, 0xbcdbe8), surface->roughness);
  COAT (surface, FMAX (FMAX (MUL (crack, 0.8), MUL (craze, 0.6)), rime),
        ACCENT (surface, 0xe0edf3), 0.6);
  surface->height = SUM (
      { 0.004, NOISE (surface, 1.2, .octaves = 3, .persistence = 0.35F) },
      { -0.005, crack }, { -0.001, craze },
      { 0.0016, MUL (rime, ADD (feathers, 1)) });
}

const SharpePresetInfo sharpe_ice = {
  .declare = declare_ice,
  .main_color = 0x4f7f97,
  .accent_color = 0xe0edf3,
  .feature_size = 1,
  .height_range = { -0.022F, 0.022F },
  .occlusion_radius = 0.1F,
};

static void
declare_lava (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair warp
      = WARP (surface, 0.075, 0.9, .octaves = 6, .persistence = 0.5F);
  SharpeCellNodes plates
      = VORONOI (surface, 1 / 1.1F, .smoothness = 0.2F, .shift = warp);
  SharpeNode flow = NOISE (surface, 0.45, .octaves = 3);
  SharpeNode swirls = NOISE (surface, 4, .octaves = 3, .persistence = 0.6F,
                             .shift = { MUL (warp.y, 3), MUL (warp.x, -3) });
  SharpeNode clinker
      = WORLEY (surface, F2_F1, 4.5, .octaves = 2, .persistence = 0.45F);
  SharpeNode rubble = NOISE (surface, 8, .octaves = 6, .persistence = 0.66F);
  SharpeNode gap = MUL (SMOOTHSTEP (flow, -1.5, 2.5),
                        0.02 + 0.26 * surface->params.joint_width);
  SharpeNode inset = SUM ({ 1, plates.edge }, { -1, gap },
                          { 0.05, ADD (clinker, -0.4) }, { 0.004, rubble });
  SharpeNode crust = sharpe_make_dome (FMIN (inset, plates.edge), 0.16);

  surface->height
      = ADD (MUL (crust, ADD (SUM ({ 0.04, plates.value },
                                   { 0.05, sharpe_make_tilt (plates) },
                                   { 0.01 + 0.04 * wear, clinker },
                                   { 0.0015 + 0.004 * wear, rubble },
                                   { 0.012, FABS (swirls) }),
                              0.08)),
             MUL (swirls, 0.003));

  SharpeNode melt = SMOOTHSTEP (inset, 0.012, -0.012);
  SharpeNode heat = SUM (
      { 1, MUL (melt, ADD (SUM ({ 0.42, SMOOTHSTEP (inset, 0, -0.09) },
                                { -0.4, SMOOTHSTEP (SUM ({ 1, FABS (swirls) },
                                                         { 0.3, rubble }),
                                                    0.3, 1.9) },
                                { 0.03, rubble }),
                           0.32)) },
      { 0.3, SMOOTHSTEP (SUM ({ 1, inset }, { 0.02, rubble }, { 0.08, clinker },
                              { -0.02, flow }),
                         0.2, -0.04) },
      { 0.5,
        MUL (MUL (SMOOTHSTEP (clinker, 0.2, 0.02), SUB (1, melt)),
             SMOOTHSTEP (SUM ({ 0.7, flow }, { -4, inset }, { 0.4, rubble }),
                         -1.3 - wear, 1.5 - wear)) });

  surface->albedo = GRADIENT (
      sharpe_scale_variation (
          surface,
          ADD (SUM ({ 0.25, plates.value }, { 0.3, clinker }, { 0.1, rubble }),
               0.22)),
      MAIN (surface, 0x211d1c), MAIN (surface, 0x352e2b),
      MAIN (surface, 0x524944));
  surface->roughness = ADD (SUM ({ 0.08, rubble }, { -0.15, clinker }), 0.78);
  COAT (surface,
        MUL (SMOOTHSTEP (SUM ({ 3, inset }, { 0.5, rubble }, { 0.5, swirls }),
                         0.2, 3),
             wear),
        sharpe_make_color (0x5e5651), 0.95);
  COAT (surface, melt, ACCENT (surface, 0x3a1004), 0.45);
  surface->emission
      = GRADIENT (heat, sharpe_make_color (0x000000),
                  ACCENT (surface, 0x6e0d02), ACCENT (surface, 0xdc3404),
                  ACCENT (surface, 0xff7a0e), ACCENT (surface, 0xffcf4a));
}

const SharpePresetInfo sharpe_lava = {
  .declare = declare_lava,
  .main_color = 0x352e2b,
  .accent_color = 0xff7a0e,
  .feature_size = 1.1F,
  .height_range = { -0.02F, 0.24F },
  .occlusion_radius = 0.14F,
};
