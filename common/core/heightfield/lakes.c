/* Selects the depressions of a drainage network that hold lakes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "lakes.h"

#include <stdlib.h>

typedef struct
{
  int32_t *cells;
  int32_t cell_count;
  float level;
  float min_height;
  int32_t outlet; /* the cell with the greatest discharge */
} Depression;

static float *
get_cell (SharpePlane plane, int32_t cell)
{
  return sharpe_plane_get_row (plane, cell / plane.width) + cell % plane.width;
}

/* Collects the cells that are connected to seed through is_ponded, breadth
 * first, and clears them there. */
static Depression
collect_depression (const SharpeLakeParams *params, int32_t seed,
                    bool *is_ponded, int32_t *cells)
{
  const SharpeFlow *flow = params->flow;
  Depression depression = { cells, 1, INFINITY, INFINITY, seed };

  cells[0] = seed;
  is_ponded[seed] = false;
  for (int32_t n = 0; n < depression.cell_count; n++)
    {
      int32_t cell = cells[n];
      int x = cell % flow->width;
      int y = cell / flow->width;
      bool is_interior
          = x > 0 && y > 0 && x < flow->width - 1 && y < flow->height - 1;

      depression.level = fminf (depression.level, flow->filled[cell]);
      depression.min_height
          = fminf (depression.min_height,
                   sharpe_plane_get_row (params->mean_heights, y)[x]);
      if (params->discharges[cell] > params->discharges[depression.outlet])
        depression.outlet = cell;
      for (int direction = 0; direction < SHARPE_NEIGHBOR_COUNT; direction++)
        {
          int32_t neighbor
              = is_interior ? cell + SHARPE_NEIGHBOR_DY[direction] * flow->width
                                  + SHARPE_NEIGHBOR_DX[direction]
                            : sharpe_flow_get_neighbor (flow, x, y, direction);

          if (is_ponded[neighbor])
            {
              is_ponded[neighbor] = false;
              cells[depression.cell_count++] = neighbor;
            }
        }
    }
  return depression;
}

static bool
holds_lake (const SharpeLakeParams *params, Depression depression)
{
  return depression.level - depression.min_height >= params->min_depth
         && depression.cell_count >= params->min_area
         && params->discharges[depression.outlet]
                >= params->evaporation * depression.cell_count;
}

static void
fill_lakes (const SharpeLakeParams *params, SharpePlane levels, bool *is_ponded,
            int32_t *cells)
{
  const SharpeFlow *flow = params->flow;

  for (int y = 0; y < flow->height; y++)
    {
      const float *heights = sharpe_plane_get_row (params->routed_heights, y);
      const float *filled = flow->filled + y * flow->width;
      float *row = sharpe_plane_get_row (levels, y);

      for (int x = 0; x < flow->width; x++)
        {
          is_ponded[y * flow->width + x] = filled[x] > heights[x];
          row[x] = SHARPE_NO_LAKE;
        }
    }
  for (int32_t seed = 0; seed < flow->cell_count; seed++)
    {
      if (!is_ponded[seed])
        continue;

      Depression depression
          = collect_depression (params, seed, is_ponded, cells);

      if (!holds_lake (params, depression))
        continue;
      for (int32_t n = 0; n < depression.cell_count; n++)
        *get_cell (levels, cells[n]) = depression.level;
      for (int32_t cell = depression.outlet;
           params->discharges[cell] < params->min_outflow;
           cell = flow->receivers[cell])
        params->discharges[cell] = params->min_outflow;
    }
}

bool
sharpe_find_lakes (const SharpeLakeParams *params, SharpePlane levels)
{
  bool *is_ponded = calloc (params->flow->cell_count, sizeof (bool));
  int32_t *cells = calloc (params->flow->cell_count, sizeof (int32_t));
  bool succeeded = is_ponded != nullptr && cells != nullptr;

  if (succeeded)
    fill_lakes (params, levels, is_ponded, cells);
  free (is_ponded);
  free (cells);
  return succeeded;
}
