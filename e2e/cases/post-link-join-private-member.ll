; Both halves have the comdat, so the second half's copy loses. Its private member then becomes available_externally,
; but not in 2022.
; post-link: -symbols
; post-link-2022: -symbols
target datalayout = "e-G1"
target triple = "spir64-unknown-unknown"

$shared = comdat any
@shared = weak_odr global i32 0, comdat
@member = private global i32 1, comdat($shared)

define spir_kernel void @vector() "sycl-module-id"="a" !sycl_explicit_simd !{} {
  store i32 2, ptr @shared
  ret void
}

define spir_kernel void @ordinary() "sycl-module-id"="a" {
  store i32 3, ptr @member
  ret void
}
