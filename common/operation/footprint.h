/* Which part of its input another operation needs for a part of its output.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

typedef struct
{
  GeglRectangle region; /* empty if any extent will do */

  /* The operation skips, or never finishes, an infinite input. */
  bool depends_on_extent;
} SharpeFootprint;

/* Returns what node needs on pad for output. It takes none of the locks of
 * node's graph, so it is safe while that graph is being prepared. */
SharpeFootprint sharpe_get_footprint (GeglNode *node, const char *pad,
                                      GeglRectangle output);

/* Maps *rect from node's output to its input, without a sampler's margin.
 * Returns false if node is a transform other than a translation or scaling by a
 * ratio. */
[[nodiscard]] bool sharpe_invert_transform (GeglNode *node,
                                            GeglRectangle *rect);

/* Returns the pixels that the region touches, within the infinite plane. */
GeglRectangle sharpe_enclose_region (double left, double top, double right,
                                     double bottom);

/* Returns the bounds of the pixels of a gray buffer that are not 0. */
GeglRectangle sharpe_find_nonzero_bounds (GeglBuffer *buffer);
