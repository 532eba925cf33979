/* A noise field as plain data, prepared on the host for any back end.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "enums.h"
#include "kernel/simd/lanes.h"

/* Members have fixed widths and padding is explicit, so that the host and the
 * device agree on the layout. */

/* Twice the maximum of the octaves property: a drifting loop crossfades two
 * layers per octave. */
#define SHARPE_MAX_OCTAVES 40
#define SHARPE_MAX_GULLY_OCTAVES 10
#define SHARPE_DISTORTION_OCTAVES 3

/* The domain warp of the distortion property in two layers, and of erosion. */
#define SHARPE_MAX_WARP_OCTAVES                                                \
  (2 * SHARPE_DISTORTION_OCTAVES + SHARPE_MAX_GULLY_OCTAVES)

/* In cells: bounds the five nearest feature points under every metric. */
#define SHARPE_MAX_SEARCH_RADIUS 10
#define SHARPE_MAX_SLICES (2 * SHARPE_MAX_SEARCH_RADIUS + 1)

#define SHARPE_FAST32_PERIOD 69

/* One lattice coordinate as an affine function of the pixel, in 32.32 fixed
 * point. The sums are exact, so a pixel's position does not depend on the
 * rendered rectangle, and is as precise at 10^9 px as at 0. */
typedef struct
{
  uint64_t origin;
  uint64_t per_x;
  uint64_t per_y;
  float per_displacement[2]; /* per cell of displacement along x and y */
  int32_t period;            /* in cells; 0 for none */
  float inverse_period;
  uint32_t salt;
  uint32_t padding;
} SharpeAxis;

/* The lattice points that share a z. An image lies in one plane, so the host
 * precomputes all that depends on z alone. */
typedef struct
{
  /* One per random number: an odd multiplier for the modern hash, the bits of
   * a reciprocal for FAST32. */
  uint32_t key[3];
  float dz; /* from the slice to the image plane, in cells */
} SharpeZSlice;

typedef struct
{
  SharpeAxis axis[3];
  SharpeZSlice z_slice[SHARPE_MAX_SLICES]; /* nearest first */
  SharpeZSlice z_invariant_keys;

  /* The modern hash's gradients: x, y and z in the lattice's frame. */
  float gradient[3][8];

  float cells_per_x[2]; /* the lattice's x and y per pixel to the right */
  float cells_per_y[2]; /* and per pixel down */
  float cells_per_z;
  float frequency; /* lacunarity ^ octave */

  float weight;          /* persistence ^ octave */
  float fade;            /* in [0, 1]; scales the octave's term */
  float mean_offset;     /* the mean that replaces the faded part of the term */
  float gradient_weight; /* in the gradient that orients the gullies */
  float ridge_weight;    /* in the ridge value */

  /* Cells per unit of edge distance: along x, along y, and their maximum. */
  float cells_per_edge[3];
  float max_edge; /* one cell, in units of edge distance */

  /* Carrier wavelengths per cell along x and y, for a basis with a carrier. */
  float waves_per_cell[2];
  float padding;
} SharpeOctave;

typedef struct
{
  SharpeCellVariant cells;
  SharpeMetric metric;
  float jitter;     /* in [0, 1] */
  float smoothness; /* in [0, 1] */
} SharpeCellularParams;

/* The distribution of the carrier's direction, in turns counterclockwise. */
typedef struct
{
  float orientation; /* the center of the interval */
  float spread;      /* its width, in [0, 0.5] */
} SharpeGaborParams;

typedef struct
{
  SharpeFractal kind;
  float persistence;
  float ridge_warp;
  float gain0;
  float warp[2]; /* of the first octave, and of the others */
  float damp[2];
  float damp_scale;
  float mean; /* of an octave of weight 1 */
} SharpeFractalParams;

/* The meaning of the planes that a field fills. */
typedef enum SHARPE_INT32_ENUM
{
  SHARPE_LAYOUT_HEIGHT,       /* the sum of the octaves */
  SHARPE_LAYOUT_HEIGHT_RIDGE, /* the sum; -1 in valleys to 1 on ridges */
  SHARPE_LAYOUT_GRADIENT,     /* the sum's derivatives along x, y and z */
  SHARPE_LAYOUT_CELLS         /* cell value; neighbor's value; edge distance */
} SharpePlaneLayout;

#define SHARPE_MAX_PLANES 3

typedef struct
{
  SharpeOctave octave[SHARPE_MAX_OCTAVES];
  SharpeOctave gully[SHARPE_MAX_GULLY_OCTAVES];
  SharpeOctave warp[2][SHARPE_MAX_WARP_OCTAVES]; /* displace along x and y */
  int32_t octave_count;
  int32_t gully_count;
  int32_t warp_count;

  SharpeBasis basis;
  SharpeHash hash;
  SharpeFeature feature;
  SharpePlaneLayout layout;
  int32_t sample_spacing; /* 1 << mipmap level */
  SharpeFractalParams fractal;
  SharpeCellularParams cellular;
  SharpeGaborParams gabor;

  float start;             /* the sum before the first octave */
  float reflection_factor; /* see sharpe_simplex_reflect */

  /* A device's division is not exact enough to compute these. */
  float fast32_reciprocal[3][SHARPE_FAST32_PERIOD];
  float padding;
} SharpeField;
