/* The grid path for Gabor and phasor noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A kernel is the complex product of a function of x and a function of y. This
 * tabulates the two for each impulse, and adds their outer product to the
 * window: two multiply-adds per sample, and two more for the imaginary part.
 * Impulses are added in row-major order of their cells, so that a sample does
 * not depend on the window. */

#include "gabor.h"

#include "kernel/noise/gabor.h"

static constexpr int MAX_SAMPLES = SHARPE_MAX_WINDOW_WIDTH;

static_assert (SHARPE_MAX_WINDOW_HEIGHT + SHARPE_LANES <= MAX_SAMPLES);

/* The window's samples along x or y. Cells count from that of sample 0. */
typedef struct
{
  SharpeAxisStepper stepper;
  int sample_count;
  int cell_count; /* that contain a sample */
  double samples_per_cell;
  double first_fraction;
  float cell[MAX_SAMPLES];
  float fraction[MAX_SAMPLES];
} SampleAxis;

/* An impulse along one axis. */
typedef struct
{
  int cell;
  float offset;
  float frequency; /* in turns per cell */
  float phase;
} AxisImpulse;

/* The factor of a kernel along one axis, for samples [begin, end). */
typedef struct
{
  int begin; /* a multiple of SHARPE_LANES */
  int first; /* the first sample that may be nonzero */
  int end;
  float real[MAX_SAMPLES];
  float imaginary[MAX_SAMPLES];
} KernelFactor;

typedef struct
{
  SampleAxis axis[2];
  KernelFactor factor[2];
  SharpePlane real;
  SharpePlane imaginary; /* only for the phasor form */
} Workspace;

static void
init_sample_axis (SampleAxis *axis, SharpeAxisStepper stepper, int sample_count)
{
  assert (sample_count > 0 && sample_count <= MAX_SAMPLES);

  axis->stepper = stepper;
  axis->sample_count = sample_count;
  axis->samples_per_cell = 0x1p32 / ((double)stepper.step + 0x1p-20);
  axis->first_fraction = (uint32_t)stepper.start * 0x1p-32;
  for (int n = 0; n < sample_count; n += SHARPE_LANES)
    {
      SharpeCoordinate coordinate = sharpe_stepper_get_coordinate (stepper, n);

      v_store (axis->cell + n, v_to_float (coordinate.cell));
      v_store (axis->fraction + n, coordinate.fraction);
    }
  axis->cell_count = (int)axis->cell[sample_count - 1] + 1;
}

/* Returns the first sample after position, in cells, from 0 to sample_count. */
SHARPE_INLINE int
find_sample_after (const SampleAxis *axis, double position)
{
  double sample = (position - axis->first_fraction) * axis->samples_per_cell;

  return sample < 0.0                   ? 0
         : sample >= axis->sample_count ? axis->sample_count
                                        : (int)sample + 1;
}

/* Sets the interval of *factor, and returns whether it has a sample. Rounding
 * cannot lose a nonzero one, because the support is widened by margin. */
SHARPE_INLINE bool
clip_factor (const SampleAxis *axis, AxisImpulse impulse, KernelFactor *factor)
{
  constexpr double margin = 1e-5;
  double center = impulse.cell + (double)impulse.offset;

  factor->first
      = find_sample_after (axis, center - (SHARPE_GABOR_RADIUS + margin));
  factor->end
      = find_sample_after (axis, center + (SHARPE_GABOR_RADIUS + margin));
  factor->begin = factor->first & -SHARPE_LANES;
  return factor->first < factor->end;
}

SHARPE_INLINE void
tabulate_factor (const SampleAxis *axis, AxisImpulse impulse,
                 KernelFactor *factor)
{
  for (int n = factor->begin; n < factor->end; n += SHARPE_LANES)
    {
      vfloat offset = v_load (axis->fraction + n)
                      - ((float)impulse.cell - v_load (axis->cell + n))
                      - impulse.offset;
      vfloat window
          = sharpe_compute_window (sharpe_compute_window_base (offset));
      SharpeVector2 wave = sharpe_compute_carrier (
          v_fma (offset, impulse.frequency, impulse.phase));

      v_store (factor->real + n, window * wave.x);
      v_store (factor->imaginary + n, window * wave.y);
    }
}

/* Adds a * b + c * d to the vector at address. */
SHARPE_INLINE void
add_products (float *address, vfloat a, float b, vfloat c, float d)
{
  v_store (address, v_fma (c, d, v_fma (a, b, v_load (address))));
}

