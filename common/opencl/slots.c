/* Slots: each a queue and the memory to render one device tile.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "slots.h"

#include "programs.h"

/* The height of a tile with one float per pixel. With up to four, it is half.
 */
static constexpr int MAX_ROWS = 512;

#define PIXEL_BYTES                                                            \
  (sizeof (float) * 4 * SHARPE_DEVICE_TILE_WIDTH * (MAX_ROWS / 2))
#define PLANE_BYTES                                                            \
  (sizeof (float) * SHARPE_MAX_PLANES * (SHARPE_DEVICE_TILE_WIDTH + 2)         \
   * (MAX_ROWS / 2 + 2))

/* Close to square, so that its pixels take the same branches, and small enough
 * for any GPU. */
static const size_t work_group[2] = { 16, 4 };

typedef struct
{
  cl_command_queue queue;
  cl_mem planes;
  cl_mem pixels;
  cl_mem pinned; /* host memory that the device can write to directly */
  float *mapped;
  bool is_started;
} Slot;

/* Allocated at the first use and kept, like GEGL's context. */
static struct
{
  GMutex lock;
  Slot slot[SHARPE_SLOT_COUNT];
  cl_mem field;
  cl_mem shading;
  cl_mem view;
  const SharpePlan *plan;
  const SharpeProgram *program;
} pool;

static int
count_planes (const SharpePlan *plan)
{
  return plan->field.layout == SHARPE_LAYOUT_HEIGHT ? 1 : SHARPE_MAX_PLANES;
}

int
sharpe_get_device_tile_height (const SharpePlan *plan)
{
  return plan->shading.channels * count_planes (plan) == 1 ? MAX_ROWS
                                                           : MAX_ROWS / 2;
}

static bool
allocate_buffer (cl_mem *memory, cl_mem_flags flags, size_t size)
{
  cl_int status = CL_SUCCESS;

  *memory = gegl_clCreateBuffer (gegl_cl_get_context (), flags, size, nullptr,
                                 &status);
  return sharpe_device_check (status, "allocate memory");
}

static bool
allocate_slot (Slot *slot)
{
  cl_int status = CL_SUCCESS;

  slot->queue = sharpe_device_create_queue ();
  if (slot->queue == nullptr
      || !allocate_buffer (&slot->planes, CL_MEM_READ_WRITE, PLANE_BYTES)
      || !allocate_buffer (&slot->pixels, CL_MEM_WRITE_ONLY, PIXEL_BYTES)
      || !allocate_buffer (&slot->pinned, CL_MEM_ALLOC_HOST_PTR, PIXEL_BYTES))
    return false;
  slot->mapped = gegl_clEnqueueMapBuffer (
      slot->queue, slot->pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
      PIXEL_BYTES, 0, nullptr, nullptr, &status);
  return sharpe_device_check (status, "map memory");
}

static bool
allocate_pool (void)
{
  for (int n = 0; n < SHARPE_SLOT_COUNT; n++)
    if (!allocate_slot (&pool.slot[n]))
      return false;
  return allocate_buffer (&pool.field, CL_MEM_READ_ONLY, sizeof (SharpeField))
         && allocate_buffer (&pool.shading, CL_MEM_READ_ONLY,
                             sizeof (SharpeShadingParams))
         && allocate_buffer (&pool.view, CL_MEM_READ_ONLY, sizeof (SharpeView));
}

static bool
upload_buffer (cl_mem memory, const void *data, size_t size)
{
  pool.slot[0].is_started = true;
  return sharpe_device_check (
      gegl_clEnqueueWriteBuffer (pool.slot[0].queue, memory, CL_FALSE, 0, size,
                                 data, 0, nullptr, nullptr),
      "upload the parameters");
}

static bool
upload_plan (const SharpePlan *plan)
{
  return upload_buffer (pool.field, &plan->field, sizeof plan->field)
         && upload_buffer (pool.shading, &plan->shading, sizeof plan->shading)
         && upload_buffer (pool.view, &plan->view, sizeof plan->view)
         && sharpe_slot_finish (0) != nullptr;
}

