/* A two-dimensional array of floats with an apron.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "plane.h"

#include <stdlib.h>
#include <string.h>

#include "arena.h"
#include "index.h"

static constexpr ptrdiff_t ALIGNED_FLOATS = SHARPE_ALIGNMENT / sizeof (float);

static ptrdiff_t
align_count (ptrdiff_t count)
{
  return (count + ALIGNED_FLOATS - 1) / ALIGNED_FLOATS * ALIGNED_FLOATS;
}

/* Returns the number of floats that precede sample (0, 0). */
static ptrdiff_t
get_origin_offset (SharpePlane plane)
{
  return plane.apron * plane.stride + align_count (plane.apron);
}

/* Windows has no aligned_alloc, so malloc's result is stored before the
 * aligned samples. */
SharpePlane
sharpe_plane_allocate (int width, int height, int apron)
{
  assert (width > 0 && height > 0 && apron >= 0);

  SharpePlane plane = { .width = width, .height = height, .apron = apron };
  size_t size = 0;

  plane.stride = align_count (apron)
                 + align_count ((ptrdiff_t)width + apron + SHARPE_ROW_PADDING);
  if (__builtin_mul_overflow (plane.stride * sizeof (float),
                              (size_t)height + 2 * (size_t)apron, &size)
      || __builtin_add_overflow (size, SHARPE_ALIGNMENT, &size))
    return (SharpePlane){};

  char *memory = malloc (size);

  if (memory == nullptr)
    return (SharpePlane){};

  char *samples
      = memory + SHARPE_ALIGNMENT - (uintptr_t)memory % SHARPE_ALIGNMENT;

  memcpy (samples - sizeof memory, (void *)&memory, sizeof memory);
  plane.data = (float *)samples + get_origin_offset (plane);
  return plane;
}

void
sharpe_plane_free (SharpePlane *plane)
{
  if (plane->data != nullptr)
    free (((void **)(plane->data - get_origin_offset (*plane)))[-1]);
  *plane = (SharpePlane){};
}

/* Returns the sample at index, which is outside [0, count), of a line whose
 * samples are step floats apart. */
static float
extend_line (const float *line, ptrdiff_t step, int count, int index,
             SharpeEdge edge)
{
  int nearest = sharpe_clamp_index (index, count);

  switch (edge)
    {
    case SHARPE_EDGE_WRAP:
      return line[sharpe_floor_modulo (index, count) * step];
    case SHARPE_EDGE_EXTRAPOLATE:
      return 2.0F * line[nearest * step]
             - line[sharpe_clamp_index (2 * nearest - index, count) * step];
    case SHARPE_EDGE_POLE:
      return line[sharpe_clamp_index (
                      index < 0 ? -1 - index : 2 * count - 1 - index, count)
                  * step];
    default:
      return line[nearest * step];
    }
}

static void
fill_apron_row (SharpePlane plane, int y, SharpeEdge edge)
{
  float *row = sharpe_plane_get_row (plane, y);
  int shift = edge == SHARPE_EDGE_POLE ? plane.width / 2 : 0;

  for (int x = 0; x < plane.width; x++)
    row[x] = extend_line (plane.data + (x + shift) % plane.width, plane.stride,
                          plane.height, y, edge);
}

void
sharpe_plane_fill_apron (SharpePlane plane, SharpeEdgePolicy policy)
{
  assert (policy.x != SHARPE_EDGE_POLE);

  for (int n = 1; n <= plane.apron; n++)
    {
      fill_apron_row (plane, -n, policy.y);
      fill_apron_row (plane, plane.height - 1 + n, policy.y);
    }
  for (int y = -plane.apron; y < plane.height + plane.apron; y++)
    for (int n = 1; n <= plane.apron; n++)
      {
        float *row = sharpe_plane_get_row (plane, y);
        int last = plane.width - 1;

        row[-n] = extend_line (row, 1, plane.width, -n, policy.x);
        row[last + n] = extend_line (row, 1, plane.width, last + n, policy.x);
      }
}
