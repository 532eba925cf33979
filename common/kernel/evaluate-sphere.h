/* The evaluator for spheres, on the CPU and on a device.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "projection/sphere-noise.h"
#include "terrain/landform.h"

/* One vector of samples, and its state. */
typedef struct
{
  SharpeSpherePoint point;
  SharpeSurfacePoint surface;
  SharpeFractalState fractal;
  SharpeGullyState gullies;
} SharpeSphereItem;

typedef struct
{
  SharpeBasis basis; /* a constant on a device */
  SharpeFeature feature;
  int count;
  SharpeSphereItem *items;
} SharpeBatch;

SHARPE_INLINE void
sharpe_init_sphere_item (SHARPE_CONST SharpeField *field,
                         SHARPE_CONST SharpeSphere *sphere, vfloat sum,
                         SharpeSphereItem *item)
{
  item->surface = sharpe_init_surface_point (
      &item->point, sphere->radius, 1.0F / field->octave[0].cells_per_edge[0]);
  item->fractal = sharpe_init_fractal_state (sum);
}

SHARPE_INLINE void
sharpe_batch_warp_domain (SHARPE_CONST SharpeField *field, SharpeBatch *batch)
{
  for (int n = 0; n < batch->count; n++)
    {
      SharpeSphereItem *item = &batch->items[n];

      item->surface.position = sharpe_fma3 (
          sharpe_compute_curl_displacement (field, item->surface.position,
                                            &item->point.tangents),
          v_splat (1.0F), item->surface.position);
    }
}

/* With is_plain, sharpe_field_is_plain_sum holds. */
SHARPE_INLINE void
sharpe_batch_add_basis (SHARPE_CONST SharpeField *field, int index,
                        SharpeBasis basis, SharpeHash hash, bool is_plain,
                        SharpeBatch *batch)
{
  SHARPE_CONST SharpeOctave *octave = &field->octave[index];
  SharpeFractalParams fractal = field->fractal;

  for (int n = 0; n < batch->count; n++)
    {
      SharpeSphereItem *item = &batch->items[n];
      SharpeVector3 cells
          = sharpe_scale_to_cells (octave, item->surface.position);
      SharpeSample sample = { 0 };

      if (!is_plain && sharpe_fractal_warps (fractal.kind))
        cells = sharpe_move_along_tangents (
            &item->surface.tangents, cells,
            sharpe_limit_displacement (sharpe_fractal_get_displacement (
                fractal, octave, &item->fractal)));
      if (basis == SHARPE_BASIS_CELLULAR)
        sample.n = sharpe_sample_cellular_in_space (
            field, octave, cells, &item->surface, batch->feature);
      else if (is_plain || octave->fade != 0.0F)
        sample = sharpe_sample_basis_in_space (
            field, octave, cells, &item->surface.tangents, basis, hash);
      if (is_plain)
        item->fractal.sum
            = v_fma (sharpe_fractal_compute_term (fractal.kind, sample.n).value,
                     octave->weight * octave->fade, item->fractal.sum);
      else
        sharpe_step_add (field, fractal, index, &item->fractal, sample);
    }
}

/* Constant arguments specialize the loop for each basis. */
SHARPE_INLINE void
sharpe_batch_add_octave (SHARPE_CONST SharpeField *field, int index,
                         SharpeBatch *batch)
{
  SHARPE_UNROLL
  for (int basis = 0; basis < SHARPE_BASIS_COUNT; basis++)
    {
      if (basis != (int)batch->basis)
        continue;
      /* These have neither derivatives nor other fractals on a sphere. */
      if (basis >= SHARPE_BASIS_CELLULAR)
        sharpe_batch_add_basis (field, index, (SharpeBasis)basis, field->hash,
                                true, batch);
      else if (field->hash == SHARPE_HASH_FAST32)
        sharpe_batch_add_basis (field, index, (SharpeBasis)basis,
                                SHARPE_HASH_FAST32, false, batch);
      else if (sharpe_field_is_plain_sum (field))
        sharpe_batch_add_basis (field, index, (SharpeBasis)basis,
                                SHARPE_HASH_MODERN, true, batch);
      else
        sharpe_batch_add_basis (field, index, (SharpeBasis)basis,
                                SHARPE_HASH_MODERN, false, batch);
    }
}

SHARPE_INLINE void
sharpe_batch_start_gullies (SharpeBatch *batch)
{
  for (int n = 0; n < batch->count; n++)
    batch->items[n].gullies
        = sharpe_init_gully_state (&batch->items[n].fractal);
}

SHARPE_INLINE void
sharpe_batch_add_gullies (SHARPE_CONST SharpeField *field, int index,
                          SharpeBatch *batch)
{
  for (int n = 0; n < batch->count; n++)
    sharpe_add_gully_octave_in_space (field, &field->gully[index],
                                      &batch->items[n].surface,
                                      &batch->items[n].gullies);
}

SHARPE_INLINE void
sharpe_batch_finish_gullies (SharpeBatch *batch)
{
  for (int n = 0; n < batch->count; n++)
    {
      batch->items[n].fractal.sum = batch->items[n].gullies.height;
      batch->items[n].fractal.ridge_value = batch->items[n].gullies.ridge_value;
    }
}

#include "stages.h"

/* Returns an evaluated item's planes. For a landscape the third is the climate
 * noise. An island is a continent around longitude 0 on the equator. */
SHARPE_INLINE SharpeVector3
sharpe_finish_sphere_item (SHARPE_CONST SharpeField *field,
                           SHARPE_CONST SharpeShadingParams *shading,
                           const SharpeSphereItem *item)
{
  SharpeVector3 planes
      = { item->fractal.sum, item->fractal.ridge_value, v_splat (0.0F) };

  if (shading->landform.active)
    planes.x = sharpe_shape_landform (
        shading->landform,
        v_saturate (v_fma (item->point.direction.x, 0.7F, 0.3F)), planes.x);
  if (shading->color_mode == SHARPE_COLOR_MODE_LANDSCAPE)
    planes.z = sharpe_sample_climate_noise (field, &item->point);
  return planes;
}
