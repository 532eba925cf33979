#!/usr/bin/env bash
# The commands of docs/gallery.md and docs/materials.md make the images that they show.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   gallery.sh [--update]
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl convert
docs_directory=$source_dir/docs

# list_images PAGE: prints PAGE, the name and the heading of each image.
list_images() {
  awk -F '[(/.]' -v page="$1" 'sub(/^## /, "") { heading = $0 } /^!\[/ { print page, $(NF - 1), heading }' \
    "$docs_directory/$1.md"
}

# render_image PAGE NAME HEADING: writes NAME.jpg. Full chroma keeps thin colored lines sharp.
render_image() {
  run_manual "$1" "$3" &&
    convert "$2.png" -background black -alpha remove -strip -quality 88 -sampling-factor 4:4:4 "$2.jpg"
}

# check_stored_image PAGE NAME HEADING: back ends and JPEG libraries round differently, so the bytes may differ.
check_stored_image() {
  render_image "$@" || return
  convert "$2.jpg" "$docs_directory/gallery/$2.jpg" -metric RMSE -compare -format '%[distortion]\n' info: |
    awk '{ print "RMSE is", $1 "; run ninja -C build update-gallery." } END { exit !(NR == 1 && $1 < 0.01) }'
}

mapfile -t images < <(list_images gallery && list_images materials)

if [[ ${1-} == --update ]]; then
  cd "$scratch" || exit
  for image in "${images[@]}"; do
    read -r page name heading <<<"$image"
    messages=$(render_image "$page" "$name" "$heading") || {
      echo "$heading: $messages" >&2
      exit 1
    }
  done
  cp ./*.jpg "$docs_directory/gallery"
  exit
fi

# Succeeds if run_manual has run every shell block of both pages.
check_all_commands_ran() {
  diff <({ print_manual_commands gallery && print_manual_commands materials; } | sort) <(sort "$scratch/executed-commands")
}

for image in "${images[@]}"; do
  read -r page name heading <<<"$image"
  check "$heading" run_in_scratch check_stored_image "$page" "$name" "$heading"
done
check "A full set of maps" run_in_scratch run_manual materials "A full set of maps"
check "every command of the pages was run" check_all_commands_ran
print_plan
