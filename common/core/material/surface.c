/* The steps that presets share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "surface.h"

/* Streams that presets, which count from 0, do not use. */
enum
{
  WARP_STREAM = 100,
  SHIFT_STREAM = 110,
  BOND_STREAM = 120,
  TILT_STREAM = 130,
  MOSS_STREAM = 140
};

SharpeNodePair
sharpe_add_warp (SharpeSurface *surface, double amplitude,
                 SharpePatternParams params)
{
  SharpeNode components[2];

  for (int axis = 0; axis < 2; axis++)
    {
      params.stream += WARP_STREAM;
      components[axis]
          = MUL (sharpe_add_noise (surface->graph, params), amplitude);
    }
  return (SharpeNodePair){ components[0], components[1] };
}

SharpeNodePair
sharpe_make_random_shift (SharpeNode id)
{
  return (SharpeNodePair){
    MUL (HASH (id, SHIFT_STREAM), id.graph->extent[0]),
    MUL (HASH (id, SHIFT_STREAM + 1), id.graph->extent[1]),
  };
}

/* Returns index modulo period, for a whole number index. */
static SharpeNode
wrap_index (SharpeNode index, int period)
{
  return FLOOR (MUL (FRACT (MAD (index, 1.0 / period, 0.5 / period)), period));
}

/* Returns the position, in blocks, of the joint before block number column. */
static SharpeNode
locate_joint (SharpeNode column, SharpeNode row_key, int column_count,
              double jitter)
{
  SharpeNode random
      = HASH (ADD (wrap_index (column, column_count), row_key), BOND_STREAM);

  return ADD (column, MUL (random, 0.6 * jitter));
}

SharpeCellNodes
sharpe_add_bond (SharpeSurface *surface, double corner_radius,
                 SharpeBondParams params)
{
  SharpeGraph *graph = surface->graph;
  SharpeNodePair position = sharpe_graph_shift_position (graph, params.shift);
  int column_count = (int)fmax (round (graph->extent[0] / params.length), 1);
  int row_count = sharpe_graph_count_cells (graph, 1, 1 / params.width);

  /* A running bond repeats every two rows. */
  if (params.length_jitter == 0.0F)
    row_count += row_count % 2;

  double length = graph->extent[0] / column_count;
  double width = graph->extent[1] / row_count;
  SharpeNode y = MUL (FRACT (position.y), row_count);
  SharpeNode row = FLOOR (y);
  SharpeNode row_key = HASH (row, BOND_STREAM + 1);
  SharpeNode x = SUM ({ column_count, position.x }, { 0.5, row },
                      { 0.06 + 0.3 * params.length_jitter, row_key });

  /* x lies in block floor (x), or before that block's joint. */
  SharpeNode column = FLOOR (x);
  SharpeNode joint
      = locate_joint (column, row_key, column_count, params.length_jitter);

  column = ADD (column, FLOOR (SUB (x, joint)));

  SharpeNode left
      = locate_joint (column, row_key, column_count, params.length_jitter);
  SharpeNode right = locate_joint (ADD (column, 1), row_key, column_count,
                                   params.length_jitter);
  SharpeNodePair offset = {
    SUM ({ length, x }, { -length / 2, left }, { -length / 2, right }),
    MAD (FRACT (y), width, -width / 2),
  };
  SharpeNode x_edge = MUL (FMIN (SUB (x, left), SUB (right, x)), length);
  SharpeNode y_edge = SUB (width / 2, FABS (offset.y));
  SharpeNode overlap
      = SATURATE (MAD (FABS (SUB (x_edge, y_edge)), -1 / corner_radius, 1));

  return (SharpeCellNodes){
    .edge = SUB (FMIN (x_edge, y_edge),
                 MUL (MUL (overlap, overlap), corner_radius / 4)),
    .value
    = HASH (ADD (wrap_index (column, column_count), row_key), BOND_STREAM + 2),
    .offset = offset,
  };
}

SharpeNode
sharpe_make_tilt (SharpeCellNodes cells)
{
  return ADD (
      MUL (cells.offset.x, MAD (HASH (cells.value, TILT_STREAM), 2, -1)),
      MUL (cells.offset.y, MAD (HASH (cells.value, TILT_STREAM + 1), 2, -1)));
}

SharpeNode
sharpe_make_dome (SharpeNode distance, double width)
{
  /* A quarter of a circle, without its vertical end. */
  constexpr double start = 0.3;
  double scale = 1 / (sqrt (1 + start * start) - start);
  SharpeNode t = SATURATE (MUL (distance, 1 / width));

  return MAD (SQRT (ADD (MUL (t, SUB (2, t)), start * start)), scale,
              -start * scale);
}

SharpeNode
sharpe_measure_cavity (const SharpeSurface *surface, double radius)
{
  return SUM ({ 1 / radius, sharpe_blur_node (surface->height, radius, 0, 0) },
              { -1 / radius, surface->height });
}

SharpeNode
sharpe_fill_to_height (SharpeSurface *surface, SharpeNode height,
                       double softness)
{
  SharpeNode mask
      = SMOOTHSTEP (SUB (height, surface->height), -softness / 2, softness / 2);

  surface->height = FMAX (surface->height, height);
  return mask;
}

