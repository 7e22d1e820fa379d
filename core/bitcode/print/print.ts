import type { SymbolCode, SymbolId } from "../../module/module.ts";
import { commaList, metadataNameText, nameText, quotedText } from "../../module/spelling.ts";
import { sourceOf } from "../../module/view/nodes.ts";
import { braced, type Type, typeList } from "../../module/view/types.ts";
import type { Bitcode } from "../bitcode.ts";
import { ModuleCode, SELECTION_FIELD, SELECTIONS } from "../codes.ts";
import { Space, SYMBOL_LAYOUTS } from "../schema.ts";
import { completedLayout } from "../view/dialect.ts";
import { BitcodeView, viewOf } from "../view/view.ts";
import { tooLong, withinLimit } from "./limits.ts";
import { newPrinter, type Printer } from "./printer.ts";
import { structOrder } from "./struct-order.ts";
import { joined, symbolText } from "./symbol-text.ts";
import { symbolsByKind } from "./value-text.ts";

const CHUNK_LENGTH = 1 << 16;
const encoder = new TextEncoder();

/** The text that the producer's `llvm-dis` would print, without use-list orders and summaries. */
export function* printModule(bitcode: Bitcode): Iterable<Uint8Array> {
  let chunk = "";
  try {
    for (const piece of modulePieces(bitcode)) {
      chunk += withinLimit(bitcode.records, piece);
      if (chunk.length < CHUNK_LENGTH) continue;
      yield encoder.encode(chunk);
      chunk = "";
    }
  } catch (error) {
    throw explained(bitcode, error);
  }
  if (chunk) yield encoder.encode(chunk);
}

/** Metadata and attribute groups are numbered within the symbol: their numbers in the module depend on all bodies. */
export function printSymbol(bitcode: Bitcode, symbol: SymbolId): SymbolCode {
  try {
    const parts = symbolText(newPrinter(viewOf(bitcode), "symbol"), symbol);
    const text = withinLimit(bitcode.records, joined(parts)).slice(0, -1);
    const { head, body } = parts;
    if (!body) return { text, instructions: [] };
    let nextLine = countLines(head);
    const instructions = body.instructions.map((instruction, place) => {
      const line = nextLine + countLines(body.leads[place]);
      nextLine = line + countLines(instruction);
      return { line, source: sourceOf(body.locations[place]) };
    });
    return { text, instructions };
  } catch (error) {
    throw explained(bitcode, error);
  }
}

/** A string that outgrows the engine's own limit on the way ends in a RangeError. */
function explained({ records }: Bitcode, error: unknown): unknown {
  return error instanceof RangeError && error.message.includes("string") ? tooLong(records) : error;
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function* modulePieces(bitcode: Bitcode): Iterable<string> {
  const kinds = symbolsByKind(bitcode);
  const [variables, aliases, ifuncs, functions] = kinds;
  const structs = structOrder(bitcode, kinds);
  const printer = newPrinter(new BitcodeView(bitcode, structs), "module");
  const { view, groups, metadata } = printer;
  const { dialect } = view;

  yield headerText(bitcode, dialect.version);
  yield* section(assemblyLines(bitcode, dialect.version));
  yield* section(structLines(structs.map((id) => view.types.byId[id])));
  yield* comdatLines(bitcode, [...functions, ...variables]);
  for (const symbols of [variables, aliases, ifuncs]) yield* section(symbolLines(printer, symbols));
  // Named metadata and the attributes of all functions are numbered before anything in a body.
  const lists = namedMetadataLines(printer);
  for (const symbol of functions) groups.reference(view.attributes.at(symbolField(bitcode, symbol, "attributes")));
  for (const symbol of functions) yield `\n${joined(symbolText(printer, symbol))}`;
  yield* section(groups.definitions());
  yield* section(lists);
  yield* section(metadata.definitions());
}

/** Lines with an empty one before them, if there are any. */
function* section(lines: Iterable<string>): Iterable<string> {
  let gap = "\n";
  for (const line of lines) {
    yield gap + line;
    gap = "";
  }
}

/** Those without a name come first. */
function structLines(structs: readonly Type[]): string[] {
  return structs
    .toSorted((a, b) => Number(a.name !== "") - Number(b.name !== ""))
    .map(
      ({ kind, text, parts, isMarked }) =>
        `${text} = type ${kind === "opaque" ? kind : braced(typeList(parts), isMarked)}\n`,
    );
}

function* symbolLines(printer: Printer, symbols: readonly SymbolId[]): Iterable<string> {
  for (const symbol of symbols) yield symbolText(printer, symbol).head;
}

function symbolField(bitcode: Bitcode, symbol: SymbolId, field: "attributes" | "comdat"): number {
  const record = bitcode.valueRecord(symbol);
  return bitcode.records.operand(record, SYMBOL_LAYOUTS[bitcode.records.code(record)][field]!);
}

function headerText(bitcode: Bitcode, version: number): string {
  const [source, layout, triple] = [ModuleCode.SourceName, ModuleCode.Layout, ModuleCode.Triple].map((code) =>
    bitcode.headerText(code),
  );
  const line = (name: string, text: string): string => text && `${name} = ${quotedText(text)}\n`;
  return (
    line("source_filename", source) +
    line("target datalayout", completedLayout(layout, triple, version)) +
    line("target triple", triple) +
    line("target device_triples", bitcode.headerText(ModuleCode.DeviceTriples))
  );
}

function assemblyLines({ records, assembly }: Bitcode, version: number): string[] {
  const lines: string[] = [];
  let properties: string[] = [];
  for (const record of assembly) {
    const text = records.text(record);
    if (records.code(record) === ModuleCode.AssemblyProperty) {
      const [key, value] = text.split("\0");
      properties.push(`${key}: ${quotedText(value ?? "")}`);
      continue;
    }
    const isBlock = version >= 23 || properties.length > 0;
    if (isBlock) lines.push(`module asm${properties.length > 0 ? `(${properties.join(", ")})` : ""}\n`);
    for (const line of text.replace(/\n$/, "").split("\n"))
      lines.push(`${isBlock ? "   " : "module asm"} ${quotedText(line)}\n`);
    properties = [];
  }
  return lines;
}

/** The comdats that these symbols are in, by their first mention. */
function comdatLines(bitcode: Bitcode, symbols: readonly SymbolId[]): string[] {
  const comdats = new Set(symbols.map((symbol) => symbolField(bitcode, symbol, "comdat")));
  comdats.delete(0);
  return Array.from(comdats, (comdat) => {
    const record = bitcode.tables[Space.Comdat][comdat - 1];
    const selection = SELECTIONS[bitcode.records.operand(record, SELECTION_FIELD) - 1];
    return `\n$${nameText(bitcode.name(record))} = comdat ${selection}\n`;
  });
}

function namedMetadataLines({ bitcode: { records, namedMetadata }, view, metadata }: Printer): string[] {
  return Array.from(namedMetadata, ([name, list]) => {
    const nodes = commaList(records.length(list), (index) =>
      metadata.mention(view.metadata(records.operand(list, index))),
    );
    return `${metadataNameText(name)} = !{${nodes}}\n`;
  });
}
