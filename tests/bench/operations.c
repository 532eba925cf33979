/* Every map of every operation, the loader and the savers, each with random
 * choices at a random size. interfaces.sh repeats the rows in gegl and GIMP.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gstdio.h>

#include "image.h"
#include "operation-specs.h"
#include "sections.h"

constexpr int MIN_SIDE = 64;
constexpr int DEFAULT_MAX_SIDE = 8192;
constexpr int MAX_VOXEL_SIDE = 2000;

/* Returns the seconds that a new node takes, since a filter caches its result.
 * input gives it heights, or only a size. */
static double
time_node (const char *operation_spec, GeglBuffer *input)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (GeglBuffer) output = nullptr;
  GeglNode *source = create_node (graph, "gegl:buffer-source");
  GeglNode *node = create_node (graph, operation_spec);
  GeglNode *sink = node;

  gegl_node_set (source, "buffer", input, nullptr);
  if (gegl_node_has_pad (node, "input"))
    gegl_node_link (source, node);
  if (gegl_node_has_pad (node, "output"))
    {
      sink = gegl_node_new_child (graph, "operation", "gegl:buffer-sink",
                                  "buffer", &output, nullptr);
      gegl_node_link (node, sink);
    }

  gint64 start_time = g_get_monotonic_time ();

  gegl_node_process (sink);
  return (double)(g_get_monotonic_time () - start_time) * 1e-6;
}

static GeglBuffer *
create_heights (int side)
{
  g_autofree char *operation_spec
      = g_strdup_printf ("sharpe:perlin scale=%d", side / 3);
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
  GeglBuffer *buffer
      = gegl_buffer_new (&AREA (0, 0, side, side), get_output_format (node));

  gegl_node_blit_buffer (node, buffer, nullptr, 0, GEGL_ABYSS_NONE);
  return buffer;
}

/* Returns a side whose logarithm is uniform. */
static int
draw_side (GRand *random, int max_side)
{
  return (int)round (
      exp2 (g_rand_double_range (random, log2 (MIN_SIDE), log2 (max_side))));
}

static void
print_row (const char *operation_spec, int side)
{
  g_autoptr (GeglBuffer) input = create_heights (side);
  double seconds = time_node (operation_spec, input);

  if (seconds < 0.2)
    seconds = fmin (seconds, time_node (operation_spec, input));
  g_print ("| `%s` | %d | %.1f | %.1f |\n", operation_spec, side,
           seconds * 1e9 / side / side, seconds * 1e3);
}

static void
print_file_rows (GRand *random, int max_side)
{
  g_autofree char *previous_directory = g_get_current_dir ();
  g_autofree char *directory = g_dir_make_tmp ("sharpe-XXXXXX", nullptr);
  int side = draw_side (random, max_side);

  g_assert_no_errno (g_chdir (directory));
  print_row ("sharpe:r16-save path=saved.r16", side);
  print_row ("sharpe:height-load path=saved.r16", side);
  print_row ("sharpe:mesh-save path=saved.glb", draw_side (random, max_side));
  print_row ("sharpe:vox-save path=saved.vox",
             draw_side (random, MIN (max_side, MAX_VOXEL_SIDE)));
  foreach (name, LIST ("saved.r16", "saved.glb", "saved.vox"))
    g_assert_no_errno (g_remove (name));
  g_assert_no_errno (g_chdir (previous_directory));
  g_assert_no_errno (g_rmdir (directory));
}

void
bench_operations (void)
{
  int max_side = get_bench_option ("SHARPE_BENCH_SIDE", DEFAULT_MAX_SIDE);
  g_autoptr (GRand) random
      = g_rand_new_with_seed (get_bench_option ("SHARPE_BENCH_SEED", 1));

  g_object_set (gegl_config (), "threads", (int)g_get_num_processors (),
                nullptr);
  g_print ("| Operation | Side | ns/px | ms |\n|---|--:|--:|--:|\n");
  foreach (map_spec,
           expand_enum_values (list_operations_with ("map"), LIST ("map")))
    {
      g_autoptr (GString) operation_spec = g_string_new (map_spec);

      foreach (property, LIST ("preset", "palette", "look", "variant"))
        append_enum_value (operation_spec, random, property, 1.0);
      append_enum_value (operation_spec, random, "projection", 0.3);
      print_row (operation_spec->str, draw_side (random, max_side));
    }
  print_file_rows (random, max_side);
}
