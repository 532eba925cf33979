/* The shading stage for a world that is a sphere.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "sphere.h"

#include "kernel/shading/planet.h"
#include "pixels.h"

void
sharpe_shade_sphere (const SharpePlan *plan, SharpeRect block,
                     const SharpePlane planes[SHARPE_MAX_PLANES], float *pixels,
                     size_t stride)
{
  const SharpeShadingParams *shading = &plan->shading;
  const SharpeView *view = &plan->view;
  const float *data[SHARPE_MAX_PLANES]
      = { planes[0].data, planes[1].data, planes[2].data };
  int sample_spacing = plan->field.sample_spacing;
  int channels = shading->channels;
  float vector[4 * SHARPE_LANES];

  /* These maps depend on neither a pixel's position nor its neighbors. */
  if (shading->apron == 0 && view->projection != SHARPE_PROJECTION_GLOBE)
    return sharpe_shade_planes (shading, planes, pixels, stride);

  for (int y = 0; y < block.height; y++)
    for (int x = 0; x < block.width; x += SHARPE_LANES)
      {
        SharpePixel pixel = {
          sharpe_view_get_pixel (view, 0, (int64_t)block.x + x, sample_spacing),
          sharpe_view_get_pixel (view, 1, (int64_t)block.y + y, sample_spacing)
        };
        SharpeSpherePoint point
            = sharpe_project_pixel (view, pixel, sample_spacing);
        SharpeStencil stencil = sharpe_load_stencil (
            data, y * planes[0].stride + x, shading->apron,
            shading->apron * (int)planes[0].stride);

        sharpe_store_pixels (
            vector, sharpe_shade_sphere_pixel (shading, view, &point, stencil),
            channels);
        memcpy (pixels + y * stride + x * channels, vector,
                sizeof (float) * channels
                    * sharpe_min (block.width - x, SHARPE_LANES));
      }
}
