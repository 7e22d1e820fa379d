import { describe, expect, test } from "vitest";
import {
  asFolder,
  contents,
  PER_KERNEL,
  RECORDED,
  recorded,
  recordedUnder,
  refusalOf,
  textFile,
  textOf,
} from "../../e2e/fixtures/files/recorded.ts";
import { symbolNamed } from "../module/symbols.ts";
import { chainsIn } from "../split/chains.ts";
import { openFiles, splitOf } from "./open.ts";
import { inFolderOrder } from "./paths.ts";

/** What sycl-post-link made of the two modules, once llvm-link had joined them. */
const LINKED = contents(openFiles(recordedUnder("temps/app")));

function chainNames(opened, image, name) {
  const { module, images } = splitOf(opened, PER_KERNEL);
  return chainsIn(images[image], symbolNamed(module, name))[0].chain.map(({ symbol }) => module.symbols[symbol].name);
}

describe("several inputs", () => {
  test.each([
    ["kernels.o", "helper.o"],
    ["kernels.ll", "helper.ll"],
    ["kernels.ll", "helper.o"],
  ])("%s and %s link as the real tools link them", (...paths) => {
    expect(contents(openFiles(recorded(...paths)))).toEqual(LINKED);
  });

  test("two strong definitions name both files", () => {
    expect(refusalOf(() => openFiles(recorded("helper.ll", "helper.o")))).toContain(
      "grow is defined in both helper.ll and helper.o.",
    );
  });

  test("each on its own, they keep their local names apart and their calls open", () => {
    const other = textFile("other.ll", textOf("kernels.ll").replace(/@(sow|reap)/g, "@$1_too"));
    const opened = openFiles([...recorded("kernels.o"), other], { separately: true });
    const { images, module, categories } = splitOf(opened, PER_KERNEL);
    expect(contents(opened)).toEqual(["sow step steps", "reap", "sow_too step steps", "reap_too"]);
    expect(images.map(({ suffix }) => suffix)).toEqual(["_0", "_1", "_2", "_3"]);
    expect(images.map(({ category }) => categories[category].entryPoints)).toEqual(
      images.map(({ entryPoints }) => entryPoints),
    );
    expect(module.symbols.flatMap(({ name }, id) => (name === "step" ? opened.module.origins[id] : []))).toEqual([
      "kernels.o",
      "other.ll",
    ]);
    expect(chainNames(opened, 2, "steps")).toEqual(["sow_too", "step", "steps"]);
  });

  test("device libraries give only what is needed, in the driver's order whatever the user's", () => {
    const library = (name, ...lines) => textFile(`lib/libsycl-${name}.bc`, lines.join("\n"));
    const opened = openFiles([
      library("fallback-cmath", "define weak i32 @inner(i32 %x) { ret i32 %x }", "define void @spare() { ret void }"),
      library("asan", "@llvm.used = appending global [1 x ptr] [ptr @report]", "define void @report() { ret void }"),
      library(
        "cmath",
        "declare i32 @inner(i32)",
        "define i32 @grow(i32 %x) { %y = call i32 @inner(i32 %x) ret i32 %y }",
      ),
      ...recorded("kernels.ll"),
    ]);
    const origins = Object.fromEntries(opened.module.symbols.map(({ name }, id) => [name, opened.module.origins[id]]));
    expect(origins).toEqual({
      ...Object.fromEntries(["steps", "step", "sow", "reap"].map((name) => [name, "kernels.ll"])),
      grow: "lib/libsycl-cmath.bc",
      inner: "lib/libsycl-fallback-cmath.bc",
    });
    expect(opened).toMatchObject({ title: "kernels.ll", inputCount: 1, notes: [] });
  });
});

test("absent device libraries are mentioned only if the code calls them", () => {
  const notesWith = (name) =>
    openFiles([
      ...recorded("kernels.o"),
      textFile("more.ll", `define void @f() { call void @${name}() ret void }\ndeclare void @${name}()`),
    ]).notes;
  expect(notesWith("log1pf").at(-1)).toContain("no image defines log1pf");
  expect(notesWith("mine")).toEqual(["Linked 2 inputs."]);
});

test("host IR opens, and is called that", () => {
  const host = textFile("a.ll", 'target triple = "x86_64-pc-linux-gnu"\ndefine void @f() { ret void }');
  expect(openFiles([host]).notes).toEqual([expect.stringContaining("a.ll is host code")]);
});

