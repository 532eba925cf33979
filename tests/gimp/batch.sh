#!/usr/bin/env bash
# Runs the suites in one GIMP session, and then checks the files that it wrote.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   batch.sh GIMP_CONSOLE PLUG_IN [SUITE...]
#
# suites/NAME.scm runs in GIMP. suites/NAME.sh defines check_NAME and, to write
# the input files, prepare_NAME.
# shellcheck source=tests/gimp/session.sh
source "$(dirname "$0")/session.sh"
# shellcheck source=tests/gimp/assertions.sh
source "$test_directory/assertions.sh"
require_programs gegl convert

suites=("${@:3}")
if ((${#suites[@]} == 0)); then
  suites=(generators terrain files manual)
  ((major_version == 2)) && suites+=(procedures) || suites+=(live animation maps presets)
fi

# GEGL warns of the color that a scene misspells, and GIMP 3.0 whenever a plug-in exits.
assert_log_has_no_warnings() {
  grep -vE 'file-png|scriptfu-WARNING|^$' log
  grep -q 'batch command executed successfully' log
  ! grep -vE 'blurple|gimp_flush' log | grep -E 'sharpe.*(WARNING|CRITICAL|fatal)|GEGL-(WARNING|CRITICAL)'
}

scripts=()
for suite in "${suites[@]}"; do
  # shellcheck source=/dev/null
  source "$test_directory/suites/$suite.sh"
  ! declare -F "prepare_$suite" >/dev/null || "prepare_$suite"
  scripts+=("$test_directory/suites/$suite.scm")
done
run_script_fu "${scripts[@]}" &>log

check "GIMP runs the scenes without warnings" assert_log_has_no_warnings
for suite in "${suites[@]}"; do
  "check_$suite"
done
print_plan
