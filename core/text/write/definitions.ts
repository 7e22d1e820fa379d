import type { Entity } from "../read/entities.ts";
import type { Output } from "../syntax/output.ts";
import type { Part } from "./part.ts";

/** Gathers the types, attribute groups and metadata nodes that an image's text names, and all that those name. */
export interface Definitions {
  /** Takes the entity into the image. Gives its name there, unless that is the one it has. */
  take(part: Part, entity: Entity): string | undefined;
  /** Adds a node that no input has, and gives its name. */
  addNode(text: string): string;
  /** Follows what was taken to the end. */
  complete(): void;
  /** Some of what was taken from a part: at least its compile units. */
  takenFrom(part: Part): readonly Entity[];
  writeTypes(output: Output): void;
  writeGroups(output: Output): void;
  /** Gives how many bytes of debug info that was. */
  writeNodes(output: Output): number;
}
