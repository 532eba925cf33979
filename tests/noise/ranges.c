/* The ends of the properties' ranges.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "support.h"

/* Returns whether a nearly uniform image is what the value asks for. */
static bool
means_flat (const char *property, bool is_maximum)
{
  return g_str_equal (property, "bias")
         || (is_maximum
             && g_strv_contains (LIST ("scale", "sea-level"), property));
}

static void
check_contrast (const Image *image)
{
  check_between (image, quantile (image, 0.99) - quantile (image, 0.01), 0.2,
                 1);
}

static void
check_range_ends (const char *spec)
{
  g_autoptr (GeglNode) node = create_node (nullptr, spec);
  guint count = 0;
  g_autofree GParamSpec **properties
      = gegl_operation_list_properties (gegl_node_get_operation (node), &count);

  for (guint n = 0; n < count; n++)
    for (int end = 0; end < 2 && G_IS_PARAM_SPEC_DOUBLE (properties[n]); end++)
      {
        const GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (properties[n]);
        const char *name = properties[n]->name;

        if (means_flat (name, end == 1))
          continue;

        g_autoptr (Image) image
            = render (AREA (0, 0, 128, 128), "%s width=128 scale=24 %s=%.17g",
                      spec, name, end ? range->maximum : range->minimum);

        check_contrast (image);
      }
}

static void
test_no_range_end_is_flat (void)
{
  foreach (spec, expand_enum_values (list_generators (), LIST ("variant")))
    check_range_ends (spec);
  foreach (spec,
           expand_enum_values (LIST ("sharpe:fbm-terrain"), LIST ("fractal")))
    check_range_ends (spec);
}

static void
test_subpixel_octaves_keep_contrast (void)
{
  foreach (spec, list_noise_variants ())
    foreach (extra,
             LIST ("octaves=20 persistence=1.3", "persistence=2 lacunarity=8",
                   "octaves=20 persistence=1 scale=4"))
      {
        g_autoptr (Image) image
            = render (AREA (0, 0, 128, 128), "%s scale=48 %s", spec, extra);

        check_contrast (image);
      }
}

/* XCF stores a double as a float, and GIMP resets a value outside the range. */
static void
test_range_ends_survive_float (void)
{
  guint operation_count = 0;
  g_autofree char **operations = gegl_list_operations (&operation_count);

  for (guint i = 0; i < operation_count; i++)
    {
      if (!g_str_has_prefix (operations[i], "sharpe:"))
        continue;

      guint count = 0;
      g_autofree GParamSpec **properties
          = gegl_operation_list_properties (operations[i], &count);

      for (guint n = 0; n < count; n++)
        if (G_IS_PARAM_SPEC_DOUBLE (properties[n]))
          {
            const GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (properties[n]);

            check ((float)range->minimum >= range->minimum
                       && (float)range->maximum <= range->maximum,
                   "%s %s: an end of the range is outside it as a float",
                   operations[i], properties[n]->name);
          }
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test ("/no-end-is-flat", test_no_range_end_is_flat);
  add_test ("/subpixel-octaves", test_subpixel_octaves_keep_contrast);
  add_test ("/ends-survive-float", test_range_ends_survive_float);
  return run_tests ();
}
