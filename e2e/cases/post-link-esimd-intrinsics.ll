; A call of a mangled __esimd intrinsic makes its callers ESIMD code, though the intrinsic has no mark.
; An unmangled or nested name does not, and no mark passes through an invoke.
; post-link: -split=kernel -split-esimd -symbols -properties
; post-link: -split=auto -symbols -properties
target triple = "spir64-unknown-unknown"

declare spir_func void @_Z13__esimd_fencev()
declare spir_func void @__esimd_plain()
declare spir_func void @_ZN5outer13__esimd_fenceEv()
declare i32 @__unwinder(...)

define spir_func void @synchronize() {
  call spir_func void @_Z13__esimd_fencev()
  ret void
}
define spir_kernel void @through_helper() #0 {
  call spir_func void @synchronize()
  ret void
}
define spir_kernel void @near_misses() #0 {
  call spir_func void @__esimd_plain()
  call spir_func void @_ZN5outer13__esimd_fenceEv()
  ret void
}
define spir_kernel void @invokes() #0 personality ptr @__unwinder {
  invoke spir_func void @synchronize() to label %done unwind label %failed
done:
  ret void
failed:
  %caught = landingpad i32 cleanup
  ret void
}

attributes #0 = { "sycl-module-id"="fence.cpp" }
