#!/bin/bash
# Builds a SYCL program from the images of a file table, instead of those that the driver would make.
# The objects must be those whose device code was split: a kernel's ids change with every compilation.
# Usage: build-from-images.sh TABLE PROGRAM OBJECT... [LINKER_OPTION...]
set -euo pipefail
[ $# -ge 3 ] || { sed -n 's/^# Usage: /Usage: /p' "$0" >&2; exit 2; }
table=$1 program=$2
shift 2
icpx=${ICPX:-icpx}
finish=$(dirname "$(realpath "$0")")/../dist/cli/finish.cjs
[ -f "$finish" ] || { echo "$finish is missing: run this script from the splitscope package, or run npm run build." >&2; exit 1; }
tools=$(dirname "$("$icpx" --print-prog-name=llvm-spirv)")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Only the driver knows which SPIR-V extensions its runtime takes. The old one prints its steps, whichever made the objects.
steps=$("$icpx" -fsycl --no-offload-new-driver -### -x c++ /dev/null 2>&1)
mapfile -t translation < <(grep -oE -- '-spirv-(ext|max-version|allow-unknown-intrinsics|debug-info-version)=[^" ]+' <<<"$steps" | sort -u)
mapfile -t wrapping < <(grep -oE -- '-(compile|link)-opts=[^"]+' <<<"$steps")

node "$finish" "$tools/sycl-post-link" "$tools/../../lib" "$table" "$work/finished.table"

{
  read -r title
  echo "$title"
  while IFS='|' read -r code others; do
    stem=${code%.*}
    # The translator does not read text.
    [[ $code != *.ll ]] || "$tools/llvm-link" "$code" -o "$stem.bc" >&2
    [[ $code = *.spv ]] || "$tools/llvm-spirv" "${translation[@]}" "$stem.bc" -o "$stem.spv" >&2
    echo "$stem.spv|$others"
  done
} <"$work/finished.table" >"$work/spirv.table"

"$tools/clang-offload-wrapper" -host="$("$icpx" -dumpmachine)" "${wrapping[@]}" -target=spir64 -kind=sycl \
  -batch "$work/spirv.table" -o "$work/images.bc"
"$tools/clang" -c -fPIC -Wno-override-module "$work/images.bc" -o "$work/images.o"

# With either of these options, the driver would add images of its own.
linked=()
for word; do [[ $word = -fsycl || $word = --offload-new-driver ]] || linked+=("$word"); done
"$icpx" "${linked[@]}" "$work/images.o" -lsycl -lsycl-devicelib-host -o "$program"
