; The generators, on every kind of drawable.
; SPDX-License-Identifier: LGPL-3.0-or-later

(for-each-row "generator-scenes"
  (lambda (name operation settings)
    (run-scene name RGB-IMAGE u16
      (lambda (image layer) (apply-filter layer operation settings)))))

(run-scene "rgb-8" RGB-IMAGE u8 draw-clouds)
(run-scene "rgba-8" RGBA-IMAGE u8 draw-clouds)
(run-scene "rgb-float" RGB-IMAGE float draw-clouds)
(run-scene "rgb-linear-16" RGB-IMAGE linear-u16 draw-clouds)
(run-scene "rgba-linear-float" RGBA-IMAGE linear-float draw-clouds)
(run-scene "gray-8" GRAY-IMAGE u8 draw-clouds)
(run-scene "graya-16" GRAYA-IMAGE u16 draw-clouds)
(run-scene "gray-float" GRAY-IMAGE float draw-clouds)

(for-each
 (lambda (name type)
   (run-scene name type linear-float
     (lambda (image layer)
       (draw-clouds image layer)
       (export-image image (string-append name ".r16")))))
 '("gray-linear" "graya-linear")
 (list GRAY-IMAGE GRAYA-IMAGE))

(run-scene "selection" RGB-IMAGE u16
  (lambda (image layer)
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 90 60)
    (gimp-image-select-rectangle image CHANNEL-OP-SUBTRACT 30 20 20 10)
    (draw-clouds image layer)))

(run-scene "offset-layer" RGB-IMAGE u16
  (lambda (image background)
    (let ((layer (add-layer image RGBA-IMAGE 70 50)))
      (gimp-layer-set-offsets layer 31 17)
      (apply-filter layer "sharpe:perlin" "scale=20 tileable=true"))))

; The mask becomes the alpha channel.
(for-each
 (lambda (name precision)
   (run-scene name RGBA-IMAGE precision
     (lambda (image layer)
       (let ((mask (car (gimp-layer-create-mask layer ADD-MASK-WHITE))))
         (gimp-layer-add-mask layer mask)
         (draw-clouds image mask)))))
 '("mask-8" "mask-16" "mask-float")
 (list u8 u16 linear-float))

; The channel becomes a selection, then a mask, then the alpha channel.
(run-scene "channel" RGBA-IMAGE u16
  (lambda (image layer)
    (let ((channel (create-channel image 150 100)))
      (gimp-image-insert-channel image channel 0 0)
      (draw-clouds image channel)
      (gimp-image-select-item image CHANNEL-OP-REPLACE channel)
      (gimp-layer-add-mask layer (car (gimp-layer-create-mask layer ADD-MASK-SELECTION))))))

(for-each
 (lambda (map)
   (run-file-scene (string-append "profile-" map) "wide-gamut.png"
     (lambda (image layer)
       (apply-filter layer "sharpe:perlin" (string-append "scale=40 map=" map))
       (record-value "parasites" (gimp-image-get-parasite-list image)))))
 '("gray" "normal"))
