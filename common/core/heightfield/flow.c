/* Flow routing by Priority-Flood (Barnes, Lehman and Mulla 2014), with a bucket
 * queue over quantized heights.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "flow.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static constexpr int BUCKET_COUNT = 1 << 16;
static constexpr double PI = 3.141592653589793;

/* The bits of a cell's state. */
static constexpr uint8_t UNVISITED = 1;
static constexpr uint8_t ON_EDGE = 2;

/* A histogram of the keys gives each bucket a fixed range of entries, so a push
 * is one store and a bucket is read sequentially. */
typedef struct SharpeFloodQueue
{
  int32_t *entries;
  uint16_t *keys;  /* each cell's bucket; after the flood, of filled */
  uint8_t *states; /* one spare byte, for the 4-byte loads of the last row */
  int32_t begin[BUCKET_COUNT];
  int32_t end[BUCKET_COUNT];
} FloodQueue;

SharpeFlow
sharpe_flow_allocate (int width, int height, SharpeEdgePolicy edges)
{
  assert (width > 0 && height > 0);

  SharpeFlow flow = { .width = width, .height = height, .edges = edges };

  if (__builtin_mul_overflow (width, height, &flow.cell_count))
    return (SharpeFlow){};

  size_t count = flow.cell_count;

  flow.queue = malloc (sizeof *flow.queue);
  if (flow.queue == nullptr)
    return (SharpeFlow){};
  flow.queue->entries = calloc (count, sizeof (int32_t));
  flow.queue->keys = calloc (count, sizeof (uint16_t));
  flow.queue->states = calloc (count + 1, sizeof (uint8_t));
  flow.order = calloc (count, sizeof (int32_t));
  flow.receivers = calloc (count, sizeof (int32_t));
  flow.filled = calloc (count, sizeof (float));
  flow.cell_widths = calloc (height, sizeof (float));
  if (flow.cell_widths == nullptr || flow.queue->entries == nullptr
      || flow.queue->keys == nullptr || flow.queue->states == nullptr
      || flow.order == nullptr || flow.receivers == nullptr
      || flow.filled == nullptr)
    sharpe_flow_free (&flow);
  for (int y = 0; y < flow.height; y++)
    flow.cell_widths[y] = sharpe_get_cell_width (edges, y, height);
  return flow;
}

void
sharpe_flow_free (SharpeFlow *flow)
{
  if (flow->queue != nullptr)
    {
      free (flow->queue->entries);
      free (flow->queue->keys);
      free (flow->queue->states);
    }
  free (flow->queue);
  free (flow->order);
  free (flow->receivers);
  free (flow->filled);
  free (flow->cell_widths);
  *flow = (SharpeFlow){};
}

float
sharpe_get_cell_width (SharpeEdgePolicy edges, int y, int row_count)
{
  if (edges.y != SHARPE_EDGE_POLE)
    return 1.0F;
  return (float)sin (PI * (y + 0.5) / row_count);
}

static bool
is_open (SharpeEdge edge)
{
  return edge != SHARPE_EDGE_WRAP && edge != SHARPE_EDGE_POLE;
}

int32_t
sharpe_flow_get_neighbor (const SharpeFlow *flow, int x, int y, int direction)
{
  int column = x + SHARPE_NEIGHBOR_DX[direction];
  int row = y + SHARPE_NEIGHBOR_DY[direction];

  if (row < 0 || row >= flow->height)
    {
      if (is_open (flow->edges.y))
        return y * flow->width + x;
      if (flow->edges.y == SHARPE_EDGE_POLE)
        column += flow->width / 2;
      row = flow->edges.y == SHARPE_EDGE_POLE ? y : flow->height - 1 - y;
    }
  if (column < 0 || column >= flow->width)
    {
      if (is_open (flow->edges.x))
        return y * flow->width + x;
      column += column < 0 ? flow->width : -flow->width;
    }
  return row * flow->width + column;
}

/* Copies heights to flow->filled, and returns the index of the lowest cell and,
 * in *max, the greatest height. */
