/* The grid path of equirectangular images.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A row lies in one plane of the lattice, so its z slices are hashed once.
 *
 * An octave whose cells span many samples is evaluated at every second, fourth
 * or eighth sample of both axes, and interpolated with Lagrange cubics. These
 * nodes are fixed in the world, so no pixel depends on the window. */

#include "sphere.h"

#include "kernel/projection/sphere-noise.h"

static constexpr int MAX_NODE_SPACING = 8;

/* The bases have a discontinuous third derivative, so the error grows with the
 * cube of the node spacing in cells. This limit on that cube, times the
 * octave's fraction of the weights, keeps gray within 0.0003. */
static constexpr float MAX_ERROR_ESTIMATE = 0x1p-14F;

/* The nodes along one axis of a window. */
typedef struct
{
  int64_t first_pixel; /* of the node before the one at or before sample 0 */
  int phase;           /* samples from the second node to sample 0 */
  int count;
} NodeAxis;

/* Returns the node spacing in samples: 1 if the octave is too fine. */
static int
choose_node_spacing (const SharpePlan *plan, const SharpeOctave *octave,
                     float weight_sum)
{
  const SharpeSphere *sphere = &plan->view.sphere;
  float pixel_length
      = SHARPE_TWO_PI * sphere->radius
        / (float)sharpe_min (sphere->size[0],
                             2 * sharpe_min (sphere->size[1], 1 << 29));
  float density = sharpe_get_cell_density (octave, plan->field.sample_spacing)
                  * pixel_length;
  float relative_weight = fabsf (sharpe_get_octave_gain (octave)
                                 * sharpe_fractal_compute_term (
                                       plan->field.fractal.kind, v_splat (1.0F))
                                       .derivative[0])
                          / weight_sum;
  int spacing = MAX_NODE_SPACING;

  for (; spacing > 1; spacing /= 2)
    {
      float cells = density * (float)spacing;

      if (cells <= 0.126F
          && cells * cells * cells * relative_weight
                 <= MAX_ERROR_ESTIMATE * 1.01F)
        break;
    }
  return spacing;
}

static NodeAxis
locate_nodes (int64_t pixel, int sample_count, int sample_spacing,
              int node_spacing)
{
  int phase
      = (int)((pixel >> __builtin_ctz (sample_spacing)) & (node_spacing - 1));

  return (NodeAxis){ pixel - (int64_t)(phase + node_spacing) * sample_spacing,
                     phase, (phase + sample_count - 1) / node_spacing + 4 };
}

/* The pixels from first on, step apart. With is_added, their terms are added to
 * plane; otherwise their values replace it. */
typedef struct
{
  SharpePixel first;
  int step;
  bool is_added;
  SharpePlane plane;
} Grid;

SHARPE_INLINE void
sample_basis_on_grid (const SharpePlan *restrict plan,
                      const SharpeOctave *restrict octave, SharpeBasis basis,
                      Grid grid, const SharpeVector2 *restrict longitudes)
{
  const SharpeSphere *sphere = &plan->view.sphere;
  SharpeFractal kind = plan->field.fractal.kind;
  float gain = sharpe_get_octave_gain (octave);
  SharpeTangents unused = {};

  for (int y = 0; y < grid.plane.height; y++)
    {
      SharpePixel pixel = { 0, grid.first.y + (int64_t)y * grid.step };
      SharpeVector2 colatitude
          = sharpe_compute_precise_sincos (sharpe_get_colatitude (
              sphere, sharpe_get_sample_center (sphere, pixel, 0).y));
      SharpeVector3 extent = sharpe_scale_to_cells (
          octave, (SharpeVector3){ colatitude.y * sphere->radius,
                                   colatitude.y * sphere->radius,
                                   colatitude.x * sphere->radius });
      float *restrict row = sharpe_plane_get_row (grid.plane, y);

      for (int x = 0; x < grid.plane.width; x += SHARPE_LANES)
        {
          SharpeVector2 longitude = longitudes[x / SHARPE_LANES];
          SharpeVector3 cells
              = { extent.x * longitude.x, extent.y * longitude.y, extent.z };
          vfloat n = sharpe_sample_basis_in_space (&plan->field, octave, cells,
                                                   &unused, basis,
                                                   SHARPE_HASH_MODERN)
                         .n;

          v_store (row + x, grid.is_added ? sharpe_accumulate_octave (
                                                kind, gain, v_load (row + x), n)
                                          : n);
        }
    }
}

static void
sample_grid (const SharpePlan *plan, const SharpeOctave *octave, Grid grid,
             SharpeArena arena)
{
  const SharpeSphere *sphere = &plan->view.sphere;
  int vector_count = sharpe_divide_up (grid.plane.width, SHARPE_LANES);
  SharpeVector2 *longitudes
      = SHARPE_ARENA_NEW (&arena, SharpeVector2, vector_count);
  /* Constant periods remove the kernel's branches. */
  SharpeOctave unbounded = *octave;

  for (int axis = 0; axis < 3; axis++)
    unbounded.axis[axis].period = 0;
  for (int n = 0; n < vector_count; n++)
    {
      SharpePixel pixel
          = { grid.first.x + (int64_t)n * SHARPE_LANES * grid.step, 0 };

      longitudes[n] = sharpe_compute_precise_sincos (sharpe_get_longitude (
          sphere, sharpe_get_sample_center (sphere, pixel, grid.step).x));
    }
  SHARPE_UNROLL
  for (int basis = 0; basis < SHARPE_BASIS_CELLULAR; basis++)
    if (basis == (int)plan->field.basis)
      sample_basis_on_grid (plan, &unbounded, basis, grid, longitudes);
}