SHARPE_INLINE void
add_outer_product (Workspace *work, bool is_phasor)
{
  const KernelFactor *columns = &work->factor[0];
  const KernelFactor *rows = &work->factor[1];
  SharpePlane real = work->real;
  SharpePlane imaginary = work->imaginary;

  for (int y = rows->first & -SHARPE_GROUP_ROWS; y < rows->end;
       y += SHARPE_GROUP_ROWS)
    {
      float row_real[SHARPE_GROUP_ROWS];
      float row_imaginary[SHARPE_GROUP_ROWS];

      SHARPE_UNROLL
      for (int n = 0; n < SHARPE_GROUP_ROWS; n++)
        {
          row_real[n] = rows->real[y + n];
          row_imaginary[n] = rows->imaginary[y + n];
        }
      for (int x = columns->begin; x < columns->end; x += SHARPE_LANES)
        {
          vfloat column_real = v_load (columns->real + x);
          vfloat column_imaginary = v_load (columns->imaginary + x);

          SHARPE_UNROLL
          for (int n = 0; n < SHARPE_GROUP_ROWS; n++)
            {
              add_products (sharpe_plane_get_address (real, x, y + n),
                            column_real, row_real[n], -column_imaginary,
                            row_imaginary[n]);
              if (is_phasor)
                add_products (sharpe_plane_get_address (imaginary, x, y + n),
                              column_real, row_imaginary[n], column_imaginary,
                              row_real[n]);
            }
        }
    }
}

static void
add_impulse (Workspace *work, AxisImpulse x, AxisImpulse y, bool is_phasor)
{
  if (!clip_factor (&work->axis[0], x, &work->factor[0])
      || !clip_factor (&work->axis[1], y, &work->factor[1]))
    return;
  tabulate_factor (&work->axis[0], x, &work->factor[0]);
  tabulate_factor (&work->axis[1], y, &work->factor[1]);
  if (is_phasor)
    add_outer_product (work, true);
  else
    add_outer_product (work, false);
}

/* Adds the impulses of the cells in the given row. */
static void
add_impulse_row (const SharpeField *field, const SharpeOctave *octave, int row,
                 Workspace *work)
{
  SharpeSlicePair slices = sharpe_get_plane_slices (octave);
  vint cell_y
      = sharpe_stepper_get_cells (work->axis[1].stepper, v_splat_int (row));
  int end = work->axis[0].cell_count + SHARPE_GABOR_RADIUS;

  for (int column = -SHARPE_GABOR_RADIUS; column < end; column += SHARPE_LANES)
    {
      vint cell_x = sharpe_stepper_get_cells (work->axis[0].stepper,
                                              v_lane_index () + column);
      SharpeImpulse impulses = sharpe_hash_impulse (
          field, octave,
          sharpe_hash_cell_xy (octave, cell_x, cell_y, SHARPE_HASH_MODERN),
          &slices);

      for (int n = 0; n < sharpe_min (SHARPE_LANES, end - column); n++)
        add_impulse (work,
                     (AxisImpulse){ column + n, impulses.offset.x[n],
                                    impulses.wave_vector.x[n],
                                    impulses.phase[n] },
                     (AxisImpulse){ row, impulses.offset.y[n],
                                    impulses.wave_vector.y[n], 0.0F },
                     field->basis == SHARPE_BASIS_PHASOR);
    }
}

static SharpePlane
allocate_zeroed_plane (SharpeArena *arena, SharpeWindow window)
{
  SharpePlane plane
      = sharpe_allocate_scratch_plane (arena, window.width, window.height);

  window.height = sharpe_round_up (window.height, SHARPE_GROUP_ROWS);
  sharpe_fill_window (plane, window, 0.0F);
  return plane;
}

void
sharpe_add_gabor (const SharpePlan *plan, int octave_index, SharpeWindow window,
                  SharpePlane plane, SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  const SharpeOctave *octave = &field->octave[octave_index];
  bool is_phasor = field->basis == SHARPE_BASIS_PHASOR;
  SharpeFractal kind = field->fractal.kind;
  float gain = sharpe_get_octave_gain (octave);
  Workspace *work = SHARPE_ARENA_NEW (&arena, Workspace, 1);

  init_sample_axis (&work->axis[0],
                    sharpe_stepper_init (octave->axis, 0, window),
                    window.width);
  init_sample_axis (&work->axis[1],
                    sharpe_stepper_init (octave->axis, 1, window),
                    window.height);
  work->real = allocate_zeroed_plane (&arena, window);
  work->imaginary
      = is_phasor ? allocate_zeroed_plane (&arena, window) : work->real;
  for (int row = -SHARPE_GABOR_RADIUS;
       row < work->axis[1].cell_count + SHARPE_GABOR_RADIUS; row++)
    add_impulse_row (field, octave, row, work);

  for (int y = 0; y < window.height; y++)
    for (int x = 0; x < window.width; x += SHARPE_LANES)
      {
        float *output = sharpe_plane_get_address (plane, x, y);
        SharpeGaborSum sum = {
          .real.n = v_load (sharpe_plane_get_address (work->real, x, y)),
          .imaginary.n
          = v_load (sharpe_plane_get_address (work->imaginary, x, y)),
        };

        v_store (output, sharpe_accumulate_octave (
                             kind, gain, v_load (output),
                             sharpe_finish_gabor_sum (sum, is_phasor).n));
      }
}
