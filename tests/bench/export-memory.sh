#!/usr/bin/env bash
# Measures the peak memory and time of exports, and fails if streaming passes 300 MB.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   export-memory.sh BUILD_DIR    needs GNU time, and 2 GB free in TMPDIR
set -euo pipefail
build_dir=$(realpath "${1:?usage: export-memory.sh BUILD_DIR}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

GEGL_PATH=$(pkg-config --variable=pluginsdir gegl-0.4):$build_dir/operations
# With some conversions in its cache, babl 0.1.98 alone starts with a peak of 320 MB.
export GEGL_PATH XDG_CACHE_HOME=$scratch/cache

# measure LABEL ARGUMENT...: runs gegl, prints a row, and sets megabytes.
measure() {
  local seconds kibibytes
  command time --format='%e %M' --output=usage gegl "${@:2}" 2>messages || { cat messages >&2; return 1; }
  read -r seconds kibibytes <usage
  megabytes=$((kibibytes * 1024 / 1000000))
  printf '| %s | %d | %s |\n' "$1" "$megabytes" "$seconds"
}

terrain=(sharpe:fbm-terrain width=16385 height=16385)
stripes=(gegl:checkerboard "format=Y' float" gegl:crop width=16385 height=16385)
small=(sharpe:fbm-terrain width=2000 height=2000)

printf '| Export | Peak MB | Seconds |\n|---|---|---|\n'
measure "1 x 1, for the cost of starting gegl" -o out.r16 -- sharpe:fbm-terrain width=1 height=1

measure "16385 x 16385 terrain, sharpe:r16-save" -- "${terrain[@]}" sharpe:r16-save path=out.r16
streamed=$megabytes
checksum=$(cksum out.r16)
rm out.r16
measure "16385 x 16385 terrain, gegl -o .r16" -o out.r16 -- "${terrain[@]}"
[[ $(cksum out.r16) == "$checksum" ]] || { echo "The two files differ." >&2; exit 1; }

measure "16385 x 16385 checkerboard, sharpe:r16-save, discarded" -- "${stripes[@]}" sharpe:r16-save path=/dev/null
measure "the same through sharpe:voxel-height" -- "${stripes[@]}" sharpe:voxel-height sharpe:r16-save path=/dev/null

measure "2000 x 2000 terrain, gegl -o .png" -o out.png -- "${small[@]}"
measure "2000 x 2000 terrain, gegl -o .r16" -o small.r16 -- "${small[@]}"
measure "2000 x 2000 terrain, gegl -o .vox" -o out.vox -- "${small[@]}"

((streamed < 300)) || { echo "sharpe:r16-save took $streamed MB; the target is 300." >&2; exit 1; }
