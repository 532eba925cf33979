# Starts GIMP without a display, on a fresh profile that holds one plug-in.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
#
# The sourcing script's first arguments are GIMP_CONSOLE PLUG_IN.
# shellcheck source=tests/scratch.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scratch.sh"
test_directory=$source_dir/tests/gimp
console=${1:?usage: $0 GIMP_CONSOLE PLUG_IN}
major_version=$(LC_ALL=C "$console" --version | sed -nE '1s/.* ([0-9]+)\.[0-9]+\..*/\1/p')
profile=$scratch/profile

install -D "$2" "$profile/plug-ins/${2##*/}/${2##*/}"
mkdir "$profile"/{filters,gradients}
printf '%s\n' '(thumbnail-size 0)' '(export-metadata-exif no)' >"$profile/gimprc"
((major_version == 2)) || echo '(export-thumbnail no)' >>"$profile/gimprc"
export GIMP2_DIRECTORY=$profile GIMP3_DIRECTORY=$profile
export XDG_CACHE_HOME=$scratch/cache LC_ALL=C.UTF-8 LANGUAGE=en
cd "$scratch" || exit

# run_script_fu FILE...: runs the files after the shared definitions.
run_script_fu() {
  local quit_options=(--quit)
  ((major_version > 2)) || quit_options=(--batch '(gimp-quit 0)')
  cat "$test_directory"/{"gimp$major_version",support}.scm "$@" >script.scm
  "$console" --no-data --no-fonts --batch-interpreter plug-in-script-fu-eval \
    --batch '(load "script.scm")' "${quit_options[@]}"
}
