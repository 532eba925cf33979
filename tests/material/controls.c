/* The dialog shows a control exactly where it changes the map.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* This also shows that no map but color depends on the light. */

#include "2/condition.h"
#include "support.h"

static constexpr GeglRectangle AREA_TO_COMPARE = { 0, 0, 24, 24 };

static void
check_control (const char *operation_spec, const Image *original,
               const char *assignment)
{
  g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
  g_autofree char *name = g_strndup (assignment, strcspn (assignment, "="));
  bool is_visible
      = sharpe_control_is_visible (node, gegl_node_find_property (node, name));

  set_properties (node, assignment);

  g_autoptr (Image) changed = render_node (node, AREA_TO_COMPARE, 0);
  bool has_effect = get_outlier_fraction (original, changed, 1e-6) > 0;

  check (is_visible == has_effect, "%s: %s is %s", operation_spec, name,
         is_visible ? "visible but has no effect" : "hidden but has an effect");
}

static void
test_visible_controls_have_effect (void)
{
  foreach (operation_spec,
           expand_enum_values (LIST ("sharpe:material width=24 count=2"),
                               LIST ("preset", "map")))
    {
      g_autoptr (Image) original
          = render (AREA_TO_COMPARE, "%s", operation_spec);

      foreach (assignment,
               LIST ("count=3", "wear=1", "joint-width=1", "moss=1",
                     "variation=1", "main-color=blue", "accent-color=blue",
                     "relief=3", "normal-format=directx", "light-angle=10",
                     "light-elevation=20", "seed=1"))
        check_control (operation_spec, original, assignment);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/material/controls", test_visible_controls_have_effect);
  return run_tests ();
}
