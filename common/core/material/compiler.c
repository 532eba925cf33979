/* Eliminates dead code, allocates registers, and creates plans and textures.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "compiler.h"

#include <stdlib.h>

#include "blur.h"
#include "core/generator/shading-plan.h"

constexpr int PLANE_COUNT = SHARPE_MAX_INSTRUCTIONS * SHARPE_MAX_RESULTS;

/* An octave fades out as its cells shrink from twice this many samples. */
constexpr double MIN_CELL_SIZE = 1.4;

/* The bounds of a blur texture's side, in texels. */
constexpr int MIN_TEXTURE_SIDE = 16;
constexpr int MAX_TEXTURE_SIDE = 512;

typedef struct
{
  const SharpeGraph *graph;
  SharpeProgram *program;
  SharpeProgramFunc *run_program;
  SharpeArena arena;

  /* By the graph's plane: the index of the last definition that reads it, or 0;
   * and its register. */
  int last_use[PLANE_COUNT];
  int registers[PLANE_COUNT];
  uint64_t used_registers;

  /* The most recent source of a blur, unscaled and not blurred. */
  int source_plane;
  SharpePlane source;

  /* By the graph's definition: the texture that it has created. */
  SharpePlane textures[SHARPE_MAX_INSTRUCTIONS];
} Compiler;

static bool
is_live (const Compiler *compiler, int index)
{
  for (int n = 0; n < SHARPE_MAX_RESULTS; n++)
    if (compiler->last_use[index * SHARPE_MAX_RESULTS + n] != 0)
      return true;
  return false;
}

/* A blur reads its texture at run time, and no register. */
static int
count_operands (const SharpeInstruction *instruction)
{
  return instruction->opcode == SHARPE_OP_BLUR ? 0 : SHARPE_MAX_OPERANDS;
}

static void
find_last_uses (Compiler *compiler, const SharpeCompileParams *params)
{
  for (int n = 0; n < params->output_count; n++)
    compiler->last_use[params->outputs[n].operand.plane] = INT32_MAX;
  compiler->last_use[0] = INT32_MAX;
  for (int index = compiler->graph->definition_count - 1; index > 0; index--)
    {
      const SharpeInstruction *instruction
          = &compiler->graph->definitions[index].instruction;

      if (!is_live (compiler, index))
        continue;
      for (int n = 0; n < count_operands (instruction); n++)
        if (compiler->last_use[instruction->operands[n].plane] == 0)
          compiler->last_use[instruction->operands[n].plane] = index;
    }
}

static void
release_register (Compiler *compiler, int plane, int index)
{
  if (compiler->last_use[plane] <= index)
    compiler->used_registers &= ~(UINT64_C (1) << compiler->registers[plane]);
}

/* Replaces the graph's planes in instruction, of definition number index, with
 * registers. A result never shares its register with an operand. */
static void
allocate_registers (Compiler *compiler, SharpeInstruction *instruction,
                    int index)
{
  int result_count = sharpe_count_results (instruction->opcode);

  for (int n = 0; n < result_count; n++)
    {
      assert (compiler->used_registers != UINT64_MAX);

      int allocated = __builtin_ctzll (~compiler->used_registers);

      compiler->used_registers |= UINT64_C (1) << allocated;
      compiler->registers[index * SHARPE_MAX_RESULTS + n] = allocated;
      instruction->results[n] = allocated;
      if (allocated >= compiler->program->register_count)
        compiler->program->register_count = allocated + 1;
    }
  for (int n = 0; n < result_count; n++)
    release_register (compiler, index * SHARPE_MAX_RESULTS + n, index);
  for (int n = 0; n < count_operands (instruction); n++)
    {
      int plane = instruction->operands[n].plane;

      release_register (compiler, plane, index);
      instruction->operands[n].plane = compiler->registers[plane];
    }
}

