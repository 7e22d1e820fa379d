// The digest of what one symbol of SPIR-V holds. Ids differ from image to image, so each is replaced by what it stands for.

import { bottomUp } from "../module/cached.ts";
import { BLANK, compareDigests, type Digest, Digester } from "../module/fingerprint/digest.ts";
import { withoutBuildNoise } from "../module/fingerprint/hints.ts";
import type { SymbolId } from "../module/module.ts";
import { initializerOf, type Instruction, instructionsOf, Op } from "./instructions.ts";
import { endsInNumber } from "./operands.ts";
import { isDebug, type Outline } from "./outline.ts";
import type { SpirvSymbol } from "./symbols.ts";

/**
 * The instructions whose operands are not all ids, by the words after the result. `i` is an id, `n` a plain number,
 * `-` a hint, and `m` starts the operands of a memory access. The last letter repeats.
 */
const SHAPES = new Map(
  Object.entries({
    n: "11 21 22 31 38 43 45 50 323 5609 6086",
    in: "23-25 68 81 123",
    ni: "32 52 59 4417 4418",
    ini: "12 264-271 342 349-364 6401-6408",
    iin: "79 82 4450-4452 5610",
    iini: "87 88 95 98",
    iiini: "99",
    iiin: "4453-4455 4459",
    "iii-": "250",
    "-i": "54",
    im: "61",
    iim: "62 63",
    iiim: "64 4457 6120",
    iiiim: "4458 6121",
  }).flatMap(([shape, opcodes]) =>
    opcodes.split(" ").flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, step) => [first + step, shape] as const);
    }),
  ),
);

/** Merges, lifetimes, assumptions and loop controls. */
const HINT_OPCODES = new Set([246, 247, 256, 257, 5630, 5887]);
/** Linkage, the size of what a pointer reaches, alias scopes, and the host's name for a variable. */
const HINT_DECORATIONS = new Set([41, 45, 5914, 5915, 6147, 6188]);
/** From `NoAlias` on, the attributes of a parameter are promises. */
const PARAMETER_ATTRIBUTE = { decoration: 38, firstHint: 4 };
const ACCESS = { aligned: 2, scopes: [8, 16], aliasLists: [0x10000, 0x20000], hints: 0x30004 };
/** Outside of functions, these define nothing that code refers to: names, modes, decorations and the like. */
const DEFINES_NOTHING = new Set([
  2, 3, 4, 5, 6, 8, 10, 14, 15, 16, 17, 39, 71, 72, 74, 75, 317, 330, 331, 332, 5632, 5633,
]);
/** These carry on the long struct or constant before them. */
const CONTINUATIONS = new Set([6090, 6091, 6092]);

