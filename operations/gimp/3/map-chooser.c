/* The "maps" argument, a list of map nicks, and its check boxes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "map-chooser.h"

#include <glib/gi18n-lib.h>

#include "map-stack.h"
#include "procedures.h"

constexpr int COLUMN_COUNT = 2;

typedef struct
{
  GtkDialog *dialog;
  GimpProcedureConfig *config;
  GPtrArray *available_maps;
  GPtrArray *buttons; /* one for each available map */
  char *default_nicks;
  bool is_syncing;
} Chooser;

void
sharpe_add_maps_argument (GimpProcedure *procedure)
{
  gimp_procedure_add_string_argument (
      procedure, "maps", _ ("Maps"),
      _ ("The maps' names, such as \"gray normal\"; empty for the usual ones"),
      "", G_PARAM_READWRITE);
}

static char *
join_nicks (const GPtrArray *maps)
{
  GString *nicks = g_string_new (nullptr);

  for (guint index = 0; index < maps->len; index++)
    g_string_append_printf (nicks, "%s%s", index ? " " : "",
                            ((const SharpeMapInfo *)maps->pdata[index])->nick);
  return g_string_free (nicks, false);
}

/* Returns the first of "a|b|..." that is in available_maps, or nullptr. */
static const SharpeMapInfo *
find_alternative (const char *alternatives, GPtrArray *available_maps)
{
  g_auto (GStrv) nicks = g_strsplit (alternatives, "|", -1);

  for (char **nick = nicks; *nick; nick++)
    if (g_ptr_array_find (available_maps, sharpe_find_map (*nick), nullptr))
      return sharpe_find_map (*nick);
  return nullptr;
}

static GPtrArray *
parse_maps (GimpProcedureConfig *config, GPtrArray *available_maps,
            const char *default_nicks, GError **error)
{
  g_autofree char *text = nullptr;

  g_object_get (config, "maps", &text, nullptr);

  bool is_default = text == nullptr || text[strspn (text, " ,")] == '\0';
  g_auto (GStrv) words
      = g_strsplit_set (is_default ? default_nicks : text, " ,", -1);
  g_autoptr (GPtrArray) named_maps = g_ptr_array_new ();

  for (char **word = words; *word; word++)
    {
      const SharpeMapInfo *map = find_alternative (*word, available_maps);

      if (map == nullptr && !is_default && **word != '\0')
        {
          g_autofree char *nicks = join_nicks (available_maps);

          g_set_error (error, GIMP_PLUG_IN_ERROR, 0,
                       _ ("This layer has no map '%s', only: %s"), *word,
                       nicks);
          return nullptr;
        }
      g_ptr_array_add (named_maps, (gpointer)map);
    }

  GPtrArray *maps = g_ptr_array_new ();

  for (const SharpeMapInfo *map = sharpe_maps; map->nick; map++)
    if (g_ptr_array_find (named_maps, map, nullptr))
      g_ptr_array_add (maps, (gpointer)map);
  return maps;
}

GPtrArray *
sharpe_get_requested_maps (GimpProcedureConfig *config, GimpLayer *layer,
                           const char *default_nicks, GError **error)
{
  g_autoptr (GPtrArray) available_maps = sharpe_list_available_maps (layer);

  return parse_maps (config, available_maps, default_nicks, error);
}

static void
sync_buttons (Chooser *chooser)
{
  if (chooser->is_syncing)
    return;

  g_autoptr (GPtrArray) maps
      = parse_maps (chooser->config, chooser->available_maps,
                    chooser->default_nicks, nullptr);

  /* The last run was on another kind of layer. This calls us again. */
  if (maps == nullptr)
    {
      g_object_set (chooser->config, "maps", "", nullptr);
      return;
    }

  chooser->is_syncing = true;
  for (guint index = 0; index < chooser->buttons->len; index++)
    gtk_toggle_button_set_active (
        chooser->buttons->pdata[index],
        g_ptr_array_find (maps, chooser->available_maps->pdata[index],
                          nullptr));
  chooser->is_syncing = false;
  gtk_dialog_set_response_sensitive (chooser->dialog, GTK_RESPONSE_OK, true);
}

static void
sync_argument (Chooser *chooser)
{
  if (chooser->is_syncing)
    return;

  g_autoptr (GPtrArray) maps = g_ptr_array_new ();

  for (guint index = 0; index < chooser->buttons->len; index++)
    if (gtk_toggle_button_get_active (chooser->buttons->pdata[index]))
      g_ptr_array_add (maps, chooser->available_maps->pdata[index]);

  g_autofree char *nicks = join_nicks (maps);

  chooser->is_syncing = true;
  g_object_set (chooser->config, "maps", nicks, nullptr);
  chooser->is_syncing = false;
  gtk_dialog_set_response_sensitive (chooser->dialog, GTK_RESPONSE_OK,
                                     maps->len > 0);
}

static void
free_chooser (Chooser *chooser)
{
  g_signal_handlers_disconnect_by_data (chooser->config, chooser);
  g_ptr_array_unref (chooser->available_maps);
  g_ptr_array_unref (chooser->buttons);
  g_free (chooser->default_nicks);
  g_free (chooser);
}

void
sharpe_append_map_chooser (GtkWidget *dialog, GimpProcedureConfig *config,
                           GimpLayer *layer, const char *default_nicks)
{
  Chooser *chooser = g_new (Chooser, 1);
  GtkWidget *frame = gimp_frame_new (_ ("Maps"));
  GtkWidget *grid = gtk_grid_new ();

  *chooser = (Chooser){ GTK_DIALOG (dialog), config,
                        sharpe_list_available_maps (layer), g_ptr_array_new (),
                        .default_nicks = g_strdup (default_nicks) };

  int map_count = (int)chooser->available_maps->len;
  int row_count = (map_count + COLUMN_COUNT - 1) / COLUMN_COUNT;

  for (int index = 0; index < map_count; index++)
    {
      const SharpeMapInfo *map = chooser->available_maps->pdata[index];
      GtkWidget *button = gtk_check_button_new_with_label (_ (map->label));
      int position = map_count - 1 - index; /* top layer first */

      gtk_grid_attach (GTK_GRID (grid), button, position / row_count,
                       position % row_count, 1, 1);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (sync_argument),
                                chooser);
      g_ptr_array_add (chooser->buttons, button);
    }
  g_signal_connect_swapped (config, "notify::maps", G_CALLBACK (sync_buttons),
                            chooser);
  g_signal_connect_swapped (grid, "destroy", G_CALLBACK (free_chooser),
                            chooser);
  sync_buttons (chooser);

  gtk_grid_set_column_spacing (GTK_GRID (grid), 12);
  gtk_container_add (GTK_CONTAINER (frame), grid);
  sharpe_append_widget (dialog, frame);
}
