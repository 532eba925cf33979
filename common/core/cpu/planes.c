/* Fills a window's planes, with the grid paths where they apply.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"

#include "gabor.h"
#include "kernel/terrain/landform.h"
#include "sphere.h"

static void
add_grid_octave (const SharpePlan *plan, int index, SharpeFeature feature,
                 SharpeWindow window, SharpePlane plane, SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  const SharpeOctave *octave = &field->octave[index];

  switch (plan->fast_path)
    {
    case SHARPE_FAST_PATH_GABOR:
      sharpe_add_gabor (plan, index, window, plane, arena);
      break;
    case SHARPE_FAST_PATH_CELLS:
      sharpe_add_cells (field, octave, feature, window, plane, arena);
      break;
    case SHARPE_FAST_PATH_KERNEL_SPLAT:
      sharpe_splat_kernels (plan, index, window, plane, arena);
      break;
    case SHARPE_FAST_PATH_SEPARABLE:
      sharpe_add_separable (octave, field->basis, field->hash,
                            field->fractal.kind, window, plane, arena);
      break;
    case SHARPE_FAST_PATH_NONE:
      assert (!"a basis without a fast path has no grid octaves");
    }
}

static void
apply_landform (SharpeLandformParams landform, SharpeWindow window,
                SharpePlane plane)
{
  for (int y = 0; y < window.height; y++)
    for (int x = 0; x < window.width; x += SHARPE_LANES)
      {
        float *height = sharpe_plane_get_address (plane, x, y);

        v_store (height, sharpe_apply_landform (
                             landform, sharpe_window_get_pixel (window, x, y),
                             window.sample_spacing, v_load (height)));
      }
}

void
sharpe_fill_planes (const SharpePlan *plan, SharpeWindow window,
                    const SharpePlane planes[SHARPE_MAX_PLANES],
                    SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  int grid_octave_count = plan->disables_fast_paths ? 0 : plan->grid_octaves;
  bool uses_evaluator = grid_octave_count < field->octave_count;

  if (plan->view.projection != SHARPE_PROJECTION_PLANE)
    return sharpe_fill_sphere_planes (plan, window, planes, arena);
  if (uses_evaluator)
    sharpe_run_evaluator (plan, grid_octave_count, window, planes, arena);
  for (int n = 0; n < sharpe_count_features (field); n++)
    {
      if (!uses_evaluator)
        sharpe_fill_window (planes[n], window, field->start);
      for (int index = 0; index < grid_octave_count; index++)
        add_grid_octave (plan, index, sharpe_get_feature (field, n), window,
                         planes[n], arena);
    }
  if (plan->shading.landform.active)
    apply_landform (plan->shading.landform, window, planes[0]);
}
