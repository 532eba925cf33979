#!/usr/bin/env bash
# Runs the commands of docs/recipes.md and the README's examples as they stand, and checks what they write.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl convert ffmpeg parallel

# assert_compare A OPERATOR B [FACTOR]: compares A with B times FACTOR.
assert_compare() {
  echo "Expected: $*"
  awk "BEGIN { exit !($1 $2 $3 * ${4-1}) }"
}

# compute_rmse A B: the root mean square, where white is 1.
compute_rmse() {
  convert "$1" "$2" +repage -alpha off -metric RMSE -compare -format '%[distortion]' info:
}

# measure FILE EXPRESSION
measure() {
  convert "$1" -alpha off -format "%[fx:$2]" info:
}

# print_floats EXR: prints the first channel.
print_floats() {
  ffmpeg -v error -i "$1" -f rawvideo - | od -An -v -tf4 -w4
}

make_photo() {
  convert -size 1300x200 gradient:gray60-tan photo.jpg
}

# The step across each edge is no more than twice that between the last two lines.
assert_seamless() {
  assert_compare "$(compute_rmse "$1[1x512+511+0]" "$1[1x512+0+0]")" '<' "$(compute_rmse "$1[1x512+510+0]" "$1[1x512+511+0]")" 2
  assert_compare "$(compute_rmse "$1[512x1+0+511]" "$1[512x1+0+0]")" '<' "$(compute_rmse "$1[512x1+0+510]" "$1[512x1+0+511]")" 2
}

test_seamless() {
  run_manual recipes "A seamless texture with its normal map"
  for map in color height normal; do
    assert_seamless "rock-$map.png"
  done
}

test_own_colors() {
  run_manual recipes "Your own colors"
  assert_compare "$(measure embers.png mean.r)" '>' "$(measure embers.png mean.b)" 1.5
  [[ $(identify -format %k camouflage.png) == 3 ]]
  echo kept >kept.png
  if gegl -o kept.png -- sharpe:perlin map=color color-stops="0 red, 1 blu" 2>error.txt; then
    return 1
  fi
  grep -F 'stop 2, "1 blu"' error.txt
  [[ $(<kept.png) == kept ]]
}

test_ripples() {
  run_manual recipes "Ripples and fingerprints"
  assert_seamless ripples.png
  assert_compare "$(measure fingerprint.png standard_deviation)" '>' 0.3
}

# The last frame, moved up by the 10 px of one step, is nearly the first.
test_sprite_sheet() {
  run_manual recipes "Rising flames in a sprite sheet"
  local moved unmoved
  moved=$(compute_rmse 'sheet.png[256x246+0+0]' 'sheet.png[256x246+768+778]')
  unmoved=$(compute_rmse 'sheet.png[256x246+0+0]' 'sheet.png[256x246+768+768]')
  assert_compare "$moved" '<' "$unmoved" 0.7
}

test_flow_map() {
  run_manual recipes "A flow map"
  assert_seamless flow.png
  assert_compare "$(measure flow.png 'abs(mean.r-0.5)+abs(mean.g-0.5)+mean.b')" '<' 0.001
  assert_compare "$(measure flow.png standard_deviation.r)" '>' 0.05
}

test_loop() {
  run_manual recipes "A looping GIF or video"
  local typical last
  typical=$(compute_rmse frame-0.png frame-1.png)
  last=$(compute_rmse frame-49.png frame-0.png)
  assert_compare "$last" '<' "$typical" 1.4
  assert_compare "$last" '>' "$typical" 0.7
  for video in water.gif water.mp4; do
    [[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 $video) == 50 ]]
  done
}

test_over_a_photo() {
  make_photo
  run_manual recipes "Noise over a photo"
  [[ $(identify -format '%wx%h ' stained.png misty.png) == "1300x200 1300x200 " ]]
  local corner='[200x200+1100+0]' before
  before=$(measure "photo.jpg$corner" mean)
  assert_compare "$(measure "stained.png$corner" mean)" '<' "$before" 0.98
  assert_compare "$(measure "misty.png$corner" mean)" '>' "$before" 1.02
}

test_with_a_gradient() {
  run_manual recipes "Noise with a gradient"
  assert_compare "$(measure 'flames.png[512x64+0+0]' mean)" '<' "$(measure 'flames.png[512x64+0+448]' mean)" 0.5
}

test_chunks() {
  run_manual recipes "Exact chunks"
  assert_compare "$(compute_rmse 'west.png[1x257+256+0]' 'east.png[1x257+0+0]')" == 0
  assert_compare "$(compute_rmse west.png east.png)" '>' 0.01
}

test_larger() {
  run_manual recipes "The same picture, larger"
  convert draft.png -scale 32x32 draft.png
  convert final.png -scale 32x32 final.png
  assert_compare "$(compute_rmse draft.png final.png)" '<' 0.02
}

test_masks() {
  run_manual recipes "Masks for a terrain"
  convert gray.png -threshold 16384 -negate flooded.png
  assert_compare "$(compute_rmse flooded.png water.png)" '<' 0.01
  convert ridges.png water.png -compose multiply -composite wet-ridges.png
  assert_compare "$(measure wet-ridges.png maxima)" == 0
  assert_compare "$(measure ridges.png maxima)" '>' 0.9
  assert_compare "$(measure slope.png maxima)" '>' 0.5
}

test_heights_as_data() {
  run_manual recipes "Heights as data"
  [[ $(identify -format '%[max] ' half.png linear.png) == "32768 48192 " ]]
  [[ $(print_floats half.exr | sort -u) == *" 0.5" && $(print_floats perceptual.exr | sort -u) == *" 0.214"* ]]
  assert_compare "$(print_floats raw.exr | sort -g | sed -n 1p)" '<' -0.3

  for seed in 1 2; do
    gegl -o $seed.png -- sharpe:fbm-terrain width=256 seed=$seed
  done
  convert 1.png 2.png -evaluate-sequence mean expected.png
  assert_compare "$(compute_rmse average.png expected.png)" '<' 0.0001
}

test_eight_bits() {
  run_manual recipes "An 8-bit file"
  [[ $(identify -format '%wx%h %z' sky.png) == "1024x1024 8" ]]
}

test_readme() {
  make_photo
  run_manual ../README Examples
  [[ $(identify -format '%wx%h ' island.png rock.png stained.png) == "1024x1024 512x512 1300x200 " ]]
  (($(wc -c <land.r16) == 2 * 1025 * 1025))
}

for recipe in seamless own_colors ripples loop sprite_sheet flow_map over_a_photo with_a_gradient chunks larger masks \
  heights_as_data eight_bits; do
  check "$recipe" run_in_scratch "test_$recipe"
done
check "every command of the page was run" assert_whole_manual_ran recipes
check "the README's examples" run_in_scratch test_readme
print_plan
