/* Selects candidate points per lane, where a vector spans many cells.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "candidates.h"

/* Each lane takes the points of the lattice columns around its own. They are
 * ordered by lattice row, so a group's candidates are contiguous. */

constexpr int MAX_CANDIDATE_COUNT = 256;
constexpr int MAX_CANDIDATES_PER_ROW = 25;
constexpr int MAX_ROW_COUNT = SHARPE_MAX_PATCH_CELLS + 10;

/* Returns how many lattice columns on each side of a sample's are searched. */
SHARPE_INLINE int
get_column_radius (const SharpePatch *patch)
{
  return (int)ceilf (sharpe_patch_get_margin (patch));
}

/* Returns point first + index of each lane. */
SHARPE_INLINE SharpeFeaturePoint
permute_points (const SharpePoints *points, int first, vint index)
{
  return (SharpeFeaturePoint){
    { sharpe_permute_table (points->x + first, index),
      sharpe_permute_table (points->y + first, index),
      sharpe_permute_table (points->z + first, index) },
    sharpe_permute_table (points->cell_value + first, index)
  };
}

/* Lists the candidates of the vector of columns at x, and sets row_start[j] to
 * the first of lattice row j. With is_culling, omits those outside every lane's
 * search radius. */
SHARPE_INLINE void
list_candidates (const SharpePatch *restrict patch, int x, bool is_culling,
                 SharpeFeaturePoint *restrict candidates,
                 int *restrict row_start)
{
  SharpePoints points = patch->points;
  vfloat sample_x = v_load (patch->x + x);
  vint cell = v_to_int (v_floor (sample_x)) - patch->span[0].first;
  int count_per_row = patch->span[0].count;
  int count_per_slice = count_per_row * patch->span[1].count;
  int radius = is_culling ? get_column_radius (patch) : 1;
  int count = 0;

  for (int j = 0; j < patch->span[1].count; j++)
    {
      row_start[j] = count;
      for (int center = j * count_per_row + cell[0]; center < points.count;
           center += count_per_slice)
        {
          SHARPE_UNROLL
          for (int i = -radius; i <= radius; i++)
            {
              SharpeFeaturePoint point
                  = permute_points (&points, center + i, cell - cell[0]);
              vfloat min_distance
                  = v_max (v_abs (point.at.x - sample_x), v_abs (point.at.z));

              candidates[count] = point;
              count
                  += !is_culling || v_any (min_distance < patch->search_radius);
            }
        }
    }
  assert (count <= MAX_CANDIDATE_COUNT);
  row_start[patch->span[1].count] = count;
}

static void
process_patch (const SharpePatch *restrict patch, SharpeArena arena)
{
  SharpeFeaturePoint *candidates
      = SHARPE_ARENA_NEW (&arena, SharpeFeaturePoint, MAX_CANDIDATE_COUNT + 1);
  SharpeCandidateSet set;
  float margin = sharpe_patch_get_margin (patch);
  int row_start[MAX_ROW_COUNT];

  assert (patch->span[1].count < MAX_ROW_COUNT);
  set.patch = patch;
  set.candidates = candidates;
  for (int x = patch->area.left; x < patch->area.right; x += SHARPE_LANES)
    {
      set.area = (SharpeArea){ x, patch->area.top, x + SHARPE_LANES,
                               patch->area.bottom };
      if (margin > 1.0F)
        list_candidates (patch, x, true, candidates, row_start);
      else
        list_candidates (patch, x, false, candidates, row_start);
      for (int y = set.area.top; y < set.area.bottom; y += SHARPE_GROUP_ROWS)
        {
          SharpeSpan rows = sharpe_span_init (
              patch->y[y], patch->y[y + SHARPE_GROUP_ROWS - 1], margin);
          const int *start = row_start + (rows.first - patch->span[1].first);

          set.span[y / SHARPE_GROUP_ROWS]
              = (SharpeSpan){ start[0], start[rows.count] - start[0] };
        }
      sharpe_search_candidates (&set);
    }
}

/* A few more fallbacks cost less than two more lattice columns. */
static void
trim_search_radius (SharpePatch *patch)
{
  float margin = sharpe_patch_get_margin (patch);
  float excess = margin - floorf (margin) + 1e-3F;

  if (margin > 1.0F && excess < 0.12F * patch->search_radius)
    patch->search_radius -= excess;
}

bool
sharpe_plan_small_cells (SharpePatch *patch, SharpePatchParams *params)
{
  trim_search_radius (patch);

  int radius = get_column_radius (patch);
  int count_per_row = (2 * radius + 1) * sharpe_patch_count_slices (patch);
  int row_count = MAX_CANDIDATE_COUNT / count_per_row - 2 * radius - 1;

  *params
      = (SharpePatchParams){ { SHARPE_MAX_PATCH_CELLS,
                               sharpe_min (row_count, SHARPE_MAX_PATCH_CELLS) },
                             (float)radius,
                             process_patch };
  return count_per_row <= MAX_CANDIDATES_PER_ROW
         && sharpe_patch_get_cell_size (patch) >= 0.15F * (float)count_per_row;
}