describe("a folder", () => {
  const clutter = [textFile("Makefile", "all:\n"), textFile("empty.list", ""), ...recorded("host.o", "host.so")];

  test("from -save-temps gives the linked module and the table", () => {
    const opened = openFiles(
      asFolder([...recordedUnder("temps/"), ...recorded("kernels.o", "program.so"), ...clutter]),
    );
    expect(opened).toMatchObject({ title: "linked.bc", finished: { path: "temps/app.table" } });
    expect(opened.notes).toEqual([
      "Picked the linked module temps/linked.bc.",
      "Skipped other stages and copies of the same code: kernels.o, temps/helper.bc and temps/kernels.bc.",
    ]);
  });

  test("whose files were all selected is a folder too", () => {
    expect(openFiles([...recordedUnder("temps/"), ...clutter]).title).toBe("linked.bc");
    expect(openFiles(recordedUnder("temps/")).title).toBe("linked.bc");
  });

  test("without a linked module gives each object once", () => {
    const opened = openFiles(asFolder([...recorded("temps/kernels.bc", "kernels.o", "helper.o", "gnu.a"), ...clutter]));
    expect(contents(opened)).toEqual(LINKED);
    expect(opened.notes[0]).toBe("Picked helper.o and kernels.o.");
  });

  test("is ordered folder by folder", () => {
    expect(["b.o", "a.o", "a/z.o", "a-b/c.o"].sort(inFolderOrder)).toEqual(["a/z.o", "a-b/c.o", "a.o", "b.o"]);
  });

  test("is compared with the program that was made from it", () => {
    const objects = asFolder(recorded("kernels.o", "helper.o"));
    for (const program of [recorded("program.so"), asFolder(recorded("program.so"))]) {
      const opened = openFiles([...objects, ...program]);
      expect(opened).toMatchObject({ taken: ["kernels.o", "helper.o"], finished: { path: "program.so" } });
    }
  });

  test("says which files it could not read", () => {
    const cut = { path: "cut.o", bytes: RECORDED["helper.o"].subarray(0, 500) };
    expect(openFiles(asFolder([cut, ...recorded("kernels.ll")])).notes[0]).toMatch(
      /^Skipped as unreadable: cut.o\. .*cut short/,
    );
  });

  test("without device code is refused", () => {
    expect(refusalOf(() => openFiles(asFolder(clutter)))).toMatch(/^There is no device code in/);
  });
});

describe("a table", () => {
  const files = recordedUnder("temps/app_");
  const opening = (text) => openFiles([textFile("temps/t", text), ...files]);

  test("opens as a split, with copies, chains, keys and properties", () => {
    const opened = openFiles(recordedUnder("temps/app"));
    const { images, module, categories } = splitOf(opened, PER_KERNEL);
    expect(opened.kind).toBe("finished");
    expect(images.map(({ definitions }) => definitions.includes(symbolNamed(module, "grow")))).toEqual([true, true]);
    expect(chainNames(opened, 1, "grow")).toEqual(["reap", "grow"]);
    expect(categories[1].key).toContainEqual({ id: "work-group-size", values: ["8", "4", "1"] });
    expect(images[0].properties().map(({ name }) => name)).toContain("SYCL/device requirements");
    expect(images[1].write().bytes).toEqual(RECORDED["temps/app_1.bc"]);
  });

  test.each([
    ["[Code]\n", "N.bc"],
    ["[Code|Properties]\n", "N.bc|N.prop"],
    ["[Code|Symbols]\n", "N.bc|N.sym"],
    ["[Symbols|Manifest|Code|Properties]\n", "N.sym||N.bc|"],
    ["", "N.bc|N.prop|N.sym"],
  ])("may be titled %j", (title, row) => {
    const rows = [0, 1].map((image) => row.replaceAll("N", `C:\\elsewhere\\app_${image}`));
    const used = files.filter(({ path }) => row.includes(path.slice(-2)));
    const { finished } = openFiles([textFile("temps/t", title + rows.join(" \n \n")), ...used]);
    expect(finished.images.map(({ entryPoints }) => entryPoints.map((id) => finished.module.symbols[id].name))).toEqual(
      [["sow"], ["reap"]],
    );
  });

  test("takes a file as written before one beside it", () => {
    const written = { path: "other/app_0.bc", bytes: RECORDED["temps/app_1.bc"] };
    const { finished } = openFiles([
      textFile("temps/t", "[Code]\n./other/app_0.bc\n"),
      written,
      ...recorded("temps/app_0.bc"),
    ]);
    expect(finished.files[0].code.name).toBe("other/app_0.bc");
  });

  test("finds entry points whose names are not all UTF-8", () => {
    const code = textFile("a.ll", 'define void @"\\FF\\FEa"() { ret void }\ndefine void @"café"() { ret void }');
    const symbols = { path: "a.sym", bytes: Uint8Array.of(0xff, 0xfe, ...textFile("", "a\ncafé\n").bytes) };
    const { finished } = openFiles([textFile("t", "[Code|Symbols]\na.ll|a.sym\n"), code, symbols]);
    expect(finished.images[0].entryPoints).toEqual([0, 1]);
  });

  test("keeps ESIMD halves in one category", () => {
    const { images } = openFiles(recordedUnder("esimd/")).finished;
    expect(images.map(({ suffix }) => suffix)).toEqual(["_esimd_0", "_1", "_esimd_2", "_2"]);
  });

  test("names what is wrong with it", () => {
    expect(refusalOf(() => opening("[Code]\napp_0.bc\ngone.bc\n"))).toContain("temps/t, row 2: gone.bc is missing.");
    expect(refusalOf(() => opening("[Symbols]\napp_0.sym\n"))).toContain("has no Code column");
    expect(refusalOf(() => openFiles([textFile("t", "[Code]\na.ll\n"), textFile("a.ll", "")]))).toContain(
      "a.ll is empty",
    );
  });
});

describe("SPIR-V", () => {
  test.each([["program.so"], ["compressed-program.so"], ["image-0.spv", "image-1.spv"]])(
    "%s holds the images of the table",
    (...paths) => {
      const opened = openFiles(recorded(...paths));
      expect(contents(opened)).toEqual(LINKED);
      expect(chainNames(opened, 0, "steps")).toEqual(["sow", "step", "steps"]);
      expect(opened.notes).toEqual([expect.stringContaining("cannot be split again")]);
      expect(opened.finished.images[1].write().bytes).toEqual(RECORDED["image-1.spv"]);
    },
  );

  test("in a folder counts once", () => {
    const opened = openFiles(asFolder(recorded("image-0.spv", "image-1.spv", "program.so", "host.so")));
    expect(opened.title).toBe("program.so");
    expect(contents(opened)).toEqual(LINKED);
  });
});
