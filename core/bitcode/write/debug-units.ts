// Compile units: which of them an image keeps, and which of their variables.

import { cached } from "../../module/cached.ts";
import { NONE } from "../../module/module.ts";
import type { Bitcode } from "../bitcode.ts";
import { MetadataCode } from "../codes.ts";
import type { BitcodeFile } from "../read/module.ts";
import { Space } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import { keptAttachments, type SymbolRecord } from "./symbols.ts";

export const UNIT_LIST = "llvm.dbg.cu";

const UNIT_GLOBALS = 12;
const SUBPROGRAM_UNIT = 12;
const GLOBAL_EXPRESSION = 2;

const enum Dwarf {
  UnsignedConstant = 0x10,
  SignedConstant = 0x11,
  StackValue = 0x9f,
  Fragment = 0x1000,
}

/** An item of a unit's `globals:`. */
interface Global {
  readonly node: number;
  readonly unit: number;
  readonly list: RecordId;
  readonly index: number;
}

/** What pruning leaves of the units in one image. */
interface Pruned {
  /** Ascending. The walk may come upon more, through inlined code and types. */
  readonly units: number[];
  /** By the record of a `globals:` list, the items that stay. */
  readonly lists: ReadonlyMap<RecordId, readonly number[]>;
}

class DebugUnits {
  readonly all: readonly number[];
  /** By the record of each `globals:` list that names a variable, the items that need none. */
  readonly constantItems = new Map<RecordId, readonly number[]>();
  private readonly unitsWithConstants: number[] = [];
  private readonly globals = new Map<number, Global>();
  private readonly bitcode: Bitcode;
  private readonly debugKind: number;

  constructor({ bitcode, kinds }: BitcodeFile) {
    const { records } = bitcode;
    const list = bitcode.namedMetadata.get(UNIT_LIST);
    this.bitcode = bitcode;
    this.debugKind = kinds.get("dbg") ?? NONE;
    this.all = list === undefined ? [] : records.operandList(list);
    for (const unit of this.all) {
      const tuple = this.field(unit, MetadataCode.CompileUnit, UNIT_GLOBALS);
      if (tuple === NONE || bitcode.metadataCode(tuple) !== MetadataCode.Tuple) continue;
      const list = bitcode.metadataRecord(tuple);
      const nodes = Array.from(records.operands(list), (item) => item - 1).filter((node) => node !== NONE);
      nodes.forEach((node, index) => this.globals.has(node) || this.globals.set(node, { node, unit, list, index }));
      const constants = nodes.filter((node) => this.isConstant(node));
      if (constants.length > 0) this.unitsWithConstants.push(unit);
      if (constants.length < nodes.length) this.constantItems.set(list, constants);
    }
  }

  prune(symbols: readonly SymbolRecord[]): Pruned {
    const units = new Set(this.unitsWithConstants);
    const added = new Map<RecordId, Set<number>>();
    for (const symbol of symbols) {
      const { body } = symbol;
      for (const { kind, node } of keptAttachments(symbol)) {
        if (kind !== this.debugKind) continue;
        const global = body ? undefined : this.globals.get(node);
        const unit = global?.unit ?? (body ? this.field(node, MetadataCode.Subprogram, SUBPROGRAM_UNIT, symbol) : NONE);
        if (unit !== NONE && unit < this.bitcode.counts[Space.Metadata]) units.add(unit);
        const constants = global && this.constantItems.get(global.list);
        if (constants) added.set(global.list, (added.get(global.list) ?? new Set(constants)).add(node));
      }
    }
    const lists = new Map(this.constantItems);
    const indexOf = (node: number): number => this.globals.get(node)!.index;
    for (const [list, nodes] of added)
      lists.set(
        list,
        [...nodes].sort((a, b) => indexOf(a) - indexOf(b)),
      );
    return { units: [...units].sort((a, b) => a - b), lists };
  }

  /** The node in one field of another, or NONE if that is not of the given kind. */
  private field(node: number, code: MetadataCode, field: number, owner?: SymbolRecord): number {
    const { bitcode } = this;
    if (node === NONE || bitcode.metadataCode(node, owner?.body) !== code) return NONE;
    return bitcode.records.operand(bitcode.metadataRecord(node, owner?.body), field) - 1;
  }

  /** As `DIExpression::isConstant` decides. */
  private isConstant(global: number): boolean {
    const { bitcode } = this;
    const expression = this.field(global, MetadataCode.GlobalExpression, GLOBAL_EXPRESSION);
    if (expression === NONE || bitcode.metadataCode(expression) !== MetadataCode.Expression) return false;
    const steps = bitcode.records.operands(bitcode.metadataRecord(expression), 1);
    if (steps[0] !== Dwarf.UnsignedConstant && steps[0] !== Dwarf.SignedConstant) return false;
    if (steps.length === 2) return true;
    return steps[2] === Dwarf.StackValue && (steps.length === 3 || (steps.length === 6 && steps[3] === Dwarf.Fragment));
  }
}

export const debugUnitsOf: (module: BitcodeFile) => DebugUnits = cached((module) => new DebugUnits(module));
