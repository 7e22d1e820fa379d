import { cached } from "../../module/cached.ts";
import { groupBy } from "../../module/group-by.ts";
import type { ImagePart } from "../../module/plan.ts";
import type { Entity } from "../read/entities.ts";
import type { TextModule } from "../read/text-module.ts";
import { itemsAt, type Span } from "../syntax/lexer.ts";

interface CompileUnit {
  /** Where `!llvm.dbg.cu` names it. */
  readonly listed: Span;
  /** The value of its `globals:`. */
  readonly globals?: Span;
  /** The entries there that have a constant expression. */
  readonly constants: readonly Span[];
}

/** An item of a compile unit's `globals:`. */
interface GlobalEntry extends Span {
  readonly unit: Entity;
}

interface CompileUnits {
  readonly units: ReadonlyMap<Entity, CompileUnit>;
  readonly unitsWithConstants: readonly Entity[];
  /** The entries without a constant, by their node. */
  readonly entries: ReadonlyMap<Entity | undefined, readonly GlobalEntry[]>;
}

const CONSTANT = /^DW_OP_const[su] \S+( DW_OP_stack_value( DW_OP_LLVM_fragment \S+ \S+)?)?$/;

export const compileUnitsOf: (module: TextModule) => CompileUnits = cached(readCompileUnits);

function readCompileUnits({ source, nodes }: TextModule): CompileUnits {
  const isConstant = (entry: Span): boolean => {
    const expression = nodes.debug(entry.start).fields.get("expr");
    const operations = expression ? itemsAt(source, nodes.open(expression.start).start) : [];
    return CONSTANT.test(operations.map((operation) => source.text(operation)).join(" "));
  };
  const units = new Map<Entity, CompileUnit>();
  const variables: GlobalEntry[] = [];
  for (const listed of source.lists.get("llvm.dbg.cu") ?? []) {
    const unit = nodes.entityAt(listed.start);
    if (unit === undefined || units.has(unit)) continue;
    const globals = nodes.debug(listed.start).fields.get("globals");
    const constants: Span[] = [];
    for (const entry of nodes.items(globals?.start)) {
      if (isConstant(entry)) constants.push(entry);
      else variables.push({ ...entry, unit });
    }
    units.set(unit, { listed, globals, constants });
  }
  return {
    units,
    unitsWithConstants: [...units.keys()].filter((unit) => units.get(unit)?.constants.length),
    entries: groupBy(variables, ({ start }) => nodes.entityAt(start)),
  };
}

const byPosition = (a: Span, b: Span): number => a.start - b.start;

/** Which compile units, and which of their variables' entries, one part of an image has a reason to keep. */
export class DebugPruning {
  /** More may be reached through inlined code. */
  readonly units: Set<Entity>;
  private readonly all: CompileUnits;
  /** Of the surviving variables, by unit. */
  private readonly entries: ReadonlyMap<Entity, readonly Span[]>;

  constructor(module: TextModule, { symbols, edits }: ImagePart) {
    const { source, nodes } = module;
    const entries = new Set<GlobalEntry>();
    this.all = compileUnitsOf(module);
    this.units = new Set(this.all.unitsWithConstants);
    symbols.forEach((symbol, index) => {
      for (const { kind, node } of edits[index].declare ? [] : source.layouts[symbol].attachments) {
        const entity = kind === "dbg" ? nodes.entityAt(node) : undefined;
        if (entity === undefined) continue;
        for (const entry of this.all.entries.get(entity) ?? []) entries.add(entry);
        for (const unit of source.namedBy(entity)) if (this.all.units.has(unit)) this.units.add(unit);
      }
    });
    this.entries = groupBy(entries, ({ unit }) => unit);
    for (const unit of this.entries.keys()) this.units.add(unit);
  }

  /** Where a compile unit has its `globals:`, and the entries that stay. */
  globalsOf(entity: Entity): (Span & { readonly kept: readonly Span[] }) | undefined {
    const unit = this.all.units.get(entity);
    if (!unit?.globals) return undefined;
    return { ...unit.globals, kept: unit.constants.concat(this.entries.get(entity) ?? []).sort(byPosition) };
  }

  /** Where `!llvm.dbg.cu` names the units among these entities, in its order. */
  listed(entities: readonly Entity[]): Span[] {
    const units = entities.filter((entity) => this.all.units.has(entity));
    return units.flatMap((unit) => this.all.units.get(unit)?.listed ?? []).sort(byPosition);
  }
}
