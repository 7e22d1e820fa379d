; A local alias stays local. A part that uses it without holding its target is broken, and the tool gives up.
; amdgpu: -mtriple=amdgcn-amd-amdhsa -j 1
; amdgpu: -mtriple=amdgcn-amd-amdhsa -j 2
target triple = "amdgcn-amd-amdhsa"

@shortcut = internal alias void (), ptr @step

define internal void @step() {
  ret void
}
define amdgpu_kernel void @calls() {
  call void @step()
  ret void
}
define amdgpu_kernel void @stores() {
  store ptr @shortcut, ptr null
  ret void
}
