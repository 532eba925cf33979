/* The feature points around a patch of samples, for the cellular fast paths.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "batch.h"

/* A patch lists every feature point within a fixed search radius of its
 * samples. A sample that needs a larger radius falls back to the kernel, and
 * whether it does depends on that sample alone. Coordinates are multiples of
 * 2^-20 in (-16, 16), so their differences are exact, and no result depends on
 * the layout of the patches. */

constexpr float SHARPE_MAX_PATCH_SEARCH_RADIUS = 3.9F;
constexpr int SHARPE_MAX_PATCH_CELLS = 16;
constexpr int SHARPE_MAX_POINTS = 1700;

/* The patch's cell that holds the minimum coordinates of its samples. */
constexpr int SHARPE_FIRST_PATCH_CELL = -SHARPE_MAX_PATCH_CELLS / 2;

/* The arrays are padded to whole vectors with distant points. */
typedef struct
{
  float *x;
  float *y;
  float *z;
  float *cell_value;
  int count;
} SharpePoints;

/* Whole groups of a window, in samples; right and bottom are exclusive. */
typedef struct
{
  int left;
  int top;
  int right;
  int bottom;
} SharpeArea;

typedef struct
{
  const SharpeField *field;
  const SharpeOctave *octave;
  SharpeFeature feature;
  SharpeCellularParams cellular;
  SharpeWindow window;
  float search_radius; /* in cells */

  /* The output is added to plane if batch is nullptr: the samples then form a
   * grid in the lattice. Otherwise it goes to batch->samples. */
  SharpePlane plane;
  SharpeBatch *batch;

  SharpeArea area;
  SharpeSpan span[2];  /* the cells that points come from, in x and y */
  SharpePoints points; /* one per cell, by z slice, row and column */

  /* The coordinates of the columns and rows of a grid. */
  float *x;
  float *y;

  /* The coordinates of each vector of a batch, and the translation from the
   * batch's frame to the patch's. */
  SharpeVector2 *positions;
  float translation[2];
} SharpePatch;

/* Processes patch->area, for which all members of patch are set. */
typedef void SharpePatchFunc (const SharpePatch *patch, SharpeArena arena);

/* Sets the members of a patch that precede plane. */
SharpePatch sharpe_patch_init (const SharpeField *field,
                               const SharpeOctave *octave,
                               SharpeFeature feature, SharpeWindow window)
    SHARPE_PER_ISA (sharpe_patch_init);

/* Sets patch->points from patch->span. origin is the lattice's index of the
 * patch's cell (0, 0). */
void sharpe_patch_list_points (SharpePatch *patch, const int32_t origin[2],
                               SharpeArena arena)
    SHARPE_PER_ISA (sharpe_patch_list_points);

/* Rounds x, with |x| < 4, to a multiple of 2^-20. */
SHARPE_INLINE vfloat
sharpe_patch_quantize (vfloat x)
{
  return (x + 12.0F) - 12.0F;
}

/* Returns the largest distance from a sample to a cell that can hold a point
 * within the search radius. */
SHARPE_INLINE float
sharpe_patch_get_margin (const SharpePatch *patch)
{
  return patch->search_radius + sharpe_get_max_jitter (patch->cellular) - 0.5F;
}

SHARPE_INLINE int
sharpe_patch_count_slices (const SharpePatch *patch)
{
  int count = 1;

  while (count < sharpe_count_slices (patch->cellular)
         && sharpe_get_slice_distance (
                patch->cellular, v_splat (patch->octave->z_slice[count].dz))[0]
                <= patch->search_radius)
    count++;
  return count;
}

/* Returns the side of a cell in samples, on the axis where it is shorter. */
SHARPE_INLINE float
sharpe_patch_get_cell_size (const SharpePatch *patch)
{
  return 1.0F
         / sharpe_get_cell_density (patch->octave,
                                    patch->window.sample_spacing);
}

/* Returns the index in patch->batch of the group at sample (x, y). */
SHARPE_INLINE int
sharpe_patch_get_group_index (const SharpePatch *patch, int x, int y)
{
  return (int)((unsigned)y / SHARPE_GROUP_ROWS) * patch->batch->column_count
         + (int)((unsigned)x / SHARPE_LANES);
}

/* The coordinates of a group's samples. */
typedef struct
{
  SharpeVector2 row[SHARPE_GROUP_ROWS];
} SharpeGroupPositions;

