/* The base class of sharpe:height-load.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "height-file.h"
#include "operation.h"
#include "shared-properties.h"

/* As an end of the range, this or its negative takes that end from the file. */
constexpr double SHARPE_AUTOMATIC_HEIGHT = 1e10;

typedef struct
{
  const char *path;
  const char *uri;
  SharpeFileFormat format;
  int32_t width;
  SharpeHeightRange range; /* in the file's units; empty means automatic */
  bool flip;
  SharpeEncoding encoding;
  GError **error;
} SharpeLoaderParams;

/* The params of info are a SharpeLoaderParams. */
void sharpe_loader_register (GTypeModule *module,
                             const SharpeOperationInfo *info);
