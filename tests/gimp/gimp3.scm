; What differs in GIMP 3.
; SPDX-License-Identifier: LGPL-3.0-or-later

; From "scale=64 map=normal" to ("scale" 64 "map" "normal").
(define (parse-settings settings)
  (define (parse-assignment word)
    (let ((parts (strbreakup word "=")))
      (list (car parts)
            (cond ((equal? (cadr parts) "true") TRUE)
                  ((string->number (cadr parts)))
                  (else (cadr parts))))))
  (if (equal? settings "") '() (apply append (map parse-assignment (strbreakup settings " ")))))

(define (apply-filter drawable operation settings)
  (apply gimp-drawable-merge-new-filter drawable operation "" LAYER-MODE-REPLACE 1.0
         (parse-settings settings)))

(define (append-filter drawable operation settings . blending)
  (apply gimp-drawable-append-new-filter drawable operation ""
         (append (if (null? blending) (list LAYER-MODE-REPLACE 1.0) blending)
                 (parse-settings settings))))

(define (create-layer image type width height)
  (car (gimp-layer-new image "Layer" width height type 100 LAYER-MODE-NORMAL)))

(define (create-channel image width height)
  (car (gimp-channel-new image "Channel" width height 50 '(0 0 0))))

(define (list-layers image)
  (vector->list (car (gimp-image-get-layers image))))

(define (load-image name)
  (car (gimp-file-load RUN-NONINTERACTIVE name)))

(define (export-image image name)
  (gimp-file-save RUN-NONINTERACTIVE image name))

(define (export-flipped image name)
  (file-sharpe-r16-export #:run-mode RUN-NONINTERACTIVE #:image image #:file name #:flip TRUE))

(define (load-r16 name width)
  (car (file-sharpe-r16-load #:run-mode RUN-NONINTERACTIVE #:file name #:width width)))

(define (list-filters layer)
  (vector->list (car (gimp-drawable-get-filters layer))))

; Records each layer's name and filter count, and saves each alone as NAME-INDEX.png, from the bottom.
(define (save-layer-snapshots image name)
  (let ((layers (reverse (list-layers image))) (index 0))
    (record-value name
                  (map (lambda (layer) (list (car (gimp-item-get-name layer)) (length (list-filters layer))))
                       layers))
    (for-each (lambda (layer)
                (for-each (lambda (other) (gimp-item-set-visible other (if (= other layer) 1 0))) layers)
                (save-snapshot image (string-append name "-" (number->string index)))
                (set! index (+ index 1)))
              layers)))
