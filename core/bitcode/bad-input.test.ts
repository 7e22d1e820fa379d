import { expect, test } from "vitest";
import { fixtureBytes, FIXTURES, imageOf, partOf, readFixture, wholePart } from "../../e2e/fixtures/bitcode.ts";
import { Random } from "../../e2e/fixtures/random.ts";
import { InputError } from "../module/input-error.ts";
import { attachmentOf } from "../module/metadata.ts";
import { UNCHANGED } from "../module/plan.ts";
import { directCalls, parameterWith } from "../module/view/queries.ts";
import { LINKAGE_CODES } from "../module/module.ts";
import { Block, BodyCode, Code, ConstantCode, MetadataCode, ModuleCode, SymbolField, TypeCode } from "./codes.ts";
import { bitcodeFormat } from "./format.ts";
import { decode } from "./stream/decode.ts";
import { Encoder } from "./stream/encode.ts";
import { BLOCK, Word } from "./stream/records.ts";

/** For a longer run, set MUTATIONS and SEED, and pass `--testTimeout 0`. */
const MUTATIONS = Number(process.env.MUTATIONS ?? 200);
const SEED = Number(process.env.SEED ?? 1);

const encoder = new Encoder();

/** Encodes a file again, after `change` has had each record as `{block, code, operands}`. */
function rewritten(bytes, change) {
  const records = decode("", bytes);
  const copyBlock = (outer) => {
    const block = records.words[outer + Word.BlockId];
    encoder.enter(block);
    for (const record of block === Block.Info ? [] : records.contents(outer)) {
      const code = records.code(record);
      if (code === BLOCK) copyBlock(record);
      else if (block === Block.StringTable || (block === Block.Metadata && code === MetadataCode.Strings))
        encoder.blobRecord([...records.operands(record)].slice(0, -2), [records.blob(record)]);
      else {
        const operands = Array.from(records.operands(record), (_, index) => Number(records.bigOperand(record, index)));
        const changed = { block, code, operands };
        change(changed);
        if (changed.code !== undefined) encoder.record(changed.code, changed.operands);
      }
    }
    encoder.exit();
  };
  encoder.start();
  records.blocks.forEach(copyBlock);
  return encoder.finish();
}

/** Asks a module for all that a splitter would, and writes it in every way. */
function exercise(bytes, random, other) {
  const module = bitcodeFormat.read("bad.bc", bytes);
  module.symbols.forEach((_, id) => {
    for (const kind of ["note", "dbg", "sizes"]) attachmentOf(module, id, kind);
    module.lists.get(id);
    parameterWith(module, id, "second");
    directCalls(module, id);
  });
  Object.values(module.namedMetadata);
  const edits = [UNCHANGED, { declare: true }, { attributes: { a: "" }, attachments: { note: [] } }];
  const some = partOf(
    module,
    new Map(module.symbols.flatMap((_, id) => (random.chance(0.5) ? [[id, random.pick(edits)]] : []))),
  );
  for (const parts of [[wholePart(module)], [some], [some, wholePart(module)], [wholePart(other), some]])
    bitcodeFormat.write({ parts, prunesDebugInfo: random.chance(0.5) });
}

function faultOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test("a file cut anywhere before the end of its names is refused", () => {
  const { bytes } = bitcodeFormat.write({ parts: [wholePart(readFixture("debug"))], prunesDebugInfo: false });
  for (let length = 0; length < bytes.length; length++) {
    const fault = faultOf(() => bitcodeFormat.read("cut.bc", bytes.subarray(0, length)));
    expect(fault).toBeInstanceOf(InputError);
    expect(fault.message).toMatch(
      length < 100 ? /^cut\.bc .*at byte \d+/ : /^cut\.bc \(written by LLVM22.*at byte \d+: it is cut short/,
    );
  }
});

test.each([
  [Block.Function, BodyCode.Store, "instruction record 120"],
  [Block.Constants, ConstantCode.Cast, "constant record 120"],
  [Block.Metadata, MetadataCode.File, "metadata record 120"],
  [Block.Types, TypeCode.Integer, "type record 120"],
  [Block.Module, ModuleCode.Triple, "module record 120"],
])("an unknown record in block %i is refused by name", (block, code, words) => {
  const bytes = rewritten(fixtureBytes("debug.bc"), (record) => {
    if (record.block === block && record.code === code) record.code = 120;
  });
  expect(() => bitcodeFormat.read("new.bc", bytes)).toThrow(
    new RegExp(`^new.bc \\(written by LLVM22.*has ${words} at byte \\d+`),
  );
});

test("a new field of a debug node is refused unless it is empty", () => {
  const withField = (value) =>
    rewritten(fixtureBytes("debug.bc"), ({ block, code, operands }) => {
      if (block === Block.Metadata && code === MetadataCode.BasicType) operands.push(0, 0, 0, value);
    });
  expect(bitcodeFormat.read("new.bc", withField(0)).symbols).toHaveLength(6);
  expect(() => bitcodeFormat.read("new.bc", withField(3))).toThrow("a new field in debug record 15");
});

test("a new epoch is refused", () => {
  const bytes = rewritten(fixtureBytes("debug.bc"), ({ block, code, operands }) => {
    if (block === Block.Identification && code === Code.Epoch) operands[0] = 1;
  });
  expect(() => bitcodeFormat.read("new.bc", bytes)).toThrow(/written by LLVM22.*a new epoch/);
});

test("an alias is not joined to the list of its name", () => {
  const bytes = rewritten(fixtureBytes("link-main.bc"), (record) => {
    const isList = record.operands[SymbolField.Linkage] === LINKAGE_CODES.appending;
    if (record.block === Block.Module && record.code === ModuleCode.Variable && isList) record.code = ModuleCode.Alias;
  });
  const parts = [readFixture("link-main"), bitcodeFormat.read("odd.bc", bytes)].map(wholePart);
  expect(() => imageOf(parts)).toThrow(/@llvm.used in odd.bc.* is not a list/);
});

test("a file that holds two modules is refused", () => {
  const bytes = fixtureBytes("debug.bc");
  expect(() => bitcodeFormat.read("two.bc", Uint8Array.of(...bytes, ...bytes.subarray(4)))).toThrow("holds 2 modules");
});

test.each(FIXTURES)("mutations of %s end in a result or a refusal", (name) => {
  const original = fixtureBytes(`${name}.bc`);
  const other = imageOf([wholePart(readFixture(name))]);
  const random = new Random(SEED);
  const below = (limit) => random.between(0, limit - 1);
  const changeBits = () => {
    const bytes = original.slice();
    for (let count = 1 + below(3); count > 0; count--) bytes[below(bytes.length)] ^= 1 << below(8);
    return bytes;
  };
  // Most changes of bits only break the stream. These get past it.
  const changeRecords = () =>
    rewritten(original, (record) => {
      if (!random.chance(0.01)) return;
      const { operands } = record;
      const index = below(operands.length + 1);
      const number = random.pick([0, 1, below(64), (operands[index] ?? 0) + 1, 2 ** 31, 2 ** 32 - 1, 2 ** 40]);
      const kind = below(8);
      if (kind === 0) record.code = random.chance(0.3) ? undefined : below(67);
      else if (kind === 1) operands.length = index;
      else operands.splice(index, Number(kind > 2), number);
    });

  let accepted = 0;
  for (let round = 0; round < MUTATIONS; round++) {
    const bytes = round % 4 === 0 ? changeBits() : changeRecords();
    const fault = faultOf(() => exercise(bytes, random, other));
    if (!fault) accepted++;
    else if (!(fault instanceof InputError) || !fault.message.includes("bad.bc"))
      throw new Error(`Round ${round}`, { cause: fault });
  }
  expect(accepted).toBeGreaterThan(0);
  expect(accepted).toBeLessThan(MUTATIONS);
});
