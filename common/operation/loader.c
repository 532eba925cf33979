/* The base class of sharpe:height-load.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* The file is read when the node is prepared, since its extent and validity
 * must be known by then. A file that fails has an empty extent, for which GEGL
 * runs no saver. */

#include "loader.h"

#include "host.h"
#include "tiles.h"
#include "io/error.h"

/* The time to convert a sample, in nanoseconds. */
static constexpr double SAMPLE_COST = 1;

/* A file as it was read. */
typedef struct
{
  char *key;     /* the params that decode it */
  char *version; /* of the file on disk */
  SharpeRaster raster;
  SharpeHeightRange range;
  GError *error;
} LoadedFile;

typedef struct
{
  LoadedFile *file;
  SharpeHeightRange range;
  bool flip;
} View;

typedef struct
{
  GeglOperationSource parent;

  GMutex lock;
  View view; /* as of the last prepare; file is nullptr without a path */
  GeglRectangle extent;

  /* So that each error is reported once to each destination. */
  char *reported_message;
  GError **reported_destination;
} SharpeLoader;

typedef GeglOperationSourceClass SharpeLoaderClass;

static GType sharpe_loader_get_type (void);

G_DEFINE_ABSTRACT_TYPE (SharpeLoader, sharpe_loader, GEGL_TYPE_OPERATION_SOURCE)

static void
free_file (LoadedFile *file)
{
  g_free (file->key);
  g_free (file->version);
  sharpe_raster_clear (&file->raster);
  g_clear_error (&file->error);
  g_free (file);
}

/* Returns previous, which may be nullptr, if that is still current. A change on
 * disk counts only if is_invalidated, since caches hold the previous pixels. */
static LoadedFile *
load_file (const SharpeLoaderParams *params, LoadedFile *previous,
           bool is_invalidated)
{
  g_autofree char *path
      = *params->uri ? g_filename_from_uri (params->uri, nullptr, nullptr)
                     : g_strdup (params->path);
  g_autofree char *version = sharpe_get_file_version (path ?: params->uri);
  g_autofree char *key = g_strdup_printf ("%d %d %s", params->format,
                                          params->width, path ?: params->uri);

  if (previous != nullptr && g_str_equal (previous->key, key)
      && (!is_invalidated || g_str_equal (previous->version, version)))
    return previous;

  LoadedFile *file = g_new0 (LoadedFile, 1);

  file->key = g_steal_pointer (&key);
  file->version = g_steal_pointer (&version);
  if (sharpe_read_height_file (path ?: params->uri, params->format,
                               params->width, &file->raster, &file->range,
                               &file->error))
    g_debug ("black is %.7g and white is %.7g in %s", file->range.min,
             file->range.max, path);
  return file;
}

/* Sets view->range from the file's and from requested. */
static bool
resolve_range (View *view, SharpeHeightRange requested, GError **error)
{
  view->range = view->file->range;
  if (requested.min == requested.max)
    return true;

  if (requested.min > -SHARPE_AUTOMATIC_HEIGHT)
    view->range.min = requested.min;
  if (requested.max < SHARPE_AUTOMATIC_HEIGHT)
    view->range.max = requested.max;
  return view->range.min <= view->range.max
         || SHARPE_FAIL (error, _ ("min-height (%g) is above max-height (%g)"),
                         view->range.min, view->range.max);
}

static void
report_error (SharpeLoader *self, const GError *error, GError **destination)
{
  const char *message = error ? error->message : nullptr;

  if (g_strcmp0 (message, self->reported_message) == 0
      && destination == self->reported_destination)
    return;

  g_free (self->reported_message);
  self->reported_message = g_strdup (message);
  self->reported_destination = destination;
  if (error != nullptr)
    sharpe_report_error (error, destination);
}

