/* Masonry and rock.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "presets.h"

/* Returns the depth of conchoidal chips, about 1 / frequency in size, in
 * scattered groups. It is in [0, 1], and 0 for most of the surface. */
static SharpeNode
add_chips (SharpeSurface *surface, float frequency)
{
  SharpeNode scallops = WORLEY (surface, F1, frequency);
  SharpeNode groups
      = NOISE (surface, 0.5F * frequency, .octaves = 5, .persistence = 0.55F);

  return SATURATE (ADD (SUM ({ -1.5, scallops }, { 0.25, groups }),
                        0.75 * surface->params.wear - 0.12));
}

/* Fills the surface up to level with soil and grit in the accent color. */
static void
fill_with_soil (SharpeSurface *surface, double level, SharpeNode grain)
{
  SharpeNode clods = NOISE (surface, 1.1, .octaves = 6, .persistence = 0.65F);
  SharpeScatterNodes grit = SCATTER (surface, 11, .layers = 3,
                                     .shape = { .density = 0.6F,
                                                .min_radius = 0.1F,
                                                .elongation = 1.4F,
                                                .angularity = 0.85F });
  SharpeNode pebbles
      = FMAX (ADD (SUM ({ 0.7, grit.height }, { 0.004, clods }), -0.003), 0);
  SharpeNode soil
      = ADD (SUM ({ 0.12 * level, clods }, { 0.0014, grain },
                  { 1, MUL (pebbles, SMOOTHSTEP (grit.height, 0, 0.005)) }),
             level);
  SharpeNode depth = SUB (soil, surface->height);
  SharpeNode mask = sharpe_fill_to_height (surface, soil, 0.004);
  SharpeColorNodes color = sharpe_mix_colors (
      sharpe_brighten_color (ACCENT (surface, 0x54483a), MUL (clods, 0.12)),
      sharpe_mix_colors (ACCENT (surface, 0x544e47), ACCENT (surface, 0x8e8576),
                         grit.value),
      MUL (SMOOTHSTEP (grit.height, 0, 0.005),
           SMOOTHSTEP (pebbles, 0.001, 0.007)));
  SharpeNode dust = SMOOTHSTEP (
      SUM ({ 1, depth }, { 0.15 * level, grain }, { 0.2 * level, clods }),
      -level * (0.4 + 1.6 * surface->params.wear), 0);

  COAT (surface, MUL (dust, 0.6), ACCENT (surface, 0x5c5143), 0.9);
  COAT (surface, mask, sharpe_brighten_color (color, MUL (grain, 0.12)), 0.95);
}

static void
declare_cobbles (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeCellNodes stones = VORONOI (
      surface, 1, .jitter = 0.88F, .smoothness = 0.36F,
      .shift = WARP (surface, 0.036, 1.2, .octaves = 4, .persistence = 0.36F));
  SharpeNode lumps = NOISE (surface, 2.5, .octaves = 2,
                            .shift = sharpe_make_random_shift (stones.value));
  SharpeNode pitting = NOISE (surface, 9, .octaves = 4, .persistence = 0.62F);
  SharpeNode grain = NOISE (surface, 48, .octaves = 3, .persistence = 0.9F);
  SharpeNode chips = add_chips (surface, 4.5F);
  SharpeNode pits = SMOOTHSTEP (
      SUM ({ 1, pitting }, { 0.6, grain }, { -1.2, HASH (stones.value, 6) }),
      wear - 2.9, wear - 3.9);
  SharpeNode inset
      = SUB (stones.edge, MAD (HASH (stones.value, 1), 0.015,
                               0.07 * surface->params.joint_width - 0.035));
  SharpeNode dome = sharpe_make_dome (FMIN (inset, MUL (stones.edge, 2)), 0.3);
  SharpeNode radius_squared = ADD (MUL (stones.offset.x, stones.offset.x),
                                   MUL (stones.offset.y, stones.offset.y));

  surface->height = MUL (
      dome, ADD (SUM ({ 0.06, HASH (stones.value, 2) },
                      { -0.09, FMIN (radius_squared, 0.7) },
                      { 0.07, sharpe_make_tilt (stones) }, { 0.007, lumps },
                      { 0.0005 + 0.0024 * wear, pitting }, { 0.0003, grain },
                      { -0.06, chips }, { -0.005, pits }),
                 0.18));

  surface->albedo = GRADIENT (
      sharpe_scale_variation (surface, stones.value), MAIN (surface, 0x636567),
      MAIN (surface, 0x7d7d7a), MAIN (surface, 0x857e73),
      MAIN (surface, 0x938877), MAIN (surface, 0x817063));
  sharpe_brighten_albedo (
      surface, SUM ({ 0.5 * surface->params.variation,
                      ADD (HASH (stones.value, 3), -0.5) },
                    { 0.055, lumps }, { 0.04, pitting },
                    { 0.075, MUL (grain, ADD (HASH (stones.value, 4), 0.3)) },
                    { 0.1, SMOOTHSTEP (chips, 0, 0.06) }, { -0.25, pits }));
  surface->roughness
      = ADD (SUM ({ -0.25, dome }, { 0.12, HASH (stones.value, 5) },
                  { -0.04, pitting }, { 0.15, SMOOTHSTEP (chips, 0, 0.06) }),
             0.78);
  fill_with_soil (surface, 0.05, grain);
  sharpe_grow_moss (surface, SMOOTHSTEP (dome, 1.1, 0.2), 0.02);
}

