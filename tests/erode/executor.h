/* An executor for testing the core without threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/image/parallel.h"

/* Runs the tasks in reverse, which exposes any that rely on their order. */
static inline void
run_serially (int task_count, SharpeTask *task, void *data)
{
  static char scratch[SHARPE_ARENA_CAPACITY];

  for (int index = task_count - 1; index >= 0; index--)
    task (index, sharpe_arena_init (scratch), data);
}

static const SharpeExecutor serial_executor = { .parallel_for = run_serially };
