/* Renders the maps of a layer's stack of filters at any size, into files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "filter.h"
#include "layer.h"
#include "map-chooser.h"
#include "map-file.h"
#include "procedures.h"
#include "rescale.h"

#define DEFAULT_MAPS "gray normal albedo|color splat water"
#define MATERIAL_MAPS "gray normal albedo roughness occlusion orm"

/* In pixels: engines' largest terrain, and the filters' largest square. */
constexpr int MAX_SIDE = 16385;

static const char *
get_default_maps (GimpLayer *layer)
{
  g_autoptr (GPtrArray) maps = sharpe_list_available_maps (layer);

  if (!g_ptr_array_find (maps, sharpe_find_map ("orm"), nullptr)
      || g_ptr_array_find (maps, sharpe_find_map ("splat"), nullptr))
    return DEFAULT_MAPS;

  g_autoptr (GPtrArray) materials = sharpe_list_filters_with (layer, "preset");
  const char *preset
      = sharpe_filter_get_nick (materials->pdata[materials->len - 1], "preset");

  /* The emission of the other materials is black. */
  return g_str_equal (preset, "lava") ? MATERIAL_MAPS " emission"
                                      : MATERIAL_MAPS;
}

/* Returns DIRECTORY/NAME_SUFFIX.EXTENSION. */
static GFile *
get_map_file (GimpProcedureConfig *config, const SharpeMapInfo *map)
{
  g_autoptr (GFile) directory = nullptr;
  g_autofree char *name = nullptr;
  g_autofree char *height_format = nullptr;

  g_object_get (config, "directory", &directory, "name", &name, "height-format",
                &height_format, nullptr);

  g_autofree char *file_name = g_strdup_printf (
      "%s_%s.%s", name, map->file_suffix,
      g_str_equal (map->nick, "gray") ? height_format : "png");

  return g_file_get_child (directory, file_name);
}

/* Replaces the unset arguments: the files are named after the image, beside
 * its file, and have the layer's width. */
static void
fill_in_defaults (GimpProcedureConfig *config, GimpImage *image,
                  GimpLayer *layer)
{
  g_autoptr (GFile) image_file = gimp_image_get_file (image);
  g_autoptr (GFile) directory = nullptr;
  g_autofree char *name = nullptr;
  int width = 0;

  g_object_get (config, "directory", &directory, "name", &name, "width", &width,
                nullptr);
  if (directory == nullptr)
    directory = image_file ? g_file_get_parent (image_file)
                           : g_file_new_for_path (g_get_home_dir ());
  if (name == nullptr || *name == '\0')
    {
      g_free (name);
      name = image_file ? g_file_get_basename (image_file) : g_strdup ("map");

      char *extension = strrchr (name, '.');

      if (extension != nullptr)
        *extension = '\0';
    }
  if (width == 0)
    width = gimp_drawable_get_width (GIMP_DRAWABLE (layer));
  g_object_set (config, "directory", directory, "name", name, "width", width,
                nullptr);
}

static bool
write_maps (GimpLayer *source, const GPtrArray *maps, bool has_alpha,
            GimpProcedureConfig *config, GError **error)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (source));
  GimpLayer *precomputed = sharpe_precompute_heights (source);
  bool is_written = true;

  for (guint index = 0; index < maps->len && is_written; index++)
    {
      const SharpeMapInfo *map = maps->pdata[index];
      g_autoptr (GFile) file = get_map_file (config, map);
      GimpLayer *layer = sharpe_insert_copy (
          sharpe_is_derived_from_heights (map) ? precomputed : source, source,
          map->nick);

      gimp_progress_set_text_printf (_ ("Exporting '%s'"),
                                     gimp_file_get_utf8_name (file));
      sharpe_select_map (layer, map);

      GeglBuffer *pixels = sharpe_render_layer (layer);

      is_written = sharpe_write_map (pixels, map, has_alpha, file, error);
      g_object_unref (pixels);
      gimp_image_remove_layer (image, layer);
      gimp_progress_update ((index + 1.0) / maps->len);
    }
  return is_written;
}

static bool
check_arguments (GimpProcedureConfig *config, int width, double height,
                 GError **error)
{
  g_autoptr (GFile) directory = nullptr;

  g_object_get (config, "directory", &directory, nullptr);
  if (MAX (width, height) > MAX_SIDE)
    g_set_error (error, GIMP_PLUG_IN_ERROR, 0,
                 _ ("The image would be %d x %d pixels, but a side is "
                    "limited to %d"),
                 width, (int)MIN (height, G_MAXINT), MAX_SIDE);
  else if (g_file_query_file_type (directory, G_FILE_QUERY_INFO_NONE, nullptr)
           != G_FILE_TYPE_DIRECTORY)
    g_set_error (error, GIMP_PLUG_IN_ERROR, 0, _ ("There is no folder '%s'"),
                 gimp_file_get_utf8_name (directory));
  return *error == nullptr;
}

