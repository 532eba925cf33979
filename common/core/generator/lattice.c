/* Maps pixels to an octave's lattice, and seeds the lattice.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "lattice.h"

#include "unit-cell.h"
#include "kernel/noise/simplex.h"
#include "core/image/index.h"

/* In 32.32 fixed point. */
static constexpr double ONE_CELL = 0x1p32;
static constexpr uint64_t HALF_CELL = UINT64_C (1) << 31;

/* In cells. sharpe_wrap_index divides in floats, which is exact up to the
 * maximum. */
static constexpr double MIN_PERIOD = 2.0;
static constexpr double MAX_PERIOD = 0x1p21;

/* Rounding the fraction makes 100.1 lie exactly 100 pixels from 0.1. */
static double
round_offset (double offset)
{
  return floor (offset * 0x1p12 + 0.5) * 0x1p-12;
}

int64_t
sharpe_get_offset_integer (double offset)
{
  return (int64_t)floor (round_offset (offset));
}

/* A mipmap sample lies at the center of the pixels that it covers. */
double
sharpe_get_offset_fraction (double offset, int sample_spacing)
{
  return round_offset (offset) - floor (round_offset (offset))
         + (sample_spacing - 1) / 2.0;
}

float
sharpe_get_reflection_factor (const SharpeRenderParams *params)
{
  return params->tileable || params->loop > 0.0F
                 || params->projection != SHARPE_PROJECTION_PLANE
             ? 0.0F
             : SHARPE_SIMPLEX_REFLECTION_FACTOR;
}

