/* Caches the measured statistics of noise distributions.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "statistics-cache.h"

#include <glib.h>

#include "core/cpu/backend.h"
#include "core/generator/normalization.h"
#include "parallel.h"

static constexpr int CAPACITY = 16;

typedef struct
{
  unsigned char key[sizeof (SharpeDistributionParams)];
  SharpeNoiseStatistics statistics;
} CacheEntry;

SharpeNoiseStatistics
sharpe_get_statistics (const SharpeDistributionParams *distribution)
{
  static GMutex lock;
  static CacheEntry entries[CAPACITY];
  static int newest_index;
  [[maybe_unused]] g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  CacheEntry entry;

  /* Equal numbers with different bits only cost a second measurement. */
  memcpy (entry.key, distribution, sizeof entry.key);
  for (int n = 0; n < CAPACITY; n++)
    if (memcmp (entries[n].key, entry.key, sizeof entry.key) == 0)
      return entries[n].statistics;

  entry.statistics = sharpe_measure_statistics (
      distribution, sharpe_get_backend (0)->render, sharpe_get_thread_arena ());
  newest_index = (newest_index + 1) % CAPACITY;
  entries[newest_index] = entry;
  return entry.statistics;
}
