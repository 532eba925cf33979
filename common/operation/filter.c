/* The base class of filters whose every pixel depends on the whole height map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "filter.h"

#include <math.h>

#include "dispatch.h"
#include "host.h"
#include "input-file.h"
#include "io/error.h"
#include "parallel.h"

/* Rows that one task reads. */
static constexpr int BAND_HEIGHT = 64;

/* The result of the last prepare, so that formats and pixels agree. */
typedef struct
{
  void *params;
  GeglRectangle extent;
  const Babl *input_format;
  const Babl *output_format;
} State;

typedef struct
{
  GeglOperationFilter parent;

  GMutex state_lock;
  State state;

  GMutex process_lock;
  void *cache;
  guint64 cache_digest; /* of the heights that cache belongs to */
} SharpeFilter;

typedef GeglOperationFilterClass SharpeFilterClass;

static GType sharpe_filter_get_type (void);

G_DEFINE_ABSTRACT_TYPE (SharpeFilter, sharpe_filter, GEGL_TYPE_OPERATION_FILTER)

static const SharpeFilterInfo *
get_info (const void *operation)
{
  return (const SharpeFilterInfo *)sharpe_operation_get_info (
      G_OBJECT_TYPE (operation));
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  SharpeFilter *self = (SharpeFilter *)operation;

  g_mutex_lock (&self->state_lock);
  GeglRectangle extent = self->state.extent;
  g_mutex_unlock (&self->state_lock);
  return extent;
}

static bool
is_within_limits (GeglRectangle extent)
{
  return MAX (extent.width, extent.height) <= SHARPE_FILTER_MAX_SIDE
         && (gint64)extent.width * extent.height <= SHARPE_FILTER_MAX_PIXELS;
}

static bool
check_input (GeglOperation *operation, GError **error)
{
  gegl_node_get_bounding_box (operation->node);
  return sharpe_check_input_files (
             gegl_operation_get_source_node (operation, "input"), error)
         && (is_within_limits (get_bounding_box (operation))
             || SHARPE_FAIL (error,
                             _ ("The input of %s is infinite or too large; "
                                "crop it to at most 16385 x 16385 pixels"),
                             gegl_operation_get_name (operation)))
         && sharpe_check_height_input (operation, error);
}

static void
prepare (GeglOperation *operation)
{
  SharpeFilter *self = (SharpeFilter *)operation;
  GeglNode *source = gegl_operation_get_source_node (operation, "input");
  void *params = sharpe_operation_dup_params (operation);
  SharpeOutputSpec output = get_info (operation)->describe (params);
  State state = {
    .params = params,
    .extent = sharpe_get_layer_extent (operation,
                                       sharpe_track_input_extent (operation)),
    .input_format = sharpe_get_height_format (source, output.encoding, "float"),
    .output_format = sharpe_get_output_format (operation, output),

  };

  sharpe_validate_early (operation, check_input);
  gegl_operation_set_format (operation, "output", state.output_format);

  g_mutex_lock (&self->state_lock);
  g_free (self->state.params);
  self->state = state;
  g_mutex_unlock (&self->state_lock);
}

static GeglRectangle
get_cached_region (GeglOperation *operation, const GeglRectangle *roi)
{
  GeglRectangle extent = get_bounding_box (operation);

  return is_within_limits (extent) ? extent : *roi;
}

static GeglRectangle
get_dependent_region (GeglOperation *operation, const char *,
                      const GeglRectangle *roi)
{
  return get_cached_region (operation, roi);
}

typedef struct
{
  GeglBuffer *buffer;
  const Babl *format;
  GeglRectangle extent;
  SharpePlane heights;
  guint64 digest;
} ReadJob;

