/* A row of widgets for each kind of property.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "control.h"

#include <gegl-paramspecs.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define BIDIRECTIONAL (G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE)

/* A slider's position runs from 0 to 1, over the property's UI range. */
typedef struct
{
  double min;
  double max;
  double gamma;
  int digits;
} SliderRange;

static gboolean
convert_to_position (GBinding *, const GValue *value, GValue *position,
                     gpointer data)
{
  const SliderRange *slider = data;
  double fraction = (g_value_get_double (value) - slider->min)
                    / (slider->max - slider->min);

  g_value_set_double (position,
                      pow (CLAMP (fraction, 0, 1), 1 / slider->gamma));
  return true;
}

static gboolean
convert_from_position (GBinding *, const GValue *position, GValue *value,
                       gpointer data)
{
  const SliderRange *slider = data;
  double fraction = pow (g_value_get_double (position), slider->gamma);
  double exact = slider->min + fraction * (slider->max - slider->min);
  double precision = pow (10, slider->digits);

  g_value_set_double (value, round (exact * precision) / precision);
  return true;
}

static GObject *
add_spin_button (GtkBox *row, GObject *operation, GParamSpec *spec, double min,
                 double max, double step, int digits)
{
  GtkAdjustment *adjustment
      = GTK_ADJUSTMENT (gtk_adjustment_new (min, min, max, step, 10 * step, 0));
  GtkWidget *button = gimp_spin_button_new (adjustment, step, digits);

  g_object_bind_property (operation, spec->name, adjustment, "value",
                          BIDIRECTIONAL);
  gtk_entry_set_width_chars (GTK_ENTRY (button),
                             G_IS_PARAM_SPEC_UINT (spec) ? 11 : 7);
  gtk_box_pack_end (row, button, false, false, 0);
  return G_OBJECT (adjustment);
}

static void
add_slider (GtkBox *row, GObject *adjustment, SliderRange slider)
{
  GtkObject *position = gtk_adjustment_new (0, 0, 1, 0.01, 0.1, 0);
  GtkWidget *scale = gtk_hscale_new (GTK_ADJUSTMENT (position));

  g_object_bind_property_full (adjustment, "value", position, "value",
                               BIDIRECTIONAL, convert_to_position,
                               convert_from_position,
                               g_memdup2 (&slider, sizeof slider), g_free);
  gtk_scale_set_draw_value (GTK_SCALE (scale), false);
  gtk_widget_set_size_request (scale, 160, -1);
  gtk_box_pack_start (row, scale, true, true, 0);
}

static void
add_double (GtkBox *row, GObject *operation, GParamSpec *spec)
{
  const GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (spec);
  const GeglParamSpecDouble *ui = GEGL_PARAM_SPEC_DOUBLE (spec);

  add_slider (row,
              add_spin_button (row, operation, spec, range->minimum,
                               range->maximum, ui->ui_step_small,
                               ui->ui_digits),
              (SliderRange){ ui->ui_minimum, ui->ui_maximum, ui->ui_gamma,
                             ui->ui_digits });
}

static void
add_integer (GtkBox *row, GObject *operation, GParamSpec *spec)
{
  const GParamSpecInt *range = G_PARAM_SPEC_INT (spec);
  const GeglParamSpecInt *ui = GEGL_PARAM_SPEC_INT (spec);

  add_slider (row,
              add_spin_button (row, operation, spec, range->minimum,
                               range->maximum, ui->ui_step_small, 0),
              (SliderRange){ ui->ui_minimum, ui->ui_maximum, ui->ui_gamma, 0 });
}

static void
randomize_seed (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_value (adjustment, g_random_int ());
}

static void
add_seed (GtkBox *row, GObject *operation, GParamSpec *spec)
{
  GObject *adjustment
      = add_spin_button (row, operation, spec, 0, G_MAXUINT32, 1, 0);
  GtkWidget *button = gtk_button_new_with_label (_ ("New Seed"));

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (randomize_seed),
                            adjustment);
  gtk_box_pack_start (row, button, true, true, 0);
}

static gboolean
convert_to_rgb (GBinding *, const GValue *color, GValue *rgb, gpointer)
{
  GimpRGB channels;

  gegl_color_get_pixel (g_value_get_object (color),
                        babl_format ("R'G'B'A double"), &channels);
  gimp_value_set_rgb (rgb, &channels);
  return true;
}

static gboolean
convert_from_rgb (GBinding *, const GValue *rgb, GValue *color, gpointer)
{
  g_value_take_object (color, gegl_color_new (nullptr));
  gegl_color_set_pixel (g_value_get_object (color),
                        babl_format ("R'G'B'A double"),
                        g_value_get_boxed (rgb));
  return true;
}

static void
add_color (GtkBox *row, GObject *operation, GParamSpec *spec)
{
  GtkWidget *button
      = gimp_color_button_new (g_param_spec_get_nick (spec), 64, 16,
                               &(GimpRGB){ 0 }, GIMP_COLOR_AREA_SMALL_CHECKS);

  g_object_bind_property_full (operation, spec->name, button, "color",
                               BIDIRECTIONAL, convert_to_rgb, convert_from_rgb,
                               nullptr, nullptr);
  /* The button does not itself report a change of that property. */
  g_signal_connect (button, "color-changed", G_CALLBACK (g_object_notify),
                    "color");
  gimp_color_button_set_update (GIMP_COLOR_BUTTON (button), true);
  gtk_box_pack_start (row, button, true, true, 0);
}

static void
add_labeled_control (GtkBox *row, GObject *operation, GParamSpec *spec,
                     GtkSizeGroup *label_group)
{
  GtkWidget *label = gtk_label_new (g_param_spec_get_nick (spec));

  gtk_misc_set_alignment (GTK_MISC (label), 0, 0.5F);
  gtk_size_group_add_widget (label_group, label);
  gtk_box_pack_start (row, label, false, false, 0);

  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    add_double (row, operation, spec);
  else if (G_IS_PARAM_SPEC_INT (spec))
    add_integer (row, operation, spec);
  else if (G_IS_PARAM_SPEC_UINT (spec))
    add_seed (row, operation, spec);
  else if (G_IS_PARAM_SPEC_ENUM (spec))
    gtk_box_pack_start (
        row, gimp_prop_enum_combo_box_new (operation, spec->name, 0, 0), true,
        true, 0);
  else if (G_IS_PARAM_SPEC_STRING (spec))
    gtk_box_pack_start (row, gimp_prop_entry_new (operation, spec->name, -1),
                        true, true, 0);
  else
    add_color (row, operation, spec);
}

GtkWidget *
sharpe_create_control (GObject *operation, GParamSpec *spec,
                       GtkSizeGroup *label_group)
{
  GtkWidget *row = gtk_hbox_new (false, 6);

  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    gtk_container_add (GTK_CONTAINER (row), gimp_prop_check_button_new (
                                                operation, spec->name,
                                                g_param_spec_get_nick (spec)));
  else
    add_labeled_control (GTK_BOX (row), operation, spec, label_group);
  gimp_help_set_help_data (row, g_param_spec_get_blurb (spec), nullptr);
  gtk_widget_show_all (row);
  return row;
}
