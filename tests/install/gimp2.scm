; Draws noise in GIMP 2.10, and exports it: both through the installed plug-in.
; SPDX-License-Identifier: LGPL-3.0-or-later
(let* ((image (car (gimp-image-new-with-precision 64 64 GRAY PRECISION-U16-GAMMA)))
       (layer (car (gimp-layer-new image 64 64 GRAY-IMAGE "noise" 100 LAYER-MODE-NORMAL))))
  (gimp-image-insert-layer image layer 0 0)
  (plug-in-sharpe RUN-NONINTERACTIVE image layer "sharpe:perlin" "scale=16")
  (gimp-file-save RUN-NONINTERACTIVE image layer "gimp.r16" "gimp.r16"))
