# Reports a shell script's checks in the Test Anything Protocol.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash

tap_count=0

# check NAME COMMAND...: stops COMMAND at its first error, and then shows its output.
check() {
  local output status
  output=$(
    set -eo pipefail
    "${@:2}" 2>&1
  )
  status=$?
  ((++tap_count))
  if ((status == 0)); then
    echo "ok $tap_count - $1"
  else
    echo "not ok $tap_count - $1"
    echo "# ${output//$'\n'/$'\n# '}"
  fi
}

# require_programs PROGRAM...: skips the whole script if one is missing.
require_programs() {
  local program
  for program; do
    command -v "$program" >/dev/null && continue
    echo "1..0 # SKIP needs $program, which ./quickstart test installs"
    exit 0
  done
}

skip() {
  echo "ok $((++tap_count)) - $1 # SKIP $2"
}

print_plan() {
  echo "1..$tap_count"
}