/* Returns nullptr if memory is exhausted. */
static SharpePlan *
create_plan (const SharpeDefinition *definition, const SharpeSampleGrid *grid)
{
  SharpePlan *plan = malloc (sizeof *plan);
  SharpeRenderParams params = {
    .distribution = definition->distribution,
    .seed = definition->instruction.key,
    .shading = { .map = SHARPE_MAP_RAW, .amplitude = 1 },
  };
  double cell_width = grid->period[0] / fmax (definition->period[0], 2);
  double cell_height = grid->period[1] / fmax (definition->period[1], 2);
  double resolved_octaves
      = log2 (fmin (cell_width, cell_height) / MIN_CELL_SIZE) - grid->level;

  if (plan == nullptr)
    return nullptr;

  /* A fractional count fades the last octave. */
  if (definition->fades_octaves)
    params.distribution.octaves = (float)fmin (params.distribution.octaves,
                                               fmax (resolved_octaves, 1e-6));
  params.scale = (float)cell_height;
  params.distribution.stretch = (float)(cell_width / cell_height);
  params.tileable = true;
  params.world_width = grid->period[0];
  params.world_height = grid->period[1];
  params.offset_x = 0.5 - grid->origin[0];
  params.offset_y = 0.5 - grid->origin[1];
  sharpe_plan_init (plan, &params,
                    &(SharpeNoiseStatistics){ .deviation = 1, .high = 1 },
                    grid->level);

  /* sharpe_plan_init rounds a period of 1, which only shapes have, up to 2. */
  for (int n = 0; n < plan->field.octave_count; n++)
    for (int axis = 0; axis < 2; axis++)
      if (definition->period[axis] == 1)
        {
          plan->field.octave[n].axis[axis].period = 1;
          plan->field.octave[n].axis[axis].inverse_period = 1.0F;
        }
  return plan;
}

/* Returns nullptr if memory is exhausted. */
static SharpeShadingParams *
create_shading (SharpeReliefParams relief, const SharpeSampleGrid *grid)
{
  SharpeShadingParams *shading = malloc (sizeof *shading);
  SharpeMapParams params = {
    .map = relief.map,
    .amplitude = 1,
    .depth = relief.depth * (float)grid->period[0],
    .normals = relief.normal_format,
    .light_angle = relief.light_angle,
    .light_elevation = relief.light_elevation,
  };
  SharpeShadingSource source = SHARPE_UNIT_HEIGHTS;

  source.sample_spacing = 1 << grid->level;

  if (shading != nullptr)
    sharpe_init_shading (shading, &params, &source);
  return shading;
}

/* Returns the smallest radius among the blurs of plane, in units. */
static double
find_min_radius (const SharpeGraph *graph, int plane)
{
  double radius = INFINITY;

  for (int n = 0; n < graph->definition_count; n++)
    if (graph->definitions[n].instruction.opcode == SHARPE_OP_BLUR
        && graph->definitions[n].instruction.operands[0].plane == plane)
      radius = fmin (radius, graph->definitions[n].blur_radius);
  return radius;
}

/* The source of a blur is a program of its own. It consists of earlier
 * definitions, so the recursion is as deep as blurs are nested.
 * NOLINTBEGIN(misc-no-recursion) */

/* Renders one period of the graph's plane into compiler->source, at a size that
 * does not depend on the image's. Returns false if memory is exhausted. */
static bool
render_blur_source (Compiler *compiler, int plane)
{
  const SharpeGraph *graph = compiler->graph;
  double density
      = fmin (1.25 / find_min_radius (graph, plane),
              MAX_TEXTURE_SIDE / fmax (graph->extent[0], graph->extent[1]));
  SharpeCompileParams params = {
    .supersampling = 1,
    .output_count = 1,
    .outputs = { { .operand = { plane, 1.0F, 0.0F } } },
  };
  int *size = params.grid.period;

  for (int axis = 0; axis < 2; axis++)
    size[axis]
        = (int)fmax (round (graph->extent[axis] * density), MIN_TEXTURE_SIDE);
  sharpe_plane_free (&compiler->source);
  compiler->source = sharpe_plane_allocate (size[0], size[1], 0);
  compiler->source_plane = plane;

  SharpeProgram *program = sharpe_compile_graph (
      graph, &params, compiler->run_program, compiler->arena);
  bool is_allocated = program != nullptr && compiler->source.data != nullptr;

  if (is_allocated)
    compiler->run_program (program, (SharpeRect){ 0, 0, size[0], size[1] },
                           compiler->source.data, compiler->source.stride,
                           compiler->arena);
  sharpe_program_free (program);
  return is_allocated;
}

