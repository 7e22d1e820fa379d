#!/bin/bash
# Records what the real sycl-post-link writes for the function-pointers example, with a table of each shape.
# Usage: POST_LINK=/path/to/sycl-post-link e2e/pages/tables/record.sh
set -euo pipefail
cd "$(dirname "$0")"
split() {
  "$POST_LINK" -split=auto -split-esimd -emit-only-kernels-as-entry-points -device-globals -emit-param-info \
    -emit-exported-symbols -emit-imported-symbols "${@:2}" ../../../public/examples/function-pointers.bc -o real.table
  mv real.table "$1.table"
}
split code
split code-symbols -symbols
split code-properties -properties
split code-properties-symbols -properties -symbols