/* The finalizer of SplitMix64 (Steele, Lea and Flood). */
static uint64_t
mix_bits (uint64_t bits)
{
  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

static uint32_t
draw_random (uint64_t *state)
{
  *state += UINT64_C (0x9e3779b97f4a7c15);
  return (uint32_t)(mix_bits (*state) >> 32);
}

uint64_t
sharpe_convert_to_fixed (double cells)
{
  double reduced = fmod (cells, ONE_CELL);
  double integer = floor (reduced);

  return ((uint64_t)(int64_t)integer << 32)
         + (uint64_t)((reduced - integer) * ONE_CELL + 0.5);
}

static double
round_period (double cells)
{
  return fmin (fmax (round (cells), MIN_PERIOD), MAX_PERIOD);
}

static void
set_period (SharpeAxis *axis, double cells)
{
  axis->period = (int32_t)round_period (cells);
  axis->inverse_period = 1.0F / (float)axis->period;
}

SharpeLatticeParams
sharpe_get_octave_lattice (const SharpeRenderParams *params, double frequency)
{
  const SharpeDistributionParams *distribution = &params->distribution;
  bool has_carrier = sharpe_get_basis_info (distribution->basis)->has_carrier;
  double size = params->scale / frequency
                * (has_carrier ? distribution->coherence : 1.0);

  return (SharpeLatticeParams){
    .basis = distribution->basis,
    .hash = distribution->hash,
    .cell_size = { size * distribution->stretch, size },
    .angle = params->angle,
    .cells_per_z = frequency,
    .waves_per_cell = has_carrier ? distribution->coherence : 0.0,
  };
}

/* Returns the change of a SharpeAxis, in its cells, per cell of the basis. */
static double
get_axis_units (SharpeBasis basis, bool is_reflected)
{
  if (sharpe_get_basis_info (basis)->lattice != SHARPE_LATTICE_SIMPLEX)
    return 1.0;
  return is_reflected ? M_SQRT1_2 / 3.0 : M_SQRT1_2;
}

double
sharpe_get_min_period (const SharpeLatticeParams *lattice, int axis)
{
  return MIN_PERIOD * lattice->cell_size[axis]
         / get_axis_units (lattice->basis, false);
}

double
sharpe_get_period_rounding (const SharpeLatticeParams *lattice, int axis,
                            int period)
{
  double cells = MIN_PERIOD * period / sharpe_get_min_period (lattice, axis);

  return period > 0 ? round_period (cells) / cells : 1.0;
}

/* Returns the position, in pixels along an image axis, that is sampled for the
 * pixel 0 of the SharpeView. */
static double
get_sample_origin (const SharpeRenderParams *params, const SharpeLayer *layer,
                   int axis, int sample_spacing)
{
  double offset = axis == 0 ? params->offset_x : params->offset_y;
  double period = layer->period[axis];
  double shift = layer->shift[axis];

  if (period > 0.0)
    shift -= period * ceil (shift / period);
  return sharpe_get_offset_fraction (offset, sample_spacing)
         + params->sample_offset - shift;
}

static void
init_xy_axes (const SharpeLatticeParams *lattice,
              const SharpeRenderParams *params, const SharpeLayer *layer,
              int sample_spacing, double units, SharpeOctave *octave)
{
  bool is_periodic = layer->period[0] > 0 || layer->period[1] > 0;
  double radians = is_periodic ? 0.0 : lattice->angle * (M_PI / 180.0);
  double rotation[2][2]
      = { { cos (radians), -sin (radians) }, { sin (radians), cos (radians) } };
  double origin_x = get_sample_origin (params, layer, 0, sample_spacing);
  double origin_y = get_sample_origin (params, layer, 1, sample_spacing);

  for (int a = 0; a < 2; a++)
    {
      SharpeAxis *axis = &octave->axis[a];
      double step = units / lattice->cell_size[a];

      if (layer->period[a] > 0)
        {
          set_period (axis, layer->period[a] * step);
          step = (double)axis->period / layer->period[a];
        }

      double per_x = step * rotation[a][0];
      double per_y = step * rotation[a][1];

      axis->per_x = sharpe_convert_to_fixed (per_x);
      axis->per_y = sharpe_convert_to_fixed (per_y);
      axis->origin
          = sharpe_convert_to_fixed (per_x * origin_x + per_y * origin_y);
      octave->cells_per_x[a] = (float)(per_x / units);
      octave->cells_per_y[a] = (float)(per_y / units);
      octave->cells_per_edge[a] = (float)(step * lattice->cell_size[1] / units);
      /* Fitting the cells to a period leaves the wavelength as it is. */
      octave->waves_per_cell[a] = (float)(lattice->waves_per_cell * units
                                          / (step * lattice->cell_size[a]));
    }
  octave->cells_per_edge[2]
      = fmaxf (octave->cells_per_edge[0], octave->cells_per_edge[1]);
  octave->max_edge = 1.0F / octave->cells_per_edge[2];
}

/* A loop too short for a periodic lattice moves the image plane around a circle
 * instead, at constant speed. circumference is in cells and phase in [0, 1].
 * Each lattice's circle leans another way, so that the image does not sway. */
static void
move_on_circle (double circumference, double phase, uint32_t stream,
                SharpeAxis axis[3])
{
  constexpr double golden_angle = 2.399963229728653;
  double radius = circumference / (2.0 * M_PI);
  double angle = 2.0 * M_PI * phase;
  double in_plane = radius * (1.0 - cos (angle));

  axis[0].origin
      += sharpe_convert_to_fixed (in_plane * cos (golden_angle * stream));
  axis[1].origin
      += sharpe_convert_to_fixed (in_plane * sin (golden_angle * stream));
  axis[2].origin = sharpe_convert_to_fixed (radius * sin (angle));
}

static void
init_z_axis (const SharpeLatticeParams *lattice,
             const SharpeRenderParams *params, const SharpeLayer *layer,
             double units, SharpeOctave *octave)
{
  SharpeAxis *axis = &octave->axis[2];
  double step = units * lattice->cells_per_z * (1.0 - params->morph_damping);
  /* A shorter loop than this would make the derivative overflow. */
  double loop = fmax (layer->loop, 1e-6);
  double z = fmod (layer->z, loop);

  z += z < 0.0 ? loop : 0.0;
  if (layer->loop == 0.0)
    axis->origin = sharpe_convert_to_fixed (layer->z * step);
  else if (params->morph_damping > 0.0F && round (loop * step) < MIN_PERIOD)
    move_on_circle (loop * step, z / loop, lattice->stream, octave->axis);
  else
    {
      set_period (axis, loop * step);
      step = axis->period / loop;
      axis->origin = sharpe_convert_to_fixed (z * step);
    }
  octave->cells_per_z = (float)(step / units);
}

/* Sets 8 of 16 evenly spaced directions; the others are their opposites. The
 * signs make the 8 sum to nearly 0, so that no direction correlates with z. */
static void
draw_gradients (uint64_t *random, SharpeOctave *octave)
{
  static const int sign[8] = { 1, -1, -1, 1, -1, 1, 1, -1 };
  double start = draw_random (random) * (2.0 * M_PI / ONE_CELL);
  double length = sqrt (1.0 - SHARPE_GRADIENT_Z * SHARPE_GRADIENT_Z);

  for (int n = 0; n < 8; n++)
    {
      double angle = start + n * (M_PI / 8.0);

      octave->gradient[0][n] = (float)(sign[n] * length * cos (angle));
      octave->gradient[1][n] = (float)(sign[n] * length * sin (angle));
      octave->gradient[2][n] = SHARPE_GRADIENT_Z;
    }
}

/* Sets the keys of the z slice with index k. */
static void
draw_keys (SharpeHash hash, const SharpeAxis *z_axis, int64_t k,
           SharpeZSlice *z_slice)
{
  uint64_t random = mix_bits (((uint64_t)z_axis->salt << 32) + (uint32_t)k);
  vint fast32_slice = v_splat_int (
      sharpe_floor_modulo (k + z_axis->salt, SHARPE_FAST32_PERIOD));

  for (int n = 0; n < 3; n++)
    if (hash == SHARPE_HASH_FAST32)
      z_slice->key[n]
          = v_bits (sharpe_compute_fast32_reciprocal (n, fast32_slice))[0];
    else
      z_slice->key[n] = draw_random (&random) | 1U;
}

static void
seed_lattice (const SharpeLatticeParams *lattice, uint32_t stream,
              uint32_t seed, SharpeOctave *octave)
{
  bool is_modern = lattice->hash == SHARPE_HASH_MODERN;
  uint64_t random = mix_bits (((uint64_t)stream << 32) + seed);

  for (int a = 0; a < 3; a++)
    {
      SharpeAxis *axis = &octave->axis[a];

      if (is_modern)
        axis->origin += draw_random (&random);
      if (is_modern || seed != 0 || stream != lattice->stream)
        axis->salt = draw_random (&random);
      if (!is_modern)
        axis->salt %= SHARPE_FAST32_PERIOD;
    }
  draw_gradients (&random, octave);
  draw_keys (lattice->hash, &octave->axis[2], INT32_MIN,
             &octave->z_invariant_keys);
}

static void
init_z_slices (const SharpeLatticeParams *lattice, int count,
               SharpeOctave *octave)
{
  const SharpeAxis *z_axis = &octave->axis[2];
  uint64_t rounded = z_axis->origin + HALF_CELL;
  int64_t nearest = (int32_t)(rounded >> 32);
  double dz = (uint32_t)rounded / ONE_CELL - 0.5;
  int direction = dz < 0.0 ? -1 : 1;

  for (int n = 0; n < count; n++)
    {
      int steps = (n + 1) / 2 * (n % 2 == 1 ? direction : -direction);
      int64_t k = nearest + steps;

      draw_keys (lattice->hash, z_axis,
                 z_axis->period ? sharpe_floor_modulo (k, z_axis->period) : k,
                 &octave->z_slice[n]);
      octave->z_slice[n].dz = (float)(dz - steps);
    }
}

/* The search expects unjittered points at the centers of the cells in x and y,
 * and on the z slices. */
static void
center_cells (SharpeCellVariant cells, SharpeOctave *octave)
{
  if (cells == SHARPE_CELLS_FAST)
    {
      octave->axis[0].origin += HALF_CELL;
      octave->axis[1].origin += HALF_CELL;
    }
  else
    octave->axis[2].origin -= HALF_CELL;
}

/* Applies sharpe_simplex_reflect. The axes are in units of 3 cubes, so the
 * matrix has integer elements and the result is exact. */
static void
reflect_axes (SharpeAxis axis[3])
{
  uint64_t origin = axis[0].origin + axis[1].origin + axis[2].origin;
  uint64_t per_x = axis[0].per_x + axis[1].per_x;
  uint64_t per_y = axis[0].per_y + axis[1].per_y;

  for (int a = 0; a < 3; a++)
    {
      axis[a].origin = 3 * axis[a].origin - 2 * origin;
      axis[a].per_x = 3 * axis[a].per_x - 2 * per_x;
      axis[a].per_y = 3 * axis[a].per_y - 2 * per_y;
    }
}

static void
init_simplex (float reflection_factor, SharpeOctave *octave,
              SharpeUnitCell *unit_cell)
{
  if (unit_cell != nullptr)
    sharpe_init_simplex_unit_cell (octave, reflection_factor != 0.0F,
                                   unit_cell);
  if (reflection_factor != 0.0F)
    reflect_axes (octave->axis);
  for (int n = 0; n < 8; n++)
    {
      float (*g)[8] = octave->gradient;
      SharpeVector3 reflected = sharpe_simplex_reflect (
          (SharpeVector3){ v_splat (g[0][n]), v_splat (g[1][n]),
                           v_splat (g[2][n]) },
          reflection_factor);

      g[0][n] = reflected.x[0];
      g[1][n] = reflected.y[0];
      g[2][n] = reflected.z[0];
    }
  for (int a = 0; a < 3; a++)
    for (int column = 0; column < 2; column++)
      octave->axis[a].per_displacement[column]
          = ((float)(a == column) - reflection_factor)
            * SHARPE_SIMPLEX_CUBES_PER_CELL;
}

void
sharpe_init_lattice (const SharpeLatticeParams *lattice,
                     const SharpeRenderParams *params, const SharpeLayer *layer,
                     int sample_spacing, SharpeOctave *octave,
                     SharpeUnitCell *unit_cell)
{
  float reflection_factor = sharpe_get_reflection_factor (params);
  double units = get_axis_units (lattice->basis, reflection_factor != 0.0F);

  init_xy_axes (lattice, params, layer, sample_spacing, units, octave);
  init_z_axis (lattice, params, layer, units, octave);
  seed_lattice (lattice, lattice->stream + layer->stream, params->seed, octave);
  switch (sharpe_get_basis_info (lattice->basis)->lattice)
    {
    case SHARPE_LATTICE_CUBIC:
      init_z_slices (lattice, 2, octave);
      if (unit_cell != nullptr)
        sharpe_init_surflet_unit_cell (octave, unit_cell);
      break;
    case SHARPE_LATTICE_SIMPLEX:
      init_simplex (reflection_factor, octave, unit_cell);
      break;
    case SHARPE_LATTICE_CELLULAR:
      center_cells (params->distribution.cells, octave);
      init_z_slices (lattice, SHARPE_MAX_SLICES, octave);
      break;
    }
}
