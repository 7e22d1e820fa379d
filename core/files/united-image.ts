import type { UnionMember } from "../link/union.ts";
import type { SymbolCode, SymbolId } from "../module/module.ts";
import type { Image } from "../split/split.ts";
import type { Reason, Step } from "../split/trace.ts";

/** An image of one member of a union, with the symbol numbers of the whole. */
export class UnitedImage implements Image {
  readonly esimd: Image["esimd"];
  readonly entryPoints: readonly SymbolId[];
  readonly renamedEntryPoints: Image["renamedEntryPoints"];
  readonly definitions: Uint32Array;
  readonly secondHalf: Image["secondHalf"];
  readonly declarations: Uint32Array;
  readonly file: Image["file"];
  readonly isAbsent: Image["isAbsent"];
  readonly properties: Image["properties"] = () => this.own.properties();
  readonly requirements: Image["requirements"] = () => this.own.requirements();
  readonly write: Image["write"] = () => this.own.write();

  constructor(
    readonly member: UnionMember,
    readonly own: Omit<Image, "category" | "suffix">,
    readonly category: number,
    readonly suffix: string,
  ) {
    const united = (id: SymbolId): SymbolId => member.ids[id];
    this.esimd = own.esimd;
    this.file = own.file;
    this.isAbsent = own.isAbsent;
    this.entryPoints = own.entryPoints.map(united);
    this.renamedEntryPoints = new Map(Array.from(own.renamedEntryPoints ?? [], ([id, name]) => [united(id), name]));
    this.definitions = own.definitions.map(united).sort();
    this.secondHalf = own.secondHalf?.map(united).sort();
    this.declarations = own.declarations.map(united).sort();
  }

  definitionNames(): string[] {
    const { member, own } = this;
    return own
      .definitionNames()
      .map((name, index) => ({ name, symbol: member.ids[own.definitions[index]] }))
      .sort((a, b) => a.symbol - b.symbol)
      .map(({ name }) => name);
  }

  trace(): Step[] {
    const { ids } = this.member;
    return this.own.trace().map((step) => {
      if (step.kind === "copy") return { ...step, definitions: step.definitions.map((id) => ids[id]) };
      if (step.kind === "reach") return { ...step, symbol: ids[step.symbol], reason: this.unitedReason(step.reason) };
      return "symbol" in step ? { ...step, symbol: ids[step.symbol] } : step;
    });
  }

  code(symbol: SymbolId): SymbolCode | undefined {
    const id = this.member.ids.indexOf(symbol);
    return id < 0 ? undefined : this.own.code(id);
  }

  private unitedReason(reason: Reason): Reason {
    if (!("from" in reason)) return reason;
    const { ids } = this.member;
    const from = ids[reason.from];
    if (reason.kind === "through") return { ...reason, from, via: ids[reason.via] };
    if (reason.kind === "indirect-call")
      return { ...reason, from, signature: this.member.signatureOf(reason.signature) };
    return { ...reason, from };
  }
}
