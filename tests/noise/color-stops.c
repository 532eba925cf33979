/* The color-stops property.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#define SAMPLE_AREA AREA (0, 0, 61, 40)
#define NOISE "sharpe:perlin scale=12 amplitude=1.8"

typedef struct
{
  double position;
  double color[4]; /* premultiplied */
} Stop;

static Image *
render_stops (const char *spec, const char *text)
{
  g_autoptr (GeglNode) node = create_node (nullptr, spec);

  set_properties (node, "map=color");
  gegl_node_set (node, "color-stops", text, nullptr);
  return render_node (node, SAMPLE_AREA, 0);
}

static double
interpolate_stops (const Stop *stops, int count, double position, int channel)
{
  int next = 0;

  while (next < count && stops[next].position <= position)
    next++;
  if (next == 0 || next == count)
    return stops[next == 0 ? 0 : count - 1].color[channel];

  const Stop *a = &stops[next - 1];
  const Stop *b = &stops[next];

  return a->color[channel]
         + (b->color[channel] - a->color[channel]) * (position - a->position)
               / (b->position - a->position);
}

static void
check_stops (const char *spec, const char *text, const Stop *stops, int count,
             double tolerance)
{
  g_autoptr (Image) gray = render (SAMPLE_AREA, "%s", spec);
  g_autoptr (Image) actual = render_stops (spec, text);
  g_autoptr (Image) expected = image_copy (actual);

  for (gsize n = 0; n < actual->count; n++)
    expected->values[n] = (float)interpolate_stops (
        stops, count, gray->values[n / actual->channels],
        (int)(n % actual->channels));
  check (check_close (actual, expected, tolerance), "color-stops=%.200s", text);
}

static void
test_every_generator_has_stops (void)
{
  static const Stop stops[] = { { 0, { 0, 1 / 15.0, 2 / 15.0, 1 } },
                                { 0.4, { 1, 165 / 255.0, 0, 1 } },
                                { 1, { 1, 1, 1, 1 } } };

  foreach (operation, list_generators ())
    {
      g_autofree char *spec = g_strconcat (operation, " scale=12", nullptr);

      check_stops (spec, "0 #012, 0.4 orange, 1 white", stops, 3, 1e-4);
    }
}

/* Positions are multiples of 1/512, and equal ones make a hard edge. */
static void
test_random_stops (void)
{
  static const int counts[] = { 1, 2, 3, 8, 9, 17, 100, 256 };

  for (size_t i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autofree Stop *stops = g_new (Stop, counts[i]);
      g_autoptr (GString) text = g_string_new (nullptr);
      int position = 0;

      for (int n = 0; n < counts[i]; n++)
        {
          int alpha = i % 2 ? random_int (0, 65535) : 65535;

          position += random_int (0, 511 / counts[i] + (n > 0));
          stops[n] = (Stop){ MIN (position, 512) / 512.0,
                             { [3] = alpha / 65535.0 } };
          g_string_append_printf (text, "%.9f #", stops[n].position);
          for (int c = 0; c < 3; c++)
            {
              int value = random_int (0, 65535);

              stops[n].color[c] = value / 65535.0 * stops[n].color[3];
              g_string_append_printf (text, "%04x", value);
            }
          g_string_append_printf (text, "%04x, ", alpha);
        }
      check_stops (NOISE, text->str, stops, counts[i], 2e-4);
    }
}

static void
test_any_number_of_stops (void)
{
  constexpr int count = 3000;
  g_autofree Stop *stops = g_new (Stop, count);
  g_autoptr (GString) text = g_string_new (nullptr);

  for (int n = 0; n < count; n++)
    {
      int red = (int)(127.5 + 127.5 * sin (n * 0.005));

      stops[n] = (Stop){ n / (count - 1.0), { red / 255.0, 0, 1, 1 } };
      g_string_append_printf (text, "#%02x00ff,", red);
    }
  check_stops (NOISE, text->str, stops, count, 0.01);
}