export function spirvDigester(
  name: string,
  bytes: Uint8Array,
  outline: Outline,
  entities: readonly SpirvSymbol[],
  symbolWithId: ReadonlyMap<number, SymbolId>,
): (symbol: SymbolId) => Digest {
  const typeIds = new Set<number>();
  /** The word that holds an instruction's result, or 0. A type in the first word is that of a result in the second. */
  const resultWord = (instruction: Instruction): number =>
    instruction.opcode === Op.Label ? 1 : typeIds.has(instruction.word(1)) ? 2 : 0;

  /** By id, its instruction and those that continue it. */
  const definitions = new Map<number, Instruction[]>();
  let defined = 0;
  for (const instruction of instructionsOf(name, bytes)) {
    const { opcode } = instruction;
    if (opcode === Op.Function) break;
    if (DEFINES_NOTHING.has(opcode) || isDebug(outline, instruction)) continue;
    if (!CONTINUATIONS.has(opcode)) {
      const isType = resultWord(instruction) !== 2;
      defined = instruction.word(isType ? 1 : 2);
      if (isType) typeIds.add(defined);
    }
    if (!definitions.get(defined)?.push(instruction)) definitions.set(defined, [instruction]);
  }

  const decorationsOf = (id: number): Digest[] =>
    (outline.annotations.get(id) ?? [])
      .filter((it) => !isHintDecoration(it))
      .map((it) => new Digester().words(it.opcode).list(it.words(2)).finish());

  const isByte = (type: number): boolean => outline.types.get(type)?.word(2) === 8;

  /** What is left of a string constant that holds a path or a random id. */
  function lastingText(header: Instruction): string | undefined {
    const initializer = outline.constants.get(initializerOf(header));
    if (header.opcode === Op.Function || initializer?.opcode !== Op.ConstantComposite) return undefined;
    const elements = initializer.words(3).map((id) => outline.constants.get(id));
    if (!elements.every((element) => element && isByte(element.word(1)))) return undefined;
    return withoutBuildNoise(Uint8Array.from(elements, (element) => element!.word(3)));
  }

  /**
   * The id of the length of the byte array that a type points to. The translator passes the length of such a string on to
   * casts and parameters, so it is left out of the type, and counted where it matters: in a variable, and in a step.
   */
  function lengthBehind(type: number): number | undefined {
    const pointer = definitions.get(type)?.[0];
    const array = pointer?.opcode === Op.TypePointer ? definitions.get(pointer.word(3))?.[0] : undefined;
    return array?.opcode === Op.TypeArray && isByte(array.word(2)) ? array.word(3) : undefined;
  }

  function addDefinition(digester: Digester, id: number, onId: (id: number) => void): void {
    for (const instruction of definitions.get(id) ?? []) {
      const result = CONTINUATIONS.has(instruction.opcode) ? 0 : typeIds.has(id) ? 1 : 2;
      addInstruction(digester, instruction, result, onId);
    }
  }

  const globalDigest = bottomUp<number, Digest>(
    (id) => {
      const parts: number[] = [];
      if (!symbolWithId.has(id)) addDefinition(new Digester(), id, (part) => parts.push(part));
      return parts;
    },
    (id, parts) => {
      const digester = new Digester();
      const symbol = symbolWithId.get(id);
      if (symbol !== undefined) return digester.mention(symbol).finish();
      if (!definitions.has(id)) return digester.words(-1, id).finish();
      if (lengthBehind(id) !== undefined)
        return digester.words(Op.TypePointer, definitions.get(id)![0].word(2)).finish();
      let next = 0;
      addDefinition(digester, id, () => digester.part(parts[next++]));
      return digester.parts(decorationsOf(id)).finish();
    },
    BLANK,
  );

  return (symbol) => {
    const { header, ids } = entities[symbol];
    const text = lastingText(header);
    if (text !== undefined) return new Digester().text(text).finish();
    const instructions = [header];
    if (header.opcode === Op.Function) {
      for (let next = header.next(); next.opcode !== Op.FunctionEnd; next = next.next())
        if (!HINT_OPCODES.has(next.opcode) && !isDebug(outline, next)) instructions.push(next);
    }
    const results = instructions.map((it, place) => (place > 0 && resultWord(it) > 0 ? it.word(resultWord(it)) : 0));
    const places = new Map(results.map((id, place) => [id, place]));
    const digester = new Digester().parts(ids.flatMap(decorationsOf));
    const onId = (id: number): void => {
      const place = places.get(id);
      if (place === undefined) digester.part(globalDigest(id));
      else digester.words(place);
    };
    const typeOf = (id: number): number =>
      (outline.constants.get(id) ?? outline.globals.get(id)?.header ?? instructions[places.get(id) ?? 0]).word(1);
    const isWide = (id: number): boolean => outline.types.get(typeOf(id))?.word(2) === 64;
    const isZero = (id: number): boolean =>
      outline.constants
        .get(id)
        ?.words(3)
        .every((word) => word === 0) ?? false;
    instructions.forEach((instruction, place) => {
      const { opcode, size } = instruction;
      const cases =
        opcode === Op.Switch ? "ii" + (isWide(instruction.word(1)) ? "nni" : "ni").repeat(size / 4) : undefined;
      addInstruction(digester, instruction, resultWord(instruction), onId, cases);
      const isStep =
        (opcode === Op.PtrAccessChain || opcode === Op.InBoundsPtrAccessChain) && !isZero(instruction.word(4));
      const length = lengthBehind(
        isStep ? typeOf(instruction.word(3)) : opcode === Op.Variable ? instruction.word(1) : 0,
      );
      if (length !== undefined) onId(length);
      if (outline.annotations.has(results[place]))
        for (const decoration of decorationsOf(results[place]).sort(compareDigests)) digester.part(decoration);
    });
    return digester.finish();
  };
}

function isHintDecoration(instruction: Instruction): boolean {
  if (instruction.opcode !== Op.Decorate) return false;
  const kind = instruction.word(2);
  return kind === PARAMETER_ATTRIBUTE.decoration
    ? instruction.word(3) >= PARAMETER_ATTRIBUTE.firstHint
    : HINT_DECORATIONS.has(kind);
}

/** Adds all but the word `result`, which is 0 if there is none, and leaves the ids to `onId`. */
function addInstruction(
  digester: Digester,
  instruction: Instruction,
  result: number,
  onId: (id: number) => void,
  shape = SHAPES.get(instruction.opcode) ?? "i",
): void {
  const count = instruction.size / 4;
  const lastNumber = endsInNumber(instruction) ? count - 1 : 0;
  digester.words(instruction.opcode, -1);
  if (result === 2) onId(instruction.word(1));
  for (let at = result + 1; at < count; at++) {
    const word = instruction.word(at);
    const letter = at === lastNumber ? "n" : shape[Math.min(at - result - 1, shape.length - 1)];
    if (letter === "i") onId(word);
    else if (letter === "n") digester.words(word);
    else if (letter === "m") {
      digester.words(word & ~ACCESS.hints, word & ACCESS.aligned && instruction.word(++at));
      for (const bit of ACCESS.scopes) if (word & bit) onId(instruction.word(++at));
      for (const bit of ACCESS.aliasLists) if (word & bit) at++;
    }
  }
}