static void
prepare (GeglOperation *operation)
{
  SharpeLoader *self = (SharpeLoader *)operation;
  SharpeLoaderParams params;
  g_autoptr (GError) error = nullptr;
  GeglRectangle extent = {};

  sharpe_operation_copy_params (operation, &params);
  gegl_operation_set_format (
      operation, "output",
      sharpe_get_output_format (
          operation,
          (SharpeOutputSpec){ SHARPE_CONTENT_DATA, 1, params.encoding }));

  View view = { .flip = params.flip };

  if (*params.path != '\0' || *params.uri != '\0')
    {
      view.file = load_file (&params, self->view.file,
                             sharpe_is_setting_property (operation));
      if (view.file->error != nullptr)
        error = g_error_copy (view.file->error);
      else if (resolve_range (&view, params.range, &error))
        extent = (GeglRectangle){ 0, 0, view.file->raster.width,
                                  view.file->raster.height };
    }
  if (!sharpe_is_setting_property (operation))
    report_error (self, error, params.error);

  g_mutex_lock (&self->lock);
  if (view.file != self->view.file)
    g_clear_pointer (&self->view.file, free_file);
  self->view = view;
  self->extent = extent;
  g_mutex_unlock (&self->lock);
}

/* Without a path the extent is empty, and GEGL would silently save nothing. */
static bool
validate_path (GeglOperation *operation, GError **error)
{
  SharpeLoaderParams params;

  sharpe_operation_copy_params (operation, &params);
  return *params.path != '\0' || *params.uri != '\0'
         || SHARPE_FAIL (error, _ ("sharpe:height-load needs a path"));
}

static void
attach (GeglOperation *operation)
{
  GEGL_OPERATION_CLASS (sharpe_loader_parent_class)->attach (operation);
  sharpe_validate_early (operation, validate_path);
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  SharpeLoader *self = (SharpeLoader *)operation;

  g_mutex_lock (&self->lock);
  GeglRectangle extent = self->extent;
  g_mutex_unlock (&self->lock);
  return extent;
}

static void
fill_tile (SharpeRect area, float *pixels, SharpeArena, const void *data)
{
  const View *view = data;
  const SharpeRaster *raster = &view->file->raster;
  double min = view->range.min;
  double scale = view->range.max > min ? 1 / (view->range.max - min) : 0;

  for (int y = area.y; y < area.y + area.height; y++)
    {
      const float *row
          = raster->samples
            + (gsize)(view->flip ? raster->height - 1 - y : y) * raster->width;

      for (int x = area.x; x < area.x + area.width; x++)
        {
          float height = (float)((row[x] - min) * scale);

          *pixels++ = CLAMP (height, 0.0F, 1.0F);
        }
    }
}

/* It writes level 0, from which the buffer derives any mipmap level. */
static gboolean
process (GeglOperation *operation, GeglOperationContext *context,
         const char *pad, const GeglRectangle *result, int)
{
  SharpeLoader *self = (SharpeLoader *)operation;
  SharpeRequest request = {
    .format = gegl_operation_get_format (operation, pad),
    .buffer = gegl_operation_context_get_target (context, pad),
  };

  g_mutex_lock (&self->lock);
  if (gegl_rectangle_intersect (&request.area, result, &self->extent))
    sharpe_fill_tiles (&request, SAMPLE_COST, fill_tile, &self->view);
  g_mutex_unlock (&self->lock);
  return TRUE;
}

static void
finalize (GObject *object)
{
  SharpeLoader *self = (SharpeLoader *)object;

  g_clear_pointer (&self->view.file, free_file);
  g_free (self->reported_message);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (sharpe_loader_parent_class)->finalize (object);
}

static void
sharpe_loader_init (SharpeLoader *self)
{
  g_mutex_init (&self->lock);
}

static void
sharpe_loader_class_init (SharpeLoaderClass *klass)
{
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  operation_class->attach = attach;
  operation_class->prepare = prepare;
  operation_class->get_bounding_box = get_bounding_box;
  operation_class->process = process;
  operation_class->get_cached_region = nullptr;
  operation_class->cache_policy = GEGL_CACHE_POLICY_NEVER;
}

void
sharpe_loader_register (GTypeModule *module, const SharpeOperationInfo *info)
{
  sharpe_operation_register (module, sharpe_loader_get_type (), info);
}
