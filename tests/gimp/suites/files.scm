; File > Open and File > Export.
; SPDX-License-Identifier: LGPL-3.0-or-later

(with-layer "exported" RGB-IMAGE u16
  (lambda (image layer)
    (draw-clouds image (add-layer image RGBA-IMAGE 150 100))
    (export-image image "exported.r16")
    (export-image image "exported.vox")
    (export-flipped image "flipped.r16")
    (record-error "missing-directory" (lambda () (export-flipped image "missing/a.r16")))))

(with-file "square-again" "square.r16"
  (lambda (image layer) (export-image image "square-again.r16")))

(with-image "oblong-again" (lambda () (load-r16 "oblong.r16" 150))
  (lambda (image) (export-image image "oblong-again.r16")))

(with-file "elevation" "N00E000.hgt"
  (lambda (image layer) (export-image image "elevation.r16")))

(record-error "unknown-width" (lambda () (load-r16 "oblong.r16" 0)))
