/* The batch path of surflet and simplex noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "batch.h"
#include "footprint.h"

/* Each kernel whose footprint overlaps the batch is hashed once, and added to
 * the groups that it overlaps. Kernels are visited in the lattice's order, and
 * add exactly zero outside their footprints, so sums do not depend on the
 * batch. Lengths are in the octave's cells. */

/* The smallest cells, in samples, for which this path is the fastest. */
constexpr float MIN_SIMPLEX_CELL_SIZE = 5.0F;
constexpr float MIN_SURFLET_CELL_SIZE = 12.0F;

/* A group that spans more cells than this goes to the kernel. */
constexpr float MAX_GROUP_SIZE = 3.5F;

/* Groups whose union has a larger area, in cells, are splatted in two halves,
 * which skips the space between groups that a warp has scattered. */
constexpr float MAX_BOX_AREA = 400.0F;

/* The footprints of as many unit cells along x as fill the lanes. */
typedef struct
{
  vfloat offset[2]; /* from the unit cell's corner */
  vfloat radius_squared;
  vfloat dz;
  vint unit_cell_x;
  vint cube[3];
  vint centered;
} Footprints;

/* The hashed kernels of one Footprints. */
typedef struct
{
  vfloat unit_cell[2];    /* in the batch's frame */
  SharpeVector3 gradient; /* times SplatPlan.gain */
  const Footprints *footprints;
} Kernels;

/* What all batches share in one octave. */
typedef struct SharpeSplatPlan
{
  const SharpeUnitCell *unit_cell;
  float side; /* of the unit cell */
  float gain;
  int derivative_count;

  Footprints footprints[(SHARPE_MAX_FOOTPRINTS - 1) / SHARPE_LANES + 1];
  int footprints_count;
  int unit_cell_count; /* in each of those */
  /* How far footprints extend beyond a unit cell's first corner. */
  float min_extent;
  float max_extent;
} SplatPlan;

typedef struct
{
  SharpeBatch *batch;
  const SplatPlan *plan;

  vfloat *values; /* samples->n, or batch->sum */

  /* The groups' origins, from the corners of their unit cells. */
  alignas (vfloat) float origin[2][SHARPE_MAX_BATCH_GROUPS];
  /* Their boxes, from their origins. */
  float min[2][SHARPE_MAX_BATCH_GROUPS];
  float max[2][SHARPE_MAX_BATCH_GROUPS];

  /* The samples, from the origins of their groups. */
  const SharpeVector2 *offsets;
  ptrdiff_t group_stride; /* in offsets; 0 if all groups share theirs */
  SharpeVector2 scaled_offsets[SHARPE_MAX_BATCH_VECTORS];
} Job;

/* Converts the footprints from lattice units, and transposes them. */
static void
prepare_footprints (SplatPlan *restrict plan, float cells_per_unit)
{
  const SharpeUnitCell *unit_cell = plan->unit_cell;
  float offset_scale = plan->side * 0x1p-24F;
  unsigned index = 0;

  plan->unit_cell_count = sharpe_max (SHARPE_LANES / unit_cell->count, 1);
  plan->footprints_count = sharpe_divide_up (unit_cell->count, SHARPE_LANES);
  /* A radius of zero disables the remaining lanes. */
  plan->footprints[plan->footprints_count - 1] = (Footprints){ 0 };
  for (int i = 0; i < plan->unit_cell_count; i++)
    for (int n = 0; n < unit_cell->count; n++, index++)
      {
        const SharpeFootprint *footprint = &unit_cell->footprint[n];
        Footprints *vector = &plan->footprints[index / SHARPE_LANES];
        unsigned lane = index % SHARPE_LANES;

        vector->offset[0][lane] = (float)footprint->offset[0] * offset_scale;
        vector->offset[1][lane] = (float)footprint->offset[1] * offset_scale;
        vector->radius_squared[lane]
            = footprint->radius_squared * (cells_per_unit * cells_per_unit);
        vector->dz[lane] = footprint->dz * cells_per_unit;
        vector->unit_cell_x[lane] = i;
        SHARPE_UNROLL
        for (int axis = 0; axis < 3; axis++)
          vector->cube[axis][lane] = footprint->cube[axis];
        vector->centered[lane] = footprint->centered;
      }
}

