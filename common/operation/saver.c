/* The base class of savers of height maps.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* GEGL gives a sink either its whole input, which may not fit in memory, or
 * chunks in any order with no sign of the last. So a saver claims one pixel,
 * which makes GEGL call it exactly once, requests no input, and renders its
 * source itself. */

#include "saver.h"

#include "host.h"
#include "input-file.h"
#include "io/atomic-file.h"
#include "io/error.h"

typedef GeglOperationSink SharpeSaver;
typedef GeglOperationSinkClass SharpeSaverClass;

static GType sharpe_saver_get_type (void);

G_DEFINE_ABSTRACT_TYPE (SharpeSaver, sharpe_saver, GEGL_TYPE_OPERATION_SINK)

/* clang-format off */
const SharpeProperty sharpe_saver_properties[] = {
  { "path", N_("File"),
    N_("The file to write. An existing file is replaced only once the new one "
       "is complete."),
    SHARPE_MEMBER (SharpeSaverParams, path), .is_file_path = true },
  { "error", N_("Error"),
    N_("For programs: the address of a GError pointer, which is set if saving "
       "fails"),
    SHARPE_MEMBER (SharpeSaverParams, error), .visible = "0" },
  {}
};
/* clang-format on */

static const SharpeSaverInfo *
get_info (const GeglOperation *operation)
{
  return (const SharpeSaverInfo *)sharpe_operation_get_info (
      G_OBJECT_TYPE (operation));
}

static GeglRectangle
get_input_extent (GeglOperation *operation)
{
  const GeglRectangle *extent
      = gegl_operation_source_get_bounding_box (operation, "input");

  return extent ? *extent : (GeglRectangle){};
}

static bool
check_size (GeglOperation *operation, GError **error)
{
  const SharpeSaverInfo *info = get_info (operation);
  GeglRectangle extent = get_input_extent (operation);
  int limit = info->max_side;

  if (extent.width <= 0 || extent.height <= 0)
    return SHARPE_FAIL (error, _ ("The image is empty"));
  if (!sharpe_extent_is_finite (&extent))
    return SHARPE_FAIL (
        error, _ ("The image is endless; crop it to at most %d x %d pixels"),
        limit, limit);
  return MAX (extent.width, extent.height) <= limit
         || SHARPE_FAIL (
             error,
             _ ("The image is %d x %d pixels; the limit for %s is %d x %d"),
             extent.width, extent.height, info->extension, limit, limit);
}

static bool
check_path (const char *path, GError **error)
{
  if (*path != '\0')
    return sharpe_atomic_file_check_directory (path, error);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                       _ ("No file name was given"));
  return false;
}

static bool
check_colors (const SharpeSaverContext *context, GError **error)
{
  if (context->colors == nullptr)
    return true;

  GeglRectangle extent = gegl_node_get_bounding_box (context->colors);

  return gegl_rectangle_contains (&extent, &context->area)
         || SHARPE_FAIL (error,
                         _ ("The color image (%d x %d) does not cover the "
                            "height map (%d x %d)"),
                         extent.width, extent.height, context->area.width,
                         context->area.height);
}

/* Many programs tag sRGB files as gamma 2.2, and converting those would shift
 * the dark colors that the artist picked. So a space close to sRGB is kept. */
const Babl *
sharpe_get_srgb_format (GeglNode *colors)
{
  static constexpr guint8 probes[] = { 200, 100, 100, 100, 200, 100 };
  const Babl *srgb = babl_format ("R'G'B' u8");
  const Babl *own
      = babl_format_with_space ("R'G'B' u8", sharpe_get_stored_format (colors));
  guint8 converted[sizeof probes];

  babl_process (babl_fish (own, srgb), probes, converted, sizeof probes / 3);
  for (gsize n = 0; n < sizeof probes; n++)
    if (ABS (converted[n] - probes[n]) > 2)
      return srgb;
  return own;
}

/* Prefixes *error with the file name. Returns false. */
static bool
name_failed_file (const char *path, GError **error)
{
  g_autoptr (GError) cause = g_steal_pointer (error);
  g_autofree char *name = g_filename_display_name (path);

  if (*path != '\0')
    g_set_error (error, cause->domain, cause->code,
                 _ ("Could not save '%s': %s"), name, cause->message);
  else
    g_set_error (error, cause->domain, cause->code, _ ("Could not save: %s"),
                 cause->message);
  return false;
}

/* The path and the aux pad may not be set yet. */
static bool
validate_input (GeglOperation *operation, GError **error)
{
  g_autofree SharpeSaverParams *params
      = sharpe_operation_dup_params (operation);
  bool is_linked = false;
  GeglNode *source = sharpe_get_saver_source (operation->node, &is_linked);

  return (sharpe_check_input_files (source, error)
          && (!is_linked || check_size (operation, error))
          && (*params->path == '\0' || check_path (params->path, error)))
         || name_failed_file (params->path, error);
}

static void
attach (GeglOperation *operation)
{
  const char *tooltip = get_info (operation)->colors_tooltip;

  GEGL_OPERATION_CLASS (sharpe_saver_parent_class)->attach (operation);
  sharpe_validate_early (operation, validate_input);
  if (tooltip != nullptr)
    {
      g_autoptr (GParamSpec) pad = g_param_spec_ref_sink (g_param_spec_object (
          "aux", _ ("Colors"), _ (tooltip), GEGL_TYPE_BUFFER,
          G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT));

      gegl_operation_create_pad (operation, pad);
    }
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  GeglRectangle extent = get_input_extent (operation);

  return (GeglRectangle){ extent.x, extent.y, 1, 1 };
}

static GeglRectangle
get_required_for_output (GeglOperation *, const char *, const GeglRectangle *)
{
  return (GeglRectangle){};
}

static bool
save_input (GeglOperation *operation, const SharpeSaverParams *params,
            GError **error)
{
  SharpeSaverContext context = {
    .params = params,
    .source = gegl_operation_get_source_node (operation, "input"),
    .area = get_input_extent (operation),
    .colors = gegl_operation_get_source_node (operation, "aux"),
  };

  return (sharpe_check_input_files (operation->node, error)
          && check_size (operation, error) && check_path (params->path, error)
          && check_colors (&context, error)
          && get_info (operation)->save (&context, error))
         || name_failed_file (params->path, error);
}

static gboolean
process (GeglOperation *operation, GeglOperationContext *, const char *,
         const GeglRectangle *, int)
{
  g_autofree SharpeSaverParams *params
      = sharpe_operation_dup_params (operation);
  g_autoptr (GError) error = nullptr;

  sharpe_set_saver_running (operation->node, true);
  bool succeeded = save_input (operation, params, &error);
  sharpe_set_saver_running (operation->node, false);

  if (!succeeded)
    sharpe_report_error (error, params->error);
  return succeeded;
}

static void
sharpe_saver_init (SharpeSaver *)
{
}

static void
sharpe_saver_class_init (SharpeSaverClass *klass)
{
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (klass);

  operation_class->attach = attach;
  operation_class->get_bounding_box = get_bounding_box;
  operation_class->get_required_for_output = get_required_for_output;
  operation_class->process = process;
}

void
sharpe_saver_register (GTypeModule *module, const SharpeSaverInfo *info)
{
  sharpe_operation_register (module, sharpe_saver_get_type (),
                             &info->operation);
  gegl_operation_handlers_register_saver (info->extension,
                                          info->operation.name);
}
