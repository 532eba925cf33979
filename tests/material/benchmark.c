/* Times every map of every preset against FastNoise2.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* Usage: benchmark [PRESETS [MAPS [ASSIGNMENTS]]]. PRESETS and MAPS are regular
 * expressions, and ASSIGNMENTS further properties such as "moss=0.5". */

#include <math.h>

#include "peer.h"
#include "support.h"

constexpr int SIDE = 2048;
constexpr int LAP_COUNT = 2;

static const char PEER_SPEC[]
    = "sharpe:cellular variant=volume octaves=8 scale=256 z=0.3";

static double
get_seconds (void)
{
  return 1e-6 * (double)g_get_monotonic_time ();
}

/* Returns the best time of half as many pixels, or NAN without the library. */
static double
time_peer (void)
{
  g_autoptr (GeglNode) node = create_node (nullptr, PEER_SPEC);
  g_autoptr (Peer) peer = peer_new (node, TRUE, SIDE, SIDE / 2);
  double best = NAN;

  for (int lap = 0; peer != nullptr && lap < LAP_COUNT; lap++)
    {
      double start = get_seconds ();

      peer_render (peer, 1, lap);
      best = fmin (best, get_seconds () - start);
    }
  return best;
}

/* Each lap has a new node and buffer, so it includes compilation. */
static double
time_material (const char *operation_spec)
{
  double best = NAN;

  for (int lap = 0; lap < LAP_COUNT; lap++)
    {
      double start = get_seconds ();
      g_autoptr (GeglNode) node = create_node (nullptr, operation_spec);
      g_autoptr (GeglBuffer) buffer = gegl_buffer_new (
          &AREA (0, 0, SIDE, SIDE), get_output_format (node));

      gegl_node_blit_buffer (node, buffer, nullptr, 0, GEGL_ABYSS_NONE);
      best = fmin (best, get_seconds () - start);
    }
  return best;
}

/* Returns the nicks of an enum property that match pattern. */
static GPtrArray *
list_nicks (const char *property, const char *pattern)
{
  const GEnumClass *values
      = G_PARAM_SPEC_ENUM (
            gegl_operation_find_property ("sharpe:material", property))
            ->enum_class;
  GPtrArray *nicks = g_ptr_array_new ();

  for (guint n = 0; n < values->n_values; n++)
    if (g_regex_match_simple (pattern, values->values[n].value_nick, 0, 0))
      g_ptr_array_add (nicks, (char *)values->values[n].value_nick);
  return nicks;
}

int
main (int argc, char **argv)
{
  gegl_init (nullptr, nullptr);
  g_object_set (gegl_config (), "threads", 1, nullptr);

  g_autoptr (GPtrArray) presets
      = list_nicks ("preset", argc > 1 ? argv[1] : "");
  g_autoptr (GPtrArray) maps = list_nicks ("map", argc > 2 ? argv[2] : "");
  double peer_seconds = NAN;
  double max_seconds = 0;

  g_print ("| Milliseconds |");
  for (guint m = 0; m < maps->len; m++)
    g_print (" %s |", (char *)maps->pdata[m]);
  for (guint p = 0; p < presets->len; p++)
    {
      if (p % 8 == 0)
        peer_seconds = fmin (peer_seconds, time_peer ());
      g_print ("\n| %s |", (char *)presets->pdata[p]);
      for (guint m = 0; m < maps->len; m++)
        {
          g_autofree char *operation_spec = g_strdup_printf (
              "sharpe:material width=%d preset=%s map=%s%s%s", SIDE,
              (char *)presets->pdata[p], (char *)maps->pdata[m],
              argc > 3 ? " " : "", argc > 3 ? argv[3] : "");
          double seconds = time_material (operation_spec);

          max_seconds = fmax (max_seconds, seconds);
          g_print (" %.0f |", 1e3 * seconds);
        }
    }
  g_print ("\n\nSlowest: %.0f ms\n", 1e3 * max_seconds);
  if (!isnan (peer_seconds))
    g_print ("FastNoise2: %.0f ms. Slowest over FastNoise2: %.2f, target 1\n",
             1e3 * peer_seconds, max_seconds / peer_seconds);
  gegl_exit ();
  return 0;
}
