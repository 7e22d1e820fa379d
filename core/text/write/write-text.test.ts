import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { symbolNamed } from "../../module/symbols.ts";
import { partFrom, read, written } from "../testing.ts";

const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
const edited = (text, edits) => lines(written([partFrom(read(text), undefined, edits)]));
const only = (module, ...names) =>
  partFrom(
    module,
    names.map((name) => symbolNamed(module, name)),
  );

test("an image has only what it reaches, and numbers its unnamed symbols afresh", () => {
  const module = read(`%x = type { %inner }  %inner = type { i8 }  %unused = type { i8 }
    $k = comdat any  $other = comdat any
    @0 = global i8 0, comdat($other)
    @3 = global %x zeroinitializer
    define void @k(i32 %unused) #1 comdat !a !1 { future_flag: store i32 %unused, ptr @3, novel 4 ret void }
    uselistorder ptr @3, { 1, 0 }
    attributes #0 = { cold }  attributes #1 = { hot }
    !0 = !{}  !1 = !{!2}  !2 = !{ptr @0, ptr @3}`);
  expect(lines(written([only(module, "k")]))).toEqual([
    "%x = type { %inner }",
    "%inner = type { i8 }",
    "$k = comdat any",
    "@0 = global %x zeroinitializer",
    "define void @k(i32 %unused) #1 comdat !a !1 { future_flag: store i32 %unused, ptr @0, novel 4 ret void }",
    "attributes #1 = { hot }",
    "!1 = !{!2}",
    "!2 = !{null, ptr @0}",
  ]);
});

describe("edits", () => {
  const FUNCTION = `$f = comdat any
    define weak_odr protected void @f() unnamed_addr section "s" comdat align 2 prefix i8 1 !a !{} { ret void }`;

  test.each([
    [{ declare: true }, ['declare protected void @f() unnamed_addr section "s" align 2']],
    [
      { declare: true, linkage: "internal", attachments: { b: [] } },
      ['declare !b !{} dso_local void @f() unnamed_addr section "s" align 2'],
    ],
    [
      {
        linkage: "internal",
        comdat: "drop",
        attributes: { one: "", two: 'a"' },
        attachments: { a: [{ width: 8, value: -1 }, "s", { symbol: 0 }] },
      },
      [
        'define internal void @f() unnamed_addr "one" "two"="a\\22" section "s" align 2 prefix i8 1 !a !{i8 -1, !"s", ptr @f} { ret void }',
      ],
    ],
    [
      { name: "f g", comdat: "nodeduplicate", visibility: "hidden" },
      [
        "$f = comdat nodeduplicate",
        'define weak_odr hidden void @"f g"() unnamed_addr section "s" comdat($f) align 2 prefix i8 1 !a !{} { ret void }',
      ],
    ],
  ])("%j changes a function", (edit, expected) => expect(edited(FUNCTION, { f: edit })).toEqual(expected));

  test.each([
    [{ declare: true }, '@v = external dso_local addrspace(3) constant [2 x i8], align 1 "k"'],
    [{ elements: [1], addressSpace: 1 }, '@v = private addrspace(1) constant [1 x i8] [i8 6], align 1, !a !{} "k"'],
    [
      { elements: [], attachments: { b: [] } },
      '@v = private addrspace(3) constant [0 x i8] zeroinitializer, align 1, !a !{}, !b !{} "k"',
    ],
  ])("%j changes a variable", (edit, expected) => {
    expect(
      edited('@v = private addrspace(3) constant [2 x i8] [i8 5, i8 6], align 1, !a !{} "k"', { v: edit }),
    ).toEqual([expected]);
  });

  test("a declared alias goes last among the functions or the variables", () => {
    const text = `@a = internal alias i8 (i8, ...), ptr @f
      @b = alias i8, getelementptr inbounds (i8, ptr addrspace(1) @v, i64 1)
      @v = addrspace(1) global i16 0
      declare void @f()`;
    expect(edited(text, { a: { declare: true }, b: { declare: true } })).toEqual([
      "@v = addrspace(1) global i16 0",
      "@b = external addrspace(1) global i8",
      "declare void @f()",
      "declare i8 @a(i8, ...)",
    ]);
  });

  test("named metadata is replaced, deleted and added", () => {
    const module = read("!kept = !{!0, !7}  !gone = !{!0}  !0 = !{}  !7 = !{float 1.0}");
    const namedMetadata = new Map([
      ["kept", module.namedMetadata.kept.slice(1)],
      ["gone", null],
      ["new one", [["s"]]],
    ]);
    expect(lines(written([{ ...partFrom(module), namedMetadata }]))).toEqual([
      "!kept = !{!7}",
      "!new\\20one = !{!8}",
      "!7 = !{float 1.0}",
      '!8 = !{!"s"}',
    ]);
  });
});

