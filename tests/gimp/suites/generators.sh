# The generators draw in GIMP what they draw in the gegl command.
# SPDX-License-Identifier: LGPL-3.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # batch.sh defines these.

generator_names=(perlin simplex value cellular fbm-terrain gabor)

# choose_randomly CHOICE...: sets choice.
choose_randomly() {
  local choices=("$@")
  choice=${choices[RANDOM % $#]}
}

prepare_generators() {
  local index name settings
  RANDOM=${SHARPE_TEST_SEED:-1}
  for name in "${generator_names[@]}" material; do
    echo "(\"$name\" \"sharpe:$name\" \"\")"
  done >generator-scenes
  echo '("bricks" "sharpe:material" "preset=bricks map=normal count=4")' >>generator-scenes
  for index in "${!generator_names[@]}"; do
    settings="seed=$((RANDOM << 17 | RANDOM)) scale=$((RANDOM % 90 + 5)).$((RANDOM % 100))"
    settings+=" octaves=$((RANDOM % 6 + 1)).5 z=0.$RANDOM offset-x=-$RANDOM$((RANDOM % 100)).25"
    choose_randomly map=gray map=normal map=relief map=slope map=color "map=color ramp=custom mid-color=#30c060"
    settings+=" $choice"
    choose_randomly tileable=true angle=33 distortion=9 stretch=2.5 z=1.5
    echo "(\"random-$index\" \"sharpe:${generator_names[index]}\" \"$settings $choice\")"
  done >>generator-scenes
  gegl -o wide-gamut.png -- gegl:color value=white gegl:crop width=150 height=100 gegl:cast-space space-name=Adobish
}

# assert_alpha_is_clouds SCENE TOLERANCE
assert_alpha_is_clouds() {
  convert "$1.png" -alpha extract coverage.png
  assert_shows coverage "$2" "${clouds[@]}"
}

test_selection() {
  render_expected "${clouds[@]}"
  convert expected.png +antialias -fill white -draw 'rectangle 90,0 149,99 rectangle 0,60 149,99' \
    -draw 'rectangle 30,20 49,29' masked.png
  assert_close "$exact" selection.png masked.png
}

test_offset_layer() {
  render_expected sharpe:perlin scale=20 tileable=true width=70 height=50
  convert expected.png -background white -extent 150x100-31-17 placed.png
  assert_close "$exact" offset-layer.png placed.png
}

check_generators() {
  local name operation settings tolerance
  while read -r name operation settings; do
    [[ $settings || $name == material ]] && tolerance=$converted || tolerance=$exact
    # shellcheck disable=SC2086 # The settings are words.
    check "$operation ${settings//#/}" assert_shows "$name" "$tolerance" "$operation" $settings
  done < <(tr -d '()"' <generator-scenes)
  for name in rgb-8 rgba-8 gray-8; do
    check "on $name" assert_shows $name "$eight_bits" "${clouds[@]}"
  done
  for name in rgb-float rgb-linear-16 rgba-linear-float graya-16 gray-float; do
    check "on $name" assert_shows $name "$converted" "${clouds[@]}"
  done
  for name in gray-linear graya-linear; do
    check "$name stores linear heights" assert_shows $name "$converted" "${clouds[@]}" encoding=linear
    check "$name exports its stored heights" assert_r16_shows $name.r16 "$exact" "${clouds[@]}"
  done
  check "a selection bounds the noise" test_selection
  check "noise starts and wraps at its layer" test_offset_layer
  check "an 8-bit mask's coverage is the heights" assert_alpha_is_clouds mask-8 "$eight_bits"
  check "a 16-bit mask's coverage is the heights" assert_alpha_is_clouds mask-16 "$exact"
  check "a float mask's coverage is the heights" assert_alpha_is_clouds mask-float "$exact"
  check "a channel's coverage is the heights" assert_alpha_is_clouds channel "$exact"
  check "the wide-gamut image has its profile" assert_contains parasites icc-profile
  check "a profile does not change heights" assert_shows profile-gray "$reprofiled" "${clouds[@]}"
  check "a profile does not change normals" assert_shows profile-normal "$reprofiled" "${clouds[@]}" map=normal
}
