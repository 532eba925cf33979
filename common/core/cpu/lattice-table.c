/* The batch path of noise that blends the four corners of a cell.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "batch.h"

/* The lattice points in a batch's box are hashed once, into a table for each
 * channel (each float that a corner contributes). An entry holds a point and
 * the one below it, so one quad holds a cell's four corners:
 *
 *     ... | (i, j) (i, j + 1) | (i + 1, j) (i + 1, j + 1) | ...
 *
 * Corners and blends are the kernel's, so a sample has the same bits whether
 * it comes from a table or from the kernel. */

constexpr int MAX_POINT_COUNT = 4096;
constexpr int MAX_CHANNEL_COUNT = 6;

/* Above this many points per sample, hashing each sample's corners is faster.
 */
constexpr int MAX_POINTS_PER_SAMPLE = 2;
constexpr float MAX_CELL_DENSITY = 1.4F; /* the same, per axis */

/* Hashing a surflet's six channels is faster than gathering them. */
constexpr float MAX_SURFLET_CELL_DENSITY = 1.25F / SHARPE_LANES;

typedef enum
{
  SOURCE_VALUE,   /* n, then dz */
  SOURCE_PERLIN,  /* n, dx and dy, then their derivatives in z */
  SOURCE_SURFLET, /* the gradients in the two z slices */
  SOURCE_GULLIES  /* the phase */
} Source;

/* How a group's lanes get their corners, by the cells that its box overlaps. */
typedef enum
{
  LOOKUP_BROADCAST, /* one cell */
  LOOKUP_PERMUTE,   /* up to 2 x 2 cells */
  LOOKUP_GATHER,
  LOOKUP_COUNT
} Lookup;

/* Constant in each specialization of the functions below. */
typedef struct
{
  Source source;
  int derivative_count;
  bool adds_to_sum; /* see SharpeBatch.summed_mask */
} Variant;

typedef struct
{
  /* The padding keeps the channels in different cache sets. */
  float entries[MAX_CHANNEL_COUNT][2 * MAX_POINT_COUNT + 176];
  float points[MAX_CHANNEL_COUNT][MAX_POINT_COUNT + 176];
  int first_cell[2]; /* in the batch's frame */
  int column_count;
  int point_count;

  /* For each group, the first cell that its box overlaps: the index of its
   * entry, and its offset from the cell of the group's origin. */
  alignas (vfloat) int32_t group_entry[SHARPE_MAX_BATCH_GROUPS];
  float group_cell[2][SHARPE_MAX_BATCH_GROUPS];
  SharpeGroupMask groups_by_lookup[LOOKUP_COUNT];
} Table;

/* Each lane's four corners, in row-major order, for each channel. */
typedef struct
{
  vfloat channel[MAX_CHANNEL_COUNT][4];
} Corners;

SHARPE_INLINE int
count_channels (Variant variant)
{
  int factor = variant.derivative_count == 3 ? 2 : 1;

  switch (variant.source)
    {
    case SOURCE_VALUE:
      return factor;
    case SOURCE_PERLIN:
      return 3 * factor;
    case SOURCE_SURFLET:
      return 6;
    default:
      return 1;
    }
}

SHARPE_INLINE void
set_linear_function (vfloat channel[3], SharpeSample corner)
{
  channel[0] = corner.n;
  channel[1] = corner.dx;
  channel[2] = corner.dy;
}

