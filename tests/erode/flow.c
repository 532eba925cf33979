/* Flow routing and resampling, against brute force on random planes.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

#include "core/heightfield/flow.h"
#include "core/image/pyramid.h"
#include "executor.h"

static SharpeEdgePolicy
generate_edges (void)
{
  SharpeEdge y = random_int (SHARPE_EDGE_CLAMP, SHARPE_EDGE_POLE);

  return (SharpeEdgePolicy){
    y == SHARPE_EDGE_POLE ? SHARPE_EDGE_WRAP
                          : random_int (SHARPE_EDGE_CLAMP, SHARPE_EDGE_WRAP),
    y
  };
}

/* Returns heights in [0, 1]. A small level_count gives many flats. */
static SharpePlane
generate_plane (int width, int height, int apron, int level_count)
{
  SharpePlane plane = sharpe_plane_allocate (width, height, apron);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      sharpe_plane_get_row (plane, y)[x]
          = (float)random_int (0, level_count) / level_count;
  return plane;
}

/* Returns the least level from which each cell's water reaches the sea, an open
 * edge or the lowest cell, by relaxation to a fixed point. */
static float *
fill_by_relaxation (const SharpeFlow *flow, SharpePlane heights,
                    float sea_level)
{
  float *levels = g_new (float, flow->cell_count);
  bool changed = true;

  for (int cell = 0; cell < flow->cell_count; cell++)
    levels[cell] = cell == flow->order[0] ? flow->filled[cell] : INFINITY;
  while (changed)
    {
      changed = false;
      for (int cell = 0; cell < flow->cell_count; cell++)
        {
          int x = cell % flow->width;
          int y = cell / flow->width;
          float height = sharpe_plane_get_row (heights, y)[x];
          bool is_outlet = height <= sea_level
                           || (flow->edges.x < SHARPE_EDGE_WRAP
                               && (x == 0 || x == flow->width - 1))
                           || (flow->edges.y < SHARPE_EDGE_WRAP
                               && (y == 0 || y == flow->height - 1));
          float level = is_outlet ? height : levels[cell];

          for (int n = 0; n < SHARPE_NEIGHBOR_COUNT; n++)
            level = MIN (
                level,
                MAX (height, levels[sharpe_flow_get_neighbor (flow, x, y, n)]));
          changed |= level < levels[cell];
          levels[cell] = level;
        }
    }
  return levels;
}

static void
assert_valid_network (const SharpeFlow *flow)
{
  g_autofree bool *is_ordered = g_new0 (bool, flow->cell_count);
  g_autofree float *counts = g_new (float, flow->cell_count);
  float drained_count = 0;

  for (int n = 0; n < flow->cell_count; n++)
    {
      int cell = flow->order[n];
      int receiver = flow->receivers[cell];
      bool is_adjacent = receiver == cell;

      g_assert_false (is_ordered[cell]);
      is_ordered[cell] = true;
      g_assert_true (is_ordered[receiver]);
      g_assert_cmpfloat (flow->filled[receiver], <=, flow->filled[cell]);
      for (int direction = 0; direction < SHARPE_NEIGHBOR_COUNT; direction++)
        is_adjacent |= sharpe_flow_get_neighbor (flow, cell % flow->width,
                                                 cell / flow->width, direction)
                       == receiver;
      g_assert_true (is_adjacent);
      counts[cell] = 1;
    }
  sharpe_flow_accumulate (flow, counts);
  for (int cell = 0; cell < flow->cell_count; cell++)
    drained_count += flow->receivers[cell] == cell ? counts[cell] : 0;
  g_assert_cmpfloat (drained_count, ==, flow->cell_count);
}

static void
test_routing (void)
{
  for (int n = 0; n < get_case_count (300); n++)
    {
      SharpeEdgePolicy edges = generate_edges ();
      int width = random_int (1, 12) * (edges.y == SHARPE_EDGE_POLE ? 2 : 1);
      SharpePlane heights = generate_plane (width, random_int (1, 20), 0,
                                            1 << random_int (0, 20));
      float sea_level = n % 2 ? -INFINITY : random_double (-0.1, 0.3);
      SharpeFlow flow = sharpe_flow_allocate (width, heights.height, edges);

      sharpe_flow_route (&flow, heights, sea_level);
      assert_valid_network (&flow);

      g_autofree float *expected
          = fill_by_relaxation (&flow, heights, sea_level);

      for (int cell = 0; cell < flow.cell_count; cell++)
        g_assert_cmpfloat_with_epsilon (flow.filled[cell], expected[cell],
                                        0x1.1p-16);
      sharpe_flow_free (&flow);
      sharpe_plane_free (&heights);
    }
}

