#!/usr/bin/env bash
# Runs the commands of docs/pipelines.md as they stand, and checks what they make.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   pipelines.sh PHOTOS_THUMBNAIL
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl convert
photos_thumbnail=$(realpath "$1")
thumbnailer=/usr/libexec/gnome-photos-thumbnailer

run_section() {
  ln -s "$source_dir/examples" .
  run_manual pipelines "$1"
}

# alike A B LIMIT: the root mean square difference is under LIMIT, where white is 1.
alike() {
  convert "$1" "$2" -alpha off -metric RMSE -compare -format '%[distortion]\n' info: |
    awk -v limit="$3" '{ print } END { exit !(NR == 1 && $1 < limit) }'
}

c_program() {
  run_section C
  gegl -o row.r16 -- sharpe:fbm-terrain seed=7 scale=300 offset-x=5000 offset-y=-200 width=8 height=1
  od -An -v -tu2 -w2 row.r16 | paste - heights.txt |
    awk '($1 / 65535 - $2) ^ 2 < 1e-8 { match_count++ } END { exit match_count != 8 }'
}

xml_graph() {
  run_section "GEGL XML"
  gegl -o chain.png -- sharpe:fbm-terrain width=1024 height=768 map=color island=1 sea-level=0.3 \
    gegl:over 'aux=[' sharpe:simplex map=color stretch=2 amplitude=1.3 bias=-0.05 \
    low-color='#ffffff00' mid-color='#ffffff00' high-color='#ffffff' ']'
  [[ $(identify -format %wx%h cloudy-island.png) == 1024x768 ]]
  alike cloudy-island.png chain.png 0.0001
}

saved_graph() {
  local saved=$source_dir/tests/examples/all-five
  [[ -z $(gegl "$saved.xml" -o now.png 2>&1 | tee /dev/stderr) ]]
  alike now.png "$saved.png" 0.0005

  # GEGL writes every property out, as programs that save graphs do.
  gegl -X "$saved.xml" >rewritten.xml
  gegl rewritten.xml -o again.png
  alike again.png now.png 0.0005
}

photos_sidecar() {
  convert -size 600x400 gradient:navy-darkgreen photo.jpg
  run_section "GNOME Photos"
  gegl photo.jpg -o expected.png -- gegl:screen 'aux=[' sharpe:simplex scale=400 stretch=3 bias=-0.1 ']'
  alike photo.jpg expected.png 0.1 && return 1

  # The thumbnailer needs a session bus, and gets one of its own.
  HOME=$PWD GIO_USE_VFS=local dbus-run-session \
    timeout 50 "$photos_thumbnail" "$thumbnailer" photo.jpg 600 "$PWD/thumbnail.png"
  alike thumbnail.png expected.png 0.005
}

check "the C example prints the command line's heights" run_in_scratch c_program
check "the XML example equals its chain" run_in_scratch xml_graph
check "a saved graph of all five gives its stored picture" run_in_scratch saved_graph
if [[ -x $thumbnailer ]]; then
  check "the thumbnailer of GNOME Photos runs the sidecar" run_in_scratch photos_sidecar
  check "every command of the page was run" assert_whole_manual_ran pipelines
else
  skip "the thumbnailer of GNOME Photos runs the sidecar" "not installed"
fi
print_plan