static guint64
mix_digest (guint64 digest, guint64 value)
{
  digest = (digest ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return digest ^ digest >> 32;
}

static void
read_band (int index, SharpeArena, void *data)
{
  ReadJob *job = data;
  int top = index * BAND_HEIGHT;
  GeglRectangle band = { job->extent.x, job->extent.y + top, job->extent.width,
                         MIN (BAND_HEIGHT, job->extent.height - top) };
  guint64 digest = index + 1;

  sharpe_read_heights (job->buffer, job->format, &band,
                       sharpe_plane_get_row (job->heights, top),
                       job->heights.stride);
  for (int y = top; y < top + band.height; y++)
    {
      float *row = sharpe_plane_get_row (job->heights, y);

      for (int x = 0; x < band.width; x++)
        {
          guint32 bits = 0;

          row[x] = isfinite (row[x]) ? row[x] : 0.0F;
          memcpy (&bits, &row[x], sizeof bits);
          digest = mix_digest (digest, bits);
        }
    }
  __atomic_fetch_add (&job->digest, digest, __ATOMIC_RELAXED);
}

static void
clear_cache (SharpeFilter *self)
{
  if (self->cache != nullptr)
    get_info (self)->free_cache (g_steal_pointer (&self->cache));
}

static void
report_progress (double fraction, void *operation)
{
  gegl_operation_progress (operation, fraction, "");
}

static bool
run_filter (SharpeFilter *self, GeglBuffer *input, GeglBuffer *output)
{
  GeglOperation *operation = GEGL_OPERATION (self);
  const SharpeFilterInfo *info = get_info (self);

  g_mutex_lock (&self->state_lock);
  State state = self->state;
  g_autofree void *params
      = g_memdup2 (state.params, info->operation.params_size);
  g_mutex_unlock (&self->state_lock);

  GeglRectangle extent = state.extent;
  ReadJob job
      = { input, state.input_format, extent,
          sharpe_plane_allocate (extent.width, extent.height, info->apron),
          mix_digest (extent.width, (guint64)extent.height << 32) };

  if (job.heights.data == nullptr)
    return false;

  gegl_operation_progress (operation, 0.0, "");
  sharpe_parallel_for ((extent.height + BAND_HEIGHT - 1) / BAND_HEIGHT,
                       read_band, &job);

  g_mutex_lock (&self->process_lock);
  if (job.digest != self->cache_digest)
    clear_cache (self);
  self->cache_digest = job.digest;

  bool succeeded = info->process (&(SharpeFilterContext){
      .params = params,
      .heights = job.heights,
      .is_8_bit = babl_format_get_type (gegl_buffer_get_format (input), 0)
                  == babl_type ("u8"),
      .cache = &self->cache,
      .backend = sharpe_select_backend (),
      .executor = { sharpe_parallel_for, report_progress, operation },
      .request
      = { .format = state.output_format, .buffer = output, .area = extent },
  });
  g_mutex_unlock (&self->process_lock);

  gegl_operation_progress (operation, 1.0, "");
  sharpe_plane_free (&job.heights);
  return succeeded;
}

/* On failure the input passes through unchanged. At a mipmap level above 0 the
 * graph has rendered only that level of the input, so it is rendered again. */
static gboolean
process (GeglOperation *operation, GeglOperationContext *context,
         const char *pad, const GeglRectangle *, int level)
{
  GeglRectangle extent = get_bounding_box (operation);
  g_autoptr (GeglBuffer) input
      = (GeglBuffer *)gegl_operation_context_dup_object (context, "input");
  g_autoptr (GError) error = nullptr;

  if (input == nullptr || gegl_rectangle_is_empty (&extent))
    return TRUE;
  if (check_input (operation, &error))
    {
      if (level > 0)
        {
          const Babl *format = gegl_buffer_get_format (input);

          g_object_unref (input);
          input = gegl_buffer_new (&extent, format);
          gegl_node_blit_buffer (
              gegl_operation_get_source_node (operation, "input"), input,
              &extent, 0, GEGL_ABYSS_NONE);
        }
      if (run_filter ((SharpeFilter *)operation, input,
                      gegl_operation_context_get_target (context, pad)))
        return TRUE;
      sharpe_fail_out_of_memory (&error);
    }
  sharpe_report_error (error, nullptr);
  gegl_operation_context_set_object (context, pad, G_OBJECT (input));
  return FALSE;
}

static void
finalize (GObject *object)
{
  SharpeFilter *self = (SharpeFilter *)object;

  clear_cache (self);
  g_free (self->state.params);
  g_mutex_clear (&self->state_lock);
  g_mutex_clear (&self->process_lock);
  G_OBJECT_CLASS (sharpe_filter_parent_class)->finalize (object);
}

static void
sharpe_filter_init (SharpeFilter *self)
{
  g_mutex_init (&self->state_lock);
  g_mutex_init (&self->process_lock);
}

static void
sharpe_filter_class_init (SharpeFilterClass *klass)
{
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  operation_class->prepare = prepare;
  operation_class->get_bounding_box = get_bounding_box;
  operation_class->get_cached_region = get_cached_region;
  operation_class->get_required_for_output = get_dependent_region;
  operation_class->get_invalidated_by_change = get_dependent_region;
  operation_class->process = process;
  operation_class->threaded = FALSE;
}

void
sharpe_filter_register (GTypeModule *module, const SharpeFilterInfo *info)
{
  sharpe_operation_register (module, sharpe_filter_get_type (),
                             &info->operation);
}
