/* Copies the active gradient into the color stops of a live filter.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "../settings.h"
#include "filter.h"
#include "layer.h"
#include "procedures.h"

/* Positions are then multiples of 0.001. */
constexpr int SAMPLE_COUNT = 1001;

/* The largest deviation of a sample from the interpolated stops. */
constexpr float TOLERANCE = 1.0F / 255;

typedef struct
{
  float premultiplied[4]; /* the space in which stops are interpolated */
  guint8 straight[4];
  bool is_stop;
} Sample;

static Sample *
sample_active_gradient (void)
{
  GeglColor **colors = gimp_gradient_get_uniform_samples (
      gimp_context_get_gradient (), SAMPLE_COUNT,
      gimp_context_get_gradient_reverse ());
  Sample *samples = g_new0 (Sample, SAMPLE_COUNT);

  for (int index = 0; index < SAMPLE_COUNT; index++)
    {
      gegl_color_get_pixel (colors[index], babl_format ("R'aG'aB'aA float"),
                            samples[index].premultiplied);
      gegl_color_get_pixel (colors[index], babl_format ("R'G'B'A u8"),
                            samples[index].straight);
    }
  gimp_color_array_free (colors);
  return samples;
}

static float
measure_deviation (const Sample *samples, int first, int last, int index)
{
  float weight = (float)(index - first) / (float)(last - first);
  float deviation = 0;

  for (int channel = 0; channel < 4; channel++)
    {
      float start = samples[first].premultiplied[channel];
      float end = samples[last].premultiplied[channel];

      deviation
          = fmaxf (deviation, fabsf (start + weight * (end - start)
                                     - samples[index].premultiplied[channel]));
    }
  return deviation;
}

/* Douglas-Peucker simplification: splits the span between two stops at its
 * worst sample until every sample is within TOLERANCE. */
static void
mark_stops (Sample *samples)
{
  samples[0].is_stop = samples[SAMPLE_COUNT - 1].is_stop = true;
  for (int first = 0; first < SAMPLE_COUNT - 1;)
    {
      int last = first + 1;
      int worst_index = -1;
      float max_deviation = TOLERANCE;

      while (!samples[last].is_stop)
        last++;
      for (int index = first + 1; index < last; index++)
        {
          float deviation = measure_deviation (samples, first, last, index);

          if (deviation > max_deviation)
            {
              max_deviation = deviation;
              worst_index = index;
            }
        }
      if (worst_index < 0)
        first = last;
      else
        samples[worst_index].is_stop = true;
    }
}

static char *
format_active_gradient (void)
{
  g_autofree Sample *samples = sample_active_gradient ();
  GString *text = g_string_new (nullptr);

  mark_stops (samples);
  for (int index = 0; index < SAMPLE_COUNT; index++)
    if (samples[index].is_stop)
      {
        const guint8 *rgba = samples[index].straight;
        g_autofree char *position
            = sharpe_format_number (index / (SAMPLE_COUNT - 1.0));

        g_string_append_printf (text, "%s%s #%02x%02x%02x", index ? ", " : "",
                                position, rgba[0], rgba[1], rgba[2]);
        if (rgba[3] < 255)
          g_string_append_printf (text, "%02x", rgba[3]);
      }
  return g_string_free (text, false);
}

/* Returns the topmost filter with color stops that shows its colors, or else
 * the topmost one. */
static GimpDrawableFilter *
find_target_filter (GimpLayer *layer)
{
  g_autoptr (GPtrArray) filters
      = sharpe_list_filters_with (layer, "color-stops");

  for (guint index = filters->len; index-- > 0;)
    if (g_str_equal (sharpe_filter_get_nick (filters->pdata[index], "map"),
                     "color"))
      return filters->pdata[index];
  return filters->pdata[filters->len - 1];
}

/* GIMP cannot undo a plug-in's change to a filter, so a changed copy replaces
 * the layer. */
static void
copy_gradient (GimpImage *image, GimpLayer *layer)
{
  GimpItem *item = GIMP_ITEM (layer);
  g_autofree char *stops = format_active_gradient ();
  g_autofree char *name = gimp_item_get_name (item);
  GimpChannel *selection = sharpe_begin_edit (image);
  GimpLayer *copy = sharpe_insert_copy (layer, layer, name);

  sharpe_filter_set (find_target_filter (copy), "map", "color", "color-stops",
                     stops, nullptr);
  gimp_item_set_lock_content (GIMP_ITEM (copy),
                              gimp_item_get_lock_content (item));
  gimp_image_remove_layer (image, layer);
  gimp_item_set_name (GIMP_ITEM (copy), name);
  sharpe_end_edit (image, selection, copy);
}

static GimpValueArray *
run_gradient (GimpProcedure *procedure, GimpRunMode, GimpImage *image,
              GimpDrawable **drawables, GimpProcedureConfig *, gpointer)
{
  GError *error = nullptr;
  GimpLayer *layer = sharpe_get_target_layer (drawables, "color-stops", &error);

  if (layer != nullptr)
    copy_gradient (image, layer);
  return sharpe_create_return_values (procedure, error);
}

GimpProcedure *
sharpe_create_gradient_procedure (GimpPlugIn *plug_in, const char *name)
{
  return sharpe_create_layer_procedure (
      plug_in, name, _ ("Sharpe Colors from Gradient"),
      _ ("Color this layer's Sharpe noise with the active gradient"),
      run_gradient);
}
