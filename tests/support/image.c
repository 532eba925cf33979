/* Images rendered from operation specs.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "image.h"

#include <gegl-plugin.h>
#include <math.h>

#include "harness.h"

Image *
image_new (const char *operation_spec, GeglRectangle area, int channels)
{
  Image *image = g_new (Image, 1);
  gsize count = (gsize)area.width * area.height * channels;

  *image = (Image){ g_strdup (operation_spec), area, channels, count,
                    g_new (float, count + 1) };
  return image;
}

void
image_free (Image *image)
{
  g_free (image->operation_spec);
  g_free (image->values);
  g_free (image);
}

static void
parse_value (GValue *value, const char *text)
{
  GType type = G_VALUE_TYPE (value);

  if (G_TYPE_IS_ENUM (type))
    {
      GEnumValue *enum_value
          = g_enum_get_value_by_nick (g_type_class_peek (type), text);

      g_assert_nonnull (enum_value);
      g_value_set_enum (value, enum_value->value);
    }
  else if (type == GEGL_TYPE_COLOR)
    g_value_take_object (value, gegl_color_new (text));
  else if (type == G_TYPE_BOOLEAN)
    g_value_set_boolean (value, g_str_equal (text, "true"));
  else if (type == G_TYPE_STRING)
    g_value_set_string (value, text);
  else
    {
      GValue number = G_VALUE_INIT;

      g_value_set_double (g_value_init (&number, G_TYPE_DOUBLE),
                          g_ascii_strtod (text, nullptr));
      g_value_transform (&number, value);
    }
}

void
set_properties (GeglNode *node, const char *assignments)
{
  g_auto (GStrv) list = g_strsplit (assignments, " ", -1);

  for (char **assignment = list; *assignment; assignment++)
    if (**assignment != '\0')
      {
        g_auto (GStrv) pair = g_strsplit (*assignment, "=", 2);
        g_auto (GValue) value = G_VALUE_INIT;
        GParamSpec *spec = gegl_node_find_property (node, pair[0]);

        if (spec == nullptr || pair[1] == nullptr)
          g_error ("%s: cannot set %s", gegl_node_get_operation (node),
                   *assignment);
        parse_value (g_value_init (&value, spec->value_type), pair[1]);
        gegl_node_set_property (node, pair[0], &value);
      }
}

GeglNode *
create_node (GeglNode *graph, const char *operation_spec)
{
  g_auto (GStrv) parts = g_strsplit (operation_spec, " ", 2);
  GeglNode *node = gegl_node_new_child (graph, "operation", parts[0], nullptr);

  g_object_set_data_full (G_OBJECT (node), "operation-spec",
                          g_strdup (operation_spec), g_free);
  if (parts[1] != nullptr)
    set_properties (node, parts[1]);
  return node;
}

const Babl *
get_output_format (GeglNode *node)
{
  /* This prepares the graph. */
  gegl_node_get_bounding_box (node);
  return gegl_operation_get_format (gegl_node_get_gegl_operation (node),
                                    "output");
}

Image *
render_node (GeglNode *node, GeglRectangle area, int level)
{
  const Babl *format = get_output_format (node);
  const char *operation_spec
      = g_object_get_data (G_OBJECT (node), "operation-spec");
  Image *image = image_new (operation_spec ? operation_spec : "a graph", area,
                            babl_format_get_n_components (format));

  g_assert_true (babl_format_get_type (format, 0) == babl_type ("float"));
  gegl_node_blit (node, 1.0 / (1 << level), &area, format, image->values,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  return image;
}

static Image *G_GNUC_PRINTF (3, 0)
    render_valist (GeglRectangle area, int level, const char *format,
                   va_list arguments)
{
  g_autofree char *operation_spec = g_strdup_vprintf (format, arguments);
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);

  return render_node (node, area, level);
}

Image *
render (GeglRectangle area, const char *operation_spec, ...)
{
  va_list arguments;

  va_start (arguments, operation_spec);
  Image *image = render_valist (area, 0, operation_spec, arguments);
  va_end (arguments);
  return image;
}

Image *
render_level (GeglRectangle area, int level, const char *operation_spec, ...)
{
  va_list arguments;

  va_start (arguments, operation_spec);
  Image *image = render_valist (area, level, operation_spec, arguments);
  va_end (arguments);
  return image;
}

Image *
image_crop (const Image *image, GeglRectangle part)
{
  Image *crop = image_new (image->operation_spec, part, image->channels);

  for (int y = 0; y < part.height; y++)
    memcpy (pixel (crop, 0, y), pixel (image, part.x, part.y + y),
            sizeof (float) * part.width * image->channels);
  crop->area.x += image->area.x;
  crop->area.y += image->area.y;
  return crop;
}

Image *
image_copy (const Image *image)
{
  return image_crop (image, AREA (0, 0, image->area.width, image->area.height));
}

Image *
image_get_channel (const Image *image, int channel)
{
  Image *plane = image_new (image->operation_spec, image->area, 1);

  for (gsize n = 0; n < plane->count; n++)
    plane->values[n] = image->values[n * image->channels + channel];
  return plane;
}

Image *
image_mix (const Image *a, double a_weight, const Image *b, double b_weight)
{
  Image *mix = image_copy (a);

  for (gsize n = 0; n < mix->count; n++)
    mix->values[n] = a->values[n] * a_weight + b->values[n] * b_weight;
  return mix;
}

/* Sets *worst_index to that of the largest difference. */
static gsize
count_differing (const Image *a, const Image *b, double tolerance,
                 gsize *worst_index)
{
  gsize count = 0;
  double max = 0;

  g_assert_cmpuint (a->count, ==, b->count);
  for (gsize n = 0; n < a->count; n++)
    {
      double difference = fabs ((double)a->values[n] - b->values[n]);

      if (difference <= tolerance)
        continue;
      if (count++ == 0 || difference > max)
        {
          max = difference;
          *worst_index = n;
        }
    }
  return count;
}

double
get_outlier_fraction (const Image *a, const Image *b, double tolerance)
{
  gsize worst_index = 0;

  return (double)count_differing (a, b, tolerance, &worst_index) / a->count;
}

gboolean
check_mostly_close (const Image *a, const Image *b, double tolerance,
                    double max_outlier_fraction)
{
  gsize worst_index = 0;
  gsize count = count_differing (a, b, tolerance, &worst_index);
  int width = MAX (a->area.width, 1);
  int index = worst_index / a->channels;

  return check (count <= max_outlier_fraction * a->count,
                "%zu of %zu values differ by over %g; at %d, %d %.9g is not "
                "%.9g\n  %s\n  %s",
                count, a->count, tolerance, a->area.x + index % width,
                a->area.y + index / width, count ? a->values[worst_index] : 0,
                count ? b->values[worst_index] : 0, a->operation_spec,
                g_str_equal (a->operation_spec, b->operation_spec)
                    ? "the same"
                    : b->operation_spec);
}

gboolean
check_close (const Image *a, const Image *b, double tolerance)
{
  return check_mostly_close (a, b, tolerance, 0);
}

gboolean
check_identical (const Image *a, const Image *b)
{
  return check_close (a, b, 0);
}

gboolean
check_finite (const Image *image)
{
  gsize count = 0;

  for (gsize n = 0; n < image->count; n++)
    count += !isfinite (image->values[n]);
  return check (count == 0, "%zu values are not finite: %s", count,
                image->operation_spec);
}

gboolean
check_measure (const Image *image, const char *name, double measure, double low,
               double high)
{
  return check (measure >= low && measure <= high,
                "%s is %g, outside %g to %g: %s", name, measure, low, high,
                image->operation_spec);
}
