/* Builds a field: its octaves, their weights and their fading.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "octaves.h"

#include "kernel/evaluate.h"

/* The first stream of each kind of lattice; the fractal's is 0. */
enum : uint32_t
{
  GULLY_STREAM = 32,
  DISTORTION_STREAM = 64,
  MEANDER_STREAM = 96
};

/* The fraction of the first octave that remains at a gully size of 1. With 0,
 * nothing would orient the gullies and the terrain would be flat. */
static constexpr double MIN_FIRST_OCTAVE = 0.01;

/* The inputs of every step. */
typedef struct
{
  const SharpeRenderParams *params;
  const SharpeDistributionParams *distribution;
  const SharpeNoiseStatistics *statistics;
  const SharpeMotion *motion;
} Context;

static double
saturate (double x)
{
  return fmin (fmax (x, 0.0), 1.0);
}

float
sharpe_get_cells_per_sample (const SharpeOctave *octave, int sample_spacing)
{
  return fmaxf (hypotf (octave->cells_per_x[0], octave->cells_per_y[0]),
                hypotf (octave->cells_per_x[1], octave->cells_per_y[1]))
         * (float)sample_spacing;
}

/* The factor is 1 for features of two samples or more, and 0 for one sample or
 * less. A feature is a cell, or half a wave of a carrier. */
double
sharpe_compute_antialias_fade (const SharpeLatticeParams *lattice,
                               double cells_per_sample)
{
  double features_per_cell = fmax (2.0 * lattice->waves_per_cell, 1.0);

  return saturate (1.0 / (cells_per_sample * features_per_cell) - 1.0);
}

static double
compute_octave_fade (const SharpeLatticeParams *lattice,
                     const SharpeOctave *octave, int sample_spacing)
{
  return sharpe_compute_antialias_fade (
      lattice, sharpe_get_cells_per_sample (octave, sample_spacing));
}

/* Returns the fraction of the fine octaves that gullies replace. */
static double
get_eroded_fraction (const SharpeDistributionParams *distribution)
{
  return saturate (2.0 * distribution->erosion);
}

/* Returns 1 for an octave that is coarse enough to orient the gullies, and 0
 * for one of their own size. They never replace all of the first octave. */
static double
compute_coarseness (const SharpeDistributionParams *distribution, int index,
                    double frequency)
{
  double coarseness
      = saturate (-0.8 * log2 (frequency * distribution->gully_size));
  double min = MIN_FIRST_OCTAVE - (1.0 - get_eroded_fraction (distribution));

  return index == 0 ? fmax (coarseness, min) : coarseness;
}

/* Sets the octave's gradient_weight and ridge_weight, and returns the fraction
 * of its height that remains beside the gullies. */
static double
set_erosion_weights (const Context *context, int index, SharpeOctave *octave)
{
  const SharpeDistributionParams *distribution = context->distribution;
  double deviation = context->statistics->deviation;
  double gradient_ratio
      = sharpe_get_basis_info (distribution->basis)->gradient_ratio;
  double coarseness
      = compute_coarseness (distribution, index, octave->frequency);
  double replaced = get_eroded_fraction (distribution) * (1.0 - coarseness);

  octave->gradient_weight
      = (float)(coarseness * octave->frequency / (gradient_ratio * deviation));
  octave->ridge_weight
      = (float)((1.0 - replaced) * 0.6 * sqrtf (octave->frequency) / deviation);
  /* The fine octaves are what distinguishes the other fractals. */
  return 1.0
         - replaced
               * (sharpe_fractal_is_additive (distribution->fractal) ? 1.0
                                                                     : 0.65);
}

