/* Every operation that has maps gives finite pixels for any properties, on any
 * small input.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

static float
generate_height (int kind, int x, int y)
{
  static const float special_values[] = { NAN, INFINITY, -1e30F, 1e30F, -1, 7 };

  switch (kind)
    {
    case 0:
      return 0.5F;
    case 1:
      return (float)random_double (0, 1);
    case 2:
      return random_int (0, 9) == 0 ? special_values[random_int (
                                          0, G_N_ELEMENTS (special_values) - 1)]
                                    : 0.3F;
    default:
      return 0.5F + 0.5F * sinf ((float)x * 0.3F) * cosf ((float)y * 0.2F);
    }
}

static GeglBuffer *
generate_input (void)
{
  int width = random_int (0, 4) == 0 ? 1 : random_int (1, 40);
  int height = random_int (0, 4) == 0 ? 1 : random_int (1, 40);
  GeglRectangle extent
      = { random_int (-99, 99), random_int (-99, 99), width, height };
  GeglBuffer *buffer = gegl_buffer_new (&extent, babl_format ("Y' float"));
  g_autofree float *heights = g_new (float, (gsize)width *height);
  int kind = random_int (0, 4);

  for (int n = 0; n < width * height; n++)
    heights[n] = generate_height (kind, n % width, n / width);
  gegl_buffer_set (buffer, nullptr, 0, nullptr, heights, GEGL_AUTO_ROWSTRIDE);
  return buffer;
}

static void
check_operation (const char *operation)
{
  g_autofree char *operation_spec = generate_spec_for (
      operation, random_int (0, 1) ? RANDOM_EXTREME : RANDOM_USUAL, LIST (""));
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GeglBuffer) input = generate_input ();
  GeglNode *node = create_node (graph, operation_spec);

  gegl_node_link (gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                                       "buffer", input, nullptr),
                  node);

  GeglRectangle extent = *gegl_buffer_get_extent (input);
  g_autoptr (Image) image = render_node (node, extent, 0);

  check (check_finite (image), "the input was %d x %d", extent.width,
         extent.height);
}

static void
test_random_properties (void)
{
  foreach (operation, list_operations_with ("map"))
    for (int n = get_case_count (20); n > 0; n--)
      check_operation (operation);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/random-properties", test_random_properties);
  return run_tests ();
}
