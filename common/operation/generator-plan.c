/* A generator's properties, prepared for rendering an image or sprite sheet.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "generator-plan.h"

#include "core/generator/normalization.h"
#include "core/generator/resolve.h"
#include "dispatch.h"
#include "host.h"
#include "parallel.h"
#include "statistics-cache.h"

/* A sprite sheet is a grid of frames in row-major order. An image is a sheet of
 * one frame. */
typedef struct
{
  int origin; /* of the first frame, in pixels */
  int frame_size;
  int frame_count;
} SheetAxis;

typedef struct
{
  SheetAxis axis[2];
  SharpeRenderParams params; /* of the first frame */
  SharpeNoiseStatistics statistics;
  SharpePlan first_frame;
} GeneratorPlan;

static void
init_plan (SharpePlan *plan, const SharpeRenderParams *params,
           const SharpeNoiseStatistics *statistics, int level)
{
  sharpe_plan_init (plan, params, statistics, level);
  plan->disables_fast_paths = g_getenv ("SHARPE_DISABLE_FAST_PATHS") != nullptr;
}

static SheetAxis
divide_into_frames (int origin, int size, int frame_count)
{
  return (SheetAxis){ origin, MAX (size / frame_count, 1), frame_count };
}

void *
sharpe_create_generator_plan (const void *options, GeglRectangle image,
                              int level)
{
  const SharpeGeneratorParams *generator = options;
  GeneratorPlan *plan = g_atomic_rc_box_new (GeneratorPlan);
  SharpeRenderParams *params = &plan->params;
  g_autoptr (GError) error = nullptr;

  plan->axis[0]
      = divide_into_frames (image.x, image.width, generator->sheet_columns);
  plan->axis[1]
      = divide_into_frames (image.y, image.height, generator->sheet_rows);
  if (!sharpe_get_render_params (generator, params, &error))
    sharpe_report_error (error, nullptr);
  sharpe_resolve_params (params,
                         (SharpeRect){ image.x, image.y,
                                       plan->axis[0].frame_size,
                                       plan->axis[1].frame_size },
                         generator->reference_width);
  plan->statistics = sharpe_get_statistics (&params->distribution);
  if (params->shading.map == SHARPE_MAP_FLOW)
    plan->statistics.max_derivative = sharpe_measure_max_derivative (
        params, &plan->statistics, sharpe_get_backend (0)->render,
        sharpe_get_thread_arena ());
  init_plan (&plan->first_frame, params, &plan->statistics, level);
  return plan;
}

/* Returns the first sample of the frame with the given index. The first and the
 * last frame extend without end, so the last one takes any remainder. */
static gint64
get_frame_start (SheetAxis axis, int index, int level)
{
  if (index == 0)
    return G_MININT;
  if (index == axis.frame_count)
    return G_MAXINT;
  return (axis.origin + (gint64)index * axis.frame_size) >> level;
}

/* Intersects an interval of samples with the frame of the given index. */
static void
clip_to_frame (SheetAxis axis, int index, int level, int *start, int *length)
{
  gint64 begin = MAX (*start, get_frame_start (axis, index, level));
  gint64 end = MIN ((gint64)*start + *length,
                    get_frame_start (axis, index + 1, level));

  *length = (int)MAX (end - begin, 0);
  *start = (int)MIN (begin, G_MAXINT);
}

/* The frames divide one loop evenly, or else one unit of time. */
static void
init_frame_plan (const GeneratorPlan *plan, int column, int row, int level,
                 SharpePlan *frame_plan)
{
  SharpeRenderParams params = plan->params;
  int index = row * plan->axis[0].frame_count + column;
  int frame_count = plan->axis[0].frame_count * plan->axis[1].frame_count;
  double duration = params.loop > 0.0F ? params.loop : 1.0;

  params.z = (float)(params.z + duration * index / frame_count);
  params.offset_x -= (double)column * plan->axis[0].frame_size;
  params.offset_y -= (double)row * plan->axis[1].frame_size;
  init_plan (frame_plan, &params, &plan->statistics, level);
}

static void
render_sheet (GeglOperation *operation, const GeneratorPlan *plan,
              const SharpeRequest *request)
{
  g_autofree SharpePlan *frame_plan = g_new (SharpePlan, 1);

  for (int row = 0; row < plan->axis[1].frame_count; row++)
    for (int column = 0; column < plan->axis[0].frame_count; column++)
      {
        SharpeRequest part = *request;

        clip_to_frame (plan->axis[0], column, part.level, &part.area.x,
                       &part.area.width);
        clip_to_frame (plan->axis[1], row, part.level, &part.area.y,
                       &part.area.height);
        if (gegl_rectangle_is_empty (&part.area))
          continue;
        init_frame_plan (plan, column, row, part.level, frame_plan);
        sharpe_dispatch (operation, frame_plan, &part);
      }
}

void
sharpe_render_generator_plan (GeglOperation *operation, const void *plan,
                              const SharpeRequest *request)
{
  const GeneratorPlan *generator = plan;

  if (generator->axis[0].frame_count * generator->axis[1].frame_count == 1)
    sharpe_dispatch (operation, &generator->first_frame, request);
  else
    render_sheet (operation, generator, request);
}
