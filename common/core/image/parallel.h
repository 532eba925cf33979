/* The interface through which the core uses its host's threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "arena.h"

/* Runs task number index. arena is the calling thread's scratch memory. */
typedef void SharpeTask (int index, SharpeArena arena, void *data);

/* Calls task once for each index in [0, task_count), on any threads and in any
 * order, and returns when all calls have. A result is independent of the thread
 * count if task_count is, and if tasks write to disjoint memory. Tasks must not
 * call it themselves. */
typedef void SharpeParallelFor (int task_count, SharpeTask *task, void *data);

typedef struct
{
  SharpeParallelFor *parallel_for;

  /* Receives the completed fraction, from 0 to 1, on the thread that started
   * the computation. May be nullptr. */
  void (*report_progress) (double fraction, void *progress_data);
  void *progress_data;
} SharpeExecutor;

static inline void
sharpe_report_progress (const SharpeExecutor *executor, double fraction)
{
  if (executor->report_progress != nullptr)
    executor->report_progress (fraction, executor->progress_data);
}
