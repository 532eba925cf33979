/* What the dialogs show: few controls, and those that change the image.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl-plugin.h>

#include "2/condition.h"
#include "operations.h"
#include "support.h"

enum
{
  MAX_INITIAL_ROWS = 12,
  /* With GIMP 3's own header and buttons, these fill 768 pixels. */
  MAX_ROWS = 17
};

static int
count_visible_controls (GeglNode *node)
{
  g_autoptr (GPtrArray) specs
      = sharpe_list_settings (gegl_node_get_operation (node));
  int count = 0;

  for (guint n = 0; n < specs->len; n++)
    count += sharpe_control_is_visible (node, specs->pdata[n]);
  return count;
}

/* Returns whether a user can change the property, on any page. */
static bool
is_editable (GeglNode *node, GParamSpec *spec)
{
  const GEnumClass *pages
      = G_PARAM_SPEC_ENUM (gegl_node_find_property (node, "controls"))
            ->enum_class;
  bool visible = FALSE;

  for (guint n = 0; n < pages->n_values; n++)
    {
      gegl_node_set (node, "controls", pages->values[n].value, nullptr);
      visible |= sharpe_control_is_visible (node, spec);
    }
  return visible && sharpe_control_is_sensitive (node, spec);
}

/* Returns random enums and booleans, which are all that a visible expression
 * can read. The numbers give every control an effect. */
static char *
generate_mode (const char *operation)
{
  g_autoptr (GPtrArray) specs = sharpe_list_settings (operation);
  GString *operation_spec = g_string_new (operation);

  for (guint n = 0; n < specs->len; n++)
    if (G_IS_PARAM_SPEC_ENUM (specs->pdata[n])
        || G_IS_PARAM_SPEC_BOOLEAN (specs->pdata[n]))
      {
        g_autofree char *assignment
            = random_setting (specs->pdata[n], RANDOM_USUAL);

        g_string_append_printf (operation_spec, " %s", assignment);
      }

  g_string_append (operation_spec,
                   " width=48 height=48 scale=24 octaves=8 z=0.3 "
                   "distortion=3 distortion-scale=16 depth=8");
  if (g_str_equal (operation, "sharpe:fbm-terrain"))
    g_string_append (operation_spec,
                     " erosion=0.2 sea-level=0.4 terraces=9 island=0.1");
  if (g_str_equal (operation, "sharpe:cellular"))
    g_string_append (operation_spec, " crack-width=2");
  return g_string_free (operation_spec, FALSE);
}

/* Compares in one fixed format, so that a change of encoding shows. */
static bool
changes_image (const char *operation_spec, GParamSpec *spec, int attempt_count,
               double tolerance)
{
  GeglRectangle area = AREA (0, 0, 48, 48);
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *node = create_node (graph, operation_spec);
  GeglNode *converter
      = gegl_node_new_child (graph, "operation", "gegl:convert-format",
                             "format", babl_format ("RGBA float"), nullptr);

  gegl_node_link (node, converter);

  g_autoptr (Image) before = render_node (converter, area, 0);

  for (int n = 0; n < attempt_count; n++)
    {
      g_autofree char *assignment = random_setting (spec, RANDOM_USUAL);

      set_properties (node, assignment);

      g_autoptr (Image) after = render_node (converter, area, 0);

      if (get_outlier_fraction (before, after, tolerance) > 0)
        return true;
    }
  return FALSE;
}

static void
test_few_at_opening (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (GeglNode) node = create_node (nullptr, operation);
      int count = count_visible_controls (node);

      check (count > 2 && count <= MAX_INITIAL_ROWS,
             "%s opens with %d controls", operation, count);
    }
}

static void
test_pages_fit (void)
{
  foreach (operation, list_generators ())
    for (int n = 0; n < get_case_count (150); n++)
      {
        g_autofree char *operation_spec = generate_mode (operation);
        g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
        int count = count_visible_controls (node);

        check (count > 2 && count <= MAX_ROWS, "%d controls: %s", count,
               operation_spec);
      }
}

/* GIMP draws a dial for any slider of one turn, but connects it only if the
 * whole range is one turn too. */
static void
test_dials_work (void)
{
  foreach (operation, list_operations_with ("map"))
    {
      g_autoptr (GPtrArray) specs = sharpe_list_settings (operation);

      for (guint n = 0; n < specs->len; n++)
        if (g_strcmp0 (
                gegl_param_spec_get_property_key (specs->pdata[n], "unit"),
                "degree")
            == 0)
          {
            const GParamSpecDouble *range = specs->pdata[n];

            check (range->maximum - range->minimum == 360, "%s has a dead dial",
                   g_param_spec_get_name (specs->pdata[n]));
          }
    }
}

