/* Finds out whether GEGL's loaders have read their files correctly.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A loader cannot fail in GEGL. It logs a warning, or nothing, and hands on
 * zeros, a text, or an earlier image. */

#include "input-file.h"

#include <glib/gstdio.h>
#include <math.h>

#include "host.h"
#include "io/error.h"
#include "io/truncation.h"

/* The result of checking a file, kept with its loader. */
typedef struct
{
  char *key;          /* the path, size and modification time */
  GError *error;      /* without the file's name */
  bool is_loadable;   /* by sharpe:height-load, despite error */
  const Babl *format; /* of gegl:magick-load's buffer */
} Validation;

/* Where this thread's warnings go, or nullptr. */
static thread_local char **trapped_warning;

const SharpeTiffReader *
sharpe_get_tiff_reader (void)
{
  return g_type_get_qdata (GEGL_TYPE_OPERATION,
                           g_quark_from_string (SHARPE_TIFF_READER_KEY));
}

/* Returns nullptr unless loader has a local file. */
static char *
dup_path (GeglNode *loader)
{
  GeglNode *node = sharpe_get_load_wrapper (loader) ?: loader;
  g_autofree char *path = nullptr;
  g_autofree char *uri = nullptr;

  gegl_node_get (node, "path", &path, nullptr);
  if (gegl_node_find_property (node, "uri") != nullptr)
    gegl_node_get (node, "uri", &uri, nullptr);
  if (uri != nullptr && *uri != '\0')
    return g_filename_from_uri (uri, nullptr, nullptr);
  return path && *path ? g_steal_pointer (&path) : nullptr;
}

/* An unusable color profile does not change the numbers, so it is no failure.
 */
static void
trap_warning (const char *domain, GLogLevelFlags level, const char *message,
              gpointer)
{
  if (trapped_warning == nullptr
      || strstr (message, " space from icc") != nullptr)
    g_log_default_handler (domain, level, message, nullptr);
  else if (*trapped_warning == nullptr)
    *trapped_warning = g_utf8_make_valid (message, -1);
}

static void
set_true (bool *value)
{
  *value = true;
}

/* Renders loader into its cache, and stores its first warning in *warning.
 * Returns false if the cache was filled already. */
static bool
render_with_trap (GeglNode *loader, char **warning)
{
  GeglRectangle extent = gegl_node_get_bounding_box (loader);
  bool is_computed = false;
  gulong observer = g_signal_connect_swapped (
      loader, "computed", G_CALLBACK (set_true), &is_computed);
  guint handler = g_log_set_handler (
      nullptr, G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, trap_warning, nullptr);

  trapped_warning = warning;
  gegl_node_blit (loader, 1.0, &extent, nullptr, nullptr, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);
  trapped_warning = nullptr;
  g_log_remove_handler (nullptr, handler);
  g_signal_handler_disconnect (loader, observer);
  return is_computed;
}

static bool
check_decoding (GeglNode *loader, const char *path, GError **error)
{
  GeglRectangle extent = gegl_node_get_bounding_box (loader);
  g_autofree char *warning = nullptr;

  if (gegl_rectangle_is_empty (&extent))
    return sharpe_fail_truncated (error);

  /* The warnings of an earlier render are gone, so decode the file again. */
  if (!render_with_trap (loader, &warning) && warning == nullptr)
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();

      render_with_trap (gegl_node_new_child (graph, "operation",
                                             gegl_node_get_operation (loader),
                                             "path", path, nullptr),
                        &warning);
    }
  return warning == nullptr
         || SHARPE_FAIL (error, _ ("The file is truncated or damaged (%s)"),
                         warning);
}

/* Runs ImageMagick as gegl:magick-load does, but checks the result. */
static bool
convert_to_png (const char *path, const char *png_path, GError **error)
{
  g_autofree char *absolute_path = g_canonicalize_filename (path, nullptr);
  g_autofree char *first_frame = g_strconcat (absolute_path, "[0]", nullptr);
  g_autofree char *messages = nullptr;
  int status = 0;

  if (g_spawn_sync (
          nullptr,
          (char *[]){ "convert", first_frame, (char *)png_path, nullptr },
          nullptr, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, nullptr,
          nullptr, nullptr, &messages, &status, nullptr)
      && status == 0)
    return true;

  g_autofree char *message = g_utf8_make_valid (messages ?: "", -1);

  message[strcspn (message, "\r\n")] = '\0';
  return SHARPE_FAIL (error,
                      _ ("GEGL has no loader for it, and ImageMagick cannot "
                         "read it (%s)"),
                      message);
}

