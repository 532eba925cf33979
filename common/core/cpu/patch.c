/* Lists the feature points around a patch of samples.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "patch.h"

/* Returns a radius that holds the depth nearest points for all but about one
 * sample in a thousand. */
static float
get_search_radius (SharpeCellularParams cellular, int depth)
{
  static constexpr float metric_factor[] = {
    [SHARPE_METRIC_EUCLIDEAN] = 1.0F,      [SHARPE_METRIC_SQUARED] = 1.0F,
    [SHARPE_METRIC_MANHATTAN] = 1.5F,      [SHARPE_METRIC_CHEBYSHEV] = 0.95F,
    [SHARPE_METRIC_QUADRATIC] = 1.25F,     [SHARPE_METRIC_MINKOWSKI4] = 0.95F,
    [SHARPE_METRIC_MINKOWSKI_HALF] = 3.7F,
  };
  float per_point = cellular.cells == SHARPE_CELLS_PLANE ? 0.17F : 0.11F;

  return fminf (metric_factor[cellular.metric]
                    * (0.93F + per_point * (float)depth),
                SHARPE_MAX_PATCH_SEARCH_RADIUS);
}

SharpePatch
sharpe_patch_init (const SharpeField *field, const SharpeOctave *octave,
                   SharpeFeature feature, SharpeWindow window)
{
  SharpeCellularParams cellular = sharpe_get_cellular_params (field, feature);

  return (SharpePatch){
    .field = field,
    .octave = octave,
    .feature = feature,
    .cellular = cellular,
    .window = window,
    .search_radius
    = sharpe_edge_is_exact (cellular, feature)
          ? 1.4F + 2.0F * sharpe_get_smoothing_width (cellular)
          : get_search_radius (
                cellular, sharpe_get_neighbor_query (cellular, feature).depth),
  };
}

/* One vector of a patch's lattice columns. */
typedef struct
{
  SharpeVector2 cell;
  vuint xy_hash;
} Columns;

/* A loop of its own keeps the dependency chain of a point short, and serves
 * every z slice. */
SHARPE_INLINE void
hash_columns (const SharpePatch *restrict patch, const int32_t origin[2],
              int count, SharpeHash hash, Columns *restrict columns)
{
  for (int n = 0; n < count; n += SHARPE_LANES)
    {
      SharpeIndex2 index = sharpe_unravel_index (n, patch->span[0].count);
      vint i = index.column + patch->span[0].first;
      vint j = index.row + patch->span[1].first;

      *columns++ = (Columns){
        { v_to_float (i), v_to_float (j) },
        sharpe_hash_cell_xy (patch->octave,
                             sharpe_cell_add (i, v_splat_int (origin[0])),
                             sharpe_cell_add (j, v_splat_int (origin[1])), hash)
      };
    }
}

SHARPE_INLINE void
list_points (SharpePatch *restrict patch, const int32_t origin[2],
             Columns *restrict columns, SharpeCellVariant cells,
             SharpeHash hash)
{
  SharpeCellularParams cellular
      = { .cells = cells, .jitter = patch->cellular.jitter };
  /* The stores below cannot alias a copy. */
  const SharpeOctave octave = *patch->octave;
  const SharpeVector2 center = { v_splat (0.5F), v_splat (0.5F) };
  bool has_cell_values = patch->feature == SHARPE_FEATURE_CELL
                         || patch->feature == SHARPE_FEATURE_NEIGHBOR;
  int count_per_slice = patch->span[0].count * patch->span[1].count;
  int slice_count = sharpe_patch_count_slices (patch);
  SharpePoints points = patch->points;

  assert (slice_count * count_per_slice <= SHARPE_MAX_POINTS);
  hash_columns (patch, origin, count_per_slice, hash, columns);
  for (int z_slice = 0; z_slice < slice_count; z_slice++)
    for (int n = 0; n < count_per_slice; n += SHARPE_LANES)
      {
        const Columns *column = &columns[n / SHARPE_LANES];
        SharpeFeaturePoint point = sharpe_generate_feature_point (
            cellular, &octave, column->xy_hash,
            sharpe_get_plane_slice (&octave, z_slice), center, hash);
        int first = z_slice * count_per_slice + n;

        v_store (points.x + first,
                 sharpe_patch_quantize (point.at.x) + column->cell.x);
        v_store (points.y + first,
                 sharpe_patch_quantize (point.at.y) + column->cell.y);
        v_store (points.z + first, point.at.z);
        if (has_cell_values)
          v_store (points.cell_value + first, point.cell_value);
      }
  patch->points.count = slice_count * count_per_slice;
  sharpe_points_pad (&patch->points);
}

void
sharpe_patch_list_points (SharpePatch *restrict patch, const int32_t origin[2],
                          SharpeArena arena)
{
  SharpeCellVariant cells = patch->cellular.cells;
  Columns *columns = SHARPE_ARENA_NEW (
      &arena, Columns,
      sharpe_divide_up (patch->span[0].count * patch->span[1].count,
                        SHARPE_LANES));

  if (patch->field->hash == SHARPE_HASH_FAST32)
    list_points (patch, origin, columns, cells, SHARPE_HASH_FAST32);
  else if (cells == SHARPE_CELLS_PLANE)
    list_points (patch, origin, columns, SHARPE_CELLS_PLANE,
                 SHARPE_HASH_MODERN);
  else
    list_points (patch, origin, columns, cells, SHARPE_HASH_MODERN);
}

void
sharpe_patch_evaluate_fallback (const SharpePatch *patch, int x, int y,
                                SharpeRows *rows)
{
  SharpeLatticePosition positions[SHARPE_GROUP_ROWS];

  if (patch->batch != nullptr)
    sharpe_batch_locate_group (
        patch->batch, sharpe_patch_get_group_index (patch, x, y), positions);
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      vmask is_invalid = (vint)rows->radius_margin[row] < 0;
      vfloat value;

      if (!v_any (is_invalid))
        continue;
      if (patch->batch == nullptr)
        positions[row] = sharpe_locate_pixel (
            patch->octave, sharpe_window_get_pixel (patch->window, x, y + row),
            patch->window.sample_spacing);
      sharpe_sample_cellular_batch (patch->field, patch->octave, patch->feature,
                                    &positions[row], &value, 1);
      rows->n[row] = v_select (is_invalid, value, rows->n[row]);
    }
}
