/* Which part of its input another operation needs for a part of its output.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "footprint.h"

#include <gegl-plugin.h>
#include <math.h>

#include "host.h"

/* Coordinates stay within this, so that sizes fit an int. */
static constexpr double MAX_COORDINATE = G_MAXINT / 2;

/* How far the input of a probe reaches beyond the output, in pixels. */
static constexpr int PROBE_MARGIN = 1 << 20;

/* A Gaussian has 0.003% of its weight beyond this many standard deviations. */
static constexpr double GAUSSIAN_RADIUS = 4;

static int
clamp_coordinate (double value)
{
  return (int)fmin (fmax (value, -MAX_COORDINATE), MAX_COORDINATE);
}

GeglRectangle
sharpe_enclose_region (double left, double top, double right, double bottom)
{
  /* Rounding errors of a ratio must not add a pixel. */
  constexpr double epsilon = 1e-6;
  int x = clamp_coordinate (floor (fmin (left, right) + epsilon));
  int y = clamp_coordinate (floor (fmin (top, bottom) + epsilon));

  return (GeglRectangle){
    x, y, MAX (clamp_coordinate (ceil (fmax (left, right) - epsilon)) - x, 0),
    MAX (clamp_coordinate (ceil (fmax (top, bottom) - epsilon)) - y, 0)
  };
}

static GeglRectangle
grow_rect (GeglRectangle rect, double x_margin, double y_margin)
{
  return sharpe_enclose_region (rect.x - x_margin, rect.y - y_margin,
                                (double)rect.x + rect.width + x_margin,
                                (double)rect.y + rect.height + y_margin);
}

/* scale-size and scale-size-keepaspect fit any input to their own size. */
static bool
is_scale_size (const char *name)
{
  return g_str_has_prefix (name, "gegl:scale-size");
}

bool
sharpe_invert_transform (GeglNode *node, GeglRectangle *rect)
{
  const char *name = gegl_node_get_operation (node);
  bool is_translation = g_strcmp0 (name, "gegl:translate") == 0;
  double x = 0;
  double y = 0;
  double origin_x = 0;
  double origin_y = 0;

  if (gegl_rectangle_is_empty (rect) || gegl_node_get_passthrough (node)
      || gegl_node_find_property (node, "origin-x") == nullptr)
    return true;
  if (!is_translation && g_strcmp0 (name, "gegl:scale-ratio") != 0)
    return false;

  gegl_node_get (node, "x", &x, "y", &y, "origin-x", &origin_x, "origin-y",
                 &origin_y, nullptr);

  double right = (double)rect->x + rect->width;
  double bottom = (double)rect->y + rect->height;

  if (is_translation)
    *rect = sharpe_enclose_region (rect->x - x, rect->y - y, right - x,
                                   bottom - y);
  else
    *rect = sharpe_enclose_region (origin_x + (rect->x - origin_x) / x,
                                   origin_y + (rect->y - origin_y) / y,
                                   origin_x + (right - origin_x) / x,
                                   origin_y + (bottom - origin_y) / y);
  return true;
}

static GeglNode *
copy_node (GeglNode *graph, GeglNode *node)
{
  const char *name = gegl_node_get_operation (node);
  GeglNode *copy = gegl_node_new_child (graph, "operation", name, nullptr);
  guint count = 0;
  g_autofree GParamSpec **specs = gegl_operation_list_properties (name, &count);

  for (guint n = 0; n < count; n++)
    if ((specs[n]->flags & G_PARAM_READWRITE) == G_PARAM_READWRITE)
      {
        g_auto (GValue) value = G_VALUE_INIT;

        gegl_node_get_property (node, specs[n]->name, &value);
        gegl_node_set_property (copy, specs[n]->name, &value);
      }
  return copy;
}

