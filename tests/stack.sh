#!/usr/bin/env bash
# The deepest paths render on the 128 KB stack that musl gives a thread.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck source=tests/scratch.sh
source "$(dirname "$0")/scratch.sh"
require_programs gegl

# Uses the main thread, whose guard region is too large for a frame to skip.
assert_stack_fits() {
  ulimit -c 0 -s "${STACK_KB:-128}"
  GEGL_THREADS=1 gegl -o a.png -- "$@" width=160
  [[ -s a.png ]]
}

while read -ra chain; do
  check "${chain[*]}" run_in_scratch assert_stack_fits "${chain[@]}"
done <<'END'
sharpe:fbm-terrain fractal=jordan distortion=40 map=color island=1
sharpe:fbm-terrain basis=perlin fractal=swiss tileable=true map=normal
sharpe:simplex map=gradient angle=30 distortion=40
sharpe:perlin variant=surflet scale=8
sharpe:perlin map=gradient angle=30
sharpe:simplex fractal=ridged
sharpe:gabor angle=30
sharpe:fbm-terrain projection=equirectangular map=color
sharpe:cellular projection=cube feature=edge
sharpe:cellular feature=f4 metric=minkowski-half variant=volume scale=5
sharpe:cellular feature=edge variant=volume smoothness=1 scale=20 octaves=3
sharpe:material
sharpe:cellular feature=cell map=color crack-width=2 variant=volume
sharpe:cellular feature=edge octaves=6 distortion=40 smoothness=0.5
END
print_plan
