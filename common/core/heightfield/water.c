/* The rivers, lakes, coasts and soil moisture of a terrain. Water is routed on
 * a grid of bounded size. Each cell stands for its lowest pixel, so that a
 * narrow valley stays open and its river runs along its floor.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "water.h"

#include <stdlib.h>
#include <string.h>

#include "coast.h"
#include "core/image/pyramid.h"
#include "lakes.h"
#include "rainfall.h"

/* Noise lowers the routed heights by up to this much, so that rivers wind
 * across flats and gather on smooth slopes. */
static constexpr float MEANDER_DEPTH = 0.0006F;

typedef struct
{
  const SharpeTerrain *terrain;
  SharpeWaterParams params;
  float cell_size; /* in pixels */

  SharpePlan *noise;
  SharpePlane routed_heights;
  SharpePlane mean_heights; /* of the sea's surface where that is higher */
  SharpePlane sea_fractions;
  SharpePlane rainfall; /* on a sphere only */
  SharpePoint *positions;
  float *discharges; /* in cells of full rainfall */
  SharpeFlow flow;
} Routing;

/* Returns the first of pixel_count pixels that lies in cell. */
static int
get_cell_start (int cell, int cell_count, int pixel_count)
{
  return (int)((int64_t)cell * pixel_count / cell_count);
}

/* Sets starts[x] to the first column of cell x, for x in [0, grid.width]. */
static const int *
list_cell_columns (SharpePlane grid, SharpePlane image, SharpeArena *arena)
{
  int *starts = SHARPE_ARENA_NEW (arena, int, grid.width + 1);

  for (int x = 0; x <= grid.width; x++)
    starts[x] = get_cell_start (x, grid.width, image.width);
  return starts;
}

static void
reduce_cell (const Routing *routing, SharpeRect pixels, int x, int y)
{
  SharpePlane image = routing->terrain->heights;
  float sea_level = routing->terrain->sea_level;
  float weight = 1.0F / (float)(pixels.width * pixels.height);
  float sum = 0.0F;
  int sea_count = 0;
  /* The bits of a height, which is not negative, above its position. */
  uint64_t lowest = UINT64_MAX;

  for (int j = pixels.y; j < pixels.y + pixels.height; j++)
    for (int i = pixels.x; i < pixels.x + pixels.width; i++)
      {
        float height = image.data[j * image.stride + i];
        uint32_t bits;

        memcpy (&bits, &height, sizeof bits);

        uint64_t key = (uint64_t)bits << 33 | (uint32_t)j << 16 | (uint32_t)i;

        lowest = key < lowest ? key : lowest;
        sum += height > sea_level ? height : sea_level;
        sea_count += height <= sea_level;
      }

  int column = lowest & UINT16_MAX;
  int row = lowest >> 16 & UINT16_MAX;
  ptrdiff_t index = y * routing->routed_heights.stride + x;
  float height = image.data[row * image.stride + column];
  float noise = routing->routed_heights.data[index];
  float range = 0.5F * (height - sea_level);

  range = range < 0.0F ? 0.0F : range < MEANDER_DEPTH ? range : MEANDER_DEPTH;
  routing->routed_heights.data[index]
      = height - range * (0.5F + noise / (2.0F * fabsf (noise) + 4.0F));
  routing->mean_heights.data[index] = sum * weight;
  routing->sea_fractions.data[index] = sea_count * weight;
  routing->positions[y * routing->flow.width + x]
      = (SharpePoint){ column, row };
}

static void
reduce_rows (int begin, int end, SharpeArena arena, void *data)
{
  const Routing *routing = data;
  SharpePlane image = routing->terrain->heights;
  SharpePlane grid = routing->routed_heights;
  const int *columns = list_cell_columns (grid, image, &arena);

  routing->terrain->backend->render (
      routing->noise, (SharpeRect){ 0, begin, grid.width, end - begin },
      sharpe_plane_get_row (grid, begin), grid.stride, arena);
  for (int y = begin; y < end; y++)
    {
      int top = get_cell_start (y, grid.height, image.height);
      int bottom = get_cell_start (y + 1, grid.height, image.height);

      for (int x = 0; x < grid.width; x++)
        reduce_cell (routing,
                     (SharpeRect){ columns[x], top, columns[x + 1] - columns[x],
                                   bottom - top },
                     x, y);
    }
}

