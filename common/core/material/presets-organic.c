/* Wood, hide and fiber.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "presets.h"

/* Returns the latewood of a plank, which is a slice through cylindrical growth
 * rings. depth is the slice's distance from their axis. */
static SharpeNode
make_latewood (SharpeCellNodes planks, SharpeNode depth, SharpeNode fibers)
{
  SharpeNode across = SUM ({ 1, planks.offset.y },
                           { 0.7, ADD (HASH (planks.value, 1), -0.5) });
  SharpeNode radius = SQRT (ADD (MUL (across, across), MUL (depth, depth)));
  SharpeNode years
      = SUM ({ 1, MUL (radius, MAD (HASH (planks.value, 2), 12, 15)) },
             { 0.06, fibers });
  SharpeNode ring = FRACT (years);

  return MUL (MUL (MUL (ring, ring), SMOOTHSTEP (ring, 1, 0.88)),
              MAD (HASH (FLOOR (years), 4), 0.8, 0.7));
}

static void
declare_planks (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeCellNodes planks = sharpe_add_bond (
      surface, 0.02,
      (SharpeBondParams){ .length = 5,
                          .width = 0.75F,
                          .length_jitter = 1,
                          .shift = WARP (surface, 0.001 + 0.003 * wear, 1.5,
                                         .octaves = 5, .persistence = 0.6F) });
  SharpeNodePair shift = sharpe_make_random_shift (planks.value);
  SharpeNode bend = NOISE (surface, 1.1, .stretch = 3, .octaves = 3,
                           .persistence = 0.3F, .shift = shift);
  SharpeNode branch
      = SCATTER (surface, 1.3, .stretch = 1.6F, .shift = shift,
                 .shape
                 = { .density = 0.2F, .min_radius = 0.24F, .elongation = 1 })
            .profile;
  SharpeNode bulge = MUL (MUL (branch, branch), MUL (branch, branch));
  SharpeNode fibers = NOISE (
      surface, 36, .stretch = 30, .octaves = 3, .persistence = 0.95F,
      .shift
      = { shift.x, SUM ({ 1, shift.y }, { 0.012, bend }, { 0.05, bulge }) });
  SharpeNode pores
      = NOISE (surface, 150, .stretch = 14, .octaves = 2, .persistence = 0.9F);
  SharpeNode stains
      = NOISE (surface, 1.3, .stretch = 2, .octaves = 7, .persistence = 0.74F);
  SharpeNode latewood = make_latewood (
      planks,
      ADD (SUM ({ 0.05, bend }, { 0.05, planks.offset.x }, { 0.22, bulge }),
           0.3),
      fibers);
  SharpeNode knot
      = SMOOTHSTEP (SUM ({ 1, branch }, { 0.005, stains }), 0.945, 0.965);
  SharpeNode split
      = SMOOTHSTEP (SUM ({ 1, fibers }, { 0.25, bend }, { 0.2, pores }),
                    1.5 * wear - 2.9, 1.5 * wear - 3.6);
  SharpeNode inset = ADD (planks.edge, -0.018 * surface->params.joint_width);
  SharpeNode shoulder = sharpe_make_dome (inset, 0.022);

  surface->height = MUL (
      shoulder,
      ADD (SUM ({ 0.01, HASH (planks.value, 3) }, { 0.003 * wear, latewood },
                { 0.0001 + 0.0006 * wear, fibers }, { -0.00016, pores },
                { 0.03, MUL (planks.offset.y, planks.offset.y) },
                { -0.004, split }),
           0.04));
  surface->albedo = GRADIENT (
      ADD (sharpe_scale_variation (surface, planks.value), MUL (bend, 0.1)),
      MAIN (surface, 0x86613f), MAIN (surface, 0xa07a52),
      MAIN (surface, 0xb4936b));
  surface->roughness
      = ADD (SUM ({ -0.08, latewood }, { 0.04, fibers }, { 0.03, stains }),
             0.45 + 0.35 * wear);
  COAT (surface,
        MUL (SMOOTHSTEP (SUM ({ 0.8, stains }, { 0.4, fibers },
                              { 1.5, SMOOTHSTEP (inset, 0.15, 0) }),
                         -1, 3),
             wear),
        sharpe_make_color (0x80786e), 0.88);
  COAT (surface, SUM ({ 0.55, latewood }, { 0.15, bulge }, { 0.4, knot }),
        ACCENT (surface, 0x54351e), surface->roughness);
  sharpe_brighten_albedo (surface, SUM ({ 0.05, fibers },
                                        { -0.2, SMOOTHSTEP (pores, -0.3, 2.2) },
                                        { -0.4, split }));
  COAT (surface, SMOOTHSTEP (shoulder, 0.7, 0.1), ACCENT (surface, 0x33251a),
        0.95);
  sharpe_grow_moss (surface, SMOOTHSTEP (inset, 0.2, -0.05), 0.008);
}

