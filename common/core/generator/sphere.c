/* Plans noise on a sphere.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "sphere.h"

#include "lattice.h"

/* The most cells from the planet's center to a sampled position. It keeps cell
 * indices in the range of int32_t; only cells far below a pixel exceed it. */
static constexpr double MAX_CELL_DISTANCE = 0x1p26;

/* The shortest path of a loop, in units of time. A shorter one would barely
 * change the pattern. */
static constexpr double MIN_LOOP_PATH = 2.0;

/* Each face's right, down and outward vectors, in OpenGL's order of faces. The
 * planet's x, y and z are OpenGL's z, x and y. */
static const signed char cube_faces[6][3][3] = {
  { { -1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } },
  { { 1, 0, 0 }, { 0, 0, -1 }, { 0, -1, 0 } },
  { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
  { { 0, 1, 0 }, { -1, 0, 0 }, { 0, 0, -1 } },
  { { 0, 1, 0 }, { 0, 0, -1 }, { 1, 0, 0 } },
  { { 0, -1, 0 }, { 0, 0, -1 }, { -1, 0, 0 } },
};

/* The face that is centered on longitude 0 and latitude 0. */
static constexpr int FRONT_FACE = 4;

int
sharpe_get_aspect_ratio (SharpeProjection projection)
{
  return projection == SHARPE_PROJECTION_EQUIRECTANGULAR ? 2
         : projection == SHARPE_PROJECTION_CUBE          ? 6
                                                         : 1;
}

/* Returns the sphere's radius in the image's pixels. */
static double
get_radius (const SharpeRenderParams *params)
{
  switch (params->projection)
    {
    case SHARPE_PROJECTION_GLOBE:
      return 0.5 * fmin (params->world_width, params->world_height);
    case SHARPE_PROJECTION_CUBE: /* four of six faces circle the equator */
      return params->world_width * (4.0 / 6.0) / (2.0 * M_PI);
    default:
      return params->world_width / (2.0 * M_PI);
    }
}

double
sharpe_get_sphere_magnification (const SharpeRenderParams *params)
{
  return 2.0 * M_PI * get_radius (params) / params->world_width;
}

SharpeRenderParams
sharpe_flatten_params (const SharpeRenderParams *params)
{
  SharpeRenderParams flat = *params;

  flat.angle = flat.z = flat.loop = flat.drift_x = flat.drift_y = 0.0F;
  flat.offset_x = flat.offset_y = 0.0;
  if (flat.shading.map == SHARPE_MAP_GRADIENT)
    flat.shading.map = SHARPE_MAP_RAW;
  return flat;
}

/* Returns the turns by which drift_x has spun the planet eastwards. A loop has
 * a whole number of them. */
static double
compute_spin (const SharpeRenderParams *params)
{
  double speed = (double)params->drift_x / params->world_width;

  if (params->loop == 0.0F || speed == 0.0)
    return remainder (speed * params->z, 1.0);

  double turn_count
      = copysign (fmax (round (fabs (speed) * params->loop), 1.0), speed);

  return remainder (turn_count * sharpe_get_loop_phase (params), 1.0);
}

/* Rotates vector by angle, in radians, from axis a towards axis b. */
static void
rotate (double vector[3], int a, int b, double angle)
{
  double along_a = vector[a];

  vector[a] = along_a * cos (angle) - vector[b] * sin (angle);
  vector[b] = along_a * sin (angle) + vector[b] * cos (angle);
}

static void
init_face_axes (const SharpeRenderParams *params, SharpeSphere *sphere)
{
  bool is_globe = params->projection == SHARPE_PROJECTION_GLOBE;

  for (int face = 0; face < (is_globe ? 1 : 6); face++)
    for (int axis = 0; axis < 3; axis++)
      {
        const signed char *unit
            = cube_faces[is_globe ? FRONT_FACE : face][axis];
        double vector[3] = { unit[0], unit[1], unit[2] };

        if (is_globe)
          {
            rotate (vector, 1, 2, -params->angle * (M_PI / 180.0));
            rotate (vector, 0, 2, params->latitude * (M_PI / 180.0));
          }
        rotate (vector, 0, 1, 2.0 * M_PI * sphere->longitude);
        for (int c = 0; c < 3; c++)
          sphere->face_axes[axis][c][face] = (float)vector[c];
      }
}

static SharpeView
plan_view (const SharpeRenderParams *params, int sample_spacing)
{
  bool is_globe = params->projection == SHARPE_PROJECTION_GLOBE;
  SharpeView view = {
    .offset = { sharpe_get_offset_integer (params->offset_x) - params->world_x, sharpe_get_offset_integer (params->offset_y) - params->world_y },
    .period = { is_globe ? 0 : params->world_width, 0 },
    .projection = params->projection,
    .sphere = {
      .radius = (float)get_radius (params),
      .size = { params->world_width, params->world_height },
      .pixel_center = { (float)(0.5 + sharpe_get_offset_fraction (params->offset_x, sample_spacing)), (float)(0.5 + sharpe_get_offset_fraction (params->offset_y, sample_spacing)) },
      .longitude = (float)((is_globe ? params->longitude / 360.0 : 0.0) - compute_spin (params)),
    },
  };

  init_face_axes (params, &view.sphere);
  return view;
}

/* The sphere fills all three dimensions of the lattice, so time moves it
 * through the lattice: on a line, or for a loop on a circle. Each octave has
 * its own direction, so their sum morphs and does not slide. */
static void
map_octave_to_sphere (const SharpeRenderParams *params, double max_distance,
                      SharpeOctave *octave)
{
  double random[3];
  double path[3] = { params->z, 0.0, 0.0 };

  if (params->loop > 0.0F)
    {
      path[0] = fmax (params->loop, MIN_LOOP_PATH) / (2.0 * M_PI);
      rotate (path, 0, 1, 2.0 * M_PI * sharpe_get_loop_phase (params));
    }
  for (int axis = 0; axis < 3; axis++)
    random[axis] = (octave->axis[axis].salt + axis + 1) * 0x9e3779b1U * 0x1p-32;
  rotate (path, 0, 2, asin (2.0 * random[2] - 1.0));
  rotate (path, 0, 1, 2.0 * M_PI * random[0]);
  for (int axis = 0; axis < 3; axis++)
    octave->axis[axis].origin = sharpe_convert_to_fixed (
        64.0 * random[axis] + path[axis] * octave->cells_per_z);
  octave->cells_per_x[0]
      = (float)fmin (octave->cells_per_x[0], MAX_CELL_DISTANCE / max_distance);
  octave->cells_per_y[1]
      = (float)fmin (octave->cells_per_y[1], MAX_CELL_DISTANCE / max_distance);
}

static void
map_octaves_to_sphere (const SharpeRenderParams *params, SharpeField *field)
{
  double max_distance = get_radius (params);

  for (int n = 0; n < field->warp_count; n++)
    {
      map_octave_to_sphere (params, get_radius (params), &field->warp[0][n]);
      max_distance += 2.0 * fabsf (field->warp[0][n].weight);
    }
  for (int n = 0; n < field->octave_count; n++)
    map_octave_to_sphere (params, max_distance, &field->octave[n]);
  for (int n = 0; n < field->gully_count; n++)
    map_octave_to_sphere (params, max_distance, &field->gully[n]);
}

void
sharpe_wrap_plan_on_sphere (SharpePlan *plan, const SharpeRenderParams *params)
{
  constexpr float warp_octave_cost = 4.0F;
  constexpr float gully_octave_cost = 8.0F;
  SharpeField *field = &plan->field;
  SharpeShadingParams *shading = &plan->shading;

  assert (!params->tileable
          && params->distribution.cells != SHARPE_CELLS_PLANE);
  plan->view = plan_view (params, field->sample_spacing);
  map_octaves_to_sphere (params, field);

  /* The domain warp has no second derivatives, so this uses differences. */
  if (params->shading.map == SHARPE_MAP_GRADIENT)
    {
      shading->map = SHARPE_MAP_GRADIENT;
      shading->apron = 1;
      for (int axis = 0; axis < 2; axis++)
        shading->gradient_gain[axis] /= 2.0F * (float)field->sample_spacing;
    }
  shading->channels = sharpe_params_count_channels (params);
  plan->grid_octaves = 0;
  plan->cost = 1.5F * sharpe_get_basis_info (field->basis)->evaluator_cost
                   * (float)field->octave_count
               + warp_octave_cost * (float)field->warp_count
               + gully_octave_cost * (float)field->gully_count
               + (float)shading->channels;
}
