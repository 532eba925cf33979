/* The edge policy that a filter's tileable and projection properties select.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/plane.h"
#include "kernel/projection/enums.h"

/* Edges that join no other get open_edge. */
static inline SharpeEdgePolicy
sharpe_select_edges (SharpeProjection projection, bool tileable,
                     SharpeTileAxes tile_axes, SharpeEdge open_edge)
{
  if (projection == SHARPE_PROJECTION_EQUIRECTANGULAR)
    return (SharpeEdgePolicy){ SHARPE_EDGE_WRAP, SHARPE_EDGE_POLE };
  return (SharpeEdgePolicy){ tileable && sharpe_tile_axes_include (tile_axes, 0)
                                 ? SHARPE_EDGE_WRAP
                                 : open_edge,
                             tileable && sharpe_tile_axes_include (tile_axes, 1)
                                 ? SHARPE_EDGE_WRAP
                                 : open_edge };
}
