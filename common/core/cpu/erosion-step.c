/* One time step of the erosion simulation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-lanes.h"

#include "core/heightfield/flow.h"

/* The fraction of a cell that a change of slope travels in one step. */
static constexpr float TIME_STEP = 0.5F;

/* The weight of diagonal slopes when flow is divided. Above 1 / sqrt (2), it
 * cancels the grid's bias towards channels along its axes. */
static constexpr float DIAGONAL_WEIGHT = 0.745F;

/* Added to every drainage area, in cells. It keeps channels a few cells apart,
 * which hides the grid. */
static constexpr float GRID_AREA = 3.0F;

/* The model's rill_depth applies below 2^-this times SHARPE_REFERENCE_AREA. */
static constexpr float RILL_OCTAVES = 1.5F;

/* A row, with what its neighbors need to gather its outflow. Both arrays reach
 * as far beyond its ends as the x_step of any adjacent row. */
typedef struct
{
  const float *elevations;
  float *outflows; /* the area that leaves a cell per unit of flow weight */
  float *storage;  /* for the elevations, on a sphere */

  /* The cells to the next neighbor in x. Near a pole there are several, which
   * keeps the stencil square on the sphere. */
  int x_step;
  float cell_area;

  /* The inverse distances to the neighbors, in sides of the map. */
  float x_scale;
  float y_scale;
  float diagonal_scale;
} Row;

static int
get_max_x_step (const SharpeErosionLevel *level)
{
  return level->edges.y == SHARPE_EDGE_POLE ? level->elevation.width / 6 : 1;
}

/* Copies count values from each end of a periodic row beyond the other end. */
static void
wrap_row (float *values, int width, int count)
{
  memcpy (values - count, values + width - count, count * sizeof *values);
  memcpy (values + width, values, count * sizeof *values);
}

/* Sets all of row but its outflows. */
static void
load_row (const SharpeErosionLevel *level, int y, Row *row)
{
  SharpePlane elevation = level->elevation;
  int max_step = get_max_x_step (level);
  float width
      = fabsf (sharpe_get_cell_width (level->edges, y, elevation.height));

  row->x_step = (int)fminf (1.0F / width + 0.4F, max_step);
  row->cell_area = level->cell_area * width;
  width *= row->x_step;
  row->y_scale = 1.0F / level->cell_size;
  row->x_scale = row->y_scale / width;
  row->diagonal_scale = row->y_scale * sqrtf (2.0F / (1.0F + width * width));
  row->elevations = sharpe_plane_get_row (elevation, y);
  if (level->edges.y == SHARPE_EDGE_POLE)
    {
      row->elevations = memcpy (row->storage, row->elevations,
                                elevation.width * sizeof (float));
      wrap_row (row->storage, elevation.width, max_step);
    }
}

/* Returns the relative flow from a cell of source along a drop in direction. In
 * a pit all neighbors get the same, and the floor avoids subnormal numbers. */
SHARPE_INLINE vfloat
compute_flow_weight (vfloat drop, const Row *source, int direction)
{
  float scale = direction % 2   ? DIAGONAL_WEIGHT * source->diagonal_scale
                : direction % 4 ? source->y_scale
                                : source->x_scale;
  vfloat slope = v_max (drop * scale, 1e-5F);
  vfloat square = slope * slope;

  return square * square;
}

/* Sets the outflows of the middle one of window, which is row y. */
static void
compute_outflows (const SharpeErosionLevel *level, int y, const Row *window)
{
  const Row rows[] = { window[0], window[1], window[2] };
  int width = level->elevation.width;
  const float *areas = sharpe_plane_get_row (level->area, y);
  float *outflows = rows[1].outflows;

  if (level->edges.y == SHARPE_EDGE_CLAMP
      && (y < 0 || y >= level->elevation.height))
    {
      memset (outflows - 1, 0, (width + 2) * sizeof (float));
      return;
    }
  for (int x = 0; x < width; x += SHARPE_LANES)
    {
      vfloat elevation = v_load (rows[1].elevations + x);
      vfloat total = {};

      SHARPE_UNROLL
      for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
        total += compute_flow_weight (
            elevation
                - v_load (rows[1 + SHARPE_NEIGHBOR_DY[n]].elevations + x
                          + SHARPE_NEIGHBOR_DX[n] * rows[1].x_step),
            &rows[1], n);
      v_store (outflows + x,
               v_select (elevation > 0.0F, v_load (areas + x) / total, 0.0F));
    }
  if (level->edges.x == SHARPE_EDGE_CLAMP)
    outflows[-1] = outflows[width] = 0.0F;
  else
    wrap_row (outflows, width, get_max_x_step (level));
}

/* Returns the upwind gradient's length: the greater of Godunov's estimates
 * along the axes and along the diagonals. rises are the neighbors' elevations
 * minus the cell's. */
