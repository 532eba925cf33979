/* The samples that the evaluator takes through each stage together.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "cpu.h"

/* A batch is a rectangle of groups. Groups are aligned to the world, not to the
 * requested rectangle, so whatever is computed or decided per group is the same
 * however the image is cut.
 *
 * A sample's lattice position is that of its group's origin, which is exact in
 * fixed point, plus an offset in floats: its position in the group, the domain
 * warp and the fractal's warp.
 *
 * Groups are in row-major order, and row r of group g is vector number
 * SHARPE_GROUP_ROWS * g + r. */

/* A set of groups, one bit each. */
typedef uint64_t SharpeGroupMask;

constexpr int SHARPE_MAX_BATCH_GROUPS = 64;
constexpr int SHARPE_MAX_BATCH_VECTORS
    = SHARPE_MAX_BATCH_GROUPS * SHARPE_GROUP_ROWS;

/* A group with a larger offset than this, in cells, is unbounded. */
constexpr float SHARPE_MAX_BOUNDED_OFFSET = 1024.0F;

/* The samples' offsets from the origins of their groups, along the lattice's x
 * and y. */
typedef struct
{
  SharpeVector2 vectors[SHARPE_MAX_BATCH_VECTORS];
  float boxes[SHARPE_MAX_BATCH_GROUPS][4]; /* min x, min y, -max x, -max y */
  bool is_uniform;                         /* all groups have the same */
} SharpeOffsets;

/* The groups in the batch's frame, in cells from origin_cell. The first index
 * of each member is the axis. */
typedef struct
{
  /* The origin of each group; cell is an integer. */
  alignas (vfloat) float cell[2][SHARPE_MAX_BATCH_GROUPS];
  float fraction[2][SHARPE_MAX_BATCH_GROUPS];

  /* The box of its samples, with a margin for rounding. It is empty for a group
   * that is not in bounded_mask. */
  float min[2][SHARPE_MAX_BATCH_GROUPS];
  float max[2][SHARPE_MAX_BATCH_GROUPS];

  int32_t origin_cell[2]; /* that of the first group's origin */
  SharpeGroupMask bounded_mask;
} SharpeGroups;

/* SharpeSample, as a structure of arrays. */
typedef struct
{
  vfloat n[SHARPE_MAX_BATCH_VECTORS + 4];
  vfloat dx[SHARPE_MAX_BATCH_VECTORS + 4];
  vfloat dy[SHARPE_MAX_BATCH_VECTORS + 4];
  vfloat dz[SHARPE_MAX_BATCH_VECTORS + 4];
} SharpeSamples;

typedef struct
{
  const SharpePlan *plan;
  SharpeWindow window;
  int column_count; /* of groups */
  int row_count;
  int group_count;
  SharpeFeature feature; /* of the cellular basis */
  SharpeArena arena;

  /* The current octave. */
  const SharpeOctave *octave;
  bool has_slices; /* see sharpe_basis_has_slices */
  bool is_warped;  /* by the fractal */
  /* Each sample is located in fixed point, without offsets. No batch path
   * applies. */
  bool is_exact;
  const SharpeOffsets *offsets;
  float offset_scale[2]; /* cells per unit of offsets, on each axis */
  SharpeGroups groups;   /* set by sharpe_batch_bound_groups */
  SharpeSamples samples;
  /* The groups that a batch path has added to sum, in place of setting their
   * samples. It may do so if is_plain_fbm. */
  SharpeGroupMask summed_mask;

  /* The input and the output of a gully octave's phasor noise. */
  SharpeVector2 wave_vector[SHARPE_MAX_BATCH_VECTORS];
  SharpeVector2 phasor[SHARPE_MAX_BATCH_VECTORS];

  /* The evaluator's state. */
  SharpePixel group_origin[SHARPE_MAX_BATCH_GROUPS];
  SharpePlane warp_planes[2]; /* the domain warp in x and y, if there is one */
  SharpeVector2
      displacement[SHARPE_MAX_BATCH_VECTORS]; /* the same, in pixels */
  float rotation[2][2];        /* the lattices' x and y axes, as unit vectors */
  SharpeOffsets pixel_offsets; /* without the fractal's warp */
  SharpeOffsets cell_offsets;  /* with it */
  struct SharpeSplatPlan *splat_plans[SHARPE_MAX_OCTAVES]; /* or nullptr */
  bool is_plain_sum; /* sum stands in for fractal */
  bool is_plain_fbm; /* is_plain_sum, and the fractal is fBm */
  vfloat sum[SHARPE_MAX_BATCH_VECTORS];
  alignas (SHARPE_ALIGNMENT)
      SharpeFractalState fractal[SHARPE_MAX_BATCH_VECTORS];
  SharpeGullyState gullies[SHARPE_MAX_BATCH_VECTORS];
} SharpeBatch;

