/* Times WhiteboxTools, the peer of the height map filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "support.h"

/* Saves heights, times depth, as heights.flt in a new temporary directory, with
 * cells of size 1. Returns the directory. */
char *save_for_whitebox (const Image *heights, double depth);

/* Runs whitebox_tools with arguments in directory. Returns the seconds that it
 * reports without input and output, or NAN if it is not in PATH or fails. */
double time_whitebox (const char *directory, const char *arguments);

/* Deletes the directory and its files, and frees the string. */
void remove_whitebox_directory (char *directory);
