# The presets are the gallery's single-filter images.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

user_presets=$profile/filters/GimpGegl-sharpe-simplex-config.settings

# Prints the name and the arguments of each gallery command that has one operation.
list_gallery_commands() {
  print_manual_commands gallery | sed -e :a -e '/\\$/{N;s/\\\n//;ba}' |
    sed -nE '/ (gegl|sharpe):.* (gegl|sharpe):/!s/^gegl -o ([a-z-]+)\.png -- (sharpe:.*)/\1 \2/p'
}

prepare_presets() {
  list_gallery_commands | sed -E 's/([^ ]+).*/("\1")/' >gallery-rows
  echo "# The user's own" >"$user_presets"
}

test_presets() {
  local name arguments images=()
  while read -r name arguments; do
    [[ $arguments =~ sharpe:material|reference-width ]] || arguments=${arguments/ width=/ reference-width=}
    eval "gegl -o expected-$name.png -- $arguments width=64 height=64"
    images+=("expected-$name.png")
  done < <(list_gallery_commands)
  convert "${images[@]}" -append expected.png
  assert_close "$reprofiled" presets.png expected.png
}

check_presets() {
  check "the gallery's single-filter images are presets" test_presets
  check "GIMP's own list has them" assert_contains "${user_presets/simplex/fbm-terrain}" '(GimpGegl-sharpe-fbm-terrain-config "'
  check "the user's own presets are untouched" diff "$user_presets" <(echo "# The user's own")
  check "the active gradient colors the noise" assert_shows gradient "$eight_bits" "${clouds[@]}" map=color \
    color-stops='0 #012, 0.5 #ffa500, 1 white'
  check "it becomes three stops" grep -qaF '0 #001122, 0.5 #ffa500, 1 #ffffff' gradient.xcf
  check "the layer keeps its name" assert_contains gradient-layers "((Layer))"
}