SHARPE_INLINE int
sharpe_batch_count_vectors (const SharpeBatch *batch)
{
  return batch->group_count * SHARPE_GROUP_ROWS;
}

/* Returns the groups [begin, end), where begin < end. */
SHARPE_INLINE SharpeGroupMask
sharpe_make_group_mask (int begin, int end)
{
  return UINT64_MAX >> (SHARPE_MAX_BATCH_GROUPS - (end - begin)) << begin;
}

/* Removes the first group from *mask, which is not empty, and returns it. */
SHARPE_INLINE ptrdiff_t
sharpe_pop_group (SharpeGroupMask *mask)
{
  ptrdiff_t index = (unsigned)__builtin_ctzll (*mask);

  *mask &= *mask - 1;
  return index;
}

/* Returns the cells per unit of batch->offsets, in every lane. */
SHARPE_INLINE SharpeVector2
sharpe_batch_get_offset_scale (const SharpeBatch *batch)
{
  return (SharpeVector2){ v_splat (batch->offset_scale[0]),
                          v_splat (batch->offset_scale[1]) };
}

/* Returns the length of a pixel in cells, along an axis of octave's lattice. */
SHARPE_INLINE float
sharpe_batch_get_cells_per_pixel (const SharpeBatch *batch,
                                  const SharpeOctave *octave, int axis)
{
  return octave->cells_per_x[axis] * batch->rotation[axis][0]
         + octave->cells_per_y[axis] * batch->rotation[axis][1];
}

/* Returns an attribute of SharpeGroups for one group, in every lane. */
SHARPE_INLINE SharpeVector2
sharpe_splat_group (const float attribute[2][SHARPE_MAX_BATCH_GROUPS],
                    ptrdiff_t index)
{
  return (SharpeVector2){ v_splat (attribute[0][index]),
                          v_splat (attribute[1][index]) };
}

/* Sets the box of group number index from its vectors. */
SHARPE_INLINE void
sharpe_offsets_bound_group (SharpeOffsets *offsets, int index)
{
  const SharpeVector2 *rows = offsets->vectors + index * SHARPE_GROUP_ROWS;
  SharpeVector2 min = rows[0];
  SharpeVector2 max = rows[0];

  SHARPE_UNROLL
  for (int row = 1; row < SHARPE_GROUP_ROWS; row++)
    {
      min = (SharpeVector2){ v_min (min.x, rows[row].x),
                             v_min (min.y, rows[row].y) };
      max = (SharpeVector2){ v_max (max.x, rows[row].x),
                             v_max (max.y, rows[row].y) };
    }

  vfloat low = v_min (V_SHUFFLE_QUADS (min.x, min.y, 0, 1, 4, 5),
                      V_SHUFFLE_QUADS (min.x, min.y, 2, 3, 6, 7));
  vfloat high = -v_max (V_SHUFFLE_QUADS (max.x, max.y, 0, 1, 4, 5),
                        V_SHUFFLE_QUADS (max.x, max.y, 2, 3, 6, 7));
  vfloat box
      = v_reduce_quads_min (v_min (V_SHUFFLE_QUADS (low, high, 0, 2, 4, 6),
                                   V_SHUFFLE_QUADS (low, high, 1, 3, 5, 7)));

  memcpy (offsets->boxes[index], &box, sizeof offsets->boxes[index]);
}

