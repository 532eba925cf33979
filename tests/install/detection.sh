#!/usr/bin/env bash
# What the archive's install script does for each kind of GIMP, with mock GIMPs and files.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/install/mocks.sh
source "$(dirname "$0")/mocks.sh"
unset "${!XDG_@}"

module=gegl-0.4/plug-ins/gegl-sharpe
native_module=.local/share/$module
flatpak_module=.var/app/org.gimp.GIMP/data/$module
snap_module=snap/gimp/7/.local/share/$module

# run_test FUNCTION [ARG]...: with an unpacked archive, an empty HOME and no build tools.
run_test() {
  export HOME="$PWD/Zoë's [home]"
  mkdir -p "$HOME" archive/{$module,GIMP/2.10/plug-ins/sharpe-noise,GIMP/3.0/plug-ins/sharpe-tools}
  echo gegl-sharpe-loaded >archive/$module/gegl-sharpe.so
  cp "$source_dir/build-aux/install.sh" archive
  link_programs bash cat cp dirname grep mkdir mv rm sed sort
  "$@"
}

# run_installer [ARG]: sets output.
run_installer() {
  output=$(run_with_mocks archive/install.sh "$@") || {
    echo "$output"
    return 1
  }
}

# mock_native VERSION [GEGL_VERSION]
mock_native() {
  mock_program gimp-console "echo 'GNU Image Manipulation Program version $1
using GEGL version ${2:-0.4.62} (compiled against version 0.4.30)'"
}

# mock_flatpak VERSION
mock_flatpak() {
  mock_program flatpak "printf 'org.inkscape.Inkscape\t1.4.2\norg.gimp.GIMP\t$1\n'"
}

# mock_snap VERSION
mock_snap() {
  mock_program snap "printf 'Name Version Rev\ngimp $1 7\n'"
  mkdir -p "$HOME/snap/gimp/7"
  ln -s 7 "$HOME/snap/gimp/current"
}

# assert_installed [DIRECTORY]...: these are exactly our directories below HOME.
assert_installed() {
  diff <(find "$HOME" -name '*sharpe*' -prune -printf '%P\n' | sort) <(printf '%s\n' "$@" | sed '/^$/d' | sort)
}

# test_native VERSION PLUG_IN_DIRECTORY
test_native() {
  mock_native "$1"
  run_installer
  assert_matches "$output" "*Found native GIMP $1*"
  assert_installed $native_module ".config/GIMP/$2"
}

test_old_gegl() {
  mock_native 2.10.30 0.4.34
  run_installer
  assert_matches "$output" '*GIMP 2.10.30 cannot load the module*GEGL 0.4.34*'
  assert_installed $native_module
}

test_sandboxes() {
  mock_flatpak 3.2.0
  mock_snap 3.0.6
  run_installer
  assert_matches "$output" '*Flatpak GIMP, version 3.2.0*Snap GIMP, version 3.0.6*'
  assert_installed $native_module $flatpak_module $snap_module
  ln -sfn 8 "$HOME/snap/gimp/current"
  cp -R "$HOME"/snap/gimp/{7,8}
  run_installer --uninstall
  assert_installed
}

test_snap_before_first_run() {
  mock_snap 3.0.6
  rm -r "$HOME/snap"
  run_installer
  assert_matches "$output" '*Start it once*'
  [[ ! -e $HOME/snap ]]
}

# test_shared_profile SANDBOX VERSION MODULE_DIRECTORY: also removes the plug-in of an earlier install.
test_shared_profile() {
  mock_native 3.0.4
  run_installer
  "mock_$1" "$2"
  run_installer
  assert_matches "$output" '*Left out the plug-in sharpe-tools*'
  assert_installed $native_module "$3"
}

test_separate_profiles() {
  mock_native 3.0.4
  mock_flatpak 3.2.0
  mkdir -p "$HOME/.config/GIMP/3.2"
  run_installer
  assert_installed $native_module $flatpak_module .config/GIMP/3.0/plug-ins/sharpe-tools
}

test_appimages() {
  mkdir "$HOME"/{Applications,Downloads}
  touch "$HOME"/{Applications/GIMP-3.0.10,Downloads/GIMP-3.0.6}-x86_64.AppImage
  run_installer
  assert_matches "$output" '*GIMP 3.0.10 and loads the module*3.0.6-x86_64.AppImage cannot load modules*3.0.8 or later*'
  assert_installed $native_module
}

test_macos() {
  mkdir -p "$HOME/Applications/GIMP.app/Contents"
  printf '%s\n' '<string>10.13.0</string>' '<key>CFBundleShortVersionString</key>' '<string>3.0.8</string>' \
    >"$HOME/Applications/GIMP.app/Contents/Info.plist"
  OSTYPE=darwin24 run_installer
  assert_matches "$output" '*GIMP.app cannot load modules*3.0.8*3.2.0 or later*'
  assert_installed $native_module
}

test_other_copy() {
  mkdir -p "$HOME/${flatpak_module%/*}"
  cp archive/$module/gegl-sharpe.so "$HOME/${flatpak_module%/*}/renamed.so"
  run_installer && return 1
  assert_matches "$output" 'Nothing was installed*renamed.so*'
  assert_installed
}

test_failed_copy() {
  run_installer
  rm bin/cp
  # shellcheck disable=SC2016 # The mock expands $3.
  mock_program cp 'mkdir "$3"; exit 1'
  run_installer && return 1
  assert_installed $native_module
  [[ -s $HOME/$native_module/gegl-sharpe.so ]]
}

test_unpacked_at_destination() {
  mkdir -p "$HOME/.local"
  mv archive "$HOME/.local/share"
  ln -s "$HOME/.local/share" archive
  run_installer
  [[ -s $HOME/$native_module/gegl-sharpe.so ]]
}

# add_test NAME FUNCTION [ARG]...
add_test() {
  check "$1" run_in_scratch run_test "${@:2}"
}

add_test "GIMP 2.10 gets its plug-in" test_native 2.10.34 2.10/plug-ins/sharpe-noise
add_test "GIMP 3.2 gets the plug-in built for 3.0" test_native 3.2.6 3.2/plug-ins/sharpe-tools
add_test "a GIMP whose GEGL is too old is named" test_old_gegl
add_test "Flatpak and Snap get the module and no plug-in, until uninstalled" test_sandboxes
add_test "a Snap that has never run is left alone" test_snap_before_first_run
add_test "no plug-in goes in a profile that a Flatpak reads" test_shared_profile flatpak 3.0.8 $flatpak_module
add_test "no plug-in goes in a profile that a Snap reads" test_shared_profile snap 3.0.6 $snap_module
add_test "no plug-in goes in a profile that a Flatpak will migrate" test_shared_profile flatpak 3.2.0 $flatpak_module
add_test "no plug-in goes beside a Flatpak of unknown version" test_shared_profile flatpak '' $flatpak_module
add_test "a profile of the native GIMP alone gets the plug-in" test_separate_profiles
add_test "AppImages that cannot load modules are named" test_appimages
add_test "macOS uses ~/.local/share, and an old GIMP.app is named" test_macos
add_test "another copy of the module is named" test_other_copy
add_test "a failed copy keeps the installed version" test_failed_copy
add_test "an archive unpacked at the destination survives" test_unpacked_at_destination
print_plan
