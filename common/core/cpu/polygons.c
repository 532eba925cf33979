/* The exact distance to a cell's edge, for cells larger than a group.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cull.h"

/* Inside a Voronoi cell the edge distance is the minimum of the signed
 * distances to its bisectors, and outside the cell that minimum is negative. So
 * in a small area it is the maximum, over a few cells, of those minima. */

/* The signed distance from p to a bisector is
 * distance + dot (normal, p - site), positive on the site's side. */
typedef struct
{
  SharpeVector2 normal;
  vfloat distance;
} Line;

/* Returns the line in which the bisector of site and other cuts the image. */
SHARPE_INLINE Line
compute_bisector_line (const SharpeOctave *octave, SharpeVector3 site,
                       SharpeVector3 other)
{
  SharpeBisector bisector = sharpe_compute_bisector (
      octave, SHARPE_FLAT, (SharpeVector3){ .z = site.z }, site.z * site.z,
      (SharpeVector3){ other.x - site.x, other.y - site.y, other.z });
  vfloat scale = -1.0F / v_sqrt (v_max (bisector.gradient_squared, 1e-24F));
  /* The site itself, or a farther point straight above or below it. */
  vmask is_absent
      = (bisector.gradient_squared < 1e-12F) & (bisector.difference > -1e-6F);

  return (Line){ { bisector.normal.x * scale, bisector.normal.y * scale },
                 v_select (is_absent, SHARPE_FAR,
                           bisector.difference * scale * -0.5F) };
}

SHARPE_INLINE vfloat
compute_signed_distance (Line line, SharpeVector2 from_site)
{
  return v_fma (line.normal.y, from_site.y,
                v_fma (line.normal.x, from_site.x, line.distance));
}

/* The cells that overlap an area, and their bisectors that affect it. */
typedef struct
{
  SharpePoints sites;
  SharpePoints lines; /* normal in x and y, distance in z */
  int *first_line;    /* of each site, followed by lines.count */
  float smoothing_width;
} Polygons;

/* Appends site's bisectors to lines, or none if bounds lie outside its cell. */
SHARPE_INLINE void
list_lines (const SharpePatch *restrict patch, SharpePoints points,
            SharpeBounds bounds, SharpeVector3 site,
            SharpePoints *restrict lines, SharpeArena arena)
{
  const float epsilon = 1e-4F * patch->octave->max_edge;
  int vector_count = sharpe_divide_up (points.count, SHARPE_LANES);
  Line *all_lines = SHARPE_ARENA_NEW (&arena, Line, vector_count);
  vfloat *min_distance = SHARPE_ARENA_NEW (&arena, vfloat, vector_count);
  SharpeVector2 from_site
      = { bounds.center.x - site.x, bounds.center.y - site.y };
  vfloat limit = v_splat (SHARPE_FAR);

  for (int n = 0; n < vector_count; n++)
    {
      Line line = compute_bisector_line (
          patch->octave, site, sharpe_points_load (&points, n * SHARPE_LANES));
      vfloat center_distance = compute_signed_distance (line, from_site);
      vfloat interval_radius = sharpe_dot2 (
          (SharpeVector2){ v_abs (line.normal.x), v_abs (line.normal.y) },
          bounds.half_size);

      all_lines[n] = line;
      min_distance[n] = center_distance - interval_radius;
      limit = v_min (limit, center_distance + interval_radius);
    }
  limit = v_reduce_min (limit) + epsilon;
  limit = v_select (
      limit < 0.0F, -SHARPE_FAR * SHARPE_FAR,
      limit + 1.01F * sharpe_get_edge_margin (patch->cellular, patch->octave));
  for (int n = 0; n < vector_count; n++)
    sharpe_points_append (lines, min_distance[n] <= limit,
                          (SharpeVector3){ all_lines[n].normal.x,
                                           all_lines[n].normal.y,
                                           all_lines[n].distance });
}

/* The maxima over the polygons so far, in one group. */
typedef struct
{
  vfloat min_bisector_distance[SHARPE_GROUP_ROWS];
  vfloat smooth_distance[SHARPE_GROUP_ROWS];
} Edges;

