; Rare syntax, as a person might type it. It is valid, but means nothing.
target datalayout = "e-P1-G2-A5"
target triple = "amdgcn-amd-amdhsa"
%0 = type { i32, ptr }
%p = type <{ i8, %0 }>
%v = type <vscale x 4 x i32>
%fn = type void (i32)
%t = type { target("spirv.Image", %0, 1, 2) }
@g = thread_local(initialexec) unnamed_addr addrspace("G") externally_initialized global %p <{ i8 u0x1F, %0 { i32 -1, ptr null } }>, section "a", partition "b", code_model "large", no_sanitize_address, align 4, !type !0 #0
@tl = thread_local(initialexec) alias %p, ptr addrspace(2) @g
@f1 = global x86_fp80 0xK4000C000000000000000
@f2 = global double -1.5e-10
@f3 = global double +1.5e+10
@sp = global <4 x i32> splat (i32 1)
@pa = global ptr ptrauth (ptr @f1, i32 0, i64 1)
@ir = global ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @f1, i64 8)
@al = alias %fn, ptr addrspace(1) @h, partition "x"
@ag = alias i8, getelementptr inbounds inrange(-8, 8) (i8, ptr addrspace(2) @g, i64 8)
@ac = alias i8, addrspacecast (ptr addrspace(2) @g to ptr addrspace(3))
@ew = extern_weak global i8
@e = global {} {}
@ea = global [0 x i8] []
@sub = global i64 sub (i64 ptrtoint (ptr @f1 to i64), i64 ptrtoint (ptr @f2 to i64))
@tr = global i32 trunc (i64 ptrtoint (ptr @f1 to i64) to i32)
@-x = global i1 true
declare !type !0 extern_weak cc 10 range(i32 0, 5) "a"="b" i32 @d(i32 range(i32 1, 2), ptr byval(%p) align 4 captures(address, ret: none) initializes((0, 4), (8, 12))) align 4 #0
declare i32 @pers(...)
declare void @vs(%v)
declare void @tt(ptr sret(%0))
declare token @llvm.experimental.convergence.entry()
define void @h(i32 %0) gc "shadow-stack" { ret void }
define internal void @mt(ptr %p, ...) {
  musttail call void (ptr, ...) @mt(ptr %p, ...)
  ret void
}
define void @win(i32 %0, ptr %p, <2 x i32> %v) personality ptr addrspace(1) @pers {
  %t = alloca %p, i32 %0, align 4, addrspace(5)
  %2 = icmp samesign ult i32 %0, %0
  %3 = fcmp fast true double 1.0, 2.0
  fcmp false double 1.0, 2.0
  %5 = select i1 %2, %0 zeroinitializer, %0 { i32 1, ptr @f1 }
  %6 = extractvalue %0 %5, 0
  %7 = va_arg ptr %p, %0
  %8 = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4, !range !{i32 0, i32 4}
  %9 = cmpxchg weak ptr %p, i32 %0, i32 %6 acq_rel monotonic
  atomicrmw fadd ptr %p, float 1.0 monotonic
  atomicrmw xor ptr %p, i32 %0 monotonic
  fence syncscope("x") seq_cst
  %12 = zext nneg i32 %0 to i64
  zext i32 %0 to i64
  %s = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %c = icmp eq ptr %p, getelementptr (%p, ptr @f1, i64 1)
  %ad = add i64 ptrtoint (ptr @f2 to i64), %12
  call addrspace(0) void null(i32 1)
  call addrspace(0) void inttoptr (i64 4 to ptr)(i32 1)
  call %fn @h(i32 %0) nounwind "x"="y" [ "deopt"(%0 %5, ptr @f3), "b"() ]
  call void asm sideeffect alignstack inteldialect "nop", ""()
  switch i32 %0, label %a [ i32 1, label %a i32 2, label %"b b" ]
a:
  %ph = phi %0 [ %5, %1 ], [ %5, %1 ], [ { i32 1, ptr @sp }, %"b b" ]
  invoke void @h(i32 1) to label %-1 unwind label %cs
"b b":
  br label %a
cs:
  %sw = catchswitch within none [label %cp] unwind label %cl
cp:
  %pad = catchpad within %sw [ptr @f1, i32 %0]
  catchret from %pad to label %-1
cl:
  %cu = cleanuppad within none []
  cleanupret from %cu unwind to caller
-1:
  ret void
}
define i32 @lp() personality ptr addrspace(1) @pers {
  invoke void @h(i32 1) to label %ok unwind label %add
ok: ret i32 0
add:
  %l = landingpad %0 cleanup catch ptr @f1 filter [1 x ptr] [ptr @f2]
  resume %0 %l
}
attributes #0 = { "k"="v" }
!\31x = !{!0, !DIExpression()}
!e = !{}
!0 = !{i64 0, !"t", %0 { i32 1, ptr @f1 }, <2 x i8> <i8 1, i8 2>, [1 x i8] c"a", !{}, null}
!1 = !GenericDINode(tag: 3, header: "x", operands: {!0, null, ptr @f2})
!g = !{!1}
^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))
^1 = blockcount: 3
@nc = global ptr addrspace(1) no_cfi @h
