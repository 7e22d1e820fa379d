import { describe, expect, test } from "vitest";
import { planLink } from "../../link/link-plan.ts";
import { symbolCode } from "../../module/code.ts";
import { attachmentOf } from "../../module/metadata.ts";
import { UNCHANGED } from "../../module/plan.ts";
import {
  fixtureBytes,
  FIXTURES,
  idOf,
  imageOf,
  linesOf,
  partOf,
  readFixture,
  wholePart,
} from "../../../e2e/fixtures/bitcode.ts";

const records = readFixture("records");

const edited = (module, edits) =>
  partOf(module, new Map(Object.entries(edits).map(([name, edit]) => [idOf(module, name), edit])));

/** Nodes that lost an operand are `distinct` in LLVM's own result, which means nothing for them. */
const recorded = (name) =>
  linesOf(fixtureBytes(`recorded/${name}.ll`)).map((line) => line.replace(/distinct (?=!DITemplate|!{null)/, ""));

test.each(FIXTURES)("all of %s is written as it was", (name) => {
  const module = readFixture(name);
  expect(linesOf(imageOf([wholePart(module)]))).toEqual(linesOf(module));
});

test("every field of every debug node follows when other metadata takes the first ids", () => {
  const nodes = readFixture("../print/fixtures/recorded/debug-nodes-22");
  const namedMetadata = new Map([
    ["named", null],
    ["empty", null],
  ]);
  const image = imageOf([{ ...edited(records, { variadic: UNCHANGED }), namedMetadata }, wholePart(nodes)]);
  const expected = linesOf(nodes).filter((line) => line.startsWith("!"));
  expect(expected.length).toBeGreaterThan(100);
  expect(linesOf(image)).toEqual(expect.arrayContaining(expected));
});

describe("a symbol alone", () => {
  const alone = (id) => imageOf([partOf(records, new Map([[id, UNCHANGED]]))]);
  const named = records.symbols.flatMap(({ name }, id) => (name === "" || name === "labels" ? [] : [[name, id]]));

  test.each(named)("%s reads the same with every id changed", (name, id) => {
    const image = alone(id);
    expect(symbolCode(image, idOf(image, name)).text).toBe(symbolCode(records, id).text);
  });

  test("brings only what it reaches", () => {
    const marks = ["OnlyByValue", "OnlyElement", "workgroup", "shadow-stack", "mustprogress", "deopt", "records.cpp"];
    const held = (name) => {
      const { bitcode } = alone(idOf(records, name)).code;
      const all = String.fromCharCode(...bitcode.records.words) + String.fromCharCode(...bitcode.records.bytes);
      return marks.filter((mark) => all.includes(mark));
    };
    expect(held("memory")).toEqual(["OnlyByValue", "OnlyElement", "workgroup", "shadow-stack", "records.cpp"]);
    expect(held("calls")).toEqual(["deopt", "records.cpp"]);
  });

  test("leaves null in metadata that names the others", () => {
    expect(linesOf(alone(idOf(records, "wide")))).toEqual(
      expect.arrayContaining(["!0 = !{null, i32 31}", "!1 = !{null, null}", '!2 = !{!"plain", float 2.000000e+00}']),
    );
  });

  test("loses prefix data that names another, if it is a declaration", () => {
    const part = { ...wholePart(records), symbols: Uint32Array.of(idOf(records, "prefixed")), edits: [UNCHANGED] };
    expect(linesOf(imageOf([part]))).toContain("declare void @prefixed()");
  });

  test("is no image if the plan lacks what it uses", () => {
    const part = { ...wholePart(records), symbols: Uint32Array.of(idOf(records, "table")), edits: [UNCHANGED] };
    expect(() => imageOf([part])).toThrow("The plan lacks helper");
  });
});

test.each([
  ["helper", { declare: true }, "declare protected spir_func range(i32 0, 10) i32 @helper(i32)"],
  ["helper", { linkage: "internal", declare: true }, "declare dso_local spir_func range(i32 0, 10) i32 @helper(i32)"],
  [
    "helper",
    { linkage: "internal", comdat: "drop" },
    "define internal spir_func range(i32 0, 10) i32 @helper(i32 %x) !note !4 {",
  ],
  ["helper", { comdat: "nodeduplicate" }, "$helper = comdat nodeduplicate"],
  [
    "helper",
    { name: "hé.esimd" },
    'define linkonce_odr protected spir_func range(i32 0, 10) i32 @"h\\C3\\A9.esimd"(i32 %x) comdat($helper) !note !4 {',
  ],
  ["member", { declare: true }, "declare dso_local void @member()"],
  ["resolver", { linkage: "external" }, "define dso_local ptr @resolver() {"],
  ["resolver", { linkage: "external", visibility: "hidden" }, "define hidden ptr @resolver() {"],
  ["variadic", { declare: true }, "declare void @variadic(i32, ...)"],
  ["wide", { declare: true }, "@wide = external dso_local global i200"],
  ["counter", { declare: true }, "@counter = external addrspace(1) global i64 #0"],
  ["other_name", { declare: true }, "declare i32 @other_name(i32)"],
  ["local_name", { declare: true }, "@local_name = external thread_local(initialexec) global %Packed"],
  ["chosen", { declare: true }, "declare void @chosen()"],
  [
    "arithmetic",
    { attributes: { module: "new", added: "" } },
    'attributes #0 = { nounwind alignstack=16 "added" "module"="new" }',
  ],
  [
    "text",
    { addressSpace: 1 },
    '@text = private unnamed_addr addrspace(1) constant [3 x i8] c"hi\\00", partition "extra"',
  ],
  ["takes", { attributes: { added: "1" } }, 'attributes #0 = { "added"="1" }'],
  [
    "llvm.compiler.used",
    { elements: [0, 2] },
    '@llvm.compiler.used = appending global [2 x ptr] [ptr @wide, ptr @longs], section "llvm.metadata"',
  ],
  [
    "llvm.compiler.used",
    { elements: [] },
    '@llvm.compiler.used = appending global [0 x ptr] zeroinitializer, section "llvm.metadata"',
  ],
])("%s with %j", (name, edit, line) => {
  const anyNode = (text) => text.replace(/!\d+/, "!");
  expect(linesOf(imageOf([edited(records, { [name]: edit })])).map(anyNode)).toContain(anyNode(line));
});

test("attachments are added to and replace those of any symbol", () => {
  const items = ["text", { width: 64, value: -(2 ** 40) }, null, [{ width: 1, value: -1 }]];
  const attachments = { sizes: items, fresh: [] };
  const edits = {
    helper: { attachments },
    memory: { attachments },
    variadic: { attachments },
    counter: { attachments },
  };
  const image = imageOf([edited(records, { ...edits, calls: { attachments, declare: true } })]);
  for (const name of ["helper", "memory", "variadic", "counter", "calls"]) {
    expect(attachmentOf(image, idOf(image, name), "sizes")).toEqual(items);
    expect(attachmentOf(image, idOf(image, name), "fresh")).toEqual([]);
    expect(attachmentOf(image, idOf(image, name), "note")).toEqual(attachmentOf(records, idOf(records, name), "note"));
  }
  expect(symbolCode(image, idOf(image, "memory")).text.match(/!sizes/g)).toHaveLength(1);
});

test("named metadata is replaced, deleted and added, and a node that was read loses nothing", () => {
  const namedMetadata = new Map([
    ["added", [[{ symbol: idOf(records, "wide") }, { symbol: idOf(records, "helper") }]]],
    ["named", records.namedMetadata.named.slice(2)],
    ["empty", null],
  ]);
  const lines = linesOf(imageOf([{ ...edited(records, { wide: UNCHANGED }), namedMetadata }]));
  expect(lines.filter((line) => line.startsWith("!"))).toEqual([
    "!named = !{!0}",
    "!added = !{!1}",
    '!0 = !{!"plain", float 2.000000e+00}',
    "!1 = !{ptr @wide, null}",
  ]);
});

describe("debug info", () => {
  const debug = readFixture("debug");
  const entryPoint = { attributes: { "sycl-entry-point": "" } };
  const namedMetadata = new Map([["sycl-esimd-split-status", [[{ width: 8, value: 0 }]]]]);
  const kernels = {
    first: { first: entryPoint, shared: UNCHANGED, first_variable: UNCHANGED },
    second: { second: entryPoint, shared: UNCHANGED, second_variable: UNCHANGED },
    third: { third: entryPoint },
  };

  test("is pruned as sycl-post-link prunes it, whatever was written before", () => {
    for (const kernel of ["first", "second", "first", "third", "second", "second"]) {
      const part = { ...edited(debug, kernels[kernel]), namedMetadata };
      expect(linesOf(imageOf([part], true))).toEqual(recorded(`debug-${kernel}`));
      expect(imageOf([part]).namedMetadata["llvm.dbg.cu"]).toHaveLength(3);
    }
  });

  test("is copied for a function that is in two parts", () => {
    const halves = [
      edited(debug, { ...kernels.first, shared: { name: "shared.esimd" } }),
      edited(debug, kernels.second),
    ];
    const image = imageOf(halves, true);
    const lines = linesOf(image);
    expect(symbolCode(image, idOf(image, "first")).text).toContain("call void @shared.esimd()");
    expect(symbolCode(image, idOf(image, "second")).text).toContain("call void @shared()");
    expect(lines.filter((line) => line.includes('distinct !DISubprogram(name: "shared"'))).toHaveLength(2);
    expect(lines.filter((line) => line.includes("DICompileUnit"))).toHaveLength(
      image.namedMetadata["llvm.dbg.cu"].length,
    );
    expect(image.namedMetadata["llvm.module.flags"]).toHaveLength(1);
  });

  test("has poison for a lost symbol in an intrinsic with typed pointers", () => {
    const image = imageOf([edited(readFixture("typed-main"), { main: UNCHANGED })]);
    expect(symbolCode(image, idOf(image, "main")).text).toContain("@llvm.dbg.value(metadata void ()* poison,");
  });
});

describe("linking", () => {
  const link = (...names) => imageOf(planLink(names.map((name) => ({ module: readFixture(name) }))).parts);

  test("gives what llvm-link gives", () => {
    const anyOrder = (line) => line.replace("!library !10 !main !10", "!main !10 !library !10");
    expect(linesOf(link("link-main", "link-library")).map(anyOrder)).toEqual(recorded("linked"));
  });

  test("gives what llvm-link gives for typed pointers, but for the suffix of a clashing name", () => {
    const anySuffix = (line) => line.replace(/Box\.\d+/, "Box.N");
    expect(linesOf(link("typed-main", "typed-library")).map(anySuffix)).toEqual(
      recorded("typed-linked").map(anySuffix),
    );
  });

  test("refuses typed with opaque pointers, naming both files", () => {
    expect(() => link("typed-library", "link-main")).toThrow(
      /typed-library\.bc.*LLVM14.*typed pointers and link-main\.bc/,
    );
  });

  test("casts a name that has two types where pointers are typed", () => {
    const library = readFixture("typed-library");
    const user = edited(library, { visit: UNCHANGED, list: { name: "box", declare: true } });
    expect(linesOf(imageOf([wholePart(readFixture("typed-main")), user]))).toContain(
      "  store %struct.List* bitcast (%struct.Box* @box to %struct.List*), %struct.List** %owner, align 8",
    );
  });
});
