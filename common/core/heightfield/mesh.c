/* Adaptive triangulation by greedy insertion.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Garland and Heckbert (1995) insert the sample with the greatest error, one at
 * a time. Here each round inserts the worst sample of every triangle whose
 * error is near the greatest, and then scans the changed triangles in parallel.
 */

#include "mesh.h"

#include <math.h>
#include <stdlib.h>

/* A round splits the triangles with over this fraction of the greatest error.
 */
static constexpr float ERROR_RATIO = 0.6F;

/* Far above the rounding error of an exact fit. */
static constexpr double MIN_ERROR = 1e-4;

static constexpr float UNSCANNED = -1.0F;
static constexpr int32_t NO_EDGE = -1;
static constexpr int TASK_COUNT = 64;
static constexpr int PREFETCH_ROW_COUNT = 12;

/* The sample of a triangle that is farthest from it. */
typedef struct
{
  float error; /* or UNSCANNED */
  SharpeMeshVertex sample;
} Candidate;

/* Half-edge 3 * t + n of triangle t starts at vertex mesh.indices[3 * t + n].
 */
typedef struct
{
  SharpeHeightGrid grid;
  SharpeMesh mesh;
  int32_t *twins; /* of each half-edge; NO_EDGE on the border */
  Candidate *candidates;
  int32_t *stack;   /* the triangles that restore_delaunay has yet to test */
  int32_t capacity; /* of every array, in triangles */
  float task_errors[TASK_COUNT];
} Triangulation;

/* Returns twice the area of a triangle; positive if it is counterclockwise. */
static int64_t
compute_orientation (SharpeMeshVertex a, SharpeMeshVertex b, SharpeMeshVertex c)
{
  return (int64_t)(b.y - a.y) * (c.x - a.x)
         - (int64_t)(b.x - a.x) * (c.y - a.y);
}

static int64_t
compute_squared_distance (SharpeMeshVertex a, SharpeMeshVertex b)
{
  return (int64_t)(a.x - b.x) * (a.x - b.x)
         + (int64_t)(a.y - b.y) * (a.y - b.y);
}

/* Also true if c is on the segment from a to b, and point is beyond it. */
static bool
is_in_circumcircle (SharpeMeshVertex a, SharpeMeshVertex b, SharpeMeshVertex c,
                    SharpeMeshVertex point)
{
  return compute_squared_distance (a, point) * compute_orientation (point, b, c)
             + compute_squared_distance (b, point)
                   * compute_orientation (point, c, a)
             + compute_squared_distance (c, point)
                   * compute_orientation (point, a, b)
         > 0;
}

static SharpeMeshVertex
get_origin (const Triangulation *self, int32_t edge)
{
  return self->mesh.vertices[self->mesh.indices[edge]];
}