/* gegl:magick-load converts to one temporary PNG for all files, and loads that
 * even if the conversion fails. It also declares no format. */
static void
check_conversion (const char *path, Validation *validation)
{
  g_autofree char *png_path = nullptr;
  int descriptor
      = g_file_open_tmp ("sharpe-XXXXXX.png", &png_path, &validation->error);

  if (descriptor < 0)
    return;
  g_close (descriptor, nullptr);

  if (convert_to_png (path, png_path, &validation->error))
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      GeglNode *loader = gegl_node_new_child (
          graph, "operation", "gegl:png-load", "path", png_path, nullptr);

      gegl_node_get_bounding_box (loader);
      validation->format = gegl_operation_get_format (
          gegl_node_get_gegl_operation (loader), "output");
    }
  g_unlink (png_path);
}

/* Returns what gegl:tiff-load gets wrong about raster, or nullptr. */
static const char *
find_misreading (const SharpeRaster *raster)
{
  SharpeSampleType type = raster->type;
  gsize count = sharpe_raster_count_pixels (raster) * raster->channel_count;
  bool has_voids = false;
  float max = 0;

  for (gsize n = 0; n < count; n++)
    {
      has_voids |= isnan (raster->samples[n]);
      max = fmaxf (max, raster->samples[n]);
    }

  if (type.kind == SHARPE_SAMPLE_SIGNED)
    return _ ("It holds signed integers, which GEGL reads as unsigned");
  if (has_voids)
    return _ ("It has samples without data, which GEGL reads as heights");
  if (type.bit_count != 8 && type.bit_count != 16 && type.bit_count != 32
      && type.kind == SHARPE_SAMPLE_UNSIGNED)
    return _ ("GEGL cannot read samples of its bit depth");
  if (type.bit_count == 32 && type.kind == SHARPE_SAMPLE_UNSIGNED && max > 0
      && max < 0x1p24F)
    return _ ("It holds elevations in 32-bit integers, which GEGL reads as "
              "almost black");
  return nullptr;
}

/* Only suspect files are decoded a second time. */
static void
check_tiff (GeglNode *loader, const char *path, SharpeBytes file,
            Validation *validation)
{
  const SharpeTiffReader *reader = sharpe_get_tiff_reader ();
  g_auto (SharpeRaster) raster = {};
  SharpeTiffSummary summary;
  const char *cause = nullptr;

  if (!reader->read_summary (file, &summary, &validation->error))
    return;

  SharpeSampleType type = summary.type;
  bool is_suspect = summary.has_no_data_value
                    || type.kind == SHARPE_SAMPLE_SIGNED
                    || (type.kind == SHARPE_SAMPLE_UNSIGNED
                        && type.bit_count > 8 && type.bit_count != 16);

  if (is_suspect && !reader->read_raster (file, &raster, &validation->error))
    return;
  if (is_suspect)
    cause = find_misreading (&raster);
  if (cause == nullptr
      && (summary.has_gray_bands || !check_decoding (loader, path, nullptr))
      && (is_suspect
          || reader->read_raster (file, &raster, &validation->error)))
    cause = _ ("GEGL cannot read this kind of TIFF");
  if (cause != nullptr)
    validation->is_loadable = !SHARPE_FAIL (&validation->error, "%s", cause);
}

