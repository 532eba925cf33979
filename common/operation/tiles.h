/* Fills a buffer tile by tile, on GEGL's threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

#include "core/image/arena.h"
#include "core/image/plane.h"

/* The most pixels along a side of the area that a SharpeTileFunc receives. */
constexpr int SHARPE_MAX_TILE_SIDE = 512;

/* The part of a buffer that an operation has to fill. */
typedef struct
{
  const Babl *format; /* with float or u16 components */
  GeglBuffer *buffer;
  GeglRectangle area; /* in samples of the mipmap level */
  int level;
} SharpeRequest;

/* Writes the pixels of area, in the buffer's coordinates, as packed rows of
 * floats. Several threads call it at once, each with its own arena. */
typedef void SharpeTileFunc (SharpeRect area, float *pixels, SharpeArena arena,
                             const void *data);

/* cost is the time that fill takes, in nanoseconds per pixel. It decides how
 * many threads are worth waking. */
void sharpe_fill_tiles (const SharpeRequest *request, double cost,
                        SharpeTileFunc *fill, const void *data);
