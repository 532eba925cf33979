/* How heights are encoded in pixels.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "height-format.h"

#include <math.h>

#include "host.h"
#include "input-file.h"
#include "io/elevation.h"
#include "io/error.h"

/* The cost of starting a thread, in pixels converted. */
static constexpr double THREAD_COST = 32768;

/* The part of a map's relief that may lie beyond black or white, as overshoot
 * of filters and resampling. */
static constexpr double MAX_OVERSHOOT = 0.1;

/* Pixels that are converted at a time, which bounds the scratch memory. */
static constexpr int CHUNK_PIXELS = 1 << 16;

/* The bounds of some heights. A NaN makes min infinite. */
typedef struct
{
  float min;
  float max;
} Bounds;

static const Babl *
get_declared_format (GeglNode *node)
{
  return node ? gegl_operation_get_format (gegl_node_get_gegl_operation (node),
                                           "output")
              : nullptr;
}

static bool
is_linear (const Babl *format)
{
  return format && (babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR);
}

static bool
is_buffer (GeglNode *origin)
{
  return !sharpe_is_file_loader (origin) && !sharpe_is_our_node (origin)
         && !gegl_node_has_pad (origin, "input");
}

static bool
reads_linear_heights (GeglNode *origin, SharpeEncoding encoding)
{
  const Babl *format = sharpe_get_stored_format (origin);

  if (origin != nullptr && is_buffer (origin)
      && encoding != SHARPE_ENCODING_LINEAR)
    return sharpe_stores_linear_heights (format);
  return is_linear (format);
}

/* Like gegl:png-save, this keeps the channels and the color space of source, so
 * that no profile or gamma bends the numbers. */
const Babl *
sharpe_get_height_format (GeglNode *source, SharpeEncoding encoding,
                          const char *type)
{
  GeglNode *origin = sharpe_find_origin (source);
  const Babl *format = get_declared_format (source);

  /* Filters cannot keep a color space that the origin did not declare. */
  if (sharpe_get_stored_format (origin) != get_declared_format (origin))
    format = sharpe_get_stored_format (origin);
  if (format == nullptr)
    format = babl_format ("RGBA float");

  bool has_alpha = babl_format_has_alpha (format);
  bool is_gray = babl_format_get_n_components (format) == 1 + has_alpha
                 && !babl_format_is_palette (format);

  return sharpe_make_height_format ((is_gray ? 1 : 3) + has_alpha,
                                    reads_linear_heights (origin, encoding),
                                    type, format);
}

void
sharpe_convert_to_heights (const Babl *format, const guint16 *pixels,
                           guint16 *heights, gsize count)
{
  gsize step = babl_format_get_n_components (format);
  const guint32 *weights = SHARPE_LUMA_WEIGHTS;

  for (gsize n = 0; n < count; n++, pixels += step)
    heights[n] = step < 3 ? pixels[0]
                          : (weights[0] * pixels[0] + weights[1] * pixels[1]
                             + weights[2] * pixels[2] + 32768)
                                >> 16;
}

