#!/usr/bin/env bash
# Which compiler ./quickstart selects, and what "meson setup" refuses.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/install/mocks.sh
source "$(dirname "$0")/mocks.sh"
unset CC

# Makes a system whose cc cannot compile C23.
mock_old_system() {
  link_programs bash dirname env grep
  mock_apt clang-22
  mock_program cc 'exit 1'
}

find_compiler() {
  PATH=$PWD/bin "$source_dir/build-aux/find-compiler"
}

test_prefers_installed_compiler() {
  mock_old_system
  mock_program clang 'exit 1'
  mock_program clang-19 'exit 0'
  assert_matches "$(find_compiler)" clang-19
  mock_program cc 'exit 0'
  assert_matches "$(find_compiler)" cc
  assert_matches "$(CC=my-cc find_compiler)" my-cc
  [[ ! -e apt-calls ]]
}

test_installs_clang() {
  mock_old_system
  assert_matches "$(find_compiler)" clang-22
  assert_matches "$(<apt-calls)" '*install* clang-22'
}

# test_refuses_compiler COMMAND NAME
test_refuses_compiler() {
  local output
  output=$(CC=$1 meson setup build "$source_dir") && return 1
  assert_matches "$output" "*$2.* is too old*GCC 13 or later*Clang 19 or later*"
}

test_refuses_module_directory() {
  local output
  export CC HOME=$PWD XDG_DATA_HOME=$PWD/data
  CC=$("$source_dir/build-aux/find-compiler")
  unset GEGL_PATH
  output=$(meson setup data/gegl-0.4/plug-ins/build "$source_dir") && return 1
  assert_matches "$output" '*stop GIMP from starting*'
  # What the failed setup leaves behind must be harmless.
  G_DEBUG=fatal-warnings gegl --exists gegl:crop
}

check "an installed C23 compiler is preferred" run_in_scratch test_prefers_installed_compiler
check "Clang is installed if no compiler is new enough" run_in_scratch test_installs_clang
for compiler in 'gcc-12 GCC 12' 'clang-14 Clang 14'; do
  if command -v "${compiler%% *}" >/dev/null; then
    check "meson refuses ${compiler#* }" run_in_scratch test_refuses_compiler "${compiler%% *}" "${compiler#* }"
  else
    skip "meson refuses ${compiler#* }" "not installed"
  fi
done
check "meson refuses to build in GEGL's module directory" run_in_scratch test_refuses_module_directory
print_plan
