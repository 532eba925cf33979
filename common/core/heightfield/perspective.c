/* A perspective view of a scene, with sky and haze.
 *
 * The image plane is vertical and shifted down, so each column of pixels sees a
 * straight line across the map. Walking that line from near to far, each sample
 * that projects above all earlier ones adds a span to the column.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "perspective.h"

#include <string.h>

#include "core/cpu/terrain-functions.h"
#include "core/generator/shading-plan.h"

/* The side of the squares that the color map is drawn in. */
static constexpr int TILE_SIDE = 128;

static constexpr int COLUMNS_PER_TASK = 16;
static constexpr int RAYS_PER_COLUMN = 2;

/* The color map's border blends into the open sea over this part of a side. */
static constexpr float SEA_MARGIN = 0.05F;

typedef float Color __attribute__ ((vector_size (16)));
typedef int32_t Channels __attribute__ ((vector_size (16)));

/* The side of the tileable noise that clouds are made of. */
static constexpr int CLOUD_SIDE = 512;

/* Air scatters blue light most. */
static const Color EXTINCTION = { 0.55F, 0.85F, 1.3F };

typedef struct
{
  const SharpeScene *scene;
  SharpePlane texture; /* the color map, packed */
  SharpePlane clouds;
  Color floor_color;  /* of the plane around the map */
  float floor_height; /* in pixels */
  Color wall_color;   /* of the map's cut sides */
  Color zenith_color;
  Color haze_color;

  SharpePoint eye;
  float eye_height; /* in pixels */
  SharpePoint forward;
  float focal_length;  /* in pixels */
  float vanishing_row; /* of level lines */

  /* Where the floor ends. It is lower than vanishing_row, as on a small planet,
   * so that a view from above still has a sky. */
  float horizon_row;

  float haze_start;   /* the distance at which haze begins */
  float haze_density; /* per pixel of distance */
} View;

/* A color takes the 32 bits of a plane's sample. */
static void
store_color (float *sample, Color color)
{
  uint32_t bits = 0;

  for (int c = 0; c < 3; c++)
    {
      float value = color[c] > 0.0F ? color[c] : 0.0F;

      bits |= (uint32_t)((value < 1.0F ? value : 1.0F) * 1023.0F + 0.5F)
              << 10 * c;
    }
  memcpy (sample, &bits, sizeof bits);
}

static inline Color
load_color (const float *sample)
{
  int32_t bits;

  memcpy (&bits, sample, sizeof bits);
  return __builtin_convertvector (
             bits & (Channels){ 1023, 1023 << 10, 1023 << 20 }, Color)
         * (Color){ 1.0F / 1023, 0x1p-10F / 1023, 0x1p-20F / 1023 };
}

static inline Color
mix_colors (Color a, Color b, float weight)
{
  return a + (b - a) * weight;
}

static Color
convert_color (const float rgb[3])
{
  return (Color){ rgb[0], rgb[1], rgb[2] };
}

static void
draw_texture_band (int band, SharpeArena arena, void *data)
{
  const View *view = data;
  const SharpeScene *scene = view->scene;
  SharpePlane texture = view->texture;
  float *pixels = SHARPE_ARENA_NEW (&arena, float, 3 * TILE_SIDE * TILE_SIDE);
  SharpeRect rect = { .y = band * TILE_SIDE };

  rect.height = (int)fminf (texture.height - rect.y, TILE_SIDE);
  for (; rect.x < texture.width; rect.x += TILE_SIDE)
    {
      const float *pixel = pixels;

      rect.width = (int)fminf (texture.width - rect.x, TILE_SIDE);
      scene->terrain.backend->terrain->render_map (
          scene, SHARPE_SCENE_MAP_COLOR, rect, pixels, arena);
      for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++, pixel += 3)
          store_color (sharpe_plane_get_row (texture, y) + x,
                       convert_color (pixel));
    }
}

static bool
is_sea (const SharpeScene *scene, int x, int y)
{
  return sharpe_plane_get_row (scene->surface, y)[x]
         <= scene->terrain.sea_level;
}

/* Returns the distance of a pixel from the nearest edge of plane. */
static int
get_edge_distance (SharpePlane plane, int x, int y)
{
  x = 2 * x < plane.width ? x : plane.width - 1 - x;
  y = 2 * y < plane.height ? y : plane.height - 1 - y;
  return x < y ? x : y;
}

