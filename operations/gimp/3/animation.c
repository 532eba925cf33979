/* Renders a layer's noise as the frames of a loop: layers, or a sprite sheet.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "filter.h"
#include "layer.h"
#include "procedures.h"

/* In pixels: the largest texture that current GPUs load. */
constexpr int MAX_SHEET_SIDE = 16384;

/* Advances each animated filter of layer by phase, in [0, 1), of its own loop.
 * default_length is for the filters that have none. */
static void
advance_time (GimpLayer *layer, double phase, double default_length)
{
  g_autoptr (GPtrArray) filters = sharpe_list_filters_with (layer, "loop");

  for (guint index = 0; index < filters->len; index++)
    {
      GimpDrawableFilter *filter = filters->pdata[index];
      double own_length = sharpe_filter_get_number (filter, "loop");
      double length = own_length > 0 ? own_length : default_length;

      sharpe_filter_set (
          filter, "loop", length, "z",
          sharpe_filter_get_number (filter, "z") + phase * length, nullptr);
    }
}

static bool
needs_default_length (GimpLayer *layer)
{
  g_autoptr (GPtrArray) filters = sharpe_list_filters_with (layer, "loop");

  for (guint index = 0; index < filters->len; index++)
    if (sharpe_filter_get_number (filters->pdata[index], "loop") == 0)
      return true;
  return false;
}

/* second_name is the argument that follows "frames" in the dialog. */
static bool
run_dialog (GimpProcedure *procedure, GimpProcedureConfig *config,
            GimpLayer *layer, const char *second_name)
{
  const char *names[]
      = { "frames", second_name,
          needs_default_length (layer) ? "length" : nullptr, nullptr };

  return sharpe_run_dialog (sharpe_create_dialog (procedure, config, names));
}

static void
add_length_argument (GimpProcedure *procedure)
{
  gimp_procedure_add_double_argument (
      procedure, "length", _ ("Loo_p length"),
      _ ("How many times the pattern changes completely in one loop, for a "
         "filter that sets no loop length"),
      2, 100, 2, G_PARAM_READWRITE);
}

/* The frames replace the layer, which would otherwise play as one more. The
 * first keeps its filters, and with them the user's settings. */
static void
create_frame_layers (GimpImage *image, GimpLayer *layer,
                     GimpProcedureConfig *config)
{
  GimpLayer *frame = layer;
  int frame_count = 0;
  int delay = 0;
  double length = 0;

  g_object_get (config, "frames", &frame_count, "delay", &delay, "length",
                &length, nullptr);
  gimp_progress_init (_ ("Drawing the frames"));

  GimpChannel *selection = sharpe_begin_edit (image);

  for (int index = 0; index < frame_count; index++)
    {
      g_autofree char *label = g_strdup_printf (_ ("Frame %d"), index + 1);
      g_autofree char *name
          = g_strdup_printf ("%s (%dms) (replace)", label, delay);

      frame = sharpe_insert_copy (layer, frame, name);
      advance_time (frame, (double)index / frame_count, length);
      if (index > 0)
        gimp_drawable_merge_filters (GIMP_DRAWABLE (frame));
      gimp_progress_update ((index + 1.0) / frame_count);
    }
  gimp_image_remove_layer (image, layer);
  sharpe_end_edit (image, selection, frame);
}

static GimpValueArray *
run_loop (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
          GimpDrawable **drawables, GimpProcedureConfig *config, gpointer)
{
  GError *error = nullptr;
  GimpLayer *layer = sharpe_get_target_layer (drawables, "loop", &error);

  if (layer == nullptr)
    return sharpe_create_return_values (procedure, error);
  if (mode == GIMP_RUN_INTERACTIVE
      && !run_dialog (procedure, config, layer, "delay"))
    return sharpe_create_cancel_values (procedure);

  create_frame_layers (image, layer, config);
  return sharpe_create_return_values (procedure, nullptr);
}

GimpProcedure *
sharpe_create_loop_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = sharpe_create_layer_procedure (
      plug_in, name, _ ("Sharpe Noise to Animation..."),
      _ ("Turn this layer's Sharpe noise into the frames of an endless loop, "
         "for GIF or WebP"),
      run_loop);

  gimp_procedure_add_int_argument (procedure, "frames", _ ("_Frames"),
                                   _ ("How many layers to make"), 2, 1000, 50,
                                   G_PARAM_READWRITE);
  gimp_procedure_add_int_argument (
      procedure, "delay", _ ("_Delay (ms)"),
      _ ("How long each frame shows, in milliseconds"), 10, 10000, 40,
      G_PARAM_READWRITE);
  add_length_argument (procedure);
  return procedure;
}

