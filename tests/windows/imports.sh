#!/usr/bin/env bash
# Each module imports only Windows' own DLLs and those that the official GIMP 3 ships.
# SPDX-License-Identifier: LGPL-3.0-or-later
#
#   imports.sh OPERATIONS_BUILD_DIR
# shellcheck source=tests/tap.sh
source "$(dirname "$0")/../tap.sh"

# GIMP's build/windows/all-deps-uni.txt lists its MSYS2 packages; these are their DLLs' names.
allowed_imports=(
  kernel32.dll
  'api-ms-win-crt-[a-z]*-l1-1-0.dll'
  libbabl-0.1-0.dll
  libgegl-0.4-0.dll
  libg{io,lib,module,object}-2.0-0.dll
  libintl-8.dll
  libtiff-6.dll
)

test_imports() {
  local imports
  imports=$(objdump --private-headers "$1" | sed -n 's/^[[:space:]]*DLL Name: //p' | tr -d '\r')
  echo "$imports"
  [[ $imports == *libgegl-0.4-0.dll* && $imports == *api-ms-win-crt-* ]]
  echo "Not allowed:"
  ! grep -vixf <(printf '%s\n' "${allowed_imports[@]}") <<<"$imports"
}

while read -r module; do
  check "${module##*/} imports only what Windows and GIMP provide" test_imports "$module"
done < <(find "$1" -name '*.dll')
print_plan
