import { cached } from "../../module/cached.ts";
import { UNIT_LIST } from "../../module/debug-units.ts";
import { recent } from "../../module/recent.ts";
import type { Entity } from "../read/entities.ts";
import type { Source } from "../read/source.ts";
import { Token } from "../syntax/lexer.ts";
import { Output } from "../syntax/output.ts";
import { unitsOf } from "./debug-info.ts";
import type { DefinitionKind, Definitions, Part } from "./part.ts";

/** For each entity of a source, the last image that took it. So nothing has to be cleared between images. */
const stampsOf = cached((source: Source) => new Uint32Array(source.entities.count));
let imageCount = 0;

/** For an image of one part. LLVM allows gaps in the numbers of types, groups and nodes, so all keep their names. */
export class SlicedDefinitions implements Definitions {
  private readonly shared: SharedNodes;
  private readonly stamps: Uint32Array;
  private readonly stamp = ++imageCount;
  private readonly taken: Entity[] = [];
  private followed = 0;
  private readonly added: string[] = [];

  constructor(private readonly part: Part) {
    const { source, pruning, plan } = part;
    const units = plan.namedMetadata.has(UNIT_LIST) ? [] : (pruning?.units ?? [...unitsOf(source).keys()]);
    this.stamps = stampsOf(source);
    this.shared = cacheOf(source)([pruning !== undefined, units], () => gather(source, units, pruning !== undefined));
    for (const node of this.shared.varying) this.take(part, node);
  }

  take(_part: Part, entity: Entity): undefined {
    if (this.stamps[entity] === this.stamp) return;
    this.stamps[entity] = this.stamp;
    if (!this.shared.nodes.has(entity)) this.taken.push(entity);
  }

  addNode(text: string): string {
    const name = `!${this.part.source.freeNodeNumber + this.added.length}`;
    this.added.push(`${name} = ${text}\n`);
    return name;
  }

  complete(): void {
    const { entities, marks } = this.part.source;
    while (this.followed < this.taken.length) {
      const entity = this.taken[this.followed++];
      const globals = this.part.pruning?.globalsOf(entity);
      this.follow(entities.firstMark(entity), globals?.start ?? entities.end(entity));
      if (!globals) continue;
      for (const { start, end } of globals.kept) this.follow(marks.from(start), end);
      this.follow(marks.from(globals.end), entities.end(entity));
    }
  }

  has(_part: Part, entity: Entity): boolean {
    return this.stamps[entity] === this.stamp;
  }

  write(output: Output, kind: DefinitionKind): void {
    const { entities } = this.part.source;
    if (kind === Token.Node) output.slice(this.shared.bytes, 0, this.shared.bytes.length);
    const sorted = entities.inTextOrder(this.taken.filter((entity) => entities.kind(entity) === kind));
    for (let index = 0; index < sorted.length; index++) {
      this.part.copyDefinition(output, sorted[index], entities.start(sorted[index]));
      output.text("\n");
    }
    if (kind === Token.Node) for (const line of this.added) output.text(line);
  }

  private follow(firstMark: number, end: number): void {
    const { entities, marks } = this.part.source;
    for (let mark = firstMark; marks.isBefore(mark, end); mark++) {
      const entity = marks.entity(mark);
      if (marks.isName(mark) && entities.kind(entity) !== Token.Global) this.take(this.part, entity);
    }
  }
}

/**
 * All that some compile units reach. It is most of an image with debug info, and the same for every image that has
 * these units, so it is walked and sliced once.
 */
interface SharedNodes {
  /** The nodes in `bytes`. */
  readonly nodes: ReadonlySet<Entity>;
  readonly bytes: Uint8Array;
  /** The nodes whose text depends on the image, because they name symbols or types, and the units if they are pruned. */
  readonly varying: readonly Entity[];
}

/** Hundreds of units can combine in many ways, so the least recently used are forgotten past this many bytes. */
const BUDGET = 64 << 20;

const cacheOf = cached((_source: Source) => recent<SharedNodes>(BUDGET, ({ bytes }) => bytes.length));

function gather(source: Source, units: readonly Entity[], prunes: boolean): SharedNodes {
  const { entities, marks, bytes } = source;
  const prunedUnits = prunes ? unitsOf(source) : undefined;
  const nodes = new Set(units);
  const varying: Entity[] = [];
  for (const node of nodes) {
    const pruned = prunedUnits?.get(node)?.globals;
    let varies = prunedUnits?.has(node);
    for (let mark = entities.firstMark(node); marks.isBefore(mark, entities.end(node)); mark++) {
      if (!marks.isName(mark) || entities.kind(marks.entity(mark)) !== Token.Node) varies = true;
      else if (!pruned || marks.start(mark) < pruned.start || marks.start(mark) >= pruned.end) {
        nodes.add(marks.entity(mark));
      }
    }
    if (varies) varying.push(node);
  }
  for (const node of varying) nodes.delete(node);

  const output = new Output();
  for (const node of entities.inTextOrder([...nodes])) {
    output.slice(bytes, entities.start(node), entities.end(node));
    output.text("\n");
  }
  return { nodes, bytes: output.bytes(), varying };
}
