/* The passes of the erosion simulation that set up and finish a level.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-lanes.h"

#include "core/heightfield/flow.h"

/* The steepness at elevation 0.5, before the gain. */
static constexpr float MEAN_STEEPNESS = 3.5F;

/* The base area at which a slope counts as half gullied. */
static constexpr float DISSECTION_AREA = 1.5e-5F;

/* The drainage area at which a river's bed has half its greatest depth. */
static constexpr float LARGE_RIVER_AREA = 3e-3F;

/* The slope of the sea floor at the shore. It decides where the coast lies
 * between the cells of the next level. */
static constexpr float SHORE_SLOPE = 3.0F;

/* Loops over the vectors of the rows [begin, end) of plane; index is the offset
 * from its data. The last vector of a row overlaps the apron and padding. */
#define FOR_EACH_VECTOR(index, plane, begin, end)                              \
  for (ptrdiff_t row_ = (begin) * (plane).stride;                              \
       row_ < (end) * (plane).stride; row_ += (plane).stride)                  \
    for (ptrdiff_t index = row_; index < row_ + (plane).width;                 \
         index += SHARPE_LANES)

SHARPE_INLINE vfloat
hash_cell (vint x, int y, uint32_t seed)
{
  vuint bits = (vuint)x * 0x9e3779b1U ^ (y * 0x85ebca77U + seed);

  bits = (bits ^ bits >> 15) * 0x7feb352dU;
  bits = (bits ^ bits >> 16) * 0x846ca68bU;
  return v_to_float (bits ^ bits >> 15) * 0x1p-31F;
}

static void
generate_noise (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass *pass = data;
  SharpePlane result = pass->result;

  for (int y = begin; y < end; y++)
    {
      float cell_width
          = sharpe_get_cell_width (pass->level->edges, y, result.height);
      float step = ceilf (cell_width * result.width) / result.width;

      for (int x = 0; x < result.width; x += SHARPE_LANES)
        v_store (sharpe_plane_get_row (result, y) + x,
                 hash_cell (v_to_int (v_to_float (v_lane_index () + x) * step),
                            y, pass->seed));
    }
}

static void
combine (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;

  FOR_EACH_VECTOR (index, pass.result, begin, end)
  {
    store_sample (pass.result, index,
                  pass.factors[0] * load_sample (pass.sources[0], index)
                      + pass.factors[1] * load_sample (pass.sources[1], index)
                      + pass.factors[2]);
  }
}

static void
multiply (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;

  FOR_EACH_VECTOR (index, pass.result, begin, end)
  {
    store_sample (pass.result, index,
                  load_sample (pass.sources[0], index)
                      * load_sample (pass.sources[1], index));
  }
}

/* Returns position in [0, count]. Lanes that are NaN give 0. */
SHARPE_INLINE vfloat
wrap_position (vfloat position, int count, SharpeEdge edge)
{
  if (edge == SHARPE_EDGE_WRAP)
    position -= v_floor (position * (1.0F / count)) * (float)count;
  return v_min (v_select (position > 0.0F, position, 0.0F),
                (float)(edge == SHARPE_EDGE_WRAP ? count : count - 1));
}

SHARPE_INLINE vfloat
sample_bilinear (SharpePlane plane, vfloat x, vfloat y)
{
  vint column = v_to_int (x);
  vint row = v_to_int (y);
  vint offsets = row * (int32_t)plane.stride + column;
  float corners[4][SHARPE_LANES];

#pragma GCC unroll 16
  for (int lane = 0; lane < SHARPE_LANES; lane++)
    {
      const float *samples = plane.data + offsets[lane];

      corners[0][lane] = samples[0];
      corners[1][lane] = samples[1];
      corners[2][lane] = samples[plane.stride];
      corners[3][lane] = samples[plane.stride + 1];
    }
  x -= v_to_float (column);
  return interpolate (interpolate (v_load (corners[0]), v_load (corners[1]), x),
                      interpolate (v_load (corners[2]), v_load (corners[3]), x),
                      y - v_to_float (row));
}

