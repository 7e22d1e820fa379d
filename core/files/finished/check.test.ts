import { describe, expect, test } from "vitest";
import {
  PER_KERNEL,
  RECORDED,
  recorded,
  recordedUnder,
  textFile,
  textOf,
} from "../../../e2e/fixtures/files/recorded.ts";
import { defaultSettings } from "../../split/tools.ts";
import { openFiles, splitOf } from "../open.ts";
import { outputFiles } from "../outputs.ts";
import { checkImages } from "./check.ts";

const SOURCES = recorded("kernels.ll", "helper.ll");

/** Checks the real table against its sources, after replacing some of the files. */
function messages(...replacements) {
  const files = [...SOURCES, ...recordedUnder("temps/app")].map(
    (file) => replacements.find(({ path }) => path === file.path) ?? file,
  );
  return checkImages(openFiles(files), PER_KERNEL).differences.map(({ message }) => message);
}

const edited = (path, from, to) => textFile(path, textOf(path).replace(from, to));

describe("equal", () => {
  test("a real table", () => expect(messages()).toEqual([]));

  test("says only of the files that the table has that they were compared", () => {
    const table = textFile("temps/t", "[Code|Symbols]\napp_0.bc|app_0.sym\napp_1.bc|app_1.sym\n");
    const files = recordedUnder("temps/app_").filter(({ path }) => !path.endsWith(".prop"));
    expect(checkImages(openFiles([...SOURCES, table, ...files]), PER_KERNEL).scope[0]).toMatch(
      /order.*symbol files\.$/,
    );
  });

  test("a program, by its kernels", () => {
    const opened = openFiles([...SOURCES, ...recorded("compressed-program.so")]);
    expect(checkImages(opened, PER_KERNEL)).toEqual({
      differences: [],
      scope: [
        "Compared: the number of the images; the kernels in each.",
        "Not compared: all else in SPIR-V and machine code.",
      ],
      advice: [],
    });
    expect(checkImages(opened, { ...PER_KERNEL, mode: "none" }).differences).toHaveLength(4);
  });

  const joined = {
    ...defaultSettings(),
    mode: "none",
    switches: defaultSettings().switches.filter((name) => name !== "splitEsimd"),
  };
  test.each([
    ["spec-constant/", "spec-constant.bc", defaultSettings(), "specialization constants"],
    ["esimd/", "esimd.bc", defaultSettings(), "ESIMD"],
    ["esimd-joined/", "esimd.bc", joined, "ESIMD"],
  ])("%s, where lowering has run", (folder, input, settings, lowered) => {
    const check = checkImages(openFiles([...recorded(input), ...recordedUnder(folder)]), settings);
    expect(check.differences).toEqual([]);
    expect(check.scope[1]).toContain(`the bodies in images where the real tool has lowered ${lowered}`);
  });
});

describe("differs", () => {
  test("in another mode, and says which fits", () => {
    const { differences, advice } = checkImages(openFiles([...SOURCES, ...recordedUnder("temps/app")]), {
      ...PER_KERNEL,
      mode: "none",
    });
    expect(differences[0].message).toBe("The number of images is 2 in temps/app.table, and 1 in Splitscope's split.");
    expect(advice).toEqual([expect.stringMatching(/^No difference is left with .*Per kernel \(--mode kernel\)\.$/)]);
  });

  test("in the order of rows", () => {
    expect(messages(edited("temps/app.table", /\n(.*)\n(.*)/, "\n$2\n$1"))).toEqual([
      expect.stringContaining("row 1 of temps/app.table is row 2"),
    ]);
  });

  test("in a symbol file", () => {
    expect(messages(textFile("temps/app_1.sym", "weed\n"))).toEqual([
      "app_1.bc: only the real symbol file lists weed.",
      "app_1.bc: the real symbol file lacks reap.",
    ]);
  });

  test("in a property", () => {
    expect(messages(edited("temps/app_0.prop", "Mask=1|0", "Mask=1|4"))).toEqual([
      "app_0.bc: the property [SYCL/devicelib req mask] DeviceLibReqMask is 4 in the real file, and 0 in Splitscope's.",
    ]);
  });

  test("in an image's file", () => {
    expect(messages({ path: "temps/app_0.bc", bytes: RECORDED["temps/app_1.bc"] })).not.toEqual([]);
  });

  test("in a definition", () => {
    expect(messages(textFile("helper.ll", "declare void @nothing()"))[0]).toMatch(
      /^app_0.bc: only the real image defines grow and step\.\d+\.$/,
    );
  });

  test("in a body", () => {
    expect(messages(edited("kernels.ll", "ret i32 %step", "%more = add i32 %step, 1\nret i32 %more"))).toEqual([
      "app_0.bc: the code differs in step.",
    ]);
  });

  test("in linkage", () => {
    expect(messages(edited("kernels.ll", "spir_kernel void @reap", "weak_odr $&"))).toEqual([
      "app_1.bc: the linkage differs for reap.",
    ]);
  });
});

describe("advice", () => {
  const kernel = (name, body = "") =>
    `define spir_kernel void @${name}() "sycl-module-id"="${name}.cpp" { ${body} ret void }`;
  const input = (...lines) => textFile("in.ll", ['target triple = "spir64-unknown-unknown"', ...lines].join("\n"));

  /** Checks `ours` with the default settings, against a table that was split from `theirs`. */
  function check(ours, theirs, settings) {
    const table = outputFiles(splitOf(openFiles([theirs]), settings), { table: "app.table" }).map((file) => ({
      path: file.path,
      bytes: new Uint8Array(Buffer.concat([...file.chunks()])),
    }));
    return checkImages(openFiles([ours, ...table]), defaultSettings());
  }

  // Each mode groups these kernels alike, but only Per kernel orders them by their names.
  const crossed = (body) => input(kernel("a").replace("a.cpp", "z.cpp"), kernel("b", body));

  test("names no mode that has the images in another order", () => {
    expect(check(crossed(), crossed(), PER_KERNEL).advice).toEqual([
      "No difference is left with Per kernel (--mode kernel).",
    ]);
  });

  test("does not promise more than a mode gives", () => {
    expect(check(crossed(), crossed("%x = add i32 1, 2"), PER_KERNEL).advice).toEqual([
      "The kernels are grouped as in the real images with Per kernel (--mode kernel), but other differences remain.",
    ]);
  });

  test("is not given where nothing fits, and names are readable", () => {
    const { differences, advice } = check(input(kernel("_ZTS4Blur")), input(kernel("_ZTS7Sharpen")), defaultSettings());
    expect(advice).toEqual([]);
    expect(differences).toMatchObject([
      {
        message: "app_0.ll holds just Sharpen, and has no counterpart in Splitscope's split.",
        symbols: ["_ZTS7Sharpen"],
      },
      { message: "Splitscope's image 0 holds just Blur, and has no real counterpart." },
    ]);
  });

  test("asks for the device libraries only for their functions", () => {
    const caller = kernel("k", "call void @hypot()");
    const adviceFor = (source) =>
      check(
        input(caller, "declare void @hypot()"),
        input(caller, `define weak void @hypot() "sycl-module-id"="${source}" { ret void }`),
        defaultSettings(),
      ).advice;
    expect(adviceFor("/llvm/libdevice/cmath.cpp")).toEqual([
      expect.stringContaining("hypot from the device libraries"),
    ]);
    expect(adviceFor("mine.cpp")).toEqual([]);
  });
});
