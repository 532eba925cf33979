; Noise to Maps and Export Maps.
; SPDX-License-Identifier: LGPL-3.0-or-later

(define (add-map-layers image layer maps)
  (plug-in-sharpe-maps #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer) #:maps maps))

(define (export-maps image layer name width maps height-format)
  (plug-in-sharpe-export-maps #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer)
                              #:directory "." #:name name #:width width #:maps maps
                              #:height-format height-format))

(with-layer "map-layers" GRAY-IMAGE u16
  (lambda (image layer)
    (append-filter layer "sharpe:fbm-terrain" "scale=90 sea-level=0.3 map=relief")
    (append-filter layer "gegl:invert-gamma" "")
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 10 10 20 20)
    (add-map-layers image layer "")
    (record-value "selection-after-maps" (gimp-selection-bounds image))
    (save-layer-snapshots image "map-layers")))

; Stones with a grain: the heights are the product, and the colors are as they were.
(with-layer "stack-layers" RGB-IMAGE u16
  (lambda (image layer)
    (append-filter layer "sharpe:cellular" "scale=30 feature=cell map=color ramp=stone crack-width=3")
    (append-filter layer "sharpe:perlin" "scale=20 map=relief depth=12" LAYER-MODE-MULTIPLY 1.0)
    (record-error "unavailable-map" (lambda () (add-map-layers image layer "splat")))
    (add-map-layers image layer "")
    (save-layer-snapshots image "stack-layers")))

(run-scene "stack-heights" RGB-IMAGE u16
  (lambda (image layer)
    (append-filter layer "sharpe:cellular" "scale=30 feature=cell crack-width=3")
    (append-filter layer "sharpe:perlin" "scale=20" LAYER-MODE-MULTIPLY 1.0)))

(with-layer "island_height" RGB-IMAGE u8
  (lambda (image background)
    (let ((layer (add-layer image RGB-IMAGE 90 60)))
      (gimp-layer-set-offsets layer 70 17)
      (append-filter layer "sharpe:fbm-terrain" "scale=50 island=1 sea-level=0.2 seabed=true")
      (append-filter layer "sharpe:erode" "sea-level=0.2")
      (append-filter layer "sharpe:shade" "sea-level=0.2 depth=15")
      (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 80 20 20 20)
      (export-maps image layer "island" 180 "" "png")
      (export-maps image layer "masks" 180 "gray wear" "r16")
      (record-error "oversized-maps" (lambda () (export-maps image layer "unwritten" 20000 "" "png"))))))

(with-layer "bricks_height" RGB-IMAGE u8
  (lambda (image layer)
    ; The material occludes this one.
    (append-filter layer "sharpe:shade" "")
    (append-filter layer "sharpe:material" "preset=bricks count=3")
    (export-maps image layer "bricks" 300 "" "png")))

(with-layer "linear_height" GRAY-IMAGE linear-float
  (lambda (image layer)
    (draw-clouds image layer)
    (export-maps image layer "linear" 0 "gray normal" "exr")))

(with-layer "blurred_height" RGB-IMAGE u8
  (lambda (image layer)
    (append-filter layer "sharpe:perlin" "scale=40")
    (append-filter layer "gegl:gaussian-blur" "std-dev-x=3 std-dev-y=3")
    (export-maps image layer "blurred" 300 "gray" "png")
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 10 10 20 20)
    (append-filter layer "gegl:invert-gamma" "")
    (record-error "selection-filter" (lambda () (export-maps image layer "unwritten" 300 "gray" "png")))))

(run-scene "refused-maps" RGB-IMAGE u16
  (lambda (image layer)
    (record-error "maps-without-noise" (lambda () (add-map-layers image layer "")))))
