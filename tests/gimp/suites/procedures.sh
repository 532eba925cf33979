# The procedures for GIMP 2.10 keep their arguments, and validate them.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

test_menu_entries() {
  cat menus
  (($(grep -oE '<Image>/Filters/[A-Za-z/]*/Sharpe' menus | wc -l) == 9))
}

check_procedures() {
  local name
  check "the positional arguments are the released ones" diff signatures.txt "$test_directory/signatures.txt"
  for name in perlin simplex value cellular fbm-terrain; do
    check "plug-in-sharpe-$name lists its defaults" assert_shows "listed-$name" "$exact" "sharpe:$name"
  done
  check "arguments of every type arrive" assert_shows every-type "$converted" sharpe:simplex map=color \
    scale=30.5 seed=4294967295 tileable=true world-width=75 \
    low-color=#010203 mid-color=#c81e5a high-color=#ffff00
  check "a quoted setting arrives" assert_shows quoted-settings "$converted" sharpe:gabor map=color \
    color-stops='0 #012, 0.4 orange, 1 white'
  check "Repeat Last uses the last settings" assert_shows repeated "$exact" "${tile[@]}"
  check "the generators and filters are in the menu" test_menu_entries
  check "an unknown setting is refused" assert_contains bad-name "no setting 'size'"
  check "a value out of range is refused" assert_contains bad-range "1 .. 20"
  check "a decimal comma is refused" assert_contains bad-number "'1,5' is not a value of 'scale'"
  check "an unknown enum value is refused" assert_contains bad-choice "gray, color"
  check "an unknown color is refused" assert_contains bad-color "#rrggbb"
  check "a malformed color stop is refused" assert_contains bad-stop "blurple"
  check "an unclosed quote is refused" assert_contains bad-quoting "matching quote"
  check "another operation is refused" assert_contains bad-operation "not a Sharpe noise"
  check "an argument out of range is refused" assert_contains bad-argument "'0' is not a value of 'scale'"
  check "a locked layer is refused" assert_contains locked "locked layer"
  check "a refused call leaves the image unchanged" assert_white refused-call.png
}
