import { describe, expect, test } from "vitest";
import { linkedModule, objectModule } from "../../../e2e/fixtures/files/linked-module.ts";
import { PER_KERNEL, RECORDED, recorded, refusalOf, textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { defaultSettings, TOOLS } from "../../split/tools.ts";
import { openEach, openFiles, splitOf } from "../open.ts";
import { outputFiles } from "../outputs.ts";

const at = (seconds, file) => ({ ...file, isFromFolder: true, modified: seconds * 1000 });
const text = (path, content, seconds = 0) => at(seconds, textFile(path, content));
const copy = (path, name, seconds = 0) => at(seconds, { path, bytes: RECORDED[name] });
const object = (path, kernels, seconds = 0, level = 2) =>
  text(path, objectModule(`${/(\w+)[.\w]*$/.exec(path)[1]}.cpp`, kernels, level), seconds);
const loose = (path, ...kernels) =>
  text(
    path,
    linkedModule(...kernels)
      .replace("!0, !0", "!0")
      .replaceAll("kernels.cpp", path),
  );
const linked = (seconds, path, ...kernels) => text(path, linkedModule(...kernels), seconds);

const kernelsOf = ({ module }) =>
  module.symbols.flatMap(({ name, convention }) => (convention === "spir_kernel" ? name : []));
/** The files that are taken for each program. */
const takenFor = (files) =>
  Object.fromEntries(Array.from(openEach(files, {}), ({ program, taken }) => [program, taken]));

describe("configurations", () => {
  const files = [object("Debug/a.o", ["old", "gone"], 0, 0), object("Release/a.o", ["old"], 60)];

  test("the newest is taken, and named by its path", () => {
    const opened = openFiles(files);
    expect(opened).toMatchObject({ programs: ["Release", "Debug"], program: "Release", taken: ["Release/a.o"] });
    expect(opened.notes).toContain("Picked Release/a.o.");
  });

  test("another can be chosen", () => {
    expect(kernelsOf(openFiles(files, { program: "Debug" }))).toEqual(["old", "gone"]);
    expect(refusalOf(() => openFiles(files, { program: "Deb" }))).toBe(
      "There is no program or configuration called Deb. Choose one of: Release, Debug.",
    );
  });

  test("are never mixed, and share what lies outside of them", () => {
    expect(takenFor([...files, object("Release/lib/new.o", ["fresh"]), object("common.o", ["both"])])).toEqual({
      Release: ["Release/a.o", "Release/lib/new.o", "common.o"],
      Debug: ["Debug/a.o", "common.o"],
    });
  });

  test("of equal copies the newest is taken", () => {
    expect(openFiles([object("Debug/a.o", ["k"], 0), object("Release/a.o", ["k"], 60)]).notes).toEqual([
      "Picked Release/a.o.",
      "Skipped other stages and copies of the same code: Debug/a.o.",
    ]);
  });
});

test("sources with no kernels, or only those of a header, are one program and no copies", () => {
  const files = [object("a.o", ["own", "header"]), object("b.o", ["header"]), object("c.o", []), object("d.o", [])];
  expect(openFiles(files)).toMatchObject({ inputCount: 4, notes: ["Linked 4 inputs."] });
  expect(openFiles([loose("a.bc", "one"), loose("ops/b.bc", "two"), loose("c.bc")]).notes).toEqual([
    "Linked 3 inputs.",
  ]);
});

test("HIP's modules are no links, though they name two compilers", () => {
  const hip = (name) =>
    text(
      `${name}.bc`,
      linkedModule(name)
        .replace("spir64-unknown-unknown", "amdgcn-amd-amdhsa")
        .replace(/"sycl\S+/, ""),
    );
  expect(openFiles([hip("a"), hip("b")]).taken).toEqual(["a.bc", "b.bc"]);
});

describe("CMake", () => {
  const objects = [
    object("b/CMakeFiles/common.dir/common.cpp.o", ["shared"]),
    object("b/CMakeFiles/one.dir/one.cpp.o", ["first", "second"]),
    object("b/CMakeFiles/one.dir/removed.cpp.o", ["removed"]),
    object("b/sub dir/CMakeFiles/two.dir/two.cpp.o", ["third"]),
    object("b/CMakeFiles/3.25.1/CompilerIdCXX/probe.o", ["probe"]),
    copy("b/CMakeFiles/3.25.1/CompilerIdCXX/a.out", "program.so"),
    copy("b/libmix.a", "gnu.a"),
  ];
  const expected = {
    "b/one": ["b/CMakeFiles/one.dir/one.cpp.o", "b/CMakeFiles/common.dir/common.cpp.o"],
    "b/bin/second": [
      "b/sub dir/CMakeFiles/two.dir/two.cpp.o",
      "b/CMakeFiles/common.dir/common.cpp.o",
      "b/libmix.a",
      "b/libmix.a",
    ],
  };
  const makefiles = [
    text("b/CMakeFiles/one.dir/link.txt", "icpx -fsycl @CMakeFiles/one.dir/objects1.rsp -o one \r\n"),
    text("b/CMakeFiles/one.dir/objects1.rsp", "CMakeFiles/one.dir/one.cpp.o CMakeFiles/common.dir/common.cpp.o"),
    text(
      "b/sub dir/CMakeFiles/two.dir/link.txt",
      'icpx "CMakeFiles/two.dir/two.cpp.o" ../CMakeFiles/common.dir/common.cpp.o -o ../bin/second ../libmix.a ../libmix.a',
    ),
    text(
      "b/CMakeFiles/unbuilt.dir/link.txt",
      "icpx CMakeFiles/unbuilt.dir/x.o CMakeFiles/common.dir/common.cpp.o -o unbuilt",
    ),
  ];
  const ninja = text(
    "b/build.ninja",
    `build one: CXX_EXECUTABLE_LINKER__one_ CMakeFiles/one.dir/one.cpp.o $\n  CMakeFiles/common.dir/common.cpp.o || libmix.a
build bin/second: CXX_EXECUTABLE_LINKER__two_ sub$ dir/CMakeFiles/two.dir/two.cpp.o CMakeFiles/common.dir/common.cpp.o | libmix.a
build all: phony one bin/second`,
  );

  test.each([
    ["Makefiles", makefiles],
    ["Ninja", [ninja]],
  ])("%s say what each program has, and in which order", (_, recipes) => {
    expect(takenFor([...objects, ...recipes])).toEqual(expected);
    expect(openFiles([...objects, ...recipes], { program: "one" }).notes).toContain(
      "Skipped code that is in no program: b/CMakeFiles/one.dir/removed.cpp.o.",
    );
  });

  test("a program tells which members of a library the linker took, unless it is older than they are", () => {
    const files = (seconds) => [
      text(
        "build.ninja",
        "build libx.a: CXX_STATIC_LIBRARY_LINKER__x_ k.o h.o u.o\nbuild app: CXX_EXECUTABLE_LINKER__app_ m.o | libx.a",
      ),
      copy("app", "program.so", 60),
      copy("libx.a", "thin.a"),
      copy("k.o", "kernels.o"),
      copy("h.o", "helper.o"),
      object("u.o", ["unused"], seconds),
    ];
    expect(takenFor(files(0))).toEqual({ app: ["k.o", "h.o"] });
    expect(takenFor(files(120))).toEqual({ app: ["k.o", "h.o", "u.o"] });
    expect(openFiles(files(120)).finished).toBeUndefined();
  });

  describe("with several configurations and -save-temps", () => {
    const configuration = (name, level, seconds) => [
      text(
        `CMakeFiles/impl-${name}.ninja`,
        `build ${name}/app: CXX_EXECUTABLE_LINKER__app CMakeFiles/app.dir/${name}/a.o`,
      ),
      object(`CMakeFiles/app.dir/${name}/a.o`, ["k"], seconds, level),
      text(`a-00000${level}.bc`, linkedModule("k").replace(" {", ` "sycl-optlevel"="${level}" {`), seconds + 1),
    ];
    const files = [...configuration("Debug", 0, 60), ...configuration("Release", 2, 0)];

    test("each has its own link", () => {
      expect(takenFor(files)).toEqual({ "Debug/app": ["a-000000.bc"], "Release/app": ["a-000002.bc"] });
    });

    test.each([
      [undefined, "Debug/app"],
      ["app", "Debug/app"],
      ["Release", "Release/app"],
      ["./Release/app", "Release/app"],
    ])("%s means %s", (program, name) => expect(openFiles(files, { program }).program).toBe(name));
  });
});

describe("without a build system", () => {
  const files = [
    copy("app", "program.so"),
    copy("helper.o", "helper.o"),
    copy("kernels.o", "kernels.o"),
    object("tool.o", ["a", "b", "c"]),
  ];

  test("a program has the objects of its kernels, and of what they call", () => {
    expect(takenFor(files)).toEqual({ app: ["helper.o", "kernels.o"], "tool.o": ["tool.o"] });
  });

  test("images that are given pick their own program", () => {
    expect(openFiles(files).program).toBe("tool.o");
    const { finished } = openFiles(recorded("compressed-program.so"));
    expect([...openEach(files, {}, finished)]).toHaveLength(1);
    expect(openEach(files, {}, finished).next().value).toMatchObject({
      program: "app",
      finished: { path: "compressed-program.so" },
    });
  });

  test("the names of one shared library are one choice", () => {
    const programs = ["libx.so", "libx.so.1", "liby.so"].map((path) => copy(path, "program.so"));
    expect(openFiles(programs).programs).toEqual(["libx.so", "liby.so"]);
  });
});

describe("a folder that was linked again", () => {
  test("gives the latest link, even one with fewer kernels", () => {
    const opened = openFiles([linked(0, "main-aaaaaa.bc", "a", "b"), linked(60, "main-bbbbbb.bc", "a")]);
    expect(opened.programs).toEqual(["main-bbbbbb.bc"]);
    expect(opened.notes).toContain("Skipped what earlier links left: main-aaaaaa.bc.");
  });

  test("still gives the largest of several programs", () => {
    const tool = text("tool-bbbbbb.bc", linkedModule("c").replace("kernels.cpp", "tool.cpp"), 60);
    expect(openFiles([linked(0, "main-aaaaaa.bc", "a", "b"), tool]).title).toBe("main-aaaaaa.bc");
  });

  test("gives the objects once one of the link's was compiled after it", () => {
    const withTime = (seconds) => openFiles([linked(60, "main-aaaaaa.bc", "k"), object("kernels.o", ["k"], seconds)]);
    expect(withTime(0).taken).toEqual(["main-aaaaaa.bc"]);
    expect(withTime(120).taken).toEqual(["kernels.o"]);
    expect(withTime(120).notes).toContain(
      "Skipped what -save-temps left, since kernels.o was compiled after that link.",
    );
  });
});

describe("a folder that was split into twice", () => {
  const input = textFile("out/app2.ll", linkedModule("a", "b", "c"));
  const written = (settings) =>
    outputFiles(splitOf(openFiles([input]), settings), { table: "out/app.table" }).map((file) =>
      at(0, { path: file.path, bytes: new Uint8Array(Buffer.concat([...file.chunks()])) }),
    );
  const overwritten = (...runs) => [...new Map(runs.flat().map((file) => [file.path, file])).values()];

  test.each(Object.keys(TOOLS))("gives the images of the table, whatever %s left", (tool) => {
    const mode = TOOLS[tool].modes.find(({ mode }) => mode === "kernel")?.mode ?? TOOLS[tool].defaults.mode;
    const opened = openFiles(
      overwritten(written({ ...defaultSettings(tool), mode, parts: 3 }), written(defaultSettings())),
    );
    expect(opened.taken).toEqual([]);
    expect(opened.finished.images.map(({ entryPoints }) => entryPoints.length)).toEqual([3]);
  });

  test("says so, and still finds the input", () => {
    const opened = openFiles([...overwritten(written(PER_KERNEL), written(defaultSettings())), at(0, input)]);
    expect(opened.taken).toEqual(["out/app2.ll"]);
    expect(opened.notes).toContain("Skipped images that their table no longer lists: out/app_1.ll and out/app_2.ll.");
  });

  test("knows the real tool's images under any name", () => {
    const files = [
      text("app.table", "[Code]\napp_0.bc\n"),
      copy("app_0.bc", "temps/app_0.bc"),
      copy("kept.bc", "temps/app_1.bc"),
    ];
    expect(openFiles(files)).toMatchObject({ taken: [], title: "app.table" });
  });
});

test("a target that cannot be read does not block another", () => {
  const bundle = objectModule("a.cpp", ["k"]);
  const broken = bundle
    .replaceAll("sycl-spir64-unknown-unknown", "hip-amdgcn-amd-amdhsa--gfx90a")
    .replace("ret void", "ret ^");
  const files = [textFile("a.o", broken + bundle)];
  expect(openFiles(files)).toMatchObject({ target: "spir64", targets: ["amdgcn-gfx90a", "spir64"] });
  expect(openFiles(files).notes[1]).toMatch(/^Skipped as unreadable: the amdgcn-gfx90a code of a.o\./);
  expect(refusalOf(() => openFiles(files, { target: "gfx90a" }))).toContain("a.o");
});
