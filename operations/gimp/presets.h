/* The gallery's single-filter images, as presets.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

typedef struct
{
  const char *name;  /* the image's file name in docs/gallery.md */
  const char *label; /* marked with N_() */
  const char *operation;
  const char *settings; /* for sharpe_parse_settings */
} SharpePreset;

/* Ends with an empty row. */
extern const SharpePreset sharpe_presets[];

/* Resets every setting of node, whose operation is the preset's, and then
 * applies the preset. */
void sharpe_apply_preset (const SharpePreset *preset, GeglNode *node);

/* Returns a new node with the preset's operation and settings. */
GeglNode *sharpe_create_preset_node (const SharpePreset *preset);
