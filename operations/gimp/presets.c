/* The gallery's single-filter images, as presets.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "presets.h"

#include <glib/gi18n-lib.h>

#include "settings.h"

/* The gallery's width is the reference width, so that a layer of any size shows
 * the same image. */
const SharpePreset sharpe_presets[] = {
  { "cobbles", N_ ("Cobbles"), "sharpe:material", "preset=cobbles moss=0.35" },
  { "bricks", N_ ("Old bricks"), "sharpe:material",
    "preset=bricks count=4 wear=0.8 seed=2" },
  { "rock", N_ ("Rock face"), "sharpe:material",
    "preset=rock-face count=5 seed=1" },
  { "pebbles", N_ ("Beach pebbles"), "sharpe:material",
    "preset=gravel count=3 wear=1 variation=0.7" },
  { "mud", N_ ("Cracked mud"), "sharpe:material",
    "preset=cracked-mud count=5 wear=0.7" },
  { "lava", N_ ("Lava"), "sharpe:material", "preset=lava count=4 seed=1" },
  { "wood", N_ ("Planks"), "sharpe:material", "preset=planks seed=1" },
  { "marble", N_ ("Green marble"), "sharpe:material",
    "preset=marble main-color=#1c3a2c accent-color=#b4c4b0 variation=1 "
    "wear=0" },
  { "rust", N_ ("Rust"), "sharpe:material", "preset=rust count=4 wear=0.45" },
  { "island", N_ ("Island"), "sharpe:fbm-terrain",
    "reference-width=512 map=color island=1 sea-level=0.28 scale=190 depth=90 "
    "seed=4" },
  { "terraces", N_ ("Terraces"), "sharpe:fbm-terrain",
    "reference-width=512 map=color terraces=14 terrace-sharpness=0.7 "
    "island=0.7 sea-level=0.3 snow-line=1.5 erosion=0.1 persistence=0.42 "
    "scale=300 depth=70 seed=2" },
  { "planet", N_ ("Planet"), "sharpe:fbm-terrain",
    "projection=globe reference-width=2048 map=color sea-level=0.5 scale=420 "
    "persistence=0.6 erosion=0.4 latitude=20 light-elevation=55 seed=5" },
  { "giant", N_ ("Gas giant"), "sharpe:perlin",
    "projection=globe reference-width=2048 map=color scale=75 stretch=30 "
    "octaves=6 persistence=0.62 distortion=6 distortion-scale=40 angle=12 "
    "latitude=8 light-elevation=55 seed=2 color-stops='0.1 #5e3524, 0.3 "
    "#a9663c, 0.42 #d2a679, 0.52 #efe2c8, 0.62 #c9b9a3, 0.74 #b97f55, 0.9 "
    "#f6efe0'" },
  { "clouds", N_ ("Clouds"), "sharpe:simplex",
    "reference-width=512 map=color ramp=clouds fractal=billow scale=260 "
    "stretch=1.5 persistence=0.55 amplitude=1.1 bias=0.06 seed=3" },
  { "caustics", N_ ("Caustics"), "sharpe:cellular",
    "reference-width=512 map=color ramp=water feature=edge scale=95 "
    "smoothness=0.2 octaves=2 persistence=0.55 distortion=20 "
    "distortion-scale=90 amplitude=-1.3 bias=-0.22 seed=2" },
  { "flames", N_ ("Flames"), "sharpe:simplex",
    "reference-width=512 map=color ramp=fire fractal=ridged scale=300 "
    "stretch=0.45 octaves=6 distortion=16 distortion-scale=110 amplitude=1.1 "
    "bias=-0.08 loop=1 drift-y=-400 morph-speed=0.3" },
  { "damascus", N_ ("Damascus steel"), "sharpe:gabor",
    "reference-width=512 variant=phasor scale=13 anisotropy=1 coherence=4 "
    "distortion=40 distortion-scale=150 map=color color-stops='0 #23262b, 0.45 "
    "#4a4f57, 0.7 #aeb3ba, 1 #d9dce0'" },
  {},
};

void
sharpe_apply_preset (const SharpePreset *preset, GeglNode *node)
{
  g_autoptr (GError) error = nullptr;

  sharpe_reset_settings (node);
  if (!sharpe_parse_settings (node, preset->settings, &error))
    g_warning ("Preset %s: %s", preset->name, error->message);
}

GeglNode *
sharpe_create_preset_node (const SharpePreset *preset)
{
  GeglNode *node
      = gegl_node_new_child (nullptr, "operation", preset->operation, nullptr);

  sharpe_apply_preset (preset, node);
  return node;
}
