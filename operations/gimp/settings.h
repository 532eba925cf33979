/* An operation's property values as text: "name=value ...", with shell quoting.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

/* Returns the properties of operation that affect its output, in dialog order.
 */
GPtrArray *sharpe_list_render_settings (const char *operation);

/* These four return locale-independent text, which the caller frees. srgba is
 * non-linear sRGB with straight alpha. */
char *sharpe_format_number (double number);
char *sharpe_format_color (const double srgba[static 4]);
char *sharpe_format_value (GParamSpec *spec, const GValue *value);
char *sharpe_format_valid_values (GParamSpec *spec);

/* Sets the property spec of node. Fails, with the valid values in the message,
 * if text is malformed or out of range. */
bool sharpe_set_property_from_text (GeglNode *node, GParamSpec *spec,
                                    const char *text, GError **error);

char *sharpe_format_settings (GeglNode *node);

/* Properties that text omits keep their values. text may be nullptr. */
bool sharpe_parse_settings (GeglNode *node, const char *text, GError **error);

/* Sets every render setting of node to its default. */
void sharpe_reset_settings (GeglNode *node);
