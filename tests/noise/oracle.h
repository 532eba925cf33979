/* Reference implementations in double precision, independent of the core.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

/* In cells. */
typedef struct
{
  double x;
  double y;
  double z;
} Point;

/* The three numbers of a lattice point. */
Point hash_fast32 (int i, int j, int k);

double compute_simplex (Point position);
double compute_distance (const char *metric, Point a, Point b);

/* f holds the four smallest distances, ascending. */
double compute_feature (const char *feature, const double f[4]);
