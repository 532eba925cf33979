/* The sources that render noise.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "generator.h"

#include "color-stops.h"
#include "core/generator/sphere.h"
#include "generator-plan.h"

/* One width for every projection, so that all show the same planet. */
static constexpr int DEFAULT_SPHERE_WIDTH = 1536;

static SharpeContent
get_content (SharpeMap map)
{
  switch (map)
    {
    case SHARPE_MAP_COLOR:
      return SHARPE_CONTENT_COLOR;
    case SHARPE_MAP_RELIEF:
      return SHARPE_CONTENT_SHADING;
    case SHARPE_MAP_RAW:
    case SHARPE_MAP_GRADIENT:
      return SHARPE_CONTENT_RAW;
    default:
      return SHARPE_CONTENT_DATA;
    }
}

bool
sharpe_get_render_params (const SharpeGeneratorParams *options,
                          SharpeRenderParams *params, GError **error)
{
  *params = options->params;
  params->morph_damping = 1.0F - options->morph_speed;
  return params->shading.map != SHARPE_MAP_COLOR
         || sharpe_parse_color_stops (options->color_stops,
                                      &params->shading.color_stops, error);
}

/* A cube's faces start at whole pixels. */
static int
get_width (const SharpeGeneratorParams *options)
{
  bool has_square_faces = options->params.projection == SHARPE_PROJECTION_CUBE
                          && options->height == 0 && options->width >= 6;

  return options->width - (has_square_faces ? options->width % 6 : 0);
}

static SharpeSourceSpec
describe_output (const void *data)
{
  const SharpeGeneratorParams *options = data;
  bool is_flat = options->params.projection == SHARPE_PROJECTION_PLANE;
  SharpeRenderParams params;

  /* sharpe_create_generator_plan reports an error. */
  sharpe_get_render_params (options, &params, nullptr);
  return (SharpeSourceSpec){
    .output = { get_content (params.shading.map),
                sharpe_params_count_channels (&params), options->encoding },
    .width = get_width (options),
    .height = options->height,
    .aspect_ratio = sharpe_get_aspect_ratio (params.projection),
    .default_width = is_flat ? 0 : DEFAULT_SPHERE_WIDTH,
    .is_tileable = params.tileable && is_flat,
  };
}

static void
update_flag (GObject *object, const char *name, bool value)
{
  gboolean old_value = value;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (object), name)
      != nullptr)
    g_object_get (object, name, &old_value, nullptr);
  if (old_value != value)
    g_object_set (object, name, (gboolean)value, nullptr);
}

/* Keeps the error property and the flags in step with the other properties.
 * A preset can overwrite a flag. GIMP ignores changes to a property that it is
 * setting, so that flag is corrected at the next change of another. */
static void
handle_notify (GObject *object, GParamSpec *spec)
{
  if (gegl_param_spec_get_property_key (spec, "sharpe:derived") != nullptr)
    return;

  SharpeGeneratorParams options;
  SharpeColorStops stops;
  g_autoptr (GError) error = nullptr;
  const SharpeRenderParams *params = &options.params;

  sharpe_operation_copy_params (GEGL_OPERATION (object), &options);

  bool is_valid
      = sharpe_parse_color_stops (options.color_stops, &stops, &error);
  const char *message = is_valid ? "" : error->message;

  if (!g_str_equal (message, options.error))
    g_object_set (object, "error", message, nullptr);
  update_flag (object, "has-error", !is_valid);
  update_flag (object, "has-color-stops", is_valid && stops.count > 0);
  update_flag (object, "has-detail", params->distribution.octaves > 1.0F);
  update_flag (object, "has-fine-detail", params->distribution.octaves > 2.0F);
  update_flag (object, "has-distortion", params->distortion > 0.0F);
  update_flag (object, "has-erosion", params->distribution.erosion > 0.0F);
  update_flag (object, "has-terraces", params->terraces > 0.0F);
  update_flag (object, "has-cracks", params->shading.crack_width > 0.0F);
}

/* GIMP 3 shows a string with the key "error" as a message. */
static void
init_class (GeglOperationClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->notify = handle_notify;
  gegl_param_spec_set_property_key (
      g_object_class_find_property (object_class, "error"), "error", "true");
}

/* What a generator's type refers to for as long as the process runs. */
typedef struct
{
  SharpeSourceInfo source;
  SharpeGeneratorParams initial_params;
} Registration;

void
sharpe_generator_register (GTypeModule *module, const SharpeGeneratorInfo *info)
{
  Registration *registration = g_new0 (Registration, 1);

  registration->initial_params.params.distribution.basis = info->basis;
  registration->source = (SharpeSourceInfo){
    .operation = {
      .type_name = info->type_name,
      .name = info->name,
      .title = info->title,
      .description = info->description,
      .categories = "render",
      .menu_path = "<Image>/Filters/Render/Noise",
      .menu_label = info->menu_label,
      .is_position_dependent = true,
      .params_size = sizeof (SharpeGeneratorParams),
      .initial_params = &registration->initial_params,
      .groups = { { sharpe_generator_properties, 0 }, { info->properties, 0 } },
      .overrides = info->overrides,
      .init_class = init_class,
    },
    .describe = describe_output,
    .create_plan = sharpe_create_generator_plan,
    .render = sharpe_render_generator_plan,
  };
  sharpe_source_register (module, &registration->source);
}