static SplatPlan *
create_plan (SharpeBatch *batch, ptrdiff_t octave_index)
{
  const SharpeField *field = &batch->plan->field;
  SplatPlan *plan = SHARPE_ARENA_NEW (&batch->arena, SplatPlan, 1);
  bool is_simplex = field->basis == SHARPE_BASIS_SIMPLEX;
  float units_per_cell = is_simplex ? SHARPE_SIMPLEX_CUBES_PER_CELL : 1.0F;
  float units_squared = units_per_cell * units_per_cell;

  plan->unit_cell = &batch->plan->unit_cell[octave_index];
  plan->side = plan->unit_cell->side / units_per_cell;
  /* A kernel is of degree 7 in lengths. */
  plan->gain = sharpe_get_kernel_gain (field->basis) * units_squared
               * units_squared * units_squared * units_per_cell;
  if (batch->is_plain_fbm)
    plan->gain *= sharpe_get_octave_gain (batch->octave);
  plan->derivative_count = sharpe_count_derivatives (field, batch->octave);
  /* Both radii are one cell, and surflets are centered on the corner. */
  plan->min_extent = -1.0F / plan->side;
  plan->max_extent = 1.0F / plan->side + (is_simplex ? 1.0F : 0.0F);
  prepare_footprints (plan, 1.0F / units_per_cell);
  return plan;
}

static void
locate_groups (Job *restrict job)
{
  const SharpeGroups *groups = &job->batch->groups;
  float side = job->plan->side;

  for (int n = 0; n < job->batch->group_count; n += SHARPE_LANES)
    for (int axis = 0; axis < 2; axis++)
      {
        vfloat fraction = v_load (groups->fraction[axis] + n);
        vfloat origin = v_load (groups->cell[axis] + n) + fraction;

        v_store (job->origin[axis] + n, fraction * side);
        v_store (job->min[axis] + n,
                 (v_load (groups->min[axis] + n) - origin) * side);
        v_store (job->max[axis] + n,
                 (v_load (groups->max[axis] + n) - origin) * side);
      }
}

/* Sets job->offsets to the batch's, in cells. */
static void
scale_offsets (Job *restrict job)
{
  const SharpeBatch *batch = job->batch;
  const SharpeOffsets *offsets = batch->offsets;
  SharpeVector2 scale = sharpe_batch_get_offset_scale (batch);
  int count = offsets->is_uniform ? SHARPE_GROUP_ROWS
                                  : sharpe_batch_count_vectors (batch);

  job->offsets = offsets->vectors;
  job->group_stride = offsets->is_uniform ? 0 : SHARPE_GROUP_ROWS;
  if (offsets == &batch->cell_offsets)
    return;
  for (int n = 0; n < count; n++)
    job->scaled_offsets[n] = (SharpeVector2){ offsets->vectors[n].x * scale.x,
                                              offsets->vectors[n].y * scale.y };
  job->offsets = job->scaled_offsets;
}

static void
clear_samples (SharpeBatch *batch, int derivative_count)
{
  size_t size = sharpe_batch_count_vectors (batch) * sizeof (vfloat);
  SharpeSamples *samples = &batch->samples;
  vfloat *arrays[] = { samples->n, samples->dx, samples->dy, samples->dz };

  for (int n = 0; n <= derivative_count; n++)
    memset (arrays[n], 0, size);
}

/* Returns a bit for each lane in which a disc overlaps box. */
SHARPE_INLINE unsigned
test_overlap (SharpeBox box, vfloat x, vfloat y, vfloat radius_squared)
{
  vfloat dx = x - v_clamp (x, box.min.x, box.max.x);
  vfloat dy = y - v_clamp (y, box.min.y, box.max.y);

  return v_mask_bits ((vmask)v_fma (dx, dx, v_fma (dy, dy, -radius_squared)));
}

/* A kernel's center, from the origin of each group. */
typedef struct
{
  alignas (vfloat) float center[2][SHARPE_MAX_BATCH_GROUPS];
  SharpeGroupMask overlapped_mask;
} KernelLocation;