const SharpePresetInfo sharpe_planks = {
  .declare = declare_planks,
  .main_color = 0xa07a52,
  .accent_color = 0x54351e,
  .feature_size = 0.75F,
  .height_range = { -0.002F, 0.072F },
  .occlusion_radius = 0.06F,
};

static void
declare_bark (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair warp = WARP (surface, 0.045, 1, .stretch = 0.7F, .octaves = 6,
                              .persistence = 0.6F);
  SharpeCellNodes ridges = VORONOI (surface, 0.5F, .stretch = 0.28F,
                                    .smoothness = 0.03F, .shift = warp);
  SharpeScatterNodes flakes
      = SCATTER (surface, 2.2, .stretch = 0.6F, .layers = 5, .shift = warp,
                 .shape = { .density = 0.9F,
                            .min_radius = 0.25F,
                            .elongation = 1.3F,
                            .axis = { 0, 2 },
                            .angularity = 1,
                            .elevation = 1.2F });
  SharpeNode fibers
      = NOISE (surface, 3, .stretch = 0.24F, .octaves = 5, .persistence = 0.6F);
  SharpeNode checks
      = FABS (NOISE (surface, 1.6, .stretch = 2.5F,
                     .shift = { ADD (warp.x, MUL (ridges.value, 7)),
                                SUM ({ 1.3, warp.y }, { 19, ridges.value }) }));
  SharpeNode patches = NOISE (surface, 0.9, .octaves = 5, .persistence = 0.7F);
  SharpeNode grain = NOISE (surface, 36, .octaves = 3, .persistence = 0.85F);
  SharpeNode inset = SUM ({ 1, ridges.edge }, { 0.007, fibers });
  SharpeNode ridge
      = sharpe_make_dome (FMIN (inset, MUL (ridges.edge, 2)),
                          0.1 + 0.32 * surface->params.joint_width);
  SharpeNode check
      = MUL (SMOOTHSTEP (checks, 0.2, 0), SMOOTHSTEP (fibers, -2, 1));

  ridge = MIX (ridge, SMOOTHSTEP (ridge, 0, 1), 0.7);
  surface->height
      = ADD (MUL (ridge, ADD (SUM ({ 0.06, ridges.value },
                                   { 0.04 + 0.09 * wear, flakes.height },
                                   { -0.01 - 0.04 * wear, check }),
                              0.12)),
             SUM ({ 0.004, fibers }, { 0.0008, grain }));

  SharpeNode exposure = SUM (
      { 0.55, SMOOTHSTEP (ridge, 0.3, 1) }, { -0.3, check }, { 0.05, fibers },
      { 0.25, sharpe_scale_variation (
                  surface, ADD (flakes.value, MUL (patches, 0.35))) });

  surface->albedo
      = GRADIENT (ADD (exposure, 0.12), ACCENT (surface, 0x453224),
                  ACCENT (surface, 0x634934), MAIN (surface, 0x786653),
                  MAIN (surface, 0x9a9080));
  sharpe_brighten_albedo (surface, MUL (grain, 0.09));
  surface->roughness = ADD (
      SUM ({ -0.12, ridge }, { -0.05, flakes.value }, { 0.03, grain }), 0.93);

  /* Crustose lichen. */
  COAT (surface,
        MUL (SMOOTHSTEP (SUM ({ 0.4, patches },
                              { 0.85, NOISE (surface, 4, .octaves = 3) },
                              { 0.35, grain }, { 1.5, ridge }),
                         4.2 - 2.2 * wear, 4.9 - 2.2 * wear),
             0.65),
        sharpe_make_color (0x9ba38e), 0.95);
  sharpe_grow_moss (surface, MAD (ridge, 0.3, 0.2), 0.015);
}

