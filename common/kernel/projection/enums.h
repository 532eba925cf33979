/* How an image covers its world. Files store these numbers: only append.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "kernel/noise/enums.h"

typedef enum SHARPE_INT32_ENUM
{
  SHARPE_TILE_AXES_BOTH,
  SHARPE_TILE_AXES_X,
  SHARPE_TILE_AXES_Y
} SharpeTileAxes;

typedef enum SHARPE_INT32_ENUM
{
  SHARPE_PROJECTION_PLANE,
  SHARPE_PROJECTION_EQUIRECTANGULAR,
  SHARPE_PROJECTION_CUBE,
  SHARPE_PROJECTION_GLOBE
} SharpeProjection;
