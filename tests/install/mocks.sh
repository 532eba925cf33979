# Mock programs in ./bin, for tests of the install scripts.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash source=tests/scratch.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scratch.sh"

# link_programs PROGRAM...: makes these real programs available in ./bin.
link_programs() {
  local program
  mkdir -p bin
  for program; do
    ln -s "$(command -v "$program")" bin
  done
}

# mock_program NAME SHELL_CODE
mock_program() {
  printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
  chmod +x "bin/$1"
}

# mock_apt PACKAGE...: apt offers these packages, and logs its calls in ./apt-calls.
# shellcheck disable=SC2016 # The mocks expand the parameters.
mock_apt() {
  mock_program sudo 'exec "$@"'
  mock_program apt-get 'echo "$*" >>apt-calls'
  mock_program apt-cache "printf '%s\\n' $*"
}

# run_with_mocks COMMAND...: with only ./bin as PATH, and standard error merged into the output.
run_with_mocks() {
  PATH=$PWD/bin "$@" 2>&1
}

# assert_matches TEXT GLOB
assert_matches() {
  # shellcheck disable=SC2053 # $2 is a pattern.
  [[ $1 == $2 ]] && return
  printf 'expected: %s\nactual: %s\n' "$2" "$1"
  return 1
}
