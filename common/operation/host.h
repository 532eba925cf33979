/* Workarounds for GEGL, the gegl command and GIMP: every walk of the graph, and
 * every test of the program's name.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl-plugin.h>

/* The largest image for one of GEGL's savers, which hold all of it in memory or
 * in the swap file, has the area of a square of this side. */
constexpr int SHARPE_MAX_SAVED_SIDE = 65536;

/* The extent or world of a source that nothing else gives a size. */
constexpr GeglRectangle SHARPE_DEFAULT_EXTENT = { 0, 0, 1024, 1024 };

/* Filters shift and grow the infinite plane, so no exact test holds. */
static inline bool
sharpe_extent_is_finite (const GeglRectangle *extent)
{
  return !gegl_rectangle_is_empty (extent)
         && MAX (extent->width, extent->height) <= G_MAXINT / 4 * 3;
}

/* Nodes */

/* node may be nullptr. */
bool sharpe_is_operation (GeglNode *node, const char *operation_name);

bool sharpe_is_our_node (GeglNode *node);

/* Returns whether node is one of GEGL's loaders of image files. */
bool sharpe_is_file_loader (GeglNode *node);

/* Returns the gegl:load that contains node, or nullptr. */
GeglNode *sharpe_get_load_wrapper (GeglNode *node);

/* Errors */

/* Stores a copy of error in *destination, unless that holds one already. If
 * destination is nullptr, the gegl command exits and other programs log a
 * warning. */
void sharpe_report_error (const GError *error, GError **destination);

/* Returns whether operation is being prepared only because one of its
 * properties has changed. Others may be set next, so errors are premature. */
bool sharpe_is_setting_property (GeglOperation *operation);

typedef bool SharpeValidateFunc (GeglOperation *operation, GError **error);

/* Makes the gegl command call validate before it renders anything. */
void sharpe_validate_early (GeglOperation *operation,
                            SharpeValidateFunc *validate);

/* Upstream */

/* Returns node and all that it depends on, depth first, with the input pad
 * before the aux pads. Meta operations appear as the nodes inside them. */
[[nodiscard]] GPtrArray *sharpe_list_upstream_nodes (GeglNode *node);

/* Returns the node that stored the numbers which source hands on: a loader, a
 * buffer, a cast or an operation of this module. nullptr if there is none. */
GeglNode *sharpe_find_origin (GeglNode *source);

/* Returns the output format of the first node in the chain of input pads. */
const Babl *sharpe_get_first_format (GeglOperation *operation);

/* Returns the node whose pixels saver will get, or nullptr. */
GeglNode *sharpe_get_saver_source (GeglNode *saver, bool *is_linked);

/* Returns the extent of the input, empty if there is none. For prepare: a later
 * change of the result invalidates all of operation's output. */
GeglRectangle sharpe_track_input_extent (GeglOperation *operation);

/* Returns the layer or selection that a live filter in GIMP 3 applies to, and
 * elsewhere input_extent. */
GeglRectangle sharpe_get_layer_extent (GeglOperation *operation,
                                       GeglRectangle input_extent);

/* Downstream. These are for prepare: a later link, unlink or change downstream
 * that may alter the result invalidates all of operation's output. */

/* What the consumers need from a source without a size. */
typedef struct
{
  bool needs_finite_extent;
  GeglRectangle extent; /* empty if any finite extent will do */
  bool is_cropped;      /* extent only surrounds a window on the plane */
  GeglRectangle window; /* what a crop keeps; empty if none or ambiguous */
} SharpeDemand;

SharpeDemand sharpe_get_demand (GeglOperation *operation);

/* For a source with a size. Returns extent, or reports an error and returns an
 * empty one if it would reach one of GEGL's savers and is beyond the limit. */
GeglRectangle sharpe_limit_extent (GeglOperation *operation,
                                   GeglRectangle extent);

/* Returns whether the savers downstream write linear numbers, or fallback if
 * there are none. */
bool sharpe_is_saved_as_linear (GeglOperation *operation, bool fallback);

/* Returns whether the only use of the output is a file of 16-bit integers. */
bool sharpe_is_saved_in_16_bits (GeglOperation *operation);

/* Returns the path of the nearest saver downstream, or nullptr. */
[[nodiscard]] char *sharpe_dup_output_path (GeglNode *node);

/* Until it is called with is_running false, the nodes upstream of saver adapt
 * to it alone. saver is one of this module's. */
void sharpe_set_saver_running (GeglNode *saver, bool is_running);

/* Starts to observe links. Call it before the program creates nodes. */
void sharpe_watch_nodes (void);
