/* sharpe:material, through GEGL and as a program.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <math.h>

#include "core/cpu/backend.h"
#include "core/cpu/material-functions.h"
#include "core/material/material.h"
#include "support.h"

static const char *const *
list_presets (void)
{
  return expand_enum_values (LIST ("sharpe:material"), LIST ("preset"));
}

/* Renders area, which may lie outside the period, without GEGL. */
static Image *
render_program (const SharpeMaterialParams *params, GeglRectangle area)
{
  g_autofree void *memory = g_malloc (SHARPE_ARENA_CAPACITY);
  g_autofree char *name
      = g_strdup_printf ("preset %d, map %d, %d x %d, count %d, seed %u",
                         params->preset, params->map, params->tile_width,
                         params->tile_height, params->count, params->seed);
  SharpeArena arena = sharpe_arena_init (memory);
  SharpeProgramFunc *run = sharpe_get_backend (0)->material->run_program;
  SharpeProgram *program = sharpe_compile_material (params, 0, run, arena);
  Image *image = image_new (name, area, program->channel_count);

  run (program, (SharpeRect){ area.x, area.y, area.width, area.height },
       image->values, (size_t)area.width * image->channels, arena);
  sharpe_program_free (program);
  return image;
}

static SharpeMaterialParams
generate_params (SharpeMaterialPreset preset, SharpeMaterialMap map)
{
  return (SharpeMaterialParams){
    .preset = preset,
    .map = map,
    .seed = random_int (0, 1000),
    .tile_width = random_int (2000, 4000),
    .tile_height = random_int (1500, 5000),
    .count = random_int (2, 7),
    .wear = (float)random_double (0, 1),
    .joint_width = (float)random_double (0.3, 1),
    .variation = (float)random_double (0, 1),
    .moss = (float)random_double (0, 0.5),
    .relief = 1,
    .light_angle = 135,
    .light_elevation = 45,
  };
}

/* Returns the distance between line number index, across axis, and the next. */
static double
measure_step (const Image *image, int axis, int index)
{
  GeglRectangle line = axis == 0 ? AREA (index, 0, 1, image->area.height)
                                 : AREA (0, index, image->area.width, 1);
  g_autoptr (Image) first = image_crop (image, line);

  line.x += axis == 0;
  line.y += axis == 1;

  g_autoptr (Image) second = image_crop (image, line);

  return distance (first, second);
}

/* The step across the edge is no larger than those beside it. */
static void
check_seam (const SharpeMaterialParams *params, int axis)
{
  constexpr int margin = 16;
  g_autoptr (Image) strip = render_program (
      params, axis == 0 ? AREA (-margin, 0, 2 * margin, params->tile_height)
                        : AREA (0, -margin, params->tile_width, 2 * margin));
  double max_step = 0;

  for (int index = 0; index < 2 * margin - 1; index++)
    if (index != margin - 1)
      max_step = fmax (max_step, measure_step (strip, axis, index));
  check_between (strip, measure_step (strip, axis, margin - 1), 0,
                 1.25 * max_step);
}

static void
test_seamless (void)
{
  for (int n = 0; n < get_case_count (2 * SHARPE_PRESET_COUNT); n++)
    {
      SharpeMaterialParams params = generate_params (
          n % SHARPE_PRESET_COUNT,
          n % 2 == 0 ? SHARPE_MATERIAL_MAP_COLOR : SHARPE_MATERIAL_MAP_GRAY);

      check_seam (&params, 0);
      check_seam (&params, 1);
    }
}

static void
test_periodic (void)
{
  for (int n = 0; n < get_case_count (SHARPE_PRESET_COUNT); n++)
    {
      SharpeMaterialParams params = generate_params (
          n % SHARPE_PRESET_COUNT, random_int (0, SHARPE_MATERIAL_MAP_ORM));

      params.tile_width = random_int (1, 1200);
      params.tile_height = random_int (1, 1200);

      g_autoptr (Image) expected
          = render_program (&params, AREA (-20, -30, 70, 50));

      params.tile_x = random_int (-100000, 100000);
      params.tile_y = random_int (-100000, 100000);

      g_autoptr (Image) actual = render_program (
          &params, AREA (params.tile_x - 20 + 1000 * params.tile_width,
                         params.tile_y - 30 - 3 * params.tile_height, 70, 50));

      check_identical (actual, expected);
    }
}

/* A jump in height would be a line of one pixel in the normal map, which no two
 * sizes agree on. */
static void
test_heights_are_continuous (void)
{
  constexpr int side = 1 << 16;

  for (int n = 0; n < get_case_count (4 * SHARPE_PRESET_COUNT); n++)
    {
      SharpeMaterialParams params
          = generate_params (n % SHARPE_PRESET_COUNT, SHARPE_MATERIAL_MAP_GRAY);
      int offset = random_int (0, 2 * side - 1);

      params.tile_width = params.tile_height = 2 * side;
      params.joint_width = (float)random_double (0, 1);
      params.count = 2;

      g_autoptr (Image) line
          = render_program (&params, n % 2 == 0 ? AREA (0, offset, side, 1)
                                                : AREA (offset, 0, 1, side));
      double max_step = 0;

      for (int index = 1; index < side; index++)
        max_step = fmax (max_step,
                         fabsf (line->values[index] - line->values[index - 1]));
      check_between (line, max_step, 0, 0.02);
    }
}