static bool
accumulate_discharges (Routing *routing)
{
  const SharpeFlow *flow = &routing->flow;

  if (!sharpe_terrain_is_sphere (routing->terrain))
    {
      sharpe_flow_compute_area (flow, routing->discharges);
      return true;
    }

  SharpeTerrain grid = *routing->terrain;

  grid.heights = routing->routed_heights;
  routing->rainfall = sharpe_allocate_reduced (grid.heights, 1.0F, 0);
  if (routing->rainfall.data == nullptr
      || !sharpe_compute_rainfall (&grid, routing->rainfall))
    return false;
  for (int y = 0; y < flow->height; y++)
    {
      const float *rainfall = sharpe_plane_get_row (routing->rainfall, y);
      float area = sharpe_flow_get_cell_width (flow, y);

      for (int x = 0; x < flow->width; x++)
        routing->discharges[y * flow->width + x]
            = area * (0.02F + rainfall[x] * rainfall[x]);
    }
  sharpe_flow_accumulate (flow, routing->discharges);
  return true;
}

/* Returns the discharge at which a river begins, in cells. */
static float
get_source_discharge (const Routing *routing)
{
  const SharpeFlow *flow = &routing->flow;
  /* Between the land's area and the map's, so that islands have rivers too. */
  float area
      = sqrtf ((float)flow->cell_count * (flow->cell_count - flow->sea_count));

  /* Most of a planet has a fraction of the full rainfall. */
  float fraction
      = sharpe_terrain_is_sphere (routing->terrain) ? 2e-4F : 1.05e-3F;

  if (routing->params.rivers <= 0.0F)
    return INFINITY;
  return fmaxf (
      area * fraction * exp2f (7.0F * (0.5F - routing->params.rivers)), 6.0F);
}

/* A river's width is a power of its discharge (Leopold and Maddock 1953), from
 * 0 at its source. One that is narrower than a pixel is drawn translucent. */
static void
style_river (float discharge, const void *data, SharpeStroke *stroke)
{
  const Routing *routing = data;

  float excess = fmaxf (discharge - get_source_discharge (routing), 0.0F);
  float width = 0.024F * routing->params.rivers
                * sharpe_get_mean_side (routing->terrain->heights)
                * powf (excess / routing->flow.cell_count, 0.4F);

  stroke->radius = fmaxf (0.5F * width, 0.5F);
  stroke->value = fminf (width, 1.0F);
}

/* Returns the flow map's value for a discharge. */
static float
encode_discharge (const Routing *routing, float discharge)
{
  return log2f (fmaxf (discharge, 1.0F))
         / log2f (routing->flow.cell_count + 1.0F);
}

/* The flow map draws strokes from this discharge up. */
static constexpr float MIN_FLOW_STROKE = 8.0F;

static void
style_flow (float discharge, const void *data, SharpeStroke *stroke)
{
  const Routing *routing = data;

  style_river (discharge, data, stroke);
  stroke->radius = fmaxf (stroke->radius, 0.5F * routing->cell_size) + 0.25F;
  stroke->value = encode_discharge (routing, discharge);
}

static bool
trace_channels (const Routing *routing, SharpeChannels *channels)
{
  bool is_flow_map = routing->params.is_flow_map;
  SharpeChannelParams params = {
    .flow = &routing->flow,
    .discharges = routing->discharges,
    .positions = routing->positions,
    .min_discharge
    = is_flow_map ? MIN_FLOW_STROKE : get_source_discharge (routing),
    .style_stroke = is_flow_map ? style_flow : style_river,
    .style_data = routing,
  };

  return sharpe_trace_channels (routing->terrain, &params, channels);
}

static bool
find_lakes (const Routing *routing, SharpePlane levels)
{
  bool has_rivers
      = routing->params.rivers > 0.0F && !routing->params.is_flow_map;
  float lakes = routing->params.lakes;
  float scale = exp2f (6.0F * (0.5F - lakes));
  SharpeLakeParams params = {
    .flow = &routing->flow,
    .routed_heights = routing->routed_heights,
    .mean_heights = routing->mean_heights,
    .discharges = routing->discharges,
    .min_depth = lakes > 0.0F ? 0.006F * scale : INFINITY,
    .min_area = 1e-4F * scale * routing->flow.cell_count,
    .evaporation
    = sharpe_terrain_is_sphere (routing->terrain) ? 16.0F * scale : 0.0F,
    .min_outflow = has_rivers ? 3.0F * get_source_discharge (routing) : 0.0F,
  };

  return sharpe_find_lakes (&params, levels);
}

