#!/usr/bin/env bash
# Runs the commands of docs/planets.md, and checks the sizes that they write.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl identify

# test_recipe HEADING FILE SIZE
test_recipe() {
  run_manual planets "$1"
  [[ $(identify -format '%wx%h %[fx:standard_deviation>0.05]' "$2") == "$3 1" ]]
}

check "an Earth-like planet" run_in_scratch test_recipe "An Earth-like planet" earth.png 2048x1024
check "a gas giant" run_in_scratch test_recipe "A gas giant" giant.png 2048x1024
check "a nebula sky box" run_in_scratch test_recipe "A nebula sky box" sky.png 3072x512
check "every command of the page ran" assert_whole_manual_ran planets
print_plan
