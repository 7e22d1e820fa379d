; The 2022 tool copies a kernel whose address is taken into every image, exports virtual functions like any other,
; and lists an ESIMD entry point under the name that a join gives it.
; post-link-2022: -split=kernel -symbols -emit-exported-symbols
; post-link-2022: -split=source -symbols -emit-exported-symbols
target triple = "spir64-unknown-unknown"

define spir_kernel void @launched_later() #0 {
  ret void
}
define spir_func void @area() #0 "indirectly-callable"="set" {
  ret void
}
define spir_func void @vector_step() #0 !sycl_explicit_simd !{} {
  ret void
}
define spir_kernel void @launcher(ptr %slot) #0 {
  store ptr @launched_later, ptr %slot
  call spir_func void @vector_step()
  ret void
}

attributes #0 = { "sycl-module-id"="launch.cpp" }
