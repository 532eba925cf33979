/* Builds a plan: the view, the field, the shading and the choice of paths.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "plan.h"

#include "kernel/evaluate.h"
#include "lattice.h"
#include "octaves.h"
#include "shading-plan.h"
#include "sphere.h"

static SharpePlaneLayout
select_layout (const SharpeRenderParams *params)
{
  if (params->shading.map == SHARPE_MAP_GRADIENT)
    return SHARPE_LAYOUT_GRADIENT;
  if (sharpe_params_have_colored_cells (params))
    return SHARPE_LAYOUT_CELLS;
  return params->shading.map == SHARPE_MAP_RIDGES
                 || sharpe_get_color_mode (&params->shading, false)
                        == SHARPE_COLOR_MODE_LANDSCAPE
             ? SHARPE_LAYOUT_HEIGHT_RIDGE
             : SHARPE_LAYOUT_HEIGHT;
}

int
sharpe_params_count_channels (const SharpeRenderParams *params)
{
  if (params->projection == SHARPE_PROJECTION_GLOBE)
    return 4;
  return sharpe_count_map_channels (&params->shading,
                                    sharpe_params_have_colored_cells (params));
}

/* Wrapping pixels at the layer's period keeps cell indices small at any offset.
 * An island repeats only with a tile, and lies near the origin. */
static SharpeView
plan_view (const SharpeRenderParams *params, const SharpeLayer *layer)
{
  SharpeView view
      = { .offset = { sharpe_get_offset_integer (params->offset_x),
                      sharpe_get_offset_integer (params->offset_y) } };

  for (int axis = 0; axis < 2; axis++)
    view.period[axis] = params->island > 0.0F
                            ? sharpe_params_get_tile_size (params, axis)
                            : layer->period[axis];
  return view;
}

static SharpeLandformParams
plan_landform (const SharpeRenderParams *params, int sample_spacing)
{
  int world_size[2] = { params->world_width, params->world_height };
  double offset[2] = { params->offset_x, params->offset_y };
  SharpeLandformParams landform = {
    /* Smaller values would overflow their reciprocals, and look the same. */
    .island = params->island > 0.0F ? fmaxf (params->island, 1e-6F) : 0.0F,
    .terraces = params->terraces > 0.0F ? fmaxf (params->terraces, 1.0F) : 0.0F,
    .riser_steepness = 1.0F / (1.0F - 0.98F * params->terrace_sharpness),
    .world_start = { params->world_x, params->world_y },
    .active = params->island > 0.0F || params->terraces > 0.0F,
  };

  for (int axis = 0; axis < 2; axis++)
    {
      double gain = 2.0 / fmax (world_size[axis] - 1, 1);
      double fraction
          = sharpe_get_offset_fraction (offset[axis], sample_spacing);

      landform.world_gain[axis] = (float)gain;
      landform.world_bias[axis] = (float)(fraction * gain - 1.0);
    }
  return landform;
}

static void
plan_shading (SharpePlan *plan, const SharpeRenderParams *params,
              const SharpeNoiseStatistics *statistics)
{
  const SharpeField *field = &plan->field;
  bool has_cells = field->layout == SHARPE_LAYOUT_CELLS;
  SharpeShadingSource source = {
    .low = has_cells ? 0.0F : statistics->low,
    .high = has_cells ? 1.0F : statistics->high,
    .sample_spacing = field->sample_spacing,
    .has_cells = has_cells,
    .feature_size = !has_cells && params->gradient_unit > 0.0F
                        ? params->gradient_unit
                        : params->scale,
    .has_rounded_cells = field->cellular.smoothness > 0.0F,
    .max_derivative = statistics->max_derivative,
    .landform = plan_landform (params, field->sample_spacing),
  };

  sharpe_init_shading (&plan->shading, &params->shading, &source);
}

/* Depends on the field alone, so that a pixel does not depend on the rendered
 * rectangle. */
static int
count_grid_octaves (const SharpeField *field)
{
  const SharpeBasisInfo *basis = sharpe_get_basis_info (field->basis);
  int count = 0;

  if (basis->fast_path == SHARPE_FAST_PATH_NONE || field->warp_count > 0
      || !sharpe_fractal_is_additive (field->fractal.kind)
      || sharpe_field_tracks_ridges (field)
      || field->layout == SHARPE_LAYOUT_GRADIENT)
    return 0;
  while (count < field->octave_count
         && sharpe_get_cells_per_sample (&field->octave[count],
                                         field->sample_spacing)
                    * basis->min_cell_size
                <= 1.0F)
    count++;
  return count;
}

static float
estimate_cost (const SharpePlan *plan)
{
  constexpr float channel_cost = 0.25F;
  constexpr float gully_octave_cost = 3.5F;
  const SharpeField *field = &plan->field;
  const SharpeBasisInfo *basis = sharpe_get_basis_info (field->basis);
  int evaluator_octaves = field->octave_count - plan->grid_octaves;

  return channel_cost * (float)plan->shading.channels
         + basis->fast_path_cost * (float)plan->grid_octaves
         + basis->evaluator_cost * (float)evaluator_octaves
         + gully_octave_cost * (float)field->gully_count;
}

/* Returns whether the fractal's warp is stronger than at the defaults, where it
 * would amplify the fast paths' rounding of positions into visible changes. */
static bool
is_chaotic (const SharpeDistributionParams *distribution)
{
  if (distribution->persistence * distribution->lacunarity > 1.05F)
    return sharpe_fractal_warps (distribution->fractal);
  if (distribution->fractal == SHARPE_FRACTAL_SWISS)
    return fabsf (distribution->ridge_warp) > 0.2F;
  return distribution->fractal == SHARPE_FRACTAL_JORDAN
         && (fabsf (distribution->warp0) > 0.5F
             || fabsf (distribution->warp) > 0.5F);
}

static void
init_flat_plan (SharpePlan *plan, const SharpeRenderParams *params,
                const SharpeNoiseStatistics *statistics, int level)
{
  assert (level >= 0 && level < 31);

  SharpeMotion motion = sharpe_plan_motion (params);

  plan->view = plan_view (params, &motion.layer[0]);
  sharpe_plan_octaves (plan, params, &motion, statistics,
                       select_layout (params), 1 << level);
  plan_shading (plan, params, statistics);
  plan->fast_path = sharpe_get_basis_info (plan->field.basis)->fast_path;
  plan->grid_octaves = sharpe_params_are_axis_aligned (params)
                           ? count_grid_octaves (&plan->field)
                           : 0;
  plan->is_chaotic = is_chaotic (&params->distribution);
  plan->disables_fast_paths = false;
  plan->cost = estimate_cost (plan);
}

void
sharpe_plan_init (SharpePlan *plan, const SharpeRenderParams *params,
                  const SharpeNoiseStatistics *statistics, int level)
{
  if (params->projection == SHARPE_PROJECTION_PLANE)
    return init_flat_plan (plan, params, statistics, level);

  SharpeRenderParams flat = sharpe_flatten_params (params);

  init_flat_plan (plan, &flat, statistics, level);
  sharpe_wrap_plan_on_sphere (plan, params);
}
