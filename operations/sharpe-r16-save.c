/* sharpe:r16-save, headerless 16-bit height maps for game engines.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "io/atomic-file.h"
#include "operation/height-format.h"
#include "operation/saver.h"

/* One row of GEGL's tiles is in memory at a time. */
static constexpr int BAND_HEIGHT = 128;

typedef struct
{
  SharpeSaverParams saver;
  bool flip;
} Params;

static bool
write_band (SharpeAtomicFile *file, guint16 *heights, const GeglRectangle *band,
            bool flip)
{
  gsize width = band->width;
  gsize count = width * band->height;

  for (gsize n = 0; n < count; n++)
    heights[n] = GUINT16_TO_LE (heights[n]);

  if (!flip)
    return sharpe_atomic_file_write (file, heights, count * sizeof *heights);

  for (int y = band->height - 1; y >= 0; y--)
    if (!sharpe_atomic_file_write (file, heights + y * width,
                                   width * sizeof *heights))
      return false;
  return true;
}

static bool
save_heights (const SharpeSaverContext *context, GError **error)
{
  const Params *params = context->params;
  const GeglRectangle *area = &context->area;
  SharpeAtomicFile *file = sharpe_atomic_file_open (params->saver.path, error);

  if (file == nullptr)
    return false;

  g_autofree guint16 *heights
      = g_new (guint16, (gsize)area->width * BAND_HEIGHT);
  int band_count = (area->height + BAND_HEIGHT - 1) / BAND_HEIGHT;

  for (int n = 0; n < band_count; n++)
    {
      int top = (params->flip ? band_count - 1 - n : n) * BAND_HEIGHT;
      GeglRectangle band = { area->x, area->y + top, area->width,
                             MIN (BAND_HEIGHT, area->height - top) };

      if (!sharpe_render_heights (context->source, &band, heights, error))
        {
          sharpe_atomic_file_discard (file);
          return false;
        }
      if (!write_band (file, heights, &band, params->flip))
        break;
    }
  return sharpe_atomic_file_close (file, error);
}

/* clang-format off */

static const SharpeProperty properties[] = {
  { "flip", N_("Flip vertically"),
    N_("Write the bottom row first, as Unity expects"),
    SHARPE_MEMBER (Params, flip), .default_value = false },
  {}
};

static const SharpeSaverInfo info = {
  .operation = {
    .type_name   = "SharpeR16Save",
    .name        = "sharpe:r16-save",
    .title       = N_("RAW Height Map Saver"),
    .description = N_("Saves heights as 16-bit little-endian numbers with no "
                      "header, for game engines"),
    .categories  = "output",
    .params_size = sizeof (Params),
    .groups      = { { sharpe_saver_properties, 0 }, { properties, 0 } },
  },
  .extension = ".r16",
  .max_side  = 32769,
  .save      = save_heights,
};

/* clang-format on */

void
gegl_op_sharpe_r16_save_register_type (GTypeModule *module)
{
  sharpe_saver_register (module, &info);
}