/* Sets the weights of the nodes at -1, 0, 1 and 2 for a position t in [0, 1).
 */
SHARPE_INLINE void
compute_cubic_weights (vfloat t, vfloat weight[4])
{
  vfloat inner = t * (t - 1.0F);
  vfloat outer = (t + 1.0F) * (t - 2.0F);

  weight[0] = inner * (t - 2.0F) * (-1.0F / 6.0F);
  weight[1] = outer * (t - 1.0F) * 0.5F;
  weight[2] = outer * t * -0.5F;
  weight[3] = inner * (t + 1.0F) * (1.0F / 6.0F);
}

/* Interpolates each row of nodes to the window's columns. */
static void
interpolate_rows (SharpePlane nodes, NodeAxis axis, int node_spacing,
                  SharpePlane rows)
{
  int shift = __builtin_ctz (node_spacing);

  for (int x = 0; x < rows.width; x += SHARPE_LANES)
    {
      vint sample = v_lane_index () + (x + axis.phase);
      int first_node = (x + axis.phase) >> shift;
      vint index = (sample >> shift) - first_node;
      vfloat weight[4];

      compute_cubic_weights (v_to_float (sample & (node_spacing - 1))
                                 / (float)node_spacing,
                             weight);
      for (int y = 0; y < rows.height; y++)
        {
          vfloat sum = v_splat (0.0F);

          SHARPE_UNROLL
          for (int n = 0; n < 4; n++)
            sum = v_fma (
                sharpe_permute_table (
                    sharpe_plane_get_address (nodes, first_node + n, y), index),
                weight[n], sum);
          v_store (sharpe_plane_get_address (rows, x, y), sum);
        }
    }
}

static void
accumulate_columns (SharpePlane rows, NodeAxis axis, int node_spacing,
                    SharpeFractal kind, float gain, SharpePlane plane)
{
  for (int y = 0; y < plane.height; y++)
    {
      int sample = y + axis.phase;
      const float *first_row
          = sharpe_plane_get_row (rows, sample / node_spacing);
      float *row = sharpe_plane_get_row (plane, y);
      vfloat weight[4];

      compute_cubic_weights (
          v_splat ((float)(sample % node_spacing) / (float)node_spacing),
          weight);
      for (int x = 0; x < plane.width; x += SHARPE_LANES)
        {
          vfloat value = v_splat (0.0F);

          SHARPE_UNROLL
          for (int n = 0; n < 4; n++)
            value = v_fma (v_load (first_row + n * rows.stride + x), weight[n],
                           value);
          v_store (row + x, sharpe_accumulate_octave (kind, gain,
                                                      v_load (row + x), value));
        }
    }
}

static void
interpolate_octave (const SharpePlan *plan, const SharpeOctave *octave,
                    int node_spacing, SharpeWindow window, SharpePlane plane,
                    SharpeArena arena)
{
  NodeAxis axes[2] = { locate_nodes (window.origin.x, window.width,
                                     window.sample_spacing, node_spacing),
                       locate_nodes (window.origin.y, window.height,
                                     window.sample_spacing, node_spacing) };
  SharpePlane nodes = sharpe_allocate_scratch_plane (
      &arena, axes[0].count + SHARPE_LANES, axes[1].count);
  SharpePlane rows
      = sharpe_allocate_scratch_plane (&arena, window.width, axes[1].count);

  nodes.width = axes[0].count;
  sample_grid (plan, octave,
               (Grid){ { axes[0].first_pixel, axes[1].first_pixel },
                       node_spacing * window.sample_spacing,
                       false,
                       nodes },
               arena);
  interpolate_rows (nodes, axes[0], node_spacing, rows);
  accumulate_columns (rows, axes[1], node_spacing, plan->field.fractal.kind,
                      sharpe_get_octave_gain (octave), plane);
}

static bool
has_grid_path (const SharpePlan *plan)
{
  const SharpeField *field = &plan->field;

  return plan->view.projection == SHARPE_PROJECTION_EQUIRECTANGULAR
         && !plan->disables_fast_paths && field->basis < SHARPE_BASIS_CELLULAR
         && field->hash == SHARPE_HASH_MODERN && field->warp_count == 0
         && field->sample_spacing <= 1 << 16
         && sharpe_field_is_plain_sum (field);
}

bool
sharpe_add_sphere_grid (const SharpePlan *plan, SharpeWindow window,
                        SharpePlane plane, SharpeArena arena)
{
  const SharpeField *field = &plan->field;
  float weight_sum = 1e-30F;

  if (!has_grid_path (plan))
    return false;
  for (int n = 0; n < field->octave_count; n++)
    weight_sum += fabsf (sharpe_get_octave_gain (&field->octave[n]));
  for (int n = 0; n < field->octave_count; n++)
    {
      const SharpeOctave *octave = &field->octave[n];
      /* Slopes would amplify the error of interpolation. */
      int node_spacing = plan->shading.apron > 0
                             ? 1
                             : choose_node_spacing (plan, octave, weight_sum);

      if (node_spacing > 1)
        interpolate_octave (plan, octave, node_spacing, window, plane, arena);
      else
        sample_grid (
            plan, octave,
            (Grid){ window.origin, window.sample_spacing, true, plane }, arena);
    }
  return true;
}