SHARPE_INLINE vfloat
compute_upwind_slope (const vfloat deltas[SHARPE_NEIGHBOR_COUNT],
                      const Row *row)
{
  vfloat squares[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    {
      vfloat drop = v_min (v_min (deltas[n], deltas[n + 4]), 0.0F);

      squares[n] = drop * drop;
    }
  return v_sqrt (
      v_max (squares[0] * (row->x_scale * row->x_scale)
                 + squares[2] * (row->y_scale * row->y_scale),
             (squares[1] + squares[3])
                 * (0.5F * row->diagonal_scale * row->diagonal_scale)));
}

/* Returns the slope that the stream power law gives the cells at index. */
SHARPE_INLINE vfloat
compute_equilibrium_slope (const SharpeErosionLevel *level,
                           const SharpeErosionModel *model, ptrdiff_t index,
                           vfloat total_area)
{
  vfloat octaves = approximate_log2 (total_area * (1 / SHARPE_REFERENCE_AREA));
  vfloat slope = load_sample (level->steepness, index)
                     * approximate_exp2 (-model->concavity * octaves)
                 + SHARPE_MIN_SLOPE;
  vfloat max_slope
      = load_sample (level->max_slope, index)
        * approximate_exp2 (-model->rill_depth
                            * v_min (octaves + RILL_OCTAVES, 0.0F));

  return slope * max_slope / v_sqrt (slope * slope + max_slope * max_slope);
}

/* Advances the middle one of window, which is row y. */
static void
advance_row (const SharpeErosionLevel *shared_level, int y, const Row *window)
{
  /* Local copies, which the stores below cannot alias. */
  const SharpeErosionLevel level = *shared_level;
  const SharpeErosionModel model = *level.model;
  const Row rows[] = { window[0], window[1], window[2] };
  float grid_area = GRID_AREA * level.cell_area;
  float creep_area = 2.0F * (grid_area + model.hillslope_area);
  float time_step = TIME_STEP / fmaxf (rows[1].x_scale, rows[1].y_scale);
  /* Deposits keep their form until the detail levels, which cut rills. */
  bool is_shaping = level.target.data != nullptr;
  float shielding = is_shaping ? 0.95F : 0.6F;
  float cover_diffusion = is_shaping ? 0.32F : 0.08F;

  for (int x = 0; x < level.elevation.width; x += SHARPE_LANES)
    {
      ptrdiff_t index = y * level.elevation.stride + x;
      vfloat elevation = v_load (rows[1].elevations + x);
      vfloat area = v_splat (rows[1].cell_area);
      vfloat deltas[SHARPE_NEIGHBOR_COUNT];

      SHARPE_UNROLL
      for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
        {
          const Row *row = &rows[1 + SHARPE_NEIGHBOR_DY[n]];
          int column = x + SHARPE_NEIGHBOR_DX[n] * row->x_step;

          deltas[n] = v_load (row->elevations + column) - elevation;
          area += v_load (row->outflows + column)
                  * compute_flow_weight (deltas[n], row, n);
        }

      /* area counts narrow cells, and a channel is x_step of them wide. */
      vfloat total_area = area * (float)rows[1].x_step
                          + load_sample (level.base_area, index) + grid_area;
      vfloat cover = load_sample (level.cover, index);
      vfloat incision
          = (compute_equilibrium_slope (&level, &model, index, total_area)
             - compute_upwind_slope (deltas, &rows[1]))
            * (time_step - shielding * time_step * cover);
      vfloat creep = (deltas[0] + deltas[4] + (deltas[2] + deltas[6]))
                     * interpolate (v_splat (model.diffusion),
                                    v_splat (cover_diffusion), cover)
                     * (0.25F * creep_area)
                     / (creep_area + total_area * (1.0F - 0.9F * cover));

      store_sample (level.scratch[0], index,
                    v_select (elevation > 0.0F,
                              v_max (elevation + incision + creep,
                                     SHARPE_MIN_LAND_ELEVATION),
                              elevation));
      store_sample (level.scratch[1], index, area);
    }
}

/* Returns width floats, with padding zeros before and after them. */
static float *
allocate_row (SharpeArena *arena, int width, int padding)
{
  float *values = SHARPE_ARENA_NEW (arena, float, width + 2 * padding);

  memset (values, 0, padding * sizeof *values);
  memset (values + padding + width, 0, padding * sizeof *values);
  return values + padding;
}

/* rows[0] to rows[3] are y - 1 to y + 2: row y gathers the outflows of the
 * first three, and that of y + 1 needs the elevations of the last three. */
void
sharpe_advance_erosion (int begin, int end, SharpeArena arena, void *data)
{
  const SharpeErosionLevel *level = ((SharpeErosionPass *)data)->level;
  int padding
      = (get_max_x_step (level) / SHARPE_ROW_PADDING + 2) * SHARPE_ROW_PADDING;
  Row rows[4] = {};

  for (int n = 0; n < 4; n++)
    {
      rows[n].outflows = allocate_row (&arena, level->elevation.width, padding);
      rows[n].storage = allocate_row (&arena, level->elevation.width, padding);
    }
  for (int y = begin - 4; y < end; y++)
    {
      Row oldest = rows[0];

      memmove (rows, rows + 1, 3 * sizeof *rows);
      rows[3] = oldest;
      load_row (level, y + 2, &rows[3]);
      if (y >= begin - 2)
        compute_outflows (level, y + 1, rows + 1);
      if (y >= begin)
        advance_row (level, y, rows);
    }
}
