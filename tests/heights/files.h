/* Temporary files, and the heights that they load as.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gio/gio.h>

#include "support.h"

/* Runs the tests with a temporary directory, which it then deletes. */
int run_tests_with_directory (void);

/* Returns the path of name in that directory, as an interned string. */
const char *get_path (const char *name);

/* Returns the path. */
const char *write_file (const char *name, const void *data, gsize size);

/* Returns nullptr if the file does not exist. */
GBytes *read_file (const char *path);

/* Renders sharpe:height-load with properties, as create_node takes them.
 * Returns nullptr if loading fails. */
Image *try_load (const char *path, const char *properties, GError **error);

/* The same, but a failure ends the test. */
Image *load_heights (const char *path, const char *properties);

/* Checks that loading fails with a message that has the file's name and text.
 */
void check_refused (const char *path, const char *properties, const char *text);

/* Checks image against (expected - min) / (max - min), clamped to [0, 1]. */
void check_heights (const Image *image, const double *expected, double min,
                    double max, double tolerance);

/* Makes warnings nonfatal from now on, for tests that provoke GEGL's loaders.
 */
void allow_loader_warnings (void);
