/* Compares the cellular search with a brute-force search.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "oracle.h"
#include "support.h"

/* Images span CELL_COUNT cells, and the point set MARGIN more on each side. */
#define CELL_COUNT 6
#define MARGIN 5

typedef struct
{
  char operation_spec[128];
  double z;
  GArray *points;
} PointSet;

static void
clear_point_set (PointSet *set)
{
  g_array_unref (set->points);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PointSet, clear_point_set)

static double
jitter_coordinate (bool fast, int cell, double hash, double jitter)
{
  double u = 2 * hash - 1;

  return fast ? cell + jitter * (u * u * u - (u > 0) + (u < 0)) / 6
              : cell + 0.5 + jitter * (hash - 0.5);
}

static PointSet
create_volume_points (bool fast, double jitter, double z)
{
  PointSet set
      = { .z = z, .points = g_array_new (false, false, sizeof (Point)) };

  g_snprintf (set.operation_spec, sizeof set.operation_spec,
              "sharpe:cellular hash=fast32 variant=%s jitter=%g z=%g",
              fast ? "fast" : "volume", jitter, z);
  for (int k = floor (z) - MARGIN; k <= z + MARGIN; k++)
    for (int j = -MARGIN; j < CELL_COUNT + MARGIN; j++)
      for (int i = -MARGIN; i < CELL_COUNT + MARGIN; i++)
        {
          Point h = hash_fast32 (i, j, k);
          Point point = { jitter_coordinate (fast, i, h.x, jitter),
                          jitter_coordinate (fast, j, h.y, jitter),
                          jitter_coordinate (fast, k, h.z, jitter) };

          g_array_append_val (set.points, point);
        }
  return set;
}

/* Recovers the points from an image of squared F1, in which each is the minimum
 * of a paraboloid, so that the test does not depend on the hash. */
static PointSet
create_plane_points (const char *properties)
{
  const int scale = 64;
  const int side = (CELL_COUNT + 2 * MARGIN) * scale;
  PointSet set = { .points = g_array_new (false, false, sizeof (Point)) };

  g_snprintf (set.operation_spec, sizeof set.operation_spec,
              "sharpe:cellular variant=plane %s", properties);

  g_autoptr (Image) squared_f1 = render (
      AREA (-MARGIN * scale, -MARGIN * scale, side, side),
      "%s metric=squared map=raw scale=%d", set.operation_spec, scale);

  for (int y = 1; y < side - 1; y++)
    for (int x = 1; x < side - 1; x++)
      {
        const float *center = pixel (squared_f1, x, y);
        Point point
            = { (double)x / scale - MARGIN, (double)y / scale - MARGIN, 0 };

        if (center[0] > center[-1] || center[0] >= center[1]
            || center[0] > center[-side] || center[0] >= center[side])
          continue;
        point.x -= (center[1] - center[-1]) * scale / 2.0;
        point.y -= (center[side] - center[-side]) * scale / 2.0;
        g_array_append_val (set.points, point);
      }
  return set;
}

static Point
find_four_nearest (const PointSet *set, const char *metric, Point position,
                   double f[4])
{
  Point nearest = { 0 };

  f[0] = f[1] = f[2] = f[3] = INFINITY;
  for (guint n = 0; n < set->points->len; n++)
    {
      Point point = g_array_index (set->points, Point, n);
      double length = compute_distance (metric, point, position);

      if (length < f[0])
        nearest = point;
      for (int rank = 3; rank >= 0 && length < f[rank]; rank--)
        f[rank] = rank > 0 ? fmax (f[rank - 1], length) : length;
    }
  return nearest;
}

/* Returns the distance in the image plane to the nearest bisector, up to 1. */
static double
compute_edge_distance (const PointSet *set, Point position)
{
  double f[4];
  Point nearest_site = find_four_nearest (set, "squared", position, f);
  double min = 1;

  for (guint n = 0; n < set->points->len; n++)
    {
      Point other = g_array_index (set->points, Point, n);
      double separation
          = hypot (other.x - nearest_site.x, other.y - nearest_site.y);
      double distance_difference
          = compute_distance ("squared", other, position) - f[0];

      if (separation > 0)
        min = fmin (min, distance_difference / (2 * separation));
    }
  return min;
}

