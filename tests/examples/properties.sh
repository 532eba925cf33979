#!/usr/bin/env bash
# docs/properties.md says what the operations do.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   properties.sh GENERATOR [--update]
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
page=$source_dir/docs/properties.md

LC_ALL=C.UTF-8 LANGUAGE=en "$1" >"$scratch/current" || exit
if [[ ${2-} == --update ]]; then
  cp "$scratch/current" "$page"
  exit
fi

check "the property reference is current (ninja -C build update-properties)" diff "$page" "$scratch/current"
print_plan
