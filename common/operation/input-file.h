/* Finds out whether GEGL's loaders have read their files correctly.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

#include "io/tiff-file.h"

/* Returns nullptr if the TIFF module is not installed. */
const SharpeTiffReader *sharpe_get_tiff_reader (void);

/* Fails, with the file's name and the cause, if a file that node depends on is
 * missing, damaged or misread. */
[[nodiscard]] bool sharpe_check_input_files (GeglNode *node, GError **error);

/* Returns the format in which node stores its pixels, or nullptr if that is
 * unknown or node is nullptr. For gegl:magick-load it is not that of the pad.
 */
const Babl *sharpe_get_stored_format (GeglNode *node);

/* Fails with the name of loader's file, cause, and the command that loads the
 * file with sharpe:height-load. Returns false. */
bool sharpe_suggest_height_load (GeglNode *loader, const char *cause,
                                 GError **error);
