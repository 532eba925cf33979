/* A material as a list of instructions over planes, for a CPU back end.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/plan.h"
#include "kernel/material/scatter.h"

constexpr int SHARPE_MAX_INSTRUCTIONS = 640;
constexpr int SHARPE_MAX_OPERANDS = 3;
constexpr int SHARPE_MAX_RESULTS = 4;
constexpr int SHARPE_MAX_REGISTERS = 64;

/* a, b and c are the operands. A position is in periods of the texture. The
 * opcodes up to SHARPE_OP_HASH are the arithmetic ones. */
typedef enum
{
  SHARPE_OP_ZERO,
  SHARPE_OP_ADD,
  SHARPE_OP_MULTIPLY,
  SHARPE_OP_DIVIDE,
  SHARPE_OP_MIN,
  SHARPE_OP_MAX,
  SHARPE_OP_MIX, /* a + (b - a) c */
  SHARPE_OP_ABS,
  SHARPE_OP_SQRT, /* of max (a, 0) */
  SHARPE_OP_FLOOR,
  SHARPE_OP_FRACT,
  SHARPE_OP_SATURATE,
  SHARPE_OP_SMOOTHSTEP,
  SHARPE_OP_HASH,     /* a random number in [0, 1] from the bits of a and key */
  SHARPE_OP_POSITION, /* the sample's x and y, in [0, 1) */
  SHARPE_OP_RENDER,   /* the map of plan */
  SHARPE_OP_PERLIN,   /* the octaves of plan at position (a, b) */
  SHARPE_OP_CELLS,    /* at (a, b): edge, cell value, x and y of the site */
  SHARPE_OP_SCATTER,  /* at (a, b): the members of SharpeScatterSample */
  SHARPE_OP_BLUR,     /* texture, a blurred copy of a, at position + offset */
  SHARPE_OP_SHADE     /* shading's one-channel map of the heights in a */
} SharpeOpcode;

/* The value gain * plane + bias. In a graph, plane is instruction index *
 * SHARPE_MAX_RESULTS + result index. In a program it is a register. In both,
 * plane 0 holds zeros. */
typedef struct
{
  int plane;
  float gain;
  float bias;
} SharpeOperand;

typedef struct
{
  SharpeOpcode opcode;
  SharpeOperand operands[SHARPE_MAX_OPERANDS];
  int results[SHARPE_MAX_RESULTS]; /* registers */

  uint32_t key; /* of a hash; the seed of a plan */
  SharpePlan *plan;
  SharpeShadingParams *shading;
  SharpeScatterParams scatter;
  SharpePlane texture; /* one period, with a wrapped apron of 1 */
  bool owns_texture;
  double offset[2];
} SharpeInstruction;

/* The sample positions: sample i is the mean of pixels [i, i + 1) << level. */
typedef struct
{
  int origin[2]; /* of the period, in pixels */
  int period[2]; /* in pixels */
  int level;
} SharpeSampleGrid;

typedef struct
{
  SharpeSampleGrid grid;
  int supersampling; /* samples per output pixel along each axis: 1 or 2 */
  int apron;         /* 1 if an instruction or the output reads neighbors */
  int register_count;

  int channel_count;
  SharpeOperand outputs[3];

  /* If set, the output is the normal map of the heights outputs[0]. */
  SharpeShadingParams *normal_shading;

  int instruction_count;
  SharpeInstruction instructions[SHARPE_MAX_INSTRUCTIONS];
} SharpeProgram;

/* Writes program->channel_count floats per pixel of rect; stride is in floats.
 * Any number of threads may share a program. */
typedef void SharpeProgramFunc (const SharpeProgram *program, SharpeRect rect,
                                float *pixels, size_t stride,
                                SharpeArena arena);

/* Accepts nullptr. */
void sharpe_program_free (SharpeProgram *program);

/* Returns how many of an instruction's results opcode writes. */
static inline int
sharpe_count_results (SharpeOpcode opcode)
{
  switch (opcode)
    {
    case SHARPE_OP_POSITION:
      return 2;
    case SHARPE_OP_SCATTER:
      return 3;
    case SHARPE_OP_CELLS:
      return 4;
    default:
      return 1;
    }
}
