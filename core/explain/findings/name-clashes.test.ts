import { describe, expect, test } from "vitest";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { indexOf } from "../../module/indexing.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings } from "../../split/tools.ts";
import { plainText } from "../words/sentence.ts";
import { findingsOf } from "./findings.ts";

const store = (value) => `store i32 ${value}, ptr %p`;
const fill = (body, attributes = "") =>
  `define weak_odr spir_kernel void @Fill(ptr %p) "sycl-module-id"="SOURCE" ${attributes} {\n${body}\nret void\n}\n`;
const helper = (linkage, body, parameters = "", attributes = "") =>
  `define ${linkage} void @helper(ptr %p${parameters}) ${attributes} {\n${body}\nret void\n}\n`;
const CALL = "call void @helper(ptr %p)";
const DECLARED = "declare void @helper(ptr)\n";

const open = (texts, choices) =>
  openFiles(
    ["left", "right", "third"]
      .slice(0, texts.length)
      .map((name, index) => textFile(`${name}.ll`, texts[index].replaceAll("SOURCE", `${name}.cpp`))),
    choices,
  );
const messagesOf = (split) =>
  findingsOf(split).flatMap((it) => (it.kind === "kernel-name-clash" ? plainText(it.explain().message) : []));

describe.each([
  ["linked", {}],
  ["split on their own", { separately: true }],
])("of two sources that are %s", (_, choices) => {
  const clashes = (...texts) => messagesOf(splitOf(open(texts, choices), defaultSettings()));

  test.each([
    ["a constant", fill(store(11)), fill(store(22))],
    ["a static callee", fill(CALL) + helper("internal", store(11)), fill(CALL) + helper("internal", store(22))],
    ["a call that is never inlined", fill(CALL) + helper("internal", store(11), "", "noinline"), fill(store(22))],
    ["a required size", fill(store(1), "!reqd_work_group_size !{i32 8}"), fill(store(1))],
  ])("kernels that differ in %s clash", (_, left, right) => {
    expect(clashes(left, right)).toEqual([
      expect.stringContaining("Fill names different kernels in left.cpp and right.cpp."),
    ]);
  });

  test.each([
    ["are equal", fill(store(11)), fill(store(11))],
    ["call a function that only one source defines", fill(CALL) + helper("", store(11)), fill(CALL) + DECLARED],
    ["have such a function inlined in one", fill(store(11)) + helper("", store(11)), fill(CALL) + DECLARED],
    ["have a static function inlined in one", fill(store(11)), fill(CALL) + helper("internal", store(11))],
    [
      "call a static function that lost a constant parameter in one",
      fill(CALL) + helper("internal", store(11), "", "noinline"),
      fill("call void @helper(ptr %p, i32 11)") + helper("internal", store("%x"), ", i32 %x", "noinline"),
    ],
    [
      "were optimized at other levels",
      fill(store(11), '"sycl-optlevel"="2"'),
      fill(`${store(0)}\n${store(11)}`, '"sycl-optlevel"="0"'),
    ],
    [
      "have other names, and call local functions of one name",
      fill(CALL) + helper("internal", store(11)),
      fill(CALL).replace("Fill", "Other") + helper("internal", store(22)),
    ],
  ])("kernels that %s do not clash", (_, left, right) => expect(clashes(left, right)).toEqual([]));
});

test("only the sources that differ from the kept kernel are named, also by a saved index", () => {
  const { module } = open([11, 11, 22].map((value) => fill(store(value))));
  for (const known of [module, structuredClone(indexOf(module))])
    expect(messagesOf(splitModule(known, defaultSettings()))).toEqual([
      expect.stringContaining("in left.cpp and third.cpp. The link keeps only that of left.cpp"),
    ]);
});