static int32_t
copy_heights (SharpeFlow *flow, SharpePlane heights, float *max)
{
  int32_t lowest = 0;
  float low = INFINITY;
  float high = -INFINITY;

  for (int y = 0; y < flow->height; y++)
    memcpy (flow->filled + y * flow->width, sharpe_plane_get_row (heights, y),
            flow->width * sizeof (float));
  for (int32_t cell = 0; cell < flow->cell_count; cell++)
    {
      float height = flow->filled[cell];

      if (__builtin_expect (height < low, false))
        {
          low = height;
          lowest = cell;
        }
      high = height > high ? height : high;
    }
  *max = high;
  return lowest;
}

/* Appends the sea to flow->order, and sets up empty buckets for the land, whose
 * heights are in [min, max]. */
static void
init_queue (SharpeFlow *flow, float sea_level, float min, float max)
{
  FloodQueue *queue = flow->queue;
  double scale = max > min ? (BUCKET_COUNT - 2) / ((double)max - min) : 0.0;
  int32_t sea_count = 0;
  int32_t offset = 0;

  memset (queue->end, 0, sizeof queue->end);
  memset (queue->states, UNVISITED, flow->cell_count);
  for (int32_t cell = 0; cell < flow->cell_count; cell++)
    if (flow->filled[cell] <= sea_level)
      {
        queue->keys[cell] = 0;
        queue->states[cell] = 0;
        flow->receivers[cell] = cell;
        flow->order[sea_count++] = cell;
      }
    else
      {
        int key = 1 + (int)(((double)flow->filled[cell] - min) * scale);

        queue->keys[cell] = key;
        queue->end[key]++;
      }
  flow->sea_count = sea_count;
  for (int key = 0; key < BUCKET_COUNT; key++)
    {
      int32_t capacity = queue->end[key];

      queue->begin[key] = queue->end[key] = offset;
      offset += capacity;
    }
}

/* Queues cell as an outlet, unless it is sea or queued already. */
static void
push_outlet (SharpeFlow *flow, int32_t cell)
{
  FloodQueue *queue = flow->queue;

  if (!(queue->states[cell] & UNVISITED))
    return;
  queue->states[cell] &= ~UNVISITED;
  queue->entries[queue->end[queue->keys[cell]]++] = cell;
  flow->receivers[cell] = cell;
}

static void
init_edge_cell (SharpeFlow *flow, int32_t cell, SharpeEdge edge)
{
  flow->queue->states[cell] |= ON_EDGE;
  if (is_open (edge))
    push_outlet (flow, cell);
}

static void
init_edges (SharpeFlow *flow)
{
  for (int x = 0; x < flow->width; x++)
    {
      init_edge_cell (flow, x, flow->edges.y);
      init_edge_cell (flow, flow->cell_count - 1 - x, flow->edges.y);
    }
  for (int32_t cell = 0; cell < flow->cell_count; cell += flow->width)
    {
      init_edge_cell (flow, cell, flow->edges.x);
      init_edge_cell (flow, cell + flow->width - 1, flow->edges.x);
    }
}

/* Visits neighbor from cell, which is in bucket key. A neighbor that is no
 * higher is in a depression, and goes to flow->order[*tail] at once. */
[[gnu::always_inline]] static inline void
visit_neighbor (const SharpeFlow *flow, int32_t cell, int32_t neighbor, int key,
                int32_t *tail)
{
  FloodQueue *queue = flow->queue;
  int neighbor_key = queue->keys[neighbor];

  queue->states[neighbor] &= ~UNVISITED;
  flow->receivers[neighbor] = cell;
  if (neighbor_key > key)
    {
      queue->entries[queue->end[neighbor_key]++] = neighbor;
      return;
    }
  queue->keys[neighbor] = key;
  if (flow->filled[neighbor] < flow->filled[cell])
    flow->filled[neighbor] = flow->filled[cell];
  flow->order[(*tail)++] = neighbor;
}

