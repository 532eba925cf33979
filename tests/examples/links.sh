#!/usr/bin/env bash
# Every relative link of the manual leads to a file, and to a heading if it names one.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"

# Prints the anchors that GitHub gives to the headings of a file.
list_anchors() {
  sed -nE '/^\x60{3}/,/^\x60{3}/d; s/^#+ //p' "$1" | sed -E 's/[^[:alnum:] _-]//g; s/ /-/g' | tr '[:upper:]' '[:lower:]'
}

list_links() {
  { grep -oE '(\]\(|href="|src=")[^)" ]+' "$1" || true; } | sed -E 's/^(\]\(|[a-z]+=")//; /^[a-z]+:\/\//d'
}

test_links() {
  local link file status=0
  cd "$(dirname "$1")"
  while read -r link; do
    file=${link%%#*}
    file=${file:-$1}
    if [[ ! -e $file ]] || { [[ $link == *#* ]] && ! grep -qxF "${link#*#}" <(list_anchors "$file"); }; then
      echo "Broken link: $link"
      status=1
    fi
  done < <(list_links "$1")
  return $status
}

for page in "$source_dir"/{,docs/}*.md; do
  check "the links of ${page#"$source_dir"/}" test_links "$page"
done
print_plan