const SharpePresetInfo sharpe_cobbles = {
  .declare = declare_cobbles,
  .main_color = 0x857e73,
  .accent_color = 0x54483a,
  .feature_size = 1,
  .height_range = { 0.02F, 0.28F },
  .occlusion_radius = 0.16F,
};

static void
declare_flagstones (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeCellNodes slabs = VORONOI (
      surface, 0.8F, .jitter = 0.95F, .smoothness = 0.09F,
      .shift = WARP (surface, 0.02, 1.3, .octaves = 5, .persistence = 0.45F));
  SharpeNode bedding = NOISE (surface, 0.9, .stretch = 1.5F, .octaves = 3,
                              .shift = sharpe_make_random_shift (slabs.value));
  SharpeNode mottle = NOISE (surface, 6, .octaves = 5, .persistence = 0.6F);
  SharpeNode grain = NOISE (surface, 48, .octaves = 3, .persistence = 0.9F);
  SharpeNode chips = add_chips (surface, 4);

  /* The stone has split along its layers, which leaves shallow terraces. */
  SharpeNode level = SUM ({ 0.5 + wear, bedding }, { 0.13, mottle });
  SharpeNode layer = FLOOR (level);
  SharpeNode riser = SMOOTHSTEP (FRACT (level), 0.82, 1);
  SharpeNode inset = ADD (SUM ({ 1, slabs.edge }, { -0.07, chips }),
                          -0.004 - 0.05 * surface->params.joint_width);
  SharpeNode shoulder = sharpe_make_dome (inset, 0.06);

  surface->height = MUL (
      shoulder,
      ADD (SUM ({ 0.015, HASH (slabs.value, 1) },
                { 0.02, sharpe_make_tilt (slabs) }, { 0.006, layer },
                { 0.006, riser }, { 0.0018, mottle }, { 0.0003, grain },
                { -0.04, MUL (chips, SMOOTHSTEP (slabs.edge, 0.25, 0.05)) }),
           0.09));

  surface->albedo = GRADIENT (
      ADD (sharpe_scale_variation (surface, slabs.value), MUL (bedding, 0.09)),
      MAIN (surface, 0x747674), MAIN (surface, 0x8a887f),
      MAIN (surface, 0x9c9482), MAIN (surface, 0xa69880),
      MAIN (surface, 0x9a846a));
  sharpe_brighten_albedo (surface, SUM ({ 0.3 * surface->params.variation,
                                          ADD (HASH (slabs.value, 2), -0.5) },
                                        { 0.1, ADD (HASH (layer, 3), -0.5) },
                                        { 0.05, mottle }, { 0.04, grain },
                                        { -0.3, MUL (riser, SUB (1, riser)) }));
  surface->roughness
      = ADD (SUM ({ 0.1, HASH (slabs.value, 4) }, { -0.04, bedding },
                  { 0.04, mottle }, { 0.15, chips }),
             0.66);
  fill_with_soil (surface, 0.03, grain);
  sharpe_grow_moss (surface, SMOOTHSTEP (inset, 0.2, -0.02), 0.015);
}

