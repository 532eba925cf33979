/* Where an image's samples lie in its world.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "enums.h"
#include "kernel/noise/position.h"

/* The planet's axes: z points north, x to longitude 0 and y to 90 east. */
typedef struct
{
  float radius;          /* in pixels */
  int32_t size[2];       /* of the world, in pixels */
  float pixel_center[2]; /* from a sample's first pixel to its position */
  float longitude;       /* of the world's center, in turns; equirectangular */

  /* [axis][component][face]: a face's right, down and outward unit vectors in
   * the planet's axes. A globe is face 0. */
  float face_axes[3][3][8];
} SharpeSphere;

typedef struct
{
  int64_t offset[2]; /* in whole pixels; the lattices hold the fraction */
  int32_t period[2]; /* the world's size if it repeats, else 0 */
  SharpeProjection projection;
  SharpeSphere sphere; /* unless projection is SHARPE_PROJECTION_PLANE */
  int32_t padding;
} SharpeView;

/* Returns the full-resolution pixel at which a mipmap sample starts. */
SHARPE_INLINE int64_t
sharpe_view_get_pixel (SHARPE_CONST SharpeView *view, int axis, int64_t sample,
                       int sample_spacing)
{
  int64_t pixel = sample * sample_spacing + view->offset[axis];
  int32_t period = view->period[axis];

  if (period == 0)
    return pixel;
  pixel %= period;
  return pixel < 0 ? pixel + period : pixel;
}
