import {
  type Comdat,
  type ComdatId,
  type ModuleSymbol,
  NONE,
  type SignatureId,
  type SymbolId,
} from "../../module/module.ts";
import { decodeName } from "../../module/name-bytes.ts";
import type { Draft } from "../../module/view/types.ts";
import type { Lexer, Span } from "../syntax/lexer.ts";
import type { TextFile } from "../syntax/mistakes.ts";
import { Entities, type Entity } from "./entities.ts";
import { IntList } from "./int-list.ts";
import { Marks } from "./marks.ts";

/** A place where the text names an entity. */
export interface Mention extends Span {
  readonly entity: Entity;
}

/** From the end of the token before it, so that cutting it out takes its comma or space too. */
interface AttachmentSpan extends Span {
  readonly kind: string;
  readonly node: number;
}

const NOWHERE: Span = { start: 0, end: 0 };

/** Where the clauses of a symbol are. A clause that is absent is an empty span, at the place where it would go. */
export class SymbolLayout implements Span {
  start = 0;
  end = 0;
  entity: Entity = NONE;
  firstMark = 0;
  /** Linkage, `dso_local`, visibility and DLL storage, up to the next token. */
  qualifiers = NOWHERE;
  /** A variable's `align`, from the end of the token before its comma. */
  alignment = NOWHERE;
  name = NOWHERE;
  /** The value type of a variable, alias or ifunc; the parameters of a function. */
  type = NOWHERE;
  /** Where a function's result type starts. */
  result = 0;
  /** Where more attributes can go: after those of a function, before those of a variable. */
  attributesAt = 0;
  comdat = NOWHERE;
  /** A function's prefix, prologue and personality. */
  headerData = NOWHERE;
  readonly attachments: AttachmentSpan[] = [];
  /** A function's body, a variable's initializer or an alias's target, from the end of the token before it. */
  body = NOWHERE;
  /** Of the symbol's own address. */
  addressSpace = 0;
  /** Its first row in `Source.instructions`. */
  firstInstruction = 0;
}

export type SymbolDraft = Draft<ModuleSymbol>;

/** A text and where everything in it is: filled in by the reader, then used to look things up and to write images. */
export class Source implements TextFile {
  readonly entities: Entities;
  readonly marks: Marks;
  readonly symbols: SymbolDraft[] = [];
  readonly layouts: Readonly<SymbolLayout>[] = [];
  readonly symbolOf = new Map<Entity, SymbolId>();
  readonly comdats: Comdat[] = [];
  readonly comdatOf = new Map<Entity, ComdatId>();
  readonly signatures: string[] = [];
  readonly signatureIds = new Map<string, SignatureId>();
  /** Two values an instruction: where it starts, and where its debug location is, or NONE. */
  readonly instructions: IntList;
  /** The nodes of each named list. */
  readonly lists = new Map<string, Span[]>();
  /** The `source_filename`, `target datalayout` and `target triple` lines, by their last word. */
  readonly settings = new Map<string, Span & { readonly value: string }>();
  readonly assembly: Span[] = [];
  hasTypedPointers = false;
  /** Above the number of every node. */
  freeNodeNumber = 0;

  constructor(
    readonly name: string,
    readonly bytes: Uint8Array,
    /** From here on, the text declares the intrinsics that the input leaves implicit. They stay so in images. */
    readonly implicitStart = bytes.length,
  ) {
    this.entities = new Entities(bytes);
    this.marks = new Marks(bytes.length);
    this.instructions = new IntList(bytes.length / 20);
  }

  text({ start, end }: Span): string {
    return decodeName(this.bytes.subarray(start, end));
  }

  signature(text: string): SignatureId {
    let id = this.signatureIds.get(text);
    if (id === undefined) this.signatureIds.set(text, (id = this.signatures.push(text) - 1));
    return id;
  }

  mentionAt(lexer: Lexer): Mention {
    return { entity: this.entities.at(lexer), start: lexer.start, end: lexer.end };
  }

  /** The entities that a definition names. */
  namedBy(entity: Entity): Entity[] {
    return this.marks.entitiesIn(this.entities.body(entity), this.entities.firstMark(entity));
  }

  /** The symbols named in a span, in order. */
  symbolsIn(span: Span): SymbolId[] {
    return this.marks.entitiesIn(span).flatMap((entity) => this.symbolOf.get(entity) ?? []);
  }
}
