# Live filters keep their image when they are stacked, resized, saved and exported.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

# Each operation has a row with all its doubles at their minimum, and one at their maximum.
write_range_ends() {
  awk '$3 == "double" && $1 !~ /save|load|voxel/ {
      sub(/:$/, "", $2)
      minimum[$1] = minimum[$1] sprintf(" %s=%.9f", $2, $6)
      maximum[$1] = maximum[$1] sprintf(" %s=%.9f", $2, $8)
    }
    END { for (operation in minimum)
      printf "(\"%s\" \"%s\")\n(\"%s\" \"%s\")\n", operation, substr(minimum[operation], 2),
        operation, substr(maximum[operation], 2) }' "$source_dir/tests/pictures/properties.txt" >range-ends
}

prepare_live() {
  cp "$test_directory"/live-filters*.xcf .
  render_sketch live-sketch.png 8
  write_range_ends
}

# list_xcf_floats FILE: prints, in hexadecimal, the end of each float property's name and its value.
list_xcf_floats() {
  od -An -v -tx1 "$1" | tr -d '\n' | grep -oE '( [2-7].){1,20} 00 00 00 00 03( ..){4}'
}

test_range_ends() {
  ! cat range-ends*.failed 2>/dev/null || return
  (($(list_xcf_floats range-ends.xcf | wc -l) >= $(grep -o = range-ends | wc -l)))
  diff <(list_xcf_floats range-ends.xcf) <(list_xcf_floats range-ends-again.xcf)
}

test_erode_in_selection() {
  convert live-sketch.png -crop 90x70+30+10 +repage -strip PNG24:input.png
  gegl input.png -o expected.png -- sharpe:erode
  assert_close "$derived" eroded-in-selection.png expected.png 1
}

test_live_map() {
  gegl live-sketch.png -o expected.png -- sharpe:erode sea-level=0.2 sharpe:shade sea-level=0.2
  assert_close "$derived" live-map.png expected.png 1
}

test_live_map_export() {
  gegl live-sketch.png -o expected.png -- sharpe:erode sea-level=0.2
  assert_r16_close "$converted" live-map.r16 expected.png
}

test_colored_model() {
  gegl -o /dev/null -i model-layers-0.png -- sharpe:vox-save levels=40 path=expected.vox \
    'aux=[' gegl:load path=model-layers-1.png ']'
  cmp colored.vox expected.vox
}

check_live() {
  check "a filter above another" assert_shows stacked "$converted" "${tile[@]}"
  check "a filter above a drop shadow" assert_shows above-shadow "$converted" "${tile[@]}"
  check "an island above one, reopened" assert_shows island-above-shadow "$converted" sharpe:fbm-terrain \
    scale=60 island=1
  check "noise in a selection, above another filter" assert_shows tile-in-selection "$eight_bits" \
    "${tile[@]}" width=90 height=70
  check "erode in a selection, above another filter" test_erode_in_selection
  check "a filter follows a layer that grows" assert_shows grown "$converted" "${tile[@]}"
  check "a filter follows scaling" assert_shows scaled "$converted" "${tile[@]}" width=220 height=130
  check "a filter follows cropping" assert_shows cropped "$converted" "${tile[@]}" width=90 height=70
  check "erode and shade on an 8-bit offset layer" test_live_map
  check "its .r16 has the eroded heights" test_live_map_export
  check "the XCF file of 1.0 keeps its filters" assert_contains live-filters "(1 1 1 1 1)"
  check "the XCF file of 1.0 keeps its image" assert_close 520 live-filters.png "$test_directory/live-filters.png"
  check "the XCF file of 2.0 keeps its filters" assert_contains live-filters-2 "(1 1 1 1 1 3)"
  check "the XCF file of 2.0 keeps its image" assert_close 520 live-filters-2.png "$test_directory/live-filters-2.png" 1
  check "both ends of every range survive in an XCF file" test_range_ends
  check "a color filter in an 8-bit image exports 16-bit heights" assert_r16_shows colored-8.r16 "$converted" \
    sharpe:fbm-terrain scale=90
  check "an export leaves the image unchanged" assert_contains after-export "((150) 2)"
  check "a layer colors the .vox model" test_colored_model
  check "a missing color layer is refused" assert_contains missing-color-layer "no layer 'Gone'"
}
