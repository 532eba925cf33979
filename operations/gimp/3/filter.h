/* Access to a layer's live filters and their properties.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>

/* Returns the visible filters of layer, from the bottom up. */
GPtrArray *sharpe_list_filters (GimpLayer *layer);

/* Returns those among them that are Sharpe filters with the property
 * property_name. */
GPtrArray *sharpe_list_filters_with (GimpLayer *layer,
                                     const char *property_name);

/* Returns an interned string. */
const char *sharpe_filter_get_operation (GimpDrawableFilter *filter);

/* Returns the GEGL property, or nullptr unless filter is a Sharpe filter that
 * has it. */
GParamSpec *sharpe_filter_find_property (GimpDrawableFilter *filter,
                                         const char *name);

/* Returns a numeric property's value, or 0 if filter lacks it. */
double sharpe_filter_get_number (GimpDrawableFilter *filter, const char *name);

/* Returns an enum property's nick as an interned string. */
const char *sharpe_filter_get_nick (GimpDrawableFilter *filter,
                                    const char *name);

/* Sets properties like g_object_set, enums by their nicks, and commits them. */
[[gnu::sentinel]] void sharpe_filter_set (GimpDrawableFilter *filter,
                                          const char *first_name, ...);

/* Sends the filter's config to GIMP, and keeps its opacity and blend mode. */
void sharpe_filter_commit (GimpDrawableFilter *filter);

/* Whether the filter's output replaces its input, instead of blending. */
bool sharpe_filter_is_opaque (GimpDrawableFilter *filter);
void sharpe_filter_make_opaque (GimpDrawableFilter *filter);
