; The target of invoke_simd passes through a cast instruction, and the helper is not marked. Both keep their bodies.
; post-link: -split=auto -split-esimd -emit-only-kernels-as-entry-points -symbols
target triple = "spir64-unknown-unknown"
declare spir_func void @_Z33__regcall3____builtin_invoke_simdXX(ptr, ptr addrspace(4))
define linkonce_odr spir_func void @helper(ptr %f) {
  call spir_func void %f()
  ret void
}
define linkonce_odr spir_func void @target() !sycl_explicit_simd !0 {
  ret void
}
define spir_kernel void @k() "sycl-module-id"="a" {
  %t = addrspacecast ptr @target to ptr addrspace(4)
  call spir_func void @_Z33__regcall3____builtin_invoke_simdXX(ptr @helper, ptr addrspace(4) %t)
  ret void
}
!0 = !{}
