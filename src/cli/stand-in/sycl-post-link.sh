#!/bin/sh
# Splitscope's stand-in for sycl-post-link.
# `splitscope prefix` writes this file. It needs nothing from the PATH, and whatever becomes of Node, the real tool runs.
node=@NODE@
program=@PROGRAM@

# Takes a program for the real tool, unless it is a stand-in, which its second line tells.
take() {
  real=$(command -v "$1") && [ -f "$real" ] && [ -x "$real" ] || return 1
  { read -r line; read -r line; } <"$real" 2>/dev/null
  [ "$line" != "# Splitscope's stand-in for sycl-post-link." ]
}

find_real() {
  take "${SPLITSCOPE_POST_LINK-}" && return
  # The driver and llvm-foreach lie beside the real tool.
  parent=$(command -p readlink "/proc/$PPID/exe" 2>/dev/null) && take "${parent%/*}/sycl-post-link" && return
  for word; do
    case $word in *-device-lib-dir=*) take "${word#*=}/../bin/compiler/sycl-post-link" && return ;; esac
  done
  take "${CMPLR_ROOT-}/bin/compiler/sycl-post-link" && return
  for driver in "${ICPX-}" icpx; do
    take "$("$driver" --print-prog-name=sycl-post-link 2>/dev/null)" && return
  done
  take sycl-post-link || real=
}

find_real "$@"
# The messages are held back, since those of a crash would only mislead.
{ messages=$("$node" @OPTIONS@ "$program" "$real" "$@" 2>&1); } 2>/dev/null
status=$?
case $status in
0 | @HANDED_OVER@) ;;
*) messages="splitscope: the real sycl-post-link does this split, because Node ended with status $status." ;;
esac
[ -z "$messages" ] || printf '%s\n' "$messages" >&2
[ $status != 0 ] || exit 0
[ -z "$real" ] || exec "$real" "$@"
echo "splitscope: error: cannot find the real sycl-post-link. Name it in SPLITSCOPE_POST_LINK." >&2
exit 1
