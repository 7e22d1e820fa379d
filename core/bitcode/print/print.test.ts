import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { symbolCode } from "../../module/code.ts";
import { InputError } from "../../module/input-error.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { Block } from "../codes.ts";
import { bitcodeFormat } from "../format.ts";
import { BODIES, CONSTANTS, METADATA, SYMBOLS, TYPES } from "../schema.ts";
import { BLOCK, Word } from "../stream/records.ts";
import { printed, withoutComments } from "./fixtures/text.ts";

const folder = new URL("fixtures/recorded/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => /(.*)\.bc$/.exec(file)?.[1] ?? []);
const bytesOf = (name) => new Uint8Array(readFileSync(new URL(`${name}.bc`, folder)));
const textOf = (name) => readFileSync(new URL(`${name}.ll`, folder), "utf8");
const read = (name, bytes = bytesOf(name)) => bitcodeFormat.read(name, bytes);

test.each(names)("%s prints as llvm-dis does", (name) => {
  expect(withoutComments(printed(read(name)))).toBe(withoutComments(textOf(name)));
});

test("every record of the schema is in a fixture", () => {
  const seen = new Set();
  for (const name of names) {
    const { records } = read(name).code.bitcode;
    const blocks = [...records.blocks];
    for (const block of blocks) {
      for (const record of records.contents(block)) {
        if (records.code(record) === BLOCK) blocks.push(record);
        else seen.add(`block ${records.words[block + Word.BlockId]}, code ${records.code(record)}`);
      }
    }
  }
  const schema = [
    [Block.Types, TYPES],
    [Block.Module, SYMBOLS],
    [Block.Constants, CONSTANTS],
    [Block.Function, BODIES],
    [Block.Metadata, METADATA],
  ];
  const wanted = schema.flatMap(([block, patterns]) =>
    patterns.flatMap((pattern, code) => (pattern ? `block ${Number(block)}, code ${code}` : [])),
  );
  expect(wanted.filter((record) => !seen.has(record))).toEqual([]);
});

describe("the code of one symbol", () => {
  const withoutNumbers = (text) => withoutComments(text).replace(/([!#])\d+/g, "$1");

  test.each(names.filter((name) => !name.startsWith("symbols")))("is its part of the text of %s", (name) => {
    const module = read(name);
    const whole = withoutNumbers(textOf(name));
    module.symbols.forEach(({ instructionCount }, symbol) => {
      const { text, instructions } = symbolCode(module, symbol);
      expect(whole).toContain(`\n${withoutNumbers(text)}\n`);
      const starts = text.split("\n").flatMap((line, number) => (/^ {2}[%a-z]/.test(line) ? number : []));
      expect(instructions.map(({ line }) => line)).toEqual(starts);
      expect(instructions).toHaveLength(instructionCount);
    });
  });

  test("has each instruction's source, through inlining", () => {
    const module = read("debug-records-22");
    const inlined = [
      { file: "included.h", scope: "inner", line: 31, column: 7 },
      { file: "outer.c", scope: "middle", line: 21, column: 6 },
      { file: "outer.c", scope: "outer", line: 3, column: 9 },
    ];
    const at = (line, column) => [{ file: "outer.c", scope: "outer", line, column }];
    const { instructions } = symbolCode(module, symbolNamed(module, "outer"));
    expect(instructions.map(({ source }) => source)).toMatchObject([
      [],
      inlined,
      inlined,
      at(2, 3),
      [],
      at(4, 5),
      at(9, 0),
    ]);
  });
});

test.each(names)("damaged copies of %s print or end in an InputError", (name) => {
  const original = bytesOf(name);
  const flips = fc.array(fc.nat(original.length * 8 - 1), { minLength: 1, maxLength: 3 });
  const printDamaged = (bits) => {
    const bytes = original.slice();
    for (const bit of bits) bytes[bit >> 3] ^= 1 << (bit & 7);
    try {
      const module = read(name, bytes);
      module.symbols.forEach((_, symbol) => symbolCode(module, symbol));
      expect(printed(module)).not.toMatch(/\bundefined\b|\bNaN\b/);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  fc.assert(fc.property(flips, printDamaged), { seed: 1, numRuns: 400 });
});