const SharpePresetInfo sharpe_bark = {
  .declare = declare_bark,
  .main_color = 0x786653,
  .accent_color = 0x634934,
  .feature_size = 1,
  .height_range = { -0.025F, 0.32F },
  .occlusion_radius = 0.16F,
};

static void
declare_leather (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair warp
      = WARP (surface, 0.016, 4, .octaves = 3, .persistence = 0.5F);
  SharpeCellNodes pebbles = VORONOI (surface, 9, .stretch = 1.3F,
                                     .smoothness = 0.4F, .shift = warp);
  SharpeNode pores = WORLEY (surface, F1, 30);
  SharpeNode folds = FABS (NOISE (surface, 1.7, .stretch = 3.5F, .octaves = 5,
                                  .persistence = 0.45F));
  SharpeNode cross_folds = FABS (NOISE (surface, 0.7, .stretch = 0.45F,
                                        .octaves = 5, .persistence = 0.45F));
  SharpeNode patina = NOISE (surface, 0.9, .octaves = 6, .persistence = 0.72F);
  SharpeNode grain = NOISE (surface, 60, .octaves = 3, .persistence = 0.8F);

  /* The furrows between the pebbles fade in and out. */
  SharpeNode pebble
      = MIX (1, sharpe_make_dome (pebbles.edge, 0.042),
             SMOOTHSTEP (NOISE (surface, 7, .octaves = 2), -3, 1.5));
  SharpeNode crease
      = MUL (FMAX (SMOOTHSTEP (folds, 0.45, -0.35),
                   MUL (SMOOTHSTEP (cross_folds, 0.25, -0.2), 0.7)),
             SMOOTHSTEP (NOISE (surface, 1.3, .octaves = 2), -1.5, 1.5));
  SharpeNode scuff = MUL (SMOOTHSTEP (SUM ({ 0.8, patina }, { 0.4, grain },
                                           { 0.8, pebble }, { 1.5, crease }),
                                      2.7 - 3 * wear, 6.8 - 3 * wear),
                          pebble);

  surface->height
      = SUM ({ 0.0085, pebble }, { -0.003, pores }, { -0.035 * wear, crease },
             { 0.01, NOISE (surface, 0.7, .octaves = 3, .persistence = 0.4F) },
             { 0.00012, grain });
  surface->albedo
      = GRADIENT (sharpe_scale_variation (surface, MAD (patina, 0.12, 0.5)),
                  MAIN (surface, 0x52311f), MAIN (surface, 0x694028),
                  MAIN (surface, 0x7d5032));
  sharpe_brighten_albedo (surface,
                          SUM ({ 0.22, ADD (pebble, -0.8) },
                               { -0.5 * wear, crease }, { 0.02, grain }));
  surface->roughness
      = ADD (SUM ({ -0.17, pebble }, { 0.03, patina }, { 0.02, grain }), 0.6);
  COAT (surface, MUL (scuff, 0.8), ACCENT (surface, 0xa07a55), 0.8);
}

const SharpePresetInfo sharpe_leather = {
  .declare = declare_leather,
  .main_color = 0x694028,
  .accent_color = 0xa07a55,
  .feature_size = 1,
  .height_range = { -0.06F, 0.05F },
  .occlusion_radius = 0.08F,
};

typedef struct
{
  SharpeNode height; /* in [0, 1] */
  SharpeNode tone;   /* of mean 0 and a deviation near 1 */
} Threads;