static void
check_file (GeglNode *loader, const char *path, Validation *validation)
{
  SharpeBytes file = {};
  g_autoptr (GMappedFile) mapping = nullptr;

  /* A pipe can be read only once. */
  if (g_file_test (path, G_FILE_TEST_EXISTS)
      && !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return;

  mapping = sharpe_map_file (path, &file, &validation->error);
  if (mapping == nullptr)
    return;

  if (file.size == 0 || sharpe_file_is_truncated (file))
    sharpe_fail_truncated (&validation->error);
  else if (sharpe_is_operation (loader, "gegl:text"))
    (void)SHARPE_FAIL (&validation->error, _ ("GEGL has no loader for it"));
  else if (sharpe_is_operation (loader, "gegl:magick-load"))
    check_conversion (path, validation);
  else if (sharpe_is_operation (loader, "gegl:tiff-load")
           && sharpe_get_tiff_reader ())
    check_tiff (loader, path, file, validation);
  else
    check_decoding (loader, path, &validation->error);
}

static void
free_validation (gpointer data)
{
  Validation *validation = data;

  g_free (validation->key);
  g_clear_error (&validation->error);
  g_free (validation);
}

static const Validation *
get_validation (GeglNode *loader, const char *path)
{
  GObject *operation = G_OBJECT (gegl_node_get_gegl_operation (loader));
  Validation *validation = g_object_get_data (operation, "sharpe-validation");
  g_autofree char *key = sharpe_get_file_version (path);

  if (validation == nullptr || !g_str_equal (validation->key, key))
    {
      validation = g_new0 (Validation, 1);
      validation->key = g_steal_pointer (&key);
      check_file (loader, path, validation);
      g_object_set_data_full (operation, "sharpe-validation", validation,
                              free_validation);
    }
  return validation;
}

const Babl *
sharpe_get_stored_format (GeglNode *node)
{
  if (node == nullptr)
    return nullptr;

  g_autofree char *path = sharpe_is_operation (node, "gegl:magick-load")
                              ? dup_path (node)
                              : nullptr;

  return path ? get_validation (node, path)->format
              : gegl_operation_get_format (gegl_node_get_gegl_operation (node),
                                           "output");
}

/* Returns path as an argument for a shell. */
static char *
quote_path (const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  return g_regex_match_simple ("^[\\w./+-]+$", name, 0, 0)
             ? g_steal_pointer (&name)
             : g_shell_quote (name);
}

bool
sharpe_suggest_height_load (GeglNode *loader, const char *cause, GError **error)
{
  g_autofree char *path = dup_path (loader);
  g_autofree char *output_path = sharpe_dup_output_path (loader);
  g_autofree char *name = g_filename_display_name (path ?: "");
  g_autofree char *input = quote_path (path ?: "");
  g_autofree char *output
      = quote_path (output_path && *output_path ? output_path : "heights.png");
  g_autofree char *command = g_strdup_printf (
      "gegl -o %s -- sharpe:height-load path=%s", output, input);

  return SHARPE_FAIL (error,
                      _ ("Could not read heights from '%s': %s. Use: %s"), name,
                      cause, command);
}

/* Without a declared format, caches hold the pixels as linear sRGB, and babl's
 * conversions there and back are not exact. */
static void
declare_format (GeglNode *loader, const Babl *format)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (loader);

  if (format != nullptr
      && format != gegl_operation_get_format (operation, "output"))
    {
      gegl_operation_set_format (operation, "output", format);
      gegl_operation_invalidate (operation, nullptr, FALSE);
    }
}

static bool
check_loader (GeglNode *loader, GError **error)
{
  g_autofree char *path = dup_path (loader);

  if (path == nullptr)
    return !sharpe_is_operation (loader, "gegl:text")
           || SHARPE_FAIL (error, _ ("An input file is missing or unreadable"));

  const Validation *validation = get_validation (loader, path);
  g_autofree char *name = g_filename_display_name (path);

  declare_format (loader, validation->format);
  if (validation->error == nullptr)
    return true;
  if (validation->is_loadable)
    return sharpe_suggest_height_load (loader, validation->error->message,
                                       error);
  if (g_error_matches (validation->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return SHARPE_FAIL (error, _ ("An input file is missing: '%s'"), name);
  return SHARPE_FAIL (error, _ ("Could not load '%s': %s"), name,
                      validation->error->message);
}

bool
sharpe_check_input_files (GeglNode *node, GError **error)
{
  g_autoptr (GPtrArray) nodes = sharpe_list_upstream_nodes (node);

  for (guint n = 0; n < nodes->len; n++)
    {
      GeglNode *loader = nodes->pdata[n];

      /* gegl:load draws its own errors with gegl:text. */
      if ((sharpe_is_file_loader (loader)
           || (sharpe_is_operation (loader, "gegl:text")
               && sharpe_get_load_wrapper (loader)))
          && !check_loader (loader, error))
        return false;
    }
  return true;
}
