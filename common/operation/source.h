/* The base class of operations that compute each pixel from its position.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "formats.h"
#include "operation.h"
#include "tiles.h"

typedef struct
{
  SharpeOutputSpec output;
  int width; /* 0 takes it from the input, or else from height */
  int height;
  int aspect_ratio;  /* width over height where one is missing; 0 means 1 */
  int default_width; /* where nothing gives a size; 0 means 1024 */
  bool is_tileable;  /* so that a crop downstream sets the world */
} SharpeSourceSpec;

typedef struct
{
  SharpeOperationInfo operation;

  SharpeSourceSpec (*describe) (const void *params);

  /* Returns a g_atomic_rc_box. It is reused until
   * an argument changes. world is the finite rectangle that a seamless pattern
   * repeats at, and level the mipmap level. */
  void *(*create_plan) (const void *params, GeglRectangle world, int level);

  /* Frees what a plan holds. Optional. */
  GDestroyNotify clear_plan;

  /* Several threads may call it at once. */
  void (*render) (GeglOperation *operation, const void *plan,
                  const SharpeRequest *request);
} SharpeSourceInfo;

void sharpe_source_register (GTypeModule *module, const SharpeSourceInfo *info);
