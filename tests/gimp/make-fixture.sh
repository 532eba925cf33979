#!/usr/bin/env bash
# Writes NAME.xcf, with every live filter, and its image NAME.png. A fixture stands for users'
# files of one release, so it is never replaced: a later change of its image is a fault.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   make-fixture.sh GIMP_CONSOLE PLUG_IN NAME    with GIMP 3.0, the oldest that must open it
# shellcheck source=tests/gimp/session.sh
source "$(dirname "$0")/session.sh"
fixture=$test_directory/${3:?usage: $0 GIMP_CONSOLE PLUG_IN NAME}

if [[ -e $fixture.xcf ]]; then
  echo "$fixture.xcf exists" >&2
  exit 1
fi
run_script_fu - <<'END'
(let ((image (car (gimp-image-new 320 64 RGB))) (left 0))
  (for-each
   (lambda (stack)
     (let ((layer (add-layer image RGB-IMAGE 64 64)))
       (gimp-layer-set-offsets layer left 0)
       (for-each (lambda (filter) (apply append-filter layer filter)) stack)
       (set! left (+ left 64))))
   '((("sharpe:fbm-terrain" "scale=160 island=1 erosion=0 reference-width=256")
      ("sharpe:erode" "look=alpine strength=0.75 sea-level=0.25 seed=3")
      ("sharpe:shade" "palette=desert sea-level=0.25 light-angle=60 rock-color=#806050"))
     (("sharpe:material" "preset=bricks count=3 wear=0.75 moss=0.25 main-color=#905040 seed=2"))
     (("sharpe:gabor" "scale=12 variant=phasor anisotropy=0.75 orientation=30 tileable=true tile-axes=x"))
     (("sharpe:fbm-terrain" "projection=globe map=color scale=40 sea-level=0.5 latitude=20"))
     (("sharpe:simplex" "scale=24 map=flow z=0.25 loop=2 drift-y=-16 morph-speed=0.5"))))
  (let ((layer (add-layer image RGB-IMAGE 32 32)))
    (gimp-layer-set-offsets layer 288 32)
    (gimp-drawable-append-new-filter layer "sharpe:perlin" "" LAYER-MODE-REPLACE 1.0
                                     "scale" 16 "map" "color" "color-stops" "0 #012, 0.4 orange, 1 white"))
  (export-image image "fixture.xcf")
  (save-snapshot image "fixture"))
END
cp fixture.xcf "$fixture.xcf" && convert fixture.png -strip -depth 8 "$fixture.png"