/* Sets batch->groups on axes, whose cells are 1 / scale of the octave's. A
 * group whose box has a side over max_size cells of axes is unbounded. */
void sharpe_batch_bound_groups (SharpeBatch *batch, const SharpeAxis axes[2],
                                float scale, float max_size)
    SHARPE_PER_ISA (sharpe_batch_bound_groups);

/* A box in cells, the same in every lane. */
typedef struct
{
  SharpeVector2 min;
  SharpeVector2 max;
} SharpeBox;

/* Returns the union of the boxes of the groups in mask. */
SharpeBox sharpe_batch_unite_boxes (const SharpeBatch *batch,
                                    SharpeGroupMask mask)
    SHARPE_PER_ISA (sharpe_batch_unite_boxes);

/* Writes the lattice positions of a group's rows. */
void
sharpe_batch_locate_group (const SharpeBatch *batch, int index,
                           SharpeLatticePosition positions[SHARPE_GROUP_ROWS])
    SHARPE_PER_ISA (sharpe_batch_locate_group);

/* Stores sample.n and the first derivative_count derivatives, so that the
 * compiler drops the computation of the others. */
SHARPE_INLINE void
sharpe_samples_store (SharpeSamples *samples, ptrdiff_t index,
                      SharpeSample sample, int derivative_count)
{
  samples->n[index] = sample.n;
  if (derivative_count >= 2)
    {
      samples->dx[index] = sample.dx;
      samples->dy[index] = sample.dy;
    }
  if (derivative_count == 3)
    samples->dz[index] = sample.dz;
}

SHARPE_INLINE SharpeSample
sharpe_samples_load (const SharpeSamples *samples, ptrdiff_t index)
{
  return (SharpeSample){ samples->n[index], samples->dx[index],
                         samples->dy[index], samples->dz[index] };
}

constexpr int SHARPE_MAX_CHUNK_VECTORS = 4 * SHARPE_GROUP_ROWS;

/* The vectors that the kernel takes at once. */
typedef struct
{
  SharpeLatticePosition positions[SHARPE_MAX_CHUNK_VECTORS];
  int vector_index[SHARPE_MAX_CHUNK_VECTORS]; /* in the batch */
  int count;
} SharpeChunk;

/* Sets the samples of chunk, for any basis but the cellular one. */
void sharpe_batch_sample_basis (SharpeBatch *batch, const SharpeChunk *chunk)
    SHARPE_PER_ISA (sharpe_batch_sample_basis);

/* Sets the samples of the groups in mask with the kernel. */
void sharpe_batch_run_kernel (SharpeBatch *batch, SharpeGroupMask mask)
    SHARPE_PER_ISA (sharpe_batch_run_kernel);

/* The batch paths set the samples of the groups on which they are faster than
 * the kernel, and return those groups. */
SharpeGroupMask sharpe_batch_sample_cells (SharpeBatch *batch)
    SHARPE_PER_ISA (sharpe_batch_sample_cells);
SharpeGroupMask sharpe_batch_splat_kernels (SharpeBatch *batch)
    SHARPE_PER_ISA (sharpe_batch_splat_kernels);
SharpeGroupMask sharpe_batch_sample_table (SharpeBatch *batch)
    SHARPE_PER_ISA (sharpe_batch_sample_table);

/* Adds batch->samples of the groups in mask to the fractal, as its octave
 * number index. A fractal that warps also gets the next octave's cell_offsets.
 */
void sharpe_batch_update_fractal (SharpeBatch *batch, int index,
                                  SharpeGroupMask mask)
    SHARPE_PER_ISA (sharpe_batch_update_fractal);

/* Returns whether the octave's cells are large enough for
 * sharpe_batch_splat_kernels. */
bool sharpe_batch_should_splat (const SharpeBatch *batch)
    SHARPE_PER_ISA (sharpe_batch_should_splat);

/* A batch path that sets batch->phasor, in an octave of gullies. */
SharpeGroupMask sharpe_batch_sample_phasors (SharpeBatch *batch)
    SHARPE_PER_ISA (sharpe_batch_sample_phasors);
