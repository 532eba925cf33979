/* sharpe:erode, which turns any height map into eroded land.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <string.h>

#include "core/heightfield/erosion.h"
#include "core/heightfield/topology.h"
#include "operation/filter.h"
#include "operation/shared-properties.h"

typedef struct
{
  SharpeErosionParams erosion;
  float strength;
  SharpeErosionMap map;
  SharpeProjection projection;
  bool tileable;
  SharpeTileAxes tile_axes;
  SharpeEncoding encoding;
} ErodeParams;

#define PARAM(member) SHARPE_MEMBER (ErodeParams, member)

/* clang-format off */

static const GEnumValue looks[] = {
  { SHARPE_EROSION_LOOK_MOUNTAINS, N_("Mountains"),     "mountains" },
  { SHARPE_EROSION_LOOK_ALPINE,    N_("Alpine"),        "alpine" },
  { SHARPE_EROSION_LOOK_DESERT,    N_("Desert ranges"), "desert" },
  { SHARPE_EROSION_LOOK_CANYONS,   N_("Canyons"),       "canyons" },
  { SHARPE_EROSION_LOOK_BADLANDS,  N_("Badlands"),      "badlands" },
  { SHARPE_EROSION_LOOK_HILLS,     N_("Old hills"),     "hills" },
  {}
};

static const GEnumValue maps[] = {
  { SHARPE_EROSION_MAP_GRAY,     N_("Heights"),  "gray" },
  { SHARPE_EROSION_MAP_WEAR,     N_("Wear"),     "wear" },
  { SHARPE_EROSION_MAP_SEDIMENT, N_("Sediment"), "sediment" },
  {}
};

static const SharpeProperty properties[] = {
  { "look", N_("Look"),
    N_("The kind of land that erosion leaves"),
    PARAM (erosion.look), .enum_values = looks },

  { "strength", N_("Strength"),
    N_("From the picture unchanged to a mature landscape"),
    PARAM (strength), .default_value = 1, .range = { 0, 1 } },

  { "valley-size", N_("Valley size"),
    N_("Smaller valleys make the map seem to cover more land"),
    PARAM (erosion.valley_size), .default_value = 1, .range = { 0.25, 2 } },

  { "hardness", N_("Hardness"),
    N_("Soft rock wears into rounded slopes, hard rock into steep, rough "
       "crests"),
    PARAM (erosion.hardness), .default_value = 0.5, .range = { 0, 1 } },

  { "gullies", N_("Gullies"),
    N_("From long smooth slopes to slopes that are cut all over"),
    PARAM (erosion.gullies), .default_value = 0.5, .range = { 0, 1 } },

  { "sediment", N_("Sediment"),
    N_("How much rubble settles as scree, fans and flood plains"),
    PARAM (erosion.sediment), .default_value = 0.5, .range = { 0, 1 } },

  { SHARPE_PROPERTY_SEA_LEVEL (PARAM (erosion.sea_level)),
    .tooltip = N_("Rivers end at this height, from 0 for black to 1 for white; "
                  "lower and transparent pixels are sea") },

  { "coast-roughness", N_("Ragged coast"),
    N_("How far bays and headlands stray from the painted coast"),
    PARAM (erosion.coast_roughness), .default_value = 0.5, .range = { 0, 1 } },

  { SHARPE_PROPERTY_SEED (PARAM (erosion.seed)) },

  { "map", N_("Map"),
    N_("The eroded heights, or a mask of where rock was removed or laid down"),
    PARAM (map), .enum_values = maps },

  { SHARPE_PROPERTY_PROJECTION (PARAM (projection)),
    .excluded_mask = 1 << SHARPE_PROJECTION_CUBE
                     | 1 << SHARPE_PROJECTION_GLOBE },

  { SHARPE_PROPERTY_TILEABLE (PARAM (tileable)),
    .visible = "projection {plane}" },

  { SHARPE_PROPERTY_TILE_AXES (PARAM (tile_axes)),
    .visible = "projection {plane} & tileable" },

  { SHARPE_PROPERTY_ENCODING (PARAM (encoding)), .pages = nullptr },

  {}
};

/* clang-format on */

static SharpeOutputSpec
describe_output (const void *params)
{
  return (SharpeOutputSpec){ SHARPE_CONTENT_DATA, 1,
                             ((const ErodeParams *)params)->encoding };
}

static void
copy_tile (SharpeRect area, float *pixels, SharpeArena, const void *data)
{
  const SharpeFilterContext *context = data;
  GeglRectangle extent = context->request.area;

  for (int y = 0; y < area.height; y++)
    memcpy (pixels + y * area.width,
            sharpe_plane_get_row (context->heights, area.y - extent.y + y)
                + (area.x - extent.x),
            area.width * sizeof *pixels);
}

/* Returns the simulation for params, which the cache holds from then on, or
 * nullptr if memory is exhausted. */
static const SharpeErosion *
get_erosion (const SharpeFilterContext *context, const ErodeParams *params)
{
  SharpeErosionParams key = params->erosion;
  SharpeErosion *cached = *context->cache;

  key.edges = sharpe_select_edges (params->projection, params->tileable,
                                   params->tile_axes, SHARPE_EDGE_CLAMP);
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no padding */
  if (cached == nullptr || memcmp (&cached->params, &key, sizeof key) != 0)
    {
      sharpe_erosion_free (cached);
      *context->cache = sharpe_erode (context->heights, &key, context->backend,
                                      &context->executor);
    }
  return *context->cache;
}

static bool
process (const SharpeFilterContext *context)
{
  constexpr double nanoseconds_per_pixel = 1.0;
  const ErodeParams *params = context->params;

  if (params->strength > 0 || params->map != SHARPE_EROSION_MAP_GRAY)
    {
      const SharpeErosion *erosion = get_erosion (context, params);

      if (erosion == nullptr
          || !sharpe_erosion_render (erosion, params->map, params->strength,
                                     context->heights, &context->executor))
        return false;
    }
  sharpe_fill_tiles (&context->request, nanoseconds_per_pixel, copy_tile,
                     context);
  return true;
}

static void
free_cache (void *erosion)
{
  sharpe_erosion_free (erosion);
}

static const SharpeFilterInfo info = {
  .operation = {
    .type_name = "SharpeErode",
    .name = "sharpe:erode",
    .title = N_ ("Sharpe Erode"),
    .description = N_ ("Turn a painted or generated height map into land with "
                       "ridges, valleys and a natural coast"),
    .categories = "map",
    .menu_path = "<Image>/Filters/Map",
    .menu_label = N_ ("Sharpe Erode..."),
    .params_size = sizeof (ErodeParams),
    .groups = { { properties, 0 } },
  },
  .apron = 1,
  .describe = describe_output,
  .process = process,
  .free_cache = free_cache,
};

void
gegl_op_sharpe_erode_register_type (GTypeModule *module)
{
  sharpe_filter_register (module, &info);
}