/* Locates the kernel in lane in each group. */
SHARPE_INLINE void
locate_kernel (const Job *restrict job, const Kernels *restrict kernels,
               int lane, KernelLocation *restrict location)
{
  const SharpeGroups *groups = &job->batch->groups;
  const Footprints *footprints = kernels->footprints;
  SharpeGroupMask mask = 0;

  for (int n = 0; n < job->batch->group_count; n += SHARPE_LANES)
    {
      vfloat center[2];

      /* Only the difference of integers depends on the batch's frame. */
      SHARPE_UNROLL
      for (int axis = 0; axis < 2; axis++)
        {
          center[axis] = v_fma (
              kernels->unit_cell[axis][lane] - v_load (groups->cell[axis] + n),
              job->plan->side,
              footprints->offset[axis][lane] - v_load (job->origin[axis] + n));
          v_store (location->center[axis] + n, center[axis]);
        }
      mask |= (SharpeGroupMask)test_overlap (
                  (SharpeBox){
                      { v_load (job->min[0] + n), v_load (job->min[1] + n) },
                      { v_load (job->max[0] + n), v_load (job->max[1] + n) } },
                  center[0], center[1],
                  v_splat (footprints->radius_squared[lane]))
              << n;
    }
  location->overlapped_mask = mask;
}

/* Adds the kernel in lane to the groups in mask. */
SHARPE_INLINE void
splat_kernel (const Job *restrict job, const Kernels *restrict kernels,
              int lane, const KernelLocation *restrict location,
              SharpeGroupMask mask, int derivative_count)
{
  const Footprints *footprints = kernels->footprints;
  SharpeSamples *restrict samples = &job->batch->samples;
  vfloat *restrict values = job->values;
  const SharpeVector2 *restrict offsets = job->offsets;
  ptrdiff_t group_stride = job->group_stride;
  SharpeGradient gradient
      = { .direction = { v_splat (kernels->gradient.x[lane]),
                         v_splat (kernels->gradient.y[lane]),
                         v_splat (kernels->gradient.z[lane]) } };
  vfloat radius_squared = v_splat (footprints->radius_squared[lane]);
  vfloat dz = v_splat (footprints->dz[lane]);

  while (mask != 0)
    {
      ptrdiff_t index = sharpe_pop_group (&mask);
      SharpeVector2 center = sharpe_splat_group (location->center, index);
      const SharpeVector2 *offset = offsets + index * group_stride;

      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        {
          ptrdiff_t n = index * SHARPE_GROUP_ROWS + row;
          SharpeVector3 d
              = { offset[row].x - center.x, offset[row].y - center.y, dz };
          vfloat falloff_base
              = v_fma (-d.x, d.x, v_fma (-d.y, d.y, radius_squared));

          if (derivative_count == 0)
            values[n] = sharpe_surflet_add_value (
                values[n], falloff_base, sharpe_dot3 (gradient.direction, d));
          else
            {
              SharpeSample sum = sharpe_samples_load (samples, n);

              sharpe_surflet_add_sample (&sum, gradient, d, falloff_base);
              sharpe_samples_store (samples, n, sum, derivative_count);
            }
        }
    }
}

/* Adds the kernels in lane_mask to those of group_mask that they overlap. */
static void
splat_kernels (const Job *restrict job, const Kernels *restrict kernels,
               unsigned lane_mask, SharpeGroupMask group_mask)
{
  KernelLocation locations[SHARPE_LANES];

  /* Culling first lets the branches on the masks resolve early. */
  for (unsigned lanes = lane_mask; lanes != 0; lanes &= lanes - 1)
    locate_kernel (job, kernels, __builtin_ctz (lanes),
                   &locations[__builtin_ctz (lanes)]);
  for (unsigned lanes = lane_mask; lanes != 0; lanes &= lanes - 1)
    {
      int lane = __builtin_ctz (lanes);
      const KernelLocation *location = &locations[lane];
      SharpeGroupMask mask = location->overlapped_mask & group_mask;

      if (job->plan->derivative_count == 0)
        splat_kernel (job, kernels, lane, location, mask, 0);
      else if (job->plan->derivative_count == 2)
        splat_kernel (job, kernels, lane, location, mask, 2);
      else
        splat_kernel (job, kernels, lane, location, mask, 3);
    }
}

/* Splats footprints, from unit cell (i, j) of the batch's frame on, onto the
 * groups in mask, which lie in box. */
