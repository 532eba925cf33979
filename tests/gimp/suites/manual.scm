; The examples of docs/gimp.md.
; SPDX-License-Identifier: LGPL-3.0-or-later

(load "manual-example.scm")