static void
check_mode (const char *operation_spec)
{
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
  g_autoptr (GPtrArray) specs
      = sharpe_list_settings (gegl_node_get_operation (node));

  for (guint n = 0; n < specs->len; n++)
    {
      GParamSpec *spec = specs->pdata[n];
      bool editable
          = is_editable (node, spec) && !g_str_equal (spec->name, "controls");

      /* A mask of two values can miss a small change. */
      if (editable && strstr (operation_spec, "map=water") != nullptr)
        continue;
      check (changes_image (operation_spec, spec, editable ? 24 : 2, 1e-6)
                 == editable,
             "%s is %s: %s", spec->name,
             editable ? "shown and does nothing" : "hidden and matters",
             operation_spec);
    }
}

static void
test_shown_if_it_matters (void)
{
  foreach (operation, list_generators ())
    for (int n = 0; n < get_case_count (10); n++)
      {
        g_autofree char *operation_spec = generate_mode (operation);

        check_mode (operation_spec);
      }
}

static void
enable_all_controls (GeglNode *node)
{
  gegl_node_set (node, "color-stops", "", nullptr);
  foreach (name,
           LIST ("octaves", "distortion", "erosion", "terraces", "crack-width"))
    if (gegl_node_find_property (node, name) != nullptr)
      gegl_node_set (node, name, g_str_equal (name, "erosion") ? 0.5 : 3.0,
                     nullptr);
}

/* GIMP starts from the defaults, and sets flags from files and presets. */
static void
test_flags_follow_the_settings (void)
{
  foreach (operation, list_generators ())
    {
      g_autoptr (GeglNode) node = create_node (nullptr, operation);
      guint count = 0;
      g_autofree GParamSpec **specs
          = gegl_operation_list_properties (operation, &count);

      for (guint n = 0; n < count; n++)
        if (g_str_has_prefix (specs[n]->name, "has-"))
          {
            gboolean expected = G_PARAM_SPEC_BOOLEAN (specs[n])->default_value;
            gboolean actual = FALSE;

            gegl_node_set (node, specs[n]->name, !expected, nullptr);
            gegl_node_set (node, "seed", n, nullptr);
            gegl_node_get (node, specs[n]->name, &actual, nullptr);
            check (actual == expected, "%s: %s is %d", operation,
                   specs[n]->name, actual);
          }

      GParamSpec *error = gegl_node_find_property (node, "error");

      g_assert_false (sharpe_control_is_visible (node, error));
      gegl_node_set (node, "color-stops", "0 red, 1 blu", nullptr);
      g_assert_true (sharpe_control_is_visible (node, error));
      gegl_node_set (node, "color-stops", "0 red, 1 blue", nullptr);
      g_assert_false (sharpe_control_is_visible (node, error));
    }
}

/* Each of these numbers or texts disables other controls. */
static void
test_prerequisites (void)
{
  foreach (settings, LIST ("perlin distortion=0", "perlin octaves=1",
                           "perlin map=color color-stops=red,blue",
                           "cellular feature=cell map=color crack-width=0",
                           "fbm-terrain erosion=0 terraces=0",
                           "fbm-terrain erosion=0 octaves=1 fractal=swiss",
                           "fbm-terrain erosion=0 octaves=1 fractal=jordan",
                           "fbm-terrain erosion=0 octaves=2 fractal=jordan",
                           "fbm-terrain octaves=1",
                           "fbm-terrain map=color color-stops=red,blue"))
    {
      g_autofree char *operation_spec = g_strconcat (
          "sharpe:", settings, " width=48 height=48 scale=24 z=0.3", nullptr);
      g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
      g_autoptr (GPtrArray) specs
          = sharpe_list_settings (gegl_node_get_operation (node));
      g_autoptr (GeglNode) reference = create_node (nullptr, operation_spec);
      int disabled_count = 0;

      enable_all_controls (reference);

      for (guint n = 0; n < specs->len; n++)
        if (!is_editable (node, specs->pdata[n])
            && is_editable (reference, specs->pdata[n]))
          {
            disabled_count++;
            check (!changes_image (operation_spec, specs->pdata[n], 4, 1e-4),
                   "%s is disabled and matters: %s",
                   g_param_spec_get_name (specs->pdata[n]), operation_spec);
          }
      check (disabled_count > 0, "nothing is disabled: %s", operation_spec);
    }
}

static void
check_page (const char *operation_spec, const char *property)
{
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);

  check (sharpe_control_is_visible (node,
                                    gegl_node_find_property (node, property)),
         "%s is not shown: %s", property, operation_spec);
}

