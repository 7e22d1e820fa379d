import type { Digest } from "../module/fingerprint/digest.ts";
import { attachmentTable, moduleOf } from "../module/indexing.ts";
import { type Module, NONE, type SymbolCode, type SymbolId } from "../module/module.ts";
import { UseGraphBuilder, UseKind } from "../module/uses.ts";
import { spirvDigester } from "./digest.ts";
import { type Instruction, Op } from "./instructions.ts";
import { nameOf } from "./operands.ts";
import { idsIn, Outline } from "./outline.ts";
import { ATTACHMENT_KINDS, attachmentIn, describeSymbol, entitiesOf } from "./symbols.ts";

const PHYSICAL_32 = 1;

/** A finished image. It keeps names, calls and sizes, but not what a splitter groups by, so it is never written. */
export function readSpirv(name: string, bytes: Uint8Array): Module {
  const outline = new Outline(name, bytes);
  const entities = entitiesOf(outline);
  const symbolWithId = new Map(entities.flatMap(({ ids }, symbol) => ids.map((id) => [id, symbol])));

  const mentionedBy = (instruction: Instruction, seen = new Set<number>()): SymbolId[] =>
    idsIn(outline, instruction, seen).flatMap((id) => symbolWithId.get(id) ?? []);

  const uses = new UseGraphBuilder(entities.length);
  entities.forEach(({ header, body }, user) => {
    const seen = new Set<number>();
    for (const target of mentionedBy(header, seen)) uses.add(user, target, UseKind.Initializer, NONE);
    body.forEach((instruction, place) => {
      const callee = instruction.opcode === Op.FunctionCall ? symbolWithId.get(instruction.word(3)) : undefined;
      for (const target of mentionedBy(instruction, seen))
        uses.add(user, target, target === callee ? UseKind.Call : UseKind.Address, place);
    });
  });

  /** Not a disassembly: only the instructions that name a symbol are spelled out. */
  function text(symbol: SymbolId): SymbolCode {
    const { header, body } = entities[symbol];
    const spelled = (symbols: SymbolId[]): string => symbols.map((id) => ` %${entities[id].name || id}`).join("");
    const opening = header.opcode === Op.Function ? "OpFunction" : nameOf(header);
    const lines = [`${spelled([symbol]).trim()} = ${opening}${spelled(mentionedBy(header))}`];
    let others = 0;
    const instructions = body.map((instruction) => {
      const mentioned = mentionedBy(instruction);
      if (mentioned.length === 0 && others > 0) lines.pop();
      others = mentioned.length === 0 ? others + 1 : 0;
      lines.push(others > 0 ? `  ; ${others} more, see spirv-dis` : `  ${nameOf(instruction)}${spelled(mentioned)}`);
      return { line: lines.length - 1, source: [] };
    });
    return { text: lines.join("\n"), instructions };
  }

  const counted = new Set<number>();
  const symbols = entities.map((entity) => describeSymbol(outline, entity, counted));
  let digestOf: ((symbol: SymbolId) => Digest) | undefined;
  const digest = (symbol: SymbolId): Digest =>
    (digestOf ??= spirvDigester(name, bytes, outline, entities, symbolWithId))(symbol);
  return moduleOf({
    name,
    extension: "spv",
    code: { bytes, text, digest },
    triple: `${outline.addressingModel === PHYSICAL_32 ? "spir" : "spir64"}-unknown-unknown`,
    symbols,
    uses: uses.build(),
    sharedDebugSize: outline.sharedDebugSize,
    attachments: attachmentTable(ATTACHMENT_KINDS, symbols, (id, kind) => attachmentIn(outline, entities[id], kind)),
    namedMetadata: { "spirv.Capability": outline.capabilities.map((value) => [{ width: 32, value }]) },
  });
}
