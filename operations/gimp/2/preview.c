/* A zoomable preview of a node on a drawable.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "preview.h"

/* The part of the drawable that is in view. */
static GeglRectangle
get_source_area (GimpPreview *preview, int width, int height)
{
  GeglRectangle area;
  int right = 0;
  int bottom = 0;

  gimp_preview_untransform (preview, 0, 0, &area.x, &area.y);
  gimp_preview_untransform (preview, width, height, &right, &bottom);
  area.width = MAX (right - area.x, 1);
  area.height = MAX (bottom - area.y, 1);
  return area;
}

/* gimp_preview_draw_buffer would do this, but crashes above 8 bits. */
static void
draw_in_selection (GimpPreview *preview, gint32 drawable, GeglRectangle area,
                   const guchar *pixels, int stride)
{
  int width = 0;
  int height = 0;
  int pixel_size = 0;
  int left = 0;
  int top = 0;

  gimp_drawable_offsets (drawable, &left, &top);

  g_autofree guchar *source = gimp_zoom_preview_get_source (
      GIMP_ZOOM_PREVIEW (preview), &width, &height, &pixel_size);
  g_autofree guchar *selection = gimp_drawable_get_sub_thumbnail_data (
      gimp_image_get_selection (gimp_item_get_image (drawable)), area.x + left,
      area.y + top, area.width, area.height, &width, &height, &pixel_size);

  if (source != nullptr && selection != nullptr)
    gimp_preview_area_mask (GIMP_PREVIEW_AREA (gimp_preview_get_area (preview)),
                            0, 0, width, height, gimp_drawable_type (drawable),
                            source, stride, pixels, stride, selection, width);
}

static void
draw_preview (GimpPreview *preview, GeglNode *node)
{
  static const char *const formats[] = { [GIMP_RGB_IMAGE] = "R'G'B' u8",
                                         [GIMP_RGBA_IMAGE] = "R'G'B'A u8",
                                         [GIMP_GRAY_IMAGE] = "Y' u8",
                                         [GIMP_GRAYA_IMAGE] = "Y'A u8" };
  gint32 drawable
      = gimp_zoom_preview_get_drawable_id (GIMP_ZOOM_PREVIEW (preview));
  const Babl *format = babl_format (formats[gimp_drawable_type (drawable)]);
  int width = 0;
  int height = 0;

  gimp_preview_get_size (preview, &width, &height);

  GeglRectangle area = get_source_area (preview, width, height);
  double scale = MAX ((double)width / area.width, (double)height / area.height);
  GeglRectangle view = { area.x * scale, area.y * scale, width, height };
  int stride = width * babl_format_get_bytes_per_pixel (format);
  g_autofree guchar *pixels = g_malloc0_n (height, stride);

  gegl_node_blit (node, scale, &view, format, pixels, stride,
                  GEGL_BLIT_DEFAULT);
  if (gimp_selection_is_empty (gimp_item_get_image (drawable)))
    gimp_preview_draw_buffer (preview, pixels, stride);
  else
    draw_in_selection (preview, drawable, area, pixels, stride);
}

GtkWidget *
sharpe_create_preview (GeglNode *node, gint32 drawable)
{
  /* A reduced view then costs its own pixels, not the drawable's. */
  g_object_set (gegl_config (), "mipmap-rendering", true, nullptr);

  /* Unlike a size request, this keeps the drawable's proportions. */
  gtk_rc_parse_string ("style 'sharpe' { GimpPreview::size = 400 }"
                       "class 'GimpZoomPreview' style 'sharpe'");

  GtkWidget *preview = gimp_zoom_preview_new_from_drawable_id (drawable);
  GtkWidget *alignment = gtk_alignment_new (0, 0, 0, 0);

  g_signal_connect (preview, "invalidated", G_CALLBACK (draw_preview), node);
  g_signal_connect_object (gegl_node_get_gegl_operation (node), "notify",
                           G_CALLBACK (gimp_preview_invalidate), preview,
                           G_CONNECT_SWAPPED);
  gtk_container_add (GTK_CONTAINER (alignment), preview);
  gtk_widget_show (preview);
  gtk_widget_show (alignment);
  return alignment;
}
