/* Reference implementations in double precision, independent of the core.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "oracle.h"

#include <glib.h>
#include <math.h>

static int
wrap_index (int cell)
{
  return (cell % 69 + 69) % 69;
}

static double
hash_fast32_channel (int i, int j, int k, float large, float step)
{
  float x = wrap_index (i) + 50;
  float y = wrap_index (j) + 161;
  float t = (x * x) * (y * y) * (1.0F / (large + (float)wrap_index (k) * step));

  return t - floorf (t);
}

Point
hash_fast32 (int i, int j, int k)
{
  return (Point){ hash_fast32_channel (i, j, k, 635.298681F, 48.500388F),
                  hash_fast32_channel (i, j, k, 682.357502F, 65.294118F),
                  hash_fast32_channel (i, j, k, 668.926525F, 63.934599F) };
}

static double
dot (Point a, Point b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Sums over all lattice points nearby, and so needs to pick no simplex. */
double
compute_simplex (Point position)
{
  Point q = { position.x * M_SQRT1_2, position.y * M_SQRT1_2,
              position.z * M_SQRT1_2 };
  double skew = (q.x + q.y + q.z) / 3;
  double sum = 0;

  for (int n = 0; n < 64; n++)
    {
      int i = (int)floor (q.x + skew) + n % 4 - 1;
      int j = (int)floor (q.y + skew) + n / 4 % 4 - 1;
      int k = (int)floor (q.z + skew) + n / 16 - 1;
      double unskew = (i + j + k) / 6.0;
      Point d = { q.x - i + unskew, q.y - j + unskew, q.z - k + unskew };
      Point h = hash_fast32 (i, j, k);
      Point g = { h.x - 0.49999F, h.y - 0.49999F, h.z - 0.49999F };

      sum += pow (fmax (0.5 - dot (d, d), 0), 3) * dot (g, d)
             / sqrt (dot (g, g));
    }
  return 37.837227241611314 * sum;
}

double
compute_distance (const char *metric, Point a, Point b)
{
  Point v = { a.x - b.x, a.y - b.y, a.z - b.z };
  Point size = { fabs (v.x), fabs (v.y), fabs (v.z) };
  Point square = { v.x * v.x, v.y * v.y, v.z * v.z };

  if (g_str_equal (metric, "euclidean"))
    return sqrt (dot (v, v));
  if (g_str_equal (metric, "squared"))
    return dot (v, v);
  if (g_str_equal (metric, "manhattan"))
    return pow ((size.x + size.y + size.z) / 2, 2);
  if (g_str_equal (metric, "chebyshev"))
    return fmax (fmax (square.x, square.y), square.z);
  if (g_str_equal (metric, "quadratic"))
    return dot (v, v) + v.x * v.y + v.x * v.z + v.y * v.z;
  if (g_str_equal (metric, "minkowski4"))
    return sqrt (sqrt (dot (square, square)));
  return pow ((sqrt (size.x) + sqrt (size.y) + sqrt (size.z)) / 2, 2);
}

double
compute_feature (const char *feature, const double f[4])
{
  const struct
  {
    const char *name;
    double value;
  } features[] = {
    { "f1", f[0] / 2 },
    { "f2", f[1] / 2.5 },
    { "f3", f[2] / 3 },
    { "f4", f[3] / 4 },
    { "f2-f1", f[1] - f[0] },
    { "f3-f2", f[2] - f[1] },
    { "sum", (f[0] + f[1]) / 4 },
    { "product", f[0] * f[1] / 2 },
    { "crackle", fmax (f[1] - f[0], 0.1) },
  };

  for (gsize n = 0; n < G_N_ELEMENTS (features); n++)
    if (g_str_equal (features[n].name, feature))
      return features[n].value;
  return NAN;
}
