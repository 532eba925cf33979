/* sharpe:voxel-height against the shader and against a direct implementation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "fixture.h"

#include <math.h>

enum
{
  HEIGHT,
  SLICE,
  NOISE
};

static float
render_pixel (GeglNode *node, int map, int x, int y)
{
  float value = NAN;

  gegl_node_set (node, "map", map, nullptr);
  gegl_node_blit (node, 1.0, GEGL_RECTANGLE (x, y, 1, 1),
                  babl_format (map == NOISE ? "Y float" : "Y' float"), &value,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  return value;
}

/* The fields are multiplier, x, y, index, noise and voxels. */
static void
check_row (Fixture *fixture, GeglNode *node, const double *field)
{
  int x = (int)field[1];
  int y = (int)field[2];
  guint8 gray = (guint8)field[3];
  int voxels = (int)field[5];
  int color = random_int (1, 255);

  gegl_node_link (add_image (fixture, GEGL_RECTANGLE (x, y, 1, 1),
                             babl_format ("Y' u8"), &gray),
                  node);
  gegl_node_set (node, "multiplier", (int)field[0], "color-index", color,
                 "slice", voxels - 1, nullptr);
  g_assert_cmpfloat_with_epsilon (render_pixel (node, NOISE, x, y), field[4],
                                  1e-4);
  g_assert_cmpfloat (render_pixel (node, HEIGHT, x, y), ==, voxels / 255.0F);
  g_assert_cmpfloat (render_pixel (node, SLICE, x, y), ==, color / 255.0F);
  gegl_node_set (node, "slice", voxels, nullptr);
  g_assert_cmpfloat (render_pixel (node, SLICE, x, y), ==, 0);
}

TEST (test_reference)
{
  g_autofree char *path = g_build_filename (
      g_getenv ("SHARPE_TEST_DATA"), "reference", "voxel-height.tsv", nullptr);
  g_autofree char *text = nullptr;
  GeglNode *node = append_node (fixture, nullptr, "sharpe:voxel-height");

  g_assert_true (g_file_get_contents (path, &text, nullptr, nullptr));

  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 187);
  for (char **line = lines + 1; *line; line++)
    {
      char *rest = *line;
      double field[6];

      for (int i = 0; i < 6; i++)
        field[i] = g_ascii_strtod (rest, &rest);
      check_row (fixture, node, field);
    }
}

static double
compute_reference_hash (gint64 i, gint64 j, guint32 multiplier)
{
  guint32 m = i % 25 + 57 * (j % 25);
  guint32 n = (m << 13) ^ m;

  return 1 - (gint32)(n * (n * n * multiplier + 789221) + 1376312589) / 0x1p30;
}

/* The binomial filter and the interpolation together, along one axis. */
static double
compute_reference_weight (double position, int offset)
{
  const double low[] = { 0.25, 0.5, 0.25, 0 };
  double t = (1 - cos (G_PI * (position - floor (position)))) / 2;

  return (1 - t) * low[offset] + t * low[3 - offset];
}

static double
compute_reference_noise (int px, int py, guint32 multiplier)
{
  double sum = 0;

  for (int octave = 0; octave <= 20; octave++)
    {
      double x = ldexp (0.08 * (px + 0.5), octave);
      double y = ldexp (0.08 * (py + 0.5), octave);

      for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
          sum += pow (0.45, octave) * compute_reference_weight (x, i)
                 * compute_reference_weight (y, j)
                 * compute_reference_hash ((gint64)floor (x) + i - 1,
                                           (gint64)floor (y) + j - 1,
                                           multiplier);
    }

  return sum;
}

static void
check_area (GeglNode *node, const GeglRectangle *area)
{
  int multiplier = random_int (-(1 << 30), 1 << 29);
  g_autofree float *noise = g_new0 (float, area->width * area->height);

  gegl_node_set (node, "map", NOISE, "multiplier", multiplier, nullptr);
  gegl_node_blit (node, 1.0, area, babl_format ("Y float"), noise,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);

  for (int i = 0; i < area->width * area->height; i++)
    g_assert_cmpfloat_with_epsilon (
        noise[i],
        compute_reference_noise (area->x + i % area->width,
                                 area->y + i / area->width, multiplier),
        1e-5);
}

TEST (test_every_quadrant_and_period)
{
  GeglNode *node
      = append_node (fixture, append_node (fixture, nullptr, "gegl:color"),
                     "sharpe:voxel-height");

  check_area (node, GEGL_RECTANGLE (-1400, -3, 2800, 1));
  check_area (node, GEGL_RECTANGLE (5, -1400, 1, 2800));
  for (int i = 0; i < 20; i++)
    check_area (node,
                GEGL_RECTANGLE (random_int (-1000000000, 1000000000),
                                random_int (-1000000000, 1000000000), 40, 3));
}

/* A zoomed-out preview shows every fourth pixel of the same noise. */
TEST (test_preview)
{
  GeglNode *node
      = append_node (fixture, append_node (fixture, nullptr, "gegl:color"),
                     "sharpe:voxel-height");
  float noise[600];

  gegl_node_set (node, "map", NOISE, nullptr);
  gegl_node_blit (node, 0.25, GEGL_RECTANGLE (-300, 7, 600, 1),
                  babl_format ("Y float"), noise, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);

  for (int i = 0; i < 600; i++)
    g_assert_cmpfloat_with_epsilon (
        noise[i], compute_reference_noise (4 * (i - 300), 28, 15731), 1e-5);
}

int
main (int argc, char **argv)
{
  const Test tests[] = {
    { "/voxel-height/reference", test_reference },
    { "/voxel-height/every-quadrant-and-period",
      test_every_quadrant_and_period },
    { "/voxel-height/preview", test_preview },
  };

  return run_with_fixture (argc, argv, tests, G_N_ELEMENTS (tests));
}
