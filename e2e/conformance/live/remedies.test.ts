import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describe, findingsOf } from "../../../core/explain/findings/findings.ts";
import { openFiles, splitOf } from "../../../core/files/open.ts";
import { defaultSettings } from "../../../core/split/tools.ts";
import { textFile } from "../../fixtures/files/recorded.ts";
import { ICPX, inTemporaryFolder, outputOf, POST_LINK, SPLITSCOPE } from "../real-tools.ts";

const kernel = (name, body = "") =>
  `define spir_kernel void @${name}(ptr %p) "sycl-module-id"="a.cpp" {\n${body}\nret void\n}\n`;
const scoped = '"sycl-device-global-size"="4" "sycl-device-image-scope"="true" "sycl-unique-id"="s"';

/** Has each finding whose remedy is a change to the source. */
const FAULTY = `target triple = "spir64"
  @shared = global i32 0
  @scoped = global i32 0 ${scoped}
  declare void @absent()
  define void @pointee() {\nret void\n}
  define void @wide(float %x) "sycl-module-id"="b.cpp" !sycl_used_aspects !{i32 6} {\n%y = fpext float %x to double\nret void\n}
  define void @sized() "sycl-module-id"="b.cpp" !reqd_work_group_size !{i32 8, i32 8, i32 1} {\nret void\n}
  ${kernel("a", "call void @wide(float 1.0)\ncall void @absent()\ncall void @sized()\ncall void %p()\nstore ptr @shared, ptr @scoped")}
  ${kernel("b", "store ptr @pointee, ptr @shared\nstore i32 1, ptr @scoped")}`;

/** The code in its remedies, but for command-line options. */
function printedCode() {
  const opened = openFiles([textFile("faulty.ll", FAULTY)]);
  const findings = ["auto", "kernel"].flatMap((mode) => findingsOf(splitOf(opened, { ...defaultSettings(), mode })));
  const code = findings.flatMap((finding) => describe(finding).remedy).filter(({ kind }) => kind === "code");
  return [...new Set(code.map(({ text }) => text).filter((text) => !text.startsWith("-")))].sort();
}

const sourceWith = ([float, external, callable, deviceHas, deviceGlobal, imageScope]) => `
#include <sycl/sycl.hpp>
namespace ext = sycl::ext::oneapi::experimental;
ext::${deviceGlobal}<int> shared;
using Scope = decltype(ext::${imageScope});
${deviceHas} ${external} float wide(float);
${callable} int pointee(int x) { return x + 1; }
void run(sycl::queue &q, float *f, int (**pointer)(int)) {
  q.single_task<class Caller>([=] { f[0] = wide(f[1]); shared = 1; });
  q.single_task<class Neighbour>([=] { f[0] = f[1] * f[2] + ${float}; shared = 2; });
  q.single_task<class Pointer>([=] { f[0] = (*pointer)(1); });
}`;

const OTHER_SOURCE = `target triple = "spir64-unknown-unknown"
define spir_func float @_Z4widef(float %x) "sycl-module-id"="b.cpp" !sycl_used_aspects !{i32 6} {
  %y = fpext float %x to double
  %z = fptrunc double %y to float
  ret float %z
}`;

test("the C++ in remedies compiles, and with it the real tool's images are sound", () => {
  const code = printedCode();
  expect(code, "each piece needs a place in the source").toHaveLength(6);
  inTemporaryFolder((folder) => {
    const at = (name) => join(folder, name);
    writeFileSync(at("a.cpp"), sourceWith(code));
    writeFileSync(at("b.ll"), OTHER_SOURCE);
    outputOf(ICPX, [
      "-fsycl",
      "-fsycl-device-only",
      "-Werror",
      "-O2",
      "-Xclang",
      "-fsycl-allow-func-ptr",
      at("a.cpp"),
      "-o",
      at("a.bc"),
    ]);
    const splitscope = (...words) => outputOf(process.execPath, [SPLITSCOPE, ...words]);
    writeFileSync(at("a.ll"), splitscope("print", at("a.bc")));
    splitscope(
      "split",
      at("a.ll"),
      at("b.ll"),
      "--mode",
      "none",
      "--no-emit-only-kernels-as-entry-points",
      "-o",
      at("linked.table"),
    );

    for (const mode of ["auto", "kernel"]) {
      const flags = ["-symbols", "-properties", "-device-globals", "-emit-only-kernels-as-entry-points"];
      outputOf(POST_LINK, [`-split=${mode}`, ...flags, at("linked_0.ll"), "-o", at(`${mode}.table`)]);
      const { images, findings } = JSON.parse(splitscope("report", at(`${mode}.table`), "--json"));
      const imageOf = (name) => images.find(({ entryPoints }) => entryPoints.some((each) => each.endsWith(name)));
      expect(imageOf("Caller").requirements).toEqual(["fp64"]);
      expect(imageOf("Neighbour").requirements).toEqual([]);
      expect(imageOf("Pointer").definitions).toContain("_Z7pointeei");
      expect(findings).toEqual([]);
    }
  });
});
