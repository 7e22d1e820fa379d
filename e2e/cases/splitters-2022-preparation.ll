; The 2022 tool decorates device globals itself, deletes a declaration that only llvm.used mentions,
; and writes the program metadata's header even if nothing follows.
; post-link-2022: -symbols -device-globals -emit-program-metadata
target triple = "spir64-unknown-unknown"

@level = addrspace(1) global i32 0 "sycl-device-global-size"="4" "sycl-unique-id"="level" "sycl-host-access"="1" "sycl-init-mode"="0" "sycl-implement-in-csr"="true"
@elsewhere = external addrspace(1) global i32 "sycl-device-global-size"="4" "sycl-unique-id"="elsewhere"
@llvm.used = appending global [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr @only_listed to ptr addrspace(4))], section "llvm.metadata"

declare spir_func void @only_listed()
declare spir_func void @never_mentioned()

define spir_kernel void @raise() {
  store i32 1, ptr addrspace(1) @level
  ret void
}
