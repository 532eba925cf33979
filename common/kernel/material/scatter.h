/* Scattered ellipsoids and polyhedra.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A lattice cell holds at most one shape, which lies inside it, so there is no
 * neighbor search. Shapes overlap where several lattices are layered. */

#pragma once

#include "kernel/noise/hash.h"

#define SHARPE_FACET_COUNT 5

/* Lengths are in lattice cells. */
typedef struct
{
  float density;    /* the fraction of cells that hold a shape */
  float min_radius; /* of the major axis; the maximum is 0.5 */
  float elongation; /* the mean ratio of the major to the minor axis */
  float axis[2];    /* added to a random major axis of about unit length */
  float angularity; /* 0 for ellipsoids, 1 for polyhedra */
  float elevation;  /* the maximum random height added to a shape */
} SharpeScatterParams;

typedef struct
{
  SharpeVector2 center;
  SharpeVector2 axis; /* the major axis, of length 1 / radius */
  vfloat elongation;
  vfloat radius;
  vuint hash;
} SharpeShape;

/* All members are 0 where there is no shape. */
typedef struct
{
  vfloat height;
  vfloat value;   /* the shape's random number in [0, 1] */
  vfloat profile; /* 0 on the outline, up to 1 at the center */
} SharpeScatterSample;

/* Returns random number index, in [-1, 1], of a cell's hash. */
SHARPE_INLINE vfloat
sharpe_draw_signed (vuint hash, uint32_t index)
{
  uint32_t key = (index + 1U) * 0x9e3779b9U;

  key = (key ^ (key >> 15)) * 0x846ca68bU;
  return sharpe_hash_uniform (hash, v_splat_uint (key | 1U), 2.0F,
                              v_splat (0.0F), SHARPE_HASH_MODERN);
}

SHARPE_INLINE vuint
sharpe_hash_shape (SHARPE_CONST SharpeOctave *octave,
                   SharpeLatticePosition position)
{
  return sharpe_scramble (sharpe_hash_cell_xy (
      octave, position.x.cell, position.y.cell, SHARPE_HASH_MODERN));
}

/* The shape of an empty cell lies outside it. */
SHARPE_INLINE SharpeShape
sharpe_generate_shape (SharpeScatterParams params, vuint hash)
{
  vmask is_present = v_abs (sharpe_draw_signed (hash, 0)) < params.density;
  vfloat size = sharpe_draw_signed (hash, 1);
  vfloat radius = v_mix (params.min_radius, 0.5F, size * size);
  SharpeVector2 axis = { sharpe_draw_signed (hash, 2) + params.axis[0],
                         sharpe_draw_signed (hash, 3) + params.axis[1] };
  vfloat scale = 1.0F / (radius * v_sqrt (sharpe_dot2 (axis, axis)) + 1e-20F);
  SharpeShape shape = {
    { v_fma (sharpe_draw_signed (hash, 4), 0.5F - radius, 0.5F),
      v_fma (sharpe_draw_signed (hash, 5), 0.5F - radius,
             v_select (is_present, 0.5F, 4.0F)) },
    { axis.x * scale, axis.y * scale },
    v_fma (v_fma (sharpe_draw_signed (hash, 6), 0.6F, 1.0F),
           params.elongation - 1.0F, 1.0F),
    radius,
    hash,
  };

  return shape;
}

/* Maps a position in the cell to one in which shape is the unit disc. */
SHARPE_INLINE SharpeVector2
sharpe_locate_in_shape (const SharpeShape *shape, SharpeVector2 fraction)
{
  SharpeVector2 offset
      = { fraction.x - shape->center.x, fraction.y - shape->center.y };
  SharpeVector2 point
      = { sharpe_dot2 (offset, shape->axis),
          v_fma (offset.x, shape->axis.y, -offset.y * shape->axis.x)
              * shape->elongation };

  return point;
}

/* Returns the height at point of a random polyhedron that cuts the unit
 * hemisphere. It is negative outside the polyhedron's outline. */
SHARPE_INLINE vfloat
sharpe_sample_facets (vuint hash, SharpeVector2 point)
{
  const float normal[SHARPE_FACET_COUNT][2] = { { 1.0F, 0.1F },
                                                { 0.3F, 0.95F },
                                                { -0.85F, 0.55F },
                                                { -0.75F, -0.65F },
                                                { 0.35F, -0.93F } };
  vfloat height = v_fma (point.x, 0.3F * sharpe_draw_signed (hash, 9),
                         v_fma (point.y, 0.25F, 0.7F));

  SHARPE_UNROLL
  for (int n = 0; n < SHARPE_FACET_COUNT; n++)
    {
      vfloat random = sharpe_draw_signed (hash, 10 + n);
      vfloat distance = v_fma (random, 0.2F, 0.75F)
                        - v_fma (point.x, normal[n][0], point.y * normal[n][1]);

      height = v_min (height, distance * v_fma (random, -0.6F, 1.9F));
    }
  return height;
}

/* hash and radius are a shape's, and point is the result of
 * sharpe_locate_in_shape. */
SHARPE_INLINE SharpeScatterSample
sharpe_sample_shape (SharpeScatterParams params, vuint hash, vfloat radius,
                     SharpeVector2 point)
{
  /* A hemisphere, with a finite slope at its outline. */
  vfloat parabola = v_max (1.0F - sharpe_dot2 (point, point), 0.0F);
  vfloat profile
      = v_max (v_fma (v_sqrt (parabola + 0.04F), 1.22F, -0.245F), 0.0F);
  vfloat elevation = v_abs (sharpe_draw_signed (hash, 7)) * params.elevation;

  if (params.angularity > 0.0F)
    profile = v_clamp (sharpe_sample_facets (hash, point)
                           + (1.0F - params.angularity),
                       0.0F, profile);

  SharpeScatterSample sample = {
    v_fma (profile, radius, elevation * v_smoothstep (profile * 2.5F)),
    v_abs (sharpe_draw_signed (hash, 8)),
    profile,
  };

  return sample;
}
