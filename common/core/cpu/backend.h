/* The CPU back ends: one function table per instruction set.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/plan.h"

/* Computes the map that shading describes from planes, in the order of their
 * SharpePlaneLayout. All planes have the size and stride of the first, and its
 * apron is at least shading->apron. Writes shading->channels floats per pixel;
 * stride is in floats. */
typedef void SharpeShadeFunc (const SharpeShadingParams *shading,
                              const SharpePlane planes[SHARPE_MAX_PLANES],
                              float *pixels, size_t stride);

typedef struct
{
  const char *name;
  bool has_fma; /* whether v_fma rounds once */
  SharpeRenderFunc *render;
  SharpeShadeFunc *shade;
  const struct SharpeErosionFunctions *erosion;
  const struct SharpeTerrainFunctions *terrain;
  const struct SharpeMaterialFunctions *material;
} SharpeBackend;

/* Returns the back ends that this CPU can run, fastest first, and nullptr for
 * an index past the last. */
const SharpeBackend *sharpe_get_backend (int index);

/* Returns nullptr if this CPU can run no back end of that name. */
const SharpeBackend *sharpe_find_backend (const char *name);