SHARPE_INLINE void
hash_point (const SharpeOctave *octave, const SharpeSlicePair *slices,
            vuint xy_hash, Source source, SharpeHash hash,
            vfloat channel[MAX_CHANNEL_COUNT])
{
  SharpeSample corner;

  switch (source)
    {
    case SOURCE_VALUE:
      corner = sharpe_hash_value_corner (xy_hash, slices, hash);
      channel[0] = corner.n;
      channel[1] = corner.dz;
      break;
    case SOURCE_PERLIN:
      set_linear_function (
          channel, sharpe_hash_perlin_corner (octave, xy_hash, slices, hash));
      set_linear_function (channel + 3, sharpe_differentiate_perlin_corner (
                                            octave, xy_hash, slices, hash));
      break;
    case SOURCE_SURFLET:
      SHARPE_UNROLL
      for (int n = 0; n < 2; n++)
        {
          SharpeGradient gradient = sharpe_hash_gradient (
              octave, xy_hash, slices->slice[n].key, hash);

          channel[3 * n] = v_flip (gradient.direction.x, gradient.sign);
          channel[3 * n + 1] = v_flip (gradient.direction.y, gradient.sign);
          channel[3 * n + 2] = v_flip (gradient.direction.z, gradient.sign);
        }
      break;
    case SOURCE_GULLIES:
      channel[0] = sharpe_hash_gully_phase (
          xy_hash, v_splat_uint (octave->z_invariant_keys.key[0]));
    }
}

SHARPE_INLINE void
fill_table (const SharpeBatch *restrict batch, Variant variant, SharpeHash hash,
            Table *restrict table)
{
  const SharpeOctave *restrict octave = batch->octave;
  SharpeSlicePair slices = sharpe_get_plane_slices (octave);
  vint first_i = sharpe_cell_add (v_splat_int (batch->groups.origin_cell[0]),
                                  v_splat_int (table->first_cell[0]));
  vint first_j = sharpe_cell_add (v_splat_int (batch->groups.origin_cell[1]),
                                  v_splat_int (table->first_cell[1]));
  int column_count = table->column_count;
  int point_count = table->point_count;

  for (int n = 0; n < point_count; n += SHARPE_LANES)
    {
      SharpeIndex2 index = sharpe_unravel_index (n, column_count);
      vfloat channel[MAX_CHANNEL_COUNT];

      hash_point (
          octave, &slices,
          sharpe_hash_cell_xy (octave, sharpe_cell_add (first_i, index.column),
                               sharpe_cell_add (first_j, index.row), hash),
          variant.source, hash, channel);
      SHARPE_UNROLL
      for (int c = 0; c < count_channels (variant); c++)
        v_store (table->points[c] + n, channel[c]);
    }
  /* In the last row, no lookup uses the second half of an entry. */
  for (int n = 0; n < point_count; n += SHARPE_LANES)
    {
      SHARPE_UNROLL
      for (int c = 0; c < count_channels (variant); c++)
        v_store_interleaved (table->entries[c] + 2 * n,
                             v_load (table->points[c] + n),
                             v_load (table->points[c] + n + column_count));
    }
}

SHARPE_INLINE SharpeSample
blend_perlin (const Corners *corners, int first_channel, SharpeVector2 fraction)
{
  const vfloat (*channel)[4] = corners->channel + first_channel;
  SharpeSample corner[4];

  SHARPE_UNROLL
  for (int n = 0; n < 4; n++)
    corner[n] = (SharpeSample){ .n = channel[0][n],
                                .dx = channel[1][n],
                                .dy = channel[2][n] };
  return sharpe_blend_perlin (corner, fraction);
}

SHARPE_INLINE SharpeSample
blend_corners (Variant variant, const SharpeSlicePair *slices,
               const Corners *corners, SharpeVector2 fraction)
{
  const vfloat (*channel)[4] = corners->channel;
  bool has_dz = variant.derivative_count == 3;
  SharpeSample sample = { 0 };
  SharpeSample corner[4];

  switch (variant.source)
    {
    case SOURCE_VALUE:
      SHARPE_UNROLL
      for (int n = 0; n < 4; n++)
        corner[n] = (SharpeSample){ .n = channel[0][n],
                                    .dz = channel[has_dz ? 1 : 0][n] };
      sample = sharpe_blend_value (corner, fraction);
      break;
    case SOURCE_PERLIN:
      sample = blend_perlin (corners, 0, fraction);
      if (has_dz)
        sample.dz = blend_perlin (corners, 3, fraction).n;
      break;
    case SOURCE_SURFLET:
      SHARPE_UNROLL
      for (int n = 0; n < 4; n++)
        sharpe_surflet_add_corner (
            &sample,
            (SharpeGradient[]){ { .direction = { channel[0][n], channel[1][n],
                                                 channel[2][n] } },
                                { .direction = { channel[3][n], channel[4][n],
                                                 channel[5][n] } } },
            slices, sharpe_get_corner_offset (fraction, n));
      sample = sharpe_sample_scale (sample, SHARPE_SURFLET_GAIN,
                                    SHARPE_SURFLET_GAIN);
      break;
    case SOURCE_GULLIES: /* has phasors in place of samples */
      break;
    }
  return sample;
}

