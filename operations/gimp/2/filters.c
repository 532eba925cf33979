/* The procedures that apply a generator or a filter to a drawable.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

#include "../settings.h"
#include "arguments.h"
#include "procedures.h"

/* An operation's procedure is this prefix and its name without "sharpe:". */
#define PROCEDURE_PREFIX "plug-in-sharpe-"
#define BY_NAME_PROCEDURE "plug-in-sharpe"

enum : int
{
  DRAWABLE_INDEX = 2,
  LEADING_COUNT,
  OPERATION_INDEX = LEADING_COUNT,
  SETTINGS_INDEX
};

/* In rows: the steps of a generator's progress. */
constexpr int BAND_HEIGHT = 256;

void
sharpe_install_filters (void)
{
  const GimpParamDef arguments[]
      = { SHARPE_RUN_MODE_ARGUMENT,
          SHARPE_DRAWABLE_ARGUMENTS,
          { GIMP_PDB_STRING, "operation", "Such as \"sharpe:perlin\"" },
          sharpe_settings_argument };
  guint operation_count = 0;
  g_autofree char **operations = gegl_list_operations (&operation_count);

  for (guint index = 0; index < operation_count; index++)
    {
      const char *operation = operations[index];

      if (!sharpe_is_menu_operation (operation))
        continue;

      g_autoptr (GPtrArray) specs
          = sharpe_list_positional_arguments (operation);
      g_autofree char *name = g_strconcat (
          PROCEDURE_PREFIX, strchr (operation, ':') + 1, nullptr);

      sharpe_install_procedure (
          name, operation,
          gegl_operation_get_key (operation, "gimp:menu-label"), arguments,
          LEADING_COUNT, specs, false);
      gimp_plugin_menu_register (
          name, gegl_operation_get_key (operation, "gimp:menu-path"));
    }
  gimp_install_procedure (
      BY_NAME_PROCEDURE, "Applies any Sharpe generator or filter",
      "Settings are named as for the gegl command; the rest keep their "
      "defaults.",
      SHARPE_AUTHORS, SHARPE_AUTHORS, SHARPE_YEAR, nullptr, SHARPE_IMAGE_TYPES,
      GIMP_PLUGIN, G_N_ELEMENTS (arguments), 0, arguments, nullptr);
}

static void
report_progress (GeglNode *, double fraction, gpointer)
{
  gimp_progress_update (fraction);
}

/* The operations report a failure to render, such as an input over their size
 * limit, as a warning. */
static void
capture_warning (const char *, GLogLevelFlags, const char *message,
                 gpointer data)
{
  GError **error = data;

  if (*error == nullptr)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
}

/* A whole-map filter does all its work for the first band, and reports its own
 * progress. */
static void
render_to_shadow (GeglNode *node, gint32 drawable, const GeglRectangle *area)
{
  const char *operation = gegl_node_get_operation (node);
  int band_height
      = sharpe_is_generator (operation) ? BAND_HEIGHT : area->height;
  g_autoptr (GeglBuffer) shadow = gimp_drawable_get_shadow_buffer (drawable);

  gimp_progress_init (gegl_operation_get_key (operation, "title"));
  g_signal_connect (node, "progress", G_CALLBACK (report_progress), nullptr);
  for (int top = 0; top < area->height; top += band_height)
    {
      GeglRectangle band = { area->x, area->y + top, area->width,
                             MIN (band_height, area->height - top) };

      gegl_node_blit_buffer (node, shadow, &band, 0, GEGL_ABYSS_NONE);
      gimp_progress_update ((double)(top + band.height) / area->height);
    }
  gegl_buffer_flush (shadow);
}

/* The drawable supplies the extent and the encoding, and a filter's heights. */
static void
connect_drawable (GeglNode *node, gint32 drawable)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);

  gegl_node_link (
      sharpe_add_buffer_source (gegl_node_get_parent (node), buffer), node);
}

static GimpPDBStatusType
configure_filter (GeglNode *node, SharpeCall *call, gint32 drawable)
{
  if (g_str_equal (call->procedure, BY_NAME_PROCEDURE))
    return sharpe_parse_settings (node,
                                  call->arguments[SETTINGS_INDEX].data.d_string,
                                  &call->error)
               ? GIMP_PDB_SUCCESS
               : GIMP_PDB_CALLING_ERROR;

  const char *operation = gegl_node_get_operation (node);
  g_autoptr (GPtrArray) argument_specs
      = sharpe_list_positional_arguments (operation);
  g_autoptr (GPtrArray) dialog_specs = sharpe_list_settings (operation);

  return sharpe_configure_node (node, call, LEADING_COUNT, argument_specs,
                                &(SharpeDialogInfo){ call->procedure,
                                                     dialog_specs,
                                                     .preview_id = drawable });
}

static GimpPDBStatusType
apply_filter (GeglNode *node, SharpeCall *call)
{
  gint32 drawable = call->arguments[DRAWABLE_INDEX].data.d_drawable;
  GeglRectangle area;

  if (gimp_item_is_group (drawable) || gimp_item_get_lock_content (drawable)
      || gimp_drawable_is_indexed (drawable))
    {
      g_set_error_literal (
          &call->error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
          _ ("Cannot draw on a layer group, a locked layer or indexed colors"));
      return GIMP_PDB_EXECUTION_ERROR;
    }
  if (!gimp_drawable_mask_intersect (drawable, &area.x, &area.y, &area.width,
                                     &area.height))
    return GIMP_PDB_SUCCESS;

  connect_drawable (node, drawable);

  GimpPDBStatusType status = configure_filter (node, call, drawable);

  if (status != GIMP_PDB_SUCCESS)
    return status;

  guint handler_id = g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_WARNING,
                                        capture_warning, &call->error);

  render_to_shadow (node, drawable, &area);
  g_log_remove_handler (G_LOG_DOMAIN, handler_id);
  if (call->error != nullptr)
    {
      gimp_drawable_free_shadow (drawable);
      return GIMP_PDB_EXECUTION_ERROR;
    }
  gimp_drawable_merge_shadow (drawable, true);
  gimp_drawable_update (drawable, area.x, area.y, area.width, area.height);
  gimp_displays_flush ();
  return GIMP_PDB_SUCCESS;
}

GimpPDBStatusType
sharpe_run_filter (SharpeCall *call)
{
  g_autofree char *operation
      = g_str_equal (call->procedure, BY_NAME_PROCEDURE)
            ? g_strconcat ("", call->arguments[OPERATION_INDEX].data.d_string,
                           nullptr)
            : g_strconcat (
                  "sharpe:", call->procedure + strlen (PROCEDURE_PREFIX),
                  nullptr);

  if (!sharpe_is_menu_operation (operation))
    {
      g_set_error (&call->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("'%s' is not a Sharpe noise operation"), operation);
      return GIMP_PDB_CALLING_ERROR;
    }

  g_autoptr (GeglNode) graph = gegl_node_new ();

  return apply_filter (gegl_node_create_child (graph, operation), call);
}