static void
warp (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane source = pass.sources[0];
  SharpeEdgePolicy edges = pass.level->edges;

  for (int y = begin; y < end; y++)
    {
      float x_factor
          = pass.factors[0] / sharpe_get_cell_width (edges, y, source.height);

      for (int x = 0; x < source.width; x += SHARPE_LANES)
        {
          ptrdiff_t index = y * source.stride + x;
          vfloat u = v_to_float (v_lane_index () + x)
                     + x_factor * load_sample (pass.sources[1], index);
          vfloat v = (float)y
                     + pass.factors[0] * load_sample (pass.sources[2], index);

          store_sample (
              pass.result, index,
              sample_bilinear (source, wrap_position (u, source.width, edges.x),
                               wrap_position (v, source.height, edges.y)));
        }
    }
}

static void
apply_coast (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane elevation = pass.level->elevation;
  float depth = SHORE_SLOPE * pass.level->cell_size;

  FOR_EACH_VECTOR (index, elevation, begin, end)
  {
    vfloat land_excess = 0.5F - load_sample (pass.sources[0], index);

    store_sample (elevation, index,
                  v_select (land_excess < 0.0F, land_excess * depth,
                            v_max (load_sample (elevation, index),
                                   SHARPE_MIN_LAND_ELEVATION)));
  }
}

/* Returns the hardness of the single cells at index, in octaves. */
SHARPE_INLINE vfloat
generate_roughness (const SharpeErosionPass *pass, ptrdiff_t index)
{
  return pass->level->model->roughness
         * hash_cell (v_lane_index () + (int32_t)index, 0, pass->seed);
}

/* High ground is steep, hard rock is steep, and crests are steeper and more
 * gullied than the slopes below them. Every term is in octaves. */
static void
init_shaping_rock (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  const SharpeErosionLevel level = *pass.level;
  const SharpeErosionModel model = *level.model;
  /* Coarser levels do not resolve single crests. */
  float crest_contrast = level.index >= 3 ? model.crest_contrast : 0.0F;

  FOR_EACH_VECTOR (index, level.elevation, begin, end)
  {
    vfloat uplift = approximate_log2 (
        2.0F * v_max (load_sample (pass.sources[0], index), 0.0F) + 0.04F);
    vfloat prominence = 30.0F
                        * (load_sample (level.elevation, index)
                           - load_sample (pass.sources[1], index));
    vfloat crest
        = crest_contrast * prominence / v_sqrt (1.0F + prominence * prominence);
    vfloat hardness
        = model.rock_contrast * load_sample (level.hardness, index)
          - model.fault_weakness * load_sample (pass.sources[2], index)
          + generate_roughness (&pass, index);
    /* Land that stays far below its target needs steeper hillsides too. */
    vfloat excess_gain = v_max (
        approximate_log2 (load_sample (pass.sources[3], index)) - 1.0F, 0.0F);
    vfloat steepening = 0.45F * uplift + crest + 0.38F * excess_gain;
    vfloat smoothness = load_sample (level.smoothness, index);

    /* Where all three add up, summits would become needles. */
    steepening -= 0.8F * v_max (steepening - 0.7F, 0.0F);

    store_sample (
        level.resistance, index,
        MEAN_STEEPNESS
            * approximate_exp2 (1.5F * uplift + hardness + 0.5F * crest));
    store_sample (level.max_slope, index,
                  model.max_slope
                      * approximate_exp2 (steepening + 0.5F * hardness));
    store_sample (level.hillslope_area, index,
                  model.hillslope_area
                      * approximate_exp2 (4.5F * smoothness - 2.3F * crest));
  }
}

