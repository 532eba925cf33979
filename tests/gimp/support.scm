; Sets up images and saves what they show, for the suites' shell scripts to check.
; SPDX-License-Identifier: LGPL-3.0-or-later

; Precisions, whose names differ between GIMP's versions.
(define u8 150)
(define u16 250)
(define float 650)
(define linear-u16 200)
(define linear-float 600)

(define (add-layer image type width height)
  (let ((layer (create-layer image type width height)))
    (gimp-image-insert-layer image layer 0 0)
    (gimp-drawable-fill layer FILL-WHITE)
    layer))

; Saves a 16-bit, non-linear copy as NAME.png.
(define (save-snapshot image name)
  (gimp-selection-none image)
  (let ((copy (car (gimp-image-duplicate image))))
    (if (not (= (car (gimp-image-get-precision copy)) u16))
        (gimp-image-convert-precision copy u16))
    (gimp-image-merge-visible-layers copy CLIP-TO-IMAGE)
    (export-image copy (string-append name ".png"))
    (gimp-image-delete copy)))

; Calls (action image) and deletes image. An error goes to NAME.failed, and ends only this call.
(define (with-image name create-image action)
  (record-error (string-append name ".failed")
                (lambda ()
                  (let ((image (create-image)))
                    (action image)
                    (gimp-image-delete image)))))

; Calls (action image layer) on a white 150 x 100 image.
(define (with-layer name type precision action)
  (with-image name
              (lambda ()
                (car (gimp-image-new-with-precision 150 100 (if (< type GRAY-IMAGE) RGB GRAY) precision)))
              (lambda (image) (action image (add-layer image type 150 100)))))

; Calls (action image layer) on the image in file.
(define (with-file name file action)
  (with-image name
              (lambda () (load-image file))
              (lambda (image) (action image (car (list-layers image))))))

(define (then-save-snapshot name action)
  (lambda (image layer)
    (action image layer)
    (save-snapshot image name)))

(define (run-scene name type precision action)
  (with-layer name type precision (then-save-snapshot name action)))

(define (run-file-scene name file action)
  (with-file name file (then-save-snapshot name action)))

(define (record-value name value)
  (call-with-output-file name (lambda (port) (display value port) (newline port))))

; Records the message of the error that (action) raises, if any, and continues.
(define (record-error name action)
  (let ((previous-hook *error-hook*))
    (call/cc (lambda (return)
               (set! *error-hook* (lambda message (record-value name message) (return #f)))
               (action)))
    (set! *error-hook* previous-hook)))

; Applies action to each list in file.
(define (for-each-row file action)
  (call-with-input-file file
    (lambda (port)
      (do ((row (read port) (read port))) ((eof-object? row))
        (apply action row)))))

(define (draw-clouds image drawable)
  (apply-filter drawable "sharpe:perlin" "scale=40"))
