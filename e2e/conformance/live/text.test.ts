// Text that several versions of clang write, judged by that version's own tools.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../../core/bitcode/format.ts";
import { planLink } from "../../../core/link/link-plan.ts";
import { symbolCode } from "../../../core/module/code.ts";
import { decodeName } from "../../../core/module/name-bytes.ts";
import { isLocal, symbolsWhere } from "../../../core/module/symbols.ts";
import { isCall, UseKind } from "../../../core/module/uses.ts";
import { textFormat } from "../../../core/text/format.ts";
import { partFrom, read, written } from "../../../core/text/testing.ts";
import { randomModule } from "../../fixtures/random-module.ts";
import { callArguments } from "../../fixtures/views.ts";
import { canonical, difference } from "../canonical.ts";
import { inTemporaryFolder, outputOf, run } from "../real-tools.ts";

const HOST = "-target x86_64-linux-gnu";
const SOURCES = [
  ["first.cpp", HOST],
  ["blur.cl", "-target spir64 -cl-std=CL2.0"],
  ["count.cu", "--cuda-device-only --cuda-gpu-arch=sm_70 -nocudainc -nocudalib"],
  ["count.cu", "-x hip --cuda-device-only --offload-arch=gfx906 -nogpuinc -nogpulib"],
];

const tool = (version, name) => `/usr/lib/llvm-${version}/bin/${name}`;

function compile(version, source, flags) {
  const path = join(import.meta.dirname, "text-sources", source);
  return outputOf(tool(version, "clang"), [...flags.split(" "), "-w", "-S", "-emit-llvm", "-o", "-", path]);
}

/** Runs a tool on texts. It must not even warn, which it does about broken debug info. */
function through(version, name, texts, flags = []) {
  return inTemporaryFolder((folder) => {
    const inputs = texts.map((_, index) => join(folder, `${index}.ll`));
    inputs.forEach((path, index) => writeFileSync(path, texts[index]));
    const { status, stderr } = run(tool(version, name), [...flags, ...inputs, "-o", join(folder, "output")]);
    expect(stderr.replace(/.*failed to create target machine.*\n/g, "")).toBe("");
    expect(status).toBe(0);
    return readFileSync(join(folder, "output"));
  });
}

const verified = (version, text) => through(version, "opt", [text], ["-passes=verify", "-S"]).toString("latin1");
const differenceOf = (version, expected, actual) =>
  difference(canonical(verified(version, expected)), canonical(verified(version, actual)));

function withOpaquePointers(signature) {
  const module = read(`@a = alias ${signature}, ptr @a`);
  return module.signatures.get(module.symbols[0].signature);
}

/** All that splitters learn from a module, by name, since the formats may number things differently. */
function indexOf(module) {
  const { offsets, targets, kinds, places } = module.uses;
  const nameOf = (id) => module.symbols[id]?.name;
  const typeOf = (signature) => (signature < 0 ? "" : withOpaquePointers(module.signatures.get(signature)));
  const entries = module.symbols.map(({ size: _size, debugSize: _debugSize, ...symbol }, id) => {
    const uses = Array.from(targets.subarray(offsets[id], offsets[id + 1]), (target, index) => ({
      target: nameOf(target),
      kind: UseKind[kinds[offsets[id] + index]],
      place: places[offsets[id] + index],
      calls: isCall(kinds[offsets[id] + index]) && callArguments(module, id, target).map((call) => call.map(nameOf)),
    }));
    return {
      ...symbol,
      comdat: module.comdats[symbol.comdat],
      signature: typeOf(symbol.signature),
      indirectCalls: symbol.indirectCalls.map((call) => ({ ...call, signature: typeOf(call.signature) })),
      uses: uses.map((use) => JSON.stringify(use)).sort(),
      elements: symbol.linkage === "appending" && (module.lists.get(id) ?? []).map((element) => element.map(nameOf)),
      locations: symbolCode(module, id).instructions.map(({ source }) => source),
    };
  });
  return entries.sort((a, b) => a.kind.localeCompare(b.kind));
}

function expectSameIndex(version, text) {
  const bitcode = bitcodeFormat.read("test.bc", through(version, "llvm-as", [text]));
  expect(indexOf(read(text))).toEqual(indexOf(bitcode));
}

describe.each([14, 16, 19, 22].flatMap((version) => ["-O0 -g", "-O2 -g"].map((level) => [version, level])))(
  "clang %i %s",
  (version, level) => {
    describe.each(SOURCES)("%s %s", (source, flags) => {
      const text = compile(version, source, `${flags} ${level}`);
      const module = read(text);
      const functions = symbolsWhere(
        module,
        ({ isDefined, kind, linkage }) => isDefined && kind === "function" && !isLocal(linkage),
      );

      test("the whole module is written unchanged", () => {
        expect(differenceOf(version, text, written([partFrom(module)]))).toBeUndefined();
      });

      test("an image of any one function is valid", () => {
        for (const symbol of functions.slice(0, 8)) verified(version, written([partFrom(module, [symbol])], true));
      });

      test("a module joined with a renamed copy of itself is valid", () => {
        const copied = module.symbols.filter(({ isDefined, linkage }) => isDefined && linkage !== "appending");
        const edits = Object.fromEntries(copied.map(({ name }) => [name, { name: `${name}.copy` }]));
        const joined = verified(version, written([partFrom(module, undefined, edits), partFrom(module)], true));
        expect(joined.match(/^define/gm)?.length).toBe(2 * text.match(/^define/gm)?.length);
      });

      test("functions cut out of it are completed to a valid module", () => {
        for (const definition of text
          .match(/^define[^]*?^}/gm)
          .filter((body) => !/(extract|insert)value %/.test(body))
          .slice(0, 8)) {
          // With typed pointers, a getelementptr into a stand-in type would have the wrong result type.
          const flags = version < 16 ? ["-opaque-pointers"] : [];
          through(version, "opt", [written([partFrom(read(definition))])], [...flags, "-passes=verify"]);
        }
      });

      test("its bitcode has the same index", () => expectSameIndex(version, text));
    });

    test("linking gives what llvm-link gives", () => {
      const texts = ["first.cpp", "second.cpp"].map((source) => compile(version, source, `${HOST} ${level}`));
      const linked = textFormat.write(planLink(texts.map((text) => ({ module: read(text) }))));
      const expected = through(version, "llvm-link", texts, ["-S"]);
      expect(differenceOf(version, expected, decodeName(linked.bytes))).toBeUndefined();
    });
  },
);

test("random modules have the same index as their bitcode", () => {
  for (let seed = 0; seed < 60; seed++) expectSameIndex(22, verified(22, randomModule(seed)));
});

describe("rare syntax", () => {
  const text = readFileSync(join(import.meta.dirname, "text-sources/rare-syntax.ll"), "utf8");
  const module = read(text);

  test("is written unchanged", () => expect(differenceOf(22, text, written([partFrom(module)]))).toBeUndefined());

  test("has the same index as its bitcode", () => expectSameIndex(22, text));

  test("gives a valid image of each symbol, defined or declared", () => {
    module.symbols.forEach(({ name }, symbol) => {
      for (const declare of [false, true])
        verified(22, written([partFrom(module, [symbol], { [name]: { declare } })], true));
    });
  });
});
