/* The looks of erosion, and the geology that they share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-model.h"

#include <math.h>

#include "flow.h"
#include "core/image/index.h"

/* The cells of level 0 for each fault. */
static constexpr int CELLS_PER_FAULT = 28;

/* The mean elevation range of one cliff and its bench. */
static constexpr float STRATUM_THICKNESS = 0.16F;

/* clang-format off */
static const SharpeErosionModel models[] = {
  [SHARPE_EROSION_LOOK_MOUNTAINS] = {
    .concavity = 0.38F, .max_slope = 5.6F, .hillslope_area = 1e-5F,
    .rill_depth = 0.2F, .diffusion = 0.1F,
    .rock_contrast = 0.9F, .roughness = 0.4F,
    .crest_contrast = 0.5F, .fault_weakness = 1.3F,
    .plain_width = 0.04F, .fan_volume = 0.7F, .scree_volume = 0.35F,
  },
  [SHARPE_EROSION_LOOK_ALPINE] = {
    .concavity = 0.46F, .max_slope = 7.0F, .hillslope_area = 2e-5F,
    .rill_depth = 0.2F, .diffusion = 0.03F,
    .rock_contrast = 1.1F, .roughness = 0.65F,
    .crest_contrast = 0.95F, .fault_weakness = 1.2F,
    .plain_width = 0.07F, .fan_volume = 0.5F, .scree_volume = 1.2F,
  },
  [SHARPE_EROSION_LOOK_DESERT] = {
    .concavity = 0.42F, .max_slope = 6.0F, .hillslope_area = 4e-6F,
    .rill_depth = 0.2F, .diffusion = 0.05F,
    .rock_contrast = 1.1F, .roughness = 0.5F,
    .crest_contrast = 0.5F, .fault_weakness = 1.2F,
    .plain_width = 0.09F, .fan_volume = 3.0F, .scree_volume = 0.3F,
  },
  [SHARPE_EROSION_LOOK_CANYONS] = {
    .concavity = 0.5F, .max_slope = 9.0F, .hillslope_area = 1e-5F,
    .rill_depth = 0.2F, .diffusion = 0.05F,
    .rock_contrast = 0.6F, .roughness = 0.4F,
    .fault_weakness = 1.0F,
    .plain_width = 0.03F, .fan_volume = 0.2F, .scree_volume = 0.3F,
    .planation = 0.75F, .planation_radius = 1.0F, .strata = 0.85F,
  },
  [SHARPE_EROSION_LOOK_BADLANDS] = {
    .concavity = 0.38F, .max_slope = 6.0F, .hillslope_area = 1e-6F,
    .rill_depth = 0.25F, .diffusion = 0.02F,
    .rock_contrast = 0.5F, .roughness = 0.3F,
    .crest_contrast = 0.2F, .fault_weakness = 0.5F,
    .plain_width = 0.05F, .fan_volume = 0.3F,
    .strata = 0.15F,
  },
  [SHARPE_EROSION_LOOK_HILLS] = {
    .concavity = 0.42F, .max_slope = 7.0F, .hillslope_area = 1.5e-5F,
    .diffusion = 0.4F,
    .rock_contrast = 0.7F, .roughness = 0.2F,
    .crest_contrast = -0.2F, .fault_weakness = 0.8F,
    .plain_width = 0.045F, .fan_volume = 0.3F,
    .planation = 0.85F, .planation_radius = 0.3F,
  },
};
/* clang-format on */

/* Returns 1 / max_factor, 1 and max_factor for control 0, 0.5 and 1. */
static float
get_control_factor (float control, float max_factor)
{
  return sharpe_approximate_power (max_factor, 2.0F * control - 1.0F);
}

SharpeErosionModel
sharpe_get_erosion_model (const SharpeErosionParams *params)
{
  assert ((size_t)params->look < sizeof models / sizeof *models);

  SharpeErosionModel model = models[params->look];
  float sediment = params->sediment * (1.0F + 2.0F * params->sediment);

  model.max_slope *= get_control_factor (params->hardness, 1.6F);
  /* Narrow valleys need steeper sides to reach the same heights. */
  model.max_slope /= sqrtf (params->valley_size);
  model.roughness *= get_control_factor (params->hardness, 1.6F);
  model.diffusion = fminf (
      model.diffusion / get_control_factor (params->hardness, 4), 0.5F);
  model.crest_contrast += params->hardness - 0.5F;
  model.hillslope_area /= get_control_factor (params->gullies, 12.0F);
  model.plain_width *= 2.0F * params->sediment;
  model.fan_volume *= sediment;
  model.scree_volume *= sediment;
  return model;
}

