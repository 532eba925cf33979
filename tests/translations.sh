#!/usr/bin/env bash
# The template is current, and every catalog is listed, valid and complete.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/tap.sh
source "$(dirname "$0")/tap.sh"
shopt -s nullglob
cd "$(dirname "$0")/../po" || exit

messages() {
  msgcat --no-location --no-wrap --sort-output - | sed '1,/^$/d'
}

assert_template_is_current() {
  local current
  echo "Run po/update."
  current=$(./update --print | messages)
  diff <(messages <gegl-sharpe.pot) - <<<"$current"
}

assert_catalogs_are_listed() {
  diff <(sed '/^#/d' LINGUAS | sort) <(find . -name '*.po' -exec basename {} .po \; | sort)
}

is_complete() {
  msgfmt --check --output-file=/dev/null "$1"
  msgcmp "$1" gegl-sharpe.pot
}

check "the template is current" assert_template_is_current
check "LINGUAS lists the catalogs" assert_catalogs_are_listed
for catalog in *.po; do
  check "$catalog is complete" is_complete "$catalog"
  check "$catalog is marked as model-translated" grep -qF '"Last-Translator: model-translated' "$catalog"
done
print_plan
