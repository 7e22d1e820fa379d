import { describe, expect, test } from "vitest";
import { callArguments } from "../../../e2e/fixtures/views.ts";
import { attachmentOf } from "../../module/metadata.ts";
import { NONE } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { UseKind } from "../../module/uses.ts";
import { parameterWith } from "../../module/view/queries.ts";
import { partFrom, read, written } from "../testing.ts";

const find = (module, name) => module.symbols[symbolNamed(module, name)];

function usesBy(module, name) {
  const { offsets, targets, kinds, places } = module.uses;
  const user = symbolNamed(module, name);
  return Array.from(targets.subarray(offsets[user], offsets[user + 1]), (target, index) => {
    const use = offsets[user] + index;
    return `${UseKind[kinds[use]]} ${module.symbols[target].name} ${places[use]}`;
  });
}

const USES = `
%pair = type { i32, ptr }
%word = type i32
@data = global %pair { i32 0, ptr @leaf }
@other = alias void (i32), ptr @leaf
declare void @leaf(i32)
declare void @take(ptr, ...)
define void @user(ptr %pair, i32 %n) personality ptr @take {
  tail call void @leaf(%word %n)
  call void @other(i32 1)
  call void (ptr, ...) @take(ptr addrspacecast (ptr addrspace(1) @far to ptr), i32 1, ptr @leaf)
  add i32 %n, %n
  store ptr getelementptr inbounds (%pair, ptr @data, i32 0, i32 1), ptr %pair
  %old = atomicrmw volatile add ptr %pair, i32 1 seq_cst
  call void %pair(i32 2)
  call void %pair(i32 3)
  invoke void @leaf(i32 4) to label %done unwind label %done
done:
  ret void
}
@far = external addrspace(1) global i8`;

describe.each([
  ["as written", USES],
  ["on one line", USES.replaceAll("\n", " ")],
  ["with a token on each line", USES.replaceAll(" ", "\n")],
  ["with comments", USES.replaceAll(", ", ", /* @leaf } */ ").replaceAll("\n", ' ; " @data {\n')],
])("a module %s", (_, text) => {
  const module = read(text);

  test("has each use with its kind and first place", () => {
    expect(usesBy(module, "user")).toEqual([
      "Header take -1",
      "Call leaf 0",
      "Argument other 1",
      "Call take 2",
      "Address far 2",
      "Argument leaf 2",
      "Address data 4",
      "Invoke leaf 8",
    ]);
    expect([...usesBy(module, "data"), ...usesBy(module, "other")]).toEqual(["Initializer leaf -1", "Target leaf -1"]);
  });

  test("knows its instructions and calls", () => {
    expect(find(module, "user")).toMatchObject({
      instructionCount: 10,
      hasIrregularCall: true,
      indirectCalls: [{ signature: find(module, "leaf").signature, place: 6, isInvoke: false }],
    });
    const [user, take, far, leaf] = ["user", "take", "far", "leaf"].map((name) => symbolNamed(module, name));
    expect(callArguments(module, user, take)).toEqual([[far, NONE, leaf]]);
  });
});

test("a fence with a scope is an instruction, not a constant expression", () => {
  const module = read('define void @f(ptr %p) { store i32 0, ptr %p fence syncscope("agent") acq_rel ret void }');
  expect(module.symbols[0].instructionCount).toBe(3);
});

test("a name is the same however it is spelt, but a quoted number is not a number", () => {
  const module = read(String.raw`@a = global [3 x ptr] [ptr @"\61", ptr @"0", ptr @0]
    @"0" = global i8 0  @"" = global i8 1  @"caf\C3\A9\\" = global i8 2`);
  expect(module.symbols.map(({ name }) => name)).toEqual(["a", "0", "", "café\\"]);
  expect([...module.uses.targets]).toEqual([0, 1, 2]);
});

test("typed pointers have the signature of opaque ones", () => {
  const module = read(`%s = type opaque
    declare { i8*, i7 } @typed(%s addrspace(4)* byval(%s), void (i32)**, ...)
    declare {ptr,i7} @plain(ptr addrspace(4), ptr addrspace(0), ...)`);
  expect(module.symbols[0].signature).toBe(module.symbols[1].signature);
  expect(module.signatures.get(module.symbols[0].signature)).toBe("{ ptr, i7 } (ptr addrspace(4), ptr, ...)");
});

