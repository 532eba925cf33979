/* A tent filter as two box filters per axis, by running sums.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "blur.h"

#include <math.h>

/* Box-filters the rows of source into the columns of transposed. The box is
 * width samples wide; a fraction weights its two outer samples. */
static void
filter_rows (SharpePlane source, double width, SharpePlane transposed)
{
  int size = source.width;
  double half_width = (fmin (fmax (width, 1), size - 2) - 1) / 2;
  int radius = (int)half_width;
  float outer_weight = (float)(half_width - radius);
  float scale = (float)(1 / (2 * half_width + 1));

  for (int y = 0; y < source.height; y++)
    {
      const float *row = sharpe_plane_get_row (source, y);
      int before = size - radius - 1;
      int after = radius + 1;
      float sum = row[0];

      for (int n = 1; n <= radius; n++)
        sum += row[n] + row[size - n];
      for (int x = 0; x < size; x++)
        {
          transposed.data[x * transposed.stride + y]
              = (sum + outer_weight * (row[before] + row[after])) * scale;
          before = before + 1 < size ? before + 1 : 0;
          sum += row[after] - row[before];
          after = after + 1 < size ? after + 1 : 0;
        }
    }
}

SharpePlane
sharpe_blur_periodic (SharpePlane source, double x_radius, double y_radius)
{
  SharpePlane result = sharpe_plane_allocate (source.width, source.height, 1);
  SharpePlane transposed
      = sharpe_plane_allocate (source.height, source.width, 0);

  assert (source.width >= 3 && source.height >= 3);
  if (result.data != nullptr && transposed.data != nullptr)
    {
      for (int pass = 0; pass < 2; pass++)
        {
          filter_rows (pass == 0 ? source : result, x_radius, transposed);
          filter_rows (transposed, y_radius, result);
        }
      sharpe_plane_fill_apron (
          result, (SharpeEdgePolicy){ SHARPE_EDGE_WRAP, SHARPE_EDGE_WRAP });
    }
  else
    sharpe_plane_free (&result);
  sharpe_plane_free (&transposed);
  return result;
}