SHARPE_INLINE void
splat_footprints (const Job *restrict job, const Footprints *footprints, int i,
                  int j, SharpeBox box, SharpeGroupMask mask)
{
  const SharpeBatch *batch = job->batch;
  const SharpeField *field = &batch->plan->field;
  vint unit_cell[2] = { footprints->unit_cell_x + i, v_splat_int (j) };
  vfloat center[2];
  Kernels kernels;
  SharpeKernelId id;

  SHARPE_UNROLL
  for (int axis = 0; axis < 2; axis++)
    {
      kernels.unit_cell[axis] = v_to_float (unit_cell[axis]);
      center[axis] = v_fma (kernels.unit_cell[axis], job->plan->side,
                            footprints->offset[axis]);
      id.unit_cell[axis]
          = (vuint)unit_cell[axis] + (uint32_t)batch->groups.origin_cell[axis];
    }

  unsigned lane_mask
      = test_overlap (box, center[0], center[1], footprints->radius_squared);

  if (lane_mask == 0)
    return;
  SHARPE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    id.cube[axis] = (vuint)footprints->cube[axis];
  id.centered = (vuint)footprints->centered;

  SharpeGradient gradient
      = field->hash == SHARPE_HASH_MODERN
            ? sharpe_hash_kernel_gradient (field, batch->octave,
                                           job->plan->unit_cell, id,
                                           SHARPE_HASH_MODERN)
            : sharpe_hash_kernel_gradient (field, batch->octave,
                                           job->plan->unit_cell, id,
                                           SHARPE_HASH_FAST32);
  vfloat gain = v_flip (v_splat (job->plan->gain), gradient.sign);

  kernels.gradient = (SharpeVector3){ gradient.direction.x * gain,
                                      gradient.direction.y * gain,
                                      gradient.direction.z * gain };
  kernels.footprints = footprints;
  splat_kernels (job, &kernels, lane_mask, mask);
}

/* Splats onto the bounded ones of the groups [begin, end). */
static void
// NOLINTNEXTLINE(misc-no-recursion): each call halves the range.
splat_groups (const Job *restrict job, int begin, int end)
{
  SharpeGroupMask mask
      = job->batch->groups.bounded_mask & sharpe_make_group_mask (begin, end);

  if (mask == 0)
    return;

  SharpeBox box = sharpe_batch_unite_boxes (job->batch, mask);
  int first_i = v_to_int (v_floor (box.min.x - job->plan->max_extent))[0] + 1;
  int first_j = v_to_int (v_floor (box.min.y - job->plan->max_extent))[0] + 1;
  int last_i = v_to_int (v_floor (box.max.x - job->plan->min_extent))[0];
  int last_j = v_to_int (v_floor (box.max.y - job->plan->min_extent))[0];

  box = (SharpeBox){
    { box.min.x * job->plan->side, box.min.y * job->plan->side },
    { box.max.x * job->plan->side, box.max.y * job->plan->side }
  };
  if (((box.max.x - box.min.x) * (box.max.y - box.min.y))[0] > MAX_BOX_AREA)
    {
      assert (end - begin > 1);
      splat_groups (job, begin, (begin + end) / 2);
      splat_groups (job, (begin + end) / 2, end);
      return;
    }
  for (int j = first_j; j <= last_j; j++)
    for (int i = first_i; i <= last_i; i += job->plan->unit_cell_count)
      for (int n = 0; n < job->plan->footprints_count; n++)
        splat_footprints (job, &job->plan->footprints[n], i, j, box, mask);
}

bool
sharpe_batch_should_splat (const SharpeBatch *batch)
{
  float min_cell_size = batch->plan->field.basis == SHARPE_BASIS_SIMPLEX
                            ? MIN_SIMPLEX_CELL_SIZE
                            : MIN_SURFLET_CELL_SIZE;

  return sharpe_get_cell_density (batch->octave, batch->window.sample_spacing)
             * min_cell_size * SHARPE_LANES / 8
         <= 1.0F;
}

SharpeGroupMask
sharpe_batch_splat_kernels (SharpeBatch *batch)
{
  ptrdiff_t octave_index = batch->octave - batch->plan->field.octave;

  if (batch->splat_plans[octave_index] == nullptr)
    batch->splat_plans[octave_index] = create_plan (batch, octave_index);

  SharpeArena arena = batch->arena;
  Job *job = SHARPE_ARENA_NEW (&arena, Job, 1);

  job->batch = batch;
  job->plan = batch->splat_plans[octave_index];
  sharpe_batch_bound_groups (batch, job->plan->unit_cell->axis,
                             1.0F / job->plan->side,
                             MAX_GROUP_SIZE / job->plan->side);
  locate_groups (job);
  scale_offsets (job);
  job->values = batch->is_plain_fbm ? batch->sum : batch->samples.n;
  if (batch->is_plain_fbm)
    batch->summed_mask = batch->groups.bounded_mask;
  else
    clear_samples (batch, job->plan->derivative_count);
  splat_groups (job, 0, batch->group_count);
  return batch->groups.bounded_mask;
}