/* depth is the number of nearest bisectors that the edge depends on. */
SHARPE_INLINE void
draw_polygon (const Polygons *restrict polygons, int index,
              const SharpeGroupPositions *positions, int depth, bool is_smooth,
              Edges *restrict edges)
{
  SharpeVector3 site = sharpe_points_splat (&polygons->sites, index);
  SharpeVector2 from_site[SHARPE_GROUP_ROWS];
  SharpeNearest nearest[SHARPE_GROUP_ROWS];

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      from_site[row].x = positions->row[row].x - site.x;
      from_site[row].y = positions->row[row].y - site.y;
      nearest[row] = sharpe_nearest_init ();
    }
  for (int n = polygons->first_line[index]; n < polygons->first_line[index + 1];
       n++)
    {
      SharpeVector3 entry = sharpe_points_splat (&polygons->lines, n);
      Line line = { { entry.x, entry.y }, entry.z };

      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        sharpe_sorted_insert (nearest[row].reduced_distance, depth,
                              compute_signed_distance (line, from_site[row]));
    }
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      const vfloat *distance = nearest[row].reduced_distance;

      edges->min_bisector_distance[row]
          = v_max (edges->min_bisector_distance[row], distance[0]);
      if (is_smooth)
        edges->smooth_distance[row] = v_max (
            edges->smooth_distance[row],
            sharpe_smooth_min (distance, depth, polygons->smoothing_width));
    }
}

/* Sets reduced_distance to the squared distances from site number index. */
SHARPE_INLINE void
measure_site (const Polygons *polygons, int index,
              const SharpeGroupPositions *positions,
              vfloat reduced_distance[SHARPE_GROUP_ROWS])
{
  SharpeVector3 site = sharpe_points_splat (&polygons->sites, index);

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      SharpeVector3 d = { positions->row[row].x - site.x,
                          positions->row[row].y - site.y, site.z };

      reduced_distance[row] = sharpe_dot3 (d, d);
    }
}

/* Returns whether a site may be the nearest to a sample of the group. */
SHARPE_INLINE bool
may_be_nearest (const vfloat reduced_distance[SHARPE_GROUP_ROWS],
                const vfloat min_reduced_distance[SHARPE_GROUP_ROWS])
{
  vfloat excess = reduced_distance[0] - min_reduced_distance[0];

  SHARPE_UNROLL
  for (int row = 1; row < SHARPE_GROUP_ROWS; row++)
    excess = v_min (excess, reduced_distance[row] - min_reduced_distance[row]);
  return v_any (excess < 1e-4F);
}

/* site_distance has capacity for each site's distances. */
SHARPE_INLINE void
draw_group (const SharpePatch *restrict patch,
            const Polygons *restrict polygons, int x, int y, bool is_smooth,
            bool is_grid, vfloat (*restrict site_distance)[SHARPE_GROUP_ROWS])
{
  SharpeGroupPositions positions
      = sharpe_patch_get_positions (patch, x, y, is_grid);
  int site_count = polygons->sites.count;
  vfloat min_site_distance[SHARPE_GROUP_ROWS];
  Edges edges = { 0 };
  SharpeRows rows;

  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    min_site_distance[row] = v_splat (SHARPE_FAR);
  for (int n = 0; n < site_count; n++)
    {
      vfloat distance[SHARPE_GROUP_ROWS];

      measure_site (polygons, n, &positions, distance);
      SHARPE_UNROLL
      for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
        {
          min_site_distance[row]
              = v_min (min_site_distance[row], distance[row]);
          if (is_smooth || !is_grid)
            site_distance[n][row] = distance[row];
        }
      /* On a grid, a sharp polygon costs less than the test below. */
      if (!is_smooth && is_grid)
        draw_polygon (polygons, n, &positions, 1, false, &edges);
    }
  for (int n = 0; (is_smooth || !is_grid) && n < site_count; n++)
    {
      int line_count = polygons->first_line[n + 1] - polygons->first_line[n];

      if (!may_be_nearest (site_distance[n], min_site_distance))
        continue;
      if (!is_smooth || line_count == 1)
        draw_polygon (polygons, n, &positions, 1, is_smooth, &edges);
      else if (line_count == 2)
        draw_polygon (polygons, n, &positions, 2, true, &edges);
      else
        draw_polygon (polygons, n, &positions, 4, true, &edges);
    }
  SHARPE_UNROLL
  for (int row = 0; row < SHARPE_GROUP_ROWS; row++)
    {
      /* A distance near max_edge has no radius margin, so needs no clamp. */
      rows.n[row] = is_smooth ? edges.smooth_distance[row]
                              : edges.min_bisector_distance[row];
      rows.radius_margin[row] = sharpe_patch_get_edge_radius_margin (
          patch, min_site_distance[row], edges.min_bisector_distance[row]);
    }
  sharpe_patch_store (patch, x, y, rows, is_grid);
}

