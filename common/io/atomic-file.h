/* Writes a file so that it is either replaced whole or left alone.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>

typedef struct SharpeAtomicFile SharpeAtomicFile;

/* Checks, without creating anything, that path exists or that its directory is
 * writable. */
bool sharpe_atomic_file_check_directory (const char *path, GError **error);

[[nodiscard]] SharpeAtomicFile *sharpe_atomic_file_open (const char *path,
                                                         GError **error);

/* After one failure, writes do nothing and return false. Closing reports the
 * cause. */
bool sharpe_atomic_file_write (SharpeAtomicFile *file, gconstpointer data,
                               gsize size);

/* Frees file, and replaces its target if every write succeeded. */
[[nodiscard]] bool sharpe_atomic_file_close (SharpeAtomicFile *file,
                                             GError **error);

/* Frees file, and leaves its target unchanged. */
void sharpe_atomic_file_discard (SharpeAtomicFile *file);
