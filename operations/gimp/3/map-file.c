/* Writes a rendered map to a file.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "map-file.h"

#include "io/elevation.h"
#include "layer.h"

/* zlib's level. GIMP's default of 9 is many times slower on noise, for a few
 * percent of the size. */
constexpr int PNG_COMPRESSION = 2;

/* Copies the samples of source to destination without color management, and
 * rounds them to 16 bits if destination has those. */
static void
copy_samples (GeglBuffer *source, GeglBuffer *destination)
{
  const Babl *format = gegl_buffer_get_format (destination);
  int channel_count = babl_format_get_n_components (format);
  bool is_float = babl_format_get_type (format, 0) == babl_type ("float");
  GeglBufferIterator *iterator = gegl_buffer_iterator_new (
      destination, nullptr, 0, format, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 2);

  /* A transparent pixel of a gray map is 0, as the filters read it. */
  gegl_buffer_iterator_add (
      iterator, source, gegl_buffer_get_extent (destination), 0,
      babl_format_with_space (channel_count == 1 ? "R'aG'aB'aA float"
                                                 : "R'G'B'A float",
                              gegl_buffer_get_format (source)),
      GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (iterator))
    {
      const float (*pixels)[4] = iterator->items[1].data;
      float *floats = iterator->items[0].data;
      guint16 *integers = iterator->items[0].data;

      for (int index = 0; index < iterator->length; index++)
        for (int channel = 0; channel < channel_count; channel++)
          {
            float sample = channel_count == 1
                               ? sharpe_compute_luma (pixels[index])
                               : pixels[index][channel];

            if (is_float)
              *floats++ = sample;
            else
              *integers++
                  = (guint16)(CLAMP (sample, 0, 1) * G_MAXUINT16 + 0.5F);
          }
    }
}

/* Colors become 8-bit sRGB. Data keeps its numbers, in 16 bits or as floats. */
static GimpLayer *
create_output_image (GeglBuffer *pixels, const SharpeMapInfo *map,
                     bool has_alpha, bool is_float)
{
  GimpImageType type = GIMP_RGB_IMAGE;
  GimpPrecision precision = GIMP_PRECISION_U16_NON_LINEAR;

  if (map->channel_count == 1)
    type = GIMP_GRAY_IMAGE;
  else if (map->channel_count == 4 || (map->is_color && has_alpha))
    type = GIMP_RGBA_IMAGE;
  if (map->is_color)
    precision = GIMP_PRECISION_U8_NON_LINEAR;
  else if (is_float)
    precision = GIMP_PRECISION_FLOAT_LINEAR;

  GimpLayer *layer = sharpe_create_image (gegl_buffer_get_width (pixels),
                                          gegl_buffer_get_height (pixels), type,
                                          precision, map->nick);
  g_autoptr (GeglBuffer) buffer
      = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  if (map->is_color)
    gegl_buffer_copy (pixels, nullptr, GEGL_ABYSS_NONE, buffer, nullptr);
  else
    copy_samples (pixels, buffer);
  return layer;
}

static bool
run_exporter (const char *extension, GimpImage *image, GFile *file,
              GError **error)
{
  g_autofree char *name = g_strdup_printf (g_str_equal (extension, "r16")
                                               ? "file-sharpe-%s-export"
                                               : "file-%s-export",
                                           extension);
  GimpProcedure *procedure = gimp_pdb_lookup_procedure (gimp_get_pdb (), name);

  if (procedure == nullptr)
    {
      g_set_error (error, GIMP_PLUG_IN_ERROR, 0, "%s: %s", name,
                   g_strerror (ENOENT));
      return false;
    }

  g_autoptr (GimpProcedureConfig) config
      = gimp_procedure_create_config (procedure);

  g_object_set (config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image,
                "file", file, nullptr);

  /* A splat map's alpha is a weight, not transparency. */
  if (g_str_equal (extension, "png"))
    g_object_set (config, "compression", PNG_COMPRESSION, "save-transparent",
                  true, "bkgd", false, "time", false, "include-color-profile",
                  false, "include-exif", false, "include-xmp", false,
                  "include-iptc", false, "include-thumbnail", false,
                  "include-comment", false, nullptr);

  GimpValueArray *values = gimp_procedure_run_config (procedure, config);
  bool is_written = GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS;

  if (!is_written)
    g_set_error_literal (error, GIMP_PLUG_IN_ERROR, 0,
                         gimp_pdb_get_last_error (gimp_get_pdb ()));
  gimp_value_array_unref (values);
  return is_written;
}

bool
sharpe_write_map (GeglBuffer *pixels, const SharpeMapInfo *map, bool has_alpha,
                  GFile *file, GError **error)
{
  g_autofree char *base_name = g_file_get_basename (file);
  const char *extension = strrchr (base_name, '.') + 1;
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (create_output_image (
      pixels, map, has_alpha, g_str_equal (extension, "exr"))));
  bool is_written = run_exporter (extension, image, file, error);

  gimp_image_delete (image);
  return is_written;
}
