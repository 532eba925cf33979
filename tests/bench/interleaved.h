/* Times renders side by side.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

typedef enum
{
  RUNNER_GEGL,     /* the operation itself, into a GeglBuffer */
  RUNNER_FILL,     /* a constant, into that buffer's existing tiles */
  RUNNER_FILL_NEW, /* a constant, into new tiles, as GEGL makes an operation do
                    */
  RUNNER_PEER_3D,  /* FastNoise2's nearest equivalent, into an array */
  RUNNER_PEER_2D
} Runner;

typedef struct
{
  Runner runner;
  /* As on the gegl command line, or nullptr to skip the entry. */
  const char *operation_spec;
  int width;
  int height;
  int threads;
  double speed; /* the result in Mpx/s; NAN for one that could not run */
} Entry;

/* The size and threads of most tables. */
#define ENTRY(runner, operation_spec)                                          \
  ((Entry){ runner, operation_spec, 2048, 2048, 1, 0 })

/* Runs the entries in turn, for about seconds each in total, and keeps each
 * one's best speed. */
void run_interleaved_benchmark (Entry *entries, int count, double seconds);

/* Prints a table cell, which is empty for NAN. */
void print_cell (const char *format, double number);
