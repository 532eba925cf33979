/* Rewrites a layer's stack of live filters so that it renders a given map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>

typedef struct
{
  const char *nick;  /* the value of the operations' "map" property */
  const char *label; /* marked with N_() */
  const char *file_suffix;
  int channel_count;
  bool is_color;        /* sRGB, as opposed to data */
  bool is_terrain_only; /* sharpe:shade is not added for it to a texture */
} SharpeMapInfo;

/* In layer order, from the bottom up. Ends with an empty row. */
extern const SharpeMapInfo sharpe_maps[];

/* Returns nullptr if nick is not in sharpe_maps. */
const SharpeMapInfo *sharpe_find_map (const char *nick);

/* Returns the rows of sharpe_maps that sharpe_select_map accepts for layer. */
GPtrArray *sharpe_list_available_maps (GimpLayer *layer);

/* Changes, deletes and appends filters, so layer should be a copy. */
void sharpe_select_map (GimpLayer *layer, const SharpeMapInfo *map);

/* Sets "encoding" to "auto" on the filters whose output is a layer's result,
 * so that its pixels follow the drawable's height format. */
void sharpe_reset_encodings (GimpLayer *layer);

/* If the stack of layer has a whole-map filter, returns a copy of layer in
 * which the heights are merged into pixels under a live sharpe:shade, so that
 * they are computed once for all maps. Otherwise returns layer. */
GimpLayer *sharpe_precompute_heights (GimpLayer *layer);

/* Whether the layer from sharpe_precompute_heights can render map. */
bool sharpe_is_derived_from_heights (const SharpeMapInfo *map);
