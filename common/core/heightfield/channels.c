/* A drainage network as smooth strokes in the pixels of the full image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "channels.h"

#include <stdlib.h>

static constexpr int SMOOTHING_PASS_COUNT = 3;

/* Keeps the strokes next to a pole from spanning whole rows. */
static constexpr float MIN_SAMPLE_WIDTH = 0.05F;

typedef struct
{
  const SharpeTerrain *terrain;
  const SharpeChannelParams *params;
  int32_t *cells; /* those with a channel */
  int32_t cell_count;
  int32_t *main_donors; /* by cell: the largest tributary + 1, or 0 */
  SharpePoint *shifts;  /* by index into cells */
} Network;

/* Returns delta, an offset along an axis of count pixels, by the shortest way.
 */
static float
unwrap_delta (float delta, int count, SharpeEdge edge)
{
  if (edge != SHARPE_EDGE_WRAP || fabsf (delta) <= 0.5F * count)
    return delta;
  return delta - copysignf (count, delta);
}

/* Returns the vector from cell to neighbor, or 0 if it crosses a pole. */
static SharpePoint
get_link_vector (const Network *network, int32_t cell, int32_t neighbor)
{
  const SharpeTerrain *terrain = network->terrain;
  const SharpePoint *positions = network->params->positions;
  SharpePoint delta
      = { unwrap_delta (positions[neighbor].x - positions[cell].x,
                        terrain->heights.width, terrain->edges.x),
          unwrap_delta (positions[neighbor].y - positions[cell].y,
                        terrain->heights.height, terrain->edges.y) };

  if (sharpe_terrain_is_sphere (terrain)
      && fabsf (delta.x) > 0.4F * terrain->heights.width)
    return (SharpePoint){};
  return delta;
}

static void
collect_cells (Network *network)
{
  const SharpeFlow *flow = network->params->flow;
  const float *discharges = network->params->discharges;

  for (int32_t cell = 0; cell < flow->cell_count; cell++)
    {

      if (discharges[cell] < network->params->min_discharge
          || flow->receivers[cell] == cell)
        continue;

      int32_t *donor = &network->main_donors[flow->receivers[cell]];

      network->cells[network->cell_count++] = cell;
      if (*donor == 0 || discharges[cell] > discharges[*donor - 1])
        *donor = cell + 1;
    }
}

/* Filters the positions along each main stem with weights 1 2 1. Sources and
 * outlets stay where they are. */
static void
smooth_positions (const Network *network)
{
  const SharpeChannelParams *params = network->params;

  for (int32_t n = 0; n < network->cell_count; n++)
    {
      int32_t cell = network->cells[n];
      int32_t donor = network->main_donors[cell] - 1;

      if (donor < 0)
        continue;

      SharpePoint upstream = get_link_vector (network, cell, donor);
      SharpePoint downstream
          = get_link_vector (network, cell, params->flow->receivers[cell]);

      network->shifts[n] = (SharpePoint){ 0.25F * (upstream.x + downstream.x),
                                          0.25F * (upstream.y + downstream.y) };
    }
  for (int32_t n = 0; n < network->cell_count; n++)
    {
      params->positions[network->cells[n]].x += network->shifts[n].x;
      params->positions[network->cells[n]].y += network->shifts[n].y;
    }
}

static SharpeStroke
create_stroke (const Network *network, int32_t cell)
{
  const SharpeChannelParams *params = network->params;
  SharpePoint start = params->positions[cell];
  SharpePoint delta
      = get_link_vector (network, cell, params->flow->receivers[cell]);
  SharpeStroke stroke = {
    .start = start,
    .end = { start.x + delta.x, start.y + delta.y },
    .sample_width
    = fmaxf (sharpe_terrain_get_sample_width (network->terrain, start.y),
             MIN_SAMPLE_WIDTH),
  };

  params->style_stroke (params->discharges[cell], params->style_data, &stroke);
  return stroke;
}

/* Moves stroke by (dx, dy), and decrements the start of each band that it then
 * overlaps. Stores it there too, once channels has strokes. */
static void
insert_stroke (SharpePlane image, SharpeStroke stroke, int dx, int dy,
               SharpeChannels *channels)
{
  stroke.start = (SharpePoint){ stroke.start.x + dx, stroke.start.y + dy };
  stroke.end = (SharpePoint){ stroke.end.x + dx, stroke.end.y + dy };

  SharpeRect bounds = sharpe_stroke_get_bounds (&stroke);
  int bottom = bounds.y + bounds.height;

  if (bounds.x + bounds.width <= 0 || bounds.x >= image.width)
    return;
  bottom = bottom < image.height ? bottom : image.height;
  for (int y = bounds.y > 0 ? bounds.y : 0; y < bottom;
       y += SHARPE_BAND_HEIGHT - y % SHARPE_BAND_HEIGHT)
    {
      int32_t index = --channels->band_starts[y / SHARPE_BAND_HEIGHT];

      if (channels->strokes != nullptr)
        channels->strokes[index] = stroke;
    }
}

/* Inserts each stroke, and its copies beyond the edges that wrap. */
static void
insert_strokes (const Network *network, SharpeChannels *channels)
{
  SharpePlane image = network->terrain->heights;
  int x_copies = network->terrain->edges.x == SHARPE_EDGE_WRAP;
  int y_copies = network->terrain->edges.y == SHARPE_EDGE_WRAP;

  for (int32_t n = 0; n < network->cell_count; n++)
    {
      SharpeStroke stroke = create_stroke (network, network->cells[n]);

      for (int j = -y_copies; j <= y_copies; j++)
        for (int i = -x_copies; i <= x_copies; i++)
          insert_stroke (image, stroke, i * image.width, j * image.height,
                         channels);
    }
}

/* A counting sort by band. */
static bool
index_strokes (const Network *network, SharpeChannels *channels)
{
  int band_count
      = 1 + (network->terrain->heights.height - 1) / SHARPE_BAND_HEIGHT;
  int32_t stroke_count = 0;

  channels->band_starts = calloc (band_count + 1, sizeof (int32_t));
  if (channels->band_starts == nullptr)
    return false;
  insert_strokes (network, channels);
  for (int band = 0; band <= band_count; band++)
    {
      stroke_count -= channels->band_starts[band];
      channels->band_starts[band] = stroke_count;
    }
  channels->strokes = calloc (stroke_count + 1, sizeof (SharpeStroke));
  if (channels->strokes == nullptr)
    return false;
  insert_strokes (network, channels);
  return true;
}

bool
sharpe_trace_channels (const SharpeTerrain *terrain,
                       const SharpeChannelParams *params,
                       SharpeChannels *channels)
{
  size_t count = params->flow->cell_count;
  Network network = { .terrain = terrain,
                      .params = params,
                      .cells = calloc (count, sizeof (int32_t)),
                      .main_donors = calloc (count, sizeof (int32_t)),
                      .shifts = calloc (count, sizeof (SharpePoint)) };
  bool succeeded = network.cells != nullptr && network.main_donors != nullptr
                   && network.shifts != nullptr;

  *channels = (SharpeChannels){};
  if (succeeded)
    {
      collect_cells (&network);
      for (int pass = 0; pass < SMOOTHING_PASS_COUNT; pass++)
        smooth_positions (&network);
      succeeded = index_strokes (&network, channels);
    }
  free (network.cells);
  free (network.main_donors);
  free (network.shifts);
  return succeeded;
}

void
sharpe_channels_free (SharpeChannels *channels)
{
  free (channels->strokes);
  free (channels->band_starts);
  *channels = (SharpeChannels){};
}
