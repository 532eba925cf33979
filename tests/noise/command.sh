#!/usr/bin/env bash
# The noise operations under the gegl command: sizes and the numbers in files.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl convert

photo=$scratch/photo.jpg
convert -size 1100x60 xc:white "$photo"

# assert_output_size SIZE ARGUMENT...: an infinite image would hang gegl, and fill memory.
assert_output_size() {
  timeout 20 gegl -o a.png "${@:2}"
  [[ $(identify -format '%wx%h' a.png | tee /dev/stderr) == "$1" ]]
}

# assert_photo_covered ARGUMENT...: the white photo is darkened from corner to corner.
assert_photo_covered() {
  assert_output_size 1100x60 "$@"
  convert a.png -alpha off -format '%[fx:maxima < 0.99 && minima > 0]' info: | grep -x 1
}

# list_samples FILE: the different numbers in a file, as ImageMagick reads them.
list_samples() {
  convert "$1" -set colorspace sRGB -alpha off -depth 16 rgb:- | od -An -v -tu2 -w6 | sort -u | xargs
}

# assert_flat_samples FILE EXPECTED PROPERTY...
assert_flat_samples() {
  gegl -o "$1" -- sharpe:perlin width=8 amplitude=0 "${@:3}"
  list_samples "$1" | tee /dev/stderr | grep -qx "$2"
}

test_half_in_png_and_tiff() {
  assert_flat_samples a.png '32768 32768 32768'
  [[ $(identify -format '%z %[png:IHDR.color-type-orig]' a.png) == '16 0' ]]
  assert_flat_samples a.tif '32768 32768 32768'
  assert_flat_samples a.png '32768 32768 65535' map=normal
  assert_flat_samples a.png '48192 48192 48192' encoding=linear
}

# GEGL reads an EXR as linear, and a PNG would show 0.5 as 48192.
test_half_in_exr() {
  gegl -o a.EXR -- sharpe:perlin width=8 amplitude=0
  gegl -o b.exr -- sharpe:perlin amplitude=0 gegl:crop width=8 height=8
  gegl -- sharpe:perlin width=8 amplitude=0 gegl:exr-save path=c.exr
  for file in a.EXR b.exr c.exr; do
    gegl -o a.png -- gegl:exr-load path="$file"
    list_samples a.png | tee /dev/stderr | grep -qx '48192 48192 48192'
  done
}

# With no tolerance babl selects another conversion to 16 bits, as it may by chance. It also starts a new cache.
run_exact_gegl() {
  XDG_CACHE_HOME=$PWD BABL_TOLERANCE=0 gegl "$@"
}

assert_reproducible() {
  run_exact_gegl -o "a.$1" -- "${@:2}"
  gegl -o "b.$1" -- "${@:2}"
  cmp "a.$1" "b.$1"
}

test_named_saver_is_reproducible() {
  run_exact_gegl -- sharpe:value width=300 sharpe:r16-save path=a.r16
  gegl -o b.r16 -- sharpe:value width=300
  cmp a.r16 b.r16
}

# The filter leaves the rounding to babl, here in double precision.
test_rounding_to_nearest() {
  local noise=(sharpe:perlin width=300 scale=30 amplitude=2)
  gegl -o ours.r16 -- "${noise[@]}"
  run_exact_gegl -o babl.r16 -- "${noise[@]}" gegl:translate
  paste <(od -An -v -tu2 -w2 ours.r16) <(od -An -v -tu2 -w2 babl.r16) |
    awk '{ same += $1 == $2; near += ($1 - $2) ^ 2 <= 1 } END { exit !(near == 90000 && same > 89700) }'
}

# A step of 16 bits would become 64.
test_filters_get_floats() {
  gegl -o a.png -- sharpe:perlin width=300 scale=30 amplitude=0.001 gegl:cast-format \
    input-format="Y' float" output-format="Y float" gegl:levels in-low=0.4922 in-high=0.5078
  (($(identify -format %k a.png) > 1000))
}

test_mipmap_matches_scaled_image() {
  gegl -o full.png -s 0.25 -- sharpe:simplex octaves=4 width=1008 height=700
  GEGL_THREADS=5 GEGL_MIPMAP_RENDERING=1 gegl -o level.png -s 0.25 -- sharpe:simplex octaves=4 width=1008 height=700
  convert full.png level.png -alpha off -compose difference -composite -format '%[fx:maxima < 0.04]' info: | grep -x 1
}

