/* sharpe:voxel-height, a MagicaVoxel shader's terrain from a gray image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation/height-format.h"
#include "operation/host.h"
#include "operation/operation.h"
#include "operation/voxel-noise.h"

/* Files store these numbers: only append. */
typedef enum : int32_t
{
  MAP_HEIGHT,
  MAP_SLICE,
  MAP_NOISE
} Map;

typedef struct
{
  Map map;
  int32_t multiplier;
  int32_t slice;
  int32_t color_index;
} Params;

/* Guards the noise that each operation keeps under NOISE_KEY. */
G_LOCK_DEFINE_STATIC (noise);

static constexpr char NOISE_KEY[] = "sharpe-voxel-noise";

/* Returns a reference, since the multiplier may change during a render. */
static SharpeVoxelNoise *
acquire_noise (GeglOperation *operation, gint32 multiplier)
{
  G_LOCK (noise);

  SharpeVoxelNoise *noise = g_object_get_data (G_OBJECT (operation), NOISE_KEY);

  if (noise == nullptr
      || sharpe_voxel_noise_get_multiplier (noise) != multiplier)
    {
      noise = sharpe_voxel_noise_new (multiplier);
      g_object_set_data_full (G_OBJECT (operation), NOISE_KEY, noise,
                              g_atomic_rc_box_release);
    }
  g_atomic_rc_box_acquire (noise);

  G_UNLOCK (noise);
  return noise;
}

/* Voxel z is filled where z + 0.5 <= ((255 - index) / 2 - 1) / 8 + 16, with
 * one more on top where noise is above 2. */
static int
count_voxels (guint16 height, float noise)
{
  guint index = sharpe_quantize_height (height, 255);

  return (int)((517 - index) / 16) + (noise > 2);
}

/* Replaces the noise in values with the height or the slice. */
static void
map_columns (const Params *params, const guint16 *heights, float *values,
             glong count)
{
  const float grays[] = { 0, (float)params->color_index / 255 };
  int slice = params->slice;

  if (params->map == MAP_SLICE)
    for (glong n = 0; n < count; n++)
      values[n] = grays[slice < count_voxels (heights[n], values[n])];
  else
    for (glong n = 0; n < count; n++)
      values[n] = (float)count_voxels (heights[n], values[n]) / 255;
}

static void
prepare (GeglOperation *operation)
{
  const Babl *input = sharpe_get_height_format (
      gegl_operation_get_source_node (operation, "input"), SHARPE_ENCODING_AUTO,
      "u16");
  Params params;

  sharpe_operation_copy_params (operation, &params);

  bool is_linear
      = params.map == MAP_NOISE
        || sharpe_writes_linear_heights (operation, SHARPE_ENCODING_AUTO);

  gegl_operation_set_format (operation, "input", input);
  gegl_operation_set_format (
      operation, "output",
      sharpe_make_height_format (1, is_linear, "float", input));
  sharpe_validate_early (operation, sharpe_check_height_input);
}

static gboolean
process (GeglOperation *operation, void *input, void *output, glong count,
         const GeglRectangle *roi, int level)
{
  float *values = output;
  int step = 1 << level;
  Params params;

  sharpe_operation_copy_params (operation, &params);

  SharpeVoxelNoise *noise = acquire_noise (operation, params.multiplier);

  for (gint64 y = 0; y < roi->height; y++)
    sharpe_voxel_noise_get_row (noise, (gint64)roi->x * step,
                                (roi->y + y) * step, step,
                                values + y * roi->width, roi->width);
  g_atomic_rc_box_release (noise);

  if (params.map != MAP_NOISE)
    {
      g_autofree guint16 *heights = g_new (guint16, count);

      sharpe_convert_to_heights (gegl_operation_get_format (operation, "input"),
                                 input, heights, count);
      map_columns (&params, heights, values, count);
    }
  return TRUE;
}

static void
init_class (GeglOperationClass *klass)
{
  klass->prepare = prepare;
  GEGL_OPERATION_POINT_FILTER_CLASS (klass)->process = process;
}

#define PARAM(member) SHARPE_MEMBER (Params, member)

/* clang-format off */

static const GEnumValue map_values[] = {
  { MAP_HEIGHT, N_("Height"), "height" },
  { MAP_SLICE,  N_("Slice"),  "slice" },
  { MAP_NOISE,  N_("Noise"),  "noise" },
  {}
};

static const SharpeProperty properties[] = {
  { "map", N_("Map"),
    N_("Show the height of each column, one layer of voxels, or the noise that "
       "roughens the surface"),
    PARAM (map), .enum_values = map_values },
  { "multiplier", N_("Multiplier"),
    N_("Each number gives another pattern of bumps"),
    PARAM (multiplier), .default_value = 15731,
    .range = { G_MININT32, G_MAXINT32 }, .slider = { 1, 65535 } },
  { "slice", N_("Slice"),
    N_("The layer of voxels to show, counted from the ground"),
    PARAM (slice), .default_value = 24, .range = { 0, 255 },
    .slider = { 15, 33 }, .visible = "map {slice}" },
  { "color-index", N_("Color index"),
    N_("The gray level of filled voxels in a slice"),
    PARAM (color_index), .default_value = 255, .range = { 1, 255 },
    .visible = "map {slice}" },
  {}
};

static const SharpeOperationInfo info = {
  .type_name   = "SharpeVoxelHeight",
  .name        = "sharpe:voxel-height",
  .title       = N_("Voxel Height"),
  .description = N_("Turns a gray image into low, bumpy voxel terrain, highest "
                    "where the image is darkest"),
  .categories  = "map",
  .is_position_dependent = true,
  .params_size = sizeof (Params),
  .groups      = { { properties, 0 } },
  .init_class  = init_class,
};

/* clang-format on */

void
gegl_op_sharpe_voxel_height_register_type (GTypeModule *module)
{
  sharpe_operation_register (module, GEGL_TYPE_OPERATION_POINT_FILTER, &info);
}
