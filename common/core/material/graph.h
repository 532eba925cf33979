/* The expression graph in which a material is declared.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A node is a periodic scalar function of the position. Lengths and heights are
 * in a unit of the preset's choice, about the size of a cobble. Frequencies are
 * in cells per unit. */

#pragma once

#include "program.h"

typedef struct SharpeGraph SharpeGraph;

/* A zeroed node is the constant 0. Scaling or offsetting a node adds no
 * instruction. */
typedef struct
{
  SharpeGraph *graph; /* may be nullptr for a constant */
  SharpeOperand operand;
} SharpeNode;

typedef struct
{
  SharpeNode x;
  SharpeNode y;
} SharpeNodePair;

/* The members of SharpeMapParams that maps of heights need. */
typedef struct
{
  SharpeMap map;
  float depth; /* in periods along x */
  SharpeNormalFormat normal_format;
  float light_angle;
  float light_elevation;
} SharpeReliefParams;

/* An instruction, with the arguments from which its plan or texture is made. */
typedef struct
{
  SharpeInstruction instruction;
  SharpeDistributionParams distribution;
  SharpeReliefParams relief;
  int period[2];      /* of the first octave, in cells */
  bool fades_octaves; /* where they are too fine for the sample grid */
  float blur_radius;  /* in units */
} SharpeDefinition;

struct SharpeGraph
{
  double extent[2]; /* of one period, in units */
  uint32_t seed;
  SharpeNodePair position; /* in periods */
  int definition_count;
  SharpeDefinition definitions[SHARPE_MAX_INSTRUCTIONS];
};

void sharpe_graph_init (SharpeGraph *graph, double width, double height,
                        uint32_t seed);

/* Returns how many cells of the given frequency fit a period along axis. */
int sharpe_graph_count_cells (const SharpeGraph *graph, int axis,
                              double frequency);

/* Returns the position plus shift, which is in units, in periods. */
SharpeNodePair sharpe_graph_shift_position (SharpeGraph *graph,
                                            SharpeNodePair shift);

/* Arithmetic */

static inline SharpeNode
sharpe_make_constant (double value)
{
  return (SharpeNode){ .operand.bias = (float)value };
}

static inline SharpeNode
sharpe_pass_node (SharpeNode node)
{
  return node;
}

#define NODE(x)                                                                \
  _Generic ((x),                                                               \
      SharpeNode: sharpe_pass_node,                                            \
      default: sharpe_make_constant) (x)

/* Returns gain * node + bias. */
SharpeNode sharpe_scale_node (SharpeNode node, double gain, double bias);
SharpeNode sharpe_add_nodes (SharpeNode a, SharpeNode b);
SharpeNode sharpe_multiply_nodes (SharpeNode a, SharpeNode b);
SharpeNode sharpe_mix_nodes (SharpeNode a, SharpeNode b, SharpeNode weight);

/* a or b must belong to a graph. */
SharpeNode sharpe_apply_opcode (SharpeOpcode opcode, SharpeNode a,
                                SharpeNode b);

/* Operators, as in a shading language. An argument that passes through NODE
 * may be a number. */
