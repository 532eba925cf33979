/* The geometry, texture and errors of sharpe:mesh-save.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <glib/gstdio.h>

#include "../export/fixture.h"
#include "support.h"

typedef struct
{
  float position[3];
  float normal[3];
  float uv[2];
} Vertex;

/* Views into a file. */
typedef struct
{
  const Vertex *vertices;
  int vertex_count;
  const guint32 *indices;
  int index_count;
  const char *texture;
  int texture_size;
} Model;

/* Returns the byteLength of the buffer view number index, or 0 without one. */
static int
get_view_length (const char *json, int index)
{
  g_auto (GStrv) parts
      = g_strsplit (strstr (json, "\"bufferViews\""), "\"byteLength\":", 0);

  return index + 1 < (int)g_strv_length (parts)
             ? (int)g_ascii_strtoll (parts[index + 1], nullptr, 10)
             : 0;
}

/* Relies on the layout of the buffer, which validator.sh checks. */
static Model
parse_model (GBytes *file)
{
  const guint32 *words = g_bytes_get_data (file, nullptr);
  g_autofree char *json = g_strndup ((const char *)(words + 5), words[3]);
  const guint32 *binary = words + 7 + words[3] / 4;
  const guint32 *indices = binary + get_view_length (json, 0) / 4;
  int index_count = get_view_length (json, 1) / 4;

  g_assert_cmpuint (words[2], ==, g_bytes_get_size (file));
  return (Model){ (const Vertex *)binary,
                  get_view_length (json, 0) / (int)sizeof (Vertex),
                  indices,
                  index_count,
                  (const char *)(indices + index_count),
                  get_view_length (json, 2) };
}

/* Returns twice the area of a, b and (x, z), seen from +Y. */
static double
compute_area (const float *a, const float *b, double x, double z)
{
  return (b[2] - a[2]) * (x - a[0]) - (b[0] - a[0]) * (z - a[2]);
}

/* Checks the samples under one triangle, and returns its area. */
static double
assert_triangle_fits (const float *const corners[3], const guint16 *heights,
                      GeglRectangle area, double depth, double max_error)
{
  double total
      = compute_area (corners[0], corners[1], corners[2][0], corners[2][2]);

  g_assert_cmpfloat (total, >, 0);
  for (int n = 0; n < area.width * area.height; n++)
    {
      int row = n / area.width;
      double x = n % area.width - 0.5 * (area.width - 1);
      double z = row - 0.5 * (area.height - 1);
      double y = 0;
      bool is_inside = true;

      for (int corner = 0; corner < 3 && is_inside; corner++)
        {
          double weight = compute_area (corners[(corner + 1) % 3],
                                        corners[(corner + 2) % 3], x, z)
                          / total;

          is_inside = weight >= 0;
          y += weight * corners[corner][1];
        }
      if (is_inside)
        g_assert_cmpfloat_with_epsilon (y, heights[n] * depth / 65535,
                                        max_error + 1e-6 * depth);
    }
  return total / 2;
}

/* Each edge belongs to two triangles, once in each direction, unless it lies
 * along the border. A T-junction or a crack leaves one without its twin. */
static void
assert_watertight (Model model, GeglRectangle area)
{
  g_autoptr (GHashTable) edges = g_hash_table_new (nullptr, nullptr);

  g_assert_cmpint (model.vertex_count, <, 1 << 16);
  for (int pass = 0; pass < 2; pass++)
    for (int n = 0; n < model.index_count; n++)
      {
        guint32 from = model.indices[n];
        guint32 to = model.indices[n % 3 == 2 ? n - 2 : n + 1];
        const float *a = model.vertices[from].position;
        const float *b = model.vertices[to].position;
        bool is_border = fabsf (a[0] + b[0]) == area.width - 1
                         || fabsf (a[2] + b[2]) == area.height - 1;

        if (pass == 0)
          g_assert_true (
              g_hash_table_add (edges, GUINT_TO_POINTER (from << 16 | to)));
        else
          g_assert_true (
              g_hash_table_contains (edges, GUINT_TO_POINTER (to << 16 | from))
              != is_border);
      }
}

static GeglNode *
add_mesh_saver (Fixture *fixture, GeglRectangle area, const guint16 *heights)
{
  return append_node (
      fixture, add_image (fixture, &area, babl_format ("Y' u16"), heights),
      "sharpe:mesh-save");
}

