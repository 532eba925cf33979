; sharpe:erode and sharpe:shade on a painted sketch.
; SPDX-License-Identifier: LGPL-3.0-or-later

(define (erode-sketch image layer)
  (apply-filter layer "sharpe:erode" "sea-level=0.2"))

(run-file-scene "eroded-16" "sketch-16.png" erode-sketch)
(run-file-scene "eroded-8" "sketch-8.png" erode-sketch)

(run-file-scene "shaded-8" "sketch-8.png"
  (lambda (image layer) (apply-filter layer "sharpe:shade" "sea-level=0.2")))

(run-file-scene "eroded-offset" "sketch-16.png"
  (lambda (image layer)
    (gimp-image-resize image 200 140 31 17)
    (erode-sketch image layer)
    (gimp-image-resize-to-layers image)))

(run-file-scene "eroded-selection" "sketch-16.png"
  (lambda (image layer)
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 30 10 90 70)
    (erode-sketch image layer)))
