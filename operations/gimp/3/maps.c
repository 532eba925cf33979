/* Adds a live layer for each map of a layer's stack of filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "layer.h"
#include "map-chooser.h"
#include "map-stack.h"
#include "procedures.h"

#define DEFAULT_MAPS "color normal gray"

static bool
needs_rgb (const GPtrArray *maps)
{
  for (guint index = 0; index < maps->len; index++)
    if (((const SharpeMapInfo *)maps->pdata[index])->channel_count > 1)
      return true;
  return false;
}

static void
add_map_layers (GimpImage *image, GimpLayer *layer, const GPtrArray *maps)
{
  GimpChannel *selection = sharpe_begin_edit (image);
  GimpLayer *top = layer;

  gimp_progress_init (_ ("Drawing the maps"));
  if (needs_rgb (maps))
    sharpe_convert_to_rgb (image, layer);
  for (guint index = 0; index < maps->len; index++)
    {
      const SharpeMapInfo *map = maps->pdata[index];

      top = sharpe_insert_copy (layer, top, _ (map->label));
      if (map->channel_count == 4)
        gimp_layer_add_alpha (top);
      sharpe_select_map (top, map);
      gimp_layer_set_mode (top, GIMP_LAYER_MODE_NORMAL);
      gimp_layer_set_opacity (top, 100);
      gimp_item_set_visible (GIMP_ITEM (top), true);
      gimp_progress_update ((index + 1.0) / maps->len);
    }
  sharpe_end_edit (image, selection, top);
}

static bool
run_dialog (GimpProcedure *procedure, GimpProcedureConfig *config,
            GimpLayer *layer)
{
  GtkWidget *dialog
      = sharpe_create_dialog (procedure, config, (const char *[]){ nullptr });

  sharpe_append_map_chooser (dialog, config, layer, DEFAULT_MAPS);
  return sharpe_run_dialog (dialog);
}

static GimpValueArray *
run_maps (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
          GimpDrawable **drawables, GimpProcedureConfig *config, gpointer)
{
  GError *error = nullptr;
  GimpLayer *layer = sharpe_get_target_layer (drawables, "map", &error);

  if (layer == nullptr)
    return sharpe_create_return_values (procedure, error);
  if (mode == GIMP_RUN_INTERACTIVE && !run_dialog (procedure, config, layer))
    return sharpe_create_cancel_values (procedure);

  g_autoptr (GPtrArray) maps
      = sharpe_get_requested_maps (config, layer, DEFAULT_MAPS, &error);

  if (maps != nullptr)
    add_map_layers (image, layer, maps);
  return sharpe_create_return_values (procedure, error);
}

GimpProcedure *
sharpe_create_maps_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = sharpe_create_layer_procedure (
      plug_in, name, _ ("Sharpe Noise to Maps..."),
      _ ("Add matching height, normal, color and mask layers for this layer's "
         "filters; a gray image becomes RGB"),
      run_maps);

  sharpe_add_maps_argument (procedure);
  return procedure;
}
