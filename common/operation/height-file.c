/* Reads a height map from a file of any supported type.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "height-file.h"

#include <math.h>

#include "height-format.h"
#include "host.h"
#include "input-file.h"
#include "io/error.h"
#include "io/npy-file.h"
#include "io/raw-file.h"

static constexpr SharpeSampleType RAW_TYPES[] = {
  [SHARPE_FILE_R16] = { SHARPE_SAMPLE_UNSIGNED, 16, false },
  [SHARPE_FILE_R16_BIG_ENDIAN] = { SHARPE_SAMPLE_UNSIGNED, 16, true },
  [SHARPE_FILE_R8] = { SHARPE_SAMPLE_UNSIGNED, 8, false },
  [SHARPE_FILE_R32] = { SHARPE_SAMPLE_FLOAT, 32, false },
  [SHARPE_FILE_HGT] = { SHARPE_SAMPLE_SIGNED, 16, true },
};

/* Headerless files can start with any bytes, so their extension decides. */
static SharpeFileFormat
detect_format (const char *path, SharpeBytes file)
{
  if (sharpe_has_extension (path, "hgt"))
    return SHARPE_FILE_HGT;
  if (sharpe_has_extension (path, "r32"))
    return SHARPE_FILE_R32;
  if (sharpe_has_extension (path, "raw") && sharpe_raw_is_big_endian (file))
    return SHARPE_FILE_R16_BIG_ENDIAN;
  return sharpe_has_extension (path, "r16|raw") ? SHARPE_FILE_R16
                                                : SHARPE_FILE_AUTO;
}

static SharpeSampleType
get_sample_type (const Babl *format)
{
  const Babl *type = format ? babl_format_get_type (format, 0) : nullptr;

  if (type == babl_type ("u8") || type == babl_type ("u16"))
    return (SharpeSampleType){ SHARPE_SAMPLE_UNSIGNED,
                               type == babl_type ("u8") ? 8 : 16, false };
  return (SharpeSampleType){ SHARPE_SAMPLE_FLOAT, 32, false };
}

/* Reads the output of loader, which has passed sharpe_check_input_files. */
static bool
read_loader (GeglNode *loader, SharpeRaster *raster, GError **error)
{
  GeglRectangle extent = gegl_node_get_bounding_box (loader);
  const Babl *format
      = sharpe_get_height_format (loader, SHARPE_ENCODING_AUTO, "float");

  if (!sharpe_raster_allocate (raster, extent.width, extent.height,
                               babl_format_get_n_components (format), error))
    return false;

  gsize count = sharpe_raster_count_pixels (raster) * raster->channel_count;

  gegl_node_blit (loader, 1.0, &extent, format, raster->samples,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  raster->type = get_sample_type (sharpe_get_stored_format (loader));
  if (raster->type.kind == SHARPE_SAMPLE_UNSIGNED)
    {
      float white = (float)((1 << raster->type.bit_count) - 1);

      for (gsize n = 0; n < count; n++)
        raster->samples[n] = rintf (raster->samples[n] * white);
    }
  return true;
}

static bool
read_tiff (SharpeBytes file, SharpeRaster *raster, GError **error)
{
  const SharpeTiffReader *reader = sharpe_get_tiff_reader ();

  return reader ? reader->read_raster (file, raster, error)
                : SHARPE_FAIL (error, _ ("The TIFF module of gegl-sharpe is "
                                         "not installed; it needs libtiff"));
}

/* For other files gegl:load warns and tries ImageMagick, or hands them back to
 * sharpe:height-load. Not every system has a MIME database. */
static bool
is_image (const char *path, SharpeBytes file)
{
  g_autofree char *type
      = g_content_type_guess (path, file.data, file.size, nullptr);
  g_autofree char *mime_type = g_content_type_get_mime_type (type);

  return !sharpe_has_extension (path, "r16|r32|raw|hgt|npy")
         && (g_str_has_prefix (mime_type ?: "", "image/")
             || sharpe_has_extension (
                 path, "png|exr|hdr|jpe?g|p[gnp]m|gif|webp|tga|bmp"));
}

/* Sets *is_named if error names the file already. */
static bool
read_image (const char *path, SharpeRaster *raster, bool *is_named,
            GError **error)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *load = gegl_node_new_child (graph, "operation", "gegl:load", "path",
                                        path, nullptr);
  GeglNode *loader = gegl_node_get_producer (
      gegl_node_get_output_proxy (load, "output"), "input", nullptr);

  *is_named = !sharpe_check_input_files (loader, error);
  return !*is_named && read_loader (loader, raster, error);
}

static bool
read_raster (const char *path, SharpeFileFormat format, int width,
             SharpeRaster *raster, bool *is_named, GError **error)
{
  SharpeBytes file = {};
  g_autoptr (GMappedFile) mapping = sharpe_map_file (path, &file, error);

  if (mapping == nullptr)
    return false;
  if (format == SHARPE_FILE_AUTO && sharpe_has_extension (path, "raw")
      && SHARPE_HAS_PREFIX (file, "IIU\0\x08\0\0\0"))
    return SHARPE_FAIL (error, _ ("It is a camera's raw photo; load it with "
                                  "gegl:raw-load"));

  if (format == SHARPE_FILE_AUTO)
    format = detect_format (path, file);
  if (format >= SHARPE_FILE_R16)
    return sharpe_read_raw (file, RAW_TYPES[format], width, raster, error);
  if (sharpe_file_is_tiff (file))
    return read_tiff (file, raster, error);
  if (SHARPE_HAS_PREFIX (file, SHARPE_NPY_MAGIC))
    return sharpe_read_npy (file, raster, error);
  if (is_image (path, file))
    return read_image (path, raster, is_named, error);
  return sharpe_check_uncompressed (file, error)
         && SHARPE_FAIL (
             error, _ ("Its type is unknown; if it has no header, set format"));
}

bool
sharpe_read_height_file (const char *path, SharpeFileFormat format, int width,
                         SharpeRaster *raster, SharpeHeightRange *range,
                         GError **error)
{
  SharpeColorEncoding colors
      = format == SHARPE_FILE_TERRARIUM ? SHARPE_COLORS_TERRARIUM
        : format == SHARPE_FILE_MAPBOX  ? SHARPE_COLORS_MAPBOX
        : format == SHARPE_FILE_AUTO    ? SHARPE_COLORS_AUTO
                                        : SHARPE_COLORS_LUMA;
  g_autoptr (GError) cause = nullptr;
  bool is_named = false;

  if (read_raster (path, format, width, raster, &is_named, &cause)
      && sharpe_decode_heights (raster, colors, range, &cause))
    return true;

  g_autofree char *name = g_filename_display_name (path);

  if (is_named)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, cause->domain, cause->code,
                 _ ("Could not load '%s': %s"), name, cause->message);
  sharpe_raster_clear (raster);
  return false;
}
