/* The base class of operations that compute each pixel from its position.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "source.h"

#include "host.h"

typedef struct
{
  GeglRectangle extent;
  GeglRectangle world; /* finite */
} Layout;

typedef struct
{
  GeglOperationPointRender parent;

  /* The state as of the last prepare, so that format and pixels agree. */
  GMutex lock;
  void *params;
  const Babl *format;
  Layout layout;
  void *plan; /* nullptr until a request needs it */
  int plan_level;
} SharpeSource;

typedef GeglOperationPointRenderClass SharpeSourceClass;

static GType sharpe_source_get_type (void);

G_DEFINE_ABSTRACT_TYPE (SharpeSource, sharpe_source,
                        GEGL_TYPE_OPERATION_POINT_RENDER)

static const SharpeSourceInfo *
get_info (const GeglOperation *operation)
{
  return (const SharpeSourceInfo *)sharpe_operation_get_info (
      G_OBJECT_TYPE (operation));
}

static void
drop_plan (SharpeSource *self)
{
  if (self->plan != nullptr)
    g_atomic_rc_box_release_full (g_steal_pointer (&self->plan),
                                  get_info (GEGL_OPERATION (self))->clear_plan);
}

static void
attach (GeglOperation *operation)
{
  GParamSpec *input = g_param_spec_ref_sink (g_param_spec_object (
      "input", "Input",
      "Gives the size and color space; its pixels are not read",
      GEGL_TYPE_BUFFER, G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT));

  GEGL_OPERATION_CLASS (sharpe_source_parent_class)->attach (operation);
  gegl_operation_create_pad (operation, input);
  g_param_spec_unref (input);
}

/* A seamless pattern repeats at the crop that frames it, unless that holds
 * whole tiles of the default size. Anything else shows a window on the default
 * world. */
static GeglRectangle
find_cropped_world (GeglRectangle window, GeglRectangle fallback,
                    bool is_tileable)
{
  return is_tileable && sharpe_extent_is_finite (&window)
                 && (window.width % fallback.width != 0
                     || window.height % fallback.height != 0)
             ? window
             : fallback;
}

/* Returns the layout of a source with neither a size nor a finite input. */
static Layout
find_unsized_layout (GeglOperation *operation, SharpeSourceSpec spec)
{
  SharpeDemand demand = sharpe_get_demand (operation);
  GeglRectangle fallback = SHARPE_DEFAULT_EXTENT;

  fallback.width = spec.default_width ?: fallback.width;
  fallback.height = fallback.width / MAX (spec.aspect_ratio, 1);

  GeglRectangle finite
      = sharpe_extent_is_finite (&demand.extent) ? demand.extent : fallback;
  Layout layout = { finite, finite };

  if (!demand.needs_finite_extent)
    layout.extent = gegl_rectangle_infinite_plane ();
  if (demand.is_cropped)
    layout.world
        = find_cropped_world (demand.window, fallback, spec.is_tileable);
  else if (sharpe_extent_is_finite (&demand.window))
    layout.world = demand.window;
  return layout;
}

static Layout
find_layout (GeglOperation *operation, SharpeSourceSpec spec)
{
  GeglRectangle input = sharpe_track_input_extent (operation);
  bool has_input = sharpe_extent_is_finite (&input);
  gint64 ratio = MAX (spec.aspect_ratio, 1);
  Layout layout = { input, sharpe_get_layer_extent (operation, input) };

  if (spec.width > 0 || spec.height > 0)
    {
      int width = has_input ? layout.world.width
                            : (int)MIN (spec.height * ratio, 1 << 30);
      int height
          = has_input ? layout.world.height : (int)MAX (spec.width / ratio, 1);

      layout.extent = layout.world
          = (GeglRectangle){ 0, 0, spec.width ?: width, spec.height ?: height };
    }
  else if (!has_input)
    return find_unsized_layout (operation, spec);

  layout.extent = sharpe_limit_extent (operation, layout.extent);
  return layout;
}

