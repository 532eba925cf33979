/* Builds a material's expression graph, folding constants.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "graph.h"

/* Keeps cell indices exact in floats. Finer cells are smaller than a pixel. */
constexpr int MAX_PERIOD = 1 << 16;

/* The standard deviation of one octave of Perlin noise. */
constexpr double PERLIN_DEVIATION = 0.22;

static bool
is_constant (SharpeNode node)
{
  return node.operand.gain == 0.0F;
}

static SharpeDefinition *
append_definition (SharpeGraph *graph, SharpeOpcode opcode, SharpeNode a,
                   SharpeNode b)
{
  assert (graph != nullptr);
  assert (graph->definition_count < SHARPE_MAX_INSTRUCTIONS);

  SharpeDefinition *definition = &graph->definitions[graph->definition_count++];

  *definition = (SharpeDefinition){
    .instruction = { .opcode = opcode, .operands = { a.operand, b.operand } },
  };
  return definition;
}

/* Returns a result of the last definition. */
static SharpeNode
get_result (SharpeGraph *graph, int result_index, double gain)
{
  int plane = (graph->definition_count - 1) * SHARPE_MAX_RESULTS + result_index;

  return (SharpeNode){ graph, { plane, (float)gain, 0.0F } };
}

static uint32_t
derive_seed (const SharpeGraph *graph, uint32_t stream)
{
  return graph->seed * 0x85ebca77U + stream * 0x9e3779b9U;
}

void
sharpe_graph_init (SharpeGraph *graph, double width, double height,
                   uint32_t seed)
{
  graph->extent[0] = width;
  graph->extent[1] = height;
  graph->seed = seed;
  graph->definition_count = 0;
  append_definition (graph, SHARPE_OP_ZERO, NODE (0), NODE (0));
  append_definition (graph, SHARPE_OP_POSITION, NODE (0), NODE (0));
  graph->position
      = (SharpeNodePair){ get_result (graph, 0, 1), get_result (graph, 1, 1) };
}

int
sharpe_graph_count_cells (const SharpeGraph *graph, int axis, double frequency)
{
  return (int)fmin (fmax (round (graph->extent[axis] * frequency), 2),
                    MAX_PERIOD);
}

SharpeNodePair
sharpe_graph_shift_position (SharpeGraph *graph, SharpeNodePair shift)
{
  return (SharpeNodePair){
    ADD (graph->position.x, MUL (shift.x, 1 / graph->extent[0])),
    ADD (graph->position.y, MUL (shift.y, 1 / graph->extent[1])),
  };
}

SharpeNode
sharpe_scale_node (SharpeNode node, double gain, double bias)
{
  node.operand.gain = (float)(node.operand.gain * gain);
  node.operand.bias = (float)(node.operand.bias * gain + bias);
  if (is_constant (node))
    node.operand.plane = 0;
  return node;
}

SharpeNode
sharpe_apply_opcode (SharpeOpcode opcode, SharpeNode a, SharpeNode b)
{
  SharpeGraph *graph = a.graph != nullptr ? a.graph : b.graph;

  append_definition (graph, opcode, a, b);
  return get_result (graph, 0, 1);
}

/* Returns gain * node + bias, in the graph of node or else of other. */
static SharpeNode
fold_constant (SharpeNode node, SharpeNode other, double gain, double bias)
{
  if (node.graph == nullptr)
    node.graph = other.graph;
  return sharpe_scale_node (node, gain, bias);
}

SharpeNode
sharpe_add_nodes (SharpeNode a, SharpeNode b)
{
  if (is_constant (a))
    return fold_constant (b, a, 1, a.operand.bias);
  if (is_constant (b))
    return fold_constant (a, b, 1, b.operand.bias);
  return sharpe_apply_opcode (SHARPE_OP_ADD, a, b);
}

SharpeNode
sharpe_multiply_nodes (SharpeNode a, SharpeNode b)
{
  if (is_constant (a))
    return fold_constant (b, a, a.operand.bias, 0);
  if (is_constant (b))
    return fold_constant (a, b, b.operand.bias, 0);
  return sharpe_apply_opcode (SHARPE_OP_MULTIPLY, a, b);
}

SharpeNode
sharpe_mix_nodes (SharpeNode a, SharpeNode b, SharpeNode weight)
{
  if (is_constant (weight))
    return SUM ({ 1.0 - weight.operand.bias, a }, { weight.operand.bias, b });
  if (is_constant (a) && is_constant (b))
    return MAD (weight, b.operand.bias - a.operand.bias, a.operand.bias);
  append_definition (weight.graph, SHARPE_OP_MIX, a, b)->instruction.operands[2]
      = weight.operand;
  return get_result (weight.graph, 0, 1);
}

SharpeNode
sharpe_sum_terms (const SharpeTerm *terms, size_t term_count)
{
  SharpeNode sum = {};

  for (size_t n = 0; n < term_count; n++)
    sum = ADD (sum, MUL (terms[n].node, terms[n].weight));
  return sum;
}

SharpeNode
sharpe_smoothstep_node (SharpeNode node, double from, double to)
{
  assert (from != to);
  return sharpe_apply_opcode (SHARPE_OP_SMOOTHSTEP,
                              MAD (node, 1 / (to - from), -from / (to - from)),
                              NODE (0));
}

SharpeNode
sharpe_hash_node (SharpeNode node, uint32_t stream)
{
  append_definition (node.graph, SHARPE_OP_HASH, node, NODE (0))
      ->instruction.key = derive_seed (node.graph, stream);
  return get_result (node.graph, 0, 1);
}

