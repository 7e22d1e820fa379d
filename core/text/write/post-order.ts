import type { Entity } from "../read/entities.ts";

interface Visitor {
  /** The entity's children, or nothing if it needs no visit. */
  enter(entity: Entity): readonly Entity[] | undefined;
  /** The entity was reached again from below itself, before `leave`. */
  cycle(entity: Entity): void;
  leave(entity: Entity): void;
}

/** Visits children before their parents, without recursion. */
export function visitPostOrder(root: Entity, visitor: Visitor): void {
  const open = new Set<Entity>();
  const stack = [root];
  for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
    if (top < 0) {
      open.delete(~top);
      visitor.leave(~top);
    } else if (open.has(top)) visitor.cycle(top);
    else {
      const children = visitor.enter(top);
      if (!children) continue;
      open.add(top);
      stack.push(~top);
      for (let child = children.length - 1; child >= 0; child--) stack.push(children[child]);
    }
  }
}
