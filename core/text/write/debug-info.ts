import type { ImagePart } from "../../module/plan.ts";
import type { Entity } from "../read/entities.ts";
import type { TextModule } from "../read/text-module.ts";
import { itemsAt, type Span } from "../syntax/lexer.ts";

/** An item of a compile unit's `globals:`. */
interface GlobalEntry extends Span {
  readonly entity?: Entity;
  readonly isConstant: boolean;
}

interface CompileUnits {
  /** With the value of its `globals:`, for each unit that has one. */
  readonly units: ReadonlyMap<Entity, (Span & { readonly entries: readonly GlobalEntry[] }) | undefined>;
  readonly unitsOfEntry: ReadonlyMap<Entity, readonly Entity[]>;
  readonly unitsWithConstants: readonly Entity[];
}

const CONSTANT = /^DW_OP_const[su] \S+( DW_OP_stack_value( DW_OP_LLVM_fragment \S+ \S+)?)?$/;
const known = new WeakMap<TextModule, CompileUnits>();

export function compileUnitsOf(module: TextModule): CompileUnits {
  let found = known.get(module);
  if (!found) known.set(module, (found = readCompileUnits(module)));
  return found;
}

function readCompileUnits({ source, nodes }: TextModule): CompileUnits {
  const units = new Map<Entity, (Span & { entries: GlobalEntry[] }) | undefined>();
  const unitsOfEntry = new Map<Entity, Entity[]>();
  const unitsWithConstants: Entity[] = [];
  const readEntry = (item: Span): GlobalEntry => {
    const expression = nodes.debug(item.start).fields.get("expr");
    const operations = expression ? itemsAt(source, nodes.open(expression.start).start) : [];
    const isConstant = CONSTANT.test(operations.map((operation) => source.text(operation)).join(" "));
    return { ...item, entity: nodes.entityAt(item.start), isConstant };
  };
  for (const { start } of source.lists.get("llvm.dbg.cu") ?? []) {
    const unit = nodes.entityAt(start);
    if (unit === undefined || units.has(unit)) continue;
    const globals = nodes.debug(start).fields.get("globals");
    const entries = nodes.items(globals?.start).map(readEntry);
    units.set(unit, globals && { ...globals, entries });
    if (entries.some(({ isConstant }) => isConstant)) unitsWithConstants.push(unit);
    for (const { entity } of entries) {
      if (entity !== undefined) unitsOfEntry.set(entity, [...(unitsOfEntry.get(entity) ?? []), unit]);
    }
  }
  return { units, unitsOfEntry, unitsWithConstants };
}

/** Which compile units, and which of their variables' entries, one part of an image has a reason to keep. */
export class DebugPruning {
  /** More may be reached through inlined code. */
  readonly units: Set<Entity>;
  private readonly all: CompileUnits;
  private readonly entries = new Set<Entity | undefined>();

  constructor(module: TextModule, { symbols, edits }: ImagePart) {
    const { layouts } = module.source;
    this.all = compileUnitsOf(module);
    this.units = new Set(this.all.unitsWithConstants);
    symbols.forEach((symbol, index) => {
      if (edits[index].declare) return;
      for (const { kind, node } of layouts[symbol].attachments) {
        const entity = kind === "dbg" ? module.nodes.entityAt(node) : undefined;
        if (entity === undefined) continue;
        this.entries.add(entity);
        const near = this.all.unitsOfEntry.get(entity) ?? module.source.namedBy(entity);
        for (const unit of near) if (this.all.units.has(unit)) this.units.add(unit);
      }
    });
  }

  /** Where a compile unit has its `globals:`, and the entries that stay. */
  globalsOf(entity: Entity): (Span & { readonly kept: readonly Span[] }) | undefined {
    const globals = this.all.units.get(entity);
    const stays = ({ isConstant, entity: entry }: GlobalEntry): boolean => isConstant || this.entries.has(entry);
    return globals && { start: globals.start, end: globals.end, kept: globals.entries.filter(stays) };
  }
}
