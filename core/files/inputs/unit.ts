import { cached } from "../../module/cached.ts";
import { bytesOf } from "../../module/code.ts";
import type { Module, ModuleSymbol } from "../../module/module.ts";
import { isDiscardable, isKernel, isLocal, sourcePathOf } from "../../module/symbols.ts";
import { baseName } from "../paths.ts";
import type { Piece } from "./unpack.ts";

/** A module among the user's files, and where it was found. */
export interface Unit {
  readonly piece: Piece;
  readonly module: Module;
}

export const pathOf = ({ piece }: Unit): string => piece.file.path;

/** 0 if it is not known. */
export const timeOf = ({ piece }: Unit): number => piece.file.modified ?? 0;

/** Files written within this many milliseconds belong to one build, or were copied together. */
const ONE_BUILD = 2000;

export function isOlder(time: number, than: number): boolean {
  return than - time > ONE_BUILD;
}

export const kernelsIn = cached(
  ({ symbols }: Module): ReadonlyMap<string, ModuleSymbol> =>
    new Map(symbols.filter((symbol) => symbol.isDefined && isKernel(symbol)).map((kernel) => [kernel.name, kernel])),
);

export function kernelsOf(units: readonly Pick<Unit, "module">[]): Set<string> {
  return new Set(units.flatMap(({ module }) => [...kernelsIn(module).keys()]));
}

/** What tells a function of a Debug build from that of a Release build, also after a link or a split. */
export function configurationOf({ attributes, debugSize }: ModuleSymbol): string {
  return `${attributes.get("sycl-optlevel")} ${debugSize > 0}`;
}

/** The definitions that a link keeps even if nothing uses them. */
export const exportsOf = cached(({ symbols }: Module): ModuleSymbol[] =>
  symbols.filter(({ isDefined, linkage }) => isDefined && !isDiscardable(linkage) && linkage !== "appending"),
);

/**
 * Two units that share one of these are builds of one source, or cannot be linked together. A weak definition alone
 * proves nothing: each source that includes a header has the header's kernels.
 */
const identitiesOf = cached(({ piece, module }: Unit): string[] => {
  const stem = baseName(piece.path).replace(/^.*\(|\.\w+\)?$/g, "");
  const all = exportsOf(module).flatMap((symbol) => {
    const { name, linkage } = symbol;
    const source = sourcePathOf(symbol);
    const byFile = `${stem}\0${name}`;
    const identities = source === undefined ? [byFile] : [`${source}\0${name}`, byFile, `${stem}\0${source}`];
    return linkage === "external" ? [name, ...identities] : identities;
  });
  return [...new Set(all)];
});

export function areCopies(a: Module, b: Module): boolean {
  const [first, second] = [a, b].map(bytesOf);
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}

/** A link keeps every input's entry in this list. */
export function inputsIn(module: Module): number {
  return module.namedMetadata["llvm.ident"]?.length ?? 1;
}

/** Only kernels tell: the new driver's device libraries have this attribute too. */
export function isMarkedImage({ module }: Unit): boolean {
  return module.symbols.some((it) => it.isDefined && isKernel(it) && it.attributes.has("sycl-entry-point"));
}

/** A module of one CUDA or HIP source has the entries of the vendor's libraries too, so for those the list says nothing. */
export function isLink(unit: Unit): boolean {
  const { piece, module } = unit;
  const isOneSource = /^(?:nvptx|amdgcn)/.test(module.triple) && !module.symbols.some(sourcePathOf);
  return !piece.container && inputsIn(module) > 1 && !isOneSource && !isMarkedImage(unit);
}

/** Units that can be linked together: of the builds of one source, it takes only the first that it is offered. */
export class PickedUnits {
  readonly units = new Set<Unit>();
  readonly defined = new Set<string>();
  readonly declared = new Set<string>();
  private readonly owners = new Map<string, Unit>();

  constructor(units: readonly Unit[] = []) {
    for (const unit of units) this.add(unit);
  }

  rivalOf(unit: Unit): Unit | undefined {
    return this.owners.get(identitiesOf(unit).find((identity) => this.owners.has(identity)) ?? "");
  }

  add(unit: Unit): void {
    this.units.add(unit);
    for (const identity of identitiesOf(unit)) this.owners.set(identity, unit);
    for (const { name, isDefined, linkage } of unit.module.symbols)
      if (!isLocal(linkage)) (isDefined ? this.defined : this.declared).add(name);
  }
}
