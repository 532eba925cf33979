#!/usr/bin/env bash
# Heights, sizes and damaged inputs under the gegl command.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/export/readers.sh
source "$(dirname "$0")/../export/readers.sh"
require_programs gegl convert

# A fault here can fill the disk or the memory.
ulimit -f 100000
export TMPDIR=$scratch GEGL_SWAP=$scratch LC_ALL=C

map=$scratch/map.png
convert -size 64x64 -seed 1 plasma: -colorspace Gray -depth 16 "$map"

# run_gegl ARGUMENT...: succeeds without a message.
run_gegl() {
  local messages
  messages=$(timeout 60 gegl "$@" 2>&1) || messages+=" (failed)"
  echo "$*: $messages"
  [[ -z $messages ]]
}

# assert_refused PATTERN OUTPUT ARGUMENT...: exits with 1, and keeps the old OUTPUT. Sets message.
assert_refused() {
  local status=0
  echo old >"$2"
  message=$(timeout 60 gegl -o "$2" "${@:3}" 2>&1) || status=$?
  echo "${*:2}: $status: $message"
  # shellcheck disable=SC2053 # The first argument is a pattern.
  [[ $status == 1 && $message == *$1* && $(<"$2") == old ]]
}

# assert_close R16 R16: no sample differs by more than 1.
assert_close() {
  paste <(od -An -v -tu2 -w2 "$1") <(od -An -v -tu2 -w2 "$2") |
    awk 'NF != 2 || ($1 - $2) ^ 2 > 1 { bad++ } END { exit bad || !NR }'
}

get_statistic() {
  convert "$1" -alpha off -format "%[fx:$2]" info:
}

test_trips() {
  run_gegl "$map" -o a.r16
  run_gegl a.r16 -o a.png
  assert_same_heights a.png a.r16
  for type in exr npy; do
    run_gegl a.r16 -o "a.$type"
    run_gegl "a.$type" -o b.r16 -- gegl:gaussian-blur std-dev-x=0.1 std-dev-y=0.1
    assert_close a.r16 b.r16
  done
  cp a.r16 a.raw
  run_gegl a.raw -o b.r16
  cmp a.r16 b.r16

  # These samples are also the magic number of an icon.
  printf '\0\0\1\0\2\0\3\0' >ramp.r16
  gegl ramp.r16 -o ramp.png
  assert_same_heights ramp.png ramp.r16
}

test_gray_images() {
  convert "$map" -depth 8 plain.png
  convert plain.png -depth 16 -endian LSB gray:expected.r16
  for type in tga bmp pgm; do
    convert plain.png "a.$type"
    gegl "a.$type" -o a.r16
    assert_close a.r16 expected.r16
  done
  gegl -o a.r16 -- sharpe:height-load path=a.tga
  cmp a.r16 expected.r16
}

test_suggested_command_works() {
  local message
  convert "$map" -depth 12 "my map.tif"
  assert_refused "my map.tif*bit depth*Use: gegl -o a.r16" a.r16 "my map.tif"
  eval "${message##*Use: }"
  convert "my map.tif" -depth 16 -endian LSB gray:expected.r16
  assert_close a.r16 expected.r16
}

test_other_units_are_refused() {
  run_gegl -o meters.exr -- sharpe:perlin width=32 scale=16 encoding=linear gegl:multiply value=512
  assert_refused "meters.exr*numbers run from*height-load" a.r16 meters.exr
  assert_refused "meters.exr*height-load" a.png meters.exr -- sharpe:shade
  assert_refused "numbers run from -*map=gray" a.r16 -- sharpe:perlin width=32 scale=16 map=raw

  run_gegl meters.exr -o a.r16 -- gegl:divide value=512
  run_gegl -o b.r16 -- sharpe:perlin width=32 scale=16
  assert_close a.r16 b.r16
}

test_truncated_inputs() {
  run_gegl "$map" -o whole.exr
  for type in png jpg gif pgm tga exr; do
    [[ $type == exr ]] || convert "$map" "whole.$type"
    head -c $(($(wc -c <"whole.$type") / 2)) "whole.$type" >"half.$type"
    gegl "whole.$type" -o a.r16
    assert_refused "half.$type*@(truncated|cannot read)" a.r16 "half.$type"
  done
  assert_refused "half.png*truncated" a.png half.png -- sharpe:erode
  assert_refused "half.png*truncated" a.png -- sharpe:height-load path=half.png

  # GEGL's conversion of the TGA is still in TMPDIR.
  echo text >unknown.xyz
  assert_refused "unknown.xyz*no loader" a.r16 unknown.xyz
  head -c 100 /dev/zero >oblong.r16
  assert_refused "oblong.r16*square" a.png oblong.r16
  assert_refused "needs a path" a.png -- sharpe:height-load
}

test_blur_before_crop() {
  local crop=(gegl:crop width=128 height=128)
  run_gegl -o sharp.png -- sharpe:perlin scale=32 "${crop[@]}"
  run_gegl -o soft.png -- sharpe:perlin scale=32 gegl:gaussian-blur std-dev-x=20 std-dev-y=20 "${crop[@]}"
  awk "BEGIN { exit !($(get_statistic soft.png standard_deviation) < $(get_statistic sharp.png standard_deviation) / 2) }"
  run_gegl -o scaled.png -- sharpe:perlin gegl:scale-size x=200 y=200 "${crop[@]}"
  [[ $(get_statistic scaled.png "w == 128 && standard_deviation > 0.05") == 1 ]]
}

test_transformed_noise_covers_a_photo() {
  convert -size 120x50 xc:white photo.png
  for transform in "gegl:scale-ratio x=0.5 y=0.5" "gegl:rotate degrees=30"; do
    # shellcheck disable=SC2086 # The transform is several arguments.
    run_gegl photo.png -o a.png -- gegl:multiply 'aux=[' sharpe:value amplitude=0 $transform ']'
    [[ $(get_statistic a.png "w == 120 && h == 50 && minima > 0.49 && maxima - minima < 0.001") == 1 ]]
  done
}

test_size_limit() {
  ulimit -v 4000000
  assert_refused "1000000 x 1000000*65536 x 65536" a.png -- sharpe:perlin width=1000000
  assert_refused "65536 x 65536" a.png -- sharpe:perlin width=1000000 gegl:scale-ratio x=0.001 y=0.001
  assert_refused "65536 x 65536" a.png -- sharpe:perlin gegl:crop width=100000 height=100000
  assert_refused "endless" a.png -- gegl:color gegl:multiply 'aux=[' sharpe:perlin ']'
  assert_refused "sharpe:shade*too large" a.png -- sharpe:perlin width=50000 sharpe:shade
  run_gegl -o a.png -- sharpe:perlin width=1000000 gegl:crop width=8 height=8
}

check "trips among file types keep the numbers" run_in_scratch test_trips
check "gray images of other types keep their numbers" run_in_scratch test_gray_images
check "a refusal names the command that works" run_in_scratch test_suggested_command_works
check "meters and raw maps are refused" run_in_scratch test_other_units_are_refused
check "a damaged input keeps the old output" run_in_scratch test_truncated_inputs
check "filters work before a crop" run_in_scratch test_blur_before_crop
check "transformed noise covers a photo exactly" run_in_scratch test_transformed_noise_covers_a_photo
check "an oversized image is refused" run_in_scratch test_size_limit
print_plan