/* Returns the column after x in row y that is within margin of an edge. */
static int
get_next_margin_column (SharpePlane plane, int margin, int x, int y)
{
  return get_edge_distance (plane, x + 1, y) < margin ? x + 1
                                                      : plane.width - margin;
}

/* Continues the sea around the map in its mean color at the edges, and blends
 * that into the texture. A map with hardly any sea there stands in haze. */
static void
init_floor_color (View *view)
{
  SharpePlane texture = view->texture;
  int margin = 1 + (int)(SEA_MARGIN * sharpe_get_mean_side (texture));
  Color sum = {};
  int count = 0;

  for (int y = 0; y < texture.height; y++)
    for (int x = 0; x < texture.width;
         x = get_next_margin_column (texture, 1, x, y))
      if (is_sea (view->scene, x, y))
        {
          sum += load_color (sharpe_plane_get_row (texture, y) + x);
          count++;
        }
  view->floor_color = 0.6F * view->haze_color;
  if (4 * count < texture.width + texture.height)
    return;
  view->floor_color = sum / (float)count;
  for (int y = 0; y < texture.height; y++)
    for (int x = 0; x < texture.width;
         x = get_next_margin_column (texture, margin, x, y))
      if (is_sea (view->scene, x, y))
        {
          float *sample = sharpe_plane_get_row (texture, y) + x;
          float t = (float)get_edge_distance (texture, x, y) / margin;

          store_color (sample,
                       mix_colors (view->floor_color, load_color (sample),
                                   t * (2.0F - t)));
        }
}

/* The four samples around a point, for bilinear interpolation. */
typedef struct
{
  ptrdiff_t index;
  float x_weight;
  float y_weight;
} Footprint;

/* (x, y) is within a pixel of plane, whose apron is at least 2. */
static inline Footprint
locate_footprint (SharpePlane plane, float x, float y)
{
  int column = (int)(x + 2.0F) - 2;
  int row = (int)(y + 2.0F) - 2;

  return (Footprint){ row * plane.stride + column, x - column, y - row };
}

static inline float
sample_plane (SharpePlane plane, Footprint at)
{
  const float *top = plane.data + at.index;
  const float *bottom = top + plane.stride;
  float upper = top[0] + (top[1] - top[0]) * at.x_weight;
  float lower = bottom[0] + (bottom[1] - bottom[0]) * at.x_weight;

  return upper + (lower - upper) * at.y_weight;
}

static inline Color
sample_texture (SharpePlane texture, Footprint at)
{
  const float *top = texture.data + at.index;
  const float *bottom = top + texture.stride;

  return mix_colors (
      mix_colors (load_color (top), load_color (top + 1), at.x_weight),
      mix_colors (load_color (bottom), load_color (bottom + 1), at.x_weight),
      at.y_weight);
}

/* distance is measured along the camera's forward direction. */
static inline Color
apply_haze (const View *view, Color color, float distance)
{
  float depth = (distance - view->haze_start) * view->haze_density;

  Color depths = EXTINCTION * (depth > 0.0F ? depth : 0.0F);

  return view->haze_color
         + (color - view->haze_color) / (1.0F + depths + depths * depths);
}

/* The sums of a column's rays. This ray has drawn the rows below top. */
typedef struct
{
  Color *sums;
  float top;
} Column;

/* Draws the span from row top down to column->top, with a gradient between the
 * colors of its ends. Partly covered pixels get a part of it. */
static inline void
add_span (Column *column, float top, Color top_color, Color bottom_color)
{
  float bottom = column->top;

  if (top >= bottom)
    return;
  column->top = top > 0.0F ? top : 0.0F;

  Color gradient = (bottom_color - top_color) * (1.0F / (bottom - top));

  for (float begin = column->top; begin < bottom;)
    {
      int row = (int)begin;
      float end = row + 1.0F < bottom ? row + 1.0F : bottom;

      column->sums[row] += (top_color + gradient * (0.5F * (begin + end) - top))
                           * (end - begin);
      begin = end;
    }
}

static inline float
project_height (const View *view, float height, float distance)
{
  return view->vanishing_row
         + view->focal_length * (view->eye_height - height) / distance;
}

