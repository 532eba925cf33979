/* Decides whether the device or the CPU renders a request sooner.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* A request that is long enough to repay it is calibrated: a small part of it
 * is timed on each side. No result is kept, so there is no cache to key, and no
 * thread outlives a request. All times are in nanoseconds. */

#include "scheduler.h"

#include "core/cpu/backend.h"
#include "kernel/noise/fractal.h"
#include "operation/parallel.h"
#include "pipeline.h"
#include "programs.h"

/* The estimated CPU time from which a request is calibrated. */
static constexpr double MIN_CPU_TIME = 4e6;

/* The typical time of a build that the driver has not cached. */
static constexpr double BUILD_TIME = 1e9;

/* The factor by which the device has to win, since calibration is noisy. */
static constexpr double REQUIRED_SPEEDUP = 1.3;

/* A system resets a GPU that one kernel occupies for seconds. */
static constexpr double MAX_TILE_TIME = 5e8;

/* Below this jitter, cell distances tie along whole lines. */
static constexpr float MIN_JITTER = 0.25F;

/* The sides of calibration samples, in pixels. */
static constexpr int MIN_SAMPLE_SIDE = 32;
static constexpr int CPU_SAMPLE_SIDE = 64;

static gpointer
count_processors (gpointer)
{
  return GINT_TO_POINTER (g_get_num_processors ());
}

static int
count_threads (void)
{
  static GOnce once = G_ONCE_INIT; /* the query takes as long as a tile */
  int processor_count
      = GPOINTER_TO_INT (g_once (&once, count_processors, nullptr));
  int thread_count = 1;

  g_object_get (gegl_config (), "threads", &thread_count, nullptr);
  return MIN (thread_count, processor_count);
}

/* Returns whether the last bits, in which back ends differ, can grow into a
 * seam between parts of an image. */
static bool
amplifies_rounding (const SharpeField *field)
{
  if (field->basis == SHARPE_BASIS_CELLULAR)
    return field->cellular.jitter < MIN_JITTER
           && (field->feature == SHARPE_FEATURE_CELL
               || field->feature == SHARPE_FEATURE_EDGE);

  /* Warping fractals are chaotic, so every operation has to round alike. */
  return sharpe_fractal_warps (field->fractal.kind)
         && (!sharpe_device_rounds_exactly ()
             || !sharpe_get_backend (0)->has_fma);
}

/* Returns true once the requests that lacked a program, this one included, have
 * cost the CPU as much as a build does. Builds then at most double the total
 * time, and a process that renders little never waits for one. */
static bool
should_build (double cpu_time)
{
  static GMutex lock;
  static double total_time;

  g_mutex_lock (&lock);
  total_time += cpu_time;

  bool is_due = total_time >= BUILD_TIME;

  if (is_due)
    total_time = 0;
  g_mutex_unlock (&lock);
  return is_due;
}

typedef void SampleFunc (const SharpePlan *plan, SharpeRect sample);

static void
render_cpu_sample (const SharpePlan *plan, SharpeRect sample)
{
  SharpeArena arena = sharpe_get_thread_arena ();
  size_t stride = (size_t)sample.width * plan->shading.channels;
  float *pixels = SHARPE_ARENA_NEW (&arena, float, stride *sample.height);

  sharpe_get_backend (0)->render (plan, sample, pixels, stride, arena);
}

static void
render_device_sample (const SharpePlan *, SharpeRect sample)
{
  if (sharpe_slot_start (0, sample))
    sharpe_slot_finish (0);
}

/* Times a sample at the center of area twice, since the first run is cold. */
static double
time_sample (SampleFunc *render, const SharpePlan *plan, GeglRectangle area,
             int width, int height)
{
  SharpeRect sample
      = { area.x + MAX (area.width - width, 0) / 2,
          area.y + MAX (area.height - height, 0) / 2, width, height };
  double min_time = INFINITY;

  for (int n = 0; n < 2; n++)
    {
      gint64 start = g_get_monotonic_time ();

      render (plan, sample);
      min_time = MIN (1e3 * (g_get_monotonic_time () - start), min_time);
    }
  return min_time;
}

/* Returns the device's time per pixel, latency included. The sample grows
 * sixteenfold unless that could exceed time_limit. */
static double
calibrate_device (const SharpePlan *plan, GeglRectangle area, double time_limit)
{
  double time = 0;
  int pixel_count = 0;

  if (!sharpe_slots_acquire (plan, false))
    return INFINITY;
  for (int side = MIN_SAMPLE_SIDE;
       side <= SHARPE_DEVICE_TILE_WIDTH && time < time_limit; side *= 4)
    {
      int height = MIN (side, sharpe_get_device_tile_height (plan));

      time = time_sample (render_device_sample, plan, area, side, height);
      pixel_count = side * height;
    }
  sharpe_slots_release ();
  return time / pixel_count;
}

bool
sharpe_device_is_faster (const SharpePlan *plan, const SharpeRequest *request)
{
  GeglRectangle area = request->area;
  int thread_count = count_threads ();
  double copy_cost = SHARPE_COPY_COST * plan->shading.channels;
  double cpu_time = (double)area.width * area.height / thread_count
                    * (plan->cost - copy_cost);

  if (cpu_time < MIN_CPU_TIME || sharpe_device_is_cpu ()
      || amplifies_rounding (&plan->field)
      || !(sharpe_program_is_built (plan) || should_build (cpu_time)))
    return false;

  double device_cost = calibrate_device (plan, area, cpu_time / 16);
  double cpu_cost = time_sample (render_cpu_sample, plan, area, CPU_SAMPLE_SIDE,
                                 CPU_SAMPLE_SIDE)
                    / (CPU_SAMPLE_SIDE * CPU_SAMPLE_SIDE);
  double tile_time = device_cost * SHARPE_DEVICE_TILE_WIDTH
                     * sharpe_get_device_tile_height (plan);

  g_debug ("calibration: %.3g ns per pixel on a CPU thread, %.3g on the device",
           cpu_cost, device_cost);
  return tile_time < MAX_TILE_TIME
         && REQUIRED_SPEEDUP
                    * (device_cost
                       + copy_cost / MIN (thread_count, SHARPE_COPY_THREADS))
                < cpu_cost / thread_count;
}
