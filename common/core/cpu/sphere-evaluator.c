/* Evaluates a field on a sphere, one row of a window at a time.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "sphere.h"

#include "kernel/evaluate-sphere.h"

static constexpr int MAX_ROW_VECTORS = SHARPE_MAX_WINDOW_WIDTH / SHARPE_LANES;

/* The vectors of a window's row that have to be evaluated. */
typedef struct
{
  int y;
  int count;
  int x[MAX_ROW_VECTORS];
  SharpeSphereItem items[MAX_ROW_VECTORS];
} Row;

/* Returns whether any lane is on a globe, or the neighbor of one that is. */
static bool
touches_globe (const SharpeSphere *sphere, SharpePixel pixel,
               int sample_spacing)
{
  SharpeVector2 offset = sharpe_get_globe_offset (
      sphere, sharpe_get_sample_center (sphere, pixel, sample_spacing));
  float max_distance = 1.0F + 2.0F * (float)sample_spacing / sphere->radius;

  return v_any (sharpe_dot2 (offset, offset) < max_distance * max_distance);
}

static void
project_row (const SharpePlan *restrict plan, SharpeWindow window,
             Row *restrict row)
{
  const SharpeView *view = &plan->view;

  row->count = 0;
  for (int x = 0; x < window.width; x += SHARPE_LANES)
    {
      SharpePixel pixel = sharpe_window_get_pixel (window, x, row->y);

      if (view->projection == SHARPE_PROJECTION_GLOBE
          && !touches_globe (&view->sphere, pixel, window.sample_spacing))
        continue;
      row->x[row->count] = x;
      row->items[row->count++].point
          = sharpe_project_pixel (view, pixel, window.sample_spacing);
    }
}

/* sharpe_run_stages for Gabor noise, which has no gullies. */
static void
run_gabor_stages (const SharpeField *restrict field,
                  SharpeBatch *restrict batch, SharpeArena arena)
{
  SharpeVector3 *points
      = SHARPE_ARENA_NEW (&arena, SharpeVector3, batch->count);
  vfloat *values = SHARPE_ARENA_NEW (&arena, vfloat, batch->count);

  if (field->warp_count > 0)
    sharpe_batch_warp_domain (field, batch);
  for (int n = 0; n < batch->count; n++)
    points[n] = batch->items[n].surface.position;
  for (int index = 0; index < field->octave_count; index++)
    {
      const SharpeOctave *octave = &field->octave[index];

      sharpe_sample_sphere_gabor (field, octave, points, values, batch->count,
                                  arena);
      for (int n = 0; n < batch->count; n++)
        batch->items[n].fractal.sum = sharpe_accumulate_octave (
            field->fractal.kind, sharpe_get_octave_gain (octave),
            batch->items[n].fractal.sum, values[n]);
    }
}

/* With first_octave above 0, planes[0] holds the sum of the earlier ones. */
static void
evaluate_row (const SharpePlan *restrict plan, SharpeFeature feature,
              int first_octave, const SharpePlane planes[], int plane_count,
              Row *restrict row, SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  SharpeBatch batch = { field->basis, feature, row->count, row->items };

  for (int n = 0; n < row->count; n++)
    sharpe_init_sphere_item (
        field, &plan->view.sphere,
        first_octave > 0
            ? v_load (sharpe_plane_get_address (planes[0], row->x[n], row->y))
            : v_splat (field->start),
        &row->items[n]);
  if (plan->fast_path == SHARPE_FAST_PATH_GABOR && !plan->disables_fast_paths
      && row->count > 0)
    run_gabor_stages (field, &batch, arena);
  else
    sharpe_run_stages (field, first_octave, &batch);
  for (int n = 0; n < row->count; n++)
    {
      SharpeVector3 result
          = sharpe_finish_sphere_item (field, &plan->shading, &row->items[n]);
      vfloat values[SHARPE_MAX_PLANES] = { result.x, result.y, result.z };

      for (int plane = 0; plane < plane_count; plane++)
        v_store (sharpe_plane_get_address (planes[plane], row->x[n], row->y),
                 values[plane]);
    }
}

void
sharpe_fill_sphere_planes (const SharpePlan *plan, SharpeWindow window,
                           const SharpePlane planes[SHARPE_MAX_PLANES],
                           SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  int feature_count = sharpe_count_features (field);
  int plane_count
      = field->layout == SHARPE_LAYOUT_HEIGHT ? 1 : SHARPE_MAX_PLANES;
  Row *row = SHARPE_ARENA_NEW (&arena, Row, 1);

  assert (window.width <= SHARPE_MAX_WINDOW_WIDTH);
  for (int n = 0; n < plane_count; n++)
    sharpe_fill_window (planes[n], window, field->start);

  bool has_sum = sharpe_add_sphere_grid (plan, window, planes[0], arena);

  for (row->y = 0; row->y < window.height; row->y++)
    {
      bool is_pole = sharpe_is_pole_row (
          &plan->view, sharpe_window_get_pixel (window, 0, row->y).y,
          window.sample_spacing);
      int first_octave = has_sum && !is_pole ? field->octave_count : 0;

      if (first_octave > 0 && !plan->shading.landform.active)
        continue;
      project_row (plan, window, row);
      for (int n = 0; n < feature_count; n++)
        evaluate_row (plan, sharpe_get_feature (field, n), first_octave,
                      planes + n, plane_count / feature_count, row, arena);
    }
}
