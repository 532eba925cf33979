/* Runs a material's program, one block and one instruction at a time.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "cpu.h"
#include "material-functions.h"
#include "core/image/index.h"

/* In samples, without the apron. The live registers fit a level 2 cache. */
constexpr int BLOCK_SIDE = 64;
constexpr int MAX_SIDE = BLOCK_SIDE + 2;
constexpr int ROW_CAPACITY = MAX_SIDE + SHARPE_ROW_PADDING;
constexpr int REGISTER_SIZE = MAX_SIDE * MAX_SIDE + 2 * SHARPE_ROW_PADDING;

/* In samples. A chunk of each live register fits a level 1 cache. */
constexpr int CHUNK_SIZE = 384;

/* A register holds the packed rows of rect, which includes the apron. */
typedef struct
{
  const SharpeProgram *program;
  SharpeRect rect;
  int sample_count; /* rounded up to whole vectors */
  float *registers[SHARPE_MAX_REGISTERS];
  SharpeArena arena;
} Block;

SHARPE_INLINE vfloat
apply_arithmetic (SharpeOpcode opcode, vfloat a, vfloat b, vfloat c,
                  uint32_t key)
{
  switch (opcode)
    {
    case SHARPE_OP_ADD:
      return a + b;
    case SHARPE_OP_MULTIPLY:
      return a * b;
    case SHARPE_OP_DIVIDE:
      return a / b;
    case SHARPE_OP_MIN:
      return v_min (a, b);
    case SHARPE_OP_MAX:
      return v_max (a, b);
    case SHARPE_OP_MIX:
      return v_mix (a, b, c);
    case SHARPE_OP_ABS:
      return v_abs (a);
    case SHARPE_OP_SQRT:
      return v_sqrt (v_max (a, 0.0F));
    case SHARPE_OP_FLOOR:
      return v_floor (a);
    case SHARPE_OP_FRACT:
      return v_min (a - v_floor (a), 0x1.fffffep-1F);
    case SHARPE_OP_SATURATE:
      return v_saturate (a);
    case SHARPE_OP_SMOOTHSTEP:
      return v_smoothstep (a);
    case SHARPE_OP_HASH:
      return sharpe_hash_cell_value (v_bits (a) ^ (v_bits (a) >> 15),
                                     v_splat_uint (key));
    default:
      return v_splat (0.0F);
    }
}

SHARPE_INLINE vfloat
load_operand (SharpeOperand operand, const Block *block, int index)
{
  return v_fma (v_load (block->registers[operand.plane] + index), operand.gain,
                operand.bias);
}

SHARPE_INLINE void
run_arithmetic (SharpeOpcode opcode, const SharpeInstruction *instruction,
                const Block *block, int begin, int end)
{
  SharpeOperand a = instruction->operands[0];
  SharpeOperand b = instruction->operands[1];
  SharpeOperand c = instruction->operands[2];
  float *result = block->registers[instruction->results[0]];

#pragma GCC unroll 4
  for (int index = begin; index < end; index += SHARPE_LANES)
    v_store (result + index,
             apply_arithmetic (opcode, load_operand (a, block, index),
                               load_operand (b, block, index),
                               load_operand (c, block, index),
                               instruction->key));
}

#define CASE_ARITHMETIC(opcode)                                                \
  case opcode:                                                                 \
    run_arithmetic (opcode, instruction, block, begin, end);                   \
    break

/* Runs an arithmetic instruction on the samples [begin, end). A constant opcode
 * gives each a loop of its own. */
static void
dispatch_arithmetic (const SharpeInstruction *instruction, const Block *block,
                     int begin, int end)
{
  switch (instruction->opcode)
    {
      CASE_ARITHMETIC (SHARPE_OP_ZERO);
      CASE_ARITHMETIC (SHARPE_OP_ADD);
      CASE_ARITHMETIC (SHARPE_OP_MULTIPLY);
      CASE_ARITHMETIC (SHARPE_OP_DIVIDE);
      CASE_ARITHMETIC (SHARPE_OP_MIN);
      CASE_ARITHMETIC (SHARPE_OP_MAX);
      CASE_ARITHMETIC (SHARPE_OP_MIX);
      CASE_ARITHMETIC (SHARPE_OP_ABS);
      CASE_ARITHMETIC (SHARPE_OP_SQRT);
      CASE_ARITHMETIC (SHARPE_OP_FLOOR);
      CASE_ARITHMETIC (SHARPE_OP_FRACT);
      CASE_ARITHMETIC (SHARPE_OP_SATURATE);
      CASE_ARITHMETIC (SHARPE_OP_SMOOTHSTEP);
      CASE_ARITHMETIC (SHARPE_OP_HASH);
    default:
      assert (false);
    }
}

