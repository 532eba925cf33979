/* Evaluates the noise kernels at computed positions.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Consecutive vectors mostly lie in the same lattice cells, so each loop keeps
 * what it derived from the previous vector's cells. */

#include "material-functions.h"

#include "kernel/noise/cell-edge.h"
#include "kernel/noise/perlin.h"

/* In samples. In smaller cells, branches on shapes are mispredicted too often.
 */
constexpr float MIN_BRANCHED_CELL_SIZE = 40;

/* The sites that can bound a cell lie within this many cells of a sample. */
constexpr int SITE_RADIUS = 2;
constexpr int SITE_COUNT = (2 * SITE_RADIUS + 1) * (2 * SITE_RADIUS + 1);
constexpr int SITE_CAPACITY = 32;

/* The nearest site is among the first this many. */
constexpr int INNER_SITE_COUNT = 9;

/* The offsets of the cells around a sample's, nearest first. */
/* clang-format off */
static const int32_t site_offsets[2][SITE_CAPACITY] = {
  { 0, -1, 1,  0, 0, -1,  1, -1, 1,
    -2, 2,  0, 0, -2, -2,  2, 2, -1,  1, -1, 1, -2,  2, -2, 2 },
  { 0,  0, 0, -1, 1, -1, -1,  1, 1,
     0, 0, -2, 2, -1,  1, -1, 1, -2, -2,  2, 2, -2, -2,  2, 2 },
};
/* clang-format on */

/* Maps an instruction's first two operands to the lattice of one octave. */
typedef struct
{
  const float *planes[2];
  float gain[2];
  float bias[2];
} Locator;

/* The sites around a cell, relative to its corner. */
typedef struct
{
  int32_t cell[2];
  float x[SITE_CAPACITY];
  float y[SITE_CAPACITY];
  float value[SITE_CAPACITY];
} Sites;

static Locator
make_locator (const SharpeInstruction *instruction, int octave_index,
              float *const *registers)
{
  /* The R2 sequence (Roberts), which spreads the octaves' origins evenly. */
  const float origin_step[2] = { 0.75487767F, 0.56984029F };
  const SharpeOctave *octaves = instruction->plan->field.octave;
  Locator locator;

  for (int axis = 0; axis < 2; axis++)
    {
      SharpeOperand operand = instruction->operands[axis];
      float period = (float)octaves[octave_index].axis[axis].period;

      /* The plan's own origin depends on the image size. */
      float origin = (float)(octaves[0].axis[axis].salt >> 8) * 0x1p-24F
                     + (float)octave_index * origin_step[axis];

      locator.planes[axis] = registers[operand.plane];
      locator.gain[axis] = operand.gain * period;
      locator.bias[axis] = operand.bias * period + origin;
    }
  return locator;
}

SHARPE_INLINE SharpeCoordinate
locate_on_axis (const Locator *locator, int axis, int index)
{
  vfloat position = v_fma (v_load (locator->planes[axis] + index),
                           locator->gain[axis], locator->bias[axis]);
  vfloat cell = v_floor (position);

  return (SharpeCoordinate){ v_to_int (cell), position - cell };
}

/* Sets *position to that of the vector at index. Returns whether that is the
 * first vector, or any lane's cell has changed. */
SHARPE_INLINE bool
advance_position (const Locator *locator, int index,
                  SharpeLatticePosition *position)
{
  SharpeCoordinate x = locate_on_axis (locator, 0, index);
  SharpeCoordinate y = locate_on_axis (locator, 1, index);
  bool has_changed
      = v_any ((x.cell != position->x.cell) | (y.cell != position->y.cell));

  position->x = x;
  position->y = y;
  return has_changed || index == 0;
}

SHARPE_INLINE SharpeVector2
get_fraction (SharpeLatticePosition position)
{
  return (SharpeVector2){ position.x.fraction, position.y.fraction };
}

static void
add_perlin_octave (const SharpeOctave *restrict octave, Locator locator,
                   float *restrict sums, int sample_count)
{
  SharpeSlicePair slices = sharpe_get_plane_slices (octave);
  SharpeLatticePosition position = {};
  SharpeSample corners[4] = {};

  for (int index = 0; index < sample_count; index += SHARPE_LANES)
    {
      if (advance_position (&locator, index, &position))
        {
          SharpeCellCorners cell
              = sharpe_get_cell_corners (octave, position, SHARPE_HASH_MODERN);

          SHARPE_UNROLL
          for (int n = 0; n < 4; n++)
            corners[n] = sharpe_hash_perlin_corner (
                octave, cell.xy_hash[n], &slices, SHARPE_HASH_MODERN);
        }
      v_store (sums + index,
               v_fma (sharpe_blend_perlin (corners, get_fraction (position)).n,
                      octave->weight * octave->fade, v_load (sums + index)));
    }
}

