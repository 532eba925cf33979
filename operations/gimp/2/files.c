/* File > Open and File > Export for height maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "arguments.h"
#include "procedures.h"

#define FILE_NAME_ARGUMENTS                                                    \
  { GIMP_PDB_STRING, "filename", "The file's path" },                          \
      { GIMP_PDB_STRING, "raw-filename", "The name as it was entered" }

static const GimpParamDef save_arguments[]
    = { SHARPE_RUN_MODE_ARGUMENT, SHARPE_DRAWABLE_ARGUMENTS,
        FILE_NAME_ARGUMENTS };
static const GimpParamDef load_arguments[]
    = { SHARPE_RUN_MODE_ARGUMENT, FILE_NAME_ARGUMENTS };

enum : int
{
  SAVE_IMAGE_INDEX = 1,
  SAVE_PATH_INDEX = 3,
  SAVE_LEADING_COUNT = G_N_ELEMENTS (save_arguments),
  LOAD_PATH_INDEX = 1,
  LOAD_LEADING_COUNT = G_N_ELEMENTS (load_arguments)
};

static char *
get_procedure_name (const SharpeFileType *type, const char *verb)
{
  return g_strdup_printf (SHARPE_FILE_PREFIX "%s-%s", type->extension, verb);
}

void
sharpe_install_file_handlers (void)
{
  for (const SharpeFileType *type = sharpe_export_types; type->operation;
       type++)
    if (gegl_has_operation (type->operation))
      {
        g_autofree char *name = get_procedure_name (type, "save");
        g_autoptr (GPtrArray) specs
            = sharpe_list_positional_arguments (type->operation);

        sharpe_install_procedure (name, type->operation, _ (type->label),
                                  save_arguments, SAVE_LEADING_COUNT, specs,
                                  false);
        gimp_register_save_handler (name, type->extension, "");
      }
  for (const SharpeFileType *type = sharpe_load_types; type->operation; type++)
    if (gegl_has_operation (type->operation))
      {
        g_autofree char *name = get_procedure_name (type, "load");
        g_autoptr (GPtrArray) specs = sharpe_list_file_settings (type);

        sharpe_install_procedure (name, type->operation, _ (type->label),
                                  load_arguments, LOAD_LEADING_COUNT, specs,
                                  true);
        gimp_register_load_handler (name, type->extension, "");
        gimp_register_file_handler_priority (name, SHARPE_LOAD_PRIORITY);
      }
}

/* gimp-file-save and gimp-file-load pass zeros for all arguments after the
 * first leading_count, to mean their defaults. */
static void
drop_zero_arguments (SharpeCall *call, int leading_count)
{
  for (int index = leading_count; index < call->argument_count; index++)
    {
      const GimpParam *argument = &call->arguments[index];

      if (argument->type == GIMP_PDB_FLOAT ? argument->data.d_float != 0
                                           : argument->data.d_int32 != 0)
        return;
    }
  call->argument_count = leading_count;
}

static GimpPDBStatusType
save_image (const SharpeFileType *type, GeglNode *saver, SharpeCall *call)
{
  gint32 image = call->arguments[SAVE_IMAGE_INDEX].data.d_image;
  g_autoptr (GPtrArray) argument_specs
      = sharpe_list_positional_arguments (type->operation);
  g_autoptr (GPtrArray) dialog_specs = sharpe_list_file_settings (type);
  g_autofree char *hint = sharpe_describe_pixel_heights (
      gimp_image_get_precision (image) < GIMP_PRECISION_U16_LINEAR);

  drop_zero_arguments (call, SAVE_LEADING_COUNT);

  GimpPDBStatusType status = sharpe_configure_node (
      saver, call, SAVE_LEADING_COUNT, argument_specs,
      &(SharpeDialogInfo){ call->procedure, dialog_specs, .hint = hint });

  if (status != GIMP_PDB_SUCCESS)
    return status;

  gint32 duplicate = gimp_image_duplicate (image);
  gint32 visible = gimp_layer_new_from_visible (duplicate, duplicate, "");

  gimp_image_insert_layer (duplicate, visible, 0, 0);

  GeglBuffer *heights = gimp_drawable_get_buffer (visible);

  if (!sharpe_run_saver (saver, heights, nullptr,
                         call->arguments[SAVE_PATH_INDEX].data.d_string,
                         &call->error))
    status = GIMP_PDB_EXECUTION_ERROR;
  g_object_unref (heights);
  gimp_image_delete (duplicate);
  return status;
}

static gint32
create_loaded_image (GeglNode *loader, GeglRectangle extent, const char *path)
{
  gint32 image = gimp_image_new_with_precision (
      extent.width, extent.height, GIMP_GRAY, GIMP_PRECISION_FLOAT_GAMMA);
  gint32 layer = gimp_layer_new (image, _ ("Height"), extent.width,
                                 extent.height, GIMP_GRAY_IMAGE, 100,
                                 gimp_image_get_default_new_layer_mode (image));

  gimp_image_set_filename (image, path);
  gimp_image_insert_layer (image, layer, 0, 0);

  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (layer);

  sharpe_copy_loaded_heights (loader, buffer);
  return image;
}

static GimpPDBStatusType
load_image (const SharpeFileType *type, GeglNode *loader, SharpeCall *call)
{
  const char *path = call->arguments[LOAD_PATH_INDEX].data.d_string;
  g_autoptr (GPtrArray) specs = sharpe_list_file_settings (type);
  GimpPDBStatusType status = GIMP_PDB_SUCCESS;

  drop_zero_arguments (call, LOAD_LEADING_COUNT);
  if (call->arguments[0].data.d_int32 == GIMP_RUN_NONINTERACTIVE
      || sharpe_needs_width (type, path))
    status = sharpe_configure_node (
        loader, call, LOAD_LEADING_COUNT, specs,
        &(SharpeDialogInfo){ call->procedure, .specs = specs });
  if (status != GIMP_PDB_SUCCESS)
    return status;

  gimp_progress_init_printf (_ ("Opening '%s'"), gimp_filename_to_utf8 (path));

  GeglRectangle extent = sharpe_open_file (loader, path, &call->error);

  if (call->error != nullptr)
    return GIMP_PDB_EXECUTION_ERROR;
  call->loaded_image = create_loaded_image (loader, extent, path);
  gimp_progress_update (1);
  return GIMP_PDB_SUCCESS;
}

static const SharpeFileType *
find_file_type (const SharpeFileType *types, const char *verb,
                const char *procedure)
{
  for (const SharpeFileType *type = types; type->operation; type++)
    {
      g_autofree char *name = get_procedure_name (type, verb);

      if (g_str_equal (name, procedure))
        return type;
    }
  return nullptr;
}

GimpPDBStatusType
sharpe_run_file_handler (SharpeCall *call)
{
  bool is_loader = g_str_has_suffix (call->procedure, "-load");
  const SharpeFileType *type
      = is_loader
            ? find_file_type (sharpe_load_types, "load", call->procedure)
            : find_file_type (sharpe_export_types, "save", call->procedure);

  g_return_val_if_fail (type != nullptr, GIMP_PDB_CALLING_ERROR);

  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = gegl_node_create_child (graph, type->operation);

  return (is_loader ? load_image : save_image) (type, node, call);
}
