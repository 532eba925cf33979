/* Runs the benchmark's sections: those named, or all.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "core/cpu/backend.h"
#include "sections.h"

static const struct
{
  const char *name;
  void (*run) (void);
} sections[] = {
  { "table", bench_table },           { "fill", bench_fill },
  { "warps", bench_warps },           { "terrain", bench_terrain },
  { "gallery", bench_gallery },       { "features", bench_features },
  { "scales", bench_scales },         { "sizes", bench_sizes },
  { "threads", bench_threads },       { "sweep", bench_sweep },
  { "operations", bench_operations },
};

const char *program_path;

int
get_bench_option (const char *variable, int default_value)
{
  const char *text = g_getenv (variable);

  return text != nullptr ? (int)g_ascii_strtoll (text, nullptr, 10)
                         : default_value;
}

int
main (int argc, char **argv)
{
  const char *forced = g_getenv ("SHARPE_BACKEND");
  int run_count = 0;

  gegl_init (nullptr, nullptr);
  program_path = argv[0];
  if (argc == 3 && g_str_equal (argv[1], GALLERY_OPTION))
    {
      print_gallery_time (argv[2]);
      gegl_exit ();
      return 0;
    }
  g_print ("Back end: %s\n", forced ? forced : sharpe_get_backend (0)->name);
  for (gsize n = 0; n < G_N_ELEMENTS (sections); n++)
    if (argc == 1
        || g_strv_contains ((const char *const *)argv, sections[n].name))
      {
        g_print ("\n## %s\n\n", sections[n].name);
        sections[n].run ();
        run_count++;
      }
  gegl_exit ();
  if (run_count >= argc - 1)
    return 0;
  g_printerr ("No such section.\n");
  return 2;
}
