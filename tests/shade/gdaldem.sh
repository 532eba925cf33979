#!/usr/bin/env bash
# Compares sharpe:shade's slope and relief with GDAL's, on heights in meters.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/../scratch.sh"
require_programs gegl gdaldem gdal_translate

# 30 m a pixel, and 1500 m from black to white.
create_heights() {
  gegl -o heights.png -- sharpe:fbm-terrain width=160 height=120 scale=120 seed=3
  gdal_translate -q -ot Float32 -scale 0 65535 0 1500 -a_ullr 0 3600 4800 0 heights.png meters.tif
}

# list_interior FILE: prints the first band's values, less the outermost pixels.
list_interior() {
  gdal_translate -q -b 1 -srcwin 1 1 158 118 -a_ullr 0 118 158 0 -of XYZ "$1" /vsistdout/
}

# compare GAIN OFFSET TOLERANCE: expected.tif is actual.tif * GAIN + OFFSET.
compare() {
  paste <(list_interior actual.tif) <(list_interior expected.tif) |
    awk -v gain="$1" -v offset="$2" -v tolerance="$3" '
      { error = $3 * gain + offset - $6; if (error ^ 2 > tolerance ^ 2) outliers++ }
      END { print outliers + 0, "outliers of", NR; exit outliers > 0 || NR != 158 * 118 }'
}

compare_slope() {
  create_heights
  gdaldem slope -q -alg ZevenbergenThorne meters.tif expected.tif
  gegl heights.png -o actual.tif -- sharpe:shade map=slope depth=50
  compare 90 0 0.01
}

# compare_relief AZIMUTH ALTITUDE: GDAL's azimuth is clockwise from north, and its result 1 to 255.
compare_relief() {
  create_heights
  gdaldem hillshade -q -alg ZevenbergenThorne -az "$1" -alt "$2" meters.tif expected.tif
  gegl heights.png -o actual.tif -- sharpe:shade map=relief depth=50 \
    light-angle=$(((450 - $1) % 360)) light-elevation="$2"
  compare 254 1 0.6
}

check "slope" run_in_scratch compare_slope
check "relief from the northwest" run_in_scratch compare_relief 315 45
check "relief from the east, low" run_in_scratch compare_relief 100 20
print_plan
