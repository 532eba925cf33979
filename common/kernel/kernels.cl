/* The OpenCL kernels: a field into planes, and planes into a map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* The build defines SHARPE_IS_SPHERICAL as 0 or 1, and the host SHARPE_BASIS.
 */

#include "projection/view.h"

#if SHARPE_IS_SPHERICAL

#include "evaluate-sphere.h"
#include "shading/planet.h"

SHARPE_INLINE SharpeVector3
evaluate_pixel (__global const SharpeField *field,
                __global const SharpeShadingParams *shading,
                __global const SharpeView *view, SharpePixel pixel,
                SharpeFeature feature)
{
  SharpeSphereItem item
      = { .point = sharpe_project_pixel (view, pixel, field->sample_spacing) };
  SharpeBatch batch = { (SharpeBasis)SHARPE_BASIS, feature, 1, &item };

  sharpe_init_sphere_item (field, &view->sphere, field->start, &item);
  sharpe_run_stages (field, 0, &batch);
  return sharpe_finish_sphere_item (field, shading, &item);
}

#else

#include "evaluate-plane.h"
#include "shading/maps.h"
#include "terrain/landform.h"

SHARPE_INLINE SharpeVector3
evaluate_pixel (__global const SharpeField *field,
                __global const SharpeShadingParams *shading,
                __global const SharpeView *view, SharpePixel pixel,
                SharpeFeature feature)
{
  SharpeVector3 planes
      = sharpe_evaluate (field, pixel, (SharpeBasis)SHARPE_BASIS, feature);

  (void)view;
  if (shading->landform.active)
    planes.x = sharpe_apply_landform (shading->landform, pixel,
                                      field->sample_spacing, planes.x);
  return planes;
}

#endif

/* Returns the work item's pixel, where the first item has sample (x, y). */
SHARPE_INLINE SharpePixel
get_item_pixel (__global const SharpeView *view, long x, long y,
                int sample_spacing)
{
  SharpePixel pixel
      = { sharpe_view_get_pixel (view, 0, x + (long)get_global_id (0),
                                 sample_spacing),
          sharpe_view_get_pixel (view, 1, y + (long)get_global_id (1),
                                 sample_spacing) };

  return pixel;
}

/* Fills the planes, each width x height, with the samples from (x, y) on. */
__kernel void
sharpe_fill_planes (__global const SharpeField *restrict field,
                    __global const SharpeShadingParams *restrict shading,
                    __global const SharpeView *restrict view, long x, long y,
                    int width, int height, __global float *restrict planes)
{
  int column = get_global_id (0);
  int row = get_global_id (1);
  int plane_size = width * height;

  if (column >= width || row >= height)
    return;

  SharpePixel pixel = get_item_pixel (view, x, y, field->sample_spacing);
  bool has_cells = field->layout == SHARPE_LAYOUT_CELLS;
  __global float *destination = planes + row * width + column;

  SHARPE_NO_UNROLL
  for (int plane = 0; plane < (has_cells ? SHARPE_MAX_PLANES : 1); plane++)
    {
      SharpeVector3 values = evaluate_pixel (
          field, shading, view, pixel,
          has_cells ? sharpe_get_plane_feature (plane) : field->feature);

      destination[plane * plane_size] = values.x;
      if (!has_cells && field->layout != SHARPE_LAYOUT_HEIGHT)
        {
          destination[plane_size] = values.y;
          destination[2 * plane_size] = values.z;
        }
    }
}

/* Computes the width x height pixels from sample (x, y) on, from planes that
 * are larger by the apron. */
__kernel void
sharpe_shade_planes (__global const SharpeField *restrict field,
                     __global const SharpeShadingParams *restrict shading,
                     __global const SharpeView *restrict view, long x, long y,
                     int width, int height,
                     __global const float *restrict planes,
                     __global float *restrict pixels)
{
  int column = get_global_id (0);
  int row = get_global_id (1);
  int apron = shading->apron;
  int stride = width + 2 * apron;
  int plane_step = field->layout == SHARPE_LAYOUT_HEIGHT
                       ? 0
                       : stride * (height + 2 * apron);
  __global const float *const plane_data[SHARPE_MAX_PLANES]
      = { planes, planes + plane_step, planes + 2 * plane_step };

  if (column >= width || row >= height)
    return;

  SharpeStencil stencil = sharpe_load_stencil (
      plane_data, (row + apron) * stride + column + apron, apron,
      stride * apron);
#if SHARPE_IS_SPHERICAL
  SharpeSpherePoint point = sharpe_project_pixel (
      view, get_item_pixel (view, x, y, field->sample_spacing),
      field->sample_spacing);
  SharpeColor color
      = sharpe_shade_sphere_pixel (shading, view, &point, stencil);
#else
  SharpeColor color = sharpe_shade_pixel (shading, shading->map,
                                          shading->color_mode, stencil);

  (void)view, (void)x, (void)y;
#endif

  for (int c = 0; c < 4; c++)
    if (c < shading->channels)
      pixels[(row * width + column) * shading->channels + c] = color.channel[c];
}
