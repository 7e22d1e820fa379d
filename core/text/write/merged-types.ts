import { cached } from "../../module/cached.ts";
import { nameText } from "../../module/spelling.ts";
import type { Entity } from "../read/entities.ts";
import { Lexer } from "../syntax/lexer.ts";
import { readType } from "../syntax/types.ts";
import type { Output } from "../syntax/output.ts";
import type { Part } from "./part.ts";
import { visitPostOrder } from "./post-order.ts";

/** A named type's body, apart from the names in it. */
interface TypeSkeleton {
  readonly skeleton: string;
  readonly children: readonly Entity[];
}

/** A type of the image, and the input's type that gives it its body. */
interface MergedType {
  readonly spelling: string;
  part: Part;
  entity: Entity;
}

const OPAQUE = "opaque";

/**
 * As in llvm-link, a type becomes the one of its name if the two can be made equal, which also settles recursive and
 * opaque types; else any type with the same body; else a new one.
 */
export class MergedTypes {
  private readonly types: MergedType[] = [];
  private readonly byName = new Map<string, MergedType>();
  private readonly byBody = new Map<string, MergedType>();
  private readonly mappingOf = cached((_part: Part) => new Map<Entity, MergedType>());
  private numbers = 0;
  private suffixes = 0;

  take(part: Part, root: Entity): string {
    const mapping = this.mappingOf(part);
    const settle = (entity: Entity): MergedType => mapping.get(entity) ?? this.create(part, entity);
    if (!mapping.has(root)) {
      visitPostOrder(root, {
        enter: (entity) =>
          mapping.has(entity) || this.matchByName(part, entity) ? undefined : shapeOf(part, entity).children,
        cycle: settle,
        leave: (entity) => {
          const { skeleton, children } = shapeOf(part, entity);
          const body = [skeleton, ...children.map((child) => settle(child).spelling)].join();
          const equal = this.byBody.get(body);
          if (equal && !mapping.has(entity) && part.plan.isMoved) mapping.set(entity, equal);
          const type = settle(entity);
          if (!equal && skeleton !== OPAQUE) this.byBody.set(body, type);
        },
      });
    }
    return settle(root).spelling;
  }

  write(output: Output): void {
    for (const { spelling, part, entity } of this.types) output.text(`${spelling} = ${part.bodyText(entity)}\n`);
  }

  private create(part: Part, entity: Entity): MergedType {
    const { entities } = part.source;
    const isNumbered = entities.isNumbered(entity);
    let name = entities.name(entity);
    while (!isNumbered && this.byName.has(name)) name = `${entities.name(entity)}.${this.suffixes++}`;
    const type = { spelling: `%${isNumbered ? this.numbers++ : nameText(name)}`, part, entity };
    if (!isNumbered) this.byName.set(name, type);
    this.types.push(type);
    this.mappingOf(part).set(entity, type);
    return type;
  }

  private matchByName(part: Part, entity: Entity): boolean {
    const { entities } = part.source;
    if (entities.isNumbered(entity) || !part.plan.isMoved) return false;
    const name = entities.name(entity);
    return [name, name.replace(/\.\d+$/, "")].some((candidate) => {
      const type = this.byName.get(candidate);
      return type !== undefined && type.part !== part && this.unify(part, entity, type);
    });
  }

  /** Assumes that the two are one type, and keeps what follows from that if nothing contradicts it. */
  private unify(part: Part, root: Entity, rootType: MergedType): boolean {
    const mapping = this.mappingOf(part);
    const assumed = new Map([[root, rootType]]);
    const filled = new Map<MergedType, Entity>();
    for (const [entity, type] of assumed) {
      const [own, other] = [shapeOf(part, entity), shapeOf(type.part, type.entity)];
      if (own.skeleton === OPAQUE) continue;
      if (other.skeleton === OPAQUE && !filled.has(type)) {
        filled.set(type, entity);
        continue;
      }
      if (own.skeleton !== other.skeleton) return false;
      for (const [index, child] of own.children.entries()) {
        const counterpart = this.mappingOf(type.part).get(other.children[index]);
        const known = mapping.get(child) ?? assumed.get(child);
        if (!counterpart || (known && known !== counterpart)) return false;
        if (!known) assumed.set(child, counterpart);
      }
    }
    for (const [entity, type] of assumed) mapping.set(entity, type);
    for (const [type, entity] of filled) Object.assign(type, { part, entity });
    return true;
  }
}

function shapeOf({ source }: Part, entity: Entity): TypeSkeleton {
  const lexer = new Lexer(source, source.entities.body(entity).start);
  const children: Entity[] = [];
  lexer.next();
  if (lexer.word === OPAQUE) return { skeleton: OPAQUE, children };
  const named = (): string => `%${children.push(source.entities.at(lexer))}`;
  const pointer = (pointee: string, space: number): string => `${pointee} ${space}*`;
  return { skeleton: readType(lexer, { named, pointer, layout: "" }), children };
}
