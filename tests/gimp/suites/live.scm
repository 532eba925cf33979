; Live filters in GIMP 3: stacked, resized, saved and exported.
; SPDX-License-Identifier: LGPL-3.0-or-later

(define (append-tile layer)
  (append-filter layer "sharpe:perlin" "scale=40 tileable=true"))

(define (append-terrain-filters layer)
  (append-filter layer "sharpe:erode" "sea-level=0.2")
  (append-filter layer "sharpe:shade" "sea-level=0.2"))

(run-scene "stacked" RGB-IMAGE u16
  (lambda (image layer) (append-filter layer "sharpe:value" "") (append-tile layer)))

(run-scene "above-shadow" RGBA-IMAGE u16
  (lambda (image layer) (append-filter layer "gegl:dropshadow" "") (append-tile layer)))

; Renders while the selection is active, since a duplicate of the image would lose its bounds.
(define (crop-to-selection image layer)
  (gimp-image-insert-layer image (car (gimp-layer-new-from-visible image image "Visible")) 0 0)
  (gimp-image-remove-layer image layer)
  (gimp-image-crop image 90 70 61 27))

(for-each
 (lambda (name append-upper-filter)
   (run-file-scene name "live-sketch.png"
     (lambda (image layer)
       (gimp-image-resize image 200 140 31 17)
       (append-filter layer "gegl:levels" "")
       (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 61 27 90 70)
       (append-upper-filter layer)
       (crop-to-selection image layer))))
 '("tile-in-selection" "eroded-in-selection")
 (list append-tile (lambda (layer) (append-filter layer "sharpe:erode" ""))))

(with-layer "island-above-shadow" RGBA-IMAGE u16
  (lambda (image layer)
    (append-filter layer "gegl:dropshadow" "")
    (append-filter layer "sharpe:fbm-terrain" "scale=60 island=1")
    (export-image image "island-above-shadow.xcf")))

(run-file-scene "island-above-shadow" "island-above-shadow.xcf" (lambda (image layer) #t))

(run-scene "grown" RGB-IMAGE u16
  (lambda (image background)
    (let ((layer (add-layer image RGBA-IMAGE 70 50)))
      (append-tile layer)
      (gimp-layer-resize-to-image-size layer))))

(run-scene "scaled" RGB-IMAGE u16
  (lambda (image layer) (append-tile layer) (gimp-image-scale image 220 130)))

(run-scene "cropped" RGB-IMAGE u16
  (lambda (image layer) (append-tile layer) (gimp-image-crop image 90 70 20 10)))

(run-file-scene "live-map" "live-sketch.png"
  (lambda (image layer)
    (gimp-image-resize image 200 140 31 17)
    (append-terrain-filters layer)
    (gimp-image-resize-to-layers image)
    (export-image image "live-map.r16")))

(for-each
 (lambda (name)
   (run-file-scene name (string-append name ".xcf")
     (lambda (image layer)
       (record-value name (map (lambda (layer) (length (list-filters layer))) (list-layers image))))))
 '("live-filters" "live-filters-2"))

; A value that does not survive changes the second file.
(with-layer "range-ends" RGB-IMAGE u8
  (lambda (image layer)
    (for-each-row "range-ends"
      (lambda (operation settings)
        (let ((layer (add-layer image RGB-IMAGE 1 1)))
          (gimp-item-set-visible layer FALSE)
          (append-filter layer operation settings))))
    (export-image image "range-ends.xcf")))

(with-file "range-ends-again" "range-ends.xcf"
  (lambda (image layer) (export-image image "range-ends-again.xcf")))

(with-layer "colored-8" RGB-IMAGE u8
  (lambda (image layer)
    (append-filter layer "sharpe:fbm-terrain" "scale=90 map=color")
    (append-filter layer "gegl:saturation" "scale=0.5")
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 10 10 20 20)
    (export-image image "colored-8.r16")
    (record-value "after-export" (list (gimp-image-get-precision image) (length (list-filters layer))))))

(with-layer "model" RGB-IMAGE u8
  (lambda (image heights)
    (let ((colors (add-layer image RGB-IMAGE 150 100)))
      (draw-clouds image heights)
      (append-filter colors "sharpe:cellular" "scale=30 map=color")
      (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 10 10 20 20)
      (file-sharpe-vox-export #:run-mode RUN-NONINTERACTIVE #:image image #:file "colored.vox"
                              #:levels 40 #:colors (car (gimp-item-get-name colors)))
      (record-error "missing-color-layer"
                    (lambda ()
                      (file-sharpe-vox-export #:run-mode RUN-NONINTERACTIVE #:image image
                                              #:file "unwritten.vox" #:colors "Gone")))
      (gimp-selection-none image)
      (gimp-drawable-merge-filters colors)
      (save-layer-snapshots image "model-layers"))))