SharpeNode
sharpe_blur_node (SharpeNode node, double radius, double x, double y)
{
  SharpeDefinition *definition
      = append_definition (node.graph, SHARPE_OP_BLUR, node, NODE (0));

  definition->blur_radius = (float)radius;
  definition->instruction.offset[0] = x / node.graph->extent[0];
  definition->instruction.offset[1] = y / node.graph->extent[1];

  /* The texture is of the unscaled plane, so that blurs share their source. */
  return MAD (get_result (node.graph, 0, 1), node.operand.gain,
              node.operand.bias);
}

SharpeNode
sharpe_shade_node (SharpeNode heights, const SharpeReliefParams *params)
{
  append_definition (heights.graph, SHARPE_OP_SHADE, heights, NODE (0))->relief
      = *params;
  return get_result (heights.graph, 0, 1);
}

static float
get_or_default (float value, float default_value)
{
  return value != 0.0F ? value : default_value;
}

static double
get_frequency (SharpePatternParams params, int axis)
{
  return params.frequency
         / (axis == 0 ? get_or_default (params.stretch, 1) : 1);
}

static SharpeDefinition *
append_pattern (SharpeGraph *graph, SharpeOpcode opcode, SharpeBasis basis,
                SharpePatternParams params)
{
  SharpeNodePair position
      = opcode == SHARPE_OP_RENDER
            ? (SharpeNodePair){}
            : sharpe_graph_shift_position (graph, params.shift);
  SharpeDefinition *definition
      = append_definition (graph, opcode, position.x, position.y);

  for (int axis = 0; axis < 2; axis++)
    definition->period[axis]
        = sharpe_graph_count_cells (graph, axis, get_frequency (params, axis));
  definition->distribution = (SharpeDistributionParams){
    .basis = basis,
    .octaves = get_or_default ((float)params.octaves, 1),
    .lacunarity = 2,
    .persistence = get_or_default (params.persistence, 0.5F),
    .jitter = get_or_default (params.jitter, 1),
    .smoothness = params.smoothness,
  };
  definition->instruction.key = derive_seed (
      graph, (uint32_t)(params.frequency * 4096) + params.stream);
  return definition;
}

/* Returns the size, in units, of a cell of definition along axis. */
static double
get_cell_size (const SharpeGraph *graph, const SharpeDefinition *definition,
               int axis)
{
  return graph->extent[axis] / definition->period[axis];
}

SharpeNode
sharpe_add_noise (SharpeGraph *graph, SharpePatternParams params)
{
  /* By the graph, not by value, so that an amplitude of 0 keeps the pattern. */
  bool is_shifted
      = params.shift.x.graph != nullptr || params.shift.y.graph != nullptr;
  double persistence = get_or_default (params.persistence, 0.5F);
  double cell_count = fmin (graph->extent[0] * get_frequency (params, 0),
                            graph->extent[1] * get_frequency (params, 1));
  double variance = 1;

  for (int n = 1; n < params.octaves; n++)
    variance += pow (persistence, 2 * n);

  double gain = 1 / (PERLIN_DEVIATION * sqrt (variance));

  /* A period has at least 2 cells, which would squash the coarsest octaves. */
  for (; params.octaves > 1 && cell_count < M_SQRT2; params.octaves--)
    {
      params.frequency *= 2;
      cell_count *= 2;
      gain *= persistence;
    }
  append_pattern (graph, is_shifted ? SHARPE_OP_PERLIN : SHARPE_OP_RENDER,
                  SHARPE_BASIS_PERLIN, params)
      ->fades_octaves = true;
  return get_result (graph, 0, gain);
}

SharpeNode
sharpe_add_worley (SharpeGraph *graph, SharpeFeature feature,
                   SharpePatternParams params)
{
  assert (is_constant (params.shift.x) && is_constant (params.shift.y));
  append_pattern (graph, SHARPE_OP_RENDER, SHARPE_BASIS_CELLULAR, params)
      ->distribution.feature = feature;
  return get_result (graph, 0, 1);
}

SharpeCellNodes
sharpe_add_voronoi (SharpeGraph *graph, SharpePatternParams params)
{
  const SharpeDefinition *definition
      = append_pattern (graph, SHARPE_OP_CELLS, SHARPE_BASIS_CELLULAR, params);
  double width = get_cell_size (graph, definition, 0);
  double height = get_cell_size (graph, definition, 1);

  return (SharpeCellNodes){
    .edge = get_result (graph, 0, height),
    .value = get_result (graph, 1, 1),
    .offset = { get_result (graph, 2, -width), get_result (graph, 3, -height) },
  };
}

SharpeScatterNodes
sharpe_add_scatter (SharpeGraph *graph, SharpePatternParams params)
{
  /* Each layer is an octave of the same frequency. */
  params.octaves = params.layers;

  SharpeDefinition *definition
      = append_pattern (graph, SHARPE_OP_SCATTER, SHARPE_BASIS_PERLIN, params);

  definition->distribution.lacunarity = 1;
  definition->instruction.scatter = params.shape;

  /* The layers hide the lattice, so one cell per period is enough. */
  for (int axis = 0; axis < 2; axis++)
    if (graph->extent[axis] * get_frequency (params, axis) < M_SQRT2)
      definition->period[axis] = 1;
  return (SharpeScatterNodes){
    .height = get_result (
        graph, 0,
        fmin (1 / params.frequency, fmin (graph->extent[0], graph->extent[1]))),
    .value = get_result (graph, 1, 1),
    .profile = get_result (graph, 2, 1),
  };
}
