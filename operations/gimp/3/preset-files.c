/* Puts the presets in the Presets list of the filters' own dialogs.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* GIMP reads an operation's presets from one file in the profile, which also
 * holds the user's. So a file is created only if there is none. */

#include <glib/gi18n-lib.h>

#include "../presets.h"
#include "../settings.h"
#include "procedures.h"

/* GIMP's name for the class of an operation's settings. */
static char *
get_config_type_name (const char *operation)
{
  return g_strdelimit (g_strdup_printf ("GimpGegl-%s-config", operation), ":",
                       '-');
}

static void
write_value (GimpConfigWriter *writer, GParamSpec *spec, const GValue *value)
{
  g_autofree char *text = sharpe_format_value (spec, value);

  if (G_VALUE_HOLDS_STRING (value))
    gimp_config_writer_string (writer, text);
  else if (G_VALUE_HOLDS (value, GEGL_TYPE_COLOR))
    {
      double srgba[4];

      gegl_color_get_pixel (g_value_get_object (value),
                            babl_format ("R'G'B'A double"), srgba);
      gimp_config_writer_open (writer, "color-rgba");
      for (int channel = 0; channel < 4; channel++)
        {
          char number[G_ASCII_DTOSTR_BUF_SIZE];

          gimp_config_writer_identifier (
              writer,
              g_ascii_formatd (number, sizeof number, "%f", srgba[channel]));
        }
      gimp_config_writer_close (writer);
    }
  else
    gimp_config_writer_identifier (writer, text);
}

static void
write_preset (GimpConfigWriter *writer, const SharpePreset *preset)
{
  g_autofree char *type_name = get_config_type_name (preset->operation);
  g_autoptr (GeglNode) node = sharpe_create_preset_node (preset);
  g_autoptr (GPtrArray) specs = sharpe_list_render_settings (preset->operation);

  gimp_config_writer_open (writer, type_name);
  gimp_config_writer_string (writer, _ (preset->label));
  for (guint index = 0; index < specs->len; index++)
    {
      GParamSpec *spec = specs->pdata[index];
      g_auto (GValue) value = G_VALUE_INIT;

      gegl_node_get_property (node, spec->name, &value);
      if (g_param_value_defaults (spec, &value))
        continue;
      gimp_config_writer_open (writer, spec->name);
      write_value (writer, spec, &value);
      gimp_config_writer_close (writer);
    }
  gimp_config_writer_close (writer);
}

static void
install_preset_file (const char *operation)
{
  g_autofree char *type_name = get_config_type_name (operation);
  g_autofree char *file_name = g_strconcat (type_name, ".settings", nullptr);
  g_autoptr (GFile) file = gimp_directory_file ("filters", file_name, nullptr);

  if (!gegl_has_operation (operation) || g_file_query_exists (file, nullptr))
    return;

  /* In a read-only profile, the gallery's dialog still has the presets. */
  GimpConfigWriter *writer
      = gimp_config_writer_new_from_file (file, true, "settings", nullptr);

  if (writer == nullptr)
    return;
  for (const SharpePreset *preset = sharpe_presets; preset->name; preset++)
    if (g_str_equal (preset->operation, operation))
      write_preset (writer, preset);
  gimp_config_writer_finish (writer, "end of settings", nullptr);
}

void
sharpe_install_preset_files (void)
{
  for (const SharpePreset *preset = sharpe_presets; preset->name; preset++)
    install_preset_file (preset->operation);
}
