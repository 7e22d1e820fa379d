; Without optimization the target of invoke_simd passes through a local variable. It keeps its body all the same.
; post-link: -split=auto -split-esimd -emit-only-kernels-as-entry-points -symbols -properties
; post-link: -split=auto -emit-only-kernels-as-entry-points -symbols -properties
target triple = "spir64-unknown-unknown"

declare x86_regcallcc float @_Z33__regcall3____builtin_invoke_simdIfE(ptr, ptr, float)

define linkonce_odr x86_regcallcc <8 x float> @scale_lanes(<8 x float> %v) "referenced-indirectly" !sycl_explicit_simd !{} {
  ret <8 x float> %v
}
define linkonce_odr x86_regcallcc <8 x float> @call_helper(ptr %target, <8 x float> %v) "referenced-indirectly" {
  %r = call x86_regcallcc <8 x float> %target(<8 x float> %v)
  ret <8 x float> %r
}
define spir_kernel void @invoking(float %x) "sycl-module-id"="invoke.cpp" {
  %slot = alloca ptr
  store ptr @scale_lanes, ptr %slot
  %target = load ptr, ptr %slot
  %r = call x86_regcallcc float @_Z33__regcall3____builtin_invoke_simdIfE(ptr @call_helper, ptr %target, float %x)
  ret void
}
