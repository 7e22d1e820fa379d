import type { Entity, EntityKind } from "../read/entities.ts";
import { Token } from "../syntax/lexer.ts";
import { compileUnitsOf } from "./debug-info.ts";
import type { Definitions, NodeText } from "./definitions.ts";
import { Output } from "../syntax/output.ts";
import type { Part } from "./part.ts";
import { type SharedNodes, sharedNodesOf } from "./shared-nodes.ts";

/** For an image of one part. LLVM allows gaps in the numbers of types, groups and nodes, so all keep their names. */
export class SlicedDefinitions implements Definitions {
  private part!: Part;
  private shared!: SharedNodes;
  private readonly taken = new Set<Entity>();
  private readonly unfollowed: Entity[] = [];
  private readonly added: string[] = [];

  start(part: Part): void {
    const { module, pruning, plan } = part;
    const units = plan.namedMetadata.has("llvm.dbg.cu") ? [] : (pruning?.units ?? compileUnitsOf(module).units.keys());
    this.part = part;
    this.shared = sharedNodesOf(module, [...units], pruning !== undefined);
    for (const node of this.shared.varying) this.take(part, node);
  }

  take(part: Part, entity: Entity): undefined {
    if (this.has(part, entity)) return;
    this.taken.add(entity);
    this.unfollowed.push(entity);
  }

  addNode(text: string): string {
    const name = `!${this.part.source.freeNodeNumber + this.added.length}`;
    this.added.push(`${name} = ${text}\n`);
    return name;
  }

  complete(): void {
    const { part } = this;
    const { entities, marks } = part.source;
    const follow = (start: number, end: number): void => {
      for (let mark = marks.from(start); marks.isBefore(mark, end); mark++) {
        const entity = marks.entity(mark);
        if (marks.isName(mark) && entities.kind(entity) !== Token.Global) this.take(part, entity);
      }
    };
    for (let entity = this.unfollowed.pop(); entity !== undefined; entity = this.unfollowed.pop()) {
      const globals = part.pruning?.globalsOf(entity);
      if (globals) follow(entities.start(entity), globals.start);
      for (const { start, end } of globals?.kept ?? []) follow(start, end);
      follow(globals?.end ?? entities.start(entity), entities.end(entity));
    }
  }

  has(_part: Part, entity: Entity): boolean {
    return this.taken.has(entity) || this.shared.nodes.has(entity);
  }

  writeTypes(output: Output): void {
    this.write(output, Token.Local);
  }

  writeGroups(output: Output): void {
    this.write(output, Token.Group);
  }

  nodes(): NodeText {
    const output = new Output();
    const debugSize = this.write(output, Token.Node) + this.shared.debugSize;
    for (const line of this.added) output.text(line);
    return { pieces: [this.shared.bytes, output.view()], debugSize };
  }

  /** Gives how many bytes of debug info that was. */
  private write(output: Output, kind: EntityKind): number {
    const { entities, debugNodes } = this.part.source;
    let debugSize = 0;
    for (const entity of entities.inTextOrder([...this.taken].filter((other) => entities.kind(other) === kind))) {
      const { length } = output;
      this.part.copyDefinition(output, entity, entities.start(entity));
      output.text("\n");
      if (debugNodes[entity]) debugSize += output.length - length;
    }
    return debugSize;
  }
}
