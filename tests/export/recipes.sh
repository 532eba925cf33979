#!/usr/bin/env bash
# Runs the commands of docs/export.md as they stand, and checks what they write.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/export/readers.sh
source "$(dirname "$0")/readers.sh"
require_programs gegl convert goxel xvfb-run ffmpeg parallel

# assert_height_map PNG SIDE: 16-bit gray with no alpha, and far from flat.
assert_height_map() {
  [[ $(identify -format '%w %h %z %[png:IHDR.color-type-orig]' "$1") == "$2 $2 16 0" ]]
  (($(identify -format %k "$1") > 10000))
}

render_terrain() {
  gegl -o "$1" -- sharpe:fbm-terrain "${@:2}"
}

test_unreal() {
  run_manual export Unreal
  assert_height_map unreal.png 1009
}

test_unity() {
  run_manual export Unity
  render_terrain a.png width=1025 height=1025
  assert_height_map a.png 1025
  assert_same_heights a.png unity.raw -flip
}

test_godot() {
  run_manual export Godot
  render_terrain a.r16 width=1024 height=1024
  ffmpeg -v error -i godot.exr -f rawvideo meters
  paste <(od -An -v -tu2 -w2 a.r16) <(od -An -v -tf4 -w4 -N $((4 << 20)) meters) |
    awk '($1 / 65535 * 100 - $2) ^ 2 < 0.01 ^ 2 { match_count++ } END { exit match_count != 1024 * 1024 }'
}

# The terrain's own coast is the line where the heights pass 0.329.
test_worldpainter() {
  run_manual export WorldPainter
  assert_height_map worldpainter.png 1024
  render_terrain flooded.r16 island=1 sea-level=0.329
  convert worldpainter.png -evaluate max 21561 coast.png
  assert_same_heights coast.png flooded.r16
  (($(identify -format '%[min]' worldpainter.png) < 20000))
}

test_magicavoxel() {
  run_manual export MagicaVoxel
  read_voxels island.vox |
    awk '{ columns[$1 " " $2]; colors[$4]; if ($3 > top) top = $3 }
         END { exit !(length(columns) == 256 * 256 && length(colors) > 200 && top > 30 && top < 64) }'
}

test_chunks() {
  run_manual export "A large world in chunks"
  render_terrain world.png width=1025 height=1025 island=1
  for x in 0 1; do
    for y in 0 1; do
      assert_same_heights world.png "chunk_x${x}_y$y.r16" -crop "513x513+$((512 * x))+$((512 * y))"
    done
  done
}

# A cast relabels the numbers, and must not change them either.
test_linear_input() {
  render_terrain heights.exr
  render_terrain a.r16
  gegl heights.exr -o heights.r16 -- gegl:cast-format input-format="Y float" output-format="Y' float"
  # Here babl does the rounding, which may be a step off.
  paste <(od -An -v -tu2 -w2 a.r16) <(od -An -v -tu2 -w2 heights.r16) |
    awk 'NF == 2 && ($1 - $2) ^ 2 <= 1 { match_count++ } END { exit match_count != 1024 * 1024 }'
}

test_elevation_models() {
  convert -size 32x32 gradient: -depth 16 -define quantum:format=signed dem.tif
  convert -size 16x16 gradient: -depth 16 -endian MSB gray:N46E007.hgt
  convert -size 16x16 gradient:'#800000-#80ff00' -depth 8 PNG24:tile.png
  convert -size 2048x2 gradient: -depth 16 gray:strip.raw
  run_manual export sharpe:height-load
  [[ $(identify -format '%wx%h ' map.png alps.png tile-heights.png strip.png) == "32x32 16x16 16x16 2048x2 " ]]
  [[ $(od -An -v -tu2 -w2 dem.r16 | sort -n | sed -n '1p;$p' | xargs) == "0 65535" ]]
}

test_voxel_height() {
  convert -size 16x16 xc:black sketch.png
  run_manual export sharpe:voxel-height
  [[ $(read_voxels sketch.vox | awk '$3 == 31 { full++ } $3 > 32 { full = -1 } END { print full }') == 256 ]]
}

for recipe in unreal unity godot worldpainter magicavoxel chunks linear_input elevation_models voxel_height; do
  check "$recipe" run_in_scratch "test_$recipe"
done
check "every command of the page was run" assert_whole_manual_ran export
print_plan
