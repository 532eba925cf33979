#!/usr/bin/env bash
# Installs the zip file and the installer under Wine, renders with them, and uninstalls.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   packages.sh BUILD_DIR PICTURES_TEST PROPERTY_REFERENCE HOLD_MODULE
build_dir=${1:?} pictures_test=$(realpath "$2") property_reference=$(realpath "$3") hold_module=$(realpath "$4")
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"

unset GEGL_PATH
export GEGL_THREADS=4 SHARPE_TEST_DATA=$source_dir/tests
uninstall_key='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\gegl-sharpe'

run_wine() {
  "$source_dir/build-aux/windows/run-wine" "$@"
}

run_gegl() {
  run_wine "$WINDOWS_SYSROOT/bin/gegl.exe" "$@"
}

# wait_until COMMAND...: for at most 20 s.
wait_until() {
  local deadline=$((SECONDS + 20))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.2
  done
}

is_uninstalled() {
  [[ ! -e $module_dir ]] && ! run_wine reg query "$uninstall_key"
}

test_package_contents() {
  "$source_dir/build-aux/package" windows "$build_dir"
  unzip -q gegl-sharpe-*.zip -d zip
  diff <(find "$build_dir/operations" -name '*.dll' -printf '%f\n' | sort) \
    <(find zip -type f ! -name '*.mo' ! -name 'COPYING*' ! -name INSTALL.txt -printf '%f\n' | sort)
}

# The uninstaller restarts itself from a temporary copy, and returns at once.
uninstall_silently() {
  run_wine "$module_dir/uninstall.exe" /S
  wait_until is_uninstalled
}

test_install() {
  run_gegl --exists sharpe:perlin && return 1
  run_wine gegl-sharpe-*-setup.exe /S
  diff -r -x uninstall.exe zip/gegl-0.4/plug-ins/gegl-sharpe "$module_dir"
  run_gegl --exists sharpe:perlin
  run_wine reg query "$uninstall_key" /v DisplayVersion
}

test_upgrade() {
  echo old >"$module_dir/gegl-sharpe.dll"
  echo old >"$module_dir/obsolete.dll"
  run_wine gegl-sharpe-*-setup.exe /S
  diff -r -x uninstall.exe zip/gegl-0.4/plug-ins/gegl-sharpe "$module_dir"
}

test_upgrade_while_in_use() {
  local state exit_status=0
  mkfifo input.fifo output.fifo
  run_wine "$hold_module" <input.fifo >output.fifo 2>/dev/null &
  exec 3>input.fifo
  read -r state <output.fifo
  [[ $state == loaded* ]]
  run_wine gegl-sharpe-*-setup.exe /S 3>&- || exit_status=$?
  exec 3>&-
  wait
  ((exit_status == 2))
  diff -r -x uninstall.exe zip/gegl-0.4/plug-ins/gegl-sharpe "$module_dir"
}

# test_gegl_command NAME OPERATION_SPEC...: a stored picture holds every eighth pixel of 384 x 384.
test_gegl_command() {
  local error_count
  run_gegl -o "$1.png" -- "${@:2}" gegl:crop width=384 height=384
  error_count=$(convert "$1.png" -define sample:offset=1 -sample 48x48 "$source_dir/tests/pictures/stored/$1.png" \
    -alpha off -compose difference -composite -separate -evaluate-sequence max -threshold 0.1% \
    -format '%[fx:round(mean*w*h)]' info:)
  echo "$error_count pixels differ"
  ((error_count <= 4))
}

test_overwrite() {
  run_gegl -o heights.r16 -- sharpe:perlin width=64 height=64
  run_gegl -o heights.r16 -- sharpe:perlin width=32 height=32
  [[ $(stat -c %s heights.r16) == 2048 && -z $(find . -name '*.part') ]]
}

test_translations() {
  local expected
  expected=$(sed -n '/^msgid "Random seed"$/{n;s/^msgstr "\(.*\)"$/\1/p}' "$source_dir/po/de.po")
  [[ $(LC_MESSAGES=de_DE LANGUAGE=de run_wine "$property_reference") == *"${expected:?}"* ]]
}

test_zip_install() {
  cp -R zip/gegl-0.4 "$local_app_data"
  trap 'rm -r "$module_dir"' EXIT
  run_gegl --exists sharpe:perlin
}

# Only a build in MSYS2 has the GIMP plug-in, so a placeholder stands in for it.
test_plug_in_profiles() {
  local profiles=$user_dir/AppData/Roaming/GIMP
  rm -rf "$profiles"
  mkdir -p zip/GIMP/3.2/plug-ins/sharpe-tools "$profiles"/{2.10,3.0,3.2,3.10}
  touch zip/GIMP/3.2/plug-ins/sharpe-tools/sharpe-tools.exe
  (cd zip && makensis -V2 -WX -NOCD -DVERSION=1.2.3 -DOUTPUT=../with-plug-in.exe -DGIMP_SERIES=3.2 \
    "$source_dir/build-aux/windows/installer.nsi")
  run_wine with-plug-in.exe /S
  diff <(find "$profiles" -type f -printf '%P\n' | sort) <(printf '%s/plug-ins/sharpe-tools/sharpe-tools.exe\n' 3.10 3.2)
  uninstall_silently
  [[ -z $(find "$profiles" -name '*sharpe*') ]]
}

user_dir=$(echo "$WINDOWS_SYSROOT"/wine/drive_c/users/Zo*)
local_app_data=$user_dir/AppData/Local
module_dir=$local_app_data/gegl-0.4/plug-ins/gegl-sharpe
rm -rf "$module_dir"
mkdir "$scratch/Zoë 山田" && cd "$_" || exit

check "the packages hold the modules, and nothing of the sysroot" test_package_contents
check "the installer installs silently" test_install
check "the installer replaces an older version" test_upgrade
check "the installer changes nothing while the module is loaded" test_upgrade_while_in_use
check "all stored pictures render from the user's directory" run_wine "$pictures_test"
while read -ra fields; do
  check "gegl.exe renders the stored picture ${fields[0]}" test_gegl_command "${fields[@]}" </dev/null
done < <(awk '/^[^#]/ && !/map=(raw|gradient)/ && !seen[$2]++' "$source_dir/tests/pictures/recipes.txt")
check "gegl.exe saves over an existing file" test_overwrite
check "the catalogs are found" test_translations
check "the uninstaller leaves nothing" uninstall_silently
check "the zip file installs by copying" test_zip_install
check "the plug-in goes in the profiles that can run it" test_plug_in_profiles
print_plan