bool
sharpe_slots_acquire (const SharpePlan *plan, bool should_wait)
{
  const SharpeProgram *program = sharpe_get_program (plan);

  if (should_wait)
    g_mutex_lock (&pool.lock);
  else if (!g_mutex_trylock (&pool.lock))
    return false;

  pool.plan = plan;
  pool.program = program;
  if (!sharpe_device_has_failed () && (pool.view != nullptr || allocate_pool ())
      && upload_plan (plan))
    return true;
  sharpe_slots_release ();
  return false;
}

void
sharpe_slots_release (void)
{
  for (int n = 0; n < SHARPE_SLOT_COUNT; n++)
    if (pool.slot[n].is_started)
      sharpe_slot_finish (n);
  g_mutex_unlock (&pool.lock);
}

typedef struct
{
  size_t size;
  const void *value;
} Argument;

#define ARGUMENT(type, value)                                                  \
  {                                                                            \
    sizeof (type), &(type) { value }                                           \
  }

/* Every launch has the full width, since
 * PoCL 3 aborts when launches of different widths overlap. */
static bool
launch_kernel (const Slot *slot, cl_kernel kernel, int height,
               const Argument *arguments, int argument_count)
{
  static GMutex lock; /* a kernel has one set of arguments for all threads */
  size_t items[2] = { SHARPE_DEVICE_TILE_WIDTH + 2, height };
  cl_int status = CL_SUCCESS;

  for (int axis = 0; axis < 2; axis++)
    items[axis] += -items[axis] % work_group[axis];
  g_mutex_lock (&lock);
  for (int n = 0; n < argument_count && status == CL_SUCCESS; n++)
    status = gegl_clSetKernelArg (kernel, n, arguments[n].size,
                                  arguments[n].value);
  if (status == CL_SUCCESS)
    status
        = gegl_clEnqueueNDRangeKernel (slot->queue, kernel, 2, nullptr, items,
                                       work_group, 0, nullptr, nullptr);
  g_mutex_unlock (&lock);
  return sharpe_device_check (status, "start a kernel");
}

/* Launches a kernel on tile and the given apron around it. Only shade_planes
 * takes the last argument. */
static bool
launch_on_tile (const Slot *slot, cl_kernel kernel, SharpeRect tile, int apron)
{
  Argument arguments[] = {
    ARGUMENT (cl_mem, pool.field),
    ARGUMENT (cl_mem, pool.shading),
    ARGUMENT (cl_mem, pool.view),
    ARGUMENT (cl_long, (cl_long)tile.x - apron),
    ARGUMENT (cl_long, (cl_long)tile.y - apron),
    ARGUMENT (cl_int, tile.width + 2 * apron),
    ARGUMENT (cl_int, tile.height + 2 * apron),
    ARGUMENT (cl_mem, slot->planes),
    ARGUMENT (cl_mem, slot->pixels),
  };

  return launch_kernel (slot, kernel, tile.height + 2 * apron, arguments,
                        (int)G_N_ELEMENTS (arguments)
                            - (kernel != pool.program->shade_planes));
}

bool
sharpe_slot_start (int index, SharpeRect tile)
{
  Slot *slot = &pool.slot[index];
  size_t size
      = sizeof (float) * tile.width * tile.height * pool.plan->shading.channels;

  slot->is_started = true;
  return launch_on_tile (slot, pool.program->fill_planes, tile,
                         pool.plan->shading.apron)
         && launch_on_tile (slot, pool.program->shade_planes, tile, 0)
         && sharpe_device_check (
             gegl_clEnqueueReadBuffer (slot->queue, slot->pixels, CL_FALSE, 0,
                                       size, slot->mapped, 0, nullptr, nullptr),
             "read the pixels")
         && sharpe_device_flush (slot->queue);
}

const float *
sharpe_slot_finish (int index)
{
  Slot *slot = &pool.slot[index];

  slot->is_started = false;
  return sharpe_device_check (gegl_clFinish (slot->queue), "finish its work")
             ? slot->mapped
             : nullptr;
}
