# Prints "PASSED FAILED" for meson's test logs: TAP subtests where a test has them.
# SPDX-License-Identifier: LGPL-3.0-or-later

def lines(pattern):
  [.stdout // "" | split("\n")[] | select(test(pattern) and (test("# *(skip|todo)"; "i") | not))] | length;

def passed: if .result == "OK" then [lines("^ok\\b"), 1] | max else lines("^ok\\b") end;

# A crash or a timeout prints no "not ok".
def failed: if .result | IN("OK", "SKIP", "EXPECTEDFAIL") then 0 else [lines("^not ok\\b"), 1] | max end;

"\(map(passed) | add // 0) \(map(failed) | add // 0)"
