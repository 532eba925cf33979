/* Flow routing: where the water of each cell of a height map goes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stdint.h>

#include "core/image/plane.h"

/* Neighbors are numbered clockwise from +x; the odd ones are diagonal. */
constexpr int SHARPE_NEIGHBOR_COUNT = 8;
constexpr int SHARPE_NEIGHBOR_DX[] = { 1, 1, 0, -1, -1, -1, 0, 1 };
constexpr int SHARPE_NEIGHBOR_DY[] = { 0, 1, 1, 1, 0, -1, -1, -1 };

/* A drainage network. The arrays have one element per cell, and cell (x, y) has
 * the index y * width + x. */
typedef struct
{
  int width;
  int height;
  int32_t cell_count;

  /* Water leaves the map at the ends of an axis unless they are
   * SHARPE_EDGE_WRAP or SHARPE_EDGE_POLE. With the latter, the map is
   * equirectangular, and distances are those on the sphere. */
  SharpeEdgePolicy edges;

  /* A topological order: each cell follows its receiver. The first sea_count
   * elements are the sea; the others ascend by filled height. */
  int32_t *order;
  int32_t sea_count;

  /* The neighbor that a cell drains to, or the cell itself at an outlet. */
  int32_t *receivers;

  /* The heights, with each depression raised to its spill point. They exceed
   * the exact fill by at most 2^-16 of the land's range. */
  float *filled;

  /* For each row, the result of sharpe_get_cell_width. */
  float *cell_widths;

  struct SharpeFloodQueue *queue; /* private */
} SharpeFlow;

/* Allocates 19 bytes per cell. The result's order is nullptr if memory is
 * exhausted or width * height exceeds INT32_MAX. */
[[nodiscard]] SharpeFlow sharpe_flow_allocate (int width, int height,
                                               SharpeEdgePolicy edges);

/* Frees the arrays, if any, and zeroes *flow. */
void sharpe_flow_free (SharpeFlow *flow);

/* Sets order, sea_count, filled and receivers from heights, which are finite
 * and have the size of flow. The outlets are the cells at or below sea_level,
 * which may be -INFINITY, and the cells on an open edge that have no lower
 * neighbor; if there are none, the lowest cell. Receivers follow the steepest
 * descent, and across a lake or a flat the shortest path to its outlet. */
void sharpe_flow_route (SharpeFlow *flow, SharpePlane heights, float sea_level);

/* The first stage of sharpe_flow_route. A cell's receiver is then the neighbor
 * that the flood reached it from, which is its lowest. */
void sharpe_flow_flood (SharpeFlow *flow, SharpePlane heights, float sea_level);

/* Adds to each element of values those of all cells upstream. */
void sharpe_flow_accumulate (const SharpeFlow *flow, float *values);

/* Sets areas to the drainage area of each cell, its own included, in cells: on
 * a sphere, in cells of the equator. */
void sharpe_flow_compute_area (const SharpeFlow *flow, float *areas);

/* Returns the width of the cells in row y of row_count over their height: the
 * cosine of the latitude on a sphere, and otherwise 1. */
float sharpe_get_cell_width (SharpeEdgePolicy edges, int y, int row_count);

static inline float
sharpe_flow_get_cell_width (const SharpeFlow *flow, int y)
{
  return flow->cell_widths[y];
}

/* Returns the index of a neighbor of cell (x, y), or of that cell if the
 * neighbor is beyond an open edge. */
int32_t sharpe_flow_get_neighbor (const SharpeFlow *flow, int x, int y,
                                  int direction);
