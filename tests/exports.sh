#!/usr/bin/env bash
# The module exports only its entry points, since its host shares one symbol namespace with it.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   exports.sh MODULE
# shellcheck source=tests/tap.sh
source "$(dirname "$0")/tap.sh"

assert_exports_only_entry_points() {
  nm --dynamic --defined-only --format=just-symbols "$1" | LC_ALL=C sort |
    diff - <(printf '%s\n' g_module_check_init gegl_module_query gegl_module_register)
}

check "the module exports only its entry points" assert_exports_only_entry_points "$1"
print_plan