static void
export_maps (GimpLayer *layer, const GPtrArray *maps,
             GimpProcedureConfig *config, GError **error)
{
  GimpDrawable *drawable = GIMP_DRAWABLE (layer);
  int width = 0;

  g_object_get (config, "width", &width, nullptr);

  double height
      = fmax (1, round ((double)gimp_drawable_get_height (drawable) * width
                        / gimp_drawable_get_width (drawable)));

  if (!check_arguments (config, width, height, error))
    return;

  GimpLayer *source = sharpe_extract_layer (layer);
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (source));

  gimp_progress_init (_ ("Drawing the maps"));
  sharpe_convert_to_float (image);
  sharpe_convert_to_rgb (image, source);
  gimp_layer_add_alpha (source);
  sharpe_reset_encodings (source);
  if (sharpe_rescale_layer (source, width, (int)height, error))
    write_maps (source, maps, gimp_drawable_has_alpha (drawable), config,
                error);
  gimp_image_delete (image);
}

static bool
confirm_overwrite (GimpProcedureConfig *config, const GPtrArray *maps)
{
  g_autoptr (GString) names = g_string_new (nullptr);

  for (guint index = 0; index < maps->len; index++)
    {
      g_autoptr (GFile) file = get_map_file (config, maps->pdata[index]);

      if (g_file_query_exists (file, nullptr))
        g_string_append_printf (names, "\n%s", gimp_file_get_utf8_name (file));
    }
  if (names->len == 0)
    return true;

  GtkWidget *dialog = gtk_message_dialog_new (
      nullptr, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION, GTK_BUTTONS_OK_CANCEL,
      "%s\n%s", _ ("Replace these files?"), names->str);

  gimp_window_set_transient (GTK_WINDOW (dialog));

  bool is_confirmed = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK;

  gtk_widget_destroy (dialog);
  return is_confirmed;
}

static bool
run_dialog (GimpProcedure *procedure, GimpProcedureConfig *config,
            GimpImage *image, GimpLayer *layer)
{
  static const char *const names[]
      = { "directory", "name", "width", "height-format", nullptr };

  while (true)
    {
      GtkWidget *dialog = sharpe_create_dialog (procedure, config, names);

      sharpe_append_map_chooser (dialog, config, layer,
                                 get_default_maps (layer));
      if (!sharpe_run_dialog (dialog))
        return false;
      fill_in_defaults (config, image, layer);

      g_autoptr (GPtrArray) maps = sharpe_get_requested_maps (
          config, layer, get_default_maps (layer), nullptr);

      if (confirm_overwrite (config, maps))
        return true;
    }
}

static GimpValueArray *
run_export_maps (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                 GimpDrawable **drawables, GimpProcedureConfig *config,
                 gpointer)
{
  GError *error = nullptr;
  GimpLayer *layer = sharpe_get_target_layer (drawables, nullptr, &error);

  if (layer == nullptr)
    return sharpe_create_return_values (procedure, error);

  /* Repeat Last asks too, since the last files may be another image's. */
  fill_in_defaults (config, image, layer);
  if (mode != GIMP_RUN_NONINTERACTIVE
      && !run_dialog (procedure, config, image, layer))
    return sharpe_create_cancel_values (procedure);

  g_autoptr (GPtrArray) maps = sharpe_get_requested_maps (
      config, layer, get_default_maps (layer), &error);

  if (maps != nullptr)
    export_maps (layer, maps, config, &error);
  return sharpe_create_return_values (procedure, error);
}

GimpProcedure *
sharpe_create_export_maps_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = sharpe_create_layer_procedure (
      plug_in, name, _ ("Sharpe Export Maps..."),
      _ ("Write this layer's heights, normals, colors and masks to files for a "
         "game engine, at any size"),
      run_export_maps);

  gimp_procedure_add_menu_path (procedure, "<Image>/File/[Export]");
  gimp_procedure_add_file_argument (
      procedure, "directory", _ ("_Folder"), _ ("Where the files go"),
      GIMP_FILE_CHOOSER_ACTION_SELECT_FOLDER, true, nullptr, G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (
      procedure, "name", _ ("_Name"),
      _ ("How the files' names begin, before a suffix such as _normal"), "",
      G_PARAM_READWRITE);
  gimp_procedure_add_int_argument (
      procedure, "width", _ ("_Width"),
      _ ("In pixels; 0 for the layer's. The height keeps the proportions."), 0,
      GIMP_MAX_IMAGE_SIZE, 0, G_PARAM_READWRITE);
  gimp_procedure_add_choice_argument (
      procedure, "height-format", _ ("H_eights as"),
      _ ("The file type of the height map; the other maps are PNG"),
      gimp_choice_new_with_values ("png", 0, _ ("16-bit PNG"), nullptr, "r16",
                                   1, _ ("RAW height map"), nullptr, "exr", 2,
                                   "OpenEXR", nullptr, nullptr),
      "png", G_PARAM_READWRITE);
  sharpe_add_maps_argument (procedure);
  return procedure;
}