test("attributes, conventions, comdats and metadata are indexed", () => {
  const module = read(`$group = comdat largest
    define weak_odr dllexport cc 76 void @k(i32, ptr "mark"="x" %p) "a"="1" #0 #9 comdat($group) !sizes !0 { ret void }
    define void @cuda() { unreachable }
    attributes #0 = { nounwind "b" "a"="2" }
    !nvvm.annotations = !{!1}
    !0 = distinct !{i32 4294967295, i1 true, !"text", !{ptr @cuda, float 1.0}, !0, !DIExpression()}
    !1 = !{ptr @cuda, !"maxntidx", i32 8, !"kernel", i32 1}`);
  expect(module.symbols[0]).toMatchObject({
    linkage: "weak_odr",
    convention: "spir_kernel",
    qualifiers: { dllStorage: "dllexport" },
    returnsAtOnce: true,
  });
  expect(module.symbols[1]).toMatchObject({ convention: "ptx_kernel", returnsAtOnce: false });
  expect(Object.fromEntries(module.symbols[0].attributes)).toEqual({ a: "2", b: "" });
  expect(module.comdats[module.symbols[0].comdat]).toEqual({ name: "group", selection: "largest" });
  expect([parameterWith(module, 0, "mark"), parameterWith(module, 0, "x")]).toEqual([1, NONE]);
  expect(attachmentOf(module, 0, "sizes")).toEqual([
    { width: 32, value: -1 },
    { width: 1, value: -1 },
    "text",
    [{ symbol: 1 }, null],
    null,
    null,
  ]);
});

test("code gives each instruction its line and where it was inlined", () => {
  const { instructions } = read(`define void @f(i32 %n) !dbg !1 {
      #dbg_value(i32 %n, !{}, !DIExpression(), !4)
    %sum = add i32 %n, 1, !dbg !4

    ret void
  }
  !0 = !DIFile(filename: "main.cpp", directory: ".")
  !1 = distinct !DISubprogram(name: "outer", file: !0)
  !2 = distinct !DISubprogram(name: "inner", file: !DIFile(filename: "inner.h", directory: "."))
  !3 = distinct !DILexicalBlock(scope: !2, file: !DIFile(filename: "inner.h", directory: "."))
  !4 = !DILocation(line: 7, column: 3, scope: !3, inlinedAt: !DILocation(line: 20, scope: !1))`).code.text(0);
  const source = [
    { file: "inner.h", scope: "inner", line: 7, column: 3 },
    { file: "main.cpp", scope: "outer", line: 20, column: 0 },
  ];
  expect(instructions).toMatchObject([
    { line: 2, source },
    { line: 4, source: [] },
  ]);
});

test("CRLF gives the same image as LF", () => {
  expect(written([partFrom(read(USES.replaceAll("\n", "\r\n")))])).toBe(written([partFrom(read(USES))]));
});

describe("a fragment", () => {
  const module = read(`define void @k(ptr %p) #3 comdat !dbg !5 !kept !0 {
      #dbg_value(ptr %p, !6, !DIExpression(), !7)
    tail call void @llvm.dbg.value(metadata ptr %p, metadata !6, metadata !DIExpression()) #1, !dbg !7
    %field = getelementptr %struct.Body, ptr %p, i64 0, i32 2, i32 1, !dbg !7
    %value = load float, ptr addrspace(1) @gain, align 4, !tbaa !1
    %root = call spir_func noundef float @root(float noundef %value, ptr @table)
    %count = call i32 (ptr, ...) @printf(ptr %p, i32 1)
    ret void
  }
  !0 = !{}
  !1 = !{!2}`);

  test("gets declarations made from the uses, and loses what needs missing metadata", () => {
    expect(written([partFrom(module, [0])]).replace(/\s+/g, " ")).toBe(
      `%struct.Body = type [1 x [1 x [1 x i8]]] $k = comdat any
      @gain = external addrspace(1) global i8 @table = external global i8
      define void @k(ptr %p) comdat !kept !0 {
        %field = getelementptr %struct.Body, ptr %p, i64 0, i32 2, i32 1
        %value = load float, ptr addrspace(1) @gain, align 4
        %root = call spir_func noundef float @root(float noundef %value, ptr @table)
        %count = call i32 (ptr, ...) @printf(ptr %p, i32 1)
        ret void
      }
      declare spir_func float @root(float, ptr) declare i32 @printf(ptr, ...) !0 = !{} `.replace(/\s+/g, " "),
    );
  });

  test("keeps its typed pointers", () => {
    const text = written([
      partFrom(read("define void @f() { call void @g(i32 addrspace(1)* @v, i8 (i8)* @h) ret void }")),
    ]);
    expect(text).toContain("declare void @g(i32 addrspace(1)*, i8 (i8)*)");
    expect(text).toContain("@v = external addrspace(1) global i32");
    expect(text).toContain("declare i8 @h(i8)");
  });
});

test("a whole module may leave an intrinsic undeclared, and so do its images", () => {
  const module = read('target triple = "spir64" define void @f() { call void @llvm.trap() ret void }');
  expect(usesBy(module, "f")).toEqual(["Call llvm.trap 0"]);
  expect(written([partFrom(module)])).not.toContain("declare");
});