/* Few levels give many collinear and cocircular samples. */
TEST (test_random_heights)
{
  for (int n = 0; n < get_case_count (60); n++)
    {
      GeglRectangle area = AREA (random_int (-9, 9), random_int (-9, 9),
                                 random_int (2, 40), random_int (2, 40));
      g_autofree guint16 *heights = g_new (guint16, area.width * area.height);
      int level_count = 1 << random_int (0, 12);
      double depth = random_int (1, 300);
      double max_error = n % 4 == 0 ? 0 : random_int (1, 64) * depth / 256;
      double covered_area = 0;

      for (int index = 0; index < area.width * area.height; index++)
        heights[index]
            = n % 3 == 0 && random_int (0, 20) > 0
                  ? 0
                  : 65535 * random_int (0, level_count) / level_count;

      GeglNode *saver = add_mesh_saver (fixture, area, heights);

      gegl_node_set (saver, "depth", depth, "max-error", max_error, nullptr);

      g_autoptr (GBytes) file = save_to_bytes (fixture, saver);
      Model model = parse_model (file);

      for (int index = 0; index < model.index_count; index += 3)
        covered_area += assert_triangle_fits (
            (const float *[]){
                model.vertices[model.indices[index]].position,
                model.vertices[model.indices[index + 1]].position,
                model.vertices[model.indices[index + 2]].position },
            heights, area, depth, max_error);
      g_assert_cmpfloat (covered_area, ==,
                         (area.width - 1) * (area.height - 1));
      assert_watertight (model, area);
    }
}

/* The default depth is a tenth of the mean side: here 4. */
TEST (test_ramp)
{
  guint16 heights[20][80];

  for (int n = 0; n < 20 * 80; n++)
    heights[n / 80][n % 80] = n % 80 * 800;

  GeglNode *saver = add_mesh_saver (fixture, AREA (0, 0, 80, 20), heights[0]);

  gegl_node_set (saver, "max-error", 0.0, nullptr);

  g_autoptr (GBytes) file = save_to_bytes (fixture, saver);
  Model model = parse_model (file);

  g_assert_cmpint (model.index_count, ==, 6);
  for (const Vertex *vertex = model.vertices; vertex < model.vertices + 4;
       vertex++)
    {
      g_assert_cmpfloat_with_epsilon (vertex->normal[0] / vertex->normal[1],
                                      -4 * 800 / 65535.0, 1e-6);
      g_assert_cmpfloat (vertex->normal[1], >, 0.99);
      g_assert_cmpfloat_with_epsilon (vertex->uv[0],
                                      0.5 + vertex->position[0] / 80, 1e-6);
      g_assert_cmpfloat_with_epsilon (vertex->uv[1],
                                      0.5 + vertex->position[2] / 20, 1e-6);
    }
}

TEST (test_adaptivity_and_threads)
{
  GeglNode *saver = append_node (
      fixture,
      create_node (fixture->graph, "sharpe:fbm-terrain width=400 height=300"),
      "sharpe:mesh-save");

  use_threads (1);

  g_autoptr (GBytes) expected = save_to_bytes (fixture, saver);

  use_threads (5);

  g_autoptr (GBytes) actual = save_to_bytes (fixture, saver);

  g_assert_true (g_bytes_equal (actual, expected));
  g_assert_cmpint (parse_model (actual).vertex_count, <, 400 * 300 / 10);
}

TEST (test_texture)
{
  constexpr GeglRectangle area = { 0, 0, 37, 11 };
  guint16 heights[37 * 11] = {};
  guint8 expected[37 * 11 * 3];
  guint8 actual[sizeof expected];
  const Babl *format = babl_format ("R'G'B' u8");
  GeglNode *saver = add_mesh_saver (fixture, area, heights);

  for (gsize n = 0; n < sizeof expected; n++)
    expected[n] = random_int (0, 255);
  link_aux (add_image (fixture, &area, format, expected), saver);

  g_autoptr (GBytes) file = save_to_bytes (fixture, saver);
  Model model = parse_model (file);
  GeglNode *loader = append_node (fixture, nullptr, "gegl:png-load");

  /* On Windows, GLib 2.84 fails to replace a file whose path is not ASCII. */
  g_unlink (fixture->path);
  g_assert_true (g_file_set_contents (fixture->path, model.texture,
                                      model.texture_size, nullptr));
  gegl_node_set (loader, "path", fixture->path, nullptr);
  gegl_node_blit (loader, 1, &area, format, actual, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);
  g_assert_cmpmem (actual, sizeof actual, expected, sizeof expected);
}

TEST (test_size_limits)
{
  foreach (size, LIST ("width=1 height=50", "width=16386 height=2"))
    {
      g_autofree char *spec = g_strconcat ("sharpe:perlin ", size, nullptr);
      g_autoptr (GError) error = try_save (
          fixture, append_node (fixture, create_node (fixture->graph, spec),
                                "sharpe:mesh-save"));

      g_assert_nonnull (error);
      g_assert_true (strstr (error->message, "2 x 2")
                     || strstr (error->message, "16385"));
      g_assert_false (g_file_test (fixture->path, G_FILE_TEST_EXISTS));
    }
}

int
main (int argc, char **argv)
{
  static const Test tests[] = {
    { "/mesh-save/random-heights", test_random_heights },
    { "/mesh-save/ramp", test_ramp },
    { "/mesh-save/texture", test_texture },
    { "/mesh-save/size-limits", test_size_limits },
    { "/mesh-save/adaptivity-and-threads", test_adaptivity_and_threads },
  };

  return run_with_fixture (argc, argv, tests, G_N_ELEMENTS (tests));
}
