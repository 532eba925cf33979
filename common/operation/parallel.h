/* Runs the core's tasks on GEGL's threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/parallel.h"

/* Returns the calling thread's arena, which lives as long as the thread. Every
 * call returns the same memory, so only the outermost caller may use it. */
SharpeArena sharpe_get_thread_arena (void);

SharpeParallelFor sharpe_parallel_for;