typedef struct
{
  const Routing *routing;
  SharpePlane wetness;
} WetnessJob;

static void
compute_wetness_rows (int begin, int end, SharpeArena, void *data)
{
  const WetnessJob *job = data;
  const Routing *routing = job->routing;
  int width = routing->flow.width;
  float half_discharge = 1e-4F * routing->flow.cell_count;

  for (int y = begin; y < end; y++)
    {
      const float *discharges = routing->discharges + y * width;
      const float *heights = sharpe_plane_get_row (routing->routed_heights, y);
      float *row = sharpe_plane_get_row (job->wetness, y);

      if (routing->params.is_flow_map)
        for (int x = 0; x < width; x++)
          row[x] = heights[x] <= routing->terrain->sea_level
                       ? 0.0F
                       : encode_discharge (
                             routing, fminf (discharges[x], MIN_FLOW_STROKE));
      else
        for (int x = 0; x < width; x++)
          row[x] = discharges[x] / (discharges[x] + half_discharge);
    }
}

/* Soil is wet along each channel, and wetter still around a large river. */
static bool
compute_wetness (const Routing *routing, SharpePlane wetness)
{
  const SharpeTerrain *terrain = routing->terrain;

  sharpe_plane_process_rows (wetness, compute_wetness_rows,
                             &(WetnessJob){ routing, wetness },
                             terrain->executor);
  if (routing->params.is_flow_map)
    return true;

  float side = sharpe_get_mean_side (wetness);
  SHARPE_SCOPED_PLANE banks = sharpe_allocate_reduced (wetness, 1.0F, 0);

  if (banks.data == nullptr)
    return false;
  for (int y = 0; y < banks.height; y++)
    for (int x = 0; x < banks.width; x++)
      sharpe_plane_get_row (banks, y)[x]
          = sqrtf (routing->discharges[y * banks.width + x]);
  if (!sharpe_terrain_blur (terrain, banks, banks, side / 160.0F)
      || !sharpe_terrain_blur (terrain, wetness, wetness, side / 700.0F))
    return false;
  for (int y = 0; y < wetness.height; y++)
    {
      const float *bank = sharpe_plane_get_row (banks, y);
      float *row = sharpe_plane_get_row (wetness, y);

      for (int x = 0; x < wetness.width; x++)
        row[x] += bank[x] / (bank[x] + 0.012F * side) - 0.35F;
      if (routing->rainfall.data != nullptr)
        for (int x = 0; x < wetness.width; x++)
          row[x] = 0.4F * row[x] - 1.3F
                   + 2.0F * sharpe_plane_get_row (routing->rainfall, y)[x];
    }
  return true;
}

/* Samples every fourth row and column. */
static float
measure_mean_gradient (const SharpeTerrain *terrain, SharpePlane heights)
{
  double sum = 0.0;
  double area = 1e-9;

  sharpe_terrain_fill_apron (terrain, heights);
  for (int y = 0; y < heights.height; y += 4)
    {
      const float *row = sharpe_plane_get_row (heights, y);
      float width = sharpe_terrain_get_sample_width (
          terrain, (float)y * terrain->heights.height / heights.height);

      for (int x = 0; x < heights.width; x += 4)
        if (row[x] > terrain->sea_level + 1e-5F)
          {
            float dx = row[x + 1] - row[x - 1];
            float dy
                = (row[x + heights.stride] - row[x - heights.stride]) * width;

            sum += 0.5F * sqrtf (dx * dx + dy * dy);
            area += width;
          }
    }
  return (float)(sum / area) * sharpe_get_mean_side (heights);
}

static bool
allocate_planes (Routing *routing, SharpeWater *water)
{
  SharpePlane image = routing->terrain->heights;
  SharpePlane *planes[] = { &routing->routed_heights, &routing->mean_heights,
                            &routing->sea_fractions,  &water->lake_levels,
                            &water->wetness,          &water->coast_distance,
                            &water->smooth_heights };

  for (size_t n = 0; n < sizeof planes / sizeof *planes; n++)
    {
      *planes[n] = sharpe_allocate_grid (image, 1);
      if (planes[n]->data == nullptr)
        return false;
    }

  SharpePlane grid = water->wetness;
  size_t count = (size_t)grid.width * grid.height;

  routing->cell_size
      = sharpe_get_mean_side (image) / sharpe_get_mean_side (grid);
  routing->noise = malloc (sizeof *routing->noise);
  routing->positions = calloc (count, sizeof (SharpePoint));
  routing->discharges = calloc (count, sizeof (float));
  routing->flow
      = sharpe_flow_allocate (grid.width, grid.height, routing->terrain->edges);
  return routing->noise != nullptr && routing->positions != nullptr
         && routing->discharges != nullptr && routing->flow.order != nullptr;
}

