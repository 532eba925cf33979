#!/usr/bin/env bash
# The commands of docs/erosion.md run without a message, and write images.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl identify

run_commands() {
  run_manual erosion ""
  [[ $(identify -format '%w ' eroded.png alps.png tile.png planet.png) == '512 512 512 1024 ' ]]
}

check "the manual's commands" run_in_scratch run_commands
print_plan
