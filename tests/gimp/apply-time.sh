#!/usr/bin/env bash
# Times applying a filter to a 1920 x 1080, 8-bit RGB layer in GIMP: ours and GEGL's own noise.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   apply-time.sh GIMP_CONSOLE PLUG_IN [REGEX]
#
# REGEX selects rows by their labels. Each figure is the median of 3 runs after a warm-up, with
# the undo step. GIMP 2.10's scripts can call only Solid Noise and Plasma of GEGL's own.
# shellcheck source=tests/gimp/session.sh
source "$(dirname "$0")/session.sh"

# Prints LABEL|EXPRESSION for each benchmark.
list_benchmarks() {
  local operation settings
  for operation in sharpe:{perlin,simplex,value,cellular,gabor,material,fbm-terrain,erode,shade}; do
    echo "$operation|(apply-filter layer \"$operation\" \"\")"
  done
  if ((major_version == 2)); then
    echo 'gegl:noise-solid detail=7|(plug-in-solid-noise RUN-NONINTERACTIVE image layer 0 0 0 7 4 4)'
    echo 'gegl:plasma|(plug-in-plasma RUN-NONINTERACTIVE image layer 0 1)'
    return
  fi
  while read -r operation settings; do
    echo "$operation $settings|(apply-filter layer \"$operation\" \"$settings\")"
  done <<'END'
gegl:checkerboard
gegl:perlin-noise n=8
gegl:simplex-noise iterations=8
gegl:cell-noise
gegl:noise-solid detail=7 width=1920 height=1080
END
}

# Script-Fu has no precise clock, so the times are those of the files that it writes. Each run
# gets a copy of one terrain, as the filters' time depends on their input.
write_script() {
  local index run
  echo '(define image (car (gimp-image-new 1920 1080 RGB)))'
  echo '(define terrain (add-layer image RGB-IMAGE 1920 1080))'
  echo '(apply-filter terrain "sharpe:fbm-terrain" "")'
  for index in "${!benchmarks[@]}"; do
    for run in {0..3}; do
      echo "(let ((layer (car (gimp-layer-new-from-drawable terrain image))))
        (gimp-image-insert-layer image layer 0 0)
        (record-value \"start-$index-$run\" 0) ${benchmarks[index]#*|} (record-value \"end-$index-$run\" 0)
        (gimp-image-remove-layer image layer))"
    done
  done
  echo '(gimp-image-delete image)'
}

mapfile -t benchmarks < <(list_benchmarks | awk -F '|' -v regex="${3-}" '$1 ~ regex')
run_script_fu <(write_script) &>log
grep -q 'executed successfully' log || { cat log >&2 && exit 1; }
"$console" --version
for index in "${!benchmarks[@]}"; do
  median=$(paste <(stat --format=%.4Y "start-$index"-[1-3]) <(stat --format=%.4Y "end-$index"-[1-3]) |
    awk '{ print 1000 * ($2 - $1) }' | sort -n | sed -n 2p)
  printf '%6.0f ms  %s\n' "$median" "${benchmarks[index]%|*}"
done
