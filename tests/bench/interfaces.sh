#!/usr/bin/env bash
# Times the rows of the benchmark's "operations" section through GEGL's API, gegl and GIMP.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   interfaces.sh GIMP_CONSOLE PLUG_IN BENCH    with the module on GEGL_PATH
#
# gegl reads an .r16 file and discards the result; its time includes its start, which the first
# row gives. GIMP applies the filter to a 16-bit RGB layer, with the undo step.
bench=$(realpath "${3:?usage: interfaces.sh GIMP_CONSOLE PLUG_IN BENCH}")
# shellcheck source=tests/gimp/session.sh
source "$(dirname "$0")/../gimp/session.sh"

# time_gegl SIDE OPERATION [SETTING]...: prints milliseconds.
time_gegl() {
  local chain=(sharpe:height-load path=heights.r16 "${@:2}") start_time
  [[ $2 == *-save ]] || chain+=(gegl:buffer-sink)
  [[ $2 != *-load ]] || chain=("${chain[@]:2}")
  gegl -o heights.r16 -- sharpe:perlin "width=$1" "scale=$(($1 / 3))" || return
  start_time=${EPOCHREALTIME/./}
  gegl -- "${chain[@]}" || return
  echo $(((${EPOCHREALTIME/./} - start_time) / 1000))
}

# Script-Fu has no precise clock, so the times are those of the files that it writes.
write_script() {
  local index operation settings side
  for index in "${!rows[@]}"; do
    IFS=$'\t' read -r settings side _ <<<"${rows[index]}"
    read -r operation settings <<<"$settings"
    [[ $operation != *-@(save|load) && $operation != *voxel* ]] || continue
    echo "(let* ((image (car (gimp-image-new-with-precision $side $side RGB u16)))
                 (layer (add-layer image RGB-IMAGE $side $side)))
      (apply-filter layer \"sharpe:perlin\" \"scale=$((side / 3))\")
      (record-value \"start-$index\" 0) (apply-filter layer \"$operation\" \"$settings\")
      (record-value \"end-$index\" 0) (gimp-image-delete image))"
  done
}

# Each row has an operation, a side and the API's milliseconds.
mapfile -t rows < <("$bench" operations | awk -F ' *[|`]+[ `|]*' -v OFS='\t' '/`/ { print $2, $3, $5 }')
run_script_fu <(write_script) &>log
grep -q 'executed successfully' log || { cat log >&2 && exit 1; }

printf '| Milliseconds | Side | API | gegl | GIMP |\n|---|--:|--:|--:|--:|\n'
time_gegl 3 gegl:nop >/dev/null
echo "| \`gegl:nop\` | 3 | | $(time_gegl 3 gegl:nop) | |"
for index in "${!rows[@]}"; do
  IFS=$'\t' read -r operation_spec side api_time <<<"${rows[index]}"
  read -ra arguments <<<"$operation_spec"
  gimp_time=$(stat --format=%.4Y "start-$index" "end-$index" 2>/dev/null |
    awk 'NR == 2 { printf "%.0f", 1000 * ($1 - start) } { start = $1 }')
  echo "| \`$operation_spec\` | $side | $api_time | $(time_gegl "$side" "${arguments[@]}") | $gimp_time |"
done
