/* Height maps for testing sharpe:shade, and the means to shade them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

Image *
create_heights (int width, int height, HeightFunc *function)
{
  Image *image = image_new ("heights", AREA (0, 0, width, height), 1);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      *pixel (image, x, y) = function ((x + 0.5) / width, (y + 0.5) / height);
  return image;
}

Image *
create_hills (int width, int height)
{
  return render (AREA (0, 0, width, height),
                 "sharpe:perlin width=%d height=%d scale=%d octaves=4 "
                 "tileable=true seed=%d",
                 width, height, MAX (width, height) / 3 + 1,
                 random_int (0, 9999));
}

Image *
roll_image (const Image *image, int dx, int dy)
{
  Image *rolled = image_copy (image);
  GeglRectangle area = image->area;

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      memcpy (pixel (rolled, x, y),
              pixel (image, (x + dx) % area.width, (y + dy) % area.height),
              image->channels * sizeof (float));
  return rolled;
}

GeglNode *
create_shade_node (GeglNode *graph, const Image *heights, const char *format)
{
  g_autoptr (GeglBuffer) buffer
      = gegl_buffer_new (&heights->area, babl_format (format));
  GeglNode *node = create_node (graph, "sharpe:shade");

  gegl_buffer_set (
      buffer, &heights->area, 0,
      babl_format (heights->channels == 1 ? "Y' float" : "Y'A float"),
      heights->values, GEGL_AUTO_ROWSTRIDE);
  gegl_node_link (gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                                       "buffer", buffer, nullptr),
                  node);
  return node;
}

Image *
shade (const Image *heights, const char *assignments, ...)
{
  va_list arguments;

  va_start (arguments, assignments);
  g_autofree char *text = g_strdup_vprintf (assignments, arguments);
  va_end (arguments);

  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = create_shade_node (
      graph, heights, heights->channels == 1 ? "Y' float" : "Y'A float");

  set_properties (node, text);
  g_object_set_data_full (G_OBJECT (node), "operation-spec",
                          g_strconcat ("sharpe:shade ", text, nullptr), g_free);
  return render_node (node, heights->area, 0);
}

double
get_area_mean (const Image *image, GeglRectangle area, int channel)
{
  g_autoptr (Image) part = image_crop (image, area);
  g_autoptr (Image) values = image_get_channel (part, channel);

  return mean (values);
}
