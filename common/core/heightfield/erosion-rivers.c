/* The passes of the erosion simulation that follow the drainage network.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-rivers.h"

#include <math.h>

/* Steepest descent draws straight lines in small catchments, so a cell begins
 * to count as a river at the first area, in cells, and half does at the sum. */
static constexpr float MIN_RIVER_AREA = 8.0F;
static constexpr float RIVER_AREA_RANGE = 60.0F;

/* A river's slope may stray from the equilibrium by these factors. */
static constexpr float MIN_SLOPE_RATIO = 0.3F;
static constexpr float MAX_SLOPE_RATIO = 1.3F;

/* The further slope that a river may have on sediment without cutting in. */
static constexpr float FAN_SLOPE = 0.8F;

/* The least drainage area of a river with a flood plain. */
static constexpr float MIN_PLAIN_AREA = 3.8e-4F;

/* The least drainage area and slope of a river that cuts through ranges. */
static constexpr float MIN_TRUNK_AREA = 4e-3F;
static constexpr float MIN_TRUNK_SLOPE = 0.12F;

/* The step from a cell to its receiver. */
typedef struct
{
  ptrdiff_t index; /* into the level's planes */
  ptrdiff_t receiver_index;
  ptrdiff_t row_offset; /* of the receiver's row from the cell's */
  float length;         /* in cells; 0 at an outlet */
} Link;

typedef struct
{
  uint64_t row_multiplier; /* 2^40 / width, rounded up */
  ptrdiff_t row_gap;       /* stride - width */
  int width;
  const float *cell_widths;
} LinkGeometry;

static LinkGeometry
get_link_geometry (SharpePlane plane, const SharpeFlow *flow)
{
  assert ((uint64_t)plane.width * plane.width * plane.height < 1ULL << 40);
  return (LinkGeometry){ (1ULL << 40) / plane.width + 1,
                         plane.stride - plane.width, plane.width,
                         flow->cell_widths };
}

static inline Link
get_link (LinkGeometry geometry, int32_t cell, int32_t receiver)
{
  ptrdiff_t y = cell * geometry.row_multiplier >> 40;
  ptrdiff_t receiver_y = receiver * geometry.row_multiplier >> 40;
  float dx = (cell - receiver != (y - receiver_y) * geometry.width)
             * geometry.cell_widths[y];

  return (Link){ cell + y * geometry.row_gap,
                 receiver + receiver_y * geometry.row_gap,
                 (receiver_y - y) * (geometry.width + geometry.row_gap),
                 sqrtf (dx * dx + (y != receiver_y)) };
}

static inline float
get_max (float a, float b)
{
  return a > b ? a : b;
}

static inline float
get_min (float a, float b)
{
  return a < b ? a : b;
}

/* Returns the distance from a river, in cells, to which its plain extends. */
static float
compute_plain_width (const SharpeErosionLevel *level, ptrdiff_t index,
                     float river_area)
{
  float size = sqrtf (sqrtf (river_area)) - sqrtf (sqrtf (MIN_PLAIN_AREA));

  return level->model->plain_width * size / sqrtf (level->cell_area)
         * sharpe_approximate_power (2.0F, -1.5F * level->hardness.data[index])
         / (0.5F + 0.25F * level->steepness.data[index]);
}

/* width is the distance, in cells, from a cell to the edge of its plain. */
static void
flatten_plain (const SharpeErosionLevel *level, ptrdiff_t index, float width,
               float river_area)
{
  float depth
      = get_min (width / (1.0F + 0.004F / sqrtf (level->cell_area)), 1.0F);
  float weight = depth * (2.0F - depth);

  level->flood_plain.data[index] = weight;
  level->steepness.data[index]
      *= 1.0F - 0.85F * weight / (1.0F + 1e3F * river_area);
}

/* A diagonal channel of cells that only touch at their corners looks like a row
 * of pits. Lowers the two cells beside link by most of depth, as far as
 * bed_elevation. */
static void
lower_banks (float *elevations, Link link, float bed_elevation, float depth)
{
  float *banks[] = { elevations + link.index + link.row_offset,
                     elevations + link.receiver_index - link.row_offset };

  for (int n = 0; n < 2; n++)
    *banks[n] = get_min (*banks[n],
                         get_max (*banks[n] - 0.6F * depth, bed_elevation));
}

/* For each cell of a trunk river, finds the basin upstream that leaves the
 * river the least room to climb. Sets scratch[0] to the elevation that the
 * river may have there, and scratch[1] to its distance in sides of the map. */
static void
find_upstream_basins (const SharpeErosionLevel *level, const SharpeFlow *flow,
                      const float *areas)
{
  LinkGeometry geometry = get_link_geometry (level->elevation, flow);
  float *ceilings = level->scratch[0].data;
  float *distances = level->scratch[1].data;
  float min_area = MIN_TRUNK_AREA / level->cell_area;

  for (int32_t cell = 0; cell < flow->cell_count; cell++)
    if (areas[cell] > min_area)
      {
        ptrdiff_t index = get_link (geometry, cell, cell).index;

        /* Beyond the cell itself, which bounds the slope that reaches it. */
        distances[index] = 0.05F;
        ceilings[index] = 1.15F * level->target.data[index]
                          + MIN_TRUNK_SLOPE * distances[index];
      }
  for (int32_t n = flow->cell_count - 1; n >= flow->sea_count; n--)
    {
      int32_t cell = flow->order[n];

      if (areas[cell] <= min_area)
        continue;

      Link link = get_link (geometry, cell, flow->receivers[cell]);
      float distance = distances[link.index] + link.length * level->cell_size;

      if (ceilings[link.index] - MIN_TRUNK_SLOPE * distance
          < ceilings[link.receiver_index]
                - MIN_TRUNK_SLOPE * distances[link.receiver_index])
        {
          ceilings[link.receiver_index] = ceilings[link.index];
          distances[link.receiver_index] = distance;
        }
    }
}

