# A loop's frames are the noise at evenly spaced times.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

assert_frame_delays() {
  [[ $(identify -format '%T ' "$1") == "8 8 8 8 " ]]
}

test_sprite_sheet() {
  convert \( frames-{0..2}.png +append \) frames-3.png -background black -append expected.png
  convert sheet.png -background black -alpha remove flat-sheet.png
  assert_close "$converted" flat-sheet.png expected.png
  [[ $(identify -format '%[fx:p{449,199}.a]' sheet.png) == 0 ]]
}

check_animation() {
  local frame
  check "frames replace the layer, and the first stays live" assert_contains frames \
    "((Frame 1 (80ms) (replace) 1) (Frame 2 (80ms) (replace) 0) (Frame 3 (80ms) (replace) 0) (Frame 4 (80ms) (replace) 0))"
  for frame in 0:0.5 1:1.25 2:2 3:2.75; do
    check "frame ${frame%:*} is at z=${frame#*:}" assert_shows "frames-${frame%:*}" "$converted" \
      sharpe:simplex scale=40 seed=7 loop=3 "z=${frame#*:}"
  done
  check "each filter keeps its blending and its own loop" assert_close "$converted" \
    blended-frames-1.png blended-expected.png
  check "the frames play as GIF" assert_frame_delays loop.gif
  check "the frames play as WebP" assert_frame_delays loop.webp
  check "a sprite sheet has the frames in rows" test_sprite_sheet
  check "an oversized sheet is refused" assert_contains oversized-sheet "30000 x 100"
  check "a loop needs noise" assert_contains loop-without-noise "Select a layer"
  check "a refused loop leaves the image unchanged" assert_white refused-loop.png
}