static void
free_routing (Routing *routing)
{
  sharpe_plane_free (&routing->routed_heights);
  sharpe_plane_free (&routing->mean_heights);
  sharpe_plane_free (&routing->sea_fractions);
  sharpe_plane_free (&routing->rainfall);
  sharpe_flow_free (&routing->flow);
  free (routing->noise);
  free (routing->positions);
  free (routing->discharges);
}

bool
sharpe_route_water (const SharpeTerrain *terrain, SharpeWaterParams params,
                    SharpeWater *water)
{
  [[gnu::cleanup (free_routing)]] Routing routing
      = { .terrain = terrain, .params = params };

  assert (terrain->heights.width <= UINT16_MAX);
  assert (terrain->heights.height <= UINT16_MAX);
  *water = (SharpeWater){};
  if (!allocate_planes (&routing, water))
    return false;

  SharpePlane grid = routing.routed_heights;

  sharpe_terrain_plan_noise (terrain, grid, 0.02F, 0.6F, 0, routing.noise);
  sharpe_plane_process_rows (grid, reduce_rows, &routing, terrain->executor);
  sharpe_flow_route (&routing.flow, grid, terrain->sea_level);
  if (!accumulate_discharges (&routing)
      || !find_lakes (&routing, water->lake_levels)
      || !trace_channels (&routing, &water->channels)
      || !compute_wetness (&routing, water->wetness)
      || !sharpe_compute_coast_distance (terrain, routing.sea_fractions,
                                         water->coast_distance)
      || !sharpe_terrain_blur (terrain, routing.mean_heights,
                               water->smooth_heights,
                               sharpe_get_mean_side (grid) / 70.0F))
    return false;
  water->mean_gradient = measure_mean_gradient (terrain, routing.mean_heights);
  sharpe_terrain_fill_apron (terrain, water->wetness);
  sharpe_terrain_fill_apron (terrain, water->smooth_heights);
  return true;
}

void
sharpe_water_free (SharpeWater *water)
{
  sharpe_channels_free (&water->channels);
  sharpe_plane_free (&water->lake_levels);
  sharpe_plane_free (&water->wetness);
  sharpe_plane_free (&water->coast_distance);
  sharpe_plane_free (&water->smooth_heights);
}

typedef struct
{
  const SharpeTerrain *terrain;
  SharpePlane lake_levels;
  SharpePlane surface;
} FloodJob;

static void
flood_row (const float *restrict ground, const float *restrict levels,
           float *restrict surface, int width)
{
  for (int x = 0; x < width; x++)
    surface[x] = ground[x] > levels[x] ? ground[x] : levels[x];
}

/* begin and end are rows of the grid. */
static void
flood_rows (int begin, int end, SharpeArena arena, void *data)
{
  const FloodJob *job = data;
  SharpePlane grid = job->lake_levels;
  SharpePlane image = job->terrain->heights;
  float sea_level = job->terrain->sea_level;
  const int *columns = list_cell_columns (grid, image, &arena);
  float *levels = SHARPE_ARENA_NEW (&arena, float, image.width);

  for (int y = begin; y < end; y++)
    {
      const float *lake_levels = sharpe_plane_get_row (grid, y);

      for (int i = 0; i < image.width; i++)
        levels[i] = sea_level;
      for (int x = 0; x < grid.width; x++)
        if (lake_levels[x] > sea_level)
          for (int i = columns[x]; i < columns[x + 1]; i++)
            levels[i] = lake_levels[x];
      for (int j = get_cell_start (y, grid.height, image.height);
           j < get_cell_start (y + 1, grid.height, image.height); j++)
        flood_row (sharpe_plane_get_row (image, j), levels,
                   sharpe_plane_get_row (job->surface, j), image.width);
    }
}

void
sharpe_flood_terrain (const SharpeTerrain *terrain, const SharpeWater *water,
                      SharpePlane surface)
{
  sharpe_plane_process_rows (
      water->lake_levels, flood_rows,
      &(FloodJob){ terrain, water->lake_levels, surface }, terrain->executor);
}
