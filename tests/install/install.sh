#!/usr/bin/env bash
# Installs the last commit in every way, renders with the checkout gone, and uninstalls.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
# Nothing reaches the real system: HOME is a scratch directory, and for root
# /usr and dpkg's database are overlays in a private mount namespace.
#
#   install.sh PROPERTY_REFERENCE
property_reference=$(realpath "${1:?}")
if [[ ${2-} != --unshared ]] && ((EUID == 0)) && unshare --mount true; then
  exec unshare --mount "$0" "$1" --unshared
fi
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl convert git gimp-console dpkg-shlibdeps

if [[ ! -e $source_dir/.git ]]; then
  echo "1..0 # SKIP not a git checkout"
  exit
fi

cd "$scratch" || exit
checkout="$scratch/my checkout"
# The clone's objects are the same as those of the build under test.
export CCACHE_DIR=${CCACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/ccache} CCACHE_BASEDIR=$checkout
unset GEGL_PATH BUILD_DIR "${!XDG_@}"
export HOME="$scratch/Zoë's home"
module_dir=$HOME/.local/share/gegl-0.4/plug-ins

mount_overlay() {
  mkdir -p "$scratch/upper$1" "$scratch/work$1" &&
    mount -t overlay overlay -o "lowerdir=$1,upperdir=$scratch/upper$1,workdir=$scratch/work$1" "$1"
}

# The clone's German catalog prefixes every message, whatever po/ holds.
clone_repository() {
  git clone --quiet "file://$source_dir" "$checkout"
  cd "$checkout/po"
  ./update --print | msgen - | msgfilter --keep-header --output=de.po sed '1s/^./Translated &/'
  echo de >LINGUAS
}

assert_many_colors() {
  (($(identify -format %k "$1") > 50))
}

# render_heights OUTPUT: needs both modules, since the input is a TIFF file.
render_heights() {
  rm -f "$1"
  gegl -o "$1" -- sharpe:height-load path=heights.tif sharpe:shade
  assert_many_colors "$1"
}

test_quickstart() {
  "$checkout/quickstart"
  [[ $(identify -format %wx%h terrain.png) == 1024x1024 ]]
  assert_many_colors terrain.png
  convert terrain.png -resize 64x64 -colorspace gray -depth 16 -alpha off heights.tif
  render_heights expected.png
}

test_second_copy() {
  local output
  cp "$module_dir/gegl-sharpe/gegl-sharpe.so" "$module_dir/renamed.so"
  trap 'rm "$module_dir/renamed.so"' EXIT
  output=$("$checkout/quickstart" 2>&1) && return 1
  [[ $output == *"$module_dir/renamed.so"* ]]
  output=$(G_DEBUG=fatal-warnings gegl -o twice.png -- sharpe:perlin width=64 2>&1)
  [[ $output == *"Another copy"* ]]
  assert_many_colors twice.png
}

test_gegl_renders() {
  render_heights actual.png
  compare -metric AE actual.png expected.png null:
}

test_gimp_renders() {
  local major_version quit_options=(--quit)
  major_version=$(gimp-console --version | grep -oE '[0-9]+' | sed -n 1p)
  ((major_version > 2)) || quit_options=(--batch='(gimp-quit 0)')
  rm -f gimp.r16
  timeout 200 gimp-console --no-data --no-fonts --batch-interpreter=plug-in-script-fu-eval \
    --batch="$(<"$source_dir/tests/install/gimp$major_version.scm")" "${quit_options[@]}"
  gegl -o gegl.r16 -- sharpe:perlin width=64 scale=16
  paste <(od -An -v -tu2 -w2 gimp.r16) <(od -An -v -tu2 -w2 gegl.r16) |
    awk 'NF == 2 && ($1 - $2) ^ 2 <= 1 { match_count++ } END { exit match_count != 64 * 64 }'
}

# The gegl command never calls setlocale, so this needs another program.
test_translations() {
  [[ $(LOCPATH=$scratch/locales LC_ALL=de_DE.UTF-8 LANGUAGE=de "$property_reference") == *"Translated Random seed"* ]]
}

# check_installation METHOD UNINSTALL_COMMAND...
check_installation() {
  check "$1: gegl renders" test_gegl_renders
  check "$1: GIMP renders" test_gimp_renders
  check "$1: the catalogs are found" test_translations
  check "$1: uninstalling leaves nothing" test_uninstall "${@:2}"
}

# test_uninstall COMMAND...
test_uninstall() {
  "$@"
  gegl --exists sharpe:perlin && return 1
  [[ -z $(find "$HOME" "$scratch/upper/usr" \( -name '*sharpe*' -o -path '*/upper/*' -type f -cnewer build.stamp \) -print | tee /dev/stderr) ]]
}

install_archive() {
  mkdir archive
  tar -xf gegl-sharpe-*.tar.gz -C archive
  archive/install.sh
}

# The archive's modules must load on any system with this one's glibc, or a later one.
test_archive_dependencies() {
  local dynamic_section
  dynamic_section=$(find archive -name '*.so' -exec readelf --dynamic {} +)
  [[ $dynamic_section == *libgegl-0.4.so* ]]
  ! grep -E 'NEEDED|RPATH|RUNPATH' <<<"$dynamic_section" |
    grep -vE '\[(ld-linux[^.]*|lib(c|m|babl-0.1|gegl-0.4|g(lib|io|module|object)-2.0|tiff))\.so'
}

unpack_archive_in_place() {
  tar -xf gegl-sharpe-*.tar.gz -C "$HOME/.local/share" gegl-0.4
  tar -xf gegl-sharpe-*.tar.gz -C "$HOME/.config" GIMP
  gegl --exists sharpe:perlin
}

mkdir -p "$HOME" upper/usr locales
cp -R /usr/lib/locale/C.utf8 locales/de_DE.UTF-8
[[ ${2-} == --unshared ]] && mount_overlay /usr && mount_overlay /var/lib/dpkg && has_overlays=true

check "a clone is made from a git URL" clone_repository
check "quickstart installs and writes terrain.png" test_quickstart
check "quickstart replaces its own install" test_quickstart
check "a second copy is refused, and harmless" test_second_copy
check "quickstart writes an archive" "$checkout/quickstart" archive
check "quickstart writes a package" "$checkout/quickstart" deb
mv "$checkout" moved-checkout
touch build.stamp

check_installation quickstart "$source_dir/quickstart" uninstall

check "archive: installs" install_archive
check "archive: links only GEGL's own dependencies" test_archive_dependencies
check_installation archive archive/install.sh --uninstall
check "archive: can also be unpacked in place" unpack_archive_in_place
check "archive: quickstart uninstalls it" test_uninstall "$source_dir/quickstart" uninstall

if [[ ${has_overlays-} ]]; then
  check "package: installs" dpkg --log=/dev/null --install gegl-sharpe_*.deb
  check_installation package dpkg --log=/dev/null --remove gegl-sharpe

  mv moved-checkout "$checkout"
  check "meson: installs" meson install -C "$checkout/build-install"
  check_installation meson ninja -C "$checkout/build-install" uninstall
else
  skip "system-wide installs" "needs root, and overlay mounts"
fi
print_plan
