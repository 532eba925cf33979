#!/usr/bin/env bash
# Installs the files beside this script for the current user, into every GIMP
# that it finds. Needs no build tools, and runs on macOS's bash 3.2.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   install.sh [--uninstall]
set -euo pipefail
shopt -s nullglob

payload_dir=$(cd "$(dirname "$0")" && pwd)
module_subdir=gegl-0.4/plug-ins/gegl-sharpe

default_data_home=$HOME/.local/share
case $OSTYPE in
  darwin*) config_home="$HOME/Library/Application Support" ;;
  msys* | cygwin*) default_data_home=$(cygpath "$LOCALAPPDATA") config_home=$(cygpath "$APPDATA") ;;
  *) config_home=${XDG_CONFIG_HOME:-$HOME/.config} ;;
esac
data_home=${XDG_DATA_HOME:-$default_data_home}
flatpak_home=$HOME/.var/app/org.gimp.GIMP
snap_home=$HOME/snap/gimp

# is_older VERSION OTHER_VERSION
is_older() {
  [[ $1 != "$2" && $(printf '%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n -k3,3n | sed -n 1p) == "$1" ]]
}

# Prints the first MAJOR.MINOR.MICRO on standard input.
parse_version() {
  { grep -oE '[0-9]+\.[0-9]+\.[0-9]+' || true; } | sed -n 1p
}

# Sets native_version, native_gegl_version, flatpak_version and snap_version.
# Each is empty if that GIMP is absent; the last two can be "unknown".
detect_versions() {
  local report
  report=$(LC_ALL=C gimp-console --version --verbose 2>/dev/null) || report=
  native_version=$(parse_version <<<"$report")
  native_gegl_version=$(sed -n '/using GEGL/p' <<<"$report" | parse_version)

  flatpak_version=
  if report=$(flatpak list --app --columns=application,version 2>/dev/null); then
    if report=$(grep -w '^org\.gimp\.GIMP' <<<"$report"); then
      flatpak_version=$(parse_version <<<"$report")
      : "${flatpak_version:=unknown}"
    fi
  elif [[ -d $flatpak_home ]]; then
    flatpak_version=unknown
  fi

  snap_version=
  if report=$(snap list gimp 2>/dev/null); then
    snap_version=$(parse_version <<<"$report")
    : "${snap_version:=unknown}"
  fi
}

# GType names are global, so a process can load only one copy of the module.
refuse_other_copies() {
  local copies data_dirs=("$data_home" "$flatpak_home/data" "$snap_home/current/.local/share")
  copies=$(grep -RlsF --include='*.so' --include='*.dll' --include='*.dylib' gegl-sharpe-loaded \
    "${data_dirs[@]/%//gegl-0.4/plug-ins}" {/usr,/usr/local,/opt/homebrew}/lib{,64,/*-linux-*}/gegl-0.4 |
    grep -vFf <(printf "%s/$module_subdir/gegl-sharpe.\n" "${data_dirs[@]}")) || true
  [[ $copies ]] || return 0
  cat >&2 <<END
Nothing was installed, because it would conflict with this copy of gegl-sharpe:
$copies
Remove it first (the package, with "sudo apt remove gegl-sharpe").
END
  exit 1
}

# replace_directory SOURCE DESTINATION: keeps the old DESTINATION if the copy fails.
replace_directory() {
  local temporary=${2%/plug-ins/*}/${2##*/}.part
  mkdir -p "${2%/*}"
  rm -rf "$temporary"
  cp -R "$1" "$temporary" || {
    rm -rf "$temporary"
    exit 1
  }
  rm -rf "$2"
  mv "$temporary" "$2"
  echo "Installed $2"
}

# install_module DATA_HOME
install_module() {
  replace_directory "$payload_dir/$module_subdir" "$1/$module_subdir"
}

# remove_directories DIRECTORY...
remove_directories() {
  local directory
  for directory; do
    [[ -e $directory ]] || continue
    rm -r "$directory"
    echo "Removed $directory"
  done
}

remove_plug_ins() {
  remove_directories "$config_home"/GIMP/*/plug-ins/sharpe-{noise,tools}
}

# shares_profile SERIES SANDBOX_VERSION: succeeds if a Flatpak or Snap GIMP would
# start the plug-ins in the profile of SERIES. It reads the host's profile of
# its own series, and on its first start copies an earlier one of that major version.
shares_profile() {
  [[ $2 == unknown || ${2%.*} == "$1" ]] ||
    [[ ${2%%.*} == "${1%.*}" && ! -d $config_home/GIMP/${2%.*} ]]
}

# GIMP migrates an older version's settings only if its own profile does not
# exist yet, so GIMP must be the one to create it.
create_profile() {
  [[ ! -d $config_home/GIMP/$1 ]] || return 0
  echo "Starting GIMP $1 once, to create its profile."
  gimp-console --no-data --no-fonts --batch-interpreter=plug-in-script-fu-eval \
    --batch='(gimp-quit 0)' &>/dev/null || true
}

# A plug-in also runs in later series of the major version that it was built for.
install_native_plug_in() {
  local series=${native_version%.*} plug_in='' candidate built_series
  for candidate in "$payload_dir/GIMP/${series%.*}".*/plug-ins/sharpe-*; do
    built_series=${candidate%/plug-ins/*}
    is_older "$series" "${built_series##*/}" || plug_in=$candidate
  done

  if [[ -z $plug_in ]]; then
    echo "This build has no plug-in for GIMP $series. The filters work without it, from GIMP 3 on."
  elif shares_profile "$series" "$flatpak_version" || shares_profile "$series" "$snap_version"; then
    echo "Left out the plug-in ${plug_in##*/}: your Flatpak or Snap GIMP would start it too, and report it as broken."
    echo "A system-wide install, such as the Debian package, gives it to the native GIMP alone."
  else
    create_profile "$series"
    replace_directory "$plug_in" "$config_home/GIMP/$series/plug-ins/${plug_in##*/}"
  fi
}

install_native() {
  [[ $native_version ]] || return 0
  if [[ $native_gegl_version ]] && is_older "$native_gegl_version" 0.4.42; then
    echo "GIMP $native_version cannot load the module: it has GEGL $native_gegl_version, and needs 0.4.42 or later."
  else
    echo "Found native GIMP $native_version."
    install_native_plug_in
  fi
}

install_flatpak() {
  [[ $flatpak_version ]] || return 0
  echo "Found Flatpak GIMP, version $flatpak_version."
  install_module "$flatpak_home/data"
}

# snapd creates the symbolic link "current", and fails if a directory has that name.
install_snap() {
  [[ $snap_version ]] || return 0
  echo "Found Snap GIMP, version $snap_version."
  if [[ -d $snap_home/current ]]; then
    install_module "$snap_home/current/.local/share"
  else
    echo "Nothing was installed for the Snap, which has never run. Start it once, and install again."
  fi
}

# report_bundle PATH VERSION FIRST_UNSUPPORTED FIRST_SUPPORTED: an AppImage or
# GIMP.app reads the user's module directory unless it sets GEGL_PATH.
report_bundle() {
  if [[ -z $2 ]]; then
    echo "Found $1, version unknown. Versions from $3 and before $4 cannot load modules."
  elif is_older "$2" "$4" && ! is_older "$2" "$3"; then
    echo "$1 cannot load modules, because it is GIMP $2. Use $4 or later."
  else
    echo "Found $1, which is GIMP $2 and loads the module."
  fi
}

report_bundles() {
  local path
  for path in {"$HOME"{,/Applications,/AppImages,/Desktop,/Downloads,/bin,/.local/bin},/opt{,/*}}/[Gg][Ii][Mm][Pp]*.[Aa]pp[Ii]mage; do
    report_bundle "$path" "$(parse_version <<<"${path##*/}")" 3.0.0 3.0.8
  done
  for path in {"$HOME",}/Applications/GIMP*.app; do
    report_bundle "$path" "$(grep -sA1 CFBundleShortVersionString "$path/Contents/Info.plist" | parse_version)" 2.10.0 3.2.0
  done
}

case $* in
  '')
    if [[ ! -d $payload_dir/$module_subdir ]]; then
      echo "$payload_dir/$module_subdir is missing. Unpack the whole archive first." >&2
      exit 1
    fi
    refuse_other_copies
    detect_versions
    install_module "$data_home"
    remove_plug_ins >/dev/null
    install_native
    install_flatpak
    install_snap
    report_bundles
    echo "Restart GIMP, and look under Filters > Render > Noise."
    ;;
  --uninstall)
    remove_directories {"$data_home","$flatpak_home/data","$snap_home"/*/.local/share}/"$module_subdir"
    remove_plug_ins
    ;;
  *)
    echo "Usage: $0 [--uninstall]" >&2
    exit 2
    ;;
esac