const SharpePresetInfo sharpe_flagstones = {
  .declare = declare_flagstones,
  .main_color = 0x9c9482,
  .accent_color = 0x54483a,
  .feature_size = 1.25F,
  .height_range = { 0.005F, 0.15F },
  .occlusion_radius = 0.1F,
};

static void
declare_bricks (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeCellNodes bricks = sharpe_add_bond (
      surface, 0.03,
      (SharpeBondParams){ .length = 1.5F,
                          .width = 0.5F,
                          .shift = WARP (surface, 0.002 + 0.006 * wear, 1.5,
                                         .octaves = 5, .persistence = 0.55F) });
  SharpeNode firing = NOISE (surface, 2, .stretch = 1.7F, .octaves = 3,
                             .shift = sharpe_make_random_shift (bricks.value));
  SharpeNode creases = NOISE (surface, 11, .stretch = 1.8F, .octaves = 4,
                              .persistence = 0.65F);
  SharpeNode grain = NOISE (surface, 48, .octaves = 3, .persistence = 0.9F);
  SharpeNode stains = NOISE (surface, 0.55, .stretch = 0.7F, .octaves = 6,
                             .persistence = 0.74F);
  SharpeNode chips
      = MUL (add_chips (surface, 5.5F), SMOOTHSTEP (bricks.edge, 0.2, 0.03));
  SharpeNode pits
      = SMOOTHSTEP (SUM ({ 1, creases }, { 0.45, grain }, { 0.3, firing }),
                    -2.1 + 0.9 * wear, -3.1 + 0.9 * wear);
  SharpeNode inset
      = ADD (SUM ({ 1, bricks.edge }, { -0.008, HASH (bricks.value, 1) },
                  { -0.02, chips }),
             -0.004 - 0.036 * surface->params.joint_width);

  surface->height
      = MUL (sharpe_make_dome (inset, 0.035),
             ADD (SUM ({ 0.016, HASH (bricks.value, 2) },
                       { 0.014, sharpe_make_tilt (bricks) }, { 0.0018, firing },
                       { 0.0014, creases }, { 0.0004, grain },
                       { -0.065, chips }, { -0.005, pits }),
                  0.065));

  surface->albedo = GRADIENT (
      ADD (sharpe_scale_variation (surface, bricks.value), MUL (firing, 0.1)),
      MAIN (surface, 0x5f423c), MAIN (surface, 0x7f4a3b),
      MAIN (surface, 0x8f5340), MAIN (surface, 0x975c45),
      MAIN (surface, 0xa67456));
  surface->roughness
      = ADD (SUM ({ 0.12, bricks.value }, { 0.03, creases }), 0.72);
  COAT (surface, MUL (SMOOTHSTEP (chips, 0.03, 0.1), 0.45),
        MAIN (surface, 0xab6e50), 0.95);
  sharpe_brighten_albedo (
      surface, SUM ({ 0.04, creases }, { 0.055, grain }, { -0.15, pits }));

  SharpeNode mortar = sharpe_fill_to_height (
      surface,
      ADD (SUM ({ 0.002, stains }, { 0.002, creases }, { 0.001, grain },
                { 0.006, SMOOTHSTEP (bricks.edge, 0, 0.04) }),
           0.034 - 0.014 * wear),
      0.005);

  COAT (surface, mortar,
        sharpe_brighten_color (ACCENT (surface, 0xa29a8c),
                               SUM ({ 0.07, grain }, { 0.05, creases })),
        0.95);

  /* Efflorescence and soot. */
  COAT (surface,
        MUL (SMOOTHSTEP (SUM ({ 1, stains }, { 0.35, grain }, { 0.4, firing }),
                         0.5, 3),
             wear),
        ACCENT (surface, 0xc9c1b4), 0.95);
  sharpe_brighten_albedo (surface,
                          MUL (SMOOTHSTEP (stains, 0.4, -2.6), -0.45 * wear));
  sharpe_grow_moss (surface, SMOOTHSTEP (inset, 0.12, -0.03), 0.012);
}

