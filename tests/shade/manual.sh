#!/usr/bin/env bash
# Runs the commands of docs/sketch-to-map.md and docs/shading.md.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   manual.sh [--update]    --update renders the pictures in docs/sketch-to-map again
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl convert
pictures=$source_dir/docs/sketch-to-map

# check_pictures FILE...: each has the same size, and more than one color.
check_pictures() {
  convert "$@" -format '%wx%h %[fx:standard_deviation]\n' info: |
    awk -v count=$# '{ print } NR == 1 { size = $1 } $1 == size && $2 > 0.02 { passed++ } END { exit passed != count }'
}

# run_sketch_to_map SCALE: resizes the sketch first.
run_sketch_to_map() {
  convert "$pictures/sketch.png" -resize "$1" sketch.png
  run_manual sketch-to-map ""
  check_pictures {sketch,heights,map,desert,arctic,atlas,parchment,view,albedo,normal,splat,water}.png
}

run_shading() {
  run_manual shading ""
  check_pictures island.png red-coast.png
  check_pictures planet.png
}

# save_jpeg NAME ARGUMENT...: the arguments to convert make the picture.
save_jpeg() {
  convert "${@:2}" -strip -quality 84 -sampling-factor 4:4:4 "$pictures/$1.jpg"
}

update_pictures() {
  run_sketch_to_map 100%
  save_jpeg heights heights.png -resize 50%
  save_jpeg map map.png -resize 50%
  save_jpeg view view.png -resize 1024
  save_jpeg palettes \( desert.png arctic.png +append \) \( atlas.png parchment.png +append \) -append -resize 1024
  # The sketch and the 3D view, beside the map.
  save_jpeg hero \( sketch.png -type TrueColor view.png -append -resize 512 \) \( map.png -resize 1024 \) +append
}

if [[ ${1-} == --update ]]; then
  set -eo pipefail
  run_in_scratch update_pictures
  exit
fi

check "from a sketch to a map" run_in_scratch run_sketch_to_map 25%
check "shading" run_in_scratch run_shading
print_plan