/* Returns the factor on the slope of a trunk river, with area in cells, that
 * makes it cut a gorge instead of filling the basin upstream. */
static float
compute_gorge_factor (const SharpeErosionLevel *level, Link link, float area,
                      float base, float slope)
{
  float min_area = MIN_TRUNK_AREA / level->cell_area;

  if (area <= min_area)
    return 1.0F;

  float max_slope = get_max ((level->scratch[0].data[link.index] - base)
                                 / level->scratch[1].data[link.index],
                             MIN_TRUNK_SLOPE);

  return 1.0F
         - (1.0F - min_area / area) * get_max (1.0F - max_slope / slope, 0.0F);
}

/* Moves the elevation of a river's cell towards the equilibrium above its
 * receiver. weight, from 0 to 1, is how far the cell counts as a river. */
static void
grade_river_cell (const SharpeErosionLevel *level, Link link, float area,
                  float weight)
{
  float *elevations = level->elevation.data;
  float distance = link.length * level->cell_size;
  float base = get_max (elevations[link.receiver_index], 0.0F);
  float slope = level->steepness.data[link.index]
                * sharpe_approximate_power (level->base_area.data[link.index]
                                                * (1 / SHARPE_REFERENCE_AREA),
                                            -level->model->concavity);
  float gorge_factor = compute_gorge_factor (level, link, area, base, slope);

  slope *= gorge_factor;
  level->steepness.data[link.index] *= gorge_factor;

  float max_slope = MAX_SLOPE_RATIO * slope + SHARPE_MIN_SLOPE
                    + FAN_SLOPE * level->cover.data[link.index];
  float elevation
      = get_max (elevations[link.index],
                 base + MIN_SLOPE_RATIO * weight * slope * distance);
  float depth = weight * get_max (elevation - (base + max_slope * distance), 0);

  elevations[link.index]
      = get_max (elevation - depth, SHARPE_MIN_LAND_ELEVATION);
  if (depth > 0.0F && link.length > 1.0F)
    lower_banks (elevations, link, elevations[link.index], depth);
}

void
sharpe_grade_rivers (const SharpeErosionLevel *level, const SharpeFlow *flow,
                     float *areas)
{
  LinkGeometry geometry = get_link_geometry (level->elevation, flow);
  float *elevations = level->elevation.data;
  float min_height_delta = 0.5F * SHARPE_MIN_SLOPE * level->cell_size;
  /* A plain is narrower than a cell of the levels before. */
  bool has_plains = level->index >= 2;
  /* Once a cell is visited, its area gives way to the width of its plain. */
  float *plain_widths = areas;

  find_upstream_basins (level, flow, areas);
  for (int32_t n = 0; n < flow->sea_count; n++)
    plain_widths[flow->order[n]] = 0.0F;
  for (int32_t n = flow->sea_count; n < flow->cell_count; n++)
    {
      int32_t cell = flow->order[n];
      int32_t receiver = flow->receivers[cell];
      Link link = get_link (geometry, cell, receiver);
      float area = areas[cell];
      float river_area = 0.0F;
      float plain_width
          = cell == receiver ? 0.0F : plain_widths[receiver] - link.length;

      elevations[link.index] = get_max (
          elevations[link.index], get_max (elevations[link.receiver_index], 0)
                                      + min_height_delta * link.length);
      if (area > MIN_RIVER_AREA)
        {
          float weight = (area - MIN_RIVER_AREA)
                         / (area - MIN_RIVER_AREA + RIVER_AREA_RANGE);

          river_area = weight * area * level->cell_area;
          level->base_area.data[link.index] += river_area;
          grade_river_cell (level, link, area, weight * weight);
        }
      if (has_plains && river_area > MIN_PLAIN_AREA)
        plain_width = get_max (
            plain_width, compute_plain_width (level, link.index, river_area));
      plain_widths[cell] = plain_width;
      if (plain_width > 0.0F)
        flatten_plain (level, link.index, plain_width, river_area);
    }
}

/* Each cell sheds a load that grows with its slope, and passes on what the
 * capacity of its stream allows. Loads are in cells of drainage area. */
void
sharpe_compute_fan_supply (const SharpeErosionLevel *level,
                           const SharpeFlow *flow, const float *areas,
                           float factor, SharpePlane supply)
{
  LinkGeometry geometry = get_link_geometry (level->elevation, flow);
  const float *elevations = level->elevation.data;

  /* Until a cell is visited, supply holds the load that reaches it. */
  for (int y = 0; y < supply.height; y++)
    memset (sharpe_plane_get_row (supply, y), 0, supply.width * sizeof (float));
  for (int32_t n = flow->cell_count - 1; n >= flow->sea_count; n--)
    {
      int32_t cell = flow->order[n];
      Link link = get_link (geometry, cell, flow->receivers[cell]);
      float slope = get_max (elevations[link.index]
                                 - get_max (elevations[link.receiver_index], 0),
                             0.0F)
                    / (get_max (link.length, 0.01F) * level->cell_size);
      float load
          = supply.data[link.index] + 0.2F * get_min (slope * slope, 40.0F);
      float capacity
          = 2.5F * slope * sharpe_approximate_power (areas[cell], 1.1F);
      float deposit = 0.4F * get_max (load - capacity, 0.0F);

      if (elevations[link.receiver_index] > 0.0F)
        supply.data[link.receiver_index] += load - deposit;
      supply.data[link.index] = factor * deposit / sqrtf (1 + 0.01F * deposit);
    }
}
