import type { SymbolId } from "../../module/module.ts";
import { type Bitcode, type Body, isValueRole } from "../bitcode.ts";
import { ModuleCode } from "../codes.ts";
import { Flag, Space } from "../schema.ts";
import { Word } from "../stream/records.ts";
import { constantText } from "./constants.ts";
import type { Dialect } from "./dialect.ts";
import { withinLimit } from "./limits.ts";
import { type Locals, localsOf } from "./locals.ts";
import { nameText } from "./spelling.ts";
import type { Type, Types } from "./type-text.ts";

/** The kinds of symbol in the order of the text. */
const SYMBOL_KINDS = [ModuleCode.Variable, ModuleCode.Alias, ModuleCode.Ifunc, ModuleCode.Function];

/** The variables, the aliases, the ifuncs and the functions. */
export function symbolsByKind({ records, tables, symbolCount }: Bitcode): SymbolId[][] {
  const kinds = SYMBOL_KINDS.map((): SymbolId[] => []);
  for (let symbol = 0; symbol < symbolCount; symbol++)
    kinds[SYMBOL_KINDS.indexOf(records.code(tables[Space.Value][symbol]))].push(symbol);
  return kinds;
}

/** The text and the type of symbols and constants. Each is spelled once, when it is first asked for. */
export class Values {
  /** By `valueIndex`. Empty while the values in a constant are being spelled. */
  private readonly texts: (string | undefined)[];
  private readonly symbolTypes: (Type | undefined)[];
  private readonly foreignLocals = new Map<Body, Locals>();

  constructor(
    readonly bitcode: Bitcode,
    readonly dialect: Dialect,
    readonly types: Types,
  ) {
    this.texts = bitcode.constantTypes.map(() => undefined);
    this.symbolTypes = this.texts.slice(0, bitcode.symbolCount) as undefined[];
  }

  text(value: number, body?: Body): string {
    const index = this.indexOf(value, body);
    if (this.texts[index] === undefined) {
      if (index < this.bitcode.symbolCount) this.nameSymbol(index);
      else this.spellConstant(value, body);
    }
    return this.texts[index]!;
  }

  type(value: number, body?: Body): Type {
    const index = this.indexOf(value, body);
    if (index >= this.bitcode.symbolCount) return this.types.byId[this.bitcode.constantTypes[index]];
    return (this.symbolTypes[index] ??= this.symbolType(index));
  }

  /** For example `i32 7`. */
  typed(value: number, body?: Body): string {
    return `${this.type(value, body).text} ${this.text(value, body)}`;
  }

  /** A block of any function, as a `blockaddress` names it. */
  blockName(symbol: SymbolId, block: number): string | undefined {
    const body = this.bitcode.bodies[symbol];
    if (body && !this.foreignLocals.has(body)) this.foreignLocals.set(body, localsOf(this.bitcode, body));
    return body && this.foreignLocals.get(body)?.blocks[block];
  }

  private indexOf(value: number, body?: Body): number {
    const { bitcode } = this;
    const index = bitcode.valueIndex(value, body);
    if (index >= 0 && index < this.texts.length) return index;
    return bitcode.records.fail(body?.block ?? bitcode.records.blocks[0], "a value is used where it is not known");
  }

  private symbolType(symbol: SymbolId): Type {
    const { bitcode, types } = this;
    return types.pointerTo(types.byId[bitcode.valueTypeOf(symbol)], bitcode.addressSpaceOf(symbol));
  }

  private nameSymbol(symbol: SymbolId): void {
    const { bitcode, texts } = this;
    const nameOf = (id: SymbolId): string => bitcode.name(bitcode.valueRecord(id));
    const name = nameOf(symbol);
    if (name) texts[symbol] = `@${nameText(name)}`;
    else {
      const unnamed = symbolsByKind(bitcode).flatMap((symbols) => symbols.filter((id) => !nameOf(id)));
      unnamed.forEach((id, number) => (texts[id] = `@${number}`));
    }
  }

  /** Spells the innermost constants first, so that no depth of nesting recurses. */
  private spellConstant(root: number, body?: Body): void {
    const { bitcode, texts } = this;
    const { records } = bitcode;
    /** A complement stands for a constant whose parts are done. */
    const pending = [root];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const value = next < 0 ? ~next : next;
      const index = this.indexOf(value, body);
      const record = bitcode.tables[Space.Value][index];
      if (index < bitcode.symbolCount || texts[index]) continue;
      if (next < 0 || !(records.roles[record] & Flag.Composite)) {
        texts[index] = withinLimit(records, constantText(this, value, body));
        continue;
      }
      if (texts[index] === "") records.fail(record, "a constant holds itself");
      texts[index] = "";
      pending.push(~value);
      for (let at = record + Word.Operands, end = records.next(record); at < end; at++)
        if (isValueRole(records.roles[at])) pending.push(records.words[at]);
    }
  }
}
