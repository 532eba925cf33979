/* File > Open for height maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "layer.h"
#include "procedures.h"

static GimpImage *
load_image (const SharpeFileType *type, GimpProcedureConfig *config,
            GFile *file, GError **error)
{
  g_autoptr (GPtrArray) specs = sharpe_list_file_settings (type);
  g_autoptr (GeglNode) loader
      = gegl_node_new_child (nullptr, "operation", type->operation, nullptr);

  sharpe_copy_arguments (config, specs, loader);

  GeglRectangle extent
      = sharpe_open_file (loader, g_file_peek_path (file), error);

  if (*error != nullptr)
    return nullptr;

  GimpLayer *layer
      = sharpe_create_image (extent.width, extent.height, GIMP_GRAY_IMAGE,
                             GIMP_PRECISION_FLOAT_NON_LINEAR, _ ("Height"));
  g_autoptr (GeglBuffer) buffer
      = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  sharpe_copy_loaded_heights (loader, buffer);
  return gimp_item_get_image (GIMP_ITEM (layer));
}

static GimpValueArray *
run_load (GimpProcedure *procedure, GimpRunMode mode, GFile *file,
          GimpMetadata *, GimpMetadataLoadFlags *, GimpProcedureConfig *config,
          gpointer data)
{
  const SharpeFileType *type = data;
  GError *error = nullptr;

  /* The last run's arguments describe another file. */
  if (mode == GIMP_RUN_INTERACTIVE)
    {
      if (!sharpe_needs_width (type, g_file_peek_path (file)))
        for (const char *const *name = type->property_names; *name; name++)
          gimp_config_reset_property (G_OBJECT (config), *name);
      else if (!sharpe_run_dialog (sharpe_create_dialog (procedure, config,
                                                         type->property_names)))
        return sharpe_create_cancel_values (procedure);
    }

  gimp_progress_init_printf (_ ("Opening '%s'"),
                             gimp_file_get_utf8_name (file));

  GimpImage *image = load_image (type, config, file, &error);
  GimpValueArray *values = sharpe_create_return_values (procedure, error);

  gimp_progress_update (1);
  if (image != nullptr)
    GIMP_VALUES_SET_IMAGE (values, 1, image);
  return values;
}

GimpProcedure *
sharpe_create_load_procedure (GimpPlugIn *plug_in, const char *name,
                              const SharpeFileType *type)
{
  GimpProcedure *procedure
      = gimp_load_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                 run_load, (gpointer)type, nullptr);

  sharpe_describe_file_procedure (procedure, type);
  gimp_file_procedure_set_priority (GIMP_FILE_PROCEDURE (procedure),
                                    SHARPE_LOAD_PRIORITY);
  return procedure;
}
