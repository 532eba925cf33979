/* The sources that render noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/params.h"
#include "shared-properties.h"
#include "source.h"

/* GIMP shows or enables a control by booleans and enums alone, and copies to
 * its dialog any property that the operation sets. These follow the numbers
 * and texts that other controls depend on. */
typedef struct
{
  bool has_color_stops;
  bool has_error;
  bool has_detail;      /* more than one octave */
  bool has_fine_detail; /* more than two */
  bool has_distortion;
  bool has_erosion;
  bool has_terraces;
  bool has_cracks;
} SharpeGeneratorFlags;

typedef struct
{
  SharpeRenderParams params;
  const char *color_stops;
  const char *error; /* the message for a mistake in color_stops, or "" */
  float morph_speed;
  int32_t sheet_columns;
  int32_t sheet_rows;
  int32_t reference_width;
  int32_t width;
  int32_t height;
  SharpeEncoding encoding;
  SharpePage page;
  SharpeGeneratorFlags flags;
} SharpeGeneratorParams;

#define SHARPE_OPTION(member) SHARPE_MEMBER (SharpeGeneratorParams, member)
#define SHARPE_PARAM(member) SHARPE_OPTION (params.member)
#define SHARPE_SHADING(member) SHARPE_PARAM (shading.member)
#define SHARPE_DISTRIBUTION(member) SHARPE_PARAM (distribution.member)

#define SHARPE_PROPERTY_FLAG(name, member)                                     \
  name, name, "Set by the operation, for dialogs",                             \
      SHARPE_OPTION (flags.member), .is_derived = true,                        \
      .pages = SHARPE_EVERY_PAGE, .visible = "0"

/* Copies options->params, and sets the members that derive from other options.
 * If that fails, *params is valid but has no color stops. */
bool sharpe_get_render_params (const SharpeGeneratorParams *options,
                               SharpeRenderParams *params, GError **error);

/* The properties that every generator has. */
extern const SharpeProperty sharpe_generator_properties[];

/* Texts are marked with N_(). */
typedef struct
{
  const char *type_name;
  const char *name;
  const char *title;
  const char *menu_label;
  const char *description;
  SharpeBasis basis;                       /* unless a property sets it */
  const SharpeProperty *properties;        /* its own; optional */
  const SharpePropertyOverride *overrides; /* optional */
} SharpeGeneratorInfo;

void sharpe_generator_register (GTypeModule *module,
                                const SharpeGeneratorInfo *info);
