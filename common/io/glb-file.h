/* Writes a terrain mesh as binary glTF 2.0.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>

#include "core/heightfield/mesh.h"

/* In the file, one unit is one pixel. +Y is up, +X is to the right and +Z down
 * the image, and the image's center is above the origin. */
typedef struct
{
  SharpeHeightGrid grid;
  SharpeMesh mesh;
  float depth;     /* the Y of height 65535 */
  GBytes *texture; /* a PNG file of the grid's size, or nullptr */
} SharpeTerrainModel;

[[nodiscard]] bool sharpe_glb_write (const SharpeTerrainModel *model,
                                     const char *path, GError **error);
