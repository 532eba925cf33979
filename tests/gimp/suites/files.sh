# Height maps are opened and exported at full depth.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

prepare_files() {
  gegl -o square.r16 -- "${clouds[@]}" width=129
  gegl -o oblong.r16 -- "${clouds[@]}" width=150 height=100
  # Meters, from below the sea to about 4000.
  gegl -o meters.png -- "${clouds[@]}" width=121
  convert meters.png -evaluate divide 16 -evaluate addmodulus 64536 -depth 16 -endian MSB gray:N00E000.hgt
}

test_flipped_export() {
  render_expected "${clouds[@]}"
  assert_r16_close "$exact" flipped.r16 expected.png -flip
}

# From GIMP's own samples, since a difference of one step can add a voxel.
test_model_export() {
  convert -size 150x100 -depth 16 -endian LSB gray:exported.r16 heights.png
  gegl heights.png -o expected.vox
  cmp exported.vox expected.vox
}

test_elevation_load() {
  gegl -o expected.png -- sharpe:height-load path=N00E000.hgt
  assert_r16_close "$exact" elevation.r16 expected.png
}

check_files() {
  check "export to .r16" assert_r16_shows exported.r16 "$exact" "${clouds[@]}"
  check "export to .r16, flipped" test_flipped_export
  check "export to .vox" test_model_export
  check "a failed export names the cause" assert_contains missing-directory "No such file or directory"
  check "a square .r16 survives Open and Export" cmp square.r16 square-again.r16
  check "an oblong .r16 survives them, given its width" cmp oblong.r16 oblong-again.r16
  check "an oblong .r16 needs its width" assert_contains unknown-width "width"
  check "Open reads .hgt through sharpe:height-load" test_elevation_load
}
