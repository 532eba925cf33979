/* The pixel format of an operation's output.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "height-format.h"

typedef enum
{
  SHARPE_CONTENT_DATA,    /* heights, normals, masks: tagged by the encoding */
  SHARPE_CONTENT_COLOR,   /* sRGB; with 4 channels, premultiplied by alpha */
  SHARPE_CONTENT_SHADING, /* a perceptual gray, such as shaded relief */
  SHARPE_CONTENT_RAW      /* unbounded numbers, tagged linear */
} SharpeContent;

typedef struct
{
  SharpeContent content;
  int channel_count; /* 1 to 4; 2 and 4 include alpha */
  SharpeEncoding encoding;
} SharpeOutputSpec;

const Babl *sharpe_get_output_format (GeglOperation *operation,
                                      SharpeOutputSpec output);
