; In a join, a local symbol of the ESIMD half that is in the way of a declaration takes the second of two numbers.
; A virtual entry point that the join deletes is no longer listed.
; post-link: -symbols -properties -emit-program-metadata -emit-only-kernels-as-entry-points
target triple = "spir64-unknown-unknown"

define spir_func void @vector_step() !sycl_explicit_simd !{} !max_work_group_size !{i32 8, i32 1, i32 1} {
  ret void
}
define spir_func void @unused_virtual() "indirectly-callable"="set" {
  ret void
}
define spir_kernel void @vector_kernel() {
  call spir_func void @vector_step()
  ret void
}
define spir_kernel void @takes_address(ptr %slot) {
  store ptr @vector_step, ptr %slot
  ret void
}
