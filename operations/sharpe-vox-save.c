/* sharpe:vox-save, a height map as a MagicaVoxel model.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "io/vox-file.h"
#include "operation/height-format.h"
#include "operation/saver.h"

typedef struct
{
  SharpeSaverParams saver;
  int32_t level_count;
  bool is_solid;
} Params;

/* Returns the palette index of each pixel. */
static guint8 *
render_color_indices (const SharpeSaverContext *context, SharpePalette *palette)
{
  gsize count = (gsize)context->area.width * context->area.height;
  g_autofree guint8 *rgb = g_malloc0_n (count, 3);

  gegl_node_blit (context->colors, 1.0, &context->area,
                  sharpe_get_srgb_format (context->colors), rgb,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  return sharpe_palette_fit (palette, rgb, count);
}

static bool
save_model (const SharpeSaverContext *context, GError **error)
{
  const Params *params = context->params;
  gsize count = (gsize)context->area.width * context->area.height;
  g_autofree guint16 *voxel_counts = g_new (guint16, count);

  if (!sharpe_render_heights (context->source, &context->area, voxel_counts,
                              error))
    return false;
  for (gsize n = 0; n < count; n++)
    voxel_counts[n]
        = sharpe_quantize_height (voxel_counts[n], params->level_count);

  SharpeVoxColumns columns = { .width = context->area.width,
                               .depth = context->area.height,
                               .level_count = params->level_count,
                               .is_solid = params->is_solid,
                               .counts = voxel_counts };
  g_autofree guint8 *color_indices = nullptr;

  if (context->colors != nullptr)
    columns.colors = color_indices
        = render_color_indices (context, &columns.palette);
  else
    sharpe_palette_init_by_height (&columns.palette);
  return sharpe_vox_write (&columns, params->saver.path, error);
}

/* clang-format off */

static const SharpeProperty properties[] = {
  { "levels", N_("Levels"), N_("How many voxels high white is"),
    SHARPE_MEMBER (Params, level_count), .default_value = 255,
    .range = { 1, 256 } },
  { "solid", N_("Solid"),
    N_("Also save the voxels hidden inside, so that the model can be carved. "
       "The file gets much larger."),
    SHARPE_MEMBER (Params, is_solid), .default_value = false },
  {}
};

static const SharpeSaverInfo info = {
  .operation = {
    .type_name   = "SharpeVoxSave",
    .name        = "sharpe:vox-save",
    .title       = N_("MagicaVoxel Saver"),
    .description = N_("Saves a height map as a MagicaVoxel model, colored by "
                      "height or by a second image"),
    .categories  = "output",
    .params_size = sizeof (Params),
    .groups      = { { sharpe_saver_properties, 0 }, { properties, 0 } },
  },
  .extension      = ".vox",
  .max_side       = SHARPE_VOX_MAX_SIDE,
  .colors_tooltip = N_("An image that colors the columns"),
  .save           = save_model,
};

/* clang-format on */

void
gegl_op_sharpe_vox_save_register_type (GTypeModule *module)
{
  sharpe_saver_register (module, &info);
}
