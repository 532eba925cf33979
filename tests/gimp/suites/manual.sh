# The examples of docs/gimp.md run.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

# print_example HEADING: prints the manual's code under the heading that starts so.
print_example() {
  awk -v heading="### $1" '/^###/ { found = index($0, heading) == 1 }
    /^```/ { in_code = !in_code; next } found && in_code' "$source_dir/docs/gimp.md"
}

prepare_manual() {
  print_example "Script-Fu in GIMP $major_version" >manual-example.scm
  ((major_version > 2)) || return 0
  print_example Python >manual-example.py
  echo "(python-fu-eval #:run-mode RUN-NONINTERACTIVE #:script \"exec(open('manual-example.py').read())\")" \
    >>manual-example.scm
}

test_python_example() {
  [[ $(identify -format '%T ' fire.gif) == "$(printf '8 %.0s' {1..12})" ]]
  convert 'fire.gif[0]' fire.png
  assert_shows fire 2000 sharpe:simplex width=256 height=256 scale=128 map=color ramp=fire tileable=true loop=2
}

check_manual() {
  check "the manual's Script-Fu" assert_shows stones "$eight_bits" sharpe:cellular width=512 height=512 \
    feature=cell map=color ramp=stone crack-width=4
  ((major_version == 2)) || check "the manual's Python" test_python_example
}
