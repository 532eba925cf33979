/* Runs tests of the noise operations.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "harness.h"

#include "image.h"
#include "references.h"
#include "core/cpu/backend.h"

#if defined __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* babl and the libraries of GEGL's own modules keep memory that they lose
 * track of on exit. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:libbabl";
}
#endif

void
set_leak_checking ([[maybe_unused]] bool is_enabled)
{
#ifdef __SANITIZE_ADDRESS__
  (is_enabled ? __lsan_enable : __lsan_disable) ();
#endif
}

typedef struct
{
  GTestFunc test;
  const char *backend;
} Case;

static GRand *generator;
static GLogFunc test_log_handler;

/* GLib would free only those that it runs. */
static GSList *cases;

static double
number_from_environment (const char *name, double usual)
{
  const char *text = g_getenv (name);

  return text ? g_ascii_strtod (text, nullptr) : usual;
}

/* gegl:load starts with a gegl:text child, which it replaces with the loader.
 * A GEGL built without Pango lacks that operation, and logs a warning. */
static gboolean
is_relevant_message (const char *, GLogLevelFlags, const char *message,
                     gpointer)
{
  return !g_str_has_prefix (message, "Failed to set operation type gegl:text,");
}

static void
log_relevant_message (const char *domain, GLogLevelFlags level,
                      const char *message, gpointer data)
{
  if (is_relevant_message (domain, level, message, data))
    test_log_handler (domain, level, message, data);
}

void
start_tests (int *argc, char ***argv)
{
  g_test_init (argc, argv, nullptr);
  g_test_set_nonfatal_assertions ();
  /* The test log would show a line for every render. */
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, g_log_default_handler,
                     nullptr);
  set_leak_checking (false);
  gegl_init (nullptr, nullptr);
  set_leak_checking (true);
  if (!gegl_has_operation ("gegl:text"))
    test_log_handler
        = g_log_set_default_handler (log_relevant_message, nullptr);
  g_object_set (gegl_config (), "mipmap-rendering", TRUE, nullptr);
  generator = g_rand_new_with_seed (1);
}

int
run_tests (void)
{
  int status = g_test_run ();

  g_slist_free_full (cases, g_free);
  g_rand_free (generator);
  gegl_exit ();
  return status;
}

static void
run_case (gconstpointer data)
{
  const Case *test_case = data;

  /* GLib resets this handler before each case. */
  if (test_log_handler != nullptr)
    g_test_log_set_fatal_handler (is_relevant_message, nullptr);
  g_rand_set_seed (generator, number_from_environment ("SHARPE_TEST_SEED", 1));
  if (test_case->backend != nullptr)
    g_setenv ("SHARPE_BACKEND", test_case->backend, TRUE);
  test_case->test ();
  if (test_case->backend != nullptr)
    g_unsetenv ("SHARPE_BACKEND");
}

static void
add_case (const char *path, Case test_case)
{
  cases = g_slist_prepend (cases, g_memdup2 (&test_case, sizeof test_case));
  g_test_add_data_func (path, cases->data, run_case);
}

void
add_test (const char *path, GTestFunc test)
{
  add_case (path, (Case){ test, nullptr });
}

void
add_test_per_backend (const char *path, GTestFunc test)
{
  for (int n = 0; sharpe_get_backend (n) != nullptr; n++)
    {
      const char *name = sharpe_get_backend (n)->name;
      g_autofree char *full_path = g_strjoin ("/", path, name, nullptr);

      add_case (full_path, (Case){ test, name });
    }
}

gboolean
check (gboolean passed, const char *message, ...)
{
  if (passed)
    return TRUE;

  va_list arguments;

  va_start (arguments, message);
  g_autofree char *text = g_strdup_vprintf (message, arguments);
  va_end (arguments);
  g_printerr ("%s: %s\n", g_test_get_path (), text);
  g_test_fail ();
  return FALSE;
}

int
get_case_count (int usual)
{
  return usual * number_from_environment ("SHARPE_TEST_EFFORT", 1);
}

int
random_int (int low, int high)
{
  return g_rand_int_range (generator, low, high + 1);
}

double
random_double (double low, double high)
{
  return g_rand_double_range (generator, low, high);
}

GeglRectangle
random_rectangle (GeglRectangle whole)
{
  int x = random_int (0, whole.width - 1);
  int y = random_int (0, whole.height - 1);
  int width = random_int (1, whole.width - x);

  return AREA (whole.x + x, whole.y + y, width,
               random_int (1, whole.height - y));
}

void
use_threads (int count)
{
  g_object_set (gegl_config (), "threads", count, nullptr);
}

void
link_aux (GeglNode *source, GeglNode *sink)
{
  /* Its successor is missing from GEGL 0.4.42. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gegl_node_connect_to (source, "output", sink, "aux");
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static char *
get_reference_spec (const Reference *reference)
{
  const char *base = reference->base;
  gboolean surflet = g_str_equal (base, "surflet");

  if (reference->fractal != nullptr)
    return g_strdup_printf ("sharpe:fbm-terrain erosion=0 basis=%s fractal=%s",
                            surflet ? "perlin" : base, reference->fractal);
  if (reference->metric != nullptr)
    return g_strdup_printf ("sharpe:cellular variant=%s metric=%s feature=%s",
                            base, reference->metric, reference->feature);
  if (surflet)
    return g_strdup ("sharpe:perlin variant=surflet");
  if (g_str_equal (base, "fast"))
    return g_strdup ("sharpe:cellular variant=fast");
  return g_strconcat ("sharpe:", base, nullptr);
}

static float
evaluate (const Reference *reference, void *unused G_GNUC_UNUSED)
{
  g_autofree char *operation_spec = get_reference_spec (reference);
  g_autoptr (Image) image = render (
      AREA (0, 0, 1, 1),
      "%s hash=fast32 antialias=false octaves=%d persistence=0.5 scale=64 "
      "map=%s offset-x=%.17g offset-y=%.17g z=%.17g",
      operation_spec, reference->fractal ? 5 : 1,
      reference->derivative < 0 ? "raw" : "gradient", 64 * reference->point[0],
      64 * reference->point[1], reference->point[2]);

  return image->values[MAX (reference->derivative, 0)];
}

void
check_references (void)
{
  g_assert_cmpint (count_missed_references (evaluate, nullptr), ==, 0);
}
