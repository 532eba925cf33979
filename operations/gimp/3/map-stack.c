/* Rewrites a layer's stack of live filters so that it renders a given map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A stack has up to three ranges, from the bottom up:
 *
 *   input    the filters below the first one that reads heights (sharpe:erode
 *            or sharpe:shade). Their output is the height map, whatever it is.
 *   heights  the rest below the first sharpe:shade. With every Sharpe filter on
 *            map=gray they render the heights. Another filter counts unless it
 *            was processing colors or shading.
 *   shading  sharpe:shade and everything above it.
 *
 * The filters below the topmost opaque generator are occluded, except outside
 * its selection. They follow a change of map, but offer no maps. */

#include "map-stack.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

#include "../operations.h"
#include "filter.h"
#include "layer.h"

#define SHADE_OPERATION "sharpe:shade"

const SharpeMapInfo sharpe_maps[]
    = { { "color", N_ ("Color"), "color", 3, .is_color = true,
          .is_terrain_only = true },
        { "albedo", N_ ("Unlit color"), "albedo", 3, .is_color = true,
          .is_terrain_only = true },
        { "emission", N_ ("Emission"), "emission", 3, .is_color = true },
        { "relief", N_ ("Shaded relief"), "relief", .channel_count = 1 },
        { "shadow", N_ ("Shadow"), "shadow", 1, .is_terrain_only = true },
        { "occlusion", N_ ("Ambient occlusion"), "ao", .channel_count = 1 },
        { "roughness", N_ ("Roughness"), "roughness", .channel_count = 1 },
        { "orm", N_ ("Occlusion, roughness, metal"), "orm",
          .channel_count = 3 },
        { "splat", N_ ("Splat map"), "splat", 4, .is_terrain_only = true },
        { "water", N_ ("Water mask"), "water", 1, .is_terrain_only = true },
        { "flow", N_ ("Flow"), "flow", 3, .is_terrain_only = true },
        { "ridges", N_ ("Ridge mask"), "ridges", .channel_count = 1 },
        { "wear", N_ ("Wear mask"), "wear", .channel_count = 1 },
        { "sediment", N_ ("Sediment mask"), "sediment", .channel_count = 1 },
        { "curvature", N_ ("Curvature"), "curvature", .channel_count = 1 },
        { "slope", N_ ("Slope"), "slope", .channel_count = 1 },
        { "normal", N_ ("Normal map"), "normal", .channel_count = 3 },
        /* With the heights on top, they are what File > Export sees. */
        { "gray", N_ ("Height"), "height", .channel_count = 1 },
        {} };

typedef enum : int
{
  ROLE_FOREIGN,
  ROLE_GENERATOR,
  ROLE_HEIGHT_FILTER,
  ROLE_SHADER
} Role;

typedef struct
{
  GimpDrawableFilter *filter;
  const char *operation;
  Role role;
  const char *map; /* nullptr for ROLE_FOREIGN */
  bool affects_heights;
} Entry;

typedef struct
{
  GimpLayer *layer;
  Entry *entries; /* the visible filters, from the bottom up */
  int count;
  int heights_start; /* the ranges' first indices */
  int shading_start; /* count if there is no shader */
  int base_index;    /* the topmost opaque generator's, or 0 */
  bool reads_heights;
  bool is_terrain;
} Stack;

static void
clear_stack (Stack *stack)
{
  g_free (stack->entries);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stack, clear_stack)

const SharpeMapInfo *
sharpe_find_map (const char *nick)
{
  for (const SharpeMapInfo *map = sharpe_maps; map->nick; map++)
    if (g_strcmp0 (map->nick, nick) == 0)
      return map;
  return nullptr;
}

static bool
has_map (const char *operation, const char *nick)
{
  GParamSpec *spec = sharpe_is_menu_operation (operation)
                         ? gegl_operation_find_property (operation, "map")
                         : nullptr;

  return spec != nullptr
         && g_enum_get_value_by_nick (G_PARAM_SPEC_ENUM (spec)->enum_class,
                                      nick);
}

