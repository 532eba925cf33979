/* The types and functions that the files of a CPU back end share.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/evaluate.h"
#include "backend.h"
#include "isa.h"

/* The largest rectangle that is evaluated at once, in samples, without its
 * apron. */
constexpr int SHARPE_BLOCK_WIDTH = 128;
constexpr int SHARPE_BLOCK_HEIGHT = 64;

/* A group is one vector of columns in this many consecutive rows. */
constexpr int SHARPE_GROUP_ROWS = 4;

/* The largest window: a block and its apron, extended to whole groups. */
constexpr int SHARPE_MAX_WINDOW_WIDTH = SHARPE_BLOCK_WIDTH + 2 * SHARPE_LANES;
constexpr int SHARPE_MAX_WINDOW_HEIGHT
    = SHARPE_BLOCK_HEIGHT + 2 * SHARPE_GROUP_ROWS;

/* A rectangle of samples that crosses no edge of a tileable world. Functions
 * that write a window to a plane write whole groups, so the plane needs
 * capacity to the right of and below the window. */
typedef struct
{
  SharpePixel origin; /* of sample (0, 0) */
  int width;
  int height;
  int sample_spacing; /* in pixels; a power of two */
} SharpeWindow;

SHARPE_INLINE int
sharpe_min (int a, int b)
{
  return a < b ? a : b;
}

SHARPE_INLINE int
sharpe_max (int a, int b)
{
  return a > b ? a : b;
}

/* For number >= 0. */
SHARPE_INLINE int
sharpe_divide_up (int number, int divisor)
{
  return (number + divisor - 1) / divisor;
}

SHARPE_INLINE int
sharpe_round_up (int number, int multiple)
{
  return sharpe_divide_up (number, multiple) * multiple;
}

SHARPE_INLINE SharpePixel
sharpe_window_get_pixel (SharpeWindow window, int x, int y)
{
  return (SharpePixel){ window.origin.x + (int64_t)x * window.sample_spacing,
                        window.origin.y + (int64_t)y * window.sample_spacing };
}

/* Returns the address of sample (x, y), which may lie in the padding. */
SHARPE_INLINE float *
sharpe_plane_get_address (SharpePlane plane, int x, int y)
{
  return plane.data + y * plane.stride + x;
}

/* Returns an uninitialized plane with capacity for any window inside it. */
SHARPE_INLINE SharpePlane
sharpe_allocate_scratch_plane (SharpeArena *arena, int width, int height)
{
  /* An odd multiple of the cache line keeps rows in different cache sets. */
  int stride = sharpe_round_up (width + SHARPE_LANES - 1, 16) | 16;

  return (SharpePlane){ SHARPE_ARENA_NEW (arena, float,
                                          stride *(height + SHARPE_GROUP_ROWS)),
                        width, height, stride, 0 };
}

SHARPE_INLINE void
sharpe_fill_window (SharpePlane plane, SharpeWindow window, float value)
{
  for (int y = 0; y < window.height; y++)
    for (int x = 0; x < window.width; x += SHARPE_LANES)
      v_store (sharpe_plane_get_address (plane, x, y), v_splat (value));
}

/* Returns the factor of an octave's term in an additive fractal. */
SHARPE_INLINE float
sharpe_get_octave_gain (const SharpeOctave *octave)
{
  return octave->weight * octave->fade;
}

/* Returns sum plus gain times the term that an additive fractal makes of the
 * noise value n. */
SHARPE_INLINE vfloat
sharpe_accumulate_octave (SharpeFractal kind, float gain, vfloat sum, vfloat n)
{
  /* The term is linear in n or |n|, so gain folds into its coefficients. */
  SharpeTerm at_zero = sharpe_fractal_compute_term (kind, v_splat (0.0F));

  if (!sharpe_fractal_uses_abs (kind))
    return v_fma (n, gain, sum);
  return v_fma (v_abs (n), at_zero.derivative * gain,
                sum + at_zero.value * gain);
}

/* Returns the lattice cells from one sample to the next, on the lattice axis
 * where they are more. */
SHARPE_INLINE float
sharpe_get_cell_density (const SharpeOctave *octave, int sample_spacing)
{
  SharpeVector2 x_axis
      = { v_splat (octave->cells_per_x[0]), v_splat (octave->cells_per_y[0]) };
  SharpeVector2 y_axis
      = { v_splat (octave->cells_per_x[1]), v_splat (octave->cells_per_y[1]) };

  return v_sqrt (v_max (sharpe_dot2 (x_axis, x_axis),
                        sharpe_dot2 (y_axis, y_axis)))[0]
         * (float)sample_spacing;
}

/* An unrotated lattice coordinate along a window's x or y axis, in 32.32 fixed
 * point. */
typedef struct
{
  uint64_t start; /* at sample 0 */
  uint64_t step;  /* per sample */
} SharpeAxisStepper;

SHARPE_INLINE SharpeAxisStepper
sharpe_stepper_init (const SharpeAxis axes[2], int axis, SharpeWindow window)
{
  return (SharpeAxisStepper){ sharpe_axis_evaluate (&axes[axis], window.origin),
                              (axis == 0 ? axes[0].per_x : axes[1].per_y)
                                  * (uint64_t)window.sample_spacing };
}

/* Returns the coordinates of the vector of samples that starts at sample, with
 * cells relative to that of sample 0. */
SHARPE_INLINE SharpeCoordinate
sharpe_stepper_get_coordinate (SharpeAxisStepper stepper, int sample)
{
  return sharpe_split_fixed (sharpe_fixed_make_sequence (
      (uint32_t)stepper.start + stepper.step * (uint64_t)sample, stepper.step));
}