/* Appends one layer of the fractal's octave with the given index. */
static void
append_octave (SharpePlan *plan, const Context *context, int index,
               int layer_index)
{
  SharpeField *field = &plan->field;

  assert (field->octave_count < SHARPE_MAX_OCTAVES);

  const SharpeDistributionParams *distribution = context->distribution;
  const SharpeLayer *layer = &context->motion->layer[layer_index];
  SharpeOctave *octave = &field->octave[field->octave_count];
  double frequency = pow (distribution->lacunarity, index);
  SharpeLatticeParams lattice
      = sharpe_get_octave_lattice (context->params, frequency);
  double presence = saturate (distribution->octaves - (float)index);
  double fade = layer->weight;

  lattice.stream = index;
  sharpe_init_lattice (&lattice, context->params, layer, field->sample_spacing,
                       octave, &plan->unit_cell[field->octave_count++]);
  octave->frequency = (float)frequency;
  octave->weight = (float)pow (distribution->persistence, index);
  if (context->params->antialias && index > 0)
    fade *= compute_octave_fade (&lattice, octave, field->sample_spacing);

  double remaining = sharpe_field_tracks_ridges (field)
                         ? set_erosion_weights (context, index, octave)
                         : 1.0;
  /* The layers of an octave together have the mean of one. */
  double mean_weight = (layer_index == 0) - fade * remaining;

  octave->gradient_weight *= (float)(presence * fade);
  octave->ridge_weight *= (float)(presence * fade);
  octave->fade = (float)(presence * fade * remaining);
  octave->mean_offset
      = (float)(presence * mean_weight * context->statistics->mean);
}

/* Moves the mean offsets of an additive fractal into field->start, and removes
 * the trailing octaves that then add nothing. */
static void
hoist_mean_offsets (SharpeField *field)
{
  for (int n = 0; n < field->octave_count; n++)
    {
      field->start += field->octave[n].weight * field->octave[n].mean_offset;
      field->octave[n].mean_offset = 0.0F;
    }
  while (field->octave_count > 1
         && field->octave[field->octave_count - 1].fade == 0.0F)
    field->octave_count--;
}

/* The first octave of gullies has about the size of the fractal's third. */
static double
count_gully_octaves (const SharpeDistributionParams *distribution)
{
  return fmin (fmax (distribution->octaves - 2.0, 2.0),
               SHARPE_MAX_GULLY_OCTAVES);
}

static void
plan_gullies (SharpeField *field, const Context *context)
{
  const SharpeDistributionParams *distribution = context->distribution;
  double count = count_gully_octaves (distribution);

  for (int n = 0; n < count; n++)
    {
      SharpeOctave *octave = &field->gully[field->gully_count++];
      SharpeLatticeParams lattice = sharpe_get_octave_lattice (
          context->params,
          pow (distribution->lacunarity, n) / distribution->gully_size);
      double presence = saturate (count - n);

      lattice.basis = SHARPE_BASIS_VALUE;
      lattice.hash = SHARPE_HASH_MODERN;
      lattice.waves_per_cell = 0.75; /* for antialiasing only */
      lattice.stream = GULLY_STREAM + n;
      sharpe_init_lattice (&lattice, context->params,
                           &context->motion->erosion_layer,
                           field->sample_spacing, octave, nullptr);
      octave->fade = (float)presence;
      if (context->params->antialias)
        octave->fade *= (float)compute_octave_fade (&lattice, octave,
                                                    field->sample_spacing);
      octave->weight
          = (float)(4.0 * distribution->erosion * distribution->gully_size
                    * context->statistics->deviation
                    * pow (distribution->persistence, n) * presence);
    }
}

/* Octaves of Perlin noise that displace the pixel, with lacunarity 2. */
typedef struct
{
  double distance;  /* the first octave's typical displacement, in pixels */
  double cell_size; /* of the first octave, in pixels */
  double persistence;
  double octaves; /* a fraction fades the last in */
  uint32_t stream;
} DomainWarpParams;

static void
append_domain_warp (SharpeField *field, const SharpeRenderParams *params,
                    const SharpeLayer *layer, DomainWarpParams warp)
{
  for (int n = 0; n < warp.octaves; n++)
    {
      double frequency = ldexp (1.0, n);
      double cell_size = warp.cell_size / frequency;
      int index = field->warp_count;

      assert (index < SHARPE_MAX_WARP_OCTAVES);
      for (int axis = 0; axis < 2; axis++)
        {
          SharpeOctave *octave = &field->warp[axis][index];
          SharpeLatticeParams lattice
              = { .basis = SHARPE_BASIS_PERLIN,
                  .hash = SHARPE_HASH_MODERN,
                  .cell_size = { cell_size, cell_size },
                  .cells_per_z = frequency,
                  .stream = warp.stream + 2 * n + axis };

          *octave = (SharpeOctave){};
          sharpe_init_lattice (&lattice, params, layer, field->sample_spacing,
                               octave, nullptr);
          octave->weight
              = (float)(2.0 * warp.distance * pow (warp.persistence, n)
                        * saturate (warp.octaves - n) * layer->weight);
          octave->fade = (float)compute_octave_fade (&lattice, octave,
                                                     field->sample_spacing);
        }
      field->warp_count += field->warp[0][index].fade > 0.0F;
    }
}