/* Returns the slope by central differences. Reads the elevation's apron. */
SHARPE_INLINE vfloat
compute_central_slope (const SharpeErosionLevel *level, ptrdiff_t index)
{
  SharpePlane elevation = level->elevation;
  vfloat dx
      = load_sample (elevation, index + 1) - load_sample (elevation, index - 1);
  vfloat dy = load_sample (elevation, index + elevation.stride)
              - load_sample (elevation, index - elevation.stride);

  return v_sqrt (dx * dx + dy * dy) * (0.5F / level->cell_size);
}

/* Gullied slopes get finer gullies, and smooth ones stay smooth. */
static void
init_detail_rock (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  const SharpeErosionLevel level = *pass.level;
  const SharpeErosionModel model = *level.model;

  FOR_EACH_VECTOR (index, level.elevation, begin, end)
  {
    vfloat base_area = load_sample (level.base_area, index);
    /* 1 where channels begin early, 0 on smooth slopes and in rivers. */
    vfloat dissection = DISSECTION_AREA / (DISSECTION_AREA + base_area);
    vfloat hardness
        = (0.7F * model.rock_contrast * load_sample (pass.sources[0], index)
           + generate_roughness (&pass, index))
          * (0.35F + 0.8F * dissection);
    /* Sharpens the edges of deposits, which upsampling has blurred. */
    vfloat cover = v_saturate ((load_sample (level.cover, index) - 0.5F) * 1.7F
                               + 0.5F - 0.4F * hardness);
    /* The terms in dissection offset the smaller base area's steeper slopes. */
    vfloat steepness = load_sample (level.steepness, index)
                       * approximate_exp2 (hardness - 0.4F * dissection);
    vfloat rock_slope
        = load_sample (level.max_slope, index)
          * approximate_exp2 (0.5F * hardness
                              - 0.7F * model.rill_depth * dissection);
    /* Deposits and lowered crests keep the slope that they have. */
    vfloat present_slope = (0.9F * compute_central_slope (&level, index) + 0.1F)
                           * approximate_exp2 (0.3F * hardness);

    store_sample (level.steepness, index, steepness);
    store_sample (
        level.max_slope, index,
        interpolate (rock_slope, present_slope,
                     v_max (cover * (2.0F - cover), model.planation)));
    store_sample (level.cover, index, cover);
    store_sample (level.base_area, index,
                  base_area * (1.0F - 0.7F * dissection));
  }
}

static void
mark_rivers (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane base_area = pass.level->base_area;

  FOR_EACH_VECTOR (index, base_area, begin, end)
  {
    vfloat area = load_sample (base_area, index);

    store_sample (pass.result, index, area / (area + LARGE_RIVER_AREA));
  }
}

static void
lower_land (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane plane = pass.level->elevation;

  FOR_EACH_VECTOR (index, plane, begin, end)
  {
    vfloat elevation = load_sample (plane, index);
    vfloat limit = v_max (0.5F * elevation, 0.0F);
    vfloat depth = pass.factors[0] * load_sample (pass.sources[0], index);

    store_sample (plane, index, elevation - v_clamp (depth, -limit, limit));
  }
}

static void
lower_crests (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane plane = pass.level->elevation;
  float planation = pass.level->model->planation;

  FOR_EACH_VECTOR (index, plane, begin, end)
  {
    vfloat elevation = load_sample (plane, index);
    vfloat prominence = v_max (
        elevation - v_max (load_sample (pass.sources[0], index), 0.0F), 0.0F);

    store_sample (plane, index,
                  elevation
                      - planation * prominence * prominence
                            / (prominence + 0.002F));
  }
}

