/* Seeded random settings, worst first by their ratio to FastNoise2.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "peer.h"
#include "image.h"
#include "operation-specs.h"
#include "sections.h"

constexpr guint SHOWN_COUNT = 12;
constexpr int DEFAULT_SETTING_COUNT = 240;

typedef struct
{
  char *setting;
  double ratio;
} Result;

void
append_enum_value (GString *operation_spec, GRand *random, const char *property,
                   double probability)
{
  const char *const *specs
      = expand_enum_values (LIST (operation_spec->str), LIST (property));
  int count = (int)g_strv_length ((char **)specs);

  if (g_rand_double (random) < probability)
    g_string_assign (operation_spec,
                     specs[g_rand_int_range (random, 0, count)]);
}

/* Most properties keep their defaults, so that FastNoise2 has enough of the
 * settings too. */
static char *
generate_noise_spec (GRand *random, int octaves)
{
  GString *operation_spec = g_string_new (list_generators ()[g_rand_int_range (
      random, 0, (int)g_strv_length ((char **)list_generators ()))]);

  foreach (property, LIST ("variant", "basis", "fractal", "metric", "feature"))
    append_enum_value (operation_spec, random, property, 1.0);
  append_enum_value (operation_spec, random, "hash", 0.3);
  append_enum_value (operation_spec, random, "map", 0.4);
  append_enum_value (operation_spec, random, "projection", 0.15);
  if (g_rand_double (random) < 0.15)
    g_string_append_printf (operation_spec, " angle=%d",
                            g_rand_int_range (random, 1, 90));
  if (g_rand_double (random) < 0.15)
    g_string_append_printf (operation_spec, " distortion=%d",
                            g_rand_int_range (random, 1, 60));
  if (strstr (operation_spec->str, "terrain")
      && g_rand_int_range (random, 0, 4) > 0)
    g_string_append (operation_spec, " erosion=0");
  g_string_append_printf (operation_spec, " scale=%.4g octaves=%d z=%s",
                          exp2 (g_rand_double_range (random, 0, 12)), octaves,
                          g_rand_boolean (random) ? "2" : "0.3");
  return g_string_free (operation_spec, FALSE);
}

/* Returns whether FastNoise2 has the setting too. */
static gboolean
run_random_setting (GRand *random, Result *result)
{
  static const int sizes[][2]
      = { { 64, 64 }, { 256, 256 }, { 1009, 701 }, { 1920, 1080 } };
  gboolean is_huge = g_rand_int_range (random, 0, 60) == 0;
  const int *size
      = is_huge ? (int[]){ 8192, 8192 }
                : sizes[g_rand_int_range (random, 0, G_N_ELEMENTS (sizes))];
  int threads = g_rand_boolean (random) ? 1 : (int)g_get_num_processors ();
  g_autofree char *noise = generate_noise_spec (
      random, g_rand_int_range (random, 1, is_huge ? 3 : 9));
  g_autofree char *operation_spec
      = g_strdup_printf ("%s antialias=false world-width=%d world-height=%d",
                         noise, size[0], size[1]);
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
  Entry entries[]
      = { { RUNNER_GEGL, operation_spec, size[0], size[1], threads, 0 },
          { RUNNER_PEER_3D, operation_spec, size[0], size[1], threads, 0 } };

  run_interleaved_benchmark (entries, G_N_ELEMENTS (entries), 0.015);
  result->setting = g_strdup_printf ("`%s` | %d x %d | %d", noise, size[0],
                                     size[1], threads);
  result->ratio = entries[0].speed / entries[1].speed;
  return peer_has_noise (node);
}

static int
compare_ratios (gconstpointer a, gconstpointer b)
{
  double first = ((const Result *)a)->ratio;
  double second = ((const Result *)b)->ratio;

  return (first > second) - (first < second);
}

static void
print_results (const char *title, GArray *results)
{
  const Result *sorted = (const Result *)results->data;
  double mean = 1;

  g_array_sort (results, compare_ratios);
  for (guint n = 0; n < results->len; n++)
    mean *= pow (sorted[n].ratio, 1.0 / results->len);
  g_print ("%s: %u settings, geometric mean %.1fx.\n\n| Worst | Size | Threads "
           "| Ratio |\n|---|--:|--:|--:|\n",
           title, results->len, mean);
  for (guint n = 0; n < results->len; n++)
    {
      if (n < SHOWN_COUNT)
        g_print ("| %s | %.2fx |\n", sorted[n].setting, sorted[n].ratio);
      g_free (sorted[n].setting);
    }
  g_print ("\n");
}

void
bench_sweep (void)
{
  int setting_count
      = get_bench_option ("SHARPE_BENCH_COUNT", DEFAULT_SETTING_COUNT);
  g_autoptr (GRand) random
      = g_rand_new_with_seed (get_bench_option ("SHARPE_BENCH_SEED", 1));
  g_autoptr (GArray) shared = g_array_new (FALSE, FALSE, sizeof (Result));
  g_autoptr (GArray) unshared = g_array_new (FALSE, FALSE, sizeof (Result));

  if (g_getenv ("FASTNOISE2_LIB") == nullptr)
    {
      g_print ("The sweep needs FASTNOISE2_LIB.\n");
      return;
    }
  for (int n = 0; n < setting_count; n++)
    {
      Result result;

      g_array_append_vals (
          run_random_setting (random, &result) ? shared : unshared, &result, 1);
    }
  print_results ("Noise that FastNoise2 has too", shared);
  print_results ("Noise that it lacks, against its nearest", unshared);
}
