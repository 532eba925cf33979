/* The projections of a sphere: from a pixel to a point and its tangent frame.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "view.h"

#define SHARPE_CUBE_FACES 6
#define SHARPE_TWO_PI 6.28318531F

/* A point of the unit sphere, and how the image's pixels lie around it. */
typedef struct
{
  SharpeVector3 direction;
  SharpeTangents tangents; /* unit vectors: right is east, down is south */

  /* The pixels by which the image's x and y change as the point moves one
   * pixel's length east (.x) or south (.y). */
  SharpeVector2 x_gradient;
  SharpeVector2 y_gradient;

  vmask is_face_start; /* whether the left neighbor lies on another face */
  vmask is_face_end;
  vfloat coverage; /* the fraction of the sample that shows the sphere */
} SharpeSpherePoint;

/* Returns the sine of an angle in [-0.25, 0.25] turns, to float precision. */
SHARPE_INLINE vfloat
sharpe_compute_quarter_sine (vfloat turns)
{
  vfloat t2 = turns * turns;

  return turns
         * v_fma (v_fma (v_fma (v_fma (t2, 39.5367061F, -76.5497823F), t2,
                                81.6010041F),
                         t2, -41.3416550F),
                  t2, 6.28318516F);
}

/* Returns (cos, sin) of an angle in turns, to float precision. */
SHARPE_INLINE SharpeVector2
sharpe_compute_precise_sincos (vfloat turns)
{
  vfloat reduced = sharpe_reduce_angle (turns);
  vfloat magnitude = v_abs (reduced);
  SharpeVector2 phasor = {
    sharpe_compute_quarter_sine (0.25F - magnitude),
    v_flip (sharpe_compute_quarter_sine (v_min (magnitude, 0.5F - magnitude)),
            v_bits (reduced)),
  };

  return phasor;
}

/* Returns the index of each lane's first pixel along axis. lane_step is the
 * pixels from one lane to the next. */
SHARPE_INLINE vfloat
sharpe_get_lane_pixels (int64_t pixel, int lane_step)
{
  const int64_t limit = 1 << 30;
  int32_t clamped = (int32_t)(pixel < -limit  ? -limit
                              : pixel > limit ? limit
                                              : pixel);

  return v_to_float (v_lane_index () * lane_step + clamped);
}

SHARPE_INLINE SharpeTangents
sharpe_get_compass_tangents (SharpeVector2 longitude, vfloat cos_latitude,
                             vfloat sin_latitude)
{
  SharpeTangents tangents = { { -longitude.y, longitude.x, v_splat (0.0F) },
                              { sin_latitude * longitude.x,
                                sin_latitude * longitude.y, -cos_latitude } };

  return tangents;
}

/* Returns whether the sample that starts at row stands for a pole. */
SHARPE_INLINE bool
sharpe_is_pole_row (SHARPE_CONST SharpeView *view, int64_t row,
                    int sample_spacing)
{
  return view->projection == SHARPE_PROJECTION_EQUIRECTANGULAR
         && ((row <= 0 && row + sample_spacing > 0)
             || (row < view->sphere.size[1]
                 && row + sample_spacing >= view->sphere.size[1]));
}

/* Returns the turns east of longitude 0 at x pixels, if equirectangular. */
SHARPE_INLINE vfloat
sharpe_get_longitude (SHARPE_CONST SharpeSphere *sphere, vfloat x)
{
  return x / (float)sphere->size[0] + (sphere->longitude - 0.5F);
}

/* Returns the turns south of the north pole at y pixels. */
SHARPE_INLINE vfloat
sharpe_get_colatitude (SHARPE_CONST SharpeSphere *sphere, vfloat y)
{
  return y / (2.0F * (float)sphere->size[1]);
}

