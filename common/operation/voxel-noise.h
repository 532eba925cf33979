/* The value noise of a MagicaVoxel terrain shader, at whole pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>

/* Reference-counted with g_atomic_rc_box, and safe to share between threads. */
typedef struct SharpeVoxelNoise SharpeVoxelNoise;

SharpeVoxelNoise *sharpe_voxel_noise_new (gint32 multiplier);

gint32 sharpe_voxel_noise_get_multiplier (const SharpeVoxelNoise *noise);

/* Fills values with the noise at (x, y), (x + step, y) and so on. */
void sharpe_voxel_noise_get_row (SharpeVoxelNoise *noise, gint64 x, gint64 y,
                                 int step, float *values, int count);
