# The whole-map filters give in GIMP what they give in the gegl command.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

erode=(sharpe:erode sea-level=0.2)

prepare_terrain() {
  render_sketch sketch-8.png 8
  render_sketch sketch-16.png 16
}

# assert_filtered SCENE TOLERANCE INPUT OPERATION [SETTING...]
assert_filtered() {
  gegl "$3" -o expected.png -- "${@:4}"
  assert_close "$2" "$1.png" expected.png
}

# GIMP 3 gives a filter the selection's bounds, and GIMP 2.10 the layer.
test_eroded_selection() {
  local bounds=90x70+30+10
  if ((major_version == 2)); then
    gegl sketch-16.png -o whole.png -- "${erode[@]}"
    convert whole.png -crop $bounds +repage part.png
  else
    convert sketch-16.png -crop $bounds +repage PNG48:input.png
    gegl input.png -o part.png -- "${erode[@]}"
  fi
  convert sketch-16.png part.png -geometry +30+10 -composite -depth 16 expected.png
  assert_close "$converted" eroded-selection.png expected.png
}

check_terrain() {
  check "erode on 16 bits" assert_filtered eroded-16 "$converted" sketch-16.png "${erode[@]}"
  check "erode on 8 bits" assert_filtered eroded-8 "$eight_bits" sketch-8.png "${erode[@]}"
  check "shade on 8 bits" assert_filtered shaded-8 "$eight_bits" sketch-8.png sharpe:shade sea-level=0.2
  check "erode on an offset layer" assert_filtered eroded-offset "$converted" sketch-16.png "${erode[@]}"
  check "erode in a selection" test_eroded_selection
}
