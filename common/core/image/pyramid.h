/* Resampling between the levels of an image pyramid, at any ratio.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "parallel.h"
#include "plane.h"

typedef enum
{
  /* A triangle: never overshoots. */
  SHARPE_FILTER_LINEAR,
  /* Catmull-Rom: interpolates with a continuous gradient. */
  SHARPE_FILTER_CUBIC,
  /* The cubic B-spline: blurs, and never overshoots. */
  SHARPE_FILTER_SPLINE
} SharpeFilter;

/* Sets destination to source, scaled so that the outer edges of their samples
 * coincide. An axis that shrinks widens the filter by its ratio. The planes
 * must not overlap; their aprons are neither read nor written. The result does
 * not depend on the thread count. Returns false if memory is exhausted. */
[[nodiscard]] bool sharpe_plane_resample (SharpePlane source,
                                          SharpePlane destination,
                                          SharpeFilter filter,
                                          SharpeEdgePolicy edges,
                                          const SharpeExecutor *executor);

/* Processes the rows [begin, end). */
typedef void SharpeRowTask (int begin, int end, SharpeArena arena, void *data);

/* Calls task in parallel for bands of rows that cover plane. The bands depend
 * on its size alone. */
void sharpe_plane_process_rows (SharpePlane plane, SharpeRowTask *task,
                                void *data, const SharpeExecutor *executor);
