/* Fills a buffer on the device, one device tile at a time.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "pipeline.h"

#include "device.h"

/* Device tiles meet at multiples of this, which are edges of GEGL's tiles. */
static constexpr int ALIGNMENT = 128;

typedef struct
{
  const SharpePlan *plan;
  const SharpeRequest *request;
  int tile_height;
  gint64 column_count;
  gint64 tile_count;
  gssize claimed_count; /* beyond each thread's first tile */
} DeviceTileQueue;

typedef struct
{
  SharpeRect rect;
  int channel_count;
  const float *pixels;
} DeviceTile;

static gint64
count_tiles (int start, int length, int tile_side)
{
  return ((start & (ALIGNMENT - 1)) + (gint64)length + tile_side - 1)
         / tile_side;
}

/* Narrows the span of *length samples from *start to its tile number index. */
static void
clip_span (int *start, int *length, int tile_side, gint64 index)
{
  gint64 begin = (*start & -ALIGNMENT) + index * tile_side;
  gint64 end = MIN (begin + tile_side, (gint64)*start + *length);

  *start = MAX (begin, *start);
  *length = end - *start;
}

static SharpeRect
get_tile_rect (const DeviceTileQueue *queue, gint64 index)
{
  GeglRectangle area = queue->request->area;
  SharpeRect rect = { area.x, area.y, area.width, area.height };

  clip_span (&rect.x, &rect.width, SHARPE_DEVICE_TILE_WIDTH,
             index % queue->column_count);
  clip_span (&rect.y, &rect.height, queue->tile_height,
             index / queue->column_count);
  return rect;
}

static void
copy_rows (SharpeRect area, float *pixels, SharpeArena, const void *data)
{
  const DeviceTile *tile = data;
  gsize row_size = (gsize)area.width * tile->channel_count;
  gsize stride = (gsize)tile->rect.width * tile->channel_count;
  const float *source = tile->pixels + (area.y - tile->rect.y) * stride
                        + (area.x - tile->rect.x) * tile->channel_count;

  for (int y = 0; y < area.height; y++)
    memcpy (pixels + y * row_size, source + y * stride,
            row_size * sizeof *pixels);
}

static bool
start_tile (const DeviceTileQueue *queue, int slot, gint64 index)
{
  return index >= queue->tile_count
         || sharpe_slot_start (slot, get_tile_rect (queue, index));
}

static bool
finish_tile (const DeviceTileQueue *queue, int slot, gint64 index)
{
  SharpeRect rect = get_tile_rect (queue, index);
  DeviceTile tile
      = { rect, queue->plan->shading.channels, sharpe_slot_finish (slot) };
  SharpeRequest request = *queue->request;

  if (tile.pixels == nullptr)
    return false;
  request.area = (GeglRectangle){ rect.x, rect.y, rect.width, rect.height };
  sharpe_fill_tiles (&request, SHARPE_COPY_COST * tile.channel_count, copy_rows,
                     &tile);
  return true;
}

/* Each thread has two slots, and copies from one while the device fills the
 * other. So no thread waits for another. */
static void
run_worker (int thread_index, int thread_count, gpointer data)
{
  DeviceTileQueue *queue = data;
  gint64 index = thread_index;
  int slot = 2 * thread_index;

  if (!start_tile (queue, slot, index))
    return;
  for (; index < queue->tile_count; slot ^= 1)
    {
      gint64 next_index
          = thread_count + g_atomic_pointer_add (&queue->claimed_count, 1);

      if (!start_tile (queue, slot ^ 1, next_index)
          || !finish_tile (queue, slot, index))
        return;
      index = next_index;
    }
}

bool
sharpe_pipeline_fill (const SharpePlan *plan, const SharpeRequest *request,
                      bool should_wait)
{
  GeglRectangle area = request->area;
  DeviceTileQueue queue = {
    .plan = plan,
    .request = request,
    .tile_height = sharpe_get_device_tile_height (plan),
    .column_count = count_tiles (area.x, area.width, SHARPE_DEVICE_TILE_WIDTH),
  };

  if (gegl_rectangle_is_empty (&area))
    return true;
  if (!sharpe_slots_acquire (plan, should_wait))
    return false;
  queue.tile_count = queue.column_count
                     * count_tiles (area.y, area.height, queue.tile_height);
  gegl_parallel_distribute (MIN (queue.tile_count, SHARPE_COPY_THREADS),
                            run_worker, &queue);

  /* Once the slots are released, a failure may be another request's. */
  bool succeeded = !sharpe_device_has_failed ();

  sharpe_slots_release ();
  return succeeded;
}
