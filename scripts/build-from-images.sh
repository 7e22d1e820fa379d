#!/bin/bash
# Builds a SYCL program from the images of a file table, instead of those that the driver would make.
# The objects must be those whose device code was split: a kernel's ids change with every compilation.
# Usage: build-from-images.sh TABLE PROGRAM OBJECT... [LINKER_OPTION...]
set -euo pipefail
[ $# -ge 3 ] || { sed -n 's/^# Usage: /Usage: /p' "$0" >&2; exit 2; }
table=$1 program=$2
shift 2
icpx=${ICPX:-icpx}
tools=$(dirname "$("$icpx" --print-prog-name=sycl-post-link)")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

title='[Code|Properties|Symbols]'
[ "$(head -n 1 "$table")" = "$title" ] || { echo "$table must have the columns $title." >&2; exit 1; }

# Only the driver knows which SPIR-V extensions its runtime takes.
translation=$("$icpx" -fsycl -### "$@" 2>&1 | grep -oE -- '-spirv-(ext|max-version|allow-unknown-intrinsics|debug-info-version)=[^" ]+')
mapfile -t translation < <(sort -u <<<"$translation")

located() { if [ -e "$1" ]; then echo "$1"; else echo "$(dirname "$table")/${1##*/}"; fi; }

# Prints the table rows of an image that is ready to translate.
finished() {
  local code=$1 properties=$2 symbols=$3 stem=$4
  "$tools/llvm-link" "$code" -o "$stem.bc" # Assembles text, which the translator does not read.
  if grep -qaE 'SpecConstantValue|__esimd_|__builtin_invoke_simd|__spirv_AccessChain|sanKernelMetadata' "$stem.bc" || [[ $code = *_esimd_* ]]; then
    "$tools/sycl-post-link" -O2 -spec-const=native -lower-esimd -properties -symbols -device-globals -emit-param-info \
      -emit-only-kernels-as-entry-points -emit-exported-symbols -emit-imported-symbols "$stem.bc" -o "$stem.table" >&2
    tail -n +2 "$stem.table"
  else
    echo "$stem.bc|$properties|$symbols"
  fi
}

row=0
while IFS='|' read -r code properties symbols; do
  finished "$(located "$code")" "$(located "$properties")" "$(located "$symbols")" "$work/$((row += 1))"
done < <(tail -n +2 "$table") >"$work/finished"

echo "$title" >"$work/spirv.table"
while IFS='|' read -r code others; do
  "$tools/llvm-spirv" "${translation[@]}" "$code" -o "$code.spv"
  echo "$code.spv|$others" >>"$work/spirv.table"
done <"$work/finished"

"$tools/clang-offload-wrapper" -kind=sycl -target=spir64 -host="$("$icpx" -dumpmachine)" -batch "$work/spirv.table" -o "$work/images.bc"
"$tools/clang" -c -fPIC -Wno-override-module "$work/images.bc" -o "$work/images.o"
# With -fsycl, the driver would add images of its own.
"$icpx" "$@" "$work/images.o" -lsycl -o "$program"
