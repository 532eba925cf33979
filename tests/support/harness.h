/* Runs tests of the noise operations.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

/* Starts GLib's tests and GEGL, with mipmap rendering on. */
void start_tests (int *argc, char ***argv);
int run_tests (void);

/* Random numbers start from the same seed in every test and every run, unless
 * SHARPE_TEST_SEED gives another. */
void add_test (const char *path, GTestFunc test);

/* Adds path/NAME for each back end of this CPU, with SHARPE_BACKEND=NAME. */
void add_test_per_backend (const char *path, GTestFunc test);

/* Unless passed, fails the test with a message, and goes on. Returns passed. */
gboolean check (gboolean passed, const char *message, ...) G_GNUC_PRINTF (2, 3);

/* A number of random cases, times SHARPE_TEST_EFFORT if that is set. */
int get_case_count (int usual);

/* Both ends are included. */
int random_int (int low, int high);
double random_double (double low, double high);
GeglRectangle random_rectangle (GeglRectangle whole);

void use_threads (int count);

void link_aux (GeglNode *source, GeglNode *sink);

/* Every row of the reference tables, through the operations, on the back end
 * that SHARPE_BACKEND names. */
void check_references (void);

/* While disabled, LeakSanitizer ignores what this thread allocates. */
void set_leak_checking (bool is_enabled);
