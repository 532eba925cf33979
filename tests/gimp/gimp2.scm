; What differs in GIMP 2.10.
; SPDX-License-Identifier: LGPL-3.0-or-later

(define (apply-filter drawable operation settings)
  (plug-in-sharpe RUN-NONINTERACTIVE (car (gimp-item-get-image drawable)) drawable
                  operation settings))

(define (create-layer image type width height)
  (car (gimp-layer-new image width height type "Layer" 100 LAYER-MODE-NORMAL)))

(define (create-channel image width height)
  (car (gimp-channel-new image width height "Channel" 50 '(0 0 0))))

(define (list-layers image)
  (vector->list (cadr (gimp-image-get-layers image))))

(define (load-image name)
  (car (gimp-file-load RUN-NONINTERACTIVE name name)))

(define (export-image image name)
  (gimp-file-save RUN-NONINTERACTIVE image (car (list-layers image)) name name))

(define (export-flipped image name)
  (file-sharpe-r16-save RUN-NONINTERACTIVE image (car (list-layers image)) name name TRUE))

(define (load-r16 name width)
  (car (file-sharpe-r16-load RUN-NONINTERACTIVE name name width FALSE)))
