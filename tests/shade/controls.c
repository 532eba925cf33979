/* The dialog shows a control exactly where it changes the map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "2/condition.h"
#include "support.h"

static constexpr GeglRectangle AREA_TO_COMPARE = { 0, 0, 160, 160 };

/* Returns whether any page shows the property. */
static bool
is_shown (GeglNode *node, const char *name)
{
  bool is_visible = false;

  foreach (page, LIST ("controls=basics", "controls=land", "controls=look"))
    {
      set_properties (node, page);
      is_visible |= sharpe_control_is_visible (
          node, gegl_node_find_property (node, name));
    }
  return is_visible;
}

static GeglNode *
create_shade (GeglNode *graph, const char *operation_spec)
{
  GeglNode *node = create_node (graph, operation_spec);

  set_properties (node, "sea-level=0.3 snow-line=0.6 light-elevation=25");
  gegl_node_link (create_node (graph, "sharpe:perlin width=160 scale=50"),
                  node);
  return node;
}

static void
check_controls (const char *operation_spec)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  g_autoptr (Image) original
      = render_node (create_shade (graph, operation_spec), AREA_TO_COMPARE, 0);

  foreach (assignment,
           LIST ("sea-level=0.45", "depth=60", "rivers=1", "lakes=0",
                 "moisture=1", "snow-line=0.2", "seed=5", "light-angle=10",
                 "light-elevation=12", "light-size=40", "contours=7",
                 "rock-color=red", "zoom=2", "normal-format=directx"))
    {
      GeglNode *node = create_shade (graph, operation_spec);
      g_autofree char *name = g_strndup (assignment, strcspn (assignment, "="));
      bool is_visible = is_shown (node, name);

      /* The seed varies only rivers that are wider than those of this size. */
      if (strstr (operation_spec, "map=water") != nullptr
          && g_str_equal (name, "seed"))
        continue;
      set_properties (node, assignment);

      g_autoptr (Image) changed = render_node (node, AREA_TO_COMPARE, 0);
      bool has_effect = get_outlier_fraction (original, changed, 1e-6) > 0;

      check (is_visible == has_effect, "%s: %s is %s", operation_spec, name,
             is_visible ? "visible but has no effect"
                        : "hidden but has an effect");
    }
}

static void
test_visible_controls_have_effect (void)
{
  foreach (operation_spec,
           expand_enum_values (LIST ("sharpe:shade",
                                     "sharpe:shade palette=atlas seabed=true",
                                     "sharpe:shade palette=parchment"),
                               LIST ("map")))
    check_controls (operation_spec);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/shade/controls", test_visible_controls_have_effect);
  return run_tests ();
}
