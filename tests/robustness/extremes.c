/* Any property value, on any rectangle and mipmap level, gives a finite
 * image that does not depend on the rendered rectangle.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

/* GEGL makes the further levels from this one. */
#define LAST_LEVEL 7

/* gegl_node_blit counts in floats when it scales, and so cannot reach far.
 * This takes a rectangle of full-size pixels, and returns every sample it
 * touches.
 */
static Image *
render_samples (GeglNode *noise, GeglRectangle pixels, int level)
{
  g_autoptr (GeglBuffer) buffer = nullptr;
  g_autoptr (GeglNode) sink = gegl_node_new_child (
      nullptr, "operation", "gegl:buffer-sink", "buffer", &buffer, nullptr);
  const Babl *format = get_output_format (noise);

  gegl_node_link (noise, sink);
  gegl_node_blit_buffer (sink, nullptr, &pixels, level, GEGL_ABYSS_NONE);
  g_assert_true (
      gegl_rectangle_equal (gegl_buffer_get_abyss (buffer), &pixels));
  level = MIN (level, LAST_LEVEL);

  GeglRectangle area = { pixels.x >> level, pixels.y >> level, 0, 0 };

  area.width = ((pixels.x + (pixels.width - 1)) >> level) - area.x + 1;
  area.height = ((pixels.y + (pixels.height - 1)) >> level) - area.y + 1;

  Image *image
      = image_new (g_object_get_data (G_OBJECT (noise), "operation-spec"), area,
                   babl_format_get_n_components (format));

  /* The iterator compares the abyss with samples, not pixels. */
  gegl_buffer_set_abyss (buffer, &area);

  GeglBufferIterator *iterator = gegl_buffer_iterator_new (
      buffer, &area, level, format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);

  while (gegl_buffer_iterator_next (iterator))
    {
      GeglRectangle roi = iterator->items[0].roi;
      gsize row = (gsize)roi.width * image->channels;

      for (int y = 0; y < roi.height; y++)
        memcpy (pixel (image, roi.x - area.x, roi.y - area.y + y),
                (float *)iterator->items[0].data + y * row,
                row * sizeof (float));
    }
  return image;
}

static int
random_length (int level)
{
  int samples = random_int (0, 3) == 0 ? 1 : random_int (1, 40);

  return random_int (1, samples << level);
}

/* GEGL starts no buffer beyond half the range of int. */
static int
random_start (int length)
{
  switch (random_int (0, 5))
    {
    case 0:
      return G_MAXINT / 2 - length - random_int (0, 1) * random_int (0, 300);
    case 1:
      return G_MININT / 2 + random_int (0, 1) * random_int (0, 300);
    case 2:
      return random_int (G_MININT / 2, G_MAXINT / 2 - length);
    default:
      return random_int (-length - 9, 9);
    }
}

static gboolean
check_part (GeglNode *noise, const Image *whole, GeglRectangle pixels,
            int level)
{
  g_autoptr (Image) part = render_samples (noise, pixels, level);
  g_autoptr (Image) expected = image_crop (
      whole, AREA (part->area.x - whole->area.x, part->area.y - whole->area.y,
                   part->area.width, part->area.height));

  return check_identical (part, expected);
}

static void
check_operation_spec (const char *operation_spec)
{
  int level = random_int (0, 1) ? 0 : random_int (0, 8);
  GeglRectangle area = { 0 };

  area.width = random_length (level);
  area.height = random_length (level);
  area.x = random_start (area.width);
  area.y = random_start (area.height);

  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GeglBuffer) layer
      = gegl_buffer_new (&area, babl_format ("R'G'B' u8"));
  GeglNode *noise = create_node (graph, operation_spec);

  gegl_node_link (gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                                       "buffer", layer, nullptr),
                  noise);
  gegl_node_blit (noise, 1, &AREA (area.x, area.y, 0, area.height), nullptr,
                  nullptr, 0, GEGL_BLIT_DEFAULT);

  g_autoptr (Image) whole = render_samples (noise, area, level);
  GeglRectangle last
      = { area.x + area.width - 1, area.y + area.height - 1, 1, 1 };

  check (check_finite (whole)
             && check_part (noise, whole, random_rectangle (area), level)
             && check_part (noise, whole, last, level),
         "that was %d x %d at %d, %d on level %d", area.width, area.height,
         area.x, area.y, level);
}

static void
test_random_extremes (void)
{
  for (int n = get_case_count (250); n > 0; n--)
    {
      g_autofree char *operation_spec
          = generate_generator_spec (RANDOM_EXTREME);

      check_operation_spec (operation_spec);
    }
}

static void
check_ends (const char *start, const char *name, double low, double high)
{
  for (int end = 0; end < 2; end++)
    {
      g_autofree char *operation_spec
          = g_strdup_printf ("%s %s=%.17g", start, name, end ? high : low);

      check_operation_spec (operation_spec);
    }
}

/* One property at a time, so that no other hides it. */
static void
test_every_end (void)
{
  foreach (start,
           LIST ("sharpe:perlin map=gradient", "sharpe:simplex map=normal",
                 "sharpe:value map=raw tileable=true",
                 "sharpe:cellular map=color feature=cell",
                 "sharpe:fbm-terrain map=color fractal=jordan island=0.5"))
    {
      g_autofree char *operation = g_strndup (start, strcspn (start, " "));
      guint count = 0;
      g_autofree GParamSpec **specs
          = gegl_operation_list_properties (operation, &count);

      for (guint n = 0; n < count; n++)
        if (G_IS_PARAM_SPEC_DOUBLE (specs[n]))
          check_ends (start, specs[n]->name,
                      G_PARAM_SPEC_DOUBLE (specs[n])->minimum,
                      G_PARAM_SPEC_DOUBLE (specs[n])->maximum);
        else if (G_IS_PARAM_SPEC_UINT (specs[n]))
          check_ends (start, specs[n]->name, 0, G_MAXUINT32);
        else if (g_str_has_prefix (specs[n]->name, "world-"))
          check_ends (start, specs[n]->name, 1,
                      G_PARAM_SPEC_INT (specs[n])->maximum);
    }
}