#define ADD(a, b) sharpe_add_nodes (NODE (a), NODE (b))
#define SUB(a, b) sharpe_add_nodes (NODE (a), sharpe_scale_node (b, -1, 0))
#define MUL(a, b) sharpe_multiply_nodes (NODE (a), NODE (b))
#define MAD(a, gain, bias) sharpe_scale_node (a, gain, bias)
#define MIX(a, b, weight) sharpe_mix_nodes (NODE (a), NODE (b), NODE (weight))
#define DIV(a, b) sharpe_apply_opcode (SHARPE_OP_DIVIDE, NODE (a), NODE (b))
#define FMIN(a, b) sharpe_apply_opcode (SHARPE_OP_MIN, NODE (a), NODE (b))
#define FMAX(a, b) sharpe_apply_opcode (SHARPE_OP_MAX, NODE (a), NODE (b))
#define FABS(a) sharpe_apply_opcode (SHARPE_OP_ABS, a, NODE (0))
#define SQRT(a) sharpe_apply_opcode (SHARPE_OP_SQRT, a, NODE (0))
#define FLOOR(a) sharpe_apply_opcode (SHARPE_OP_FLOOR, a, NODE (0))
#define FRACT(a) sharpe_apply_opcode (SHARPE_OP_FRACT, a, NODE (0))
#define SATURATE(a) sharpe_apply_opcode (SHARPE_OP_SATURATE, a, NODE (0))
#define SMOOTHSTEP(a, from, to) sharpe_smoothstep_node (a, from, to)
#define HASH(a, stream) sharpe_hash_node (a, stream)

/* The sum of weight * node over arguments of the form { weight, node }. */
#define SUM(...)                                                               \
  sharpe_sum_terms ((SharpeTerm[]){ __VA_ARGS__ },                             \
                    sizeof ((SharpeTerm[]){ __VA_ARGS__ })                     \
                        / sizeof (SharpeTerm))

typedef struct
{
  double weight;
  SharpeNode node;
} SharpeTerm;

SharpeNode sharpe_sum_terms (const SharpeTerm *terms, size_t term_count);

/* Returns a cubic step that is 0 where node is from and 1 where it is to. */
SharpeNode sharpe_smoothstep_node (SharpeNode node, double from, double to);

/* Returns a random number in [0, 1] for each distinct value of node. Each
 * stream gives independent numbers. */
SharpeNode sharpe_hash_node (SharpeNode node, uint32_t stream);

/* Returns node at the position plus (x, y), blurred by radius. It is
 * interpolated linearly from a coarse grid, so it suits masks, not slopes. */
SharpeNode sharpe_blur_node (SharpeNode node, double radius, double x,
                             double y);

/* Returns the one-channel map that params describe of heights, which is in
 * [0, 1]. */
SharpeNode sharpe_shade_node (SharpeNode heights,
                              const SharpeReliefParams *params);

/* Patterns. Two are independent unless their frequency and stream are equal.
 * The order of the calls, which C leaves open within an expression, has no
 * effect. */

typedef struct
{
  float frequency; /* along y */
  float stretch;   /* the width of a cell over its height; 0 means 1 */
  SharpeNodePair shift;
  uint32_t stream;

  int octaves;       /* Perlin noise; 0 means 1 */
  float persistence; /* 0 means 0.5 */

  float jitter;     /* cells; 0 means 1 */
  float smoothness; /* the rounding of their corners, in [0, 1] */

  int layers; /* scattered shapes; 0 means 1 */
  SharpeScatterParams shape;
} SharpePatternParams;

typedef struct
{
  SharpeNode edge;       /* the distance to the cell's border */
  SharpeNode value;      /* the cell's random number in [0, 1] */
  SharpeNodePair offset; /* from the cell's center */
} SharpeCellNodes;

typedef struct
{
  SharpeNode height;
  SharpeNode value;
  SharpeNode profile;
} SharpeScatterNodes;

/* Returns Perlin fBm of mean 0 and a standard deviation near 1. A shift makes
 * it several times as expensive. */
SharpeNode sharpe_add_noise (SharpeGraph *graph, SharpePatternParams params);

/* Returns a feature of cellular noise, as in sharpe:cellular's raw map. It
 * takes no shift, and is far cheaper than sharpe_add_voronoi. */
SharpeNode sharpe_add_worley (SharpeGraph *graph, SharpeFeature feature,
                              SharpePatternParams params);

SharpeCellNodes sharpe_add_voronoi (SharpeGraph *graph,
                                    SharpePatternParams params);
SharpeScatterNodes sharpe_add_scatter (SharpeGraph *graph,
                                       SharpePatternParams params);
