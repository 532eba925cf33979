/* The steps that every evaluator takes; stages.h has their order.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/noise/bases.h"
#include "kernel/noise/cellular.h"
#include "kernel/noise/domain-warp.h"
#include "kernel/terrain/gullies.h"

/* Returns the position that a pixel at position samples on the image plane.
 * displacement is the domain warp's, in pixels. is_warped tells whether the
 * fractal displaces this octave too. */
SHARPE_INLINE SharpeLatticePosition
sharpe_step_shift (SHARPE_CONST SharpeField *field,
                   SHARPE_CONST SharpeOctave *octave,
                   SharpeLatticePosition position, SharpeVector2 displacement,
                   const SharpeFractalState *state, bool is_warped,
                   bool has_slices)
{
  SharpeVector2 cells = { 0 };

  if (is_warped)
    cells = sharpe_fractal_get_displacement (field->fractal, octave, state);
  if (field->warp_count > 0)
    cells = sharpe_add_pixel_displacement (octave, cells, displacement);
  else if (!is_warped)
    return position;
  return sharpe_displace_position (octave, position, cells, has_slices);
}

/* Returns whether the octaves have to accumulate a ridge value. */
SHARPE_INLINE bool
sharpe_field_tracks_ridges (SHARPE_CONST SharpeField *field)
{
  return field->gully_count > 0 || field->layout == SHARPE_LAYOUT_HEIGHT_RIDGE;
}

/* Adds the sample of octave number index to state. */
SHARPE_INLINE void
sharpe_step_add (SHARPE_CONST SharpeField *field, SharpeFractalParams fractal,
                 int index, SharpeFractalState *state, SharpeSample sample)
{
  SHARPE_CONST SharpeOctave *octave = &field->octave[index];
  vfloat weight
      = sharpe_fractal_add (fractal, octave, index == 0, state, sample);

  if (field->layout == SHARPE_LAYOUT_GRADIENT)
    sharpe_fractal_add_gradient ((SharpeFractal)fractal.kind, octave, state,
                                 sample);
  else if (octave->ridge_weight != 0.0F)
    sharpe_accumulate_erosion_inputs (fractal, octave, state, sample, weight);
}

/* Returns a pixel's planes, in the field's layout. */
SHARPE_INLINE SharpeVector3
sharpe_step_finish (SHARPE_CONST SharpeField *field, SharpePixel pixel,
                    const SharpeFractalState *state)
{
  SharpeVector3 planes = { state->sum, state->ridge_value, v_splat (0.0F) };

  if (field->layout == SHARPE_LAYOUT_GRADIENT)
    return sharpe_chain_warp_gradient (field, pixel, state->gradient);
  return planes;
}

/* Returns the feature in plane number index of SHARPE_LAYOUT_CELLS. */
SHARPE_INLINE SharpeFeature
sharpe_get_plane_feature (int index)
{
  return index == 0   ? SHARPE_FEATURE_CELL
         : index == 1 ? SHARPE_FEATURE_NEIGHBOR
                      : SHARPE_FEATURE_EDGE;
}

/* In SHARPE_LAYOUT_CELLS, smoothness rounds the edges but blends no colors. */
SHARPE_INLINE SharpeCellularParams
sharpe_get_cellular_params (SHARPE_CONST SharpeField *field,
                            SharpeFeature feature)
{
  SharpeCellularParams cellular = field->cellular;

  if (field->layout == SHARPE_LAYOUT_CELLS && feature != SHARPE_FEATURE_EDGE)
    cellular.smoothness = 0.0F;
  return cellular;
}

/* The default search, with constants in place of its branches. */
SHARPE_INLINE vfloat
sharpe_sample_default_cellular (SHARPE_CONST SharpeField *field,
                                SharpeCellVariant cells,
                                SHARPE_CONST SharpeOctave *octave,
                                SharpeLatticePosition position,
                                const SharpeTangents *tangents)
{
  SharpeCellularParams cellular
      = { cells, SHARPE_METRIC_EUCLIDEAN, field->cellular.jitter, 0.0F };

  return sharpe_sample_cellular (
      field, cellular, octave, position, tangents, SHARPE_FEATURE_F1,
      sharpe_get_neighbor_query (cellular, SHARPE_FEATURE_F1),
      SHARPE_HASH_MODERN);
}

/* Samples cellular noise with any parameters, and the default ones faster. */
SHARPE_INLINE vfloat
sharpe_sample_any_cellular (SHARPE_CONST SharpeField *field,
                            SHARPE_CONST SharpeOctave *octave,
                            SharpeLatticePosition position,
                            const SharpeTangents *tangents,
                            SharpeFeature feature)
{
  SharpeCellularParams cellular = sharpe_get_cellular_params (field, feature);
  bool is_default = field->hash == SHARPE_HASH_MODERN
                    && feature == SHARPE_FEATURE_F1
                    && cellular.metric == SHARPE_METRIC_EUCLIDEAN
                    && cellular.smoothness == 0.0F;

  if (is_default && cellular.cells == SHARPE_CELLS_PLANE
      && tangents == SHARPE_FLAT)
    return sharpe_sample_default_cellular (field, SHARPE_CELLS_PLANE, octave,
                                           position, tangents);
  if (is_default && cellular.cells == SHARPE_CELLS_VOLUME)
    return sharpe_sample_default_cellular (field, SHARPE_CELLS_VOLUME, octave,
                                           position, tangents);
  return sharpe_sample_cellular (
      field, cellular, octave, position, tangents, feature,
      sharpe_get_neighbor_query (cellular, feature), field->hash);
}