/* The same positions are compared at scales that take different paths. The
 * roots of minkowski-half magnify rounding beside the axes. */
#define SAMPLE_COUNT (CELL_COUNT * 3)

static Point
get_sample_position (const PointSet *set, int sample)
{
  int row = sample / SAMPLE_COUNT;

  return (Point){ sample % SAMPLE_COUNT / 3.0, row / 3.0, set->z };
}

static void
check_feature (const PointSet *set, const char *metric, const char *feature,
               const double expected[SAMPLE_COUNT * SAMPLE_COUNT])
{
  for (int step = 1; step <= 9; step *= 3)
    {
      g_autoptr (Image) image
          = render (AREA (0, 0, SAMPLE_COUNT * step, SAMPLE_COUNT * step),
                    "%s metric=%s feature=%s map=raw scale=%d",
                    set->operation_spec, metric, feature, 3 * step);
      double max_error = 0;

      for (int n = 0; n < SAMPLE_COUNT * SAMPLE_COUNT; n++)
        max_error
            = fmax (max_error, fabs (*pixel (image, n % SAMPLE_COUNT * step,
                                             n / SAMPLE_COUNT * step)
                                     - expected[n]));
      check_between (image, max_error, 0,
                     g_str_equal (metric, "minkowski-half") ? 2e-3 : 1e-4);
    }
}

static void
check_metric (const PointSet *set, const char *metric)
{
  bool is_squared = strstr (set->operation_spec, "variant=fast")
                    && g_str_equal (metric, "euclidean");
  double f[SAMPLE_COUNT * SAMPLE_COUNT][4];
  double expected[SAMPLE_COUNT * SAMPLE_COUNT];

  for (int n = 0; n < SAMPLE_COUNT * SAMPLE_COUNT; n++)
    find_four_nearest (set, metric, get_sample_position (set, n), f[n]);
  foreach (feature, LIST ("f1", "f2", "f3", "f4", "f2-f1", "f3-f2", "sum",
                          "product", "crackle"))
    {
      for (int n = 0; n < SAMPLE_COUNT * SAMPLE_COUNT; n++)
        expected[n] = is_squared && g_str_equal (feature, "f1")
                          ? 0.75 * f[n][0] * f[n][0]
                          : compute_feature (feature, f[n]);
      check_feature (set, metric, feature, expected);
    }
}

static void
check_point_set (const PointSet *set)
{
  double edges[SAMPLE_COUNT * SAMPLE_COUNT];

  foreach (metric, LIST ("euclidean", "squared", "manhattan", "chebyshev",
                         "quadratic", "minkowski4", "minkowski-half"))
    check_metric (set, metric);
  for (int n = 0; n < SAMPLE_COUNT * SAMPLE_COUNT; n++)
    edges[n] = compute_edge_distance (set, get_sample_position (set, n));
  check_feature (set, "euclidean", "edge", edges);
}

static void
test_volume (void)
{
  for (int n = 0; n < get_case_count (4); n++)
    {
      g_auto (PointSet) set = create_volume_points (
          n % 4 == 3, n % 4 == 2 ? 0.625 : 1, random_int (-999, 999) / 16.0);

      check_point_set (&set);
    }
}

static void
test_plane (void)
{
  foreach (properties, LIST ("seed=1", "seed=2 z=0.4", "jitter=0.5 z=-7.7",
                             "hash=fast32 jitter=0.9 z=1.2"))
    {
      g_auto (PointSet) set = create_plane_points (properties);

      check_point_set (&set);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_per_backend ("/volume", test_volume);
  add_test_per_backend ("/plane", test_plane);
  return run_tests ();
}
