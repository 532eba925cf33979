/* The operations, as the plug-ins for GIMP 2.10 and GIMP 3 use them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operations.h"

#include <gegl-plugin.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

const SharpeFileType sharpe_export_types[] = {
  { "sharpe:r16-save", "r16", .label = N_ ("RAW height map") },
  { "sharpe:vox-save", "vox", .label = N_ ("MagicaVoxel model") },
  {},
};

const SharpeFileType sharpe_load_types[] = {
  { "sharpe:height-load", "r16", N_ ("RAW height map"),
    (const char *const[]){ "width", "flip", nullptr } },
  { "sharpe:height-load", "hgt", N_ ("SRTM elevation"),
    (const char *const[]){ "min-height", "max-height", nullptr } },
  {},
};

bool
sharpe_is_menu_operation (const char *operation)
{
  return g_str_has_prefix (operation, "sharpe:")
         && gegl_has_operation (operation)
         && gegl_operation_get_key (operation, "gimp:menu-path") != nullptr;
}

bool
sharpe_is_generator (const char *operation)
{
  return sharpe_is_menu_operation (operation)
         && g_strcmp0 (gegl_operation_get_key (operation, "categories"),
                       "render")
                == 0;
}

GPtrArray *
sharpe_list_settings (const char *operation)
{
  static const char *const host_supplied_names[]
      = { "width", "height", "path", "error", nullptr };
  GPtrArray *settings = g_ptr_array_new ();
  guint spec_count = 0;
  g_autofree GParamSpec **specs
      = gegl_operation_list_properties (operation, &spec_count);

  for (guint index = 0; index < spec_count; index++)
    if (!g_strv_contains (host_supplied_names, specs[index]->name)
        && gegl_param_spec_get_property_key (specs[index], "sharpe:derived")
               == nullptr)
      g_ptr_array_add (settings, specs[index]);
  return settings;
}

GPtrArray *
sharpe_find_properties (const char *operation, const char *const *names)
{
  GPtrArray *specs = g_ptr_array_new ();

  /* They are missing if the module has been removed. */
  for (const char *const *name = names; *name; name++)
    {
      GParamSpec *spec = gegl_operation_find_property (operation, *name);

      if (spec != nullptr)
        g_ptr_array_add (specs, spec);
    }
  return specs;
}

GPtrArray *
sharpe_list_file_settings (const SharpeFileType *type)
{
  return type->property_names
             ? sharpe_find_properties (type->operation, type->property_names)
             : sharpe_list_settings (type->operation);
}

GeglNode *
sharpe_add_buffer_source (GeglNode *graph, GeglBuffer *buffer)
{
  return gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                              "buffer", buffer, nullptr);
}

char *
sharpe_describe_pixel_heights (bool is_8_bit)
{
  return g_strjoin (
      " ",
      _ ("The brightness of the visible pixels is written as height: black is "
         "lowest and white is highest."),
      is_8_bit ? _ ("This image has 8 bits per channel, so there are at most "
                    "256 levels.")
               : nullptr,
      nullptr);
}

/* GIMP 3 remembers file types after the module has been removed. */
static bool
set_path (GeglNode *node, const char *path, GError **error)
{
  if (gegl_node_find_property (node, "path") == nullptr)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The gegl-sharpe module is not installed"));
      return false;
    }
  gegl_node_set (node, "error", error, "path", path, nullptr);
  return true;
}

bool
sharpe_run_saver (GeglNode *saver, GeglBuffer *heights, GeglBuffer *colors,
                  const char *path, GError **error)
{
  GeglNode *graph = gegl_node_get_parent (saver);

  if (!set_path (saver, path, error))
    return false;
  gegl_node_link (sharpe_add_buffer_source (graph, heights), saver);

  /* GEGL 0.4.42 lacks the function that replaces this one. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  if (colors != nullptr)
    gegl_node_connect_to (sharpe_add_buffer_source (graph, colors), "output",
                          saver, "aux");
  G_GNUC_END_IGNORE_DEPRECATIONS

  gegl_node_process (saver);
  return *error == nullptr;
}

GeglRectangle
sharpe_open_file (GeglNode *loader, const char *path, GError **error)
{
  return set_path (loader, path, error) ? gegl_node_get_bounding_box (loader)
                                        : (GeglRectangle){};
}

/* The drawable's space is GIMP's built-in gray, which has the curve of sRGB; a
 * conversion between the two would only add rounding error. */
void
sharpe_copy_loaded_heights (GeglNode *loader, GeglBuffer *destination)
{
  const Babl *format = gegl_buffer_get_format (destination);
  GeglBufferIterator *iterator = gegl_buffer_iterator_new (
      destination, nullptr, 0, format, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 1);

  while (gegl_buffer_iterator_next (iterator))
    gegl_node_blit (loader, 1, &iterator->items[0].roi,
                    babl_format ("Y' float"), iterator->items[0].data,
                    GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  gegl_buffer_flush (destination);
}

bool
sharpe_needs_width (const SharpeFileType *type, const char *path)
{
  if (!g_strv_contains (type->property_names, "width"))
    return false;

  g_autoptr (GError) error = nullptr;
  g_autoptr (GeglNode) loader
      = gegl_node_new_child (nullptr, "operation", type->operation, nullptr);

  sharpe_open_file (loader, path, &error);
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
}
