/* The base class of savers of height maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "operation.h"

/* The first member of every saver's params. */
typedef struct
{
  const char *path;
  GError **error;
} SharpeSaverParams;

/* The table over SharpeSaverParams, for a saver's first property group. */
extern const SharpeProperty sharpe_saver_properties[];

typedef struct
{
  const void *params;
  GeglNode *source;   /* for sharpe_render_heights */
  GeglRectangle area; /* of source; not empty, and within max_side */
  GeglNode *colors;   /* on the aux pad, or nullptr; covers area */
} SharpeSaverContext;

typedef struct
{
  SharpeOperationInfo operation;
  const char *extension; /* with its dot, for gegl:save */
  int max_side;          /* in pixels */

  /* Describes the aux pad; marked with N_(). nullptr for a saver without one.
   */
  const char *colors_tooltip;

  /* Renders and writes the file. The caller adds the file name to error. */
  bool (*save) (const SharpeSaverContext *context, GError **error);
} SharpeSaverInfo;

/* Returns the 8-bit RGB format in which to read colors for a file that is sRGB.
 */
const Babl *sharpe_get_srgb_format (GeglNode *colors);

void sharpe_saver_register (GTypeModule *module, const SharpeSaverInfo *info);
