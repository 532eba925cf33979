#!/usr/bin/env bash
# The savers under the gegl command: real files, failures, and goxel as a reader.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/export/readers.sh
source "$(dirname "$0")/readers.sh"
require_programs gegl convert goxel xvfb-run

convert -size 300x263 -seed 1 plasma: -colorspace Gray -depth 16 "$scratch/pattern.png"
pattern=(gegl:load path="$scratch/pattern.png")

# Every gray level, as programs really save it.
make_variants() {
  convert -size 16x256 gradient: -depth 8 -strip plain.png
  gegl -o tagged.png -- gegl:color gegl:crop width=1 height=1 gegl:convert-space space-name=Adobish
  convert tagged.png adobe.icc
  local bits type png
  for bits in 8 16; do
    for type in 0 2 4 6; do
      png=(-define "png:bit-depth=$bits" -define "png:color-type=$type")
      convert plain.png -strip "${png[@]}" "variant-$bits-$type.png"
      convert plain.png "${png[@]}" "variant-$bits-$type-gamma.png"
      convert plain.png -set gamma 1.0 "${png[@]}" "variant-$bits-$type-linear.png"
      [[ $type == [04] ]] || convert plain.png -profile adobe.icc "${png[@]}" "variant-$bits-$type-icc.png"
    done
  done
  convert plain.png PNG8:variant-palette.png
  convert plain.png -depth 16 variant-gray.tif
  convert plain.png -type TrueColor -profile adobe.icc variant-icc.tif
}

test_variants_agree() {
  make_variants
  convert plain.png -depth 16 -endian LSB gray:heights.expected
  gegl plain.png -o voxels.r16 -- sharpe:voxel-height
  for file in variant-*; do
    echo "$file"
    gegl "$file" -o a.r16
    cmp a.r16 heights.expected
    gegl "$file" -o a.r16 -- sharpe:voxel-height
    cmp a.r16 voxels.r16
  done
}

test_extension_selects_saver() {
  gegl -o a.png -- "${pattern[@]}"
  gegl -o a.R16 -- "${pattern[@]}"
  assert_same_heights a.png a.R16
  gegl -o a.vox -- "${pattern[@]}"
  gegl -- "${pattern[@]}" sharpe:vox-save path=b.vox
  cmp a.vox b.vox
}

list_files() {
  find . -type f -exec cksum {} + | sort
}

# assert_fails_with TEXT ARGUMENT...: gegl fails, names the cause, renders no noise, and leaves the directory as it was.
assert_fails_with() {
  local before message status=0
  before=$(list_files)
  message=$(LC_ALL=C G_MESSAGES_DEBUG=sharpe timeout 60 gegl "${@:2}" 2>&1) || status=$?
  echo "${*:2}: $status: $message"
  [[ $status == 1 && $message == *"$1"* && $message != *rendered* && $(list_files) == "$before" ]]
}

test_refusals() {
  local file=a.$1 limit="$2 x $2"
  echo original >"$file"
  assert_fails_with "$limit" -o "$file" -- gegl:checkerboard
  assert_fails_with "$limit" -- gegl:checkerboard gegl:save path="$file"
  assert_fails_with "$limit" -- gegl:checkerboard "sharpe:$1-save" path="$file"
  assert_fails_with "$limit" -o "$file" -- gegl:checkerboard gegl:crop width=900000 height=900000
  assert_fails_with "empty" -o "$file" -- gegl:nop
  assert_fails_with "input file is missing" missing.png -o "$file"
  assert_fails_with "input file is missing" -o "$file" -- "${pattern[@]}" gegl:add 'aux=[' gegl:load path=missing.png ']'
  assert_fails_with "No file name" -- "${pattern[@]}" "sharpe:$1-save"
  assert_fails_with "No such file or directory" -o "missing/$file" -- sharpe:fbm-terrain
  assert_fails_with "$limit" -o "$file" -- sharpe:fbm-terrain width=$(($2 + 1))
  assert_fails_with "Is a directory" -- "${pattern[@]}" "sharpe:$1-save" path=.

  # A limit on file size makes a write fail half way, as a full disk does.
  trap '' XFSZ
  ulimit -f 100
  assert_fails_with "File too large" -o "$file" -- "${pattern[@]}"
  assert_fails_with "File too large" -o "new.$1" -- "${pattern[@]}"
}

