#!/usr/bin/env bash
# Times the gegl command from start to end.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   command.sh BUILD_DIR    needs hyperfine and jq
set -euo pipefail
build_dir=$(realpath "${1:?usage: command.sh BUILD_DIR}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

GEGL_PATH=$(pkg-config --variable=pluginsdir gegl-0.4):$build_dir/operations
# What babl has cached changes the time it takes to start.
export GEGL_PATH XDG_CACHE_HOME=$scratch/cache

# measure_min_ms COMMAND: the faster of two runs after a first.
measure_min_ms() {
  hyperfine --shell=none --warmup 1 --runs 2 --export-json times.json "$1" >/dev/null 2>messages ||
    { cat messages >&2 && return 1; }
  jq '.results[0].min * 1000' times.json
}

printf '| Milliseconds | 1024 px, .png | 4096 px, .png | 4096 px, .tif | 4096 px, .r16 |\n|---|--:|--:|--:|--:|\n'
for noise in sharpe:{perlin,simplex,cellular,fbm-terrain} 'gegl:perlin-noise n=8' \
  'gegl:simplex-noise iterations=8' gegl:cell-noise; do
  printf '| %s |' "$noise"
  for file in 1024.png 4096.{png,tif,r16}; do
    ms=$(measure_min_ms "gegl -o $file -- $noise gegl:crop width=${file%.*} height=${file%.*}")
    printf ' %.0f |' "$ms"
  done
  echo
done