/* Returns the center of a sample plus offset, in periods, wrapped to [0, 1]. */
static double
get_position (const SharpeSampleGrid *grid, int axis, int sample, double offset)
{
  int64_t spacing = INT64_C (1) << grid->level;
  int64_t period = grid->period[axis];
  int64_t pixel
      = sharpe_floor_modulo (sample * spacing - grid->origin[axis], period);
  double position
      = ((double)pixel + 0.5 * (double)spacing) / (double)period + offset;

  return position - floor (position);
}

static void
fill_positions (const Block *block, float *x_plane, float *y_plane)
{
  const SharpeSampleGrid *grid = &block->program->grid;
  SharpeRect rect = block->rect;

  for (int x = 0; x < rect.width; x++)
    x_plane[x] = (float)get_position (grid, 0, rect.x + x, 0.0);
  for (int y = 0; y < rect.height; y++)
    {
      vfloat position = v_splat ((float)get_position (grid, 1, rect.y + y, 0));

      if (y > 0)
        memcpy (x_plane + y * rect.width, x_plane, rect.width * sizeof (float));
      for (int x = 0; x < rect.width; x += SHARPE_LANES)
        v_store (y_plane + y * rect.width + x, position);
    }
}

/* The texel before a sample, from -1 on, and the weight of the next texel. */
typedef struct
{
  int index;
  float weight;
} Tap;

static Tap
locate_texel (const SharpeInstruction *instruction, const Block *block,
              int axis, int sample)
{
  int size
      = axis == 0 ? instruction->texture.width : instruction->texture.height;
  double texel = get_position (&block->program->grid, axis, sample,
                               instruction->offset[axis])
                     * size
                 - 0.5;

  return (Tap){ (int)floor (texel), (float)(texel - floor (texel)) };
}

static void
interpolate_row (const float *texels, const Tap *taps, int width, float *row)
{
  for (int x = 0; x < width; x++)
    {
      const float *pair = texels + taps[x].index;

      row[x] = pair[0] + (pair[1] - pair[0]) * taps[x].weight;
    }
}

/* Bilinear interpolation. Each texture row is interpolated along x once. */
static void
sample_texture (const SharpeInstruction *instruction, const Block *block,
                float *result)
{
  SharpeRect rect = block->rect;
  Tap taps[MAX_SIDE];
  float rows[2][ROW_CAPACITY] = {};
  int cached_index[2] = { INT32_MIN, INT32_MIN };

  for (int x = 0; x < rect.width; x++)
    taps[x] = locate_texel (instruction, block, 0, rect.x + x);
  for (int y = 0; y < rect.height; y++)
    {
      Tap tap = locate_texel (instruction, block, 1, rect.y + y);

      for (int index = tap.index; index <= tap.index + 1; index++)
        if (cached_index[index & 1] != index)
          {
            interpolate_row (sharpe_plane_get_row (instruction->texture, index),
                             taps, rect.width, rows[index & 1]);
            cached_index[index & 1] = index;
          }
      for (int x = 0; x < rect.width; x += SHARPE_LANES)
        v_store (result + y * rect.width + x,
                 v_mix (v_load (rows[tap.index & 1] + x),
                        v_load (rows[~tap.index & 1] + x), tap.weight));
    }
}

/* Writes shading's map of heights, without the apron, to pixels. */
static void
shade_heights (const Block *block, const SharpeShadingParams *shading,
               SharpeOperand heights, float *pixels, size_t stride)
{
  int width = block->rect.width;
  SharpePlane plane = { block->registers[heights.plane] + width + 1, width - 2,
                        block->rect.height - 2, width, 1 };

  assert (block->program->apron == 1);
  assert (heights.gain == 1.0F && heights.bias == 0.0F);
  sharpe_shade_planes (shading,
                       (SharpePlane[SHARPE_MAX_PLANES]){ plane, plane, plane },
                       pixels, stride);
}

static void
run_instruction (const SharpeInstruction *instruction, const Block *block)
{
  float *result = block->registers[instruction->results[0]];
  int width = block->rect.width;

  switch (instruction->opcode)
    {
    case SHARPE_OP_POSITION:
      fill_positions (block, result, block->registers[instruction->results[1]]);
      break;
    case SHARPE_OP_RENDER:
      sharpe_render (instruction->plan, block->rect, result, width,
                     block->arena);
      break;
    case SHARPE_OP_PERLIN:
    case SHARPE_OP_CELLS:
    case SHARPE_OP_SCATTER:
      sharpe_sample_pattern (instruction, block->registers,
                             block->sample_count);
      break;
    case SHARPE_OP_BLUR:
      sample_texture (instruction, block, result);
      break;
    case SHARPE_OP_SHADE:
      shade_heights (block, instruction->shading, instruction->operands[0],
                     result + width + 1, width);
      break;
    default:
      assert (false);
    }
}

