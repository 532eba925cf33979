# Compares the files that GIMP wrote with the gegl command's output.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2034 # The suites use these.

# Tolerances, in 16-bit steps. GIMP 3 blends in linear light, and babl's curves are not exact.
exact=1 converted=12 reprofiled=64 eight_bits=160
# For slopes, which amplify the errors of heights.
derived=300

clouds=(sharpe:perlin scale=40)
tile=(sharpe:perlin scale=40 tileable=true)

# render_expected OPERATION [SETTING...]: writes expected.png, by default of the scenes' size.
render_expected() {
  gegl -o expected.png -- "$1" width=150 height=100 "${@:2}"
}

# assert_close TOLERANCE ACTUAL EXPECTED [OUTLIER_PERCENT]: compares all channels but alpha.
assert_close() {
  local result
  ! cat "${2%.*}.failed" 2>/dev/null || return
  mapfile -t result < <(convert -quiet "$2" "$3" -format '%wx%h\n' -write info: -alpha off \
    -set colorspace sRGB -compose difference -composite -separate -append \
    -format '%[fx:round(maxima*65535)]\n' -write info: -threshold "$1" -format '%[fx:ceil(100*mean)]' info:)
  echo "$2 (${result[0]}) differs from $3 (${result[1]}) by up to ${result[2]}; ${result[3]}% exceed $1"
  [[ ${result[0]} == "${result[1]}" ]] && ((result[2] <= $1 || (${4:-0} > 0 && result[3] <= ${4:-0})))
}

# assert_shows SCENE TOLERANCE OPERATION [SETTING...]
assert_shows() {
  render_expected "${@:3}"
  assert_close "$2" "$1.png" expected.png
}

# assert_r16_close TOLERANCE R16 EXPECTED_PNG [CONVERT_OPTION...]
assert_r16_close() {
  ! cat "${2%.*}.failed" 2>/dev/null || return
  convert -size "$(identify -format %wx%h "$3")" -depth 16 -endian LSB "gray:$2" "${@:4}" samples.png
  assert_close "$1" samples.png "$3"
}

# assert_r16_shows R16 TOLERANCE OPERATION [SETTING...]
assert_r16_shows() {
  render_expected "${@:3}"
  assert_r16_close "$2" "$1" expected.png
}

# assert_contains FILE TEXT
assert_contains() {
  cat "$1"
  grep -qF -- "$2" "$1"
}

assert_white() {
  [[ $(identify -format '%[fx:minima]' "$1") == 1 ]]
}

# render_sketch FILE DEPTH: writes an island as a user would paint it.
render_sketch() {
  convert -size 150x100 xc:black -fill gray45 -draw 'ellipse 75,50 55,34 0,360' \
    -stroke white -strokewidth 12 -draw 'line 50,60 100,40' -blur 0x6 -strip -depth "$2" "PNG$((3 * $2)):$1"
}
