; A declared virtual function loses its attachments and its weak linkage. A former alias is imported last.
; An empty spirv.ExecutionMode stays, and llvm.compiler.used moves to the address space of variables.
; post-link: -split=kernel -symbols -properties -allow-device-image-dependencies -emit-imported-symbols
target datalayout = "e-G1"
target triple = "spir64-unknown-unknown"

@shortcut = alias void (), ptr @long_way
@llvm.compiler.used = appending global [1 x ptr] [ptr @long_way], section "llvm.metadata"

define spir_func void @long_way() {
  ret void
}
declare !sycl_used_aspects !{i32 6} extern_weak spir_func void @area() "indirectly-callable"="set"
declare spir_func void @elsewhere()

define spir_kernel void @draw(ptr %slot) {
  call spir_func void @shortcut()
  call spir_func void @elsewhere()
  store ptr @area, ptr %slot
  ret void
}

!spirv.ExecutionMode = !{}
