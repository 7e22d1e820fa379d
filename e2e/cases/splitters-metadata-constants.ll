; Metadata keeps no constant expression alive: one that only metadata holds goes, even if its symbols stay.
; It leaves poison in debug info and null in a tuple.
; post-link: -split=kernel -symbols -properties
; post-link: -symbols -properties
; llvm-split: --split-by-category=kernel
target triple = "spir64-unknown-unknown"

@kept = internal addrspace(1) global [4 x i32] zeroinitializer
@gone = internal addrspace(1) global i32 0

define spir_kernel void @watch() #0 !dbg !3 !notes !10 {
    #dbg_value(ptr addrspace(1) @kept, !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(1) @gone, !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(4) addrspacecast (ptr addrspace(1) @kept to ptr addrspace(4)), !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @kept, i64 4), !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(4) addrspacecast (ptr addrspace(1) @gone to ptr addrspace(4)), !5, !DIExpression(), !6)
    #dbg_value(!DIArgList(ptr addrspace(1) @gone, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @kept, i64 8)), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !6)
  store i32 1, ptr addrspace(4) addrspacecast (ptr addrspace(1) @kept to ptr addrspace(4)), !dbg !6
  ret void
}

attributes #0 = { "sycl-module-id"="watch.cpp" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "watch.cpp", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "watch", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, templateParams: !{!7, !8, !9})
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "p", scope: !3)
!6 = !DILocation(line: 3, scope: !3)
!7 = !DITemplateValueParameter(name: "bare", value: ptr addrspace(1) @gone)
!8 = !DITemplateValueParameter(name: "cast", value: ptr addrspacecast (ptr addrspace(1) @gone to ptr))
!9 = !DITemplateValueParameter(name: "unused", value: ptr addrspacecast (ptr addrspace(1) @kept to ptr))
!10 = !{ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @kept, i64 12), i64 ptrtoint (ptr addrspace(1) @gone to i64), ptr addrspace(4) addrspacecast (ptr addrspace(1) @kept to ptr addrspace(4)), { ptr addrspace(1) } { ptr addrspace(1) @kept }}
