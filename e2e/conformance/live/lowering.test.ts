import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inTemporaryFolder, outputOf, POST_LINK, POST_LINK_2022, run, SPLITSCOPE } from "../real-tools.ts";

const splitscope = (...words) => outputOf(process.execPath, [SPLITSCOPE, ...words]);
const rowsOf = (table) =>
  readFileSync(table, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("|"));

const UNLOWERED =
  /^declare .*@(?:_Z\d+__(?:sycl_get|esimd_)|\w+invoke_simd\w*E\().*|%one = alloca %struct.joint_matrix|call .*@joint_matrix_layout_to_spv/gm;

/** What the runtime is told of each image, and whether a built-in that needs lowering is left. */
function outcome(table) {
  const lines = (path) => readFileSync(path, "utf8").split("\n").sort();
  return rowsOf(table).map(([code, properties, symbols]) => ({
    properties: lines(properties),
    symbols: lines(symbols),
    unlowered: splitscope("print", code).match(UNLOWERED),
  }));
}

test.each([
  "public/examples/spec-constant.bc",
  "public/examples/esimd.bc",
  "e2e/fixtures/lowering/invoke-simd.ll",
  "e2e/fixtures/lowering/joint-matrix.ll",
])("the command in the finding finishes the images of %s", (input) => {
  inTemporaryFolder((folder) => {
    const { findings } = JSON.parse(splitscope("report", input, "--no-split-esimd", "--json"));
    const { remedy } = findings.find(({ kind }) => kind === "needs-lowering");
    const flags = /sycl-post-link (.*) IMAGE/.exec(remedy)[1].split(" ");
    const lower = (file, stem, ...more) => {
      outputOf(POST_LINK, [...flags, ...more, file, "-o", join(folder, `${stem}.table`)]);
      return outcome(join(folder, `${stem}.table`));
    };

    splitscope("split", input, "--no-split-esimd", "-o", join(folder, "own.table"));
    const finished = rowsOf(join(folder, "own.table")).flatMap(([code], index) => lower(code, `lowered${index}`));
    expect(finished).toEqual(lower(input, "real", "-split=auto"));
    expect(finished.flatMap(({ unlowered }) => unlowered ?? [])).toEqual([]);
  });
});

const SANITIZED = `@__AsanKernelMetadata = appending addrspace(1) global [1 x { i64, i64 }] zeroinitializer
  "sycl-device-global-size"="16" "sycl-device-image-scope" "sycl-unique-id"="list"
define spir_kernel void @a() "sycl-module-id"="a.cpp" {
  ret void
}`;

const READ = "@_Z37__sycl_getScalar2020SpecConstantValueIiET_PKcPKvS4_";
const TYPED_CONSTANT = `@label = private constant [5 x i8] c"taps\\00"
@taps = internal constant { i32 } { i32 3 }
declare i32 ${READ}(i8*, i8*, i8*)
define spir_kernel void @a(i32* %p) "sycl-module-id"="a.cpp" {
  %n = call i32 ${READ}(i8* getelementptr ([5 x i8], [5 x i8]* @label, i64 0, i64 0), i8* bitcast ({ i32 }* @taps to i8*), i8* null)
  store i32 %n, i32* %p
  ret void
}`;

test.each([
  ["post-link", "sanUsed", POST_LINK, SANITIZED],
  ["post-link-2022", "[SYCL/specialization constants]", POST_LINK_2022, TYPED_CONSTANT],
])("under %s, the command that split prints adds %s", (tool, property, program, text) => {
  inTemporaryFolder((folder) => {
    const at = (name) => join(folder, name);
    writeFileSync(at("a.ll"), `target triple = "spir64-unknown-unknown"\n${text}`);
    const { stderr } = run(process.execPath, [SPLITSCOPE, "split", at("a.ll"), "--tool", tool, "-o", at("own.table")]);
    const flags = /sycl-post-link (.*) IMAGE/.exec(stderr)[1].split(" ");
    outputOf(program, [...flags, at("own_0.ll"), "-o", at("lowered.table")]);
    expect(readFileSync(at("own_0.prop"), "utf8")).not.toContain(property);
    expect(readFileSync(at("lowered_0.prop"), "utf8")).toContain(property);
  });
});

test("the command finishes an image for a named device, and writes its copy for default constants", () => {
  inTemporaryFolder((folder) => {
    const at = (name) => join(folder, name);
    const input = "e2e/fixtures/driver/default-constants.ll";
    const options = ["--mode", "kernel", "--device", "intel_gpu_pvc", "--generate-device-image-default-spec-consts"];
    const { stderr } = run(process.execPath, [SPLITSCOPE, "split", input, ...options, "-o", at("own.table")]);
    const [, flags, device] = /sycl-post-link (.*) IMAGE.ll -o (\w+,)lowered.table/.exec(stderr);
    const lower = (file, stem, ...more) => {
      outputOf(POST_LINK, [...flags.split(" "), ...more, file, "-o", device + at(`${stem}.table`)]);
      return outcome(at(`${stem}.table`));
    };
    const finished = [...lower(at("own_0.ll"), "lowered"), outcome(at("own.table"))[2]];
    expect(finished).toEqual(lower(input, "real", "-split=kernel"));
  });
});

test.each(["auto", "kernel"])(
  "check accepts the real images where only some invoke_simd targets are known: %s",
  (mode) => {
    inTemporaryFolder((folder) => {
      const [input, table] = ["e2e/fixtures/lowering/invoke-simd-unoptimized.ll", join(folder, "x.table")];
      const flags = `-split=${mode} -split-esimd -emit-only-kernels-as-entry-points -symbols -properties`;
      outputOf(POST_LINK, [...flags.split(" "), input, "-o", table]);
      expect(splitscope("check", input, "--table", table, "--command", flags)).toContain("equals Splitscope's split");
    });
  },
);