/* Returns the offset, in floats, from a cell's entry to that of a corner. */
SHARPE_INLINE int
get_corner_offset (const Table *table, int corner)
{
  return 2 * ((corner & 1) + (corner >> 1) * table->column_count);
}

/* A group's samples in the table. */
typedef struct
{
  ptrdiff_t first_vector;
  int first_entry;
  SharpeVector2 fraction[SHARPE_GROUP_ROWS];
  /* Each lane's cell: for LOOKUP_GATHER in floats from first_entry, and for
   * LOOKUP_PERMUTE as 2 * x + y from that entry's cell. */
  vint index[SHARPE_GROUP_ROWS];
  Corners shared_corners; /* for LOOKUP_BROADCAST */
} Group;

SHARPE_INLINE void
locate_group (const SharpeBatch *restrict batch, const Table *restrict table,
              ptrdiff_t group_index, Lookup lookup, Group *restrict group)
{
  const SharpeVector2 *offsets
      = batch->offsets->vectors + group_index * SHARPE_GROUP_ROWS;
  SharpeVector2 scale = sharpe_batch_get_offset_scale (batch);
  SharpeVector2 origin
      = sharpe_splat_group (batch->groups.fraction, group_index);
  SharpeVector2 first_cell
      = sharpe_splat_group (table->group_cell, group_index);
  float row_stride
      = lookup == LOOKUP_PERMUTE ? 0.5F : (float)table->column_count;
  vfloat index_bias = -2.0F * v_fma (first_cell.y, row_stride, first_cell.x);

  group->first_vector = group_index * SHARPE_GROUP_ROWS;
  group->first_entry = table->group_entry[group_index];
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      SharpeVector2 position = sharpe_fma2 (offsets[row], scale, origin);
      SharpeVector2 cell
          = lookup == LOOKUP_BROADCAST
                ? first_cell
                : (SharpeVector2){ v_floor (position.x), v_floor (position.y) };

      group->fraction[row]
          = (SharpeVector2){ position.x - cell.x, position.y - cell.y };
      group->index[row] = v_to_int (
          v_fma (cell.y, 2.0F * row_stride, v_fma (cell.x, 2.0F, index_bias)));
    }
}

SHARPE_INLINE Corners
look_up_corners (const Table *restrict table, const Group *restrict group,
                 int row, Variant variant, Lookup lookup)
{
  const vint *index = &group->index[row];
  Corners corners = {};

  SHARPE_UNROLL
  for (int c = 0; c < count_channels (variant); c++)
    {
      const float *entry = table->entries[c] + group->first_entry;
      vfloat gathered[4];

      if (lookup == LOOKUP_GATHER)
        v_gather_quads (entry, (const int32_t *)index, gathered);
      SHARPE_UNROLL
      for (int n = 0; n < 4; n++)
        {
          int lane = 2 * (n & 1) + (n >> 1);

          corners.channel[c][n]
              = lookup == LOOKUP_BROADCAST ? v_splat (entry[lane])
                : lookup == LOOKUP_PERMUTE
                    ? v_lookup4 (entry + get_corner_offset (table, n), *index)
                    : gathered[lane];
        }
    }
  return corners;
}

SHARPE_INLINE Corners
load_corners (const Table *restrict table, const Group *restrict group, int row,
              Variant variant, Lookup lookup)
{
  return lookup == LOOKUP_BROADCAST
             ? group->shared_corners
             : look_up_corners (table, group, row, variant, lookup);
}

