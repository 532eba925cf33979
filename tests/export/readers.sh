# Other programs' readers for the exported files.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"

# assert_same_heights PNG R16 [OPTION...]: the options change the PNG first.
assert_same_heights() {
  convert "$1" "${@:3}" -depth 16 -endian LSB gray:- | cmp - "$2"
}

# Prints "x y z rrggbb" for each voxel.
read_voxels() {
  HOME=$PWD xvfb-run -a goxel "$1" --export=voxels.txt >&2
  sed '/^#/d' voxels.txt
}
