// The parts of a name mangled by the Itanium C++ ABI. Substitutions share nodes, so a tree can be far larger than its name.

export type Node =
  /** An identifier is written in the source; other words are built-in types, operators and the like. */
  | { readonly kind: "word"; readonly text: string; readonly isIdentifier: boolean }
  /** `scope::name`. The scope of a local name is an encoding. */
  | { readonly kind: "scoped"; readonly scope: Node; readonly name: Node }
  | { readonly kind: "template"; readonly name: Node; readonly args: readonly Node[] }
  | { readonly kind: "tagged"; readonly name: Node; readonly tag: string }
  | Lambda
  | Encoding
  /** Such as "vtable for X". */
  | { readonly kind: "special"; readonly prefix: string; readonly target: Node }
  | { readonly kind: "pointer"; readonly target: Node; readonly sigil: "*" | "&" | "&&" }
  | { readonly kind: "member pointer"; readonly target: Node; readonly owner: Node }
  | { readonly kind: "qualified"; readonly target: Node; readonly qualifiers: string }
  | { readonly kind: "array"; readonly element: Node; readonly size: Printable }
  | { readonly kind: "function"; readonly result: Node; readonly params: readonly Node[]; readonly trailer: Node }
  | TemplateParameter
  | { readonly kind: "pack"; readonly items: readonly Node[] }
  | { readonly kind: "expansion"; readonly pattern: Node }
  | { readonly kind: "list"; readonly open: string; readonly items: readonly Node[]; readonly close: string }
  /** An integer: of a type that has a suffix, or cast to its type. */
  | { readonly kind: "literal"; readonly value: string; readonly type: Printable }
  /** Expressions and whatever else only needs printing. A higher precedence binds less tightly. */
  | { readonly kind: "phrase"; readonly parts: readonly Printable[]; readonly precedence: number }
  /** An expression whose `>` would end a list of template arguments. */
  | { readonly kind: "greater"; readonly expression: Node; readonly precedence: number };

export type Printable = Node | string;

export interface Lambda {
  readonly kind: "lambda";
  /** Empty for the first of its signature in a scope, then "0", "1"... */
  readonly number: string;
  readonly params: readonly Node[];
  readonly declarator: Node;
}

/** A function with its signature. */
export interface Encoding {
  readonly kind: "encoding";
  readonly name: Node;
  readonly result: Node | undefined;
  readonly params: readonly Node[];
  readonly trailer: Printable;
}

export interface TemplateParameter {
  readonly kind: "parameter";
  /** A conversion operator names its parameters before their arguments come. */
  argument: Node | undefined;
}

export function word(text: string): Node {
  return { kind: "word", text, isIdentifier: false };
}

export function phrase(...parts: Printable[]): Node {
  return { kind: "phrase", parts, precedence: 0 };
}

export function list(open: string, items: readonly Node[], close: string): Node {
  return { kind: "list", open, items, close };
}

/** Thrown for a name that is malformed or past a limit. Made once: a stack trace costs more than a parse. */
export const UNREADABLE = new Error("The name cannot be demangled");

/** Keeps recursion well inside a worker's stack. Real names stay below 100. */
export const MAX_DEPTH = 400;

/** Undefined if `attempt` meets an unreadable name. */
export function ifReadable<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error === UNREADABLE) return undefined;
    throw error;
  }
}
