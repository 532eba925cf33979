/* The base class of filters whose every pixel depends on the whole height map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/cpu/backend.h"
#include "core/image/parallel.h"
#include "formats.h"
#include "operation.h"
#include "tiles.h"

/* The largest input: its longer side, and its pixel count. */
constexpr int SHARPE_FILTER_MAX_SIDE = 32768;
constexpr gint64 SHARPE_FILTER_MAX_PIXELS = 16385 * 16385;

typedef struct
{
  const void *params;

  /* The input's heights, all finite, with an uninitialized apron. The filter
   * may overwrite them. Fully transparent and NaN pixels are 0. */
  SharpePlane heights;

  bool is_8_bit; /* the input has 8 bits for each channel */

  /* What the filter stored here in an earlier run on identical heights, or
   * nullptr. The filter checks which params its contents depend on. */
  void **cache;

  const SharpeBackend *backend;
  SharpeExecutor executor;

  /* The whole output, for sharpe_fill_tiles. Its area's top left pixel is
   * sample (0, 0) of heights. */
  SharpeRequest request;
} SharpeFilterContext;

typedef struct
{
  SharpeOperationInfo operation;
  int apron; /* of the heights */

  SharpeOutputSpec (*describe) (const void *params);

  /* Returns false if memory is exhausted. One call runs at a time. */
  bool (*process) (const SharpeFilterContext *context);

  GDestroyNotify free_cache; /* optional */
} SharpeFilterInfo;

void sharpe_filter_register (GTypeModule *module, const SharpeFilterInfo *info);
