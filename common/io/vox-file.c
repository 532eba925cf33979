/* Writes columns of voxels in MagicaVoxel's .vox format.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A file is a MAIN chunk that holds a SIZE and an XYZI chunk for each model, a
 * scene graph that positions the models, and the palette. The graph's nodes are
 *
 *   0 transform - 1 group -+- 2 transform - 3 shape (model 0)
 *                          +- 4 transform - 5 shape (model 1) ... */

#include "vox-file.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "atomic-file.h"

static constexpr int MODEL_SIDE = 256;
static constexpr int VERSION = 150;
static constexpr int CHUNK_HEADER_BYTES = 12;
static constexpr int MODEL_HEADER_BYTES = 2 * CHUNK_HEADER_BYTES + 16;

/* x and y are the scene's, from its near left corner. */
typedef struct
{
  int x;
  int y;
  int width;
  int depth;
  int height;
  int voxel_count;
} Model;

/* A column's voxels are the one on the floor and those from first up. */
typedef struct
{
  int first;
  int count;
} Column;

static gsize
get_column_index (const SharpeVoxColumns *columns, int x, int y)
{
  return (gsize)(columns->depth - 1 - y) * columns->width + x;
}

static inline Column
get_column (const SharpeVoxColumns *columns, int x, int y)
{
  const guint16 *count = &columns->counts[get_column_index (columns, x, y)];
  int width = columns->width;
  int first = 0;

  if (!columns->is_solid && x > 0 && y > 0 && x < width - 1
      && y < columns->depth - 1)
    {
      int lowest_neighbor
          = MIN (MIN (count[-1], count[1]), MIN (count[-width], count[width]));

      first = MIN (lowest_neighbor, *count - 1);
    }

  return (Column){ MAX (first, 1), *count };
}

static Model
measure_model (const SharpeVoxColumns *columns, int left, int front)
{
  Model model = { .x = left,
                  .y = front,
                  .width = MIN (MODEL_SIDE, columns->width - left),
                  .depth = MIN (MODEL_SIDE, columns->depth - front),
                  .height = 1 };

  for (int y = front; y < front + model.depth; y++)
    for (int x = left; x < left + model.width; x++)
      {
        Column column = get_column (columns, x, y);

        model.voxel_count += 1 + column.count - column.first;
        model.height = MAX (model.height, column.count);
      }

  return model;
}

static GArray *
list_models (const SharpeVoxColumns *columns)
{
  GArray *models = g_array_new (FALSE, FALSE, sizeof (Model));

  for (int y = 0; y < columns->depth; y += MODEL_SIDE)
    for (int x = 0; x < columns->width; x += MODEL_SIDE)
      {
        Model model = measure_model (columns, x, y);

        g_array_append_val (models, model);
      }

  return models;
}

static void
append_int (GByteArray *bytes, gint32 value)
{
  gint32 little_endian = GINT32_TO_LE (value);

  g_byte_array_append (bytes, (const guint8 *)&little_endian,
                       sizeof little_endian);
}

static void
append_text (GByteArray *bytes, const char *text)
{
  g_byte_array_append (bytes, (const guint8 *)text, strlen (text));
}

static void
append_string (GByteArray *bytes, const char *text)
{
  append_int (bytes, (gint32)strlen (text));
  append_text (bytes, text);
}

static void
append_header (GByteArray *bytes, const char *id, gsize content, gsize children)
{
  append_text (bytes, id);
  append_int (bytes, (gint32)content);
  append_int (bytes, (gint32)children);
}

/* Starts the content of a scene node that has no attributes. */
static GByteArray *
begin_node (int node)
{
  GByteArray *content = g_byte_array_new ();

  append_int (content, node);
  append_int (content, 0);
  return content;
}

static void
end_node (GByteArray *bytes, const char *id, GByteArray *content)
{
  append_header (bytes, id, content->len, 0);
  g_byte_array_append (bytes, content->data, content->len);
  g_byte_array_unref (content);
}

static int
get_transform_id (guint model)
{
  return 2 + 2 * (int)model;
}

/* Its child is the next node. */
static void
append_transform (GByteArray *bytes, int node, int x, int y, int z)
{
  GByteArray *content = begin_node (node);
  g_autofree char *translation = g_strdup_printf ("%d %d %d", x, y, z);

  append_int (content, node + 1);
  append_int (content, -1);                 /* reserved */
  append_int (content, node == 0 ? -1 : 0); /* layer */
  append_int (content, 1);                  /* frames */
  append_int (content, 1);                  /* the frame's attributes */
  append_string (content, "_t");
  append_string (content, translation);
  end_node (bytes, "nTRN", content);
}

static void
append_group (GByteArray *bytes, guint model_count)
{
  GByteArray *content = begin_node (1);

  append_int (content, (gint32)model_count);
  for (guint i = 0; i < model_count; i++)
    append_int (content, get_transform_id (i));
  end_node (bytes, "nGRP", content);
}