const SharpePresetInfo sharpe_bricks = {
  .declare = declare_bricks,
  .main_color = 0x8f5340,
  .accent_color = 0xa29a8c,
  .feature_size = 1.5F,
  .height_range = { 0.0F, 0.11F },
  .occlusion_radius = 0.07F,
};

static void
declare_rock_face (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair warp
      = WARP (surface, 0.05, 0.7, .octaves = 7, .persistence = 0.53F);
  SharpeScatterNodes masses
      = SCATTER (surface, 0.34F, .layers = 10, .shift = warp,
                 .shape = { .density = 1,
                            .min_radius = 0.32F,
                            .elongation = 1.4F,
                            .axis = { 2, -0.5F },
                            .angularity = 1,
                            .elevation = 0.08F });
  SharpeScatterNodes ledges = SCATTER (
      surface, 1, .layers = 5,
      .shift = { warp.x, SUM ({ 1, warp.y }, { 0.4, masses.height }) },
      .shape = { .density = 1,
                 .min_radius = 0.3F,
                 .elongation = 2,
                 .axis = { 3, -0.8F },
                 .angularity = 1,
                 .elevation = 0.1F });
  SharpeNode strata = NOISE (
      surface, 2.2, .stretch = 7, .octaves = 3, .persistence = 0.75F,
      .shift = { warp.x, SUM ({ 0.7, warp.y }, { 0.5, masses.height }) });
  SharpeNode facets = WORLEY (surface, F2_F1, 4, .stretch = 1.5F, .octaves = 2,
                              .persistence = 0.45F);
  SharpeNode mottle = NOISE (surface, 1.6, .octaves = 6, .persistence = 0.66F);
  SharpeNode grain = NOISE (surface, 42, .octaves = 3, .persistence = 0.85F);
  SharpeNode crack = MUL (SMOOTHSTEP (FABS (strata), 0.16, 0),
                          SMOOTHSTEP (mottle, 1.2 - 2 * wear, 2.4 - 2 * wear));

  surface->height
      = SUM ({ 0.46, masses.height }, { 0.24, ledges.height },
             { 0.004 + 0.008 * wear, strata }, { 0.012 + 0.026 * wear, facets },
             { 0.008, mottle }, { 0.0006, grain }, { -0.012, crack });

  SharpeNode cavity = sharpe_measure_cavity (surface, 0.1);

  surface->albedo = GRADIENT (
      sharpe_scale_variation (surface,
                              ADD (SUM ({ 0.11, strata }, { 0.2, masses.value },
                                        { 0.14, ledges.value }),
                                   0.35)),
      MAIN (surface, 0x5e5e5e), MAIN (surface, 0x878177),
      MAIN (surface, 0xada392));
  surface->roughness = ADD (
      SUM ({ 0.05, mottle }, { 0.2, SMOOTHSTEP (cavity, -0.3, 0.3) }), 0.68);

  /* Iron stains collect in the hollows, and abrasion pales the edges. */
  COAT (surface,
        MUL (SMOOTHSTEP (SUM ({ -1, mottle }, { 3, cavity }, { 0.3, grain }),
                         -0.2, 2.2),
             0.2 + 0.8 * wear),
        ACCENT (surface, 0x7a6044), 0.92);
  sharpe_brighten_albedo (
      surface,
      SUM ({ 0.07, grain }, { 0.2 * wear, SMOOTHSTEP (cavity, -0.03, -0.25) },
           { -0.3, crack }));
  sharpe_grow_moss (surface, SMOOTHSTEP (cavity, -0.3, 0.3), 0.015);
}

const SharpePresetInfo sharpe_rock_face = {
  .declare = declare_rock_face,
  .main_color = 0x878177,
  .accent_color = 0x7a6044,
  .feature_size = 1,
  .height_range = { -0.05F, 0.9F },
  .occlusion_radius = 0.3F,
};

/* Returns shift plus a shear of about 45 degrees. It shears by whole periods,
 * which keeps a pattern seamless. */
