; Draws noise in GIMP 3 with the installed module, and exports it with the plug-in.
; SPDX-License-Identifier: LGPL-3.0-or-later
(let* ((image (car (gimp-image-new-with-precision 64 64 GRAY PRECISION-U16-NON-LINEAR)))
       (layer (car (gimp-layer-new image "noise" 64 64 GRAY-IMAGE 100 LAYER-MODE-NORMAL))))
  (gimp-image-insert-layer image layer 0 0)
  (gimp-drawable-merge-new-filter layer "sharpe:perlin" "" LAYER-MODE-REPLACE 1.0 "scale" 16.0)
  (gimp-file-save RUN-NONINTERACTIVE image "gimp.r16"))
