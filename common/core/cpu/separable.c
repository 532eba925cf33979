/* The grid path of value and classic Perlin noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"

/* Each lattice point is hashed once, and each lattice row is blended along x
 * once. That leaves one blend along y per sample. */

constexpr int MAX_VECTOR_COUNT = SHARPE_MAX_WINDOW_WIDTH / SHARPE_LANES;
constexpr int MAX_POINT_COUNT = SHARPE_MAX_WINDOW_WIDTH + 2 * SHARPE_LANES;
constexpr int MAX_ROW_COUNT = SHARPE_MAX_WINDOW_HEIGHT + SHARPE_LANES;

/* A vector of sample columns. */
typedef struct
{
  vint index; /* each lane's cell minus first_cell; under SHARPE_LANES */
  vfloat fraction;
  vfloat weight; /* the quintic of fraction */
  int first_cell;
} Columns;

/* The lattice points of one row, blended along z. */
typedef struct
{
  alignas (vfloat) float n[MAX_POINT_COUNT];
  float dx[MAX_POINT_COUNT];
  float dy[MAX_POINT_COUNT];
} LatticeRow;

/* A window's samples in the lattice. Cells are relative to that of sample 0. */
typedef struct
{
  const SharpeOctave *octave;
  SharpeHash hash;
  float point_gain; /* the factor of the values in a LatticeRow */
  int vector_count;
  int point_count; /* per lattice row */
  int height;
  SharpeAxisStepper y_stepper;
  Columns columns[MAX_VECTOR_COUNT];
  vuint x_hash[MAX_POINT_COUNT / SHARPE_LANES];
  int32_t row_cell[MAX_ROW_COUNT];
  float row_fraction[MAX_ROW_COUNT];
  float row_weight[MAX_ROW_COUNT];
} Grid;

/* The state of the loop over lattice rows. */
typedef struct
{
  LatticeRow rows[2];
  SharpeSection upper[MAX_VECTOR_COUNT];
} RowCache;

static void
locate_samples (Grid *restrict grid, SharpeWindow window)
{
  const SharpeOctave *octave = grid->octave;
  SharpeAxisStepper x_stepper = sharpe_stepper_init (octave->axis, 0, window);

  grid->vector_count = sharpe_divide_up (window.width, SHARPE_LANES);
  grid->point_count = 0;
  for (int n = 0; n < grid->vector_count; n++)
    {
      SharpeCoordinate x
          = sharpe_stepper_get_coordinate (x_stepper, n * SHARPE_LANES);

      grid->columns[n] = (Columns){ x.cell - x.cell[0], x.fraction,
                                    sharpe_quintic (x.fraction), x.cell[0] };
      grid->point_count = x.cell[SHARPE_LANES - 1] + 2;
    }
  assert (grid->point_count <= MAX_POINT_COUNT - SHARPE_LANES + 2);
  for (int i = 0; i < grid->point_count; i += SHARPE_LANES)
    grid->x_hash[i / SHARPE_LANES] = sharpe_hash_axis (
        octave, 0,
        sharpe_wrap_index (
            &octave->axis[0],
            sharpe_stepper_get_cells (x_stepper, v_lane_index () + i)),
        grid->hash);

  grid->height = window.height;
  grid->y_stepper = sharpe_stepper_init (octave->axis, 1, window);
  for (int row = 0; row < window.height; row += SHARPE_LANES)
    {
      SharpeCoordinate y = sharpe_stepper_get_coordinate (grid->y_stepper, row);

      v_store_int (grid->row_cell + row, y.cell);
      v_store (grid->row_fraction + row, y.fraction);
      v_store (grid->row_weight + row, sharpe_quintic (y.fraction));
    }
}

SHARPE_INLINE void
hash_row (const Grid *restrict grid, int j, bool is_perlin, SharpeHash hash,
          LatticeRow *restrict row)
{
  const SharpeOctave *octave = grid->octave;
  SharpeSlicePair slices = sharpe_get_plane_slices (octave);
  vuint y_hash = sharpe_hash_axis (
      octave, 1,
      sharpe_wrap_index (
          &octave->axis[1],
          sharpe_stepper_get_cells (grid->y_stepper, v_splat_int (j))),
      hash);

  for (int i = 0; i < grid->point_count; i += SHARPE_LANES)
    {
      vuint xy_hash = sharpe_combine_axis_hashes (
          grid->x_hash[i / SHARPE_LANES], y_hash, hash);
      SharpeSample point
          = is_perlin
                ? sharpe_hash_perlin_corner (octave, xy_hash, &slices, hash)
                : sharpe_hash_value_corner (xy_hash, &slices, hash);

      v_store (row->n + i, point.n * grid->point_gain);
      if (is_perlin)
        {
          v_store (row->dx + i, point.dx * grid->point_gain);
          v_store (row->dy + i, point.dy * grid->point_gain);
        }
    }
}

SHARPE_INLINE void
dispatch_hash_row (const Grid *restrict grid, int j, bool is_perlin,
                   LatticeRow *restrict row)
{
  if (grid->hash == SHARPE_HASH_MODERN)
    hash_row (grid, j, is_perlin, SHARPE_HASH_MODERN, row);
  else
    hash_row (grid, j, is_perlin, SHARPE_HASH_FAST32, row);
}