static void
append_shape (GByteArray *bytes, guint model)
{
  GByteArray *content = begin_node (get_transform_id (model) + 1);

  append_int (content, 1); /* models */
  append_int (content, (gint32)model);
  append_int (content, 0); /* the model's attributes */
  end_node (bytes, "nSHP", content);
}

/* Centers the map on the plane z = 0. A model's anchor is its center. */
static void
append_scene (GByteArray *bytes, const SharpeVoxColumns *columns,
              GArray *models)
{
  append_transform (bytes, 0, 0, 0, 0);
  append_group (bytes, models->len);

  for (guint i = 0; i < models->len; i++)
    {
      const Model *model = &g_array_index (models, Model, i);

      append_transform (bytes, get_transform_id (i),
                        model->x + model->width / 2 - columns->width / 2,
                        model->y + model->depth / 2 - columns->depth / 2,
                        model->height / 2);
      append_shape (bytes, i);
    }
}

static void
append_palette (GByteArray *bytes, const SharpePalette *palette)
{
  append_header (bytes, "RGBA", sizeof palette->rgba, 0);
  g_byte_array_append (bytes, (const guint8 *)palette, sizeof palette->rgba);
}

/* A voxel is four bytes: x, y, z and color index. These are its last two. */
static void
fill_layers (const SharpeVoxColumns *columns, guint32 layers[MODEL_SIDE])
{
  int top = MAX (columns->level_count - 1, 1);

  for (int z = 0; z < columns->level_count; z++)
    {
      guint32 color
          = columns->colors ? 0 : 1 + z * (SHARPE_PALETTE_SIZE - 1) / top;

      layers[z] = (guint32)z << 16 | color << 24;
    }
}

static void
fill_voxels (const SharpeVoxColumns *columns, const Model *model,
             guint32 *voxel)
{
  guint32 layers[MODEL_SIDE] = {};

  fill_layers (columns, layers);
  for (int y = model->y; y < model->y + model->depth; y++)
    for (int x = model->x; x < model->x + model->width; x++)
      {
        Column column = get_column (columns, x, y);
        guint32 color = columns->colors
                            ? columns->colors[get_column_index (columns, x, y)]
                            : 0;
        guint32 base = (x - model->x) | (y - model->y) << 8 | color << 24;

        if (column.count > 0)
          *voxel++ = GUINT32_TO_LE (base | layers[0]);
        for (int z = column.first; z < column.count; z++)
          *voxel++ = GUINT32_TO_LE (base | layers[z]);
      }
}

static gsize
get_voxel_data_size (const Model *model)
{
  return sizeof (guint32) * model->voxel_count;
}

static void
append_model (GByteArray *bytes, const SharpeVoxColumns *columns,
              const Model *model)
{
  append_header (bytes, "SIZE", 3 * sizeof (gint32), 0);
  append_int (bytes, model->width);
  append_int (bytes, model->depth);
  append_int (bytes, model->height);
  append_header (bytes, "XYZI", sizeof (gint32) + get_voxel_data_size (model),
                 0);
  append_int (bytes, model->voxel_count);

  guint start = bytes->len;

  g_byte_array_set_size (bytes, start + get_voxel_data_size (model));
  fill_voxels (columns, model, (guint32 *)(bytes->data + start));
}

static void
write_models (SharpeAtomicFile *file, const SharpeVoxColumns *columns,
              GArray *models, gsize main_size)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  append_text (bytes, "VOX ");
  append_int (bytes, VERSION);
  append_header (bytes, "MAIN", 0, main_size);

  for (guint i = 0; i < models->len; i++)
    {
      append_model (bytes, columns, &g_array_index (models, Model, i));
      if (!sharpe_atomic_file_write (file, bytes->data, bytes->len))
        break;
      g_byte_array_set_size (bytes, 0);
    }
}

bool
sharpe_vox_write (const SharpeVoxColumns *columns, const char *path,
                  GError **error)
{
  g_autoptr (GArray) models = list_models (columns);
  g_autoptr (GByteArray) trailer = g_byte_array_new ();

  append_scene (trailer, columns, models);
  append_palette (trailer, &columns->palette);

  guint64 main_size = trailer->len;

  for (guint i = 0; i < models->len; i++)
    main_size += MODEL_HEADER_BYTES
                 + get_voxel_data_size (&g_array_index (models, Model, i));

  if (main_size > G_MAXINT32)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           _ ("The model would pass the limit of 2 GiB for "
                              ".vox; use fewer levels or a smaller image"));
      return false;
    }

  SharpeAtomicFile *file = sharpe_atomic_file_open (path, error);

  if (!file)
    return false;

  write_models (file, columns, models, main_size);
  sharpe_atomic_file_write (file, trailer->data, trailer->len);
  return sharpe_atomic_file_close (file, error);
}