/* rise is the tangent of the angle above the horizon. */
static Color
sample_sky (const View *view, SharpePoint direction, float ray_slope)
{
  float distance = 0.25F / (ray_slope + 0.07F);
  float u = direction.x * distance;
  float v = direction.y * distance;
  float noise = sample_plane (view->clouds,
                              locate_footprint (view->clouds,
                                                (u - floorf (u)) * CLOUD_SIDE,
                                                (v - floorf (v)) * CLOUD_SIDE));
  float density = noise > 0.0F ? noise * noise : 0.0F;

  return mix_colors (mix_colors (view->haze_color, view->zenith_color,
                                 ray_slope / (ray_slope + 0.13F)),
                     (Color){ 0.96F, 0.96F, 0.97F },
                     density / (density + 1.6F) * ray_slope
                         / (ray_slope + 0.05F));
}

/* Returns the color of the floor at row, which is below the horizon. */
static Color
sample_floor (const View *view, float row)
{
  float distance = view->focal_length * (view->eye_height - view->floor_height)
                   / (row - view->vanishing_row);
  float dip = (row - view->horizon_row) / (0.012F * view->focal_length);

  return mix_colors (apply_haze (view, view->floor_color, distance),
                     view->haze_color, 1.0F / (1.0F + dip * dip));
}

/* Draws the floor, and the sky above it, up to row top. */
static void
add_background (const View *view, SharpePoint direction, Column *column,
                float top)
{
  top = top > 0.0F ? top : 0.0F;
  while (column->top > top)
    {
      int row = (int)column->top;
      float begin = row < column->top ? row : row - 1.0F;
      float ray_slope = (view->horizon_row - begin - 0.5F) / view->focal_length;
      Color color = ray_slope > 0.0F ? sample_sky (view, direction, ray_slope)
                                     : sample_floor (view, begin + 0.5F);

      add_span (column, begin > top ? begin : top, color, color);
    }
}

/* Narrows [range[0], range[1]] to the distances at which a ray is over the
 * pixels of one axis. */
static void
clip_ray (float origin, float direction, int count, float range[2])
{
  direction = copysignf (fmaxf (fabsf (direction), 1e-9F), direction);

  float first = (-0.5F - origin) / direction;
  float last = (count - 0.5F - origin) / direction;

  range[0] = fmaxf (range[0], fminf (first, last));
  range[1] = fminf (range[1], fmaxf (first, last));
}

/* Draws the map between the distances range[0] and range[1]. */
static void
add_terrain (const View *view, SharpePoint direction, const float range[2],
             Column *result)
{
  const SharpePlane surface = view->scene->surface;
  const float depth = view->scene->terrain.depth;
  const float step = 1.0F / hypotf (direction.x, direction.y);
  const int step_count = (int)((range[1] - range[0]) / step);
  Column column = *result;
  Color previous = {};
  int previous_step = -2;

  for (int n = 0; n <= step_count && column.top > 0.0F; n++)
    {
      float distance = range[0] + n * step;
      Footprint at
          = locate_footprint (surface, view->eye.x + direction.x * distance,
                              view->eye.y + direction.y * distance);
      float top
          = project_height (view, sample_plane (surface, at) * depth, distance);

      if (top >= column.top)
        continue;

      Color color
          = apply_haze (view, sample_texture (view->texture, at), distance);

      if (n == 0)
        add_span (&column, top, apply_haze (view, view->wall_color, distance),
                  apply_haze (view, 0.6F * view->wall_color, distance));
      else
        add_span (&column, top, color,
                  previous_step == n - 1 ? previous : color);
      previous = color;
      previous_step = n;
    }
  *result = column;
}

/* Adds the ray at x, in pixels from the image's left edge, to sums. */
static void
cast_ray (const View *view, float x, Color *sums)
{
  SharpePlane surface = view->scene->surface;
  float offset = (x - 0.5F * surface.width) / view->focal_length;
  SharpePoint direction = { view->forward.x - view->forward.y * offset,
                            view->forward.y + view->forward.x * offset };
  float range[2] = { 1e-3F, INFINITY };
  Column column = { sums, surface.height };

  clip_ray (view->eye.x, direction.x, surface.width, range);
  clip_ray (view->eye.y, direction.y, surface.height, range);
  if (range[0] < range[1])
    {
      add_background (view, direction, &column,
                      project_height (view, view->floor_height, range[0]));
      add_terrain (view, direction, range, &column);
    }
  add_background (view, direction, &column, 0.0F);
}

