/* Scales a layer together with the sizes in its live filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>

/* layer is from sharpe_extract_layer. Afterwards it shows the same image at
 * width x height pixels. Fails if a filter is limited to a selection. */
bool sharpe_rescale_layer (GimpLayer *layer, int width, int height,
                           GError **error);
