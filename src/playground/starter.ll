; Edit this, and the split follows. Try to:
;  - let @clear call @square too
;  - change #0 to #1 on @fade
;  - choose Per kernel above
target triple = "spir64-unknown-unknown"

; Kernels start images.
define spir_kernel void @glow(ptr %p) #0 {
  call void @square(ptr %p)
  ret void
}

define spir_kernel void @fade(ptr %p) #0 {
  call void @halve(ptr %p)
  ret void
}

define spir_kernel void @clear(ptr %p) #1 {
  store float 0.0, ptr %p
  call void @halve(ptr %p)
  ret void
}

; #0 and #1 name a kernel's source file.
attributes #0 = { "sycl-module-id"="a.cpp" }
attributes #1 = { "sycl-module-id"="b.cpp" }

; Helpers go into each image that needs them.
define internal void @square(ptr %p) {
  %x = load float, ptr %p
  %y = fmul float %x, %x
  store float %y, ptr %p
  ret void
}

define internal void @halve(ptr %p) {
  %x = load float, ptr %p
  %y = fmul float %x, 0.5
  store float %y, ptr %p
  ret void
}