SHARPE_INLINE void
sample_phasors (SharpeBatch *restrict batch, const Table *restrict table,
                const Group *restrict group, Variant variant, Lookup lookup)
{
  vfloat angles[SHARPE_GROUP_ROWS][4];

  SHARPE_NO_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      Corners corners = load_corners (table, group, row, variant, lookup);

      SHARPE_UNROLL
      for (int n = 0; n < 4; n++)
        angles[row][n] = sharpe_compute_phasor_angle (
            corners.channel[0][n], group->fraction[row], n,
            batch->wave_vector[group->first_vector + row]);
    }
  /* A loop of its own keeps both dependency chains short. */
  SHARPE_NO_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    batch->phasor[group->first_vector + row]
        = sharpe_blend_phasors (angles[row], group->fraction[row]);
}

SHARPE_INLINE void
sample_row (SharpeBatch *restrict batch, const Table *restrict table,
            const Group *restrict group, int row, Variant variant,
            const SharpeSlicePair *slices, Lookup lookup, float gain)
{
  Corners corners = load_corners (table, group, row, variant, lookup);
  SharpeSample sample
      = blend_corners (variant, slices, &corners, group->fraction[row]);
  ptrdiff_t n = group->first_vector + row;

  if (variant.adds_to_sum)
    batch->sum[n] = sharpe_accumulate_octave (SHARPE_FRACTAL_FBM, gain,
                                              batch->sum[n], sample.n);
  else
    sharpe_samples_store (&batch->samples, n, sample, variant.derivative_count);
}

/* gain is the octave's. */
SHARPE_INLINE void
sample_group (SharpeBatch *restrict batch, const Table *restrict table,
              ptrdiff_t group_index, Variant variant,
              const SharpeSlicePair *slices, Lookup lookup, float gain)
{
  Group group;

  locate_group (batch, table, group_index, lookup, &group);
  if (lookup == LOOKUP_BROADCAST)
    group.shared_corners = look_up_corners (table, &group, 0, variant, lookup);
  if (variant.source == SOURCE_GULLIES)
    return sample_phasors (batch, table, &group, variant, lookup);
  /* Unrolling a longer loop body would spill registers. */
  if (variant.source == SOURCE_VALUE && variant.derivative_count == 0
      && lookup != LOOKUP_GATHER)
    {
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        sample_row (batch, table, &group, row, variant, slices, lookup, gain);
      return;
    }
  SHARPE_NO_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    sample_row (batch, table, &group, row, variant, slices, lookup, gain);
}

SHARPE_INLINE void
sample_batch (SharpeBatch *restrict batch, Table *restrict table,
              Variant variant)
{
  SharpeSlicePair slices = sharpe_get_plane_slices (batch->octave);
  float gain = sharpe_get_octave_gain (batch->octave);

  if (variant.source == SOURCE_GULLIES
      || batch->plan->field.hash == SHARPE_HASH_MODERN)
    fill_table (batch, variant, SHARPE_HASH_MODERN, table);
  else
    fill_table (batch, variant, SHARPE_HASH_FAST32, table);
  SHARPE_UNROLL
  for (int lookup = 0; lookup < LOOKUP_COUNT; lookup++)
    for (SharpeGroupMask mask = table->groups_by_lookup[lookup]; mask != 0;)
      sample_group (batch, table, sharpe_pop_group (&mask), variant, &slices,
                    lookup, gain);
}

static void
classify_groups (const SharpeBatch *restrict batch, Table *restrict table)
{
  const SharpeGroups *groups = &batch->groups;
  SharpeGroupMask spans_two = 0;
  SharpeGroupMask spans_three = 0;

  for (int n = 0; n < batch->group_count; n += SHARPE_LANES)
    {
      vfloat extent = v_splat (0.0F);
      vfloat in_table[2];

      SHARPE_UNROLL
      for (int axis = 0; axis < 2; axis++)
        {
          vfloat first = v_floor (v_load (groups->min[axis] + n));

          extent = v_max (extent, v_load (groups->max[axis] + n) - first);
          in_table[axis] = first - (float)table->first_cell[axis];
          v_store (table->group_cell[axis] + n,
                   first - v_load (groups->cell[axis] + n));
        }
      v_store_int (table->group_entry + n,
                   v_to_int (2.0F
                             * v_fma (in_table[1], (float)table->column_count,
                                      in_table[0])));
      spans_two |= (SharpeGroupMask)v_mask_bits (extent >= 1.0F) << n;
      spans_three |= (SharpeGroupMask)v_mask_bits (extent >= 2.0F) << n;
    }
  if (!V_HAS_LOOKUP4)
    spans_three = spans_two;
  table->groups_by_lookup[LOOKUP_BROADCAST] = groups->bounded_mask & ~spans_two;
  table->groups_by_lookup[LOOKUP_PERMUTE] = spans_two & ~spans_three;
  table->groups_by_lookup[LOOKUP_GATHER] = spans_three;
}