static Role
get_role (const char *operation)
{
  if (g_str_equal (operation, SHADE_OPERATION))
    return ROLE_SHADER;
  if (!has_map (operation, "gray"))
    return ROLE_FOREIGN;
  return sharpe_is_generator (operation) ? ROLE_GENERATOR : ROLE_HEIGHT_FILTER;
}

static void
mark_height_filters (Stack *stack)
{
  bool shows_heights = true;

  for (int index = 0; index < stack->shading_start; index++)
    {
      Entry *entry = &stack->entries[index];

      if (index >= stack->heights_start && entry->role != ROLE_FOREIGN)
        shows_heights
            = g_str_equal (entry->map, "gray")
              && (shows_heights || sharpe_filter_is_opaque (entry->filter));
      entry->affects_heights = shows_heights || entry->role != ROLE_FOREIGN;
    }
}

/* Finds the ranges, from the top down. */
static void
partition_stack (Stack *stack)
{
  bool is_occluded = false;
  bool has_generator = false;

  for (int index = stack->count - 1; index >= 0; index--)
    {
      const Entry *entry = &stack->entries[index];

      if (!is_occluded
          && sharpe_filter_find_property (entry->filter, "sea-level"))
        stack->is_terrain = true;
      if (entry->role == ROLE_FOREIGN)
        continue;
      if (entry->role == ROLE_GENERATOR)
        {
          has_generator = true;
          if (!is_occluded && sharpe_filter_is_opaque (entry->filter))
            {
              stack->base_index = index;
              is_occluded = true;
            }
        }
      else if (is_occluded)
        {
          if (!stack->reads_heights)
            stack->heights_start = index + 1;
          break;
        }
      else
        {
          stack->heights_start = index;
          stack->reads_heights = true;
          if (entry->role == ROLE_SHADER)
            stack->shading_start = index;
        }
    }

  /* Plain pixels are taken for elevation. */
  stack->is_terrain |= !has_generator;
}

static Stack
analyze_stack (GimpLayer *layer)
{
  g_autoptr (GPtrArray) filters = sharpe_list_filters (layer);
  int count = (int)filters->len;
  Stack stack = { layer, g_new0 (Entry, count), count, .shading_start = count };

  for (int index = 0; index < count; index++)
    {
      Entry *entry = &stack.entries[index];

      entry->filter = filters->pdata[index];
      entry->operation = sharpe_filter_get_operation (entry->filter);
      entry->role = get_role (entry->operation);
      if (entry->role != ROLE_FOREIGN)
        entry->map = sharpe_filter_get_nick (entry->filter, "map");
    }
  partition_stack (&stack);
  mark_height_filters (&stack);
  return stack;
}

/* Returns the index of the topmost filter below the shading that has map, or
 * -1. */
static int
find_provider (const Stack *stack, const SharpeMapInfo *map)
{
  int index = stack->shading_start - 1;

  while (index >= stack->base_index
         && !has_map (stack->entries[index].operation, map->nick))
    index--;
  return index >= stack->base_index ? index : -1;
}

/* Returns the topmost filter of the heights range that has the property. */
static GimpDrawableFilter *
find_property_owner (const Stack *stack, const char *name)
{
  for (int index = stack->shading_start - 1;
       index >= MAX (stack->heights_start, stack->base_index); index--)
    if (sharpe_filter_find_property (stack->entries[index].filter, name))
      return stack->entries[index].filter;
  return nullptr;
}

/* A texture's slopes are defined only if it has a depth. */
static bool
can_shade (const Stack *stack, const SharpeMapInfo *map)
{
  return has_map (SHADE_OPERATION, map->nick)
         && (stack->is_terrain
             || (!map->is_terrain_only
                 && find_property_owner (stack, "depth") != nullptr));
}

/* Whether the heights are the output of the generator at index alone. */
static bool
defines_heights (const Stack *stack, int index)
{
  for (int above = index + 1; above < stack->count; above++)
    if (stack->entries[above].affects_heights)
      return false;
  return sharpe_filter_is_opaque (stack->entries[index].filter);
}