SHARPE_INLINE void
draw_groups (const SharpePatch *restrict patch,
             const Polygons *restrict polygons, SharpeArea area, bool is_smooth,
             bool is_grid, SharpeArena arena)
{
  void *site_distance = SHARPE_ARENA_NEW (
      &arena, vfloat, polygons->sites.count * SHARPE_GROUP_ROWS);

  for (int y = area.top; y < area.bottom; y += SHARPE_GROUP_ROWS)
    for (int x = area.left; x < area.right; x += SHARPE_LANES)
      draw_group (patch, polygons, x, y, is_smooth, is_grid, site_distance);
}

/* points holds all within the search radius of bounds, which contain area. */
static void
draw_area (const SharpePatch *restrict patch,
           const SharpePoints *restrict points, SharpeArea area,
           const SharpeBounds *bounds, SharpeArena arena)
{
  SharpePoints sites = sharpe_points_cull (patch, points, bounds, 1, &arena);
  Polygons polygons = { .sites = sites,
                        .smoothing_width = sharpe_get_edge_margin (
                            patch->cellular, patch->octave) };
  bool is_smooth = patch->cellular.smoothness > 0.0F;
  bool is_grid = patch->batch == nullptr;

  polygons.lines = sharpe_points_allocate (
      &arena, sites.count * sharpe_round_up (points->count, SHARPE_LANES));
  polygons.first_line = SHARPE_ARENA_NEW (&arena, int, sites.count + 1);
  polygons.first_line[0] = polygons.sites.count = 0;
  for (int n = 0; n < sites.count; n++)
    {
      int index = polygons.sites.count;

      list_lines (patch, *points, *bounds, sharpe_points_splat (&sites, n),
                  &polygons.lines, arena);
      sites.x[index] = sites.x[n];
      sites.y[index] = sites.y[n];
      sites.z[index] = sites.z[n];
      polygons.first_line[index + 1] = polygons.lines.count;
      polygons.sites.count += polygons.lines.count > polygons.first_line[index];
    }
  if (is_smooth && is_grid)
    draw_groups (patch, &polygons, area, true, true, arena);
  else if (is_smooth)
    draw_groups (patch, &polygons, area, true, false, arena);
  else if (is_grid)
    draw_groups (patch, &polygons, area, false, true, arena);
  else
    draw_groups (patch, &polygons, area, false, false, arena);
}

static void
// NOLINTNEXTLINE(misc-no-recursion): each call halves the area.
subdivide_area (const SharpePatch *patch, const SharpePoints *points,
                SharpeArea area, SharpeArena arena)
{
  SharpeBounds bounds = sharpe_patch_get_bounds (patch, area);
  SharpePoints in_radius
      = sharpe_points_cull (patch, points, &bounds, 0, &arena);
  float side = 2.0F * v_max (bounds.half_size.x, bounds.half_size.y)[0];
  /* Smooth edges depend on more bisectors, so they gain from smaller areas. */
  float max_side = sharpe_area_count_vectors (area) <= 32 ? 1.1F
                   : patch->cellular.smoothness > 0.0F    ? 0.3F
                                                          : 0.6F;
  SharpeArea parts[4];
  int part_count = 1;

  /* In a small area, the lists of bisectors are short. */
  if (side > max_side)
    part_count = sharpe_area_split (area, parts);
  if (part_count == 1)
    draw_area (patch, &in_radius, area, &bounds, arena);
  else
    for (int n = 0; n < part_count; n++)
      subdivide_area (patch, &in_radius, parts[n], arena);
}

void
sharpe_draw_polygons (const SharpePatch *patch, SharpeArena arena)
{
  subdivide_area (patch, &patch->points, patch->area, arena);
}
