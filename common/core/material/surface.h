/* The channels that a preset declares, and the steps that presets share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "graph.h"
#include "params.h"

typedef struct
{
  SharpeNode channel[3]; /* sRGB */
} SharpeColorNodes;

typedef struct SharpePresetInfo SharpePresetInfo;

typedef struct
{
  SharpeGraph *graph;
  const SharpePresetInfo *preset;
  SharpeMaterialParams params;

  /* All start as 0. */
  SharpeNode height; /* in units */
  SharpeColorNodes albedo;
  SharpeColorNodes emission;
  SharpeNode roughness;
  SharpeNode metalness;
} SharpeSurface;

struct SharpePresetInfo
{
  void (*declare) (SharpeSurface *surface);

  /* As 0xRRGGBB: the colors that main_color and accent_color replace. */
  uint32_t main_color;
  uint32_t accent_color;

  /* In units. */
  float feature_size;     /* params.count of these span the texture's width */
  float height_range[2];  /* the heights of black and white */
  float occlusion_radius; /* within which the surface occludes itself */
};

/* The arguments after surface are a frequency and further designated members of
 * SharpePatternParams. */
#define PATTERN(...) ((SharpePatternParams){ .frequency = __VA_ARGS__ })
#define NOISE(surface, ...)                                                    \
  sharpe_add_noise ((surface)->graph, PATTERN (__VA_ARGS__))
#define WORLEY(surface, feature, ...)                                          \
  sharpe_add_worley ((surface)->graph, SHARPE_FEATURE_##feature,               \
                     PATTERN (__VA_ARGS__))
#define VORONOI(surface, ...)                                                  \
  sharpe_add_voronoi ((surface)->graph, PATTERN (__VA_ARGS__))
#define SCATTER(surface, ...)                                                  \
  sharpe_add_scatter ((surface)->graph, PATTERN (__VA_ARGS__))
#define WARP(surface, amplitude, ...)                                          \
  sharpe_add_warp (surface, amplitude, PATTERN (__VA_ARGS__))

/* Returns two independent noises, times amplitude, for use as a shift. */
SharpeNodePair sharpe_add_warp (SharpeSurface *surface, double amplitude,
                                SharpePatternParams params);

/* Returns a shift that is constant where id is, and otherwise random. It gives
 * each stone or plank its own part of a noise. */
SharpeNodePair sharpe_make_random_shift (SharpeNode id);

typedef struct
{
  float length;        /* of a block along x, on average */
  float width;         /* of a row */
  float length_jitter; /* 0 for a running bond, up to 1 for random joints */
  SharpeNodePair shift;
} SharpeBondParams;

/* Returns rows of rectangular blocks. The edge distance rounds their corners by
 * about corner_radius. */
SharpeCellNodes sharpe_add_bond (SharpeSurface *surface, double corner_radius,
                                 SharpeBondParams params);

/* Returns a random plane through each cell's center, with slopes up to 1. */
SharpeNode sharpe_make_tilt (SharpeCellNodes cells);

/* Returns a rounded shoulder that is 0 where distance is 0 or less, and level
 * at 1 from distance = width on. */
SharpeNode sharpe_make_dome (SharpeNode distance, double width);

/* Returns how far the surface lies below its surroundings within radius, over
 * radius: positive in hollows, and negative on edges. Call it after the last
 * change of surface->height. */
SharpeNode sharpe_measure_cavity (const SharpeSurface *surface, double radius);

/* Raises the surface to height wherever that is higher. Returns the mask of
 * those parts, which rises to 1 over a difference of softness. */
SharpeNode sharpe_fill_to_height (SharpeSurface *surface, SharpeNode height,
                                  double softness);

/* Colors. rgb is 0xRRGGBB. A tone keeps its relation to the preset's main or
 * accent color when the user replaces that color. */
SharpeColorNodes sharpe_make_color (uint32_t rgb);
SharpeColorNodes sharpe_make_main_tone (const SharpeSurface *surface,
                                        uint32_t rgb);
SharpeColorNodes sharpe_make_accent_tone (const SharpeSurface *surface,
                                          uint32_t rgb);
#define MAIN(surface, rgb) sharpe_make_main_tone (surface, rgb)
#define ACCENT(surface, rgb) sharpe_make_accent_tone (surface, rgb)

SharpeColorNodes sharpe_mix_colors (SharpeColorNodes a, SharpeColorNodes b,
                                    SharpeNode weight);

/* Returns color * (1 + change). */
SharpeColorNodes sharpe_brighten_color (SharpeColorNodes color,
                                        SharpeNode change);

/* Interpolates the colors after position, which are evenly spaced in [0, 1]. */
#define GRADIENT(position, ...)                                                \
  sharpe_sample_gradient (position, (SharpeColorNodes[]){ __VA_ARGS__ },       \
                          sizeof ((SharpeColorNodes[]){ __VA_ARGS__ })         \
                              / sizeof (SharpeColorNodes))
SharpeColorNodes sharpe_sample_gradient (SharpeNode position,
                                         const SharpeColorNodes *colors,
                                         size_t color_count);

/* Scales the deviation of value from 0.5 by params.variation, to none at 0. */
SharpeNode sharpe_scale_variation (const SharpeSurface *surface,
                                   SharpeNode value);

/* Multiplies the albedo by 1 + change. */
void sharpe_brighten_albedo (SharpeSurface *surface, SharpeNode change);

/* Covers the surface with a dielectric, to the degree mask. */
void sharpe_apply_coat (SharpeSurface *surface, SharpeNode mask,
                        SharpeColorNodes albedo, SharpeNode roughness);
#define COAT(surface, mask, albedo, roughness)                                 \
  sharpe_apply_coat (surface, mask, albedo, NODE (roughness))

/* Grows params.moss, first where affinity, which is in [0, 1], is highest. It
 * raises the surface by up to thickness. */
void sharpe_grow_moss (SharpeSurface *surface, SharpeNode affinity,
                       double thickness);
