#!/usr/bin/env bash
# Saved files and scripts hold properties, so none may change. A new one, or a new
# choice, goes into properties.txt by hand: the failure shows the line.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   properties.sh LISTER
# shellcheck source=tests/tap.sh
source "$(dirname "$0")/../tap.sh"

assert_unchanged() {
  "$1" | LC_ALL=C sort | diff "$(dirname "$0")/properties.txt" -
}

check "names, types, defaults, ranges and enum numbers are as released" assert_unchanged "$1"
print_plan
