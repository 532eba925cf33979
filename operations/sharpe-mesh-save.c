/* sharpe:mesh-save, a height map as a glTF mesh.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/heightfield/terrain.h"
#include "io/error.h"
#include "io/glb-file.h"
#include "io/glb-texture.h"
#include "operation/height-format.h"
#include "operation/parallel.h"
#include "operation/saver.h"
#include "operation/shared-properties.h"

typedef struct
{
  SharpeSaverParams saver;
  float depth;
  float max_error;
} MeshParams;

/* Returns the colors as a PNG file, or nullptr if memory is exhausted. */
static GBytes *
render_texture (const SharpeSaverContext *context)
{
  GeglRectangle area = context->area;
  g_autofree guint8 *rgb = g_try_malloc0_n ((gsize)area.width * area.height, 3);

  if (rgb == nullptr)
    return nullptr;
  gegl_node_blit (context->colors, 1.0, &area,
                  sharpe_get_srgb_format (context->colors), rgb,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  return sharpe_encode_png (rgb, area.width, area.height);
}

static bool
triangulate_model (SharpeTerrainModel *model, float max_error, GError **error)
{
  switch (sharpe_triangulate (
      model->grid, (double)max_error * G_MAXUINT16 / model->depth,
      &(SharpeExecutor){ .parallel_for = sharpe_parallel_for }, &model->mesh))
    {
    case SHARPE_MESH_OK:
      return true;
    case SHARPE_MESH_TOO_MANY_TRIANGLES:
      return SHARPE_FAIL (
          error, _ ("The mesh needs more than %d triangles; raise max-error"),
          SHARPE_MESH_MAX_TRIANGLES);
    default:
      return sharpe_fail_out_of_memory (error);
    }
}

static bool
save_mesh (const SharpeSaverContext *context, GError **error)
{
  const MeshParams *params = context->params;
  GeglRectangle area = context->area;

  if (area.width < 2 || area.height < 2)
    return SHARPE_FAIL (error, _ ("A mesh needs at least 2 x 2 pixels"));

  g_autofree guint16 *heights
      = g_try_new (guint16, (gsize)area.width * area.height);

  if (heights == nullptr)
    return sharpe_fail_out_of_memory (error);
  if (!sharpe_render_heights (context->source, &area, heights, error))
    return false;

  g_autoptr (GBytes) texture
      = context->colors ? render_texture (context) : nullptr;
  SharpeTerrainModel model = {
    .grid = { heights, area.width, area.height },
    .depth = params->depth > 0 ? params->depth
                               : sharpe_get_automatic_depth (
                                     (SharpePlane){ .width = area.width,
                                                    .height = area.height },
                                     (SharpeEdgePolicy){}),
    .texture = texture,
  };

  if (context->colors != nullptr && texture == nullptr)
    return sharpe_fail_out_of_memory (error);

  bool succeeded = triangulate_model (&model, params->max_error, error)
                   && sharpe_glb_write (&model, params->saver.path, error);

  sharpe_mesh_free (&model.mesh);
  return succeeded;
}

/* clang-format off */

static const SharpeProperty properties[] = {
  { SHARPE_PROPERTY_DEPTH (SHARPE_MEMBER (MeshParams, depth)),
    .tooltip = N_("How many pixels white stands above black; 0 suits it to the "
                  "picture's size") },
  { "max-error", N_("Largest error"),
    N_("How many pixels the mesh may lie above or below the heights; more "
       "gives fewer triangles"),
    SHARPE_MEMBER (MeshParams, max_error), .default_value = 0.5,
    .range = { 0, 100000 }, .slider = { 0, 10 }, .gamma = 2,
    .unit = "pixel-distance" },
  {}
};

static const SharpeSaverInfo info = {
  .operation = {
    .type_name   = "SharpeMeshSave",
    .name        = "sharpe:mesh-save",
    .title       = N_("glTF Mesh Saver"),
    .description = N_("Saves a height map as a triangle mesh, optionally "
                      "textured with a second image"),
    .categories  = "output",
    .params_size = sizeof (MeshParams),
    .groups      = { { sharpe_saver_properties, 0 }, { properties, 0 } },
  },
  .extension      = ".glb",
  .max_side       = SHARPE_MESH_MAX_SIDE,
  .colors_tooltip = N_("An image that colors the mesh"),
  .save           = save_mesh,
};

/* clang-format on */

void
gegl_op_sharpe_mesh_save_register_type (GTypeModule *module)
{
  sharpe_saver_register (module, &info);
}