/* A slight domain warp, without which ridges and gullies are too smooth. */
static void
plan_meanders (SharpeField *field, const Context *context)
{
  const SharpeDistributionParams *distribution = context->distribution;
  double cell_size = context->params->scale * fmin (distribution->stretch, 1.0)
                     * distribution->gully_size / 3.0;
  DomainWarpParams warp = {
    .distance = 0.07 * cell_size * get_eroded_fraction (distribution),
    .cell_size = cell_size,
    .persistence = 0.48,
    .octaves = count_gully_octaves (distribution) - 1.0,
    .stream = MEANDER_STREAM,
  };

  append_domain_warp (field, context->params, &context->motion->erosion_layer,
                      warp);
}

static void
plan_distortion (SharpeField *field, const Context *context)
{
  DomainWarpParams warp = {
    .distance = context->params->distortion,
    .cell_size = context->params->distortion_scale,
    .persistence = 0.35,
    .octaves = SHARPE_DISTORTION_OCTAVES,
    .stream = DISTORTION_STREAM,
  };

  for (int n = 0; n < context->motion->layer_count; n++)
    append_domain_warp (field, context->params, &context->motion->layer[n],
                        warp);
}

/* In colored cells smoothness only rounds the corners of the cracks, and a
 * crack under a pixel wide could not fill them. */
static float
get_cell_smoothness (const SharpeRenderParams *params)
{
  return sharpe_params_have_colored_cells (params)
                 && params->shading.crack_width < 1.0F
             ? 0.0F
             : params->distribution.smoothness;
}

static void
copy_field_params (SharpeField *field, const Context *context)
{
  const SharpeDistributionParams *distribution = context->distribution;

  field->basis = distribution->basis;
  field->hash = distribution->hash;
  field->feature = distribution->feature;
  field->reflection_factor = sharpe_get_reflection_factor (context->params);
  field->fractal = (SharpeFractalParams){
    .kind = distribution->fractal,
    .persistence = distribution->persistence,
    .ridge_warp = distribution->ridge_warp,
    .gain0 = distribution->gain0,
    .warp = { distribution->warp0, distribution->warp },
    .damp = { distribution->damp0, distribution->damp },
    .damp_scale = distribution->damp_scale,
    .mean = context->statistics->mean,
  };
  field->cellular = (SharpeCellularParams){
    .cells = distribution->cells,
    .metric = distribution->metric,
    .jitter = distribution->jitter,
    .smoothness = get_cell_smoothness (context->params),
  };
  field->gabor = (SharpeGaborParams){
    .orientation = context->params->orientation / 360.0F,
    .spread = 0.5F * (1.0F - distribution->anisotropy),
  };
  if (distribution->hash == SHARPE_HASH_FAST32)
    for (int n = 0; n < 3; n++)
      for (int k = 0; k < SHARPE_FAST32_PERIOD; k++)
        field->fast32_reciprocal[n][k]
            = sharpe_compute_fast32_reciprocal (n, v_splat_int (k))[0];
}

void
sharpe_plan_octaves (SharpePlan *plan, const SharpeRenderParams *params,
                     const SharpeMotion *motion,
                     const SharpeNoiseStatistics *statistics,
                     SharpePlaneLayout layout, int sample_spacing)
{
  const SharpeDistributionParams *distribution = &params->distribution;
  Context context = { params, distribution, statistics, motion };
  SharpeField *field = &plan->field;
  int octave_count
      = layout == SHARPE_LAYOUT_CELLS ? 1 : (int)ceilf (distribution->octaves);

  memset (field, 0, sizeof *field);
  field->layout = layout;
  field->sample_spacing = sample_spacing;
  copy_field_params (field, &context);
  if (distribution->erosion > 0.0F)
    {
      plan_gullies (field, &context);
      plan_meanders (field, &context);
    }
  if (params->distortion > 0.0F)
    plan_distortion (field, &context);
  for (int n = 0; n < octave_count; n++)
    for (int layer = 0; layer < context.motion->layer_count; layer++)
      append_octave (plan, &context, n, layer);
  if (sharpe_fractal_is_additive (distribution->fractal))
    hoist_mean_offsets (field);
}