/* Stores sample in the planes of its members, where it is the higher. */
SHARPE_INLINE void
merge_sample (SharpeScatterSample sample,
              float *const results[SHARPE_MAX_RESULTS], int index)
{
  vfloat members[3] = { sample.height, sample.value, sample.profile };
  vmask is_higher = sample.height > v_load (results[0] + index);

  SHARPE_UNROLL
  for (int n = 0; n < 3; n++)
    v_store (results[n] + index,
             v_select (is_higher, members[n], v_load (results[n] + index)));
}

static void
add_large_shapes (const SharpeOctave *restrict octave,
                  SharpeScatterParams params, Locator locator,
                  float *const results[SHARPE_MAX_RESULTS], int sample_count)
{
  SharpeLatticePosition position = {};
  SharpeShape shape = {};

  for (int index = 0; index < sample_count; index += SHARPE_LANES)
    {
      if (advance_position (&locator, index, &position))
        shape = sharpe_generate_shape (params,
                                       sharpe_hash_shape (octave, position));

      SharpeVector2 point
          = sharpe_locate_in_shape (&shape, get_fraction (position));

      if (v_any (sharpe_dot2 (point, point) < 1.0F))
        merge_sample (
            sharpe_sample_shape (params, shape.hash, shape.radius, point),
            results, index);
    }
}

/* The same result without branches. Three short loops overlap their dependency
 * chains better than one long one. */
static void
add_small_shapes (const SharpeOctave *restrict octave,
                  SharpeScatterParams params, Locator locator,
                  float *const results[SHARPE_MAX_RESULTS], int sample_count)
{
  constexpr int batch_size = 16;
  vuint hashes[batch_size];
  vfloat radii[batch_size];
  SharpeVector2 points[batch_size];

  for (int first = 0; first < sample_count; first += batch_size * SHARPE_LANES)
    {
      int remaining = (sample_count - first) / SHARPE_LANES;
      int count = remaining < batch_size ? remaining : batch_size;
      SharpeLatticePosition position = {};

      for (int n = 0; n < count; n++)
        {
          advance_position (&locator, first + n * SHARPE_LANES, &position);
          hashes[n] = sharpe_hash_shape (octave, position);
          points[n] = get_fraction (position);
        }
      for (int n = 0; n < count; n++)
        {
          SharpeShape shape = sharpe_generate_shape (params, hashes[n]);

          radii[n] = shape.radius;
          points[n] = sharpe_locate_in_shape (&shape, points[n]);
        }
      for (int n = 0; n < count; n++)
        merge_sample (
            sharpe_sample_shape (params, hashes[n], radii[n], points[n]),
            results, first + n * SHARPE_LANES);
    }
}

SHARPE_INLINE SharpeCellularParams
get_plane_cells (const SharpeField *field)
{
  return (SharpeCellularParams){ .cells = SHARPE_CELLS_PLANE,
                                 .metric = SHARPE_METRIC_EUCLIDEAN,
                                 .jitter = field->cellular.jitter,
                                 .smoothness = field->cellular.smoothness };
}

static void
generate_sites (const SharpeField *restrict field, Sites *restrict sites)
{
  const SharpeOctave *octave = &field->octave[0];

  for (int n = 0; n < SITE_COUNT; n += SHARPE_LANES)
    {
      vint i = v_load_int (site_offsets[0] + n);
      vint j = v_load_int (site_offsets[1] + n);
      SharpeFeaturePoint site = sharpe_generate_feature_point (
          get_plane_cells (field), octave,
          sharpe_hash_cell_xy (octave, i + sites->cell[0], j + sites->cell[1],
                               SHARPE_HASH_MODERN),
          sharpe_get_plane_slice (octave, 0),
          (SharpeVector2){ v_to_float (i) + 0.5F, v_to_float (j) + 0.5F },
          SHARPE_HASH_MODERN);

      v_store (sites->x + n, site.at.x);
      v_store (sites->y + n, site.at.y);
      v_store (sites->value + n, site.cell_value);
    }
}

SHARPE_INLINE SharpeFeaturePoint
get_site (const Sites *sites, int index, SharpeVector2 fraction)
{
  return (SharpeFeaturePoint){
    { sites->x[index] - fraction.x, sites->y[index] - fraction.y,
      v_splat (0.0F) },
    v_splat (sites->value[index]),
  };
}

