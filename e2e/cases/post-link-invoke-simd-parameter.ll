; Without optimization the target of invoke_simd arrives as a parameter. It is known if all callers pass the same.
; post-link: -split=auto -split-esimd -emit-only-kernels-as-entry-points -symbols -properties
; post-link: -split=kernel -split-esimd -emit-only-kernels-as-entry-points -symbols -properties
target triple = "spir64-unknown-unknown"

declare x86_regcallcc float @_Z33__regcall3____builtin_invoke_simdIfE(ptr, ptr, float)

define linkonce_odr x86_regcallcc <8 x float> @first(<8 x float> %v) #1 !sycl_explicit_simd !{} {
  ret <8 x float> %v
}
define linkonce_odr x86_regcallcc <8 x float> @helper(ptr %0, <8 x float> %1) #1 {
  %3 = alloca ptr
  %4 = addrspacecast ptr %3 to ptr addrspace(4)
  store ptr %0, ptr addrspace(4) %4
  %5 = load ptr, ptr addrspace(4) %4, !nonnull !{}
  %6 = call x86_regcallcc <8 x float> %5(<8 x float> %1)
  ret <8 x float> %6
}
define linkonce_odr spir_func float @through_slot(ptr %target, float %x) {
  %slot = alloca ptr
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  store ptr %target, ptr addrspace(4) %generic
  %loaded = load ptr, ptr addrspace(4) %generic
  %r = call x86_regcallcc float @_Z33__regcall3____builtin_invoke_simdIfE(ptr @helper, ptr %loaded, float %x)
  ret float %r
}
define spir_kernel void @agreeing(float %x) #0 {
  %a = call spir_func float @through_slot(ptr @first, float %x)
  %b = call spir_func float @through_slot(ptr @first, float %a)
  ret void
}

attributes #0 = { "sycl-module-id"="invoke.cpp" "sycl-optlevel"="0" }
attributes #1 = { noinline optnone "referenced-indirectly" }
