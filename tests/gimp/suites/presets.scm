; The gallery's presets, and colors from the active gradient.
; SPDX-License-Identifier: LGPL-3.0-or-later

; One image has all presets, in a column, as each export starts a process.
(with-image "presets" (lambda () (car (gimp-image-new-with-precision 64 64 RGB u16)))
  (lambda (image)
    (let ((top 0))
      (for-each-row "gallery-rows"
        (lambda (name)
          (let ((layer (add-layer image RGB-IMAGE 64 64)))
            (gimp-layer-set-offsets layer 0 top)
            (plug-in-sharpe-preset #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer)
                                   #:preset name)
            (set! top (+ top 64))))))
    (gimp-image-resize-to-layers image)
    (save-snapshot image "presets")))

(run-scene "gradient" RGB-IMAGE u16
  (lambda (image layer)
    (let ((gradient (car (gimp-gradient-new "Three colors"))))
      (gimp-gradient-segment-range-split-uniform gradient 0 0 2)
      (gimp-gradient-segment-set-left-color gradient 0 '(0 17 34) 100)
      (gimp-gradient-segment-set-right-color gradient 0 '(255 165 0) 100)
      (gimp-gradient-segment-set-left-color gradient 1 '(255 165 0) 100)
      (gimp-context-set-gradient gradient))
    (append-filter layer "sharpe:perlin" "scale=40 ramp=fire")
    (plug-in-sharpe-gradient #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer))
    (record-value "gradient-layers" (map gimp-item-get-name (list-layers image)))
    (export-image image "gradient.xcf")))
