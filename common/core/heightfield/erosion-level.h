/* The state of the erosion simulation at one resolution.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* The simulation relaxes the elevation z towards the steady state of the stream
 * power law (Braun and Willett 2013), an eikonal equation:
 *
 *   |grad z| = steepness * (drainage area + base_area)^-concavity,
 *
 * softly limited to max_slope. It runs from coarse to fine, doubling the
 * resolution from level to level (Tzathas, Gailleton, Steer and Cordonnier
 * 2024; Schott et al. 2024).
 *
 * Slopes are elevations per side of a square with the map's area. Drainage
 * areas are in units of 1024 cells of level 0, so the valley size scales them.
 */

#pragma once

#include <stdint.h>
#include <string.h>

#include "core/image/plane.h"

/* The physical constants of a look, after the controls are applied. */
typedef struct
{
  float concavity;
  float max_slope;      /* of a hillside */
  float hillslope_area; /* the drainage area at which channels begin */
  float rill_depth;     /* the concavity of max_slope, on the smallest areas */
  float diffusion;      /* soil creep per step, 0 to 0.5 */

  /* In octaves of steepness. */
  float rock_contrast;  /* per unit of the hardness noise */
  float roughness;      /* of single cells */
  float crest_contrast; /* of crests over the mean slope */
  float fault_weakness;

  /* Relative amounts; 0 gives none. */
  float plain_width;
  float fan_volume;
  float scree_volume;

  float planation; /* the fraction of their prominence that crests lose */
  float planation_radius; /* over which that is measured, in cells of level 0 */
  float strata;           /* the contrast of cliffs and benches, 0 to 1 */
} SharpeErosionModel;

/* Drainage areas are divided by this before they are raised to a power. */
constexpr float SHARPE_REFERENCE_AREA = 1e-4F;

/* The slope of the largest rivers. */
constexpr float SHARPE_MIN_SLOPE = 0.04F;

/* The least elevation of land. Cells at or below 0 are sea, and stay fixed. */
constexpr float SHARPE_MIN_LAND_ELEVATION = 1e-6F;

constexpr int SHARPE_EROSION_APRON = 2;
constexpr int SHARPE_DETAIL_PLANE_COUNT = 8;
constexpr int SHARPE_SHAPING_PLANE_COUNT = 16;

typedef struct
{
  /* All planes have the same size and stride. */
  union
  {
    SharpePlane planes[SHARPE_SHAPING_PLANE_COUNT];
    struct
    {
      SharpePlane elevation;
      SharpePlane area; /* by multiple flow directions; one cell per step */
      SharpePlane steepness;
      SharpePlane max_slope;
      SharpePlane base_area; /* hillslope_area, plus that of routed rivers */
      SharpePlane cover;     /* 0 to 1: sediment, which shields the bedrock */
      SharpePlane scratch[2];

      /* Only at shaping levels, which follow the input. The detail levels
       * after them refine the planes above. */
      SharpePlane target;         /* the input's elevation */
      SharpePlane resistance;     /* steepness, before the feedback */
      SharpePlane hillslope_area; /* varies around the model's */
      SharpePlane flood_plain;    /* 0 to 1 */
      SharpePlane hardness;       /* noise, with every octave so far */
      SharpePlane smoothness;     /* noise, with one low octave */
      SharpePlane coast_shift[2]; /* x and y, in cells */
    };
  };

  const SharpeErosionModel *model;
  SharpeEdgePolicy edges;
  SharpeRect interior; /* the input; beyond its open edges lies a margin */
  int index;
  int tier; /* 0 up to about 32 x 32 cells, plus 1 for each doubling */
  uint32_t seed;
  float cell_size; /* in sides of the map */
  float cell_area;
} SharpeErosionLevel;

/* The bits of 1.0F. Around it, a float's bits approximate 2^23 * log2. */
constexpr int32_t SHARPE_ONE_BITS = 0x3f800000;

/* Returns base^exponent within 10%, for a positive base. Unlike powf, it rounds
 * alike everywhere, and the simulation amplifies any difference. */
static inline float
sharpe_approximate_power (float base, float exponent)
{
  int32_t bits;

  memcpy (&bits, &base, sizeof bits);
  bits
      = (int32_t)((float)(bits - SHARPE_ONE_BITS) * exponent) + SHARPE_ONE_BITS;
  memcpy (&base, &bits, sizeof base);
  return base;
}