/* Each of these makes some divisor nearly 0. */
static void
test_tiny_divisors (void)
{
  foreach (
      operation_spec,
      LIST (
          "sharpe:perlin loop=1e-44 map=gradient",
          "sharpe:cellular jitter=0 feature=f3-f2 metric=chebyshev "
          "smoothness=1e-44",
          "sharpe:cellular jitter=0 feature=crackle variant=fast "
          "metric=chebyshev stretch=100",
          "sharpe:fbm-terrain island=1e-44 terraces=1e-44",
          "sharpe:fbm-terrain erosion=1e-44 map=color sea-level=1 amplitude=0"))
    check_operation_spec (operation_spec);
}

/* The offset takes pixels beyond 2^30, where the coast still rises. */
static void
test_island_at_the_end_of_the_plane (void)
{
  const GeglRectangle layers[]
      = { { G_MININT / 2, 0, 40, 40 }, { G_MAXINT / 2 - 40, 0, 40, 40 } };
  g_autoptr (GeglNode) graph = gegl_node_new ();

  for (int n = 0; n < 2; n++)
    {
      g_autofree char *operation_spec = g_strdup_printf (
          "sharpe:fbm-terrain amplitude=0 island=1 offset-x=%d", n ? 13 : -13);
      g_autoptr (GeglBuffer) layer
          = gegl_buffer_new (&layers[n], babl_format ("R'G'B' u8"));
      GeglNode *noise = create_node (graph, operation_spec);

      gegl_node_link (gegl_node_new_child (graph, "operation",
                                           "gegl:buffer-source", "buffer",
                                           layer, nullptr),
                      noise);

      g_autoptr (Image) distant = render_node (noise, layers[n], 0);
      g_autoptr (Image) at_origin
          = render (AREA (0, 0, 40, 40), "%s width=40", operation_spec);

      check_close (distant, at_origin, 1e-4);
    }
}

static void
test_non_finite_colors (void)
{
  const double numbers[] = { NAN, INFINITY, -1e30 };

  for (gsize n = 0; n <= G_N_ELEMENTS (numbers); n++)
    {
      g_autoptr (GeglNode) node = create_node (
          nullptr,
          "sharpe:cellular map=color feature=cell scale=9 crack-width=2");
      GeglColor *color = nullptr;

      if (n < G_N_ELEMENTS (numbers))
        {
          color = gegl_color_new (nullptr);
          gegl_color_set_rgba (color, numbers[n], 0, numbers[n], n ? 1 : NAN);
        }
      gegl_node_set (node, "mid-color", color, "crack-color", color, nullptr);
      g_clear_object (&color);

      g_autoptr (Image) image = render_node (node, AREA (0, 0, 32, 32), 0);

      check_finite (image);
    }
}

static void
test_largest_image (void)
{
  const int side = 1 << 30;
  GeglRectangle corner = { side - 20, side - 20, 20, 20 };

  foreach (operation, list_generators ())
    {
      g_autoptr (Image) bounded
          = render (corner, "%s width=%d", operation, side);
      g_autoptr (Image) shifted
          = render (AREA (0, 0, 20, 20), "%s offset-x=%d offset-y=%d",
                    operation, corner.x, corner.y);

      check_identical (bounded, shifted);
    }
}

/* A cache is the one buffer that reaches further. */
static void
test_end_of_int (void)
{
  GeglRectangle extent
      = { G_MAXINT / 2, G_MAXINT / 2, G_MAXINT / 2 - 200, G_MAXINT / 2 - 200 };
  GeglRectangle corner = { G_MAXINT - 241, G_MAXINT - 241, 40, 40 };
  g_autoptr (GeglBuffer) layer
      = gegl_buffer_new (&extent, babl_format ("R'G'B' u8"));

  for (int n = get_case_count (20); n > 0; n--)
    {
      g_autoptr (GeglNode) graph = gegl_node_new ();
      g_autofree char *start = generate_operation_spec (RANDOM_EXTREME);
      g_autofree char *operation_spec = g_strconcat (
          start, " offset-x=0 offset-y=0 world-width=999 world-height=99",
          nullptr);
      GeglNode *noise = create_node (graph, operation_spec);

      g_object_set (noise, "cache-policy", GEGL_CACHE_POLICY_ALWAYS, nullptr);
      gegl_node_link (gegl_node_new_child (graph, "operation",
                                           "gegl:buffer-source", "buffer",
                                           layer, nullptr),
                      noise);

      g_autoptr (Image) actual = render_node (noise, corner, 0);
      g_autoptr (Image) shifted
          = render (AREA (0, 0, 40, 40), "%s offset-x=%d offset-y=%d",
                    operation_spec, corner.x, corner.y);

      check_identical (actual, shifted);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_per_backend ("/random", test_random_extremes);
  add_test ("/every-end", test_every_end);
  add_test ("/tiny-divisors", test_tiny_divisors);
  add_test ("/distant-island", test_island_at_the_end_of_the_plane);
  add_test ("/non-finite-colors", test_non_finite_colors);
  add_test ("/largest-image", test_largest_image);
  add_test ("/end-of-int", test_end_of_int);
  return run_tests ();
}
