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
import { openFiles } from "../open.ts";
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

  test("a program, by its kernels", () => {
    const opened = openFiles([...SOURCES, ...recorded("compressed-program.so")]);
    expect(checkImages(opened, PER_KERNEL)).toEqual({
      differences: [],
      notes: [expect.stringContaining("only which kernels")],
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
    ["esimd/", "esimd.bc", defaultSettings(), "ESIMD and invoke_simd"],
    ["esimd-joined/", "esimd.bc", joined, "ESIMD and invoke_simd"],
  ])("%s, where lowering has run", (folder, input, settings, lowered) => {
    const check = checkImages(openFiles([...recorded(input), ...recordedUnder(folder)]), settings);
    expect(check).toEqual({ differences: [], notes: [expect.stringContaining(`has lowered ${lowered}.`)] });
  });
});

describe("differs", () => {
  test("in another mode, and says which fits", () => {
    const { differences, notes } = checkImages(openFiles([...SOURCES, ...recordedUnder("temps/app")]), {
      ...PER_KERNEL,
      mode: "none",
    });
    expect(differences[0].message).toBe("The number of images is 2 in temps/app.table, and 1 in Splitscope's split.");
    expect(notes[0]).toContain('in the mode "auto"');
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
