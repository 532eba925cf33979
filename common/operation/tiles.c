/* Fills a buffer tile by tile, on GEGL's threads.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "tiles.h"

#include "parallel.h"
#include "core/image/index.h"

/* Less work than this, in nanoseconds, does not pay for waking a thread. */
static constexpr double MIN_WORK_PER_THREAD = 6e4;

typedef struct
{
  const SharpeRequest *request;
  SharpeTileFunc *fill;
  const void *data;
  int channel_count;
  bool is_16_bit;
  GeglRectangle first_tile; /* the top left one */
  int column_count;
  gint64 tile_count;
  gssize next_index;
} TileQueue;

static gsize
count_samples (const TileQueue *queue, const GeglRectangle *area)
{
  return (gsize)area->width * area->height * queue->channel_count;
}

static void
round_to_16_bits (const float *restrict values, guint16 *restrict rounded,
                  gsize count)
{
  for (gsize n = 0; n < count; n++)
    {
      float scaled = values[n] * 65535.0F + 0.5F;

      scaled = scaled > 0.0F ? scaled : 0.0F;
      rounded[n] = (guint16)(int)(scaled < 65535.0F ? scaled : 65535.0F);
    }
}

static void
fill_pixels (const TileQueue *queue, const GeglRectangle *area, void *pixels)
{
  gsize count = count_samples (queue, area);
  float *values = queue->is_16_bit ? gegl_scratch_new (float, count) : pixels;

  queue->fill ((SharpeRect){ area->x, area->y, area->width, area->height },
               values, sharpe_get_thread_arena (), queue->data);
  if (queue->is_16_bit)
    {
      round_to_16_bits (values, pixels, count);
      gegl_scratch_free (values);
    }
}

static void
fill_whole_tile (const TileQueue *queue, const GeglRectangle *area)
{
  const SharpeRequest *request = queue->request;
  GeglBufferIterator *iterator = gegl_buffer_iterator_new (
      request->buffer, area, request->level, request->format, GEGL_ACCESS_WRITE,
      GEGL_ABYSS_NONE, 1);

  while (gegl_buffer_iterator_next (iterator))
    fill_pixels (queue, &iterator->items[0].roi, iterator->items[0].data);
}

/* An iterator would return a partial tile one row at a time. */
static void
fill_partial_tile (const TileQueue *queue, const GeglRectangle *area)
{
  const SharpeRequest *request = queue->request;
  void *pixels = gegl_scratch_new (float, count_samples (queue, area));

  fill_pixels (queue, area, pixels);
  gegl_buffer_set (request->buffer, area, request->level, request->format,
                   pixels, GEGL_AUTO_ROWSTRIDE);
  gegl_scratch_free (pixels);
}

static void
fill_tile (const TileQueue *queue, gint64 index)
{
  const GeglRectangle *roi = &queue->request->area;
  GeglRectangle first = queue->first_tile;
  gint64 left = first.x + index % queue->column_count * first.width;
  gint64 top = first.y + index / queue->column_count * first.height;
  GeglRectangle area = { MAX (left, roi->x), MAX (top, roi->y), 0, 0 };

  area.width = MIN (left + first.width, (gint64)roi->x + roi->width) - area.x;
  area.height = MIN (top + first.height, (gint64)roi->y + roi->height) - area.y;
  if (area.width == first.width && area.height == first.height)
    fill_whole_tile (queue, &area);
  else
    fill_partial_tile (queue, &area);
}

static void
run_worker (int, int, gpointer data)
{
  TileQueue *queue = data;
  gint64 index = 0;

  while ((index = g_atomic_pointer_add (&queue->next_index, 1))
         < queue->tile_count)
    fill_tile (queue, index);
}

/* Rounds *start down to a multiple of tile_side, and returns the number of
 * tiles that cover the length samples from its old value on. */
static int
align_and_count_tiles (int *start, int length, int tile_side)
{
  int offset = sharpe_floor_modulo (*start, tile_side);

  *start -= offset;
  return (int)(((gint64)offset + length + tile_side - 1) / tile_side);
}

void
sharpe_fill_tiles (const SharpeRequest *request, double cost,
                   SharpeTileFunc *fill, const void *data)
{
  const GeglRectangle *area = &request->area;
  TileQueue queue = {
    .request = request,
    .fill = fill,
    .data = data,
    .channel_count = babl_format_get_n_components (request->format),
    .first_tile = *area,
  };
  GeglRectangle *first = &queue.first_tile;
  double thread_count
      = (double)area->width * area->height * cost / MIN_WORK_PER_THREAD;

  queue.is_16_bit = babl_format_get_bytes_per_pixel (request->format)
                    == 2 * queue.channel_count;
  g_object_get (request->buffer, "tile-width", &first->width, "tile-height",
                &first->height, nullptr);
  first->width = MIN (first->width, SHARPE_MAX_TILE_SIDE);
  first->height = MIN (first->height, SHARPE_MAX_TILE_SIDE);
  queue.column_count
      = align_and_count_tiles (&first->x, area->width, first->width);
  queue.tile_count
      = (gint64)queue.column_count
        * align_and_count_tiles (&first->y, area->height, first->height);
  gegl_parallel_distribute (
      CLAMP (MIN (thread_count, queue.tile_count), 1, G_MAXSHORT), run_worker,
      &queue);
}