# The disk is a small one in memory, which only the inner shell sees.
test_full_disk() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  LC_ALL=C unshare --map-root-user --mount bash -ec '
    mount -t tmpfs -o size=64k small "$PWD" && cd "$PWD"
    echo original | tee a.r16 a.vox
    for file in {a,new}.{r16,vox}; do
      message=$(gegl -o "$file" -- sharpe:fbm-terrain width=300 2>&1) && exit 1
      [[ $message == *"No space left on device"* ]]
    done
    [[ $(cat ./* | xargs) == "original original" && $(echo *) == "a.r16 a.vox" ]]'
}

# Past the limit on file size, the kernel kills the writer.
test_kill() {
  echo original >"old.$1"
  ulimit -c 0 -f 100
  gegl -o "old.$1" -- "${pattern[@]}" || true
  gegl -o "new.$1" -- "${pattern[@]}" || true
  [[ $(<"old.$1") == original && $(ls -A) == "old.$1" ]]
}

# Without /proc the unnamed file cannot be linked, so it is copied, as on other systems.
test_copy_without_proc() {
  gegl -o expected.r16 -- "${pattern[@]}"
  install -m 640 /dev/null a.r16
  unshare --map-root-user --mount bash -ec 'mount -t tmpfs none /proc && gegl -o a.r16 -- "$@"' bash "${pattern[@]}"
  cmp a.r16 expected.r16
  [[ $(stat -c %a a.r16) == 640 && $(echo *) == "a.r16 expected.r16" ]]
}

test_links_modes_and_pipes() {
  umask 002
  gegl -o expected.r16 -- "${pattern[@]}"
  [[ $(stat -c %a expected.r16) == 664 ]]

  mkdir directory
  install -m 640 /dev/null directory/real
  ln -s "$PWD/directory/real" directory/middle
  ln -s middle directory/link.r16
  gegl -o directory/link.r16 -- "${pattern[@]}"
  cmp directory/real expected.r16
  [[ -L directory/link.r16 && -L directory/middle && $(stat -c %a directory/real) == 640 ]]

  mkfifo pipe.r16
  gegl -o pipe.r16 -- "${pattern[@]}" &
  timeout 60 cmp pipe.r16 expected.r16
  [[ -p pipe.r16 ]]
}

# Four models of odd sizes, colored from a file that is tagged gamma 2.2.
test_goxel_agrees() {
  convert -size 301x263 -seed 1 plasma: -colors 200 -depth 8 PNG24:colors.png
  convert colors.png -colorspace Gray -depth 8 heights.png
  gegl heights.png -- sharpe:vox-save path=a.vox levels=7 solid=true 'aux=[' gegl:load path=colors.png ']'
  paste <(convert heights.png gray:- | od -An -v -tu1 -w1) <(convert colors.png rgb:- | od -An -v -tx1 -w3) |
    awk '{ for (z = 0; z < int($1 * 7 / 255 + 0.5); z++)
             print (NR - 1) % 301 - 150, 131 - int((NR - 1) / 301), z, $2 $3 $4 }' | sort >expected
  [[ -s expected ]]
  read_voxels a.vox | sort | diff - expected | head
}

check "8 and 16 bits, gray, RGB, alpha, gamma and profiles agree" run_in_scratch test_variants_agree
check "gegl -o picks the savers" run_in_scratch test_extension_selects_saver
check ".r16 failures name their cause and harm nothing" run_in_scratch test_refusals r16 32769
check ".vox failures name their cause and harm nothing" run_in_scratch test_refusals vox 2000
if unshare --map-root-user --mount true; then
  check "a full disk harms nothing" run_in_scratch test_full_disk
  check "saving works without /proc" run_in_scratch test_copy_without_proc
else
  skip "a full disk harms nothing" "needs mount namespaces"
fi
check "a kill keeps the old .r16, and leaves no other file" run_in_scratch test_kill r16
check "a kill keeps the old .vox, and leaves no other file" run_in_scratch test_kill vox
check "links, permissions and pipes stay" run_in_scratch test_links_modes_and_pipes
check "goxel finds every voxel in its place and color" run_in_scratch test_goxel_agrees
print_plan