static void
test_pages_have_their_controls (void)
{
  foreach (property, LIST ("sea-level", "island", "erosion"))
    {
      check_page ("sharpe:fbm-terrain controls=basics", property);
      check_page ("sharpe:fbm-terrain controls=land", property);
    }
  foreach (operation, list_generators ())
    {
      g_autofree char *spec
          = g_strconcat (operation, " controls=shape", nullptr);

      check_page (spec, "stretch");
    }
  foreach (operation, list_generators ())
    {
      g_autofree char *spec = g_strconcat (
          operation, " controls=look map=color ramp=fire projection=globe",
          nullptr);

      check_page (spec, "light-angle");
      check_page (spec, "light-elevation");
    }
}

/* Returns the template, with each message on one line. */
static char *
read_template (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("SHARPE_TEST_DATA"), "..",
                                            "po", "gegl-sharpe.pot", nullptr);
  g_autofree char *text = nullptr;

  g_assert_true (g_file_get_contents (path, &text, nullptr, nullptr));

  g_auto (GStrv) pieces = g_strsplit (text, "\"\n\"", -1);

  return g_strjoinv ("", pieces);
}

static void
check_listed (const char *template, const char *owner, const char *text)
{
  g_auto (GStrv) unquoted = g_strsplit (text ?: "", "\"", -1);
  g_autofree char *escaped = g_strjoinv ("\\\"", unquoted);
  g_autofree char *entry = g_strdup_printf ("msgid \"%s\"\n", escaped);

  check (text != nullptr && *text != '\0'
             && strstr (template, entry) != nullptr,
         "%s has a text that is missing or cannot be translated: %s", owner,
         entry);
}

static void
check_texts (const char *template, const char *operation)
{
  g_autoptr (GPtrArray) specs = sharpe_list_settings (operation);

  foreach (key, LIST ("title", "description"))
    check_listed (template, operation, gegl_operation_get_key (operation, key));
  for (guint n = 0; n < specs->len; n++)
    {
      GParamSpec *spec = specs->pdata[n];

      check_listed (template, spec->name, g_param_spec_get_nick (spec));
      check_listed (template, spec->name, g_param_spec_get_blurb (spec));
      if (G_IS_PARAM_SPEC_ENUM (spec))
        for (const GEnumValue *value
             = G_PARAM_SPEC_ENUM (spec)->enum_class->values;
             value->value_name; value++)
          check_listed (template, spec->name, value->value_name);
    }
}

static void
test_texts_can_be_translated (void)
{
  g_autofree char *template = read_template ();

  foreach (operation, list_operations_with ("map"))
    {
      check_texts (template, operation);
      if (gegl_operation_get_key (operation, "gimp:menu-path") != nullptr)
        check_listed (template, operation,
                      gegl_operation_get_key (operation, "gimp:menu-label"));
    }
  foreach (operation, LIST ("sharpe:r16-save", "sharpe:vox-save"))
    check_texts (template, operation);
}

static void
test_menu_is_render_noise (void)
{
  foreach (operation, list_generators ())
    g_assert_cmpstr (gegl_operation_get_key (operation, "gimp:menu-path"), ==,
                     "<Image>/Filters/Render/Noise");
}

/* A default off its slider would be lost at the first touch. */
static void
test_slider_ranges_contain_defaults (void)
{
  foreach (operation, list_operations_with ("map"))
    {
      g_autoptr (GPtrArray) specs = sharpe_list_settings (operation);

      for (guint n = 0; n < specs->len; n++)
        if (GEGL_IS_PARAM_SPEC_DOUBLE (specs->pdata[n]))
          {
            const GeglParamSpecDouble *slider = specs->pdata[n];
            const GParamSpecDouble *range = specs->pdata[n];

            check (range->minimum <= slider->ui_minimum
                       && slider->ui_minimum <= range->default_value
                       && range->default_value <= slider->ui_maximum
                       && slider->ui_maximum <= range->maximum,
                   "%s: the slider of %s", operation,
                   g_param_spec_get_name (specs->pdata[n]));
          }
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/dialogs/few-at-opening", test_few_at_opening);
  add_test ("/dialogs/pages-fit", test_pages_fit);
  add_test ("/dialogs/pages", test_pages_have_their_controls);
  add_test ("/dialogs/dials-work", test_dials_work);
  add_test ("/dialogs/shown-if-it-matters", test_shown_if_it_matters);
  add_test ("/dialogs/prerequisites", test_prerequisites);
  add_test ("/dialogs/flags", test_flags_follow_the_settings);
  add_test ("/dialogs/texts", test_texts_can_be_translated);
  add_test ("/dialogs/menu", test_menu_is_render_noise);
  add_test ("/dialogs/sliders", test_slider_ranges_contain_defaults);
  return run_tests ();
}
