; Loops, as layers and as sprite sheets.
; SPDX-License-Identifier: LGPL-3.0-or-later

(define (create-loop image layer)
  (plug-in-sharpe-loop #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer)
                       #:frames 4 #:delay 80 #:length 3))

(define (create-sheet image layer frame-count column-count)
  (car (plug-in-sharpe-sprite-sheet #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer)
                                    #:frames frame-count #:columns column-count #:length 3)))

(with-layer "frames" RGB-IMAGE u16
  (lambda (image layer)
    (append-filter layer "sharpe:simplex" "scale=40 z=0.5 seed=7")
    (with-image "sheet" (lambda () (create-sheet image layer 4 3))
      (lambda (sheet) (save-snapshot sheet "sheet")))
    (record-error "oversized-sheet" (lambda () (create-sheet image layer 200 200)))
    (create-loop image layer)
    (file-gif-export #:run-mode RUN-NONINTERACTIVE #:image image #:file "loop.gif" #:as-animation TRUE)
    (file-webp-export #:run-mode RUN-NONINTERACTIVE #:image image #:file "loop.webp" #:animation TRUE)
    (save-layer-snapshots image "frames")))

(with-layer "blended-frames" RGB-IMAGE u16
  (lambda (image layer)
    (append-filter layer "sharpe:value" "scale=40 loop=5")
    (append-filter layer "sharpe:perlin" "scale=20 loop=2" LAYER-MODE-MULTIPLY 0.5)
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 10 10 20 20)
    (create-loop image layer)
    (save-layer-snapshots image "blended-frames")))

(run-scene "blended-expected" RGB-IMAGE u16
  (lambda (image layer)
    (append-filter layer "sharpe:value" "scale=40 loop=5 z=1.25")
    (append-filter layer "sharpe:perlin" "scale=20 loop=2 z=0.5" LAYER-MODE-MULTIPLY 0.5)))

(run-scene "refused-loop" RGB-IMAGE u16
  (lambda (image layer)
    (record-error "loop-without-noise" (lambda () (create-loop image layer)))))