static void
test_sphere_area (void)
{
  SharpePlane heights = generate_plane (128, 64, 0, 1000);
  SharpeFlow flow = sharpe_flow_allocate (
      128, 64, (SharpeEdgePolicy){ SHARPE_EDGE_WRAP, SHARPE_EDGE_POLE });
  g_autofree float *areas = g_new (float, flow.cell_count);

  sharpe_flow_route (&flow, heights, -INFINITY);
  sharpe_flow_compute_area (&flow, areas);
  g_assert_cmpfloat_with_epsilon (areas[flow.order[0]], 128 * 128 / G_PI, 1);
  sharpe_flow_free (&flow);
  sharpe_plane_free (&heights);
}

/* At equal sizes, the B-spline is the stencil (1 4 1) / 6 over the apron. */
static void
test_resampling_edges (void)
{
  for (int n = 0; n < get_case_count (200); n++)
    {
      SharpeEdgePolicy edges = generate_edges ();
      SharpePlane source
          = generate_plane (random_int (1, 20), random_int (1, 20), 1, 1000);
      SharpePlane actual
          = sharpe_plane_allocate (source.width, source.height, 0);

      g_assert_true (sharpe_plane_resample (
          source, actual, SHARPE_FILTER_SPLINE, edges, &serial_executor));
      sharpe_plane_fill_apron (source, edges);
      for (int cell = 0; cell < source.width * source.height; cell++)
        {
          int x = cell % source.width;
          int y = cell / source.width;
          float expected = 16 * sharpe_plane_get_row (source, y)[x];

          for (int d = 0; d < SHARPE_NEIGHBOR_COUNT; d++)
            expected
                += (d % 2 ? 1 : 4)
                   * sharpe_plane_get_row (
                       source,
                       y + SHARPE_NEIGHBOR_DY[d])[x + SHARPE_NEIGHBOR_DX[d]];
          g_assert_cmpfloat_with_epsilon (sharpe_plane_get_row (actual, y)[x],
                                          expected / 36, 1e-5);
        }
      sharpe_plane_free (&source);
      sharpe_plane_free (&actual);
    }
}

static float
evaluate_ramp (SharpePlane plane, int x, int y)
{
  return (x + 0.5F) / plane.width - 2 * (y + 0.5F) / plane.height;
}

static void
test_resampling_ramp (void)
{
  for (int n = 0; n < get_case_count (100); n++)
    {
      SharpePlane source
          = sharpe_plane_allocate (random_int (20, 90), random_int (20, 90), 0);
      SharpePlane actual
          = sharpe_plane_allocate (random_int (5, 200), random_int (5, 200), 0);

      for (int y = 0; y < source.height; y++)
        for (int x = 0; x < source.width; x++)
          sharpe_plane_get_row (source, y)[x] = evaluate_ramp (source, x, y);
      g_assert_true (
          sharpe_plane_resample (source, actual, n % 3,
                                 (SharpeEdgePolicy){ SHARPE_EDGE_EXTRAPOLATE,
                                                     SHARPE_EDGE_EXTRAPOLATE },
                                 &serial_executor));
      for (int y = 0; y < actual.height; y++)
        for (int x = 0; x < actual.width; x++)
          g_assert_cmpfloat_with_epsilon (sharpe_plane_get_row (actual, y)[x],
                                          evaluate_ramp (actual, x, y), 0.015);
      sharpe_plane_free (&source);
      sharpe_plane_free (&actual);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/flow/routing", test_routing);
  add_test ("/flow/sphere-area", test_sphere_area);
  add_test ("/resampling/edges", test_resampling_edges);
  add_test ("/resampling/ramp", test_resampling_ramp);
  return run_tests ();
}