/* position is in pixels. With is_pole, every lane is the nearer pole. */
SHARPE_INLINE SharpeSpherePoint
sharpe_project_equirectangular (SHARPE_CONST SharpeSphere *sphere,
                                SharpeVector2 position, bool is_pole)
{
  vfloat east_turns = sharpe_get_longitude (sphere, position.x);
  vfloat south_turns = sharpe_get_colatitude (sphere, position.y);
  SharpeVector2 longitude
      = sharpe_compute_precise_sincos (is_pole ? v_splat (0.0F) : east_turns);
  SharpeVector2 colatitude = sharpe_compute_precise_sincos (
      is_pole ? v_select (south_turns < 0.25F, 0.0F, 0.5F) : south_turns);
  float pixels_per_radian = 1.0F / (SHARPE_TWO_PI * sphere->radius);
  SharpeSpherePoint point = {
    .direction
    = { colatitude.y * longitude.x, colatitude.y * longitude.y, colatitude.x },
    .tangents
    = sharpe_get_compass_tangents (longitude, colatitude.y, colatitude.x),
    .coverage = v_splat (1.0F),
  };

  /* A pole has no east or south, so it counts as level. */
  if (!is_pole)
    {
      point.x_gradient.x = (float)sphere->size[0] * pixels_per_radian
                           / v_flip (v_max (v_abs (colatitude.y), 1e-9F),
                                     v_bits (colatitude.y));
      point.y_gradient.y
          = v_splat (2.0F * (float)sphere->size[1] * pixels_per_radian);
    }
  return point;
}

SHARPE_INLINE SharpeVector3
sharpe_get_face_axis (SHARPE_CONST SharpeSphere *sphere, int axis, vint face)
{
  SharpeVector3 vector = { v_lookup8 (sphere->face_axes[axis][0], face),
                           v_lookup8 (sphere->face_axes[axis][1], face),
                           v_lookup8 (sphere->face_axes[axis][2], face) };

  return vector;
}

/* Returns the point whose unit vector is in_frame in the axes of face. Its
 * gradients are those of in_frame.x and in_frame.y; *z_gradient is that of
 * in_frame.z.
 */
SHARPE_INLINE SharpeSpherePoint
sharpe_locate_on_face (SHARPE_CONST SharpeSphere *sphere, vint face,
                       SharpeVector3 in_frame, SharpeVector2 *z_gradient)
{
  SharpeVector3 right = sharpe_get_face_axis (sphere, 0, face);
  SharpeVector3 down = sharpe_get_face_axis (sphere, 1, face);
  SharpeVector3 outward = sharpe_get_face_axis (sphere, 2, face);
  SharpeVector3 zero = { 0 };
  SharpeSpherePoint point = {
    .direction = sharpe_fma3 (
        right, in_frame.x,
        sharpe_fma3 (down, in_frame.y, sharpe_fma3 (outward, in_frame.z, zero)))
  };
  /* The offset gives the poles a longitude. */
  SharpeVector2 equatorial = { point.direction.x + 1e-12F, point.direction.y };
  vfloat cos_latitude
      = v_sqrt (v_max (sharpe_dot2 (equatorial, equatorial), 1e-30F));
  SharpeVector2 longitude
      = { equatorial.x / cos_latitude, equatorial.y / cos_latitude };

  point.tangents = sharpe_get_compass_tangents (longitude, cos_latitude,
                                                point.direction.z);
  point.x_gradient = sharpe_project_on_tangents (&point.tangents, right);
  point.y_gradient = sharpe_project_on_tangents (&point.tangents, down);
  *z_gradient = sharpe_project_on_tangents (&point.tangents, outward);
  return point;
}

/* Returns the gradient of scale * u / w, from those of u and w. ratio is u / w,
 * and scale includes 1 / w. */
SHARPE_INLINE SharpeVector2
sharpe_differentiate_ratio (SharpeVector2 u_gradient, SharpeVector2 w_gradient,
                            vfloat ratio, vfloat scale)
{
  SharpeVector2 gradient
      = { v_fma (w_gradient.x, -ratio, u_gradient.x) * scale,
          v_fma (w_gradient.y, -ratio, u_gradient.y) * scale };

  return gradient;
}