/* Returns what copy requests on pad for output, if every input has extent. */
static GeglRectangle
probe_request (GeglNode *copy, const char *pad, GeglRectangle output,
               GeglRectangle extent)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (copy);
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&extent, babl_format ("RGBA float"));
  GeglNode *source
      = gegl_node_new_child (gegl_node_get_parent (copy), "operation",
                             "gegl:buffer-source", "buffer", buffer, nullptr);
  g_auto (GStrv) pads = gegl_node_list_input_pads (copy);

  /* GEGL 0.4.42 lacks the function that replaces this one. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  for (char **name = pads; *name != nullptr; name++)
    gegl_node_connect_to (source, "output", copy, *name);
  G_GNUC_END_IGNORE_DEPRECATIONS

  gegl_node_get_bounding_box (copy);
  output = gegl_operation_get_cached_region (operation, &output);
  return gegl_operation_get_required_for_output (operation, pad, &output);
}

/* A recursive blur requests whole rows or columns, but its kernel decays. */
static GeglRectangle
add_blur_margin (GeglNode *node, GeglRectangle output)
{
  GeglOrientation orientation = GEGL_ORIENTATION_HORIZONTAL;
  double deviation = 0;

  if (g_strcmp0 (gegl_node_get_operation (node), "gegl:gblur-1d") == 0)
    gegl_node_get (node, "std-dev", &deviation, "orientation", &orientation,
                   nullptr);
  return orientation == GEGL_ORIENTATION_HORIZONTAL
             ? grow_rect (output, GAUSSIAN_RADIUS * deviation, 0)
             : grow_rect (output, 0, GAUSSIAN_RADIUS * deviation);
}

/* Operations compute their requests from the prepared graph. So a copy of node
 * is asked, in a graph of its own, with inputs of two extents. */
SharpeFootprint
sharpe_get_footprint (GeglNode *node, const char *pad, GeglRectangle output)
{
  /* Their requests do not show that they scale to the input's extent. */
  static const char *const extent_users[]
      = { "gegl:vignette", "gegl:supernova", "gegl:lens-flare", nullptr };
  GeglOperation *operation = gegl_node_get_gegl_operation (node);
  const char *name = gegl_node_get_operation (node);

  if (operation == nullptr || gegl_node_get_passthrough (node))
    return (SharpeFootprint){ output, false };
  if (is_scale_size (name))
    return (SharpeFootprint){ .depends_on_extent = true };
  if (g_strv_contains (extent_users, name))
    return (SharpeFootprint){ output, true };
  if (g_str_equal (name, "gegl:nop") || sharpe_is_our_node (node)
      || GEGL_IS_OPERATION_POINT_COMPOSER (operation)
      || GEGL_IS_OPERATION_POINT_COMPOSER3 (operation))
    return (SharpeFootprint){ output, false };

  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *copy = copy_node (graph, node);
  GeglRectangle first = probe_request (
      copy, pad, output, grow_rect (output, PROBE_MARGIN, PROBE_MARGIN));
  GeglRectangle second
      = probe_request (copy, pad, output,
                       grow_rect (output, 2 * PROBE_MARGIN, 2 * PROBE_MARGIN));

  if (gegl_rectangle_equal (&first, &second))
    return (SharpeFootprint){ first, false };
  return (SharpeFootprint){ add_blur_margin (node, output), true };
}

GeglRectangle
sharpe_find_nonzero_bounds (GeglBuffer *buffer)
{
  GeglBufferIterator *iterator
      = gegl_buffer_iterator_new (buffer, nullptr, 0, babl_format ("Y float"),
                                  GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  GeglRectangle bounds = {};

  while (gegl_buffer_iterator_next (iterator))
    {
      GeglRectangle roi = iterator->items[0].roi;
      const float *row = iterator->items[0].data;

      for (int y = roi.y; y < roi.y + roi.height; y++, row += roi.width)
        {
          int begin = 0;
          int end = roi.width;

          while (begin < end && row[begin] == 0)
            begin++;
          while (begin < end && row[end - 1] == 0)
            end--;
          if (begin < end)
            gegl_rectangle_bounding_box (
                &bounds, &bounds,
                &(GeglRectangle){ roi.x + begin, y, end - begin, 1 });
        }
    }
  return bounds;
}