void
sharpe_read_heights (GeglBuffer *buffer, const Babl *format,
                     const GeglRectangle *area, float *heights,
                     ptrdiff_t stride)
{
  int step = babl_format_get_n_components (format);

  if (step == 1)
    {
      gegl_buffer_get (buffer, area, 1.0, format, heights,
                       (int)(stride * sizeof (float)), GEGL_ABYSS_NONE);
      return;
    }

  int chunk_height = CLAMP (CHUNK_PIXELS / area->width, 1, area->height);
  g_autofree float *pixels
      = g_new (float, (gsize)area->width * chunk_height * step);

  for (int top = 0; top < area->height; top += chunk_height)
    {
      GeglRectangle chunk = { area->x, area->y + top, area->width,
                              MIN (chunk_height, area->height - top) };
      const float *pixel = pixels;

      gegl_buffer_get (buffer, &chunk, 1.0, format, pixels, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      for (int y = top; y < top + chunk.height; y++)
        for (int x = 0; x < chunk.width; x++, pixel += step)
          heights[y * stride + x] = step % 2 == 0 && pixel[step - 1] <= 0 ? 0
                                    : step < 3 ? pixel[0]
                                               : sharpe_compute_luma (pixel);
    }
}

static void
extend_bounds (Bounds *bounds, const float *heights, gsize count)
{
  float min = bounds->min;
  float max = bounds->max;
  bool has_nan = false;

  for (gsize n = 0; n < count; n++)
    {
      min = heights[n] < min ? heights[n] : min;
      max = heights[n] > max ? heights[n] : max;
      has_nan |= isnan (heights[n]);
    }
  *bounds = (Bounds){ has_nan ? -INFINITY : min, max };
}

static bool
loses_relief (Bounds bounds)
{
  double overshoot = fmax (-bounds.min, bounds.max - 1.0);

  return overshoot > SHARPE_HEIGHT_TOLERANCE
         && overshoot
                >= MAX_OVERSHOOT * fmin ((double)bounds.max - bounds.min, 2);
}

/* Like GEGL's savers, this passes through the format that source declares. */
static GeglBuffer *
render_buffer (GeglNode *source, const GeglRectangle *area)
{
  GeglBuffer *buffer = gegl_buffer_new (area, get_declared_format (source));

  gegl_node_blit_buffer (source, buffer, area, 0, GEGL_ABYSS_NONE);
  return buffer;
}

/* Returns the bounds of the heights of buffer, which is source's. */
static Bounds
measure_bounds (GeglNode *source, GeglBuffer *buffer)
{
  const Babl *format
      = sharpe_get_height_format (source, SHARPE_ENCODING_AUTO, "float");
  GeglBufferIterator *iterator = gegl_buffer_iterator_new (
      buffer, nullptr, 0, format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  int step = babl_format_get_n_components (format);
  Bounds bounds = { INFINITY, -INFINITY };

  while (gegl_buffer_iterator_next (iterator))
    {
      const float *pixels = iterator->items[0].data;

      if (step == 1)
        extend_bounds (&bounds, pixels, iterator->length);
      else
        for (int n = 0; n < iterator->length; n++, pixels += step)
          extend_bounds (
              &bounds,
              &(float){ step < 3 ? *pixels : sharpe_compute_luma (pixels) }, 1);
    }
  return bounds;
}

/* Integers, and our own maps other than the raw ones, lie within [0, 1]. */
static bool
can_be_unbounded (GeglNode *origin)
{
  const Babl *format = sharpe_get_stored_format (origin);

  if (format == nullptr || (sharpe_is_our_node (origin) && !is_linear (format)))
    return false;

  const Babl *type = babl_format_get_type (format, 0);

  return type == babl_type ("float") || type == babl_type ("half")
         || type == babl_type ("double");
}

/* Returns the bounds of the heights in area of node. */
static Bounds
render_bounds (GeglNode *node, const GeglRectangle *area)
{
  g_autoptr (GeglBuffer) buffer = render_buffer (node, area);

  return measure_bounds (node, buffer);
}

/* Fails for origin, whose numbers have bounds. */
static bool
fail_bounds (GeglNode *origin, Bounds bounds, GError **error)
{
  g_autofree char *cause
      = isinf (bounds.min)
            ? g_strdup (_ ("It has samples without data, which GEGL reads as "
                           "heights"))
            : g_strdup_printf (_ ("Its numbers run from %.5g to %.5g, but "
                                  "heights run from 0 to 1"),
                               bounds.min, bounds.max);

  if (sharpe_is_file_loader (origin))
    return sharpe_suggest_height_load (origin, cause, error);
  if (sharpe_is_our_node (origin))
    return SHARPE_FAIL (error,
                        _ ("The output of %s is not a height map: %s. Use "
                           "map=gray, or save it as EXR"),
                        gegl_node_get_operation (origin), cause);
  return SHARPE_FAIL (error,
                      _ ("The image is not a height map: %s. Stretch its "
                         "contrast, or load its file with sharpe:height-load"),
                      cause);
}

/* The file is cached, so only one that is out of range costs another render. */
bool
sharpe_check_height_input (GeglOperation *operation, GError **error)
{
  GeglNode *source = gegl_operation_get_source_node (operation, "input");
  GeglNode *origin = sharpe_find_origin (source);

  if (!sharpe_check_input_files (source, error))
    return false;
  if (!can_be_unbounded (origin) || !sharpe_is_file_loader (origin))
    return true;

  GeglRectangle file_extent = gegl_node_get_bounding_box (origin);
  GeglRectangle extent = gegl_node_get_bounding_box (source);
  Bounds bounds = render_bounds (origin, &file_extent);

  return !loses_relief (bounds) || !sharpe_extent_is_finite (&extent)
         || !loses_relief (render_bounds (source, &extent))
         || fail_bounds (origin, bounds, error);
}

typedef struct
{
  GeglBuffer *buffer;
  const Babl *format;
  guint16 *heights;
} Conversion;

static void
convert_rows (gsize first_row, gsize row_count, gpointer data)
{
  const Conversion *conversion = data;
  GeglRectangle area = *gegl_buffer_get_extent (conversion->buffer);
  gsize count = row_count * area.width;
  gsize step = babl_format_get_n_components (conversion->format);
  guint16 *heights = conversion->heights + first_row * area.width;
  g_autofree guint16 *pixels
      = step > 1 ? g_new (guint16, count * step) : nullptr;

  area.y += (int)first_row;
  area.height = (int)row_count;
  gegl_buffer_get (conversion->buffer, &area, 1.0, conversion->format,
                   pixels ?: heights, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  if (pixels != nullptr)
    sharpe_convert_to_heights (conversion->format, pixels, heights, count);
}

bool
sharpe_render_heights (GeglNode *source, const GeglRectangle *area,
                       guint16 *heights, GError **error)
{
  g_autoptr (GeglBuffer) buffer = render_buffer (source, area);
  Conversion conversion
      = { buffer,
          sharpe_get_height_format (source, SHARPE_ENCODING_AUTO, "u16"),
          heights };

  gegl_parallel_distribute_range (area->height, THREAD_COST / area->width,
                                  convert_rows, &conversion);

  GeglNode *origin = sharpe_find_origin (source);

  if (!can_be_unbounded (origin)
      || !loses_relief (measure_bounds (source, buffer)))
    return true;

  /* A file or buffer is judged as a whole; anything else may be infinite. */
  GeglRectangle extent = sharpe_is_file_loader (origin) || is_buffer (origin)
                             ? gegl_node_get_bounding_box (origin)
                             : *area;
  Bounds bounds = render_bounds (origin, &extent);

  return !loses_relief (bounds) || fail_bounds (origin, bounds, error);
}

/* Without a saver, a filter keeps the encoding of its input, and a generator
 * takes that of the drawable. */
bool
sharpe_writes_linear_heights (GeglOperation *operation, SharpeEncoding encoding)
{
  if (encoding != SHARPE_ENCODING_AUTO)
    return encoding == SHARPE_ENCODING_LINEAR;

  return sharpe_is_saved_as_linear (
      operation,
      GEGL_IS_OPERATION_FILTER (operation)
          ? reads_linear_heights (
                sharpe_find_origin (
                    gegl_operation_get_source_node (operation, "input")),
                encoding)
          : sharpe_stores_linear_heights (sharpe_get_first_format (operation)));
}
