/* A drainage network as smooth strokes in the pixels of the full image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "flow.h"
#include "terrain.h"

/* Strokes are indexed by bands of this many rows. */
constexpr int SHARPE_BAND_HEIGHT = 32;

/* The center of pixel (x, y) is the point (x, y). */
typedef struct
{
  float x;
  float y;
} SharpePoint;

/* A line segment with round caps. */
typedef struct
{
  SharpePoint start;
  SharpePoint end;
  float radius;       /* in rows; at least 0.5 */
  float sample_width; /* see sharpe_terrain_get_sample_width */
  float value;        /* in [0, 1] */
} SharpeStroke;

/* Band b overlaps the strokes [band_starts[b], band_starts[b + 1]). */
typedef struct
{
  SharpeStroke *strokes;
  int32_t *band_starts;
} SharpeChannels;

typedef struct
{
  const SharpeFlow *flow;
  const float *discharges; /* of each cell; they grow downstream */
  SharpePoint *positions;  /* of each cell's lowest pixel; overwritten */
  float min_discharge;     /* of a channel */

  /* Sets the radius and the value of a stroke that carries discharge. */
  void (*style_stroke) (float discharge, const void *data,
                        SharpeStroke *stroke);
  const void *style_data;
} SharpeChannelParams;

/* Returns false if memory is exhausted. Free *channels in either case. */
[[nodiscard]] bool sharpe_trace_channels (const SharpeTerrain *terrain,
                                          const SharpeChannelParams *params,
                                          SharpeChannels *channels);

void sharpe_channels_free (SharpeChannels *channels);

/* Returns the distance from a stroke's axis at which its banks end, in rows. */
static inline float
sharpe_stroke_get_bank_radius (const SharpeStroke *stroke)
{
  return 2.0F * stroke->radius + 0.5F;
}

/* Returns the pixels that stroke and its banks can cover. */
static inline SharpeRect
sharpe_stroke_get_bounds (const SharpeStroke *stroke)
{
  float y_margin = sharpe_stroke_get_bank_radius (stroke);
  float x_margin = y_margin / stroke->sample_width;
  int left = (int)ceilf (fminf (stroke->start.x, stroke->end.x) - x_margin);
  int top = (int)ceilf (fminf (stroke->start.y, stroke->end.y) - y_margin);
  int right = (int)ceilf (fmaxf (stroke->start.x, stroke->end.x) + x_margin);
  int bottom = (int)ceilf (fmaxf (stroke->start.y, stroke->end.y) + y_margin);

  return (SharpeRect){ left, top, right - left, bottom - top };
}
