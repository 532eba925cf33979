#!/usr/bin/env bash
# The files of sharpe:mesh-save pass Khronos's glTF validator.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl node

if [[ ! -d $source_dir/tests/mesh/node_modules/gltf-validator ]]; then
  echo "1..0 # SKIP needs npm ci --prefix tests/mesh"
  exit 0
fi

validate_files() {
  node "$source_dir/tests/mesh/validate.mjs" ./*.glb
}

validate_manual() {
  run_manual mesh ""
  validate_files
}

validate_extremes() {
  gegl -- sharpe:perlin width=2 height=2 sharpe:mesh-save path=smallest.glb
  gegl -- sharpe:perlin width=64 height=33 amplitude=0 sharpe:mesh-save path=flat.glb
  gegl -- sharpe:value width=99 height=70 scale=2 sharpe:mesh-save path=steep.glb depth=100000 max-error=0
  gegl -- sharpe:perlin width=16385 height=2 sharpe:mesh-save path=long.glb depth=0.001 max-error=0
  validate_files
}

reject_truncated_file() {
  gegl -- sharpe:perlin width=64 height=64 sharpe:mesh-save path=truncated.glb
  truncate --size=-4 truncated.glb
  ! validate_files
}

check "the manual's meshes" run_in_scratch validate_manual
check "extreme sizes and depths" run_in_scratch validate_extremes
check "the validator rejects a truncated file" run_in_scratch reject_truncated_file
print_plan
