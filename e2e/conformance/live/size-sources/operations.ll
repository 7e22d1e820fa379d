; A kernel for each operation that the translator does not write as one instruction of the same operands.
target triple = "spir64-unknown-unknown"

define spir_kernel void @use_memset(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 0, i64 %w, i1 false)
  ret void
}

define spir_kernel void @use_memset_fixed(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 3, i64 40, i1 false)
  ret void
}

define spir_kernel void @use_memmove(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 4 %q, i64 %w, i1 false)
  ret void
}

define spir_kernel void @use_memcpy(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 8 %q, i64 %w, i1 false)
  ret void
}

define spir_kernel void @use_fshl(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = call i32 @llvm.fshl.i32(i32 %n, i32 %n, i32 5)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_bswap(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = call i32 @llvm.bswap.i32(i32 %n)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_umul_overflow(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %s = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %n, i32 %n)
  %r = extractvalue { i32, i1 } %s, 0
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_sadd_overflow(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %s = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %n, i32 %n)
  %r = extractvalue { i32, i1 } %s, 0
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_smax(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = call i32 @llvm.smax.i32(i32 %n, i32 5)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_abs(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = call i32 @llvm.abs.i32(i32 %n, i1 true)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_ctpop(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = call i32 @llvm.ctpop.i32(i32 %n)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_usub_sat(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = call i32 @llvm.usub.sat.i32(i32 %n, i32 5)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_fmuladd(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %f = sitofp i32 %n to float
  %g = call float @llvm.fmuladd.f32(float %f, float %f, float %f)
  %r = fptosi float %g to i32
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_booleans(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %b = trunc i32 %n to i1
  %f = uitofp i1 %b to float
  %r = zext i1 %b to i32
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_atomicrmw(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %r = atomicrmw add ptr addrspace(1) %q, i32 %n seq_cst
  fence seq_cst
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_cmpxchg(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %s = cmpxchg ptr addrspace(1) %q, i32 %n, i32 5 seq_cst seq_cst
  %r = extractvalue { i32, i1 } %s, 0
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @use_builtin(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n, i64 %w) #0 {
  %g = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  %r = trunc i64 %g to i32
  store i32 %r, ptr addrspace(1) %p
  ret void
}

declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)
declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
declare void @llvm.memmove.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
declare void @llvm.memcpy.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i32 @llvm.bswap.i32(i32)
declare { i32, i1 } @llvm.umul.with.overflow.i32(i32, i32)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.abs.i32(i32, i1)
declare i32 @llvm.ctpop.i32(i32)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare float @llvm.fmuladd.f32(float, float, float)

attributes #0 = { "sycl-module-id"="operations.cpp" }