static void
test_equivalent_spellings (void)
{
  g_autoptr (Image) expected
      = render_stops (NOISE, "0 #ff0000, 0.25 #0000ff, 0.5 #808080, 1 #ffffff");

  foreach (text, LIST ("red, blue, 0.5 gray, white",
                       " 0%\tRED ,25% Blue,grey 50%,\n100% #FFF,",
                       "#f00f, #00000000ffff, 5e-1 #808080ff, 1 white"))
    {
      g_autoptr (Image) actual = render_stops (NOISE, text);

      check (check_identical (actual, expected), "color-stops=%s", text);
    }
}

static void
test_blank_text_uses_the_ramp (void)
{
  g_autoptr (Image) expected
      = render (SAMPLE_AREA, NOISE " map=color ramp=fire");
  g_autoptr (Image) actual = render_stops (expected->operation_spec, " ");

  check_identical (actual, expected);
}

static void
test_cells_use_the_stops (void)
{
  g_autoptr (Image) image = render_stops (
      "sharpe:cellular feature=cell scale=10", "0.5 #f00, 0.5 #00f");
  g_autoptr (Image) red = image_get_channel (image, 0);

  check_between (red, get_fraction_between (red, 0, 0), 0.15, 0.8);
  check_between (red, get_fraction_between (red, 0.01, 0.99), 0, 0.2);
}

static void
test_mistake_names_the_stop (void)
{
  static const char *const cases[][2] = {
    { "0 black, 0.4 ornage, 1 white", "*stop 2, \"0.4 ornage\"*CSS name*" },
    { "#12345, white", "*stop 1, \"#12345\"*#rrggbb*" },
    { "0 red 1 blue", "*stop 1, \"0 red 1 blue\"*comma*" },
    { "red, 0.5", "*stop 2, \"0.5\"*one color*" },
    { "red,, blue", "*stop 2, \"\"*" },
    { "red, 40 blue", "*stop 2, \"40 blue\"*from 0 to 1*" },
    { "nan red", "*stop 1, \"nan red\"*" },
    { "0.6 red, tan, 0.5 blue", "*stop 3, \"0.5 blue\"*earlier stop*" },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_test_expect_message ("sharpe", G_LOG_LEVEL_WARNING, cases[n][1]);

      g_autoptr (Image) image = render_stops (NOISE, cases[n][0]);

      g_test_assert_expected_messages ();
      check_finite (image);
    }
}

static void
count_notification (GObject *, GParamSpec *, gpointer count)
{
  ++*(int *)count;
}

/* GIMP 3's dialog follows the node's notifications. */
static void
test_error_property_follows_the_text (void)
{
  g_autoptr (GeglNode) node = create_node (nullptr, NOISE);
  g_autofree char *invalid_message = nullptr;
  g_autofree char *valid_message = nullptr;
  int notification_count = 0;

  g_signal_connect (node, "notify::error", G_CALLBACK (count_notification),
                    &notification_count);
  gegl_node_set (node, "color-stops", "red, blu", nullptr);
  gegl_node_get (node, "error", &invalid_message, nullptr);
  gegl_node_set (node, "color-stops", "red, blue", nullptr);
  gegl_node_get (node, "error", &valid_message, nullptr);
  g_assert_nonnull (strstr (invalid_message, "stop 2, \"blu\""));
  g_assert_cmpstr (valid_message, ==, "");
  g_assert_cmpint (notification_count, ==, 2);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/every-generator", test_every_generator_has_stops);
  add_test_per_backend ("/random", test_random_stops);
  add_test ("/any-number", test_any_number_of_stops);
  add_test ("/spellings", test_equivalent_spellings);
  add_test ("/blank", test_blank_text_uses_the_ramp);
  add_test ("/cells", test_cells_use_the_stops);
  add_test ("/mistakes", test_mistake_names_the_stop);
  add_test ("/error-property", test_error_property_follows_the_text);
  return run_tests ();
}