describe("debug info", () => {
  const module = read(readFileSync(new URL("../../../e2e/cases/post-link-debug-info.ll", import.meta.url), "utf8"));
  const files = (text) => text.match(/\w+(?=\.cpp", dir)/g).sort();

  test("keeps the units that the image uses or that hold a constant", () => {
    expect(files(written([only(module, "accumulate")], true))).toEqual(["limits", "sums"]);
    expect(files(written([only(module, "reset")], true))).toEqual(["limits", "reset"]);
    expect(files(written([only(module, "reset")], false))).toEqual(["limits", "reset", "sums"]);
  });

  test("is there twice for a function in two parts", () => {
    const half = partFrom(module, [symbolNamed(module, "reset")], { reset: { name: "reset.esimd" } });
    const text = written([half, only(module, "reset")], true);
    expect(text.match(/DISubprogram/g)).toHaveLength(2);
    expect(files(text)).toEqual(["limits", "reset"]);
  });

  test("has poison for a symbol that is left out", () => {
    const text = `@gone = global i8 0
      define void @f() { #dbg_value(!DIArgList(ptr @gone, i8 1), !{}, !DIExpression(), !{}) ret void }`;
    expect(written([only(read(text), "f")])).toContain("!DIArgList(ptr poison, i8 1)");
  });
});

test("parts merge their symbols, lists, types, groups and metadata", () => {
  const shared = "!llvm.module.flags = !{!5}  !names = !{!6}  !6 = !{}";
  const first = read(`%a = type { i8 }  %b = type { i16 }
    @list = appending global [1 x ptr] [ptr @f]
    declare void @f(%a, %b) #4  attributes #4 = { cold }
    declare void @g() #4
    ${shared}  !5 = !{i32 2, !"key", i32 1}`);
  const second = read(`target triple = "spir64"  %a = type { i32 }  %c = type { i8 }
    @list = appending global [1 x ptr] [ptr @g]
    define void @g() #2 { alloca %a alloca %c ret void }  attributes #2 = { cold nocallback }
    ${shared}  !5 = !{i32 2, !"key", i32 2}`);
  expect(lines(written([partFrom(first), partFrom(second)]))).toEqual([
    'target triple = "spir64"',
    "%a = type { i8 }",
    "%b = type { i16 }",
    "%a.0 = type { i32 }",
    "@list = appending global [2 x ptr] [ptr @f, ptr @g]",
    "declare void @f(%a, %b) #0",
    "define void @g() #0 { alloca %a.0 alloca %a ret void }",
    "attributes #0 = { cold }",
    "!llvm.module.flags = !{!0}",
    "!names = !{!1, !1}",
    '!0 = !{i32 2, !"key", i32 1}',
    "!1 = !{}",
  ]);
});

test("a part that declares a symbol with another typed pointer gets a cast", () => {
  const user = read("declare void @f(i8*)  define void @g() { call void @f(i8* null) ret void }");
  const text = written([partFrom(user), partFrom(read("define void @f(i32* %p) { ret void }"))]);
  expect(text).toContain("call void bitcast (void (i32*)* @f to void (i8*)*)(i8* null)");
});
