/* A graph and a scratch file for each export test.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gio/gio.h>

#include "harness.h"

typedef struct
{
  GeglNode *graph;
  char *path;
} Fixture;

typedef struct
{
  const char *name;
  void (*run) (Fixture *fixture, gconstpointer unused);
} Test;

#define TEST(name)                                                             \
  static void name (Fixture *fixture, gconstpointer unused G_GNUC_UNUSED)

int run_with_fixture (int argc, char **argv, const Test *tests, gsize count);

GeglNode *add_image (Fixture *fixture, const GeglRectangle *area,
                     const Babl *format, gconstpointer pixels);

GeglNode *append_node (Fixture *fixture, GeglNode *source,
                       const char *operation);

/* Runs saver into the scratch file, and returns what it reported. */
GError *try_save (Fixture *fixture, GeglNode *saver);

/* Runs saver, which must succeed, and returns the file. */
GBytes *save_to_bytes (Fixture *fixture, GeglNode *saver);
