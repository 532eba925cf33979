/* Writes TIFF files of any sample type and layout.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib.h>
#include <tiffio.h>

/* Members that are 0 take libtiff's defaults. */
typedef struct
{
  int width;
  int height;
  int sample_format;
  int bit_count;
  int band_count;
  bool is_rgb;
  bool has_alpha; /* in the last band */
  bool is_separate;
  int tile_side; /* 0 for strips */
  int compression;
  int predictor;
  int orientation;
  const char *mode; /* of TIFFOpen */
  bool is_georeferenced;
  const char *no_data;
  const char *metadata;
  bool omits_first_block;
} TiffSpec;

/* samples has packed rows of pixels. */
void write_tiff (const char *path, TiffSpec spec, const double *samples);
