/* The operations, as the plug-ins for GIMP 2.10 and GIMP 3 use them.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

#define SHARPE_AUTHORS "The gegl-sharpe authors"
#define SHARPE_YEAR "2027"

typedef struct
{
  const char *operation;
  const char *extension;
  const char *label; /* marked with N_() */

  /* The properties that a loader's procedure takes, ending in nullptr. */
  const char *const *property_names;
} SharpeFileType;

/* Each ends with an empty row. */
extern const SharpeFileType sharpe_export_types[];
extern const SharpeFileType sharpe_load_types[];

/* Lower than the default of 0, so that ours precedes GIMP's own HGT loader. */
constexpr int SHARPE_LOAD_PRIORITY = -1;

/* Whether operation is one of ours that has a menu entry. */
bool sharpe_is_menu_operation (const char *operation);

/* Whether it also ignores its input's pixels. */
bool sharpe_is_generator (const char *operation);

/* Returns the properties that a user of GIMP sets, in dialog order. */
GPtrArray *sharpe_list_settings (const char *operation);

/* Returns the properties of operation in names, which ends in nullptr. */
GPtrArray *sharpe_find_properties (const char *operation,
                                   const char *const *names);

/* Returns the properties that the procedure for type takes. */
GPtrArray *sharpe_list_file_settings (const SharpeFileType *type);

GeglNode *sharpe_add_buffer_source (GeglNode *graph, GeglBuffer *buffer);

/* Returns translated text on the heights that plain pixels are exported as. */
char *sharpe_describe_pixel_heights (bool is_8_bit);

/* Runs saver, a node in a graph, on a drawable's pixels. colors is for a saver
 * with an aux pad, and may be nullptr. */
bool sharpe_run_saver (GeglNode *saver, GeglBuffer *heights, GeglBuffer *colors,
                       const char *path, GError **error);

/* Points loader at path and returns the image's extent, which is empty if
 * error is set. */
GeglRectangle sharpe_open_file (GeglNode *loader, const char *path,
                                GError **error);

/* Copies the output of an opened loader to a non-linear gray float drawable. */
void sharpe_copy_loaded_heights (GeglNode *loader, GeglBuffer *destination);

/* Whether the file at path cannot be loaded without its width. */
bool sharpe_needs_width (const SharpeFileType *type, const char *path);