/* Returns the lattice point to the left (side 0) or right (1) of each lane. */
SHARPE_INLINE SharpeSample
load_point (const LatticeRow *row, const Columns *columns, int side)
{
  int first = columns->first_cell + side;

  return (SharpeSample){
    .n = sharpe_permute_table (row->n + first, columns->index),
    .dx = sharpe_permute_table (row->dx + first, columns->index),
    .dy = sharpe_permute_table (row->dy + first, columns->index)
  };
}

SHARPE_INLINE SharpeSection
blend_along_x (const LatticeRow *row, const Columns *columns, bool is_perlin)
{
  SharpeSample left = load_point (row, columns, 0);
  SharpeSample right = load_point (row, columns, 1);

  if (!is_perlin)
    return (SharpeSection){ .height
                            = v_mix (left.n, right.n, columns->weight) };
  return sharpe_perlin_blend_x (left, right, columns->fraction,
                                columns->weight);
}

/* Adds the sample rows [top, bottom), which lie between upper and lower. */
SHARPE_INLINE void
blend_along_y (const Grid *restrict grid, SharpeSection upper,
               SharpeSection lower, int top, int bottom, bool is_perlin,
               SharpeFractal kind, float *restrict column, ptrdiff_t stride)
{
  float gain = sharpe_get_octave_gain (grid->octave);

#pragma GCC unroll 2
  for (int y = top; y < bottom; y++)
    {
      float *sum = column + y * stride;
      vfloat weight = v_splat (grid->row_weight[y]);
      vfloat n = is_perlin
                     ? sharpe_perlin_blend_y (upper, lower,
                                              v_splat (grid->row_fraction[y]),
                                              weight)
                     : v_mix (upper.height, lower.height, weight);

      v_store (sum,
               kind == SHARPE_FRACTAL_FBM
                   ? v_load (sum) + n
                   : sharpe_accumulate_octave (kind, gain, v_load (sum), n));
    }
}

SHARPE_INLINE void
add_grid (const Grid *restrict grid, RowCache *restrict cache, bool is_perlin,
          SharpeFractal kind, SharpePlane plane)
{
  int last_j = grid->row_cell[grid->height - 1] + 1;
  int top = 0;

  /* Rows are hashed one iteration early: an unaligned load of values that are
   * still in the store buffer would stall. */
  dispatch_hash_row (grid, 0, is_perlin, &cache->rows[0]);
  dispatch_hash_row (grid, 1, is_perlin, &cache->rows[1]);
  for (int n = 0; n < grid->vector_count; n++)
    cache->upper[n]
        = blend_along_x (&cache->rows[0], &grid->columns[n], is_perlin);
  for (int j = 1; j <= last_j; j++)
    {
      int bottom = top;

      if (j < last_j)
        dispatch_hash_row (grid, j + 1, is_perlin, &cache->rows[(j + 1) % 2]);
      while (bottom < grid->height && grid->row_cell[bottom] < j)
        bottom++;
      for (int n = 0; n < grid->vector_count; n++)
        {
          SharpeSection lower = blend_along_x (&cache->rows[j % 2],
                                               &grid->columns[n], is_perlin);

          blend_along_y (grid, cache->upper[n], lower, top, bottom, is_perlin,
                         kind, plane.data + n * SHARPE_LANES, plane.stride);
          cache->upper[n] = lower;
        }
      top = bottom;
    }
}

SHARPE_INLINE void
dispatch_fractal (const Grid *restrict grid, RowCache *restrict cache,
                  bool is_perlin, SharpeFractal kind, SharpePlane plane)
{
  if (kind == SHARPE_FRACTAL_FBM)
    add_grid (grid, cache, is_perlin, SHARPE_FRACTAL_FBM, plane);
  else if (kind == SHARPE_FRACTAL_BILLOW)
    add_grid (grid, cache, is_perlin, SHARPE_FRACTAL_BILLOW, plane);
  else
    add_grid (grid, cache, is_perlin, SHARPE_FRACTAL_RIDGED, plane);
}

void
sharpe_add_separable (const SharpeOctave *restrict octave, SharpeBasis basis,
                      SharpeHash hash, SharpeFractal kind, SharpeWindow window,
                      SharpePlane plane, SharpeArena arena)
{
  Grid *grid = SHARPE_ARENA_NEW (&arena, Grid, 1);
  RowCache *cache = SHARPE_ARENA_NEW (&arena, RowCache, 1);

  assert (sharpe_fractal_is_additive (kind));
  assert (window.width <= SHARPE_MAX_WINDOW_WIDTH
          && window.height <= SHARPE_MAX_WINDOW_HEIGHT);
  grid->octave = octave;
  grid->hash = hash;
  /* fBm is linear, so its gain can be applied per lattice point. */
  grid->point_gain
      = kind == SHARPE_FRACTAL_FBM ? sharpe_get_octave_gain (octave) : 1.0F;
  locate_samples (grid, window);
  if (basis == SHARPE_BASIS_PERLIN)
    dispatch_fractal (grid, cache, true, kind, plane);
  else
    dispatch_fractal (grid, cache, false, kind, plane);
}
