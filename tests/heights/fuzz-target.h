/* Feeds any bytes to every parser of height map files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <stddef.h>
#include <stdint.h>

/* The entry point of libFuzzer. It aborts if a parser breaks its contract. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* Returns the number of inputs that had a header and gave heights. */
int get_accepted_count (void);