static void
test_roi_and_thread_invariance (void)
{
  foreach (preset, list_presets ())
    {
      int width = random_int (200, 1400);
      GeglRectangle whole = AREA (0, 0, 200, 150);
      GeglRectangle part = random_rectangle (whole);
      g_autofree char *operation_spec = g_strdup_printf (
          "%s width=%d count=%d moss=0.3 map=%s", preset, width,
          random_int (2, 9),
          pick_random_item (LIST ("color", "normal", "orm")));

      use_threads (1);

      g_autoptr (Image) image = render (whole, "%s", operation_spec);
      g_autoptr (Image) expected = image_crop (image, part);

      use_threads (3);

      g_autoptr (Image) actual = render (part, "%s", operation_spec);

      check_identical (actual, expected);
    }
}

/* Returns the means of factor x factor pixels. */
static Image *
downsample_image (const Image *image, int factor)
{
  Image *result = image_new (
      image->operation_spec,
      AREA (0, 0, image->area.width / factor, image->area.height / factor),
      image->channels);

  memset (result->values, 0, result->count * sizeof *result->values);
  for (int y = 0; y < image->area.height; y++)
    for (int x = 0; x < image->area.width; x++)
      for (int c = 0; c < image->channels; c++)
        pixel (result, x / factor, y / factor)[c]
            += pixel (image, x, y)[c] / (float)(factor * factor);
  return result;
}

static void
test_size_invariance (void)
{
  const struct
  {
    const char *map;
    double max_distance;
  } limits[] = {
    { "gray", 0.04 }, { "albedo", 0.025 }, { "normal", 0.06 }, { "orm", 0.03 }
  };

  foreach (preset, list_presets ())
    for (size_t n = 0; n < G_N_ELEMENTS (limits); n++)
      {
        g_autoptr (Image) low
            = render (AREA (40, 40, 48, 48), "%s map=%s width=512", preset,
                      limits[n].map);
        g_autoptr (Image) high
            = render (AREA (320, 320, 384, 384), "%s map=%s width=4096", preset,
                      limits[n].map);
        g_autoptr (Image) reduced = downsample_image (high, 8);

        check_between (low, distance (low, reduced), 0, limits[n].max_distance);
      }
}

static void
test_mipmap_level (void)
{
  foreach (map, LIST ("color", "gray", "normal"))
    {
      g_autoptr (Image) level = render_level (
          AREA (0, 0, 96, 96), 2, "sharpe:material width=4096 map=%s", map);
      g_autoptr (Image) expected = render (
          AREA (0, 0, 96, 96), "sharpe:material width=1024 map=%s", map);

      check_mostly_close (level, expected, 2e-3, 0.002);
    }
}

/* glTF's normals have unit length, with red to the right and green up. */
static void
test_normals_follow_heights (void)
{
  GeglRectangle area = AREA (0, 0, 160, 160);

  foreach (preset, list_presets ())
    {
      g_autoptr (Image) gray = render (area, "%s width=1024 map=gray", preset);
      g_autoptr (Image) normal
          = render (area, "%s width=1024 map=normal", preset);
      g_autoptr (Image) directx = render (
          area, "%s width=1024 map=normal normal-format=directx", preset);
      g_autoptr (Image) expected = image_new (preset, AREA (0, 0, 158, 158), 2);
      g_autoptr (Image) actual = image_copy (expected);
      double max_error = 0;

      for (int y = 1; y < area.height - 1; y++)
        for (int x = 1; x < area.width - 1; x++)
          {
            const float *encoded = pixel (normal, x, y);
            float *descent = pixel (expected, x - 1, y - 1);
            float length
                = hypotf (hypotf (encoded[0] - 0.5F, encoded[1] - 0.5F),
                          encoded[2] - 0.5F);

            descent[0] = *pixel (gray, x - 1, y) - *pixel (gray, x + 1, y);
            descent[1] = *pixel (gray, x, y + 1) - *pixel (gray, x, y - 1);
            for (int c = 0; c < 2; c++)
              pixel (actual, x - 1, y - 1)[c]
                  = (encoded[c] - 0.5F) / (encoded[2] - 0.5F);
            max_error = fmax (max_error, fabsf (2 * length - 1));
            max_error = fmax (
                max_error, fabsf (encoded[1] + pixel (directx, x, y)[1] - 1));
          }
      check_between (normal, correlation (actual, expected), 0.9999, 1.0001);
      check_between (normal, max_error, 0, 1e-5);
    }
}

