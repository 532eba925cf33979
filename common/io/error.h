/* Errors about the contents of files and images.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* Sets error to G_IO_ERROR_INVALID_DATA with a printf-style message, and
 * evaluates to false. */
#define SHARPE_FAIL(error, ...)                                                \
  (g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), false)

static inline bool
sharpe_fail_truncated (GError **error)
{
  return SHARPE_FAIL (error, _ ("The file is truncated or damaged"));
}

static inline bool
sharpe_fail_out_of_memory (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       _ ("There is not enough memory"));
  return false;
}