SHARPE_INLINE SharpeSpherePoint
sharpe_project_cube (SHARPE_CONST SharpeSphere *sphere, SharpeVector2 position,
                     int sample_spacing)
{
  float face_width = (float)sphere->size[0] / SHARPE_CUBE_FACES;
  float face_height = (float)sphere->size[1];
  /* Lanes can lie beyond the row's end, which wraps. */
  position.x = v_fma (v_floor (position.x / (float)sphere->size[0]),
                      -(float)sphere->size[0], position.x);

  vfloat face = v_clamp (v_floor (position.x / face_width), 0.0F,
                         SHARPE_CUBE_FACES - 1.0F);
  vfloat x = v_fma (face, -face_width, position.x);
  vfloat s = v_fma (x, 2.0F / face_width, -1.0F);
  vfloat t = v_fma (position.y, 2.0F / face_height, -1.0F);
  vfloat length = v_sqrt (v_fma (s, s, v_fma (t, t, 1.0F)));
  vfloat inverse_length = 1.0F / length;
  SharpeVector3 in_frame
      = { s * inverse_length, t * inverse_length, inverse_length };
  SharpeVector2 z_gradient;
  SharpeSpherePoint point
      = sharpe_locate_on_face (sphere, v_to_int (face), in_frame, &z_gradient);

  point.x_gradient = sharpe_differentiate_ratio (
      point.x_gradient, z_gradient, s,
      length * (0.5F * face_width / sphere->radius));
  point.y_gradient = sharpe_differentiate_ratio (
      point.y_gradient, z_gradient, t,
      length * (0.5F * face_height / sphere->radius));
  point.is_face_start = x < (float)sample_spacing;
  point.is_face_end = x >= face_width - (float)sample_spacing;
  point.coverage = v_splat (1.0F);
  return point;
}

/* Returns a position's offset from a globe's center, in radii. */
SHARPE_INLINE SharpeVector2
sharpe_get_globe_offset (SHARPE_CONST SharpeSphere *sphere,
                         SharpeVector2 position)
{
  SharpeVector2 offset
      = { (position.x - 0.5F * (float)sphere->size[0]) / sphere->radius,
          (position.y - 0.5F * (float)sphere->size[1]) / sphere->radius };

  return offset;
}

/* An orthographic view. Positions outside the disc map to its rim. */
SHARPE_INLINE SharpeSpherePoint
sharpe_project_globe (SHARPE_CONST SharpeSphere *sphere, SharpeVector2 position,
                      int sample_spacing)
{
  SharpeVector2 offset = sharpe_get_globe_offset (sphere, position);
  vfloat distance_squared = sharpe_dot2 (offset, offset);
  vfloat distance = v_sqrt (distance_squared);
  vfloat scale = 1.0F / v_max (distance, 1.0F);
  SharpeVector3 in_frame = { offset.x * scale, offset.y * scale,
                             v_sqrt (v_max (1.0F - distance_squared, 0.0F)) };
  SharpeVector2 z_gradient;
  SharpeSpherePoint point
      = sharpe_locate_on_face (sphere, v_splat_int (0), in_frame, &z_gradient);

  point.coverage = v_saturate (
      v_fma (1.0F - distance, sphere->radius / (float)sample_spacing, 0.5F));
  return point;
}

/* Returns the center, in pixels, of each lane's sample. */
SHARPE_INLINE SharpeVector2
sharpe_get_sample_center (SHARPE_CONST SharpeSphere *sphere, SharpePixel pixel,
                          int lane_step)
{
  SharpeVector2 position
      = { sharpe_get_lane_pixels (pixel.x, lane_step) + sphere->pixel_center[0],
          sharpe_get_lane_pixels (pixel.y, 0) + sphere->pixel_center[1] };

  return position;
}

/* Projects the samples from pixel on, in a world that is a sphere. */
SHARPE_INLINE SharpeSpherePoint
sharpe_project_pixel (SHARPE_CONST SharpeView *view, SharpePixel pixel,
                      int sample_spacing)
{
  SHARPE_CONST SharpeSphere *sphere = &view->sphere;
  SharpeVector2 position
      = sharpe_get_sample_center (sphere, pixel, sample_spacing);

  if (view->projection == SHARPE_PROJECTION_EQUIRECTANGULAR)
    return sharpe_project_equirectangular (
        sphere, position, sharpe_is_pole_row (view, pixel.y, sample_spacing));
  if (view->projection == SHARPE_PROJECTION_CUBE)
    return sharpe_project_cube (sphere, position, sample_spacing);
  return sharpe_project_globe (sphere, position, sample_spacing);
}
