/* The tables of tests/reference/, in plain C for every machine.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stddef.h>

/* One number from a table, for hash=fast32 seed=0 antialias=false. The names
 * are those of the operations' choices, and nullptr where they do not apply. */
typedef struct
{
  const char *base; /* perlin, surflet, simplex, value, fast or volume */
  const char *metric;
  const char *feature;
  const char *fractal; /* five octaves of terrain if given, else one octave */
  double point[3];     /* in cells */
  int derivative;      /* the axis, or -1 for the value itself */
  double expected;
  double tolerance;
} Reference;

typedef float Evaluate (const Reference *reference, void *data);

/* Prints every number that evaluate misses, and returns their count. The
 * tables are in $SHARPE_TEST_DATA/reference. */
int count_missed_references (Evaluate *evaluate, void *data);