static float
get_component (uint32_t rgb, int channel)
{
  return (float)(rgb >> (16 - 8 * channel) & 0xff) / 255.0F;
}

SharpeColorNodes
sharpe_make_color (uint32_t rgb)
{
  return (SharpeColorNodes){ { NODE (get_component (rgb, 0)),
                               NODE (get_component (rgb, 1)),
                               NODE (get_component (rgb, 2)) } };
}

static float
sum_components (uint32_t rgb)
{
  return get_component (rgb, 0) + get_component (rgb, 1)
         + get_component (rgb, 2);
}

/* Splits rgb into a multiple of base and a remainder, and substitutes
 * replacement for base. */
static SharpeColorNodes
transfer_tone (uint32_t rgb, uint32_t base, const float replacement[4])
{
  SharpeColorNodes tone = sharpe_make_color (rgb);
  float clamped[3];

  if (replacement[0] == 0.0F && replacement[1] == 0.0F && replacement[2] == 0.0F
      && replacement[3] == 0.0F)
    return tone;
  for (int c = 0; c < 3; c++)
    clamped[c] = fminf (fmaxf (replacement[c], 0.0F), 1.0F);

  float multiple = sum_components (rgb) / sum_components (base);
  float remainder_gain = fminf (
      (clamped[0] + clamped[1] + clamped[2]) / sum_components (base), 1.0F);

  for (int c = 0; c < 3; c++)
    tone.channel[c] = NODE (
        multiple * clamped[c]
        + remainder_gain
              * (get_component (rgb, c) - multiple * get_component (base, c)));
  return tone;
}

SharpeColorNodes
sharpe_make_main_tone (const SharpeSurface *surface, uint32_t rgb)
{
  return transfer_tone (rgb, surface->preset->main_color,
                        surface->params.main_color);
}

SharpeColorNodes
sharpe_make_accent_tone (const SharpeSurface *surface, uint32_t rgb)
{
  return transfer_tone (rgb, surface->preset->accent_color,
                        surface->params.accent_color);
}

SharpeColorNodes
sharpe_mix_colors (SharpeColorNodes a, SharpeColorNodes b, SharpeNode weight)
{
  for (int c = 0; c < 3; c++)
    a.channel[c] = MIX (a.channel[c], b.channel[c], weight);
  return a;
}

SharpeColorNodes
sharpe_brighten_color (SharpeColorNodes color, SharpeNode change)
{
  for (int c = 0; c < 3; c++)
    color.channel[c] = MUL (color.channel[c], ADD (change, 1));
  return color;
}

SharpeColorNodes
sharpe_sample_gradient (SharpeNode position, const SharpeColorNodes *colors,
                        size_t color_count)
{
  SharpeColorNodes color = colors[0];

  for (size_t n = 1; n < color_count; n++)
    color = sharpe_mix_colors (
        color, colors[n],
        SATURATE (MAD (position, (double)color_count - 1, 1 - (double)n)));
  return color;
}

SharpeNode
sharpe_scale_variation (const SharpeSurface *surface, SharpeNode value)
{
  double gain = 2 * surface->params.variation;

  return MAD (value, gain, 0.5 - 0.5 * gain);
}

void
sharpe_brighten_albedo (SharpeSurface *surface, SharpeNode change)
{
  surface->albedo = sharpe_brighten_color (surface->albedo, change);
}

void
sharpe_apply_coat (SharpeSurface *surface, SharpeNode mask,
                   SharpeColorNodes albedo, SharpeNode roughness)
{
  surface->albedo = sharpe_mix_colors (surface->albedo, albedo, mask);
  surface->roughness = MIX (surface->roughness, roughness, mask);
  surface->metalness = MIX (surface->metalness, 0, mask);
}

void
sharpe_grow_moss (SharpeSurface *surface, SharpeNode affinity, double thickness)
{
  double moss = surface->params.moss;

  if (moss == 0)
    return;

  SharpeNode patches = NOISE (surface, 0.8, .stream = MOSS_STREAM, .octaves = 5,
                              .persistence = 0.7F);
  SharpeNode tufts = NOISE (surface, 28, .stream = MOSS_STREAM, .octaves = 3,
                            .persistence = 0.85F);
  SharpeNode growth
      = ADD (SUM ({ 2.2, affinity }, { 0.9, patches }, { 0.3, tufts }),
             5.5 * sqrt (moss) - 5.5);
  SharpeNode mask = SMOOTHSTEP (growth, 0, 0.5);
  SharpeColorNodes green
      = GRADIENT (ADD (SUM ({ 0.15, tufts }, { 0.16, patches }), 0.42),
                  sharpe_make_color (0x33391e), sharpe_make_color (0x505c2b),
                  sharpe_make_color (0x7a8043));

  surface->height
      = ADD (surface->height, MUL (SMOOTHSTEP (growth, 0, 1.6),
                                   MAD (tufts, 0.1 * thickness, thickness)));
  COAT (surface, MUL (SMOOTHSTEP (growth, -1.2, 0.3), 0.3),
        sharpe_make_color (0x4b4f2c), 0.85);
  COAT (surface, mask, green, 0.95);
}