/* Creates a transparent image with the type, precision and profile of layer. */
static GimpLayer *
create_matching_image (GimpLayer *layer, int width, int height)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (layer));
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  GimpLayer *result = sharpe_create_image (
      width, height, gimp_drawable_type_with_alpha (GIMP_DRAWABLE (layer)),
      gimp_image_get_precision (image), _ ("Sprite sheet"));

  if (profile != nullptr)
    gimp_image_set_color_profile (gimp_item_get_image (GIMP_ITEM (result)),
                                  profile);
  return result;
}

/* Fills sheet with frames of layer, in rows from the top left. */
static void
render_sheet (GimpLayer *layer, GimpLayer *sheet, int frame_count,
              int column_count, double length)
{
  GimpLayer *source = sharpe_extract_layer (layer);
  GimpImage *scratch_image = gimp_item_get_image (GIMP_ITEM (source));
  g_autoptr (GeglBuffer) sheet_buffer
      = gimp_drawable_get_buffer (GIMP_DRAWABLE (sheet));

  gimp_progress_init (_ ("Drawing the frames"));
  for (int index = 0; index < frame_count; index++)
    {
      GimpLayer *frame = sharpe_insert_copy (source, source, "frame");

      advance_time (frame, (double)index / frame_count, length);

      GeglBuffer *buffer = sharpe_render_layer (frame);
      GeglRectangle cell = *gegl_buffer_get_extent (buffer);

      cell.x = index % column_count * cell.width;
      cell.y = index / column_count * cell.height;
      gegl_buffer_copy (buffer, nullptr, GEGL_ABYSS_NONE, sheet_buffer, &cell);
      g_object_unref (buffer);
      gimp_image_remove_layer (scratch_image, frame);
      gimp_progress_update ((index + 1.0) / frame_count);
    }
  gimp_image_delete (scratch_image);
}

static GimpImage *
create_sprite_sheet (GimpLayer *layer, GimpProcedureConfig *config,
                     GError **error)
{
  int frame_count = 0;
  int column_count = 0;
  double length = 0;

  g_object_get (config, "frames", &frame_count, "columns", &column_count,
                "length", &length, nullptr);
  if (column_count == 0)
    column_count = (int)ceil (sqrt (frame_count));
  column_count = MIN (column_count, frame_count);

  /* At most 1000 frames of GIMP_MAX_IMAGE_SIZE pixels fit an int. */
  int row_count = (frame_count + column_count - 1) / column_count;
  int width = column_count * gimp_drawable_get_width (GIMP_DRAWABLE (layer));
  int height = row_count * gimp_drawable_get_height (GIMP_DRAWABLE (layer));

  if (MAX (width, height) > MAX_SHEET_SIDE)
    {
      g_set_error (error, GIMP_PLUG_IN_ERROR, 0,
                   _ ("The image would be %d x %d pixels, but a side is "
                      "limited to %d"),
                   width, height, MAX_SHEET_SIDE);
      return nullptr;
    }

  GimpLayer *sheet = create_matching_image (layer, width, height);

  render_sheet (layer, sheet, frame_count, column_count, length);
  return gimp_item_get_image (GIMP_ITEM (sheet));
}

static GimpValueArray *
run_sprite_sheet (GimpProcedure *procedure, GimpRunMode mode, GimpImage *,
                  GimpDrawable **drawables, GimpProcedureConfig *config,
                  gpointer)
{
  GError *error = nullptr;
  GimpLayer *layer = sharpe_get_target_layer (drawables, "loop", &error);

  if (layer == nullptr)
    return sharpe_create_return_values (procedure, error);
  if (mode == GIMP_RUN_INTERACTIVE
      && !run_dialog (procedure, config, layer, "columns"))
    return sharpe_create_cancel_values (procedure);

  GimpImage *sheet = create_sprite_sheet (layer, config, &error);
  GimpValueArray *values = sharpe_create_return_values (procedure, error);

  if (sheet == nullptr)
    return values;
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (sheet);
  GIMP_VALUES_SET_IMAGE (values, 1, sheet);
  return values;
}

GimpProcedure *
sharpe_create_sprite_sheet_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = sharpe_create_layer_procedure (
      plug_in, name, _ ("Sharpe Noise to Sprite Sheet..."),
      _ ("Make a new image with the frames of an endless loop of this layer's "
         "Sharpe noise, in rows from the top left"),
      run_sprite_sheet);

  gimp_procedure_add_int_argument (procedure, "frames", _ ("_Frames"),
                                   _ ("How many frames the loop has"), 2, 1000,
                                   16, G_PARAM_READWRITE);
  gimp_procedure_add_int_argument (
      procedure, "columns", _ ("Col_umns"),
      _ ("How many frames a row has; 0 makes the grid square"), 0, 1000, 0,
      G_PARAM_READWRITE);
  add_length_argument (procedure);
  gimp_procedure_add_image_return_value (procedure, "sheet", _ ("Sprite sheet"),
                                         nullptr, false, G_PARAM_READWRITE);
  return procedure;
}
