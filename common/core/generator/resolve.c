/* Adapts the user's parameters to the size of the image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "resolve.h"

#include "octaves.h"
#include "sphere.h"

/* The factor by which a tile may change the aspect ratio of features. */
static constexpr double MAX_ASPECT_ERROR = 1.5;

/* Antialiasing may reduce the standard deviation to this fraction. */
static constexpr double MIN_CONTRAST = 0.5;

/* Scales a size in pixels, and keeps it positive and finite at any frequency.
 */
static float
scale_size (float size, double factor)
{
  return (float)fmin (fmax (size * factor, 0.01), 0x1p30);
}

/* A side of 0 stays 0. */
static int32_t
scale_world_side (int32_t side, double factor)
{
  return side == 0 ? 0
                   : (int32_t)fmin (fmax (round (side * factor), 1), 0x1p30);
}

static void
scale_features (SharpeRenderParams *params, double factor)
{
  params->scale = scale_size (params->scale, factor);
  params->distortion_scale = scale_size (params->distortion_scale, factor);
  params->distortion *= (float)factor;
  params->shading.depth *= (float)factor;
  params->shading.crack_width *= (float)factor;
}

/* The image's corner stays fixed, so that pixel centers move by sample_offset.
 */
static void
scale_pixel_sizes (SharpeRenderParams *params, double factor)
{
  constexpr double max_offset = 0x1p60;

  scale_features (params, factor);
  params->drift_x *= (float)factor;
  params->drift_y *= (float)factor;
  params->offset_x
      = fmin (fmax (params->offset_x * factor, -max_offset), max_offset);
  params->offset_y
      = fmin (fmax (params->offset_y * factor, -max_offset), max_offset);
  params->sample_offset = (float)(0.5 - 0.5 * factor);
  params->world_width = scale_world_side (params->world_width, factor);
  params->world_height = scale_world_side (params->world_height, factor);
}

/* Returns the factor, at most 1, for the size of the lattice's cells that gives
 * them their aspect ratio in the tile. A tile holds two cells or more along
 * each axis, so a narrow one compresses larger cells. Stretched cells may lose
 * their stretch: no smaller size would look more like the one asked for. */
static double
fit_to_tile (const SharpeLatticeParams *lattice,
             const SharpeRenderParams *params)
{
  double rounding[2];

  for (int axis = 0; axis < 2; axis++)
    rounding[axis] = sharpe_get_period_rounding (
        lattice, axis, sharpe_params_get_tile_size (params, axis));

  double stretch = lattice->cell_size[0] / lattice->cell_size[1];
  double aspect = stretch * rounding[1] / rounding[0];

  if (aspect >= fmin (stretch, 1.0) / MAX_ASPECT_ERROR
      && aspect <= fmax (stretch, 1.0) * MAX_ASPECT_ERROR)
    return 1.0;
  return 1.0 / fmax (fmax (rounding[0], rounding[1]), 1.0);
}

static void
fit_features_to_tile (SharpeRenderParams *params)
{
  SharpeLatticeParams first_octave = sharpe_get_octave_lattice (params, 1.0);
  SharpeLatticeParams warp = {
    .basis = SHARPE_BASIS_PERLIN,
    .cell_size = { params->distortion_scale, params->distortion_scale },
  };
  float factor = (float)fit_to_tile (&first_octave, params);
  float warp_factor = (float)fit_to_tile (&warp, params);

  params->gradient_unit = params->scale;
  params->scale *= factor;
  /* Keeps a landscape from turning to cliffs. Data maps need the true depth. */
  if (params->shading.map == SHARPE_MAP_COLOR)
    params->shading.depth *= factor;
  params->distortion_scale *= warp_factor;
  params->distortion *= warp_factor;
}

/* Returns the standard deviation of the antialiased sum of the first octaves
 * octaves, over that of the full sum, at mipmap level 0. */
static double
estimate_contrast (const SharpeRenderParams *params, float octaves)
{
  const SharpeDistributionParams *distribution = &params->distribution;
  double full_variance = 0.0;
  double faded_variance = 0.0;

  for (int n = 0; (float)n < octaves; n++)
    {
      SharpeLatticeParams lattice = sharpe_get_octave_lattice (
          params, pow (distribution->lacunarity, n));
      double weight = pow (distribution->persistence, n)
                      * fminf (octaves - (float)n, 1.0F);
      double min_cell_size = fmin (lattice.cell_size[0], lattice.cell_size[1]);
      double fade = n > 0 ? sharpe_compute_antialias_fade (&lattice,
                                                           1.0 / min_cell_size)
                          : 1.0;

      full_variance += weight * weight;
      faded_variance += weight * weight * fade * fade;
    }
  return sqrt (faded_variance / full_variance);
}

/* Normalization counts every octave, so strong octaves that antialiasing
 * removes would flatten the image. This drops as many as restore the contrast:
 * none at MIN_CONTRAST, and nearly all from half of that down. */
static void
drop_subpixel_octaves (SharpeRenderParams *params)
{
  constexpr float step = 1.0F / 16.0F;
  float *octaves = &params->distribution.octaves;
  double contrast = estimate_contrast (params, *octaves);
  double target = fmin (3.0 * MIN_CONTRAST - 2.0 * contrast, 0.95);

  if (contrast >= MIN_CONTRAST)
    return;
  /* Whole octaves first; a multiple of step hits the cache of statistics. */
  *octaves = ceilf (*octaves);
  while (*octaves > 1.0F
         && estimate_contrast (params, *octaves - 1.0F) < target)
    *octaves -= 1.0F;
  while (*octaves > 1.0F && estimate_contrast (params, *octaves) < target)
    *octaves -= step;
}

/* One side of a sphere's world implies the other. */
static void
complete_sphere_world (SharpeRenderParams *params)
{
  double aspect_ratio = sharpe_get_aspect_ratio (params->projection);

  if (params->world_width == 0)
    params->world_width = scale_world_side (params->world_height, aspect_ratio);
  else if (params->world_height == 0)
    params->world_height
        = scale_world_side (params->world_width, 1.0 / aspect_ratio);
}

/* A sphere has no edges to tile, and needs feature points in three dimensions.
 */
static void
adapt_to_sphere (SharpeRenderParams *params)
{
  scale_features (params, sharpe_get_sphere_magnification (params));
  params->tileable = false;
  if (params->distribution.cells == SHARPE_CELLS_PLANE)
    params->distribution.cells = SHARPE_CELLS_VOLUME;
}

void
sharpe_resolve_params (SharpeRenderParams *params, SharpeRect image,
                       int reference_width)
{
  assert (image.width > 0 && image.height > 0 && reference_width >= 0);

  if (reference_width > 0)
    scale_pixel_sizes (params, (double)image.width / reference_width);
  if (params->projection != SHARPE_PROJECTION_PLANE)
    complete_sphere_world (params);
  if (params->world_width == 0)
    {
      params->world_x = image.x;
      params->world_width = image.width;
    }
  if (params->world_height == 0)
    {
      params->world_y = image.y;
      params->world_height = image.height;
    }
  if (params->projection != SHARPE_PROJECTION_PLANE)
    adapt_to_sphere (params);
  fit_features_to_tile (params);
  if (params->antialias && params->shading.map != SHARPE_MAP_RAW
      && params->shading.map != SHARPE_MAP_GRADIENT)
    drop_subpixel_octaves (params);
}
