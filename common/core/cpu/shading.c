/* The shading stage: computes a map's pixels from planes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"

#include "kernel/shading/maps.h"
#include "pixels.h"

typedef struct
{
  const float *planes[SHARPE_MAX_PLANES];
  int plane_stride;
  int width;
  int height;
  float *pixels;
  size_t stride;
} Block;

SHARPE_INLINE void
shade_block (const SharpeShadingParams *restrict shading, SharpeMap map,
             SharpeColorMode color_mode, int channels, Block block)
{
  int apron = sharpe_get_map_apron (map, color_mode);
  float tail[4 * SHARPE_LANES];

  for (int y = 0; y < block.height; y++)
    for (int x = 0; x < block.width; x += SHARPE_LANES)
      {
        float *destination = block.pixels + y * block.stride + x * channels;
        bool is_full = x + SHARPE_LANES <= block.width;
        SharpeStencil stencil = sharpe_load_stencil (
            block.planes, (ptrdiff_t)y * block.plane_stride + x, apron,
            apron * block.plane_stride);

        sharpe_store_pixels (
            is_full ? destination : tail,
            sharpe_shade_pixel (shading, map, color_mode, stencil), channels);
        if (__builtin_expect (!is_full, 0))
          memcpy (destination, tail,
                  (block.width - x) * channels * sizeof *destination);
      }
}

SHARPE_INLINE void
shade_color_block (const SharpeShadingParams *restrict shading, Block block)
{
  const SharpeMap map = SHARPE_MAP_COLOR;

  if (shading->color_mode == SHARPE_COLOR_MODE_LANDSCAPE)
    shade_block (shading, map, SHARPE_COLOR_MODE_LANDSCAPE, 3, block);
  else if (shading->color_mode == SHARPE_COLOR_MODE_CELLS)
    shade_block (shading, map, SHARPE_COLOR_MODE_CELLS, shading->channels,
                 block);
  else if (shading->channels == 3)
    shade_block (shading, map, SHARPE_COLOR_MODE_RAMP, 3, block);
  else
    shade_block (shading, map, SHARPE_COLOR_MODE_RAMP, 4, block);
}

/* Constant arguments specialize the loop for each map. */
void
sharpe_shade_planes (const SharpeShadingParams *restrict shading,
                     const SharpePlane planes[SHARPE_MAX_PLANES], float *pixels,
                     size_t stride)
{
  const SharpeColorMode unused_mode = SHARPE_COLOR_MODE_RAMP;
  Block block = { { planes[0].data, planes[1].data, planes[2].data },
                  (int)planes[0].stride,
                  planes[0].width,
                  planes[0].height,
                  pixels,
                  stride };

  switch (shading->map)
    {
    case SHARPE_MAP_GRAY:
      return shade_block (shading, SHARPE_MAP_GRAY, unused_mode, 1, block);
    case SHARPE_MAP_RAW:
      return shade_block (shading, SHARPE_MAP_RAW, unused_mode, 1, block);
    case SHARPE_MAP_GRADIENT:
      return shade_block (shading, SHARPE_MAP_GRADIENT, unused_mode, 3, block);
    case SHARPE_MAP_NORMAL:
      return shade_block (shading, SHARPE_MAP_NORMAL, unused_mode, 3, block);
    case SHARPE_MAP_SLOPE:
      return shade_block (shading, SHARPE_MAP_SLOPE, unused_mode, 1, block);
    case SHARPE_MAP_RELIEF:
      return shade_block (shading, SHARPE_MAP_RELIEF, unused_mode, 1, block);
    case SHARPE_MAP_FLOW:
      return shade_block (shading, SHARPE_MAP_FLOW, unused_mode, 3, block);
    case SHARPE_MAP_COLOR:
      return shade_color_block (shading, block);
    case SHARPE_MAP_RIDGES:
      return shade_block (shading, SHARPE_MAP_RIDGES, unused_mode, 1, block);
    case SHARPE_MAP_WATER:
      return shade_block (shading, SHARPE_MAP_WATER, unused_mode, 1, block);
    }
}
