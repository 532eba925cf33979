# Maps are made from a layer's whole stack, as layers or as files of any size.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

island=(sharpe:fbm-terrain width=180 height=120 reference-width=90 scale=50 island=1 sea-level=0.2 seabed=true
  sharpe:erode sea-level=0.2)

test_stack_normals() {
  gegl stack-heights.png -o expected.png -- sharpe:shade map=normal depth=12 sea-level=0
  assert_close "$derived" stack-layers-2.png expected.png
}

# assert_files_are PREFIX NAME...
assert_files_are() {
  diff <(printf '%s\n' "$1"_*) <(printf "$1_%s.png\n" "${@:2}" | sort)
}

# assert_shaded MAP
assert_shaded() {
  render_expected "${island[@]}" sharpe:shade sea-level=0.2 depth=30 "map=$1"
  assert_close "$derived" "island_$1.png" expected.png 1
}

test_splat_sum() {
  convert island_splat.png -channel RGBA -separate +channel -evaluate-sequence mean sum.png
  convert -size 180x120 'xc:gray(25%)' -depth 16 expected.png
  assert_close "$converted" sum.png expected.png
}

test_linear_export() {
  gegl linear_height.exr -o linear_height.r16
  assert_r16_shows linear_height.r16 "$reprofiled" "${clouds[@]}"
  render_expected "${clouds[@]}" sharpe:shade map=normal
  assert_close "$derived" linear_normal.png expected.png
}

check_maps() {
  local index map terrain=(sharpe:fbm-terrain scale=90 sea-level=0.3) maps=(- color normal gray)
  check "maps are live layers above the noise" assert_contains map-layers \
    "((Layer 2) (Color 1) (Normal map 1) (Height 1))"
  for index in 1 2 3; do
    check "the ${maps[index]} layer" assert_shows "map-layers-$index" "$converted" "${terrain[@]}" "map=${maps[index]}"
  done
  check "the selection is unchanged" assert_contains selection-after-maps "(1 10 10 30 30)"
  check "a stack's color layer is the stack" assert_close "$exact" stack-layers-1.png stack-layers-0.png
  check "its height layer blends all heights" assert_close "$exact" stack-layers-3.png stack-heights.png
  check "its normals are those of its heights" test_stack_normals
  check "a map that does not apply is refused" assert_contains unavailable-map "no map 'splat'"
  check "map layers need noise" assert_contains maps-without-noise "Select a layer"
  check "refused maps leave the image unchanged" assert_white refused-maps.png

  check "a terrain exports five maps" assert_files_are island height normal albedo splat water
  check "its heights, at twice the size" assert_shows island_height "$converted" "${island[@]}"
  for map in normal albedo splat water; do
    check "its $map map" assert_shaded $map
  done
  check "its splat weights sum to 1" test_splat_sum
  check "its heights as .r16" assert_r16_shows masks_height.r16 "$converted" "${island[@]}"
  check "its wear mask" assert_shows masks_wear "$derived" "${island[@]}" map=wear
  check "a material exports six maps" assert_files_are bricks height normal albedo roughness ao orm
  for map in gray:height normal:normal albedo:albedo roughness:roughness occlusion:ao orm:orm; do
    check "its ${map%:*} map" assert_shows "bricks_${map#*:}" "$eight_bits" sharpe:material width=300 height=200 \
      preset=bricks count=3 "map=${map%:*}"
  done
  check "pixels in linear gray keep their heights" test_linear_export
  check "GEGL's filters are scaled too" assert_shows blurred_height "$reprofiled" "${clouds[@]}" width=300 height=200 \
    reference-width=150 gegl:gaussian-blur std-dev-x=6 std-dev-y=6
  check "an oversized export is refused" assert_contains oversized-maps "limited to 16385"
  check "scaling a filter in a selection is refused" assert_contains selection-filter "limited to a selection"
}
