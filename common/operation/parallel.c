/* Runs the core's tasks on GEGL's threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "parallel.h"

#include <gegl.h>

typedef struct
{
  SharpeTask *task;
  void *data;
  int task_count;
  gint next_index;
} TaskQueue;

SharpeArena
sharpe_get_thread_arena (void)
{
  static GPrivate key = G_PRIVATE_INIT (g_free);
  void *memory = g_private_get (&key);

  if (memory == nullptr)
    {
      memory = g_malloc (SHARPE_ARENA_CAPACITY);
      g_private_set (&key, memory);
    }
  return sharpe_arena_init (memory);
}

static void
run_worker (int, int, gpointer data)
{
  TaskQueue *queue = data;
  SharpeArena arena = sharpe_get_thread_arena ();
  int index = 0;

  while ((index = g_atomic_int_add (&queue->next_index, 1)) < queue->task_count)
    queue->task (index, arena, queue->data);
}

void
sharpe_parallel_for (int task_count, SharpeTask *task, void *data)
{
  if (task_count > 0)
    gegl_parallel_distribute (task_count, run_worker,
                              &(TaskQueue){ task, data, task_count, 0 });
}
