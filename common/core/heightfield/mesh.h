/* Adaptive triangulation of a height map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stdint.h>

#include "core/image/parallel.h"

/* Keeps the geometric predicates exact in 64 bits. */
constexpr int SHARPE_MESH_MAX_SIDE = 16385;

/* About 700 MB while triangulating, and a file of 470 MB. */
constexpr int32_t SHARPE_MESH_MAX_TRIANGLES = 1 << 24;

/* Packed rows; both sides are from 2 to SHARPE_MESH_MAX_SIDE. */
typedef struct
{
  const uint16_t *heights;
  int width;
  int height;
} SharpeHeightGrid;

/* A sample of the grid. */
typedef struct
{
  uint16_t x;
  uint16_t y;
} SharpeMeshVertex;

/* The triangles cover the grid, and meet in whole edges. Seen from above, with
 * row 0 at the top, each is counterclockwise. */
typedef struct
{
  SharpeMeshVertex *vertices;
  int32_t vertex_count;
  int32_t *indices; /* three per triangle */
  int32_t triangle_count;
} SharpeMesh;

typedef enum
{
  SHARPE_MESH_OK,
  SHARPE_MESH_TOO_MANY_TRIANGLES,
  SHARPE_MESH_OUT_OF_MEMORY
} SharpeMeshStatus;

/* Sets *mesh to a Delaunay triangulation that is within max_error, in the unit
 * of the heights, of every sample. It does not depend on the thread count. On
 * failure *mesh is empty. */
[[nodiscard]] SharpeMeshStatus
sharpe_triangulate (SharpeHeightGrid grid, double max_error,
                    const SharpeExecutor *executor, SharpeMesh *mesh);

/* Frees the arrays, and zeroes *mesh. */
void sharpe_mesh_free (SharpeMesh *mesh);
