/* Parses the color-stops property.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>

#include "core/generator/map-params.h"

/* Parses text such as "0 #012, 40% orange, white": stops separated by commas,
 * each a color with an optional position. Blank text has no stops. More than
 * SHARPE_MAX_COLOR_STOPS are resampled to that many. On failure *stops is empty
 * and the error's message names the stop. */
[[nodiscard]] bool sharpe_parse_color_stops (const char *text,
                                             SharpeColorStops *stops,
                                             GError **error);