static void
drown_coast (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  const SharpeErosionLevel level = *pass.level;

  FOR_EACH_VECTOR (index, level.elevation, begin, end)
  {
    vfloat sea = load_sample (pass.sources[0], index);
    /* At most 1. It falls to 0 in the open sea, which spares small islands. */
    vfloat weight = 6.75F * sea * (1.0F - sea) * (1.0F - sea);

    /* Relative to the land around, so that valleys flood and plains do not. */
    vfloat depth
        = v_clamp (pass.factors[1] * load_sample (pass.sources[1], index), 0.0F,
                   pass.factors[0]);

    store_sample (level.elevation, index,
                  load_sample (level.elevation, index) - depth * weight);
    store_sample (level.cover, index,
                  v_max (load_sample (level.cover, index),
                         0.9F * load_sample (level.flood_plain, index)));
  }
}

static void
spread_sediment (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane elevation = pass.level->elevation;
  float repose = pass.factors[0] * pass.level->cell_size;

  FOR_EACH_VECTOR (index, elevation, begin, end)
  {
    vfloat bedrock = load_sample (elevation, index);
    vfloat thickness = load_sample (pass.sources[0], index);
    vfloat inflow = {};

    SHARPE_UNROLL
    for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
      {
        ptrdiff_t neighbor = index + SHARPE_NEIGHBOR_DX[n]
                             + SHARPE_NEIGHBOR_DY[n] * elevation.stride;
        float max_height_delta = n % 2 ? 1.4142135F * repose : repose;
        vfloat available = load_sample (pass.sources[0], neighbor);
        vfloat height_delta = (load_sample (elevation, neighbor) + available)
                              - (bedrock + thickness);

        inflow += v_clamp (
            height_delta
                - v_clamp (height_delta, -max_height_delta, max_height_delta),
            -thickness, available);
      }
    thickness += 0.125F * inflow + load_sample (pass.sources[1], index);
    /* Thin layers would decay into slow subnormal numbers. */
    store_sample (
        pass.result, index,
        v_select ((bedrock > 0.0F) & (thickness > 1e-9F), thickness, 0.0F));
  }
}

static void
shed_scree (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  const SharpeErosionLevel level = *pass.level;

  FOR_EACH_VECTOR (index, level.elevation, begin, end)
  {
    vfloat slope = compute_central_slope (&level, index);

    store_sample (pass.result, index,
                  v_clamp (slope / pass.factors[0] - 1.0F, 0.0F, 0.6F)
                      * pass.factors[1]);
  }
}

static void
deposit_sediment (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionPass pass = *(SharpeErosionPass *)data;
  SharpePlane elevation = pass.level->elevation;
  SharpePlane cover = pass.level->cover;

  FOR_EACH_VECTOR (index, elevation, begin, end)
  {
    vfloat thickness = load_sample (pass.sources[0], index);
    vfloat depth = v_saturate (thickness * pass.factors[0]);

    store_sample (elevation, index, load_sample (elevation, index) + thickness);
    store_sample (cover, index,
                  v_max (load_sample (cover, index),
                         depth * depth * (3.0F - 2.0F * depth)));
  }
}

static void
compute_incision (int begin, int end, SharpeArena, void *data)
{
  const SharpeErosionLevel level = *((SharpeErosionPass *)data)->level;

  FOR_EACH_VECTOR (index, level.area, begin, end)
  {
    store_sample (level.area, index,
                  v_saturate ((approximate_log2 (load_sample (level.area, index)
                                                 / level.cell_area)
                               - 2.0F)
                              * 0.2F));
  }
}

const struct SharpeErosionFunctions sharpe_erosion_functions = {
  .generate_noise = generate_noise,
  .combine = combine,
  .multiply = multiply,
  .warp = warp,
  .apply_coast = apply_coast,
  .init_shaping_rock = init_shaping_rock,
  .init_detail_rock = init_detail_rock,
  .mark_rivers = mark_rivers,
  .lower_land = lower_land,
  .lower_crests = lower_crests,
  .drown_coast = drown_coast,
  .advance = sharpe_advance_erosion,
  .spread_sediment = spread_sediment,
  .shed_scree = shed_scree,
  .deposit_sediment = deposit_sediment,
  .compute_incision = compute_incision,
};
