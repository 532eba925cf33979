/* Inputs for sharpe:erode, and the means to run it on them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

static double
get_segment_distance (double u, double v, const double segment[4])
{
  double du = segment[2] - segment[0];
  double dv = segment[3] - segment[1];
  double t = CLAMP (((u - segment[0]) * du + (v - segment[1]) * dv)
                        / (du * du + dv * dv),
                    0, 1);

  u -= segment[0] + t * du;
  v -= segment[1] + t * dv;
  return sqrt (u * u + v * v);
}

/* Returns the opacity of a stroke along two segments, whose edge fades over the
 * distance softness. */
static double
paint_stroke (double u, double v, const double segments[2][4], double radius,
              double softness)
{
  double distance = MIN (get_segment_distance (u, v, segments[0]),
                         get_segment_distance (u, v, segments[1]));
  double t = CLAMP ((radius - distance) / softness + 0.5, 0, 1);

  return t * t * (3 - 2 * t);
}

static double
paint_sketch (double u, double v, bool is_soft)
{
  static const double island[2][4]
      = { { 0.32, 0.45, 0.68, 0.3 }, { 0.35, 0.5, 0.62, 0.7 } };
  static const double range[2][4]
      = { { 0.28, 0.55, 0.42, 0.36 }, { 0.42, 0.36, 0.72, 0.28 } };
  double land = paint_stroke (u, v, island, 0.22, is_soft ? 0.05 : 0.003);
  double crest = paint_stroke (u, v, range, 0.05, is_soft ? 0.11 : 0.003);

  return round (255 * ((is_soft ? 0.15 : 0.3) * land + 0.6 * crest)) / 255;
}

Image *
create_input (InputKind kind, int width, int height)
{
  GeglRectangle area = AREA (0, 0, width, height);

  if (kind == INPUT_NOISE)
    return render (area,
                   "sharpe:fbm-terrain erosion=0 seed=5 reference-width=1024 "
                   "width=%d height=%d",
                   width, height);

  Image *image = image_new (
      kind == INPUT_SOFT_SKETCH ? "soft sketch" : "hard sketch", area, 1);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      *pixel (image, x, y) = paint_sketch (
          (x + 0.5) / width, (y + 0.5) / height, kind == INPUT_SOFT_SKETCH);
  return image;
}

GeglNode *
create_source (GeglNode *graph, const Image *heights, const char *format)
{
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&heights->area, babl_format (format));

  gegl_buffer_set (buffer, &heights->area, 0, nullptr, heights->values,
                   GEGL_AUTO_ROWSTRIDE);
  return gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                              "buffer", buffer, nullptr);
}

GeglNode *
create_erode_node (GeglNode *graph, const Image *heights)
{
  GeglNode *node = create_node (graph, "sharpe:erode");

  gegl_node_link (
      create_source (graph, heights,
                     heights->channels == 2 ? "Y'A float" : "Y' float"),
      node);
  return node;
}

Image *
erode (const Image *heights, const char *assignments, ...)
{
  va_list arguments;

  va_start (arguments, assignments);

  g_autofree char *formatted = g_strdup_vprintf (assignments, arguments);
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = create_erode_node (graph, heights);

  va_end (arguments);
  set_properties (node, formatted);

  Image *result = render_node (node, heights->area, 0);

  g_free (result->operation_spec);
  result->operation_spec = g_strdup_printf ("%s sharpe:erode %s",
                                            heights->operation_spec, formatted);
  return result;
}