/* Returns the UNVISITED bits of states[0] to states[2], as bits 0 to 2. */
static inline unsigned
get_unvisited_bits (const uint8_t *states)
{
  uint32_t word;

  static_assert (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  memcpy (&word, states, sizeof word);
  return (word & 0x010101U) * 0x01020400U >> 24;
}

static void
flood_buckets (const SharpeFlow *flow)
{
  const FloodQueue *queue = flow->queue;
  const int width = flow->width;
  const int32_t offsets[] = { -width - 1, -width,    -width + 1, -1,       0,
                              1,          width - 1, width,      width + 1 };
  int32_t head = 0;
  int32_t tail = flow->sea_count;

  for (int key = 0; key < BUCKET_COUNT; key++)
    {
      for (int32_t n = queue->begin[key]; n < queue->end[key]; n++)
        flow->order[tail++] = queue->entries[n];
      for (; head < tail; head++)
        {
          int32_t cell = flow->order[head];
          const uint8_t *state = queue->states + cell;

          if (*state & ON_EDGE)
            {
              for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
                {
                  int32_t neighbor = sharpe_flow_get_neighbor (
                      flow, cell % width, cell / width, n);

                  if (queue->states[neighbor] & UNVISITED)
                    visit_neighbor (flow, cell, neighbor, key, &tail);
                }
              continue;
            }
          for (unsigned bits = get_unvisited_bits (state - width - 1)
                               | get_unvisited_bits (state - 1) << 3
                               | get_unvisited_bits (state + width - 1) << 6;
               bits != 0; bits &= bits - 1)
            visit_neighbor (flow, cell, cell + offsets[__builtin_ctz (bits)],
                            key, &tail);
        }
    }
  assert (tail == flow->cell_count);
}

void
sharpe_flow_flood (SharpeFlow *flow, SharpePlane heights, float sea_level)
{
  assert (heights.width == flow->width && heights.height == flow->height);

  float max;
  int32_t lowest = copy_heights (flow, heights, &max);

  init_queue (flow, sea_level, fmaxf (flow->filled[lowest], sea_level), max);
  init_edges (flow);
  if (!is_open (flow->edges.x) && !is_open (flow->edges.y))
    push_outlet (flow, lowest);
  flood_buckets (flow);
}

/* Sets the receiver of each cell in row y that has a neighbor in a lower
 * bucket, which therefore precedes it in flow->order, to the steepest such. */
static void
select_steepest_receivers (const SharpeFlow *flow, int y)
{
  const uint16_t *keys = flow->queue->keys;
  float cell_width = sharpe_flow_get_cell_width (flow, y);
  float inverse_distances[SHARPE_NEIGHBOR_COUNT];

  for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
    inverse_distances[n]
        = 1.0F
          / hypotf (SHARPE_NEIGHBOR_DX[n] * cell_width, SHARPE_NEIGHBOR_DY[n]);
  for (int x = 0; x < flow->width; x++)
    {
      int32_t cell = y * flow->width + x;
      bool is_on_edge = flow->queue->states[cell] & ON_EDGE;
      /* A slope's bits above a cell index: the maximum needs no branch. */
      uint64_t best = flow->receivers[cell];

      if (keys[cell] == 0)
        continue;
#pragma GCC unroll 8
      for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
        {
          int32_t neighbor = is_on_edge
                                 ? sharpe_flow_get_neighbor (flow, x, y, n)
                                 : cell + SHARPE_NEIGHBOR_DY[n] * flow->width
                                       + SHARPE_NEIGHBOR_DX[n];
          float slope = (flow->filled[cell] - flow->filled[neighbor])
                        * inverse_distances[n];
          uint32_t slope_bits;

          memcpy (&slope_bits, &slope, sizeof slope_bits);

          uint64_t candidate = ((uint64_t)slope_bits << 32 | neighbor)
                               & -(uint64_t)(keys[neighbor] < keys[cell]);

          best = candidate > best ? candidate : best;
        }
      flow->receivers[cell] = (int32_t)best;
    }
}

void
sharpe_flow_route (SharpeFlow *flow, SharpePlane heights, float sea_level)
{
  sharpe_flow_flood (flow, heights, sea_level);
  for (int y = 0; y < flow->height; y++)
    select_steepest_receivers (flow, y);
}

void
sharpe_flow_accumulate (const SharpeFlow *flow, float *values)
{
  for (int32_t n = flow->cell_count - 1; n >= flow->sea_count; n--)
    {
      int32_t cell = flow->order[n];
      int32_t receiver = flow->receivers[cell];

      if (receiver != cell)
        values[receiver] += values[cell];
    }
}

void
sharpe_flow_compute_area (const SharpeFlow *flow, float *areas)
{
  for (int y = 0; y < flow->height; y++)
    {
      float cell_area = sharpe_flow_get_cell_width (flow, y);

      for (int x = 0; x < flow->width; x++)
        areas[y * flow->width + x] = cell_area;
    }
  sharpe_flow_accumulate (flow, areas);
}