/* Converts cells relative to that of sample 0 to the lattice's own. */
SHARPE_INLINE vint
sharpe_stepper_get_cells (SharpeAxisStepper stepper, vint relative_cells)
{
  return sharpe_cell_add (relative_cells,
                          v_splat_int ((int32_t)(stepper.start >> 32)));
}

/* The indices [first, first + count). */
typedef struct
{
  int first;
  int count;
} SharpeSpan;

/* Returns the cells within margin of the coordinates [min, max]. */
SHARPE_INLINE SharpeSpan
sharpe_span_init (float min, float max, float margin)
{
  int first = v_to_int (v_floor (v_splat (min - margin)))[0];

  return (SharpeSpan){ first, v_to_int (v_floor (v_splat (max + margin)))[0]
                                  - first + 1 };
}

typedef struct
{
  vint column;
  vint row;
} SharpeIndex2;

/* Splits the row-major indices first, first + 1, ... of a table. */
SHARPE_INLINE SharpeIndex2
sharpe_unravel_index (int first, int column_count)
{
  vfloat index = v_to_float (v_lane_index () + first);
  vfloat row = v_floor ((index + 0.5F) * (1.0F / (float)column_count));

  return (SharpeIndex2){ v_to_int (v_fma (row, -(float)column_count, index)),
                         v_to_int (row) };
}

/* Returns table[index], for 0 <= index < SHARPE_LANES. */
SHARPE_INLINE vfloat
sharpe_permute_table (const float *table, vint index)
{
  return v_permute (v_load (table), index);
}

SharpeRenderFunc sharpe_render SHARPE_PER_ISA (sharpe_render);
SharpeShadeFunc sharpe_shade_planes SHARPE_PER_ISA (sharpe_shade_planes);

/* Writes the field's output for window to planes. */
void sharpe_fill_planes (const SharpePlan *plan, SharpeWindow window,
                         const SharpePlane planes[SHARPE_MAX_PLANES],
                         SharpeArena arena) SHARPE_PER_ISA (sharpe_fill_planes);

/* Like sharpe_fill_planes, for any field, but without the octaves before
 * first_octave and without the landform. */
void sharpe_run_evaluator (const SharpePlan *plan, int first_octave,
                           SharpeWindow window,
                           const SharpePlane planes[SHARPE_MAX_PLANES],
                           SharpeArena arena)
    SHARPE_PER_ISA (sharpe_run_evaluator);

/* Runs the cellular kernel on count vectors. */
void sharpe_sample_cellular_batch (const SharpeField *field,
                                   const SharpeOctave *octave,
                                   SharpeFeature feature,
                                   const SharpeLatticePosition *positions,
                                   vfloat *values, int count)
    SHARPE_PER_ISA (sharpe_sample_cellular_batch);

/* Returns how many of dx, dy and dz the field reads from octave's samples. */
SHARPE_INLINE int
sharpe_count_derivatives (const SharpeField *field, const SharpeOctave *octave)
{
  if (field->layout == SHARPE_LAYOUT_GRADIENT)
    return 3;
  return sharpe_fractal_is_additive (field->fractal.kind)
                 && octave->gradient_weight == 0.0F
             ? 0
             : 2;
}

/* The grid paths add one octave of an additive fractal to plane. Its lattice
 * must be unrotated and undistorted, with cells of at least one sample. */
void sharpe_add_separable (const SharpeOctave *octave, SharpeBasis basis,
                           SharpeHash hash, SharpeFractal kind,
                           SharpeWindow window, SharpePlane plane,
                           SharpeArena arena)
    SHARPE_PER_ISA (sharpe_add_separable);
void sharpe_splat_kernels (const SharpePlan *plan, int octave_index,
                           SharpeWindow window, SharpePlane plane,
                           SharpeArena arena)
    SHARPE_PER_ISA (sharpe_splat_kernels);
void sharpe_add_cells (const SharpeField *field, const SharpeOctave *octave,
                       SharpeFeature feature, SharpeWindow window,
                       SharpePlane plane, SharpeArena arena)
    SHARPE_PER_ISA (sharpe_add_cells);

/* Calls function (argument, depth, tracked) with query's members as constants.
 * It covers every result of sharpe_get_neighbor_query. */
#define SHARPE_WITH_QUERY(query, function, argument)                           \
  ((query).tracked == 4   ? function (argument, 5, 4)                          \
   : (query).tracked == 2 ? function (argument, 3, 2)                          \
   : (query).tracked == 1 ? function (argument, 1, 1)                          \
   : (query).depth == 1   ? function (argument, 1, 0)                          \
   : (query).depth == 2   ? function (argument, 2, 0)                          \
   : (query).depth == 4   ? function (argument, 4, 0)                          \
                          : function (argument, SHARPE_MAX_DEPTH, 0))

/* Returns the number of cellular features that the field is evaluated for: one
 * per plane in SHARPE_LAYOUT_CELLS, else one. */
SHARPE_INLINE int
sharpe_count_features (const SharpeField *field)
{
  return field->layout == SHARPE_LAYOUT_CELLS ? SHARPE_MAX_PLANES : 1;
}

SHARPE_INLINE SharpeFeature
sharpe_get_feature (const SharpeField *field, int index)
{
  return field->layout == SHARPE_LAYOUT_CELLS ? sharpe_get_plane_feature (index)
                                              : field->feature;
}

SHARPE_INLINE int
sharpe_count_planes (const SharpeField *field)
{
  return field->layout == SHARPE_LAYOUT_HEIGHT         ? 1
         : field->layout == SHARPE_LAYOUT_HEIGHT_RIDGE ? 2
                                                       : SHARPE_MAX_PLANES;
}
