/* Chooses the 255 colors of a voxel model.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Fitting follows Paul Heckbert's median cut, but always splits the cluster
 * with the largest squared error, at its mean. */

#include "palette.h"

#include <math.h>

typedef struct
{
  guint8 rgb[3];
  guint32 pixel_count;
} Color;

typedef struct
{
  Color *colors;
  gsize count;
  double mean[3];
  int axis;     /* the channel that varies most */
  double error; /* the squared error along it */
} Cluster;

void
sharpe_palette_init_by_height (SharpePalette *palette)
{
  static const guint8 stops[][3] = {
    { 38, 84, 52 },    { 62, 116, 58 },   { 104, 144, 70 },
    { 150, 158, 88 },  { 164, 140, 92 },  { 132, 106, 82 },
    { 140, 134, 130 }, { 214, 216, 220 }, { 255, 255, 255 },
  };
  const int segment_count = G_N_ELEMENTS (stops) - 1;

  *palette = (SharpePalette){};
  for (int i = 0; i < SHARPE_PALETTE_SIZE; i++)
    {
      double position = (double)(i * segment_count) / (SHARPE_PALETTE_SIZE - 1);
      int segment = MIN ((int)position, segment_count - 1);

      for (int c = 0; c < 3; c++)
        palette->rgba[i][c]
            = lround (stops[segment][c]
                      + (position - segment)
                            * (stops[segment + 1][c] - stops[segment][c]));
      palette->rgba[i][3] = 255;
    }
}

static guint32
pack_color (const guint8 *rgb)
{
  return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

/* Fills table, by color key, with 1 + the color's index in the result. */
static GArray *
list_colors (const guint8 *rgb, gsize count, guint32 *table)
{
  GArray *colors = g_array_new (FALSE, FALSE, sizeof (Color));

  for (const guint8 *pixel = rgb; pixel < rgb + 3 * count; pixel += 3)
    {
      guint32 *entry = &table[pack_color (pixel)];

      if (!*entry)
        {
          Color color = { { pixel[0], pixel[1], pixel[2] }, 0 };

          g_array_append_val (colors, color);
          *entry = colors->len;
        }
      g_array_index (colors, Color, *entry - 1).pixel_count++;
    }

  return colors;
}

static Cluster
measure_cluster (Color *colors, gsize count)
{
  Cluster cluster = { .colors = colors, .count = count };

  for (int c = 0; c < 3; c++)
    {
      gint64 pixel_count = 0;
      gint64 sum = 0;
      gint64 square_sum = 0;

      for (gsize i = 0; i < count; i++)
        {
          gint64 weighted = (gint64)colors[i].pixel_count * colors[i].rgb[c];

          pixel_count += colors[i].pixel_count;
          sum += weighted;
          square_sum += weighted * colors[i].rgb[c];
        }

      /* In integers, so that only a channel of one value has no error. */
      double error = (double)(square_sum * pixel_count - sum * sum)
                     / (double)pixel_count;

      cluster.mean[c] = (double)sum / (double)pixel_count;
      if (error > cluster.error)
        {
          cluster.error = error;
          cluster.axis = c;
        }
    }

  return cluster;
}

/* Leaves the colors up to the mean in cluster and returns the others. */
static Cluster
split_cluster (Cluster *cluster)
{
  Cluster parent = *cluster;
  gsize low_count = 0;

  for (gsize i = 0; i < parent.count; i++)
    if (parent.colors[i].rgb[parent.axis] <= parent.mean[parent.axis])
      {
        Color color = parent.colors[i];

        parent.colors[i] = parent.colors[low_count];
        parent.colors[low_count++] = color;
      }

  *cluster = measure_cluster (parent.colors, low_count);
  return measure_cluster (parent.colors + low_count, parent.count - low_count);
}

static int
cluster_colors (GArray *colors, Cluster clusters[SHARPE_PALETTE_SIZE])
{
  int count = 1;

  clusters[0]
      = measure_cluster (&g_array_index (colors, Color, 0), colors->len);
  while (count < SHARPE_PALETTE_SIZE)
    {
      Cluster *worst = clusters;

      for (int i = 1; i < count; i++)
        if (clusters[i].error > worst->error)
          worst = &clusters[i];

      if (worst->error == 0)
        break;

      clusters[count++] = split_cluster (worst);
    }

  return count;
}

guint8 *
sharpe_palette_fit (SharpePalette *palette, const guint8 *rgb, gsize count)
{
  g_autofree guint32 *table = g_new0 (guint32, 1 << 24);
  g_autoptr (GArray) colors = list_colors (rgb, count, table);
  Cluster clusters[SHARPE_PALETTE_SIZE];
  int cluster_count = cluster_colors (colors, clusters);
  guint8 *indices = g_malloc (count);

  *palette = (SharpePalette){};
  for (int g = 0; g < cluster_count; g++)
    {
      for (int c = 0; c < 3; c++)
        palette->rgba[g][c] = lround (clusters[g].mean[c]);
      palette->rgba[g][3] = 255;

      for (gsize i = 0; i < clusters[g].count; i++)
        table[pack_color (clusters[g].colors[i].rgb)] = g + 1;
    }

  for (gsize i = 0; i < count; i++)
    indices[i] = table[pack_color (rgb + 3 * i)];

  return indices;
}