# print_backend_log BACKEND: prints the log of a render.
print_backend_log() {
  SHARPE_BACKEND=$1 G_MESSAGES_DEBUG=sharpe gegl -o a.png -- sharpe:value width=8 2>&1 | tee /dev/stderr
}

# The tests of each back end depend on this.
test_backend_can_be_forced() {
  [[ $(print_backend_log baseline) == *"rendered by baseline"* ]]
  [[ $(print_backend_log abacus) == *"abacus is not available"*"rendered by"* ]]
  [[ $(print_backend_log "") != *"not available"* ]]
}

multiply=(gegl:multiply 'aux=[' sharpe:perlin amplitude=0.5 ']')

for name in perlin simplex value cellular fbm-terrain; do
  check "$name alone is 1024 x 1024" run_in_scratch assert_output_size 1024x1024 -- "sharpe:$name"
done
check "a crop may be larger" run_in_scratch assert_output_size 2000x10 -- sharpe:value gegl:crop width=2000 height=10
check "noise takes its input's size" run_in_scratch assert_output_size 1100x60 "$photo" -- sharpe:value
check "noise covers a photo" run_in_scratch assert_photo_covered "$photo" -- "${multiply[@]}"
check "two layers cover a photo" run_in_scratch assert_photo_covered "$photo" -- "${multiply[@]}" "${multiply[@]}"
check "mixed noise covers a photo" run_in_scratch assert_photo_covered "$photo" -- \
  gegl:multiply 'aux=[' sharpe:value amplitude=0.5 "${multiply[@]}" ']'
check "noise under a photo covers it" run_in_scratch assert_photo_covered -- \
  sharpe:value amplitude=0.5 gegl:multiply 'aux=[' gegl:load path="$photo" ']'
check "noise in a meta operation covers a photo" run_in_scratch assert_photo_covered "$photo" -- gegl:gegl string="${multiply[*]}"
check "noise in a meta operation alone" run_in_scratch assert_output_size 1024x1024 -- gegl:gegl string=sharpe:value
check "noise into a meta operation" run_in_scratch assert_output_size 1100x60 "$photo" -- gegl:layer 'aux=[' sharpe:value ']'
check "noise through a meta operation" run_in_scratch assert_output_size 1024x1024 -- sharpe:value gegl:unsharp-mask
check "two endless noises" run_in_scratch assert_output_size 1024x1024 -- sharpe:value "${multiply[@]}"
check "one noise sizes another" run_in_scratch assert_output_size 1500x20 -- sharpe:value width=1500 height=20 "${multiply[@]}"
check "noise blended with itself" run_in_scratch assert_output_size 1024x1024 -- sharpe:value id=a gegl:invert gegl:add 'aux=[' ref=a ']'
check "a scaled image" run_in_scratch assert_output_size 256x256 -s 0.25 -- sharpe:value
check "a scaled photo" run_in_scratch assert_output_size 275x15 -s 0.25 "$photo" -- "${multiply[@]}"
check "a scaled XML graph" run_in_scratch assert_output_size 256x256 -s 0.25 -x '<gegl><node operation="sharpe:value"/></gegl>'
check "a mipmap level looks like the scaled image" run_in_scratch test_mipmap_matches_scaled_image
check "0.5 is half in PNG and TIFF" run_in_scratch test_half_in_png_and_tiff
check "0.5 is half in EXR" run_in_scratch test_half_in_exr
check "a gray PNG is the same in every run" run_in_scratch assert_reproducible png sharpe:fbm-terrain width=300
check "so is a normal map" run_in_scratch assert_reproducible png sharpe:simplex width=300 map=normal
check "so is a cropped .r16" run_in_scratch assert_reproducible r16 sharpe:value gegl:crop x=-70 width=300 height=200
check "so is one whose saver is named" run_in_scratch test_named_saver_is_reproducible
check "samples are rounded to the nearest" run_in_scratch test_rounding_to_nearest
check "a filter gets unrounded noise" run_in_scratch test_filters_get_floats
check "SHARPE_BACKEND picks the back end" run_in_scratch test_backend_can_be_forced
print_plan