static SharpeNodePair
add_shear (const SharpeGraph *graph, SharpeNodePair shift)
{
  constexpr double max_periods = 256; /* keeps positions precise */
  double width = graph->extent[0];
  double height = graph->extent[1];

  if (2 * width >= height)
    shift.y = ADD (shift.y,
                   MUL (graph->position.x,
                        fmin (round (width / height), max_periods) * height));
  else
    shift.x = ADD (shift.x,
                   MUL (graph->position.y,
                        fmin (round (height / width), max_periods) * width));
  return shift;
}

static void
declare_marble (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair shift
      = add_shear (surface->graph, WARP (surface, 0.12, 0.5, .octaves = 8,
                                         .persistence = 0.55F));
  SharpeNode major
      = VORONOI (surface, 0.6, .stretch = 1.3F, .shift = shift).edge;
  SharpeNode bands = NOISE (surface, 1.5, .stretch = 3, .octaves = 4,
                            .persistence = 0.55F, .shift = shift);
  SharpeNode strength = NOISE (surface, 0.7, .octaves = 3);
  SharpeNode clouds = NOISE (surface, 2.6, .octaves = 7, .persistence = 0.76F);
  SharpeNode crystals = WORLEY (surface, CELL, 34);
  SharpeNode weight = SMOOTHSTEP (strength, -2, 1.6);
  SharpeNode vein = MUL (SMOOTHSTEP (DIV (SUM ({ 1, major }, { 0.005, clouds },
                                               { 0.008, ADD (crystals, -0.5) }),
                                          MAD (weight, 0.045, 0.01)),
                                     1, -0.3),
                         weight);
  SharpeNode halo = MUL (SMOOTHSTEP (SUM ({ 1, major }, { 0.035, clouds },
                                          { 0.04, bands }, { 0.04, crystals }),
                                     0.28, -0.16),
                         weight);
  SharpeNode hairline
      = MUL (SUM ({ 0.55, SMOOTHSTEP (FABS (ADD (bands, MUL (clouds, 0.06))),
                                      0.12, -0.03) },
                  { 0.45, SMOOTHSTEP (FABS (bands), 0.7, -0.3) }),
             SMOOTHSTEP (SUM ({ 0.5, clouds }, { -0.7, strength }), -1.8, 1.8));
  SharpeNode scratches = MUL (SCATTER (surface, 1.2, .layers = 3,
                                       .shape = { .density = (float)wear,
                                                  .min_radius = 0.2F,
                                                  .elongation = 60 })
                                  .height,
                              2.5);

  surface->albedo = GRADIENT (
      sharpe_scale_variation (
          surface,
          ADD (SUM ({ 0.12, clouds }, { 0.14, bands }, { 0.16, crystals }),
               0.42)),
      MAIN (surface, 0xc9c9c8), MAIN (surface, 0xe0ded9),
      MAIN (surface, 0xeae7e1));
  surface->roughness = ADD (
      SUM ({ 0.12 * wear, SMOOTHSTEP (clouds, -1, 2) }, { 0.25, scratches }),
      0.07 + 0.1 * wear);
  COAT (surface,
        MUL (SMOOTHSTEP (
                 SUM ({ 0.7, clouds }, { -0.7, strength }, { 2, hairline }),
                 -0.5, 3),
             0.6 * wear * wear),
        sharpe_make_color (0xb8a482), 0.35);
  COAT (surface, MUL (halo, 0.7), ACCENT (surface, 0x96979a),
        surface->roughness);
  COAT (surface, MUL (hairline, 0.7), ACCENT (surface, 0x8d8880),
        ADD (surface->roughness, 0.05));
  COAT (surface, MUL (vein, MAD (SMOOTHSTEP (clouds, -2, 1), 0.5, 0.4)),
        ACCENT (surface, 0x5d5e63), 0.25);
  surface->height = SUM ({ 0.0006, strength }, { -0.0003 - 0.001 * wear, vein },
                         { -0.0002, hairline }, { -0.0002, scratches });
}

const SharpePresetInfo sharpe_marble = {
  .declare = declare_marble,
  .main_color = 0xe0ded9,
  .accent_color = 0x5d5e63,
  .feature_size = 1,
  .height_range = { -0.004F, 0.003F },
  .occlusion_radius = 0.1F,
};