/* Lays out table for the batch's bounded groups. Returns false if the kernel is
 * faster. */
static bool
plan_table (SharpeBatch *batch, Table *table)
{
  if (sharpe_get_cell_density (batch->octave, batch->window.sample_spacing)
      > MAX_CELL_DENSITY)
    return false;
  sharpe_batch_bound_groups (batch, batch->octave->axis, 1.0F,
                             SHARPE_MAX_BOUNDED_OFFSET);
  if (batch->groups.bounded_mask == 0)
    return false;

  SharpeBox box = sharpe_batch_unite_boxes (batch, batch->groups.bounded_mask);
  SharpeSpan columns = sharpe_span_init (box.min.x[0], box.max.x[0], 0.0F);
  SharpeSpan rows = sharpe_span_init (box.min.y[0], box.max.y[0], 0.0F);

  table->first_cell[0] = columns.first;
  table->first_cell[1] = rows.first;
  table->column_count = columns.count + 1;
  table->point_count = table->column_count * (rows.count + 1);
  if (table->point_count + table->column_count > MAX_POINT_COUNT
      || table->point_count > MAX_POINTS_PER_SAMPLE * batch->window.width
                                  * batch->window.height)
    return false;
  classify_groups (batch, table);
  return true;
}

SHARPE_INLINE void
dispatch_derivatives (SharpeBatch *batch, Table *table, Source source)
{
  int derivative_count
      = sharpe_count_derivatives (&batch->plan->field, batch->octave);

  if (batch->is_plain_fbm && source != SOURCE_SURFLET)
    {
      sample_batch (batch, table, (Variant){ source, 0, true });
      batch->summed_mask = batch->groups.bounded_mask;
    }
  else if (derivative_count == 0)
    sample_batch (batch, table, (Variant){ source, 0, false });
  /* No operation has classic Perlin noise with two derivatives. */
  else if (derivative_count == 2 && source != SOURCE_PERLIN)
    sample_batch (batch, table, (Variant){ source, 2, false });
  else
    sample_batch (batch, table, (Variant){ source, 3, false });
}

SharpeGroupMask
sharpe_batch_sample_table (SharpeBatch *batch)
{
  SharpeBasis basis = batch->plan->field.basis;
  SharpeArena arena = batch->arena;
  Table *table = SHARPE_ARENA_NEW (&arena, Table, 1);

  if (basis == SHARPE_BASIS_SURFLET
      && sharpe_get_cell_density (batch->octave, batch->window.sample_spacing)
             > MAX_SURFLET_CELL_DENSITY)
    return 0;
  if (!plan_table (batch, table))
    return 0;
  if (basis == SHARPE_BASIS_VALUE)
    dispatch_derivatives (batch, table, SOURCE_VALUE);
  else if (basis == SHARPE_BASIS_PERLIN)
    dispatch_derivatives (batch, table, SOURCE_PERLIN);
  else
    {
      assert (basis == SHARPE_BASIS_SURFLET);
      dispatch_derivatives (batch, table, SOURCE_SURFLET);
    }
  return batch->groups.bounded_mask;
}

SharpeGroupMask
sharpe_batch_sample_phasors (SharpeBatch *batch)
{
  SharpeArena arena = batch->arena;
  Table *table = SHARPE_ARENA_NEW (&arena, Table, 1);

  if (!plan_table (batch, table))
    return 0;
  sample_batch (batch, table, (Variant){ SOURCE_GULLIES, 0, false });
  return batch->groups.bounded_mask;
}