/* Sets the results of SHARPE_OP_CELLS, for positions in the cell of sites. */
SHARPE_INLINE void
search_sites (const SharpeField *field, const Sites *sites,
              SharpeVector2 fraction, vfloat results[SHARPE_MAX_RESULTS])
{
  const SharpeOctave *octave = &field->octave[0];
  SharpeCellularParams cellular = get_plane_cells (field);
  SharpeNearest nearest = sharpe_nearest_init ();
  SharpeNearest bisectors = nearest;

  for (int n = 0; n < INNER_SITE_COUNT; n++)
    sharpe_nearest_add (&nearest, (SharpeNeighborQuery){ 1, 1 },
                        SHARPE_METRIC_EUCLIDEAN, get_site (sites, n, fraction));

  vfloat limit = v_splat (SHARPE_FAR);

  for (int n = 0; n < SITE_COUNT; n++)
    {
      SharpeVector3 site = get_site (sites, n, fraction).at;

      if (n == INNER_SITE_COUNT)
        {
          limit = v_sqrt (nearest.reduced_distance[0])
                  + sharpe_get_edge_search_radius (
                      cellular, octave,
                      sharpe_expand_bisector_distance (
                          bisectors.reduced_distance[0]));
          limit *= limit;
        }
      if (v_any (v_fma (site.x, site.x, site.y * site.y) < limit))
        sharpe_sorted_insert (bisectors.reduced_distance, 4,
                              sharpe_compute_reduced_bisector_distance (
                                  octave, SHARPE_FLAT, &nearest, site));
    }
  results[0] = sharpe_compute_edge_from_reduced (
      cellular, octave, bisectors.reduced_distance, true);
  results[1] = nearest.point[0].cell_value;
  results[2] = nearest.point[0].at.x;
  results[3] = nearest.point[0].at.y;
}

static void
sample_cells (const SharpeField *restrict field, Locator locator,
              float *const results[SHARPE_MAX_RESULTS], int sample_count)
{
  /* By the parity of the cell, so that adjacent cells do not evict each other.
   */
  Sites cache[4];
  SharpeLatticePosition position = {};

  /* No cell of the wrong parity is ever looked up. */
  for (int n = 0; n < 4; n++)
    cache[n].cell[0] = cache[n].cell[1] = n + 1;
  for (int index = 0; index < sample_count; index += SHARPE_LANES)
    {
      advance_position (&locator, index, &position);

      /* One search for each distinct cell among the lanes. */
      for (unsigned pending = (1U << SHARPE_LANES) - 1; pending != 0;)
        {
          int32_t i = position.x.cell[__builtin_ctz (pending)];
          int32_t j = position.y.cell[__builtin_ctz (pending)];
          vmask is_in_cell = (position.x.cell == i) & (position.y.cell == j);
          Sites *sites = &cache[(i & 1) + 2 * (j & 1)];
          vfloat values[SHARPE_MAX_RESULTS];

          if (sites->cell[0] != i || sites->cell[1] != j)
            {
              sites->cell[0] = i;
              sites->cell[1] = j;
              generate_sites (field, sites);
            }
          search_sites (field, sites, get_fraction (position), values);
          SHARPE_UNROLL
          for (int n = 0; n < SHARPE_MAX_RESULTS; n++)
            v_store (
                results[n] + index,
                v_select (is_in_cell, values[n], v_load (results[n] + index)));
          pending &= ~v_mask_bits (is_in_cell);
        }
    }
}

void
sharpe_sample_pattern (const SharpeInstruction *instruction,
                       float *const *registers, int sample_count)
{
  const SharpeField *field = &instruction->plan->field;
  float *results[SHARPE_MAX_RESULTS];

  for (int n = 0; n < SHARPE_MAX_RESULTS; n++)
    results[n] = registers[instruction->results[n]];
  if (instruction->opcode != SHARPE_OP_CELLS)
    for (int n = 0; n < sharpe_count_results (instruction->opcode); n++)
      memset (results[n], 0, sample_count * sizeof (float));
  for (int n = 0; n < field->octave_count; n++)
    {
      const SharpeOctave *octave = &field->octave[n];
      Locator locator = make_locator (instruction, n, registers);

      if (instruction->opcode == SHARPE_OP_PERLIN)
        add_perlin_octave (octave, locator, results[0], sample_count);
      else if (instruction->opcode == SHARPE_OP_CELLS)
        sample_cells (field, locator, results, sample_count);
      else if (octave->cells_per_x[0] * (float)field->sample_spacing
               > 1.0F / MIN_BRANCHED_CELL_SIZE)
        add_small_shapes (octave, instruction->scatter, locator, results,
                          sample_count);
      else
        add_large_shapes (octave, instruction->scatter, locator, results,
                          sample_count);
    }
}
