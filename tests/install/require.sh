#!/usr/bin/env bash
# What build-aux/require does about missing packages, with apt and without.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/install/mocks.sh
source "$(dirname "$0")/mocks.sh"

# run_require JOB...: on a system that has a compiler, but no meson.
run_require() {
  link_programs bash dirname env grep cc
  run_with_mocks "$source_dir/build-aux/require" "$@"
}

test_names_missing_packages() {
  local output
  output=$(run_require build) && return 1
  assert_matches "$output" '*meson*libgegl-dev*your package manager*'
  [[ $output != *gcc* && $output != *gimp* ]]
}

test_installs_missing_packages() {
  link_programs
  mock_apt "$(awk '$1 == "build" { printf "%s ", $4 }' "$source_dir/build-aux/requirements")"
  run_require build
  assert_matches "$(<apt-calls)" 'update*install* meson * libgegl-dev *'
  [[ $(<apt-calls) != *gcc* ]]
}

test_installs_available_packages() {
  local output
  link_programs
  mock_apt ffmpeg goxel-data xvfb
  output=$(run_require test) && return 1
  assert_matches "$output" '*no package named goxel.*'
  assert_matches "$(<apt-calls)" '*install* ffmpeg xvfb'
  [[ $(<apt-calls) != *goxel* ]]
}

check "without apt, missing packages are named" run_in_scratch test_names_missing_packages
check "with apt, only missing packages are installed" run_in_scratch test_installs_missing_packages
check "a package that apt lacks is named, and the others are installed" run_in_scratch test_installs_available_packages
print_plan
