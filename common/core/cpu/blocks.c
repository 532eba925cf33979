/* Renders a rectangle block by block.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"

#include "sphere.h"

/* Returns how many of max_count samples, from pixel on, lie before the edge at
 * which a tileable world wraps. */
static int
count_samples_before_wrap (const SharpePlan *plan, int axis, int64_t pixel,
                           int max_count)
{
  int64_t period = plan->view.period[axis];
  int sample_spacing = plan->field.sample_spacing;

  if (period == 0)
    return max_count;

  int64_t count = (period - pixel + sample_spacing - 1) / sample_spacing;

  return count < max_count ? (int)count : max_count;
}

/* Returns how many of max_count samples precede their first repetition. */
static int
count_distinct_samples (const SharpePlan *plan, int axis, int max_count)
{
  int period = plan->view.period[axis];

  if (period == 0)
    return max_count;
  return sharpe_min (
      max_count,
      period / sharpe_min (period & -period, plan->field.sample_spacing));
}

/* Repeats the top left distinct_width x distinct_height samples over plane. */
static void
repeat_samples (SharpePlane plane, int distinct_width, int distinct_height)
{
  for (int y = 0; y < plane.height; y++)
    {
      float *row = sharpe_plane_get_row (plane, y);

      if (y >= distinct_height)
        memcpy (row, sharpe_plane_get_row (plane, y - distinct_height),
                plane.width * sizeof *row);
      else
        for (int x = distinct_width; x < plane.width; x++)
          row[x] = row[x - distinct_width];
    }
}

/* Fills planes, whose sample (0, 0) is the image's (left, top). A window
 * overwrites samples to its right and below it, so they go in row-major order.
 */
static void
fill_block (const SharpePlan *plan, int64_t left, int64_t top,
            const SharpePlane planes[SHARPE_MAX_PLANES], SharpeArena arena)
{
  int distinct_width = count_distinct_samples (plan, 0, planes[0].width);
  int distinct_height = count_distinct_samples (plan, 1, planes[0].height);
  SharpeWindow window = { .sample_spacing = plan->field.sample_spacing };

  for (int y = 0; y < distinct_height; y += window.height)
    {
      window.origin.y = sharpe_view_get_pixel (&plan->view, 1, top + y,
                                               window.sample_spacing);
      window.height = count_samples_before_wrap (plan, 1, window.origin.y,
                                                 distinct_height - y);
      for (int x = 0; x < distinct_width; x += window.width)
        {
          SharpePlane views[SHARPE_MAX_PLANES];

          window.origin.x = sharpe_view_get_pixel (&plan->view, 0, left + x,
                                                   window.sample_spacing);
          window.width = count_samples_before_wrap (plan, 0, window.origin.x,
                                                    distinct_width - x);
          for (int n = 0; n < SHARPE_MAX_PLANES; n++)
            views[n] = sharpe_plane_crop (
                planes[n], (SharpeRect){ x, y, window.width, window.height });
          sharpe_fill_planes (plan, window, views, arena);
        }
    }
  if (distinct_width < planes[0].width || distinct_height < planes[0].height)
    for (int n = 0; n < SHARPE_MAX_PLANES; n++)
      repeat_samples (planes[n], distinct_width, distinct_height);
}

static void
render_block (const SharpePlan *plan, SharpeRect block, float *pixels,
              size_t stride, SharpeArena arena)
{
  int apron = plan->shading.apron;
  SharpePlane planes[SHARPE_MAX_PLANES];

  assert (apron == 0 || apron == 1);
  for (int n = 0; n < SHARPE_MAX_PLANES; n++)
    planes[n] = sharpe_allocate_scratch_plane (&arena, block.width + 2 * apron,
                                               block.height + 2 * apron);
  fill_block (plan, (int64_t)block.x - apron, (int64_t)block.y - apron, planes,
              arena);
  for (int n = 0; n < SHARPE_MAX_PLANES; n++)
    {
      planes[n] = sharpe_plane_crop (
          planes[n], (SharpeRect){ apron, apron, block.width, block.height });
      planes[n].apron = apron;
    }
  if (plan->view.projection == SHARPE_PROJECTION_PLANE)
    sharpe_shade_planes (&plan->shading, planes, pixels, stride);
  else
    sharpe_shade_sphere (plan, block, planes, pixels, stride);
}

void
sharpe_render (const SharpePlan *plan, SharpeRect rect, float *pixels,
               size_t stride, SharpeArena arena)
{
  for (int64_t y = 0; y < rect.height; y += SHARPE_BLOCK_HEIGHT)
    for (int64_t x = 0; x < rect.width; x += SHARPE_BLOCK_WIDTH)
      render_block (
          plan,
          (SharpeRect){
              (int)(rect.x + x), (int)(rect.y + y),
              sharpe_min (SHARPE_BLOCK_WIDTH, (int)(rect.width - x)),
              sharpe_min (SHARPE_BLOCK_HEIGHT, (int)(rect.height - y)) },
          pixels + y * stride + x * plan->shading.channels, stride, arena);
}