static int32_t
get_next_edge (int32_t edge)
{
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static int
get_height (SharpeHeightGrid grid, SharpeMeshVertex sample)
{
  return grid.heights[(size_t)sample.y * grid.width + sample.x];
}

static inline int
get_min3 (int a, int b, int c)
{
  int min = a < b ? a : b;

  return c < min ? c : min;
}

/* Narrows [*left, *right] to the part of row y that is not to the right of the
 * edge from a to b. */
static inline void
clip_span (SharpeMeshVertex a, SharpeMeshVertex b, int y, int *left, int *right)
{
  if (a.y == b.y)
    return;

  /* Within the triangle's rows, the quotient is far too coarse to round across
   * an integer. */
  double x = a.x + (double)(b.x - a.x) * (y - a.y) / (b.y - a.y);

  if (b.y > a.y && x > *left)
    *left = (int)x + ((int)x < x);
  else if (b.y < a.y && x < *right)
    *right = (int)x;
}

/* Requests the samples [left, right] of row y from memory. */
static inline void
prefetch_span (SharpeHeightGrid grid, int y, int left, int right)
{
  constexpr int samples_per_line = SHARPE_ALIGNMENT / sizeof *grid.heights;
  const uint16_t *row = grid.heights + (size_t)y * grid.width;

  for (int x = left; x < right; x += samples_per_line)
    __builtin_prefetch (row + x);
  __builtin_prefetch (row + right);
}

static Candidate
scan_triangle (const Triangulation *self, int32_t triangle)
{
  SharpeHeightGrid grid = self->grid;
  SharpeMeshVertex a = get_origin (self, 3 * triangle);
  SharpeMeshVertex b = get_origin (self, 3 * triangle + 1);
  SharpeMeshVertex c = get_origin (self, 3 * triangle + 2);
  double area = (double)compute_orientation (a, b, c);
  double origin = get_height (grid, a);
  double b_delta = get_height (grid, b) - origin;
  double c_delta = get_height (grid, c) - origin;
  double x_slope = (c_delta * (b.y - a.y) - b_delta * (c.y - a.y)) / area;
  double y_slope = (b_delta * (c.x - a.x) - c_delta * (b.x - a.x)) / area;
  int top = get_min3 (a.y, b.y, c.y);
  int bottom = -get_min3 (-a.y, -b.y, -c.y);
  int min_x = get_min3 (a.x, b.x, c.x);
  int max_x = -get_min3 (-a.x, -b.x, -c.x);
  double max_error = 0;
  SharpeMeshVertex worst = a;

  assert (area > 0);

  /* Each row is in another page, so the CPU does not prefetch it by itself. */
  for (int y = top; y <= bottom && y < top + PREFETCH_ROW_COUNT; y++)
    prefetch_span (grid, y, min_x, max_x);
  for (int y = top; y <= bottom; y++)
    {
      const uint16_t *row = grid.heights + (size_t)y * grid.width;
      double row_origin = origin + y_slope * (y - a.y) - x_slope * a.x;
      int left = 0;
      int right = grid.width - 1;

      clip_span (a, b, y, &left, &right);
      clip_span (b, c, y, &left, &right);
      clip_span (c, a, y, &left, &right);
      if (y + PREFETCH_ROW_COUNT <= bottom)
        prefetch_span (grid, y + PREFETCH_ROW_COUNT, min_x, max_x);
      for (int x = left; x <= right; x++)
        {
          double error = fabs (row[x] - (row_origin + x_slope * x));

          if (error > max_error)
            {
              max_error = error;
              worst = (SharpeMeshVertex){ x, y };
            }
        }
    }
  return (Candidate){ max_error, worst };
}

static void
scan_triangles (int index, SharpeArena, void *data)
{
  Triangulation *self = data;
  int64_t count = self->mesh.triangle_count;
  int32_t end = count * (index + 1) / TASK_COUNT;
  float max_error = 0;

  for (int32_t triangle = count * index / TASK_COUNT; triangle < end;
       triangle++)
    {
      Candidate *candidate = &self->candidates[triangle];

      if (candidate->error == UNSCANNED)
        *candidate = scan_triangle (self, triangle);
      max_error = candidate->error > max_error ? candidate->error : max_error;
    }
  self->task_errors[index] = max_error;
}

static void
link_edges (Triangulation *self, int32_t edge, int32_t twin)
{
  self->twins[edge] = twin;
  if (twin != NO_EDGE)
    self->twins[twin] = edge;
}

/* Sets the corners of triangle, and the twin of its edge from a to b. */
static void
set_triangle (Triangulation *self, int32_t triangle, int32_t a, int32_t b,
              int32_t c, int32_t twin)
{
  int32_t *indices = self->mesh.indices + 3 * triangle;

  indices[0] = a;
  indices[1] = b;
  indices[2] = c;
  link_edges (self, 3 * triangle, twin);
  self->candidates[triangle].error = UNSCANNED;
}

/* Flips edges until the Delaunay condition holds around the newest vertex. That
 * is the last corner of the stack_size triangles on the stack.
 *
 *        p                p
 *       / \              /|\
 *      a---b     ->     a | b
 *       \ /              \|/
 *        q                q
 */
static void
restore_delaunay (Triangulation *self, int32_t stack_size)
{
  const int32_t *indices = self->mesh.indices;
  const SharpeMeshVertex *vertices = self->mesh.vertices;

  while (stack_size > 0)
    {
      int32_t triangle = self->stack[--stack_size];
      int32_t edge = 3 * triangle;
      int32_t twin = self->twins[edge];

      if (twin == NO_EDGE)
        continue;

      int32_t a_to_q = get_next_edge (twin);
      int32_t q_to_b = get_next_edge (a_to_q);
      int32_t a = indices[edge];
      int32_t b = indices[edge + 1];
      int32_t p = indices[edge + 2];
      int32_t q = indices[q_to_b];

      if (!is_in_circumcircle (vertices[a], vertices[b], vertices[p],
                               vertices[q]))
        continue;

      int32_t neighbor = twin / 3;
      int32_t b_to_q = self->twins[q_to_b];

      set_triangle (self, triangle, a, q, p, self->twins[a_to_q]);
      set_triangle (self, neighbor, q, b, p, b_to_q);
      link_edges (self, 3 * neighbor + 1, self->twins[edge + 1]);
      link_edges (self, 3 * neighbor + 2, edge + 1);
      self->stack[stack_size++] = triangle;
      self->stack[stack_size++] = neighbor;
    }
}

/* Replaces triangle with a fan around its candidate. A candidate on an edge
 * makes a triangle without area, which is left out on the border and otherwise
 * flipped away. */
static void
split_triangle (Triangulation *self, int32_t triangle)
{
  SharpeMesh *mesh = &self->mesh;
  SharpeMeshVertex sample = self->candidates[triangle].sample;
  int32_t corners[3];
  int32_t twins[3];
  int32_t fan[3];
  int32_t count = 0;

  mesh->vertices[mesh->vertex_count] = sample;
  for (int n = 0; n < 3; n++)
    {
      corners[n] = mesh->indices[3 * triangle + n];
      twins[n] = self->twins[3 * triangle + n];
    }
  for (int n = 0; n < 3; n++)
    {
      int32_t next = corners[(n + 1) % 3];

      fan[n] = -1;
      if (twins[n] == NO_EDGE
          && compute_orientation (mesh->vertices[corners[n]],
                                  mesh->vertices[next], sample)
                 == 0)
        continue;
      fan[n] = count == 0 ? triangle : mesh->triangle_count++;
      set_triangle (self, fan[n], corners[n], next, mesh->vertex_count,
                    twins[n]);
      self->twins[3 * fan[n] + 1] = self->twins[3 * fan[n] + 2] = NO_EDGE;
      self->stack[count++] = fan[n];
    }
  for (int n = 0; n < 3; n++)
    if (fan[n] >= 0 && fan[(n + 1) % 3] >= 0)
      link_edges (self, 3 * fan[n] + 1, 3 * fan[(n + 1) % 3] + 2);
  mesh->vertex_count++;
  restore_delaunay (self, count);
}

/* Returns array at the new size; or, setting *has_failed, as it was. */
static void *
resize_array (void *array, size_t size, bool *has_failed)
{
  void *resized = realloc (array, size);

  *has_failed |= resized == nullptr;
  return resized != nullptr ? resized : array;
}

/* Ensures capacity for one more vertex and its two triangles. */
static SharpeMeshStatus
reserve_triangles (Triangulation *self)
{
  SharpeMesh *mesh = &self->mesh;
  size_t count = self->capacity == 0 ? 4096 : 2 * self->capacity;
  bool has_failed = false;

  if (mesh->triangle_count + 2 <= self->capacity)
    return SHARPE_MESH_OK;
  if (count > SHARPE_MESH_MAX_TRIANGLES)
    return SHARPE_MESH_TOO_MANY_TRIANGLES;
  mesh->vertices = resize_array (
      mesh->vertices, (count + 2) * sizeof (SharpeMeshVertex), &has_failed);
  mesh->indices
      = resize_array (mesh->indices, 3 * count * sizeof (int32_t), &has_failed);
  self->twins
      = resize_array (self->twins, 3 * count * sizeof (int32_t), &has_failed);
  self->candidates = resize_array (self->candidates, count * sizeof (Candidate),
                                   &has_failed);
  self->stack
      = resize_array (self->stack, count * sizeof (int32_t), &has_failed);
  self->capacity = count;
  return has_failed ? SHARPE_MESH_OUT_OF_MEMORY : SHARPE_MESH_OK;
}

static void
add_first_triangles (Triangulation *self)
{
  for (int n = 0; n < 4; n++)
    self->mesh.vertices[n]
        = (SharpeMeshVertex){ n % 2 * (self->grid.width - 1),
                              n / 2 * (self->grid.height - 1) };
  for (int edge = 0; edge < 6; edge++)
    self->twins[edge] = NO_EDGE;
  set_triangle (self, 0, 2, 1, 0, NO_EDGE);
  set_triangle (self, 1, 1, 2, 3, 0);
  self->mesh.vertex_count = 4;
  self->mesh.triangle_count = 2;
}

static SharpeMeshStatus
refine_mesh (Triangulation *self, float max_error,
             const SharpeExecutor *executor)
{
  while (true)
    {
      int32_t count = self->mesh.triangle_count;
      float error = 0;

      executor->parallel_for (TASK_COUNT, scan_triangles, self);
      for (int n = 0; n < TASK_COUNT; n++)
        error = fmaxf (error, self->task_errors[n]);
      if (error <= max_error)
        return SHARPE_MESH_OK;

      float threshold = fmaxf (ERROR_RATIO * error, max_error);

      for (int32_t triangle = 0; triangle < count; triangle++)
        if (self->candidates[triangle].error > threshold)
          {
            SharpeMeshStatus status = reserve_triangles (self);

            if (status != SHARPE_MESH_OK)
              return status;
            split_triangle (self, triangle);
          }
    }
}

SharpeMeshStatus
sharpe_triangulate (SharpeHeightGrid grid, double max_error,
                    const SharpeExecutor *executor, SharpeMesh *mesh)
{
  assert (grid.width >= 2 && grid.width <= SHARPE_MESH_MAX_SIDE);
  assert (grid.height >= 2 && grid.height <= SHARPE_MESH_MAX_SIDE);

  Triangulation self = { .grid = grid };
  SharpeMeshStatus status = reserve_triangles (&self);

  if (status == SHARPE_MESH_OK)
    {
      add_first_triangles (&self);
      status = refine_mesh (
          &self, fmin (fmax (max_error, MIN_ERROR), UINT16_MAX), executor);
    }
  free (self.twins);
  free (self.candidates);
  free (self.stack);
  if (status != SHARPE_MESH_OK)
    sharpe_mesh_free (&self.mesh);
  *mesh = self.mesh;
  return status;
}

void
sharpe_mesh_free (SharpeMesh *mesh)
{
  free (mesh->vertices);
  free (mesh->indices);
  *mesh = (SharpeMesh){};
}