GPtrArray *
sharpe_list_available_maps (GimpLayer *layer)
{
  g_auto (Stack) stack = analyze_stack (layer);
  GPtrArray *maps = g_ptr_array_new ();

  for (const SharpeMapInfo *map = sharpe_maps; map->nick; map++)
    if (g_str_equal (map->nick, "gray") || find_provider (&stack, map) >= 0
        || can_shade (&stack, map))
      g_ptr_array_add (maps, (gpointer)map);
  return maps;
}

/* Deletes the filters with indices in [start, end). */
static void
delete_filters (const Stack *stack, int start, int end)
{
  for (int index = end - 1; index >= start; index--)
    gimp_drawable_filter_delete (stack->entries[index].filter);
}

static void
select_heights (const Stack *stack)
{
  for (int index = stack->count - 1; index >= stack->heights_start; index--)
    {
      const Entry *entry = &stack->entries[index];

      if (!entry->affects_heights)
        gimp_drawable_filter_delete (entry->filter);
      else if (entry->role != ROLE_FOREIGN)
        sharpe_filter_set (entry->filter, "map", "gray", nullptr);
    }
}

/* Returns the pixels that one unit of the filter's sizes covers. */
static double
get_pixel_scale (GimpDrawableFilter *filter, GimpLayer *layer)
{
  double reference_width = sharpe_filter_get_number (filter, "reference-width");

  return reference_width > 0
             ? gimp_drawable_get_width (GIMP_DRAWABLE (layer)) / reference_width
             : 1;
}

/* Creates a shader with the settings of the filters that make the heights. */
static GimpDrawableFilter *
create_shader (const Stack *stack)
{
  static const char *const inherited_names[]
      = { "depth",         "sea-level",   "snow-line",
          "normal-format", "tileable",    "tile-axes",
          "projection",    "light-angle", "light-elevation" };
  GimpDrawableFilter *shader = gimp_drawable_filter_new (
      GIMP_DRAWABLE (stack->layer), SHADE_OPERATION, "");
  GObject *config = G_OBJECT (gimp_drawable_filter_get_config (shader));

  if (!stack->is_terrain)
    g_object_set (config, "sea-level", 0.0, nullptr);
  for (size_t index = 0; index < G_N_ELEMENTS (inherited_names); index++)
    {
      const char *name = inherited_names[index];
      GimpDrawableFilter *owner = find_property_owner (stack, name);
      GParamSpec *spec
          = g_object_class_find_property (G_OBJECT_GET_CLASS (config), name);
      g_auto (GValue) value = G_VALUE_INIT;

      if (owner == nullptr || spec == nullptr)
        continue;
      g_object_get_property (G_OBJECT (gimp_drawable_filter_get_config (owner)),
                             name, &value);
      if (g_str_equal (name, "depth"))
        g_value_set_double (&value,
                            g_value_get_double (&value)
                                * get_pixel_scale (owner, stack->layer));
      g_param_value_validate (spec, &value);
      g_object_set_property (config, name, &value);
    }
  return shader;
}

static void
append_shader (const Stack *stack, const char *map_nick)
{
  GimpDrawableFilter *shader = create_shader (stack);

  select_heights (stack);
  sharpe_reset_encodings (stack->layer);
  g_object_set (gimp_drawable_filter_get_config (shader), "map", map_nick,
                nullptr);
  gimp_drawable_append_filter (GIMP_DRAWABLE (stack->layer), shader);
}

static bool
shows_color (const Entry *entry)
{
  const SharpeMapInfo *map = sharpe_find_map (entry->map);

  return map != nullptr && map->is_color;
}

/* Colors keep the adjustments above them; any filter would falsify data. */
static void
select_shader_map (const Stack *stack, const SharpeMapInfo *map)
{
  const Entry *shader = &stack->entries[stack->shading_start];

  sharpe_filter_set (shader->filter, "map", map->nick, nullptr);
  if (map->is_color && shows_color (shader))
    return;
  sharpe_filter_make_opaque (shader->filter);
  delete_filters (stack, stack->shading_start + 1, stack->count);
}

static bool
can_switch_color (const Entry *entry, const SharpeMapInfo *map)
{
  return shows_color (entry) && has_map (entry->operation, map->nick);
}