/* The result's data is nullptr if memory is exhausted. */
static SharpePlane
create_texture (Compiler *compiler, const SharpeDefinition *definition)
{
  int plane = definition->instruction.operands[0].plane;
  const double *extent = compiler->graph->extent;

  if ((compiler->source.data == nullptr || compiler->source_plane != plane)
      && !render_blur_source (compiler, plane))
    return (SharpePlane){};
  return sharpe_blur_periodic (
      compiler->source,
      definition->blur_radius * compiler->source.width / extent[0],
      definition->blur_radius * compiler->source.height / extent[1]);
}

/* Returns the texture of an earlier definition with the source and radius of
 * number index, or one whose data is nullptr. */
static SharpePlane
find_texture (const Compiler *compiler, int index)
{
  const SharpeDefinition *definitions = compiler->graph->definitions;

  for (int n = 0; n < index; n++)
    if (compiler->textures[n].data != nullptr
        && definitions[n].blur_radius == definitions[index].blur_radius
        && definitions[n].instruction.operands[0].plane
               == definitions[index].instruction.operands[0].plane)
      return compiler->textures[n];
  return (SharpePlane){};
}

/* Appends definition number index. Returns false if memory is exhausted. */
static bool
emit_instruction (Compiler *compiler, int index)
{
  const SharpeDefinition *definition = &compiler->graph->definitions[index];
  SharpeProgram *program = compiler->program;
  SharpeInstruction *instruction
      = &program->instructions[program->instruction_count++];

  *instruction = definition->instruction;
  allocate_registers (compiler, instruction, index);
  switch (instruction->opcode)
    {
    case SHARPE_OP_RENDER:
    case SHARPE_OP_PERLIN:
    case SHARPE_OP_CELLS:
    case SHARPE_OP_SCATTER:
      instruction->plan = create_plan (definition, &program->grid);
      return instruction->plan != nullptr;
    case SHARPE_OP_SHADE:
      program->apron = 1;
      instruction->shading
          = create_shading (definition->relief, &program->grid);
      return instruction->shading != nullptr;
    case SHARPE_OP_BLUR:
      instruction->texture = find_texture (compiler, index);
      instruction->owns_texture = instruction->texture.data == nullptr;
      if (instruction->owns_texture)
        compiler->textures[index] = instruction->texture
            = create_texture (compiler, definition);
      return instruction->texture.data != nullptr;
    default:
      return true;
    }
}

/* Returns false if memory is exhausted. */
static bool
emit_program (Compiler *compiler, const SharpeCompileParams *params)
{
  SharpeProgram *program = compiler->program;

  program->grid = params->grid;
  program->supersampling = params->supersampling;
  program->channel_count = params->output_count;
  find_last_uses (compiler, params);
  for (int index = 0; index < compiler->graph->definition_count; index++)
    if (is_live (compiler, index) && !emit_instruction (compiler, index))
      return false;
  for (int n = 0; n < params->output_count; n++)
    {
      SharpeOperand output = params->outputs[n].operand;

      assert (output.gain == 1.0F && output.bias == 0.0F);
      output.plane = compiler->registers[output.plane];
      program->outputs[n] = output;
    }
  if (params->normal_params == nullptr)
    return true;
  program->apron = 1;
  program->channel_count = 3;
  program->normal_shading
      = create_shading (*params->normal_params, &program->grid);
  return program->normal_shading != nullptr;
}

SharpeProgram *
sharpe_compile_graph (const SharpeGraph *graph,
                      const SharpeCompileParams *params,
                      SharpeProgramFunc *run_program, SharpeArena arena)
{
  Compiler *compiler
      = memset (SHARPE_ARENA_NEW (&arena, Compiler, 1), 0, sizeof (Compiler));
  SharpeProgram *program = calloc (1, sizeof *program);

  compiler->graph = graph;
  compiler->program = program;
  compiler->run_program = run_program;
  compiler->arena = arena;
  if (program != nullptr && !emit_program (compiler, params))
    {
      sharpe_program_free (program);
      program = nullptr;
    }
  sharpe_plane_free (&compiler->source);
  return program;
}

/* NOLINTEND(misc-no-recursion) */

void
sharpe_program_free (SharpeProgram *program)
{
  if (program == nullptr)
    return;
  for (int n = 0; n < program->instruction_count; n++)
    {
      free (program->instructions[n].plan);
      free (program->instructions[n].shading);
      if (program->instructions[n].owns_texture)
        sharpe_plane_free (&program->instructions[n].texture);
    }
  free (program->normal_shading);
  free (program);
}
