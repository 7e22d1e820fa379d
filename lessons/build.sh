#!/bin/bash
# Compiles the lessons' program at each stage of its growth, into program.bc in every folder that holds a source.
# A folder's sources join those of the folders before it, and replace any of the same name. ICPX names oneAPI's compiler.
set -euo pipefail
shopt -s nullglob
lessons=$(realpath "$(dirname "$0")")
icpx=${ICPX:-icpx}
tools=$(dirname "$($icpx --print-prog-name=clang)")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

for lesson in "$lessons"/*/; do
  sources=("$lesson"*.[ch]pp)
  [ ${#sources[@]} -gt 0 ] || continue
  cp "${sources[@]}" .
  for source in *.cpp; do
    # Only what has changed is compiled again.
    [ -z "$(find "$source" ./*.hpp -newer "$source.bc" 2>&1)" ] ||
      $icpx -fsycl -fsycl-device-only -std=c++20 -O2 -ffp-model=precise -fno-sycl-instrument-device-code \
        -Xclang -fsycl-allow-func-ptr -fno-discard-value-names "$source" -o "$source.bc"
  done
  "$tools/llvm-link" --suppress-warnings *.cpp.bc -o "${lesson}program.bc"
done