uint32_t
sharpe_derive_seed (uint32_t seed, uint32_t index)
{
  uint32_t bits = seed * 0xc2b2ae3dU + index * 0x9e3779b1U + 1;

  bits = (bits ^ bits >> 15) * 0x7feb352dU;
  bits = (bits ^ bits >> 16) * 0x846ca68bU;
  return bits ^ bits >> 15;
}

/* Returns a number in [-1, 1], and advances *state. */
static float
generate_uniform (uint32_t *state)
{
  *state = sharpe_derive_seed (*state, 0);
  return (float)(int32_t)*state * 0x1p-31F;
}

/* Returns the index in [0, count) that index wraps to, or -1 beyond an edge. */
static int
wrap_index (int index, int count, SharpeEdge edge)
{
  if (edge == SHARPE_EDGE_WRAP)
    return sharpe_floor_modulo (index, count);
  return index >= 0 && index < count ? index : -1;
}

/* Raises faults to a cone. x, y and radius are in cells. */
static void
draw_cone (SharpePlane faults, SharpeEdgePolicy edges, float x, float y,
           float radius, float peak)
{
  for (int j = (int)ceilf (y - radius); j <= y + radius; j++)
    for (int i = (int)ceilf (x - radius); i <= x + radius; i++)
      {
        int column = wrap_index (i, faults.width, edges.x);
        int row = wrap_index (j, faults.height, edges.y);
        float distance = sqrtf ((i - x) * (i - x) + (j - y) * (j - y));
        float value = peak * (1.0F - distance / radius);

        if (column >= 0 && row >= 0
            && value > sharpe_plane_get_row (faults, row)[column])
          sharpe_plane_get_row (faults, row)[column] = value;
      }
}

/* Draws one fault that runs roughly along (strike_x, strike_y). */
static void
draw_fault (const SharpeErosionLevel *level, SharpePlane faults, float strike_x,
            float strike_y, uint32_t state)
{
  float cells_per_unit = 1.0F / sqrtf (level->cell_area);
  float x = (0.5F + 0.5F * generate_uniform (&state)) * faults.width;
  float y = (0.5F + 0.5F * generate_uniform (&state)) * faults.height;
  float turn = 0.35F * generate_uniform (&state);
  float dx = strike_x - turn * strike_y;
  float dy = strike_y + turn * strike_x;
  float half_length = (0.18F + 0.08F * generate_uniform (&state))
                      * cells_per_unit / sqrtf (dx * dx + dy * dy);
  float bend = 0.2F * generate_uniform (&state);
  float wave = 0.3F * generate_uniform (&state);
  int step_count = (int)(0.4F * cells_per_unit);

  for (int step = -step_count; step <= step_count; step++)
    {
      float along = (float)step / step_count;
      float across = along * along * (bend + wave * along);

      draw_cone (faults, level->edges,
                 x + half_length * (along * dx - across * dy) - 0.5F,
                 y + half_length * (along * dy + across * dx) - 0.5F,
                 1.0F + 0.003F * cells_per_unit, 1.0F - along * along);
    }
}

void
sharpe_draw_faults (const SharpeErosionLevel *level, SharpePlane faults)
{
  uint32_t state = level->seed;
  int fault_count = (faults.width >> level->index)
                    * (faults.height >> level->index) / CELLS_PER_FAULT;
  float x = generate_uniform (&state);
  float y = 1.01F - fabsf (x);

  for (int row = 0; row < faults.height; row++)
    memset (sharpe_plane_get_row (faults, row), 0,
            faults.width * sizeof (float));
  /* Two conjugate sets, as one stress field makes them. */
  for (int n = 0; n < fault_count; n++)
    draw_fault (level, faults, n % 3 ? x : 0.3F * x - y,
                n % 3 ? y : 0.3F * y + x, sharpe_derive_seed (state, n));
}

void
sharpe_compute_strata_profile (float strata, uint32_t seed,
                               float profile[SHARPE_PROFILE_SIZE])
{
  constexpr float step = SHARPE_PROFILE_RANGE / (SHARPE_PROFILE_SIZE - 1);
  float bottom = 0.0F;
  float thickness = 0.0F;
  float contrast = 0.0F;

  for (int n = 0; n < SHARPE_PROFILE_SIZE; n++)
    {
      float elevation = n * step;

      if (elevation >= bottom + thickness)
        {
          bottom += thickness;
          thickness
              = STRATUM_THICKNESS * (1.0F + 0.6F * generate_uniform (&seed));
          contrast = strata * (0.8F + 0.2F * generate_uniform (&seed));
        }

      /* A concave talus slope, a cliff, and the bench on top of it. */
      float t = (elevation - bottom) / thickness;
      float t3 = t * t * t;
      float stepped = t3 * (10.0F + t * (6.0F * t - 15.0F));

      stepped = stepped * stepped * (3.0F - 2.0F * stepped);
      profile[n] = elevation + contrast * thickness * (stepped - t);
    }
}
