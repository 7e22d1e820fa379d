import { NONE, type SymbolCode, type SymbolId } from "../../module/module.ts";
import { comdatLine, metadataNameText, quotedText } from "../../module/spelling.ts";
import { sourceOf } from "../../module/view/nodes.ts";
import { braced, type Type, typeList } from "../../module/view/types.ts";
import type { Bitcode, BitcodeFile } from "../bitcode.ts";
import { ModuleCode } from "../codes.ts";
import { completedLayout } from "../view/dialect.ts";
import { BitcodeView, viewOf } from "../view/view.ts";
import { Printer, symbolsByKind } from "./printer.ts";
import { structOrder } from "./struct-order.ts";
import { joined, symbolText } from "./symbol-text.ts";

const CHUNK_LENGTH = 1 << 16;
const encoder = new TextEncoder();

/** The text that the producer's `llvm-dis` would print, without use-list orders and summaries. */
export function* printModule(file: BitcodeFile): Iterable<Uint8Array> {
  const { bitcode } = file;
  let chunk = "";
  try {
    for (const piece of modulePieces(file)) {
      chunk += bitcode.records.withinLimit(piece);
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
export function printSymbol(file: BitcodeFile, symbol: SymbolId): SymbolCode {
  const { bitcode } = file;
  try {
    const parts = symbolText(new Printer(file, viewOf(bitcode), "symbol"), symbol);
    const text = bitcode.records.withinLimit(joined(parts)).slice(0, -1);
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
  return error instanceof RangeError && error.message.includes("string") ? records.tooLong() : error;
}

const countLines = (text: string): number => text.split("\n").length - 1;

function* modulePieces(file: BitcodeFile): Iterable<string> {
  const { bitcode, comdats } = file;
  const [variables, aliases, ifuncs, functions] = symbolsByKind(file);
  const structs = structOrder(file);
  const printer = new Printer(file, new BitcodeView(bitcode, structs), "module");
  const { view, groups, metadata } = printer;

  yield headerText(bitcode, view.version);
  yield* section(assemblyLines(bitcode, view.version));
  yield* section(structLines(structs.map((id) => view.types.byId[id])));
  for (const comdat of new Set([...functions, ...variables].map((symbol) => file.symbols[symbol].comdat)))
    if (comdat !== NONE) yield `\n${comdatLine(comdats[comdat])}`;
  for (const symbols of [variables, aliases, ifuncs]) yield* section(symbolLines(printer, symbols));
  // Named metadata and the attributes of all functions are numbered before anything in a body.
  const lists = Array.from(bitcode.namedMetadata, ([name, list]) => {
    const nodes = bitcode.records.operandList(list).map((id) => view.metadata(id));
    return `${metadataNameText(name)} = !{${metadata.list(nodes)}}\n`;
  });
  for (const symbol of functions) printer.group(view.attributesOf(symbol));
  for (const symbol of functions) yield `\n${joined(symbolText(printer, symbol))}`;
  yield* section(Array.from(groups, ([text, number]) => `attributes #${number} = {${text} }\n`));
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
