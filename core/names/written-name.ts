// C++ names as text. The same forgiving reader takes a symbol's demangled name and whatever a person pasted, so that the
// two can be compared by their parts, whichever demangler printed them and however much was left out.

/** One part of a qualified name, such as `gemv<half, 7>` or `run(int)`. A lambda's word is `λ1`, `λ2`... */
export interface WrittenStep {
  readonly word: string;
  readonly args?: List;
  readonly params?: List;
  /** What follows the parameters, such as ` const`. */
  readonly qualifiers?: string;
}

export interface List {
  /** An item is one name or, like `unsigned int*`, several in a row. */
  readonly items: readonly (readonly WrittenName[])[];
  /** The text ends before the list does. */
  readonly isCut: boolean;
}

export interface WrittenName {
  readonly steps: readonly WrittenStep[];
  /** The text ends, or has an ellipsis, before the name does. */
  readonly isCut: boolean;
  /** Into the text that was read. */
  readonly start: number;
  readonly end: number;
}

const SIZED_TYPES: Readonly<Record<string, string>> = { 8: "char", 16: "short", 32: "int", 64: "long" };

/** What LLVM's demangler, GNU's and source code write in different ways. Words that begin with `§` are our own. */
const SPELLINGS: readonly (readonly [RegExp, (...match: string[]) => string])[] = [
  [/'lambda(\d*)'/g, (_, number) => `λ${number ? Number(number) + 2 : 1}`],
  [/'unnamed(\d*)'/g, (_, number) => `§unnamed${number ? Number(number) + 2 : 1}`],
  [/\{unnamed type#(\d+)\}/g, (_, number) => `§unnamed${number}`],
  [/(?:\{l\w*|::\{\w*|(?:::'\w*|::?)(?=$|…|\.\.\.))/g, () => "…"],
  [/typeinfo name for |(?:\(anonymous namespace\)|\{anonymous\})::|\[abi:\w+\]|\b(?:class|struct) (?=\w)/g, () => ""],
  [/\b(vtable|VTT|typeinfo|guard variable) for /g, (_, kind) => `§${kind.replace(" ", "_")}::`],
  [/ (?:\[clone (\.[\w.]+)\]|\((\.[\w.]+)\))/g, (_, gnu, llvm) => `::§${(gnu || llvm).replaceAll(".", "_")}`],
  [/\bauto:\d+/g, () => "auto"],
  [/\bdecltype\(nullptr\)/g, () => "std::nullptr_t"],
  [/ __vector\((\d+)\)/g, (_, length) => ` vector[${length}]`],
  [/\b(?:std::)?size_t\b/g, () => "unsigned long"],
  [
    /\b(?:std::)?(u?)int(8|16|32|64)_t\b/g,
    (_, u, bits) => (u ? "unsigned " : bits === "8" ? "signed " : "") + SIZED_TYPES[bits],
  ],
  [/\bunsigned(?= ?[,>)*&])/g, () => "unsigned int"],
];

const MOST_LEVELS = 100;

export function inOneSpelling(text: string): string {
  // GNU's lambdas nest, so the innermost go first.
  for (let level = 0, before = ""; text !== before && level < MOST_LEVELS; level++)
    text = (before = text).replace(/\{lambda([^{}#]*)#(\d+)\}/g, "λ$2$1");
  return SPELLINGS.reduce((all, [pattern, spell]) => all.replace(pattern, spell), text);
}

const WORD =
  /operator [a-z_A-Z][^()]{0,200}(?=\()|operator ?(?:\(\)|\[\]|->|<=>|<<=?|>>=?|&&|\|\||\+\+|--|[-+*/%^&|~!=<>,]=?)|[-~§]?[\p{L}\p{N}_$]+/uy;
const QUALIFIERS = /(?: (?:const\b|volatile\b|&&?(?![\w(])))*/y;
const ELLIPSIS = /…|\.\.\.(?![,)>])/y;
const LITERALS: Readonly<Record<string, string>> = { true: "1", false: "0" };

/** The names in a line that `inOneSpelling` gave, and its other words too, as names of one step. */
export function namesIn(text: string): WrittenName[] {
  let at = 0;
  let isCut = false;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const skip = (mark: string): boolean => text.startsWith(mark, at) && (at += mark.length) > 0;

  function name(word: string | undefined, level: number): WrittenName {
    const start = at - word!.length;
    const steps: WrittenStep[] = [];
    for (; word !== undefined; word = !isCut && skip("::") ? take(WORD) : undefined) {
      const args = skip("<") ? list(">", level + 1) : undefined;
      const params = !isCut && skip("(") ? list(")", level + 1) : undefined;
      const plain =
        /^-?\d+(?=[ul]*$)/i.exec(word)?.[0] ??
        (Object.hasOwn(LITERALS, word) ? LITERALS[word] : word.replaceAll(" >", ">"));
      steps.push({ word: plain, args, params, qualifiers: params && take(QUALIFIERS) });
    }
    isCut ||= take(ELLIPSIS) !== undefined;
    return { steps, isCut, start, end: at };
  }

  /** An item that is cut short says nothing for sure, unless it has brackets of its own. */
  function list(closer: string, level: number): List {
    const items: WrittenName[][] = [];
    let item: WrittenName[] = [];
    const add = (word: string): number => item.push({ steps: [{ word }], isCut: false, start: at, end: at });
    while (!isCut && !skip(closer)) {
      const word = take(WORD);
      if (word !== undefined && level < MOST_LEVELS) item.push(name(word, level));
      else if (word !== undefined || at >= text.length || take(ELLIPSIS)) isCut = true;
      else if (skip(",")) {
        items.push(essentials(item));
        item = [];
      } else if (level < MOST_LEVELS && skip("(")) {
        const group = list(")", level + 1).items.flat();
        // Source code has no cast before a number.
        if (!/[-\d]/.test(text.charAt(at))) item = item.concat(group);
      } else if ("*&".includes(text[at++]) && item.length > 0) add(text[at - 1]);
    }
    const isWhole = isCut ? item.at(-1)?.steps.some(({ args }) => args) : item.length > 0;
    return { items: isWhole ? [...items, essentials(item)] : items, isCut };
  }

  const names: WrittenName[] = [];
  while (at < text.length) {
    const word = take(WORD);
    isCut = false;
    if (word === undefined) at++;
    else names.push(name(word, 0));
  }
  return names;
}

export const isFunction = ({ steps }: WrittenName): boolean => steps.some(({ params }) => params);

/** Without a function's return type, which GNU leaves out, and with `const` in one place. */
function essentials(item: readonly WrittenName[]): WrittenName[] {
  const names = item.slice(Math.max(0, item.findLastIndex(isFunction)));
  const isConst = ({ steps }: WrittenName): boolean => steps[0].word === "const";
  return names.some(isConst) ? [...names.filter((name) => !isConst(name)), ...names.filter(isConst)] : names;
}
