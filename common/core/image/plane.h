/* A two-dimensional array of floats with an apron.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <assert.h>
#include <stddef.h>

/* Floats after each row's apron that vector code may read and overwrite. */
constexpr int SHARPE_ROW_PADDING = 16;

typedef struct
{
  int x;
  int y;
  int width;
  int height;
} SharpeRect;

/* Samples (x, y) exist for x in [-apron, width + apron), and likewise y. A
 * plane is a view: copying it does not copy the samples. */
typedef struct
{
  float *data; /* sample (0, 0) */
  int width;
  int height;
  ptrdiff_t stride; /* in floats */
  int apron;
} SharpePlane;

/* What lies beyond the two ends of an axis. */
typedef enum
{
  SHARPE_EDGE_CLAMP,       /* the nearest sample */
  SHARPE_EDGE_EXTRAPOLATE, /* the samples, point-reflected at the nearest */
  SHARPE_EDGE_WRAP,        /* the opposite end */
  SHARPE_EDGE_POLE /* y only: the rows mirrored, and shifted by width / 2 */
} SharpeEdge;

typedef struct
{
  SharpeEdge x;
  SharpeEdge y;
} SharpeEdgePolicy;

static inline float *
sharpe_plane_get_row (SharpePlane plane, int y)
{
  assert (y >= -plane.apron && y < plane.height + plane.apron);
  return plane.data + y * plane.stride;
}

/* Returns the view of rect, which must lie inside plane. It keeps the apron. */
static inline SharpePlane
sharpe_plane_crop (SharpePlane plane, SharpeRect rect)
{
  assert (rect.x >= 0 && rect.width <= plane.width - rect.x);
  assert (rect.y >= 0 && rect.height <= plane.height - rect.y);
  return (SharpePlane){ plane.data + rect.y * plane.stride + rect.x, rect.width,
                        rect.height, plane.stride, plane.apron };
}

/* Returns uninitialized samples whose rows are aligned to 64 bytes at x = 0.
 * The result's data is nullptr if memory is exhausted. */
[[nodiscard]] SharpePlane sharpe_plane_allocate (int width, int height,
                                                 int apron);

/* Frees a result of sharpe_plane_allocate, or nothing if plane->data is
 * nullptr, and zeroes *plane. */
void sharpe_plane_free (SharpePlane *plane);

/* Sets the apron from the samples inside it. */
void sharpe_plane_fill_apron (SharpePlane plane, SharpeEdgePolicy policy);