static void
test_orm_packs_maps (void)
{
  GeglRectangle area = AREA (0, 0, 96, 96);

  foreach (preset, list_presets ())
    {
      g_autoptr (Image) orm
          = render (area, "%s width=96 count=3 map=orm", preset);
      g_autoptr (Image) metalness = image_get_channel (orm, 2);

      for (int c = 0; c < 2; c++)
        {
          g_autoptr (Image) actual = image_get_channel (orm, c);
          g_autoptr (Image) expected
              = render (area, "%s width=96 count=3 map=%s", preset,
                        c == 0 ? "occlusion" : "roughness");

          check_identical (actual, expected);
          check_between (actual, quantile (actual, 0.99), c == 0 ? 0.95 : 0.15,
                         1);
          check_between (actual, quantile (actual, 0.001), 0.02, 1);
        }
      if (g_str_has_suffix (preset, "=brushed-metal"))
        check_between (orm, mean (metalness), 1, 1);
      else if (g_str_has_suffix (preset, "=rust"))
        check_between (orm, mean (metalness), 0.002, 0.2);
      else
        check_between (orm, mean (metalness), 0, 0);
    }
}

/* Heights use their range without clipping, and albedos are those of real
 * surfaces. */
static void
test_ranges (void)
{
  GeglRectangle area = AREA (0, 0, 128, 128);

  foreach (preset, list_presets ())
    foreach (wear, LIST ("wear=0", "wear=1 moss=0.5"))
      {
        int seed = random_int (0, 1000);
        g_autoptr (Image) gray
            = render (area, "%s width=128 count=3 seed=%d %s map=gray", preset,
                      seed, wear);
        g_autoptr (Image) albedo
            = render (area, "%s width=128 count=3 seed=%d %s map=albedo",
                      preset, seed, wear);

        check_between (gray, get_fraction_between (gray, 1e-4, 1 - 1e-4),
                       0.9995, 1);
        check_between (gray, quantile (gray, 0.999) - quantile (gray, 0.001),
                       0.1, 1);
        check_between (albedo, get_fraction_between (albedo, 0.01, 0.97), 0.999,
                       1);
      }
}

/* Cobbles keep curving up to their tops: they are neither cones nor plateaus.
 */
static void
test_cobbles_are_rounded (void)
{
  g_autoptr (Image) normal = render (
      AREA (0, 0, 256, 256), "sharpe:material width=256 wear=0 map=normal");
  g_autoptr (Image) z = image_get_channel (normal, 2);

  for (int degrees = 0; degrees < 50; degrees += 10)
    check_between (
        z,
        get_fraction_between (z, 0.5 + 0.5 * cos ((degrees + 10) * G_PI / 180),
                              0.5 + 0.5 * cos (degrees * G_PI / 180)),
        0.04, 0.45);
}

static void
test_main_color_is_matched (void)
{
  const double expected[3] = { 0x30 / 255.0, 0x60 / 255.0, 0xa0 / 255.0 };

  foreach (preset, LIST ("leather", "sand-ripples", "brushed-metal", "marble"))
    {
      g_autoptr (Image) albedo
          = render (AREA (0, 0, 96, 96),
                    "sharpe:material width=96 preset=%s map=albedo wear=0 "
                    "main-color=#3060a000",
                    preset);

      for (int c = 0; c < 3; c++)
        {
          g_autoptr (Image) channel = image_get_channel (albedo, c);

          check_between (channel, quantile (channel, 0.5), expected[c] - 0.07,
                         expected[c] + 0.07);
        }
    }
}

/* Periods and positions stay within their types at any aspect ratio. */
static void
test_extreme_sizes (void)
{
  for (int n = 0; n < 2 * SHARPE_PRESET_COUNT; n++)
    {
      SharpeMaterialParams params
          = generate_params (n / 2, SHARPE_MATERIAL_MAP_COLOR);

      params.tile_width = n % 2 == 0 ? 1 : 1 << 30;
      params.tile_height = n % 2 == 0 ? 1 << 30 : 1;
      params.count = 64;

      g_autoptr (Image) image = render_program (
          &params, AREA ((1 << 30) - 8, (1 << 30) - 8, 16, 16));

      check_between (image, get_fraction_between (image, 0, 1), 1, 1);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/material/seamless", test_seamless);
  add_test ("/material/periodic", test_periodic);
  add_test ("/material/continuous", test_heights_are_continuous);
  add_test_per_backend ("/material/roi", test_roi_and_thread_invariance);
  add_test ("/material/size", test_size_invariance);
  add_test ("/material/extreme-sizes", test_extreme_sizes);
  add_test ("/material/mipmap", test_mipmap_level);
  add_test ("/material/normals", test_normals_follow_heights);
  add_test ("/material/orm", test_orm_packs_maps);
  add_test ("/material/ranges", test_ranges);
  add_test ("/material/rounded", test_cobbles_are_rounded);
  add_test ("/material/main-color", test_main_color_is_matched);
  return run_tests ();
}