/* is_grid tells whether patch->batch is nullptr. Where it is the constant true,
 * the compiler shares the work on x among the rows. */
SHARPE_INLINE SharpeGroupPositions
sharpe_patch_get_positions (const SharpePatch *patch, int x, int y,
                            bool is_grid)
{
  SharpeGroupPositions positions;

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    positions.row[row]
        = is_grid ? (SharpeVector2){ v_load (patch->x + x),
                                     v_splat (patch->y[y + row]) }
                  : patch->positions[sharpe_patch_get_group_index (patch, x, y)
                                         * SHARPE_GROUP_ROWS
                                     + row];
  return positions;
}

/* Returns an empty list that can hold capacity points and their padding. */
SHARPE_INLINE SharpePoints
sharpe_points_allocate (SharpeArena *arena, int capacity)
{
  int stride = sharpe_round_up (capacity, SHARPE_LANES) + SHARPE_LANES;
  float *storage = SHARPE_ARENA_NEW (arena, float, 4 * stride);

  return (SharpePoints){ storage, storage + stride, storage + 2 * stride,
                         storage + 3 * stride, 0 };
}

SHARPE_INLINE SharpeVector3
sharpe_points_load (const SharpePoints *points, int first)
{
  return (SharpeVector3){ v_load (points->x + first),
                          v_load (points->y + first),
                          v_load (points->z + first) };
}

SHARPE_INLINE SharpeVector3
sharpe_points_splat (const SharpePoints *points, int index)
{
  return (SharpeVector3){ v_splat (points->x[index]),
                          v_splat (points->y[index]),
                          v_splat (points->z[index]) };
}

SHARPE_INLINE void
sharpe_points_pad (SharpePoints *points)
{
  const vfloat distant = v_splat (1e4F);

  v_store (points->x + points->count, distant);
  v_store (points->y + points->count, distant);
  v_store (points->z + points->count, distant);
}

/* The feature's values in one group. */
typedef struct
{
  vfloat n[SHARPE_GROUP_ROWS];
  /* Negative where the search radius may exclude a point that affects n. */
  vfloat radius_margin[SHARPE_GROUP_ROWS];
} SharpeRows;

/* Recomputes rows->n, of the group at sample (x, y), with the kernel in each
 * lane where rows->radius_margin is negative. */
void sharpe_patch_evaluate_fallback (const SharpePatch *patch, int x, int y,
                                     SharpeRows *rows)
    SHARPE_PER_ISA (sharpe_patch_evaluate_fallback);

/* Outputs the group at sample (x, y). */
SHARPE_INLINE void
sharpe_patch_store (const SharpePatch *patch, int x, int y, SharpeRows rows,
                    bool is_grid)
{
  vint signs = { 0 };

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    signs |= (vint)rows.radius_margin[row];
  if (__builtin_expect (v_any (signs >> 31), 0))
    {
      /* Taking the address of rows would keep it out of registers. */
      SharpeRows copy = rows;

      sharpe_patch_evaluate_fallback (patch, x, y, &copy);
      rows = copy;
    }
  if (is_grid)
    {
      float gain = sharpe_get_octave_gain (patch->octave);
      float *sum = sharpe_plane_get_address (patch->plane, x, y);

      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS;
           row++, sum += patch->plane.stride)
        v_store (sum, sharpe_accumulate_octave (SHARPE_FRACTAL_FBM, gain,
                                                v_load (sum), rows.n[row]));
      return;
    }

  vfloat *samples
      = patch->batch->samples.n
        + sharpe_patch_get_group_index (patch, x, y) * SHARPE_GROUP_ROWS;

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    samples[row] = rows.n[row];
}

/* Returns SharpeRows.radius_margin for an exact edge distance. */
SHARPE_INLINE vfloat
sharpe_patch_get_edge_radius_margin (const SharpePatch *patch,
                                     vfloat site_reduced_distance,
                                     vfloat min_bisector_distance)
{
  vfloat max_site_distance
      = patch->search_radius * 0.999F
        - sharpe_get_edge_search_radius (patch->cellular, patch->octave,
                                         min_bisector_distance);

  return v_fma (max_site_distance, v_abs (max_site_distance),
                -site_reduced_distance);
}

/* How to cover samples with patches. */
typedef struct
{
  int max_cells[2]; /* that a patch's samples span in x and y */
  float margin;     /* at least sharpe_patch_get_margin */
  SharpePatchFunc *process;
} SharpePatchParams;
