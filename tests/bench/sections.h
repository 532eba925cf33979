/* The benchmark's sections. Each prints Markdown.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <math.h>

#include "interleaved.h"

/* The properties of most timed operations. */
#define PLAIN " z=0.3 antialias=false"
#define ONE_OCTAVE PLAIN " octaves=1 scale=64"
#define EIGHT_OCTAVES PLAIN " octaves=8 scale=256"

/* Cells that no power of two divides, for rotated and distorted noise. */
#define UNALIGNED_OCTAVES " z=0.41 antialias=false octaves=8 scale=277"

/* With this option and an image's name, the program calls print_gallery_time.
 */
#define GALLERY_OPTION "--time-gallery-image"

extern const char *program_path;

/* Prints the microseconds that one image of the gallery takes. */
void print_gallery_time (const char *name);

/* Returns the integer in an environment variable, if that is set. */
int get_bench_option (const char *variable, int default_value);

/* With the given probability, appends a random value of an enum property, if
 * the operation has it. */
void append_enum_value (GString *operation_spec, GRand *random,
                        const char *property, double probability);

void bench_gallery (void);
void bench_fill (void);
void bench_warps (void);
void bench_operations (void);
void bench_table (void);
void bench_terrain (void);
void bench_features (void);
void bench_scales (void);
void bench_sweep (void);
void bench_sizes (void);
void bench_threads (void);
