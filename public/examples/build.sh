#!/bin/bash
# Compiles each example's folder into the linked device module beside it, without device libraries.
# Usage: build.sh [EXAMPLE...]     ICPX names oneAPI's compiler, and CLANG the one for CUDA.
set -euo pipefail
cd "$(dirname "$0")"
examples=$PWD
icpx=${ICPX:-icpx}
tools=$(dirname "$($icpx --print-prog-name=clang)")
oneapi=$(realpath "$tools/../..")

flags_for() {
  case $1 in
    esimd | function-pointers | virtual-functions) echo -Xclang -fsycl-allow-func-ptr ;;
    # The driver refuses line tables for SPIR, and full debug info is far larger.
    debug-info | duplicates* | fp64-leak) echo -Xclang -debug-info-kind=line-tables-only -Xclang -dwarf-version=4 ;;
  esac
}

build() {
  local example=$1 work
  work=$(mktemp -d)
  # The folder NAME-fixed holds only the files that differ from those of NAME.
  cp "${example%-fixed}"/* "$work"
  cp "$example"/* "$work"
  cd "$work"
  if compgen -G '*.cu' >/dev/null; then
    "${CLANG:-clang-22}" --cuda-device-only --cuda-gpu-arch=sm_70 -nocudainc -nocudalib -O2 -emit-llvm -c *.cu -o linked
  else
    for source in *.cpp; do
      $icpx -fsycl -fsycl-device-only -std=c++20 -O2 -fno-sycl-instrument-device-code $(flags_for "$example") \
        -ffile-prefix-map="$work"=. -ffile-prefix-map="$oneapi"=oneapi "$source" -o "${source%.cpp}.bc"
    done
    "$tools/llvm-link" --suppress-warnings *.bc -o linked
  fi
  # With debug info, icpx records its command line whatever the flags. Blank the paths in it, keeping their length.
  WORK=$work ONEAPI=$oneapi perl -0777 -pe 's/\Q$ENV{WORK}\E|\Q$ENV{ONEAPI}\E/"_" x length $&/ge' linked \
    >"$examples/$example.bc"
  cd "$examples"
  rm -r "$work"
}

[ $# -gt 0 ] || set -- */
for example; do build "${example%/}"; done
