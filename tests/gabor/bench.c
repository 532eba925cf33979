/* Times sharpe:gabor beside a plain sum of kernels and FastNoise2.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <stdio.h>

#include "interleaved.h"
#include "support.h"

constexpr int SIDE = 1024;

typedef struct
{
  float x;
  float y;
  float frequency_x; /* in radians per cell */
  float frequency_y;
  float phase;
} Impulse;

constexpr int TABLE_SIDE = 64;

/* Sums the same 5 x 5 kernels as the operation, one pixel at a time. Reading
 * the impulses from a table, in place of hashing them, favors this. */
static float
sum_kernels (const Impulse *impulses, float x, float y)
{
  float sum = 0;

  for (int j = (int)y - 2; j <= (int)y + 2; j++)
    for (int i = (int)x - 2; i <= (int)x + 2; i++)
      {
        const Impulse *impulse = &impulses[(j & (TABLE_SIDE - 1)) * TABLE_SIDE
                                           + (i & (TABLE_SIDE - 1))];
        float dx = x - (float)i - impulse->x;
        float dy = y - (float)j - impulse->y;
        float base = (1 - dx * dx / 4) * (1 - dy * dy / 4);

        if (fabsf (dx) < 2 && fabsf (dy) < 2)
          sum += base * base * base
                 * cosf (dx * impulse->frequency_x + dy * impulse->frequency_y
                         + impulse->phase);
      }
  return sum;
}

/* Returns the best speed of a few runs, in Mpx/s, at the default properties. */
static double
time_plain_sum (void)
{
  constexpr int side = 256;
  constexpr float cell_size = 48;
  g_autofree Impulse *impulses = g_new (Impulse, TABLE_SIDE * TABLE_SIDE);
  [[maybe_unused]] volatile float sink;
  gint64 min_duration = G_MAXINT64;

  for (int n = 0; n < TABLE_SIDE * TABLE_SIDE; n++)
    {
      double direction = g_random_double_range (0.9, 1.2);

      impulses[n]
          = (Impulse){ g_random_double (), g_random_double (),
                       3 * M_PI * cos (direction), 3 * M_PI * sin (direction),
                       g_random_double_range (-M_PI, M_PI) };
    }
  for (int run = 0; run < 8; run++)
    {
      gint64 start = g_get_monotonic_time ();

      for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
          sink = sum_kernels (impulses, (float)x / cell_size,
                              (float)y / cell_size);
      min_duration = MIN (min_duration, g_get_monotonic_time () - start);
    }
  return side * side / (double)min_duration;
}

int
main (int argc, char **argv)
{
  Entry entries[] = {
    { RUNNER_PEER_3D, "sharpe:cellular variant=volume", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor variant=phasor", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor scale=8 anisotropy=0", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor scale=3", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor angle=30", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor distortion=40", SIDE, SIDE, 1, 0 },
    { RUNNER_GEGL, "sharpe:gabor variant=phasor distortion=40", SIDE, SIDE, 1,
      0 },
  };

  gegl_init (&argc, &argv);

  double plain_speed = time_plain_sum ();

  run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.2);
  printf ("One thread, %d x %d. A plain sum of kernels: %.1f Mpx/s. "
          "FastNoise2's 3D cellular noise: %.1f Mpx/s.\n\n"
          "| Operation | Mpx/s | Over the plain sum | Over FastNoise2 |\n"
          "|---|---|---|---|\n",
          SIDE, SIDE, plain_speed, entries[0].speed);
  for (size_t n = 1; n < G_N_ELEMENTS (entries); n++)
    printf ("| `%s` | %.0f | %.1f | %.1f |\n", entries[n].operation_spec,
            entries[n].speed, entries[n].speed / plain_speed,
            entries[n].speed / entries[0].speed);
  gegl_exit ();
  return 0;
}
