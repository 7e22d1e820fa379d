import { describe, expect, test } from "vitest";
import { callArguments } from "../../../e2e/fixtures/views.ts";
import { attachmentOf } from "../../module/metadata.ts";
import { NONE } from "../../module/module.ts";
import { UseKind } from "../../module/uses.ts";
import { parameterWith } from "../../module/view/queries.ts";
import { textFormat } from "../../text/format.ts";
import { fixtureBytes, FIXTURES, idOf, readFixture } from "../../../e2e/fixtures/bitcode.ts";
import { bitcodeFormat, isBitcode } from "../format.ts";

function usesOf({ symbols, uses: { offsets, targets, kinds, places } }, id) {
  return Array.from(targets.subarray(offsets[id], offsets[id + 1]), (target, index) => [
    symbols[target].name,
    kinds[offsets[id] + index],
    places[offsets[id] + index],
  ]);
}

/** All that a module says of its symbols, by name and without what depends on the format. */
function factsOf(module) {
  const signatureOf = (signature) => (signature === NONE ? "" : module.signatures.get(signature));
  return Object.fromEntries(
    module.symbols.map((symbol, id) => {
      const facts = {
        ...symbol,
        comdat: module.comdats[symbol.comdat],
        signature: signatureOf(symbol.signature),
        indirectCalls: symbol.indirectCalls.map((call) => ({ ...call, signature: signatureOf(call.signature) })),
        size: symbol.size > 0 && symbol.kind === "function",
        debugSize: undefined,
        attributes: Object.fromEntries(symbol.attributes),
        uses: usesOf(module, id).map(String).sort(),
      };
      return [symbol.name, facts];
    }),
  );
}

// The reader of text makes typed pointers opaque.
test.each(FIXTURES.filter((name) => !name.startsWith("typed")))("%s.bc reads as its source does", (name) => {
  expect(factsOf(readFixture(name))).toEqual(factsOf(textFormat.read(`${name}.ll`, fixtureBytes(`${name}.ll`))));
});

describe("records.bc", () => {
  const module = readFixture("records");
  const id = (name) => idOf(module, name);

  test("says who wrote it, and for what", () => {
    expect(module.producer).toMatch(/^LLVM22\./);
    expect(module.triple).toBe("x86_64-unknown-linux-gnu");
  });

  test("tells the kinds of use apart", () => {
    expect(usesOf(module, id("calls"))).toEqual([
      ["personality", UseKind.Header, NONE],
      ["bytes", UseKind.Argument, 0],
      ["takes", UseKind.Call, 0],
      ["member", UseKind.Argument, 0],
      ["counter", UseKind.Address, 0],
      ["other_name", UseKind.Argument, 4],
      ["chosen", UseKind.Argument, 5],
      ["member", UseKind.Invoke, 7],
      ["handle", UseKind.Address, 8],
    ]);
  });

  test("reads plain metadata, and the rest as null", () => {
    const note = [
      "café",
      "\udcff",
      { width: 1, value: -1 },
      { width: 64, value: -(2 ** 53 - 1) },
      { width: 8, value: 0 },
      null,
    ];
    expect(attachmentOf(module, id("counter"), "note")).toEqual(note);
    expect(attachmentOf(module, id("helper"), "note")).toEqual([note, null]);
    expect(attachmentOf(module, id("variadic"), "note")).toEqual([note, null]);
    expect(attachmentOf(module, id("helper"), "sizes")).toBeUndefined();
    expect(module.namedMetadata.named).toEqual([
      [{ symbol: id("arithmetic") }, { width: 32, value: 31 }],
      [{ symbol: id("memory") }, null],
      ["plain", null],
    ]);
    expect(module.namedMetadata.empty).toEqual([]);
  });

  test("finds the symbols in lists and arguments", () => {
    expect(module.lists.get(id("llvm.compiler.used")) ?? []).toEqual([[id("wide")], [id("helper")], [id("longs")]]);
    expect(callArguments(module, id("calls"), id("takes"))).toEqual([
      [id("member"), id("counter")],
      [id("counter"), NONE],
    ]);
    expect(callArguments(module, id("arithmetic"), id("variadic"))).toEqual([[NONE, NONE, id("text")]]);
  });

  test("finds a parameter by its attribute", () => {
    expect(["first", "second", "third"].map((key) => parameterWith(module, id("memory"), key))).toEqual([0, 1, NONE]);
  });
});

test("typed pointers tell signatures apart, and an annotation makes a kernel", () => {
  const module = readFixture("typed-main");
  const [main, other] = ["main", "other"].map((name) => module.symbols[idOf(module, name)]);
  expect(module.signatures.get(main.signature)).toBe("void (%struct.Node*, %struct.Secret*)");
  expect([main.convention, other.convention]).toEqual(["spir_kernel", "ptx_kernel"]);
  expect([main.hasIrregularCall, other.hasIrregularCall]).toEqual([false, true]);
  expect(usesOf(module, idOf(module, "main")).map(([name]) => name)).toEqual(["llvm.dbg.value", "visit"]);
});

test("debug info is counted apart from code", () => {
  const [plain, debug] = [readFixture("records"), readFixture("debug")];
  expect([plain.sharedDebugSize, ...plain.symbols.map(({ debugSize }) => debugSize)].filter(Boolean)).toEqual([]);
  expect(debug.sharedDebugSize).toBeGreaterThan(0);
  const { size, debugSize } = debug.symbols[idOf(debug, "first")];
  expect(debugSize).toBeGreaterThan(size);
});

test("a wrapper and padding change nothing", () => {
  const bytes = fixtureBytes("records.bc");
  const header = new Uint8Array(Uint32Array.of(0x0b17c0de, 0, 20, bytes.length, 7).buffer);
  const unaligned = Uint8Array.of(0, ...header, ...bytes, 0, 0, 0).subarray(1);
  const padded = Uint8Array.of(...bytes, ...new Uint8Array(13).fill(10));
  for (const file of [unaligned, padded]) {
    expect(isBitcode(file)).toBe(true);
    expect(factsOf(bitcodeFormat.read("x.bc", file))).toEqual(factsOf(readFixture("records")));
  }
  expect(isBitcode(fixtureBytes("records.ll"))).toBe(false);
  expect(isBitcode(new Uint8Array(0))).toBe(false);
});
