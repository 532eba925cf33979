; The arguments of the procedures for GIMP 2.10.
; SPDX-License-Identifier: LGPL-3.0-or-later

; A description ends with the default in brackets.
(define (parse-default type description)
  (let ((text (car (strbreakup (car (last (strbreakup description "["))) "]"))))
    (cond ((= type PDB-STRING) text)
          ((= type PDB-COLOR) '(0 0 0))
          ((equal? text "true") TRUE)
          ((equal? text "false") FALSE)
          (else (string->number text)))))

; A procedure's arguments from index on: those in the list overrides, else the defaults.
(define (list-arguments procedure overrides index)
  (if (= index (list-ref (gimp-procedural-db-proc-info procedure) 6))
      '()
      (let* ((argument (gimp-procedural-db-proc-arg procedure index))
             (entry (assoc (cadr argument) overrides)))
        (cons (if entry (cadr entry) (parse-default (car argument) (caddr argument)))
              (list-arguments procedure overrides (+ index 1))))))

(define (call-procedure procedure image layer overrides)
  (apply (eval (string->symbol procedure)) RUN-NONINTERACTIVE image layer
         (list-arguments procedure overrides 3)))

(for-each
 (lambda (name)
   (run-scene (string-append "listed-" name) RGB-IMAGE u16
     (lambda (image layer) (call-procedure (string-append "plug-in-sharpe-" name) image layer '()))))
 '("perlin" "simplex" "value" "cellular" "fbm-terrain"))

(run-scene "every-type" RGB-IMAGE u16
  (lambda (image layer)
    (call-procedure "plug-in-sharpe-simplex" image layer
          '(("map" "color") ("scale" 30.5) ("seed" -1) ("tileable" 1) ("world-width" 75)
            ("low-color" (1 2 3)) ("mid-color" (200 30 90)) ("high-color" (255 255 0))))))

(run-scene "quoted-settings" RGB-IMAGE u16
  (lambda (image layer)
    (plug-in-sharpe-gabor RUN-NONINTERACTIVE image layer "map=color color-stops='0 #012, 0.4 orange, 1 white'")))

; Repeat Last ignores its arguments, and takes the settings that the dialog stored.
(run-scene "repeated" RGB-IMAGE u16
  (lambda (image layer)
    (let ((data (list->vector (map char->integer (string->list "scale=40 tileable=true")))))
      (gimp-procedural-db-set-data "plug-in-sharpe-perlin" (vector-length data) data))
    (apply plug-in-sharpe-perlin RUN-WITH-LAST-VALS image layer
           (list-arguments "plug-in-sharpe-perlin" '() 3))))

; One line for each procedure in signatures.txt: its name, then name:TYPE of each argument.
(call-with-output-file "signatures.txt"
  (lambda (port)
    (define type-names
      `((,PDB-INT32 "INT32") (,PDB-FLOAT "FLOAT") (,PDB-STRING "STRING") (,PDB-COLOR "COLOR")
        (,PDB-IMAGE "IMAGE") (,PDB-DRAWABLE "DRAWABLE")))
    (for-each
     (lambda (procedure)
       (display procedure port)
       (do ((index 0 (+ index 1)))
           ((= index (list-ref (gimp-procedural-db-proc-info procedure) 6)))
         (let ((argument (gimp-procedural-db-proc-arg procedure index)))
           (display (string-append " " (cadr argument) ":" (cadr (assv (car argument) type-names))) port)))
       (newline port))
     '("plug-in-sharpe" "plug-in-sharpe-perlin" "plug-in-sharpe-simplex" "plug-in-sharpe-value"
       "plug-in-sharpe-cellular" "plug-in-sharpe-fbm-terrain" "file-sharpe-r16-save" "file-sharpe-vox-save"))))

(record-value "menus" (cadr (gimp-plugins-query "sharpe")))

(run-scene "refused-call" RGB-IMAGE u16
  (lambda (image layer)
    (define (record-refusal name operation settings)
      (record-error name (lambda () (apply-filter layer operation settings))))
    (record-refusal "bad-name" "sharpe:perlin" "size=3")
    (record-refusal "bad-range" "sharpe:perlin" "octaves=21")
    (record-refusal "bad-number" "sharpe:perlin" "scale=1,5")
    (record-refusal "bad-choice" "sharpe:cellular" "map=gradient")
    (record-refusal "bad-color" "sharpe:perlin" "low-color=blurple")
    (record-refusal "bad-quoting" "sharpe:perlin" "color-stops='0 red")
    (record-refusal "bad-stop" "sharpe:perlin" "map=color color-stops='0 red, 1 blurple'")
    (record-refusal "bad-operation" "sharpe:r16-save" "")
    (record-error "bad-argument"
                (lambda () (call-procedure "plug-in-sharpe-value" image layer '(("scale" 0)))))
    (gimp-item-set-lock-content layer TRUE)
    (record-refusal "locked" "sharpe:perlin" "")))