static void
draw_columns (int task, SharpeArena arena, void *data)
{
  const View *view = data;
  SharpePlane image = view->scene->ground;
  Color *sums = SHARPE_ARENA_NEW (&arena, Color, image.height);

  for (int x = task * COLUMNS_PER_TASK;
       x < (task + 1) * COLUMNS_PER_TASK && x < image.width; x++)
    {
      memset (sums, 0, image.height * sizeof *sums);
      for (int ray = 0; ray < RAYS_PER_COLUMN; ray++)
        cast_ray (view, x + (ray + 0.5F) / RAYS_PER_COLUMN, sums);
      for (int y = 0; y < image.height; y++)
        store_color (image.data + y * image.stride + x,
                     sums[y] * (1.0F / RAYS_PER_COLUMN));
    }
}

static void
init_camera (View *view)
{
  const SharpeScene *scene = view->scene;
  SharpeCameraParams camera = scene->params.camera;
  float width = scene->surface.width;
  float height = scene->surface.height;
  float radius = 0.5F * hypotf (width, height);
  /* A wide image sees the map from closer, but never from above it. */
  float distance
      = fmaxf (1.1F * fmaxf (width, height) * height / width, 1.25F * radius);
  float toward_eye[3];

  sharpe_compute_light_direction (camera.angle, 0.0F, toward_eye);
  view->forward = (SharpePoint){ -toward_eye[0], -toward_eye[1] };
  view->eye = (SharpePoint){ 0.5F * (width - 1) + toward_eye[0] * distance,
                             0.5F * (height - 1) + toward_eye[1] * distance };
  view->floor_height = scene->terrain.depth
                       * fmaxf (scene->terrain.sea_level, scene->range.min);
  view->focal_length
      = camera.zoom * width * distance / (1.1F * fmaxf (width, height));

  float eye_offset = distance * tanf (camera.elevation * (float)(M_PI / 180.0));

  view->eye_height = view->floor_height + eye_offset;
  view->vanishing_row
      = 0.57F * height - view->focal_length * eye_offset / distance;
  view->horizon_row
      = project_height (view, view->floor_height, distance + 2.2F * radius);
  view->haze_start = distance - 0.6F * radius;
  view->haze_density = 0.5F * camera.haze / radius;
}

static void
draw_clouds (int, SharpeArena arena, void *data)
{
  const View *view = data;
  const SharpeScene *scene = view->scene;
  SharpeTerrain sky = { .edges = { SHARPE_EDGE_WRAP, SHARPE_EDGE_WRAP } };
  SharpePlan *plan = SHARPE_ARENA_NEW (&arena, SharpePlan, 1);

  sharpe_terrain_plan_noise (&sky, view->clouds, 0.25F, 0.58F,
                             scene->params.seed, plan);
  scene->terrain.backend->render (
      plan, (SharpeRect){ 0, 0, CLOUD_SIDE, CLOUD_SIDE }, view->clouds.data,
      view->clouds.stride, arena);
  sharpe_plane_fill_apron (view->clouds, sky.edges);
}

bool
sharpe_render_perspective (SharpeScene *scene)
{
  const SharpeTerrain *terrain = &scene->terrain;
  /* With the stride of the surface, so that they share a Footprint. */
  SHARPE_SCOPED_PLANE texture
      = sharpe_allocate_reduced (scene->surface, 1.0F, scene->surface.apron);
  SHARPE_SCOPED_PLANE clouds
      = sharpe_plane_allocate (CLOUD_SIDE, CLOUD_SIDE, 2);
  View view = {
    .scene = scene,
    .texture = texture,
    .clouds = clouds,
    .wall_color = 0.7F * convert_color (scene->style.colors[SHARPE_COVER_ROCK]),
    .zenith_color = convert_color (scene->style.zenith_color),
    .haze_color = convert_color (scene->style.haze_color),
  };

  if (texture.data == nullptr || clouds.data == nullptr)
    return false;
  init_camera (&view);
  terrain->executor->parallel_for (1, draw_clouds, &view);
  terrain->executor->parallel_for (1 + (texture.height - 1) / TILE_SIDE,
                                   draw_texture_band, &view);
  init_floor_color (&view);
  sharpe_terrain_fill_apron (terrain, texture);
  terrain->executor->parallel_for (1 + (texture.width - 1) / COLUMNS_PER_TASK,
                                   draw_columns, &view);
  return true;
}

void
sharpe_read_perspective (const SharpeScene *scene, SharpeRect rect,
                         float *pixels)
{
  SharpePlane image = sharpe_plane_crop (scene->ground, rect);

  for (int y = 0; y < image.height; y++)
    for (int x = 0; x < image.width; x++, pixels += 3)
      {
        Color color = load_color (image.data + y * image.stride + x);

        memcpy (pixels, &color, 3 * sizeof *pixels);
      }
}
