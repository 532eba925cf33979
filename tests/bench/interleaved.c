/* Times renders side by side.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "interleaved.h"

#include <math.h>

#include "peer.h"
#include "image.h"

constexpr int ROUND_COUNT = 6;

static void
blit_node (GeglNode *node, GeglBuffer *buffer, const Entry *entry,
           int iteration)
{
  /* Small images move, so that branch predictors cannot learn them. */
  int shift = entry->width < 1024 ? iteration % 64 * 128 : 0;

  gegl_buffer_set_extent (buffer,
                          &AREA (shift, shift, entry->width, entry->height));
  gegl_node_blit_buffer (node, buffer, nullptr, 0, GEGL_ABYSS_NONE);
}

/* Writes every sample of a buffer of one float channel. */
static void
fill_buffer (GeglBuffer *buffer, const Entry *entry, int iteration)
{
  gegl_buffer_set_extent (buffer, &AREA (0, 0, entry->width, entry->height));

  GeglBufferIterator *iterator = gegl_buffer_iterator_new (
      buffer, nullptr, 0, nullptr, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 1);

  while (gegl_buffer_iterator_next (iterator))
    memset (iterator->items[0].data, iteration % 64,
            iterator->length * sizeof (float));
}

/* Takes the steps of gegl_node_blit_buffer: fills a new buffer, and shares its
 * tiles with buffer. */
static void
fill_new_tiles (GeglBuffer *buffer, const Entry *entry, int iteration)
{
  g_autoptr (GeglBuffer) result
      = gegl_buffer_new (nullptr, gegl_buffer_get_format (buffer));

  fill_buffer (result, entry, iteration);
  gegl_buffer_set_extent (buffer, gegl_buffer_get_extent (result));
  gegl_buffer_copy (result, nullptr, GEGL_ABYSS_NONE, buffer, nullptr);
}

/* Returns seconds per image. Iterations are timed in batches of at least a
 * millisecond, which the clock can resolve. */
static double
measure_best_time (const Entry *entry, double seconds)
{
  g_autoptr (GeglNode) node = create_node (nullptr, entry->operation_spec);
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (nullptr, get_output_format (node));
  bool is_peer
      = entry->runner == RUNNER_PEER_3D || entry->runner == RUNNER_PEER_2D;
  g_autoptr (Peer) peer = !is_peer
                              ? nullptr
                              : peer_new (node, entry->runner == RUNNER_PEER_3D,
                                          entry->width, entry->height);
  gint64 end = g_get_monotonic_time () + (gint64)(seconds * 1e6);
  double best = INFINITY;
  gint64 now = 0;

  if (is_peer && peer == nullptr)
    return NAN;
  g_object_set (gegl_config (), "threads", entry->threads, nullptr);
  for (int iteration = 0; iteration < 2 || now < end;)
    {
      gint64 start = g_get_monotonic_time ();
      int first = iteration;

      for (now = start; now - start < 1000; now = g_get_monotonic_time ())
        if (peer != nullptr)
          peer_render (peer, entry->threads, iteration++);
        else if (entry->runner == RUNNER_FILL)
          fill_buffer (buffer, entry, iteration++);
        else if (entry->runner == RUNNER_FILL_NEW)
          fill_new_tiles (buffer, entry, iteration++);
        else
          blit_node (node, buffer, entry, iteration++);
      best = fmin (best, (double)(now - start) * 1e-6 / (iteration - first));
      if (best > 4 * seconds && best > 0.5)
        break;
    }
  return best;
}

void
run_interleaved_benchmark (Entry *entries, int count, double seconds)
{
  for (int n = 0; n < count; n++)
    entries[n].speed = NAN;
  for (int round = 0; round < ROUND_COUNT; round++)
    for (Entry *entry = entries; entry < entries + count; entry++)
      /* Two rounds are enough for an image that outlasts its time. */
      if (entry->operation_spec != nullptr
          && (round < 2
              || 1e-6 * entry->width * entry->height / entry->speed
                     < seconds / 2))
        entry->speed
            = fmax (entry->speed,
                    1e-6 * entry->width * entry->height
                        / measure_best_time (entry, seconds / ROUND_COUNT));
}

void
print_cell (const char *format, double number)
{
  if (!isnan (number))
    g_print (format, number);
  g_print (" | ");
}