static void
prepare (GeglOperation *operation)
{
  SharpeSource *self = (SharpeSource *)operation;
  const SharpeSourceInfo *info = get_info (operation);
  void *params = sharpe_operation_dup_params (operation);
  SharpeSourceSpec spec = info->describe (params);
  Layout layout = find_layout (operation, spec);
  const Babl *format = sharpe_get_output_format (operation, spec.output);

  gegl_operation_set_format (operation, "output", format);

  g_mutex_lock (&self->lock);
  if (self->plan != nullptr
      && (!gegl_rectangle_equal (&layout.world, &self->layout.world)
          || memcmp (params, self->params, info->operation.params_size) != 0))
    drop_plan (self);
  g_free (self->params);
  self->params = params;
  self->format = format;
  self->layout = layout;
  g_mutex_unlock (&self->lock);
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  SharpeSource *self = (SharpeSource *)operation;

  g_mutex_lock (&self->lock);
  GeglRectangle extent = self->layout.extent;
  g_mutex_unlock (&self->lock);
  return extent;
}

static GeglRectangle
get_required_for_output (GeglOperation *, const char *, const GeglRectangle *)
{
  return (GeglRectangle){};
}

/* Returns every sample of the mipmap level that rect touches. */
static GeglRectangle
scale_to_level (const GeglRectangle *rect, int level)
{
  int x = rect->x >> level;
  int y = rect->y >> level;

  return (GeglRectangle){
    x, y, (int)((((gint64)rect->x + rect->width - 1) >> level) - x + 1),
    (int)((((gint64)rect->y + rect->height - 1) >> level) - y + 1)
  };
}

/* A buffer drops the samples that straddle the edge of its abyss, which GEGL
 * reads in pixels in one function and in samples in another. The result
 * contains the rectangle under both readings. */
static GeglRectangle
widen_abyss (GeglRectangle samples, int level)
{
  int x = MIN (samples.x, samples.x * (1 << level));
  int y = MIN (samples.y, samples.y * (1 << level));

  return (GeglRectangle){ x, y, G_MAXINT - MAX (x, 0), G_MAXINT - MAX (y, 0) };
}

/* Returns a reference. The caller holds self->lock. */
static void *
acquire_plan (SharpeSource *self, const SharpeSourceInfo *info, int level)
{
  if (self->plan == nullptr || self->plan_level != level)
    {
      drop_plan (self);
      self->plan = info->create_plan (self->params, self->layout.world, level);
      self->plan_level = level;
    }
  return g_atomic_rc_box_acquire (self->plan);
}

/* Replaces the parent classes' slicing, which ignores tiles and drops rows of
 * mipmap levels. */
static gboolean
process (GeglOperation *operation, GeglOperationContext *context,
         const char *pad, const GeglRectangle *result, int level)
{
  SharpeSource *self = (SharpeSource *)operation;
  const SharpeSourceInfo *info = get_info (operation);
  SharpeRequest request = {
    .buffer = gegl_operation_context_get_target (context, pad),
    .area = scale_to_level (result, level),
    .level = level,
  };
  GeglRectangle abyss = *gegl_buffer_get_abyss (request.buffer);
  GeglRectangle wide_abyss = widen_abyss (request.area, level);

  g_mutex_lock (&self->lock);
  void *plan = acquire_plan (self, info, level);
  request.format = self->format;
  g_mutex_unlock (&self->lock);

  if (level > 0)
    gegl_buffer_set_abyss (request.buffer, &wide_abyss);
  info->render (operation, plan, &request);
  if (level > 0)
    gegl_buffer_set_abyss (request.buffer, &abyss);
  g_atomic_rc_box_release_full (plan, info->clear_plan);
  return TRUE;
}

static void
finalize (GObject *object)
{
  SharpeSource *self = (SharpeSource *)object;

  drop_plan (self);
  g_free (self->params);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (sharpe_source_parent_class)->finalize (object);
}

static void
sharpe_source_init (SharpeSource *self)
{
  g_mutex_init (&self->lock);
}

static void
sharpe_source_class_init (SharpeSourceClass *klass)
{
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  operation_class->attach = attach;
  operation_class->prepare = prepare;
  operation_class->get_bounding_box = get_bounding_box;
  operation_class->get_required_for_output = get_required_for_output;
  operation_class->process = process;
}

void
sharpe_source_register (GTypeModule *module, const SharpeSourceInfo *info)
{
  sharpe_operation_register (module, sharpe_source_get_type (),
                             &info->operation);
}