/* Whether the generators alone already show colors that map can replace. */
static bool
shows_generated_colors (const Stack *stack, const SharpeMapInfo *map)
{
  for (int index = stack->base_index; index < stack->count; index++)
    if (can_switch_color (&stack->entries[index], map))
      return map->is_color && !stack->reads_heights;
  return false;
}

/* The rest of the stack is part of the coloring, and stays. */
static void
switch_colors (const Stack *stack, const SharpeMapInfo *map)
{
  for (int index = stack->heights_start; index < stack->count; index++)
    if (can_switch_color (&stack->entries[index], map))
      sharpe_filter_set (stack->entries[index].filter, "map", map->nick,
                         nullptr);
}

/* Lower generators follow the provider, as they show wherever it is translucent
 * or limited to a selection. */
static void
select_provider_map (const Stack *stack, int provider_index,
                     const SharpeMapInfo *map)
{
  const Entry *provider = &stack->entries[provider_index];
  GimpDrawableFilter *lowest = provider->filter;

  delete_filters (stack, provider_index + 1, stack->count);
  sharpe_filter_set (provider->filter, "map", map->nick, nullptr);
  for (int index = provider_index - 1;
       index >= 0 && stack->entries[index].role == ROLE_GENERATOR
       && provider->role == ROLE_GENERATOR
       && has_map (stack->entries[index].operation, map->nick);
       index--)
    {
      lowest = stack->entries[index].filter;
      sharpe_filter_set (lowest, "map", map->nick, nullptr);
    }
  sharpe_filter_make_opaque (lowest);
}

void
sharpe_select_map (GimpLayer *layer, const SharpeMapInfo *map)
{
  g_auto (Stack) stack = analyze_stack (layer);
  int provider_index = find_provider (&stack, map);

  if (g_str_equal (map->nick, "gray"))
    select_heights (&stack);
  else if (stack.shading_start < stack.count && can_shade (&stack, map))
    select_shader_map (&stack, map);
  else if (shows_generated_colors (&stack, map))
    switch_colors (&stack, map);
  else if (can_shade (&stack, map)
           && (provider_index < 0 || !defines_heights (&stack, provider_index)))
    append_shader (&stack, map->nick);
  else
    {
      g_return_if_fail (provider_index >= 0);
      select_provider_map (&stack, provider_index, map);
    }
}

void
sharpe_reset_encodings (GimpLayer *layer)
{
  g_auto (Stack) stack = analyze_stack (layer);

  for (int index = stack.heights_start; index < stack.count; index++)
    if (sharpe_filter_find_property (stack.entries[index].filter, "encoding"))
      sharpe_filter_set (stack.entries[index].filter, "encoding", "auto",
                         nullptr);
}

bool
sharpe_is_derived_from_heights (const SharpeMapInfo *map)
{
  return g_str_equal (map->nick, "gray")
         || has_map (SHADE_OPERATION, map->nick);
}

GimpLayer *
sharpe_precompute_heights (GimpLayer *layer)
{
  g_auto (Stack) original = analyze_stack (layer);

  if (!original.reads_heights)
    return layer;

  GimpLayer *heights = sharpe_insert_copy (layer, layer, "heights");
  GimpLayer *result = sharpe_insert_copy (layer, layer, "shading");
  g_auto (Stack) stack = analyze_stack (result);

  sharpe_select_map (heights, sharpe_find_map ("gray"));
  if (stack.shading_start == stack.count)
    gimp_drawable_append_filter (GIMP_DRAWABLE (result),
                                 create_shader (&stack));
  delete_filters (&stack, 0, stack.shading_start);

  GeglBuffer *source = sharpe_render_layer (heights);
  GeglBuffer *destination = gimp_drawable_get_buffer (GIMP_DRAWABLE (result));

  gegl_buffer_copy (source, nullptr, GEGL_ABYSS_NONE, destination, nullptr);
  g_object_unref (source);
  g_object_unref (destination);
  gimp_image_remove_layer (gimp_item_get_image (GIMP_ITEM (layer)), heights);
  return result;
}