/* Consecutive arithmetic instructions run together on one chunk at a time. */
static void
run_block (const Block *block)
{
  const SharpeInstruction *instructions = block->program->instructions;
  int count = block->program->instruction_count;

  for (int first = 0, last = 0; first < count; first = ++last)
    {
      while (last < count && instructions[last].opcode <= SHARPE_OP_HASH)
        last++;
      for (int begin = 0; begin < block->sample_count; begin += CHUNK_SIZE)
        for (int n = first; n < last; n++)
          dispatch_arithmetic (
              &instructions[n], block, begin,
              sharpe_min (begin + CHUNK_SIZE, block->sample_count));
      if (last < count)
        run_instruction (&instructions[last], block);
    }
}

/* Writes the block's output channels, interleaved and without the apron. */
static void
store_outputs (const Block *block, float *pixels, size_t stride)
{
  const SharpeProgram *program = block->program;
  int apron = program->apron;
  int channel_count = program->channel_count;

  if (program->normal_shading != nullptr)
    {
      shade_heights (block, program->normal_shading, program->outputs[0],
                     pixels, stride);
      return;
    }
  for (int y = 0; y < block->rect.height - 2 * apron; y++)
    for (int channel = 0; channel < channel_count; channel++)
      {
        const float *source = block->registers[program->outputs[channel].plane]
                              + (y + apron) * block->rect.width + apron;
        float *destination = pixels + y * stride + channel;

#pragma GCC unroll 8
        for (int x = 0; x < block->rect.width - 2 * apron; x++)
          destination[x * channel_count] = source[x];
      }
}

/* Scales an encoded normal to unit length. */
static void
normalize_normal (float pixel[3])
{
  float x = pixel[0] - 0.5F;
  float y = pixel[1] - 0.5F;
  float z = pixel[2] - 0.5F;
  float scale = 0.5F / sqrtf (x * x + y * y + z * z);

  for (int channel = 0; channel < 3; channel++)
    pixel[channel] = (pixel[channel] - 0.5F) * scale + 0.5F;
}

/* Writes the mean of each 2 x 2 samples of the block's output. */
static void
store_downsampled (const Block *block, float *pixels, size_t stride)
{
  const SharpeProgram *program = block->program;
  int channel_count = program->channel_count;
  int sample_stride = BLOCK_SIDE * channel_count;
  SharpeArena arena = block->arena;
  float *samples = SHARPE_ARENA_NEW (&arena, float, sample_stride *BLOCK_SIDE);

  store_outputs (block, samples, sample_stride);
  for (int y = 0; y < block->rect.height / 2 - program->apron; y++)
    for (int x = 0; x < block->rect.width / 2 - program->apron; x++)
      {
        const float *upper
            = samples + 2 * (y * sample_stride + x * channel_count);
        const float *lower = upper + sample_stride;
        float *pixel = pixels + y * stride + x * channel_count;

        for (int n = 0; n < channel_count; n++)
          pixel[n] = 0.25F
                     * (upper[n] + upper[n + channel_count] + lower[n]
                        + lower[n + channel_count]);
        if (program->normal_shading != nullptr)
          normalize_normal (pixel);
      }
}

/* Returns the first sample, apron included, of a block that starts at pixel
 * coordinate. Reducing it by the period keeps it from overflowing. */
static int
get_first_sample (const SharpeProgram *program, int axis, int64_t coordinate)
{
  return (int)(coordinate * program->supersampling % program->grid.period[axis])
         - program->apron;
}

static void
run_program (const SharpeProgram *program, SharpeRect rect, float *pixels,
             size_t stride, SharpeArena arena)
{
  int factor = program->supersampling;
  int side = BLOCK_SIDE / factor;
  Block block = { .program = program };

  /* Instructions read the lanes past a block's end, and the apron that
   * SHARPE_OP_SHADE leaves unwritten. */
  for (int n = 0; n < program->register_count; n++)
    block.registers[n]
        = memset (SHARPE_ARENA_NEW (&arena, float, REGISTER_SIZE), 0,
                  REGISTER_SIZE * sizeof (float));
  block.arena = arena;

  for (int64_t y = 0; y < rect.height; y += side)
    for (int64_t x = 0; x < rect.width; x += side)
      {
        float *destination = pixels + y * stride + x * program->channel_count;

        block.rect = (SharpeRect){
          get_first_sample (program, 0, rect.x + x),
          get_first_sample (program, 1, rect.y + y),
          sharpe_min (side, (int)(rect.width - x)) * factor
              + 2 * program->apron,
          sharpe_min (side, (int)(rect.height - y)) * factor
              + 2 * program->apron,
        };
        block.sample_count = sharpe_round_up (
            block.rect.width * block.rect.height, SHARPE_LANES);
        run_block (&block);
        if (factor == 1)
          store_outputs (&block, destination, stride);
        else
          store_downsampled (&block, destination, stride);
      }
}

const struct SharpeMaterialFunctions sharpe_material_functions
    = { .run_program = run_program };
