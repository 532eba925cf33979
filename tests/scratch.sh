# A scratch directory for a test script, and the manual's commands to run in it.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tests/tap.sh
source "$source_dir/tests/tap.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# run_in_scratch COMMAND...: for "check", gives COMMAND an empty directory of its own.
run_in_scratch() {
  cd "$(mktemp -d -p "$scratch")" || return
  "$@"
}

# print_manual_commands PAGE [HEADING]: prints the shell blocks of docs/PAGE.md, or of one section.
print_manual_commands() {
  awk -v section="${2-}" '
    /^```/ { in_block = $0 == "```sh"; next }
    in_block && (section == "" || heading == section) { print }
    !in_block && sub(/^#+ /, "") { heading = $0 }' "$source_dir/docs/$1.md"
}

# run_manual PAGE HEADING: any message is a failure, since gegl exits with 0 after a misspelled property.
run_manual() {
  local commands messages
  commands=$(print_manual_commands "$@" | tee -a "$scratch/executed-commands")
  messages=$(bash -ec "${commands:?no such section}" 2>&1) || messages+=" (failed)"
  echo "$messages"
  [[ -z $messages ]]
}

# assert_whole_manual_ran PAGE: succeeds if run_manual has run every shell block of PAGE.
assert_whole_manual_ran() {
  diff <(print_manual_commands "$1" | sort) <(sort "$scratch/executed-commands")
}