/* Returns the threads of a plain weave that run along axis. along and across
 * count threads, and parity selects the crossings at which they are on top. */
static Threads
add_threads (SharpeSurface *surface, int axis, SharpeNode along,
             SharpeNode across, double parity)
{
  float stretch = axis == 0 ? 9.0F : 1 / 9.0F;
  float frequency = axis == 0 ? 1.0F : 1 / 9.0F;
  SharpeNode slubs
      = NOISE (surface, 7 * frequency, .stretch = stretch, .octaves = 2);
  SharpeNode fibers = NOISE (surface, 70 * frequency, .stretch = stretch,
                             .octaves = 2, .persistence = 0.9F);
  SharpeNode offset = ADD (FRACT (across), -0.5);
  SharpeNode half_width = FMIN (
      MAD (slubs, 0.035, 0.52 - 0.18 * surface->params.joint_width), 0.5);
  SharpeNode profile
      = sharpe_make_dome (SUB (1, DIV (FABS (offset), half_width)), 1);
  SharpeNode phase = FRACT (
      ADD (SUM ({ 0.5, along }, { 0.5, FLOOR (across) }), 0.25 + parity));
  SharpeNode arch = SMOOTHSTEP (FABS (ADD (phase, -0.5)), 0.5, 0);
  SharpeNode twist = FABS (
      ADD (FRACT (SUM ({ 2, along }, { 1.6, offset }, { 0.1, fibers })), -0.5));

  return (Threads){
    .height = MUL (profile, ADD (SUM ({ 0.55, arch }, { 0.1, twist },
                                      { 0.02, fibers }, { 0.03, slubs }),
                                 0.25)),
    .tone = SUM ({ 1.6 * surface->params.variation, slubs }, { 0.9, fibers },
                 { 2, ADD (twist, -0.25) }),
  };
}

static void
declare_woven_cloth (SharpeSurface *surface)
{
  double wear = surface->params.wear;
  SharpeNodePair position = sharpe_graph_shift_position (
      surface->graph, WARP (surface, 0.004 + 0.014 * wear, 1.2, .octaves = 4,
                            .persistence = 0.5F));
  SharpeNode x
      = MUL (position.x, 2 * sharpe_graph_count_cells (surface->graph, 0, 4));
  SharpeNode y
      = MUL (position.y, 2 * sharpe_graph_count_cells (surface->graph, 1, 4));
  Threads weft = add_threads (surface, 0, x, y, 0);
  Threads warp = add_threads (surface, 1, y, x, 0.5);
  SharpeNode fading = NOISE (surface, 0.8, .octaves = 5, .persistence = 0.75F);
  SharpeScatterNodes lint = SCATTER (
      surface, 3.5, .layers = 4, .shift = WARP (surface, 0.014, 7),
      .shape
      = { .density = (float)wear, .min_radius = 0.25F, .elongation = 35 });

  surface->height = MUL (warp.height, 0.05);

  SharpeNode is_weft
      = sharpe_fill_to_height (surface, MUL (weft.height, 0.05), 0.004);

  surface->albedo = sharpe_mix_colors (MAIN (surface, 0xa39378),
                                       ACCENT (surface, 0xb8ab91), is_weft);
  sharpe_brighten_albedo (
      surface, SUM ({ 0.07, MIX (warp.tone, weft.tone, is_weft) },
                    { 0.05 * wear, fading },
                    { -0.55, SMOOTHSTEP (surface->height, 0.014, 0) }));
  surface->roughness = MAD (surface->height, -3, 0.97);
  surface->height = ADD (surface->height, MUL (lint.height, 0.035));
  COAT (surface, MUL (lint.profile, 0.6), ACCENT (surface, 0xd2c5a8), 0.95);
}

const SharpePresetInfo sharpe_woven_cloth = {
  .declare = declare_woven_cloth,
  .main_color = 0xa39378,
  .accent_color = 0xb8ab91,
  .feature_size = 1,
  .height_range = { -0.002F, 0.056F },
  .occlusion_radius = 0.08F,
};
